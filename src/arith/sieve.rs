//! Computes a function for a whole segment of the number line at once.

use machine_prime::is_prime;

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
}

#[derive(Clone, Copy)]
struct SievingPrime {
    prime: u64,
    /// In quarter bits.
    log: u16,
}

impl Sieve {
    pub fn new(function: Sieved) -> Self {
        Self { function, primes: Vec::new(), primes_end: 2 }
    }

    /// The function's values from `index * SEGMENT` on.
    pub fn segment(&mut self, index: usize) -> Vec<u8> {
        let start = (index * SEGMENT) as u64;
        let end = (start + SEGMENT as u64).isqrt() + 1;
        let new_primes = (self.primes_end..end).filter(|&n| is_prime(n));
        self.primes
            .extend(new_primes.map(|prime| SievingPrime { prime, log: ((prime as f64).log2() * 4.0).round() as u16 }));
        self.primes_end = self.primes_end.max(end);
        let primes = &self.primes[..self.primes.partition_point(|known| known.prime < end)];
        match self.function {
            Sieved::IsPrime => flag_primes(primes, start),
            Sieved::NumDiv | Sieved::Omega | Sieved::BigOmega => count_factors(self.function, primes, start),
        }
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

/// Each number collects a tally: prime factors in the high byte, their logarithms in the low one.
/// Where the logarithms fall short of the number's own, one prime above the square root is left.
fn count_factors(function: Sieved, primes: &[SievingPrime], start: u64) -> Vec<u8> {
    /// In quarter bits. A prime that is left has over 8 bits, and rounding loses under 3: this lies between.
    const SHORTFALL: u16 = 14;
    const ONE_FACTOR: u16 = 1 << 8;
    let mut tallies = vec![0u16; SEGMENT];
    // For `NumDiv`, the tally counts only primes that divide once; this is the others' share.
    let mut shares = vec![1u16; SEGMENT];
    for &SievingPrime { prime, log } in primes {
        for place in multiples(prime, start) {
            tallies[place] += ONE_FACTOR + log;
        }
        let mut power = prime * prime;
        let mut exponent = 2;
        while power < start + SEGMENT as u64 {
            let addend = match function {
                Sieved::BigOmega => log + ONE_FACTOR,
                Sieved::NumDiv if exponent == 2 => log.wrapping_sub(ONE_FACTOR),
                Sieved::NumDiv | Sieved::Omega | Sieved::IsPrime => log,
            };
            for place in multiples(power, start) {
                tallies[place] = tallies[place].wrapping_add(addend);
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
    let threshold = |n: u64| (4 * (n | 1).ilog2() as u16).saturating_sub(SHORTFALL);
    let value = |tally: u16, share: u16, threshold: u16| {
        let factors = (tally >> 8) + u16::from(tally & 0xff < threshold);
        let value = if function == Sieved::NumDiv { u32::from(share) << (factors & 15) } else { factors.into() };
        value.min(TOO_LARGE.into()) as u8
    };
    let numbers = tallies.iter().zip(&shares);
    if start > 0 {
        let threshold = threshold(start);
        return numbers.map(|(&tally, &share)| value(tally, share, threshold)).collect();
    }
    numbers.zip(0..).map(|((&tally, &share), n)| if n == 0 { 0 } else { value(tally, share, threshold(n)) }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::factor::fold_prime_powers;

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
