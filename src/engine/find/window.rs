//! A cache of the open squares around the walker, with one word for each row. Each row is read from the tiles at most
//! once in a step.

use crate::board::{Point, TILE_SIDE};
use crate::engine::bit_planes::Pattern;
use crate::engine::grid::Grid;
use crate::engine::move_table::{self, MoveTable, REACH, word_across};

/// The index of the bit that stands for the walker's column in each row of a [`Window`].
pub const MIDDLE_BIT: i32 = TILE_SIDE / 2;
const SIDE: usize = TILE_SIDE as usize;

/// The number of rows that are read from a tile together. They fill one CPU cache line.
const BAND_ROWS: usize = 8;

/// A bitmap of the open squares whose classes may match a [`Pattern`], in a region 64 squares wide and centred on the
/// walker. Its rows are loaded on demand.
pub struct Window {
    here: Point,
    /// The pattern by which `rows` is filtered. A square whose class is known not to match it is left out.
    pattern: Pattern,
    /// For each loaded row, a bitmap of the open squares that may match `pattern`. The index is the row's y modulo 64.
    rows: Box<[u64; SIDE]>,
    /// A mask with a set bit for each group of [`BAND_ROWS`] rows that has been read in this step.
    bands_read: u8,
}

impl Window {
    pub fn new() -> Self {
        Self { here: Point::ORIGIN, pattern: Pattern::default(), rows: Box::new([0; SIDE]), bands_read: 0 }
    }

    /// Empties the window and centres it on `here`, for a new step in which candidates must match `pattern`.
    #[inline(always)]
    pub fn centre_on(&mut self, here: Point, pattern: Pattern) {
        self.here = here;
        self.pattern = pattern;
        self.bands_read = 0;
    }

    /// Returns a mask of the moves in `table` that lead to open squares whose classes may match the window's pattern.
    #[inline(always)]
    pub fn hopeful_moves(&mut self, grid: &mut Grid, table: &MoveTable) -> u64 {
        if !self.pattern.rules_out_any() {
            return table.open_moves(grid, self.here);
        }
        self.widen(grid, REACH);
        let rows: [u64; move_table::SIDE] = std::array::from_fn(|index| self.row(index as i32 - REACH));
        table.look_up(&rows, (MIDDLE_BIT - REACH) as usize)
    }

    /// Loads from `grid` any rows within `reach` of the walker's row that have not been loaded in this step.
    #[inline(always)]
    pub fn widen(&mut self, grid: &mut Grid, reach: i32) {
        debug_assert!(2 * reach as usize + BAND_ROWS <= SIDE, "the first band and the last would share a slot");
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

    /// Returns 1 if the square at offset `leap` from the walker is open and may match the pattern, and otherwise 0. The
    /// square's row must have been loaded.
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
        for index in 0..BAND_ROWS {
            self.rows[first_row + index] = word_across(left[index], right[index], first.cell().column());
        }
    }
}
