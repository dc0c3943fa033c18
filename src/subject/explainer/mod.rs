//! Explains steps of a finished walk. A story, `--explain` and an entry's example all take their facts from here.

mod account;
mod deciding;
mod filled;
mod paraphrase;
mod pieces;
mod placed;
mod reasons;
mod rule;
mod sentences;
mod setting;

pub use deciding::DecidingValues;

use super::run::{Run, RunSettings};
use crate::base::budget::{StopSignal, UNLIMITED};
use crate::base::error::Result;

use crate::board::Point;
use crate::engine::{Explanation, Mover, Reason, Turtles, Walker};
use crate::expr::Clause;
use crate::recipe::{Moves, Pieces, Rule, RuleCore, WalkRule};
use crate::track::{KeptSteps, Track, Turn, Visited};
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

/// The most different moves, counting their rotations and reflections, from which a piece is inferred for a walk that
/// was read from a file with no rule.
const MAX_INFERRED_LEAPS: usize = 24;

const STEPS_BETWEEN_LOOKS: u64 = 1024;

pub struct Explainer<'a> {
    run: &'a Run,
    settings: &'a RunSettings,
    track: &'a Track,
    steps: &'a KeptSteps,
    core: &'a RuleCore,
    /// The walk's rule, which offers the candidate squares of each step. For a file with no rule it is inferred from
    /// the moves, if possible. It is `None` for a turtle, a placement or a filling.
    chooser: Option<Arc<WalkRule>>,
    /// Whether the words are for a story: a film that explains the rule, names squares by their labels and quotes no
    /// formula.
    is_for_a_story: bool,
    signal: StopSignal,
}

impl<'a> Explainer<'a> {
    /// Creates an explainer, or fails if `run` has not kept its steps. Once `signal` is raised, no more steps are
    /// explained.
    pub fn new(run: &'a Run, signal: StopSignal) -> Result<Self> {
        let Run { settings, track, .. } = run;
        let steps = track.kept_steps()?;
        let chooser = match &settings.rule {
            Rule::Walk(rule) if settings.has_stated_rule() => Some(rule.clone()),
            Rule::Walk(rule) => inferred_piece(rule, steps),
            Rule::Turtle(_) | Rule::Placement(_) | Rule::Filling(_) => None,
        };
        Ok(Self { run, settings, track, steps, core: settings.rule.core(), chooser, is_for_a_story: false, signal })
    }

    /// Returns an explainer whose sentences quote no formula, and name squares by the labels that a picture shows.
    pub fn for_a_story(self) -> Self {
        Self { is_for_a_story: true, ..self }
    }

    /// Returns the square that the explained step moves from, or `None` for a placement or a filling, which have no
    /// moves.
    pub fn origin(&self, explanation: &Explanation) -> Option<Point> {
        match self.settings.rule {
            Rule::Walk(_) | Rule::Turtle(_) => Some(explanation.from),
            Rule::Placement(_) | Rule::Filling(_) => None,
        }
    }

    /// Returns whether the walk may have ended because no move was left: it is known to be trapped, or its piece is
    /// only inferred from a file.
    pub fn may_be_trapped(&self) -> bool {
        self.track.ending.is_trapped() || (self.chooser.is_some() && !self.settings.has_stated_rule())
    }

    /// Returns an explanation of each of `steps`, which count from 1. The step after the last explains the trap, if
    /// there is one.
    pub fn explain(&self, steps: Range<u64>) -> Vec<Explanation> {
        let turns = || self.turns(steps.end).skip(steps.start as usize - 1);
        match (&self.settings.rule, &self.chooser) {
            (_, Some(rule)) => {
                self.explain_choices(Walker::new(rule.clone(), self.track.tally.start, self.signal.clone()), steps)
            }
            (Rule::Turtle(rule), None) => self.explain_turns(Turtles::new(rule.clone(), self.signal.clone()), steps),
            (Rule::Placement(rule), None) => turns().map(|turn| self.explain_piece(rule, turn)).collect(),
            (Rule::Walk(_) | Rule::Filling(_), None) => turns().map(|turn| self.given(turn)).collect(),
        }
    }

