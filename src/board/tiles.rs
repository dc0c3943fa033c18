//! The plane cut into tiles, so that storage follows where a walk has been.

use super::{Bounds, Point, Shape};
use rustc_hash::FxHashMap;

/// The side of a tile: one row is one machine word.
pub const TILE: i32 = 64;
pub const TILE_CELLS: usize = 64 * 64;

/// One bit for each square of a tile: bit x of word y.
pub type TileBits = [u64; 64];

impl Point {
    /// The position of this square's tile, counted in tiles.
    #[inline]
    pub fn tile(self) -> Self {
        Self::new(self.x >> 6, self.y >> 6)
    }

    /// This square's index within its tile.
    #[inline]
    pub fn cell(self) -> usize {
        ((self.y & 63) << 6 | self.x & 63) as usize
    }

    /// The square at `cell` of the tile whose position this is.
    #[inline]
    pub fn square_at(self, cell: usize) -> Self {
        Self::new(self.x << 6 | (cell & 63) as i32, self.y << 6 | (cell >> 6) as i32)
    }

    /// The squares of the tile whose position this is.
    pub fn squares(self) -> Bounds {
        Bounds { min: self.square_at(0), max: self.square_at(TILE_CELLS - 1) }
    }
}

impl Shape {
    /// The squares of a tile that are on the board.
    pub fn tile_bits(self, tile: Point) -> TileBits {
        if tile.squares().corners().iter().all(|&corner| self.contains(corner)) {
            return [!0; 64];
        }
        let mut bits = [0; 64];
        for cell in (0..TILE_CELLS).filter(|&cell| self.contains(tile.square_at(cell))) {
            bits[cell >> 6] |= 1 << (cell & 63);
        }
        bits
    }
}

/// A sparse map from tile positions to small numbers, about four bytes an entry where it is dense.
#[derive(Default)]
pub struct TileMap {
    pages: FxHashMap<Point, Box<[u32; 64]>>,
}

impl TileMap {
    #[inline]
    pub fn get(&self, tile: Point) -> Option<usize> {
        let (page, slot) = Self::place(tile);
        (self.pages.get(&page)?[slot] as usize).checked_sub(1)
    }

    pub fn set(&mut self, tile: Point, value: usize) {
        let (page, slot) = Self::place(tile);
        self.pages.entry(page).or_insert_with(|| Box::new([0; 64]))[slot] = value as u32 + 1;
    }

    #[inline]
    fn place(tile: Point) -> (Point, usize) {
        (Point::new(tile.x >> 3, tile.y >> 3), ((tile.y & 7) << 3 | tile.x & 7) as usize)
    }
}
