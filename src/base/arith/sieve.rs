//! Computes an arithmetic function for a whole segment of the number line at once.

use machine_prime::is_prime;
use multiversion::multiversion;

/// The count of consecutive numbers that are sieved together, chosen so that the working arrays fit in one core's
/// cache.
pub const SEGMENT: usize = 1 << 16;

/// The byte that the sieve writes for a value of 255 or more. The caller must compute that value itself.
pub const TOO_LARGE: u8 = u8::MAX;

/// The exclusive bound on the numbers that [`Sieve::segment`] handles. Below it, a sum of logarithms still fits in a
/// byte.
pub const SIEVE_END: u64 = 1 << 44;

/// The exclusive bound on the numbers that [`Sieve::words`] handles. Below it, even the sum of divisors fits in an
/// `i32`.
const WORDS_END: u64 = 1 << 28;

/// An arithmetic function that a [`Sieve`] can compute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sieved {
    IsPrime,
    NumDiv,
    Omega,
    BigOmega,
    Sigma,
    Totient,
    Moebius,
    Core,
}

impl Sieved {
    pub const COUNT: usize = Self::Core as usize + 1;

    /// Returns true if the function's values are `i32`s from [`Sieve::words`], and false if they are bytes from
    /// [`Sieve::segment`].
    pub fn has_words(self) -> bool {
        matches!(self, Self::Sigma | Self::Totient | Self::Moebius | Self::Core)
    }

    /// Returns the exclusive bound on the numbers for which the function can be sieved.
    pub fn end(self) -> u64 {
        if self.has_words() { WORDS_END } else { SIEVE_END }
    }
}

/// A segmented sieve that computes one arithmetic function for [`SEGMENT`] consecutive numbers at a time.
pub struct Sieve {
    function: Sieved,
    primes: Vec<SievingPrime>,
    /// The exclusive bound up to which `primes` lists every prime.
    primes_end: u64,
    /// The initial counts of prime factors, which are copied for each segment. They already include the powers of two
    /// up to [`SEGMENT`], whose multiples have the same offsets in every segment. Empty until first needed.
    blank: Tallies,
}

#[derive(Clone, Copy)]
struct SievingPrime {
    prime: u64,
    /// The base-2 logarithm of `prime`, times 4 and rounded.
    log: u16,
}

impl SievingPrime {
    fn new(prime: u64) -> Self {
        Self { prime, log: ((prime as f64).log2() * 4.0).round() as u16 }
    }
}

impl Sieve {
    pub fn new(function: Sieved) -> Self {
        Self { function, primes: Vec::new(), primes_end: 2, blank: Tallies::default() }
    }

    /// Extends `primes` far enough to sieve the segment that begins at `start`, and returns how many of them it needs.
    fn list_primes(&mut self, start: u64) -> usize {
        let end = (start + SEGMENT as u64).isqrt() + 1;
        let new_primes = (self.primes_end..end).filter(|&n| is_prime(n));
        self.primes.extend(new_primes.map(SievingPrime::new));
        self.primes_end = self.primes_end.max(end);
        self.primes.partition_point(|known| known.prime < end)
    }

    /// Returns the function's values for the [`SEGMENT`] numbers from `index * SEGMENT` on. [`Sieved::has_words`] must
    /// be true for the function.
    pub fn words(&mut self, index: usize) -> Vec<i32> {
        let start = (index * SEGMENT) as u64;
        let count = self.list_primes(start);
        let primes = &self.primes[..count];
        match self.function {
            Sieved::Sigma => multiplicative(primes, start, |p, e| (0..e).fold(1, |sum, _| sum * p + 1)),
            Sieved::Totient => multiplicative(primes, start, |p, e| p.pow(e - 1) * (p - 1)),
            Sieved::Moebius => multiplicative(primes, start, |_, e| if e == 1 { -1 } else { 0 }),
            _ => multiplicative(primes, start, |p, e| if e % 2 == 1 { p } else { 1 }),
        }
    }

    /// Returns the function's values for the [`SEGMENT`] numbers from `index * SEGMENT` on, with [`TOO_LARGE`] for a
    /// value that does not fit. [`Sieved::has_words`] must be false for the function.
    pub fn segment(&mut self, index: usize) -> Vec<u8> {
        let start = (index * SEGMENT) as u64;
        let count = self.list_primes(start);
        let primes = &self.primes[..count];
        if self.function == Sieved::IsPrime {
            return flag_primes(primes, start);
        }
        if self.blank.factors.is_empty() {
            self.blank = Tallies::blank(self.function);
        }
        let mut tallies = self.blank.clone();
        for &prime in primes {
            let first_exponent = if prime.prime == 2 { BLANK_EXPONENTS + 1 } else { 1 };
            tallies.add_powers(self.function, prime, first_exponent, start);
        }
        tallies.values(self.function, start)
    }
}

