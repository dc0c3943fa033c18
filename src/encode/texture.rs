//! Deflate for the fine texture of a large crisp picture.
//!
//! Such a picture has two colours in any one place, so the four bytes that zlib looks up match nearly
//! everywhere and lead nowhere. Looking up eight, once, and trying the row above gives a smaller file sooner.

use super::bits::Bits;
use multiversion::multiversion;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

const WINDOW: usize = 1 << 15;
const LONGEST_MATCH: usize = 258;
const LONGEST_CODE: u32 = 15;
const HASH_BITS: u32 = 14;
const END_OF_BLOCK: u16 = 256;

/// What a literal has for its distance symbol.
const NO_DISTANCE: u8 = 30;

/// A literal or a match, as symbols and the extra bits that follow them.
#[derive(Clone, Copy)]
struct Token {
    symbol: u16,
    extra: u8,
    distance_symbol: u8,
    distance_extra: u16,
}

impl Token {
    fn alone(symbol: u16) -> Self {
        Self { symbol, extra: 0, distance_symbol: NO_DISTANCE, distance_extra: 0 }
    }
}

/// One block with its own Huffman codes, and an empty one that ends on a byte boundary.
pub fn deflate(data: &[u8], row_length: usize) -> Vec<u8> {
    let tokens = tokens(data, row_length);
    let (mut counts, mut distance_counts) = ([0; 286], [0; NO_DISTANCE as usize + 1]);
    for token in &tokens {
        counts[usize::from(token.symbol)] += 1;
        distance_counts[usize::from(token.distance_symbol)] += 1;
    }
    distance_counts[usize::from(NO_DISTANCE)] = 0;
    let (codes, distance_codes) = (huffman(counts), huffman(distance_counts));

    // Every code's length is sent, each as four bits.
    let mut bits = Bits::new(Vec::with_capacity(3 * tokens.len()));
    for (value, width) in
        [(0b100u32, 3), (286 - 257, 5), (30 - 1, 5), (19 - 4, 4), (0, 9)].into_iter().chain([(4, 3); 16])
    {
        bits.push(value, width);
    }
    let sent = codes.iter().chain(&distance_codes[..NO_DISTANCE.into()]);
    sent.for_each(|&(_, length)| bits.push(length.reverse_bits() >> 28, 4));
    // With their extra bits, of which the last symbol of each kind has none.
    let widths: [u32; 286] =
        std::array::from_fn(|symbol| codes[symbol].1 + (symbol as u32 % 285).saturating_sub(261) / 4);
    let distance_widths: [u32; 31] =
        std::array::from_fn(|symbol| distance_codes[symbol].1 + (symbol as u32 % 30 / 2).saturating_sub(1));
    let with_extra = |(code, length): (u32, u32), extra: u16| u64::from(code) | u64::from(extra) << length;
    for token in tokens {
        let (symbol, distance) = (usize::from(token.symbol), usize::from(token.distance_symbol));
        let (first, second) =
            (with_extra(codes[symbol], token.extra.into()), with_extra(distance_codes[distance], token.distance_extra));
        bits.push(first | second << widths[symbol], widths[symbol] + distance_widths[distance]);
    }
    bits.push(0u32, 3);
    let mut bytes = bits.finish();
    bytes.extend([0, 0, 0xff, 0xff]);
    bytes
}

/// Which candidate is best cannot be foreseen, so it is chosen without a branch.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn tokens(data: &[u8], row_length: usize) -> Vec<Token> {
    let word = |at: usize| data.get(at..).and_then(<[u8]>::first_chunk).map(|&bytes| u64::from_le_bytes(bytes));
    let slot = |word: u64| (word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS)) as usize;
    let above = if row_length <= WINDOW { row_length } else { 1 };
    // The low bits of where each eight bytes, and each four, were last seen. A stale place just fails to match.
    let (mut eights, mut fours) = ([0u16; 1 << HASH_BITS], [0u16; 1 << HASH_BITS]);
    let (mut tokens, mut at) = (Vec::with_capacity(data.len() / 12), 0);
    while let Some(&byte) = data.get(at) {
        let next = word(at).unwrap_or(0);
        let places = [&mut eights[slot(next)], &mut fours[slot(next << 32)]];
        let back_to = |seen: u16| at.wrapping_sub(usize::from(seen) + 1) % WINDOW + 1;
        let [eight, mut distance] = places.map(|seen| back_to(std::mem::replace(seen, at as u16)));
        for better in [eight, above, 1] {
            distance = select_unpredictable(word(at.wrapping_sub(better)) == Some(next), better, distance);
        }
        let length = data.get(at.wrapping_sub(distance)..).map_or(0, |before| match_length(before, &data[at..]));
        if length < 4 {
            tokens.push(Token::alone(byte.into()));
            at += 1;
            continue;
        }
        tokens.push(matching(length as u32, distance as u32));
        for inside in [at + 2, at + length - 4, at + length - 2] {
            eights[slot(word(inside).unwrap_or(0))] = inside as u16;
        }
        at += length;
    }
    tokens.push(Token::alone(END_OF_BLOCK));
    tokens
}

