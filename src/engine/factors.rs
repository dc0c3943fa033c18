//! What a rule's `where` asks of the factors of a candidate's number. It goes by what the condition implies, and not by
//! how that is spelt.

use crate::expr::{Binary, Expr, Var};
use std::ops::RangeInclusive;

const COPRIME: RangeInclusive<i64> = 1..=1;
const SHARING: RangeInclusive<i64> = 2..=i64::MAX;

/// Each variable is `cur` or `prev`. Nothing here holds while that is 0.
#[derive(Clone, Copy, Default)]
pub struct FactorConditions {
    pub shared_with: Option<Var>,
    pub coprime_to: Option<Var>,
    /// Whether every candidate that meets those passes.
    pub are_enough: bool,
}

impl FactorConditions {
    /// `filter` cannot fail.
    pub fn of(filter: &Expr) -> Self {
        let ruling_out = |values: RangeInclusive<i64>| {
            [Var::Cur, Var::Prev].into_iter().find(|&var| filter.truth_given(&gcd_in(var, &values)) == Some(false))
        };
        let shared_with = ruling_out(COPRIME);
        let coprime_to = ruling_out(SHARING);
        let mut both = Vec::from_iter(shared_with.into_iter().flat_map(|var| gcd_in(var, &SHARING)));
        both.extend(coprime_to.into_iter().flat_map(|var| gcd_in(var, &COPRIME)));
        Self { shared_with, coprime_to, are_enough: filter.truth_given(&both) == Some(true) }
    }
}

/// That `gcd(n, var)`, either way round, has one of these values.
fn gcd_in(var: Var, values: &RangeInclusive<i64>) -> [(Expr, RangeInclusive<i64>); 2] {
    [[Var::N, var], [var, Var::N]].map(|[a, b]| (Expr::binary(Binary::Gcd, Expr::Var(a), Expr::Var(b)), values.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recipe::Rule;

    fn conditions(filter: &str) -> FactorConditions {
        FactorConditions::of(Rule::for_test(&format!("where = '{filter}'")).filter.as_ref().unwrap())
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
                    (Some(Var::Prev), Some(Var::Cur), true),
                    "{sharing}, {coprime}"
                );
            }
        }
    }

    #[test]
    fn other_conditions_are_not_forgotten() {
        assert_eq!(conditions("gcd(n, cur) > 1 || isprime(n)").shared_with, None);
        assert!(!conditions("gcd(n, cur) > 2").are_enough && !conditions("gcd(n, cur) > 1 && dx").are_enough);
    }
}
