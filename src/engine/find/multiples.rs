//! Finds the lowest square that shares a factor with a number, as in `gcd(n, cur) > 1`.
//!
//! Such walks leave ever more squares behind, so only the multiples of the number's primes are tried.

use super::ONLY_TIER;
use crate::arith::factor::for_each_prime_power;
use crate::engine::selector::CandidateSelector;
use rustc_hash::FxHashMap;

/// Large numbers are slow to test, so a try counts against the limit with those that it skips, up to this many.
const MAX_COST_OF_A_TRY: i64 = 10;

#[derive(Default)]
pub struct MultipleSearch {
    /// For each prime, its first multiple that may be open.
    first_open: FxHashMap<i64, i64>,
}

struct Multiples {
    prime: i64,
    next: i64,
}

impl MultipleSearch {
    /// `number` is positive.
    pub fn search(&mut self, selector: &mut CandidateSelector, number: i64, limit: u64) {
        let board = selector.board();
        let mut sequences = Vec::new();
        for_each_prime_power(number as u64, |prime, _| {
            let prime = prime as i64;
            let first = self.first_open.entry(prime).or_insert(prime * board.first);
            while board.point(*first).is_some_and(|point| selector.grid().peek(point).is_none()) {
                *first += prime;
            }
            sequences.push(Multiples { prime, next: *first });
        });
        let cost = sequences.first().map_or(1, |least| least.prime.min(MAX_COST_OF_A_TRY) as u64);
        for _ in 0..limit / cost {
            let Some(lowest) = sequences.iter().map(|multiples| multiples.next).min() else { return };
            let Some(point) = board.point(lowest) else { return };
            selector.add_work(1);
            if point != selector.here()
                && let Some(class) = selector.grid().peek(point)
                && selector.consider(point, class, ONLY_TIER)
            {
                return;
            }
            for multiples in sequences.iter_mut().filter(|multiples| multiples.next == lowest) {
                multiples.next += multiples.prime;
            }
        }
    }
}
