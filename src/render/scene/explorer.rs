//! What a page to zoom into needs beside its scene, since it has no rule engine and makes no choices of its own.

use super::{Marker, MarkerLook, MarkerShape, Rgb, Trace};
use crate::board::{Bounds, Extent, Point};
use crate::track::{KeptSteps, Track};

/// Labels come in patches of this many squares a side.
pub const PATCH_SIDE: i32 = 16;

pub struct Explorer<'a> {
    pub track: &'a Track,
    pub steps: &'a KeptSteps,
    /// Whether walkers move from square to square, so that each has a head.
    pub has_heads: bool,
    pub readout: Readout,
    /// Each step whose cell is hidden by another step to its square, with the step after which it is hidden.
    pub hidden_steps: Vec<(u64, u64)>,
    /// Each walker with its colour, if the colours stand for the walkers.
    pub walker_colours: Option<Vec<(u16, Rgb)>>,
    /// Below this scale, lines cannot be told apart.
    pub solid_scale: f64,
    /// For text.
    pub ink: Rgb,
    /// At the scale of the still.
    pub still: ZoomLevel<'a>,
    /// By rising scale, without the numbers and with them. Each serves up to the scale of the next.
    pub plain: Vec<ZoomLevel<'a>>,
    pub numbered: Vec<ZoomLevel<'a>>,
    /// The built-in ones come first, in the order of the caption.
    pub marks: Vec<ExplorerMark>,
    /// The squares and the two colours of a chequered board.
    pub chequer: Option<(Bounds, [Rgb; 2])>,
    /// The square at the centre of the ring around a trap.
    pub trap: Point,
    /// The caption before the last step, without its marks. `{step}` is the count of steps.
    pub caption_under_way: String,
    /// The sentence of `caption_under_way` that describes the heads. The page leaves it out while there are none.
    pub head_sentence: String,
    /// The sentence that describes the line along the numbering. The page leaves it out while the line is not drawn.
    pub grid_sentence: &'static str,
    /// The user's expression for the numbers on the squares, or `None` if they are the labels.
    pub text_source: Option<String>,
    /// The whole walk with a margin, or `None` if the page opens on that.
    pub whole: Option<Extent>,
    pub lettering: Lettering,
    /// That of the line along the numbering, if there is one.
    pub grid_colour: Option<Rgb>,
    /// The squares outside which some mark is unknown, if there is such a mark.
    pub marked_region: Option<Bounds>,
    /// The sentence that ends every caption if there is a `marked_region`.
    pub caption_of_the_region: &'static str,
    /// Whether a square gets its label only once it is visited.
    pub labels_await_a_visit: bool,
    /// Absent if the labels are the numbers.
    pub labels: Option<Vec<LabelPatch>>,
}

/// What the page says about a square that is pointed at, besides its number.
#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Readout {
    /// Its label alone.
    Label,
    /// Its label, and the steps that reach it.
    Visits,
    /// The value that is written on it.
    Value,
}

/// How the picture is drawn at one scale. Sizes are in pixels.
pub struct ZoomLevel<'a> {
    pub scale: f64,
    pub traces: Vec<Trace<'a>>,
    /// The gain with which cells are mixed into their pixels, or `None` if they are flat. See [`super::CellBrush::Mean`].
    pub cell_gain: Option<f64>,
    /// The same for each of the user's marks.
    pub mark_gains: Vec<Option<f64>>,
    pub marks: MarkSizes,
    pub grid_width: f64,
}

/// In pixels.
#[derive(Clone, Copy)]
pub struct MarkSizes {
    /// For each of [`MarkerShape::NAMES`]: one of a few, and one of many.
    pub markers: [[Marker; 2]; 4],
    /// Whether the squares are too small to hold a shape, so that each of many marks just fills its own.
    pub are_many_just_cells: bool,
    /// So much of a dot shows round another that lies on it.
    pub rim: f64,
    pub half_line: f64,
    /// The default radius of the ring around a dot whose own radius is less than `findable`.
    pub ring: f64,
    pub findable: f64,
    /// A marker shrinks until it takes this share of the distance to the next, unless that would need a radius less than
    /// `least_shrunk_radius`.
    pub share_of_a_gap: f64,
    pub least_shrunk_radius: f64,
    /// Whether the marks around a trap are large enough to draw.
    pub shows_the_trap: bool,
    /// The radius of the ring around a trap that is hard to see.
    pub trap_ring: Option<f64>,
    /// Whether marks that fill their squares lie under the path.
    pub are_cells_under: bool,
    pub ring_width: f64,
    /// With its outline.
    pub ring_casing: f64,
}

impl MarkSizes {
    pub fn of_a_few(&self, shape: MarkerShape) -> Marker {
        Marker { shape, ..self.of_shape(shape)[0] }
    }

    pub fn of_many(&self, shape: MarkerShape) -> Marker {
        let shape = if self.are_many_just_cells { MarkerShape::Cell } else { shape };
        Marker { shape, ..self.of_shape(shape)[1] }
    }

    fn of_shape(&self, shape: MarkerShape) -> [Marker; 2] {
        self.markers.into_iter().find(|[marker, _]| marker.shape == shape).unwrap_or(self.markers[0])
    }
}

pub struct ExplorerMark {
    /// The name under which the page offers to go to the mark. The user's own marks have none.
    pub name: Option<&'static str>,
    /// Whether the walkers' heads take the mark's place before the last step.
    pub is_head: bool,
    /// Whether the mark is on the squares around a trap.
    pub surrounds_a_trap: bool,
    /// A mark lies over those of a lower layer.
    pub layer: i32,
    /// One that is not drawn can still be flown to.
    pub is_drawn: bool,
    /// While it has no more squares than this, each is made easy to find.
    pub most_few: u64,
    /// The radius of the ring that finds one, as a share of the usual.
    pub ring: Option<f64>,
    pub under_way: MarkerLook,
    pub at_end: MarkerLook,
    pub takes_the_walkers_colours: bool,
    /// Before the last step: for one figure, and for several.
    pub sentences: Option<[String; 2]>,
    pub history: Vec<Appearance>,
}

/// A step that comes after every step of any walk.
pub const NEVER: u32 = u32::MAX;

/// A span of steps during which a mark has one position. In a built-in mark's history, neither end of a span ever falls.
pub struct Appearance {
    /// The mark shows once `since` steps have been made, and no longer once `until` have.
    pub since: u32,
    pub until: u32,
    pub place: MarkPosition,
}

#[derive(Clone, Copy)]
pub enum MarkPosition {
    Square(Point),
    Step(u32),
}

pub struct Lettering {
    /// The size of the labels as a share of a square, by the letters in the longest, from 1.
    pub shares: Vec<f64>,
    /// They are left out below this size in pixels.
    pub least_size: f64,
    pub unvisited_colour: Rgb,
}

pub struct LabelPatch {
    /// Counted in patches.
    pub position: Point,
    /// Row by row, from the bottom.
    pub labels: Vec<Option<i64>>,
}
