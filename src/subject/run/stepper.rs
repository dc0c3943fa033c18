//! Steppers: the sources of a walk's squares. None knows what becomes of them.

use super::filling::InOrder;
use super::in_turn::InTurn;
use crate::base::budget::{Allowance, StopSignal};
use crate::base::error::Result;
use crate::board::Point;
use crate::engine::{Filler, LowestMover, Turtles, Walker};
use crate::recipe::Rule;
use crate::track::{Dropout, Stop};
use std::ops::ControlFlow;

/// After about this much work a stepper hands on what it has, so that progress stays live. A step that needs more is
/// put off to a batch of its own, since the steps before it may be enough.
pub const WORK_PER_BATCH: u64 = 1_000_000;

/// Some steps in a row.
#[derive(Clone, Default)]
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

    /// Appends the step whose square's number, or whose value in a filling, is `choice`, with no search for a better one.
    ///
    /// Returns false, and makes no step, unless a quick check shows that the rule allows `choice`.
    fn follow(&mut self, _choice: i64, _batch: &mut Batch) -> ControlFlow<Stop, bool> {
        ControlFlow::Continue(false)
    }

    /// Returns the work that the rule has taken so far.
    fn work_spent(&self) -> u64 {
        0
    }

    /// Fails if the stepper has stopped because its file does not follow the rule.
    fn check_input(&self) -> Result<()> {
        Ok(())
    }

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

/// Returns the stepper that follows `rule`. A placement ends when it has finished with the first `squares`, if given.
pub fn stepper_for(rule: &Rule, squares: Option<u64>, Allowance { signal, work }: Allowance) -> Box<dyn Stepper> {
    match rule.clone() {
        Rule::Walk(walk) if LowestMover::suits(&walk) => {
            Box::new(InTurn::new(LowestMover::for_a_walk(walk, signal), rule, work))
        }
        Rule::Walk(walk) => Box::new(InTurn::new(Walker::new(walk, rule.opening()[0], signal), rule, work)),
        Rule::Turtle(turtle) => Box::new(InTurn::new(Turtles::new(turtle, signal), rule, work)),
        Rule::Placement(placement) => {
            Box::new(InTurn::new(LowestMover::for_a_placement(placement, squares, signal), rule, work))
        }
        Rule::Filling(filling) => Box::new(InOrder { filler: Filler::new(filling, signal), max_work: work }),
    }
}

/// Returns a walker that can follow steps from `start` and see whether they end in a trap, if `rule` has traps to see.
pub fn trap_finder_for(rule: &Rule, start: Point, signal: StopSignal) -> Option<Walker> {
    match rule {
        Rule::Walk(walk) if walk.can_be_trapped() => Some(Walker::new(walk.clone(), start, signal)),
        _ => None,
    }
}
