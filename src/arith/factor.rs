//! Factorises one number at a time.

use super::gcd;
use machine_prime::is_prime;
use std::sync::LazyLock;

/// An odd prime, ready to test for divisibility by one multiplication.
#[derive(Clone, Copy, Debug, Default)]
pub struct OddPrime {
    pub prime: u64,
    inverse: u64,
    largest_quotient: u64,
}

impl OddPrime {
    pub fn new(prime: u64) -> Self {
        // Newton's iteration doubles the number of right bits, from 3.
        let inverse = (0..5).fold(prime, |x, _| x.wrapping_mul(2u64.wrapping_sub(prime.wrapping_mul(x))));
        Self { prime, inverse, largest_quotient: u64::MAX / prime }
    }

    /// `n` over the prime, if it divides.
    #[inline]
    pub fn divide(self, n: u64) -> Option<u64> {
        let quotient = n.wrapping_mul(self.inverse);
        (quotient <= self.largest_quotient).then_some(quotient)
    }
}

/// Trial division stops here, where Pollard's method becomes the quicker.
const TRIAL_LIMIT: u64 = 4096;

static TRIAL_PRIMES: LazyLock<Vec<OddPrime>> =
    LazyLock::new(|| (3..TRIAL_LIMIT).filter(|&n| is_prime(n)).map(OddPrime::new).collect());

/// Calls `found` with each prime factor of a positive `n` and its exponent, smallest first.
pub fn for_each_prime_power(mut n: u64, mut found: impl FnMut(u64, u32)) {
    if n.is_multiple_of(2) {
        found(2, n.trailing_zeros());
        n >>= n.trailing_zeros();
    }
    let mut known_composite = false;
    for (index, group) in TRIAL_PRIMES.chunks(16).enumerate() {
        if group[0].prime * group[0].prime > n {
            break;
        }
        // A primality test costs as much as some sixty trials, so it waits for the likeliest ones.
        if index >= 2 && !known_composite && n > 1 << 18 {
            if is_prime(n) {
                return found(n, 1);
            }
            known_composite = true;
        }
        for trial in group {
            if let Some(quotient) = trial.divide(n) {
                let mut exponent = 1;
                n = quotient;
                while let Some(quotient) = trial.divide(n) {
                    (n, exponent) = (quotient, exponent + 1);
                }
                found(trial.prime, exponent);
                known_composite = false;
            }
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

fn split_fully(n: u64, primes: &mut Vec<u64>) {
    if is_prime(n) {
        return primes.push(n);
    }
    let root = n.isqrt();
    let factor = if root * root == n { root } else { (1..).find_map(|increment| rho(n, increment)).unwrap_or(root) };
    split_fully(factor, primes);
    split_fully(n / factor, primes);
}

/// One try of Pollard's rho method, with Brent's cycle search, on an odd composite.
fn rho(n: u64, increment: u64) -> Option<u64> {
    const BATCH: u64 = 32;
    let multiply = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let next = |x: u64| multiply(x, x) + increment;
    let (mut hare, mut lap) = (2, BATCH);
    loop {
        let tortoise = hare;
        for _ in 0..lap / BATCH {
            let (mut retry, mut product) = (hare, 1);
            for _ in 0..BATCH {
                hare = next(hare);
                product = multiply(product, hare.abs_diff(tortoise));
            }
            if gcd(product, n) > 1 {
                // The batch may hold every factor at once, so go through it singly.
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

/// Folds over the prime powers of `n`. At 0 the result is 0.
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
                assert!(is_prime(prime) && prime > previous, "{n}");
                (product, previous) = (product * prime.pow(exponent), prime);
            });
            assert_eq!(product, n);
        }
    }
}
