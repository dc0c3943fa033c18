//! Computes a function for a whole segment of the number line at once.

use machine_prime::is_prime;
use multiversion::multiversion;

/// Numbers in a segment. Its working arrays stay in a core's own cache.
pub const SEGMENT: usize = 1 << 16;

/// Stands for a value that does not fit in a byte, and must be worked out singly.
pub const TOO_LARGE: u8 = u8::MAX;

/// The sieve is exact below this, where a sum of logarithms still fits in a byte.
pub const SIEVE_END: u64 = 1 << 44;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sieved {
    IsPrime,
    NumDiv,
    Omega,
    BigOmega,
}

pub struct Sieve {
    function: Sieved,
    primes: Vec<SievingPrime>,
    /// Every prime below this is listed.
    primes_end: u64,
    /// With the powers of two that fall alike in every segment.
    blank: Tallies,
}

#[derive(Clone, Copy)]
struct SievingPrime {
    prime: u64,
    /// In quarter bits.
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

    /// The function's values from `index * SEGMENT` on.
    pub fn segment(&mut self, index: usize) -> Vec<u8> {
        let start = (index * SEGMENT) as u64;
        let end = (start + SEGMENT as u64).isqrt() + 1;
        let new_primes = (self.primes_end..end).filter(|&n| is_prime(n));
        self.primes.extend(new_primes.map(SievingPrime::new));
        self.primes_end = self.primes_end.max(end);
        let primes = &self.primes[..self.primes.partition_point(|known| known.prime < end)];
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

/// The places in the segment of the positive multiples of `divisor`.
fn multiples(divisor: u64, start: u64) -> std::iter::StepBy<std::ops::Range<usize>> {
    let first = start.max(1).next_multiple_of(divisor) - start;
    (first.min(SEGMENT as u64) as usize..SEGMENT).step_by(divisor.min(SEGMENT as u64) as usize)
}

fn flag_primes(primes: &[SievingPrime], start: u64) -> Vec<u8> {
    let mut flags = [0, 1].repeat(SEGMENT / 2);
    for &SievingPrime { prime, .. } in &primes[1..] {
        let odd_multiple = (start.div_ceil(prime).max(prime) | 1) * prime;
        for place in ((odd_multiple - start) as usize..SEGMENT).step_by(2 * prime as usize) {
            flags[place] = 0;
        }
    }
    if start == 0 {
        flags[1] = 0;
        flags[2] = 1;
    }
    flags
}

/// What the numbers of a segment have collected.
#[derive(Clone, Default)]
struct Tallies {
    /// Prime factors in the high byte, and their logarithms in the low one. Where the logarithms fall short of the
    /// number's own, one prime above the square root is left.
    factors: Vec<u16>,
    /// For `NumDiv`, `factors` counts only primes that divide once; this is the others' share.
    shares: Vec<u16>,
}

const ONE_FACTOR: u16 = 1 << 8;
const BLANK_EXPONENTS: u16 = SEGMENT.ilog2() as u16;
/// In quarter bits. A prime that is left has over 8 bits, and rounding loses under 3: this lies between.
const SHORTFALL: u16 = 14;

impl Tallies {
    /// The segment after the first has every power of two that divides [`SEGMENT`], and no other.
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
            for place in multiples(prime, start) {
                factors[place] += ONE_FACTOR + log;
            }
        }
        let mut exponent = first_exponent.max(2);
        let mut power = prime.pow(exponent.into());
        while power < start + SEGMENT as u64 {
            let addend = match function {
                Sieved::BigOmega => log + ONE_FACTOR,
                Sieved::NumDiv if exponent == 2 => log.wrapping_sub(ONE_FACTOR),
                Sieved::NumDiv | Sieved::Omega | Sieved::IsPrime => log,
            };
            for place in multiples(power, start) {
                factors[place] = factors[place].wrapping_add(addend);
                let share = shares[place];
                // The usual exponents are written out, so that they need no division.
                shares[place] = match exponent {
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
    use crate::base::arith::factor::fold_prime_powers;

    #[test]
    fn segments_agree_with_factorising() {
        let indices = [0, 1, 2, 15_000, 3usize.pow(27) / SEGMENT, SIEVE_END as usize / SEGMENT - 1];
        for function in [Sieved::IsPrime, Sieved::NumDiv, Sieved::Omega, Sieved::BigOmega] {
            let mut sieve = Sieve::new(function);
            for index in indices {
                let stride = if index > 20_000 { 9 } else { 1 };
                for (place, value) in sieve.segment(index).into_iter().enumerate() {
                    let n = (index * SEGMENT + place) as u64;
                    let expected = match function {
                        _ if !n.is_multiple_of(stride) => continue,
                        Sieved::IsPrime => is_prime(n).into(),
                        Sieved::NumDiv => fold_prime_powers(n, 1, |total, _, e| total * u128::from(e + 1)),
                        Sieved::Omega => fold_prime_powers(n, 0, |total, _, _| total + 1),
                        Sieved::BigOmega => fold_prime_powers(n, 0, |total, _, e| total + u128::from(e)),
                    };
                    assert_eq!(u128::from(value), expected.min(255), "{function:?} of {n}");
                }
            }
        }
    }
}
