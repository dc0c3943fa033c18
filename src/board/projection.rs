//! How a lattice lies on the page: mirrored or not, and turned.

use super::{Lattice, Point};

/// A lattice under one of its symmetries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Projection {
    pub lattice: Lattice,
    /// The squares in whose places (1,0) and (0,1) are drawn.
    x_axis: Point,
    y_axis: Point,
}

impl Projection {
    /// With x to the right, and y up.
    pub fn upright(lattice: Lattice) -> Self {
        Self { lattice, x_axis: Point::new(1, 0), y_axis: Point::new(0, 1) }
    }

    /// With the top and the bottom exchanged.
    pub fn upside_down(self) -> Self {
        self.followed_by(|square| self.lattice.mirrored(square))
    }

    /// Anticlockwise, by so many of the lattice's least turns.
    pub fn turned(self, turns: usize) -> Self {
        (0..turns).fold(self, |projection, _| projection.followed_by(|square| self.lattice.turned(square)))
    }

    fn followed_by(self, symmetry: impl Fn(Point) -> Point) -> Self {
        Self { x_axis: symmetry(self.x_axis), y_axis: symmetry(self.y_axis), ..self }
    }

    /// The square of the upright lattice in whose place this one is drawn.
    #[inline]
    pub fn image(self, square: Point) -> Point {
        self.x_axis * square.x + self.y_axis * square.y
    }

    /// Where coordinates lie on the page, in squares, with y up.
    #[inline]
    pub fn project(self, (x, y): (f64, f64)) -> (f64, f64) {
        let (x_right, x_up) = self.x_axis.coordinates();
        let (y_right, y_up) = self.y_axis.coordinates();
        self.lattice.project((x * x_right + y * y_right, x * x_up + y * y_up))
    }

    /// The coordinates of a place on the page.
    pub fn coordinates_at(self, (right, up): (f64, f64)) -> (f64, f64) {
        let row = up / self.lattice.row_height();
        let column = right - self.lattice.shear() * row;
        let (x_right, x_up) = self.x_axis.coordinates();
        let (y_right, y_up) = self.y_axis.coordinates();
        let determinant = self.x_axis.cross(self.y_axis) as f64;
        ((column * y_up - row * y_right) / determinant, (row * x_right - column * x_up) / determinant)
    }
}
