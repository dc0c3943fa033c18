//! Computes the terms that a run lists, and detects where `until`, `data` or a count of terms ends the run.

use super::inverse::Inverse;
use super::prefilter::{ListingPrefilter, STEPS_AT_ONCE};
use super::resumed::lists_its_choices;
use super::selection::Selection;
use super::stepper::StepBatch;
use crate::base::arith::ratio::Ratio;
use crate::base::budget::{Budget, StopSignal};
use crate::board::Point;
use crate::engine::{HistoryKeeper, KeyFault};
use crate::expr::VarSet;
use crate::expr::{Expr, Fault, Var, Vars};
use crate::recipe::{Rule, RuleCore};
use crate::subject::terms::{CsvRow, Entries};
use crate::track::{Heads, Stop, Turn};
use std::ops::Range;

/// The variables whose values follow from one step alone, without any of the steps before it.
const OF_ONE_STEP: VarSet = VarSet::SQUARE.with(VarSet::from_vars(&[Var::Step, Var::Walker, Var::Value]));

/// Which terms and rows a caller needs. The other terms may be counted without being computed.
#[derive(Clone, Copy, Default)]
pub struct Wanted {
    /// The number of initial terms that must be computed.
    pub terms: u64,
    /// Whether a CSV row is needed for every step.
    pub rows: bool,
}

impl Wanted {
    pub fn terms(terms: u64) -> Self {
        Self { terms, rows: false }
    }
}

/// Turns the steps of a run into the terms of its sequence, one batch at a time.
pub struct TermEvaluator {
    rule: Rule,
    wanted: Wanted,
    /// The most terms that are listed.
    limit: u64,
    /// A quick way to count the listed steps, or `None` if every term must be computed.
    selection: Option<Selection>,
    prefilter: Option<ListingPrefilter>,
    history_keeper: HistoryKeeper,
    vars: Vars,
    heads: Heads,
    /// The number of steps processed so far, including step 0.
    steps_taken: u64,
    pub listed: u64,
    /// The latest term that has been computed.
    pub last_term: Option<i64>,
    record: Option<Ratio>,
    inverse: Option<Inverse>,
    /// Whether the walk goes on until enough terms are listed, and so must give up if the next term of an inverse
    /// sequence can never come.
    waits_for_terms: bool,
    /// Whether the terms differ from the squares or values that the steps chose, so that a filling's CSV rows need its
    /// values too.
    hides_choices: bool,
    /// The units of work that the expressions cost for one step.
    cost: u64,
    /// The terms and rows of the latest batch.
    pub entries: Entries,
}

/// The point within a batch at which the walk ends. Only the first `kept` steps of the batch belong to the walk.
pub struct Cut {
    pub kept: usize,
    /// Why the walk ends, or `None` if it has simply listed enough terms.
    pub stop: Option<Stop>,
}

impl TermEvaluator {
    pub fn new(rule: Rule, start: Point, wanted: Wanted, limit: Option<u64>, signal: StopSignal) -> Self {
        let listing = &rule.core().listing;
        let describing: Vec<&Expr> = listing.expressions().collect();
        let mut vars = Vars::stopping_at(signal);
        // A term that can fail is always computed, so that the error does not depend on the outputs.
        let is_of_one_step = |expr: &&Expr| !expr.can_fail() && !expr.has_loop() && expr.uses().is_within(OF_ONE_STEP);
        let lists_by_the_step = listing.until.is_none() && listing.records.is_none() && !listing.is_inverse;
        let is_countable = lists_by_the_step && !wanted.rows && describing.iter().all(is_of_one_step);
        Self {
            wanted,
            limit: limit.unwrap_or(u64::MAX),
            selection: is_countable.then(|| Selection::new(rule.core())),
            prefilter: if wanted.rows { None } else { ListingPrefilter::new(rule.core()) },
            history_keeper: HistoryKeeper::new(&rule, start, &[], &describing, &mut vars),
            vars,
            heads: Heads::new(rule.core().formation, start),
            steps_taken: 0,
            listed: 0,
            last_term: None,
            record: None,
            inverse: listing.is_inverse.then(|| Inverse::new(&rule)),
            waits_for_terms: limit.is_some(),
            hides_choices: !lists_its_choices(&rule),
            cost: describing.iter().map(|expr| expr.cost()).sum(),
            entries: Entries::new(rule.core().offset, rule.core().walkers > 1),
            rule,
        }
    }

    /// Disables giving up when a term of an inverse can never come. This is for squares read from a file, where the
    /// walk ends with the file, whatever its rule would allow.
    pub fn without_waiting(self) -> Self {
        Self { waits_for_terms: false, ..self }
    }

    pub fn budget(&self) -> &Budget {
        &self.vars.budget
    }

    /// Replaces `entries` with the terms of `batch`, though terms that are not wanted may only be counted. Returns
    /// where the walk ends, if that is within the batch. The first batch must hold only the start, with no walker.
    pub fn take(&mut self, batch: &StepBatch) -> Option<Cut> {
        self.entries.begin_at(self.listed);
        let cut = match self.prefilter.take() {
            Some(mut prefilter) => {
                let cut = self.take_prefiltered(&mut prefilter, batch);
                self.prefilter = Some(prefilter);
                cut
            }
            None => self.count_or_take(batch),
        };
        self.last_term = self.entries.terms.last().copied().or(self.last_term);
        cut
    }

