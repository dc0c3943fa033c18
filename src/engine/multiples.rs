//! Finds the lowest square that shares a factor with a number, as in `gcd(n, cur) > 1`.
//!
//! Such walks leave ever more squares behind, so only the multiples of the number's primes are tried.

use super::judge::Judge;
use crate::arith::factor::for_each_prime_power;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Multiples {
    /// For each prime, its first multiple that may be open.
    first_open: FxHashMap<i64, i64>,
}

impl Multiples {
    /// `number` is positive. Large numbers are slow to test, so a try counts against `limit` with up to nine that it skips.
    pub fn search(&mut self, judge: &mut Judge, number: i64, limit: u64) {
        let (board, mut runs) = (judge.grid.board, Vec::new());
        for_each_prime_power(number as u64, |prime, _| {
            let prime = prime as i64;
            let first = self.first_open.entry(prime).or_insert(prime * board.first);
            while board.point(*first).is_some_and(|point| judge.grid.glance(point).is_none()) {
                *first += prime;
            }
            runs.push((prime, *first));
        });
        let cost = runs.first().map_or(1, |&(least_prime, _)| least_prime.min(10) as u64);
        for _ in 0..limit / cost {
            let Some(next) = runs.iter().map(|run| run.1).min() else { return };
            let Some(point) = board.point(next) else { return };
            judge.work += 1;
            if point != judge.here && judge.grid.glance(point).is_some_and(|class| judge.consider(point, class, 0)) {
                return;
            }
            runs.iter_mut().filter(|run| run.1 == next).for_each(|run| run.1 += run.0);
        }
    }
}
