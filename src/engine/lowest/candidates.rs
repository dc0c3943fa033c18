//! The numbers that are worth trying in a step, in rising order: all that are open, or the multiples of some primes.

use crate::base::arith::least_primes::LeastPrimes;
use crate::base::arith::multiples_in_a_word;
use crate::base::arith::number_set::NumberSet;
use crate::base::arith::prime_set::is_prime;

/// No search goes further, so that its sums cannot overflow.
pub const LAST_NUMBER: i64 = i64::MAX / 2;

/// If a number must be coprime to another, each set of these that may divide that makes a case of its own. Their
/// multiples can lag far behind, as the even numbers do in the Yellowstone permutation.
const AVOIDED_PRIMES: [i64; 3] = [2, 3, 5];

/// A prime's start is not worth remembering if it has fewer multiples than this among the numbers in play.
const FEW_MULTIPLES: i64 = 32;

/// For each step, the table of primes may reach so many numbers further.
const TABULATED_PER_STEP: u64 = 2;

/// What is in play is looked at again after so many steps.
const STEPS_BETWEEN_REVIEWS: u64 = 64;

pub struct Candidates {
    closed: NumberSet,
    /// All numbers below this are closed.
    pub first: i64,
    /// All below this are closed, or are primes, or are 1.
    first_multiple: i64,
    /// The greatest that has been closed lately.
    frontier: i64,
    /// For each case, the least number that may pass: of all, and then of the multiples of each prime, at half of it.
    starts: Vec<Vec<i64>>,
    least_primes: LeastPrimes,
    steps: u64,
    /// Whether the present step tries every open number. It then has no progressions and no case.
    is_plain: bool,
    /// Those of the present step.
    progressions: Vec<Progression>,
    case: usize,
}

/// The multiples of a prime, or all numbers.
struct Progression {
    stride: i64,
    next: i64,
    /// Whether all before the next are known to fail in this case.
    is_at_its_start: bool,
}

impl Candidates {
    pub fn new(first: i64) -> Self {
        Self {
            closed: NumberSet::default(),
            first,
            first_multiple: first,
            frontier: first,
            starts: Vec::new(),
            least_primes: LeastPrimes::default(),
            steps: 0,
            is_plain: false,
            progressions: Vec::new(),
            case: 0,
        }
    }

    #[inline(always)]
    pub fn close(&mut self, number: i64) {
        self.frontier = self.frontier.max(number);
        if number == self.first {
            self.first = self.closed.next_missing(number.saturating_add(1));
        } else {
            self.closed.insert(number);
        }
    }

    pub fn close_below(&mut self, number: i64) {
        self.first = self.closed.next_missing(self.first.max(number));
    }

    /// Returns the closed numbers from `first` on.
    pub fn closed(&self) -> &NumberSet {
        &self.closed
    }

    /// Begins a step, and returns its first candidate from `from` on.
    #[inline(always)]
    pub fn begin(&mut self, from: i64, case: usize, shared: Option<u64>, coprime: Option<u64>) -> i64 {
        self.is_plain = case == 0 && shared.is_none() && coprime.is_none();
        if self.is_plain {
            return self.closed.next_missing(from.max(self.first));
        }
        let avoided = coprime.map_or(0, |other| avoided_primes_of(other as i64));
        self.count_a_step(case << AVOIDED_PRIMES.len() | avoided, shared.is_some());
        self.progressions.clear();
        let first_multiple = self.first_multiple.max(self.first);
        let first = self.first;
        let closed = &self.closed;
        let starts = &mut self.starts[self.case];
        let mut lowest = i64::MAX;
        let mut add = |stride: i64| {
            let start = starts.get_mut(place_of(stride));
            let mut next = resumed(start.as_deref(), stride, first, first_multiple, closed);
            let is_at_its_start = next >= from;
            next = first_hopeful(
                if is_at_its_start { next } else { multiple_from(from, stride) },
                stride,
                avoided,
                closed,
            );
            if let Some(start) = start.filter(|_| is_at_its_start) {
                *start = next;
            }
            lowest = lowest.min(next);
            self.progressions.push(Progression { stride, next, is_at_its_start });
        };
        match shared {
            None => add(1),
            Some(number) => self.least_primes.for_each_prime(
                number,
                #[inline(always)]
                |prime| {
                    if avoided == 0 || avoided_primes_of(prime as i64) & avoided == 0 {
                        add(prime as i64);
                    }
                },
            ),
        }
        lowest
    }

    /// A whole step, in which just a factor of `shared` is asked for. It returns the lowest open number that has one.
    #[inline(always)]
    pub fn lowest_with_a_factor_of(&mut self, shared: i64) -> i64 {
        self.count_a_step(0, true);
        let first_multiple = self.first_multiple.max(self.first);
        let Self { closed, first, starts, least_primes, .. } = self;
        let starts = &mut starts[0];
        let mut lowest = i64::MAX;
        least_primes.for_each_prime(
            shared as u64,
            #[inline(always)]
            |prime| {
                let prime = prime as i64;
                // Most large primes have no open multiple below `shared`, and a smaller prime has beaten the next.
                if prime < *first && shared - prime < first_multiple && shared.saturating_add(prime) >= lowest {
                    return;
                }
                let start = starts.get_mut(place_of(prime));
                let mut next = resumed(start.as_deref(), prime, *first, first_multiple, closed);
                // The first is as likely closed as not, so it is passed without a branch.
                next += prime * i64::from(closed.contains(next));
                while closed.contains(next) {
                    next += prime;
                }
                if let Some(start) = start {
                    *start = next;
                }
                lowest = lowest.min(next);
            },
        );
        lowest
    }

