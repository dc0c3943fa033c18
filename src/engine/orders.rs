//! The order in which to try short moves so that the first that passes is the winner.
//!
//! Within one sector of a board the difference of two candidates' numbers is linear in the position,
//! so an order that holds at the four corners of a rectangle holds everywhere in it.

use super::grid::{FULL, Grid};
use super::window::Window;
use crate::board::{Board, Bounds, Point, TILE};

const MAX_ORDERS: usize = 256;

/// A move, and how good it is before the squares' numbers are compared.
#[derive(Clone, Copy, PartialEq)]
pub struct Move {
    pub leap: Point,
    pub tier: u32,
}

pub struct Order {
    pub moves: Vec<Move>,
    /// This near a corner of its tile, the order goes by tier alone.
    corner: i32,
    /// Only for an order that holds in the whole tile.
    pub window: Option<Window>,
}

impl Order {
    /// Whether, from this square, the moves of one tier are in the order of their numbers.
    #[inline(always)]
    pub fn holds_at(&self, square: Point) -> bool {
        let to_edge = |at: i32| (at & (TILE - 1)).min(!at & (TILE - 1));
        self.corner == 0 || to_edge(square.x).max(to_edge(square.y)) >= self.corner
    }
}

pub struct Orders {
    /// The first is the one by tier alone.
    list: Vec<Order>,
    pub reach: i32,
}

impl Orders {
    /// `moves` are sorted by tier.
    pub fn new(moves: Vec<Move>) -> Self {
        let reach = moves.iter().map(|next| next.leap.reach()).max().unwrap_or(0);
        Self { list: vec![Order { moves, corner: TILE, window: None }], reach }
    }

    /// The place of the order for a tile.
    #[inline]
    pub fn of_tile(&mut self, grid: &mut Grid, tile: Point, id: usize) -> usize {
        let board = grid.board;
        if id == FULL {
            0
        } else {
            (*grid.tiles[id].order.get_or_insert_with(|| self.work_out(board, tile) as u16)).into()
        }
    }

    #[inline]
    pub fn get(&self, place: usize) -> &Order {
        &self.list[place]
    }

    #[cold]
    fn work_out(&mut self, board: Board, tile: Point) -> usize {
        // Beside a diagonal, another sector is within reach only from a corner of the tile.
        let mut corners = [0, 2 * self.reach + 1].into_iter().filter(|&corner| corner < TILE / 2);
        let Some((moves, corner)) = corners.find_map(|corner| Some((self.sorted(board, tile, corner)?, corner))) else {
            return 0;
        };
        match self.list.iter().position(|known| known.corner == corner && known.moves == moves) {
            Some(known) => known,
            None if self.list.len() == MAX_ORDERS => 0,
            None => {
                let window = Window::new(moves.iter().map(|next| next.leap)).filter(|_| corner == 0);
                self.list.push(Order { moves, corner, window });
                self.list.len() - 1
            }
        }
    }

    /// The order that holds in a tile less its corners, if one does.
    fn sorted(&self, board: Board, tile: Point, corner: i32) -> Option<Vec<Move>> {
        let Bounds { min, max } = tile.squares();
        let bars =
            [Point::new(corner, 0), Point::new(0, corner)].map(|inset| Bounds { min: min + inset, max: max - inset });
        if !bars.iter().all(|bar| board.shape.is_quadratic_over(bar.widened(self.reach))) {
            return None;
        }
        let key = |from: Point, next: &Move| (next.tier, board.number(from + next.leap));
        let mut moves = self.list[0].moves.clone();
        moves.sort_by_cached_key(|next| key(bars[0].min, next));
        let mut ends = bars.into_iter().flat_map(Bounds::corners);
        ends.all(|end| moves.is_sorted_by_key(|next| key(end, next))).then_some(moves)
    }
}
