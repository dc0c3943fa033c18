//! A set of squares within a rectangle, as a bit for each.

use super::CellSource;
use crate::base::arith::set_bits;
use crate::board::{Bounds, Point, TILE_CELLS, TILE_SIDE, TileCells};
use rayon::prelude::*;

const WORD_BITS: usize = u64::BITS as usize;

pub struct SquareMask {
    bounds: Bounds,
    words_per_row: usize,
    /// Row by row, from the bottom.
    words: Vec<u64>,
}

impl SquareMask {
    /// `row` gives its squares with one y, and is asked on all cores.
    pub fn from_rows<Row: IntoIterator<Item = Point>>(bounds: Bounds, row: impl Fn(i32) -> Row + Sync) -> Self {
        let words_per_row = (bounds.width() as usize).div_ceil(WORD_BITS);
        let mut words = vec![0; words_per_row * bounds.height() as usize];
        words.par_chunks_mut(words_per_row.max(1)).zip(bounds.min.y..bounds.max.y + 1).for_each(|(words, y)| {
            for column in row(y).into_iter().map(|point| (point.x - bounds.min.x) as usize) {
                words[column / WORD_BITS] |= 1 << (column % WORD_BITS);
            }
        });
        Self { bounds, words_per_row, words }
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
        let lefts = (self.bounds.min.x..).step_by(WORD_BITS);
        self.words_of_row(y)
            .iter()
            .zip(lefts)
            .flat_map(move |(&word, left)| set_bits(word).map(move |bit| Point::new(left + bit as i32, y)))
    }

    pub fn contains(&self, point: Point) -> bool {
        let column = point.x.abs_diff(self.bounds.min.x) as usize;
        self.bounds.contains(point) && self.words_of_row(point.y)[column / WORD_BITS] >> (column % WORD_BITS) & 1 == 1
    }

    /// Its squares within `area`, row by row from the bottom.
    pub fn within(&self, area: Bounds) -> impl Iterator<Item = Point> {
        let rows = area.min.y.max(self.bounds.min.y)..=area.max.y.min(self.bounds.max.y);
        rows.flat_map(|y| self.row(y)).filter(move |&point| area.contains(point))
    }
}

/// Every square has the first colour.
impl CellSource for SquareMask {
    fn for_each_tile(&self, area: Bounds, visit: &mut dyn FnMut(&[Point], &[u8])) {
        let Some(area) = area.intersection(self.bounds) else { return };
        // A word holds one row of a tile whose corner is counted from the mask's own corner.
        let corner = self.bounds.min;
        let shifted = Bounds { min: area.min - corner, max: area.max - corner };
        let mut cells = TileCells::default();
        for position in shifted.tiles() {
            let word = |row: usize| {
                let start = (position.y as usize * TILE_SIDE as usize + row) * self.words_per_row;
                self.words.get(start + position.x as usize).copied().unwrap_or(0)
            };
            cells.list_squares(position, &std::array::from_fn(word), shifted);
            cells.squares.iter_mut().for_each(|square| *square = *square + corner);
            visit(&cells.squares, &[0; TILE_CELLS][..cells.squares.len()]);
        }
    }
}
