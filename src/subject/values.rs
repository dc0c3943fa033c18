//! The values of an expression on each item of a subject: each step, square or term.

use crate::base::budget::Allowance;
use crate::base::error::{Error, Result};
use crate::board::Bounds;
use crate::engine::HistoryKeeper;
use crate::expr::{Expr, Fault, Var, VarSet, Vars};
use crate::recipe::Rule;
use crate::track::{KeptSteps, MoveCode, Segment, Track, Turn};
use std::ops::Range;

/// The most items in one parallel task, for an expression that does not depend on earlier items.
const PART_ITEMS: u64 = 1 << 18;
/// The variables that are the same for all steps with the same displacement. An expression of these alone is evaluated
/// once for each different short move.
const OF_THE_MOVE: VarSet = VarSet::from_vars(&[Var::Dx, Var::Dy, Var::Steps]);

/// The integer values of one expression on each step, square or term of a subject.
pub enum ItemValues<'a> {
    /// Values that are computed from the steps on demand.
    OfSteps(StepValues<'a>),
    Listed(Vec<i64>),
}

/// Evaluates an expression on the stored steps of a track.
pub struct StepValues<'a> {
    track: &'a Track,
    steps: &'a KeptSteps,
    /// The rule that made the steps, or `None` for a board, whose expressions depend on one square alone.
    rule: Option<&'a Rule>,
    expr: Expr,
    uses: VarSet,
    /// The recipe key that the expression came from, for error messages.
    key: &'static str,
    /// Whether an error of the expression at step 0 is reported, and not ignored.
    has_the_start: bool,
    allowance: Allowance,
}

impl ItemValues<'_> {
    /// Ignores an error at step 0 if `is_left_out` is true. This is for pictures that do not show step 0, which has no
    /// line.
    pub fn without_the_start(self, is_left_out: bool) -> Self {
        match self {
            Self::OfSteps(values) => Self::OfSteps(StepValues { has_the_start: !is_left_out, ..values }),
            listed => listed,
        }
    }

    /// Returns whether the items are the steps of several walkers that each have a path, so that item 0 is their start.
    pub fn starts_with_a_team(&self) -> bool {
        matches!(self, Self::OfSteps(values) if values.track.tally.formation.is_a_team())
    }

    pub fn count(&self) -> u64 {
        match self {
            Self::OfSteps(values) => values.track.tally.steps + 1,
            Self::Listed(values) => values.len() as u64,
        }
    }

    /// Returns the length of the parts into which the items can be split for independent evaluation.
    pub fn part_length(&self) -> u64 {
        let needs_the_past = matches!(self, Self::OfSteps(values) if HistoryKeeper::needs_every_step(values.uses));
        if needs_the_past || self.starts_with_a_team() { self.count() } else { PART_ITEMS }
    }

    pub fn parts(&self) -> Vec<Range<u64>> {
        let length = self.part_length();
        (0..self.count()).step_by(length as usize).map(|first| first..self.count().min(first + length)).collect()
    }

    /// Calls `visit` with the index and the value of each of `items`, which must be one of the [parts](Self::parts) or
    /// all of the items.
    #[inline]
    pub fn for_each(&self, items: Range<u64>, mut visit: impl FnMut(u64, i64)) -> Result<()> {
        match self {
            Self::OfSteps(values) => return values.for_each(items, visit),
            Self::Listed(values) => items.for_each(|item| visit(item, values[item as usize])),
        }
        Ok(())
    }
}

impl<'a> StepValues<'a> {
    pub fn new(
        track: &'a Track,
        rule: Option<&'a Rule>,
        expr: Expr,
        key: &'static str,
        allowance: Allowance,
    ) -> Result<Self> {
        Ok(Self {
            track,
            steps: track.kept_steps()?,
            rule,
            uses: expr.uses(),
            expr,
            key,
            has_the_start: true,
            allowance,
        })
    }

    #[inline]
    pub fn for_each(&self, steps: Range<u64>, mut visit: impl FnMut(u64, i64)) -> Result<()> {
        let list = &self.steps.list;
        let mut evaluator = StepEvaluator::new(self);
        let mut value_at = |segment| evaluator.take(segment, |vars| self.expr.eval(vars));
        let is_of_the_move = self.uses.is_within(OF_THE_MOVE);
        let mut by_move = [None; MoveCode::COUNT];
        if steps.start == 0 {
            // Step 0 is evaluated even if it is not shown, since later steps may depend on it.
            match value_at(list.step_zero()) {
                Ok(value) => visit(0, value),
                Err(fault) if self.has_the_start => return Err(self.error(fault, list.step_zero())),
                Err(_) => {}
            }
        }
        // The step before the part is replayed too, for the sake of `prev`.
        for block in list.blocks(steps.start.saturating_sub(2)..steps.end - 1, Bounds::EVERYWHERE) {
            for segment in block.segments() {
                let value = match by_move[segment.code.index()] {
                    Some(value) => Ok(value),
                    None => value_at(segment),
                };
                if segment.step >= steps.start {
                    let value = value.map_err(|fault| self.error(fault, segment))?;
                    if is_of_the_move && segment.code != MoveCode::LONG {
                        by_move[segment.code.index()] = Some(value);
                    }
                    visit(segment.step, value);
                }
            }
        }
        Ok(())
    }

    /// Calls `visit` with each step, and with the variables for the expression at that step.
    pub fn for_each_step(&self, mut visit: impl FnMut(u64, &mut Vars) -> std::result::Result<(), Fault>) -> Result<()> {
        let mut evaluator = StepEvaluator::new(self);
        self.steps.with_the_start().try_for_each(|segment| {
            evaluator.take(segment, |vars| visit(segment.step, vars)).map_err(|fault| self.error(fault, segment))
        })
    }

    #[cold]
    fn error(&self, fault: Fault, Segment { step, to, .. }: Segment) -> Error {
        let when = if self.rule.is_some() { format!(" at step {step},") } else { String::new() };
        let square = self.track.tally.board.number_of(to);
        fault.error(self.key, &format!("{fault} in `{}`{when} on square {square} at {to}", self.key))
    }
}

/// Sets up the variables for each step in order, and keeps the history that later steps may depend on.
struct StepEvaluator<'a> {
    track: &'a Track,
    steps: &'a KeptSteps,
    vars: Vars,
    history: Option<HistoryKeeper>,
}

impl<'a> StepEvaluator<'a> {
    fn new(StepValues { track, steps, rule, expr, allowance, .. }: &StepValues<'a>) -> Self {
        let mut vars = Vars::default();
        vars.budget = allowance.budget();
        vars[Var::Steps] = track.tally.steps as i64;
        let history = rule.map(|rule| HistoryKeeper::new(rule, track.tally.start, &[], &[expr], &mut vars));
        Self { track, steps, vars, history }
    }

    #[inline(always)]
    fn take<T>(
        &mut self,
        Segment { step, from, to, .. }: Segment,
        evaluate: impl FnOnce(&mut Vars) -> std::result::Result<T, Fault>,
    ) -> std::result::Result<T, Fault> {
        let Some(history) = &mut self.history else {
            self.vars.set_square(Var::CANDIDATE, self.track.tally.board.number_of(to), to);
            self.vars[Var::Step] = step as i64;
            return evaluate(&mut self.vars);
        };
        self.vars[Var::Value] = self.steps.value_of(step).unwrap_or(0);
        let turn = Turn { step, walker: self.steps.walker_of(step), from, to };
        let value = history.begin(turn, &mut self.vars).and_then(|()| evaluate(&mut self.vars));
        history.end(turn, &mut self.vars);
        value
    }
}
