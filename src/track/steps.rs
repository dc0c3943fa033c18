//! The step list: a byte for each short move, in blocks that know their bounding boxes.

use crate::base::push_frugally;
use crate::board::{Bounds, Point};
use multiversion::multiversion;
use std::ops::Range;

/// Small, since a band of a picture reads the whole of every block that it touches.
const BLOCK_STEPS: usize = 64;

/// A replay hands on this many squares at a time.
const REPLAY_CHUNK: usize = 4096;

/// A short move's dy and dx, four bits each; or [`MoveCode::LONG`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveCode(u8);

impl MoveCode {
    /// A move up to this far in x and in y is short.
    const REACH: i32 = 7;
    /// Any other move, which is then found in the list of long ones.
    pub const LONG: Self = Self(u8::MAX);
    pub const COUNT: usize = 256;

    #[inline(always)]
    fn of(leap: Point) -> Self {
        if leap.reach() <= Self::REACH {
            Self(((leap.y + Self::REACH) << 4 | (leap.x + Self::REACH)) as u8)
        } else {
            Self::LONG
        }
    }

    /// The move, if it is short.
    #[inline(always)]
    pub fn leap(self) -> Point {
        Point::new(i32::from(self.0 & 15) - Self::REACH, i32::from(self.0 >> 4) - Self::REACH)
    }

    /// Below [`MoveCode::COUNT`], for a lookup table.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// One move. Step 1 leaves the start.
#[derive(Clone, Copy)]
pub struct Segment {
    pub step: u64,
    pub from: Point,
    pub to: Point,
    pub code: MoveCode,
}

pub struct StepList {
    blocks: Vec<StoredBlock>,
    /// Of each block. They are kept apart, so that a look through all of them is quick.
    bounds: Vec<Bounds>,
    long_moves: Vec<Point>,
    start: Point,
    last: Point,
    steps: u64,
    /// If given, a block that misses it is dropped.
    window: Option<Bounds>,
}

struct StoredBlock {
    steps_before: u64,
    start: Point,
    first_long_move: usize,
    codes: [MoveCode; BLOCK_STEPS],
}

/// Steps in a row, all within `bounds`.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub steps_before: u64,
    pub bounds: Bounds,
    pub start: Point,
    pub codes: &'a [MoveCode],
    long_moves: &'a [Point],
}

impl<'a> Block<'a> {
    #[inline(always)]
    pub fn segments(self) -> impl Iterator<Item = Segment> + 'a {
        let mut to = self.start;
        let mut step = self.steps_before;
        let mut long_moves = self.long_moves.iter();
        self.codes.iter().map(move |&code| {
            let from = to;
            to = from
                + if code == MoveCode::LONG { long_moves.next().copied().unwrap_or_default() } else { code.leap() };
            step += 1;
            Segment { step, from, to, code }
        })
    }

    pub fn last_step(self) -> u64 {
        self.steps_before + self.codes.len() as u64
    }

    /// It has no branch, and is vectorised.
    #[inline(always)]
    pub fn has_long_move(self) -> bool {
        self.codes.iter().fold(false, |any, &code| any | (code == MoveCode::LONG))
    }

    fn without_first(self, count: usize) -> Self {
        let (skipped, codes) = self.codes.split_at(count);
        let long_moves_skipped = skipped.iter().filter(|&&code| code == MoveCode::LONG).count();
        Self {
            steps_before: self.steps_before + count as u64,
            start: self.segments().take(count).last().map_or(self.start, |segment| segment.to),
            codes,
            long_moves: &self.long_moves[long_moves_skipped..],
            ..self
        }
    }
}

impl StepList {
    pub fn new(start: Point) -> Self {
        Self {
            blocks: Vec::new(),
            bounds: Vec::new(),
            long_moves: Vec::new(),
            start,
            last: start,
            steps: 0,
            window: None,
        }
    }

    /// From now on, drops the blocks that miss these squares.
    pub fn keep_only_within(&mut self, window: Bounds) {
        self.window = Some(window);
    }

    /// The start, as a step that goes nowhere.
    pub fn step_zero(&self) -> Segment {
        Segment { step: 0, from: self.start, to: self.start, code: MoveCode::of(Point::ORIGIN) }
    }

    pub fn extend(&mut self, mut squares: &[Point]) {
        while !squares.is_empty() {
            let filled = self.steps as usize % BLOCK_STEPS;
            if filled == 0 {
                self.begin_block();
            }
            let Some((block, bounds)) = self.blocks.last_mut().zip(self.bounds.last_mut()) else { return };
            let (now, later) = squares.split_at(squares.len().min(BLOCK_STEPS - filled));
            if encode(self.last, now, &mut block.codes[filled..], bounds) {
                let leaps = std::iter::once(&self.last).chain(now).zip(now).map(|(&from, &to)| to - from);
                for leap in leaps.filter(|&leap| MoveCode::of(leap) == MoveCode::LONG) {
                    push_frugally(&mut self.long_moves, leap);
                }
            }
            self.last = now[now.len() - 1];
            self.steps += now.len() as u64;
            squares = later;
        }
    }

