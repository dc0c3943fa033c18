//! Finds the squares of numbers that often come in a row.

use super::{Board, Point};

#[derive(Clone)]
pub struct SquareFinder {
    board: Board,
    /// The latest number, its square, and the way to that from the one before.
    number: i64,
    square: Point,
    way: Point,
}

impl SquareFinder {
    pub fn new(board: Board) -> Self {
        Self { board, number: board.first, square: Point::ORIGIN, way: Point::ORIGIN }
    }

    /// Most squares lie straight on from the last, which is quicker to check than to work out.
    #[inline(always)]
    pub fn square(&mut self, number: i64) -> Option<Point> {
        let is_next = number == self.number + 1;
        let ahead = self.square + self.way;
        let is_ahead = is_next && self.board.numbering.contains(ahead) && self.board.number_of(ahead) == number;
        let square = if is_ahead { ahead } else { self.board.point(number)? };
        self.way = if is_next { square - self.square } else { Point::ORIGIN };
        self.number = number;
        self.square = square;
        Some(square)
    }
}
