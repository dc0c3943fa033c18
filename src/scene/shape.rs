//! The few shapes that everything but the traces is made of.

use super::{PixelPoint, PixelRect, Rgb, font};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Disc,
    Square,
    Diamond,
}

impl Symbol {
    /// The corners for a radius of 1, sized to look as heavy as the disc. A disc has none.
    pub fn corners(self) -> Option<[PixelPoint; 4]> {
        let first = match self {
            Self::Disc => return None,
            Self::Square => [(0.9, 0.9), (-0.9, 0.9), (-0.9, -0.9), (0.9, -0.9)],
            Self::Diamond => [(1.25, 0.0), (0.0, 1.25), (-1.25, 0.0), (0.0, -1.25)],
        };
        Some(first.map(|(x, y)| PixelPoint::new(x, y)))
    }
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// With round ends.
    Line {
        from: PixelPoint,
        to: PixelPoint,
        width: f64,
        colour: Rgb,
    },
    Dot {
        centre: PixelPoint,
        radius: f64,
        symbol: Symbol,
        colour: Rgb,
    },
    Rectangle {
        area: PixelRect,
        colour: Rgb,
    },
    /// `start` is the left end of the baseline.
    Text {
        start: PixelPoint,
        size: f64,
        text: String,
        colour: Rgb,
    },
}

impl Shape {
    /// Text whose digits are centred on the height of `at`. `anchor` is 0 to start there, and 1 to end there.
    pub fn text(at: PixelPoint, anchor: f64, size: f64, text: String, colour: Rgb) -> Self {
        let start = at.moved(-anchor * size * font::width(&text), size * font::DIGIT_HEIGHT / 2.0);
        Self::Text { start, size, text, colour }
    }
}
