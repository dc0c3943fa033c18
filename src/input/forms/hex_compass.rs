//! Maps compass directions to steps on the hexagonal board.

use crate::base::error::{Result, refuse};
use crate::board::Point;

/// The six unit steps, anticlockwise from east.
const STEPS: [Point; 6] =
    [Point::new(1, 0), Point::new(0, 1), Point::new(-1, 1), Point::new(-1, 0), Point::new(0, -1), Point::new(1, -1)];

/// The compass direction of each of the [`STEPS`] when hexagons lie in rows, as walkplot's do: E, NE, NW, W, SW and SE.
/// Each is given as an offset on a square board.
const IN_ROWS: [Point; 6] =
    [Point::new(1, 0), Point::new(1, 1), Point::new(-1, 1), Point::new(-1, 0), Point::new(-1, -1), Point::new(1, -1)];

/// The compass direction of each of the [`STEPS`] when hexagons lie in columns: NE, N, NW, SW, S and SE.
const IN_COLUMNS: [Point; 6] =
    [Point::new(1, 1), Point::new(0, 1), Point::new(-1, 1), Point::new(-1, -1), Point::new(0, -1), Point::new(1, -1)];

/// The compass direction that a file uses for each of the six steps on the hexagonal board.
pub struct HexCompass([Point; 6]);

impl HexCompass {
    /// Returns the compass, for rows or for columns, that has all the `directions`. Fails if neither does.
    pub fn with(directions: &[Point]) -> Result<Self> {
        match [IN_ROWS, IN_COLUMNS].into_iter().find(|compass| directions.iter().all(|way| compass.contains(way))) {
            Some(compass) => Ok(Self(compass)),
            None => refuse!("a hexagon has neighbours to the east and west, or to the north and south, but not both"),
        }
    }

    pub fn step(&self, direction: Point) -> Point {
        self.0.iter().position(|&way| way == direction).map_or(Point::ORIGIN, |index| STEPS[index])
    }

    pub fn note(&self) -> Option<String> {
        (self.0 == IN_COLUMNS).then(|| {
            "The file goes north and south, so its compass was turned 30 degrees clockwise to fit the hex board.".into()
        })
    }
}
