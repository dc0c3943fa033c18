//! The loop that asks a [`Stepper`] for its steps, batch by batch.

use super::stepper::{StepBatch, Stepper};
use super::term_evaluator::Cut;
use crate::base::error::{Error, ErrorKind, Result};
use crate::track::{GiveUp, Stop};
use std::ops::ControlFlow::{Break, Continue};

/// The most steps in one batch, which is few enough to stay in the processor's cache.
pub const MAX_BATCH_STEPS: u64 = 1 << 14;

/// An iterator over the steps of a stepper, in batches. The batches start at one step and double in size up to a limit,
/// so that few steps are wasted if the walk is ended early.
pub struct Feed<'a> {
    pub stepper: Box<dyn Stepper + 'a>,
    pub steps_made: u64,
    pub steps_left: u64,
    pub stop: Option<Stop>,
    /// The buffer that the stepper writes to, of which each batch is a copy. The stepper would stall if it wrote step
    /// by step into memory that another core had just read.
    workspace: StepBatch,
}

impl<'a> Feed<'a> {
    /// Creates a feed of at most `steps` steps. With `None`, it goes on until the stepper stops.
    pub fn new(stepper: Box<dyn Stepper + 'a>, steps: Option<u64>) -> Self {
        Self {
            stepper,
            steps_made: 0,
            steps_left: steps.unwrap_or(u64::MAX),
            stop: None,
            workspace: StepBatch::default(),
        }
    }

    /// Returns a batch with only step 0, and an empty list of walkers. Fails if a filling finds no value for its first
    /// square.
    pub fn begin(&mut self) -> Result<StepBatch> {
        match self.stepper.first_value() {
            Continue(value) => Ok(StepBatch {
                squares: vec![self.stepper.start()],
                walkers: Vec::new(),
                values: value.into_iter().collect(),
            }),
            Break(Stop::Interrupted) => {
                Err(Error::new(ErrorKind::OutOfTime, "the time was up before the first square had a value"))
            }
            Break(Stop::GaveUp(reason)) if !matches!(reason, GiveUp::NoValue { .. }) => {
                Err(Error::new(ErrorKind::Rule, format!("the filling gave up: {reason}")))
            }
            Break(Stop::Trapped(_)) => Err(Error::new(
                ErrorKind::Rule,
                "the filling has no term: on its first square, no value passes `where`",
            )),
            Break(stop) => Err(stop.as_error().unwrap_or(Error::input("⟨data⟩ has no term for the first square"))),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.steps_left == 0 || self.stop.is_some()
    }

    /// Returns why a walk that kept `steps` steps went no further, or `None` if it simply reached its requested length.
    /// `cut` says where the term evaluator ended it, if it did. A walk that is trapped on its last requested step
    /// counts as trapped.
    pub fn ending(&mut self, cut: Option<Cut>, steps: u64) -> Option<Stop> {
        match (cut, self.stop.take()) {
            (None, None) => self.stepper.dead_end(),
            (None, stop) | (Some(Cut { stop: stop @ Some(_), .. }), _) => stop,
            (Some(_), _) if self.steps_made > steps => None,
            (Some(_), None) => self.stepper.dead_end(),
            (Some(_), stop) => stop.filter(|stop| matches!(stop, Stop::Trapped(_) | Stop::Tied(_))),
        }
    }
}

impl Iterator for Feed<'_> {
    type Item = StepBatch;

    fn next(&mut self) -> Option<StepBatch> {
        if self.is_finished() {
            return None;
        }
        let wanted = self.steps_made.clamp(1, MAX_BATCH_STEPS).min(self.steps_left) as usize;
        let batch = &mut self.workspace;
        batch.truncate(0);
        self.stop = self.stepper.advance(batch, wanted);
        self.steps_made += batch.squares.len() as u64;
        self.steps_left -= batch.squares.len() as u64;
        Some(batch.clone())
    }
}
