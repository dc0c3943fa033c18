//! Evaluates a condition for a block of consecutive numbers at once, with one bit for each.

use super::condition::{Condition, LinearExpr};
use super::neighbours::Neighbours;
use crate::base::arith::factor::for_each_prime_power;
use crate::base::arith::number_set::NumberSet;
use crate::base::arith::{bits_below, multiples_in_a_word};
use crate::board::Point;
use crate::expr::{Attack, Expr, Var, Vars};
use multiversion::multiversion;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

pub const WORD: i64 = u64::BITS as i64;

/// A range of values so small that adding or subtracting a few of them cannot overflow. Values outside it are left to
/// the ordinary evaluation of `where`.
const SAFE: Range<i64> = -(1 << 60)..1 << 60;

/// An index of the values written on the parallel lines of a filling.
///
/// `numbers` has a set for each line, keyed by the cross product of `direction` with its squares. The set holds v + d
/// for each value v on the line and each d in `differences`.
pub struct Lines {
    pub direction: Point,
    pub differences: Vec<i64>,
    pub numbers: FxHashMap<i64, NumberSet>,
}

/// A block of consecutive numbers starting at `first`, with the context for evaluating conditions on them.
///
/// The methods write to a bitmap in which bit i stands for `first + i`. They set bits, and never clear any.
pub struct NumberBlock<'a> {
    first: i64,
    vars: &'a Vars,
    lines: &'a [Lines],
    neighbours: &'a [Neighbours],
}

impl<'a> NumberBlock<'a> {
    pub fn new(first: i64, vars: &'a Vars, lines: &'a [Lines], neighbours: &'a [Neighbours]) -> Option<Self> {
        SAFE.contains(&first).then_some(Self { first, vars, lines, neighbours })
    }

    /// Sets the bit in `words` of each number for which `condition` equals `truth`. Returns `None` if the condition
    /// cannot be evaluated in bulk, as when a constant in it has an error or is too large.
    pub fn add<const N: usize>(&self, condition: &Condition, truth: bool, words: &mut [u64; N]) -> Option<()> {
        match (condition, truth) {
            (Condition::Other { .. }, _) => return None,
            (Condition::Not(condition), _) => self.add(condition, !truth, words)?,
            (Condition::Constant(expr), _) if (expr.eval(self.vars).ok()? != 0) == truth => words.fill(u64::MAX),
            (Condition::Constant(_), _) => {}
            (Condition::Sign(line, signs), _) => {
                self.add_signs(self.root(line)?, line.slope, signs.map(|holds| holds == truth), words)
            }
            (Condition::And(pair), false) => {
                self.add(&pair[0], false, words)?;
                // The first part may guard the second against an error.
                if words.iter().any(|&word| word != u64::MAX) {
                    self.add(&pair[1], false, words)?;
                }
            }
            (Condition::Any { slot, vector, condition }, true) => self.add_any(*slot, vector, condition, words)?,
            (Condition::Around(attack, differences), true) => self.add_around(attack, differences, words)?,
            (Condition::SharesAFactor(other), true) => {
                self.add_multiples(self.constant(other).filter(|&other| other != 0)?, words)
            }
            (Condition::Seen { written, line, is_absolute }, true) => {
                let seen = &self.vars.history.as_ref()?.seen_by(written)?.whole_numbers;
                self.add_seen(seen, self.root(line)?, line.slope, *is_absolute, words);
            }
            _ => self.add_by_the_opposite(condition, truth, words)?,
        }
        Some(())
    }

    #[inline(never)]
    fn add_by_the_opposite<const N: usize>(
        &self,
        condition: &Condition,
        truth: bool,
        words: &mut [u64; N],
    ) -> Option<()> {
        let mut opposite = [0; N];
        self.add(condition, !truth, &mut opposite)?;
        words.iter_mut().zip(&opposite).for_each(|(word, opposite)| *word |= !opposite);
        Some(())
    }

    fn constant(&self, expr: &Expr) -> Option<i64> {
        expr.eval(self.vars).ok().filter(|constant| SAFE.contains(constant))
    }

    /// Returns the number at which the linear expression `line` is 0, or `None` if its offset has an error or is too
    /// large.
    fn root(&self, line: &LinearExpr) -> Option<i64> {
        Some(-line.slope * self.constant(&line.offset)?)
    }

