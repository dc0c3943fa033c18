//! A finished picture that is one part of a sheet.
//!
//! A sheet may have thousands of walks, so a panel keeps what its own scene drew, and not the steps.

use super::{PixelPoint, PixelRect, Rgb, Shape};

pub struct Panel {
    pub width: u32,
    pub height: u32,
    /// The red, green, blue and alpha of each pixel. It is empty if no output has pixels.
    pub pixels: Vec<[u8; 4]>,
    /// The drawing orders, from the panel's own top left corner. It is empty if no output is an SVG or a PDF.
    pub orders: Vec<DrawingOrder>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LineEnds {
    Round,
    Square,
}

/// One call that a vector format receives.
pub enum DrawingOrder {
    BeginLayer { clip: PixelRect, ends: LineEnds },
    Shape(Shape),
    DotOfAStep { centre: PixelPoint, radius: f64, colour: Rgb },
    Cell { corners: Box<[PixelPoint]>, colour: Rgb },
}
