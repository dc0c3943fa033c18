//! The long-range part of the search for the nearest square. It visits rings of tiles, and in each tile tries the
//! nearest square first.
//!
//! All distances here are squared.

use crate::base::arith::{bits_below, set_bits};
use crate::board::{Cell, FULL, Lattice, Point, TILE_SIDE, TileBits, TilePosition};

use crate::engine::selector::CandidateSelector;
use multiversion::multiversion;
use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

/// The units of work charged for preparing a tile's queue of squares. One unit is one evaluation of a simple
/// expression.
const WORK_PER_TILE: u64 = 8;

const ROWS: usize = TILE_SIDE as usize;

/// Offers `selector` the open squares whose squared distance from the walker lies in `distances`, a tile at a time.
/// Skips those that are further away than its best candidate so far, or that a quick test shows to fail `where`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn search(selector: &mut CandidateSelector, distances: RangeInclusive<u64>) {
    let here = selector.here();
    let lattice = selector.board().lattice();
    let furthest_worthwhile = |selector: &CandidateSelector| selector.best_tier().min(*distances.end());
    // The nearer sides come first, so that a hit there lets the search skip the others.
    let across = NearerEdge::new(here.cell().column());
    let upward = NearerEdge::new(here.cell().row());
    let try_tile = |selector: &mut CandidateSelector, x: i32, y: i32| {
        let tile = here.tile().moved(across.direction * x, upward.direction * y);
        if distance_to_tile(lattice, here - tile.corner()) <= furthest_worthwhile(selector) && selector.spend(1) {
            search_tile(selector, tile, &distances);
        }
    };
    try_tile(selector, 0, 0);
    let to_first_ring = across.gap.min(upward.gap) + 1;
    for ring in 1.. {
        let to_ring = Point::new(to_first_ring + (ring - 1) * TILE_SIDE, 0);
        if lattice.least_length_squared(to_ring) > furthest_worthwhile(selector) || !selector.spend(0) {
            return;
        }
        for side in [ring, -ring] {
            for along in 1 - ring..ring {
                try_tile(selector, side, along);
                try_tile(selector, along, side);
            }
            try_tile(selector, side, side);
            try_tile(selector, side, -side);
        }
    }
}

/// The edge of the walker's tile that is nearer to the walker, along one axis.
struct NearerEdge {
    direction: i32,
    /// The number of squares between the walker and the nearer edge of its tile, along one axis.
    gap: i32,
}

