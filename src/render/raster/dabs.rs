//! On the upright square lattice a dab's columns depend on x alone and its rows on y, so both are looked up.

use super::lines::brush;
use super::{Canvas, Pixel};
use crate::board::{Bounds, Lattice, Point, Projection};
use crate::render::scene::{PixelRect, View};

/// With more squares across a band than this, the tables would cost more than they save.
const MAX_SQUARES: u64 = 1 << 13;

/// The first pixel and the one after the last, within the clip.
type Span = [u32; 2];

pub struct DabTable {
    corner: Point,
    columns: Vec<Span>,
    /// Counted from the top of the band.
    rows: Vec<Span>,
}

impl DabTable {
    /// For a brush whose side is in subpixels. No square outside `squares` may touch `clip`.
    pub fn new(view: &View, side: i64, squares: Bounds, clip: PixelRect, band_top: i64) -> Option<Self> {
        if view.projection != Projection::upright(Lattice::Square) || squares.longer_side() > MAX_SQUARES {
            return None;
        }
        let dab = |x, y| brush(view.place(Point::new(x, y)), side);
        let columns = (squares.min.x..=squares.max.x).map(|x| dab(x, 0));
        let rows = (squares.min.y..=squares.max.y).map(|y| dab(0, y));
        Some(Self {
            corner: squares.min,
            columns: columns.map(|dab| [dab.left, dab.right].map(|x| x.clamp(clip.left, clip.right) as u32)).collect(),
            rows: rows
                .map(|dab| [dab.top, dab.bottom].map(|y| (y.clamp(clip.top, clip.bottom) - band_top) as u32))
                .collect(),
        })
    }

    #[inline(always)]
    pub fn dab<P: Pixel>(&self, square: Point, ink: P, canvas: &mut Canvas<P>) {
        let Some(&[left, right]) = self.columns.get(square.x.wrapping_sub(self.corner.x) as usize) else { return };
        let Some(&[top, bottom]) = self.rows.get(square.y.wrapping_sub(self.corner.y) as usize) else { return };
        if left == right || top == bottom {
            return;
        }
        let [first, last] = [top, bottom - 1].map(|y| y as usize * canvas.width);
        if right - left > 2 || bottom - top > 2 {
            return fill([left, right], [top, bottom], ink, canvas);
        }
        // Its four corners are all of so small a dab, and painting some twice is quicker than a branch.
        for row in [first, last] {
            canvas.pixels[row + left as usize] = ink;
            canvas.pixels[row + right as usize - 1] = ink;
        }
    }
}

#[inline(never)]
fn fill<P: Pixel>([left, right]: Span, [top, bottom]: Span, ink: P, canvas: &mut Canvas<P>) {
    let area = PixelRect { left: left.into(), top: top.into(), right: right.into(), bottom: bottom.into() };
    canvas.fill(area.shifted(0, canvas.top), ink);
}
