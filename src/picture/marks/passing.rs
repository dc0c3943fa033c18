//! The steps that pass a marked square without landing on it. A numbered disc is wide enough to hide them.

use crate::board::{Bounds, Point};
use crate::render::scene::{Pen, PixelPoint, Ramp, Rgb, Shape, View};
use crate::track::StepList;

/// The width of a line with its contrasting edge, as a multiple of the line's own width. The edge sets it off from a
/// disc of a similar colour.
const CASING: f64 = 1.5;

/// A straight piece of the line of the step numbered `step`, with its ends in pixels.
pub struct StepPiece {
    step: u64,
    from: PixelPoint,
    to: PixelPoint,
}

/// Returns the pieces of the first `steps` steps that lie within `reach` pixels of `square`, except those of the steps that
/// begin or end there.
pub fn pieces_near(list: &StepList, steps: u64, square: Point, reach: f64, pen: Pen, view: &View) -> Vec<StepPiece> {
    let centre = view.pixel(square);
    let near = Bounds::at(square).widened(1);
    let mut pieces = Vec::new();
    list.for_each(0..steps, near, |segment| {
        if segment.from == square || segment.to == square || !near.is_crossed_by(segment.from, segment.to) {
            return;
        }
        pen.for_each_piece(view, segment.from, segment.to, |from, to| {
            if let Some([from, to]) = clip_to_circle(from, to, centre, reach) {
                pieces.push(StepPiece { step: segment.step, from, to });
            }
        });
    });
    pieces
}

/// Returns the lines that draw `pieces` in their steps' colours, on top of wider lines in the colour `paper`.
pub fn shapes(pieces: &[StepPiece], pen: Pen, ramp: &Ramp, paper: Rgb) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for &StepPiece { from, to, .. } in pieces {
        shapes.push(Shape::Line { from, to, width: CASING * pen.width, colour: paper });
    }
    for &StepPiece { step, from, to } in pieces {
        // The line covers the round ends of its casing.
        let overhang = (to - from) * ((CASING - 1.0) * pen.width / (to - from).length());
        shapes.push(Shape::Line {
            from: from - overhang,
            to: to + overhang,
            width: pen.width,
            colour: ramp.colour(step),
        });
    }
    shapes
}

/// Returns the ends of the part of a line that lies within a circle, if any does.
fn clip_to_circle(from: PixelPoint, to: PixelPoint, centre: PixelPoint, radius: f64) -> Option<[PixelPoint; 2]> {
    let along = to - from;
    let length = along.length();
    let to_centre = centre - from;
    let nearest = (to_centre.x * along.x + to_centre.y * along.y) / length.powi(2);
    let distance = (from.towards(to, nearest) - centre).length();
    if length == 0.0 || distance >= radius {
        return None;
    }
    let half_chord = (radius.powi(2) - distance.powi(2)).sqrt() / length;
    let [enters, leaves] = [(nearest - half_chord).max(0.0), (nearest + half_chord).min(1.0)];
    (enters < leaves).then(|| [from.towards(to, enters), from.towards(to, leaves)])
}
