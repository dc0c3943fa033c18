//! A compact list of steps: one byte for each short move, in blocks that each have a bounding box.

use crate::base::push_frugally;
use crate::board::{Bounds, Point};
use multiversion::multiversion;
use std::ops::Range;

/// The number of steps in a full block. It is small, since drawing a strip of a picture reads every block that touches
/// it.
const BLOCK_STEPS: usize = 64;

/// The most squares that [`StepList::replay`] passes to its callback at a time.
const REPLAY_CHUNK: usize = 4096;

/// A move in one byte: the dy and dx of a short move in four bits each, or a marker such as [`MoveCode::LONG`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveCode(u8);

impl MoveCode {
    /// A move up to this far in x and in y is short.
    const REACH: i32 = 7;
    /// The code of a move that is too long for one byte. Inside a [`StepList`], it marks a move whose dx and dy are
    /// stored as two extra words.
    pub const LONG: Self = Self(u8::MAX);
    /// The code, used only inside a [`StepList`], of a long move whose dx and dy fit together in one extra word.
    const HALF_WORDS: Self = Self(u8::MAX - 1);
    /// The code, used only inside a [`StepList`], of a move that need not start where the previous one ended. Its two
    /// ends are stored as four extra words.
    const APART: Self = Self(u8::MAX - 2);
    pub const COUNT: usize = 256;

    #[inline(always)]
    fn from_leap(leap: Point) -> Self {
        if leap.reach() <= Self::REACH {
            Self(((leap.y + Self::REACH) << 4 | (leap.x + Self::REACH)) as u8)
        } else {
            Self::LONG
        }
    }

    #[inline(always)]
    fn is_short(self) -> bool {
        self.0 < Self::APART.0
    }

    fn extra_words(self) -> usize {
        match self {
            Self::APART => 4,
            Self::LONG => 2,
            Self::HALF_WORDS => 1,
            _ => 0,
        }
    }

    /// Returns the offset of the move. The result is meaningful only for a short move.
    #[inline(always)]
    pub fn leap(self) -> Point {
        Point::new(i32::from(self.0 & 15) - Self::REACH, i32::from(self.0 >> 4) - Self::REACH)
    }

    /// Returns the code as an index below [`MoveCode::COUNT`], for a lookup table.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// One move of a walk, with its two ends. Step 1 is the move that leaves the start.
#[derive(Clone, Copy)]
pub struct Segment {
    pub step: u64,
    pub from: Point,
    pub to: Point,
    pub code: MoveCode,
}

/// The steps of a walk, stored compactly in blocks that can be selected by step number and by area.
pub struct StepList {
    blocks: Vec<StoredBlock>,
    /// The bounding box of each block. The boxes are stored separately, so that scanning all of them is fast.
    bounds: Vec<Bounds>,
    /// The coordinates of the moves that do not fit in a one-byte code, in order.
    extras: Vec<i32>,
    start: Point,
    last: Point,
    steps: u64,
    /// If set, each block that lies outside this area is dropped once it is complete.
    window: Option<Bounds>,
}

struct StoredBlock {
    steps_before: u64,
    start: Point,
    first_extra: usize,
    codes: [MoveCode; BLOCK_STEPS],
}

/// A run of consecutive steps from a [`StepList`], all within `bounds`.
#[derive(Clone, Copy)]
pub struct StepBlock<'a> {
    pub steps_before: u64,
    pub bounds: Bounds,
    pub start: Point,
    pub codes: &'a [MoveCode],
    extras: &'a [i32],
}

impl<'a> StepBlock<'a> {
    #[inline(always)]
    pub fn segments(self) -> impl Iterator<Item = Segment> + 'a {
        let mut to = self.start;
        let mut step = self.steps_before;
        let mut extras = self.extras;
        self.codes.iter().map(move |&code| {
            step += 1;
            let segment = if code.is_short() {
                Segment { step, from: to, to: to + code.leap(), code }
            } else {
                let (words, rest) = extras.split_at(code.extra_words());
                extras = rest;
                unpacked(words, step, to)
            };
            to = segment.to;
            segment
        })
    }

    pub fn last_step(self) -> u64 {
        self.steps_before + self.codes.len() as u64
    }

    /// Returns whether any move of the block is stored in extra words. The loop has no branch, so it is vectorised.
    #[inline(always)]
    pub fn has_long_move(self) -> bool {
        self.codes.iter().fold(false, |any, &code| any | !code.is_short())
    }

    fn without_first(self, count: usize) -> Self {
        let (skipped, codes) = self.codes.split_at(count);
        let extras_skipped: usize = skipped.iter().map(|code| code.extra_words()).sum();
        Self {
            steps_before: self.steps_before + count as u64,
            start: self.segments().take(count).last().map_or(self.start, |segment| segment.to),
            codes,
            extras: &self.extras[extras_skipped..],
            ..self
        }
    }
}

/// Decodes a step that is stored in extra `words`. `last` is the square on which the previous step ended.
#[inline(always)]
fn unpacked(words: &[i32], step: u64, last: Point) -> Segment {
    let long = |leap: Point| Segment { step, from: last, to: last + leap, code: MoveCode::LONG };
    match *words {
        [halves] => long(Point::new(halves >> i16::BITS, (halves as i16).into())),
        [from_x, from_y, to_x, to_y] => {
            let [from, to] = [Point::new(from_x, from_y), Point::new(to_x, to_y)];
            Segment { step, from, to, code: MoveCode::from_leap(to - from) }
        }
        _ => long(Point::new(words[0], words[1])),
    }
}

impl StepList {
    pub fn new(start: Point) -> Self {
        Self { blocks: Vec::new(), bounds: Vec::new(), extras: Vec::new(), start, last: start, steps: 0, window: None }
    }

