//! The running facts of a walk.

use super::Visited;
use crate::board::{Board, Bounds, Point, Shape};
use multiversion::multiversion;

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
        self.visited.insert_all(squares);
        for (point, step) in
            self.found.iter_mut().filter(|(point, step)| step.is_none() && self.visited.contains(*point))
        {
            *step = squares.iter().position(|square| square == point).map(|index| self.steps + index as u64 + 1);
        }
        if self.board.shape == Shape::Hex {
            let widen = |(least, most): (i64, i64), across: i64| (least.min(across), most.max(across));
            self.hex_across = squares.iter().map(hex_across).fold(self.hex_across, widen);
        }
        measure(self, self.steps, &[self.last, squares[0]]);
        for start in (0..squares.len() - 1).step_by(STRETCH) {
            measure(self, self.steps + 1 + start as u64, &squares[start..squares.len().min(start + STRETCH + 1)]);
        }
        (self.steps, self.last) = (self.steps + squares.len() as u64, last);
    }
}

/// Steps are measured this many at a time, so that their numbers stay in the nearest cache.
const STRETCH: usize = 1024;

/// Takes in the steps between the squares of `path`, which follow `before` others. The extremes come
/// from loops without branches, which are vectorised; only a new record is then looked for.
#[multiversion(targets("x86_64+avx2"))]
fn measure(tally: &mut Tally, before: u64, path: &[Point]) {
    let (shape, slant) = (tally.board.shape, i64::from(tally.board.shape == Shape::Hex));
    let (mut shortest, mut longest, mut travel) = (i64::MAX, 0, 0);
    for (&from, &to) in path.iter().zip(&path[1..]) {
        let (x, y) = (i64::from(to.x - from.x), i64::from(to.y - from.y));
        let length = x * x + y * y + ((x * y) & -slant);
        (shortest, longest) = (shortest.min(length), longest.max(length));
        travel += (to - from).reach() as u64;
    }
    tally.numbers.clear();
    tally.board.number_all(path, &mut tally.numbers);
    let numbers = &tally.numbers[..];
    let (mut largest, mut change) = (tally.largest, 0);
    for (&from, &to) in numbers.iter().zip(&numbers[1..]) {
        (largest, change) = (largest.max(to), change.max((to - from).abs()));
    }

    let record = |record: &mut Option<Leap>, size: u64, size_at: &dyn Fn(usize) -> u64| {
        if record.is_none_or(|record| size > record.size) {
            let at = (1..path.len()).find(|&at| size_at(at) == size);
            *record = at.map(|at| Leap { step: before + at as u64, from: path[at - 1], to: path[at], size });
        }
    };
    record(&mut tally.longest, longest as u64, &|at| shape.length_squared(path[at] - path[at - 1]));
    record(&mut tally.change, change as u64, &|at| numbers[at].abs_diff(numbers[at - 1]));
    tally.bounds = tally.bounds.including_all(path);
    (tally.shortest, tally.largest) = (tally.shortest.min(shortest as u64), largest);
    tally.travel = tally.travel.saturating_add(travel);
}

fn hex_across(point: &Point) -> i64 {
    2 * i64::from(point.x) + i64::from(point.y)
}
