//! Evaluates loops: `sum`, `prod`, `sumdiv`, `vector` and comprehensions.

use super::vector::divisors;
use super::{Call, Compiled, Expr, Fault, Type, Vars};
use crate::base::arith::ratio::Ratio;
use std::cell::Cell;

/// The greatest depth to which loops may be written inside one another, and so the number of slots for their counters.
pub const MAX_NESTING: usize = 6;

/// The most iterations that a loop may make, including those of the loops inside it.
const MAX_ROUNDS: u64 = 1_000_000;

/// The fewest iterations for which a loop precomputes the invariant parts of its body, and compiles the rest to
/// closures.
const ROUNDS_WORTH_COMPILING: u64 = 48;

/// A loop in an expression, such as `sum(k = 1, n, k^2)`, without its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loop {
    pub kind: LoopKind,
    /// The index of the loop's counter in [`Counters::slots`].
    pub slot: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopKind {
    /// `sum`, whose operands are the two bounds and the body.
    Sum,
    Product,
    /// `sumdiv`, whose operands are the number and the body.
    SumOverDivisors,
    /// A comprehension `[E | a <- V, C]`, whose operands are V, C and E. C is 1 if it was omitted. `vector(m, i, E)`
    /// compiles to this too.
    Comprehension,
}

/// The counters of the loops that are running.
#[derive(Default)]
pub struct Counters {
    pub slots: [Cell<i64>; MAX_NESTING],
    /// The iterations counted towards [`MAX_ROUNDS`] since the outermost running loop began, or 0 if none is running. A
    /// loop adds all its iterations when it starts, and a range inside a loop adds its length.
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
    /// Splits a loop's operands into those that are evaluated once beforehand, and those evaluated in each iteration.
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
        let [condition, entry] = [1, 2].map(|index| {
            let part = &call.operands[index];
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

    /// Compiles `part` of the loop's body, with its invariant parts precomputed. Returns `None` if `rounds` iterations
    /// are too few to gain from that, or if `part` is not an integer expression. Also returns `None` if `part` contains
    /// a loop or a range, since those must count towards the limit in every iteration.
    #[inline]
    fn compiled(self, part: &Expr, rounds: u64, vars: &Vars) -> Option<Compiled> {
        let is_worth_it = rounds >= ROUNDS_WORTH_COMPILING && part.value_type() == Type::Whole && !part.has_loop();
        is_worth_it.then(|| Compiled::without_tables(&part.for_rounds(self.slot, vars)))
    }

    /// Calls `round` with the counter set to each of the `values`, of which there are `rounds`, and spends `cost`
    /// budget units each time. Fails if `round` does, if the budget runs out, or if the iterations would exceed
    /// [`MAX_ROUNDS`].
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
        // Inlining a definition can nest a loop inside another with the same slot, so save the outer counter.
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
