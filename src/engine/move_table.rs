//! Finds which short moves lead to open squares, all at once and without a branch.
//!
//! The seven rows of seven squares around the walker are each looked up in a table, which gives the
//! moves that end on that row's open squares.

use super::grid::Grid;
use crate::board::{Point, TILE_SIDE, TileBits};

/// The furthest that a move may go in x or y.
pub const REACH: i32 = 3;
pub const SIDE: usize = 2 * REACH as usize + 1;
const TILE: usize = TILE_SIDE as usize;

/// A set of moves is one word, with a bit for each by its place in the list.
const MAX_MOVES: usize = u64::BITS as usize;

pub struct MoveTable {
    /// For each row, and each pattern of its open squares, the set of moves.
    rows: Box<[[u64; 1 << SIDE]; SIDE]>,
    leaps: [Point; MAX_MOVES],
}

impl MoveTable {
    /// `None` if a move goes too far.
    pub fn new(leaps: impl IntoIterator<Item = Point>) -> Option<Self> {
        let mut table = Self { rows: Box::new([[0; 1 << SIDE]; SIDE]), leaps: [Point::ORIGIN; MAX_MOVES] };
        for (place, leap) in leaps.into_iter().enumerate() {
            if leap.reach() > REACH {
                return None;
            }
            table.leaps[place] = leap;
            for (pattern, moves) in table.rows[(leap.y + REACH) as usize].iter_mut().enumerate() {
                let is_open = pattern as u64 >> (leap.x + REACH) & 1;
                *moves |= is_open << place;
            }
        }
        Some(table)
    }

    /// The move at this place in the list.
    #[inline(always)]
    pub fn leap(&self, place: usize) -> Point {
        self.leaps[place % MAX_MOVES]
    }

    /// The open moves from a square, counted from its tile's corner; `None` if some lead out of the tile.
    #[inline(always)]
    pub fn open_moves_within(&self, open: &TileBits, from: Point) -> Option<u64> {
        // As unsigned, an edge that lies before the tile's is far past it.
        let left = (from.x - REACH) as u32 as usize;
        let bottom = (from.y - REACH) as u32 as usize;
        let rows = open.get(bottom..bottom.wrapping_add(SIDE)).filter(|_| left <= TILE - SIDE)?;
        Some(self.look_up(rows, left))
    }

    /// The open moves from any square.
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

    /// The open moves, given the rows around the walker from the bottom, and the bit at which they begin.
    #[inline(always)]
    pub fn look_up(&self, rows: &[u64], left: usize) -> u64 {
        let mut moves = 0;
        for (by_pattern, row) in self.rows.iter().zip(&rows[..SIDE]) {
            moves |= by_pattern[(row >> left) as usize % (1 << SIDE)];
        }
        moves
    }
}

/// The 64 squares from a column of one tile's row, running on into the next tile's.
#[inline(always)]
pub fn word_across(left: u64, right: u64, column: usize) -> u64 {
    // In two shifts, since one of a whole word is not allowed.
    left >> column | right << 1 << (TILE - 1 - column)
}
