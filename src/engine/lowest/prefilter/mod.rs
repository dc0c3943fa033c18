//! Judges a block of consecutive numbers at once, with a bit for each.

mod block;
mod condition;
mod neighbours;

use super::Unknown;
use crate::base::arith::number_set::NumberSet;
use crate::board::Point;
use crate::expr::{Attack, Compiled, Expr, Var, Vars};
use block::{Block, Lines, WORD};
use condition::{Condition, Reader};
use neighbours::Neighbours;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

/// A step's first block is of one word, since most numbers are found in it. Each later one is wider, up to this.
const MOST_WORDS: usize = 256;

/// What is known about `where` for one number.
#[derive(Clone, Copy)]
pub enum Outlook<'a> {
    Passes,
    /// The number passes if this part of `where` holds.
    DependsOn(&'a Compiled),
    /// All of `where` must be evaluated.
    Open,
    /// The number fails, and so do all the open ones up to this.
    FailsUpTo(i64),
}

pub struct Prefilter {
    /// A number that fails this fails `where`, and meets no error there.
    condition: Condition,
    /// What else a number that meets the condition needs in order to pass.
    remainder: Remainder,
    lines: Vec<Lines>,
    /// One for each leaper that the condition looks around with.
    neighbours: Vec<Neighbours>,
    /// The numbers that were judged last.
    block: Range<i64>,
    /// A bit for each of those that is closed or fails the condition.
    failing: [u64; MOST_WORDS],
    /// False if the condition had an error, so that the bits say nothing about it.
    is_judged: bool,
}

enum Remainder {
    Nothing,
    /// Some parts of `where`, which cannot fail.
    Parts(Compiled),
    Everything,
}

impl Prefilter {
    /// Returns `None` if a prefilter would not pay. For squares it pays only under `seen`.
    pub fn new(filter: &Expr, unknown: Unknown) -> Option<Self> {
        let reader = Reader(unknown);
        let conjuncts = filter.conjuncts();
        // To pass over a number must hide no error, so nothing is read from the first part that can fail on.
        let safe: Vec<Expr> =
            conjuncts.iter().copied().take_while(|part| !reader.condition(part).can_fail()).cloned().collect();
        let are_all_safe = safe.len() == conjuncts.len();
        let is_opaque = |part: &Expr| matches!(reader.condition(part), Condition::Other { .. });
        let (opaque, read): (Vec<Expr>, Vec<Expr>) = safe.into_iter().partition(is_opaque);
        let condition = reader.condition(&Expr::all(read)?);
        if unknown.number == Var::N && !condition.has_part(&|part| matches!(part, Condition::Seen { .. })) {
            return None;
        }
        let is_exact = are_all_safe && !condition.has_part(&|part| matches!(part, Condition::Other { .. }));
        let remainder = match Expr::all(opaque) {
            _ if !is_exact => Remainder::Everything,
            Some(parts) => Remainder::Parts(Compiled::new(&parts)),
            None => Remainder::Nothing,
        };
        let condition = condition.weakened();
        let mut ridden = ridden_lines(&condition);
        ridden.sort_unstable();
        ridden.dedup();
        let lines = |(direction, differences): (Point, &[i64])| Lines {
            direction,
            differences: differences.into(),
            numbers: FxHashMap::default(),
        };
        let lines = ridden.into_iter().map(lines).collect();
        let neighbours = leapers(&condition).into_iter().cloned().map(Neighbours::new).collect();
        Some(Self { condition, remainder, lines, neighbours, block: 0..0, failing: [0; _], is_judged: false })
    }

    /// Takes in a value that has been written.
    #[inline(always)]
    pub fn add(&mut self, square: Point, value: i64) {
        for Lines { direction, differences, numbers } in &mut self.lines {
            let on_the_line = numbers.entry(direction.cross(square)).or_default();
            for difference in differences {
                on_the_line.insert(value.saturating_add(*difference));
            }
        }
    }

    #[inline(always)]
    pub fn begin_a_step(&mut self, vars: &Vars) {
        self.block = 0..0;
        let Some(filled) = vars.filled() else { return };
        for neighbours in &mut self.neighbours {
            neighbours.move_to(vars[Var::Step], filled.board().numbering);
        }
    }

    /// Returns what is known about `number`, which is not one of the `closed` ones.
    #[inline(always)]
    pub fn outlook(&mut self, number: i64, closed: &NumberSet, vars: &Vars) -> Outlook<'_> {
        if !self.block.contains(&number) {
            match (self.block.end - self.block.start) / WORD {
                0 => self.judge::<1>(number, closed, vars),
                words => self.judge_more_than(words, number, closed, vars),
            }
        }
        let place = (number - self.block.start) as usize;
        let word = place / WORD as usize;
        match (!self.failing[word] >> (place % WORD as usize), &self.remainder) {
            _ if !self.is_judged => Outlook::Open,
            (0, _) => Outlook::FailsUpTo(self.first_hopeful_from(word + 1) - 1),
            (hopeful, _) if hopeful & 1 == 0 => Outlook::FailsUpTo(number + i64::from(hopeful.trailing_zeros()) - 1),
            (_, Remainder::Nothing) => Outlook::Passes,
            (_, Remainder::Parts(parts)) => Outlook::DependsOn(parts),
            (_, Remainder::Everything) => Outlook::Open,
        }
    }

    /// Returns the first number that may pass, from this `word` of the block on, or else the end of the block.
    fn first_hopeful_from(&self, mut word: usize) -> i64 {
        const AT_ONCE: usize = 8;
        let words = &self.failing[..((self.block.end - self.block.start) / WORD) as usize];
        while words
            .get(word..word + AT_ONCE)
            .is_some_and(|some| some.iter().fold(u64::MAX, |all, word| all & word) == u64::MAX)
        {
            word += AT_ONCE;
        }
        match (word..words.len()).find(|&word| words[word] != u64::MAX) {
            Some(word) => self.block.start + word as i64 * WORD + i64::from(words[word].trailing_ones()),
            None => self.block.end,
        }
    }

    #[inline(never)]
    fn judge_more_than(&mut self, words: i64, first: i64, closed: &NumberSet, vars: &Vars) {
        match words {
            1 => self.judge::<16>(first, closed, vars),
            16 => self.judge::<64>(first, closed, vars),
            _ => self.judge::<MOST_WORDS>(first, closed, vars),
        }
    }

    #[inline(always)]
    fn judge<const N: usize>(&mut self, first: i64, closed: &NumberSet, vars: &Vars) {
        let Some(failing) = self.failing.first_chunk_mut::<N>() else { return };
        failing.fill(0);
        closed.add_words_from(first, failing);
        let block = Block::new(first, vars, &self.lines, &self.neighbours);
        self.is_judged = block.and_then(|block| block.add(&self.condition, false, failing)).is_some();
        self.block = first..first + N as i64 * WORD;
    }
}

/// Returns the direction and the differences of each rider in `condition`. Of two opposite directions it gives one.
fn ridden_lines(condition: &Condition) -> Vec<(Point, &[i64])> {
    match condition {
        Condition::Around(Attack { leaps, rides: true }, differences) => {
            leaps.iter().map(|&leap| (leap.max(-leap), &differences[..])).collect()
        }
        _ => condition.parts().iter().flat_map(ridden_lines).collect(),
    }
}

/// Returns the leaps of each leaper in `condition`.
fn leapers(condition: &Condition) -> Vec<&Arc<[Point]>> {
    match condition {
        Condition::Around(Attack { leaps, rides: false }, _) => vec![leaps],
        _ => condition.parts().iter().flat_map(leapers).collect(),
    }
}
