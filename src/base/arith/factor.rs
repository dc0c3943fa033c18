//! Factorises one number at a time.

use super::{gcd, set_bits};
use machine_prime::is_prime;
use multiversion::multiversion;
use std::sync::LazyLock;

/// An odd prime, with the precomputed values that test a number for divisibility by it in one multiplication.
#[derive(Clone, Copy, Debug, Default)]
pub struct OddPrime {
    pub prime: u64,
    inverse: u64,
    largest_quotient: u64,
}

impl OddPrime {
    pub fn new(prime: u64) -> Self {
        // Computes the inverse modulo 2^64. Each round of Newton's iteration doubles the number of correct bits,
        // starting from 3.
        let inverse = (0..5).fold(prime, |x, _| x.wrapping_mul(2u64.wrapping_sub(prime.wrapping_mul(x))));
        Self { prime, inverse, largest_quotient: u64::MAX / prime }
    }

    /// Returns `n` divided by the prime, or `None` if `n` is not a multiple of the prime.
    #[inline]
    pub fn divide(self, n: u64) -> Option<u64> {
        let quotient = n.wrapping_mul(self.inverse);
        (quotient <= self.largest_quotient).then_some(quotient)
    }
}

/// The exclusive bound on the primes that trial division uses. Pollard's rho method is faster for larger factors.
const TRIAL_LIMIT: u64 = 4096;

/// The most primes in a [`Group`], chosen so that a `u32` has one bit for each.
const GROUP: usize = 32;

/// Up to [`GROUP`] consecutive odd primes that trial division tests together. SIMD tests a 32-bit number against eight
/// of them at once.
struct Group {
    primes: Vec<OddPrime>,
    inverses: [u32; GROUP],
    largest_quotients: [u32; GROUP],
}

static TRIAL_PRIMES: LazyLock<Vec<Group>> = LazyLock::new(|| {
    let primes: Vec<OddPrime> = (3..TRIAL_LIMIT).filter(|&n| is_prime(n)).map(OddPrime::new).collect();
    primes.chunks(GROUP).map(Group::new).collect()
});

impl Group {
    fn new(primes: &[OddPrime]) -> Self {
        // An unused slot has values that match no number but 0.
        let mut inverses = [1; GROUP];
        let mut largest_quotients = [0; GROUP];
        for (slot, prime) in primes.iter().enumerate() {
            inverses[slot] = prime.inverse as u32;
            largest_quotients[slot] = u32::MAX / prime.prime as u32;
        }
        Self { primes: primes.into(), inverses, largest_quotients }
    }

    /// Returns a mask in which bit i is set if `primes[i]` divides `n`.
    #[inline(always)]
    fn dividing(&self, n: u64) -> u32 {
        let mut bits = 0;
        if let Ok(n) = u32::try_from(n) {
            for slot in 0..GROUP {
                bits |= u32::from(n.wrapping_mul(self.inverses[slot]) <= self.largest_quotients[slot]) << slot;
            }
        } else {
            for slot in (0..self.primes.len()).filter(|&slot| self.primes[slot].divide(n).is_some()) {
                bits |= 1 << slot;
            }
        }
        bits
    }
}

/// Calls `found` with each prime factor of a positive `n` and its exponent, smallest first.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub fn for_each_prime_power(mut n: u64, mut found: impl FnMut(u64, u32)) {
    if n.is_multiple_of(2) {
        found(2, n.trailing_zeros());
        n >>= n.trailing_zeros();
    }
    let mut known_composite = false;
    for (index, group) in TRIAL_PRIMES.iter().enumerate() {
        if group.primes[0].prime.pow(2) > n {
            break;
        }
        // A primality test costs more than the whole trial division of a small number. So only a large number is
        // tested, and only after the first group, which holds the likeliest factors.
        if index > 0 && !known_composite && n > u32::MAX.into() {
            if is_prime(n) {
                return found(n, 1);
            }
            known_composite = true;
        }
        for trial in set_bits(group.dividing(n).into()).map(|slot| group.primes[slot]) {
            let mut exponent = 0;
            while let Some(quotient) = trial.divide(n) {
                n = quotient;
                exponent += 1;
            }
            found(trial.prime, exponent);
            known_composite = false;
        }
    }
    if n >= TRIAL_LIMIT * TRIAL_LIMIT {
        let mut primes = Vec::new();
        split_fully(n, &mut primes);
        primes.sort_unstable();
        primes.chunk_by(|a, b| a == b).for_each(|run| found(run[0], run.len() as u32));
    } else if n > 1 {
        found(n, 1);
    }
}

/// Appends the prime factors of `n` to `primes`, with repeats and in no particular order. `n` must be odd and above 1.
fn split_fully(n: u64, primes: &mut Vec<u64>) {
    if is_prime(n) {
        return primes.push(n);
    }
    let root = n.isqrt();
    let factor = if root * root == n { root } else { (1..).find_map(|increment| rho(n, increment)).unwrap_or(root) };
    split_fully(factor, primes);
    split_fully(n / factor, primes);
}

/// Looks for a proper factor of the odd composite `n` by Pollard's rho method, with Brent's cycle search.
///
/// Iterates x² + `increment`. Returns `None` if that fails, in which case the caller should try another increment.
fn rho(n: u64, increment: u64) -> Option<u64> {
    /// The number of differences that are multiplied together before one gcd is computed.
    const BATCH: u64 = 32;
    let multiply = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let next = |x: u64| multiply(x, x) + increment;
    let mut hare = 2;
    let mut lap = BATCH;
    loop {
        let tortoise = hare;
        for _ in 0..lap / BATCH {
            let mut retry = hare;
            let mut product = 1;
            for _ in 0..BATCH {
                hare = next(hare);
                product = multiply(product, hare.abs_diff(tortoise));
            }
            if gcd(product, n) > 1 {
                // The batch's product may contain every factor of `n`, so repeat the batch one step at a time.
                let mut common = 1;
                while common == 1 {
                    retry = next(retry);
                    common = gcd(retry.abs_diff(tortoise), n);
                }
                return (common < n).then_some(common);
            }
        }
        lap *= 2;
    }
}

/// Folds `combine(total, prime, exponent)` over the prime factorisation of `n`, beginning with the total `start`.
/// Returns 0 if `n` is 0.
pub fn fold_prime_powers(n: u64, start: u128, combine: impl Fn(u128, u128, u32) -> u128) -> u128 {
    if n == 0 {
        return 0;
    }
    let mut total = start;
    for_each_prime_power(n, |prime, exponent| total = combine(total, prime.into(), exponent));
    total
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_factors_are_rising_primes_whose_product_is_the_number() {
        let hard = [4099 * 4099, 4099u64.pow(3), 4099u64.pow(5), 4099 * 4111, 2_147_483_647 * 4_294_967_291, 1 << 63];
        let large = (0..300).map(|k| i64::MAX as u64 - k);
        for n in (1..20_000).chain(16_770_000..16_830_000).chain(hard).chain(large) {
            let (mut product, mut previous) = (1, 1);
            for_each_prime_power(n, |prime, exponent| {
                assert!(is_prime(prime), "{n}");
                assert!(prime > previous, "{n}");
                (product, previous) = (product * prime.pow(exponent), prime);
            });
            assert_eq!(product, n);
        }
    }
}
