//! Arithmetic on exact fractions.

use super::number_theory::fit;
use super::{Binary, Expr, Fault, Value, Vars};
use crate::base::arith::ratio::Ratio;

/// An operation whose result may be a fraction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ToFraction {
    /// The sum, difference, product, `min` or `max` of two fractions, or a fraction raised to an integer power.
    Pair(Binary),
    Divide,
    Abs,
}

/// An operation that takes fractions and gives an integer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OfFractions {
    /// A comparison of two fractions, or their Euclidean quotient.
    Pair(Binary),
    Floor,
    Ceil,
    Round,
    Numerator,
    Denominator,
    Sign,
}

impl ToFraction {
    pub fn eval(self, operands: &[Expr], vars: &Vars) -> Result<Ratio, Fault> {
        let a = operands[0].eval_fraction(vars)?;
        let b = || operands[1].eval_fraction(vars);
        match self {
            Self::Pair(Binary::Add) => a.plus(b()?),
            Self::Pair(Binary::Subtract) => a.minus(b()?),
            Self::Pair(Binary::Multiply) => a.times(b()?),
            Self::Divide => return quotient(a, b()?),
            Self::Pair(Binary::Power) => return power(a, operands[1].eval(vars)?),
            Self::Pair(Binary::Min) => Some(a.min(b()?)),
            Self::Pair(Binary::Max) => Some(a.max(b()?)),
            Self::Pair(_) => return Err(Fault::NotWhole),
            Self::Abs => a.numerator.checked_abs().map(|numerator| Ratio { numerator, ..a }),
        }
        .ok_or(Fault::Overflow)
    }
}

impl OfFractions {
    pub fn eval(self, operands: &[Expr], vars: &Vars) -> Value {
        let a = operands[0].eval_fraction(vars)?;
        match self {
            Self::Pair(Binary::Divide) => {
                let [a, b] = a.over_common_denominator(operands[1].eval_fraction(vars)?);
                fit(a.checked_div_euclid(b).ok_or(Fault::DivisionByZero)?)
            }
            Self::Pair(comparison) => comparison.apply(a.cmp(&operands[1].eval_fraction(vars)?) as i64, 0),
            Self::Floor => Ok(a.floor()),
            Self::Ceil => Ok(a.ceil()),
            Self::Round => Ok(a.round()),
            Self::Numerator => Ok(a.numerator),
            Self::Denominator => Ok(a.denominator),
            Self::Sign => Ok(a.numerator.signum()),
        }
    }
}

fn quotient(a: Ratio, b: Ratio) -> Result<Ratio, Fault> {
    if b.numerator == 0 { Err(Fault::DivisionByZero) } else { a.over(b).ok_or(Fault::Overflow) }
}

fn power(base: Ratio, exponent: i64) -> Result<Ratio, Fault> {
    let base = if exponent < 0 { quotient(1.into(), base)? } else { base };
    // `i64::MIN` has no absolute value, so use another huge even exponent.
    let size = exponent.checked_abs().unwrap_or(i64::MAX - 1);
    let raised = |part: i64| Binary::Power.apply(part, size);
    Ok(Ratio { numerator: raised(base.numerator)?, denominator: raised(base.denominator)? })
}
