//! A table with one value for each of a family of parallel lines on the board.

use super::Point;
use rustc_hash::FxHashMap;

/// The largest absolute id of a line that is stored in the vector. Lines further from the origin go in a hash map.
const LISTED_REACH: u64 = 1 << 20;

/// A table with one value for each line parallel to `direction`. Every value starts as `blank`.
///
/// A line's id is the cross product of `direction` with any square on the line.
pub struct LineTable<T> {
    pub direction: Point,
    blank: T,
    /// The values of the lines near the origin, in the order of the ids 0, -1, 1, -2, 2 and so on.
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
        match usize::try_from(index_of(line)).ok().and_then(|index| self.near.get(index)) {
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
        let index = index_of(line) as usize;
        if index >= self.near.len() {
            self.near.resize(index + 1, self.blank);
        }
        &mut self.near[index]
    }
}

#[inline(always)]
fn index_of(line: i64) -> u64 {
    (line << 1 ^ line >> (i64::BITS - 1)) as u64
}
