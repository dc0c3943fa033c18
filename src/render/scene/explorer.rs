//! The data that the zoomable HTML page needs besides its scene. The page's script cannot run a rule, and chooses no
//! colours or sizes itself.

use super::{Marker, MarkerLook, MarkerShape, Rgb, Trace};
use crate::board::{Bounds, Extent, Point};
use crate::track::{KeptSteps, Track};

/// The side, in squares, of the patches in which the squares' labels are stored.
pub const PATCH_SIDE: i32 = 16;

/// The walk, the marks and the drawing style at each scale that the zoomable HTML page embeds.
pub struct Explorer<'a> {
    pub track: &'a Track,
    pub steps: &'a KeptSteps,
    /// Whether walkers move from square to square, so that each has a current position (its head) to mark.
    pub has_heads: bool,
    pub readout: Readout,
    /// For squares that several steps reach, pairs of a step whose cell is hidden by another's, and the step at which
    /// it becomes hidden. The list is empty if the picture can have no cells.
    pub hidden_steps: Vec<(u64, u64)>,
    /// Each walker with its colour, if the colours stand for the walkers.
    pub walker_colours: Option<Vec<(u16, Rgb)>>,
    /// The scale, in pixels per square, below which lines merge and the squares are filled instead.
    pub solid_scale: f64,
    /// The colour of text.
    pub ink: Rgb,
    /// How the picture is drawn at the scale that a still image of it would have.
    pub still: ZoomLevel<'a>,
    /// How the picture is drawn without the squares' numbers, in order of increasing scale. Each level applies up to
    /// the scale of the next.
    pub plain: Vec<ZoomLevel<'a>>,
    /// Like `plain`, but for drawing with the squares' numbers.
    pub numbered: Vec<ZoomLevel<'a>>,
    /// The marks. The built-in ones come first, in the order in which the caption mentions them.
    pub marks: Vec<ExplorerMark>,
    /// The bounds and the two colours of the board's chequered pattern, or `None` if the board is not chequered.
    pub chequer: Option<(Bounds, [Rgb; 2])>,
    /// The square on which the walk ends. If the walker is trapped there, the ring that highlights the trap is centred
    /// on it.
    pub trap: Point,
    /// The caption that is shown while playback is before the last step, without the sentences about built-in marks.
    /// `{step}` stands for the number of steps so far.
    pub caption_under_way: String,
    /// The sentence of `caption_under_way` that describes the markers on the walkers' current squares. The page leaves
    /// it out at step 0.
    pub head_sentence: String,
    /// The sentence that describes the line along the numbering. The page leaves it out while the line is not drawn.
    pub grid_sentence: &'static str,
    /// The user's expression for the numbers on the squares, or `None` if they are the labels.
    pub text_source: Option<String>,
    /// The extent that the page shows when it zooms out to the whole walk, with a margin, or `None` to use the page's
    /// opening view.
    pub whole: Option<Extent>,
    pub lettering: Lettering,
    /// The colour of the line that follows the board's numbering, or `None` if there is no such line.
    pub grid_colour: Option<Rgb>,
    /// The region that was searched for the squares of the user's marks, or `None` if no mark needed a search. The page
    /// does not know which squares outside it are marked.
    pub marked_region: Option<Bounds>,
    /// The sentence that ends every caption if there is a `marked_region`.
    pub caption_of_the_region: &'static str,
    /// Whether the page hides the labels of unvisited squares while playback is before the last step.
    pub labels_await_a_visit: bool,
    /// The labels of the squares near the walk, or `None` if each square's label is its number.
    pub labels: Option<Vec<LabelPatch>>,
}

/// What the page says about a square that is pointed at, besides its number and its coordinates.
#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Readout {
    /// The square's label.
    Label,
    /// The square's label, and the steps that visit it.
    Visits,
    /// The value that the rule wrote on the square.
    Value,
}

/// How the picture is drawn at one scale. Sizes are in pixels.
pub struct ZoomLevel<'a> {
    pub scale: f64,
    pub traces: Vec<Trace<'a>>,
    /// The contrast gain with which cells are averaged into their pixels, or `None` if no cells are averaged at this
    /// scale. See [`super::CellBrush::Mean`].
    pub cell_gain: Option<f64>,
    /// For each of the user's marks, the gain with which its squares are averaged into pixels, or `None` if they are
    /// drawn as markers.
    pub mark_gains: Vec<Option<f64>>,
    pub marks: MarkSizes,
    pub grid_width: f64,
}

