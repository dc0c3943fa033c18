//! A horizontal band of a picture's pixels, which the painters draw on.

use super::Pixel;
use crate::render::scene::PixelRect;

/// A mutable horizontal band of a picture, which is addressed in the coordinates of the whole picture.
pub struct Canvas<'a, P> {
    pub pixels: &'a mut [P],
    pub width: usize,
    /// The y coordinate, in the whole picture, of the band's first row.
    pub top: i64,
}

impl<'a, P: Pixel> Canvas<'a, P> {
    pub fn new(pixels: &'a mut [P], width: u32, top: usize) -> Self {
        Self { pixels, width: width as usize, top: top as i64 }
    }

    pub fn area(&self) -> PixelRect {
        let rows = self.pixels.len() / self.width;
        PixelRect { left: 0, top: self.top, right: self.width as i64, bottom: self.top + rows as i64 }
    }

    /// Returns the index into `pixels` of the picture's pixel (x, y), which must lie in the band.
    #[inline]
    pub fn index(&self, x: i64, y: i64) -> usize {
        (y - self.top) as usize * self.width + x as usize
    }

    /// Returns the `length` pixels of row `y` that begin at column `x`.
    #[inline]
    pub fn run(&mut self, x: i64, y: i64, length: usize) -> &mut [P] {
        let start = self.index(x, y);
        &mut self.pixels[start..start + length]
    }

    /// Calls `change` on each pixel of `area`, which must lie within the band.
    #[inline]
    pub fn for_each(&mut self, area: PixelRect, mut change: impl FnMut(&mut P)) {
        if !area.is_empty() {
            (area.top..area.bottom).for_each(|y| self.run(area.left, y, area.width()).iter_mut().for_each(&mut change));
        }
    }

    #[inline]
    pub fn fill(&mut self, area: PixelRect, ink: P) {
        self.for_each(area, |pixel| *pixel = ink);
    }
}
