//! Paints a layer of filled squares. A cell of one flat colour takes the pixels whose centres it contains, so
//! neighbours leave no seam.

use super::crisp::PixelLattice;
use super::lines::brush;
use super::{Canvas, Palette, Pixel};
use crate::board::{Lattice, Point};
use crate::render::scene::{CellBrush, CellContent, CellLayer, CellSource, PixelPoint, PixelRect, SUBPIXELS, View};
use rustc_hash::FxHashSet;

/// The side, in pixels, of the blocks in which mean colours are computed. The sums for one block fit in the cache.
const MEAN_BLOCK: i64 = 128;
/// The side, in pixels, of the blocks that an animation frame repaints when a square in them has changed.
const CHANGED_BLOCK: i64 = 32;

const SQRT_3: f64 = 1.732_050_807_568_877_2;

/// How far each hexagon is extended past its true edges, in pixels, so that the rounding of the centres leaves no gaps.
const OVERLAP: f64 = 0.02;

/// Paints the part of `layer` that lies in `area`, on top of the canvas's existing pixels.
pub fn paint<P: Pixel>(layer: &CellLayer, area: PixelRect, palette: &Palette, canvas: &mut Canvas<P>) {
    let clip = area.intersect(canvas.area()).intersect(layer.view.area);
    if clip.is_empty() {
        return;
    }
    match layer.brush {
        CellBrush::Flat { width } => paint_flat(layer, width, clip, canvas),
        CellBrush::Mean { gain } => {
            for block in clip.blocks(MEAN_BLOCK) {
                layer.for_each_mean(block, gain, |x, y, colour, opacity| {
                    canvas.pixels[canvas.index(x, y)].paint_over(colour, opacity, palette);
                });
            }
        }
    }
}

fn paint_flat<P: Pixel>(layer: &CellLayer, width: f64, clip: PixelRect, canvas: &mut Canvas<P>) {
    let view = &layer.view;
    let ramp = layer.ramp();
    let inks: Vec<P> = (0..layer.colours.len()).map(|level| P::from_level(level, &ramp)).collect();
    let side = (width * SUBPIXELS as f64) as i64;
    if layer.shape(width) != Lattice::Square {
        layer.for_each_square(clip, |square, ink| {
            hexagon(view.pixel(square), width, clip, |row| canvas.fill(row, inks[usize::from(ink)]));
        });
    } else if side == SUBPIXELS && view.is_on_whole_pixels() {
        if let CellContent::Squares(source) = &layer.content {
            paint_pixels(&**source, view, &inks, clip, canvas);
        }
    } else {
        layer.for_each_square(clip, |square, ink| {
            canvas.fill(brush(view.place(square), side).intersect(clip), inks[usize::from(ink)]);
        });
    }
}

/// Paints each filled square of `source` within `clip` as one pixel, whose colour is the entry of `inks` at the
/// square's colour index. The squares of `view` must be aligned with the pixels.
pub fn paint_pixels<P: Pixel>(
    source: &dyn CellSource,
    view: &View,
    inks: &[P],
    clip: PixelRect,
    canvas: &mut Canvas<P>,
) {
    let lattice = PixelLattice::new(view);
    let origin = lattice.pixel_of(Point::ORIGIN);
    let [x_axis, y_axis] = [Point::new(1, 0), Point::new(0, 1)].map(|square| {
        let (x, y) = lattice.pixel_of(square);
        (x - origin.0, y - origin.1)
    });
    let corner = canvas.index(clip.left, clip.top);
    let row_length = canvas.area().width();
    source.for_each_tile(view.squares_near(clip, view.scale), &mut |squares, levels| {
        // These copies stay in registers, which the captured values would not.
        let (pixels, inks, x_axis, y_axis, row_length) =
            (&mut canvas.pixels[corner..], inks, x_axis, y_axis, row_length);
        let [left, top, width, height] =
            [origin.0 - clip.left, origin.1 - clip.top, clip.width() as i64, clip.height() as i64];
        for (square, &level) in squares.iter().zip(levels) {
            let [x, y] = [square.x, square.y].map(i64::from);
            let [column, row] = [left + x * x_axis.0 + y * y_axis.0, top + x * x_axis.1 + y * y_axis.1];
            if (0..width).contains(&column) && (0..height).contains(&row) {
                pixels[row as usize * row_length + column as usize] = inks[usize::from(level)];
            }
        }
    });
}

/// Returns rectangles that together cover every pixel in which `layer` differs from the previous frame.
pub fn changed_areas(layer: &CellLayer) -> Vec<PixelRect> {
    let view = &layer.view;
    let Some(changed) = &layer.changed else { return vec![view.area] };
    let mut corners = FxHashSet::default();
    for squares in changed.iter() {
        let [first, rest @ ..] =
            squares.corners().map(|corner| PixelRect::around(view.pixel(corner), layer.reach() + 1.0));
        let pixels = rest.into_iter().fold(first, |all, one| PixelRect {
            left: all.left.min(one.left),
            top: all.top.min(one.top),
            right: all.right.max(one.right),
            bottom: all.bottom.max(one.bottom),
        });
        let blocks = pixels.intersect(view.area).blocks(CHANGED_BLOCK);
        corners.extend(blocks.map(|block| (block.left / CHANGED_BLOCK, block.top / CHANGED_BLOCK)));
    }
    let is_changed = |block: &PixelRect| corners.contains(&(block.left / CHANGED_BLOCK, block.top / CHANGED_BLOCK));
    view.area.blocks(CHANGED_BLOCK).filter(is_changed).collect()
}

/// Calls `fill` with each row of pixels, within `clip`, of a hexagon that has a corner at the top.
fn hexagon(centre: PixelPoint, width: f64, clip: PixelRect, mut fill: impl FnMut(PixelRect)) {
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
