//! A value for each line with one direction.

use super::Point;
use rustc_hash::FxHashMap;

/// The lines this near the origin lie in a list, and the others in a map.
const LISTED_REACH: u64 = 1 << 20;

/// A line is known by the cross product of the direction with any of its squares. It has the value `blank` at first.
pub struct LineTable<T> {
    pub direction: Point,
    blank: T,
    /// By cross product, in the order 0, -1, 1, -2, 2 and so on.
    near: Vec<T>,
    far: FxHashMap<i64, T>,
}

impl<T: Copy> LineTable<T> {
    pub fn new(direction: Point, blank: T) -> Self {
        Self { direction, blank, near: Vec::new(), far: FxHashMap::default() }
    }

    /// Returns the value of the line through `square`.
    #[inline(always)]
    pub fn through(&self, square: Point) -> &T {
        let line = self.direction.cross(square);
        match usize::try_from(place_of(line)).ok().and_then(|place| self.near.get(place)) {
            Some(value) => value,
            None if self.far.is_empty() => &self.blank,
            None => self.far.get(&line).unwrap_or(&self.blank),
        }
    }

    pub fn through_mut(&mut self, square: Point) -> &mut T {
        let line = self.direction.cross(square);
        if line.unsigned_abs() > LISTED_REACH {
            return self.far.entry(line).or_insert(self.blank);
        }
        let place = place_of(line) as usize;
        if place >= self.near.len() {
            self.near.resize(place + 1, self.blank);
        }
        &mut self.near[place]
    }
}

#[inline(always)]
fn place_of(line: i64) -> u64 {
    (line << 1 ^ line >> (i64::BITS - 1)) as u64
}
