//! Judges a block of consecutive values at once, with a bit for each.

mod condition;

use crate::base::arith::factor::for_each_prime_power;
use crate::base::arith::number_set::NumberSet;
use crate::base::arith::{bits_below, multiples_in_a_word};
use crate::board::Point;
use crate::expr::{Attack, Expr, Var, Vars};
use condition::{Condition, Line};
use rustc_hash::FxHashMap;
use std::array::from_fn;
use std::ops::Range;

const WORD: i64 = u64::BITS as i64;

/// A square's first block is of one word, since most values are found in it. Each later one has so many.
const WIDE: usize = 16;

/// Past this, a sum of two numbers might overflow, and is left to the rule as it was written.
const SAFE: Range<i64> = -(1 << 60)..1 << 60;

pub enum Outlook {
    Passes,
    /// The value must be tried.
    Open,
    FailsUpTo(i64),
}

pub struct Prefilter {
    condition: Condition,
    lines: Vec<Lines>,
    /// The values that were judged last.
    block: Range<i64>,
    verdicts: Verdicts<WIDE>,
}

/// The values on each line with one direction, by its cross product with that.
struct Lines {
    direction: Point,
    values: FxHashMap<i64, NumberSet>,
}

/// The values for which a condition surely holds, and those for which it surely fails. Neither meets an error.
#[derive(Clone, Copy)]
struct Verdicts<const N: usize> {
    holds: [u64; N],
    fails: [u64; N],
}

impl<const N: usize> Verdicts<N> {
    const OPEN: Self = Self { holds: [0; N], fails: [0; N] };

    fn exactly(holds: [u64; N]) -> Self {
        Self { holds, fails: holds.map(|word| !word) }
    }

    fn negated(self) -> Self {
        Self { holds: self.fails, fails: self.holds }
    }
}

impl Prefilter {
    pub fn new(filter: &Expr) -> Self {
        let condition = Condition::of(filter);
        let mut directions = directions_of_riders(&condition);
        directions.sort_unstable();
        directions.dedup();
        let lines = directions.into_iter().map(|direction| Lines { direction, values: FxHashMap::default() });
        Self { condition, lines: lines.collect(), block: 0..0, verdicts: Verdicts::OPEN }
    }

    /// Takes in a value that has been written.
    #[inline]
    pub fn add(&mut self, square: Point, value: i64) {
        for Lines { direction, values } in &mut self.lines {
            values.entry(direction.cross(square)).or_default().insert(value);
        }
    }

    #[inline]
    pub fn begin_a_square(&mut self) {
        self.block = 0..0;
    }

    #[inline(always)]
    pub fn outlook(&mut self, value: i64, vars: &Vars) -> Outlook {
        if self.block.is_empty() {
            self.judge::<1>(value, vars);
        } else if !self.block.contains(&value) {
            self.judge::<WIDE>(value, vars);
        }
        let mut next = value;
        while next < self.block.end {
            let place = next - self.block.start;
            let hopeful = !self.verdicts.fails[(place / WORD) as usize] >> (place % WORD);
            if hopeful != 0 {
                next += i64::from(hopeful.trailing_zeros());
                break;
            }
            next += WORD - place % WORD;
        }
        let place = value - self.block.start;
        match self.verdicts.holds[(place / WORD) as usize] >> (place % WORD) & 1 {
            _ if next > value => Outlook::FailsUpTo(next - 1),
            0 => Outlook::Open,
            _ => Outlook::Passes,
        }
    }

    fn judge<const N: usize>(&mut self, first: i64, vars: &Vars) {
        let block = Block { first, vars, lines: &self.lines };
        let verdicts =
            SAFE.contains(&first).then(|| block.verdicts::<N>(&self.condition)).flatten().unwrap_or(Verdicts::OPEN);
        self.block = first..first + N as i64 * WORD;
        self.verdicts.holds[..N].copy_from_slice(&verdicts.holds);
        self.verdicts.fails[..N].copy_from_slice(&verdicts.fails);
    }
}

/// One of each two that are opposite.
fn directions_of_riders(condition: &Condition) -> Vec<Point> {
    match condition {
        Condition::Around(Attack { leaps, rides: true }) => leaps.iter().map(|&leap| leap.max(-leap)).collect(),
        _ => condition.parts().iter().flat_map(directions_of_riders).collect(),
    }
}

/// The values from `first` on.
struct Block<'a> {
    first: i64,
    vars: &'a Vars,
    lines: &'a [Lines],
}

