//! The orientation of a lattice on the page.

use super::{Lattice, Point};

/// A mapping from lattice coordinates to the page, which may rotate or mirror the lattice onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Projection {
    pub lattice: Lattice,
    /// The image of (1,0) under the rotation or reflection.
    x_axis: Point,
    /// The image of (0,1) under the rotation or reflection.
    y_axis: Point,
}

impl Projection {
    /// Returns the projection that neither rotates nor mirrors `lattice`.
    pub fn upright(lattice: Lattice) -> Self {
        Self { lattice, x_axis: Point::new(1, 0), y_axis: Point::new(0, 1) }
    }

    /// Returns this projection followed by a reflection that swaps the top and bottom of the page.
    pub fn upside_down(self) -> Self {
        self.followed_by(|square| self.lattice.mirrored(square))
    }

    /// Returns this projection followed by `turns` anticlockwise rotations, each of 90° on squares or 60° on hexagons.
    pub fn turned(self, turns: usize) -> Self {
        (0..turns).fold(self, |projection, _| projection.followed_by(|square| self.lattice.turned(square)))
    }

    fn followed_by(self, symmetry: impl Fn(Point) -> Point) -> Self {
        Self { x_axis: symmetry(self.x_axis), y_axis: symmetry(self.y_axis), ..self }
    }

    /// Returns `square` after the rotation or reflection, still in lattice coordinates.
    #[inline]
    pub fn image(self, square: Point) -> Point {
        self.x_axis * square.x + self.y_axis * square.y
    }

    /// Converts lattice coordinates to a position on the page, measured in squares, with y up.
    #[inline]
    pub fn project(self, (x, y): (f64, f64)) -> (f64, f64) {
        let (x_right, x_up) = self.x_axis.coordinates();
        let (y_right, y_up) = self.y_axis.coordinates();
        self.lattice.project((x * x_right + y * y_right, x * x_up + y * y_up))
    }

    /// Converts a position on the page to lattice coordinates. This is the inverse of [`Projection::project`].
    pub fn coordinates_at(self, (right, up): (f64, f64)) -> (f64, f64) {
        let row = up / self.lattice.row_height();
        let column = right - self.lattice.shear() * row;
        let (x_right, x_up) = self.x_axis.coordinates();
        let (y_right, y_up) = self.y_axis.coordinates();
        let determinant = self.x_axis.cross(self.y_axis) as f64;
        ((column * y_up - row * y_right) / determinant, (row * x_right - column * x_up) / determinant)
    }
}
