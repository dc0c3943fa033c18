//! Where the squares lie in a picture.

use super::{PixelPoint, PixelRect, SUBPIXELS, SubpixelPoint};
use crate::board::{Bounds, LAST_SHELL, Lattice, Point, Projection};

/// A view may look a little way past the board, but no further than sums of coordinates can be trusted.
const FURTHEST_COORDINATE: f64 = 1.04 * LAST_SHELL as f64;

/// What is on a square is left out if its centre is within this share of a square of the edge.
const EDGE_CLEARANCE: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Pixels per square.
    pub scale: f64,
    /// The centre of the origin.
    pub origin: SubpixelPoint,
    pub projection: Projection,
    /// The pixels that show the board.
    pub area: PixelRect,
    /// Whether the scale stays put, so that lines can be fitted to the pixels.
    pub is_steady: bool,
}

impl View {
    #[inline]
    pub fn lattice(&self) -> Lattice {
        self.projection.lattice
    }

    /// The pixels from one square to the one that is a leap away.
    pub fn vector(&self, leap: Point) -> PixelPoint {
        let (right, up) = self.projection.project(leap.coordinates());
        // Adding 0 turns -0 into 0.
        PixelPoint::new(right * self.scale + 0.0, 0.0 - up * self.scale)
    }

    /// The centre of a square.
    #[inline]
    pub fn place(&self, point: Point) -> SubpixelPoint {
        self.place_coordinates(point.coordinates())
    }

    /// As [`View::place`], for coordinates that need not be whole.
    #[inline]
    pub fn place_coordinates(&self, coordinates: (f64, f64)) -> SubpixelPoint {
        let (x, y) = self.projection.project(coordinates);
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

    /// Whether a square with this centre has room for its number or its mark. Under a moving camera those slide in and out.
    #[inline]
    pub fn shows_what_is_on(&self, centre: PixelPoint) -> bool {
        let clear_of_the_edge = self.area.widened(-(EDGE_CLEARANCE * self.scale) as i64);
        !self.is_steady || clear_of_the_edge.contains(centre.x as i64, centre.y as i64)
    }

    /// Whether every square lies the same way on its pixels.
    pub fn is_on_whole_pixels(&self) -> bool {
        self.lattice().is_rectangular() && self.scale.fract() == 0.0
    }

    /// Returns how many squares have the area of one pixel.
    pub fn squares_per_pixel(&self) -> f64 {
        1.0 / (self.scale * self.scale * self.lattice().row_height())
    }

    /// Returns whether some squares must share a pixel.
    pub fn shrinks(&self) -> bool {
        self.scale * self.lattice().row_height() < 1.0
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
        let [left, right] = [area.left as f64 - reach, area.right as f64 + reach].map(|x| (x - origin.x) / self.scale);
        let [top, bottom] = [area.top as f64 - reach, area.bottom as f64 + reach].map(|y| (origin.y - y) / self.scale);
        let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
        let corners = corners.map(|corner| self.projection.coordinates_at(corner));
        let whole = |value: f64| value.clamp(-FURTHEST_COORDINATE, FURTHEST_COORDINATE) as i32;
        let least = |values: [f64; 4]| whole(values.into_iter().fold(f64::INFINITY, f64::min).ceil());
        let greatest = |values: [f64; 4]| whole(values.into_iter().fold(f64::NEG_INFINITY, f64::max).floor());
        let xs = corners.map(|(x, _)| x);
        let ys = corners.map(|(_, y)| y);
        Bounds { min: Point::new(least(xs), least(ys)), max: Point::new(greatest(xs), greatest(ys)) }
    }
}
