//! The engine, which follows a rule and yields the squares. It knows nothing of pixels, and no sequence by name.
//!
//! A [`Walker`] chooses each step among candidates. It has three separate parts: the [`state::WalkBoard`], the
//! [`selector::CompiledRule`], and one step's [`selector::CandidateSelector`], to which a *finder* offers the squares
//! that the moves reach. [`Turtles`], a [`LowestMover`], which makes placements, and a [`Filler`] are simpler engines.
//!
//! A square is *open* if it is on the board and may still be taken, and otherwise *closed*. A *tier* is a candidate's
//! priority before `rank`, such as its squared distance, and a *hit* is a candidate that passes `where`. The module
//! [`plan`] defines *feature*, *class* and *gate*.

mod attacks;

mod bit_planes;
mod classify;
mod explain;
mod factors;
mod failure;
mod filling;
mod find;
mod grid;
mod history;
mod lowest;
mod move_table;
mod plan;
mod prefetcher;
mod runs;
mod selector;

mod state;

mod turtle;

mod verdicts;
mod walker;

pub use attacks::Attacks;
pub use explain::{Explanation, JudgedSquare, Reason, Standing};
pub use failure::KeyFault;
pub use filling::Filler;
pub use find::ray_length;
pub use history::HistoryKeeper;
pub use lowest::LowestMover;
pub use turtle::{Steering, Turtles};
pub use walker::{Objection, Walker};

use crate::base::budget::Budget;
use crate::board::{LAST_SHELL, Point};
use crate::track::Stop;
use std::ops::ControlFlow;

/// The result of trying to make a step: the square that it reaches, or the reason that the walk stops.
pub type Outcome = ControlFlow<Stop, Point>;

/// The units of work after which a fast inner loop returns, so that its steps reach the caller promptly.
const WORK_PER_RUN: u64 = 1_000_000;

/// An exclusive bound on |x| and |y| below which a square is within [`LAST_SHELL`] on every board. The fast loops stop
/// before they reach it.
const SAFE_REACH: i32 = (LAST_SHELL / 2) as i32;

/// The cyclic order in which walkers take turns. Walkers are numbered from 1.
#[derive(Clone, Copy)]
pub struct Rota<'a> {
    pub walkers: &'a [u16],
    /// The index in `walkers` of the one whose turn it is.
    pub next: usize,
}

impl Rota<'_> {
    /// Returns the walker whose turn it is, and advances to the next walker.
    #[inline(always)]
    pub fn take_turn(&mut self) -> u16 {
        let walker = self.walkers[self.next];
        self.next = if self.next + 1 < self.walkers.len() { self.next + 1 } else { 0 };
        walker
    }
}

/// An engine that makes the steps of one or more walkers, which are numbered from 1.
pub trait Mover: Send {
    /// Makes the next step of `walker`. A search that needs more work than `allowance` is interrupted, and can be
    /// retried.
    fn step_by(&mut self, walker: u16, allowance: u64) -> Outcome;

    /// Moves `walker` to `square` with no search, if a check within `allowance` shows that the rule allows that step.
    /// It does not check that the rule would choose it.
    ///
    /// Returns whether the step was made. A mover for which this would save no time may always return false.
    fn step_if_allowed(&mut self, _walker: u16, _square: Point, _allowance: u64) -> ControlFlow<Stop, bool> {
        ControlFlow::Continue(false)
    }

    /// Returns the reason that `walker` has no next step, if a brief search proves that it has none. The walker does
    /// not move.
    fn dead_end_of(&mut self, walker: u16) -> Option<Stop>;

    fn budget(&self) -> &Budget;

    /// Returns the number of rays that the last search followed to its limit, and that might contain the winner further
    /// out.
    fn open_rays(&self) -> u64 {
        0
    }

    /// Appends steps to `path` with a fast inner loop, until `path` has `length` squares at most. The loop stops early
    /// at anything unusual, such as a trap or an error, and leaves that to [`Mover::step_by`].
    fn run(&mut self, rota: Rota, path: &mut Vec<Point>, length: usize);
}
