//! Boards: which squares exist, how they are numbered, and how far apart they lie.

mod cell_grid;
mod circle;
mod extent;
mod lattice;
mod line_table;
mod numbering;
mod point;
mod projection;
mod segments;
mod square_finder;
mod square_set;
mod sublattice;
mod tile_store;
mod tiles;
mod visit_counts;

pub use cell_grid::{CellGrid, TileCells};
pub use extent::{Extent, Hull};
pub use lattice::Lattice;
pub use line_table::LineTable;
pub use numbering::Numbering;
pub use point::{Bounds, Point};
pub use projection::Projection;
pub use segments::Segments;
pub use square_finder::SquareFinder;
pub use square_set::SquareSet;
pub use sublattice::Sublattice;
pub use tile_store::{FULL, TileId, TileStore};
pub use tiles::{Cell, TILE_CELLS, TILE_SIDE, TileBits, TilePosition};
pub use visit_counts::VisitCounts;

use crate::base::error::Result;

/// The index of the outermost shell (ring around the origin) that is numbered on an infinite board. The limit ensures
/// that the sum of two squares' numbers, or of two squared distances, fits in 64 bits.
pub const LAST_SHELL: i64 = 1_000_000_000;

/// A numbered board. The origin is (0,0), x runs right, and y runs up (up and to the right, on hexagons).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) numbering: Numbering,
    /// The number of the square at the origin, which is 0 or 1.
    pub(crate) first: i64,
}

impl Board {
    /// Returns the board called `name`, such as `spiral`, `hex` or `8x8`, numbered from 1 at the origin.
    ///
    /// ```
    /// let spiral = walkplot::Board::new("spiral")?;
    /// assert_eq!(spiral.position(2084), Some((10, 23)));
    /// assert_eq!(spiral.counting_from_zero().number(10, 23), Some(2083));
    /// # Ok::<(), walkplot::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an [`ErrorKind::Input`](crate::ErrorKind::Input) error if `name` is neither the name of a board nor a
    /// size with each side from 1 to 10,000.
    pub fn new(name: &str) -> Result<Self> {
        Ok(Self { numbering: Numbering::parse(name)?, first: 1 })
    }

    /// Returns the same board, renumbered so that the square at the origin is 0.
    #[must_use]
    pub fn counting_from_zero(self) -> Self {
        Self { first: 0, ..self }
    }

    /// Returns the number of the square at (x, y), or `None` if that position is off the board.
    pub fn number(self, x: i64, y: i64) -> Option<i64> {
        self.square_at(x, y).map(|point| self.number_of(point))
    }

    /// Returns the (x, y) position of the square with this `number`, or `None` if the board has no such square.
    pub fn position(self, number: i64) -> Option<(i64, i64)> {
        self.point(number).map(|point| (point.x.into(), point.y.into()))
    }

    /// Returns an exclusive upper bound on the numbers of `squares`: the first number after the outermost shell (ring
    /// around the origin, or row of a finite board) that they reach.
    pub(crate) fn end_of_the_shells(self, squares: Bounds) -> i64 {
        let last_shell = squares.corners().map(|corner| self.numbering.shell(corner)).into_iter().max().unwrap_or(0);
        self.first + self.numbering.shell_start(last_shell.min(LAST_SHELL) + 1)
    }

    pub(crate) fn lattice(self) -> Lattice {
        self.numbering.lattice()
    }

    /// Returns the square at (x, y), or `None` if that position is off the board.
    pub(crate) fn square_at(self, x: i64, y: i64) -> Option<Point> {
        let point = Point::new(x.try_into().ok()?, y.try_into().ok()?);
        self.numbering.is_numbered(point).then_some(point)
    }

    /// Returns the number of the square `point`, which must be on the board.
    #[inline]
    pub(crate) fn number_of(self, point: Point) -> i64 {
        self.numbering.index(point) + self.first
    }

