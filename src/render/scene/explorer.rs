//! What a page to zoom into needs beside its scene, since it has no rule engine and makes no choices of its own.

use super::history::Appearance;
use super::marks::{Mark, MarkStyle};
use super::{Rgb, Trace};
use crate::board::{Bounds, Point};
use crate::track::Track;

/// Labels come in patches of this many squares a side.
pub const PATCH_SIDE: i32 = 16;

pub struct Explorer<'a> {
    pub track: &'a Track,
    /// For text.
    pub ink: Rgb,
    /// At the scale of the still.
    pub still: ZoomLevel<'a>,
    /// By rising scale, without the numbers and with them. Each serves up to the scale of the next.
    pub plain: Vec<ZoomLevel<'a>>,
    pub numbered: Vec<ZoomLevel<'a>>,
    /// In the order of the caption.
    pub marks: Vec<ExplorerMark>,
    pub mark_outline: Rgb,
    /// The caption before the last step, without its marks. `{step}` is the count of steps.
    pub caption_under_way: String,
    pub lettering: Lettering,
    /// That of the line along the numbering, if there is one.
    pub grid_colour: Option<Rgb>,
    pub highlights: Option<StoredHighlights>,
    /// Absent if the labels are the numbers.
    pub labels: Option<Vec<LabelPatch>>,
}

/// How the picture is drawn at one scale. Sizes are in pixels.
pub struct ZoomLevel<'a> {
    pub scale: f64,
    pub traces: Vec<Trace<'a>>,
    pub marks: MarkSizes,
    pub highlight_radius: f64,
    pub grid_width: f64,
}

/// In pixels.
#[derive(Clone, Copy)]
pub struct MarkSizes {
    pub radius: f64,
    pub outline: f64,
    /// So much of a dot shows round another that lies on it.
    pub rim: f64,
    pub half_line: f64,
    /// The usual radius of a ring, if the dots are too small to find.
    pub ring: Option<f64>,
    pub ring_width: f64,
    /// With its outline.
    pub ring_casing: f64,
}

pub struct ExplorerMark {
    pub mark: &'static Mark,
    /// One that is not drawn can still be flown to.
    pub is_drawn: bool,
    pub under_way: MarkStyle,
    pub at_end: MarkStyle,
    /// Before the last step: for one figure, and for several.
    pub sentences: [String; 2],
    pub history: Vec<Appearance>,
}

pub struct Lettering {
    /// The size of the labels as a share of a square, by the letters in the longest, from 1.
    pub shares: Vec<f64>,
    /// They are left out below this size in pixels.
    pub least_size: f64,
    pub unvisited_colour: Rgb,
}

pub struct StoredHighlights {
    pub condition: String,
    /// Nothing is known of the squares outside.
    pub region: Bounds,
    /// Each with the step that first visits it.
    pub squares: Vec<(Point, Option<u64>)>,
    pub visited_colour: Rgb,
    pub unvisited_colour: Rgb,
}

pub struct LabelPatch {
    /// Counted in patches.
    pub position: Point,
    /// Row by row, from the bottom.
    pub labels: Vec<Option<i64>>,
}
