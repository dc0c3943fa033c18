//! The two lattices: their metric, their projection onto the page, and their symmetries.

use super::Point;
use std::cmp::Ordering;

/// The distance between rows of hexagons whose centres are one unit apart: √3 / 2.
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

/// The shape of a board's cells. The rest of the code calls a cell a "square" on either lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lattice {
    Square,
    /// A lattice of hexagons, in which (1,0) points east and (0,1) points north-east.
    Hex,
}

impl Lattice {
    /// Returns whether rows and columns meet at right angles, so that squares can be aligned with pixels.
    #[inline]
    pub fn is_rectangular(self) -> bool {
        match self {
            Self::Square => true,
            Self::Hex => false,
        }
    }

    /// Returns the squared Euclidean length of the move `leap`, where adjacent cells are one unit apart.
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

    /// Returns a lower bound on the squared length of any move whose |x| and |y| are at least those of `leap`.
    #[inline]
    pub fn least_length_squared(self, leap: Point) -> u64 {
        match self {
            Self::Square => self.length_squared(leap),
            Self::Hex => u64::from(leap.reach().unsigned_abs()).pow(2) * 3 / 4,
        }
    }

    /// Returns an upper bound on |x| and |y| for any move whose squared length is at most `length_squared`. The result
    /// is capped at 10⁹.
    #[inline]
    pub fn reach_within(self, length_squared: u64) -> i32 {
        // A little over 1 and 4/3, to cover the rounding of an f32.
        let stretch = match self {
            Self::Square => 1.001,
            Self::Hex => 1.34,
        };
        (length_squared as f32 * stretch).sqrt().min(1e9) as i32
    }

    /// Returns how far each row is drawn to the right of the row below it, in squares.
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

    /// Converts lattice coordinates to a position on the page, measured in squares, with y up.
    #[inline]
    pub fn project(self, (x, y): (f64, f64)) -> (f64, f64) {
        match self {
            Self::Square => (x, y),
            Self::Hex => (x + y * self.shear(), y * self.row_height()),
        }
    }

    /// Returns the angle of `leap` on an unrotated page, anticlockwise from east, rounded to whole degrees from 0 to
    /// 359.
    pub fn direction(self, leap: Point) -> i64 {
        let (x, y) = self.project(leap.coordinates());
        (y.atan2(x).to_degrees().round() as i64).rem_euclid(360)
    }

    /// Compares two moves by their angle anticlockwise from east, and then by length.
    pub fn anticlockwise(self, a: Point, b: Point) -> Ordering {
        let is_in_second_half = |leap: Point| leap.y < 0 || (leap.y == 0 && leap.x < 0);
        let by_angle = is_in_second_half(a).cmp(&is_in_second_half(b)).then(b.cross(a).cmp(&0));
        by_angle.then(self.length_squared(a).cmp(&self.length_squared(b)))
    }

    /// Returns the corners of the square or hexagon at the origin, anticlockwise, in lattice coordinates.
    pub fn cell_corners(self) -> &'static [(f64, f64)] {
        match self {
            Self::Square => &SQUARE_CORNERS,
            Self::Hex => &HEXAGON_CORNERS,
        }
    }

    /// Returns the number of the lattice's smallest rotations in a full turn: 4 for squares and 6 for hexagons.
    pub fn turns(self) -> usize {
        self.cell_corners().len()
    }

    /// Returns `leap` rotated anticlockwise by 90° on squares, or by 60° on hexagons.
    pub fn turned(self, leap: Point) -> Point {
        match self {
            Self::Square => Point::new(-leap.y, leap.x),
            Self::Hex => Point::new(-leap.y, leap.x + leap.y),
        }
    }

    /// Returns `leap` reflected in the x axis.
    pub fn mirrored(self, leap: Point) -> Point {
        match self {
            Self::Square => Point::new(leap.x, -leap.y),
            Self::Hex => Point::new(leap.x + leap.y, -leap.y),
        }
    }

    /// Returns every rotation and reflection of `leap`, possibly with duplicates.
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
