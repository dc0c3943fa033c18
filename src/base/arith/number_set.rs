//! A set of whole numbers that quickly finds the next one that it lacks.

use super::set_bits;
use multiversion::multiversion;
use rustc_hash::FxHashMap;

const WORD: usize = u64::BITS as usize;

/// The bits reach so many numbers at first, and so many more for each that is inserted.
const FIRST_REACH: i64 = 1 << 14;
const REACH_PER_NUMBER: i64 = 64;

#[derive(Clone, Default)]
pub struct NumberSet {
    /// A bit for each number from 0.
    words: Vec<u64>,
    /// A bit for each of those words that is full, and likewise for each level before.
    summaries: [Vec<u64>; 3],
    /// The words that lie outside those, by their places.
    outliers: FxHashMap<i64, u64>,
    insertions: i64,
}

impl NumberSet {
    #[inline(always)]
    pub fn contains(&self, number: i64) -> bool {
        self.word(number >> WORD.ilog2()) >> (number as usize % WORD) & 1 == 1
    }

    #[inline(always)]
    fn word(&self, place: i64) -> u64 {
        match usize::try_from(place).ok().and_then(|place| self.words.get(place)) {
            Some(&word) => word,
            None if self.outliers.is_empty() => 0,
            None => self.outlying_word(place),
        }
    }

    #[inline(never)]
    fn outlying_word(&self, place: i64) -> u64 {
        self.outliers.get(&place).copied().unwrap_or(0)
    }

    /// A bit for each of the 64 numbers from this one on.
    #[inline(always)]
    pub fn bits_from(&self, number: i64) -> u64 {
        let place = number >> WORD.ilog2();
        let two_words = u128::from(self.word(place + 1)) << WORD | u128::from(self.word(place));
        (two_words >> (number as usize % WORD)) as u64
    }

    /// Sets in `words` the bit of each number that the set has, counting from `first`.
    #[inline(always)]
    pub fn add_words_from<const N: usize>(&self, first: i64, words: &mut [u64; N]) {
        let place = first >> WORD.ilog2();
        let is_within_the_bits = place >= 0 && place + (N as i64) < self.words.len() as i64;
        if N == 1 || !(is_within_the_bits || self.outliers.is_empty()) {
            for (index, word) in words.iter_mut().enumerate() {
                *word |= self.bits_from(first + (index * WORD) as i64);
            }
            return;
        }
        // Outside the bits the set is empty, so only the words that straddle their two ends need care.
        let [start, end] = [-place, self.words.len() as i64 - 1 - place].map(|index| index.clamp(0, N as i64) as usize);
        for index in [start.wrapping_sub(1), end].into_iter().filter(|&index| index < N) {
            words[index] |= self.bits_from(first + (index * WORD) as i64);
        }
        if start < end {
            add_shifted(&self.words[(place + start as i64) as usize..], first as usize % WORD, &mut words[start..end]);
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
    fn set_bit(&mut self, mut place: usize) {
        for level in std::iter::once(&mut self.words).chain(&mut self.summaries) {
            level[place / WORD] |= 1 << (place % WORD);
            if level[place / WORD] != u64::MAX {
                return;
            }
            place /= WORD;
        }
    }

    #[inline(never)]
    fn insert_outside(&mut self, number: i64) {
        *self.outliers.entry(number >> WORD.ilog2()).or_default() |= 1 << (number as usize % WORD);
        if !(0..FIRST_REACH + REACH_PER_NUMBER * self.insertions).contains(&number) {
            return;
        }
        // They grow by a share of their size, so that the outliers are seldom gone through.
        let mut bits = (number + number / 4 + 1) as usize;
        for level in std::iter::once(&mut self.words).chain(&mut self.summaries) {
            bits = bits.div_ceil(WORD);
            level.resize(bits, 0);
        }
        let places = 0..self.words.len() as i64;
        for (place, word) in Vec::from_iter(self.outliers.extract_if(|place, _| places.contains(place))) {
            set_bits(word).for_each(|bit| self.set_bit(place as usize * WORD + bit));
        }
    }

    /// The bits end before this number.
    #[inline(always)]
    pub fn end(&self) -> i64 {
        (self.words.len() * WORD) as i64
    }

    /// The least number that it lacks, from this one on.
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

/// Sets in `words` the bits of `source` from the bit `shift` on. The source has at least one more word.
#[multiversion(targets("x86_64+avx2"))]
fn add_shifted(source: &[u64], shift: usize, words: &mut [u64]) {
    for ((word, low), high) in words.iter_mut().zip(source).zip(&source[1..]) {
        // In two shifts, since one of a whole word is not allowed.
        *word |= low >> (shift % WORD) | high << 1 << (WORD - 1 - shift % WORD);
    }
}

/// The place of the first bit from `place` on that is clear, or lies past the end.
fn next_clear(words: &[u64], summaries: &[Vec<u64>], mut place: usize) -> usize {
    while let Some(word) = words.get(place / WORD) {
        let clear = !word >> (place % WORD);
        if clear != 0 {
            return place + clear.trailing_zeros() as usize;
        }
        let next_word = place / WORD + 1;
        place = WORD * summaries.split_first().map_or(next_word, |(full, higher)| next_clear(full, higher, next_word));
    }
    place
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
