//! Fillings: each square of the board in turn gets the least value that passes `where`.
//!
//! The search for the lowest number skips the values that can never pass again. A prefilter rules out others 64 at a
//! time, and `where` is evaluated for the rest. After several failures on one square, the parts of `where` that do not
//! depend on the value are computed just once.

use super::failure::KeyFault;
use super::history::HistoryKeeper;
use super::lowest::{LAST_NUMBER, LowestSearch, Outlook, SearchEnd, Trial, Trials, Unknown};
use crate::base::budget::{Budget, StopSignal, UNLIMITED, WORK_FOR_A_FACT};
use crate::board::Point;
use crate::expr::{Compiled, Expr, Fault, Var, Vars};
use crate::recipe::{FillingRule, Rule};
use crate::track::{GiveUp, Stop, Trap, Turn, ValueLimit};
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The number of values evaluated on one square at which `where` is specialized to that square, by precomputing the
/// parts that do not depend on the value.
const FAILURES_BEFORE_SPECIALIZING: u32 = 12;

/// The units of work that one square may take for each value allowed by the search limit. This makes a filling with an
/// expensive `where` give up early.
const WORK_PER_VALUE: u64 = 8;

/// The lower bound on the units of work after which a filling gives up on one square, however low the search limit is.
const LEAST_WORK: u64 = 20_000_000;

/// The engine of a filling, which writes a value on one square after another.
pub struct Filler {
    rule: Arc<FillingRule>,
    first_value: Compiled,
    history_keeper: HistoryKeeper,
    search: LowestSearch,
    judge: ValueJudge,
    /// The square to fill next, or `None` if the board is full.
    square: Option<Point>,
    step: u64,
    /// The offset from each square to the next in the straight run that is being filled.
    way: Point,
    /// The first step after the straight run of squares that is being filled.
    line_end: u64,
}

/// The state for testing candidate values against `where` on one square of a filling.
struct ValueJudge {
    filter: Expr,
    cost: u64,
    compiled: Compiled,
    vars: Vars,
    /// The number of values that have been evaluated on the current square.
    failures: u32,
    specialized: Option<Compiled>,
    fault: Option<Fault>,
}

impl Filler {
    pub fn new(rule: Arc<FillingRule>, signal: StopSignal) -> Self {
        let mut vars = Vars::stopping_at(signal);
        let filter = rule.core.filter.as_ref().map_or(Expr::Const(1), Expr::optimized);
        let first_value = rule.least.optimized();
        let mut history_keeper =
            HistoryKeeper::new(&Rule::Filling(rule.clone()), Point::ORIGIN, &[&filter, &first_value], &[], &mut vars);
        // The first square sees the states as they would be with 0 on it. An error in a state is reported later, once
        // the square has its value.
        let _ = history_keeper.begin(Turn::at_the_start(rule.core.formation, Point::ORIGIN), &mut vars);
        let least = rule.least.least_given(&[]).clamp(-LAST_NUMBER, LAST_NUMBER);
        let mut filler = Self {
            first_value: Compiled::new(&first_value),
            search: LowestSearch::new(Some(&filter), Unknown::VALUE, least),
            judge: ValueJudge {
                cost: filter.cost(),
                compiled: Compiled::new(&filter),
                filter,
                vars,
                failures: 0,
                specialized: None,
                fault: None,
            },
            rule,
            history_keeper,
            square: None,
            step: 0,
            way: Point::ORIGIN,
            line_end: 0,
        };
        filler.go_to_the_next_square();
        filler
    }

    pub fn budget(&self) -> &Budget {
        &self.judge.vars.budget
    }

    /// Returns whether the filling has ended, because the board is full or a brief search shows that no value up to the
    /// rule's upper bound passes on the next square.
    pub fn has_ended(&mut self) -> bool {
        let must_choose = self.rule.ceiling.is_some() && self.step >= self.rule.opening.len() as u64;
        self.square.is_none() || (must_choose && matches!(self.choose(WORK_FOR_A_FACT), Break(Stop::Trapped(_))))
    }