/// Returns the offsets of the positive multiples of `divisor` within the segment that begins at `start`.
fn multiples(divisor: u64, start: u64) -> std::iter::StepBy<std::ops::Range<usize>> {
    let first = start.max(1).next_multiple_of(divisor) - start;
    (first.min(SEGMENT as u64) as usize..SEGMENT).step_by(divisor.min(SEGMENT as u64) as usize)
}

/// Computes a multiplicative function for each number in the segment that begins at `start`.
///
/// `at_power(p, e)` is the function's value at the prime power p^e. The value at 0 is 0.
fn multiplicative(primes: &[SievingPrime], start: u64, at_power: impl Fn(i32, u32) -> i32) -> Vec<i32> {
    // For each number, the product of the prime powers that have been found, and the function's value there.
    let mut found = vec![[1, 1]; SEGMENT];
    for &SievingPrime { prime, .. } in primes {
        let factor = prime as i32;
        let at_prime = at_power(factor, 1);
        let first_cofactor = start.max(1).div_ceil(prime) as u32;
        let mut until_a_square = first_cofactor.next_multiple_of(prime as u32) - first_cofactor;
        for (offset, cofactor) in multiples(prime, start).zip(first_cofactor..) {
            let [mut power, mut value] = [factor, at_prime];
            if until_a_square == 0 {
                until_a_square = prime as u32;
                let exponent =
                    1 + if prime == 2 { cofactor.trailing_zeros() } else { valuation(cofactor, prime as u32) };
                [power, value] = [factor.pow(exponent), at_power(factor, exponent)];
            }
            found[offset] = [found[offset][0] * power, found[offset][1] * value];
            until_a_square -= 1;
        }
    }
    let finish = |(number, [product, value]): (i32, [i32; 2])| {
        // What is left is 1 or a prime. The quotient is exact, and a division of floats is vectorised.
        let rest = (f64::from(number) / f64::from(product)) as i32;
        value * if rest > 1 { at_power(rest, 1) } else { rest }
    };
    (start as i32..).zip(found).map(finish).collect()
}

/// Returns the exponent of `prime` in the factorisation of `multiple`, which `prime` must divide.
fn valuation(multiple: u32, prime: u32) -> u32 {
    let mut rest = multiple / prime;
    let mut exponent = 1;
    while rest.is_multiple_of(prime) {
        rest /= prime;
        exponent += 1;
    }
    exponent
}

fn flag_primes(primes: &[SievingPrime], start: u64) -> Vec<u8> {
    let mut flags = [0, 1].repeat(SEGMENT / 2);
    for &SievingPrime { prime, .. } in &primes[1..] {
        let odd_multiple = (start.div_ceil(prime).max(prime) | 1) * prime;
        for offset in ((odd_multiple - start) as usize..SEGMENT).step_by(2 * prime as usize) {
            flags[offset] = 0;
        }
    }
    if start == 0 {
        flags[1] = 0;
        flags[2] = 1;
    }
    flags
}

/// Running totals of the prime factors that the sieve has found for each number in a segment.
#[derive(Clone, Default)]
struct Tallies {
    /// For each number, the count of prime factors found (high byte) and the sum of their scaled logarithms (low byte).
    /// If the sum falls well short of the number's own logarithm, one prime factor above the square root remains.
    factors: Vec<u16>,
    /// For each number, the product of exponent + 1 over the primes that divide it more than once. Only `NumDiv` reads
    /// this, and for that function `factors` counts only the primes that divide exactly once.
    shares: Vec<u16>,
}

const ONE_FACTOR: u16 = 1 << 8;
const BLANK_EXPONENTS: u16 = SEGMENT.ilog2() as u16;
/// The threshold for detecting a prime factor that was too large to be sieved. A number has one if the logarithms of
/// its known factors add up to more than this much below its own, approximate logarithm.
///
/// The unit is a quarter of a bit. A remaining prime has over 8 bits and rounding loses under 3, so the threshold lies
/// between those.
const SHORTFALL: u16 = 14;

impl Tallies {
    /// Returns tallies that count only the powers of two that divide [`SEGMENT`]. Segment 1 is sieved for this, since
    /// it has multiples of all those powers and of no higher one.
    fn blank(function: Sieved) -> Self {
        let mut blank = Self { factors: vec![0; SEGMENT], shares: vec![1; SEGMENT] };
        blank.add_powers(function, SievingPrime::new(2), 1, SEGMENT as u64);
        blank
    }

