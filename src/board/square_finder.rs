//! Finds the squares of numbers that often lie close together.

use super::{Board, Point};

/// Numbers that differ by more are seldom on one line.
const NEAR: u64 = 256;

#[derive(Clone)]
pub struct SquareFinder {
    board: Board,
    last_number: i64,
    /// The latest number, its square, and the way from there to the next number.
    number: i64,
    square: Point,
    way: Point,
}

impl SquareFinder {
    pub fn new(board: Board) -> Self {
        Self { board, last_number: board.last_number(), number: board.first, square: Point::ORIGIN, way: Point::ORIGIN }
    }

    /// Most squares lie on a straight line with the last, which is quicker to check than to work out.
    #[inline(always)]
    pub fn square(&mut self, number: i64) -> Option<Point> {
        let is_near = number.abs_diff(self.number) < NEAR;
        let guess = self.square + self.way * if is_near { (number - self.number) as i32 } else { 0 };
        if is_near
            && self.board.numbering.contains(guess)
            && self.board.number_of(guess) == number
            && number <= self.last_number
        {
            self.number = number;
            self.square = guess;
            return Some(guess);
        }
        let square = self.board.point(number)?;
        if is_near {
            let next = self.board.point(number + 1).filter(|&next| (next - square).reach() == 1);
            self.way = next.map_or(Point::ORIGIN, |next| next - square);
        }
        self.number = number;
        self.square = square;
        Some(square)
    }
}
