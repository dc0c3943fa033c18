//! A cache of sieved segments of an arithmetic function, for the ranges of numbers that are queried most.

use super::sieve::{SEGMENT, Sieve, Sieved, TOO_LARGE};
use std::cell::RefCell;
use std::collections::VecDeque;

/// The number of rings of a spiral board whose segments the cache has room for, so that it covers a walk's frontier.
const RINGS_KEPT: usize = 320;
/// The number of segments that the cache has room for in addition to those for [`RINGS_KEPT`].
const LEAST_SEGMENTS_KEPT: usize = 64;

/// The stride at which a tile's numbers are sampled to warm the CPU cache. It hits each row and column of the 64 × 64
/// tile about three times.
const SAMPLING_STRIDE: usize = 21;

/// The number of lookups that must miss a segment before it is sieved. Sieving costs about as much as factorising that
/// many numbers.
const ASKS_BEFORE_SIEVING: u32 = 600;
/// The exclusive bound on the numbers that [`sieved_value`] looks up, which keeps the list of segments short.
const ASKED_END: u64 = 1 << 31;
/// The most segments that one thread caches for one function in [`sieved_value`].
const MAX_ASKED_SEGMENTS: usize = 512;

/// A cache of the sieved values of one arithmetic function, which evicts its oldest segment when it is full.
pub struct SieveCache {
    pub function: Sieved,
    sieve: Sieve,
    /// The state of each segment of the number line, from index 0 up to the highest that has been needed.
    segments: Vec<CachedSegment>,
    oldest_first: VecDeque<usize>,
    /// Extra capacity, in segments. It grows each time that an evicted segment has to be sieved again.
    extra_room: usize,
}

enum CachedSegment {
    /// A segment that is not in the cache. `asks` counts the requests for it since it was last there.
    Missing {
        asks: u32,
        was_dropped: bool,
    },
    Bytes(Box<[u8]>),
    Words(Box<[i32]>),
}

thread_local! {
    static CACHES: RefCell<[Option<SieveCache>; Sieved::COUNT]> = const { RefCell::new([const { None }; _]) };
}

/// Returns the value of `function` at `number` from this thread's cache, or `None` if the caller must compute it. A
/// segment of the number line is sieved into the cache after enough misses.
#[inline]
pub fn sieved_value(function: Sieved, number: u64) -> Option<i64> {
    if number >= ASKED_END.min(function.end()) {
        return None;
    }
    let value = CACHES.with_borrow(|caches| value_in(&caches[function as usize].as_ref()?.segments, number as i64));
    if value.is_none() {
        count_an_ask(function, number as usize / SEGMENT);
    }
    value
}

/// Counts a cache miss in segment `index`, and sieves the segment when the count reaches [`ASKS_BEFORE_SIEVING`].
#[inline(never)]
fn count_an_ask(function: Sieved, index: usize) {
    CACHES.with_borrow_mut(|caches| {
        let cache = caches[function as usize].get_or_insert_with(|| SieveCache::new(function));
        cache.make_room_for(index);
        let CachedSegment::Missing { asks, .. } = &mut cache.segments[index] else { return };
        *asks += 1;
        if *asks == ASKS_BEFORE_SIEVING {
            cache.fetch(index, MAX_ASKED_SEGMENTS.min(LEAST_SEGMENTS_KEPT / 2 + cache.extra_room));
        }
    });
}

impl SieveCache {
    pub fn new(function: Sieved) -> Self {
        let sieve = Sieve::new(function);
        Self { function, sieve, segments: Vec::new(), oldest_first: VecDeque::new(), extra_room: 0 }
    }

    /// Fills `values` with the function's value at each of `numbers`, which are the numbers of one tile's squares.
    /// Calls `singly` for any number that the sieve cannot handle.
    pub fn fill(&mut self, values: &mut [i64], numbers: &[i64], singly: impl Fn(i64) -> i64) {
        // Each ring of the board lies in a different part of memory. Reading a sample first lets the cache misses
        // overlap.
        let sample = numbers.iter().step_by(SAMPLING_STRIDE).filter_map(|&number| value_in(&self.segments, number));
        std::hint::black_box(sample.fold(0, i64::wrapping_add));

        let mut done = 0;
        loop {
            done += look_up(&self.segments, &numbers[done..], &mut values[done..]);
            let Some(&number) = numbers.get(done) else { return };
            let index = number as usize / SEGMENT;
            if number as u64 >= self.function.end() || matches!(self.segments.get(index), Some(CachedSegment::Bytes(_)))
            {
                values[done] = singly(number);
                done += 1;
                continue;
            }
            // The segments that lie between are sieved too, in order, since the next tiles will need them.
            for index in index.min(self.segments.len())..=index {
                let room = LEAST_SEGMENTS_KEPT + segments_in_rings(self.segments.len(), RINGS_KEPT);
                self.fetch(index, room + self.extra_room);
            }
        }
    }

    fn make_room_for(&mut self, index: usize) {
        if self.segments.len() <= index {
            self.segments.resize_with(index + 1, || CachedSegment::Missing { asks: 0, was_dropped: false });
        }
    }

    /// Sieves segment `index` into the cache, and evicts the oldest segment if the cache then holds more than `room`.
    #[cold]
    fn fetch(&mut self, index: usize, room: usize) {
        self.make_room_for(index);
        if let CachedSegment::Missing { was_dropped: true, .. } = self.segments[index] {
            self.extra_room += 2;
        }
        self.segments[index] = if self.function.has_words() {
            CachedSegment::Words(self.sieve.words(index).into())
        } else {
            CachedSegment::Bytes(self.sieve.segment(index).into())
        };
        self.oldest_first.push_back(index);
        if self.oldest_first.len() > room
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.segments[oldest] = CachedSegment::Missing { asks: 0, was_dropped: true };
        }
    }
}

/// Writes the cached value for each of `numbers` to `values`, stopping at the first that is missing or too large.
/// Returns how many values were written.
fn look_up(segments: &[CachedSegment], numbers: &[i64], values: &mut [i64]) -> usize {
    for (offset, (&number, value)) in numbers.iter().zip(values).enumerate() {
        let Some(found) = value_in(segments, number) else { return offset };
        *value = found;
    }
    numbers.len()
}

#[inline(always)]
fn value_in(segments: &[CachedSegment], number: i64) -> Option<i64> {
    let offset = number as usize % SEGMENT;
    match segments.get(usize::try_from(number as u64 / SEGMENT as u64).ok()?)? {
        CachedSegment::Bytes(bytes) => bytes.get(offset).filter(|&&byte| byte != TOO_LARGE).map(|&byte| byte.into()),
        CachedSegment::Words(words) => words.get(offset).map(|&word| word.into()),
        CachedSegment::Missing { .. } => None,
    }
}

/// Estimates how many segments are needed to cover `rings` consecutive rings of a square spiral, near segment `index`.
fn segments_in_rings(index: usize, rings: usize) -> usize {
    (4 * (index * SEGMENT).isqrt() * rings).div_ceil(SEGMENT)
}