    fn begin_block(&mut self) {
        let unseen = self.bounds.pop_if(|bounds| self.window.is_some_and(|window| !window.meets(*bounds)));
        if let Some(block) = unseen.and_then(|_| self.blocks.pop()) {
            self.long_moves.truncate(block.first_long_move);
        }
        let block = StoredBlock {
            steps_before: self.steps,
            start: self.last,
            first_long_move: self.long_moves.len(),
            codes: [MoveCode::LONG; BLOCK_STEPS],
        };
        push_frugally(&mut self.blocks, block);
        push_frugally(&mut self.bounds, Bounds::at(self.last));
    }

    /// The steps after `range.start` up to `range.end`, in order, less the blocks that miss `area`.
    #[inline]
    pub fn blocks(&self, range: Range<u64>, area: Bounds) -> impl DoubleEndedIterator<Item = Block<'_>> {
        let end = range.end.min(self.steps);
        let first = self.blocks.partition_point(|block| block.steps_before + BLOCK_STEPS as u64 <= range.start);
        let last =
            if range.start < end { self.blocks.partition_point(|block| block.steps_before < end) } else { first };
        let stored = self.blocks[first..last].iter().zip(&self.bounds[first..last]);
        stored.filter(move |(_, bounds)| bounds.meets(area)).map(move |(stored, &bounds)| {
            let block = Block {
                steps_before: stored.steps_before,
                bounds,
                start: stored.start,
                codes: &stored.codes[..(end - stored.steps_before).min(BLOCK_STEPS as u64) as usize],
                long_moves: &self.long_moves[stored.first_long_move..],
            };
            match range.start.saturating_sub(block.steps_before) {
                0 => block,
                too_early => block.without_first(too_early as usize),
            }
        })
    }

    /// Calls `visit` with each step of [`StepList::blocks`].
    #[inline]
    pub fn for_each(&self, range: Range<u64>, area: Bounds, mut visit: impl FnMut(Segment)) {
        self.blocks(range, area).for_each(|block| block.segments().for_each(&mut visit));
    }

    /// Calls `visit` with the squares that the steps of `range` lead to, some at a time.
    pub fn replay(&self, range: Range<u64>, mut visit: impl FnMut(&[Point])) {
        let mut squares = Vec::new();
        self.for_each(range, Bounds::EVERYWHERE, |segment| {
            squares.push(segment.to);
            if squares.len() == REPLAY_CHUNK {
                visit(&squares);
                squares.clear();
            }
        });
        visit(&squares);
    }
}

/// Writes the codes of the steps from `start` through `squares`, and returns whether any is long.
/// It works on a whole block whatever the count, so that its loops are vectorised.
#[multiversion(targets("x86_64+avx2"))]
fn encode(start: Point, squares: &[Point], codes: &mut [MoveCode], bounds: &mut Bounds) -> bool {
    let mut path = [start; BLOCK_STEPS + 1];
    path[1..=squares.len()].copy_from_slice(squares);
    let mut all_codes = [MoveCode::LONG; BLOCK_STEPS];
    for index in 0..BLOCK_STEPS {
        all_codes[index] = MoveCode::of(path[index + 1] - path[index]);
    }
    codes[..squares.len()].copy_from_slice(&all_codes[..squares.len()]);
    *bounds = bounds.including_all(&path[1..]);
    all_codes.iter().fold(false, |any, &code| any | (code == MoveCode::LONG))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::track::tests::wandering;

    fn list_of(squares: &[Point], window: Option<Bounds>) -> StepList {
        let mut list = StepList { window, ..StepList::new(Point::ORIGIN) };
        squares.chunks(37).for_each(|chunk| list.extend(chunk));
        list
    }

    #[test]
    fn any_range_of_steps_comes_back() {
        let squares = wandering(1000);
        let list = list_of(&squares, None);
        for range in [0..1000, 0..0, 63..65, 100..101, 130..900] {
            let mut back = Vec::new();
            list.replay(range.clone(), |chunk| back.extend_from_slice(chunk));
            assert_eq!(back, squares[range.start as usize..range.end as usize]);
        }
    }

    #[test]
    fn a_window_keeps_every_step_that_lands_in_it_and_few_others() {
        let squares = wandering(20_000);
        let window = Bounds::at(squares[9000]).widened(20);
        let mut kept = Vec::new();
        list_of(&squares, Some(window)).for_each(0..20_000, Bounds::EVERYWHERE, |step| kept.push((step.step, step.to)));
        let mut inside = (1..).zip(squares).filter(|&(_, square)| window.meets(Bounds::at(square)));
        assert!(inside.all(|step| kept.contains(&step)) && kept.len() < 5000);
    }
}
