//! The size of a picture on paper.

pub const POINTS_PER_INCH: f64 = 72.0;
pub const MILLIMETRES_PER_INCH: f64 = 25.4;
/// Acrobat's limit for a side of a page, in inches.
pub const MAX_PAGE_INCHES: f64 = 200.0;

/// The conversion between the pixels of a picture and lengths on paper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PrintSize {
    pub dpi: u16,
    /// The width and the height that the user requested, in inches, or `None` if no size was given in units of length.
    /// If only the longer side was given, both entries hold it.
    pub asked_inches: Option<[f64; 2]>,
}

impl PrintSize {
    /// Returns the nearest whole number of pixels to a length.
    pub fn pixels(self, inches: f64) -> f64 {
        (inches * f64::from(self.dpi)).round()
    }

    /// Returns the width and the height of a picture in inches. A side that was asked for has exactly that length,
    /// though its pixels were rounded.
    pub fn inches(self, width: u32, height: u32) -> [f64; 2] {
        let pixels = [width, height].map(f64::from);
        std::array::from_fn(|side| match self.asked_inches {
            Some(asked) if self.pixels(asked[side]) == pixels[side] => asked[side],
            _ => pixels[side] / f64::from(self.dpi),
        })
    }

    pub fn pixels_per_metre(self) -> u32 {
        (f64::from(self.dpi) * 1000.0 / MILLIMETRES_PER_INCH).round() as u32
    }
}
