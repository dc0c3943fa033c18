//! The set of visited squares, and the smallest square outside it.

use crate::base::budget::{Budget, WORK_FOR_A_FACT};
use crate::base::push_frugally;
use crate::board::{Board, Numbering, Point, TILE_SIDE, TileBits, TileMap, TilePosition};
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

    /// How many shells are surely all visited, judging by the first ring of tiles that is not full.
    fn full_shells(&self) -> i64 {
        let within_ring = |high: i32| {
            let low = -high - 1;
            let ring = (low..=high).flat_map(|along| [(along, high), (along, low), (high, along), (low, along)]);
            let least = ring.filter_map(|(x, y)| self.least_shell_left(TilePosition { x, y })).min()?;
            Some(least.min(i64::from(high + 1) * i64::from(TILE_SIDE)))
        };
        (0..).find_map(within_ring).unwrap_or(0)
    }

    /// No unvisited square of the tile is in a lower one. `None` if it has no such square.
    fn least_shell_left(&self, tile: TilePosition) -> Option<i64> {
        let unvisited = match self.map.get(tile) {
            Some(FULL) => return None,
            Some(id) => self.tiles[id],
            None if tile.squares().corners().iter().any(|&corner| self.numbering.contains(corner)) => [u64::MAX; _],
            None => return None,
        };
        let corner = tile.corner();
        // Along a row, the shell never falls with the distance from the y axis.
        let least_in_row = |(y, row): (i32, u64)| {
            let first = corner.x + row.trailing_zeros() as i32;
            let last = corner.x + row.checked_ilog2()? as i32;
            Some(self.numbering.shell(Point::new(0.clamp(first, last), y)))
        };
        (corner.y..).zip(unvisited).filter_map(least_in_row).min()
    }
}

/// With each step, a search may pass over so many more squares that fail its filter: a walk over primes leaves some
/// twenty unvisited for each.
pub const FAILURES_PER_STEP: u64 = 30;

/// Whether a square, with its number, counts.
pub trait SquareTest: Send + Sync {
    fn passes(&self, number: i64, point: Point, budget: &Budget) -> bool;

    /// What it spends on a square, at least.
    fn cost(&self) -> u64;
}

pub type SquareFilter = Arc<dyn SquareTest>;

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

    /// The work that the search is worth, as a fact about a walk of so many steps.
    pub fn fair_work(&self, steps: u64) -> u64 {
        let cost = self.filter.as_ref().map_or(0, |filter| filter.cost());
        WORK_FOR_A_FACT.saturating_add(steps.saturating_mul(FAILURES_PER_STEP * cost))
    }

    /// `visited` may only grow from one call to the next.
    pub fn smallest(&mut self, visited: &Visited, budget: &Budget) -> Option<Point> {
        let numbering = self.board.numbering;
        if self.index == 0 && visited.contains(Point::ORIGIN) {
            self.index = numbering.shell_start(visited.full_shells());
        }
        while self.failures_left > 0 {
            let point = numbering.point(self.index);
            if !visited.contains(point) {
                let number = self.index + self.board.first;
                if self.filter.as_ref().is_none_or(|filter| filter.passes(number, point, budget)) {
                    return Some(point);
                }
                if budget.has_run_out() {
                    return None;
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

    impl SquareTest for fn(i64) -> bool {
        fn passes(&self, number: i64, _: Point, _: &Budget) -> bool {
            self(number)
        }

        fn cost(&self) -> u64 {
            1
        }
    }

    #[test]
    fn the_one_hole_among_full_tiles_is_found_on_every_board() {
        for (_, numbering) in Numbering::NAMES {
            for hole in (0..90_000).step_by(6_997) {
                let visited = all_but(numbering, hole);
                let mut search = UnvisitedSearch::new(Board { numbering, first: 0 }, None, 1);
                assert_eq!(search.smallest(&visited, &Budget::default()), Some(numbering.point(hole)));
            }
            let visited = all_but(numbering, 70_000);
            let search = |filter: fn(i64) -> bool| {
                UnvisitedSearch::new(Board { numbering, first: 0 }, Some(Arc::new(filter)), 9)
                    .smallest(&visited, &Budget::default())
            };
            assert_eq!(search(|number| number % 2 == 1), Some(numbering.point(90_001)));
            assert_eq!(search(|_| false), None);
        }
    }

    fn all_but(numbering: Numbering, hole: i64) -> Visited {
        let squares: Vec<Point> =
            (0..90_000).filter(|&index| index != hole).map(|index| numbering.point(index)).collect();
        let mut visited = Visited::new(numbering);
        visited.insert_all(&squares);
        visited
    }
}
