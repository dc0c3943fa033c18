//! Drives a stepper. Where there is a core to spare, it makes the squares on a thread of its own.

use super::lister::{Cut, Lister};
use super::{Batch, Setup, Sink, Stepper, Wanted};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::host::Host;
use crate::base::progress::Stage;
use crate::board::Point;
use crate::track::{Keep, Recorder, Stop, Tally, Track};
use std::sync::mpsc::sync_channel;
use std::thread;

/// Squares are handed on this many at a time: few enough to stay in the cache.
const CHUNK_STEPS: u64 = 1 << 14;
const CHUNKS_IN_FLIGHT: usize = 16;
const LIST_BYTES_PER_STEP: u64 = 2;

/// What is wanted of one run of a walk.
pub struct Request<'a> {
    pub keep: Keep,
    pub wanted: Wanted,
    /// The squares to look out for.
    pub find: &'a [Point],
    /// Fails once the walk has outgrown what it is wanted for.
    pub check_growth: &'a dyn Fn(&Tally) -> Result<()>,
}

impl Request<'_> {
    pub fn new(keep: Keep) -> Self {
        Self { keep, wanted: Wanted::default(), find: &[], check_growth: &|_| Ok(()) }
    }
}

pub struct Walked {
    pub track: Track,
    pub listed: u64,
    /// What the user should know.
    pub note: Option<String>,
}

/// A stepper, and how many more steps are wanted of it. The steps before an error come first, since they may be enough.
struct Feed<'a> {
    stepper: Box<dyn Stepper + 'a>,
    steps_made: u64,
    steps_left: u64,
    stop: Option<Stop>,
    error: Option<Error>,
}

impl Iterator for Feed<'_> {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        if self.steps_left == 0 || self.stop.is_some() || self.error.is_some() || self.stepper.is_spent() {
            return None;
        }
        let wanted = self.steps_left.min(CHUNK_STEPS) as usize;
        let mut batch = Batch { squares: Vec::with_capacity(wanted), walkers: Vec::new() };
        match self.stepper.advance(&mut batch, wanted) {
            Ok(stop) => self.stop = stop,
            Err(error) => self.error = Some(error),
        }
        self.steps_made += batch.squares.len() as u64;
        self.steps_left -= batch.squares.len() as u64;
        Some(batch)
    }
}

/// Takes the batches in.
struct Intake<'a, 'b> {
    request: Request<'a>,
    lister: Lister,
    recorder: Recorder,
    sinks: &'a mut [&'b mut dyn Sink],
    host: &'a dyn Host,
    expected_steps: Option<u64>,
    /// Present once the lister has ended the walk.
    cut: Option<Cut>,
}

impl Intake<'_, '_> {
    fn list(&mut self, squares: &[Point], walkers: &[u16]) -> Result<()> {
        self.cut = self.lister.take(squares, walkers)?;
        self.sinks.iter_mut().try_for_each(|sink| sink.take(&self.lister.entries))
    }

    fn drain(&mut self, mut batches: impl Iterator<Item = Batch>) -> Result<()> {
        while self.cut.is_none() {
            let Some(Batch { mut squares, mut walkers }) = batches.next() else { break };
            self.list(&squares, &walkers)?;
            if let Some(cut) = &self.cut {
                squares.truncate(cut.kept);
                walkers.truncate(cut.kept);
            }
            self.recorder.add(&squares, &walkers);
            (self.request.check_growth)(&self.recorder.tally)?;
            self.host.checkpoint(Stage::Walking, self.recorder.tally.steps, self.expected_steps)?;
        }
        Ok(())
    }

    /// If no thread can be had, it leaves the feed as it is.
    fn drain_from_a_thread(&mut self, feed: &mut Feed) -> Result<()> {
        thread::scope(|scope| {
            let (sender, receiver) = sync_channel(CHUNKS_IN_FLIGHT);
            let _ =
                thread::Builder::new().spawn_scoped(scope, move || feed.try_for_each(|batch| sender.send(batch).ok()));
            self.drain(receiver.into_iter())
        })
    }
}

impl Setup {
    pub fn run(&self, request: Request, sinks: &mut [&mut dyn Sink], host: &dyn Host) -> Result<Walked> {
        let steps = self.steps.into_iter().chain(self.steps_in_data()).min();
        if request.keep == Keep::Steps {
            let bytes = LIST_BYTES_PER_STEP * self.sure_steps().min(steps.unwrap_or(u64::MAX));
            host.ensure_available(bytes, "the list of steps", Stage::Walking.memory_advice())?;
        }
        let stepper = self.stepper()?;
        let start = stepper.start();
        let mut feed = Feed { stepper, steps_made: 0, steps_left: steps.unwrap_or(u64::MAX), stop: None, error: None };
        let mut intake = Intake {
            lister: self.lister(start, request.wanted),
            recorder: Recorder::new(self.rule.board, start, self.rule.formation(), request.keep, request.find),
            request,
            sinks,
            host,
            expected_steps: steps.or(self.catalogued_length()),
            cut: None,
        };
        intake.list(&[start], &[])?;
        if host.has_spare_core() && feed.steps_left > 2 * CHUNK_STEPS && intake.cut.is_none() {
            intake.drain_from_a_thread(&mut feed)?;
        }
        intake.drain(&mut feed)?;

        let Intake { lister, recorder, cut, .. } = intake;
        let stop = ending(&mut feed, cut, recorder.tally.steps)?;
        let track = Track::new(recorder, stop, feed.stepper.dropouts(), self.rule.unvisited_search());
        Ok(Walked { track, listed: lister.listed, note: feed.stepper.note() })
    }

    pub fn lister(&self, start: Point, wanted: Wanted) -> Lister {
        Lister::new(self.rule.clone(), start, wanted, self.term_limit)
    }
}

/// Why a walk that has kept so many steps went no further. One that is trapped just as it has enough is trapped.
fn ending(feed: &mut Feed, cut: Option<Cut>, steps: u64) -> Result<Option<Stop>> {
    match (cut, feed.error.take(), feed.stop.take()) {
        (Some(Cut { stop: Some(stop), .. }), ..) => Ok(Some(stop)),
        (Some(_), ..) if feed.steps_made > steps => Ok(None),
        (Some(_), Some(_), _) | (Some(_), _, Some(Stop::GaveUp(_))) => Ok(None),
        (None, Some(error), _) => Err(error),
        (None, _, Some(Stop::GaveUp(reason))) if steps == 0 => {
            Err(Error::new(ErrorKind::Rule, format!("the walk gave up before its first step: {reason}")))
        }
        (_, None, stop) => Ok(stop.or_else(|| feed.stepper.trap())),
    }
}
