//! The subjects: a walk, cells and a series. Each is worked out from a [`Setup`], and has its own facts and words.

mod board_history;
mod cells;
mod explainer;
pub mod run;
mod series;
mod setup;
mod summary;
pub mod terms;
mod values;
mod walk;

pub use board_history::BoardHistory;
pub use cells::{CellExpression, CellStore, Cells};
pub use explainer::{DecidingValues, Explainer};
pub use series::{Series, Term};
pub use setup::{Forecast, LeastExtent, Setup};
pub use values::Values;
pub use walk::WalkSubject;

use crate::base::budget::{Allowance, StopSignal};
use crate::base::error::Result;
use crate::board::{Bounds, Point};
use crate::expr::Expr;
use crate::recipe::WrittenExpr;
use crate::render::scene::explorer::Readout;
use crate::track::facts::Facts;
use crate::track::{Moment, StepSet, Track};
use run::Run;
use std::sync::Arc;
use values::StepValues;

/// What a job has computed, and can draw. Its items are steps, squares or terms, and are counted from 0.
pub enum Subject {
    Walk(WalkSubject),
    Cells(Cells),
    Series(Series),
}

/// What a walk and cells have in common: squares of a board, reached in an order.
pub struct OnBoard {
    pub track: Arc<Track>,
    pub label: Expr,
    /// Present if it is made of just so many of the board's first squares, even those that are left out.
    pub square_count: Option<u64>,
    /// Present if it has no square outside these.
    pub window: Option<Bounds>,
    /// Present if only these items are drawn.
    pub shown: Option<Arc<StepSet>>,
    /// Whether the walk may go over its own lines. That adds no ink, and is no detour.
    pub retraces: bool,
    pub words: Words,
}

/// What a caption and a legend call a subject on a board.
pub struct Words {
    /// Such as "the first 5000 steps".
    pub extent: String,
    /// How large the subject is, such as "5,000 steps" or "100 pieces".
    pub size: String,
    /// The first sentence of a caption.
    pub opening: String,
    /// The first sentences of a caption before the last step, in which `{step}` stands for the number of steps so far.
    pub under_way: String,
    /// Such as "step".
    pub item: &'static str,
    /// Such as "visited square". The squares of a board are not reached by moves, and have no such name.
    pub reached_square: Option<&'static str>,
    /// What the page to zoom into says about a square.
    pub readout: Readout,
    /// The title of a legend at a moment, out of so many steps.
    pub counter: fn(&Moment, u64) -> String,
}

impl Words {
    /// Returns the sentence of a caption that describes the heads of a walk that is under way.
    pub fn heads(walkers: u16) -> String {
        format!("A small square shows where {} stands.", if walkers > 1 { "each walker" } else { "it" })
    }

    /// Returns the sentence that opens [`Words::under_way`](field@Words::under_way), for a subject called `noun`.
    fn under_way(noun: &str, ending: &Moment) -> String {
        format!("The picture shows the {noun} after step {{step}} of {}.", ending.steps)
    }
}

impl OnBoard {
    fn new(track: Arc<Track>, label: Expr, words: Words) -> Self {
        Self { track, label, square_count: None, window: None, shown: None, retraces: false, words }
    }

    /// Returns how many squares the subject is made of, counting those that are left out, or 0 if that is not fixed.
    pub fn spanned_squares(&self) -> u64 {
        self.window.map(Bounds::area).into_iter().chain(self.square_count).min().unwrap_or(0)
    }

    /// Whether a square is a part of the picture, and so may have a mark or a number.
    #[inline]
    pub fn has(&self, square: Point) -> bool {
        let numbering = self.track.tally.board.numbering;
        numbering.is_numbered(square)
            && self.square_count.is_none_or(|count| (numbering.index(square) as u64) < count)
            && self.window.is_none_or(|window| window.contains(square))
    }

    /// Keeps those of the `squares` of one row, from left to right, that it [has](OnBoard::has).
    pub fn retain_its_own(&self, squares: &mut Vec<Point>) {
        let numbering = self.track.tally.board.numbering;
        // The board, its shells and the window are convex, so a row lies in whichever of those hold both of its ends.
        let is_well_inside = |&square: &Point| {
            let is_in_a_whole_shell = |count| numbering.shell_start(numbering.shell(square) + 1) as u64 <= count;
            self.has(square) && self.square_count.is_none_or(is_in_a_whole_shell)
        };
        if !(squares.first().is_some_and(is_well_inside) && squares.last().is_some_and(is_well_inside)) {
            squares.retain(|&square| self.has(square));
        }
    }
}

impl Subject {
    /// Returns the facts, which have no caption yet.
    pub fn facts(&self) -> &Facts {
        match self {
            Self::Walk(walk) => &walk.run.facts,
            Self::Cells(cells) => &cells.facts,
            Self::Series(series) => &series.facts,
        }
    }

    /// Returns the run that the subject comes from. A board and the terms of a file have none.
    pub fn run(&self) -> Option<&Arc<Run>> {
        match self {
            Self::Walk(walk) => Some(&walk.run),
            Self::Cells(cells) => cells.run.as_ref(),
            Self::Series(series) => series.run(),
        }
    }

    /// Returns the subject's squares, or `None` for a series.
    pub fn on_board(&self) -> Option<&OnBoard> {
        match self {
            Self::Walk(WalkSubject { on_board, .. }) | Self::Cells(Cells { on_board, .. }) => Some(on_board),
            Self::Series(_) => None,
        }
    }

    /// Returns the values of an expression about each item, in order.
    pub fn values(&self, written: &WrittenExpr, allowance: Allowance) -> Result<Values<'_>> {
        match self {
            Self::Walk(WalkSubject { on_board, .. }) | Self::Cells(Cells { on_board, .. }) => {
                let rule = self.run().map(|run| &run.settings.rule);
                StepValues::new(&on_board.track, rule, written.expr.clone(), written.key, allowance)
                    .map(Values::OfSteps)
            }
            Self::Series(series) => series.values(written, allowance),
        }
    }

    /// Returns up to `count` of the first terms. The terms of a board are its labels.
    pub fn terms(&self, count: u64, signal: StopSignal) -> Result<Vec<i64>> {
        match self {
            Self::Walk(walk) => walk.run.terms(count, signal),
            Self::Cells(cells) => cells.terms(count, signal),
            Self::Series(series) => series.terms(count, signal),
        }
    }
}
