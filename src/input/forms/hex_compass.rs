//! The points of the compass on the hexagonal board.

use crate::base::error::{Result, refuse};
use crate::board::Point;

/// The six unit steps, anticlockwise from east.
const STEPS: [Point; 6] =
    [Point::new(1, 0), Point::new(0, 1), Point::new(-1, 1), Point::new(-1, 0), Point::new(0, -1), Point::new(1, -1)];

/// What those are called where hexagons lie in rows, as ours do: E, NE, NW, W, SW and SE on a square board.
const IN_ROWS: [Point; 6] =
    [Point::new(1, 0), Point::new(1, 1), Point::new(-1, 1), Point::new(-1, 0), Point::new(-1, -1), Point::new(1, -1)];

/// Where they lie in columns: NE, N, NW, SW, S and SE.
const IN_COLUMNS: [Point; 6] =
    [Point::new(1, 1), Point::new(0, 1), Point::new(-1, 1), Point::new(-1, -1), Point::new(0, -1), Point::new(1, -1)];

pub struct HexCompass([Point; 6]);

impl HexCompass {
    /// The one that has all these directions.
    pub fn with(directions: &[Point]) -> Result<Self> {
        match [IN_ROWS, IN_COLUMNS].into_iter().find(|compass| directions.iter().all(|way| compass.contains(way))) {
            Some(compass) => Ok(Self(compass)),
            None => refuse!("a hexagon has neighbours to the east and west, or to the north and south, but not both"),
        }
    }

    pub fn step(&self, direction: Point) -> Point {
        self.0.iter().position(|&way| way == direction).map_or(Point::ORIGIN, |place| STEPS[place])
    }

    pub fn note(&self) -> Option<String> {
        (self.0 == IN_COLUMNS).then(|| {
            "The file goes north and south, so its compass was turned 30 degrees clockwise to fit the hex board.".into()
        })
    }
}
