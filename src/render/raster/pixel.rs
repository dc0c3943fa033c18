//! The two kinds of pixel: an index into a palette, and full colour.

use super::Palette;
use crate::render::scene::colour::mix;
use crate::render::scene::{Ramp, Rgb};
use multiversion::multiversion;

/// Red, green, blue and alpha, not premultiplied.
pub type Rgba = [u8; 4];

/// The number of pixels that are checked at once for being blank.
pub const BLANK_RUN: usize = 32;

/// A pixel that the painters can draw on: a palette index or an [`Rgba`] colour.
///
/// In every method, `coverage` is how much of the pixel a shape covers, out of 255.
pub trait Pixel: Copy + PartialEq + Send + Sync + 'static {
    const BLANK: Self;

    /// Returns the pixel that has the colour at index `level` of `ramp`.
    fn from_level(level: usize, ramp: &Ramp) -> Self;

    /// Paints the anti-aliased edge of a step's line. Where lines meet, their coverages are not added, because the
    /// joints would swell.
    fn stroke(&mut self, ink: Self, coverage: u8);

    /// Takes the share `coverage`, out of 255, away from the lines on this pixel.
    fn erase(&mut self, coverage: u8);

    /// Makes this pixel of a line what it would have been if the line had been painted over the pixel `below`.
    fn stroke_under(&mut self, below: Self);

    /// Fills the pixel with `ink` at the given `coverage`, unless a line already covers more of it.
    fn underlay(&mut self, ink: Self, coverage: u8);

    fn paint_under(&mut self, colour: Rgb, coverage: u8, palette: &Palette);

    fn paint_over(&mut self, colour: Rgb, coverage: u8, palette: &Palette);

    fn lay_on_background(pixels: &mut [Self], background: Option<Rgb>);

    fn to_index(self, palette: &Palette) -> u8;

    fn from_index(index: u8, palette: &Palette) -> Self;
}

/// An index into a [`Palette`].
impl Pixel for u8 {
    const BLANK: Self = Palette::BACKGROUND;

    #[inline]
    fn from_level(level: usize, ramp: &Ramp) -> Self {
        Palette::FIRST_LEVEL + (ramp.first_level + level) as u8
    }

    #[inline]
    fn stroke(&mut self, ink: Self, coverage: u8) {
        if coverage > u8::MAX / 2 {
            *self = ink;
        }
    }

    fn erase(&mut self, coverage: u8) {
        self.stroke(Self::BLANK, coverage);
    }

    fn stroke_under(&mut self, below: Self) {
        if *self == Self::BLANK {
            *self = below;
        }
    }

    fn underlay(&mut self, ink: Self, coverage: u8) {
        self.stroke(ink, coverage);
    }

    fn paint_under(&mut self, colour: Rgb, coverage: u8, palette: &Palette) {
        if *self == Self::BLANK {
            self.paint_over(colour, coverage, palette);
        }
    }

    #[inline]
    fn paint_over(&mut self, colour: Rgb, coverage: u8, palette: &Palette) {
        *self = palette.nearest(over(with_alpha(colour, coverage), Rgba::from_index(*self, palette)));
    }

    fn lay_on_background(_: &mut [Self], _: Option<Rgb>) {}

    #[inline]
    fn to_index(self, _: &Palette) -> u8 {
        self
    }

    #[inline]
    fn from_index(index: u8, _: &Palette) -> Self {
        index
    }
}

impl Pixel for Rgba {
    const BLANK: Self = [0; 4];

    #[inline]
    fn from_level(level: usize, ramp: &Ramp) -> Self {
        opaque(ramp.colours[level])
    }

    #[inline]
    fn stroke(&mut self, ink: Self, coverage: u8) {
        let alpha = alpha_of(*self);
        *self = if coverage >= alpha {
            with_alpha(colour_of(ink), coverage)
        } else {
            let share = u16::from(coverage) * 255 / u16::from(alpha);
            with_alpha(mix(colour_of(*self), colour_of(ink), share as u8), alpha)
        };
    }

