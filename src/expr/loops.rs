//! `sum`, `prod`, `sumdiv`, and vectors that are made entry by entry.

use super::vector::divisors;
use super::{Call, Compiled, Expr, Fault, Type, Vars};
use crate::base::arith::ratio::Ratio;
use std::cell::Cell;

/// Loops may lie this deep in each other.
pub const MAX_NESTING: usize = 6;

/// For one loop with all those inside it.
const MAX_ROUNDS: u64 = 1_000_000;

/// A loop with this many rounds first works out what is the same in all of them, and compiles the rest.
const ROUNDS_WORTH_COMPILING: u64 = 48;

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
        let first = call.operands[0].eval(vars)?;
        if self.kind == LoopKind::SumOverDivisors {
            let divisors = divisors(first)?;
            return self.total(divisors.len() as u64, divisors.into_iter(), call, vars);
        }
        let last = call.operands[1].eval(vars)?;
        self.total(count_from_to(first, last), first..=last, call, vars)
    }

    /// Returns the sum or the product of the body of `call` over these `values` of the counter.
    fn total(self, rounds: u64, values: impl Iterator<Item = i64>, call: &Call, vars: &Vars) -> Result<Ratio, Fault> {
        let body = &call.operands[call.operands.len() - 1];
        let compiled = self.compiled(body, rounds, vars);
        let is_product = self.kind == LoopKind::Product;
        let mut total = Ratio::from(i64::from(is_product));
        self.run(rounds, values, call.cost, vars, |_| {
            let part = match &compiled {
                Some(compiled) => compiled.eval(vars)?.into(),
                None => body.eval_fraction(vars)?,
            };
            let renewed = match (total.whole().zip(part.whole()), is_product) {
                (Some((total, part)), false) => total.checked_add(part).map(Ratio::from),
                (Some((total, part)), true) => total.checked_mul(part).map(Ratio::from),
                (None, false) => total.plus(part),
                (None, true) => total.times(part),
            };
            total = renewed.ok_or(Fault::Overflow)?;
            Ok(())
        })?;
        Ok(total)
    }

    /// Returns the entries of a comprehension.
    pub fn eval_vector(self, call: &Call, vars: &Vars) -> Result<Vec<i64>, Fault> {
        let source = call.operands[0].eval_vector(vars)?;
        let rounds = source.len() as u64;
        let [condition, entry] = [1, 2].map(|place| {
            let part = &call.operands[place];
            let compiled = self.compiled(part, rounds, vars);
            move || compiled.as_ref().map_or_else(|| part.eval(vars), |compiled| compiled.eval(vars))
        });
        let mut entries = Vec::with_capacity(source.len());
        self.run(rounds, source.into_iter(), call.cost, vars, |_| {
            if condition()? != 0 {
                entries.push(entry()?);
            }
            Ok(())
        })?;
        Ok(entries)
    }

    /// Compiles a part of the body for these `rounds`, if they are many. An inner loop must count in every round.
    #[inline]
    fn compiled(self, part: &Expr, rounds: u64, vars: &Vars) -> Option<Compiled> {
        let is_worth_it = rounds >= ROUNDS_WORTH_COMPILING && part.value_type() == Type::Whole && !part.has_loop();
        is_worth_it.then(|| Compiled::without_tables(&part.for_rounds(self.slot, vars)))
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
