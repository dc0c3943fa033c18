//! Lookup tables for painting a *dab*, which is one touch of the square brush. On an upright square lattice a dab's
//! columns depend only on the square's x, and its rows only on its y.

use super::lines::brush;
use super::{Canvas, Pixel};
use crate::board::{Bounds, Lattice, Point, Projection};
use crate::render::scene::{PixelRect, View};

/// The greatest width or height, in squares, of a region for which lookup tables are built. Larger tables would cost
/// more time than they save.
const MAX_SQUARES: u64 = 1 << 13;

/// A range of columns or rows, already clipped: the first pixel, and the one after the last.
type Span = [u32; 2];

/// The columns and the rows of pixels that a square brush covers, for each x and each y of the board.
pub struct DabTable {
    corner: Point,
    columns: Vec<Span>,
    /// The rows that the brush covers for each y of the board, counted from the top of the band.
    rows: Vec<Span>,
}

impl DabTable {
    /// Builds the tables for a square brush that is `side` subpixels wide. No square outside `squares` may touch
    /// `clip`.
    ///
    /// Returns `None` if the lattice is not square and upright, or if there are too many squares.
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
        // The four corners cover a dab of at most 2 x 2 pixels, and painting some twice is quicker than a branch.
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
