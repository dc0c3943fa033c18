//! Finds which short moves lead to open squares, all at once and without a branch.
//!
//! The seven rows of seven squares around the walker are each looked up in a table, which gives the
//! moves that end on that row's open squares.

use super::grid::Grid;
use crate::board::{Point, TILE_SIDE, TileBits};

/// The largest |x| or |y| of a move that a [`MoveTable`] can hold.
pub const REACH: i32 = 3;
pub const SIDE: usize = 2 * REACH as usize + 1;
const TILE: usize = TILE_SIDE as usize;

/// The most moves in a table. A set of moves is a `u64` in which bit i stands for move i.
const MAX_MOVES: usize = u64::BITS as usize;

/// A lookup table from the open squares around a walker to the set of its short moves that land on them.
pub struct MoveTable {
    /// For each row around the walker, and each bit pattern of that row's open squares, the mask of the moves that land
    /// on them.
    rows: Box<[[u64; 1 << SIDE]; SIDE]>,
    leaps: [Point; MAX_MOVES],
}

impl MoveTable {
    /// Builds the table for `leaps`, or returns `None` if any of them goes further than [`REACH`].
    pub fn new(leaps: impl IntoIterator<Item = Point>) -> Option<Self> {
        let mut table = Self { rows: Box::new([[0; 1 << SIDE]; SIDE]), leaps: [Point::ORIGIN; MAX_MOVES] };
        for (index, leap) in leaps.into_iter().enumerate() {
            if leap.reach() > REACH {
                return None;
            }
            table.leaps[index] = leap;
            for (pattern, moves) in table.rows[(leap.y + REACH) as usize].iter_mut().enumerate() {
                let is_open = pattern as u64 >> (leap.x + REACH) & 1;
                *moves |= is_open << index;
            }
        }
        Some(table)
    }

    /// Returns the move that has this `index` in the list from which the table was built.
    #[inline(always)]
    pub fn leap(&self, index: usize) -> Point {
        self.leaps[index % MAX_MOVES]
    }

    /// Returns a mask of the moves from `from` that land on squares set in the tile bitmap `open`. `from` is relative
    /// to the tile's bottom left corner. Returns `None` if `from` is within [`REACH`] of a square outside the tile.
    #[inline(always)]
    pub fn open_moves_within(&self, open: &TileBits, from: Point) -> Option<u64> {
        // A negative coordinate becomes huge as an unsigned number, so one comparison checks both edges.
        let left = (from.x - REACH) as u32 as usize;
        let bottom = (from.y - REACH) as u32 as usize;
        let rows = open.get(bottom..bottom.wrapping_add(SIDE))?;
        if left > TILE - SIDE {
            return None;
        }
        Some(self.look_up(rows, left))
    }

    /// Returns a mask of the moves from the square `from` that land on open squares of `grid`.
    #[inline(always)]
    pub fn open_moves(&self, grid: &mut Grid, from: Point) -> u64 {
        let id = grid.find(from.tile());
        match self.open_moves_within(&grid.tiles[id].open, from - from.tile().corner()) {
            Some(moves) => moves,
            None => self.open_moves_across_tiles(grid, from),
        }
    }

    #[inline(always)]
    fn open_moves_across_tiles(&self, grid: &mut Grid, from: Point) -> u64 {
        let low = from - Point::new(REACH, REACH);
        let high = from + Point::new(REACH, REACH);
        let top_left = Point::new(low.x, high.y);
        let bottom_right = Point::new(high.x, low.y);
        let ids =
            [grid.find(low.tile()), grid.find(bottom_right.tile()), grid.find(top_left.tile()), grid.find(high.tile())];
        let open = |quadrant: usize| &grid.tiles[ids[quadrant]].open;
        let tiles = [[open(0), open(1)], [open(2), open(3)]];
        let mut rows = [0; SIDE];
        for (row, y) in rows.iter_mut().zip(low.cell().row()..) {
            let [left, right] = tiles[y / TILE % 2];
            *row = word_across(left[y % TILE], right[y % TILE], low.cell().column());
        }
        self.look_up(&rows, 0)
    }

    /// Returns a mask of the moves that land on open squares. `rows` are bitmaps of the seven rows around the walker,
    /// bottom first, and `left` is the bit for the leftmost of the seven columns.
    #[inline(always)]
    pub fn look_up(&self, rows: &[u64], left: usize) -> u64 {
        let mut moves = 0;
        for (by_pattern, row) in self.rows.iter().zip(&rows[..SIDE]) {
            moves |= by_pattern[(row >> left) as usize % (1 << SIDE)];
        }
        moves
    }
}

/// Returns the 64 bits that start at bit `column` of the row `left` and continue into `right`, the same row of the next
/// tile.
#[inline(always)]
pub fn word_across(left: u64, right: u64, column: usize) -> u64 {
    // `right` is shifted in two steps, since a shift by 64 would overflow.
    left >> column | right << 1 << (TILE - 1 - column)
}
