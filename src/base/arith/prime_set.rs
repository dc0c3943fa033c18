//! Tells primes by a bit, in those segments of the number line that are asked about often.

use super::sieve::{SEGMENT, Sieve, Sieved};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

/// The bits of all numbers below this would take 64 MiB.
const END: u64 = 1 << 30;
/// Sieving a segment costs about as much as testing this many of its odd numbers.
const TESTS_BEFORE_SIEVING: u32 = 1000;

/// A word has a bit for each odd number among so many.
pub const WORD_SPAN: usize = 2 * u64::BITS as usize;

/// A bit for each odd number of a segment.
pub type OddBits = Box<OddWords>;
type OddWords = [u64; SEGMENT / WORD_SPAN];

enum Segment {
    Tested(u32),
    Sieved(&'static OddWords),
}

/// The segments that any thread has sieved, by index. They are shared, so memory does not grow with the cores.
static SHARED: Mutex<BTreeMap<usize, &'static OddWords>> = Mutex::new(BTreeMap::new());

thread_local! {
    static SEGMENTS: RefCell<Vec<Segment>> = const { RefCell::new(Vec::new()) };
}

#[inline]
pub fn is_prime(number: u64) -> bool {
    SEGMENTS.with_borrow_mut(|segments| look_up(number, segments).unwrap_or_else(|| test(number, segments)))
}

/// Replaces each prime by 1, and any other value by 0.
pub fn flag_primes(values: &mut [i64]) {
    SEGMENTS.with_borrow_mut(|segments| {
        let mut rest = values;
        while let Some((unsieved, later)) = flag_sieved(rest, segments).split_first_mut() {
            *unsieved = test((*unsieved).max(0) as u64, segments).into();
            rest = later;
        }
    });
}

/// Stops at the first value that lies in no sieved segment, and returns those from it on.
#[inline(always)]
fn flag_sieved<'a>(values: &'a mut [i64], segments: &[Segment]) -> &'a mut [i64] {
    for (place, value) in values.iter_mut().enumerate() {
        let Some(is_prime) = look_up(*value as u64, segments) else { return &mut values[place..] };
        *value = is_prime.into();
    }
    &mut []
}

#[inline(always)]
fn look_up(number: u64, segments: &[Segment]) -> Option<bool> {
    let Segment::Sieved(bits) = segments.get(usize::try_from(number / SEGMENT as u64).ok()?)? else { return None };
    let place = number as usize % SEGMENT;
    // Parity is as good as random, so it must not branch.
    Some((bits[place / WORD_SPAN] >> (place / 2 % 64) & number & 1 == 1) | (number == 2))
}

#[inline(never)]
fn test(number: u64, segments: &mut Vec<Segment>) -> bool {
    if number >= END {
        return machine_prime::is_prime(number);
    }
    let index = number as usize / SEGMENT;
    if segments.len() <= index {
        segments.resize_with(index + 1, || Segment::Tested(0));
    }
    match &mut segments[index] {
        Segment::Tested(count) if *count < TESTS_BEFORE_SIEVING => *count += (number % 2) as u32,
        segment => *segment = Segment::Sieved(shared_segment(index)),
    }
    machine_prime::is_prime(number)
}

/// Returns the odd primes of the segment with this index, and sieves it if no thread has.
fn shared_segment(index: usize) -> &'static OddWords {
    let lock = || SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(words) = lock().get(&index) {
        return words;
    }
    let words = odd_primes(&mut Sieve::new(Sieved::IsPrime), index);
    lock().entry(index).or_insert_with(|| Box::leak(words))
}

/// Returns the odd primes of the segment with this index.
pub fn odd_primes(sieve: &mut Sieve, index: usize) -> OddBits {
    let flags = sieve.segment(index);
    let word = |place: usize| {
        flags[place * WORD_SPAN..][..WORD_SPAN].chunks(2).rev().fold(0, |word, pair| word << 1 | u64::from(pair[1]))
    };
    Box::new(std::array::from_fn(word))
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_a_primality_test_before_and_after_sieving() {
        for number in (0..70_000).chain(0..99).chain(super::END - 9000..super::END + 99) {
            assert_eq!(super::is_prime(number), machine_prime::is_prime(number), "{number}");
        }
    }
}
