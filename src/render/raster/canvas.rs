//! A band of pixels.

use super::Pixel;
use crate::render::scene::PixelRect;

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

    pub fn area(&self) -> PixelRect {
        let rows = self.pixels.len() / self.width;
        PixelRect { left: 0, top: self.top, right: self.width as i64, bottom: self.top + rows as i64 }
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