    /// From now on, drops each block of steps that lies outside `window`.
    pub fn keep_only_within(&mut self, window: Bounds) {
        self.window = Some(window);
    }

    /// Returns step 0, which is a move of zero length on the start square.
    pub fn step_zero(&self) -> Segment {
        Segment { step: 0, from: self.start, to: self.start, code: MoveCode::from_leap(Point::ORIGIN) }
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
                for (leap, code) in leaps.zip(&mut block.codes[filled..]).filter(|(_, code)| !code.is_short()) {
                    if leap.reach() <= i16::MAX.into() {
                        *code = MoveCode::HALF_WORDS;
                        push_frugally(&mut self.extras, leap.x << i16::BITS | i32::from(leap.y as u16));
                    } else {
                        [leap.x, leap.y].into_iter().for_each(|word| push_frugally(&mut self.extras, word));
                    }
                }
            }
            self.last = now[now.len() - 1];
            self.steps += now.len() as u64;
            squares = later;
        }
    }

    /// Adds a step that need not start where the last one ended.
    pub fn push_apart(&mut self, from: Point, to: Point) {
        let filled = self.steps as usize % BLOCK_STEPS;
        if filled == 0 {
            self.begin_block();
        }
        let Some((block, bounds)) = self.blocks.last_mut().zip(self.bounds.last_mut()) else { return };
        block.codes[filled] = MoveCode::APART;
        *bounds = bounds.including(from).including(to);
        [from.x, from.y, to.x, to.y].into_iter().for_each(|word| push_frugally(&mut self.extras, word));
        self.last = to;
        self.steps += 1;
    }

    fn begin_block(&mut self) {
        let unseen = self.bounds.pop_if(|bounds| self.window.is_some_and(|window| !window.meets(*bounds)));
        if unseen.is_some()
            && let Some(block) = self.blocks.pop()
        {
            self.extras.truncate(block.first_extra);
        }
        let block = StoredBlock {
            steps_before: self.steps,
            start: self.last,
            first_extra: self.extras.len(),
            codes: [MoveCode::LONG; BLOCK_STEPS],
        };
        push_frugally(&mut self.blocks, block);
        push_frugally(&mut self.bounds, Bounds::at(self.last));
    }

    /// Returns the blocks of steps `range.start + 1` to `range.end` in order, skipping blocks that lie outside `area`.
    #[inline]
    pub fn blocks(&self, range: Range<u64>, area: Bounds) -> impl DoubleEndedIterator<Item = StepBlock<'_>> {
        let end = range.end.min(self.steps);
        let first = self.blocks.partition_point(|block| block.steps_before + BLOCK_STEPS as u64 <= range.start);
        let last =
            if range.start < end { self.blocks.partition_point(|block| block.steps_before < end) } else { first };
        let stored = self.blocks[first..last].iter().zip(&self.bounds[first..last]);
        stored.filter(move |(_, bounds)| bounds.meets(area)).map(move |(stored, &bounds)| {
            let block = StepBlock {
                steps_before: stored.steps_before,
                bounds,
                start: stored.start,
                codes: &stored.codes[..(end - stored.steps_before).min(BLOCK_STEPS as u64) as usize],
                extras: &self.extras[stored.first_extra..],
            };
            match range.start.saturating_sub(block.steps_before) {
                0 => block,
                too_early => block.without_first(too_early as usize),
            }
        })
    }

    /// Calls `visit` with each of the steps `range.start + 1` to `range.end` in order, skipping blocks of steps that
    /// lie outside `area`.
    #[inline]
    pub fn for_each(&self, range: Range<u64>, area: Bounds, mut visit: impl FnMut(Segment)) {
        self.blocks(range, area).for_each(|block| block.segments().for_each(&mut visit));
    }

    /// Calls `visit` with successive chunks of the squares that steps `range.start + 1` to `range.end` reach.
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

/// Writes the `codes` of the steps from `start` through `squares`, widens `bounds` to contain them, and returns whether
/// any step is long. It always processes a whole block, so that its loops are vectorised.
#[multiversion(targets("x86_64+avx2"))]
fn encode(start: Point, squares: &[Point], codes: &mut [MoveCode], bounds: &mut Bounds) -> bool {
    let mut path = [start; BLOCK_STEPS + 1];
    path[1..=squares.len()].copy_from_slice(squares);
    let mut all_codes = [MoveCode::LONG; BLOCK_STEPS];
    for index in 0..BLOCK_STEPS {
        all_codes[index] = MoveCode::from_leap(path[index + 1] - path[index]);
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
    fn very_long_moves_and_moves_from_elsewhere_come_back() {
        let [a, b, c] = [Point::new(-30_000, 9), Point::new(2, -1_000_000_000), Point::new(3, -999_999_998)];
        let mut list = list_of(&[a, b], None);
        list.push_apart(a, Point::ORIGIN);
        list.push_apart(b, c);
        let mut back = Vec::new();
        list.for_each(1..4, Bounds::EVERYWHERE, |step| back.push((step.from, step.to, step.code == MoveCode::LONG)));
        assert_eq!(back, [(a, b, true), (a, Point::ORIGIN, true), (b, c, false)]);
    }

    #[test]
    fn a_window_keeps_every_step_that_lands_in_it_and_few_others() {
        let squares = wandering(20_000);
        let window = Bounds::at(squares[9000]).widened(20);
        let mut kept = Vec::new();
        list_of(&squares, Some(window)).for_each(0..20_000, Bounds::EVERYWHERE, |step| kept.push((step.step, step.to)));
        let mut inside = (1..).zip(squares).filter(|&(_, square)| window.meets(Bounds::at(square)));
        assert!(inside.all(|step| kept.contains(&step)));
        assert!(kept.len() < 5000);
    }
}
