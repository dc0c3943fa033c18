//! PARI's functions from whole numbers to a whole number, beyond those that the engine tunes.

use super::{Fault, Value};
use crate::base::arith::factor::{fold_prime_powers, for_each_prime_power};
use crate::base::arith::{digits, gcd, prime_table};
use machine_prime::is_prime;
use std::ops::RangeInclusive;

/// The set of the digits must fit in the bits of a value.
const MAX_SET_BASE: i64 = 63;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OfOne {
    Prime,
    PrimePi,
    NextPrime,
    PrecPrime,
    Moebius,
    IsSquareFree,
    IsPower,
    IsPrimePower,
    Core,
    SqrtInt,
    Fibonacci,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OfTwo {
    ShiftLeft,
    ShiftRight,
    Lcm,
    Valuation,
    Sigma,
    IsPower,
    LogInt,
    Kronecker,
    IsPolygonal,
    Binomial,
    BitTest,
    SumDigits,
    DigitSet,
}

impl OfOne {
    pub fn apply(self, a: i64) -> Value {
        let size = a.unsigned_abs();
        let is_prime = |number: &i64| is_prime(*number as u64);
        match self {
            Self::Prime if (1..=prime_table::MAX_INDEX as i64).contains(&a) => Ok(prime_table::prime(size) as i64),
            Self::Prime => Err(Fault::PrimeIndex),
            Self::PrimePi if a <= prime_table::MAX_NUMBER as i64 => {
                Ok(prime_table::count_up_to(a.max(0) as u64) as i64)
            }
            Self::PrimePi => Err(Fault::PrimeCount),
            Self::NextPrime => (a.max(2)..=i64::MAX).find(is_prime).ok_or(Fault::Overflow),
            Self::PrecPrime => Ok((2..=a).rev().find(is_prime).unwrap_or(0)),
            Self::Moebius if a == 0 => Err(Fault::OfZero),
            Self::Moebius => Ok(moebius(size)),
            Self::IsSquareFree => Ok((a != 0 && moebius(size) != 0).into()),
            Self::IsPower => Ok(Some(greatest_power(a)).filter(|&power| power > 1).unwrap_or(0)),
            Self::IsPrimePower => Ok(if a > 1 { prime_power(size) } else { 0 }),
            Self::Core => {
                let odd_part = fold_prime_powers(size, 1, |core, prime, exponent| core * prime.pow(exponent % 2));
                Ok(a.signum() * odd_part as i64)
            }
            Self::SqrtInt => a.checked_isqrt().ok_or(Fault::RootOrLogarithm),
            Self::Fibonacci => fibonacci(a),
        }
    }

    /// Its values, where they are few.
    pub fn range(self) -> Option<RangeInclusive<i64>> {
        match self {
            Self::Moebius => Some(-1..=1),
            Self::IsSquareFree => Some(0..=1),
            Self::IsPower | Self::IsPrimePower => Some(0..=63),
            Self::Prime | Self::PrimePi | Self::NextPrime | Self::PrecPrime => None,
            Self::Core | Self::SqrtInt | Self::Fibonacci => None,
        }
    }
}

impl OfTwo {
    pub fn apply(self, a: i64, b: i64) -> Value {
        let size = a.unsigned_abs();
        match self {
            Self::ShiftLeft => shift(a, b.into()),
            Self::ShiftRight => shift(a, -i128::from(b)),
            Self::Lcm if a == 0 || b == 0 => Ok(0),
            Self::Lcm => fit(i128::from(size / gcd(size, b.unsigned_abs())) * i128::from(b.unsigned_abs())),
            Self::Valuation if b.unsigned_abs() < 2 => Err(Fault::Base),
            Self::Valuation if a == 0 => Err(Fault::OfZero),
            Self::Valuation => {
                Ok(digits::in_base(size, b.unsigned_abs()).take_while(|&digit| digit == 0).count() as i64)
            }
            Self::Sigma => sigma(size, b),
            Self::IsPower if b < 1 => Err(Fault::RootOrLogarithm),
            Self::IsPower if size <= 1 => Ok((a >= 0 || b % 2 == 1).into()),
            Self::IsPower => Ok(((a > 0 || b % 2 == 1) && has_a_root(size, b)).into()),
            Self::LogInt if b < 2 => Err(Fault::Base),
            Self::LogInt => a.checked_ilog(b).map(i64::from).ok_or(Fault::RootOrLogarithm),
            Self::Kronecker => Ok(kronecker(a.into(), b.into())),
            Self::IsPolygonal if b < 3 => Err(Fault::Sides),
            Self::IsPolygonal => is_polygonal(a, b),
            Self::Binomial => binomial(a, b),
            Self::BitTest => Ok(if b < 0 { 0 } else { a >> b.min(63) & 1 }),
            Self::SumDigits if b < 2 => Err(Fault::Base),
            Self::SumDigits => fit(digits::in_base(size, b as u64).map(i128::from).sum()),
            Self::DigitSet if !(2..=MAX_SET_BASE).contains(&b) => Err(Fault::Base),
            Self::DigitSet => {
                Ok(digits::in_base(size, b as u64).fold(i64::from(a == 0), |set, digit| set | 1 << digit))
            }
        }
    }

    pub fn range(self) -> Option<RangeInclusive<i64>> {
        match self {
            Self::IsPower | Self::IsPolygonal | Self::BitTest => Some(0..=1),
            Self::Kronecker => Some(-1..=1),
            Self::Valuation | Self::LogInt => Some(0..=63),
            Self::ShiftLeft | Self::ShiftRight | Self::Lcm | Self::Sigma => None,
            Self::Binomial | Self::SumDigits | Self::DigitSet => None,
        }
    }
}

pub fn fit(value: i128) -> Value {
    value.try_into().map_err(|_| Fault::Overflow)
}

fn moebius(size: u64) -> i64 {
    let mut sign = 1;
    for_each_prime_power(size, |_, exponent| sign *= if exponent == 1 { -1 } else { 0 });
    sign
}

/// The greatest k for which it is a k-th power; or 0, for 0 and ±1.
fn greatest_power(a: i64) -> i64 {
    let common =
        fold_prime_powers(a.unsigned_abs(), 0, |common, _, exponent| gcd(common as u64, exponent.into()).into());
    (if a < 0 && common > 0 { common >> common.trailing_zeros() } else { common }) as i64
}

/// Whether a number above 1 is a power with this exponent. A root of a cube or more is small, so floating point finds it.
fn has_a_root(size: u64, exponent: i64) -> bool {
    let root = match exponent {
        1 => size,
        2 => size.isqrt(),
        _ => (size as f64).powf(1.0 / exponent as f64).round() as u64,
    };
    u32::try_from(exponent).ok().and_then(|exponent| root.checked_pow(exponent)) == Some(size)
}

fn prime_power(size: u64) -> i64 {
    let mut primes = 0;
    let mut power = 0;
    for_each_prime_power(size, |_, exponent| {
        primes += 1;
        power = exponent;
    });
    if primes == 1 { power.into() } else { 0 }
}

fn fibonacci(index: i64) -> Value {
    let mut before: i64 = 1;
    let mut number: i64 = 0;
    for _ in 0..index.unsigned_abs() {
        let next = number.checked_add(before).ok_or(Fault::Overflow)?;
        before = std::mem::replace(&mut number, next);
    }
    Ok(if index < 0 && index % 2 == 0 { -number } else { number })
}

/// To the left, or for negative places to the right and towards 0.
fn shift(a: i64, places: i128) -> Value {
    let power = 1i128 << places.abs().min(64);
    if places >= 0 { fit(i128::from(a) * power) } else { fit(i128::from(a) / power) }
}

/// The sum of the divisors' powers.
fn sigma(size: u64, power: i64) -> Value {
    if power < 0 {
        return Err(Fault::NegativeExponent);
    }
    let factor = |prime: u128, exponent: u32| {
        let base = prime.saturating_pow(power.min(128) as u32);
        (0..exponent).fold(1u128, |sum, _| sum.saturating_mul(base).saturating_add(1))
    };
    let sum = fold_prime_powers(size, 1, |total, prime, exponent| total.saturating_mul(factor(prime, exponent)));
    sum.try_into().map_err(|_| Fault::Overflow)
}

/// By quadratic reciprocity.
fn kronecker(mut a: i128, mut b: i128) -> i64 {
    let of_two = |odd: i128, twos: u32| if twos % 2 == 1 && matches!(odd.rem_euclid(8), 3 | 5) { -1 } else { 1 };
    if b == 0 {
        return (a.abs() == 1).into();
    }
    if a % 2 == 0 && b % 2 == 0 {
        return 0;
    }
    let mut sign = of_two(a, b.trailing_zeros()) * if a < 0 && b < 0 { -1 } else { 1 };
    b = (b >> b.trailing_zeros()).abs();
    a = a.rem_euclid(b);
    while a != 0 {
        sign *= of_two(b, a.trailing_zeros());
        let odd = a >> a.trailing_zeros();
        sign *= if odd % 4 == 3 && b % 4 == 3 { -1 } else { 1 };
        a = b % odd;
        b = odd;
    }
    if b == 1 { sign } else { 0 }
}

/// Whether `a` is ((s - 2) k² - (s - 4) k) / 2 for some k ≥ 0.
fn is_polygonal(a: i64, sides: i64) -> Value {
    if a < sides {
        return Ok((a == 0 || a == 1).into());
    }
    let sides = i128::from(sides);
    let discriminant = (8 * (sides - 2)).checked_mul(a.into()).and_then(|part| part.checked_add((sides - 4).pow(2)));
    let discriminant = discriminant.ok_or(Fault::Overflow)?;
    let root = discriminant.isqrt();
    Ok((root * root == discriminant && (root + sides - 4) % (2 * (sides - 2)) == 0).into())
}

fn binomial(n: i64, k: i64) -> Value {
    let k = i128::from(k);
    let top = if n < 0 { k - i128::from(n) - 1 } else { n.into() };
    if k < 0 || k > top {
        return Ok(0);
    }
    let mut value: i128 = 1;
    for taken in 0..k.min(top - k) {
        value = value * (top - taken) / (taken + 1);
        if value > 1 << 63 {
            return Err(Fault::Overflow);
        }
    }
    fit(if n < 0 && k % 2 == 1 { -value } else { value })
}
