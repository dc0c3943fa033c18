//! Evaluates an expression about a step, for each step of a finished walk.

use crate::base::budget::StopSignal;
use crate::base::error::{Error, ErrorKind, Result};
use crate::board::Bounds;
use crate::engine::HistoryKeeper;
use crate::expr::{Binary, Expr, Fault, Value, Var, VarSet, Vars};
use crate::recipe::{Kind, Rule};
use crate::track::{MoveCode, Segment, Track, Turn};
use std::ops::Range;

/// Steps that need no memory of earlier ones are shared among the cores in parts of this many.
const PART_STEPS: u64 = 1 << 18;

/// An expression of these alone has one value for each short move.
const OF_THE_MOVE: VarSet = VarSet::of(&[Var::Dx, Var::Dy, Var::Steps]);

/// The track must have its whole step list.
pub struct StepValues<'a> {
    track: &'a Track,
    rule: &'a Rule,
    expr: Expr,
    uses: VarSet,
    /// The key that an error names.
    key: &'static str,
    /// Whether step 0 must have a value.
    has_the_start: bool,
    signal: StopSignal,
}

impl<'a> StepValues<'a> {
    pub fn new(track: &'a Track, rule: &'a Rule, expr: &Expr, key: &'static str, signal: StopSignal) -> Self {
        let expr = expr.clone().replacing(&mut |part| match part {
            Expr::Var(Var::Term) => Some(rule.listing.terms[0].clone()),
            Expr::Var(Var::Index) if let Some(indices) = &rule.indices => {
                Some(Expr::Listed(indices.clone(), Expr::Var(Var::Step).into()))
            }
            Expr::Var(Var::Index) => Some(Expr::binary(Binary::Add, Expr::Var(Var::Step), Expr::Const(rule.offset))),
            _ => None,
        });
        Self { track, rule, uses: expr.uses(), expr, key, has_the_start: true, signal }
    }

    /// For a picture in which step 0, which goes nowhere, does not show.
    pub fn without_the_start(self, is_left_out: bool) -> Self {
        Self { has_the_start: !is_left_out, ..self }
    }

    /// From step 0 to the last.
    pub fn all_steps(&self) -> Range<u64> {
        0..self.track.tally.steps + 1
    }

    /// The length of the parts that can be evaluated apart.
    pub fn part_length(&self) -> u64 {
        let is_a_team = self.track.tally.formation.is_a_team();
        if is_a_team || HistoryKeeper::needs_every_step(self.uses) { self.all_steps().end } else { PART_STEPS }
    }

    pub fn parts(&self) -> Vec<Range<u64>> {
        let end = self.all_steps().end;
        let length = self.part_length();
        (0..end).step_by(length as usize).map(|first| first..end.min(first + length)).collect()
    }

    /// Calls `visit` with each step of a part, or of all, and its value.
    #[inline]
    pub fn for_each(&self, steps: Range<u64>, mut visit: impl FnMut(u64, i64)) -> Result<()> {
        let Some(list) = self.track.path.steps() else { return Ok(()) };
        let mut evaluator = Evaluator::new(self);
        let is_of_the_move = self.uses.is_within(OF_THE_MOVE);
        let mut by_move = [None; MoveCode::COUNT];
        if steps.start == 0 {
            // Even if it does not show, later steps may ask about it.
            match evaluator.value(list.step_zero()) {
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
                    None => evaluator.value(segment),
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

    #[cold]
    fn error(&self, fault: Fault, Segment { step, to, .. }: Segment) -> Error {
        let square = self.rule.board.number_of(to);
        let message = match (self.rule.kind, fault) {
            (Kind::Walk, _) => format!("{fault} in `{}` at step {step}, on square {square} at {to}", self.key),
            (Kind::Board, _) => format!("{fault} in `{}` on square {square} at {to}", self.key),
            (Kind::Graph, Fault::LabelTooLarge) => {
                format!("`{}` cannot use term {}, which does not fit in 64 bits", self.key, self.rule.index_at(step))
            }
            (Kind::Graph, _) => format!("{fault} in `{}` at index {}", self.key, self.rule.index_at(step)),
        };
        Error::new(ErrorKind::Rule, message).with_key(self.key)
    }
}

/// Takes steps in order, and keeps what the next one may ask about.
struct Evaluator<'a> {
    values: &'a StepValues<'a>,
    vars: Vars,
    history_keeper: HistoryKeeper,
}

impl<'a> Evaluator<'a> {
    fn new(values: &'a StepValues<'a>) -> Self {
        let mut vars = Vars::stopping_at(values.signal.clone());
        vars[Var::Steps] = values.track.tally.steps as i64;
        let history_keeper = HistoryKeeper::new(values.rule, values.track.tally.start, &[], &[&values.expr], &mut vars);
        Self { values, vars, history_keeper }
    }

    #[inline]
    fn value(&mut self, Segment { step, from, to, .. }: Segment) -> Value {
        let StepValues { track, rule, expr, .. } = self.values;
        let turn = Turn { step, walker: track.walker_of(step), from, to };
        let value = self.history_keeper.begin(rule, turn, &mut self.vars).and_then(|()| expr.eval(&self.vars));
        self.history_keeper.end(turn, &mut self.vars);
        value
    }
}