impl Block<'_> {
    /// `None` if a constant has no value, or one that is too large.
    fn verdicts<const N: usize>(&self, condition: &Condition) -> Option<Verdicts<N>> {
        let holds = match condition {
            Condition::Other { .. } => return Some(Verdicts::OPEN),
            Condition::Not(condition) => return self.verdicts(condition).map(Verdicts::negated),
            Condition::And(pair) => return self.both(pair),
            Condition::Any { slot, vector, condition } => return self.any(*slot, vector, condition),
            Condition::Constant(expr) => [all_if(expr.eval(self.vars).ok()? != 0); N],
            Condition::Around(attack) => self.around(attack)?,
            Condition::Sign(line, signs) => self.with_signs(self.root(line)?, line.slope, *signs),
            Condition::SharesAFactor(other) => self.sharing_a_factor(self.constant(other).filter(|&other| other != 0)?),
            Condition::Seen { written, line, is_absolute } => {
                let seen = &self.vars.history.as_ref()?.seen_by(written)?.whole_numbers;
                self.seen(seen, self.root(line)?, line.slope, *is_absolute)
            }
        };
        Some(Verdicts::exactly(holds))
    }

    fn constant(&self, expr: &Expr) -> Option<i64> {
        expr.eval(self.vars).ok().filter(|constant| SAFE.contains(constant))
    }

    /// The value at which a line is 0.
    fn root(&self, line: &Line) -> Option<i64> {
        Some(-line.slope * self.constant(&line.offset)?)
    }

    /// Each word, from its first value.
    #[inline(always)]
    fn words<const N: usize>(&self, word_from: impl Fn(i64) -> u64) -> [u64; N] {
        from_fn(|place| word_from(self.first + place as i64 * WORD))
    }

    fn both<const N: usize>(&self, [first, second]: &[Condition; 2]) -> Option<Verdicts<N>> {
        let a = self.verdicts::<N>(first)?;
        if a.fails == [u64::MAX; N] {
            return Some(a);
        }
        let b = self.verdicts::<N>(second)?;
        let is_safe = all_if(!first.can_fail());
        Some(Verdicts {
            holds: from_fn(|i| a.holds[i] & b.holds[i]),
            fails: from_fn(|i| a.fails[i] | (b.fails[i] & (a.holds[i] | is_safe))),
        })
    }

    fn any<const N: usize>(&self, slot: usize, vector: &Expr, condition: &Condition) -> Option<Verdicts<N>> {
        let entries = vector.eval_vector(self.vars).ok()?;
        let counter = self.vars.counter(slot);
        let outer_counter = counter.get();
        let is_safe = all_if(!condition.can_fail());
        let mut any = Verdicts::exactly([0; N]);
        // Every entry is evaluated, so an error in one is not hidden by another that holds.
        let mut has_no_error = [u64::MAX; N];
        let outcome = entries.into_iter().try_for_each(|entry| {
            counter.set(entry);
            let Verdicts { holds, fails } = self.verdicts::<N>(condition).filter(|_| self.vars.budget.spend(1))?;
            for i in 0..N {
                any.holds[i] |= holds[i];
                any.fails[i] &= fails[i];
                has_no_error[i] &= holds[i] | fails[i] | is_safe;
            }
            Some(())
        });
        counter.set(outer_counter);
        outcome.map(|()| Verdicts { holds: from_fn(|i| any.holds[i] & has_no_error[i]), ..any })
    }

    #[inline]
    fn around<const N: usize>(&self, Attack { leaps, rides }: &Attack) -> Option<[u64; N]> {
        let square = Point::new(self.vars[Var::X] as i32, self.vars[Var::Y] as i32);
        let mut words = [0; N];
        if *rides {
            let ridden = self.lines.iter().filter(|lines| leaps.contains(&lines.direction));
            for line in ridden.filter_map(|lines| lines.values.get(&lines.direction.cross(square))) {
                let on_the_line: [u64; N] = self.words(|first| line.bits_from(first));
                words = from_fn(|i| words[i] | on_the_line[i]);
            }
            return Some(words);
        }
        let filled = self.vars.filled()?;
        self.vars.budget.spend(leaps.len() as u64 / 8);
        for value in leaps.iter().filter_map(|&leap| filled.at(square + leap)) {
            let place = value.wrapping_sub(self.first) as u64;
            if place < N as u64 * WORD as u64 {
                words[(place / WORD as u64) as usize] |= 1 << (place % WORD as u64);
            }
        }
        Some(words)
    }

    fn with_signs<const N: usize>(&self, root: i64, slope: i64, [negative, zero, positive]: [bool; 3]) -> [u64; N] {
        let [before, after] = if slope > 0 { [negative, positive] } else { [positive, negative] };
        self.words(|first| {
            let below = bits_below(root - first);
            let up_to = bits_below(root - first + 1);
            (below & all_if(before)) | ((below ^ up_to) & all_if(zero)) | (!up_to & all_if(after))
        })
    }

    fn seen<const N: usize>(&self, seen: &NumberSet, root: i64, slope: i64, is_absolute: bool) -> [u64; N] {
        let rising = |first: i64| seen.bits_from(first - root);
        let falling = |first: i64| seen.bits_from(root - first - (WORD - 1)).reverse_bits();
        match (is_absolute, slope) {
            (false, 1) => self.words(rising),
            (false, _) => self.words(falling),
            (true, _) => self.words(|first| match bits_below(root - first) {
                0 => rising(first),
                below => (falling(first) & below) | (rising(first) & !below),
            }),
        }
    }

    fn sharing_a_factor<const N: usize>(&self, other: i64) -> [u64; N] {
        let mut words = [0; N];
        for_each_prime_power(other.unsigned_abs(), |prime, _| {
            let prime = prime as i64;
            let multiples = multiples_in_a_word(prime);
            let mut first_multiple = (-self.first).rem_euclid(prime);
            let shift_per_word = if prime > WORD { WORD } else { WORD % prime };
            for word in &mut words {
                *word |= if first_multiple < WORD { multiples << first_multiple } else { 0 };
                first_multiple -= shift_per_word;
                first_multiple += if first_multiple < 0 { prime } else { 0 };
            }
        });
        words
    }
}

#[inline(always)]
fn all_if(holds: bool) -> u64 {
    u64::from(holds).wrapping_neg()
}
