//! How steps are drawn: as lines, or on their squares.

use super::{PixelPoint, View};
use crate::base::arith::gcd;
use crate::board::Point;

/// A step that passes over other squares bows aside by this share of a square, in this many straight pieces.
const BOW: f64 = 0.42;
const BOW_PIECES: i32 = 16;

/// On a slant an arrowhead stands off the middle, where it would meet that of a step that crosses it.
const SLANTED_ARROW_PLACE: f64 = 0.64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    /// Under two pixels a square. Each square fills its pixels, since gaps would beat against them.
    Solid,
    /// A small whole scale: hard-edged lines, the same for every equal move.
    Crisp,
    /// Anti-aliased. Just above two pixels a square the gaps are underlaid with this much of the
    /// line's colour, which damps moiré and eases a zoom into `Solid`.
    Smooth { underlay: f64 },
    /// Anti-aliased, with arrowheads, and bowed where a step passes over other squares.
    Diagram,
    /// A hard-edged square on the square that a step reaches: the underlay of a crisp path, or a dot too small to be round.
    Cells,
    /// An anti-aliased disc on that square.
    Dots,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub stroke: Stroke,
    /// In pixels.
    pub width: f64,
}

impl Pen {
    /// Whether every pixel of the path is wholly one colour of the ramp.
    pub fn is_hard(self) -> bool {
        matches!(self.stroke, Stroke::Solid | Stroke::Crisp | Stroke::Cells)
    }

    /// Whether it draws the square that a step reaches, and not the way there.
    pub fn fills_squares(self) -> bool {
        matches!(self.stroke, Stroke::Cells | Stroke::Dots)
    }

    /// How many pixels a step's ink can stray from the straight line.
    pub fn reach(self, scale: f64) -> f64 {
        let beyond_its_width = match self.stroke {
            Stroke::Diagram => scale,
            Stroke::Cells => scale / 10.0,
            _ => 0.0,
        };
        self.width / 2.0 + 2.0 + beyond_its_width
    }

    /// Calls `draw` with the ends of each straight piece of a step.
    #[inline]
    pub fn for_each_piece(self, view: &View, from: Point, to: Point, mut draw: impl FnMut(PixelPoint, PixelPoint)) {
        if self.stroke != Stroke::Diagram {
            return draw(view.pixel(from), view.pixel(to));
        }
        self.for_each_piece_until(view, from, to, 1.0, draw);
    }

    /// The same, for the first `part` of a step.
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

    /// The place that is `part` of the way along a step.
    pub fn along(self, view: &View, from: Point, to: Point, part: f64) -> PixelPoint {
        let bow = if self.bows(to - from) { BOW * view.scale } else { 0.0 };
        let aside = heading(view, from, to).turned_left() * (4.0 * part * (1.0 - part) * bow);
        view.pixel(from).towards(view.pixel(to), part) + aside
    }

    fn bows(self, leap: Point) -> bool {
        self.stroke == Stroke::Diagram && gcd(leap.x.unsigned_abs().into(), leap.y.unsigned_abs().into()) > 1
    }

    fn arrowhead(self, middle: PixelPoint, ahead: PixelPoint, scale: f64) -> [PixelPoint; 3] {
        // The barbs must stand clear of the line.
        let size = (1.15 * self.width).clamp(0.06 * scale, 0.2 * scale);
        [(-0.7, 1.1), (0.7, 0.0), (-0.7, -1.1)]
            .map(|(forward, aside)| middle + (ahead * forward + ahead.turned_left() * aside) * size)
    }
}

/// Of length 1.
fn heading(view: &View, from: Point, to: Point) -> PixelPoint {
    let leap = view.pixel(to) - view.pixel(from);
    let length = leap.length().max(f64::MIN_POSITIVE);
    PixelPoint::new(leap.x / length, leap.y / length)
}