/// The sizes of the markers at one scale, in pixels.
#[derive(Clone, Copy)]
pub struct MarkSizes {
    /// Two markers for each shape in [`MarkerShape::NAMES`]: the first for a mark with few squares, and the second for
    /// a mark with many.
    pub markers: [[Marker; 2]; 4],
    /// Whether the squares are too small to hold a shape, so that a mark with many squares simply fills each of them.
    pub are_many_just_cells: bool,
    /// When one dot lies on top of another, the width of the lower dot's rim that should stay visible, in pixels.
    pub rim: f64,
    pub half_line: f64,
    /// The default radius, in pixels, of the ring that highlights a marker whose own radius is less than `findable`.
    pub ring: f64,
    pub findable: f64,
    /// The greatest radius of a dot or a cross, with its outline, as a fraction of the distance to the nearest other
    /// one. A larger marker shrinks, unless its radius would fall below `least_shrunk_radius`.
    pub share_of_a_gap: f64,
    pub least_shrunk_radius: f64,
    /// Whether the marks on the squares around a trapped walker are drawn. They are left out if they would be too small
    /// and `trap_ring` stands in for them.
    pub shows_the_trap: bool,
    /// The radius, in pixels, of the ring that highlights where the walker is trapped, or `None` if no such ring is
    /// drawn.
    pub trap_ring: Option<f64>,
    /// Whether the marks of a trap are small enough to be worth a close-up.
    pub is_the_trap_small: bool,
    /// Whether marks that fill their squares lie under the path.
    pub are_cells_under: bool,
    pub ring_width: f64,
    /// The width of a highlighting ring's line including its outline.
    pub ring_casing: f64,
}

impl MarkSizes {
    /// Returns the marker of this `shape` for a mark that has few squares.
    pub fn marker_for_few(&self, shape: MarkerShape) -> Marker {
        Marker { shape, ..self.markers_with_shape(shape)[0] }
    }

    /// Returns the marker for a mark of this `shape` that has many squares. It is a plain cell instead if
    /// `are_many_just_cells` is set.
    pub fn marker_for_many(&self, shape: MarkerShape) -> Marker {
        let shape = if self.are_many_just_cells { MarkerShape::Cell } else { shape };
        Marker { shape, ..self.markers_with_shape(shape)[1] }
    }

    fn markers_with_shape(&self, shape: MarkerShape) -> [Marker; 2] {
        self.markers.into_iter().find(|[marker, _]| marker.shape == shape).unwrap_or(self.markers[0])
    }
}

/// One mark of the zoomable HTML page: its style, and where it is at each step.
pub struct ExplorerMark {
    /// The name of a built-in mark, by which the page's script finds it, or `None` for one of the user's own marks.
    pub name: Option<&'static str>,
    /// Whether the mark is drawn on the walkers' current squares while playback is before the last step.
    pub is_head: bool,
    /// Whether the mark is on the squares around a trapped walker.
    pub surrounds_a_trap: bool,
    /// The stacking order of the mark. A higher layer is drawn on top.
    pub layer: i32,
    /// Whether the mark is visible. The page can still jump to a mark that is not.
    pub is_drawn: bool,
    /// The most squares that the mark may have and still be drawn with the larger markers that are easy to find.
    pub most_few: u64,
    /// The radius of the ring that highlights a small marker, as a multiple of [`MarkSizes::ring`], or `None` for no
    /// ring.
    pub ring: Option<f64>,
    pub under_way: MarkerLook,
    pub at_end: MarkerLook,
    pub takes_the_walkers_colours: bool,
    /// The caption's sentence about this mark while playback is before the last step, in the singular and the plural.
    pub sentences: Option<[String; 2]>,
    pub history: Vec<MarkAppearance>,
}

/// The value of [`MarkAppearance::until`] for a mark that never disappears. It is greater than every step in an HTML
/// page.
pub const NEVER: u32 = u32::MAX;

/// A span of steps during which a mark is shown at one position. In a built-in mark's history, both `since` and `until`
/// never decrease from one span to the next.
pub struct MarkAppearance {
    /// The number of steps after which the mark appears.
    pub since: u32,
    /// The number of steps after which the mark disappears, or [`NEVER`].
    pub until: u32,
    pub place: MarkPosition,
}

#[derive(Clone, Copy)]
pub enum MarkPosition {
    Square(Point),
    Step(u32),
}

/// The font sizes of the squares' labels in the zoomable HTML page, and the colour of those on unvisited squares.
pub struct Lettering {
    /// The font size of the labels as a fraction of a square. Entry `i` applies when the longest label has `i + 1`
    /// characters.
    pub shares: Vec<f64>,
    /// The smallest font size, in pixels, at which labels are drawn.
    pub least_size: f64,
    pub unvisited_colour: Rgb,
}

/// The labels of one square patch of the board.
pub struct LabelPatch {
    /// The position of the patch on the board, in units of [`PATCH_SIDE`] squares.
    pub position: Point,
    /// The label of each square of the patch, row by row from the bottom, with `None` for a square that has no label.
    pub labels: Vec<Option<i64>>,
}
