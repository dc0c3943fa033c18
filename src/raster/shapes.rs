//! Paints the scene's shapes.

use super::masks::Mask;
use super::{Canvas, Palette, Pixel, lines};
use crate::recipe::Rgb;
use crate::scene::shape::{Form, Shape, Spot};
use crate::scene::{Area, font};
use rustc_hash::FxHashMap;

/// Dots and letters are placed to this many parts of a pixel.
const PHASES: i64 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Under,
    Over,
    /// Over, in the palette's colours alone: so that a hard picture is the same in every format.
    OverInPalette,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stencil {
    Dot(Form),
    Letter(char),
}

pub struct ShapePainter<'a> {
    palette: &'a Palette,
    /// By what it is, the bits of its size, and its place within a pixel.
    masks: FxHashMap<(Stencil, u64, [i64; 2]), Mask>,
}

impl<'a> ShapePainter<'a> {
    pub fn new(palette: &'a Palette) -> Self {
        Self { palette, masks: FxHashMap::default() }
    }

    /// Paints the part of a shape that is in `clip`, which lies within the canvas.
    pub fn paint<P: Pixel>(&mut self, shape: &Shape, canvas: &mut Canvas<P>, clip: Area, layer: Layer) {
        let palette = self.palette;
        let mut paint = |colour: Rgb, x: i64, y: i64, covers: &[u8]| {
            for (pixel, &cover) in
                canvas.run(x, y, covers.len()).iter_mut().zip(covers).filter(|(_, cover)| **cover > 0)
            {
                match layer {
                    Layer::Under => pixel.paint_under(colour, cover, palette),
                    Layer::Over => pixel.paint_over(colour, cover, palette),
                    Layer::OverInPalette => {
                        let mut index = pixel.to_index(palette);
                        index.paint_over(colour, cover, palette);
                        *pixel = P::of_index(index, palette);
                    }
                }
            }
        };
        match *shape {
            Shape::Line { from, to, width, colour } => {
                lines::smooth(from, to, width, clip, |x, y, covers| paint(colour, x, y, covers))
            }
            Shape::Dot { centre, radius, form, colour } => {
                self.stamp(Stencil::Dot(form), centre, radius, clip, |x, y, covers| paint(colour, x, y, covers));
            }
            Shape::Block { area, colour } => {
                canvas.for_each(area.within(clip), |pixel| pixel.paint_over(colour, u8::MAX, palette))
            }
            Shape::Text { start: mut pen, size, ref text, colour } => {
                for letter in text.chars() {
                    self.stamp(Stencil::Letter(letter), pen, size, clip, |x, y, covers| paint(colour, x, y, covers));
                    pen.0 += font::advance(letter) * size / font::UNITS;
                }
            }
        }
    }

    fn stamp(&mut self, stencil: Stencil, at: Spot, size: f64, clip: Area, paint: impl FnMut(i64, i64, &[u8])) {
        let reach = 2.0 * size + 1.0;
        if Area::around(at.0 - reach, at.1 - reach, at.0 + reach, at.1 + reach).within(clip).is_empty() {
            return;
        }
        let [x, y] = [at.0, at.1].map(|at| (at * PHASES as f64 + 0.5).floor() as i64);
        let phase = [x, y].map(|at| at.rem_euclid(PHASES));
        let mask = self.masks.entry((stencil, size.to_bits(), phase)).or_insert_with(|| {
            let at = (phase[0] as f64 / PHASES as f64, phase[1] as f64 / PHASES as f64);
            match stencil {
                Stencil::Dot(form) => Mask::dot(at, size, form),
                Stencil::Letter(letter) => Mask::letter(letter, at, size),
            }
        });
        mask.stamp(x.div_euclid(PHASES), y.div_euclid(PHASES), clip, paint);
    }
}
