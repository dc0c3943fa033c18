//! The squares that can be reached by combining some leaps, such as the squares of one colour on a chessboard.

use super::Point;
use crate::base::arith::gcd;

/// The set of all integer combinations of some leaps. It is stored in Hermite normal form, as the basis `slant` and (0,
/// `period`).
pub struct Sublattice {
    slant: [i128; 2],
    period: i128,
}

impl Sublattice {
    pub fn spanned_by(leaps: &[Point]) -> Self {
        let mut slant = [0, 0];
        let mut period = 0;
        for leap in leaps {
            // Euclid's algorithm on the x coordinates of `slant` and `other` leaves `other` vertical.
            let mut other = [i128::from(leap.x), i128::from(leap.y)];
            while other[0] != 0 {
                let times = slant[0] / other[0];
                let remainder = [slant[0] - times * other[0], slant[1] - times * other[1]];
                slant = std::mem::replace(&mut other, remainder);
            }
            period = gcd(period as u64, other[1].unsigned_abs() as u64).into();
            slant[1] = slant[1].checked_rem(period).unwrap_or(slant[1]);
        }
        Self { slant, period }
    }

    pub fn contains(&self, point: Point) -> bool {
        let [x, y] = [point.x, point.y].map(i128::from);
        let times = x.checked_div(self.slant[0]).unwrap_or(0);
        let height = y - times * self.slant[1];
        x == times * self.slant[0] && height.checked_rem(self.period).unwrap_or(height) == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Bounds, Lattice};

    #[test]
    fn a_leaper_reaches_all_squares_or_those_of_its_colour() {
        let reaches = |leap, is_reached: fn(Point) -> bool| {
            let leaps: Vec<Point> = Lattice::Square.symmetries(leap).collect();
            let sublattice = Sublattice::spanned_by(&leaps);
            Bounds::at(Point::ORIGIN)
                .widened(7)
                .points()
                .all(|square| sublattice.contains(square) == is_reached(square))
        };
        assert!(reaches(Point::new(1, 2), |_| true));
        assert!(reaches(Point::new(1, 3), |square| (square.x + square.y) % 2 == 0));
        assert!(reaches(Point::new(0, 3), |square| square.x % 3 == 0 && square.y % 3 == 0));
    }
}
