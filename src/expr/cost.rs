//! Estimates the work of evaluating an expression, in the units that a `Budget` counts.

use super::builtins::FACTORING_COST;
use super::loops::{Loop, LoopKind};
use super::{Expr, Function, ToVector};

const OPERATORS_PER_UNIT: u64 = 4;

impl Expr {
    /// Returns the estimated cost of one evaluation, in budget units. A loop counts as one iteration, since it charges
    /// the budget for its iterations as it runs.
    pub fn cost(&self) -> u64 {
        self.operators().div_ceil(OPERATORS_PER_UNIT).max(1)
    }

    /// Returns the estimated time of one evaluation, in units of a simple operator such as `+`.
    fn operators(&self) -> u64 {
        let own = if let Some(function) = self.integer_function() {
            function.cost
        } else if self.function().is_some_and(needs_factors) {
            FACTORING_COST
        } else {
            u64::from(!self.children().is_empty())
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
