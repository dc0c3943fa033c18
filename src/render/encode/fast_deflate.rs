//! A deflate compressor for the fine texture of a large hard-edged picture.
//!
//! Such a picture has only two colours in any small area, so the four bytes that zlib hashes match nearly everywhere,
//! but those matches are short. Making one lookup of eight bytes, and also trying the row above, gives a smaller file
//! in less time.

use super::bits::BitWriter;
use super::huffman::{self, HuffmanCode};
use crate::base::arith::FIBONACCI_HASH;
use multiversion::multiversion;
use std::hint::select_unpredictable;

// These constants of the deflate format are from RFC 1951.
const WINDOW: usize = 1 << 15;
const LONGEST_MATCH: usize = 258;
const END_OF_BLOCK: u16 = 256;
const FIRST_LENGTH_SYMBOL: usize = 257;
const SYMBOLS: usize = 286;
const DISTANCE_SYMBOLS: usize = 30;
const CODE_LENGTH_SYMBOLS: u32 = 19;

/// The shortest match that is used, in bytes. A shorter one takes more bits than its literals.
const SHORTEST_MATCH: usize = 4;
const HASH_BITS: u32 = 14;
const TYPICAL_BYTES_PER_TOKEN: usize = 12;

/// The placeholder distance symbol of a literal token. Its code has no bits, so that writing a token needs no branch.
const NO_DISTANCE: u8 = DISTANCE_SYMBOLS as u8;

/// A literal byte or a match with earlier data, as deflate's symbols and the extra bits that follow them.
#[derive(Clone, Copy)]
struct DeflateToken {
    symbol: u16,
    extra: u8,
    distance_symbol: u8,
    distance_extra: u16,
}

impl DeflateToken {
    fn without_distance(symbol: u16) -> Self {
        Self { symbol, extra: 0, distance_symbol: NO_DISTANCE, distance_extra: 0 }
    }

    #[inline]
    fn from_match(length: usize, distance: usize) -> Self {
        let (symbol, extra) = match length {
            LONGEST_MATCH => (SYMBOLS - 1 - FIRST_LENGTH_SYMBOL, 0),
            _ => split_value(length - 3, 2),
        };
        let (distance_symbol, distance_extra) = split_value(distance - 1, 1);
        Self {
            symbol: (FIRST_LENGTH_SYMBOL + symbol) as u16,
            extra: extra as u8,
            distance_symbol: distance_symbol as u8,
            distance_extra: distance_extra as u16,
        }
    }
}

/// Splits `value`, which is a match's length or distance minus the least that deflate allows, into a symbol counted
/// from 0 and the value of its extra bits. The symbol encodes the position of the highest set bit of `value`, and the
/// `kept` bits below that bit.
#[inline]
fn split_value(value: usize, kept: u32) -> (usize, usize) {
    let extra_bits = (value | 1).ilog2().saturating_sub(kept) as usize;
    ((extra_bits << kept) + (value >> extra_bits), value % (1 << extra_bits))
}

fn extra_length_bits(symbol: usize) -> u32 {
    if symbol == SYMBOLS - 1 { 0 } else { (symbol.saturating_sub(FIRST_LENGTH_SYMBOL) as u32 / 4).saturating_sub(1) }
}

fn extra_distance_bits(symbol: usize) -> u32 {
    if symbol == usize::from(NO_DISTANCE) { 0 } else { (symbol as u32 / 2).saturating_sub(1) }
}

/// Compresses image rows of `row_length` bytes. Returns one deflate block with its own Huffman codes, followed by an
/// empty block that ends on a byte boundary.
pub fn deflate(data: &[u8], row_length: usize) -> Vec<u8> {
    let tokens = tokens(data, row_length);
    let mut counts = [0; SYMBOLS];
    let mut distance_counts = [0; DISTANCE_SYMBOLS + 1];
    for token in &tokens {
        counts[usize::from(token.symbol)] += 1;
        distance_counts[usize::from(token.distance_symbol)] += 1;
    }
    distance_counts[usize::from(NO_DISTANCE)] = 0;
    let codes = huffman::codes(counts);
    let distance_codes = huffman::codes(distance_counts);

    let mut bits = BitWriter::new(Vec::with_capacity(3 * tokens.len()));
    write_header(&mut bits, codes.iter().chain(&distance_codes[..DISTANCE_SYMBOLS]));
    let widths: [u32; SYMBOLS] = std::array::from_fn(|symbol| codes[symbol].length + extra_length_bits(symbol));
    let distance_widths: [u32; DISTANCE_SYMBOLS + 1] =
        std::array::from_fn(|symbol| distance_codes[symbol].length + extra_distance_bits(symbol));
    let with_extra = |code: HuffmanCode, extra: u16| u64::from(code.bits) | u64::from(extra) << code.length;
    for token in tokens {
        let symbol = usize::from(token.symbol);
        let distance_symbol = usize::from(token.distance_symbol);
        let first = with_extra(codes[symbol], token.extra.into());
        let second = with_extra(distance_codes[distance_symbol], token.distance_extra);
        bits.push(first | second << widths[symbol], widths[symbol] + distance_widths[distance_symbol]);
    }
    // The header of a stored block, then its length of 0 and the complement of that.
    bits.push(0u32, 3);
    let mut bytes = bits.finish();
    bytes.extend([0, 0, 0xff, 0xff]);
    bytes
}

