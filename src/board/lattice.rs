//! The two lattices: their metric, their projection onto the page, and their symmetries.

use super::Point;
use std::cmp::Ordering;

/// √3 / 2.
const HEX_ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;

const THIRD: f64 = 1.0 / 3.0;
const SQUARE_CORNERS: [(f64, f64); 4] = [(0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)];
const HEXAGON_CORNERS: [(f64, f64); 6] = [
    (THIRD, THIRD),
    (-THIRD, 2.0 * THIRD),
    (-2.0 * THIRD, THIRD),
    (-THIRD, -THIRD),
    (THIRD, -2.0 * THIRD),
    (2.0 * THIRD, -THIRD),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lattice {
    Square,
    /// (1,0) is east and (0,1) north-east.
    Hex,
}

impl Lattice {
    /// Whether rows and columns meet at right angles, so that squares can be fitted to pixels.
    #[inline]
    pub fn is_rectangular(self) -> bool {
        match self {
            Self::Square => true,
            Self::Hex => false,
        }
    }

    /// The true squared length of a move.
    #[inline(always)]
    pub fn length_squared(self, leap: Point) -> u64 {
        let x = i64::from(leap.x);
        let y = i64::from(leap.y);
        let cross_term = match self {
            Self::Square => 0,
            Self::Hex => x * y,
        };
        (x * x + y * y + cross_term) as u64
    }

    /// The least squared length of a move that goes at least this far in x and in y, either way.
    #[inline]
    pub fn least_length_squared(self, leap: Point) -> u64 {
        match self {
            Self::Square => self.length_squared(leap),
            Self::Hex => u64::from(leap.reach().unsigned_abs()).pow(2) * 3 / 4,
        }
    }

    /// No move of this squared length goes further in x or in y.
    #[inline]
    pub fn reach_within(self, length_squared: u64) -> i32 {
        // A little over 1 and 4/3, to cover the rounding of an f32.
        let stretch = match self {
            Self::Square => 1.001,
            Self::Hex => 1.34,
        };
        (length_squared as f32 * stretch).sqrt().min(1e9) as i32
    }

    /// How far to the right each row is drawn of the one below it.
    #[inline]
    pub fn shear(self) -> f64 {
        match self {
            Self::Square => 0.0,
            Self::Hex => 0.5,
        }
    }

    #[inline]
    pub fn row_height(self) -> f64 {
        match self {
            Self::Square => 1.0,
            Self::Hex => HEX_ROW_HEIGHT,
        }
    }

    /// Where coordinates lie on the page, in squares, with y up.
    #[inline]
    pub fn project(self, (x, y): (f64, f64)) -> (f64, f64) {
        match self {
            Self::Square => (x, y),
            Self::Hex => (x + y * self.shear(), y * self.row_height()),
        }
    }

    /// The true angle of a move, anticlockwise from east, in whole degrees from 0 to 359.
    pub fn direction(self, leap: Point) -> i64 {
        let (x, y) = self.project(leap.coordinates());
        (y.atan2(x).to_degrees().round() as i64).rem_euclid(360)
    }

    /// Orders moves anticlockwise from east, and those of one direction by length.
    pub fn anticlockwise(self, a: Point, b: Point) -> Ordering {
        let is_in_second_half = |leap: Point| leap.y < 0 || (leap.y == 0 && leap.x < 0);
        let by_angle = is_in_second_half(a).cmp(&is_in_second_half(b)).then(b.cross(a).cmp(&0));
        by_angle.then(self.length_squared(a).cmp(&self.length_squared(b)))
    }

    /// The corners of the origin's cell, anticlockwise, in the lattice's own coordinates.
    pub fn cell_corners(self) -> &'static [(f64, f64)] {
        match self {
            Self::Square => &SQUARE_CORNERS,
            Self::Hex => &HEXAGON_CORNERS,
        }
    }

    /// How many of its least turns make a whole one.
    pub fn turns(self) -> usize {
        self.cell_corners().len()
    }

    /// By the least turn anticlockwise.
    pub fn turned(self, leap: Point) -> Point {
        match self {
            Self::Square => Point::new(-leap.y, leap.x),
            Self::Hex => Point::new(-leap.y, leap.x + leap.y),
        }
    }

    /// In the x axis.
    pub fn mirrored(self, leap: Point) -> Point {
        match self {
            Self::Square => Point::new(leap.x, -leap.y),
            Self::Hex => Point::new(leap.x + leap.y, -leap.y),
        }
    }

    /// Every rotation and reflection of a move. Some may be the same.
    pub fn symmetries(self, leap: Point) -> impl Iterator<Item = Point> {
        let rotations = std::iter::successors(Some(leap), move |&leap| Some(self.turned(leap))).take(self.turns());
        rotations.flat_map(|leap| [leap, Point::new(leap.y, leap.x)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Bounds;

    #[test]
    fn the_metric_agrees_with_the_projection_and_the_symmetries() {
        for lattice in [Lattice::Square, Lattice::Hex] {
            for leap in Bounds::at(Point::ORIGIN).widened(20).points() {
                let length_squared = lattice.length_squared(leap);
                let (x, y) = lattice.project(leap.coordinates());
                assert!((x * x + y * y - length_squared as f64).abs() < 1e-9);
                assert!(lattice.symmetries(leap).all(|image| lattice.length_squared(image) == length_squared));
                assert!(lattice.least_length_squared(leap) <= length_squared);
                assert!(lattice.reach_within(length_squared) >= leap.reach());
            }
        }
    }
}
