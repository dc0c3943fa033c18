//! Hexagonal cells. Each takes the pixels whose centres it holds, so together they leave no seam.

use crate::render::scene::{PixelPoint, PixelRect};

const SQRT_3: f64 = 1.732_050_807_568_877_2;

/// In pixels. Neighbours overlap by this much, which covers the rounding of their centres.
const OVERLAP: f64 = 0.02;

/// Calls `fill` with each row in `clip` of a hexagon that stands on a corner.
pub fn hexagon(centre: PixelPoint, width: f64, clip: PixelRect, mut fill: impl FnMut(PixelRect)) {
    let half_height = width / SQRT_3 + OVERLAP;
    let rows = PixelRect::around(centre, half_height).intersect(clip);
    for y in rows.top..rows.bottom {
        let from_the_tip = half_height - (y as f64 + 0.5 - centre.y).abs();
        let half_width = (SQRT_3 * from_the_tip).min(width / 2.0 + OVERLAP);
        let left = (centre.x - half_width).round() as i64;
        let right = (centre.x + half_width).round() as i64;
        fill(PixelRect { left, top: y, right, bottom: y + 1 }.intersect(clip));
    }
}
