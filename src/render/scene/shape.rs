//! The primitive shapes from which marks, grids and text are drawn.

use super::{PixelPoint, PixelRect, Rgb, font};

/// The shape of a dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Disc,
    Ring,
    Square,
    Diamond,
    /// A hexagon with a corner at the top. Its radius is half its width.
    Hexagon,
}

// The corners of the polygons, for a radius of 1. The square and the diamond are sized to look as heavy as the disc.
const SQUARE: [(f64, f64); 4] = [(0.9, 0.9), (-0.9, 0.9), (-0.9, -0.9), (0.9, -0.9)];
const DIAMOND: [(f64, f64); 4] = [(1.25, 0.0), (0.0, 1.25), (-1.25, 0.0), (0.0, -1.25)];
const HEXAGON: [(f64, f64); 6] =
    [(1.0, 0.5774), (0.0, 1.1547), (-1.0, 0.5774), (-1.0, -0.5774), (0.0, -1.1547), (1.0, -0.5774)];

impl Symbol {
    /// The radius of a ring's hole, as a fraction of its outer radius.
    pub const RING_HOLE: f64 = 0.74;

    /// Returns the corners of the symbol for a radius of 1, in order around its centre, or `None` for a round symbol.
    pub fn corners(self) -> Option<&'static [(f64, f64)]> {
        match self {
            Self::Disc | Self::Ring => None,
            Self::Square => Some(&SQUARE),
            Self::Diamond => Some(&DIAMOND),
            Self::Hexagon => Some(&HEXAGON),
        }
    }
}

/// A drawing primitive. Its positions and sizes are in pixels.
#[derive(Clone, Debug)]
pub enum Shape {
    /// A straight line. Its ends are round, unless it is in a vector layer that has square ends.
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
    /// One line of text. `start` is the left end of its baseline, and `size` is the font size.
    Text {
        start: PixelPoint,
        size: f64,
        text: String,
        colour: Rgb,
    },
}

impl Shape {
    /// Returns the lines that draw a circle. They are too short to be seen as straight.
    pub fn ring(centre: PixelPoint, radius: f64, width: f64, colour: Rgb) -> impl Iterator<Item = Self> {
        let pieces = (6.0 * radius.sqrt()).ceil().max(16.0);
        let corner = move |piece: u32| {
            let (sin, cos) = (std::f64::consts::TAU * f64::from(piece) / pieces).sin_cos();
            centre.moved(radius * cos, radius * sin)
        };
        (0..pieces as u32).map(move |piece| Self::Line { from: corner(piece), to: corner(piece + 1), width, colour })
    }

    /// Returns four rectangles that form a border, `width` pixels thick, just outside `area`.
    pub fn border(area: PixelRect, width: i64, colour: Rgb) -> [Self; 4] {
        let outer = area.widened(width);
        let bars = [
            PixelRect { bottom: area.top, ..outer },
            PixelRect { top: area.bottom, ..outer },
            PixelRect { right: area.left, ..outer },
            PixelRect { left: area.right, ..outer },
        ];
        bars.map(|area| Self::Rectangle { area, colour })
    }

    /// Returns the shape moved right and down by whole pixels.
    pub fn shifted(&self, right: i64, down: i64) -> Self {
        let mut shape = self.clone();
        let offset = PixelPoint::new(right as f64, down as f64);
        match &mut shape {
            Self::Line { from, to, .. } => (*from, *to) = (*from + offset, *to + offset),
            Self::Dot { centre: point, .. } | Self::Text { start: point, .. } => *point = *point + offset,
            Self::Rectangle { area, .. } => *area = area.shifted(right, down),
        }
        shape
    }

    /// Returns a text shape whose digits are centred vertically on `at`. `anchor` is 0 for text that starts at `at`,
    /// 0.5 to centre it there, and 1 to end there.
    pub fn text(at: PixelPoint, anchor: f64, size: f64, text: String, colour: Rgb) -> Self {
        let start = at.moved(-anchor * size * font::width(&text), size * font::DIGIT_HEIGHT / 2.0);
        Self::Text { start, size, text, colour }
    }
}
