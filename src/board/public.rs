//! The public methods of [`Board`], which convert between numbers and positions.

use crate::base::error::Result;

use crate::board::{Board, Numbering};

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
}