    #[inline]
    fn erase(&mut self, coverage: u8) {
        let alpha = u16::from(alpha_of(*self)) * u16::from(u8::MAX - coverage) / 255;
        *self = with_alpha(colour_of(*self), alpha as u8);
    }

    #[inline]
    fn stroke_under(&mut self, mut below: Self) {
        below.stroke(*self, alpha_of(*self));
        *self = below;
    }

    #[inline]
    fn underlay(&mut self, ink: Self, coverage: u8) {
        if coverage >= alpha_of(*self) {
            *self = with_alpha(colour_of(ink), coverage);
        }
    }

    #[inline(always)]
    fn paint_under(&mut self, colour: Rgb, coverage: u8, _: &Palette) {
        *self = over(*self, with_alpha(colour, coverage));
    }

    #[inline]
    fn paint_over(&mut self, colour: Rgb, coverage: u8, _: &Palette) {
        *self = over(with_alpha(colour, coverage), *self);
    }

    fn lay_on_background(pixels: &mut [Self], background: Option<Rgb>) {
        if let Some(background) = background {
            lay_on(pixels, background);
        }
    }

    #[inline]
    fn to_index(self, palette: &Palette) -> u8 {
        palette.nearest(self)
    }

    #[inline]
    fn from_index(index: u8, palette: &Palette) -> Self {
        palette.colours[usize::from(index)]
    }
}

/// Composites `pixels` over an opaque `background`. Runs of blank pixels are simply filled.
#[multiversion(targets("x86_64+avx2"))]
fn lay_on(pixels: &mut [Rgba], background: Rgb) {
    let (runs, rest) = pixels.as_chunks_mut::<BLANK_RUN>();
    for run in runs {
        if run.iter().fold(0, |bits, &pixel| bits | u32::from_le_bytes(pixel)) == 0 {
            *run = [opaque(background); BLANK_RUN];
        } else {
            lay_run_on(run, background);
        }
    }
    lay_run_on(rest, background);
}

/// Composites `pixels` over an opaque `background`. The result equals that of [`over`], but the loop has no branch, so
/// it is vectorised.
#[inline(always)]
fn lay_run_on(pixels: &mut [Rgba], background: Rgb) {
    for pixel in pixels {
        let word = u32::from_le_bytes(*pixel);
        let alpha = word >> 24;
        let channel = |index: usize| {
            let ink = word >> (8 * index) & 0xff;
            ((u32::from(background[index]) * (255 - alpha) + ink * alpha + 127) / 255) << (8 * index)
        };
        *pixel = (channel(0) | channel(1) | channel(2) | 0xff << 24).to_le_bytes();
    }
}

#[inline]
fn with_alpha([red, green, blue]: Rgb, alpha: u8) -> Rgba {
    [red, green, blue, alpha]
}

#[inline]
pub fn opaque(colour: Rgb) -> Rgba {
    with_alpha(colour, u8::MAX)
}

#[inline]
pub fn colour_of([red, green, blue, _]: Rgba) -> Rgb {
    [red, green, blue]
}

#[inline]
pub fn alpha_of([.., alpha]: Rgba) -> u8 {
    alpha
}

/// Composites `top` over `bottom`, by Porter and Duff's source-over operator.
#[inline(always)]
fn over(top: Rgba, bottom: Rgba) -> Rgba {
    match (alpha_of(top), alpha_of(bottom)) {
        (0, _) => bottom,
        (u8::MAX, _) | (_, 0) => top,
        (coverage, u8::MAX) => opaque(mix(colour_of(bottom), colour_of(top), coverage)),
        (coverage, below) => {
            let alpha = u16::from(coverage) + u16::from(below) * u16::from(255 - coverage) / 255;
            let share = u16::from(coverage) * 255 / alpha;
            with_alpha(mix(colour_of(bottom), colour_of(top), share as u8), alpha as u8)
        }
    }
}
