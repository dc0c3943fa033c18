//! The engine: follows a rule, and yields the squares. It knows no pixels and no sequence by name.
//!
//! A [`Walker`] chooses among candidates. It keeps three things apart: the [`state::BoardState`], the
//! [`selector::CompiledRule`], and one step's [`selector::CandidateSelector`], which the finder for the moves feeds.
//! [`Turtles`] and a [`Placement`] have their own, simpler ways.

mod adjacent_run;
mod attacks;
mod batch;
mod bit_planes;
mod chronicle;
mod classify;
mod explain;
mod factors;
mod failure;
mod find;
mod grid;
mod move_order;
mod move_table;
mod placement;
mod plan;
mod scout;
mod selector;
mod sieve_cache;
mod state;
mod table_run;
mod turtle;
mod unfiltered_run;
mod verdicts;
mod walker;

pub use chronicle::Chronicle;
pub use explain::{Candidate, Explanation, Reason, Standing};
pub use failure::Failure;
pub use find::RAY_LENGTH;
pub use placement::Placement;
pub use turtle::{Steering, Turtles};
pub use walker::{Objection, Walker};

use crate::base::error::Result;
use crate::board::Point;
use crate::track::Stop;
use std::ops::ControlFlow;

/// After about this many evaluations a stepper hands back, so that progress stays live.
pub const WORK_PER_CALL: u64 = 200_000;

/// The square that a step reaches, or why there is none.
pub type Outcome = ControlFlow<Stop, Point>;

/// Moves any one of several walkers, who are counted from 1.
pub trait Mover: Send {
    fn step_by(&mut self, walker: u16) -> Result<Outcome>;

    /// Present if the walker has no next step. It does not move.
    fn blockers_of(&mut self, walker: u16) -> Option<Vec<Point>>;

    /// About how many evaluations it has made since it was last asked.
    fn take_work(&mut self) -> u64;

    /// How many rays found nothing within [`RAY_LENGTH`] squares.
    fn endless_rays(&self) -> u64 {
        0
    }
}
