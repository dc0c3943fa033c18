//! Drives a stepper. Where there is a core to spare, it makes the squares on a thread of its own.

use super::{Chunk, Setup, Sink, Stepper};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::host::Host;
use crate::base::progress::Stage;
use crate::board::Point;
use crate::expr::Vars;
use crate::recipe::Rule;
use crate::track::{Keep, Recorder, Stop, Tally, Track, UnvisitedSearch};
use std::sync::Arc;
use std::sync::mpsc::sync_channel;
use std::thread;

/// Squares are handed on this many at a time: few enough to stay in the cache.
const CHUNK_STEPS: u64 = 1 << 14;
const CHUNKS_IN_FLIGHT: usize = 16;

const LIST_BYTES_PER_STEP: u64 = 2;

/// The search for the smallest unvisited square may pass over this many that fail `where`, and so many
/// more for each step: a walk over primes leaves some twenty unvisited for each.
const MAX_FAILURES: u64 = 20_000_000;
const FAILURES_PER_STEP: u64 = 30;

/// What is wanted of one run of a walk.
pub struct Request<'a> {
    /// `None` is all.
    pub steps: Option<u64>,
    pub keep: Keep,
    /// The squares to look out for.
    pub find: &'a [Point],
    /// Fails once the walk has outgrown what it is wanted for.
    pub check_growth: &'a dyn Fn(&Tally) -> Result<()>,
}

impl Request<'_> {
    pub fn new(steps: Option<u64>, keep: Keep) -> Self {
        Self { steps, keep, find: &[], check_growth: &|_| Ok(()) }
    }
}

pub struct Walked {
    pub track: Track,
    /// What the user should know.
    pub note: Option<String>,
}

/// A stepper, and how many more steps are wanted of it.
struct Feed<'a> {
    stepper: Box<dyn Stepper + 'a>,
    steps_left: u64,
    stop: Option<Stop>,
}

impl Iterator for Feed<'_> {
    type Item = Result<Vec<Point>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.steps_left == 0 || self.stop.is_some() || self.stepper.is_spent() {
            return None;
        }
        let wanted = self.steps_left.min(CHUNK_STEPS) as usize;
        let mut squares = Vec::with_capacity(wanted);
        match self.stepper.advance(&mut squares, wanted) {
            Ok(stop) => self.stop = stop,
            Err(error) => {
                self.steps_left = 0;
                return Some(Err(error));
            }
        }
        self.steps_left -= squares.len() as u64;
        Some(Ok(squares))
    }
}

impl Setup {
    pub fn run(&self, request: Request, sinks: &mut [&mut dyn Sink], host: &dyn Host) -> Result<Walked> {
        let steps = request.steps.into_iter().chain(self.steps_in_data()).min();
        if request.keep == Keep::Steps {
            let sure_steps = self.sure_steps().min(steps.unwrap_or(u64::MAX));
            host.ensure_available(
                LIST_BYTES_PER_STEP * sure_steps,
                "the list of steps",
                Stage::Walking.memory_advice(),
            )?;
        }
        let mut feed = Feed { stepper: self.stepper()?, steps_left: steps.unwrap_or(u64::MAX), stop: None };
        let start = feed.stepper.start();
        let mut recorder = Recorder::new(self.rule.board, start, request.keep, request.find);
        let mut distribute = |chunk: Chunk| sinks.iter_mut().try_for_each(|sink| sink.take(chunk));
        distribute(Chunk { first_step: 0, squares: &[start] })?;

        let expected_steps = steps.or(self.catalogued_length());
        let mut record = |squares: Result<Vec<Point>>| {
            let squares = squares?;
            distribute(Chunk { first_step: recorder.tally.steps + 1, squares: &squares })?;
            recorder.add(&squares);
            (request.check_growth)(&recorder.tally)?;
            host.checkpoint(Stage::Walking, recorder.tally.steps, expected_steps)
        };
        if host.has_spare_core() && feed.steps_left > 2 * CHUNK_STEPS {
            drain_on_a_thread(&mut feed, &mut record)?;
        }
        feed.by_ref().try_for_each(record)?;

        // A walk that is trapped just as its steps run out is trapped.
        let stop = feed.stop.or_else(|| feed.stepper.trap());
        if let (Some(Stop::GaveUp(reason)), 0) = (&stop, recorder.tally.steps) {
            return Err(Error::new(ErrorKind::Rule, format!("the walk gave up before its first step: {reason}")));
        }
        let search = unvisited_search(&self.rule, recorder.tally.steps);
        Ok(Walked { track: Track::new(recorder, stop, search), note: feed.stepper.note() })
    }
}

/// If no thread can be had, it leaves the feed as it is.
fn drain_on_a_thread(feed: &mut Feed, record: impl FnMut(Result<Vec<Point>>) -> Result<()>) -> Result<()> {
    thread::scope(|scope| {
        let (sender, receiver) = sync_channel(CHUNKS_IN_FLIGHT);
        let _ = thread::Builder::new().spawn_scoped(scope, move || feed.try_for_each(|chunk| sender.send(chunk).ok()));
        receiver.into_iter().try_for_each(record)
    })
}

fn unvisited_search(rule: &Rule, steps: u64) -> UnvisitedSearch {
    if rule.squares_in_order.is_some() {
        return UnvisitedSearch::new(rule.board, None, 0);
    }
    let max_failures = rule.search_limit.min(MAX_FAILURES).saturating_add(steps.saturating_mul(FAILURES_PER_STEP));
    let filter =
        rule.square_filter().map(|filter| Arc::new(move |number, point| filter.holds(&Vars::at(number, point))) as _);
    UnvisitedSearch::new(rule.board, filter, max_failures)
}