    /// Appends the number of each of `points` to `numbers`. For the default spiral the loop has no branch, and is
    /// vectorised.
    #[inline(always)]
    pub(crate) fn number_all(self, points: &[Point], numbers: &mut Vec<i64>) {
        let start = numbers.len();
        numbers.resize(start + points.len(), 0);
        let pairs = numbers[start..].iter_mut().zip(points);
        if self.numbering == Numbering::Spiral {
            pairs.for_each(|(number, &point)| *number = numbering::spiral_index(point) + self.first);
        } else {
            pairs.for_each(|(number, &point)| *number = self.number_of(point));
        }
    }

    /// Appends the numbers of all the squares of `tile` to `numbers`, row by row. The tile must lie wholly on the
    /// board.
    pub(crate) fn number_tile(self, tile: TilePosition, numbers: &mut Vec<i64>) {
        if !self.numbering.is_quadratic_over(tile.squares()) {
            return numbers.extend(tile.squares().points().map(|point| self.number_of(point)));
        }
        // Along a row, a quadratic is a straight line plus a curve that is the same in every row.
        let number_at = |x: i32, y: i32| self.number_of(tile.corner() + Point::new(x, y));
        let second_difference = number_at(2, 0) - 2 * number_at(1, 0) + number_at(0, 0);
        let curve: [i64; TILE_SIDE as usize] =
            std::array::from_fn(|x| second_difference * (x * x.saturating_sub(1) / 2) as i64);
        for y in 0..TILE_SIDE {
            let mut line = number_at(0, y);
            let slope = number_at(1, y) - line;
            numbers.extend(curve.iter().map(|bend| {
                line += slope;
                line - slope + bend
            }));
        }
    }

    pub(crate) fn last_number(self) -> i64 {
        self.numbering.shell_start(LAST_SHELL + 1) - 1 + self.first
    }

    /// Returns the square that has this `number`, or `None` if the board has no such square.
    #[inline]
    pub(crate) fn point(self, number: i64) -> Option<Point> {
        (self.first..=self.last_number()).contains(&number).then(|| self.numbering.point(number - self.first))
    }

    /// Returns a message saying that the board has no square `number`, for use when [`Board::point`] returns `None`.
    pub(crate) fn lacks(self, number: i64) -> String {
        format!("the board has no square {number} (its numbers run from {} to {})", self.first, self.last_number())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::base::seeded(2000))]

        #[test]
        fn number_and_position_are_inverses(bits in 1..62u32, random: u64, first in 0..2i64) {
            for (_, numbering) in Numbering::NAMES {
                let board = Board { numbering, first };
                let number = (random >> (64 - bits)) as i64 % numbering.shell_start(LAST_SHELL + 1) + first;
                let point = board.point(number).unwrap();
                prop_assert!(numbering.contains(point));
                prop_assert_eq!(board.number_of(point), number, "{:?}", numbering);
            }
        }

        #[test]
        fn position_and_number_are_inverses(x: i32, y: i32, shift in 3..31u32) {
            let point = Point::new(x >> shift, y >> shift);
            for (_, numbering) in Numbering::NAMES.into_iter().filter(|(_, numbering)| numbering.contains(point)) {
                let board = Board { numbering, first: 0 };
                let shell = numbering.shell(point);
                let number = board.number_of(point);
                prop_assert_eq!(board.point(number), Some(point), "{:?}", numbering);
                prop_assert!((numbering.shell_start(shell)..numbering.shell_start(shell + 1)).contains(&number));
            }
        }
    }

    #[test]
    fn the_last_square_has_a_place_and_the_next_has_none() {
        for (_, numbering) in Numbering::NAMES {
            let board = Board { numbering, first: 1 };
            let last = board.last_number();
            assert_eq!(board.number_of(board.point(last).unwrap()), last);
            assert_eq!([board.point(last + 1), board.point(0), board.point(i64::MIN)], [None; 3]);
        }
    }
}
