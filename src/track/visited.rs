//! The set of visited squares, and the smallest square outside it.

use crate::base::push_frugally;
use crate::board::{Board, Numbering, Point, TILE_SIDE, TileBits, TileMap, TilePosition};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// The one tile that stands for all those that are wholly visited.
const FULL: usize = 0;

/// A walk often wavers along an edge or round a corner, so the cache holds two tiles each way.
const CACHE_SIDE: i32 = 2;

pub struct Visited {
    numbering: Numbering,
    map: TileMap,
    /// In each tile, the squares of the board that are still unvisited.
    tiles: Vec<TileBits>,
    unused_ids: Vec<usize>,
    cache: [(TilePosition, usize); (CACHE_SIDE * CACHE_SIDE) as usize],
}

impl Visited {
    pub fn new(numbering: Numbering) -> Self {
        let cache = [(TilePosition::NOWHERE, FULL); _];
        Self { numbering, map: TileMap::default(), tiles: vec![[0; _]], unused_ids: Vec::new(), cache }
    }

    /// Whether a square of the board has been visited.
    pub fn contains(&self, point: Point) -> bool {
        self.map.get(point.tile()).is_some_and(|id| !point.cell().is_set(&self.tiles[id]))
    }

    pub fn insert_all(&mut self, mut points: &[Point]) {
        while let Some(&first) = points.first() {
            let id = self.enter(first.tile());
            let unvisited = &mut self.tiles[id];
            let mut count = 0;
            for point in points.iter().take_while(|point| point.shares_tile_with(first)) {
                point.cell().clear(unvisited);
                count += 1;
            }
            points = &points[count..];
        }
    }

    /// The place of a tile in `tiles`. The tile that it ousts from the cache is dropped if it is full.
    #[inline]
    fn enter(&mut self, position: TilePosition) -> usize {
        let slot = position.slot(CACHE_SIDE);
        let (cached_position, cached_id) = self.cache[slot];
        if cached_position == position {
            return cached_id;
        }
        if cached_id != FULL && self.tiles[cached_id].iter().all(|&row| row == 0) {
            self.unused_ids.push(cached_id);
            self.map.set(cached_position, FULL);
        }
        let id = self.find_or_make(position);
        self.cache[slot] = (position, id);
        id
    }

    #[inline(never)]
    fn find_or_make(&mut self, position: TilePosition) -> usize {
        self.map.get(position).unwrap_or_else(|| {
            let tile = self.numbering.tile_bits(position);
            let id = self.unused_ids.pop().unwrap_or(self.tiles.len());
            match self.tiles.get_mut(id) {
                Some(unused) => *unused = tile,
                None => push_frugally(&mut self.tiles, tile),
            }
            self.map.set(position, id);
            id
        })
    }

    /// How many shells are surely all visited, judging by full tiles alone.
    fn full_shells(&self) -> i64 {
        let is_full = |(x, y): (i32, i32)| {
            let tile = TilePosition { x, y };
            self.map.get(tile) == Some(FULL)
                || !tile.squares().corners().iter().any(|&corner| self.numbering.contains(corner))
        };
        let is_ring_full = |&high: &i32| {
            let low = -high - 1;
            (low..=high).flat_map(|along| [(along, high), (along, low), (high, along), (low, along)]).all(is_full)
        };
        (0..).take_while(is_ring_full).count() as i64 * i64::from(TILE_SIDE)
    }
}

/// With each step, a search may pass over so many more squares that fail its filter: a walk over primes leaves some
/// twenty unvisited for each.
pub const FAILURES_PER_STEP: u64 = 30;

/// Whether a square, with its number, counts.
pub type SquareFilter = Arc<dyn Fn(i64, Point) -> bool + Send + Sync + RefUnwindSafe>;

/// Finds the smallest unvisited square that passes a filter.
#[derive(Clone)]
pub struct UnvisitedSearch {
    board: Board,
    filter: Option<SquareFilter>,
    /// No lower index can be the answer, now or later.
    index: i64,
    /// How many more unvisited squares may fail the filter before the search ends.
    failures_left: u64,
    failures_per_step: u64,
}

impl UnvisitedSearch {
    pub fn new(board: Board, filter: Option<SquareFilter>, max_failures: u64) -> Self {
        Self { board, filter, index: 0, failures_left: max_failures, failures_per_step: FAILURES_PER_STEP }
    }

    /// It never finds one.
    pub fn none(board: Board) -> Self {
        Self { failures_per_step: 0, ..Self::new(board, None, 0) }
    }

    /// Lets it look further, for a walk that has made so many more steps.
    pub fn allow_for(&mut self, steps: u64) {
        self.failures_left = self.failures_left.saturating_add(steps.saturating_mul(self.failures_per_step));
    }

    pub fn is_filtered(&self) -> bool {
        self.filter.is_some()
    }

    /// `visited` may only grow from one call to the next.
    pub fn smallest(&mut self, visited: &Visited) -> Option<Point> {
        let numbering = self.board.numbering;
        if self.index == 0 {
            self.index = numbering.shell_start(visited.full_shells());
        }
        while self.failures_left > 0 {
            let point = numbering.point(self.index);
            if !visited.contains(point) {
                if self.filter.as_ref().is_none_or(|passes| passes(self.index + self.board.first, point)) {
                    return Some(point);
                }
                self.failures_left -= 1;
            }
            self.index += 1;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_one_hole_among_full_tiles_is_found_on_every_board() {
        for (_, numbering) in Numbering::NAMES {
            let squares: Vec<Point> =
                (0..90_000).filter(|&index| index != 70_000).map(|index| numbering.point(index)).collect();
            let mut visited = Visited::new(numbering);
            visited.insert_all(&squares);
            let search = |filter, failures| {
                UnvisitedSearch::new(Board { numbering, first: 0 }, filter, failures).smallest(&visited)
            };
            assert_eq!(search(None, 1), Some(numbering.point(70_000)));
            assert_eq!(search(Some(Arc::new(|number, _| number % 2 == 1)), 9), Some(numbering.point(90_001)));
            assert_eq!(search(Some(Arc::new(|_, _| false)), 9), None);
        }
    }
}
