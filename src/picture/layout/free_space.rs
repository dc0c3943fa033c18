//! Finds an empty corner of a picture, in which a close-up hides nothing.

use crate::board::Bounds;
use crate::render::scene::{PixelPoint, PixelRect, View};
use crate::track::Track;

/// The least and the greatest side of a close-up in a corner, as fractions of the view's longer side.
const SIDES: [f64; 2] = [0.14, 0.3];
/// The gap around a close-up in a corner, as a fraction of the view's longer side.
const GAP: f64 = 0.012;

/// Returns the largest square in a corner of `view` that is clear of the path and of the smallest unvisited square, or
/// `None` if no corner has enough room. Of several that are large enough, it is the nearest to the end of the walk.
pub fn empty_corner(track: &Track, view: &View) -> Option<PixelRect> {
    let list = track.path.lines()?;
    let PixelRect { left, top, right, bottom } = view.area;
    let gap = GAP * view.side();
    let [least, most] = SIDES.map(|share| share * view.side());
    let end = view.pixel(track.ending.end_square());
    let mut candidates = Vec::new();
    for (x, y) in [(left, top), (right, top), (left, bottom), (right, bottom)] {
        let corner = PixelPoint::new(x as f64, y as f64);
        // The distance along each axis from the corner to the box around a step.
        let room_before = |from, to| {
            let [from, to]: [PixelPoint; 2] = [from, to].map(|square| view.pixel(square) - corner);
            f64::max(from.x.abs().min(to.x.abs()), from.y.abs().min(to.y.abs()))
        };
        let mut room = view.area.width().min(view.area.height()) as f64;
        list.for_each(0..track.tally.steps, Bounds::EVERYWHERE, |step| {
            room = room.min(room_before(step.from, step.to))
        });
        if let Some(square) = track.ending.unvisited {
            room = room.min(room_before(square, square));
        }
        let side = (room - 2.0 * gap).min(most);
        let inwards = |edge: i64, first: i64| if edge == first { gap + side / 2.0 } else { -gap - side / 2.0 };
        candidates.push((side, corner.moved(inwards(x, left), inwards(y, top))));
    }
    let nearness = |centre: PixelPoint| -(centre - end).length();
    let (side, centre) =
        candidates.into_iter().max_by(|a, b| a.0.total_cmp(&b.0).then(nearness(a.1).total_cmp(&nearness(b.1))))?;
    (side >= least).then(|| PixelRect::around(centre, side / 2.0))
}
