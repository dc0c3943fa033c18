//! How steps are drawn: as lines, or on their squares.

use super::{PixelPoint, View};
use crate::base::arith::gcd;
use crate::board::Point;

/// How far a step that passes over other squares curves aside in a diagram, as a fraction of a square.
const BOW: f64 = 0.42;
/// The height of an arc, in squares, is the first of these plus the second for each square that its step crosses.
const ARC: [f64; 2] = [0.15, 0.05];
/// The greatest height of an arc, in squares. The arcs along two neighbouring rows then stay apart.
const HIGHEST_ARC: f64 = 0.46;
/// The number of straight lines that approximate a curved step.
const BOW_PIECES: i32 = 16;

/// The position of the arrowhead on a straight, slanted step, as a fraction of its length. In the middle it would
/// collide with the arrowhead of a crossing step.
const SLANTED_ARROW_PLACE: f64 = 0.64;

/// The technique with which steps are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    /// Lines without anti-aliasing that are at least a square wide, so that they leave no gaps. This is for scales
    /// under two pixels per square, where gaps would cause moiré.
    Solid,
    /// Lines without anti-aliasing and a whole number of pixels wide. This is mainly for small integer scales, where
    /// equal moves then have identical pixels.
    Crisp,
    /// Anti-aliased lines. Each square that a step reaches is also filled with the line's colour at the opacity
    /// `underlay`, from 0 to 1. At small scales that damps moiré and smooths a zoom into `Solid`.
    Smooth { underlay: f64 },
    /// Anti-aliased lines with arrowheads. A step that passes over other squares is curved.
    Diagram,
    /// Anti-aliased lines, in which a step that passes over other squares is an arc whose height grows with its length.
    Arcs,
    /// A hard-edged square of pixels where each step ends. It serves as a filled cell, as the fill under a `Crisp`
    /// path, or as a dot that is too small to be round.
    Cells,
    /// An anti-aliased disc where each step ends.
    Dots,
}

/// The technique and the width with which the steps of one layer are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub stroke: Stroke,
    /// The width of a line, a cell or a dot, in pixels.
    pub width: f64,
}

impl Pen {
    /// Returns whether the pen draws without anti-aliasing, so that every pixel is exactly one colour of the ramp.
    pub fn is_hard(self) -> bool {
        matches!(self.stroke, Stroke::Solid | Stroke::Crisp | Stroke::Cells)
    }

    /// Returns whether the pen draws on the square that a step reaches, instead of a line to that square.
    pub fn fills_squares(self) -> bool {
        matches!(self.stroke, Stroke::Cells | Stroke::Dots)
    }

    /// Returns an upper bound on the distance, in pixels, from a step's straight line to a pixel that this pen paints
    /// for it. `scale` is in pixels per square.
    pub fn reach(self, scale: f64) -> f64 {
        let beyond_its_width = match self.stroke {
            Stroke::Diagram | Stroke::Arcs => scale,
            Stroke::Cells => scale / 10.0,
            _ => 0.0,
        };
        self.width / 2.0 + 2.0 + beyond_its_width
    }

    /// Calls `draw` with the ends of each straight line that makes up the step from `from` to `to`, including its curve
    /// and arrowhead in a diagram.
    #[inline]
    pub fn for_each_piece(self, view: &View, from: Point, to: Point, mut draw: impl FnMut(PixelPoint, PixelPoint)) {
        if !self.may_curve() {
            return draw(view.pixel(from), view.pixel(to));
        }
        self.for_each_piece_until(view, from, to, 1.0, draw);
    }

    /// Like [`Pen::for_each_piece`], but draws only the first `part` of the step, which is a fraction from 0 to 1.
    pub fn for_each_piece_until(
        self,
        view: &View,
        from: Point,
        to: Point,
        part: f64,
        mut draw: impl FnMut(PixelPoint, PixelPoint),
    ) {
        let along = |part: f64| self.along(view, from, to, part);
        let leap = to - from;
        let pieces = if self.bows(leap) { BOW_PIECES } else { 1 };
        let end_of = |piece: i32| along(part * f64::from(piece) / f64::from(pieces));
        (0..pieces).for_each(|piece| draw(end_of(piece), end_of(piece + 1)));

        let is_slanted = leap.x != 0 && leap.y != 0 && !self.bows(leap);
        let arrow_place = if is_slanted { SLANTED_ARROW_PLACE } else { 0.5 };
        if self.stroke == Stroke::Diagram && part >= arrow_place {
            let [left, tip, right] = self.arrowhead(along(arrow_place), heading(view, from, to), view.scale);
            draw(left, tip);
            draw(tip, right);
        }
    }

    /// Returns the point that is the fraction `part` of the way along the step from `from` to `to`, following its curve
    /// if it has one.
    pub fn along(self, view: &View, from: Point, to: Point, part: f64) -> PixelPoint {
        let [start, end] = [from, to].map(|square| view.pixel(square));
        if !self.bows(to - from) {
            return start.towards(end, part);
        }
        let aside = heading(view, from, to).turned_left() * view.scale;
        if self.stroke == Stroke::Diagram {
            return start.towards(end, part) + aside * (4.0 * part * (1.0 - part) * BOW);
        }
        // Half an ellipse rises at once, and so clears even the squares next to its ends.
        let height = (ARC[0] + ARC[1] * f64::from((to - from).reach())).min(HIGHEST_ARC);
        let (sine, cosine) = (std::f64::consts::PI * part).sin_cos();
        start.towards(end, (1.0 - cosine) / 2.0) + aside * (height * sine)
    }

    fn may_curve(self) -> bool {
        matches!(self.stroke, Stroke::Diagram | Stroke::Arcs)
    }

    fn bows(self, leap: Point) -> bool {
        self.may_curve() && gcd(leap.x.unsigned_abs().into(), leap.y.unsigned_abs().into()) > 1
    }

    fn arrowhead(self, middle: PixelPoint, ahead: PixelPoint, scale: f64) -> [PixelPoint; 3] {
        // The barbs must stand clear of the line.
        let size = (1.15 * self.width).clamp(0.06 * scale, 0.2 * scale);
        [(-0.7, 1.1), (0.7, 0.0), (-0.7, -1.1)]
            .map(|(forward, aside)| middle + (ahead * forward + ahead.turned_left() * aside) * size)
    }
}

/// Returns the unit vector, in the picture, that points from the square `from` to the square `to`, or zero if they
/// coincide.
fn heading(view: &View, from: Point, to: Point) -> PixelPoint {
    let leap = view.pixel(to) - view.pixel(from);
    let length = leap.length().max(f64::MIN_POSITIVE);
    PixelPoint::new(leap.x / length, leap.y / length)
}
