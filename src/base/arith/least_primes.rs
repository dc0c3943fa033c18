//! The primes of small numbers, from a table that grows as it is told to.

use super::factor::for_each_prime_power;
use super::sieve::SEGMENT;

/// A table of all numbers below this takes 16 MiB.
const END: u64 = 1 << 24;

#[derive(Default)]
pub struct LeastPrimes {
    /// By half of each odd number: its least prime, or 0 if it is not composite.
    of_odd: Vec<u16>,
}

impl LeastPrimes {
    #[inline]
    pub fn reach(&mut self, number: u64) {
        while self.end() <= number.min(END - 1) {
            self.add_segment();
        }
    }

    /// Calls `found` with each prime of a positive number, smallest first.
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
            let listed = u32::from(self.of_odd[rest as usize / 2]);
            let prime = if listed == 0 { rest } else { listed };
            if prime != latest {
                found(prime.into());
            }
            latest = prime;
            rest /= prime;
        }
    }

    fn end(&self) -> u64 {
        2 * self.of_odd.len() as u64
    }

    fn add_segment(&mut self) {
        let start = self.end() as usize;
        let end = start + SEGMENT;
        self.of_odd.resize(end / 2, 0);
        // The smaller divisors come later, and overwrite the larger.
        for divisor in (3..=end.isqrt()).rev().filter(|divisor| divisor % 2 == 1) {
            if self.of_odd[divisor / 2] == 0 {
                let first = (start.div_ceil(divisor).max(divisor) | 1) * divisor;
                (first / 2..end / 2).step_by(divisor).for_each(|place| self.of_odd[place] = divisor as u16);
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
