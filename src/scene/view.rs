//! Where the squares lie in a picture.

use crate::board::{Bounds, Point};
use crate::track::Moment;

/// Places are held in whole 256ths of a pixel, so that a crop is exactly a part of the whole.
pub const UNIT: i64 = 256;

/// The distance between rows of hexagons.
const HEX_ROW: f64 = 0.866_025_403_784_438_6;

/// A rectangle of pixels. The right and bottom edges are outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Area {
    pub fn sized(width: u32, height: u32) -> Self {
        Self { left: 0, top: 0, right: width.into(), bottom: height.into() }
    }

    /// The pixels that a shape with these extremes may touch.
    pub fn around(left: f64, top: f64, right: f64, bottom: f64) -> Self {
        Self {
            left: left.floor() as i64,
            top: top.floor() as i64,
            right: right.ceil() as i64,
            bottom: bottom.ceil() as i64,
        }
    }

    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    #[inline]
    pub fn shifted(self, x: i64, y: i64) -> Self {
        Self { left: self.left + x, top: self.top + y, right: self.right + x, bottom: self.bottom + y }
    }

    pub fn widened(self, by: i64) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub fn width(self) -> usize {
        (self.right - self.left).max(0) as usize
    }

    pub fn height(self) -> usize {
        (self.bottom - self.top).max(0) as usize
    }
}

/// The extremes of some squares' centres as they are drawn, in squares, with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub left: f64,
    pub right: f64,
    pub bottom: f64,
    pub top: f64,
}

impl Extent {
    pub fn of_window(window: Bounds, hex: bool) -> Self {
        let ((left, bottom), (right, top)) = (project(window.min, hex), project(window.max, hex));
        Self { left, right, bottom, top }
    }

    /// The path so far, with some more squares.
    pub fn of_walk(moment: &Moment, more: impl IntoIterator<Item = Point>, hex: bool) -> Self {
        let mut extent = Self::of_window(moment.bounds, hex);
        if hex {
            (extent.left, extent.right) = (moment.hex_across.0 as f64 / 2.0, moment.hex_across.1 as f64 / 2.0);
        }
        more.into_iter().map(|point| project(point, hex)).fold(extent, |extent, (x, y)| Self {
            left: extent.left.min(x),
            right: extent.right.max(x),
            bottom: extent.bottom.min(y),
            top: extent.top.max(y),
        })
    }

    /// The width and height, the squares' own included.
    pub fn span(self) -> (f64, f64) {
        (self.right - self.left + 1.0, self.top - self.bottom + 1.0)
    }

    pub fn centre(self) -> (f64, f64) {
        ((self.left + self.right) / 2.0, (self.bottom + self.top) / 2.0)
    }
}

#[inline]
pub fn project(point: Point, hex: bool) -> (f64, f64) {
    project_between((point.x.into(), point.y.into()), hex)
}

#[inline]
fn project_between((x, y): (f64, f64), hex: bool) -> (f64, f64) {
    if hex { (x + y / 2.0, y * HEX_ROW) } else { (x, y) }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Pixels per square.
    pub scale: f64,
    /// The centre of the origin, in [`UNIT`]s from the top left.
    pub origin: (i64, i64),
    pub hex: bool,
    /// The pixels that show the board.
    pub area: Area,
    /// Whether the scale stays put, so that lines can be fitted to the pixels.
    pub steady: bool,
}

impl View {
    /// The centre of a square, in [`UNIT`]s.
    #[inline]
    pub fn place(&self, point: Point) -> (i64, i64) {
        self.place_between((point.x.into(), point.y.into()))
    }

    /// As [`View::place`], for coordinates that need not be whole.
    #[inline]
    pub fn place_between(&self, coordinates: (f64, f64)) -> (i64, i64) {
        let ((x, y), scale) = (project_between(coordinates, self.hex), self.scale * UNIT as f64);
        (self.origin.0 + (x * scale) as i64, self.origin.1 - (y * scale) as i64)
    }

    /// The centre of a square, in pixels.
    #[inline]
    pub fn pixel(&self, point: Point) -> (f64, f64) {
        let (x, y) = self.place(point);
        (x as f64 / UNIT as f64, y as f64 / UNIT as f64)
    }

    /// The longer side of the area, in pixels.
    pub fn side(&self) -> f64 {
        self.area.width().max(self.area.height()) as f64
    }

    /// Bounds that hold every square whose centre is within `reach` pixels of `area`.
    pub fn squares_near(&self, area: Area, reach: f64) -> Bounds {
        let origin = (self.origin.0 as f64 / UNIT as f64, self.origin.1 as f64 / UNIT as f64);
        let x = |pixel: i64, side: f64| (pixel as f64 + side * reach - origin.0) / self.scale;
        let y = |pixel: i64, side: f64| {
            (origin.1 - pixel as f64 + side * reach) / self.scale / if self.hex { HEX_ROW } else { 1.0 }
        };
        let (bottom, top) = (y(area.bottom, -1.0), y(area.top, 1.0));
        let slant = if self.hex { 0.5 } else { 0.0 };
        let (left, right) = (x(area.left, -1.0) - slant * top, x(area.right, 1.0) - slant * bottom);
        let whole = |value: f64| value.clamp(-1.04e9, 1.04e9) as i32;
        Bounds {
            min: Point::new(whole(left.ceil()), whole(bottom.ceil())),
            max: Point::new(whole(right.floor()), whole(top.floor())),
        }
    }
}
