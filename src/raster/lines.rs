//! Straight lines, hard and smooth.
//!
//! These are worked out pixel by pixel from the line's two ends alone, so that a band or a window
//! cannot change them, however far outside it the ends lie.

use crate::scene::shape::{Spot, part_within};
use crate::scene::{Area, UNIT};

/// The pixels whose centres lie in a square brush. The centre and the side are in [`UNIT`]s.
#[inline]
pub fn brush((x, y): (i64, i64), side: i64) -> Area {
    // A little extra on the far side closes the gap that rounding may leave between neighbours.
    let slack = if side % UNIT == 0 { 0 } else { 2 };
    let near = |centre: i64| (centre - side / 2 + UNIT / 2).div_euclid(UNIT);
    let far = |centre: i64| (centre - side / 2 + side + slack + UNIT / 2).div_euclid(UNIT);
    Area { left: near(x), top: near(y), right: far(x), bottom: far(y) }
}

/// Drags a square brush along a line, and calls `fill` with each patch of it that is in `clip`.
pub fn hard(from: (i64, i64), to: (i64, i64), side: i64, clip: Area, mut fill: impl FnMut(Area)) {
    // The same pixels whichever way the line is walked.
    let (from, to) = (from.min(to), from.max(to));
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let dabs = ((dx.max(dy.abs()) + UNIT - 1) / UNIT).max(1);
    let (mut first, mut last) = (0, dabs);
    if dabs > 16 {
        let pixels = |(x, y): (i64, i64)| (x as f64 / UNIT as f64, y as f64 / UNIT as f64);
        let Some((enter, leave)) = part_within(pixels(from), pixels(to), clip.widened(side / UNIT + 2)) else { return };
        (first, last) = ((enter * dabs as f64) as i64, dabs.min((leave * dabs as f64) as i64 + 1));
    }
    let (stride_x, stride_y) = (dx as f64 / dabs as f64, dy as f64 / dabs as f64);
    for dab in first..=last {
        let centre = if dab == dabs {
            to
        } else {
            (from.0 + (stride_x * dab as f64) as i64, from.1 + (stride_y * dab as f64) as i64)
        };
        fill(brush(centre, side).within(clip));
    }
}

/// Calls `paint` with x, y and the cover of each pixel from there, for each row of a line with round
/// ends that is in `clip`.
pub fn smooth(from: Spot, to: Spot, width: f64, clip: Area, mut paint: impl FnMut(i64, i64, &[u8])) {
    let (half, reach) = (width / 2.0, width / 2.0 + 0.5);
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let per_length = if dx == 0.0 && dy == 0.0 { 0.0 } else { 1.0 / (dx * dx + dy * dy) };
    let (solid, most) = ((half - 0.5).max(0.0).powi(2), width.min(1.0));
    let (top, bottom) =
        (floor(from.1.min(to.1) - reach).max(clip.top), (floor(from.1.max(to.1) + reach) + 1).min(clip.bottom));
    let mut covers = [0; 256];
    for y in top..bottom {
        let down = y as f64 + 0.5 - from.1;
        let [a, b] = if dy == 0.0 {
            [0.0, dx]
        } else {
            [down - reach, down + reach].map(|down| (down / dy).clamp(0.0, 1.0) * dx)
        };
        let (left, right) =
            (floor(from.0 + a.min(b) - reach).max(clip.left), (floor(from.0 + a.max(b) + reach) + 1).min(clip.right));
        for start in (left..right).step_by(covers.len()) {
            let covers = &mut covers[..256.min(right - start) as usize];
            for (x, cover) in (start..).zip(covers.iter_mut()) {
                let across = x as f64 + 0.5 - from.0;
                let along = ((across * dx + down * dy) * per_length).clamp(0.0, 1.0);
                let squared = (across - along * dx).powi(2) + (down - along * dy).powi(2);
                let share = if squared <= solid { most } else { (reach - squared.sqrt()).min(most) };
                *cover = (share * 255.0 + 0.5) as u8;
            }
            paint(start, y, covers);
        }
    }
}

/// Without a call to the maths library, which plain x86-64 would make.
#[inline]
fn floor(value: f64) -> i64 {
    let whole = value as i64;
    whole - i64::from(whole as f64 > value)
}
