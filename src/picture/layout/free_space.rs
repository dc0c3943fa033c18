//! Finds a place for a close-up where it hides nothing: an empty part of the picture, or a strip that is added to it.

use super::framing::Frame;
use crate::board::Point;
use crate::render::scene::{PixelPoint, PixelRect, View};
use crate::track::Track;
use std::ops::RangeInclusive;

/// The gap around a close-up, as a fraction of the view's longer side.
const GAP: f64 = 0.014;
/// A view gets its strip below, and not on the right, if it is this many times as wide as it is high.
const WIDE: f64 = 1.2;
/// The factor by which a close-up shrinks each time that no place is found for it.
const SHRINKING: f64 = 0.93;
/// The places that are tried, as fractions of the room across and down the view: the corners, and the middles of the sides.
const PLACES: [[(f64, f64); 4]; 2] =
    [[(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)], [(0.5, 0.0), (0.0, 0.5), (1.0, 0.5), (0.5, 1.0)]];

/// Returns the largest empty square at the edge of `view`, or `None` if there is none whose side, as a fraction of the view's
/// longer side, is within `sides`. Of several, it prefers a corner, and then the nearest to the square `near`.
pub fn empty_square(track: &Track, view: &View, sides: RangeInclusive<f64>, near: Point) -> Option<PixelRect> {
    let gap = GAP * view.side();
    let [width, height] = [view.area.width(), view.area.height()].map(|side| side as f64 - 2.0 * gap);
    let top_left = PixelPoint::new(view.area.left as f64 + gap, view.area.top as f64 + gap);
    let distance = |square: &PixelRect| (square.centre() - view.pixel(near)).length();
    let mut side = (sides.end() * view.side()).min(width).min(height);
    while side >= sides.start() * view.side() {
        for places in PLACES {
            let mut squares = places.map(|(across, down)| {
                let corner = top_left.moved(across * (width - side), down * (height - side));
                PixelRect::around(corner.moved(side / 2.0, side / 2.0), side / 2.0)
            });
            squares.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            if let Some(square) = squares.into_iter().find(|square| is_empty(track, view, square.widened(gap as i64))) {
                return Some(square);
            }
        }
        side *= SHRINKING;
    }
    None
}

/// Returns whether `area` is clear of the path or the pieces, and of the smallest unvisited square.
fn is_empty(track: &Track, view: &View, area: PixelRect) -> bool {
    let is_crossed = |from: Point, to: Point| area.clip_line(view.pixel(from), view.pixel(to)).is_some();
    if track.ending.unvisited.is_some_and(|square| is_crossed(square, square)) {
        return false;
    }
    let Some(near) = view.squares_near(area, view.scale).intersection(track.tally.bounds) else { return true };
    let is_a_walk = track.tally.records.is_some();
    if is_a_walk {
        let Some(list) = track.path.lines() else { return false };
        let mut steps = list.blocks(0..track.tally.steps, near).flat_map(|block| block.segments());
        return !steps.any(|step| is_crossed(step.from, step.to));
    }
    !track.tally.visited.any_in(near, |square| is_crossed(square, square))
}

/// Returns `frame` with a strip added along the longer side of its view, and the square for a close-up in that strip. The
/// square is as close as it can be to the square `near`, and its `side` is a fraction of the view's longer side.
pub fn added_strip(mut frame: Frame, side: f64, near: Point) -> (Frame, PixelRect) {
    let view = frame.view;
    let PixelRect { left, top, right, bottom } = view.area;
    let reach = side * view.side() / 2.0;
    let to_the_middle = reach + GAP * view.side();
    let along =
        |wanted: f64, first: i64, last: i64| wanted.min(last as f64 - to_the_middle).max(first as f64 + to_the_middle);
    let centre = if view.area.width() as f64 > WIDE * view.area.height() as f64 {
        frame.height += (2.0 * to_the_middle) as u32;
        PixelPoint::new(along(view.pixel(near).x, left, right), bottom as f64 + to_the_middle)
    } else {
        frame.width += (2.0 * to_the_middle) as u32;
        PixelPoint::new(right as f64 + to_the_middle, along(view.pixel(near).y, top, bottom))
    };
    (frame, PixelRect::around(centre, reach))
}
