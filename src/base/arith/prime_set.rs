//! A primality test that sieves the often queried segments of the number line into bitmaps.

use super::sieve::{SEGMENT, Sieve, Sieved};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

/// The exclusive bound on the numbers that [`is_prime`] sieves. Bitmaps for all of them would take 64 MiB.
const END: u64 = 1 << 30;
/// The number of primality tests of odd numbers in a segment after which the segment is sieved. Sieving costs about as
/// much as those tests.
const TESTS_BEFORE_SIEVING: u32 = 1000;

/// The number of consecutive integers that one word of a bitmap covers, at one bit for each odd number.
pub const WORD_SPAN: usize = 2 * u64::BITS as usize;

/// A bitmap with one bit for each odd number in a segment of the number line, which is set if the number is prime.
pub type OddBits = Box<OddWords>;
type OddWords = [u64; SEGMENT / WORD_SPAN];

/// One thread's knowledge of a segment: how many odd numbers it has tested there, or the bitmap of its primes.
enum SegmentState {
    Tested(u32),
    Sieved(&'static OddWords),
}

/// The prime bitmaps of the segments that any thread has sieved, keyed by segment index. Sharing them keeps memory from
/// growing with the number of threads.
static SHARED: Mutex<BTreeMap<usize, &'static OddWords>> = Mutex::new(BTreeMap::new());

thread_local! {
    static SEGMENTS: RefCell<Vec<SegmentState>> = const { RefCell::new(Vec::new()) };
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

/// Replaces leading `values` by 1 if prime and 0 if not, stopping at the first value for which `segments` has no
/// bitmap. Returns the rest of the slice, starting with that value.
#[inline(always)]
fn flag_sieved<'a>(values: &'a mut [i64], segments: &[SegmentState]) -> &'a mut [i64] {
    for (offset, value) in values.iter_mut().enumerate() {
        let Some(is_prime) = look_up(*value as u64, segments) else { return &mut values[offset..] };
        *value = is_prime.into();
    }
    &mut []
}

#[inline(always)]
fn look_up(number: u64, segments: &[SegmentState]) -> Option<bool> {
    let SegmentState::Sieved(bits) = segments.get(usize::try_from(number / SEGMENT as u64).ok()?)? else { return None };
    let offset = number as usize % SEGMENT;
    // A branch on parity would be mispredicted half of the time, so there is none.
    Some((bits[offset / WORD_SPAN] >> (offset / 2 % 64) & number & 1 == 1) | (number == 2))
}

#[inline(never)]
fn test(number: u64, segments: &mut Vec<SegmentState>) -> bool {
    if number >= END {
        return machine_prime::is_prime(number);
    }
    let index = number as usize / SEGMENT;
    if segments.len() <= index {
        segments.resize_with(index + 1, || SegmentState::Tested(0));
    }
    match &mut segments[index] {
        SegmentState::Tested(count) if *count < TESTS_BEFORE_SIEVING => *count += (number % 2) as u32,
        segment => *segment = SegmentState::Sieved(shared_segment(index)),
    }
    machine_prime::is_prime(number)
}

/// Returns the bitmap of the odd primes in segment `index`, sieving the segment first if no thread has done so.
fn shared_segment(index: usize) -> &'static OddWords {
    let lock = || SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(words) = lock().get(&index) {
        return words;
    }
    let words = odd_primes(&mut Sieve::new(Sieved::IsPrime), index);
    lock().entry(index).or_insert_with(|| Box::leak(words))
}

/// Sieves segment `index` of the number line, and returns the bitmap of its odd primes. `sieve` must be one for
/// [`Sieved::IsPrime`].
pub fn odd_primes(sieve: &mut Sieve, index: usize) -> OddBits {
    let flags = sieve.segment(index);
    let word = |offset: usize| {
        flags[offset * WORD_SPAN..][..WORD_SPAN].chunks(2).rev().fold(0, |word, pair| word << 1 | u64::from(pair[1]))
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
