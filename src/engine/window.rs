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
        Some(self.look_up(|row| rows[row] >> left))
    }

    /// The open moves from any square.
    #[inline(always)]
    pub fn open(&self, grid: &mut Grid, from: Point) -> u64 {
        let (low, high) = (from - Point::new(REACH, REACH), from + Point::new(REACH, REACH));
        let ids =
            [low, Point::new(high.x, low.y), Point::new(low.x, high.y), high].map(|corner| grid.find(corner.tile()));
        let tiles = ids.map(|id| &grid.tiles[id].open);
        self.look_up(|row| {
            let y = (low.y & 63) as usize + row;
            let (left, right) = (tiles[y >> 5 & 2][y & 63], tiles[y >> 5 & 2 | 1][y & 63]);
            ((u128::from(right) << 64 | u128::from(left)) >> (low.x & 63)) as u64
        })
    }

    #[inline(always)]
    fn look_up(&self, bits_of_row: impl Fn(usize) -> u64) -> u64 {
        (0..SIDE).fold(0, |open, row| open | self.rows[row][bits_of_row(row) as usize % (1 << SIDE)])
    }
}
