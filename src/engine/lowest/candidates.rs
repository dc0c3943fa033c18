//! The numbers that are worth trying in a step, in rising order: all that are open, or the multiples of some primes.

use crate::base::arith::least_primes::LeastPrimes;
use crate::base::arith::multiples_in_a_word;
use crate::base::arith::number_set::NumberSet;
use crate::base::arith::prime_set::is_prime;

/// The highest number that a search tries, chosen so that its sums cannot overflow.
pub const LAST_NUMBER: i64 = i64::MAX / 2;

/// The small primes whose multiples are skipped when a candidate must be coprime to a value that they divide.
///
/// Steps are grouped into cases by which of these primes divide that value. Their multiples can lag far behind, as the
/// even numbers do in the Yellowstone permutation.
const AVOIDED_PRIMES: [i64; 3] = [2, 3, 5];

/// Roughly the fewest multiples that a prime must have between the lowest open composite number and the greatest
/// recently closed number, for the search to remember where its multiples resume.
const FEW_MULTIPLES: i64 = 32;

/// The amount by which the table of least prime factors may grow for each step made.
const TABULATED_PER_STEP: u64 = 2;

/// The number of steps between calls to [`Candidates::review`], which resizes the tables.
const STEPS_BETWEEN_REVIEWS: u64 = 64;

/// A generator of the numbers to try in each step, which remembers the numbers that can be skipped.
pub struct Candidates {
    closed: NumberSet,
    /// The lowest number that may still be open. All lower numbers are closed.
    pub first: i64,
    /// A bound below which every number is closed, prime, or 1.
    first_multiple: i64,
    /// The greatest number that has been closed recently. [`Candidates::review`] resets it to `first` when the search
    /// uses primes.
    frontier: i64,
    /// For each case (kind of step) and each stride, the multiple at which the search resumes, since no lower one can
    /// pass. [`start_index`] gives the index for a stride, which is 1 or a prime.
    starts: Vec<Vec<i64>>,
    least_primes: LeastPrimes,
    steps: u64,
    /// Whether the current step tries every open number, in which case `progressions` and `case` are unused.
    is_plain: bool,
    /// The sequences of multiples from which the current step draws its candidates.
    progressions: Vec<MultiplesCursor>,
    case: usize,
}

/// A cursor over the multiples of `stride`, which is a prime, or 1 to cover all numbers.
struct MultiplesCursor {
    stride: i64,
    next: i64,
    /// Whether every multiple before `next` is known to fail in all steps of the current case (kind of step).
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

    /// Returns the set of closed numbers. Numbers below `first` are closed too, but may be missing from the set.
    pub fn closed(&self) -> &NumberSet {
        &self.closed
    }

    /// Begins a step, and returns its least candidate that is at least `from`.
    ///
    /// `case` is the kind of step, from `Conditions::case`. A candidate must have a common factor with `shared`, and
    /// none with `coprime`, where those are given. Only [`AVOIDED_PRIMES`] are checked for `coprime`.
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
            let start = starts.get_mut(start_index(stride));
            let mut next = resumed(start.as_deref(), stride, first, first_multiple, closed);
            let is_at_its_start = next >= from;
            next = first_hopeful(
                if is_at_its_start { next } else { multiple_from(from, stride) },
                stride,
                avoided,
                closed,
            );
            if is_at_its_start && let Some(start) = start {
                *start = next;
            }
            lowest = lowest.min(next);
            self.progressions.push(MultiplesCursor { stride, next, is_at_its_start });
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

    /// Returns the lowest open number that has a common factor with `shared`. This does the whole search of a step
    /// whose `where` asks for nothing else.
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
                let start = starts.get_mut(start_index(prime));
                let mut next = resumed(start.as_deref(), prime, *first, first_multiple, closed);
                // The first multiple is closed about half of the time, so it is skipped without a branch.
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

    /// Grows `starts` to cover the current case (kind of step). If `has_primes` is true, also gives the case an entry
    /// for each prime that has many multiples in play, extends the table of least prime factors, advances
    /// `first_multiple` and resets `frontier`.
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

    /// Advances past `number`, and returns the next candidate.
    ///
    /// `fails_the_case` says that `number` fails in every step of the current case. If it is true, `number` must be the
    /// candidate that was returned last.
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
        for MultiplesCursor { stride, next, is_at_its_start } in &mut self.progressions {
            if *next <= number {
                let beyond =
                    if *next == number { number.saturating_add(*stride) } else { multiple_from(number + 1, *stride) };
                *next = first_hopeful(beyond, *stride, avoided, &self.closed);
                *is_at_its_start &= fails_the_case;
                if *is_at_its_start && let Some(start) = self.starts[self.case].get_mut(start_index(*stride)) {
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

/// Returns the multiple of `stride` at which a search resumes. That is the remembered `start` if it is above `first`,
/// and otherwise the least multiple that `first` and `first_multiple` do not show to be closed.
#[inline(always)]
fn resumed(start: Option<&i64>, stride: i64, first: i64, first_multiple: i64, closed: &NumberSet) -> i64 {
    if let Some(&start) = start.filter(|&&start| start > first) {
        return start;
    }
    let may_be_open = stride == 1 || (stride >= first && !closed.contains(stride));
    multiple_from(if may_be_open { first } else { first_multiple }, stride)
}

/// Returns the first multiple of `stride`, from the multiple `number` on, that is not in `closed` and not divisible by
/// any of the [`AVOIDED_PRIMES`] selected by the mask `avoided`. The result is above [`LAST_NUMBER`] if there is none
/// up to that.
#[inline(always)]
fn first_hopeful(mut number: i64, stride: i64, avoided: usize, closed: &NumberSet) -> i64 {
    let multiples = multiples_in_a_word(stride);
    while number <= LAST_NUMBER {
        // Test 64 numbers at once, since a branch on whether a single number is closed is unpredictable.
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

/// Returns the index for `stride`, which is 1 or a prime, in one case's list in [`Candidates::starts`].
#[inline(always)]
fn start_index(stride: i64) -> usize {
    usize::try_from(if stride == 1 { 0 } else { stride / 2 + stride % 2 }).unwrap_or(usize::MAX)
}

/// Returns the least multiple of `stride` that is at least `number`.
#[inline(always)]
fn multiple_from(number: i64, stride: i64) -> i64 {
    number.saturating_add((-number).rem_euclid(stride))
}

/// Returns a mask in which bit i is set if `AVOIDED_PRIMES[i]` divides `number`.
#[inline(always)]
fn avoided_primes_of(number: i64) -> usize {
    AVOIDED_PRIMES.iter().rev().fold(0, |bits, prime| bits << 1 | usize::from(number % prime == 0))
}
