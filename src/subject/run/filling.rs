//! The stepper of a filling.

use super::stepper::{StepBatch, Stepper, WORK_PER_BATCH};
use crate::board::Point;
use crate::engine::Filler;
use crate::track::{Stop, Trap};
use std::ops::ControlFlow::{self, Break, Continue};

/// A stepper that fills the squares in the order of their numbers.
pub struct InOrder {
    pub filler: Filler,
    pub max_work: u64,
}

impl Stepper for InOrder {
    fn start(&self) -> Point {
        Point::ORIGIN
    }

    fn first_value(&mut self) -> ControlFlow<Stop, Option<i64>> {
        self.filler.fill(self.max_work).map_continue(|(_, value)| Some(value))
    }

    fn advance(&mut self, batch: &mut StepBatch, steps: usize) -> Option<Stop> {
        let spent_before = self.filler.budget().spent();
        let work_left = self.max_work.saturating_sub(spent_before);
        for step in 0..steps {
            match self.filler.fill(if step == 0 { work_left } else { WORK_PER_BATCH }) {
                Continue((square, value)) => {
                    batch.squares.push(square);
                    batch.values.push(value);
                }
                Break(Stop::Interrupted) if step > 0 => break,
                Break(stop) => return Some(stop),
            }
            if self.filler.budget().spent() - spent_before >= WORK_PER_BATCH {
                break;
            }
        }
        None
    }

    fn follow(&mut self, value: i64, batch: &mut StepBatch) -> ControlFlow<Stop, bool> {
        let work_left = self.max_work.saturating_sub(self.work_spent());
        let Some(square) = self.filler.square_if_allowed(value, work_left) else { return Continue(false) };
        self.filler.write(value)?;
        batch.squares.push(square);
        batch.values.push(value);
        Continue(true)
    }

    fn work_spent(&self) -> u64 {
        self.filler.budget().spent()
    }

    fn dead_end(&mut self) -> Option<Stop> {
        self.filler.has_ended().then(|| Stop::Trapped(Trap::default()))
    }
}
