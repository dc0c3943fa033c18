//! The colours and the shape of a mark.

use crate::picture::colour::perception::least_contrast;
use crate::recipe::plain_name;
use crate::render::scene::colour::{BLACK, WHITE};
use crate::render::scene::{MarkerLook, MarkerShape, Rgb};

/// A marker gets a black outline if its contrast with black is at least this, for colour-blind readers too. Otherwise
/// its outline is white.
const LEAST_CONTRAST_WITH_BLACK: f64 = 4.5;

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
        MarkerLook { colour: self.colour, outline: outline_for(self.colour), shape: self.shape }
    }
}

/// Returns the outline for a marker of this colour: black, or white if some readers would see the marker as dark.
///
/// A marker thus has a light part and a dark part, and one of them stands out from whatever lies under it.
pub fn outline_for(colour: Rgb) -> Rgb {
    if least_contrast(colour, BLACK) >= LEAST_CONTRAST_WITH_BLACK { BLACK } else { WHITE }
}
