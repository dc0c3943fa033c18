//! Keeps the sieved segments around the walk's frontier.

use super::sieve::{SEGMENT, Sieve, Sieved, TOO_LARGE};
use std::collections::VecDeque;

/// This many rings are kept, and this many segments besides.
const RINGS_KEPT: usize = 320;
const LEAST_SEGMENTS_KEPT: usize = 64;

/// It meets each row and each column of a tile three times.
const SAMPLING_STRIDE: usize = 21;

pub struct SieveCache {
    pub function: Sieved,
    sieve: Sieve,
    /// By index, up to the furthest that was needed. One that has been dropped is empty.
    segments: Vec<Vec<u8>>,
    oldest_first: VecDeque<usize>,
    /// Room for more segments, earned by having had to sieve one again.
    extra_room: usize,
}

impl SieveCache {
    pub fn new(function: Sieved) -> Self {
        let sieve = Sieve::new(function);
        Self { function, sieve, segments: Vec::new(), oldest_first: VecDeque::new(), extra_room: 0 }
    }

    /// For the numbers of a tile. `singly` gives those that are too large for the sieve.
    pub fn fill(&mut self, values: &mut [i64], numbers: &[i64], singly: impl Fn(i64) -> i64) {
        // Each ring is elsewhere in memory. A sample of them all is fetched at once, rather than one after another.
        let sample = numbers.iter().step_by(SAMPLING_STRIDE).filter_map(|&number| byte_of(&self.segments, number));
        std::hint::black_box(sample.fold(0, u8::wrapping_add));

        let mut done = 0;
        loop {
            done += look_up(&self.segments, &numbers[done..], &mut values[done..]);
            let Some(&number) = numbers.get(done) else { return };
            if byte_of(&self.segments, number).is_some() {
                values[done] = singly(number);
                done += 1;
            } else {
                self.fetch(number as usize / SEGMENT);
            }
        }
    }

    #[cold]
    fn fetch(&mut self, index: usize) {
        if index < self.segments.len() {
            self.extra_room += 2;
            self.segments[index] = self.sieve.segment(index);
            self.admit(index);
        }
        while self.segments.len() <= index {
            let next = self.segments.len();
            self.segments.push(self.sieve.segment(next));
            self.admit(next);
        }
    }

    fn admit(&mut self, index: usize) {
        self.oldest_first.push_back(index);
        let room = LEAST_SEGMENTS_KEPT + segments_in_rings(self.segments.len(), RINGS_KEPT) + self.extra_room;
        if self.oldest_first.len() > room
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.segments[oldest] = Vec::new();
        }
    }
}

/// Returns how many values it found before one was missing or too large.
fn look_up(segments: &[Vec<u8>], numbers: &[i64], values: &mut [i64]) -> usize {
    for (place, (&number, value)) in numbers.iter().zip(values).enumerate() {
        let Some(found) = byte_of(segments, number).filter(|&byte| byte != TOO_LARGE) else { return place };
        *value = found.into();
    }
    numbers.len()
}

#[inline(always)]
fn byte_of(segments: &[Vec<u8>], number: i64) -> Option<u8> {
    segments.get(number as usize / SEGMENT)?.get(number as usize % SEGMENT).copied()
}

/// About how many segments so many rings of a spiral hold, out at this segment.
fn segments_in_rings(index: usize, rings: usize) -> usize {
    (4 * (index * SEGMENT).isqrt() * rings).div_ceil(SEGMENT)
}
