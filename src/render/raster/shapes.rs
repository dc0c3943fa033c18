//! Paints the scene's shapes.

use super::lines::SmoothLine;
use super::masks::Mask;
use super::{Canvas, Palette, Pixel};
use crate::render::scene::{PixelPoint, PixelRect, Rgb, Shape, Symbol, font};
use rustc_hash::FxHashMap;

/// The number of positions within a pixel, along each axis, to which dots and letters are rounded.
const PHASES: i64 = 4;

/// When painting in a palette's colours, a pixel's coverage (out of 255) is rounded down to a multiple of this, which
/// divides 255. A palette has few shades for an edge anyway, and each new shade costs a search.
const COVERAGE_STEP: u8 = 17;

/// How a shape is combined with the pixels that are already painted.
#[derive(Clone, Copy, PartialEq)]
pub enum Blend {
    Under,
    Over,
    /// Like `Over`, but the pixels of lines, dots and text are rounded to palette colours, so that a hard-edged picture
    /// is the same in every format.
    OverInPalette,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Glyph {
    Dot(Symbol),
    Letter(char),
}

#[derive(PartialEq, Eq, Hash)]
struct MaskKey {
    glyph: Glyph,
    size_bits: u64,
    /// The x and y of the glyph within its pixel, in units of 1 / `PHASES` pixels.
    phase: [i64; 2],
}

/// Paints shapes on a canvas, and caches the masks of their dots and letters.
pub struct ShapePainter<'a> {
    palette: &'a Palette,
    masks: FxHashMap<MaskKey, Mask>,
    /// The opacity with which `paint` draws shapes, out of 255.
    pub opacity: u8,
}

impl<'a> ShapePainter<'a> {
    pub fn new(palette: &'a Palette) -> Self {
        Self { palette, masks: FxHashMap::default(), opacity: u8::MAX }
    }

    /// Paints the part of a shape that is in `clip`, which lies within the canvas.
    pub fn paint<P: Pixel>(&mut self, shape: &Shape, canvas: &mut Canvas<P>, clip: PixelRect, blend: Blend) {
        let palette = self.palette;
        let opacity = self.opacity;
        let mut paint = |colour: Rgb, x: i64, y: i64, run: &[u8]| {
            blend_run(canvas.run(x, y, run.len()), run, colour, opacity, blend, palette)
        };
        match *shape {
            Shape::Line { from, to, width, colour } => {
                SmoothLine::new(from, to, width).paint(clip, |x, y, run| paint(colour, x, y, run));
            }
            Shape::Dot { centre, radius, symbol, colour } => {
                self.stamp(Glyph::Dot(symbol), centre, radius, clip, |x, y, run| paint(colour, x, y, run));
            }
            Shape::Rectangle { area, colour } => canvas.for_each(area.intersect(clip), |pixel| match blend {
                Blend::Under => pixel.paint_under(colour, opacity, palette),
                Blend::Over | Blend::OverInPalette => pixel.paint_over(colour, opacity, palette),
            }),
            Shape::Text { start: mut place, size, ref text, colour } => {
                for letter in text.chars() {
                    self.stamp(Glyph::Letter(letter), place, size, clip, |x, y, run| paint(colour, x, y, run));
                    place.x += font::advance(letter) * size / font::UNITS;
                }
            }
        }
    }

    fn stamp(&mut self, glyph: Glyph, at: PixelPoint, size: f64, clip: PixelRect, paint: impl FnMut(i64, i64, &[u8])) {
        if !PixelRect::around(at, 2.0 * size + 1.0).meets(clip) {
            return;
        }
        let [x, y] = [at.x, at.y].map(|at| (at * PHASES as f64 + 0.5).floor() as i64);
        let phase = [x, y].map(|at| at.rem_euclid(PHASES));
        let mask = self.masks.entry(MaskKey { glyph, size_bits: size.to_bits(), phase }).or_insert_with(|| {
            let within_pixel = PixelPoint::new(phase[0] as f64 / PHASES as f64, phase[1] as f64 / PHASES as f64);
            match glyph {
                Glyph::Dot(symbol) => Mask::dot(within_pixel, size, symbol),
                Glyph::Letter(letter) => Mask::letter(letter, within_pixel, size),
            }
        });
        mask.stamp((x.div_euclid(PHASES), y.div_euclid(PHASES)), clip, paint);
    }
}

#[inline]
fn blend_run<P: Pixel>(pixels: &mut [P], run: &[u8], colour: Rgb, opacity: u8, blend: Blend, palette: &Palette) {
    for (pixel, &coverage) in pixels.iter_mut().zip(run).filter(|(_, coverage)| **coverage > 0) {
        let coverage = (u16::from(coverage) * u16::from(opacity) / 255) as u8;
        match blend {
            Blend::Under => pixel.paint_under(colour, coverage, palette),
            Blend::Over => pixel.paint_over(colour, coverage, palette),
            Blend::OverInPalette => {
                let mut index = pixel.to_index(palette);
                index.paint_over(colour, coverage / COVERAGE_STEP * COVERAGE_STEP, palette);
                *pixel = P::from_index(index, palette);
            }
        }
    }
}
