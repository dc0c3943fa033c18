//! Drives a stepper. Where there is a core to spare, it makes the squares on a thread of its own.

use super::term_evaluator::{Cut, TermEvaluator};
use super::{Batch, Setup, Sink, Stepper, Wanted};
use crate::base::budget::{StopSignal, UNLIMITED, WORK_FOR_A_FACT};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::host::Host;
use crate::base::progress::Stage;
use crate::board::Point;
use crate::expr::{Expr, Var, Vars};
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
    /// Fails once the walk has outgrown all that it is wanted for.
    pub check_growth: &'a dyn Fn(&Tally) -> Result<()>,
    /// After so much work on its steps, or on its terms, the walk ends with what it has.
    pub max_work: u64,
}

impl Request<'_> {
    pub fn new(keep: Keep) -> Self {
        Self { keep, wanted: Wanted::default(), find: &[], check_growth: &|_| Ok(()), max_work: UNLIMITED }
    }
}

pub struct Walked {
    pub track: Track,
    /// So far without a caption.
    pub facts: Facts,
}

/// A stepper, and how many more steps are wanted of it.
struct Feed<'a> {
    stepper: Box<dyn Stepper + 'a>,
    steps_made: u64,
    steps_left: u64,
    stop: Option<Stop>,
}

impl Feed<'_> {
    fn is_finished(&self) -> bool {
        self.steps_left == 0 || self.stop.is_some() || self.stepper.is_spent()
    }

    /// Why a walk that has kept so many steps went no further. One that is trapped just as it has enough is trapped.
    fn ending(&mut self, cut: Option<Cut>, steps: u64) -> Option<Stop> {
        match (cut, self.stop.take()) {
            (None, None) => self.stepper.dead_end(),
            (None, stop) | (Some(Cut { stop: stop @ Some(_), .. }), _) => stop,
            _ if self.steps_made > steps => None,
            (Some(_), None) => self.stepper.dead_end(),
            (Some(_), stop) => stop.filter(|stop| matches!(stop, Stop::Trapped(_) | Stop::Tied(_))),
        }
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
        self.stop = self.stepper.advance(&mut batch, wanted);
        self.steps_made += batch.squares.len() as u64;
        self.steps_left -= batch.squares.len() as u64;
        Some(batch)
    }
}

/// Takes the batches in.
struct Intake<'a, 'b> {
    request: Request<'a>,
    evaluator: TermEvaluator,
    recorder: Recorder,
    sinks: &'a mut [&'b mut dyn Sink],
    host: &'a dyn Host,
    /// It stops the stepper.
    signal: StopSignal,
    expected_steps: Option<u64>,
    /// Present once the term evaluator has ended the walk.
    cut: Option<Cut>,
}

