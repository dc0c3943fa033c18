//! A picture with every choice made: layers with their colours, in pixels. A renderer reads nothing else.

mod annotation;
pub mod colour;
pub mod explorer;
mod film;
pub mod font;
mod geometry;
pub mod marks;
mod pen;
mod ramp;
mod shape;
mod square_set;
mod view;

pub use annotation::{Annotation, Content, Grid, Highlights, Number, Numbers};
pub use colour::Rgb;
pub use film::{Film, Timing};
pub use geometry::{PixelPoint, PixelRect, SUBPIXELS, SubpixelPoint};
pub use pen::{Pen, Stroke};
pub use ramp::{Channel, MAX_LEVELS, Ramp};
pub use shape::{Shape, Symbol};
pub use square_set::SquareSet;
pub use view::View;

use crate::board::Bounds;
use crate::track::Path;
use std::sync::Arc;

/// The longest side of any picture, in pixels.
pub const MAX_SIDE: u32 = 100_000;

/// From the bottom up it has the background, the underlays, the traces and the overlays.
#[derive(Clone)]
pub struct Scene<'a> {
    pub width: u32,
    pub height: u32,
    pub view: View,
    pub colours: ColourScheme,
    pub underlays: Vec<Annotation>,
    pub traces: Vec<Trace<'a>>,
    pub overlays: Vec<Annotation>,
}

/// Every colour that a scene is painted in, from which a palette can be made without its pixels.
#[derive(Clone)]
pub struct ColourScheme {
    /// `None` is transparent.
    pub background: Option<Rgb>,
    /// What the background is taken to be, where a colour must be mixed with it.
    pub paper: Rgb,
    /// Those of the traces.
    pub levels: Arc<[Rgb]>,
    /// Those of everything else, the most needed first.
    pub accents: Arc<[Rgb]>,
}

/// A layer that is drawn from the steps of a walk.
#[derive(Clone)]
pub struct Trace<'a> {
    pub path: &'a Path,
    /// How many of its steps are drawn.
    pub steps: u64,
    pub view: View,
    pub pen: Pen,
    pub ramp: Ramp,
}

impl Scene<'_> {
    pub fn canvas(&self) -> PixelRect {
        PixelRect::sized(self.width, self.height)
    }

    /// Whether every pixel of the traces is wholly one colour of their ramp.
    pub fn has_hard_edges(&self) -> bool {
        self.traces.iter().all(|trace| trace.pen.is_hard())
    }
}

impl Trace<'_> {
    /// The squares from which ink may reach these pixels.
    pub fn squares_reaching(&self, area: PixelRect) -> Bounds {
        self.view.squares_near(area, self.pen.reach(self.view.scale)).widened(1)
    }
}
