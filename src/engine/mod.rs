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
use crate::board::Point;
use crate::track::Stop;
use std::ops::ControlFlow;

/// The square that a step reaches, or why there is none.
pub type Outcome = ControlFlow<Stop, Point>;

/// Moves any one of several walkers, who are counted from 1.
pub trait Mover: Send {
    /// A search that needs more work than `allowance` is interrupted, and can be made again.
    fn step_by(&mut self, walker: u16, allowance: u64) -> Outcome;

    /// Why the walker has no next step, if a short look shows that the rule has none. It does not move.
    fn dead_end_of(&mut self, walker: u16) -> Option<Stop>;

    fn budget(&self) -> &Budget;

    /// How many rays of its last search were followed to their limit, and could hold the winner further out.
    fn open_rays(&self) -> u64 {
        0
    }

    /// Makes as many steps as it can without a search, until `path` has `length`. It is for a walker that is alone.
    fn run(&mut self, _path: &mut Vec<Point>, _length: usize) {}
}
