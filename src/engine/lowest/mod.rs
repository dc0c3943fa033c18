//! The search for the lowest number that passes `where`. It serves the moves `lowest`, placements and fillings.
//!
//! A plain search would try again, in every step, all the numbers that were left behind. This one has four ways to
//! pass over them, each of which follows from what `where` means:
//!
//! - If a number must share a factor with another, only the multiples of that one's primes are tried.
//! - Steps fall into cases, and each case remembers how far all numbers have failed it.
//! - A prefilter judges a word of numbers at once, where a condition such as `!seen(abs(n - cur))` allows it.
//! - Bounds on the value of `where` rule out whole ranges, as they do under `n > cur`.

mod candidates;
mod conditions;
mod first_squares;
mod mover;
mod prefilter;
mod sweep;

pub use candidates::LAST_NUMBER;
pub use conditions::Unknown;
pub use mover::LowestMover;
pub use prefilter::Outlook;

use super::factors::size_of;
use crate::base::arith::gcd;
use crate::board::Point;
use crate::expr::{Compiled, Expr, Vars};
use candidates::Candidates;
use conditions::{Conditions, Implied};
use prefilter::BlockFilter;
use std::ops::RangeInclusive;

/// The most that one failed try counts against the search limit. Large numbers are slow to test, so when only the
/// multiples of some primes are tried, a try counts as much as the least of those primes, up to this cap.
const MAX_COST_OF_A_TRY: u64 = 10;

/// The range of the threshold for the number of failures in a step, from which the search tries to skip ahead by
/// bounding `where`.
///
/// It tries whenever the failures are at least the threshold and a power of two. An attempt that rules out nothing
/// raises the threshold by one, and any other resets it to the start of this range.
const FAILURES_BEFORE_BOUNDS: RangeInclusive<u64> = 2..=1024;

/// The callbacks through which a [`LowestSearch`] tests the numbers of one step.
pub trait Trials {
    /// Returns the variables, in which everything that is constant during the step has been set.
    fn vars(&self) -> &Vars;

    /// Tests `number` against the rule. `outlook` is what the search already knows about `where` for that number.
    fn try_number(&mut self, number: i64, outlook: Outlook) -> Trial;

    /// Returns whether `condition` evaluates to 0 for the number that was tried last.
    fn fails(&mut self, condition: &Compiled) -> bool;
}

/// The result of testing one number in a [`LowestSearch`].
#[derive(Clone, Copy, PartialEq)]
pub enum Trial {
    /// The number can never be taken, in this step or any later one.
    Closed,
    /// The number cannot be taken in this step, whatever `where` says.
    Excluded,
    Fails,
    /// The number fails `where`, and so does every higher open number up to and including the given one.
    FailsUpTo(i64),
    /// The search is over: the number passes, gives an error or is off the board, or the budget has run out.
    Last,
}

impl Trial {
    #[inline(always)]
    fn is_a_failure(self) -> bool {
        matches!(self, Self::Fails | Self::FailsUpTo(_))
    }
}

/// The reason that a search for the lowest number ended.
#[derive(Clone, Copy, PartialEq)]
pub enum SearchEnd {
    /// A trial returned [`Trial::Last`]: a number passed, gave an error or was off the board, or the budget ran out.
    Found,
    AtTheLimit,
    /// No number up to [`LAST_NUMBER`] can be taken, and the range given to the search goes beyond that.
    PastTheLastNumber,
    /// No number in the range given to the search can be taken.
    PastTheCeiling,
}

/// A search for the lowest number that passes `where`, which remembers between steps what it can skip.
pub struct LowestSearch {
    conditions: Conditions,
    candidates: Candidates,
    prefilter: Option<Box<BlockFilter>>,
    last_found: i64,
    failures_before_bounds: u64,
    /// The ranges assumed when bounding `where`: one for each part that is constant in a step, and finally one for the
    /// number being tried.
    assumptions: Vec<(Expr, RangeInclusive<i64>)>,
}

impl LowestSearch {
    /// Creates a search for values of `unknown` that pass `filter`. `first` is the lowest number that it will ever try.
    pub fn new(filter: Option<&Expr>, unknown: Unknown, first: i64) -> Self {
        let conditions = Conditions::new(filter, unknown);
        let assumed = conditions.step_parts.iter().cloned().chain([Expr::Var(conditions.number)]);
        Self {
            assumptions: assumed.map(|part| (part, 0..=0)).collect(),
            prefilter: filter.and_then(|filter| BlockFilter::new(filter, unknown)).map(Box::new),
            conditions,
            candidates: Candidates::new(first),
            last_found: first,
            failures_before_bounds: *FAILURES_BEFORE_BOUNDS.start(),
        }
    }

    #[inline(always)]
    pub fn close(&mut self, number: i64) {
        self.candidates.close(number);
    }

    pub fn is_closed(&self, number: i64) -> bool {
        number < self.candidates.first || self.candidates.closed().contains(number)
    }

    /// Marks all numbers below `number` as permanently unavailable.
    pub fn close_below(&mut self, number: i64) {
        self.candidates.close_below(number);
    }

    /// Records that a filling has written `value` on `square`.
    #[inline(always)]
    pub fn add_a_value(&mut self, square: Point, value: i64) {
        if let Some(prefilter) = &mut self.prefilter {
            prefilter.add(square, value);
        }
    }

    /// Returns the lowest number that has not been closed.
    pub fn first_open(&self) -> i64 {
        self.candidates.first
    }

    /// Returns whether the first candidate of a step always wins, which is so if `where` asks only for a common factor.
    pub fn needs_no_trials(&self) -> bool {
        let factors = &self.conditions.factors;
        factors.are_enough && factors.shared_with.is_some() && factors.coprime_to.is_none()
    }

