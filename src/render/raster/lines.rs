//! Rasterises straight lines, with hard or anti-aliased edges.
//!
//! Each pixel is computed from the line's two ends alone, so that clipping to a band or a window cannot change it,
//! however far outside the ends lie.

use crate::render::scene::{PixelPoint, PixelRect, SUBPIXELS, SubpixelPoint};
use std::ops::Range;

/// The most pixels of an anti-aliased line that are passed to the painting callback at once.
const MAX_RUN: usize = 256;

/// Returns the pixels whose centres lie in a square brush at `centre`. Its `side` is in units of 1 / [`SUBPIXELS`]
/// pixels.
#[inline]
pub fn brush(centre: SubpixelPoint, side: i64) -> PixelRect {
    // A little extra on the far side closes the gap that rounding may leave between neighbours.
    let slack = if side % SUBPIXELS == 0 { 0 } else { 2 };
    let near = |centre: i64| (centre - side / 2 + SUBPIXELS / 2).div_euclid(SUBPIXELS);
    let far = |centre: i64| (centre - side / 2 + side + slack + SUBPIXELS / 2).div_euclid(SUBPIXELS);
    PixelRect { left: near(centre.x), top: near(centre.y), right: far(centre.x), bottom: far(centre.y) }
}

/// A line without anti-aliasing: the pixels that a square brush covers as it is dragged from one end to the other.
pub struct HardLine {
    /// The upper end of the line. The ends are sorted so that the pixels are the same in either direction of travel.
    top: SubpixelPoint,
    bottom: SubpixelPoint,
    side: i64,
}

impl HardLine {
    #[inline]
    pub fn new(a: SubpixelPoint, b: SubpixelPoint, side: i64) -> Self {
        let [top, bottom] = if a.y <= b.y { [a, b] } else { [b, a] };
        Self { top, bottom, side }
    }

    /// Calls `fill` with the y and the range of columns of each row of the line that lies in `clip`.
    #[inline]
    pub fn paint(&self, clip: PixelRect, mut fill: impl FnMut(i64, Range<i64>)) {
        let Self { top, bottom, side } = *self;
        let first_dab = brush(top, side);
        let last_dab = brush(bottom, side);
        let across = bottom.x - top.x;
        let down = bottom.y - top.y;
        // A full sweep would make a slanted line heavier than an upright one, so up to a pixel is left out.
        let slope = across as f64 / down.max(1) as f64;
        let sweep = side / 2 - ((SUBPIXELS / 2) as f64 / slope.abs().max(1.0)) as i64;
        let x_at = |y: i64| top.x + ((y - top.y).clamp(0, down) as f64 * slope) as i64;
        for row in first_dab.top.max(clip.top)..last_dab.bottom.min(clip.bottom) {
            let middle = row * SUBPIXELS + SUBPIXELS / 2;
            let enters = if row < first_dab.bottom { top.x } else { x_at(middle - sweep) };
            let leaves = if row >= last_dab.top { bottom.x } else { x_at(middle + sweep) };
            let left = brush(SubpixelPoint { x: enters.min(leaves), y: middle }, side).left.max(clip.left);
            let right = brush(SubpixelPoint { x: enters.max(leaves), y: middle }, side).right.min(clip.right);
            if left < right {
                fill(row, left..right);
            }
        }
    }
}

/// An anti-aliased line with round ends. A pixel's coverage falls from full to none as its centre crosses the edge.
pub struct SmoothLine {
    from: PixelPoint,
    leap: PixelPoint,
    /// The reciprocal of the line's squared length, or 0 if both ends are the same point.
    inverse_length: f64,
    /// The distance from the line's axis, in pixels, beyond which nothing is painted.
    reach: f64,
    /// The squared distance from the line's axis within which a pixel has the greatest coverage.
    core: f64,
    /// The greatest coverage of a pixel, from 0 to 1. A line that is thinner than a pixel is drawn fainter instead.
    most_coverage: f64,
    top: f64,
    bottom: f64,
}

impl SmoothLine {
    #[inline]
    pub fn new(from: PixelPoint, to: PixelPoint, width: f64) -> Self {
        let leap = to - from;
        let reach = width / 2.0 + 0.5;
        Self {
            from,
            leap,
            inverse_length: if from == to { 0.0 } else { 1.0 / (leap.x * leap.x + leap.y * leap.y) },
            reach,
            core: (width / 2.0 - 0.5).max(0.0).powi(2),
            most_coverage: width.min(1.0),
            top: from.y.min(to.y) - reach,
            bottom: from.y.max(to.y) + reach,
        }
    }

    /// Calls `paint(x, y, coverages)` for each horizontal run of the line's pixels within `clip`. The run begins at (x,
    /// y), and each coverage is out of 255.
    #[inline]
    pub fn paint(&self, clip: PixelRect, mut paint: impl FnMut(i64, i64, &[u8])) {
        let mut buffer = [0; MAX_RUN];
        for y in floor(self.top).max(clip.top)..(floor(self.bottom) + 1).min(clip.bottom) {
            let down = y as f64 + 0.5 - self.from.y;
            let (left, right) = self.columns(down);
            let right = right.min(clip.right);
            for start in (left.max(clip.left)..right).step_by(MAX_RUN) {
                let run = &mut buffer[..MAX_RUN.min((right - start) as usize)];
                for (x, coverage) in (start..).zip(run.iter_mut()) {
                    *coverage = self.coverage(x as f64 + 0.5 - self.from.x, down);
                }
                paint(start, y, run);
            }
        }
    }

    /// Returns the first column that the line may touch, and the one after the last, in the row that is `down` pixels
    /// below its start.
    #[inline]
    fn columns(&self, down: f64) -> (i64, i64) {
        let [a, b] = if self.leap.y == 0.0 {
            [0.0, self.leap.x]
        } else {
            [down - self.reach, down + self.reach].map(|down| (down / self.leap.y).clamp(0.0, 1.0) * self.leap.x)
        };
        (floor(self.from.x + a.min(b) - self.reach), floor(self.from.x + a.max(b) + self.reach) + 1)
    }

    #[inline]
    fn coverage(&self, across: f64, down: f64) -> u8 {
        let along = ((across * self.leap.x + down * self.leap.y) * self.inverse_length).clamp(0.0, 1.0);
        let squared = (across - along * self.leap.x).powi(2) + (down - along * self.leap.y).powi(2);
        let share = if squared <= self.core {
            self.most_coverage
        } else {
            (self.reach - squared.sqrt()).min(self.most_coverage)
        };
        (share * 255.0 + 0.5) as u8
    }
}

/// Rounds `value` down. This avoids `f64::floor`, which calls the maths library on baseline x86-64.
#[inline]
fn floor(value: f64) -> i64 {
    let whole = value as i64;
    whole - i64::from(whole as f64 > value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_smooth_line_lays_down_its_area_at_any_angle() {
        for degrees in (0..180).step_by(13) {
            let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
            let from = PixelPoint::new(150.3, 20.7);
            let mut ink = 0.0;
            let line = SmoothLine::new(from, from.moved(100.0 * cos, 100.0 * sin), 3.0);
            line.paint(PixelRect::sized(300, 300), |_, _, run| {
                ink += run.iter().map(|&part| f64::from(part) / 255.0).sum::<f64>()
            });
            assert!((ink - 307.0).abs() < 4.0, "{degrees}: {ink}");
        }
    }
}
