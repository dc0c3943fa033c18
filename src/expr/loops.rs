//! `sum`, `prod` and `sumdiv`.

use super::vector::divisors;
use super::{Call, Fault, Vars};
use crate::base::arith::ratio::Ratio;
use std::cell::Cell;

/// Loops may lie this deep in each other.
pub const MAX_NESTING: usize = 6;
/// For one loop with all those inside it.
const MAX_ROUNDS: u64 = 1_000_000;

/// Its operands are its bounds, or the number whose divisors it goes through; and then its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loop {
    pub kind: LoopKind,
    /// Where its counter is kept.
    pub slot: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopKind {
    Sum,
    Product,
    SumOverDivisors,
}

/// The loops that are running.
#[derive(Default)]
pub struct Counters {
    pub slots: [Cell<i64>; MAX_NESTING],
    /// Those that have been promised since the outermost began. It is 0 when none runs.
    rounds: Cell<u64>,
}

impl Loop {
    pub fn eval(self, call: &Call, vars: &Vars) -> Result<Ratio, Fault> {
        let operands = &call.operands;
        let first = operands[0].eval(vars)?;
        if self.kind == LoopKind::SumOverDivisors {
            let divisors = divisors(first)?;
            return self.run(divisors.len() as u64, divisors.into_iter(), call, vars);
        }
        let last = operands[1].eval(vars)?;
        let rounds = if first <= last { last.abs_diff(first).saturating_add(1) } else { 0 };
        self.run(rounds, first..=last, call, vars)
    }

    fn run(self, rounds: u64, mut values: impl Iterator<Item = i64>, call: &Call, vars: &Vars) -> Result<Ratio, Fault> {
        let body = &call.operands[call.operands.len() - 1];
        let Counters { slots, rounds: promised } = &vars.counters;
        let promised_before = promised.get();
        if promised_before.saturating_add(rounds) > MAX_ROUNDS {
            return Err(Fault::LongLoop);
        }
        promised.set(promised_before + rounds);
        // An argument of a definition may hold a loop with the slot of one that it ends up inside.
        let outer_counter = slots[self.slot].get();
        let is_product = self.kind == LoopKind::Product;
        let total = values.try_fold(Ratio::from(i64::from(is_product)), |total, value| {
            if !vars.budget.spend(call.cost) {
                return Err(Fault::Interrupted);
            }
            slots[self.slot].set(value);
            let part = body.eval_fraction(vars)?;
            match (total.whole().zip(part.whole()), is_product) {
                (Some((total, part)), false) => total.checked_add(part).map(Ratio::from),
                (None, false) => total.plus(part),
                (_, true) => total.times(part),
            }
            .ok_or(Fault::Overflow)
        });
        slots[self.slot].set(outer_counter);
        if promised_before == 0 {
            promised.set(0);
        }
        total
    }
}
