//! Finds the lowest square on a rook's, bishop's or queen's lines.
//!
//! Each line is cut in two near the origin, and the halves are followed outwards together until
//! they are past the shell of the best square. A candidate's tier is its index.

use crate::board::{Numbering, Point};
use crate::engine::selector::{CandidateSelector, NO_TIER};
use rustc_hash::FxHashMap;

/// The amount that each square examined counts against the search limit. The numbers on a line grow fast, and are slow
/// to test.
const COST_OF_A_LOOK: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct HalfLine {
    start: Point,
    direction: Point,
}

/// The search for the lowest-numbered passing square on the lines through the walker.
pub struct LineSearch {
    directions: &'static [Point],
    /// For each half line, the first square that is not known to be closed.
    first_open: FxHashMap<HalfLine, Point>,
    max_looks: u64,
}

impl LineSearch {
    pub fn new(directions: &'static [Point], search_limit: u64) -> Self {
        Self { directions, first_open: FxHashMap::default(), max_looks: search_limit / COST_OF_A_LOOK }
    }

    pub fn search(&mut self, selector: &mut CandidateSelector) {
        let mut halves = self.open_halves(selector);
        let mut looks = 0;
        while !halves.is_empty() && (looks < self.max_looks || selector.best_tier() != NO_TIER) {
            looks += halves.len() as u64;
            halves.retain_mut(|half| half.take_first(selector));
            if !selector.spend(1) {
                return;
            }
        }
    }

    /// Cuts each line through the current square in two near the origin, and returns the halves, each advanced past its
    /// leading closed squares.
    fn open_halves(&mut self, selector: &mut CandidateSelector) -> Vec<HalfLine> {
        let numbering = selector.board().numbering;
        let mut halves = Vec::with_capacity(2 * self.directions.len());
        for &direction in self.directions {
            let middle = nearest_to_origin(numbering, selector.here(), direction);
            for half in
                [HalfLine { start: middle, direction }, HalfLine { start: middle - direction, direction: -direction }]
            {
                let start = self.first_open.entry(half).or_insert(half.start);
                while numbering.contains(*start) && selector.grid().peek(*start).is_none() {
                    *start = *start + half.direction;
                }
                halves.push(HalfLine { start: *start, ..half });
            }
        }
        halves
    }
}

impl HalfLine {
    /// Offers the half line's first square to `selector` if it is open and could win, and advances past it. Returns
    /// whether the rest of the half line may contain a better square.
    #[inline(always)]
    fn take_first(&mut self, selector: &mut CandidateSelector) -> bool {
        let numbering = selector.board().numbering;
        let point = self.start;
        if !numbering.is_numbered(point) {
            return false;
        }
        let index = numbering.index(point) as u64;
        if index < selector.best_tier()
            && point != selector.here()
            && let Some(class) = selector.grid().peek(point)
        {
            selector.consider(point, class, index);
        }
        self.start = point + self.direction;
        let shell = numbering.shell(point);
        numbering.shell(self.start) < shell || numbering.shell_start(shell) as u64 <= selector.best_tier()
    }
}

/// Returns the square on the board whose (x, y) coordinates are nearest to (0, 0), on the line through `here` along
/// `direction`.
fn nearest_to_origin(numbering: Numbering, here: Point, direction: Point) -> Point {
    let along = |times: i32| here + direction * times;
    let foot = -(here.x * direction.x + here.y * direction.y).div_euclid(direction.x.abs() + direction.y.abs());
    if numbering.contains(along(foot)) {
        return along(foot);
    }
    // The board is convex, so bisection finds its edge.
    let mut on_board = 0;
    let mut off_board = foot;
    while (on_board - off_board).abs() > 1 {
        let between = on_board + (off_board - on_board) / 2;
        if numbering.contains(along(between)) {
            on_board = between;
        } else {
            off_board = between;
        }
    }
    along(on_board)
}
