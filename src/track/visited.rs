//! The search for the smallest unvisited square.

use crate::base::budget::{Budget, WORK_FOR_A_FACT};

use crate::board::{Board, Point, SquareSet};
use std::sync::Arc;

pub type Visited = SquareSet;

/// The number of extra squares that may fail a search's filter for each step of the walk. A walk over the primes leaves
/// about twenty squares unvisited for each step.
pub const FAILURES_PER_STEP: u64 = 30;

/// A test of whether a square counts in the search, given its number and position.
pub type SquareTest = dyn Fn(i64, Point, &Budget) -> bool + Send + Sync;

#[derive(Clone)]
pub struct SquareFilter {
    pub passes: Arc<SquareTest>,
    /// The least cost of testing one square, in budget units.
    pub cost: u64,
}

/// Finds the smallest unvisited square that passes a filter.
#[derive(Clone)]
pub struct UnvisitedSearch {
    board: Board,
    filter: Option<SquareFilter>,
    /// The 0-based index of the square at which the search resumes. No lower index can be the answer, now or later.
    index: i64,
    /// How many more unvisited squares may fail the filter before the search ends.
    failures_left: u64,
    failures_per_step: u64,
    /// The phrase that captions use for a square that the search can find, such as "unvisited square".
    noun: &'static str,
}

/// Describes which squares an [`UnvisitedSearch`] considers, for use in captions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SearchScope {
    /// The phrase for a square that the search can find, such as "unvisited square".
    pub noun: &'static str,
    /// Whether only the squares that pass a filter count.
    pub is_filtered: bool,
}

impl UnvisitedSearch {
    pub fn new(board: Board, filter: Option<SquareFilter>, max_failures: u64, noun: &'static str) -> Self {
        Self { board, filter, index: 0, failures_left: max_failures, failures_per_step: FAILURES_PER_STEP, noun }
    }

    /// Creates a search that never finds a square.
    pub fn none(board: Board) -> Self {
        Self { failures_per_step: 0, ..Self::new(board, None, 0, "") }
    }

    /// Raises the number of squares that may fail the filter, in proportion to `steps` more steps of the walk.
    pub fn allow_for(&mut self, steps: u64) {
        self.failures_left = self.failures_left.saturating_add(steps.saturating_mul(self.failures_per_step));
    }

    pub fn scope(&self) -> SearchScope {
        SearchScope { noun: self.noun, is_filtered: self.filter.is_some() }
    }

    /// Returns the work, in budget units, that the search may do for a walk of `steps` steps.
    pub fn fair_work(&self, steps: u64) -> u64 {
        let cost = self.filter.as_ref().map_or(0, |filter| filter.cost);
        WORK_FOR_A_FACT.saturating_add(steps.saturating_mul(FAILURES_PER_STEP * cost))
    }

    /// Returns the lowest-numbered unvisited square that passes the filter, or `None` if there is none or the search
    /// reaches a limit first. Each call resumes the previous one, so `visited` may only grow between calls.
    pub fn smallest(&mut self, visited: &Visited, budget: &Budget) -> Option<Point> {
        let numbering = self.board.numbering;
        if self.index == 0 && visited.contains(Point::ORIGIN) {
            self.index = numbering.shell_start(visited.full_shells());
        }
        let end = self.board.last_number() - self.board.first;
        while self.failures_left > 0 && self.index <= end {
            let point = numbering.point(self.index);
            if !visited.contains(point) {
                let number = self.index + self.board.first;
                if self.filter.as_ref().is_none_or(|filter| (filter.passes)(number, point, budget)) {
                    return Some(point);
                }
                if budget.has_run_out() {
                    return None;
                }
                self.failures_left -= 1;
            }
            self.index += 1;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Numbering;

    #[test]
    fn the_one_hole_among_full_tiles_is_found_on_every_board() {
        for (_, numbering) in Numbering::NAMES {
            for hole in (0..90_000).step_by(6_997) {
                let visited = all_but(numbering, hole);
                let mut search = UnvisitedSearch::new(Board { numbering, first: 0 }, None, 1, "square");
                assert_eq!(search.smallest(&visited, &Budget::default()), Some(numbering.point(hole)));
            }
            let visited = all_but(numbering, 70_000);
            let search = |filter: fn(i64) -> bool| {
                let filter = SquareFilter { passes: Arc::new(move |number, _, _| filter(number)), cost: 1 };
                UnvisitedSearch::new(Board { numbering, first: 0 }, Some(filter), 9, "square")
                    .smallest(&visited, &Budget::default())
            };
            assert_eq!(search(|number| number % 2 == 1), Some(numbering.point(90_001)));
            assert_eq!(search(|_| false), None);
        }
    }

    fn all_but(numbering: Numbering, hole: i64) -> Visited {
        let squares: Vec<Point> =
            (0..90_000).filter(|&index| index != hole).map(|index| numbering.point(index)).collect();
        let mut visited = Visited::new(numbering);
        visited.insert_all(&squares);
        visited
    }
}
