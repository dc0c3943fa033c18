//! Where the squares lie in a picture.

use super::{PixelPoint, PixelRect, SUBPIXELS, SubpixelPoint};
use crate::board::{Bounds, LAST_SHELL, Lattice, Point, Projection};

/// The largest board coordinate that a view reports. It is a little past the edge of the board, but small enough that
/// sums of coordinates cannot overflow.
const FURTHEST_COORDINATE: f64 = 1.04 * LAST_SHELL as f64;

/// In a steady view, a square's number or marker is left out if its centre is closer than this fraction of a square to
/// the edge of the view.
const EDGE_CLEARANCE: f64 = 0.3;

/// The mapping from the squares of the board to the pixels of a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Pixels per square.
    pub scale: f64,
    /// The position in the picture of the centre of the square (0, 0).
    pub origin: SubpixelPoint,
    pub projection: Projection,
    /// The part of the picture that shows the board.
    pub area: PixelRect,
    /// Whether the view is fixed, so that lines can be aligned with the pixels. It is false for a camera that moves or
    /// zooms.
    pub is_steady: bool,
}

impl View {
    #[inline]
    pub fn lattice(&self) -> Lattice {
        self.projection.lattice
    }

    /// Returns the offset, in pixels, between two squares that are `leap` apart on the board.
    pub fn vector(&self, leap: Point) -> PixelPoint {
        let (right, up) = self.projection.project(leap.coordinates());
        // Adding 0 turns -0 into 0.
        PixelPoint::new(right * self.scale + 0.0, 0.0 - up * self.scale)
    }

    /// Returns the centre of the square `point`, in subpixels.
    #[inline]
    pub fn place(&self, point: Point) -> SubpixelPoint {
        self.place_coordinates(point.coordinates())
    }

    /// Like [`View::place`], but for board coordinates that need not be integers.
    #[inline]
    pub fn place_coordinates(&self, coordinates: (f64, f64)) -> SubpixelPoint {
        let (x, y) = self.projection.project(coordinates);
        let scale = self.scale * SUBPIXELS as f64;
        SubpixelPoint { x: self.origin.x + (x * scale) as i64, y: self.origin.y - (y * scale) as i64 }
    }

    /// Returns the centre of the square `point`, in pixels.
    #[inline]
    pub fn pixel(&self, point: Point) -> PixelPoint {
        self.place(point).in_pixels()
    }

    /// Returns this view at the given `scale`, centred on (x, y). Those coordinates are already projected onto the
    /// page, and are measured in squares with y up.
    pub fn centred_on(self, (x, y): (f64, f64), scale: f64) -> Self {
        let origin = self.area.centre().moved(-x * scale, y * scale) * SUBPIXELS as f64;
        Self { scale, origin: SubpixelPoint { x: origin.x as i64, y: origin.y as i64 }, ..self }
    }

    /// Returns this view with its area and its squares moved by whole pixels.
    pub fn shifted(self, right: i64, down: i64) -> Self {
        let origin = SubpixelPoint { x: self.origin.x + right * SUBPIXELS, y: self.origin.y + down * SUBPIXELS };
        Self { origin, area: self.area.shifted(right, down), ..self }
    }

    /// Returns whether a square at `centre` is far enough inside the view for its number or mark to be drawn. It is
    /// always true under a moving camera, where those slide in and out.
    #[inline]
    pub fn shows_what_is_on(&self, centre: PixelPoint) -> bool {
        let clear_of_the_edge = self.area.widened(-(EDGE_CLEARANCE * self.scale) as i64);
        !self.is_steady || clear_of_the_edge.contains(centre.x as i64, centre.y as i64)
    }

    /// Returns whether every square has the same alignment to the pixels, which needs a rectangular lattice and an
    /// integer scale.
    pub fn is_on_whole_pixels(&self) -> bool {
        self.lattice().is_rectangular() && self.scale.fract() == 0.0
    }

    /// Returns the area of one pixel divided by the area of one square.
    pub fn squares_per_pixel(&self) -> f64 {
        1.0 / (self.scale * self.scale * self.lattice().row_height())
    }

    /// Returns whether the rows of squares are less than a pixel apart, so that squares share pixels.
    pub fn shrinks(&self) -> bool {
        self.scale * self.lattice().row_height() < 1.0
    }

    /// Returns the longer side of the view's area, in pixels.
    pub fn side(&self) -> f64 {
        self.area.width().max(self.area.height()) as f64
    }

    /// Returns bounds that hold every square whose centre is in view.
    pub fn squares(&self) -> Bounds {
        self.squares_near(self.area, 0.0)
    }

    /// Returns bounds that hold every square whose centre is within `reach` pixels of `area`.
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
