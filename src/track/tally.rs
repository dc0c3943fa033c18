//! The running facts of a walk.

use super::Visited;
use crate::board::{Board, Bounds, Point, Shape};

/// A step that holds a record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leap {
    pub step: u64,
    pub from: Point,
    pub to: Point,
    /// The squared length, or the change in number.
    pub size: u64,
}

pub struct Tally {
    board: Board,
    pub steps: u64,
    pub start: Point,
    pub last: Point,
    pub bounds: Bounds,
    /// On the hex board, the least and greatest of 2x + y: how far it reaches left and right as drawn.
    pub hex_across: (i64, i64),
    /// The greatest number on a visited square.
    pub largest: i64,
    pub longest: Option<Leap>,
    /// The least squared length of a step.
    pub shortest: u64,
    /// The step over which the number changes most.
    pub change: Option<Leap>,
    /// The length of the path, with each step counted as the larger of its |dx| and |dy|.
    pub travel: u64,
    pub visited: Visited,
    /// Squares to look out for, and the step that first reached each.
    pub found: Vec<(Point, Option<u64>)>,
    numbers: Vec<i64>,
}

impl Tally {
    pub fn new(board: Board, start: Point, find: &[Point]) -> Self {
        let mut visited = Visited::new(board.shape);
        visited.insert_all(&[start]);
        Self {
            board,
            steps: 0,
            start,
            last: start,
            bounds: Bounds::at(start),
            hex_across: (hex_across(&start), hex_across(&start)),
            largest: board.number(start),
            longest: None,
            shortest: u64::MAX,
            change: None,
            travel: 0,
            visited,
            found: find.iter().map(|&point| (point, (point == start).then_some(0))).collect(),
            numbers: Vec::new(),
        }
    }

    pub fn add(&mut self, squares: &[Point]) {
        let Some(&last) = squares.last() else { return };
        self.bounds = self.bounds.including_all(squares);
        self.visited.insert_all(squares);
        for (point, step) in
            self.found.iter_mut().filter(|(point, step)| step.is_none() && self.visited.contains(*point))
        {
            *step = squares.iter().position(|square| square == point).map(|index| self.steps + index as u64 + 1);
        }
        match self.board.shape {
            Shape::Hex => {
                let widen = |(least, most): (i64, i64), across: i64| (least.min(across), most.max(across));
                self.hex_across = squares.iter().map(hex_across).fold(self.hex_across, widen);
                self.measure(squares, Shape::Hex);
            }
            _ => self.measure(squares, Shape::Spiral),
        }
        (self.steps, self.last) = (self.steps + squares.len() as u64, last);
    }

    /// Looks for records. Lengths are those of the board `metric`.
    #[inline(always)]
    fn measure(&mut self, squares: &[Point], metric: Shape) {
        self.numbers.clear();
        self.board.number_all(squares, &mut self.numbers);
        let (mut from, mut from_number) = (self.last, self.board.number(self.last));
        let to_beat = |record: Option<Leap>| record.map_or(0, |leap| leap.size + 1);
        let (mut longer, mut larger) = (to_beat(self.longest), to_beat(self.change));
        let (mut shortest, mut largest, mut travel) = (self.shortest, self.largest, 0);
        for ((&to, &number), step) in squares.iter().zip(&self.numbers).zip(self.steps + 1..) {
            let (length, change) = (metric.length_squared(to - from), number.abs_diff(from_number));
            if length >= longer {
                (self.longest, longer) = (Some(Leap { step, from, to, size: length }), length + 1);
            }
            if change >= larger {
                (self.change, larger) = (Some(Leap { step, from, to, size: change }), change + 1);
            }
            (shortest, largest) = (shortest.min(length), largest.max(number));
            travel += (to - from).reach() as u64;
            (from, from_number) = (to, number);
        }
        (self.shortest, self.largest, self.travel) = (shortest, largest, self.travel.saturating_add(travel));
    }
}

fn hex_across(point: &Point) -> i64 {
    2 * i64::from(point.x) + i64::from(point.y)
}
