//! Converts numbers to squares, quickly when successive numbers are close together.

use super::{Board, Point};

/// The exclusive limit on the difference from the previous number for which a square is guessed. The squares of numbers
/// further apart are seldom on one line.
const NEAR: u64 = 256;

/// A converter from numbers to squares that remembers its last result, to speed up nearby numbers.
#[derive(Clone)]
pub struct SquareFinder {
    board: Board,
    last_number: i64,
    /// The last number whose square was found. At first it is the number of the origin.
    number: i64,
    /// The square that has `number`.
    square: Point,
    /// A guess at the step from `square` to the square with the next number.
    way: Point,
}

impl SquareFinder {
    pub fn new(board: Board) -> Self {
        Self { board, last_number: board.last_number(), number: board.first, square: Point::ORIGIN, way: Point::ORIGIN }
    }

    /// Returns the square that has this `number`, or `None` if the board has no such square.
    ///
    /// Most squares lie on a straight line with the previous one, and checking that guess is faster than computing the
    /// square.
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
