//! The step list: a byte for each short move, in blocks that know where they lie.

use crate::base::memory::push_frugally;
use crate::board::{Bounds, Point};
use multiversion::multiversion;
use std::ops::Range;

/// Small, since a band of a picture reads the whole of every block that it touches.
const BLOCK: usize = 64;

/// A move up to this far in x and in y has a code of its own.
const SHORT: i32 = 7;

/// The code of any other move, which is then found in the list of long ones.
pub const LONG: u8 = u8::MAX;

pub struct StepList {
    blocks: Vec<Block>,
    /// Of each block. They are kept apart, so that a look through all of them is quick.
    bounds: Vec<Bounds>,
    long_moves: Vec<Point>,
    last: Point,
    steps: u64,
    /// If given, a block that misses it is dropped.
    window: Option<Bounds>,
}

struct Block {
    /// How many steps come before the block.
    before: u64,
    start: Point,
    first_long: usize,
    codes: [u8; BLOCK],
}

/// Steps in a row, all within `bounds`.
pub struct Stretch<'a> {
    /// How many steps come before them.
    pub before: u64,
    pub bounds: Bounds,
    pub start: Point,
    /// For each step the code of its short move, or [`LONG`].
    pub codes: &'a [u8],
    long_moves: &'a [Point],
}

impl Stretch<'_> {
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Step)) {
        let (mut from, mut long_moves) = (self.start, self.long_moves.iter());
        for (index, &code) in self.codes.iter().enumerate() {
            let leap = if code == LONG {
                long_moves.next().copied().unwrap_or_default()
            } else {
                StepList::short_move(code.into())
            };
            visit(Step { number: self.before + 1 + index as u64, from, to: from + leap, code });
            from = from + leap;
        }
    }

    fn skip(&mut self, count: usize) {
        let (skipped, mut start) = (Stretch { codes: &self.codes[..count], ..*self }, self.start);
        skipped.for_each(|step| start = step.to);
        self.long_moves = &self.long_moves[skipped.codes.iter().filter(|&&code| code == LONG).count()..];
        (self.before, self.start, self.codes) = (self.before + count as u64, start, &self.codes[count..]);
    }
}

/// One move. Step 1 leaves the start.
#[derive(Clone, Copy)]
pub struct Step {
    pub number: u64,
    pub from: Point,
    pub to: Point,
    code: u8,
}

impl Step {
    /// A number below 255 that is the same for equal short moves.
    #[inline]
    pub fn short_code(self) -> Option<usize> {
        (self.code != LONG).then_some(self.code.into())
    }
}

impl StepList {
    pub fn new(start: Point, window: Option<Bounds>) -> Self {
        Self { blocks: Vec::new(), bounds: Vec::new(), long_moves: Vec::new(), last: start, steps: 0, window }
    }

    /// The move that has this short code.
    #[inline]
    pub fn short_move(code: usize) -> Point {
        Point::new((code & 15) as i32 - SHORT, (code >> 4) as i32 - SHORT)
    }

    pub fn extend(&mut self, mut squares: &[Point]) {
        while !squares.is_empty() {
            if self.steps.is_multiple_of(BLOCK as u64) {
                self.begin_block();
            }
            let Some((block, bounds)) = self.blocks.last_mut().zip(self.bounds.last_mut()) else { return };
            let filled = self.steps as usize % BLOCK;
            let (now, later) = squares.split_at(squares.len().min(BLOCK - filled));
            if encode(self.last, now, &mut block.codes[filled..], bounds) {
                let leaps = std::iter::once(&self.last).chain(now).zip(now).map(|(&from, &to)| to - from);
                leaps.filter(|leap| leap.reach() > SHORT).for_each(|leap| push_frugally(&mut self.long_moves, leap));
            }
            (self.last, self.steps, squares) = (now[now.len() - 1], self.steps + now.len() as u64, later);
        }
    }

    fn begin_block(&mut self) {
        let unseen = self.bounds.pop_if(|bounds| self.window.is_some_and(|window| !window.meets(*bounds)));
        if let Some(block) = unseen.and_then(|_| self.blocks.pop()) {
            self.long_moves.truncate(block.first_long);
        }
        let block =
            Block { before: self.steps, start: self.last, first_long: self.long_moves.len(), codes: [0; BLOCK] };
        push_frugally(&mut self.blocks, block);
        push_frugally(&mut self.bounds, Bounds::at(self.last));
    }

    /// The steps after `range.start` up to `range.end`, in order, less the blocks that miss `area`.
    #[inline]
    pub fn stretches(&self, range: Range<u64>, area: Bounds) -> impl Iterator<Item = Stretch<'_>> {
        let end = range.end.min(self.steps);
        let first = self.blocks.partition_point(|block| block.before + BLOCK as u64 <= range.start);
        let last = if range.start < end { self.blocks.partition_point(|block| block.before < end) } else { first };
        let blocks = self.blocks[first..last].iter().zip(&self.bounds[first..last]);
        blocks.filter(move |(_, bounds)| bounds.meets(area)).map(move |(block, &bounds)| {
            let codes = &block.codes[..(end - block.before).min(BLOCK as u64) as usize];
            let long_moves = &self.long_moves[block.first_long..];
            let mut stretch = Stretch { before: block.before, bounds, start: block.start, codes, long_moves };
            if range.start > block.before {
                stretch.skip((range.start - block.before) as usize);
            }
            stretch
        })
    }

    /// Calls `visit` with each step of [`StepList::stretches`].
    #[inline]
    pub fn for_each(&self, range: Range<u64>, area: Bounds, mut visit: impl FnMut(Step)) {
        self.stretches(range, area).for_each(|stretch| stretch.for_each(&mut visit));
    }

    /// Calls `visit` with the squares that the steps of `range` lead to, some at a time.
    pub fn replay(&self, range: Range<u64>, mut visit: impl FnMut(&[Point])) {
        let mut squares = Vec::new();
        self.for_each(range, Bounds::EVERYWHERE, |step| {
            squares.push(step.to);
            if squares.len() == 64 * BLOCK {
                visit(&squares);
                squares.clear();
            }
        });
        visit(&squares);
    }
}

/// Writes the codes of the steps from `start` through `squares`, and returns whether any is long.
#[multiversion(targets("x86_64+avx2"))]
fn encode(start: Point, squares: &[Point], codes: &mut [u8], bounds: &mut Bounds) -> bool {
    let code =
        |leap: Point| if leap.reach() <= SHORT { ((leap.y + SHORT) << 4 | (leap.x + SHORT)) as u8 } else { LONG };
    let mut path = [start; BLOCK + 1];
    path[1..=squares.len()].copy_from_slice(squares);
    let mut all = [0; BLOCK];
    for index in 0..BLOCK {
        all[index] = code(path[index + 1] - path[index]);
    }
    codes[..squares.len()].copy_from_slice(&all[..squares.len()]);
    *bounds = bounds.including_all(&path[1..]);
    all.iter().fold(false, |long, &code| long | (code == LONG))
}
