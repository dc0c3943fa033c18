//! Turns a scene into pixels, a band at a time. No pixel depends on where the bands are cut.

mod canvas;
mod frames;
mod lines;
mod masks;
mod palette;
mod path;
mod shapes;

pub use canvas::{Canvas, Pixel, Rgba, colour_of, with_alpha};
pub use frames::Frames;
pub use palette::Palette;

use crate::scene::{Scene, Shot, shape::Shape};
use path::PathPainter;
use rayon::prelude::*;
use shapes::{Layer, ShapePainter};

/// Draws one scene. With a hard pen the pixels may be indices into `palette`; any pen can draw [`Rgba`].
pub struct Painter<'a> {
    scene: &'a Scene<'a>,
    palette: &'a Palette,
    path: PathPainter<'a>,
}

impl<'a> Painter<'a> {
    pub fn new(scene: &'a Scene<'a>, palette: &'a Palette) -> Self {
        Self { scene, palette, path: PathPainter::new(scene) }
    }

    /// Draws a band of a shot on blank pixels.
    pub fn draw<P: Pixel>(&self, shot: &Shot, canvas: &mut Canvas<P>) {
        self.path.draw(0..shot.steps, canvas);
        self.finish(shot, canvas);
    }

    /// Adds everything else to a band that holds just the path.
    fn finish<P: Pixel>(&self, shot: &Shot, canvas: &mut Canvas<P>) {
        let (band, board) = (canvas.area(), canvas.area().within(self.scene.view.area));
        let mut shapes = ShapePainter::new(self.palette);
        let over = if self.scene.pen.is_hard() { Layer::OverInPalette } else { Layer::Over };
        if !board.is_empty() {
            self.scene.shapes_under(board, |shape| shapes.paint(shape, canvas, board, Layer::Under));
        }
        P::lay_on_background(canvas.pixels, self.scene.theme.background);
        if !board.is_empty() {
            shot.shapes_over(board, |shape| shapes.paint(shape, canvas, board, over));
        }
        shot.legend.iter().for_each(|shape| shapes.paint(shape, canvas, band, over));
    }

    /// Draws a whole shot, on all cores.
    pub fn draw_whole<P: Pixel>(&self, shot: &Shot) -> Vec<P> {
        let mut pixels = vec![P::BLANK; self.scene.width as usize * self.scene.height as usize];
        bands(&mut pixels, self.scene.width).for_each(|mut canvas| self.draw(shot, &mut canvas));
        pixels
    }
}

/// Rows in a band: many, since a block of steps is read once for each band that it touches, but
/// few enough that the band stays in the cache.
pub fn band_rows(width: u32) -> usize {
    ((1 << 20) / width as usize).clamp(16, 192)
}

fn bands<P: Pixel>(pixels: &mut [P], width: u32) -> impl IndexedParallelIterator<Item = Canvas<'_, P>> {
    let rows = band_rows(width);
    pixels
        .par_chunks_mut(rows * width as usize)
        .enumerate()
        .map(move |(band, pixels)| Canvas::new(pixels, width, band * rows))
}

/// Paints shapes that belong to no scene, such as the labels of a contact sheet.
pub fn paint_over(shapes: &[Shape], palette: &Palette, canvas: &mut Canvas<Rgba>) {
    let (mut painter, area) = (ShapePainter::new(palette), canvas.area());
    shapes.iter().for_each(|shape| painter.paint(shape, canvas, area, Layer::Over));
}
