//! A set of integers that can quickly find the next integer that is not in it.

use super::set_bits;
use multiversion::multiversion;
use rustc_hash::FxHashMap;

const WORD: usize = u64::BITS as usize;

/// The initial limit on the growth of a [`NumberSet`]'s bitmap. The bitmap grows to cover an inserted number only if
/// that is below the limit, which each insertion raises by [`REACH_PER_NUMBER`].
const FIRST_REACH: i64 = 1 << 14;
/// The amount by which each insertion raises the limit on the numbers that a [`NumberSet`]'s bitmap grows to cover.
const REACH_PER_NUMBER: i64 = 64;

/// A set of integers, stored as a bitmap from 0 upwards and a hash map for negative or distant members.
#[derive(Clone, Default)]
pub struct NumberSet {
    /// A bitmap of the members in `0..self.end()`, with one bit for each number.
    words: Vec<u64>,
    /// Three levels of bitmaps for skipping long runs of members. Bit i of level 0 is set if `words[i]` is all ones,
    /// and each further level summarises the level before in the same way.
    summaries: [Vec<u64>; 3],
    /// The members outside the bitmap, as 64-bit masks keyed by the number divided by 64 and rounded down.
    outliers: FxHashMap<i64, u64>,
    insertions: i64,
}

impl NumberSet {
    #[inline(always)]
    pub fn contains(&self, number: i64) -> bool {
        self.word(number >> WORD.ilog2()) >> (number as usize % WORD) & 1 == 1
    }

    #[inline(always)]
    fn word(&self, word_index: i64) -> u64 {
        match usize::try_from(word_index).ok().and_then(|word_index| self.words.get(word_index)) {
            Some(&word) => word,
            None if self.outliers.is_empty() => 0,
            None => self.outlying_word(word_index),
        }
    }

    #[inline(never)]
    fn outlying_word(&self, word_index: i64) -> u64 {
        self.outliers.get(&word_index).copied().unwrap_or(0)
    }

    /// Returns a mask in which bit i is set if the set contains `number + i`.
    #[inline(always)]
    pub fn bits_from(&self, number: i64) -> u64 {
        let word_index = number >> WORD.ilog2();
        let two_words = u128::from(self.word(word_index + 1)) << WORD | u128::from(self.word(word_index));
        (two_words >> (number as usize % WORD)) as u64
    }

    /// Sets bit i of the bitmap `words` wherever the set contains `first + i`. Other bits are left as they are.
    #[inline(always)]
    pub fn add_words_from<const N: usize>(&self, first: i64, words: &mut [u64; N]) {
        let word_index = first >> WORD.ilog2();
        let is_within_the_bits = word_index >= 0 && word_index + (N as i64) < self.words.len() as i64;
        if N == 1 || !(is_within_the_bits || self.outliers.is_empty()) {
            for (index, word) in words.iter_mut().enumerate() {
                *word |= self.bits_from(first + (index * WORD) as i64);
            }
            return;
        }
        // The set is empty outside its bitmap, so only the words that straddle the bitmap's two ends need care.
        let [start, end] =
            [-word_index, self.words.len() as i64 - 1 - word_index].map(|index| index.clamp(0, N as i64) as usize);
        for index in [start.wrapping_sub(1), end].into_iter().filter(|&index| index < N) {
            words[index] |= self.bits_from(first + (index * WORD) as i64);
        }
        if start < end {
            add_shifted(
                &self.words[(word_index + start as i64) as usize..],
                first as usize % WORD,
                &mut words[start..end],
            );
        }
    }

    #[inline]
    pub fn insert(&mut self, number: i64) {
        self.insertions += 1;
        if (0..self.end()).contains(&number) {
            self.set_bit(number as usize);
        } else {
            self.insert_outside(number);
        }
    }

    #[inline(always)]
    fn set_bit(&mut self, mut bit_index: usize) {
        for level in std::iter::once(&mut self.words).chain(&mut self.summaries) {
            level[bit_index / WORD] |= 1 << (bit_index % WORD);
            if level[bit_index / WORD] != u64::MAX {
                return;
            }
            bit_index /= WORD;
        }
    }

