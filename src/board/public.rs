//! A board's numbers and positions.

use crate::base::error::Result;

use crate::board::{Board, Numbering};

impl Board {
    /// The board of this name, such as `spiral`, `hex` or `8x8`, with 1 on its origin.
    ///
    /// ```
    /// let spiral = walkplot::Board::new("spiral")?;
    /// assert_eq!(spiral.position(2084), Some((10, 23)));
    /// assert_eq!(spiral.counting_from_zero().number(10, 23), Some(2083));
    /// # Ok::<(), walkplot::Error>(())
    /// ```
    pub fn new(name: &str) -> Result<Self> {
        Ok(Self { numbering: Numbering::parse(name)?, first: 1 })
    }

    /// The same board with 0 on its origin.
    #[must_use]
    pub fn counting_from_zero(self) -> Self {
        Self { first: 0, ..self }
    }

    /// The number of the square at (x, y), if the board has one there.
    pub fn number(self, x: i64, y: i64) -> Option<i64> {
        self.square_at(x, y).map(|point| self.number_of(point))
    }

    /// The x and y of the square with this number, if the board has one.
    pub fn position(self, number: i64) -> Option<(i64, i64)> {
        self.point(number).map(|point| (point.x.into(), point.y.into()))
    }
}
