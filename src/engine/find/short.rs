//! Offers short moves in the order of their numbers, so that the first that passes is the only one to be tested.

use super::window::Window;
use crate::base::arith::set_bits;
use crate::board::{Board, TileMap, TilePosition};
use crate::engine::move_order::{Move, MoveOrders};
use crate::engine::selector::CandidateSelector;

pub struct ShortSearch {
    orders: MoveOrders,
    /// The place of each tile's order, and that of the tile which it was last in.
    places: TileMap,
    latest: (TilePosition, usize),
}

impl ShortSearch {
    /// `moves` are sorted by tier, and fit in a move table.
    pub fn new(moves: Vec<Move>) -> Self {
        Self { orders: MoveOrders::new(moves), places: TileMap::default(), latest: (TilePosition::NOWHERE, 0) }
    }

    fn enter(&mut self, board: Board, tile: TilePosition) {
        let place = self.places.get(tile).unwrap_or_else(|| self.orders.work_out(board, tile));
        self.places.set(tile, place);
        self.latest = (tile, place);
    }

    /// Returns false, and offers nothing, if the rule or the place allows no such order.
    #[inline(always)]
    pub fn search(&mut self, selector: &mut CandidateSelector, window: &mut Window) -> bool {
        if !selector.plan().takes_the_lowest {
            return false;
        }
        let here = selector.here();
        let grid = selector.grid();
        if self.latest.0 != here.tile() {
            self.enter(grid.board, here.tile());
        }
        let order = self.orders.get(self.latest.1);
        let Some(table) = order.table_at(here) else { return false };
        for place in set_bits(window.hopeful_moves(grid, table)) {
            let Move { leap, tier } = order.moves[place];
            if selector.consider_if_open(here + leap, tier.into()) {
                break;
            }
        }
        true
    }
}
