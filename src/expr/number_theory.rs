//! The integer functions of the expression language, defined as in PARI/GP.

use super::{Fault, Value};
use crate::base::arith::factor::{fold_prime_powers, for_each_prime_power};
use crate::base::arith::sieve::Sieved;
use crate::base::arith::sieve_cache::{cached_value, record_a_miss};
use crate::base::arith::{digits, gcd, prime_table};
use machine_prime::is_prime;

/// The greatest base for `digitset`, whose result needs one bit of an `i64` for each digit.
const MAX_SET_BASE: i64 = 63;

pub fn is_square(n: i64) -> Value {
    Ok((n.checked_isqrt().is_some_and(|root| root * root == n)).into())
}

pub fn divisor_count(n: i64) -> Value {
    fold_factors(Sieved::NumDiv, n, 1, |total, _, exponent| total * u128::from(exponent + 1))
}

pub fn sum_of_divisors(n: i64) -> Value {
    fold_factors(Sieved::Sigma, n, 1, |total, prime, exponent| total * (0..exponent).fold(1, |sum, _| sum * prime + 1))
}

pub fn totient(n: i64) -> Value {
    fold_factors(Sieved::Totient, n, 1, |total, prime, exponent| total * prime.pow(exponent - 1) * (prime - 1))
}

pub fn distinct_primes(n: i64) -> Value {
    fold_factors(Sieved::Omega, n, 0, |total, _, _| total + 1)
}

pub fn primes_with_repeats(n: i64) -> Value {
    fold_factors(Sieved::BigOmega, n, 0, |total, _, exponent| total + u128::from(exponent))
}

/// Returns the value of `function` at the absolute value of `n`, from the cache if that has it. Otherwise computes the
/// value by folding `combine` over the prime factors and their exponents, starting from `first`, and offers it to the
/// cache. The value at 0 is 0.
#[inline]
fn fold_factors(function: Sieved, n: i64, first: u128, combine: impl Fn(u128, u128, u32) -> u128) -> Value {
    let number = n.unsigned_abs();
    if let Some(value) = cached_value(function, number) {
        return Ok(value);
    }
    let value = fold_prime_powers(number, first, combine).try_into().map_err(|_| Fault::Overflow)?;
    record_a_miss(function, number, value);
    Ok(value)
}

pub fn champernowne(index: i64) -> Value {
    u64::try_from(index).map(|index| digits::champernowne(index) as i64).map_err(|_| Fault::NegativeDigitIndex)
}

pub fn prime(index: i64) -> Value {
    let is_known = (1..=prime_table::MAX_INDEX as i64).contains(&index);
    if is_known { Ok(prime_table::prime(index as u64) as i64) } else { Err(Fault::PrimeIndex) }
}

pub fn prime_count(n: i64) -> Value {
    let is_known = n <= prime_table::MAX_NUMBER as i64;
    if is_known { Ok(prime_table::count_up_to(n.max(0) as u64) as i64) } else { Err(Fault::PrimeCount) }
}

pub fn next_prime(n: i64) -> Value {
    (n.max(2)..=i64::MAX).find(|&number| is_prime(number as u64)).ok_or(Fault::Overflow)
}

pub fn preceding_prime(n: i64) -> Value {
    Ok((2..=n).rev().find(|&number| is_prime(number as u64)).unwrap_or(0))
}

pub fn moebius(n: i64) -> Value {
    if n == 0 { Err(Fault::OfZero) } else { Ok(moebius_of_size(n.unsigned_abs())) }
}

pub fn is_squarefree(n: i64) -> Value {
    Ok((n != 0 && moebius_of_size(n.unsigned_abs()) != 0).into())
}

pub fn is_power(n: i64) -> Value {
    let power = greatest_power(n);
    Ok(if power > 1 { power } else { 0 })
}

pub fn is_power_with(n: i64, exponent: i64) -> Value {
    let size = n.unsigned_abs();
    let has_its_sign = n >= 0 || exponent % 2 == 1;
    if exponent < 1 {
        Err(Fault::RootOrLogarithm)
    } else {
        Ok((has_its_sign && (size <= 1 || has_a_root(size, exponent))).into())
    }
}

pub fn is_prime_power(n: i64) -> Value {
    Ok(if n > 1 { prime_power(n as u64) } else { 0 })
}

pub fn core(n: i64) -> Value {
    Ok(n.signum() * fold_factors(Sieved::Core, n, 1, |core, prime, exponent| core * prime.pow(exponent % 2))?)
}

pub fn lcm(a: i64, b: i64) -> Value {
    let [a, b] = [a, b].map(i64::unsigned_abs);
    if a == 0 || b == 0 { Ok(0) } else { fit(i128::from(a / gcd(a, b)) * i128::from(b)) }
}

