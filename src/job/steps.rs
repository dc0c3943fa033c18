//! An iterator that computes the steps of a rule on demand.

use super::system::{Machine, Source};
use crate::base::budget::{Allowance, StopSignal};
use crate::base::error::Result;
use crate::board::{Board, Point};
use crate::recipe::Recipe;
use crate::subject::run::{Feed, TermEvaluator, Wanted};
use crate::track::facts::{Square, Step};
use crate::track::{Heads, Stop};
use std::fmt;

/// A lazy iterator over the steps of a rule. See [`Recipe::steps`].
pub struct Steps {
    feed: Feed<'static>,
    /// The evaluator that computes the terms in order to detect an early end, or `None` if no `until`, `data` or count
    /// of terms can end the walk.
    evaluator: Option<TermEvaluator>,
    board: Board,
    heads: Heads,
    here: Point,
    made: u64,
    ahead: std::vec::IntoIter<Step>,
}

impl Recipe {
    /// Returns a lazy iterator over the steps of the rule.
    ///
    /// It ends when the walk is trapped or tied, at the end of a `data` file, or at a limit that the recipe sets, such
    /// as `steps`, `terms` or `until`. No default limit applies, so it may be endless. If the rule fails or gives up,
    /// the last item is an error.
    ///
    /// ```
    /// let mut squares = Vec::new();
    /// for step in walkplot::Recipe::open("A346429")?.steps()?.take(4) {
    ///     squares.push(step?.to.number);
    /// }
    /// assert_eq!(squares, [2, 9, 8, 7]);
    /// # Ok::<(), walkplot::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the recipe has a mistake, if it describes a board or a graph, if it needs an input file of squares, or
    /// if the rule fails on its first square.
    pub fn steps(&self) -> Result<Steps> {
        let setup = Source::Rule.read(self.clone(), &Default::default(), &Machine::unattended())?;
        let settings = setup.run_settings("a list of steps")?;
        let rule = &settings.rule;
        let stepper = settings.stepper_of_the_rule(Allowance::until(StopSignal::default()));
        let start = stepper.start();
        let limit = if settings.has_default_length { None } else { settings.steps() };
        let mut feed = Feed::new(stepper, limit);
        let mut evaluator =
            settings.can_end_early().then(|| settings.term_evaluator(start, Wanted::default(), StopSignal::default()));
        let step_zero = feed.begin()?;
        if let Some(cut) = evaluator.as_mut().and_then(|evaluator| evaluator.take(&step_zero)) {
            if let Some(error) = cut.stop.and_then(|stop| stop.as_error()) {
                return Err(error);
            }
            feed.steps_left = 0;
        }
        let heads = Heads::new(rule.core().formation, start);
        Ok(Steps {
            feed,
            evaluator,
            board: rule.core().board,
            heads,
            here: start,
            made: 0,
            ahead: Vec::new().into_iter(),
        })
    }
}

impl Steps {
    /// Returns the square that the latest step reached, or the starting square before any step.
    pub fn current(&self) -> Square {
        Square::at(self.board, self.here)
    }

    /// Computes the next batch of steps into `ahead`. Returns `None` if the walk had already ended.
    fn make_more(&mut self) -> Option<()> {
        let mut batch = self.feed.next()?;
        if let Some(cut) = self.evaluator.as_mut().and_then(|evaluator| evaluator.take(&batch)) {
            batch.truncate(cut.kept);
            self.feed.stop = cut.stop.or(Some(Stop::Until));
        }
        let step = |(position, &to): (usize, &Point)| {
            let from = self.heads.move_to(batch.walkers.get(position).copied().unwrap_or(1), to);
            Step::between(self.board, self.made + 1 + position as u64, from, to)
        };
        self.ahead = batch.squares.iter().enumerate().map(step).collect::<Vec<_>>().into_iter();
        Some(())
    }
}

impl Iterator for Steps {
    type Item = Result<Step>;

    fn next(&mut self) -> Option<Result<Step>> {
        while self.ahead.len() == 0 && self.make_more().is_some() {}
        let Some(step) = self.ahead.next() else {
            self.feed.steps_left = 0;
            return self.feed.stop.take()?.as_error().map(Err);
        };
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