    /// Fills the next square, and returns it with its value. A search that needs more work than `allowance` is
    /// interrupted, and can be retried.
    #[inline(always)]
    pub fn fill(&mut self, allowance: u64) -> ControlFlow<Stop, (Point, i64)> {
        let Some(square) = self.square else { return Break(Stop::Trapped(Trap::default())) };
        let value = match self.rule.opening.get(self.step as usize) {
            Some(&value) => value,
            None => self.choose(allowance)?,
        };
        self.write(value)?;
        Continue((square, value))
    }

    /// Returns the next square to fill, if the rule allows `value` on it and `allowance` is enough work to show that.
    /// It does not check that `value` is the least one allowed, and writes nothing.
    ///
    /// Returns `None` for a prescribed opening value or a rule with no `where`, since [`Filler::fill`] is as fast
    /// there.
    pub fn square_if_allowed(&mut self, value: i64, allowance: u64) -> Option<Point> {
        if self.rule.core.filter.is_none() || self.step < self.rule.opening.len() as u64 {
            return None;
        }
        self.budget().allow(allowance);
        let is_in_range = self.first_value.eval(&self.judge.vars).is_ok_and(|least| least <= value)
            && (-LAST_NUMBER..=LAST_NUMBER).contains(&value);
        // A search of one value has the prefilter, which can be far quicker than `where` as it is written.
        let is_allowed = is_in_range && matches!(self.search_among(value..=value), Ok(SearchEnd::Found));
        self.budget().allow(UNLIMITED);
        if is_allowed { self.square } else { None }
    }

    /// Writes `value` on the next square without testing it, and advances to the square after. Does nothing if the
    /// board is full. Returns `Break` if a `state` expression has an error.
    #[inline(always)]
    pub fn write(&mut self, value: i64) -> ControlFlow<Stop> {
        let Some(square) = self.square else { return Continue(()) };
        let vars = &mut self.judge.vars;
        vars[Var::Value] = value;
        self.history_keeper.add(Turn { step: self.step, walker: 1, from: square, to: square }, vars)?;
        self.search.add_a_value(square, value);
        self.step += 1;
        self.go_to_the_next_square();
        Continue(())
    }

    /// Returns the variables with which `where` would test `value` on the next square.
    pub fn variables_for(&mut self, value: i64) -> &Vars {
        self.judge.vars[Var::Value] = value;
        &self.judge.vars
    }

    #[inline(always)]
    fn go_to_the_next_square(&mut self) {
        let number = self.rule.core.board.first + self.step as i64;
        if self.step < self.line_end {
            self.square = self.square.map(|square| square + self.way);
        } else {
            self.start_a_line(number);
        }
        self.judge.vars.set_square(Var::CANDIDATE, number, self.square.unwrap_or_default());
        self.judge.vars[Var::Step] = self.step as i64;
    }

    #[inline(never)]
    fn start_a_line(&mut self, number: i64) {
        let board = self.rule.core.board;
        self.square = board.point(number);
        if self.square.is_some() {
            let (_, way, length) = board.numbering.straight_run(self.step as i64);
            self.way = way;
            self.line_end = self.step + u64::from(length).min(board.last_number().abs_diff(number) + 1);
        }
    }

    #[inline(always)]
    fn choose(&mut self, allowance: u64) -> ControlFlow<Stop, i64> {
        let most_work = (WORK_PER_VALUE * self.rule.core.search_limit).max(LEAST_WORK);
        let spent_before = self.budget().spent();
        self.budget().allow(allowance.min(most_work));
        let outcome = self.search();
        self.budget().allow(UNLIMITED);
        match outcome {
            Ok(SearchEnd::Found) => Continue(self.judge.vars[Var::Value]),
            Ok(SearchEnd::AtTheLimit) => Break(self.gave_up(ValueLimit::Values(self.rule.core.search_limit))),
            Ok(SearchEnd::PastTheCeiling) => Break(Stop::Trapped(Trap::default())),
            Ok(SearchEnd::PastTheLastNumber) => Break(self.gave_up(ValueLimit::Size)),
            Err(KeyFault { fault: Fault::Interrupted, .. }) if self.budget().spent() - spent_before >= most_work => {
                Break(self.gave_up(ValueLimit::Work))
            }
            Err(failure) => Break(self.failed(failure)),
        }
    }

