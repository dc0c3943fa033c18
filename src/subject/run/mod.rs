//! A run of a rule: a stepper yields its squares, and a term evaluator computes the terms of its sequence from them.

pub mod conformance;
mod feed;
mod filling;
mod from_data;
mod in_turn;
mod intake;
mod inverse;
mod prefilter;
mod resumed;
mod selection;
mod settings;
mod stepper;
mod term_evaluator;

use crate::base::message::Message;
use crate::board::Point;
pub use feed::Feed;
pub use intake::{Request, Sink};
pub use resumed::{ResumedFile, chosen_by};
pub use settings::RunSettings;
pub use stepper::StepBatch;
pub use term_evaluator::{TermEvaluator, Wanted};

use super::summary;
use super::terms::{Entries, IndexedTerm};
use crate::base::budget::{Allowance, StopSignal, WORK_FOR_A_FACT};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::host::Host;
use crate::base::progress::Stage;
use crate::base::quantity::grouped;
use crate::expr::{Expr, Var, Vars};
use crate::recipe::{Length, Listing};
use crate::track::facts::{End, Facts, Square};
use crate::track::{GiveUp, Keep, Recorder, Stop, Track, WrittenValues};
use intake::Intake;
use std::collections::BTreeMap;
use std::sync::Arc;

const LIST_BYTES_PER_STEP: u64 = 2;

/// A finished run of a rule, with as many of its steps and terms as its [`Request`] asked to keep.
pub struct Run {
    pub settings: RunSettings,
    pub track: Arc<Track>,
    pub facts: Facts,
    /// A summary of the facts in a few lines, in the markup that a [`Message`] uses.
    pub summary: String,
    /// The statistics of a filling's values, or `None` for any other rule.
    pub values: Option<WrittenValues>,
    pub first_terms: Vec<i64>,
}

impl Run {
    pub fn new(settings: &RunSettings, request: Request, host: &dyn Host) -> Result<Self> {
        Self::watched(settings, request, &mut |_| {}, host)
    }

