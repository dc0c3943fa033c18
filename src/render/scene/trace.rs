//! The layers that are drawn from the steps of a walk.

use super::{Pen, PixelPoint, PixelRect, Ramp, View};
use crate::board::Bounds;
use crate::track::{Path, Segment, StepBlock, StepList, StepSet};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

/// Which step is visible where steps overlap: the later or the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnTop {
    Late,
    Early,
}

/// A layer that draws some steps of a walk with one pen and one ramp of colours.
#[derive(Clone)]
pub struct Trace<'a> {
    pub path: &'a Path,
    /// The steps to draw: those after `steps.start`, up to and including `steps.end`.
    pub steps: Range<u64>,
    /// A filter on `steps`: a step is drawn only if it is in this set. `None` draws all of `steps`.
    pub only: Option<Arc<StepSet>>,
    /// Whether the walk repeats its moves so often that, of the steps with the same `from` and `to`, only the topmost
    /// is drawn.
    pub is_repetitive: bool,
    pub on_top: OnTop,
    pub view: View,
    pub pen: Pen,
    pub ramp: Ramp,
    /// The width in pixels of the empty edge on each side of a step's line, which sets it off from the lines under it. It is
    /// 0 for no edge, and must be 0 for a pen without anti-aliasing.
    pub edge: f64,
}

impl Trace<'_> {
    /// Returns bounds that hold every square at which this trace's pen could touch the pixels of `area`.
    pub fn squares_reaching(&self, area: PixelRect) -> Bounds {
        self.view.squares_near(area, self.pen.reach(self.view.scale) + self.edge).widened(1)
    }

    /// Calls `draw` with the ends and the width of each straight line that makes up the edge of `step`. The
    /// edge stops short of the step that was painted before it, so that the two stay joined.
    pub fn for_each_edge_piece(&self, step: Segment, mut draw: impl FnMut(PixelPoint, PixelPoint, f64)) {
        let joint = self.view.pixel(if self.on_top == OnTop::Late { step.from } else { step.to });
        let clearance = self.pen.width + self.edge;
        self.pen.for_each_piece(&self.view, step.from, step.to, |from, to| {
            let [near, far] = if self.on_top == OnTop::Late { [from, to] } else { [to, from] };
            let [start, end] = [near, far].map(|point| (point - joint).length());
            if end > clearance {
                let skipped = ((clearance - start) / (end - start)).max(0.0);
                draw(near.towards(far, skipped), far, self.pen.width + 2.0 * self.edge);
            }
        });
    }

    /// Calls `visit`, in painting order, with each step after `steps.start` up to `steps.end` that this trace draws and
    /// that may touch `area`. The trace's `only` and `is_repetitive` can leave steps out.
    ///
    /// If the pen fills squares and `steps.start` is 0, the starting square counts as a step 0 with no length.
    #[inline(always)]
    pub fn for_each_step(&self, list: &StepList, steps: Range<u64>, area: PixelRect, mut visit: impl FnMut(Segment)) {
        let is_chosen = |step: u64| self.only.as_ref().is_none_or(|only| only.contains(step));
        let start = (steps.start == 0 && self.pen.fills_squares() && is_chosen(0)).then(|| list.step_zero());
        let has_chosen = |block: &StepBlock| self.only.as_ref().is_none_or(|only| only.meets(*block));
        let blocks = list.blocks(steps, self.squares_reaching(area)).filter(has_chosen);
        if self.on_top == OnTop::Late && self.only.is_none() && !self.is_repetitive {
            start.into_iter().for_each(&mut visit);
            for block in blocks {
                for segment in block.segments() {
                    visit(segment);
                }
            }
            return;
        }
        let visit: &mut dyn FnMut(Segment) = &mut visit;
        let chosen_in = |block| StepBlock::segments(block).filter(|segment| is_chosen(segment.step));
        if self.is_repetitive {
            return self.top_steps(start.into_iter().chain(blocks.flat_map(chosen_in))).into_iter().for_each(visit);
        }
        match self.on_top {
            OnTop::Late => start.into_iter().chain(blocks.flat_map(chosen_in)).for_each(visit),
            OnTop::Early => {
                let backwards = |block| chosen_in(block).collect::<Vec<_>>().into_iter().rev();
                blocks.rev().flat_map(backwards).chain(start).for_each(visit);
            }
        }
    }

    /// Returns `steps` in painting order, keeping only the topmost of those with the same `from` and the same `to`. A
    /// step and its reverse are both kept.
    fn top_steps(&self, steps: impl Iterator<Item = Segment>) -> Vec<Segment> {
        let mut by_ends = FxHashMap::default();
        for segment in steps {
            let top = by_ends.entry((segment.from, segment.to)).or_insert(segment);
            if self.on_top == OnTop::Late {
                *top = segment;
            }
        }
        let mut top_steps: Vec<Segment> = by_ends.into_values().collect();
        top_steps.sort_unstable_by_key(|segment| if self.on_top == OnTop::Late { segment.step } else { !segment.step });
        top_steps
    }
}
