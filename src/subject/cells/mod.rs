//! Cells: occupied squares with no path between them. They are the pieces of a placement, a filling, or the squares of a
//! board.

pub mod board;
mod expression;
pub mod filling;
pub mod placement;

pub use expression::CellExpression;

use super::OnBoard;
use super::run::Run;
use crate::base::budget::StopSignal;
use crate::base::error::Result;
use crate::board::{CellGrid, Point};
use crate::expr::{Var, Vars};
use crate::recipe::PlacementRule;
use crate::track::CellSums;
use crate::track::facts::Facts;
use std::sync::Arc;

/// A subject that is drawn as filled squares: a placement, a filling or a board.
pub struct Cells {
    /// The run of a placement or a filling. A board has none.
    pub run: Option<Arc<Run>>,
    pub facts: Facts,
    pub on_board: OnBoard,
    pub store: CellStore,
    /// The last step whose square is in the picture. A placement may put later pieces beyond the squares that were
    /// asked for.
    pub last_shown_step: u64,
    /// The rule of a placement, whose pieces attack other squares, or `None` for a filling or a board.
    pub attackers: Option<Arc<PlacementRule>>,
    /// The first squares of a board that pass its condition, as many as terms were requested. It is empty for a
    /// placement or a filling.
    first_squares: Vec<Point>,
}

/// What is kept for each occupied square.
#[derive(Clone)]
pub enum CellStore {
    /// Nothing, since no picture is wanted.
    Nothing,
    /// Only that the square is occupied, which is recorded in the track's set of visited squares.
    Squares,
    /// The number of the walker whose piece is on the square.
    Walkers(Arc<CellGrid>),
    /// The step that put a piece on the square.
    Steps(Arc<CellGrid>),
    /// The value that a filling wrote on the square.
    Values(Arc<CellGrid>),
    /// Only totals over blocks of squares.
    Sums(Arc<CellSums>),
}

impl Cells {
    fn from_run(run: Run, on_board: OnBoard, store: CellStore) -> Self {
        Self {
            last_shown_step: run.facts.steps,
            facts: run.facts.clone(),
            run: Some(run.into()),
            on_board,
            store,
            attackers: None,
            first_squares: Vec::new(),
        }
    }

    /// Returns the first terms, at most `count` of them. The terms of a board are the labels of its squares, up to the
    /// first label that has no value.
    pub(super) fn terms(&self, count: u64, signal: StopSignal) -> Result<Vec<i64>> {
        if let Some(run) = &self.run {
            return run.terms(count, signal);
        }
        let OnBoard { track, label, .. } = &self.on_board;
        let squares = match track.steps() {
            Some(steps) => steps.with_the_start().map(|segment| segment.to).take(count as usize).collect(),
            None => self.first_squares.clone(),
        };
        let mut vars = Vars::stopping_at(signal);
        let label_on = |square| {
            vars.set_square(Var::CANDIDATE, track.tally.board.number_of(square), square);
            label.eval(&vars).ok()
        };
        Ok(squares.into_iter().map_while(label_on).collect())
    }
}
