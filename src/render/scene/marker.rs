//! Markers: the shape that a mark draws on each of its squares.

use super::{PixelPoint, PixelRect, Rgb, Shape, Symbol};
use crate::board::Lattice;

/// The number of pixels added to the radius of a hexagonal cell, so that neighbours overlap. Otherwise their
/// anti-aliased edges would leave seams.
const HEXAGON_OVERLAP: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkerShape {
    Dot(Symbol),
    Ring,
    Cell,
    Cross,
}

impl MarkerShape {
    pub const DOT: Self = Self::Dot(Symbol::Disc);

    pub const NAMES: [(&str, Self); 4] =
        [("dot", Self::DOT), ("ring", Self::Ring), ("cell", Self::Cell), ("cross", Self::Cross)];

    /// The width of a cross's lines, as a fraction of its radius. They are never drawn thinner than a pixel.
    pub const CROSS_WIDTH: f64 = 0.45;

    /// Returns whether the shape is solid, so that it hides the centre of its square.
    pub fn is_filled(self) -> bool {
        matches!(self, Self::Dot(_) | Self::Cell)
    }

    /// Returns the word in [`Self::NAMES`] for this shape. Dots of every symbol are called "dot".
    pub fn name(self) -> &'static str {
        match self {
            Self::Dot(_) => "dot",
            Self::Ring => "ring",
            Self::Cell => "cell",
            Self::Cross => "cross",
        }
    }
}

/// The colours and the shape of a mark's markers.
#[derive(Clone, Copy)]
pub struct MarkerLook {
    pub colour: Rgb,
    pub outline: Rgb,
    pub shape: MarkerShape,
}

/// The shape and the size of the symbol that a mark draws on one square. Sizes are in pixels.
#[derive(Clone, Copy)]
pub struct Marker {
    pub shape: MarkerShape,
    pub lattice: Lattice,
    /// The radius of the marker in pixels, which is about half its width without its outline.
    pub radius: f64,
    pub outline: f64,
}

impl Marker {
    /// Returns the marker with its radius and its outline multiplied by `factor`.
    pub fn scaled(self, factor: f64) -> Self {
        Self { radius: self.radius * factor, outline: self.outline * factor, ..self }
    }

    /// Emits the shapes that draw the marker at `centre`: first its outline, and then its body.
    pub fn draw(self, centre: PixelPoint, colour: Rgb, outline_colour: Rgb, emit: &mut impl FnMut(Shape)) {
        self.draw_outline(centre, outline_colour, emit);
        self.draw_body(centre, colour, emit);
    }

    pub fn draw_body(self, centre: PixelPoint, colour: Rgb, emit: &mut impl FnMut(Shape)) {
        self.draw_widened(0.0, centre, colour, emit);
    }

    pub fn draw_outline(self, centre: PixelPoint, colour: Rgb, emit: &mut impl FnMut(Shape)) {
        if self.outline > 0.0 {
            self.draw_widened(self.outline, centre, colour, emit);
        }
        if self.outline > 0.0 && self.shape == MarkerShape::Ring {
            self.draw_widened(-self.outline / Symbol::RING_HOLE, centre, colour, emit);
        }
    }

    fn draw_widened(self, widening: f64, centre: PixelPoint, colour: Rgb, emit: &mut impl FnMut(Shape)) {
        let radius = self.radius + widening;
        match self.shape {
            MarkerShape::Dot(symbol) => emit(Shape::Dot { centre, radius, symbol, colour }),
            MarkerShape::Ring => emit(Shape::Dot { centre, radius, symbol: Symbol::Ring, colour }),
            MarkerShape::Cell if self.lattice.is_rectangular() || radius < 1.0 => {
                let edges = [centre.x - radius, centre.y - radius, centre.x + radius, centre.y + radius];
                let [left, top, right, bottom] = edges.map(|edge| (edge + 0.5).floor() as i64);
                emit(Shape::Rectangle { area: PixelRect { left, top, right, bottom }, colour });
            }
            MarkerShape::Cell => {
                emit(Shape::Dot { centre, radius: radius + HEXAGON_OVERLAP, symbol: Symbol::Hexagon, colour });
            }
            MarkerShape::Cross => {
                let width = (MarkerShape::CROSS_WIDTH * self.radius).max(1.0) + 2.0 * widening;
                for down in [self.radius, -self.radius] {
                    let arm = PixelPoint::new(self.radius, down);
                    emit(Shape::Line { from: centre - arm, to: centre + arm, width, colour });
                }
            }
        }
    }
}
