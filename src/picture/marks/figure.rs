//! The square or the step that a mark is on.

use crate::board::Point;
use crate::track::Record;

/// One square or one step that has a mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Dot(Point),
    Step(Record),
}

impl Figure {
    /// Returns the two ends of a step, or a dot's square twice.
    pub fn ends(self) -> [Point; 2] {
        match self {
            Self::Dot(square) => [square, square],
            Self::Step(Record { from, to, .. }) => [from, to],
        }
    }
}
