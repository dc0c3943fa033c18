//! Builds canonical Huffman codes, as the deflate format defines them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const MAX_LENGTH: u32 = 15;

/// The Huffman code of one symbol.
#[derive(Clone, Copy)]
pub struct HuffmanCode {
    /// The bits of the code, with the first to be written in the lowest position.
    pub bits: u32,
    /// The number of bits in the code, or 0 if the symbol has no code.
    pub length: u32,
}

/// Returns the Huffman code of each symbol, given how often each occurs. No code is longer than 15 bits.
pub fn codes<const N: usize>(counts: [u32; N]) -> [HuffmanCode; N] {
    let mut codes = lengths(counts).map(|length| HuffmanCode { bits: 0, length });
    let mut next = 0u32;
    for length in 1..=MAX_LENGTH {
        for code in codes.iter_mut().filter(|code| code.length == length) {
            code.bits = next.reverse_bits() >> (u32::BITS - length);
            next += 1;
        }
        next <<= 1;
    }
    codes
}

fn lengths<const N: usize>(mut counts: [u32; N]) -> [u32; N] {
    // A Huffman tree needs at least two symbols.
    counts[0] = counts[0].max(1);
    counts[1] = counts[1].max(1);
    let leaves = (0..N).filter(|&symbol| counts[symbol] > 0);
    let mut trees: BinaryHeap<_> = leaves.map(|symbol| Reverse((counts[symbol], symbol))).collect();
    let mut parents = vec![None; N];
    while let (Some(Reverse((first_count, first))), Some(Reverse((second_count, second)))) = (trees.pop(), trees.pop())
    {
        let parent = parents.len();
        parents.push(None);
        parents[first] = Some(parent);
        parents[second] = Some(parent);
        trees.push(Reverse((first_count + second_count, parent)));
    }
    let depths =
        std::array::from_fn(|symbol| std::iter::successors(parents[symbol], |&node| parents[node]).count() as u32);
    // Flatter counts give a shallower tree.
    if depths.iter().any(|&depth| depth > MAX_LENGTH) { lengths(counts.map(|count| count.div_ceil(4))) } else { depths }
}
