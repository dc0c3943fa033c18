//! Steppers: the sources of a walk's squares. None knows what becomes of them.

use super::filling::InOrder;
use super::in_turn::InTurn;
use crate::base::budget::Allowance;
use crate::board::Point;
use crate::engine::{Filler, LowestMover, Turtles, Walker};
use crate::recipe::{Rule, WalkerKind};
use crate::track::{Dropout, Stop};
use std::ops::ControlFlow;
use std::sync::Arc;

/// After about this much work a stepper hands on what it has, so that progress stays live. A step that needs more is
/// put off to a batch of its own, since the steps before it may be enough.
pub const WORK_PER_BATCH: u64 = 1_000_000;

/// Some steps in a row.
#[derive(Default)]
pub struct Batch {
    pub squares: Vec<Point>,
    /// Whose each is, if there are several walkers.
    pub walkers: Vec<u16>,
    /// What is written on each, in a filling.
    pub values: Vec<i64>,
}

impl Batch {
    pub fn truncate(&mut self, steps: usize) {
        self.squares.truncate(steps);
        self.walkers.truncate(steps);
        self.values.truncate(steps);
    }
}

pub trait Stepper: Send {
    /// The square of step 0.
    fn start(&self) -> Point;

    /// What a filling writes on that. It is asked once, before any other step.
    fn first_value(&mut self) -> ControlFlow<Stop, Option<i64>> {
        ControlFlow::Continue(None)
    }

    /// Appends up to `steps` more steps, and fewer if they are slow to find or the walk stops.
    fn advance(&mut self, batch: &mut Batch, steps: usize) -> Option<Stop>;

    /// Why the walk has no next step, if it has none.
    fn dead_end(&mut self) -> Option<Stop>;

    /// The walkers of a team that have been found trapped.
    fn dropouts(&self) -> Vec<Dropout> {
        Vec::new()
    }

    /// As [`Mover::open_rays`](crate::engine::Mover::open_rays).
    fn open_rays(&self) -> u64 {
        0
    }
}

/// The one that follows a rule. A placement may be for just so many `squares`.
pub fn stepper_for(rule: Arc<Rule>, squares: Option<u64>, Allowance { signal, work }: Allowance) -> Box<dyn Stepper> {
    let start = rule.start[0];
    match rule.walker_kind.clone() {
        WalkerKind::Choice if !LowestMover::suits(&rule) => {
            Box::new(InTurn::new(Walker::new(rule.clone(), start, signal), &rule, work))
        }
        WalkerKind::Filling(filling) => {
            Box::new(InOrder { filler: Filler::new(rule, filling, signal), max_work: work })
        }
        WalkerKind::Turtle { turn, forward } => {
            Box::new(InTurn::new(Turtles::new(rule.clone(), turn, forward, signal), &rule, work))
        }
        WalkerKind::Choice | WalkerKind::Placement(_) => {
            Box::new(InTurn::new(LowestMover::new(rule.clone(), squares, signal), &rule, work))
        }
    }
}
