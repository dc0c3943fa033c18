//! The state of the board: which squares are open, and how often each has been visited.

use super::grid::{ClassBudget, Grid};
use super::move_table::{self, MoveTable};
use super::plan::Plan;
use crate::board::{Bounds, Point, VisitCounts};
use crate::expr::Var;
use crate::recipe::{Moves, WalkRule};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// The number of leaps above which a count of visited neighbours is maintained for each square, since counting them for
/// each candidate would cost more.
const MANY_LEAPS: usize = 48;

/// The part of the board's state that a walk changes: the open squares and the counts of visits.
pub struct WalkBoard {
    pub grid: Grid,
    /// The most times that a square may be visited, or `None` for no limit.
    max_visits: Option<u32>,
    /// The number of visits to each square. This is `None` if only one visit is allowed, since the grid then shows
    /// which squares are visited.
    visit_counts: Option<VisitCounts>,
    /// The data for computing the variable `neighbours`, for each piece. The list is empty if the rule does not use
    /// that variable.
    neighbourhoods: Vec<Neighbourhood>,
    /// The index of the piece whose turn it is to move.
    pub piece: usize,
}

struct Neighbourhood {
    /// The piece's leaps. The opposite of each leap is also in the list.
    leaps: Vec<Point>,
    table: Option<MoveTable>,
    counts: Option<NeighbourCounts>,
}

impl WalkBoard {
    pub fn new(rule: &WalkRule, plan: Arc<Plan>, budget: ClassBudget) -> Self {
        let neighbourhood = |leaps: &[Point]| Neighbourhood {
            leaps: leaps.into(),
            table: MoveTable::new(leaps.iter().copied()),
            counts: (leaps.len() > MANY_LEAPS).then(NeighbourCounts::default),
        };
        let neighbourhoods = if plan.uses.has(Var::Neighbours) {
            rule.pieces.iter().filter_map(Moves::fixed_leaps).map(neighbourhood).collect()
        } else {
            Vec::new()
        };
        Self {
            neighbourhoods,
            piece: 0,
            grid: Grid::new(rule.core.board, plan, budget),
            max_visits: rule.max_visits,
            visit_counts: (rule.max_visits != Some(1)).then(VisitCounts::default),
        }
    }

    #[inline(always)]
    pub fn visit(&mut self, point: Point) {
        let visits = if let Some(counts) = &mut self.visit_counts { counts.add(point) } else { 1 };
        if self.max_visits.is_some_and(|most| visits >= most) {
            self.grid.close(point);
        }
        for Neighbourhood { leaps, counts, .. } in &mut self.neighbourhoods {
            if let Some(counts) = counts {
                counts.add(point, leaps);
            }
        }
    }

    /// Returns how often the candidate `point` has been visited, for the variable `visits`. The count is capped at one
    /// below the limit on visits, so a used-up square appears to have one visit left.
    #[inline(always)]
    pub fn visits_of_candidate(&self, point: Point) -> u32 {
        let Some(counts) = &self.visit_counts else { return 0 };
        match self.max_visits {
            Some(most) => counts.get(point).min(most - 1),
            None => counts.get(point),
        }
    }

    /// Returns whether squares stay open however often they are visited.
    #[inline(always)]
    pub fn never_closes(&self) -> bool {
        self.max_visits.is_none()
    }

    /// Returns the number of leaps of the current piece, or 0 if the rule does not use the variable `neighbours`.
    #[inline(always)]
    pub fn neighbourhood_size(&self) -> usize {
        self.neighbourhoods.get(self.piece).map_or(0, |neighbourhood| neighbourhood.leaps.len())
    }

    /// Returns the number of visited squares that are one leap of the current piece away from `point`.
    pub fn neighbours(&mut self, point: Point) -> usize {
        let Some(Neighbourhood { leaps, table, counts }) = self.neighbourhoods.get(self.piece) else { return 0 };
        if let Some(counts) = counts {
            return counts.get(point) as usize;
        }
        let squares = leaps.iter().map(|&leap| point + leap);
        if let Some(visit_counts) = &self.visit_counts {
            return squares.filter(|&square| visit_counts.get(square) > 0).count();
        }
        let numbering = self.grid.board.numbering;
        let surroundings = Bounds::at(point).widened(move_table::REACH);
        match table {
            Some(table) if surroundings.corners().into_iter().all(|corner| numbering.contains(corner)) => {
                leaps.len() - table.open_moves(&mut self.grid, point).count_ones() as usize
            }
            _ => squares.filter(|&square| self.grid.open_class(square).is_none() && numbering.contains(square)).count(),
        }
    }
}

/// For each square, how many visited squares lie one leap from it.
#[derive(Default)]
struct NeighbourCounts {
    visited: FxHashSet<Point>,
    counts: FxHashMap<Point, u32>,
}

impl NeighbourCounts {
    fn get(&self, point: Point) -> u32 {
        self.counts.get(&point).copied().unwrap_or(0)
    }

    fn add(&mut self, visited: Point, leaps: &[Point]) {
        if self.visited.insert(visited) {
            for &leap in leaps {
                *self.counts.entry(visited + leap).or_default() += 1;
            }
        }
    }
}