    #[inline(always)]
    fn search(&mut self) -> Result<SearchEnd, KeyFault> {
        let judge = &mut self.judge;
        let least =
            if judge.vars.budget.spend(1) { self.first_value.eval(&judge.vars) } else { Err(Fault::Interrupted) };
        let least = least.map_err(|fault| KeyFault { key: "fill", fault })?;
        if self.rule.core.filter.is_none() {
            judge.vars[Var::Value] = least;
            return Ok(SearchEnd::Found);
        }
        if !(-LAST_NUMBER..=LAST_NUMBER).contains(&least) {
            return Err(KeyFault { key: "fill", fault: Fault::LargeValue });
        }
        // If the ceiling has an error, evaluating `where` will report it.
        let ceiling = self.rule.ceiling.as_ref().and_then(|ceiling| ceiling.eval(&judge.vars).ok());
        self.search_among(least..=ceiling.unwrap_or(i64::MAX))
    }

    #[inline(always)]
    fn search_among(&mut self, values: RangeInclusive<i64>) -> Result<SearchEnd, KeyFault> {
        let judge = &mut self.judge;
        judge.failures = 0;
        judge.specialized = None;
        let end = self.search.search(judge, values, self.rule.core.search_limit);
        match judge.fault.take() {
            Some(fault) => Err(KeyFault { key: "where", fault }),
            None => Ok(end),
        }
    }

    fn place(&self) -> String {
        format!("on square {} at {}", self.judge.vars[Var::N], self.square.unwrap_or_default())
    }

    #[cold]
    fn gave_up(&self, limit: ValueLimit) -> Stop {
        let point = self.square.unwrap_or_default();
        Stop::GaveUp(GiveUp::NoValuePasses { square: self.judge.vars[Var::N], point, limit })
    }

    #[cold]
    fn failed(&self, failure: KeyFault) -> Stop {
        let trying = if failure.key == "where" {
            format!(", with the value {}", self.judge.vars[Var::Value])
        } else {
            String::new()
        };
        failure.stop(self.judge.vars[Var::N], &format!("at step {}, {}{trying}", self.step, self.place()))
    }
}

impl ValueJudge {
    fn evaluate(&mut self) -> Result<i64, Fault> {
        self.failures += 1;
        if self.failures == FAILURES_BEFORE_SPECIALIZING {
            self.specialized = Some(Compiled::without_tables(&self.filter.specialized(Var::Value, &self.vars)));
        }
        // If the specialized form fails, evaluate the original, so that the error is the one that the user's rule
        // gives.
        if let Some(specialized) = &self.specialized
            && let Ok(value) = specialized.eval(&self.vars)
        {
            return Ok(value);
        }
        self.compiled.eval(&self.vars)
    }
}

impl Trials for ValueJudge {
    #[inline(always)]
    fn vars(&self) -> &Vars {
        &self.vars
    }

    #[inline(always)]
    fn try_number(&mut self, value: i64, outlook: Outlook) -> Trial {
        self.vars[Var::Value] = value;
        if !self.vars.budget.spend(self.cost) {
            self.fault = Some(Fault::Interrupted);
            return Trial::Last;
        }
        let outcome = match outlook {
            Outlook::FailsUpTo(last) => return Trial::FailsUpTo(last),
            Outlook::Open => self.evaluate(),
            Outlook::DependsOn(rest) if self.failures < FAILURES_BEFORE_SPECIALIZING - 1 => {
                self.failures += 1;
                rest.eval(&self.vars)
            }
            Outlook::DependsOn(_) => self.evaluate(),
            Outlook::Passes => Ok(1),
        };
        self.fault = outcome.err();
        if outcome == Ok(0) { Trial::Fails } else { Trial::Last }
    }

    fn fails(&mut self, condition: &Compiled) -> bool {
        condition.eval(&self.vars) == Ok(0)
    }
}