    /// Processes `batch`, and returns where the walk ends if that is within it. If its terms are not wanted and can be
    /// counted quickly, only those of the last step that lists any are computed.
    fn count_or_take(&mut self, batch: &StepBatch) -> Option<Cut> {
        let length = batch.squares.len();
        let terms_per_step = self.rule.core().listing.terms.len() as u64;
        let are_unwanted =
            self.listed >= self.wanted.terms && self.listed + length as u64 * terms_per_step < self.limit;
        let selection = match &self.selection {
            Some(selection) if are_unwanted && self.steps_taken > 0 => selection,
            _ => return self.take_steps(batch, 0..length),
        };
        let first_step = self.steps_taken;
        let (count, last) = selection.count(batch, first_step, &mut self.vars);
        let mut cut = None;
        if count > 0 {
            self.listed += (count - 1) * terms_per_step;
            self.steps_taken += last as u64;
            cut = self.take_steps(batch, last..last + 1);
        }
        self.steps_taken = first_step + length as u64;
        cut
    }

    /// Processes `batch`, and evaluates in full only the steps that `prefilter` does not rule out, and the first step
    /// of each chunk.
    fn take_prefiltered(&mut self, prefilter: &mut ListingPrefilter, batch: &StepBatch) -> Option<Cut> {
        for (part, start) in batch.squares.chunks(STEPS_AT_ONCE).zip((0..).step_by(STEPS_AT_ONCE)) {
            prefilter.look_at(part);
            let mut position = 0;
            while position < part.len() {
                if let Some(cut) = self.take_steps(batch, start + position..start + position + 1) {
                    return Some(cut);
                }
                let unlisted = prefilter.unlisted_from(position, self.record.and_then(Ratio::whole));
                self.pass_over(&part[position..=position + unlisted]);
                position += 1 + unlisted;
            }
        }
        None
    }

    /// Skips the steps from each of `squares` to the next. They must all be one walker's, and list no terms.
    fn pass_over(&mut self, squares: &[Point]) {
        let [.., from, to] = *squares else { return };
        let walker = self.rule.core().formation.first_walker();
        self.steps_taken += squares.len() as u64 - 1;
        self.heads.move_to(walker, to);
        self.history_keeper.pass_over(Turn { step: self.steps_taken - 1, walker, from, to });
    }

    fn take_steps(
        &mut self,
        StepBatch { squares, walkers, values }: &StepBatch,
        positions: Range<usize>,
    ) -> Option<Cut> {
        let whole_rule = self.rule.clone();
        let rule = whole_rule.core();
        let lone_walker = rule.formation.first_walker();
        for (position, &to) in positions.clone().zip(&squares[positions]) {
            let walker = walkers.get(position).copied().unwrap_or(lone_walker);
            let turn = Turn { step: self.steps_taken, walker, from: self.heads.move_to(walker, to), to };
            self.vars[Var::Value] = values.get(position).copied().unwrap_or(0);
            let listed_before = self.listed;
            let terms_before = self.entries.terms.len();
            match self.take_step(rule, turn) {
                Ok(has_ended) => {
                    if self.wanted.rows {
                        let term = self.entries.terms.get(terms_before).copied();
                        self.entries.rows.push(CsvRow {
                            step: turn.step,
                            square: rule.board.number_of(to),
                            point: to,
                            term,
                            walker,
                            written: if self.hides_choices { values.get(position).copied() } else { None },
                        });
                    }
                    if has_ended || self.listed == self.limit {
                        return Some(Cut { kept: position + 1, stop: has_ended.then_some(Stop::Until) });
                    }
                    if self.waits_for_terms
                        && let Some(inverse) = &mut self.inverse
                        && let Some(obstacle) = inverse.obstacle(turn.step, &mut self.vars)
                    {
                        return Some(Cut { kept: position + 1, stop: Some(Stop::GaveUp(obstacle)) });
                    }
                }
                Err(failure) => {
                    self.listed = listed_before;
                    self.entries.terms.truncate(terms_before);
                    self.entries.steps.truncate(terms_before);
                    return Some(Cut { kept: position, stop: Some(failure.in_describing(rule.board, turn)) });
                }
            }
        }
        None
    }

    /// Lists the terms of one step, and returns whether `until` holds on it.
    #[inline(always)]
    fn take_step(&mut self, rule: &RuleCore, turn: Turn) -> Result<bool, KeyFault> {
        let listing = &rule.listing;
        let in_key = |key| move |fault| KeyFault { key, fault };
        self.history_keeper.begin(turn, &mut self.vars).map_err(in_key("state"))?;
        if !self.vars.budget.spend(self.cost) {
            return Err(in_key("term")(Fault::Interrupted));
        }
        let holds = |condition: &Option<Expr>, vars: &Vars| condition.as_ref().map(|expr| expr.eval(vars)).transpose();
        let mut is_listed = holds(&listing.select, &self.vars).map_err(in_key("select"))? != Some(0);
        if is_listed && let Some(records) = &listing.records {
            let value = Some(records.eval_fraction(&self.vars).map_err(in_key("records"))?);
            is_listed = value > self.record;
            self.record = if is_listed { value } else { self.record };
        }
        if let Some(inverse) = &mut self.inverse {
            inverse.add(turn, self.vars[Var::Value], self.limit);
            while let Some(step) = self.inverse.as_mut().and_then(|inverse| inverse.next_first_visit(turn.step)) {
                self.list(rule.offset + step as i64, step);
            }
        } else if is_listed {
            for term in &listing.terms {
                self.list(term.eval(&self.vars).map_err(in_key("term"))?, turn.step);
            }
        }
        let has_ended = holds(&listing.until, &self.vars).map_err(in_key("until"))?.is_some_and(|value| value != 0);
        self.history_keeper.end(turn, &mut self.vars);
        self.steps_taken += 1;
        Ok(has_ended)
    }

    #[inline]
    fn list(&mut self, term: i64, step: u64) {
        if self.listed < self.limit {
            self.entries.terms.push(term);
            self.entries.steps.push(step);
            self.listed += 1;
        }
    }
}
