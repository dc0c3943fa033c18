//! Consumes the batches of steps from a [`Feed`], which runs on its own thread if the host allows that.

use super::feed::{Feed, MAX_BATCH_STEPS};
use super::stepper::StepBatch;
use super::term_evaluator::{Cut, TermEvaluator, Wanted};
use crate::base::budget::{StopSignal, UNLIMITED};
use crate::base::error::Result;
use crate::base::host::Host;
use crate::base::progress::Stage;
use crate::board::Point;
use crate::subject::terms::Entries;
use crate::track::{Keep, Recorder, Tally, WrittenValues};
use std::sync::mpsc::sync_channel;
use std::thread;

const BATCHES_IN_FLIGHT: usize = 16;

/// A callback that receives the terms of a run as they are computed.
pub type Sink<'a> = &'a mut dyn FnMut(&Entries) -> Result<()>;

/// What the caller needs from one run of a rule.
pub struct Request<'a> {
    pub keep: Keep,
    /// The number of initial terms to keep.
    pub terms: u64,
    /// A callback that receives every term, if the caller wants them all.
    pub sink: Option<Sink<'a>>,
    /// Whether `sink` also needs a CSV row for every step.
    pub has_rows: bool,
    /// The squares whose first visits are to be reported.
    pub find: &'a [Point],
    /// A callback that is run after each batch of steps, and returns an error to abort a run that has grown too large
    /// to be of use.
    pub check_growth: &'a dyn Fn(&Tally) -> Result<()>,
    /// The most units of work to spend on the steps, and separately on the terms. The walk then ends with the steps
    /// that it has.
    pub max_work: u64,
}

impl Request<'_> {
    pub fn new(keep: Keep) -> Self {
        Self { keep, terms: 0, sink: None, has_rows: false, find: &[], check_growth: &|_| Ok(()), max_work: UNLIMITED }
    }

    pub(super) fn wanted(&self) -> Wanted {
        Wanted { terms: if self.sink.is_some() { u64::MAX } else { self.terms }, rows: self.has_rows }
    }
}

/// Passes each batch of a run's steps to the term evaluator, the recorder and the caller's callbacks.
pub struct Intake<'a, 'b> {
    pub request: Request<'a>,
    pub evaluator: TermEvaluator,
    pub recorder: Recorder,
    /// The running statistics of a filling's values, or `None` if the rule writes no values.
    pub values: Option<WrittenValues>,
    pub terms: Vec<i64>,
    pub watcher: &'b mut dyn FnMut(&StepBatch),
    pub host: &'b dyn Host,
    /// Whether the stepper may run on a thread of its own.
    pub may_use_a_second_thread: bool,
    /// The signal that stops the stepper when it is raised.
    pub signal: StopSignal,
    pub expected_steps: Option<u64>,
    /// Where the term evaluator ended the walk, or `None` if it has not.
    pub cut: Option<Cut>,
}

impl Intake<'_, '_> {
    pub fn take_all(&mut self, feed: &mut Feed) -> Result<()> {
        let start = feed.begin().or_else(|error| self.host.checkpoint(Stage::Walking, 0, None).and(Err(error)))?;
        self.list(&start)?;
        if let Some(&first) = start.values.first() {
            let numbering = self.recorder.tally.board.numbering;
            let awaited = self.request.find.iter().map(|&square| numbering.index(square) as u64);
            self.values = Some(WrittenValues::new(first, awaited.collect()));
        }
        self.add_values(&start.values);
        (self.watcher)(&start);
        let is_worth_a_thread = self.may_use_a_second_thread && feed.steps_left > 2 * MAX_BATCH_STEPS;
        if is_worth_a_thread && let Some(outcome) = self.drain_from_a_thread(feed) {
            return outcome;
        }
        self.drain(feed)
    }

    fn add_values(&mut self, values: &[i64]) {
        self.recorder.add_values(values);
        if let Some(written) = &mut self.values {
            written.add(values);
        }
    }

    fn list(&mut self, batch: &StepBatch) -> Result<()> {
        self.cut = self.evaluator.take(batch);
        let entries = &self.evaluator.entries;
        self.terms.extend(entries.among_first(self.request.terms));
        if let Some(sink) = &mut self.request.sink {
            sink(entries)?;
        }
        Ok(())
    }

    fn drain(&mut self, mut batches: impl Iterator<Item = StepBatch>) -> Result<()> {
        while self.cut.is_none() {
            let Some(mut batch) = batches.next() else { break };
            self.list(&batch)?;
            if let Some(cut) = &self.cut {
                batch.truncate(cut.kept);
            }
            self.recorder.add(&batch.squares, &batch.walkers);
            self.add_values(&batch.values);
            (self.watcher)(&batch);
            (self.request.check_growth)(&self.recorder.tally)?;
            self.host.checkpoint(Stage::Walking, self.recorder.tally.steps, self.expected_steps)?;
            if self.signal.is_raised() {
                break;
            }
        }
        Ok(())
    }

    /// Consumes batches until the run ends, while `feed` produces them on a second thread. Returns `None` if no thread
    /// can be started.
    fn drain_from_a_thread(&mut self, feed: &mut Feed) -> Option<Result<()>> {
        thread::scope(|scope| {
            let (sender, receiver) = sync_channel(BATCHES_IN_FLIGHT);
            let send_all = move || feed.try_for_each(|batch| sender.send(batch).ok());
            thread::Builder::new().spawn_scoped(scope, send_all).ok()?;
            let outcome = self.drain(receiver.into_iter());
            // The stepper has gone ahead, and may be in the middle of a long step.
            if outcome.is_err() || self.cut.is_some() {
                self.signal.raise();
            }
            Some(outcome)
        })
    }
}