pub fn valuation(n: i64, base: i64) -> Value {
    match (n.unsigned_abs(), base.unsigned_abs()) {
        (_, 0 | 1) => Err(Fault::Base),
        (0, _) => Err(Fault::OfZero),
        (size, base) => Ok(digits::in_base(size, base).take_while(|&digit| digit == 0).count() as i64),
    }
}

pub fn logarithm(n: i64, base: i64) -> Value {
    if base < 2 { Err(Fault::Base) } else { n.checked_ilog(base).map(i64::from).ok_or(Fault::RootOrLogarithm) }
}

pub fn bit(n: i64, index: i64) -> Value {
    Ok(if index < 0 { 0 } else { n >> index.min(63) & 1 })
}

pub fn digit_sum(n: i64, base: i64) -> Value {
    if base < 2 { Err(Fault::Base) } else { fit(digits::in_base(n.unsigned_abs(), base as u64).map(i128::from).sum()) }
}

pub fn digit_set(n: i64, base: i64) -> Value {
    if !(2..=MAX_SET_BASE).contains(&base) {
        return Err(Fault::Base);
    }
    Ok(digits::in_base(n.unsigned_abs(), base as u64).fold(i64::from(n == 0), |set, digit| set | 1 << digit))
}

pub fn fit(value: i128) -> Value {
    value.try_into().map_err(|_| Fault::Overflow)
}

fn moebius_of_size(size: u64) -> i64 {
    if let Some(sign) = cached_value(Sieved::Moebius, size) {
        return sign;
    }
    let mut sign = 1;
    for_each_prime_power(size, |_, exponent| sign *= if exponent == 1 { -1 } else { 0 });
    record_a_miss(Sieved::Moebius, size, sign);
    sign
}

/// Returns the greatest k for which `a` is a k-th power, or 0 if `a` is 0 or ±1.
fn greatest_power(a: i64) -> i64 {
    let common =
        fold_prime_powers(a.unsigned_abs(), 0, |common, _, exponent| gcd(common as u64, exponent.into()).into());
    (if a < 0 && common > 0 { common >> common.trailing_zeros() } else { common }) as i64
}

/// Returns whether `size`, which must be above 1, is a perfect power with this `exponent`. Cube and higher roots are
/// small enough for floating point to find.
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

pub fn factorial(n: i64) -> Value {
    if n < 0 {
        return Err(Fault::NegativeFactorial);
    }
    (1..=n).try_fold(1, i64::checked_mul).ok_or(Fault::Overflow)
}

pub fn fibonacci(index: i64) -> Value {
    let mut before: i64 = 1;
    let mut number: i64 = 0;
    for _ in 0..index.unsigned_abs() {
        let next = number.checked_add(before).ok_or(Fault::Overflow)?;
        before = std::mem::replace(&mut number, next);
    }
    Ok(if index < 0 && index % 2 == 0 { -number } else { number })
}

/// Shifts `a` left by `places` bits. A negative `places` shifts right, rounding towards 0.
pub fn shift(a: i64, places: i128) -> Value {
    let power = 1i128 << places.abs().min(64);
    if places >= 0 { fit(i128::from(a) * power) } else { fit(i128::from(a) / power) }
}

/// Returns the sum of the `power`-th powers of the divisors of `size`, or 0 if `size` is 0. Fails if `power` is
/// negative or the sum overflows.
pub fn sum_of_divisor_powers(size: u64, power: i64) -> Value {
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

/// Returns the Kronecker symbol (a/b), computed by quadratic reciprocity.
pub fn kronecker(mut a: i128, mut b: i128) -> i64 {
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

/// Returns 1 if `a` is a polygonal number, ((s - 2) k² - (s - 4) k) / 2 for some k ≥ 0 where s is `sides`, and
/// otherwise 0. Fails if `sides` is below 3.
pub fn is_polygonal(a: i64, sides: i64) -> Value {
    if sides < 3 {
        return Err(Fault::Sides);
    }
    if a < sides {
        return Ok((a == 0 || a == 1).into());
    }
    let sides = i128::from(sides);
    let discriminant = (8 * (sides - 2)).checked_mul(a.into()).and_then(|part| part.checked_add((sides - 4).pow(2)));
    let discriminant = discriminant.ok_or(Fault::Overflow)?;
    let root = discriminant.isqrt();
    Ok((root * root == discriminant && (root + sides - 4) % (2 * (sides - 2)) == 0).into())
}

pub fn binomial(n: i64, k: i64) -> Value {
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
