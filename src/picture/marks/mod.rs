//! The marks of a picture: which ones it has, where they lie, how large they are, and what they are called.

mod built_in;
mod history;
pub mod placer;
pub mod search;
mod selection;
pub mod sizes;
mod words;

pub use built_in::BLUE;

use crate::board::Point;
use crate::recipe::plain_name;
use crate::render::scene::{MarkerLook, MarkerShape, Rgb};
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

/// The colour and the shape of a mark, with the colour's name for a caption.
#[derive(Clone)]
pub struct MarkStyle {
    pub colour: Rgb,
    pub colour_name: String,
    pub shape: MarkerShape,
}

impl MarkStyle {
    pub fn new(colour: Rgb, shape: MarkerShape) -> Self {
        Self { colour, colour_name: plain_name(colour).into(), shape }
    }

    /// Returns the part of the style that a renderer needs.
    pub fn look(&self) -> MarkerLook {
        MarkerLook { colour: self.colour, shape: self.shape }
    }
}
