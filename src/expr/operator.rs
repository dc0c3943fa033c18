//! What each operator computes.

use super::builtins::IntegerFunction;
use super::number_theory::shift;
use super::{Fault, Value};
use crate::base::arith::gcd;

/// An operation on one integer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unary {
    Negate,
    Not,
    Abs,
    Function(&'static IntegerFunction),
}

impl Unary {
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn apply(self, a: i64) -> Value {
        match self {
            Self::Negate => a.checked_neg().ok_or(Fault::Overflow),
            Self::Not => Ok((a == 0).into()),
            Self::Abs => a.checked_abs().ok_or(Fault::Overflow),
            Self::Function(function) => (function.value)(a, 0),
        }
    }
}

/// An operation on two integers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binary {
    Power,
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Min,
    Max,
    Gcd,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Function(&'static IntegerFunction),
}

impl Binary {
    pub fn is_a_comparison(self) -> bool {
        matches!(
            self,
            Self::Equal | Self::NotEqual | Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual
        )
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn apply(self, a: i64, b: i64) -> Value {
        let checked = |value: Option<i64>| value.ok_or(Fault::Overflow);
        match self {
            Self::Power if b == 2 => checked(a.checked_mul(a)),
            Self::Power => power(a, b),
            Self::Multiply => checked(a.checked_mul(b)),
            Self::Divide | Self::Remainder if b == 0 => Err(Fault::DivisionByZero),
            Self::Divide => checked(a.checked_div_euclid(b)),
            // Parity is the commonest remainder, and needs no division.
            Self::Remainder if b == 2 => Ok(a & 1),
            Self::Remainder => Ok(a.wrapping_rem_euclid(b)),
            Self::Add => checked(a.checked_add(b)),
            Self::Subtract => checked(a.checked_sub(b)),
            Self::Equal => Ok((a == b).into()),
            Self::NotEqual => Ok((a != b).into()),
            Self::Less => Ok((a < b).into()),
            Self::LessOrEqual => Ok((a <= b).into()),
            Self::Greater => Ok((a > b).into()),
            Self::GreaterOrEqual => Ok((a >= b).into()),
            Self::Min => Ok(a.min(b)),
            Self::Max => Ok(a.max(b)),
            Self::Gcd => checked(gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().ok()),
            Self::BitAnd => Ok(a & b),
            Self::BitOr => Ok(a | b),
            Self::BitXor => Ok(a ^ b),
            Self::ShiftLeft => shift(a, b.into()),
            Self::ShiftRight => shift(a, -i128::from(b)),
            Self::Function(function) => (function.value)(a, b),
        }
    }
}

fn power(base: i64, exponent: i64) -> Value {
    if exponent < 0 {
        return if matches!(base, -1 | 1) { Ok(base.pow((exponent & 1) as u32)) } else { Err(Fault::NegativeExponent) };
    }
    // Past 64 only the parity matters: 0 and ±1 repeat, and every other base overflows.
    base.checked_pow(exponent.min(64 + exponent % 2) as u32).ok_or(Fault::Overflow)
}
