//! Points and rectangles in a picture, where x runs right and y runs down.

use std::ops::{Add, Mul, Sub};

/// The number of subpixels in a pixel, along each axis. Squares are positioned in whole subpixels, so that a cropped
/// picture matches that part of the whole exactly.
pub const SUBPIXELS: i64 = 256;

/// A point or a vector in a picture, in pixels. Pixel i spans the coordinates from i to i + 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PixelPoint {
    pub x: f64,
    pub y: f64,
}

impl PixelPoint {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    pub fn moved(self, right: f64, down: f64) -> Self {
        self + Self::new(right, down)
    }

    /// Returns the vector rotated a quarter turn anticlockwise, as seen in the picture.
    pub fn turned_left(self) -> Self {
        Self::new(self.y, -self.x)
    }

    /// Returns the point that is the fraction `part` of the way from this point to `other`.
    pub fn towards(self, other: Self, part: f64) -> Self {
        self + (other - self) * part
    }
}

impl Add for PixelPoint {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for PixelPoint {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for PixelPoint {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A point in a picture, in units of 1 / [`SUBPIXELS`] pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SubpixelPoint {
    pub x: i64,
    pub y: i64,
}

impl SubpixelPoint {
    #[inline]
    pub fn in_pixels(self) -> PixelPoint {
        PixelPoint::new(self.x as f64 / SUBPIXELS as f64, self.y as f64 / SUBPIXELS as f64)
    }

    /// Returns the column and the row of the pixel that contains this point.
    #[inline]
    pub fn pixel(self) -> (i64, i64) {
        (self.x.div_euclid(SUBPIXELS), self.y.div_euclid(SUBPIXELS))
    }
}

/// A rectangle of whole pixels. It includes `left` and `top`, and excludes `right` and `bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelRect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl PixelRect {
    /// Cuts the rectangle along the multiples of `side`, and returns the parts row by row.
    pub fn blocks(self, side: i64) -> impl Iterator<Item = Self> {
        let starts = move |low: i64, high: i64| (low.div_euclid(side) * side..high).step_by(side as usize);
        let block =
            move |left: i64, top: i64| Self { left, top, right: left + side, bottom: top + side }.intersect(self);
        let blocks = starts(self.top, self.bottom)
            .flat_map(move |top| starts(self.left, self.right).map(move |left| block(left, top)));
        blocks.filter(|block| !block.is_empty())
    }

    pub fn sized(width: u32, height: u32) -> Self {
        Self { left: 0, top: 0, right: width.into(), bottom: height.into() }
    }

    /// Returns the smallest rectangle of whole pixels that covers the box between two corners.
    pub fn covering(top_left: PixelPoint, bottom_right: PixelPoint) -> Self {
        Self {
            left: top_left.x.floor() as i64,
            top: top_left.y.floor() as i64,
            right: bottom_right.x.ceil() as i64,
            bottom: bottom_right.y.ceil() as i64,
        }
    }

    pub fn around(centre: PixelPoint, reach: f64) -> Self {
        Self::covering(centre.moved(-reach, -reach), centre.moved(reach, reach))
    }

    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn meets(self, other: Self) -> bool {
        !self.intersect(other).is_empty()
    }

    #[inline]
    pub fn contains(self, x: i64, y: i64) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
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

    pub fn centre(self) -> PixelPoint {
        PixelPoint::new((self.left + self.right) as f64 / 2.0, (self.top + self.bottom) as f64 / 2.0)
    }

    /// Clips the line from `from` to `to`, by Liang and Barsky's method. Returns the fractions of its length at which
    /// it enters and leaves the rectangle, or `None` if it misses.
    pub fn clip_line(self, from: PixelPoint, to: PixelPoint) -> Option<(f64, f64)> {
        let mut enter = 0.0f64;
        let mut leave = 1.0f64;
        for (start, end, edges) in [(from.x, to.x, [self.left, self.right]), (from.y, to.y, [self.top, self.bottom])] {
            let [low, high] = edges.map(|edge| edge as f64);
            if start == end {
                if !(low..=high).contains(&start) {
                    return None;
                }
                continue;
            }
            let [at_low, at_high] = [low, high].map(|edge| (edge - start) / (end - start));
            enter = enter.max(at_low.min(at_high));
            leave = leave.min(at_low.max(at_high));
        }
        (enter <= leave).then_some((enter, leave))
    }
}
