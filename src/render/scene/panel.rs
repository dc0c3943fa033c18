//! A finished picture that is one part of a sheet.
//!
//! A sheet may have thousands of walks, so a panel keeps what its own scene drew, and not the steps.

use super::{PixelPoint, PixelRect, Rgb, Shape};

/// One finished picture within a sheet (a grid of pictures), as pixels, as vector drawing commands, or as both.
pub struct Panel {
    pub width: u32,
    pub height: u32,
    /// The red, green, blue and alpha of each pixel, row by row. It is empty if no output is in a raster format.
    pub pixels: Vec<[u8; 4]>,
    /// The vector drawing commands, relative to the panel's top left corner. It is empty if no output is an SVG or a
    /// PDF.
    pub orders: Vec<DrawingOrder>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LineEnds {
    Round,
    Square,
}

/// One recorded drawing command for a vector format.
pub enum DrawingOrder {
    BeginLayer { clip: PixelRect, ends: LineEnds },
    Shape(Shape),
    DotOfAStep { centre: PixelPoint, radius: f64, colour: Rgb },
    Cell { corners: Box<[PixelPoint]>, colour: Rgb },
}