impl NearerEdge {
    #[inline(always)]
    fn new(offset_in_tile: usize) -> Self {
        match offset_in_tile as i32 {
            offset if offset < TILE_SIDE / 2 => Self { direction: -1, gap: offset },
            offset => Self { direction: 1, gap: TILE_SIDE - 1 - offset },
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn search_tile(selector: &mut CandidateSelector, tile: TilePosition, distances: &RangeInclusive<u64>) {
    let id = selector.grid().find(tile);
    if id == FULL {
        return;
    }
    selector.spend(WORK_PER_TILE);
    let here = selector.here();
    let lattice = selector.board().lattice();
    let pattern = selector.passing_pattern();
    let hopeful = selector.grid().matching_rows(tile, pattern, 0);
    let mut queue = SquareQueue::new(lattice, here - tile.corner(), &hopeful, selector.best_tier());
    if selector.number_to_share_with().is_some() {
        for (y, row) in queue.rows.iter_mut().enumerate() {
            *row = selector.prefilter(*row, |x| tile.square_at(Cell::new(x, y)));
        }
    }
    queue.compute_keys();
    while let Some(cell) = queue.pop(selector.best_tier().min(*distances.end())) {
        let square = tile.square_at(cell);
        let distance = lattice.length_squared(square - here);
        if distance <= selector.best_tier() && distances.contains(&distance) {
            let class = selector.grid().tiles[id].class(cell);
            selector.consider(square, class, distance);
        }
    }
}

/// A sort key that orders a tile's rows by their nearest square to the walker. The high bits hold a lower bound on that
/// square's squared distance, minus the bound for the whole tile. The low bits hold the row's index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RowKey(u32);

impl RowKey {
    const EMPTY: Self = Self(u32::MAX);
    /// The cap on the distance stored in a key. Capping is safe, since it only makes a row be examined earlier.
    const MAX_DISTANCE: u64 = 1 << 24;

    #[inline(always)]
    fn new(distance: u64, row: usize) -> Self {
        Self((distance.min(Self::MAX_DISTANCE) as usize * ROWS + row) as u32)
    }

    #[inline(always)]
    fn distance(self) -> u64 {
        u64::from(self.0) / ROWS as u64
    }

    #[inline(always)]
    fn row(self) -> usize {
        self.0 as usize % ROWS
    }
}

/// A priority queue of some squares of one tile, ordered by a lower bound on their distance from the walker.
struct SquareQueue {
    lattice: Lattice,
    /// The walker's position relative to the tile's bottom left corner.
    from: Point,
    distance_to_tile: u64,
    rows: TileBits,
    keys: [RowKey; ROWS],
}

impl SquareQueue {
    /// Creates a queue of the squares in `open` that lie in a box around `from`. The box contains every square within
    /// the squared distance `within`.
    #[inline(always)]
    fn new(lattice: Lattice, from: Point, open: &TileBits, within: u64) -> Self {
        let reach = lattice.reach_within(within);
        let near_columns = bits_below((from.x + reach + 1).into()) & !bits_below((from.x - reach).into());
        let near_rows = bits_below((from.y + reach + 1).into()) & !bits_below((from.y - reach).into());
        let mut rows = [0; ROWS];
        for y in 0..ROWS {
            let all_if_near = (near_rows >> y & 1).wrapping_neg();
            rows[y] = open[y] & near_columns & all_if_near;
        }
        Self { lattice, from, distance_to_tile: distance_to_tile(lattice, from), rows, keys: [RowKey::EMPTY; ROWS] }
    }

    /// Computes the sort key of each non-empty row. Call this after filtering `rows` and before the first `pop`.
    #[inline(always)]
    fn compute_keys(&mut self) {
        let filled_rows = self.rows.iter().zip(0..ROWS).fold(0, |filled, (&row, y)| filled | u64::from(row != 0) << y);
        for y in set_bits(filled_rows) {
            self.keys[y] = self.key(y);
        }
    }

    /// Returns the column of the queued square in row `y` that is nearest to the walker's column. The row must not be
    /// empty.
    #[inline(always)]
    fn nearest_in(&self, y: usize) -> i32 {
        let column = self.from.x.clamp(0, TILE_SIDE - 1);
        let to_right = (self.rows[y] >> column).trailing_zeros();
        let to_left = (self.rows[y] << (TILE_SIDE - 1 - column)).leading_zeros();
        select_unpredictable(to_right < to_left, column + to_right as i32, column - to_left as i32)
    }

    #[inline(always)]
    fn key(&self, y: usize) -> RowKey {
        let leap = Point::new(self.nearest_in(y), y as i32) - self.from;
        RowKey::new(self.lattice.least_length_squared(leap) - self.distance_to_tile, y)
    }

    /// Removes and returns the square with the least lower bound on its distance from the walker. Returns `None` if the
    /// queue is empty, or if the bounds show that no square is within the squared distance `within`.
    #[inline(always)]
    fn pop(&mut self, within: u64) -> Option<Cell> {
        let nearest = RowKey(self.keys.iter().fold(RowKey::EMPTY.0, |nearest, key| nearest.min(key.0)));
        if nearest == RowKey::EMPTY || self.distance_to_tile + nearest.distance() > within {
            return None;
        }
        let y = nearest.row();
        let x = self.nearest_in(y);
        self.rows[y] ^= 1 << x;
        self.keys[y] = if self.rows[y] == 0 { RowKey::EMPTY } else { self.key(y) };
        Some(Cell::new(x as usize, y))
    }
}

/// Returns a lower bound on the squared distance from `from` to a tile. `from` is relative to the tile's bottom left
/// corner.
#[inline]
fn distance_to_tile(lattice: Lattice, from: Point) -> u64 {
    let gap = |offset: i32| (-offset).max(offset - (TILE_SIDE - 1)).max(0);
    lattice.least_length_squared(Point::new(gap(from.x), gap(from.y)))
}
