//! A table of the primes in order, which is sieved on demand and shared by all threads.

use super::prime_set::{OddBits, WORD_SPAN, odd_primes};
use super::set_bits;
use super::sieve::{SEGMENT, Sieve, Sieved};
use std::sync::{LazyLock, PoisonError, RwLock};

/// The largest index that [`prime`] accepts. Sieving that far takes about ten seconds and 330 MiB.
pub const MAX_INDEX: u64 = 200_000_000;
/// The largest number that [`count_up_to`] accepts. Sieving that far takes about ten seconds and 330 MiB.
pub const MAX_NUMBER: u64 = 1 << 32;

const WORDS: usize = SEGMENT / WORD_SPAN;

static TABLE: LazyLock<RwLock<PrimeTable>> = LazyLock::new(|| {
    RwLock::new(PrimeTable { sieve: Sieve::new(Sieved::IsPrime), segments: Vec::new(), odd_primes: 0 })
});

struct PrimeTable {
    sieve: Sieve,
    segments: Vec<CountedSegment>,
    odd_primes: u64,
}

struct CountedSegment {
    odd_primes_before: u64,
    words: OddBits,
    /// For each of `words`, the number of odd primes in the earlier words of this segment.
    counts: Box<[u16; WORDS]>,
}

impl PrimeTable {
    fn extend(&mut self) {
        let words = odd_primes(&mut self.sieve, self.segments.len());
        let mut counts = Box::new([0; WORDS]);
        let mut count = 0;
        for (before, word) in counts.iter_mut().zip(words.iter()) {
            *before = count;
            count += word.count_ones() as u16;
        }
        self.segments.push(CountedSegment { odd_primes_before: self.odd_primes, words, counts });
        self.odd_primes += u64::from(count);
    }
}

/// Extends the shared table of primes until `is_enough` accepts it, and then returns the result of `read`.
fn with_table<T>(is_enough: impl Fn(&PrimeTable) -> bool, read: impl FnOnce(&PrimeTable) -> T) -> T {
    let table = TABLE.read().unwrap_or_else(PoisonError::into_inner);
    if is_enough(&table) {
        return read(&table);
    }
    drop(table);
    let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
    while !is_enough(&table) {
        table.extend();
    }
    read(&table)
}

/// Returns the prime at the 1-based `index`, so that `prime(1)` is 2. `index` must not exceed [`MAX_INDEX`].
pub fn prime(index: u64) -> u64 {
    debug_assert!((1..=MAX_INDEX).contains(&index));
    let Some(odd_primes_before) = index.checked_sub(2) else { return 2 };
    let find = |table: &PrimeTable| {
        let number = table.segments.partition_point(|segment| segment.odd_primes_before <= odd_primes_before) - 1;
        let CountedSegment { words, counts, .. } = &table.segments[number];
        let in_segment = (odd_primes_before - table.segments[number].odd_primes_before) as u16;
        let word = counts.partition_point(|&count| count <= in_segment) - 1;
        let bit = set_bits(words[word]).nth((in_segment - counts[word]).into()).unwrap_or(0);
        (number * SEGMENT + word * WORD_SPAN + 2 * bit + 1) as u64
    };
    with_table(|table| table.odd_primes > odd_primes_before, find)
}

/// Returns the number of primes up to and including `number`, which must not exceed [`MAX_NUMBER`].
pub fn count_up_to(number: u64) -> u64 {
    debug_assert!(number <= MAX_NUMBER);
    let segment = (number / SEGMENT as u64) as usize;
    let offset = (number % SEGMENT as u64) as usize;
    let count = |table: &PrimeTable| {
        let CountedSegment { odd_primes_before, words, counts } = &table.segments[segment];
        let word = offset / WORD_SPAN;
        let in_word = set_bits(words[word]).take_while(|bit| 2 * bit < offset % WORD_SPAN).count();
        odd_primes_before + u64::from(counts[word]) + in_word as u64
    };
    u64::from(number >= 2) + with_table(|table| table.segments.len() > segment, count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_a_primality_test() {
        let mut count = 0;
        for number in 0..200_000 {
            if machine_prime::is_prime(number) {
                count += 1;
                assert_eq!(prime(count), number);
            }
            assert_eq!(count_up_to(number), count);
        }
    }
}
