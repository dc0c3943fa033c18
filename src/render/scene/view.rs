//! Where the squares lie in a picture.

use super::{PixelPoint, PixelRect, SUBPIXELS, SubpixelPoint};
use crate::board::{Bounds, LAST_SHELL, Lattice, Point};

/// A view may look a little way past the board, but no further than sums of coordinates can be trusted.
const FURTHEST_COORDINATE: f64 = 1.04 * LAST_SHELL as f64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Pixels per square.
    pub scale: f64,
    /// The centre of the origin.
    pub origin: SubpixelPoint,
    pub lattice: Lattice,
    /// The pixels that show the board.
    pub area: PixelRect,
    /// Whether the scale stays put, so that lines can be fitted to the pixels.
    pub is_steady: bool,
}

impl View {
    /// The centre of a square.
    #[inline]
    pub fn place(&self, point: Point) -> SubpixelPoint {
        self.place_coordinates(point.coordinates())
    }

    /// As [`View::place`], for coordinates that need not be whole.
    #[inline]
    pub fn place_coordinates(&self, coordinates: (f64, f64)) -> SubpixelPoint {
        let (x, y) = self.lattice.project(coordinates);
        let scale = self.scale * SUBPIXELS as f64;
        SubpixelPoint { x: self.origin.x + (x * scale) as i64, y: self.origin.y - (y * scale) as i64 }
    }

    /// The centre of a square.
    #[inline]
    pub fn pixel(&self, point: Point) -> PixelPoint {
        self.place(point).in_pixels()
    }

    /// At another scale, with a place on the page, in squares, in the middle of the area.
    pub fn centred_on(self, (x, y): (f64, f64), scale: f64) -> Self {
        let origin = self.area.centre().moved(-x * scale, y * scale) * SUBPIXELS as f64;
        Self { scale, origin: SubpixelPoint { x: origin.x as i64, y: origin.y as i64 }, ..self }
    }

    /// Whether every square lies the same way on its pixels.
    pub fn is_on_whole_pixels(&self) -> bool {
        self.lattice.is_rectangular() && self.scale.fract() == 0.0
    }

    /// The longer side of the area, in pixels.
    pub fn side(&self) -> f64 {
        self.area.width().max(self.area.height()) as f64
    }

    /// Bounds that hold every square whose centre is in view.
    pub fn squares(&self) -> Bounds {
        self.squares_near(self.area, 0.0)
    }

    /// Bounds that hold every square whose centre is within `reach` pixels of `area`.
    pub fn squares_near(&self, area: PixelRect, reach: f64) -> Bounds {
        let origin = self.origin.in_pixels();
        let row_at =
            |pixel: i64, beyond: f64| (origin.y - pixel as f64 + beyond) / self.scale / self.lattice.row_height();
        let bottom = row_at(area.bottom, -reach);
        let top = row_at(area.top, reach);
        let left = (area.left as f64 - reach - origin.x) / self.scale - self.lattice.shear() * top;
        let right = (area.right as f64 + reach - origin.x) / self.scale - self.lattice.shear() * bottom;
        let whole = |value: f64| value.clamp(-FURTHEST_COORDINATE, FURTHEST_COORDINATE) as i32;
        Bounds {
            min: Point::new(whole(left.ceil()), whole(bottom.ceil())),
            max: Point::new(whole(right.floor()), whole(top.floor())),
        }
    }
}