    /// Returns the steps from 1 up to but not including `end`. If the walk ends sooner, one more step that goes nowhere
    /// follows its last.
    fn turns(&self, end: u64) -> impl Iterator<Item = Turn> {
        let last = self.track.ending.end_square();
        let moves = self.steps.segments().map(|segment| (segment.from, segment.to)).chain([(last, last)]);
        let steps = (1..end).take_while(|step| step % STEPS_BETWEEN_LOOKS > 0 || !self.signal.is_raised());
        steps.zip(moves).map(|(step, (from, to))| Turn { step, walker: self.walker_of(step), from, to })
    }

    /// Returns the 1-based walker that makes `step`. Past the last step, that is the walker whose trap stopped the
    /// team, or else the walker of the last step.
    fn walker_of(&self, step: u64) -> u16 {
        let last_step = self.track.tally.steps;
        if step > last_step
            && let Some(stuck) = self.track.ending.walker_that_stopped_all()
        {
            return stuck;
        }
        self.steps.walker_of(step.min(last_step)).max(1)
    }

    fn given(&self, Turn { step, from, to, .. }: Turn) -> Explanation {
        Explanation::given(step, from, (step <= self.track.tally.steps).then_some(to))
    }

    fn explain_choices(&self, mut walker: Walker, steps: Range<u64>) -> Vec<Explanation> {
        let mut visited = Visited::new(self.core.board.numbering);
        visited.insert_all(&[self.track.tally.start]);
        let mut explanations = Vec::new();
        for turn in self.turns(steps.end) {
            let taken = self.given(turn).taken;
            walker.hand_to(turn.walker);
            if steps.contains(&turn.step) {
                let is_by_rule = self.settings.data.is_none();
                let explanation = walker.explain(taken, is_by_rule, &visited, self.clauses());
                explanations.extend((!walker.is_interrupted()).then_some(explanation));
            }
            if let Some(square) = taken {
                visited.insert_all(&[square]);
                walker.follow(square);
            }
        }
        explanations
    }

    fn explain_turns(&self, mut turtles: Turtles, steps: Range<u64>) -> Vec<Explanation> {
        let mut explanations = Vec::new();
        for turn in self.turns(steps.end) {
            let given = self.given(turn);
            let reached = turtles.step_by(turn.walker, UNLIMITED).continue_value();
            if turtles.budget().has_run_out() {
                break;
            }
            // A walk from a file may differ from the rule that comes with it.
            let steering = if reached == given.taken { turtles.steering } else { None };
            if steps.contains(&turn.step) {
                explanations.push(Explanation { reason: steering.map_or(Reason::Given, Reason::Steered), ..given });
            }
        }
        explanations
    }

    fn name(&self, square: Point) -> String {
        let rule = self.core;
        let label = self.is_for_a_story.then(|| rule.label.value_on(rule.board, square).ok()).flatten();
        label.unwrap_or_else(|| rule.board.number_of(square)).to_string()
    }

    fn rank_keys(&self) -> &[String] {
        &self.core.source.rank
    }

    fn clauses(&self) -> &[Clause] {
        &self.core.source.clauses
    }

    /// Returns the source text of the clause of `where` with the index `clause`, or of the whole of `where` for `None`.
    fn condition(&self, clause: Option<usize>) -> String {
        let whole = || self.core.source.filter.clone().unwrap_or("the filter".into());
        clause.map_or_else(whole, |place| self.clauses()[place].test.text.clone())
    }

    fn used_up(&self) -> &'static str {
        if self.chooser.as_ref().is_none_or(|rule| rule.max_visits == Some(1)) { "visited" } else { "used up" }
    }
}

/// Returns `rule` with a piece whose leaps are the moves of `steps` and their rotations and reflections, or `None` if
/// those are too many or a step stays in place.
fn inferred_piece(rule: &WalkRule, steps: &KeptSteps) -> Option<Arc<WalkRule>> {
    let mut leaps = BTreeSet::new();
    for leap in steps.segments().map(|segment| segment.to - segment.from) {
        if !leaps.contains(&leap) {
            leaps.extend(rule.core.board.lattice().symmetries(leap));
        }
        if leaps.len() > MAX_INFERRED_LEAPS || leap == Point::ORIGIN {
            return None;
        }
    }
    let pieces = Pieces::single(Moves::Leaps(leaps.into_iter().collect()));
    Some(Arc::new(WalkRule { pieces, ..rule.clone() }))
}

#[cfg(test)]
mod tests;
