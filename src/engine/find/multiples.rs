//! Finds the lowest square that shares a factor with a number, as in `gcd(n, cur) > 1`.
//!
//! Such walks leave ever more squares behind, so only the multiples of the number's primes are tried.

use super::ONLY_TIER;
use super::closed_numbers::ClosedNumbers;
use crate::base::arith::gcd;
use crate::base::arith::least_primes::LeastPrimes;
use crate::board::Point;
use crate::engine::factors::FactorConditions;
use crate::engine::grid::Grid;
use crate::engine::plan::UNCLASSIFIED;
use crate::engine::selector::{CandidateSelector, Position};
use crate::expr::Var;

/// Large numbers are slow to test, so a try counts against the limit with those that it skips, up to this many.
const MAX_COST_OF_A_TRY: u64 = 10;
/// A step that needs more is left to the selector, which keeps count of its work.
const MAX_TRIES_IN_A_RUN: u64 = 10;

/// If a candidate must be coprime to a number, the multiples of the first of these that divides it are passed over for
/// good. They may lag far behind the others, as the even numbers do in the Yellowstone permutation.
const AVOIDED_PRIMES: [u64; 3] = [2, 3, 5];

/// A prime with fewer multiples than this within the set of closed numbers is not worth remembering.
const FEW_MULTIPLES: u64 = 16;

/// For each closed number, the table of primes may reach so many further.
const TABULATED_PER_NUMBER: u64 = 2;

/// No number of 64 bits has more.
const MAX_PRIMES: usize = 15;

#[derive(Default)]
pub struct MultipleSearch {
    /// At `(prime - 1) / 2`, how many of its multiples cannot pass: with no prime avoided, and then with each.
    passed: [Vec<u64>; AVOIDED_PRIMES.len() + 1],
    closed: ClosedNumbers,
    least_primes: LeastPrimes,
    /// Those of the present step.
    multiples: Multiples,
}

/// The multiples of some primes, in order.
#[derive(Default)]
struct Multiples {
    primes: [u64; MAX_PRIMES],
    next: [u64; MAX_PRIMES],
    count: usize,
}

impl Multiples {
    #[inline]
    fn lowest(&self) -> Option<u64> {
        self.next[..self.count].iter().copied().min()
    }

    #[inline]
    fn pass(&mut self, number: u64) {
        for (next, prime) in self.next.iter_mut().zip(self.primes).take(self.count) {
            *next += if *next == number { prime } else { 0 };
        }
    }
}

impl MultipleSearch {
    /// `number` is positive.
    pub fn search(&mut self, selector: &mut CandidateSelector, number: i64, limit: u64) {
        let board = selector.board();
        let here = selector.here();
        if selector.grid().peek(here).is_none() {
            self.closed.insert(board.number_of(here) as u64);
        }
        let avoided = selector.number_to_avoid().unwrap_or(1).max(1) as u64;
        self.list_multiples(number as u64, avoided, board.first as u64);
        for _ in 0..limit / self.multiples.primes[0].clamp(1, MAX_COST_OF_A_TRY) {
            let Some(lowest) = self.multiples.lowest() else { return };
            self.multiples.pass(lowest);
            if self.closed.contains(lowest) {
                continue;
            }
            let Some(point) = board.point(lowest as i64) else { return };
            if !selector.spend(1) {
                return;
            }
            match selector.grid().peek(point) {
                Some(class) if point != here && selector.consider(point, class, ONLY_TIER) => return,
                Some(_) => {}
                None => self.closed.insert(lowest),
            }
        }
    }

    /// Appends steps to `path` until it has `length`, or until one needs the selector. The conditions are enough, and a
    /// square is visited once.
    pub fn run(
        &mut self,
        conditions: FactorConditions,
        grid: &mut Grid,
        position: &mut Position,
        path: &mut Vec<Point>,
        length: usize,
    ) {
        debug_assert!(conditions.are_enough);
        let [mut previous, mut current] =
            [position.before, position.here].map(|square| grid.board.number_of(square) as u64);
        self.closed.insert(current);
        while path.len() < length && previous > 0 && current > 0 {
            let value_of = |var: Option<Var>| var.map_or(1, |var| if var == Var::Cur { current } else { previous });
            let avoided = value_of(conditions.coprime_to);
            self.list_multiples(value_of(conditions.shared_with), avoided, grid.board.first as u64);
            let Some((number, point)) = self.first_to_pass(avoided, grid) else { return };
            self.closed.insert(number);
            grid.close(point);
            path.push(point);
            position.move_to(point, UNCLASSIFIED);
            previous = std::mem::replace(&mut current, number);
        }
    }

    #[inline]
    fn first_to_pass(&mut self, avoided: u64, grid: &mut Grid) -> Option<(u64, Point)> {
        for _ in 0..MAX_TRIES_IN_A_RUN {
            let lowest = self.multiples.lowest()?;
            if !self.closed.contains(lowest) && (avoided == 1 || gcd(lowest, avoided) == 1) {
                let point = grid.board.point(lowest as i64)?;
                return grid.open_class(point).map(|_| (lowest, point));
            }
            self.multiples.pass(lowest);
        }
        None
    }

    /// Those of the primes of `number`, each from the first that may be open and coprime to `avoided`.
    #[inline]
    fn list_multiples(&mut self, number: u64, avoided: u64, first_number: u64) {
        let place = AVOIDED_PRIMES.iter().position(|&prime| avoided.is_multiple_of(prime));
        let avoided = place.map(|place| AVOIDED_PRIMES[place]);
        let passed = &mut self.passed[place.map_or(0, |place| place + 1)];
        passed.resize((self.closed.end() / FEW_MULTIPLES / 2) as usize, first_number);
        let multiples = &mut self.multiples;
        multiples.count = 0;
        self.least_primes.reach(number.min(TABULATED_PER_NUMBER * self.closed.count));
        self.least_primes.for_each_prime(number, |prime| {
            if Some(prime) == avoided {
                return;
            }
            let mut unremembered = first_number;
            let place = usize::try_from((prime - 1) / 2).unwrap_or(usize::MAX);
            let times = passed.get_mut(place).unwrap_or(&mut unremembered);
            while self.closed.contains(*times * prime) || avoided.is_some_and(|avoided| times.is_multiple_of(avoided)) {
                *times += 1;
            }
            multiples.primes[multiples.count] = prime;
            multiples.next[multiples.count] = *times * prime;
            multiples.count += 1;
        });
    }
}
