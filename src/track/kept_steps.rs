//! The whole order of a run: every step, with its walker and its value.

use super::StepSet;
use super::facts::Step;
use super::{Segment, StepBlock, StepList};
use crate::base::packed_list::PackedList;
use crate::board::{Board, Bounds, Point};
use std::ops::Range;

/// Every step of a run, with its walker and any value that it wrote. A run need not keep its steps, so code that needs
/// them all takes this type.
pub struct KeptSteps {
    pub list: StepList,
    pub(super) turns: Turns,
    /// The value that each step of a filling wrote, starting with step 0. The list is empty for other runs.
    pub(super) values: PackedList,
}

/// Which walker made each step.
pub(super) enum Turns {
    /// This many walkers take strict turns, and walker 1 has step 0.
    InRotation(u16),
    /// The walker of each step, from step 0, in a team whose walkers may drop out.
    Listed(Vec<u16>),
}

impl KeptSteps {
    /// Returns the 1-based walker of a step, or 0 for the start that a team shares.
    #[inline]
    pub fn walker_of(&self, step: u64) -> u16 {
        match &self.turns {
            Turns::InRotation(1) => 1,
            Turns::InRotation(walkers) => 1 + (step % u64::from(*walkers)) as u16,
            Turns::Listed(walkers) => walkers[step as usize],
        }
    }

    /// Returns the steps that the 1-based `walker` makes.
    pub fn steps_of(&self, walker: u16) -> StepSet {
        self.segments().map(|segment| segment.step).filter(|&step| self.walker_of(step) == walker).collect()
    }

    /// Returns the value that a filling wrote at a step, or `None` if it made no such step.
    #[inline]
    pub fn value_of(&self, step: u64) -> Option<i64> {
        self.values.get(step.try_into().ok()?)
    }

    /// Returns the steps in order, starting with step 1.
    pub fn segments(&self) -> impl Iterator<Item = Segment> + '_ {
        self.list.blocks(0..u64::MAX, Bounds::EVERYWHERE).flat_map(StepBlock::segments)
    }

    /// Returns each step, starting with step 0, which is a move of zero length on the start square.
    pub fn with_the_start(&self) -> impl Iterator<Item = Segment> + '_ {
        std::iter::once(self.list.step_zero()).chain(self.segments())
    }

    /// Returns each step from step 1, as the public [`Step`] type.
    pub fn moves(&self, board: Board) -> impl Iterator<Item = Step> + '_ {
        self.segments().map(move |Segment { step, from, to, .. }| Step::between(board, step, from, to))
    }

    /// Calls `visit` with successive chunks of the squares that steps `steps.start + 1` to `steps.end` reach. The
    /// second argument of `visit` has the walker of each step, or is empty if there is only one walker.
    pub fn for_each_chunk(&self, steps: Range<u64>, mut visit: impl FnMut(&[Point], &[u16])) {
        let is_alone = matches!(self.turns, Turns::InRotation(1));
        let mut next = steps.start + 1;
        self.list.replay(steps, |squares| {
            let count = if is_alone { 0 } else { squares.len() };
            let walkers: Vec<u16> = (next..).take(count).map(|step| self.walker_of(step)).collect();
            visit(squares, &walkers);
            next += squares.len() as u64;
        });
    }
}
