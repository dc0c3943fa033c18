//! The engine: follows a rule, and yields the squares. It knows no pixels and no sequence by name.
//!
//! A [`Walker`] chooses among candidates. It keeps three things apart: the [`state::BoardState`], the
//! [`selector::CompiledRule`], and one step's [`selector::CandidateSelector`], which the finder for the moves feeds.
//! [`Turtles`], a [`LowestMover`], which makes placements, and a [`Filler`] have their own, simpler ways.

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
pub use explain::{Candidate, Explanation, Reason, Standing};
pub use failure::Failure;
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

/// The square that a step reaches, or why there is none.
pub type Outcome = ControlFlow<Stop, Point>;

/// The work after which an inner loop ends, so that its steps are handed on in time.
const WORK_PER_RUN: u64 = 1_000_000;

/// Within this many squares of the origin in x and y, no board has come to its last shell.
const SAFE_REACH: i32 = (LAST_SHELL / 2) as i32;

/// The walkers that take turns, counted from 1.
#[derive(Clone, Copy)]
pub struct Rota<'a> {
    pub walkers: &'a [u16],
    /// The index in `walkers` of the one whose turn it is.
    pub next: usize,
}

impl Rota<'_> {
    /// Returns the walker whose turn it is, and passes the turn on.
    #[inline(always)]
    pub fn take_turn(&mut self) -> u16 {
        let walker = self.walkers[self.next];
        self.next = if self.next + 1 < self.walkers.len() { self.next + 1 } else { 0 };
        walker
    }
}

/// Moves any one of several walkers, who are counted from 1.
pub trait Mover: Send {
    /// A search that needs more work than `allowance` is interrupted, and can be made again.
    fn step_by(&mut self, walker: u16, allowance: u64) -> Outcome;

    /// Moves `walker` to `square` with no search, if a check within `allowance` shows that the rule allows that step.
    ///
    /// Returns whether the step was made. A mover with no search to spare need never make one.
    fn step_if_allowed(&mut self, _walker: u16, _square: Point, _allowance: u64) -> ControlFlow<Stop, bool> {
        ControlFlow::Continue(false)
    }

    /// Why the walker has no next step, if a short look shows that the rule has none. It does not move.
    fn dead_end_of(&mut self, walker: u16) -> Option<Stop>;

    fn budget(&self) -> &Budget;

    /// How many rays of its last search were followed to their limit, and could hold the winner further out.
    fn open_rays(&self) -> u64 {
        0
    }

    /// Appends to `path` as many steps as its inner loop can make, until `path` has `length`. It leaves anything unusual,
    /// such as a trap or an error, to [`Mover::step_by`].
    fn run(&mut self, rota: Rota, path: &mut Vec<Point>, length: usize);
}
