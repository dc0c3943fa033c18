//! A picture that is ready to draw: layers with their colours, laid out in pixels. A renderer reads nothing else.

mod annotation;
mod cells;
pub mod colour;
pub mod explorer;
mod film;
pub mod font;
mod geometry;
mod marker;
mod panel;
mod pen;
mod ramp;
mod shape;
mod square_mask;
mod trace;
mod view;

use crate::board::Point;
use crate::track::facts;
pub use annotation::{Annotation, Content, GridLines, MarkedSquares, Number, Numbers, PATCH_HEIGHT};
pub use cells::{CellBrush, CellContent, CellLayer, CellSource, LEAST_OPACITY};
pub use colour::Rgb;
pub use film::{Film, Timing};
pub use geometry::{PixelPoint, PixelRect, SUBPIXELS, SubpixelPoint};
pub use marker::{Marker, MarkerLook, MarkerShape};
pub use panel::{DrawingOrder, LineEnds, Panel};
pub use pen::{Pen, Stroke};
pub use ramp::{Channel, MAX_LEVELS, Ramp};
pub use shape::{Shape, Symbol};
pub use square_mask::SquareMask;
use std::sync::Arc;
pub use trace::{OnTop, Trace};
pub use view::View;

/// The greatest width or height that a picture may have, in pixels.
pub const MAX_SIDE: u32 = 100_000;

/// A fully laid out picture. From the bottom up it has the background, the `underlays`, the main `layers` and the
/// `overlays`.
#[derive(Clone)]
pub struct Scene<'a> {
    pub width: u32,
    pub height: u32,
    pub view: View,
    pub colours: ColourScheme,
    pub underlays: Vec<Annotation>,
    pub layers: Vec<Layer<'a>>,
    pub overlays: Vec<Annotation>,
}

/// One main layer of a scene: steps of a walk that are drawn with a pen, or filled cells.
#[derive(Clone)]
pub enum Layer<'a> {
    Path(Trace<'a>),
    Cells(CellLayer),
}

/// The background and the main colours of a scene, from which a palette can be made without drawing its pixels.
#[derive(Clone)]
pub struct ColourScheme {
    /// The background colour, or `None` for a transparent background.
    pub background: Option<Rgb>,
    /// The colour to assume behind the picture when mixing colours, even if the background is transparent.
    pub paper: Rgb,
    /// The colours of the steps and cells in the scene's main layers.
    pub levels: Arc<[Rgb]>,
    /// The colours of marks, text and other annotations, the most important first.
    pub accents: Arc<[Rgb]>,
}

impl Scene<'_> {
    pub fn canvas(&self) -> PixelRect {
        PixelRect::sized(self.width, self.height)
    }

    /// Returns the picture's size and the position of the board in it, for the facts file. The caller fills in `path`.
    pub fn describe(&self) -> facts::Picture {
        let Self { width, height, view, .. } = *self;
        let origin = view.origin.in_pixels();
        let [x_axis, y_axis] = [Point::new(1, 0), Point::new(0, 1)].map(|axis| view.vector(axis));
        facts::Picture {
            path: String::new(),
            width,
            height,
            scale: view.scale,
            origin_px: [origin.x, origin.y],
            x_axis_px: [x_axis.x, x_axis.y],
            y_axis_px: [y_axis.x, y_axis.y],
        }
    }

    /// Returns whether the scene can be drawn in palette colours: its main layers are not anti-aliased, no pixels
    /// average several squares, and it has no ready-made panels.
    pub fn has_hard_edges(&self) -> bool {
        let has_panels = self.overlays.iter().any(|overlay| matches!(overlay.content, Content::Panel(_)));
        !has_panels && !self.has_means() && self.traces().all(|trace| trace.pen.is_hard())
    }

    /// Returns whether any layer of cells or marks is drawn by averaging the colours of several squares into each
    /// pixel.
    pub fn has_means(&self) -> bool {
        let averages_marks = |overlay: &Annotation| matches!(overlay.content, Content::Cells(_));
        let averages_cells = |layer: &Layer| matches!(layer, Layer::Cells(cells) if !cells.is_hard());
        self.layers.iter().any(averages_cells) || self.overlays.iter().any(averages_marks)
    }

    /// Returns the layers that are drawn from steps.
    pub fn traces(&self) -> impl Iterator<Item = &Trace<'_>> {
        self.layers.iter().filter_map(|layer| match layer {
            Layer::Path(trace) => Some(trace),
            Layer::Cells(_) => None,
        })
    }
}
