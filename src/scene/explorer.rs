//! What a page to zoom into needs beside its scene, since it has no rule engine to work it out.

use super::Rgb;
use super::marks::MarkStyle;
use crate::board::Point;
use crate::track::Track;
use std::sync::Arc;

/// Labels come in patches of this many squares a side.
pub const PATCH_SIDE: i32 = 16;

pub struct Explorer<'a> {
    pub track: &'a Track,
    /// Those of the path, from its first step to its last.
    pub colours: Arc<[Rgb]>,
    /// In the scene, in pixels.
    pub line_width: f64,
    /// For text.
    pub ink: Rgb,
    pub marks: Vec<ExplorerMark>,
    pub has_grid: bool,
    /// The share of the pitch that the line covers.
    pub line_share: f64,
    /// Each step after which the smallest unvisited square is another, or there is none.
    pub unvisited: Vec<(u64, Option<Point>)>,
    /// The steps that get a wider line with a casing.
    pub detours: Vec<u64>,
    /// The steps that set a record of length.
    pub longest: Vec<u64>,
    /// The steps that set a record of change in number.
    pub largest_change: Vec<u64>,
    /// The first step whose length differs from an earlier one's.
    pub first_uneven_step: Option<u64>,
    /// Each highlighted square, and the step that first visits it.
    pub highlights: Vec<(Point, Option<u64>)>,
    /// Absent if the labels are the numbers.
    pub labels: Option<Vec<LabelPatch>>,
}

pub struct ExplorerMark {
    pub name: &'static str,
    pub during: MarkStyle,
    pub at_end: MarkStyle,
}

pub struct LabelPatch {
    /// Counted in patches.
    pub position: Point,
    /// Row by row, from the bottom.
    pub labels: Vec<Option<i64>>,
}
