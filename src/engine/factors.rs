//! Finds what a rule's `where` requires of the prime factors of a candidate's number. The analysis depends on what the
//! condition implies, and not on how it is written.

use crate::base::arith::factor::{OddPrime, for_each_prime_power};
use crate::base::arith::gcd;
use crate::expr::{Binary, Expr, Var, VarSet, Vars};
use std::ops::RangeInclusive;

const COPRIME: RangeInclusive<i64> = 1..=1;
const SHARING: RangeInclusive<i64> = 2..=i64::MAX;

/// Two optional requirements that `where` puts on a candidate's number: to share a factor with the value of
/// `shared_with`, and to be coprime to that of `coprime_to`.
///
/// Each expression has the same value for all candidates of a step. A requirement does not apply in a step where that
/// value is 0.
#[derive(Clone, Default)]
pub struct FactorConditions {
    pub shared_with: Option<Expr>,
    pub coprime_to: Option<Expr>,
    /// Whether meeting `shared_with` and `coprime_to` is enough for a candidate to pass the whole of `where`.
    pub are_enough: bool,
}

impl FactorConditions {
    /// Derives the conditions that `filter` implies. `number` is the variable for the candidate's number, and
    /// `constant` has the variables that do not change during a step.
    pub fn from_filter(filter: Option<&Expr>, number: Var, constant: VarSet) -> Self {
        // If the filter can have an error, skipping a candidate might hide that error.
        let Some(filter) = filter.filter(|filter| !filter.can_fail()) else { return Self::default() };
        let others = filter.parts_that(&|part| part.uses().is_within(constant));
        let ruling_out = |values: RangeInclusive<i64>| {
            let is_ruled_out = |other: &&Expr| filter.truth_given(&gcd_in(number, other, &values)) == Some(false);
            others.iter().copied().find(is_ruled_out).cloned()
        };
        let shared_with = ruling_out(COPRIME);
        let coprime_to = ruling_out(SHARING);
        let mut both: Vec<_> = shared_with.iter().flat_map(|other| gcd_in(number, other, &SHARING)).collect();
        both.extend(coprime_to.iter().flat_map(|other| gcd_in(number, other, &COPRIME)));
        Self { shared_with, coprime_to, are_enough: filter.truth_given(&both) == Some(true) }
    }

    /// Returns whether `number` meets the conditions, or `None` if `shared_with` or `coprime_to` is 0 or has an error.
    #[inline(always)]
    pub fn are_met_by(&self, number: i64, vars: &Vars) -> Option<bool> {
        let mut passes = true;
        for (other, must_share) in [(&self.shared_with, true), (&self.coprime_to, false)] {
            if other.is_some() {
                passes &= (gcd(number.unsigned_abs(), size_of(other, vars)?) > 1) == must_share;
            }
        }
        Some(passes)
    }
}

/// Returns the absolute value of the expression `number`, or `None` if it is absent, has an error, or is 0.
#[inline(always)]
pub fn size_of(number: &Option<Expr>, vars: &Vars) -> Option<u64> {
    Some(number.as_ref()?.eval(vars).ok()?.unsigned_abs()).filter(|&size| size > 0)
}

/// Returns the assumptions that `gcd(number, other)` and `gcd(other, number)` lie within `values`.
fn gcd_in(number: Var, other: &Expr, values: &RangeInclusive<i64>) -> [(Expr, RangeInclusive<i64>); 2] {
    let orders = [[Expr::Var(number), other.clone()], [other.clone(), Expr::Var(number)]];
    orders.map(|[a, b]| (Expr::binary(Binary::Gcd, a, b), values.clone()))
}

/// The cached prime factors of one number, for testing quickly whether other numbers share a factor with it.
#[derive(Default)]
pub struct Primes {
    number: u64,
    odd: Vec<OddPrime>,
}

impl Primes {
    /// Factorises the positive `number`, unless its primes are already cached.
    #[inline]
    pub fn factorise(&mut self, number: u64) -> &Self {
        if self.number != number {
            self.number = number;
            self.odd.clear();
            for_each_prime_power(number >> number.trailing_zeros(), |prime, _| self.odd.push(OddPrime::new(prime)));
        }
        self
    }

    /// Returns whether any of the primes divides `other`. It tests them all, to avoid an unpredictable branch.
    #[inline(always)]
    pub fn any_divides(&self, other: u64) -> bool {
        let are_both_even = (self.number | other).is_multiple_of(2);
        self.odd.iter().fold(are_both_even, |any, prime| any | prime.divide(other).is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recipe::WalkRule;

    fn conditions(filter: &str) -> FactorConditions {
        FactorConditions::from_filter(
            WalkRule::for_test(&format!("where = '{filter}'")).core.filter.as_ref(),
            Var::N,
            VarSet::STEP,
        )
    }

    #[test]
    fn a_condition_is_known_however_it_is_spelt() {
        for sharing in [
            "gcd(n, prev) > 1",
            "2 <= gcd(prev, n)",
            "!(gcd(n, prev) == 1)",
            "gcd(n, prev) - 1",
            "if(gcd(n, prev) < 2, 0, 7)",
        ] {
            for coprime in ["gcd(n, cur) == 1", "gcd(cur, n) < 2", "!(gcd(n, cur) - 1)"] {
                let FactorConditions { shared_with, coprime_to, are_enough } =
                    conditions(&format!("{coprime} && {sharing}"));
                assert_eq!(
                    (shared_with, coprime_to, are_enough),
                    (Some(Expr::Var(Var::Prev)), Some(Expr::Var(Var::Cur)), true),
                    "{sharing}, {coprime}"
                );
            }
        }
    }

    #[test]
    fn other_conditions_are_not_forgotten() {
        assert_eq!(conditions("gcd(n, cur) > 1 || isprime(n)").shared_with, None);
        assert!(!conditions("gcd(n, cur) > 2").are_enough);
        assert!(!conditions("gcd(n, cur) > 1 && dx").are_enough);
    }
}
