//! The order in which to try short moves so that the first that passes is the winner.
//!
//! Within one sector of a board the difference of two candidates' numbers is linear in the position,
//! so an order that holds at the four corners of a tile holds everywhere in it.

use super::grid::{FULL, Grid};
use super::window::Window;
use crate::board::{Board, Point};

const MAX_ORDERS: usize = 256;

/// A move, and how good it is before the squares' numbers are compared.
#[derive(Clone, Copy, PartialEq)]
pub struct Move {
    pub leap: Point,
    pub tier: u32,
}

pub struct Order {
    pub moves: Vec<Move>,
    /// False for the moves by tier alone, which serve the tiles where no one order holds.
    pub is_by_number: bool,
    pub window: Option<Window>,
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
        Self { list: vec![Order { moves, is_by_number: false, window: None }], reach }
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
        let squares = tile.squares();
        if !board.shape.is_quadratic_over(squares.widened(self.reach)) {
            return 0;
        }
        let key = |from: Point, next: &Move| (next.tier, board.number(from + next.leap));
        let mut moves = self.list[0].moves.clone();
        moves.sort_by_cached_key(|next| key(squares.min, next));
        if !squares.corners().iter().all(|&corner| moves.is_sorted_by_key(|next| key(corner, next))) {
            return 0;
        }
        match self.list.iter().position(|known| known.is_by_number && known.moves == moves) {
            Some(known) => known,
            None if self.list.len() == MAX_ORDERS => 0,
            None => {
                let window = Window::new(moves.iter().map(|next| next.leap));
                self.list.push(Order { moves, is_by_number: true, window });
                self.list.len() - 1
            }
        }
    }
}