    #[inline]
    fn add_powers(&mut self, function: Sieved, prime: SievingPrime, first_exponent: u16, start: u64) {
        let SievingPrime { prime, log } = prime;
        let factors = &mut self.factors[..SEGMENT];
        let shares = &mut self.shares[..SEGMENT];
        if first_exponent == 1 {
            for offset in multiples(prime, start) {
                factors[offset] += ONE_FACTOR + log;
            }
        }
        let mut exponent = first_exponent.max(2);
        let mut power = prime.pow(exponent.into());
        while power < start + SEGMENT as u64 {
            let addend = match function {
                Sieved::BigOmega => log + ONE_FACTOR,
                Sieved::NumDiv if exponent == 2 => log.wrapping_sub(ONE_FACTOR),
                _ => log,
            };
            for offset in multiples(power, start) {
                factors[offset] = factors[offset].wrapping_add(addend);
                let share = shares[offset];
                // The common exponents are written out, so that they need no division by a variable.
                shares[offset] = match exponent {
                    2 => share * 3,
                    3 => share / 3 * 4,
                    4 => share / 4 * 5,
                    _ => share / exponent * (exponent + 1),
                };
            }
            power = power.saturating_mul(prime);
            exponent += 1;
        }
    }

    fn values(&self, function: Sieved, start: u64) -> Vec<u8> {
        let threshold = |n: u64| (4 * (n | 1).ilog2() as u16).saturating_sub(SHORTFALL);
        if start > 0 {
            return values_by_one_threshold(self, function, threshold(start));
        }
        let value = |n: usize| value_of(function, self.factors[n], self.shares[n], threshold(n as u64));
        std::iter::once(0).chain((1..SEGMENT).map(value)).collect()
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn values_by_one_threshold(tallies: &Tallies, function: Sieved, threshold: u16) -> Vec<u8> {
    let mut values = vec![0; SEGMENT];
    for (value, (&factors, &share)) in values.iter_mut().zip(tallies.factors.iter().zip(&tallies.shares)) {
        *value = value_of(function, factors, share, threshold);
    }
    values
}

#[inline(always)]
fn value_of(function: Sieved, factors: u16, share: u16, threshold: u16) -> u8 {
    let count = (factors >> 8) + u16::from(factors & 0xff < threshold);
    let value = if function == Sieved::NumDiv { u32::from(share) << (count & 15) } else { count.into() };
    value.min(TOO_LARGE.into()) as u8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::arith::factor::{fold_prime_powers, for_each_prime_power};

    #[test]
    fn words_agree_with_factorising() {
        let at_power = |function, p: i64, e: u32| match function {
            Sieved::Sigma => (0..=e).map(|k| p.pow(k)).sum(),
            Sieved::Totient => p.pow(e) - p.pow(e - 1),
            Sieved::Moebius => -i64::from(e == 1),
            _ => p.pow(e % 2),
        };
        for function in [Sieved::Sigma, Sieved::Totient, Sieved::Moebius, Sieved::Core] {
            for index in [0, 1, 2048, WORDS_END as usize / SEGMENT - 1] {
                for (n, value) in (index as u64 * SEGMENT as u64..).zip(Sieve::new(function).words(index)) {
                    let mut expected = i64::from(n > 0);
                    for_each_prime_power(n.max(1), |p, e| expected *= at_power(function, p as i64, e));
                    assert_eq!(i64::from(value), expected, "{function:?} of {n}");
                }
            }
        }
    }

    #[test]
    fn segments_agree_with_factorising() {
        let indices = [0, 1, 2, 15_000, 3usize.pow(27) / SEGMENT, SIEVE_END as usize / SEGMENT - 1];
        for function in [Sieved::IsPrime, Sieved::NumDiv, Sieved::Omega, Sieved::BigOmega] {
            let mut sieve = Sieve::new(function);
            for index in indices {
                let stride = if index > 20_000 { 9 } else { 1 };
                for (offset, value) in sieve.segment(index).into_iter().enumerate() {
                    let n = (index * SEGMENT + offset) as u64;
                    if !n.is_multiple_of(stride) {
                        continue;
                    }
                    let expected = match function {
                        Sieved::IsPrime => is_prime(n).into(),
                        Sieved::NumDiv => fold_prime_powers(n, 1, |total, _, e| total * u128::from(e + 1)),
                        Sieved::Omega => fold_prime_powers(n, 0, |total, _, _| total + 1),
                        _ => fold_prime_powers(n, 0, |total, _, e| total + u128::from(e)),
                    };
                    assert_eq!(u128::from(value), expected.min(255), "{function:?} of {n}");
                }
            }
        }
    }
}
