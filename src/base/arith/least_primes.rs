//! Factorises small numbers with a table of least prime factors, which grows on request.

use super::factor::for_each_prime_power;
use super::sieve::SEGMENT;

/// The exclusive bound on the numbers that the table can cover. At this size the table takes 16 MiB.
const END: u64 = 1 << 24;

/// A table of the least prime factor of each odd number up to some bound.
#[derive(Default)]
pub struct LeastPrimes {
    /// The least prime factor of each odd number n, at index n / 2. The entry is 0 if n is not composite.
    least_factors: Vec<u16>,
}

impl LeastPrimes {
    /// Extends the table to cover `number`, or as far as [`END`] allows.
    #[inline]
    pub fn reach(&mut self, number: u64) {
        while self.end() <= number.min(END - 1) {
            self.add_segment();
        }
    }

    /// Calls `found` with each distinct prime factor of the positive `number`, smallest first.
    #[inline(always)]
    pub fn for_each_prime(&self, number: u64, mut found: impl FnMut(u64)) {
        if number >= self.end() {
            return for_each_prime_power(number, |prime, _| found(prime));
        }
        if number.is_multiple_of(2) {
            found(2);
        }
        let mut rest = (number >> number.trailing_zeros()) as u32;
        let mut latest = 1;
        while rest > 1 {
            let listed = u32::from(self.least_factors[rest as usize / 2]);
            let prime = if listed == 0 { rest } else { listed };
            if prime != latest {
                found(prime.into());
            }
            latest = prime;
            rest /= prime;
        }
    }

    fn end(&self) -> u64 {
        2 * self.least_factors.len() as u64
    }

    fn add_segment(&mut self) {
        let start = self.end() as usize;
        let end = start + SEGMENT;
        self.least_factors.resize(end / 2, 0);
        // The smaller divisors come later, and overwrite the larger.
        for divisor in (3..=end.isqrt()).rev().filter(|divisor| divisor % 2 == 1) {
            if self.least_factors[divisor / 2] == 0 {
                let first = (start.div_ceil(divisor).max(divisor) | 1) * divisor;
                (first / 2..end / 2).step_by(divisor).for_each(|index| self.least_factors[index] = divisor as u16);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_factorising() {
        let mut table = LeastPrimes::default();
        table.reach(150_000);
        for number in 1..table.end() + 99 {
            let mut listed = Vec::new();
            let mut expected = Vec::new();
            table.for_each_prime(number, |prime| listed.push(prime));
            for_each_prime_power(number, |prime, _| expected.push(prime));
            assert_eq!(listed, expected, "{number}");
        }
    }
}
