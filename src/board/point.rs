//! Lattice points and rectangles of them.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

/// The position of a square, or the move from one square to another. x runs right, and y runs up (up and to the right,
/// on hexagons).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub fn coordinates(self) -> (f64, f64) {
        (self.x.into(), self.y.into())
    }

    /// Returns the cross product, which is positive if `other` points to the left of `self`.
    #[inline]
    pub fn cross(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.y) - i64::from(self.y) * i64::from(other.x)
    }

    #[inline]
    pub fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    /// Returns the larger of |x| and |y|.
    pub fn reach(self) -> i32 {
        self.x.abs().max(self.y.abs())
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ORIGIN - self
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({},{})", self.x, self.y)
    }
}

/// A rectangle of squares, including both `min` and `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub const EVERYWHERE: Self = Self { min: Point::new(i32::MIN, i32::MIN), max: Point::new(i32::MAX, i32::MAX) };

    pub fn at(point: Point) -> Self {
        Self { min: point, max: point }
    }

    #[inline(always)]
    pub fn including(self, point: Point) -> Self {
        Self {
            min: Point::new(self.min.x.min(point.x), self.min.y.min(point.y)),
            max: Point::new(self.max.x.max(point.x), self.max.y.max(point.y)),
        }
    }

    #[inline(always)]
    pub fn including_all(self, points: &[Point]) -> Self {
        points.iter().fold(self, |bounds, &point| bounds.including(point))
    }

    pub fn widened(self, by: i32) -> Self {
        Self {
            min: Point::new(self.min.x.saturating_sub(by), self.min.y.saturating_sub(by)),
            max: Point::new(self.max.x.saturating_add(by), self.max.y.saturating_add(by)),
        }
    }

    /// Returns the squares that are in both rectangles, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = Point::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Point::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.min.x <= other.max.x && other.min.x <= self.max.x && self.min.y <= other.max.y && other.min.y <= self.max.y
    }

    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// Returns whether the line segment between the centres of `from` and `to` passes over any square of this
    /// rectangle.
    pub fn is_crossed_by(self, from: Point, to: Point) -> bool {
        let wide = |value: i32| i128::from(value);
        let dx = wide(to.x) - wide(from.x);
        let dy = wide(to.y) - wide(from.y);
        // Twice the cross product, for the centre of the rectangle and for its half diagonal.
        let centre = dx * (wide(self.min.y) + wide(self.max.y) - 2 * wide(from.y))
            - dy * (wide(self.min.x) + wide(self.max.x) - 2 * wide(from.x));
        let reach = dx.abs() * i128::from(self.height()) + dy.abs() * i128::from(self.width());
        self.meets(Self::at(from).including(to)) && centre.abs() < reach.max(1)
    }

    pub fn width(self) -> u64 {
        u64::from(self.max.x.abs_diff(self.min.x)) + 1
    }

    pub fn height(self) -> u64 {
        u64::from(self.max.y.abs_diff(self.min.y)) + 1
    }

    pub fn longer_side(self) -> u64 {
        self.width().max(self.height())
    }

    /// Returns the number of squares in the rectangle.
    pub fn area(self) -> u64 {
        self.width().saturating_mul(self.height())
    }

    pub fn corners(self) -> [Point; 4] {
        [self.min, Point::new(self.max.x, self.min.y), self.max, Point::new(self.min.x, self.max.y)]
    }

    /// Returns the squares of the rectangle, row by row from the bottom.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Point::new(x, y)))
    }
}
