//! `sum`, `prod`, `sumdiv`, and vectors that are made entry by entry.

use super::vector::divisors;
use super::{Call, Expr, Fault, Vars};
use crate::base::arith::ratio::Ratio;
use std::cell::Cell;

/// Loops may lie this deep in each other.
pub const MAX_NESTING: usize = 6;

/// For one loop with all those inside it.
const MAX_ROUNDS: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loop {
    pub kind: LoopKind,
    /// Where its counter is kept.
    pub slot: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopKind {
    /// The operands are the two bounds and the body.
    Sum,
    Product,
    /// The operands are the number and the body.
    SumOverDivisors,
    /// `[E | a <- V, C]`, whose operands are V, C and E.
    Comprehension,
}

/// The loops that are running.
#[derive(Default)]
pub struct Counters {
    pub slots: [Cell<i64>; MAX_NESTING],
    /// Those that have been promised since the outermost began. It is 0 when none runs.
    rounds: Cell<u64>,
}

impl Counters {
    fn add_rounds(&self, rounds: u64) -> Result<(), Fault> {
        let all = self.rounds.get().saturating_add(rounds);
        if all > MAX_ROUNDS {
            return Err(Fault::LongLoop);
        }
        self.rounds.set(all);
        Ok(())
    }

    pub fn add_rounds_to_a_running_loop(&self, rounds: u64) -> Result<(), Fault> {
        if self.rounds.get() > 0 { self.add_rounds(rounds) } else { Ok(()) }
    }
}

pub fn count_from_to(first: i64, last: i64) -> u64 {
    if first <= last { last.abs_diff(first).saturating_add(1) } else { 0 }
}

impl Loop {
    /// The operands that are worked out before it runs, and those of each round.
    pub fn split(self, operands: &[Expr]) -> (&[Expr], &[Expr]) {
        operands.split_at(if matches!(self.kind, LoopKind::Sum | LoopKind::Product) { 2 } else { 1 })
    }

    pub fn eval(self, call: &Call, vars: &Vars) -> Result<Ratio, Fault> {
        let operands = &call.operands;
        let is_product = self.kind == LoopKind::Product;
        let mut total = Ratio::from(i64::from(is_product));
        let round = |_| {
            let part = operands[operands.len() - 1].eval_fraction(vars)?;
            let renewed = match (total.whole().zip(part.whole()), is_product) {
                (Some((total, part)), false) => total.checked_add(part).map(Ratio::from),
                (Some((total, part)), true) => total.checked_mul(part).map(Ratio::from),
                (None, false) => total.plus(part),
                (None, true) => total.times(part),
            };
            total = renewed.ok_or(Fault::Overflow)?;
            Ok(())
        };
        let first = operands[0].eval(vars)?;
        if self.kind == LoopKind::SumOverDivisors {
            let divisors = divisors(first)?;
            self.run(divisors.len() as u64, divisors.into_iter(), call.cost, vars, round)?;
        } else {
            let last = operands[1].eval(vars)?;
            self.run(count_from_to(first, last), first..=last, call.cost, vars, round)?;
        }
        Ok(total)
    }

    /// The entries of a comprehension.
    pub fn eval_vector(self, call: &Call, vars: &Vars) -> Result<Vec<i64>, Fault> {
        let source = call.operands[0].eval_vector(vars)?;
        let mut entries = Vec::with_capacity(source.len());
        self.run(source.len() as u64, source.into_iter(), call.cost, vars, |_| {
            if call.operands[1].eval(vars)? != 0 {
                entries.push(call.operands[2].eval(vars)?);
            }
            Ok(())
        })?;
        Ok(entries)
    }

    /// Calls `round` with the counter at each of these values. `cost` is that of a round.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn run(
        self,
        rounds: u64,
        mut values: impl Iterator<Item = i64>,
        cost: u64,
        vars: &Vars,
        mut round: impl FnMut(i64) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let counters = &vars.counters;
        let is_outermost = counters.rounds.get() == 0;
        counters.add_rounds(rounds)?;
        // An argument of a definition may hold a loop with the slot of one that it ends up inside.
        let outer_counter = counters.slots[self.slot].get();
        let outcome = values.try_for_each(|value| {
            counters.slots[self.slot].set(value);
            if vars.budget.spend(cost) { round(value) } else { Err(Fault::Interrupted) }
        });
        counters.slots[self.slot].set(outer_counter);
        if is_outermost {
            counters.rounds.set(0);
        }
        outcome
    }
}
