//! A set of squares within a rectangle, stored as one bit for each square.

use super::CellSource;
use crate::base::arith::set_bits;
use crate::board::{Bounds, Point, TILE_CELLS, TileCells};
use rayon::prelude::*;

const WORD_BITS: usize = u64::BITS as usize;

/// A set of squares within a rectangle, stored as a bitmap.
pub struct SquareMask {
    bounds: Bounds,
    /// The x coordinate of the first bit of each row. It is the left edge of a tile, so that a word holds one row of a
    /// tile.
    left: i32,
    words_per_row: usize,
    /// The bits of the squares, row by row from the bottom.
    words: Vec<u64>,
}

impl SquareMask {
    /// Builds a set within `bounds` from `row(y)`, which returns the members that have that y coordinate. `row` is
    /// called in parallel.
    pub fn from_rows<Row: IntoIterator<Item = Point>>(bounds: Bounds, row: impl Fn(i32) -> Row + Sync) -> Self {
        let left = bounds.min.tile().corner().x;
        let words_per_row = (bounds.max.x.abs_diff(left) as usize + 1).div_ceil(WORD_BITS);
        let mut words = vec![0; words_per_row * bounds.height() as usize];
        words.par_chunks_mut(words_per_row.max(1)).zip(bounds.min.y..bounds.max.y + 1).for_each(|(words, y)| {
            for column in row(y).into_iter().map(|point| (point.x - left) as usize) {
                words[column / WORD_BITS] |= 1 << (column % WORD_BITS);
            }
        });
        Self { bounds, left, words_per_row, words }
    }

    fn words_of_row(&self, y: i32) -> &[u64] {
        &self.words[(y - self.bounds.min.y) as usize * self.words_per_row..][..self.words_per_row]
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    fn row(&self, y: i32) -> impl Iterator<Item = Point> {
        let lefts = (self.left..).step_by(WORD_BITS);
        self.words_of_row(y)
            .iter()
            .zip(lefts)
            .flat_map(move |(&word, left)| set_bits(word).map(move |bit| Point::new(left + bit as i32, y)))
    }

    /// Returns the squares of the set that have this `y` and whose x lies within `area`, from left to right.
    pub fn in_row(&self, y: i32, area: Bounds) -> Vec<Point> {
        let mut squares = Vec::new();
        if !(self.bounds.min.y..=self.bounds.max.y).contains(&y) {
            return squares;
        }
        for (&word, left) in self.words_of_row(y).iter().zip((self.left..).step_by(WORD_BITS)) {
            match word {
                u64::MAX => squares.extend((left..left + WORD_BITS as i32).map(|x| Point::new(x, y))),
                _ => squares.extend(set_bits(word).map(|bit| Point::new(left + bit as i32, y))),
            }
        }
        squares.truncate(squares.partition_point(|square| square.x <= area.max.x));
        squares.drain(..squares.partition_point(|square| square.x < area.min.x));
        squares
    }

    pub fn contains(&self, point: Point) -> bool {
        let column = point.x.abs_diff(self.left) as usize;
        self.bounds.contains(point) && self.words_of_row(point.y)[column / WORD_BITS] >> (column % WORD_BITS) & 1 == 1
    }

    /// Returns the squares of the set that lie within `area`, row by row from the bottom.
    pub fn within(&self, area: Bounds) -> impl Iterator<Item = Point> {
        let rows = area.min.y.max(self.bounds.min.y)..=area.max.y.min(self.bounds.max.y);
        rows.flat_map(|y| self.row(y)).filter(move |&point| area.contains(point))
    }
}

/// Gives every square of the set the colour index 0.
impl CellSource for SquareMask {
    fn for_each_tile(&self, area: Bounds, visit: &mut dyn FnMut(&[Point], &[u8])) {
        let Some(area) = area.intersection(self.bounds) else { return };
        let mut cells = TileCells::default();
        for position in area.tiles() {
            let corner = position.corner();
            let word = |row: usize| {
                let y = corner.y + row as i32;
                if y < area.min.y || y > area.max.y {
                    return 0;
                }
                self.words_of_row(y)[(corner.x - self.left) as usize / WORD_BITS]
            };
            cells.list_squares(position, &std::array::from_fn(word), area);
            visit(&cells.squares, &[0; TILE_CELLS][..cells.squares.len()]);
        }
    }
}
