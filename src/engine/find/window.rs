//! The open squares around the walker, a word for each row, read from the tiles once in a step.

use crate::board::{Point, TILE_SIDE};
use crate::engine::bit_planes::Pattern;
use crate::engine::grid::Grid;
use crate::engine::move_table::{self, MoveTable, REACH, word_across};

/// The walker's column is at this bit of each row.
pub const MIDDLE_BIT: i32 = TILE_SIDE / 2;
const SIDE: usize = TILE_SIDE as usize;

/// Rows are read so many at a time, which is a line of the cache.
const BAND_ROWS: usize = 8;

pub struct Window {
    here: Point,
    /// Squares whose classes do not match it are left out.
    pattern: Pattern,
    /// Each where it is in its tile, so that they wrap around.
    rows: Box<[u64; SIDE]>,
    /// A bit for each band of rows that has been read.
    bands_read: u8,
}

impl Window {
    pub fn new() -> Self {
        Self { here: Point::ORIGIN, pattern: Pattern::default(), rows: Box::new([0; SIDE]), bands_read: 0 }
    }

    /// Begins a step.
    #[inline(always)]
    pub fn centre_on(&mut self, here: Point, pattern: Pattern) {
        self.here = here;
        self.pattern = pattern;
        self.bands_read = 0;
    }

    /// The moves of a table that lead to open squares, less any that the pattern rules out.
    #[inline(always)]
    pub fn hopeful_moves(&mut self, grid: &mut Grid, table: &MoveTable) -> u64 {
        if !self.pattern.rules_out_any() {
            return table.open_moves(grid, self.here);
        }
        self.widen(grid, REACH);
        let rows: [u64; move_table::SIDE] = std::array::from_fn(|place| self.row(place as i32 - REACH));
        table.look_up(&rows, (MIDDLE_BIT - REACH) as usize)
    }

    /// Reads the rows up to this far from the walker's.
    #[inline(always)]
    pub fn widen(&mut self, grid: &mut Grid, reach: i32) {
        debug_assert!(2 * reach as usize + BAND_ROWS <= SIDE, "the first band and the last would share a place");
        let band_of = |dy: i32| (self.here.y + dy).div_euclid(BAND_ROWS as i32);
        for band in band_of(-reach)..band_of(reach) + 1 {
            let bit = 1 << (band as u32 % u8::BITS);
            if self.bands_read & bit == 0 {
                self.bands_read |= bit;
                self.read_band(grid, band * BAND_ROWS as i32);
            }
        }
    }

    #[inline(always)]
    pub fn row(&self, dy: i32) -> u64 {
        self.rows[(self.here.y + dy) as usize % SIDE]
    }

    /// 1 if the square at this leap from the walker is open, or else 0.
    #[inline(always)]
    pub fn bit(&self, leap: Point) -> u64 {
        self.row(leap.y) >> ((leap.x + MIDDLE_BIT) as usize % SIDE) & 1
    }

    #[inline(always)]
    fn read_band(&mut self, grid: &mut Grid, bottom: i32) {
        let first = Point::new(self.here.x - MIDDLE_BIT, bottom);
        let first_row = first.cell().row() / BAND_ROWS * BAND_ROWS;
        let left: [u64; BAND_ROWS] = grid.matching_rows(first.tile(), self.pattern, first_row);
        let right: [u64; BAND_ROWS] = grid.matching_rows(first.tile().moved(1, 0), self.pattern, first_row);
        for place in 0..BAND_ROWS {
            self.rows[first_row + place] = word_across(left[place], right[place], first.cell().column());
        }
    }
}
