//! The division of the plane into tiles of 64 × 64 squares, so that memory is needed only where a walk has been.

use super::{Bounds, Numbering, Point};

const SIDE_BITS: u32 = 6;
/// The width and height of a tile, in squares. A row of a tile's bitmap is one `u64`.
pub const TILE_SIDE: i32 = 1 << SIDE_BITS;
const SIDE: usize = TILE_SIDE as usize;
pub const TILE_CELLS: usize = SIDE * SIDE;

/// A bitmap of a tile. The square in column x and row y is bit x of word y.
pub type TileBits = [u64; SIDE];

/// The position of a tile on the board, in units of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TilePosition {
    pub x: i32,
    pub y: i32,
}

impl TilePosition {
    /// A position that contains no square, used to mark an empty slot in a cache.
    pub const NOWHERE: Self = Self { x: i32::MIN, y: 0 };

    #[inline]
    pub fn moved(self, right: i32, up: i32) -> Self {
        Self { x: self.x + right, y: self.y + up }
    }

    /// Returns the tile's bottom left square.
    #[inline]
    pub fn corner(self) -> Point {
        Point::new(self.x << SIDE_BITS, self.y << SIDE_BITS)
    }

    #[inline]
    pub fn square_at(self, cell: Cell) -> Point {
        self.corner() + Point::new(cell.column() as i32, cell.row() as i32)
    }

    pub fn squares(self) -> Bounds {
        Bounds { min: self.corner(), max: self.corner() + Point::new(TILE_SIDE - 1, TILE_SIDE - 1) }
    }

    /// Returns the tile's index in a cache of `side` × `side` tiles that wraps around. `side` must be a power of two.
    #[inline(always)]
    pub fn slot(self, side: i32) -> usize {
        ((self.y & (side - 1)) * side + (self.x & (side - 1))) as usize
    }
}

impl Bounds {
    /// Returns the positions of the tiles that overlap this rectangle, row by row from the bottom.
    pub fn tiles(self) -> impl Iterator<Item = TilePosition> {
        let [first, last] = [self.min, self.max].map(Point::tile);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| TilePosition { x, y }))
    }

    /// Splits the rectangle along tile boundaries into at most `count` horizontal strips, for sharing among threads.
    pub fn strips(self, count: u32) -> Vec<Self> {
        let [first, last] = [self.min, self.max].map(|corner| corner.tile().y);
        let rows = (last.abs_diff(first) + 1).div_ceil(count) as i32;
        let strip = |bottom: i32| {
            let top = (bottom + rows - 1).min(last);
            let min = Point::new(self.min.x, self.min.y.max(bottom << SIDE_BITS));
            Self { min, max: Point::new(self.max.x, self.max.y.min((top << SIDE_BITS) + TILE_SIDE - 1)) }
        };
        (first..=last).step_by(rows as usize).map(strip).collect()
    }
}

/// The position of a square within its tile. Each accessor masks its result, so that indexing needs no bounds check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(u16);

impl Cell {
    #[inline(always)]
    pub fn new(column: usize, row: usize) -> Self {
        Self((row * SIDE + column) as u16)
    }

    /// Returns every cell of a tile, row by row from the bottom.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..TILE_CELLS as u16).map(Self)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % TILE_CELLS
    }

    #[inline(always)]
    pub fn row(self) -> usize {
        self.index() / SIDE
    }

    #[inline(always)]
    pub fn column(self) -> usize {
        self.index() % SIDE
    }

    #[inline(always)]
    pub fn is_set(self, bits: &TileBits) -> bool {
        bits[self.row()] >> self.column() & 1 == 1
    }

    #[inline(always)]
    pub fn set(self, bits: &mut TileBits) {
        bits[self.row()] |= 1 << self.column();
    }

    #[inline(always)]
    pub fn clear(self, bits: &mut TileBits) {
        bits[self.row()] &= !(1 << self.column());
    }
}

impl Point {
    #[inline(always)]
    pub fn tile(self) -> TilePosition {
        TilePosition { x: self.x >> SIDE_BITS, y: self.y >> SIDE_BITS }
    }

    #[inline(always)]
    pub fn cell(self) -> Cell {
        Cell::new(self.x as usize % SIDE, self.y as usize % SIDE)
    }

    /// Returns how many steps of `way` can be taken from this square without leaving its tile. Each coordinate of `way`
    /// must be -1, 0 or 1.
    #[inline]
    pub fn steps_within_tile(self, way: Self) -> i32 {
        let room = |coordinate: i32, way: i32| match way {
            0 => TILE_SIDE,
            1.. => !coordinate & (TILE_SIDE - 1),
            _ => coordinate & (TILE_SIDE - 1),
        };
        room(self.x, way.x).min(room(self.y, way.y))
    }

    #[inline(always)]
    pub fn shares_tile_with(self, other: Self) -> bool {
        (self.x ^ other.x | self.y ^ other.y) >> SIDE_BITS == 0
    }
}

impl Numbering {
    /// Returns a bitmap of the squares of `tile` that are on the board.
    pub fn tile_bits(self, tile: TilePosition) -> TileBits {
        if tile.squares().corners().iter().all(|&corner| self.contains(corner)) {
            return [u64::MAX; SIDE];
        }
        let mut bits = [0; SIDE];
        for (row, bits) in bits.iter_mut().enumerate() {
            let is_on_the_board = |column: usize| self.contains(tile.square_at(Cell::new(column, row)));
            // A board is convex, so it has all of a row if it has both ends. Each of its rows has a square where x is 0.
            if is_on_the_board(0) && is_on_the_board(SIDE - 1) {
                *bits = u64::MAX;
            } else if self.contains(Point::new(0, tile.corner().y + row as i32)) {
                *bits = (0..SIDE).filter(|&column| is_on_the_board(column)).fold(0, |bits, column| bits | 1 << column);
            }
        }
        bits
    }
}