    #[inline(always)]
    fn count_a_step(&mut self, case: usize, has_primes: bool) {
        self.case = case;
        if self.starts.len() <= case || self.steps.is_multiple_of(STEPS_BETWEEN_REVIEWS) {
            self.review(has_primes);
        }
        self.steps += 1;
    }

    /// Makes room for the present case, and for the starts of the primes that have many multiples in play.
    #[inline(never)]
    fn review(&mut self, has_primes: bool) {
        self.first_multiple = self.first_multiple.max(self.first);
        let mut count = 1;
        if has_primes {
            self.least_primes.reach(TABULATED_PER_STEP * self.steps);
            while self.closed.contains(self.first_multiple)
                || self.first_multiple == 1
                || is_prime(self.first_multiple.max(0) as u64)
            {
                self.first_multiple += 1;
            }
            let in_play = self.frontier.min(self.closed.end()).saturating_sub(self.first_multiple.max(0));
            count += (in_play.max(0) / FEW_MULTIPLES / 2) as usize;
            self.frontier = self.first;
        }
        self.starts.resize(self.starts.len().max(self.case + 1), Vec::new());
        let starts = &mut self.starts[self.case];
        starts.resize(starts.len().max(count), i64::MIN);
    }

    /// Moves past a number, and returns the next candidate. If it `fails_the_case`, it must be the latest candidate.
    #[inline(always)]
    pub fn pass(&mut self, number: i64, fails_the_case: bool) -> i64 {
        if self.is_plain {
            return self.closed.next_missing(self.first.max(number.saturating_add(1)));
        }
        self.pass_in_progressions(number, fails_the_case)
    }

    #[inline]
    fn pass_in_progressions(&mut self, number: i64, fails_the_case: bool) -> i64 {
        let avoided = self.case % (1 << AVOIDED_PRIMES.len());
        let mut lowest = i64::MAX;
        for Progression { stride, next, is_at_its_start } in &mut self.progressions {
            if *next <= number {
                let beyond =
                    if *next == number { number.saturating_add(*stride) } else { multiple_from(number + 1, *stride) };
                *next = first_hopeful(beyond, *stride, avoided, &self.closed);
                *is_at_its_start &= fails_the_case;
                if let Some(start) = self.starts[self.case].get_mut(place_of(*stride)).filter(|_| *is_at_its_start) {
                    *start = *next;
                }
            }
            lowest = lowest.min(*next);
        }
        lowest
    }

    pub fn is_at_a_start(&self) -> bool {
        self.progressions.iter().any(|progression| progression.is_at_its_start)
    }

    pub fn least_stride(&self) -> u64 {
        if self.is_plain {
            return 1;
        }
        self.progressions.first().map_or(1, |progression| progression.stride as u64)
    }
}

/// Where a progression goes on: from its remembered start, unless the closed numbers have overtaken that.
#[inline(always)]
fn resumed(start: Option<&i64>, stride: i64, first: i64, first_multiple: i64, closed: &NumberSet) -> i64 {
    if let Some(&start) = start.filter(|&&start| start > first) {
        return start;
    }
    let may_be_open = stride == 1 || (stride >= first && !closed.contains(stride));
    multiple_from(if may_be_open { first } else { first_multiple }, stride)
}

/// The first of a progression, from this number, that is neither closed nor avoided.
#[inline(always)]
fn first_hopeful(mut number: i64, stride: i64, avoided: usize, closed: &NumberSet) -> i64 {
    let multiples = multiples_in_a_word(stride);
    while number <= LAST_NUMBER {
        // A word at a time, since whether one number is closed is as good as random.
        let open = multiples & !closed.bits_from(number);
        if open == 0 {
            number = if stride == 1 {
                closed.next_missing(number)
            } else {
                (number + i64::from(multiples.ilog2())).saturating_add(stride)
            };
            continue;
        }
        number += i64::from(open.trailing_zeros());
        if avoided == 0 || avoided_primes_of(number) & avoided == 0 {
            break;
        }
        number = number.saturating_add(stride);
    }
    number
}

/// That of a stride among the starts of a case.
#[inline(always)]
fn place_of(stride: i64) -> usize {
    usize::try_from(if stride == 1 { 0 } else { stride / 2 + stride % 2 }).unwrap_or(usize::MAX)
}

/// The least multiple that is no less than `number`.
#[inline(always)]
fn multiple_from(number: i64, stride: i64) -> i64 {
    number.saturating_add((-number).rem_euclid(stride))
}

/// A bit for each that divides it.
#[inline(always)]
fn avoided_primes_of(number: i64) -> usize {
    AVOIDED_PRIMES.iter().rev().fold(0, |bits, prime| bits << 1 | usize::from(number % prime == 0))
}
