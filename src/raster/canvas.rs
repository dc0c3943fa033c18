//! A band of pixels, and the two kinds of pixel.

use super::Palette;
use crate::recipe::Rgb;
use crate::scene::Area;
use crate::scene::shape::mix;

/// Red, green, blue and alpha, not premultiplied.
pub type Rgba = [u8; 4];

pub struct Canvas<'a, P> {
    pub pixels: &'a mut [P],
    pub width: usize,
    /// The picture's row that is the band's first.
    pub top: i64,
}

impl<'a, P: Pixel> Canvas<'a, P> {
    pub fn new(pixels: &'a mut [P], width: u32, top: usize) -> Self {
        Self { pixels, width: width as usize, top: top as i64 }
    }

    pub fn area(&self) -> Area {
        Area {
            left: 0,
            top: self.top,
            right: self.width as i64,
            bottom: self.top + (self.pixels.len() / self.width) as i64,
        }
    }

    /// The index of a pixel that is in the band.
    #[inline]
    pub fn index(&self, x: i64, y: i64) -> usize {
        (y - self.top) as usize * self.width + x as usize
    }

    /// `length` pixels of a row, from (x, y).
    #[inline]
    pub fn run(&mut self, x: i64, y: i64, length: usize) -> &mut [P] {
        let start = self.index(x, y);
        &mut self.pixels[start..start + length]
    }

    /// Calls `change` on each pixel of an area within the band.
    #[inline]
    pub fn for_each(&mut self, area: Area, mut change: impl FnMut(&mut P)) {
        if !area.is_empty() {
            (area.top..area.bottom).for_each(|y| self.run(area.left, y, area.width()).iter_mut().for_each(&mut change));
        }
    }
}

/// `cover` is how much of a pixel a shape covers, out of 255.
pub trait Pixel: Copy + PartialEq + Send + Sync + 'static {
    const BLANK: Self;

    /// A pixel of the path.
    fn of_level(level: usize, ramp: &[Rgb]) -> Self;

    /// Adds the edge of a step. Where steps meet, their covers are not added, or joints would swell.
    fn stroke(&mut self, ink: Self, cover: u8);

    /// Fills a pixel faintly, unless the path already covers more of it.
    fn wash(&mut self, ink: Self, cover: u8);

    fn paint_under(&mut self, colour: Rgb, cover: u8, palette: &Palette);

    fn paint_over(&mut self, colour: Rgb, cover: u8, palette: &Palette);

    fn lay_on_background(pixels: &mut [Self], background: Option<Rgb>);

    fn to_index(self, palette: &Palette) -> u8;

    fn of_index(index: u8, palette: &Palette) -> Self;
}

/// An index into a [`Palette`].
impl Pixel for u8 {
    const BLANK: Self = 0;

    #[inline]
    fn of_level(level: usize, _: &[Rgb]) -> Self {
        level as u8 + 1
    }

    #[inline]
    fn stroke(&mut self, ink: Self, cover: u8) {
        if cover >= 128 {
            *self = ink;
        }
    }

    fn wash(&mut self, ink: Self, cover: u8) {
        self.stroke(ink, cover);
    }

    fn paint_under(&mut self, colour: Rgb, cover: u8, palette: &Palette) {
        if *self == Self::BLANK {
            self.paint_over(colour, cover, palette);
        }
    }

    #[inline]
    fn paint_over(&mut self, colour: Rgb, cover: u8, palette: &Palette) {
        *self = palette.nearest(over(with_alpha(colour, cover), Rgba::of_index(*self, palette)));
    }

    fn lay_on_background(_: &mut [Self], _: Option<Rgb>) {}

    #[inline]
    fn to_index(self, _: &Palette) -> u8 {
        self
    }

    #[inline]
    fn of_index(index: u8, _: &Palette) -> Self {
        index
    }
}

impl Pixel for Rgba {
    const BLANK: Self = [0; 4];

    #[inline]
    fn of_level(level: usize, ramp: &[Rgb]) -> Self {
        with_alpha(ramp[level], u8::MAX)
    }

    #[inline]
    fn stroke(&mut self, ink: Self, cover: u8) {
        *self = match self[3] {
            alpha if cover >= alpha => with_alpha(colour_of(ink), cover),
            alpha => with_alpha(
                mix(colour_of(*self), colour_of(ink), (u16::from(cover) * 255 / u16::from(alpha)) as u8),
                alpha,
            ),
        };
    }

    #[inline]
    fn wash(&mut self, ink: Self, cover: u8) {
        if cover >= self[3] {
            *self = with_alpha(colour_of(ink), cover);
        }
    }

    fn paint_under(&mut self, colour: Rgb, cover: u8, _: &Palette) {
        *self = over(*self, with_alpha(colour, cover));
    }

    #[inline]
    fn paint_over(&mut self, colour: Rgb, cover: u8, _: &Palette) {
        *self = over(with_alpha(colour, cover), *self);
    }

    fn lay_on_background(pixels: &mut [Self], background: Option<Rgb>) {
        if let Some(background) = background {
            pixels.iter_mut().for_each(|pixel| *pixel = over(*pixel, with_alpha(background, u8::MAX)));
        }
    }

    #[inline]
    fn to_index(self, palette: &Palette) -> u8 {
        palette.nearest(self)
    }

    #[inline]
    fn of_index(index: u8, palette: &Palette) -> Self {
        palette.colours[usize::from(index)]
    }
}

#[inline]
pub fn with_alpha([red, green, blue]: Rgb, alpha: u8) -> Rgba {
    [red, green, blue, alpha]
}

#[inline]
pub fn colour_of([red, green, blue, _]: Rgba) -> Rgb {
    [red, green, blue]
}

#[inline]
fn over(top: Rgba, bottom: Rgba) -> Rgba {
    match (top[3], bottom[3]) {
        (0, _) => bottom,
        (u8::MAX, _) | (_, 0) => top,
        (cover, u8::MAX) => with_alpha(mix(colour_of(bottom), colour_of(top), cover), u8::MAX),
        (cover, below) => {
            let alpha = u16::from(cover) + u16::from(below) * u16::from(255 - cover) / 255;
            with_alpha(mix(colour_of(bottom), colour_of(top), (u16::from(cover) * 255 / alpha) as u8), alpha as u8)
        }
    }
}
