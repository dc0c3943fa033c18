//! The values of an expression about each item of a subject.

use crate::base::budget::Allowance;
use crate::base::error::{Error, Result};
use crate::board::Bounds;
use crate::engine::HistoryKeeper;
use crate::expr::{Expr, Fault, Var, VarSet, Vars};
use crate::recipe::Rule;
use crate::track::{KeptSteps, MoveCode, Segment, Track, Turn};
use std::ops::Range;

/// Items that need no memory of earlier ones are shared among the cores in parts of this many.
const PART_ITEMS: u64 = 1 << 18;
/// An expression of these alone has one value for each short move.
const OF_THE_MOVE: VarSet = VarSet::from_vars(&[Var::Dx, Var::Dy, Var::Steps]);

pub enum Values<'a> {
    /// They are worked out as they are asked for.
    OfSteps(StepValues<'a>),
    Listed(Vec<i64>),
}

pub struct StepValues<'a> {
    track: &'a Track,
    steps: &'a KeptSteps,
    /// A board has none, and its expressions are about one square.
    rule: Option<&'a Rule>,
    expr: Expr,
    uses: VarSet,
    /// The key that an error names.
    key: &'static str,
    /// Whether step 0 must have a value.
    has_the_start: bool,
    allowance: Allowance,
}

impl Values<'_> {
    /// For a picture in which step 0, which goes nowhere, does not show.
    pub fn without_the_start(self, is_left_out: bool) -> Self {
        match self {
            Self::OfSteps(values) => Self::OfSteps(StepValues { has_the_start: !is_left_out, ..values }),
            listed => listed,
        }
    }

    /// Whether the first item is the start of a team, which is no walker's.
    pub fn starts_with_a_team(&self) -> bool {
        matches!(self, Self::OfSteps(values) if values.track.tally.formation.is_a_team())
    }

    pub fn count(&self) -> u64 {
        match self {
            Self::OfSteps(values) => values.track.tally.steps + 1,
            Self::Listed(values) => values.len() as u64,
        }
    }

    /// The length of the parts that can be evaluated apart.
    pub fn part_length(&self) -> u64 {
        let needs_the_past = matches!(self, Self::OfSteps(values) if HistoryKeeper::needs_every_step(values.uses));
        if needs_the_past || self.starts_with_a_team() { self.count() } else { PART_ITEMS }
    }

    pub fn parts(&self) -> Vec<Range<u64>> {
        let length = self.part_length();
        (0..self.count()).step_by(length as usize).map(|first| first..self.count().min(first + length)).collect()
    }

    /// Calls `visit` with each item of a part, or of all, and its value.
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
            // Even if it does not show, later steps may ask about it.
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

/// Takes steps in order, and keeps what the next one may ask about.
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