    /// Returns the winner of a step without testing it, for a search where [`LowestSearch::needs_no_trials`] is true.
    /// Returns `None` if this step needs the full search after all.
    #[inline(always)]
    pub fn first_candidate(&mut self, vars: &Vars) -> Option<i64> {
        let shared = size_of(&self.conditions.factors.shared_with, vars)?;
        Some(self.candidates.lowest_with_a_factor_of(shared.try_into().ok()?))
    }

    /// Tries `numbers` in increasing order, skipping those known to be closed or to fail, until a trial returns
    /// [`Trial::Last`] or the range ends. Gives up once the failures cost more than `limit`, at 1 to
    /// [`MAX_COST_OF_A_TRY`] for a try and 1 for a number that the prefilter skips.
    #[inline(always)]
    pub fn search(&mut self, trials: &mut impl Trials, numbers: RangeInclusive<i64>, limit: u64) -> SearchEnd {
        let (from, ceiling) = numbers.into_inner();
        // With no condition, the lowest open number wins, so none is ever left behind.
        while self.conditions.filter.is_none() {
            match trials.try_number(self.candidates.first, Outlook::Passes) {
                Trial::Closed => self.close(self.candidates.first),
                Trial::Last => return SearchEnd::Found,
                _ => break,
            }
        }
        let factors = &self.conditions.factors;
        let shared = size_of(&factors.shared_with, trials.vars());
        let coprime = size_of(&factors.coprime_to, trials.vars());
        let are_enough = factors.are_enough
            && shared.is_some() == factors.shared_with.is_some()
            && coprime.is_some() == factors.coprime_to.is_some();
        let case = self.conditions.case(trials.vars());
        let mut number = self.candidates.begin(from, case, shared, coprime);
        let mut failures: u64 = 0;
        let mut skipped = 0;
        if let Some(prefilter) = &mut self.prefilter {
            prefilter.begin_a_step(trials.vars());
        }
        while number <= LAST_NUMBER.min(ceiling) {
            let is_known_to_pass = are_enough && coprime.is_none_or(|other| gcd(number.unsigned_abs(), other) == 1);
            let outlook = if is_known_to_pass {
                Outlook::Passes
            } else if let Some(prefilter) = &mut self.prefilter {
                prefilter.outlook(number, self.candidates.closed(), trials.vars())
            } else {
                Outlook::Open
            };
            let trial = trials.try_number(number, outlook);
            if trial == Trial::Last {
                self.last_found = number;
                return SearchEnd::Found;
            }
            failures += u64::from(trial.is_a_failure() || self.conditions.gate.is_some());
            if failures * self.candidates.least_stride().min(MAX_COST_OF_A_TRY) + skipped > limit {
                return SearchEnd::AtTheLimit;
            }
            let tried = number;
            number = self.pass(number, trial, case, trials);
            if let Trial::FailsUpTo(last) = trial {
                skipped += last.min(number - 1).abs_diff(tried);
            }
            if trial.is_a_failure() && failures >= self.failures_before_bounds && failures.is_power_of_two() {
                let last = self.last_ruled_out(number, trials.vars());
                self.failures_before_bounds = if last >= number {
                    *FAILURES_BEFORE_BOUNDS.start()
                } else {
                    (self.failures_before_bounds + 1).min(*FAILURES_BEFORE_BOUNDS.end())
                };
                number = self.candidates.pass(last, false);
            }
        }
        if ceiling <= LAST_NUMBER { SearchEnd::PastTheCeiling } else { SearchEnd::PastTheLastNumber }
    }

    /// Records what the `trial` of `number` implies for later steps, and returns the next number to try.
    #[inline(always)]
    fn pass(&mut self, number: i64, trial: Trial, case: usize, trials: &mut impl Trials) -> i64 {
        let mut fails = |implied: &Option<Implied>| {
            trial.is_a_failure()
                && implied.as_ref().is_some_and(|implied| implied.is_all || trials.fails(&implied.expr))
        };
        let is_closed = trial == Trial::Closed || fails(&self.conditions.gate);
        let fails_the_case =
            is_closed || (case > 0 && self.candidates.is_at_a_start() && fails(&self.conditions.of_the_case));
        if is_closed {
            self.close(number);
        }
        match trial {
            // Skip the whole range only if this number's failure says nothing about later steps.
            Trial::FailsUpTo(last) if !fails_the_case => self.candidates.pass(last, false),
            _ => self.candidates.pass(number, fails_the_case),
        }
    }

    /// Returns the last number of a range, starting at `next`, in which bounds on `where` show every number to fail.
    /// Returns `next - 1` if the bounds rule out nothing.
    #[inline(never)]
    fn last_ruled_out(&mut self, next: i64, vars: &Vars) -> i64 {
        let failed = next - 1;
        let (Some(filter), Some((_, parts))) = (&self.conditions.filter, self.assumptions.split_last_mut()) else {
            return failed;
        };
        for (part, range) in parts {
            let Ok(value) = part.eval(vars) else { return failed };
            *range = value..=value;
        }
        let mut reaches = |last: i64| {
            let index = self.assumptions.len() - 1;
            self.assumptions[index].1 = next..=last;
            last <= LAST_NUMBER && filter.is_ruled_out_by(&self.assumptions)
        };
        // The winner usually lies near the previous step's winner.
        let mut last = if self.last_found > failed && reaches(self.last_found) { self.last_found } else { failed };
        let mut stride = 1;
        while reaches(last.saturating_add(stride)) {
            last += stride;
            stride = stride.saturating_mul(2);
        }
        while stride > 1 {
            stride /= 2;
            last += if reaches(last.saturating_add(stride)) { stride } else { 0 };
        }
        last
    }
}
