//! Keeps the sieved segments in which a function is asked for: around a walk's frontier, or wherever its argument is dense.

use super::sieve::{SEGMENT, Sieve, Sieved, TOO_LARGE};
use std::cell::RefCell;
use std::collections::VecDeque;

/// This many rings are kept, and this many segments besides.
const RINGS_KEPT: usize = 320;
const LEAST_SEGMENTS_KEPT: usize = 64;

/// It meets each row and each column of a tile three times.
const SAMPLING_STRIDE: usize = 21;

/// Sieving a segment costs about as much as factorising this many of its numbers.
const ASKS_BEFORE_SIEVING: u32 = 600;
/// Single numbers are looked up only below this, which keeps the list of segments short.
const ASKED_END: u64 = 1 << 31;
/// The most segments that a thread keeps for the single numbers of one function.
const MAX_ASKED_SEGMENTS: usize = 512;

pub struct SieveCache {
    pub function: Sieved,
    sieve: Sieve,
    /// By index, up to the furthest that was needed.
    segments: Vec<Segment>,
    oldest_first: VecDeque<usize>,
    /// Room for more segments, earned by having had to sieve one again.
    extra_room: usize,
}

enum Segment {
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

/// Returns the value of `function` at `number`, if this thread has asked about its neighbourhood often enough to sieve it.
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

/// Counts a request for a number in the segment with this `index`, and sieves that segment if it has had enough.
#[inline(never)]
fn count_an_ask(function: Sieved, index: usize) {
    CACHES.with_borrow_mut(|caches| {
        let cache = caches[function as usize].get_or_insert_with(|| SieveCache::new(function));
        cache.make_room_for(index);
        let Segment::Missing { asks, .. } = &mut cache.segments[index] else { return };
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

    /// Writes the values at the `numbers` of a tile. `singly` gives those that the sieve cannot.
    pub fn fill(&mut self, values: &mut [i64], numbers: &[i64], singly: impl Fn(i64) -> i64) {
        // Each ring is elsewhere in memory. A sample of them all is fetched at once, rather than one after another.
        let sample = numbers.iter().step_by(SAMPLING_STRIDE).filter_map(|&number| value_in(&self.segments, number));
        std::hint::black_box(sample.fold(0, i64::wrapping_add));

        let mut done = 0;
        loop {
            done += look_up(&self.segments, &numbers[done..], &mut values[done..]);
            let Some(&number) = numbers.get(done) else { return };
            let index = number as usize / SEGMENT;
            if number as u64 >= self.function.end() || matches!(self.segments.get(index), Some(Segment::Bytes(_))) {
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
            self.segments.resize_with(index + 1, || Segment::Missing { asks: 0, was_dropped: false });
        }
    }

    /// Sieves a segment, and drops the oldest if there are then more than `room`.
    #[cold]
    fn fetch(&mut self, index: usize, room: usize) {
        self.make_room_for(index);
        if let Segment::Missing { was_dropped: true, .. } = self.segments[index] {
            self.extra_room += 2;
        }
        self.segments[index] = match self.function.has_words() {
            true => Segment::Words(self.sieve.words(index).into()),
            false => Segment::Bytes(self.sieve.segment(index).into()),
        };
        self.oldest_first.push_back(index);
        if self.oldest_first.len() > room
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.segments[oldest] = Segment::Missing { asks: 0, was_dropped: true };
        }
    }
}

/// Returns how many values it found before one was missing or too large.
fn look_up(segments: &[Segment], numbers: &[i64], values: &mut [i64]) -> usize {
    for (place, (&number, value)) in numbers.iter().zip(values).enumerate() {
        let Some(found) = value_in(segments, number) else { return place };
        *value = found;
    }
    numbers.len()
}

#[inline(always)]
fn value_in(segments: &[Segment], number: i64) -> Option<i64> {
    let place = number as usize % SEGMENT;
    match segments.get(usize::try_from(number as u64 / SEGMENT as u64).ok()?)? {
        Segment::Bytes(bytes) => bytes.get(place).filter(|&&byte| byte != TOO_LARGE).map(|&byte| byte.into()),
        Segment::Words(words) => words.get(place).map(|&word| word.into()),
        Segment::Missing { .. } => None,
    }
}

/// About how many segments so many rings of a spiral hold, out at this segment.
fn segments_in_rings(index: usize, rings: usize) -> usize {
    (4 * (index * SEGMENT).isqrt() * rings).div_ceil(SEGMENT)
}
