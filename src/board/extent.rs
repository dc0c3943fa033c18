//! The bounding box of a set of squares as they are drawn on the page.

use super::{Bounds, Point, Projection};

/// The directions in which a [`Hull`] tracks the furthest square. However a square or hexagonal lattice is rotated or
/// mirrored, each edge of the page is perpendicular to one of them.
const DIRECTIONS: [(i32, i32); 12] =
    [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2), (1, -1), (-1, 0), (0, -1), (-1, -1), (-2, -1), (-1, -2), (-1, 1)];

/// The number of squares that [`Hull::add`] tests together by their bounding box. In most directions that box lies
/// inside the hull, so the squares need not be examined.
const SQUARES_AT_ONCE: usize = 64;

/// The bounding box of the centres of some squares, as drawn on the page. The unit is the width of a square, and y runs
/// up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub left: f64,
    pub right: f64,
    pub bottom: f64,
    pub top: f64,
}

impl Extent {
    pub fn from_bounds(squares: Bounds, projection: Projection) -> Self {
        Hull::from_bounds(squares).extent(projection)
    }

    pub fn at(square: Point, projection: Projection) -> Self {
        let (x, y) = projection.project(square.coordinates());
        Self { left: x, right: x, bottom: y, top: y }
    }

    #[inline]
    pub fn including(self, square: Point, projection: Projection) -> Self {
        let (x, y) = projection.project(square.coordinates());
        Self { left: self.left.min(x), right: self.right.max(x), bottom: self.bottom.min(y), top: self.top.max(y) }
    }

    /// Returns the extent enlarged to hold all of `squares`.
    pub fn including_all_of(self, squares: Bounds, projection: Projection) -> Self {
        squares.corners().into_iter().fold(self, |extent, corner| extent.including(corner, projection))
    }

    /// Returns the width in squares, including half a square beyond the outermost centre on each side.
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

/// The outermost squares of a set, one for each of twelve directions. They determine the set's [`Extent`] under any
/// rotation or reflection of the lattice. In a tie, the square that was added first is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull([Point; DIRECTIONS.len()]);

impl Hull {
    pub fn from_bounds(squares: Bounds) -> Self {
        Self(DIRECTIONS.map(|direction| furthest_corner(squares, direction)))
    }

    pub fn add(&mut self, squares: &[Point]) {
        for run in squares.chunks(SQUARES_AT_ONCE) {
            let bounds = Bounds::at(run[0]).including_all(run);
            for (furthest, (x, y)) in self.0.iter_mut().zip(DIRECTIONS) {
                let reach = |square: Point| square.dot(Point::new(x, y));
                if reach(furthest_corner(bounds, (x, y))) > reach(*furthest) {
                    *furthest = run.iter().fold(*furthest, |a, &b| if reach(b) > reach(a) { b } else { a });
                }
            }
        }
    }

    pub fn extent(&self, projection: Projection) -> Extent {
        self.0.iter().fold(Extent::at(self.0[0], projection), |extent, &square| extent.including(square, projection))
    }
}

fn furthest_corner(Bounds { min, max }: Bounds, (x, y): (i32, i32)) -> Point {
    Point::new(if x > 0 { max.x } else { min.x }, if y > 0 { max.y } else { min.y })
}