/// Compares three words at a time, which settles most matches at once. The last few bytes never match.
#[inline(always)]
fn match_length(before: &[u8], now: &[u8]) -> usize {
    const SPAN: usize = 24;
    let span = |bytes: &[u8], at: usize| bytes.get(at..)?.first_chunk::<SPAN>().copied();
    let mut length = 0;
    while let (Some(a), Some(b)) = (span(before, length), span(now, length)) {
        let word = |bytes: &[u8; SPAN], index: usize| u64::from_le_bytes(bytes.as_chunks().0[index]);
        let alike = |index: usize| (word(&a, index) ^ word(&b, index)).trailing_zeros() as usize / 8;
        let then = |first: usize, rest: usize| first + (rest & (first / 8).wrapping_neg());
        let more = then(alike(0), then(alike(1), alike(2)));
        length += more;
        if more < SPAN || length >= LONGEST_MATCH {
            break;
        }
    }
    length.min(LONGEST_MATCH)
}

#[inline]
fn matching(length: u32, distance: u32) -> Token {
    // A symbol holds the top bits of a value, and how many bits follow them.
    let split = |value: u32, top: u32| {
        let extra = (value | 1).ilog2().saturating_sub(top);
        ((extra << top) + (value >> extra), value & ((1 << extra) - 1))
    };
    let (symbol, extra) = if length as usize == LONGEST_MATCH { (28, 0) } else { split(length - 3, 2) };
    let (distance_symbol, distance_extra) = split(distance - 1, 1);
    Token {
        symbol: 257 + symbol as u16,
        extra: extra as u8,
        distance_symbol: distance_symbol as u8,
        distance_extra: distance_extra as u16,
    }
}

/// Each symbol's code, low bit first, and its length.
fn huffman<const N: usize>(mut counts: [u32; N]) -> [(u32, u32); N] {
    // A code needs two symbols.
    (counts[0], counts[1]) = (counts[0].max(1), counts[1].max(1));
    let mut trees: BinaryHeap<_> =
        (0..N).filter(|&symbol| counts[symbol] > 0).map(|symbol| Reverse((counts[symbol], symbol))).collect();
    let mut parents = vec![None; N];
    while let (Some(Reverse(a)), Some(Reverse(b))) = (trees.pop(), trees.pop()) {
        (parents[a.1], parents[b.1]) = (Some(parents.len()), Some(parents.len()));
        trees.push(Reverse((a.0 + b.0, parents.len())));
        parents.push(None);
    }
    let depth = |symbol: usize| std::iter::successors(parents[symbol], |&node| parents[node]).count() as u32;
    let mut codes: [(u32, u32); N] = std::array::from_fn(|symbol| (0, depth(symbol)));
    if codes.iter().any(|code| code.1 > LONGEST_CODE) {
        return huffman(counts.map(|count| count.div_ceil(4)));
    }
    let mut next = 0u32;
    for length in 1..=LONGEST_CODE {
        for code in codes.iter_mut().filter(|code| code.1 == length) {
            code.0 = next.reverse_bits() >> (32 - length);
            next += 1;
        }
        next <<= 1;
    }
    codes
}

#[cfg(test)]
mod tests {
    use super::*;
    use zlib_rs::{Inflate, InflateFlush};

    #[test]
    fn zlib_gets_the_bytes_back() {
        let mut seed = 1u64;
        for (length, stickiness) in
            (0..40).chain([5000, 400_000]).flat_map(|length| [1, 3, 40, 900].map(|odds| (length, odds)))
        {
            let next = |byte: &mut u8, _| {
                seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                // Each byte is half as common as the last, which makes the longest codes.
                *byte =
                    if (seed >> 50).is_multiple_of(stickiness) { (seed >> 20).trailing_zeros() as u8 } else { *byte };
                Some(*byte)
            };
            let (data, mut back): (Vec<u8>, _) = ((0..length).scan(0, next).collect(), vec![0; length + 1]);
            for row_length in [7, WINDOW, WINDOW + 1] {
                let (mut inflate, packed) =
                    (Inflate::new(false, 15), [deflate(&data, row_length), vec![3, 0]].concat());
                inflate.decompress(&packed, &mut back, InflateFlush::Finish).unwrap();
                assert!(back[..inflate.total_out() as usize] == data, "{length}, {stickiness}, {row_length}");
            }
        }
    }
}
