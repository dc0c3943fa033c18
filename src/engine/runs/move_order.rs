//! The order in which to try short moves so that the first that passes is the winner.
//!
//! Within one sector of a board the difference of two candidates' numbers is linear in the position,
//! so an order that holds at the four corners of a rectangle holds everywhere in it.

use super::adjacent::AdjacentMoves;
use crate::board::{Board, Bounds, FULL, Point, TILE_SIDE, TileId, TilePosition};
use crate::engine::grid::Grid;
use crate::engine::move_table::MoveTable;

/// The most distinct move orders that are stored. A board has few sectors, so needing more shows that sorting is not
/// worthwhile.
const MAX_ORDERS: usize = 256;

/// The index of the fallback order, which is sorted by tier only and says nothing about the squares' numbers.
const BY_TIER: usize = 0;

/// A move with its tier, such as its squared length. A lower tier wins before the squares' numbers are compared.
#[derive(Clone, Copy, PartialEq)]
pub struct Move {
    pub leap: Point,
    pub tier: u32,
}

/// A list of moves, sorted by tier and then so that, from the squares of some tile, the first move that passes is the
/// winner. In the tile's corners, whose size varies, only the order of the tiers is reliable.
pub struct MoveOrder {
    pub moves: Vec<Move>,
    /// The width of the square region at each corner of the tile in which `moves` is only known to be sorted by tier.
    /// It is 0 if the order holds in the whole tile, and the tile's side if it holds nowhere.
    corner_size: i32,
    /// A lookup table of `moves`, or `None` if they are too long for one.
    pub table: Option<MoveTable>,
    /// The leading moves that go to adjacent squares. This is `None` if there are none, or if the order holds nowhere
    /// in the tile.
    pub adjacent: Option<AdjacentMoves>,
}

impl MoveOrder {
    fn new(moves: Vec<Move>, corner_size: i32) -> Self {
        let table = MoveTable::new(moves.iter().map(|next| next.leap));
        let adjacent = AdjacentMoves::new(&moves, corner_size as usize);
        Self { moves, corner_size, table, adjacent }
    }

    /// Returns whether, from `square`, the moves within each tier are known to be in increasing order of their
    /// destinations' numbers. `square` must be in a tile that uses this order.
    #[inline(always)]
    pub fn holds_at(&self, square: Point) -> bool {
        let to_edge = |at: i32| (at & (TILE_SIDE - 1)).min(!at & (TILE_SIDE - 1));
        self.corner_size == 0 || to_edge(square.x).max(to_edge(square.y)) >= self.corner_size
    }

    #[inline(always)]
    pub fn table_for_the_whole_tile(&self) -> Option<&MoveTable> {
        if self.corner_size == 0 { self.table.as_ref() } else { None }
    }
}

/// The distinct move orders that a walk's tiles have needed so far, after a fallback order that is sorted by tier only.
pub struct MoveOrders {
    list: Vec<MoveOrder>,
    /// The largest |x| or |y| of any move.
    pub reach: i32,
}

impl MoveOrders {
    pub fn new(moves: Vec<Move>) -> Self {
        debug_assert!(moves.is_sorted_by_key(|next| next.tier));
        let reach = moves.iter().map(|next| next.leap.reach()).max().unwrap_or(0);
        Self { list: vec![MoveOrder::new(moves, TILE_SIDE)], reach }
    }

    /// Returns the index of the move order for `tile`, whose id in `grid` is `id`. The order is computed on first use.
    #[inline]
    pub fn index_for(&mut self, grid: &mut Grid, tile: TilePosition, id: TileId) -> usize {
        if id == FULL {
            return BY_TIER;
        }
        let board = grid.board;
        usize::from(*grid.tiles[id].move_order.get_or_insert_with(|| self.compute(board, tile) as u16))
    }

    #[inline]
    pub fn get(&self, index: usize) -> &MoveOrder {
        &self.list[index]
    }

    #[cold]
    fn compute(&mut self, board: Board, tile: TilePosition) -> usize {
        // Beside a diagonal, another sector is within reach only from a corner of the tile.
        let mut corner_sizes = [0, 2 * self.reach + 1].into_iter().filter(|&size| size < TILE_SIDE / 2);
        let Some((moves, corner_size)) = corner_sizes.find_map(|size| Some((self.sorted(board, tile, size)?, size)))
        else {
            return BY_TIER;
        };
        match self.list.iter().position(|known| known.corner_size == corner_size && known.moves == moves) {
            Some(known) => known,
            None if self.list.len() == MAX_ORDERS => BY_TIER,
            None => {
                self.list.push(MoveOrder::new(moves, corner_size));
                self.list.len() - 1
            }
        }
    }

    /// Returns the moves sorted by tier and then by destination number, or `None` unless one order is shown to hold
    /// throughout `tile` apart from corners of width `corner_size`. That region is a cross made of two overlapping
    /// bars.
    fn sorted(&self, board: Board, tile: TilePosition, corner_size: i32) -> Option<Vec<Move>> {
        let Bounds { min, max } = tile.squares();
        let insets = [Point::new(corner_size, 0), Point::new(0, corner_size)];
        let bars = insets.map(|inset| Bounds { min: min + inset, max: max - inset });
        if !bars.iter().all(|bar| board.numbering.is_quadratic_over(bar.widened(self.reach))) {
            return None;
        }
        let key = |from: Point, next: &Move| (next.tier, board.number_of(from + next.leap));
        let mut moves = self.list[BY_TIER].moves.clone();
        moves.sort_by_cached_key(|next| key(bars[0].min, next));
        let distinct_bars = if corner_size == 0 { 1 } else { bars.len() };
        let mut corners = bars.into_iter().take(distinct_bars).flat_map(Bounds::corners);
        corners.all(|corner| moves.is_sorted_by_key(|next| key(corner, next))).then_some(moves)
    }
}
