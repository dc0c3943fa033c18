//! A rule's steps, made as they are asked for.

use crate::base::error::{Error, ErrorKind, Result};
use crate::board::{Board, Point};
use crate::recipe::{Length, Recipe};
use crate::system::{Machine, Source};
use crate::track::Stop;
use crate::track::facts::{Square, Step};
use crate::walk::Stepper;
use std::fmt;

/// The batches double from one step up to this many, so that little is made in vain.
const MAX_BATCH: u64 = 4096;

/// A lazy iterator over the steps of a rule. See [`Recipe::steps`].
pub struct Steps {
    stepper: Box<dyn Stepper>,
    board: Board,
    here: Point,
    made: u64,
    /// Lowered to the steps that there are, once the walk has stopped.
    limit: u64,
    ahead: std::vec::IntoIter<Point>,
    /// What follows the last step.
    error: Option<Error>,
}

impl Recipe {
    /// The steps of the rule, one at a time. They end when the walk is trapped or has made the recipe's
    /// `steps`, and otherwise never. If the rule fails or gives up, the last item is an error.
    ///
    /// ```
    /// let steps = walkplot::Recipe::open("A346429")?.steps()?;
    /// let squares: Vec<i64> = steps.take(4).flatten().map(|step| step.to.number).collect();
    /// assert_eq!(squares, [2, 9, 8, 7]);
    /// # Ok::<(), walkplot::Error>(())
    /// ```
    pub fn steps(&self) -> Result<Steps> {
        let setup = Source::Rule.load(self.clone(), None, &Machine::new(&()))?;
        let stepper = setup.rule_stepper();
        let limit = match self.length()? {
            Length::Steps(steps) => steps,
            Length::All | Length::Unstated => u64::MAX,
        };
        Ok(Steps {
            here: stepper.start(),
            stepper,
            board: setup.rule.board,
            made: 0,
            limit,
            ahead: Vec::new().into_iter(),
            error: None,
        })
    }
}

impl Steps {
    /// The square that the next step leaves: at first, the start.
    pub fn current(&self) -> Square {
        Square::at(self.board, self.here)
    }

    fn make_more(&mut self) {
        let mut squares = Vec::new();
        let wanted = self.made.clamp(1, MAX_BATCH).min(self.limit - self.made);
        let outcome = self.stepper.advance(&mut squares, wanted as usize);
        if !matches!(outcome, Ok(None)) {
            self.limit = self.made + squares.len() as u64;
        }
        self.error = match outcome {
            Ok(None | Some(Stop::Trapped(_))) => None,
            Ok(Some(Stop::GaveUp(reason))) => Some(Error::new(ErrorKind::Rule, format!("the walk gave up: {reason}"))),
            Err(error) => Some(error),
        };
        self.ahead = squares.into_iter();
    }
}

impl Iterator for Steps {
    type Item = Result<Step>;

    fn next(&mut self) -> Option<Result<Step>> {
        while self.ahead.len() == 0 && self.made < self.limit {
            self.make_more();
        }
        let Some(to) = self.ahead.next() else { return self.error.take().map(Err) };
        let from = std::mem::replace(&mut self.here, to);
        self.made += 1;
        Some(Ok(Step::between(self.board, self.made, from, to)))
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
