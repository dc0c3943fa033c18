//! Drives a stepper. Where there is a core to spare, it makes the squares on a thread of its own.

use super::lister::{Cut, Lister};
use super::{Batch, Setup, Sink, Stepper, Wanted};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::host::Host;
use crate::base::progress::Stage;
use crate::board::Point;
use crate::expr::{Expr, Var};
use crate::track::facts::{Facts, Square};
use crate::track::{Keep, Recorder, Stop, Summary, Tally, Track};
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
    /// Once this holds, the walk ends with the steps that it has.
    pub is_out_of_time: &'a dyn Fn() -> bool,
}

impl Request<'_> {
    pub fn new(keep: Keep) -> Self {
        Self { keep, wanted: Wanted::default(), find: &[], check_growth: &|_| Ok(()), is_out_of_time: &|| false }
    }
}

pub struct Walked {
    pub track: Track,
    /// So far without a caption.
    pub facts: Facts,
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

impl Feed<'_> {
    fn is_finished(&self) -> bool {
        self.steps_left == 0 || self.stop.is_some() || self.error.is_some() || self.stepper.is_spent()
    }
}

impl Iterator for Feed<'_> {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        if self.is_finished() {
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
    is_out_of_time: bool,
}

impl Intake<'_, '_> {
    fn list(&mut self, squares: &[Point], walkers: &[u16]) -> Result<()> {
        self.cut = self.lister.take(squares, walkers)?;
        self.sinks.iter_mut().try_for_each(|sink| sink.take(&self.lister.entries))
    }

    fn drain(&mut self, mut batches: impl Iterator<Item = Batch>) -> Result<()> {
        while self.cut.is_none() && !self.is_out_of_time {
            let Some(Batch { mut squares, mut walkers }) = batches.next() else { break };
            self.list(&squares, &walkers)?;
            if let Some(cut) = &self.cut {
                squares.truncate(cut.kept);
                walkers.truncate(cut.kept);
            }
            self.recorder.add(&squares, &walkers);
            (self.request.check_growth)(&self.recorder.tally)?;
            self.host.checkpoint(Stage::Walking, self.recorder.tally.steps, self.expected_steps)?;
            self.is_out_of_time = (self.request.is_out_of_time)();
        }
        Ok(())
    }

    fn take_all(&mut self, feed: &mut Feed) -> Result<()> {
        if self.host.has_spare_core() && feed.steps_left > 2 * CHUNK_STEPS && self.cut.is_none() {
            self.drain_from_a_thread(feed)?;
        }
        self.drain(feed)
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
            is_out_of_time: false,
        };
        intake.list(&[start], &[])?;
        let cancellation = match intake.take_all(&mut feed) {
            Err(error) if error.kind() == ErrorKind::Cancelled => Some(error),
            outcome => outcome.map(|()| None)?,
        };

        let Intake { lister, recorder, cut, is_out_of_time, .. } = intake;
        let has_more = cut.is_none() && (feed.steps_made > recorder.tally.steps || !feed.is_finished());
        let is_stopped = cancellation.is_some() || (is_out_of_time && has_more);
        let stop = if is_stopped { Some(Stop::OutOfTime) } else { ending(&mut feed, cut, recorder.tally.steps)? };
        let track = Track::new(recorder, stop, feed.stepper.dropouts(), self.rule.unvisited_search());
        let facts = self.facts(&track, &lister);
        match cancellation {
            Some(error) => Err(error.with_findings(Summary(&facts))),
            None => Ok(Walked { track, facts, note: feed.stepper.note() }),
        }
    }

    fn facts(&self, track: &Track, lister: &Lister) -> Facts {
        let rule = &self.rule;
        let mut facts = Facts::of(track, lister.listed, self.recipe.get("id"));
        match rule.listing.term_of_a_square() {
            _ if rule.squares_in_order.is_some() => {}
            Some(Expr::Var(Var::N)) => {}
            Some(term) => {
                let with_term = |square: Square| Some((square.number, rule.value_at(term, square.point()).ok()?));
                facts.square_terms = facts.squares().into_iter().filter_map(with_term).collect();
                facts.last_term = with_term(facts.last).map(|(_, term)| term);
            }
            None => facts.last_term = lister.last_term,
        }
        facts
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
