//! A rule's steps, made as they are asked for.

use crate::base::budget::{StopSignal, UNLIMITED};
use crate::base::error::{Error, Result};
use crate::board::{Board, Point};
use crate::job::system::{Machine, Source};
use crate::recipe::{Length, Recipe};
use crate::subject::run::{Batch, Stepper, TermEvaluator, Wanted, stepper_for};
use crate::track::facts::{Square, Step};
use crate::track::{Heads, Stop};
use std::fmt;

/// The batches double from one step up to this many, so that little is made in vain.
const MAX_BATCH: u64 = 4096;

/// A lazy iterator over the steps of a rule. See [`Recipe::steps`].
pub struct Steps {
    stepper: Box<dyn Stepper>,
    /// Present if what is listed can end the walk.
    evaluator: Option<TermEvaluator>,
    board: Board,
    heads: Heads,
    here: Point,
    made: u64,
    /// Lowered to the steps that there are, once the walk has stopped.
    limit: u64,
    ahead: std::vec::IntoIter<Step>,
    /// What follows the last step.
    error: Option<Error>,
}

impl Recipe {
    /// The steps of the rule, one at a time. They end when the walk is trapped, or at the recipe's `steps`,
    /// `terms` or `until`, and otherwise never. If the rule fails or gives up, the last item is an error.
    ///
    /// ```
    /// let steps = walkplot::Recipe::open("A346429")?.steps()?;
    /// let squares: Vec<i64> = steps.take(4).flatten().map(|step| step.to.number).collect();
    /// assert_eq!(squares, [2, 9, 8, 7]);
    /// # Ok::<(), walkplot::Error>(())
    /// ```
    pub fn steps(&self) -> Result<Steps> {
        let setup = Source::Rule.read(self.clone(), None, &Machine::unattended())?;
        let stepper = stepper_for(setup.rule.clone(), StopSignal::default(), UNLIMITED);
        let start = stepper.start();
        let can_end_early = setup.term_limit.is_some() || self.has_any(&["until", "data"]);
        let mut evaluator =
            can_end_early.then(|| setup.term_evaluator(start, Wanted::default(), StopSignal::default()));
        let limit = match evaluator.as_mut().and_then(|evaluator| evaluator.take(&[start], &[])) {
            Some(cut) => cut.stop.and_then(|stop| stop.as_error()).map_or(Ok(0), Err)?,
            None if self.length()? == Length::Unstated => u64::MAX,
            None => setup.steps.unwrap_or(u64::MAX),
        };
        Ok(Steps {
            stepper,
            evaluator,
            board: setup.rule.board,
            heads: Heads::new(setup.rule.formation(), start),
            here: start,
            made: 0,
            limit,
            ahead: Vec::new().into_iter(),
            error: None,
        })
    }
}

impl Steps {
    /// The square that the last step reached: at first, the start.
    pub fn current(&self) -> Square {
        Square::at(self.board, self.here)
    }

    fn make_more(&mut self) {
        let mut batch = Batch::default();
        let wanted = self.made.clamp(1, MAX_BATCH).min(self.limit - self.made);
        let mut stop = self.stepper.advance(&mut batch, wanted as usize);
        if let Some(cut) = self.evaluator.as_mut().and_then(|evaluator| evaluator.take(&batch.squares, &batch.walkers))
        {
            batch.squares.truncate(cut.kept);
            stop = cut.stop.or(Some(Stop::Until));
        }
        if let Some(stop) = stop {
            self.limit = self.made + batch.squares.len() as u64;
            self.error = stop.as_error();
        }
        let step = |(place, &to): (usize, &Point)| {
            let from = self.heads.move_to(batch.walkers.get(place).copied().unwrap_or(1), to);
            Step::between(self.board, self.made + 1 + place as u64, from, to)
        };
        self.ahead = Vec::from_iter(batch.squares.iter().enumerate().map(step)).into_iter();
    }
}

impl Iterator for Steps {
    type Item = Result<Step>;

    fn next(&mut self) -> Option<Result<Step>> {
        while self.ahead.len() == 0 && self.made < self.limit {
            self.make_more();
        }
        let Some(step) = self.ahead.next() else { return self.error.take().map(Err) };
        self.here = step.to.point();
        self.made += 1;
        Some(Ok(step))
    }
}

impl std::iter::FusedIterator for Steps {}

impl fmt::Debug for Steps {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Steps")
            .field("made", &self.made)
            .field("current", &self.current())
            .finish_non_exhaustive()
    }
}