    #[inline(never)]
    fn insert_outside(&mut self, number: i64) {
        *self.outliers.entry(number >> WORD.ilog2()).or_default() |= 1 << (number as usize % WORD);
        if !(0..FIRST_REACH + REACH_PER_NUMBER * self.insertions).contains(&number) {
            return;
        }
        // The bitmap grows by a quarter more than is needed, so that the outliers are seldom scanned.
        let mut bits = (number + number / 4 + 1) as usize;
        for level in std::iter::once(&mut self.words).chain(&mut self.summaries) {
            bits = bits.div_ceil(WORD);
            level.resize(bits, 0);
        }
        let covered = 0..self.words.len() as i64;
        let absorbed: Vec<_> = self.outliers.extract_if(|word_index, _| covered.contains(word_index)).collect();
        for (word_index, word) in absorbed {
            set_bits(word).for_each(|bit| self.set_bit(word_index as usize * WORD + bit));
        }
    }

    /// Returns the first number past the end of the bitmap. Members from this number on are kept in a hash map.
    #[inline(always)]
    pub fn end(&self) -> i64 {
        (self.words.len() * WORD) as i64
    }

    /// Returns the least integer that is at least `number` and is not in the set, or `i64::MAX` if there is none.
    #[inline(always)]
    pub fn next_missing(&self, mut number: i64) -> i64 {
        while self.contains(number) && number < i64::MAX {
            let is_a_bit = (0..self.end()).contains(&number);
            number =
                if is_a_bit { next_clear(&self.words, &self.summaries, number as usize) as i64 } else { number + 1 };
        }
        number
    }
}

/// ORs into `words` the bits of `source` from bit `shift` on. `shift` must be below 64, and `source` must be at least
/// one word longer than `words`.
#[multiversion(targets("x86_64+avx2"))]
fn add_shifted(source: &[u64], shift: usize, words: &mut [u64]) {
    for ((word, low), high) in words.iter_mut().zip(source).zip(&source[1..]) {
        // `high` is shifted in two steps, since a shift by 64 would overflow.
        *word |= low >> (shift % WORD) | high << 1 << (WORD - 1 - shift % WORD);
    }
}

/// Returns the index of the first bit at or after `bit_index` that is clear or lies past the end of `words`.
/// `summaries` are the bitmaps that mark words of all ones, so that those can be skipped.
fn next_clear(words: &[u64], summaries: &[Vec<u64>], mut bit_index: usize) -> usize {
    while let Some(word) = words.get(bit_index / WORD) {
        let clear = !word >> (bit_index % WORD);
        if clear != 0 {
            return bit_index + clear.trailing_zeros() as usize;
        }
        let next_word = bit_index / WORD + 1;
        bit_index =
            WORD * summaries.split_first().map_or(next_word, |(full, higher)| next_clear(full, higher, next_word));
    }
    bit_index
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_of_words_has_the_numbers_of_the_set_across_both_of_its_ends() {
        let mut set = NumberSet::default();
        for far in [0, 1 << 30] {
            (0..900).step_by(7).chain([far]).for_each(|number| set.insert(number));
            for first in -400..1300 {
                let mut words = [0; 5];
                set.add_words_from(first, &mut words);
                assert!(
                    (0..320)
                        .all(|bit| (words[bit / WORD] >> (bit % WORD) & 1 == 1) == set.contains(first + bit as i64))
                );
            }
        }
    }

    #[test]
    fn it_finds_each_gap_among_long_runs_and_outliers() {
        let gaps = [-2, 0, 63, 64, 5000, 300_000, 1_400_000];
        let mut set = NumberSet::default();
        let far = [1 << 40, (1 << 40) + 1, 1_399_999];
        far.into_iter()
            .chain(-5..1_400_000)
            .filter(|number| !gaps.contains(number))
            .for_each(|number| set.insert(number));
        let found = std::iter::successors(Some(set.next_missing(-5)), |&gap| Some(set.next_missing(gap + 1)));
        assert!(found.take(gaps.len()).eq(gaps));
        assert_eq!(set.next_missing(1 << 40), (1 << 40) + 2);
        assert_eq!([set.bits_from(-6) & 0xff, set.bits_from((1 << 40) - 1)], [0b1010_1110, 0b110]);
    }
}
