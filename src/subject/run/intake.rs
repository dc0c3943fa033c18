//! Takes in the batches of a feed. Where the host allows it, the feed has a thread of its own.

use super::feed::{Feed, MAX_BATCH_STEPS};
use super::stepper::Batch;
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

/// Takes the terms as they come.
pub type Sink<'a> = &'a mut dyn FnMut(&Entries) -> Result<()>;

/// What is wanted of one run.
pub struct Request<'a> {
    pub keep: Keep,
    /// So many of the first terms are kept.
    pub terms: u64,
    /// It is given every term.
    pub sink: Option<Sink<'a>>,
    /// Whether that needs a row for every step too.
    pub has_rows: bool,
    /// The squares to look out for.
    pub find: &'a [Point],
    /// Fails once the walk has outgrown all that it is wanted for.
    pub check_growth: &'a dyn Fn(&Tally) -> Result<()>,
    /// After so much work on its steps, or on its terms, the walk ends with what it has.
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

pub struct Intake<'a, 'b> {
    pub request: Request<'a>,
    pub evaluator: TermEvaluator,
    pub recorder: Recorder,
    /// The facts of the values, once a step has written one.
    pub values: Option<WrittenValues>,
    pub terms: Vec<i64>,
    pub watcher: &'b mut dyn FnMut(&Batch),
    pub host: &'b dyn Host,
    /// Whether the stepper may run on a thread of its own.
    pub may_use_a_second_thread: bool,
    /// It stops the stepper.
    pub signal: StopSignal,
    pub expected_steps: Option<u64>,
    /// Present once the term evaluator has ended the walk.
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
        let threaded = is_worth_a_thread.then(|| self.drain_from_a_thread(feed)).flatten();
        threaded.unwrap_or_else(|| self.drain(feed))
    }

    fn add_values(&mut self, values: &[i64]) {
        self.recorder.add_values(values);
        if let Some(written) = &mut self.values {
            written.add(values);
        }
    }

    fn list(&mut self, batch: &Batch) -> Result<()> {
        self.cut = self.evaluator.take(batch);
        let entries = &self.evaluator.entries;
        self.terms.extend(entries.among_first(self.request.terms));
        self.request.sink.as_mut().map_or(Ok(()), |sink| sink(entries))
    }

    fn drain(&mut self, mut batches: impl Iterator<Item = Batch>) -> Result<()> {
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

    /// `None` if no thread can be had.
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
