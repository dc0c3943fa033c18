//! Roughly how much work an expression takes, in the units of a budget.

use super::loops::{Loop, LoopKind};
use super::number_theory::{OfOne, OfTwo};
use super::{Expr, Function, ToVector, Unary};

/// These are counted in simple operators, of which so many make a unit of work.
const OPERATORS_PER_UNIT: u64 = 4;
const PRIME_TEST: u64 = 8;
const FACTORING: u64 = 100;

impl Expr {
    /// A loop counts as one round, since it spends for its rounds as it goes.
    pub fn cost(&self) -> u64 {
        self.operators().div_ceil(OPERATORS_PER_UNIT).max(1)
    }

    fn operators(&self) -> u64 {
        let own = match self {
            Self::Unary(Unary::IsPrime, _) => PRIME_TEST,
            Self::Unary(Unary::NumDiv | Unary::Sigma | Unary::EulerPhi | Unary::Omega | Unary::BigOmega, _) => {
                FACTORING
            }
            Self::Call(call) if call.function.needs_factors() => FACTORING,
            _ => u64::from(!self.children().is_empty()),
        };
        own + self.children().iter().map(Self::operators).sum::<u64>()
    }
}

impl Function {
    fn needs_factors(&self) -> bool {
        matches!(
            self,
            Self::OfOne(OfOne::Moebius | OfOne::IsSquareFree | OfOne::IsPower | OfOne::IsPrimePower | OfOne::Core)
                | Self::OfTwo(OfTwo::Sigma | OfTwo::IsPower)
                | Self::ToVector(ToVector::Divisors)
                | Self::Loop(Loop { kind: LoopKind::SumOverDivisors, .. })
        )
    }
}
