//! Steppers, which produce the squares of a run and know nothing of how those are used.

use super::filling::InOrder;
use super::in_turn::InTurn;
use crate::base::budget::{Allowance, StopSignal};
use crate::base::error::Result;
use crate::board::Point;
use crate::engine::{Filler, LowestMover, Turtles, Walker};
use crate::recipe::Rule;
use crate::track::{Dropout, Stop};
use std::ops::ControlFlow;

/// The approximate units of work after which a stepper returns its batch, so that progress is still reported. A step
/// that needs more is deferred to its own batch, since the steps before it may be enough.
pub const WORK_PER_BATCH: u64 = 1_000_000;

/// Consecutive steps of a run, each given by the square that it reaches.
#[derive(Clone, Default)]
pub struct StepBatch {
    pub squares: Vec<Point>,
    /// The 1-based walker that made each step. It is empty if there is only one walker, and in the batch of step 0.
    pub walkers: Vec<u16>,
    /// The value that each step wrote. It is empty unless the rule is a filling.
    pub values: Vec<i64>,
}

impl StepBatch {
    pub fn truncate(&mut self, steps: usize) {
        self.squares.truncate(steps);
        self.walkers.truncate(steps);
        self.values.truncate(steps);
    }
}

/// A source of the steps of a run, such as a rule's engine or a file.
pub trait Stepper: Send {
    /// Returns the square of step 0.
    fn start(&self) -> Point;

    /// Returns the value that a filling writes at step 0, or `None` for any other rule. It is called once, before any
    /// other step.
    fn first_value(&mut self) -> ControlFlow<Stop, Option<i64>> {
        ControlFlow::Continue(None)
    }

    /// Appends up to `steps` more steps to `batch`, or fewer if they are slow to find. Returns the reason if the walk
    /// has stopped.
    fn advance(&mut self, batch: &mut StepBatch, steps: usize) -> Option<Stop>;

    /// Appends the step whose square's number, or whose value in a filling, is `choice`, with no search for a better one.
    ///
    /// Returns false, and makes no step, unless a quick check shows that the rule allows `choice`.
    fn follow(&mut self, _choice: i64, _batch: &mut StepBatch) -> ControlFlow<Stop, bool> {
        ControlFlow::Continue(false)
    }

    /// Returns the units of work spent on the rule so far.
    fn work_spent(&self) -> u64 {
        0
    }

    /// Fails if the stepper has stopped because its file does not follow the rule.
    fn check_input(&self) -> Result<()> {
        Ok(())
    }

    /// Returns why the walk has no next step, or `None` if it may have one.
    fn dead_end(&mut self) -> Option<Stop>;

    /// Returns the walkers that have been found to be trapped, in the order in which they dropped out.
    fn dropouts(&self) -> Vec<Dropout> {
        Vec::new()
    }

    /// Returns the number of rays that the last search followed to its limit, and that might hold the next square
    /// further out. See [`Mover::open_rays`](crate::engine::Mover::open_rays).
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

/// Returns a walker that can follow steps from `start` and see whether they end in a trap, or `None` unless `rule` is a
/// walk that chooses among moves and can be trapped.
pub fn trap_finder_for(rule: &Rule, start: Point, signal: StopSignal) -> Option<Walker> {
    match rule {
        Rule::Walk(walk) if walk.can_be_trapped() => Some(Walker::new(walk.clone(), start, signal)),
        _ => None,
    }
}
