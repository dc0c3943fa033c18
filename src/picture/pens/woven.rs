//! Chooses whether the lines of a path get empty edges, so that they pass over and under each other and do not fuse.

use super::{Pens, SHORT_SIDE};
use crate::render::scene::View;

/// The most steps of a woven path.
const MOST_STEPS: u64 = 20_000;
/// The least mean length of the steps of a woven path, in squares.
const LEAST_STRIDE: f64 = 1.2;
/// A path that fills its area is woven only if some step has at least this squared length. Shorter ones seldom cross.
const LEAST_SQUARED_LEAP: u64 = 9;
/// The mean length of a step, in squares, from which the lines are spaced for weaving, and not for running side by side.
const CROSSING_STRIDE: f64 = 2.4;
/// The mean distance between crossing lines, in pixels, that a woven still aims for.
const WANTED_SPACING: f64 = 6.5;
/// The least mean distance between woven lines, in pixels. Closer lines would be mostly edge.
const LEAST_SPACING: f64 = 2.0;
/// The longest side, in pixels, to which a still grows for the sake of [`WANTED_SPACING`].
const LONGEST_SIDE: f64 = 2.0 * SHORT_SIDE;
/// The fraction of the mean distance between crossing lines that a woven line fills, up to the base line width.
const FILL: f64 = 0.66;
/// The least mean length of a woven step, as a multiple of its width. Edges would chop shorter steps into scraps.
const LEAST_WIDTHS_PER_STEP: f64 = 4.0;
/// The mean length of a wandering leaper's steps divided by their width, unless that would pass the width of a lone line.
const WIDTHS_PER_ROOMY_STEP: f64 = 5.5;
/// The least fraction of the base line width that [`WIDTHS_PER_ROOMY_STEP`] may give.
const LEAST_SHARE_OF_BASE: f64 = 0.75;
/// The width of the edge on each side of a line, as a fraction of the line's width.
const EDGE: f64 = 0.28;
/// The least and the greatest width of an edge, in pixels.
const EDGE_WIDTHS: [f64; 2] = [0.9, 1.6];

impl Pens<'_> {
    /// Returns whether the path is woven at any scale that has room for it.
    fn would_be_woven(self) -> bool {
        let tally = &self.measures.track.tally;
        let longest = tally.records.and_then(|records| records.longest).map_or(0, |longest| longest.size);
        let crosses_itself = longest >= LEAST_SQUARED_LEAP || self.measures.is_a_wandering_leaper();
        // Edges would cut lines that lie on top of each other into bricks, and a tangle of very long steps into dim slivers.
        let would_be_cut_up = self.measures.is_straight || self.measures.track.ending.has_long_steps();
        if would_be_cut_up && tally.shortest <= 2 && !self.style.has_arcs {
            return false;
        }
        self.style.may_be_woven && tally.steps <= MOST_STEPS && tally.stride() >= LEAST_STRIDE && crosses_itself
    }

    /// Returns whether the path is woven, and fills its area with long, straight lines that cross each other.
    fn has_crossing_lines(self) -> bool {
        let are_apart = self.style.has_arcs || self.measures.is_a_wandering_leaper();
        self.would_be_woven() && !are_apart && self.measures.track.ending.stride >= CROSSING_STRIDE
    }

    /// Returns an estimate of the distance in squares between the lines in the more crowded half of the path. It lies between
    /// their typical distance and their distance in a place where every square is visited.
    fn crowded_spacing(self) -> f64 {
        let typical = self.measures.spacing;
        let if_all_are_visited = 1.0 / (self.measures.track.tally.shortest.max(1) as f64).sqrt();
        (typical * if_all_are_visited).sqrt().min(typical)
    }

    /// Returns the scale at which the crossing lines of a woven path stand apart, as far as a drawing that is `span`
    /// squares across can grow. It is 0 for any other path.
    pub fn scale_for_weaving(self, span: f64) -> f64 {
        if !self.has_crossing_lines() {
            return 0.0;
        }
        (WANTED_SPACING / self.crowded_spacing()).min(LONGEST_SIDE / span).floor()
    }

    /// Returns the width in pixels of a woven path's lines at `scale`, or `None` if they keep the width of plain lines.
    pub(super) fn woven_width(self, scale: f64) -> Option<f64> {
        let base = self.bright_width(scale);
        if self.would_be_woven() && self.measures.is_a_wandering_leaper() {
            let step = self.measures.track.ending.stride * scale;
            let width = self.lone_width(scale).min(step / WIDTHS_PER_ROOMY_STEP);
            return (width >= LEAST_SHARE_OF_BASE * base).then_some(width);
        }
        let spacing = self.crowded_spacing() * scale;
        (self.has_crossing_lines() && spacing >= LEAST_SPACING).then(|| (FILL * spacing).min(base))
    }

    /// Returns the width in pixels of the edge on each side of the path's lines in `view`. It is 0 unless they are woven.
    pub fn edge(self, view: &View) -> f64 {
        let pen = self.line(view);
        let step = self.measures.track.ending.stride * view.scale;
        let has_room = self.measures.spacing * view.scale >= LEAST_SPACING && step >= LEAST_WIDTHS_PER_STEP * pen.width;
        if !self.would_be_woven() || pen.is_hard() || !has_room {
            return 0.0;
        }
        (EDGE * pen.width).clamp(EDGE_WIDTHS[0], EDGE_WIDTHS[1])
    }
}
