//! What each operator and function computes.

use super::{Fault, Value};
use crate::base::arith::factor::fold_prime_powers;
use crate::base::arith::{digits, gcd, prime_set, repeated_gcd};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Not,
    Abs,
    IsPrime,
    IsSquare,
    NumDiv,
    Sigma,
    EulerPhi,
    Omega,
    BigOmega,
    SumDigits,
    HammingWeight,
    DigitSet,
    Champernowne,
}

impl Unary {
    pub const FUNCTIONS: [(&'static str, Self); 13] = [
        ("abs", Self::Abs),
        ("isprime", Self::IsPrime),
        ("issquare", Self::IsSquare),
        ("numdiv", Self::NumDiv),
        ("tau", Self::NumDiv),
        ("sigma", Self::Sigma),
        ("eulerphi", Self::EulerPhi),
        ("omega", Self::Omega),
        ("bigomega", Self::BigOmega),
        ("sumdigits", Self::SumDigits),
        ("hammingweight", Self::HammingWeight),
        ("digitset", Self::DigitSet),
        ("champernowne", Self::Champernowne),
    ];

    #[inline(always)]
    pub fn apply(self, a: i64) -> Value {
        match self {
            Self::Negate => a.checked_neg().ok_or(Fault::Overflow),
            Self::Not => Ok((a == 0).into()),
            Self::Abs => a.checked_abs().ok_or(Fault::Overflow),
            Self::DigitSet => Ok(digits::set(a.unsigned_abs()) as i64),
            Self::SumDigits => Ok(digits::sum(a.unsigned_abs()) as i64),
            Self::IsPrime => Ok(prime_set::is_prime(a.max(0) as u64).into()),
            _ => self.apply_costly(a),
        }
    }

    /// In place. A value on which it fails becomes 0.
    pub fn apply_to_each(self, values: &mut [i64]) {
        match self {
            Self::IsPrime => prime_set::flag_primes(values),
            _ => values.iter_mut().for_each(|value| *value = self.apply(*value).unwrap_or(0)),
        }
    }

    #[inline(never)]
    fn apply_costly(self, a: i64) -> Value {
        let size = a.unsigned_abs();
        let value: u128 = match self {
            Self::IsSquare => (a >= 0 && size.isqrt().pow(2) == size).into(),
            Self::NumDiv => fold_prime_powers(size, 1, |total, _, exponent| total * u128::from(exponent + 1)),
            Self::Sigma => fold_prime_powers(size, 1, |total, prime, exponent| total * sum_of_powers(prime, exponent)),
            Self::EulerPhi => {
                fold_prime_powers(size, 1, |total, prime, exponent| total * prime.pow(exponent - 1) * (prime - 1))
            }
            Self::Omega => fold_prime_powers(size, 0, |total, _, _| total + 1),
            Self::BigOmega => fold_prime_powers(size, 0, |total, _, exponent| total + u128::from(exponent)),
            Self::HammingWeight => size.count_ones().into(),
            Self::Champernowne if a < 0 => return Err(Fault::NegativeDigitIndex),
            Self::Champernowne => digits::champernowne(size).into(),
            Self::Negate | Self::Not | Self::Abs | Self::DigitSet | Self::SumDigits | Self::IsPrime => {
                return self.apply(a);
            }
        };
        value.try_into().map_err(|_| Fault::Overflow)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// As `Gcd`, where the second operand stays the same for a while. The engine puts it in.
    RepeatedGcd,
    BitAnd,
    BitOr,
    BitXor,
}

impl Binary {
    pub const FUNCTIONS: [(&'static str, Self); 6] = [
        ("min", Self::Min),
        ("max", Self::Max),
        ("gcd", Self::Gcd),
        ("bitand", Self::BitAnd),
        ("bitor", Self::BitOr),
        ("bitxor", Self::BitXor),
    ];

    #[inline(always)]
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
            Self::RepeatedGcd => checked(repeated_gcd::gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().ok()),
            Self::BitAnd => Ok(a & b),
            Self::BitOr => Ok(a | b),
            Self::BitXor => Ok(a ^ b),
        }
    }
}

/// 1 + p + p² + … + p^exponent.
fn sum_of_powers(prime: u128, exponent: u32) -> u128 {
    (0..exponent).fold(1, |sum, _| sum * prime + 1)
}

fn power(base: i64, exponent: i64) -> Value {
    if exponent < 0 {
        return if matches!(base, -1 | 1) { Ok(base.pow((exponent & 1) as u32)) } else { Err(Fault::NegativeExponent) };
    }
    // Past 64 only the parity matters: 0 and ±1 repeat, and every other base overflows.
    base.checked_pow(exponent.min(64 + exponent % 2) as u32).ok_or(Fault::Overflow)
}