/// Writes the header of a block with dynamic Huffman codes, in its simplest form: the length of every code is written
/// as four bits.
fn write_header<'a>(bits: &mut BitWriter, codes: impl Iterator<Item = &'a HuffmanCode>) {
    const DYNAMIC_AND_NOT_LAST: u32 = 0b100;
    const REPEAT_SYMBOLS: u32 = 3;
    const LENGTH_BITS: u32 = 4;
    bits.push(DYNAMIC_AND_NOT_LAST, 3);
    bits.push((SYMBOLS - FIRST_LENGTH_SYMBOL) as u32, 5);
    bits.push(DISTANCE_SYMBOLS as u32 - 1, 5);
    bits.push(CODE_LENGTH_SYMBOLS - 4, 4);
    for symbol in 0..CODE_LENGTH_SYMBOLS {
        bits.push(if symbol < REPEAT_SYMBOLS { 0 } else { LENGTH_BITS }, 3);
    }
    for code in codes {
        bits.push(code.length.reverse_bits() >> (u32::BITS - LENGTH_BITS), LENGTH_BITS);
    }
}

/// A hash table of the position at which each key last occurred. It keeps only the low 16 bits of a position, since a
/// wrong position merely fails to match.
struct LastSeen([u16; 1 << HASH_BITS]);

impl LastSeen {
    /// Records that `key` occurs at `position`, and returns the likely distance back to its previous occurrence, from 1
    /// to `WINDOW`. The distance may be wrong, so the caller must compare the data there.
    #[inline(always)]
    fn replace(&mut self, key: u64, position: usize) -> usize {
        let slot = (key.wrapping_mul(FIBONACCI_HASH) >> (u64::BITS - HASH_BITS)) as usize;
        let before = std::mem::replace(&mut self.0[slot], position as u16);
        position.wrapping_sub(usize::from(before) + 1) % WINDOW + 1
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn tokens(data: &[u8], row_length: usize) -> Vec<DeflateToken> {
    let word_at =
        |position: usize| data.get(position..).and_then(<[u8]>::first_chunk).map(|&bytes| u64::from_le_bytes(bytes));
    let to_row_above = if row_length <= WINDOW { row_length } else { 1 };
    let mut by_eight_bytes = LastSeen([0; _]);
    let mut by_four_bytes = LastSeen([0; _]);
    let mut tokens = Vec::with_capacity(data.len() / TYPICAL_BYTES_PER_TOKEN);
    let mut position = 0;
    while let Some(&byte) = data.get(position) {
        let word = word_at(position).unwrap_or(0);
        let to_same_eight = by_eight_bytes.replace(word, position);
        let mut distance = by_four_bytes.replace(word << u32::BITS, position);
        // A branch on which candidate is best would be unpredictable, so the choice is made without one.
        for better in [to_same_eight, to_row_above, 1] {
            distance = select_unpredictable(word_at(position.wrapping_sub(better)) == Some(word), better, distance);
        }
        let length =
            data.get(position.wrapping_sub(distance)..).map_or(0, |before| match_length(before, &data[position..]));
        if length < SHORTEST_MATCH {
            tokens.push(DeflateToken::without_distance(byte.into()));
            position += 1;
            continue;
        }
        tokens.push(DeflateToken::from_match(length, distance));
        // Recording a few positions near the ends of a match finds most of the matches that recording all would.
        for inside in [position + 2, position + length - 4, position + length - 2] {
            by_eight_bytes.replace(word_at(inside).unwrap_or(0), inside);
        }
        position += length;
    }
    tokens.push(DeflateToken::without_distance(END_OF_BLOCK));
    tokens
}

/// Returns how many leading bytes `before` and `now` share, up to `LONGEST_MATCH`.
///
/// It compares 24 bytes at a time, which settles most matches at once. Fewer than 24 bytes at the end of the data never
/// count as matching.
#[inline(always)]
fn match_length(before: &[u8], now: &[u8]) -> usize {
    const WORD: usize = 8;
    const SPAN: usize = 3 * WORD;
    let span_at = |bytes: &[u8], start: usize| bytes.get(start..)?.first_chunk::<SPAN>().copied();
    let word = |span: &[u8; SPAN], index: usize| u64::from_le_bytes(span.as_chunks().0[index]);
    // What follows a word counts only if all of that word matched.
    let followed_by = |first: usize, rest: usize| first + (rest & (first / WORD).wrapping_neg());
    let mut length = 0;
    while let (Some(a), Some(b)) = (span_at(before, length), span_at(now, length)) {
        let equal_bytes = |index: usize| ((word(&a, index) ^ word(&b, index)).trailing_zeros() / u8::BITS) as usize;
        let more = followed_by(equal_bytes(0), followed_by(equal_bytes(1), equal_bytes(2)));
        length += more;
        if more < SPAN || length >= LONGEST_MATCH {
            break;
        }
    }
    length.min(LONGEST_MATCH)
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
