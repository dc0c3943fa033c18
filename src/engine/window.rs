//! Finds which short moves lead to open squares, all at once and without a branch.
//!
//! The seven rows of seven squares around the walker are each looked up in a table, which gives the
//! moves that end on that row's open squares.

use super::grid::Grid;
use crate::board::{Point, TileBits};

/// The furthest that a move may go in x or y.
pub const REACH: i32 = 3;
const SIDE: usize = 2 * REACH as usize + 1;

pub struct Window {
    /// For each row and pattern of open squares, a bit for each move by its place in the list.
    rows: Box<[[u64; 1 << SIDE]; SIDE]>,
    moves: [Point; 64],
}

impl Window {
    /// `None` if a move goes too far.
    pub fn new(moves: impl IntoIterator<Item = Point>) -> Option<Self> {
        let mut window = Self { rows: Box::new([[0; 1 << SIDE]; SIDE]), moves: [Point::ORIGIN; 64] };
        for (place, leap) in moves.into_iter().enumerate() {
            window.moves[place] = Some(leap).filter(|leap| leap.reach() <= REACH)?;
            for (pattern, open) in window.rows[(leap.y + REACH) as usize].iter_mut().enumerate() {
                *open |= (pattern as u64 >> (leap.x + REACH) & 1) << place;
            }
        }
        Some(window)
    }

    /// The move at this place in the list.
    #[inline(always)]
    pub fn leap(&self, place: usize) -> Point {
        self.moves[place & 63]
    }

    /// The open moves from a square of a tile, or `None` if some lead out of it.
    #[inline(always)]
    pub fn open_within(&self, open: &TileBits, from: Point) -> Option<u64> {
        let (left, bottom) = ((from.x - REACH) as u32 as usize, (from.y - REACH) as u32 as usize);
        let rows = open.get(bottom..bottom + SIDE).filter(|_| left <= 64 - SIDE)?;
        Some(self.look_up(rows, left))
    }

    /// The open moves from any square.
    #[inline(always)]
    pub fn open(&self, grid: &mut Grid, from: Point) -> u64 {
        let (low, high) = (from - Point::new(REACH, REACH), from + Point::new(REACH, REACH));
        let mut find = |x: i32, y: i32| grid.find(Point::new(x, y).tile());
        let ids = [find(low.x, low.y), find(high.x, low.y), find(low.x, high.y), find(high.x, high.y)];
        let tile = |quarter: usize| &grid.tiles[ids[quarter]].open;
        let tiles = [tile(0), tile(1), tile(2), tile(3)];
        let mut rows = [0; SIDE];
        for (row, y) in rows.iter_mut().zip((low.y & 63) as usize..) {
            let (left, right) = (tiles[y >> 5 & 2][y & 63], tiles[y >> 5 & 2 | 1][y & 63]);
            *row = ((u128::from(right) << 64 | u128::from(left)) >> (low.x & 63)) as u64;
        }
        self.look_up(&rows, 0)
    }

    #[inline(always)]
    fn look_up(&self, rows: &[u64], left: usize) -> u64 {
        let moves = |row: usize| self.rows[row][(rows[row] >> left) as usize % (1 << SIDE)];
        (moves(0) | moves(1)) | (moves(2) | moves(3)) | (moves(4) | moves(5) | moves(6))
    }
}
