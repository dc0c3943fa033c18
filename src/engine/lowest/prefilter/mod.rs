//! Rules out numbers in the search for the lowest by testing a block of them at once, with one bit for each.

mod block;
mod condition;
mod neighbours;

use super::Unknown;
use crate::base::arith::number_set::NumberSet;
use crate::board::Point;
use crate::expr::{Attack, Compiled, Expr, Var, Vars};
use block::{Lines, NumberBlock, WORD};
use condition::{Condition, Reader};
use neighbours::Neighbours;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

/// The largest size of a block of numbers, in 64-bit words. A step's first block is one word, which usually contains
/// the winner, and later blocks grow to this size.
const MOST_WORDS: usize = 256;

/// What the search already knows about `where` for one number, before evaluating it.
#[derive(Clone, Copy)]
pub enum Outlook<'a> {
    Passes,
    /// The number passes if and only if this part of `where` holds.
    DependsOn(&'a Compiled),
    /// All of `where` must be evaluated.
    Open,
    /// The number fails, and so does every open number up to and including the given one.
    FailsUpTo(i64),
}

/// A filter that tests a whole block of numbers against a necessary condition for `where`.
pub struct BlockFilter {
    /// A necessary condition for `where`. For a number that fails it, `where` is false and has no error.
    condition: Condition,
    /// The part of `where` that must still be evaluated for a number that meets `condition`.
    remainder: Remainder,
    lines: Vec<Lines>,
    /// A tracker of the filled neighbouring squares, for each leaping piece that `condition` mentions.
    neighbours: Vec<Neighbours>,
    /// The block of numbers that was tested last in this step. It is empty at the start of a step.
    block: Range<i64>,
    /// A bitmap of the numbers in `block` that are closed or fail `condition`.
    failing: [u64; MOST_WORDS],
    /// Whether `failing` is valid. It is false if `condition` could not be evaluated for the whole block, as after an
    /// error or with values that are too large.
    is_judged: bool,
}

enum Remainder {
    Nothing,
    /// The parts of `where` that remain to be evaluated, none of which can give an error.
    Parts(Compiled),
    Everything,
}

impl BlockFilter {
    /// Creates a prefilter for `filter`, or returns `None` if no part of `filter` can safely be tested in bulk. In a
    /// search for a square, it also returns `None` unless such a part uses `seen`, since only then does a prefilter
    /// save time.
    pub fn new(filter: &Expr, unknown: Unknown) -> Option<Self> {
        let reader = Reader(unknown);
        let conjuncts = filter.conjuncts();
        // Skipping a number must not hide an error, so stop at the first part that can have one.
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
        let remainder = if !is_exact {
            Remainder::Everything
        } else if let Some(parts) = Expr::all(opaque) {
            Remainder::Parts(Compiled::new(&parts))
        } else {
            Remainder::Nothing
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

    /// Records that a filling has written `value` on `square`.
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

    /// Returns what the prefilter can tell about `where` for `number`, which must not be in `closed`.
    #[inline(always)]
    pub fn outlook(&mut self, number: i64, closed: &NumberSet, vars: &Vars) -> Outlook<'_> {
        if !self.block.contains(&number) {
            match (self.block.end - self.block.start) / WORD {
                0 => self.judge::<1>(number, closed, vars),
                words => self.judge_more_than(words, number, closed, vars),
            }
        }
        if !self.is_judged {
            return Outlook::Open;
        }
        let offset = (number - self.block.start) as usize;
        let word = offset / WORD as usize;
        match (!self.failing[word] >> (offset % WORD as usize), &self.remainder) {
            (0, _) => Outlook::FailsUpTo(self.first_hopeful_from(word + 1) - 1),
            (hopeful, _) if hopeful & 1 == 0 => Outlook::FailsUpTo(number + i64::from(hopeful.trailing_zeros()) - 1),
            (_, Remainder::Nothing) => Outlook::Passes,
            (_, Remainder::Parts(parts)) => Outlook::DependsOn(parts),
            (_, Remainder::Everything) => Outlook::Open,
        }
    }

    /// Returns the first number that may pass, searching the block's bitmap from the 64-bit word with index `word` on.
    /// Returns the first number after the block if there is none.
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
        let block = NumberBlock::new(first, vars, &self.lines, &self.neighbours);
        self.is_judged = block.and_then(|block| block.add(&self.condition, false, failing)).is_some();
        self.block = first..first + N as i64 * WORD;
    }
}

/// Returns the direction and the list of differences for each line along which `condition` looks, as a rook would.
/// Opposite directions are normalised to the same one.
fn ridden_lines(condition: &Condition) -> Vec<(Point, &[i64])> {
    match condition {
        Condition::Around(Attack { leaps, rides: true }, differences) => {
            leaps.iter().map(|&leap| (leap.max(-leap), &differences[..])).collect()
        }
        _ => condition.parts().iter().flat_map(ridden_lines).collect(),
    }
}

/// Returns the leaps of each leaping piece whose attacked squares `condition` reads.
fn leapers(condition: &Condition) -> Vec<&Arc<[Point]>> {
    match condition {
        Condition::Around(Attack { leaps, rides: false }, _) => vec![leaps],
        _ => condition.parts().iter().flat_map(leapers).collect(),
    }
}
