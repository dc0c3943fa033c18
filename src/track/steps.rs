//! The step list: a byte for each short move, in blocks that know where they lie.

use crate::base::memory::push_frugally;
use crate::board::{Bounds, Point};
use std::ops::Range;

const BLOCK: usize = 256;

/// A move up to this far in x and in y has a code of its own.
const SHORT: i32 = 7;

/// The code of any other move, which is then found in the list of long ones.
const LONG: u8 = u8::MAX;

pub struct StepList {
    blocks: Vec<Block>,
    long_moves: Vec<Point>,
    last: Point,
    steps: u64,
    /// If given, a block that misses it is dropped.
    window: Option<Bounds>,
}

struct Block {
    /// How many steps come before the block.
    before: u64,
    bounds: Bounds,
    start: Point,
    first_long: usize,
    len: usize,
    codes: [u8; BLOCK],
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
        Self { blocks: Vec::new(), long_moves: Vec::new(), last: start, steps: 0, window }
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
            let Some(block) = self.blocks.last_mut() else { return };
            let (now, later) = squares.split_at(squares.len().min(BLOCK - block.len));
            for (code, &square) in block.codes[block.len..].iter_mut().zip(now) {
                let leap = square - std::mem::replace(&mut self.last, square);
                *code = if leap.reach() <= SHORT {
                    ((leap.y + SHORT) << 4 | (leap.x + SHORT)) as u8
                } else {
                    push_frugally(&mut self.long_moves, leap);
                    LONG
                };
            }
            block.bounds = block.bounds.including_all(now);
            block.len += now.len();
            self.steps += now.len() as u64;
            squares = later;
        }
    }

    fn begin_block(&mut self) {
        if let Some(unseen) = self.blocks.pop_if(|block| self.window.is_some_and(|window| !window.meets(block.bounds)))
        {
            self.long_moves.truncate(unseen.first_long);
        }
        let (start, first_long) = (self.last, self.long_moves.len());
        let block =
            Block { before: self.steps, bounds: Bounds::at(start), start, first_long, len: 0, codes: [0; BLOCK] };
        push_frugally(&mut self.blocks, block);
    }

    /// Calls `visit` with each step, in order, whose block meets `area`, from after `range.start`
    /// steps up to `range.end` steps.
    #[inline]
    pub fn for_each(&self, range: Range<u64>, area: Bounds, mut visit: impl FnMut(Step)) {
        let first = self.blocks.partition_point(|block| block.before + block.len as u64 <= range.start);
        let blocks = self.blocks[first..].iter().take_while(|block| block.before < range.end);
        for block in blocks.filter(|block| block.bounds.meets(area)) {
            let (mut from, mut long_moves) = (block.start, self.long_moves[block.first_long..].iter());
            let wanted = (range.end - block.before).min(block.len as u64) as usize;
            for (&code, number) in block.codes[..wanted].iter().zip(block.before + 1..) {
                let to = from
                    + if code == LONG {
                        long_moves.next().copied().unwrap_or_default()
                    } else {
                        Self::short_move(code.into())
                    };
                if number > range.start {
                    visit(Step { number, from, to, code });
                }
                from = to;
            }
        }
    }

    /// Calls `visit` with the squares that the steps of `range` lead to, some at a time.
    pub fn replay(&self, range: Range<u64>, mut visit: impl FnMut(&[Point])) {
        let mut squares = Vec::new();
        self.for_each(range, Bounds::EVERYWHERE, |step| {
            squares.push(step.to);
            if squares.len() == 16 * BLOCK {
                visit(&squares);
                squares.clear();
            }
        });
        visit(&squares);
    }
}
