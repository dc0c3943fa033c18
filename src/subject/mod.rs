//! The subjects: a walk, cells and a series. Each is worked out from a [`Setup`], and has its own facts and words.

mod board_history;
mod cells;
mod explainer;
pub mod run;
mod series;
mod setup;
pub mod terms;
mod values;
mod walk;

pub use board_history::BoardHistory;
pub use explainer::Explainer;
pub use series::{Series, Term};
pub use setup::{Forecast, Setup};
pub use values::Values;

use crate::base::budget::{Allowance, StopSignal};
use crate::base::error::Result;
use crate::board::{Bounds, Point};
use crate::expr::Expr;
use crate::recipe::WrittenExpr;
use crate::track::facts::Facts;
use crate::track::{Moment, StepSet, Track};
use run::Run;
use std::sync::Arc;
use values::StepValues;

/// What has been worked out, and can be drawn. Its items are steps, squares or terms, and are counted from 0.
pub struct Subject {
    /// So far without a caption.
    pub facts: Facts,
    /// Present if it comes from a rule, or from a walk in a file.
    pub run: Option<Arc<Run>>,
    pub form: Form,
}

/// The two ways in which a subject is drawn.
pub enum Form {
    /// A walk, or cells.
    OnBoard(OnBoard),
    Series(Series),
}

/// Squares of a board, in an order.
pub struct OnBoard {
    pub track: Arc<Track>,
    pub label: Expr,
    /// Present if it is made of just so many of the board's first squares, even those that are left out.
    pub square_count: Option<u64>,
    /// Present if it has no square outside these.
    pub window: Option<Bounds>,
    /// Present if only these items are drawn.
    pub shown: Option<Arc<StepSet>>,
    /// Whether it often goes over its own lines, as a turtle does. That adds no ink, and is no detour.
    pub retraces: bool,
    pub words: Words,
}

/// What a caption and a legend call a subject on a board.
pub struct Words {
    /// Such as "the first 5000 steps".
    pub extent: String,
    /// The first sentence of a caption.
    pub opening: String,
    /// Such as "walk".
    pub whole: &'static str,
    /// Such as "step".
    pub item: &'static str,
    /// Such as "visited square". The squares of a board are not reached by moves, and have no such name.
    pub reached_square: Option<&'static str>,
    /// The title of a legend at a moment, out of so many steps.
    pub counter: fn(&Moment, u64) -> String,
}

impl OnBoard {
    fn new(track: Arc<Track>, label: Expr, words: Words) -> Self {
        Self { track, label, square_count: None, window: None, shown: None, retraces: false, words }
    }

    /// Whether a square is a part of the picture, and so may have a mark or a number.
    #[inline]
    pub fn has(&self, square: Point) -> bool {
        let numbering = self.track.tally.board.numbering;
        numbering.is_numbered(square)
            && self.square_count.is_none_or(|count| (numbering.index(square) as u64) < count)
            && self.window.is_none_or(|window| window.contains(square))
    }
}

impl Subject {
    fn of_a_run(run: Run, on_board: OnBoard) -> Self {
        Self { facts: run.facts.clone(), run: Some(run.into()), form: Form::OnBoard(on_board) }
    }

    /// The place of its last item.
    pub fn last_item(&self) -> u64 {
        match &self.form {
            Form::OnBoard(on_board) => on_board.track.tally.steps,
            Form::Series(series) => series.count - 1,
        }
    }

    pub fn track(&self) -> Option<&Track> {
        match &self.form {
            Form::OnBoard(on_board) => Some(&on_board.track),
            Form::Series(_) => None,
        }
    }

    /// Those of an expression about an item.
    pub fn values(&self, written: &WrittenExpr, allowance: Allowance) -> Result<Values<'_>> {
        let rule = self.run.as_ref().map(|run| &*run.settings.rule);
        match &self.form {
            Form::OnBoard(OnBoard { track, .. }) => {
                Ok(Values::OfSteps(StepValues::new(track, rule, written.expr.clone(), written.key, allowance)))
            }
            Form::Series(series) => series.values(written, allowance),
        }
    }

    /// Up to `count` of its first terms. Those of a board are its labels.
    pub fn terms(&self, count: u64, signal: StopSignal) -> Result<Vec<i64>> {
        match (&self.run, &self.form) {
            (Some(run), _) => run.terms(count, signal),
            (None, Form::OnBoard(on_board)) => Ok(cells::labels(on_board, count, signal)),
            (None, Form::Series(series)) => Ok(series.terms_of_the_file(count)),
        }
    }
}
