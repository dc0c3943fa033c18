//! A cache of sieved segments of an arithmetic function, for the ranges of numbers that are queried most.

use super::sieve::{SEGMENT, Sieve, Sieved, TOO_LARGE};
use std::cell::RefCell;
use std::collections::VecDeque;

/// The number of rings of a spiral board whose segments [`SieveCache::fill`] keeps room for, so that the cache covers
/// the band in which a walk is moving.
const RINGS_KEPT: usize = 320;
/// The number of segments that [`SieveCache::fill`] keeps room for in addition to those for [`RINGS_KEPT`]. The caches
/// behind [`cached_value`] start with room for half as many.
const LEAST_SEGMENTS_KEPT: usize = 64;

/// The stride at which a tile's numbers are sampled to warm the CPU cache. It hits each row and column of the 64 × 64
/// tile about three times.
const SAMPLING_STRIDE: usize = 21;

/// The number of misses in one segment that make [`record_a_miss`] sieve the segment, if they come close together. Such
/// a burst shows that a walk is passing through the segment, so that many more lookups will follow.
const ASKS_IN_A_BURST: u32 = 600;
/// The window within which one segment must have [`ASKS_IN_A_BURST`] misses for them to count as a burst. It is
/// measured in misses of all segments together.
const BURST_LENGTH: u32 = 16 * ASKS_IN_A_BURST;
/// The number of misses in one segment after which the segment is sieved, however far apart they came. Factorising that
/// many numbers costs several times as much as sieving.
const MOST_ASKS: u32 = 16 * ASKS_IN_A_BURST;
/// The exclusive bound on the numbers that [`cached_value`] looks up, which keeps the list of segments short.
const ASKED_END: u64 = 1 << 31;
/// The most sieved segments that each cache behind [`cached_value`] holds. There is one cache per thread and function.
const MAX_ASKED_SEGMENTS: usize = 512;

/// The number of slots in a cache's table of recent values, which were computed singly instead of by sieving.
const RECENT_VALUES: usize = 1024;

/// A cache of the values of one arithmetic function: whole sieved segments, and a few values that were computed singly.
/// It evicts its oldest segment when it is full.
pub struct SieveCache {
    pub function: Sieved,
    sieve: Sieve,
    /// The state of each segment of the number line, from index 0 up to the highest that has been needed.
    segments: Vec<CachedSegment>,
    oldest_first: VecDeque<usize>,
    /// Extra capacity, in segments. It grows each time that an evicted segment has to be sieved again.
    extra_room: usize,
    /// The number of misses that [`record_a_miss`] has recorded in segments that were not cached. It wraps around.
    misses: u32,
    /// Numbers whose values were recently computed singly, with those values, indexed by the number modulo the table's
    /// length. A search often asks for them again.
    recent: Box<[Option<(u32, i32)>; RECENT_VALUES]>,
}

enum CachedSegment {
    /// A segment that is not in the cache.
    Missing {
        /// The number of misses recorded in this segment, counted afresh after each eviction.
        asks: u32,
        /// The value of [`SieveCache::misses`] at the first of this segment's latest group of [`ASKS_IN_A_BURST`]
        /// misses.
        group_start: u32,
        was_dropped: bool,
    },
    Bytes(Box<[u8]>),
    Words(Box<[i32]>),
}

thread_local! {
    static CACHES: RefCell<[Option<SieveCache>; Sieved::COUNT]> = const { RefCell::new([const { None }; _]) };
}

/// Returns the value of `function` at `number` from this thread's cache, or `None` if the caller must compute it and
/// pass it to [`record_a_miss`].
#[inline]
pub fn cached_value(function: Sieved, number: u64) -> Option<i64> {
    if number >= ASKED_END.min(function.end()) {
        return None;
    }
    CACHES.with_borrow(|caches| {
        let cache = caches[function as usize].as_ref()?;
        if let Some(value) = value_in(&cache.segments, number as i64) {
            return Some(value);
        }
        let (recent_number, value) = cache.recent[number as usize % RECENT_VALUES]?;
        (u64::from(recent_number) == number).then_some(value.into())
    })
}

/// Caches the `value` of `function` at `number`, which [`cached_value`] did not have, and sieves the segment of
/// `number` if that has missed often enough. Does nothing if `number` is too large for the cache.
#[inline(never)]
pub fn record_a_miss(function: Sieved, number: u64, value: i64) {
    if number >= ASKED_END.min(function.end()) {
        return;
    }
    CACHES.with_borrow_mut(|caches| {
        let cache = caches[function as usize].get_or_insert_with(|| SieveCache::new(function));
        cache.recent[number as usize % RECENT_VALUES] = Some((number as u32, value as i32));
        let index = number as usize / SEGMENT;
        cache.make_room_for(index);
        let CachedSegment::Missing { asks, group_start, .. } = &mut cache.segments[index] else { return };
        cache.misses = cache.misses.wrapping_add(1);
        if asks.is_multiple_of(ASKS_IN_A_BURST) {
            *group_start = cache.misses;
        }
        *asks += 1;
        let is_a_burst = asks.is_multiple_of(ASKS_IN_A_BURST) && cache.misses.wrapping_sub(*group_start) < BURST_LENGTH;
        if is_a_burst || *asks == MOST_ASKS {
            cache.fetch(index, MAX_ASKED_SEGMENTS.min(LEAST_SEGMENTS_KEPT / 2 + cache.extra_room));
        }
    });
}

impl SieveCache {
    pub fn new(function: Sieved) -> Self {
        let sieve = Sieve::new(function);
        Self {
            function,
            sieve,
            segments: Vec::new(),
            oldest_first: VecDeque::new(),
            extra_room: 0,
            misses: 0,
            recent: Box::new([None; _]),
        }
    }

    /// Fills `values` with the function's value at each of `numbers`, sieving the segments that are not yet cached.
    /// Calls `singly` where a number or its value is outside the sieve's range.
    ///
    /// `numbers` should be those of one tile, which is a block of 64 × 64 squares of the board.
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
            self.segments.resize_with(index + 1, || CachedSegment::Missing {
                asks: 0,
                group_start: 0,
                was_dropped: false,
            });
        }
    }

    /// Sieves segment `index` into the cache, and evicts the oldest segment if the cache then holds more than `room`.
    /// Also increases `extra_room` if segment `index` had been evicted before.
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
            self.segments[oldest] = CachedSegment::Missing { asks: 0, group_start: 0, was_dropped: true };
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recorded_value_is_found_for_its_own_number_and_function_only() {
        record_a_miss(Sieved::NumDiv, 720_720, 240);
        assert_eq!(cached_value(Sieved::NumDiv, 720_720), Some(240));
        assert_eq!(cached_value(Sieved::NumDiv, 720_720 + RECENT_VALUES as u64), None);
        assert_eq!(cached_value(Sieved::Omega, 720_720), None);
    }

    #[test]
    fn a_burst_of_misses_sieves_a_segment_and_scattered_misses_do_not() {
        for _ in 0..ASKS_IN_A_BURST {
            for segment in 1..=20 {
                record_a_miss(Sieved::Omega, segment * SEGMENT as u64, 0);
            }
        }
        assert_eq!(cached_value(Sieved::Omega, SEGMENT as u64 + 1), None);
        for _ in 0..ASKS_IN_A_BURST {
            record_a_miss(Sieved::Omega, 2, 1);
        }
        assert_eq!(cached_value(Sieved::Omega, 30), Some(3));
    }
}
