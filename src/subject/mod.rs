//! The things that can be drawn: a walk, cells and a series. Each is computed from a [`Setup`], and has its own facts
//! and caption words.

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
pub use values::ItemValues;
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

/// The computed result that a job draws. It consists of items (steps, squares or terms), which are counted from 0.
pub enum Subject {
    Walk(WalkSubject),
    Cells(Cells),
    Series(Series),
}

/// The data that a walk and cells have in common: squares of a board, reached in some order.
pub struct OnBoard {
    pub track: Arc<Track>,
    pub label: Expr,
    /// The subject is limited to this many of the board's lowest-numbered squares, including empty ones. It is `None`
    /// if there is no such limit.
    pub square_count: Option<u64>,
    /// The bounds outside which the subject has no squares, or `None` if it has no such limit.
    pub window: Option<Bounds>,
    /// The steps to draw, or `None` to draw all of them.
    pub shown: Option<Arc<StepSet>>,
    /// Whether the walk's rule lets it revisit squares, and so go over its own lines. A retraced line does not make the
    /// picture denser, and such a walk has no detours marked.
    pub retraces: bool,
    /// Whether the walk's rule lets it return to a square by any move, and not only by backing out of a trap.
    pub recrosses: bool,
    /// Whether a walker is trapped on a square from which some of its leaps would leave the board.
    pub is_trapped_by_the_edge: bool,
    pub words: Words,
}

/// The phrases that captions and legends use for a subject on a board.
pub struct Words {
    /// The part of the subject that is shown, such as "the first 5000 steps".
    pub extent: String,
    /// How large the subject is, such as "5,000 steps" or "100 pieces".
    pub size: String,
    /// The first sentence of a caption.
    pub opening: String,
    /// The opening of the caption for a moment before the last step, in which `{step}` stands for the number of steps
    /// so far.
    pub under_way: String,
    /// The noun for one item of the subject, such as "step".
    pub item: &'static str,
    /// The noun for a square that a step has reached, such as "visited square" or "square with a piece", or `None` for
    /// a filling or a board.
    pub reached_square: Option<&'static str>,
    /// What the HTML viewer shows about the square under the pointer.
    pub readout: Readout,
    /// Returns the title of the legend at a given moment. The second argument is the total number of steps.
    pub counter: fn(&Moment, u64) -> String,
}

impl Words {
    /// Returns the sentence of a caption that says that a small square marks where each walker stands.
    pub fn heads(walkers: u16) -> String {
        format!("A small square shows where {} stands.", if walkers > 1 { "each walker" } else { "it" })
    }

    /// Returns the first sentence of the caption for an unfinished subject called `noun`, with `{step}` as a
    /// placeholder for the number of steps so far.
    fn under_way(noun: &str, ending: &Moment) -> String {
        format!("The picture shows the {noun} after step {{step}} of {}.", ending.steps)
    }
}

impl OnBoard {
    fn new(track: Arc<Track>, label: Expr, words: Words) -> Self {
        Self {
            track,
            label,
            square_count: None,
            window: None,
            shown: None,
            retraces: false,
            recrosses: false,
            is_trapped_by_the_edge: false,
            words,
        }
    }

    /// Returns how many squares the subject spans, including empty ones: the lesser of its window's area and
    /// `square_count`, or 0 if it has neither.
    pub fn spanned_squares(&self) -> u64 {
        self.window.map(Bounds::area).into_iter().chain(self.square_count).min().unwrap_or(0)
    }

    /// Returns whether `square` is on the board and within the subject's window and count of squares, and so may have a
    /// mark or a number.
    #[inline]
    pub fn has(&self, square: Point) -> bool {
        let numbering = self.track.tally.board.numbering;
        numbering.is_numbered(square)
            && self.square_count.is_none_or(|count| (numbering.index(square) as u64) < count)
            && self.window.is_none_or(|window| window.contains(square))
    }

    /// Removes from `squares` those that are not [part of the picture](OnBoard::has). The squares must be in one row,
    /// from left to right.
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

    /// Returns the values that the expression `written` has on each item, in order.
    pub fn values(&self, written: &WrittenExpr, allowance: Allowance) -> Result<ItemValues<'_>> {
        match self {
            Self::Walk(WalkSubject { on_board, .. }) | Self::Cells(Cells { on_board, .. }) => {
                let rule = self.run().map(|run| &run.settings.rule);
                StepValues::new(&on_board.track, rule, written.expr.clone(), written.key, allowance)
                    .map(ItemValues::OfSteps)
            }
            Self::Series(series) => series.values(written, allowance),
        }
    }

    /// Returns the first terms, at most `count` of them. The terms of a board are the labels of the squares that pass
    /// its condition.
    pub fn terms(&self, count: u64, signal: StopSignal) -> Result<Vec<i64>> {
        match self {
            Self::Walk(walk) => walk.run.terms(count, signal),
            Self::Cells(cells) => cells.terms(count, signal),
            Self::Series(series) => series.terms(count, signal),
        }
    }
}