    #[inline(never)]
    fn add_any<const N: usize>(
        &self,
        slot: usize,
        vector: &Expr,
        condition: &Condition,
        words: &mut [u64; N],
    ) -> Option<()> {
        let entries = vector.eval_vector(self.vars).ok()?;
        let counter = self.vars.counter(slot);
        let outer_counter = counter.get();
        let outcome = entries.into_iter().try_for_each(|entry| {
            counter.set(entry);
            if self.vars.budget.spend(1) { self.add(condition, true, words) } else { None }
        });
        counter.set(outer_counter);
        outcome
    }

    #[inline]
    fn add_around<const N: usize>(&self, attack: &Attack, differences: &[i64], words: &mut [u64; N]) -> Option<()> {
        if attack.rides {
            let square = Point::new(self.vars[Var::X] as i32, self.vars[Var::Y] as i32);
            let is_ridden =
                |lines: &&Lines| attack.leaps.contains(&lines.direction) && lines.differences == differences;
            for lines in self.lines.iter().filter(is_ridden) {
                if let Some(numbers) = lines.numbers.get(&lines.direction.cross(square)) {
                    numbers.add_words_from(self.first, words);
                }
            }
            return Some(());
        }
        let filled = self.vars.filled()?;
        self.vars.budget.spend(attack.leaps.len() as u64 / 8);
        let neighbours = self.neighbours.iter().find(|neighbours| Arc::ptr_eq(&neighbours.leaps, &attack.leaps))?;
        // A copy can stay in a register.
        let mut found = *words;
        for &difference in differences {
            let shift = difference.wrapping_sub(self.first);
            for distance in &neighbours.distances {
                let offset = filled.at_index(self.vars[Var::Step] - distance)?.wrapping_add(shift) as u64;
                let is_within = offset < N as u64 * WORD as u64;
                found[(offset / WORD as u64) as usize % N] |= u64::from(is_within) << (offset % WORD as u64);
            }
        }
        *words = found;
        Some(())
    }

    /// Sets the bit of each number at which `slope * (number - root)` has a wanted sign. The three flags say which
    /// signs are wanted.
    fn add_signs<const N: usize>(
        &self,
        root: i64,
        slope: i64,
        [negative, zero, positive]: [bool; 3],
        words: &mut [u64; N],
    ) {
        let [before, after] = if slope > 0 { [negative, positive] } else { [positive, negative] };
        for (word, first) in words.iter_mut().zip((self.first..).step_by(WORD as usize)) {
            let below = bits_below(root - first);
            let up_to = bits_below(root - first + 1);
            *word |= (below & all_if(before)) | ((below ^ up_to) & all_if(zero)) | (!up_to & all_if(after));
        }
    }

    /// Sets the bit of each number for which `seen` contains `slope * (number - root)`, or its absolute value if
    /// `is_absolute` is true.
    #[inline(never)]
    fn add_seen<const N: usize>(
        &self,
        seen: &NumberSet,
        root: i64,
        slope: i64,
        is_absolute: bool,
        words: &mut [u64; N],
    ) {
        let last = self.first + N as i64 * WORD - 1;
        // An absolute value is never negative, so each side of the root adds nothing on the other.
        let [rises, falls] = if is_absolute { [last >= root, self.first < root] } else { [slope > 0, slope < 0] };
        if rises {
            seen.add_words_from(self.first - root, words);
        }
        if falls {
            let mut backwards = [0; N];
            seen.add_words_from(root - last, &mut backwards);
            add_reversed(&backwards, words);
        }
    }

    /// Sets the bit of each number in the block that has a common factor with `other`.
    #[inline(never)]
    fn add_multiples<const N: usize>(&self, other: i64, words: &mut [u64; N]) {
        for_each_prime_power(other.unsigned_abs(), |prime, _| {
            let prime = prime as i64;
            let multiples = multiples_in_a_word(prime);
            let mut first_multiple = (-self.first).rem_euclid(prime);
            let shift_per_word = if prime > WORD { WORD } else { WORD % prime };
            for word in words.iter_mut() {
                *word |= if first_multiple < WORD { multiples << first_multiple } else { 0 };
                first_multiple -= shift_per_word;
                first_multiple += if first_multiple < 0 { prime } else { 0 };
            }
        });
    }
}

/// ORs the bitmap `backwards` into `words`, with the order of all its bits reversed.
#[multiversion(targets("x86_64+avx2"))]
fn add_reversed(backwards: &[u64], words: &mut [u64]) {
    for (word, other) in words.iter_mut().zip(backwards.iter().rev()) {
        *word |= other.reverse_bits();
    }
}

#[inline(always)]
fn all_if(holds: bool) -> u64 {
    u64::from(holds).wrapping_neg()
}