impl Intake<'_, '_> {
    fn list(&mut self, squares: &[Point], walkers: &[u16]) -> Result<()> {
        self.cut = self.evaluator.take(squares, walkers);
        self.sinks.iter_mut().try_for_each(|sink| sink.take(&self.evaluator.entries))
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
            if self.signal.is_raised() {
                break;
            }
        }
        Ok(())
    }

    fn take_all(&mut self, feed: &mut Feed) -> Result<()> {
        let is_worth_a_thread = self.host.has_spare_core() && feed.steps_left > 2 * CHUNK_STEPS;
        let threaded = is_worth_a_thread.then(|| self.drain_from_a_thread(feed)).flatten();
        threaded.unwrap_or_else(|| self.drain(feed))
    }

    /// `None` if no thread can be had.
    fn drain_from_a_thread(&mut self, feed: &mut Feed) -> Option<Result<()>> {
        thread::scope(|scope| {
            let (sender, receiver) = sync_channel(CHUNKS_IN_FLIGHT);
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

impl Setup {
    pub fn run(&self, request: Request, sinks: &mut [&mut dyn Sink], host: &dyn Host) -> Result<Walked> {
        let steps = self.steps.into_iter().chain(self.steps_in_data()).min();
        if request.keep == Keep::Steps {
            let bytes = LIST_BYTES_PER_STEP * self.sure_steps().min(steps.unwrap_or(u64::MAX));
            host.ensure_available(bytes, "the list of steps", Stage::Walking.memory_advice())?;
        }
        let signal = host.stop_signal().child();
        let stepper = self.stepper(signal.clone(), request.max_work)?;
        let start = stepper.start();
        let mut feed = Feed { stepper, steps_made: 0, steps_left: steps.unwrap_or(u64::MAX), stop: None };
        let mut intake = Intake {
            evaluator: self.term_evaluator(start, request.wanted, host.stop_signal()),
            recorder: Recorder::new(self.rule.board, start, self.rule.formation(), request.keep, request.find),
            request,
            sinks,
            host,
            signal,
            expected_steps: steps.or(self.catalogued_length()),
            cut: None,
        };
        intake.evaluator.budget().allow(intake.request.max_work);
        intake.list(&[start], &[])?;
        let interruption = match intake.take_all(&mut feed) {
            Err(error) if matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::Memory) => Some(error),
            outcome => outcome.map(|()| None)?,
        };

        let Intake { evaluator, recorder, cut, .. } = intake;
        let steps = recorder.tally.steps;
        let has_more = cut.is_none() && (feed.steps_made > steps || !feed.is_finished());
        let stop = match &interruption {
            Some(error) if error.kind() == ErrorKind::Memory => Some(Stop::GaveUp(error.to_string())),
            None if !has_more => feed.ending(cut, steps),
            Some(_) | None => Some(Stop::Interrupted),
        };
        self.check_has_begun(stop.as_ref(), steps)?;
        let is_at_the_last_search =
            feed.steps_made == steps && matches!(stop, Some(Stop::Trapped(_) | Stop::GaveUp(_)));
        let open_rays = if is_at_the_last_search { feed.stepper.open_rays() } else { 0 };
        let dropouts = feed.stepper.dropouts();
        // Its memory is free for the pictures.
        drop(feed);
        let mut track = Track::new(recorder, stop, dropouts, self.rule.unvisited_search(), host.stop_signal());
        track.ending.open_rays = open_rays;
        let facts = self.facts(&track, &evaluator);
        match interruption {
            Some(error) if error.kind() == ErrorKind::Cancelled => Err(error.with_findings(Summary(&facts))),
            _ => Ok(Walked { track, facts }),
        }
    }

    /// A walk that gives up keeps its steps, so it fails only if it has none. A board has all its squares or fails.
    fn check_has_begun(&self, stop: Option<&Stop>, steps: u64) -> Result<()> {
        match stop {
            _ if steps > 0 && self.rule.squares_in_order.is_none() => Ok(()),
            Some(Stop::GaveUp(reason)) if steps == 0 => {
                Err(Error::new(ErrorKind::Rule, format!("the walk gave up before its first step: {reason}")))
            }
            _ => stop.and_then(Stop::as_error).map_or(Ok(()), Err),
        }
    }

    fn facts(&self, track: &Track, evaluator: &TermEvaluator) -> Facts {
        let rule = &self.rule;
        let mut facts = Facts::of(track, evaluator.listed, self.recipe.get("id"));
        match rule.listing.term_of_a_square() {
            _ if rule.squares_in_order.is_some() => {}
            Some(Expr::Var(Var::N)) => {}
            Some(term) => {
                let mut vars = Vars::default();
                vars.budget.allow(WORK_FOR_A_FACT);
                let mut with_term = |square: Square| {
                    vars.set_square(Var::CANDIDATE, square.number, square.point());
                    Some((square.number, term.eval(&vars).ok()?))
                };
                facts.last_term = with_term(facts.last).map(|(_, term)| term);
                facts.square_terms = facts.squares().into_iter().filter_map(with_term).collect();
            }
            None => facts.last_term = evaluator.last_term,
        }
        facts
    }

    pub fn term_evaluator(&self, start: Point, wanted: Wanted, signal: StopSignal) -> TermEvaluator {
        let evaluator = TermEvaluator::new(self.rule.clone(), start, wanted, self.term_limit, signal);
        if self.steps_in_data().is_some() { evaluator.without_waiting() } else { evaluator }
    }
}
