//! Roughly how much work an expression takes, in the units of a budget.

use super::builtins::FACTORING_COST;
use super::loops::{Loop, LoopKind};
use super::{Expr, Function, ToVector};

const OPERATORS_PER_UNIT: u64 = 4;

impl Expr {
    /// A loop counts as one round, since it spends for its rounds as it goes.
    pub fn cost(&self) -> u64 {
        self.operators().div_ceil(OPERATORS_PER_UNIT).max(1)
    }

    /// As many simple operators take about as long.
    fn operators(&self) -> u64 {
        let own = match self {
            _ if let Some(function) = self.integer_function() => function.cost,
            Self::Call(call) if needs_factors(&call.function) => FACTORING_COST,
            _ => u64::from(!self.children().is_empty()),
        };
        own + self.children().iter().map(Self::operators).sum::<u64>()
    }
}

fn needs_factors(function: &Function) -> bool {
    matches!(
        function,
        Function::ToVector(ToVector::Divisors | ToVector::Primes | ToVector::Exponents)
            | Function::Loop(Loop { kind: LoopKind::SumOverDivisors, .. })
    )
}