    /// Runs the rule, and calls `watcher` with each batch of the steps that are kept, beginning with step 0.
    pub fn watched(
        settings: &RunSettings,
        request: Request,
        watcher: &mut dyn FnMut(&StepBatch),
        host: &dyn Host,
    ) -> Result<Self> {
        let rule = &settings.rule;
        if request.keep == Keep::Steps {
            let bytes = LIST_BYTES_PER_STEP * settings.sure_steps();
            host.ensure_available(bytes, "the list of steps", Stage::Walking.memory_advice())?;
        }
        let signal = host.stop_signal().child();
        let mut feed =
            Feed::new(settings.stepper(Allowance { signal: signal.clone(), work: request.max_work }), settings.steps());
        let start = feed.stepper.start();
        let evaluator = settings.term_evaluator(start, request.wanted(), host.stop_signal());
        evaluator.budget().allow(request.max_work);
        let core = rule.core();
        let tally = rule.new_tally(start, request.find);
        let mut intake = Intake {
            values: None,
            watcher,
            evaluator,
            recorder: Recorder::new(tally, request.keep.clone()),
            terms: Vec::new(),
            request,
            host,
            // Python can interrupt a function only on its main thread, so a closure stays on the caller's.
            may_use_a_second_thread: host.may_use_a_second_thread() && !core.source.has_closure,
            signal,
            expected_steps: settings.steps().or(rule.core().last_step),
            cut: None,
        };
        let outcome = intake.take_all(&mut feed);
        feed.stepper.check_input()?;
        let interruption = match outcome {
            Err(error) if matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::Memory) => Some(error),
            outcome => outcome.map(|()| None)?,
        };
        let Intake { evaluator, recorder, values, terms, cut, .. } = intake;
        let steps = recorder.tally.steps;
        let has_more = cut.is_none() && (feed.steps_made > steps || !feed.is_finished());
        let stop = match &interruption {
            Some(error) if error.kind() == ErrorKind::Memory => {
                Some(Stop::GaveUp(GiveUp::OutOfMemory(error.message().clone())))
            }
            None if !has_more => feed.ending(cut, steps),
            Some(_) | None => Some(Stop::Interrupted),
        };
        if steps == 0 && rule.first_action() > 0 {
            check_has_not_given_up(stop.as_ref())?;
        }
        let is_at_the_last_search =
            feed.steps_made == steps && matches!(stop, Some(Stop::Trapped(_) | Stop::GaveUp(GiveUp::OpenRays { .. })));
        let open_rays = if is_at_the_last_search { feed.stepper.open_rays() } else { 0 };
        let dropouts = feed.stepper.dropouts();
        // This frees the engine's memory for the pictures.
        drop(feed);
        let mut track = Track::new(recorder, stop, dropouts, Some(rule.unvisited_search()), host.stop_signal());
        track.ending.open_rays = open_rays;
        let mut facts = Facts::from_track(&track, evaluator.listed, settings.id.as_deref());
        let summary = match &values {
            Some(values) => {
                facts.add_values(core.board, values, rule.least_value());
                add_terms(&mut facts, &core.listing, &evaluator);
                summary::for_values(&facts, &track.ending, values)
            }
            None => {
                add_terms(&mut facts, &core.listing, &evaluator);
                summary::for_steps(&facts, &track.ending, &format!("The {}", rule.vocabulary().run))
            }
        };
        match interruption {
            Some(error) if error.kind() == ErrorKind::Cancelled => Err(error.with_findings(summary)),
            _ => {
                Ok(Self { settings: settings.clone(), track: track.into(), facts, summary, values, first_terms: terms })
            }
        }
    }

    /// Returns why the run gave up, if it did.
    pub fn gave_up(&self) -> Option<&GiveUp> {
        self.track.ending.stop.as_ref()?.give_up()
    }

    /// Returns the notes and warnings about how the run ended.
    pub fn notes(&self) -> Vec<Message> {
        let Facts { steps, end, listed, .. } = self.facts;
        let mut notes = Vec::new();
        notes.extend(self.track.ending.open_rays_in_words().map(Message::note));
        let is_typed = self.settings.has_default_length && self.settings.rule.core().usual_steps.is_none();
        if is_typed && end == End::Steps && self.settings.length == Length::Steps(steps) {
            let steps = grouped(steps);
            notes.push(Message::note(format!(
                "A typed rule stops at {steps} steps; ⟨steps N⟩ or ⟨steps all⟩ goes further."
            )));
        }
        if is_typed && end == End::Steps && self.settings.length == Length::Squares(steps + 1) {
            let squares = grouped(steps + 1);
            notes.push(Message::note(format!("A typed filling stops at {squares} squares; ⟨squares N⟩ goes further.")));
        }
        if self.track.ending.stop == Some(Stop::OutOfTurns) {
            notes.push(Message::warning(format!(
                "this is the board after {} turns. A later turn might still put a piece on one of these squares; \
                 ⟨steps N⟩ with a ⟨window⟩ plays more.",
                grouped(steps + 1)
            )));
        }
        if listed == 0 {
            notes.push(Message::warning("no term is listed."));
        }
        notes
    }

    /// Returns the first terms, at most `count` of them. Terms that were not kept are recomputed from the steps.
    pub fn terms(&self, count: u64, signal: StopSignal) -> Result<Vec<i64>> {
        if let Some(kept) = self.first_terms.get(..count.min(self.facts.listed) as usize) {
            return Ok(kept.into());
        }
        let mut terms = Vec::new();
        self.list(Wanted::terms(count), signal, &mut |entries: &Entries| {
            terms.extend(entries.among_first(count));
            Ok(())
        })?;
        Ok(terms)
    }

    /// Returns the first term that each of `steps` lists, keyed by step. A step is absent if it lists no term, or if
    /// `signal` is raised before it is reached. The map is empty for an inverse sequence.
    pub fn terms_at(&self, steps: &[u64], signal: StopSignal) -> Result<BTreeMap<u64, IndexedTerm>> {
        let mut terms = BTreeMap::new();
        let mut sink = |entries: &Entries| {
            for (term, step) in entries.indexed_terms().zip(&entries.steps).filter(|(_, step)| steps.contains(step)) {
                terms.entry(*step).or_insert(term);
            }
            Ok(())
        };
        // The terms of an inverse belong to squares, and not to steps.
        if !self.settings.rule.core().listing.is_inverse {
            self.list(Wanted::terms(u64::MAX), signal, &mut sink)?;
        }
        Ok(terms)
    }

    /// Recomputes the terms from the steps, and passes them to `sink`. Fails if the steps were not kept.
    pub fn list(&self, wanted: Wanted, signal: StopSignal, sink: Sink) -> Result<()> {
        let steps = self.track.kept_steps()?;
        let start = self.track.tally.start;
        let mut evaluator = self.settings.term_evaluator(start, wanted, signal);
        let mut next_step = 0;
        let mut batch_of = |squares: &[Point], walkers: &[u16]| {
            let values = (next_step..).take(squares.len()).map_while(|step| steps.value_of(step)).collect();
            next_step += squares.len() as u64;
            StepBatch { squares: squares.into(), walkers: walkers.into(), values }
        };
        let mut cut = evaluator.take(&batch_of(&[start], &[]));
        let mut outcome = sink(&evaluator.entries);
        steps.for_each_chunk(0..self.facts.steps, |squares, walkers| {
            if outcome.is_ok() && cut.is_none() {
                cut = evaluator.take(&batch_of(squares, walkers));
                outcome = sink(&evaluator.entries);
            }
        });
        outcome
    }
}

/// Fails if `stop` is an error or a search that gave up. This is only for a walk with no steps, since any other walk
/// that gives up keeps the steps that it has.
fn check_has_not_given_up(stop: Option<&Stop>) -> Result<()> {
    match stop {
        Some(Stop::GaveUp(reason)) if !matches!(reason, GiveUp::NoValue { .. }) => {
            Err(Error::new(ErrorKind::Rule, format!("the walk gave up before its first step: {reason}")))
        }
        _ => stop.and_then(Stop::as_error).map_or(Ok(()), Err),
    }
}

/// Adds to `facts` the last term and, if a term depends only on its square, the terms of the main squares that the
/// facts name. Adds nothing if the terms are just the squares' numbers.
fn add_terms(facts: &mut Facts, listing: &Listing, evaluator: &TermEvaluator) {
    match listing.term_of_a_square() {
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
}
