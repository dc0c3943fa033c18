//! The bounding box of some squares' centres as they are drawn.

use super::{Bounds, Lattice, Point};

/// In squares, with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub left: f64,
    pub right: f64,
    pub bottom: f64,
    pub top: f64,
}

impl Extent {
    pub fn of(squares: Bounds, lattice: Lattice) -> Self {
        let (left, bottom) = lattice.project(squares.min.coordinates());
        let (right, top) = lattice.project(squares.max.coordinates());
        Self { left, right, bottom, top }
    }

    #[inline]
    pub fn including(self, point: Point, lattice: Lattice) -> Self {
        let (x, y) = lattice.project(point.coordinates());
        Self { left: self.left.min(x), right: self.right.max(x), bottom: self.bottom.min(y), top: self.top.max(y) }
    }

    /// With half a square on each side.
    pub fn width(self) -> f64 {
        self.right - self.left + 1.0
    }

    pub fn height(self) -> f64 {
        self.top - self.bottom + 1.0
    }

    pub fn longer_side(self) -> f64 {
        self.width().max(self.height())
    }

    pub fn centre(self) -> (f64, f64) {
        ((self.left + self.right) / 2.0, (self.bottom + self.top) / 2.0)
    }
}
