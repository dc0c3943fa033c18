//! Chooses the pens for a given scale. They depend on the whole walk and the scale, never on the window.

use super::colour::ramps::Tone;
use super::measures::Measures;
use super::style::Style;
use crate::board::Lattice;
use crate::expr::{Expr, Var};
use crate::recipe::{ColourScale, Size, StyleName};
use crate::render::scene::colour::WHITE;
use crate::render::scene::{Pen, Stroke, View};

/// The scale, in pixels per square, below which lines merge and the squares are filled instead.
pub const SOLID_SCALE: f64 = 2.0;
/// The least distance between lines, in pixels, at which the gaps between them are left unfilled.
const PITCH_WITHOUT_UNDERLAY: f64 = 4.0;
/// The least scale, in pixels per square, at which lines are anti-aliased. Below it that would only blur them.
const SMOOTH_SCALE: f64 = 5.0;
/// The least scale, in pixels per square, at which a picture with numbers shows the direction of each step.
const DIAGRAM_SCALE: f64 = 28.0;
/// The least scale, in pixels per square, at which steps that would lie on top of each other are drawn as arcs.
const ARC_SCALE: f64 = 28.0;
/// The greatest width of an arc, or of a line in a tangle of long steps, as a fraction of a bright line's width.
const IN_A_TANGLE: f64 = 0.75;
/// The opacity of the numbers below which a film stops drawing arrowheads.
const DIAGRAM_OPACITY: f64 = 0.85;

/// The side, in pixels, at which a picture is assumed to be viewed on a screen.
const SCREEN_SIDE: f64 = 700.0;
/// The largest side, in pixels, that a picture is treated as having when line widths are chosen.
const LARGEST_SIDE: f64 = 8192.0;
/// The side in pixels that the still of a short walk aims for.
pub const SHORT_SIDE: f64 = 1600.0;
/// The width in pixels at which a lone line looks bright, when the picture is viewed at `SCREEN_SIDE`.
const BRIGHT_WIDTH: f64 = 1.55;

/// The greatest width of a line that is far from all others, as a multiple of `BRIGHT_WIDTH`.
const LONE_LINE: f64 = 1.4;
/// The largest fraction of the distance between lines that a line far from all others may fill.
const LONE_LINE_FILL: f64 = 0.3;

/// The share of the distance between lines that a line fills, when they run side by side and are too close for
/// `BRIGHT_WIDTH`.
const PACKED_FILL: f64 = 0.75;
/// The share of the mean distance between lines that a line fills, when they cross and are too close for
/// `BRIGHT_WIDTH`. Lines that cross hide each other, and so need more width than those that run side by side.
const CROSSING_FILL: f64 = 0.62;
/// The share of the mean distance between crossing lines that a line fills, when they are too fine to be told apart.
const BLENDED_FILL: f64 = 0.95;
/// The distances between lines, in pixels on a screen, at which they blend wholly and at which they begin to blend.
const BLENDING_PITCHES: [f64; 2] = [0.5, 1.0];
/// The share of the mean distance between crossing lines that a line fills in a team. All the lines of one walker have
/// one colour, so only the gaps tell them apart.
const CROSSING_FILL_IN_A_TEAM: f64 = 0.48;
/// The share of the distance between packed, anti-aliased leaps that a line fills, until it is [`SOFT_WIDTH`] wide.
const SOFT_FILL: f64 = 0.84;
/// The width in pixels up to which packed, anti-aliased leaps leave less than a pixel between them.
const SOFT_WIDTH: f64 = 1.9;
/// The share of full brightness that packed lines give together with the darker underlay between them.
const FILL_WITH_UNDERLAY: f64 = 0.8;
/// A walk is packed if it has a step for every `PACKED_SQUARES` squares that it spans, and its mean step is at most
/// `PACKED_STRIDE` squares long.
const PACKED_SQUARES: f64 = 2.0;
const PACKED_STRIDE: f64 = 3.5;

/// Long steps form a tangle if their lines are on average fewer squares apart than this.
const TANGLED_SPACING: f64 = 0.2;

/// A factor on the area of crossing lines when their coverage is estimated. A walk's lines hide each other less than
/// random lines would.
const ORDERLINESS: f64 = 1.45;
/// A leap is about this many times as long as the larger of its |dx| and |dy|, by which the spacing is measured.
pub const SLANT: f64 = 1.12;
/// A walk whose mean step is shorter than this many squares is treated as having only unit steps.
const UNIT_STRIDE: f64 = 1.3;

/// In a close-up, a line is at most this many pixels wide, plus `CLOSE_UP_GROWTH` of a square.
const CLOSE_UP_PIXELS: f64 = 6.0;
/// The greatest width of a line in a picture of a few large squares, as a fraction of the picture's side.
const WIDEST_LINE: f64 = 0.011;
/// The fraction of a square that is added to `CLOSE_UP_PIXELS` to give the widest line of a close-up.
const CLOSE_UP_GROWTH: f64 = 1.0 / 8.0;
/// A line's width is rounded to whole pixels, which is sharper, if that changes it by at most this share.
const ROUNDING_SLACK: f64 = 0.15;
/// The width of a cell that is enlarged in order to be seen, as a share of the mean distance between cells.
const ENLARGED_CELL: f64 = 1.0 / 8.0;
/// Two rules for enlarging sparse cells in a picture of the default size, of which the larger result applies. Each pair
/// is a fraction of the mean distance between cells, and a limit as a multiple of a bright line's width.
const SPARSE_CELLS: [(f64, f64); 2] = [(0.8, 1.4), (0.3, 2.5)];

/// The least scale, in pixels per square, at which cells may have gaps between them.
const TILE_SCALE: f64 = 10.0;
/// The width of the gap between cells, as a fraction of a square.
const TILE_GAP: f64 = 0.08;
/// The greatest width of an enlarged cell, as a multiple of a bright line's width.
const LONE_CELL: f64 = 2.0;
/// The widest line, as a fraction of a square, that leaves gaps where lines cross in three or four directions.
const KNOT_LINE: f64 = 0.26;
/// The least fraction of a bright line's width to which a line is thinned for the sake of [`KNOT_LINE`].
const LEAST_SHARE_IN_KNOTS: f64 = 0.76;
/// The width of a line in a close-up of a walk of unit steps, as a fraction of a square.
const UNIT_LINE: f64 = 0.5;
/// The width of a line in a close-up of a walk of unit steps that may return to a square, as a fraction of a square.
/// Such a walk draws all four sides of a gap, which must stay open.
const RETRACED_UNIT_LINE: f64 = 0.34;
/// The least width of a line in a close-up of a walk of longer steps, as a fraction of a square.
const THINNEST_LEAP: f64 = 0.03;
/// The greatest width of a line in a close-up of a walk of longer steps, as a fraction of a square.
const WIDEST_LEAP: f64 = 0.22;
/// The greatest width of a line in a picture with numbers, as a fraction of a square.
const NUMBERED_LINE: f64 = 1.0 / 16.0;
/// The width of a step's dot, as a fraction of a square.
const DOT: f64 = 0.8;
/// The width of a step's dot when the path is drawn too, as a fraction of a square.
const DOT_ON_A_PATH: f64 = 0.62;
/// A dot on a path is at most this many pixels wide, plus `CLOSE_UP_DOT_GROWTH` of a square, so that the marks stand
/// out.
const CLOSE_UP_DOT_PIXELS: f64 = 10.0;
const CLOSE_UP_DOT_GROWTH: f64 = 0.16;

/// The factor on a line's width when the picture also has dots or cells.
const THINNED: f64 = 0.5;

/// Chooses the stroke and the width of a picture's lines, cells and dots at any scale.
#[derive(Clone, Copy)]
pub struct Pens<'a> {
    pub style: &'a Style,
    pub measures: &'a Measures<'a>,
    /// The opacity of the squares' numbers, from 0 to 1. Lines are thinner where numbers show.
    pub numbers: f64,
    /// The limit on the walk's size in pixels when line widths are chosen. It keeps the lines of a film's close-up no
    /// wider than those of the whole picture.
    pub most_side: f64,
}

impl<'a> Pens<'a> {
    pub fn new(style: &'a Style, measures: &'a Measures<'a>) -> Self {
        let most_side = if style.shows_just_the_opening() { SHORT_SIDE } else { LARGEST_SIDE };
        Self { style, measures, numbers: style.settings.numbers.into(), most_side }
    }

    fn is_plain(self) -> bool {
        let settings = &self.style.settings;
        settings.line_width.is_none() && settings.background.is_some() && settings.layers.is_just_the_path()
    }

    pub fn line(self, view: &View) -> Pen {
        let scale = view.scale;
        let width = self.line_width(scale, view.is_steady);
        if scale < SOLID_SCALE && (width <= scale.max(1.0) || self.measures.path().zoom() > 0) {
            return Pen { stroke: Stroke::Solid, width: width.max(scale).max(1.0) };
        }
        let is_on_the_pixels = view.is_steady && view.is_on_whole_pixels() && width.fract() == 0.0;
        let stroke = if self.numbers > DIAGRAM_OPACITY && scale >= DIAGRAM_SCALE {
            Stroke::Diagram
        } else if self.has_arcs(scale) {
            Stroke::Arcs
        } else if is_on_the_pixels && (SOLID_SCALE..SMOOTH_SCALE).contains(&scale) && width <= scale {
            Stroke::Crisp
        } else {
            Stroke::Smooth { underlay: self.underlay(scale, width) }
        };
        Pen { stroke, width }
    }

    /// Returns whether the path is drawn with gaps between its lines, through which anything beneath it shows.
    pub fn leaves_gaps(self, view: &View) -> bool {
        let layers = self.style.settings.layers;
        let width = self.line(view).width;
        layers.path && !layers.cells && view.scale >= SOLID_SCALE && self.underlay(view.scale, width) == 0.0
    }

    /// Returns the brightness of the underlay between the lines, from 0 to 1, or `None` if the path is not drawn with
    /// the crisp stroke.
    pub fn crisp_underlay(self, view: &View) -> Option<f64> {
        let Pen { stroke, width } = self.line(view);
        (stroke == Stroke::Crisp && self.style.settings.layers.path).then(|| self.underlay(view.scale, width))
    }

    /// Returns the tone of the colours. It is darker for a dense walk whose squares fill their pixels, which has no
    /// gaps to darken it and would otherwise be far brighter than at a larger scale. It is lighter for tiny scattered
    /// cells on a dark background.
    pub fn tone(self, view: &View) -> Tone {
        let settings = &self.style.settings;
        const WITHOUT_GAPS: Tone = Tone { brightness: 0.85, ink: 0.0 };
        const LIGHTENED: Tone = Tone { brightness: 1.0, ink: 0.3 };
        let has_default_colours =
            settings.colours.is_none() && settings.colour_by.is_none() && settings.style == StyleName::Shannon;
        let is_solid = view.scale < SOLID_SCALE && self.is_plain() && self.is_packed();
        let follows_the_order =
            settings.colours.is_none() && self.style.theme.ink == WHITE && self.are_cells_specks(view);
        if follows_the_order && settings.colour_by.as_ref().is_none_or(|by| by.expr == Expr::Var(Var::N)) {
            return LIGHTENED;
        }
        if has_default_colours && is_solid && settings.spotlight.is_none() { WITHOUT_GAPS } else { Tone::UNCHANGED }
    }

    /// Returns the brightness of the gaps between lines, from 0 to 1. At a small scale a black gap of one pixel would
    /// darken the picture too much.
    fn underlay(self, scale: f64, width: f64) -> f64 {
        let pitch = self.pitch(scale);
        let is_small = (SOLID_SCALE..SMOOTH_SCALE).contains(&scale) && pitch < PITCH_WITHOUT_UNDERLAY;
        if !(self.is_plain() && is_small && self.is_packed()) || self.style.has_dim_steps() {
            return 0.0;
        }
        let ink = width / pitch;
        let filled =
            if self.has_unit_steps() { ink } else { ink.min(1.0 - (-ORDERLINESS * ink).exp()) }.min(FILL_WITH_UNDERLAY);
        (FILL_WITH_UNDERLAY - filled) / (1.0 - filled)
    }

    /// Returns the distance in pixels from one line to the next, in a packed walk.
    fn pitch(self, scale: f64) -> f64 {
        if self.has_unit_steps() { scale } else { self.measures.spacing * scale / SLANT }
    }

    /// Returns the path's width in pixels: wide enough to be bright when the picture is shrunk, and no wider.
    pub fn line_width(self, scale: f64, is_steady: bool) -> f64 {
        let settings = &self.style.settings;
        if let Some(width) = settings.line_width {
            return width;
        }
        let pitch = self.pitch(scale);
        // A gap of a whole pixel between two anti-aliased leaps would only dim them.
        let is_anti_aliased = scale >= SMOOTH_SCALE || !self.measures.track.tally.board.lattice().is_rectangular();
        let are_soft_leaps = is_anti_aliased && !self.has_unit_steps();
        let side_by_side = if self.is_packed() {
            let with_a_gap = (PACKED_FILL * pitch).min(pitch - 1.0);
            if are_soft_leaps { with_a_gap.max(SOFT_WIDTH.min(SOFT_FILL * pitch)) } else { with_a_gap }
        } else {
            self.crossing_fill(scale) * self.measures.spacing * scale
        };
        let lone = (LONE_LINE_FILL * self.measures.spacing * scale).min(LONE_LINE * self.bright_width(scale));
        let mut bright = side_by_side.min(self.bright_width(scale).max(lone));
        if self.measures.is_a_thread && scale < SOLID_SCALE {
            bright = LONE_LINE * self.bright_width(scale);
        }
        let widest = (CLOSE_UP_PIXELS + CLOSE_UP_GROWTH * scale).min(WIDEST_LINE * self.side(scale).max(SHORT_SIDE));
        let mut close_up = (self.close_up_share() * scale).min(widest);
        if self.has_arcs(scale)
            || (self.measures.track.ending.has_long_steps() && self.measures.spacing < TANGLED_SPACING)
        {
            bright = bright.min(IN_A_TANGLE * self.bright_width(scale));
            close_up = close_up.min(THINNEST_LEAP * scale);
        }
        if self.measures.has_knots && scale >= SOLID_SCALE {
            let in_a_knot = (KNOT_LINE * scale).max(LEAST_SHARE_IN_KNOTS * self.bright_width(scale));
            [bright, close_up] = [bright, close_up].map(|width| width.min(in_a_knot));
            // A thinner line would look broken.
            bright = bright.max(BRIGHT_WIDTH.min(UNIT_LINE * scale));
        }
        let shares_its_squares = settings.layers.path && !settings.layers.is_just_the_path();
        let thinning = if shares_its_squares { THINNED } else { 1.0 };
        // Long leaps cross each other often. The few steps in a story's close-up do not.
        let crossing = if settings.numbers { self.measures.track.ending.stride / UNIT_STRIDE } else { 1.0 };
        let among_numbers = (NUMBERED_LINE / crossing).clamp(THINNEST_LEAP, NUMBERED_LINE);
        // The fourth power brings the line back to its full width well before fading numbers have gone.
        let numbered = self.numbers.powi(4);
        let width = numbered * among_numbers * scale + (1.0 - numbered) * thinning * bright.max(close_up);
        let rounded = width.round().max(1.0);
        let is_nearly_whole = (rounded - width).abs() <= ROUNDING_SLACK * width;
        let must_be_whole = scale.fract() == 0.0 && scale < SMOOTH_SCALE && !are_soft_leaps;
        if is_steady && (is_nearly_whole || must_be_whole) { rounded } else { width.max(1.0) }
    }

    /// Returns the share of the mean distance between crossing lines that a line fills. Lines that can be told apart on
    /// a screen keep wide gaps. Finer ones blend with their gaps, and must be wider to stay bright.
    fn crossing_fill(self, scale: f64) -> f64 {
        if self.style.settings.colours_walkers() {
            return CROSSING_FILL_IN_A_TEAM;
        }
        let on_screen = self.measures.spacing * scale * SCREEN_SIDE / self.side(scale).max(SCREEN_SIDE);
        let [blended, distinct] = BLENDING_PITCHES;
        let blending = ((distinct - on_screen) / (distinct - blended)).clamp(0.0, 1.0);
        CROSSING_FILL + blending * (BLENDED_FILL - CROSSING_FILL)
    }

    fn has_arcs(self, scale: f64) -> bool {
        self.measures.overprints && scale >= ARC_SCALE
    }

    pub fn side(self, scale: f64) -> f64 {
        (self.measures.track.tally.bounds.longer_side() as f64 * scale).min(self.most_side)
    }

    fn bright_width(self, scale: f64) -> f64 {
        BRIGHT_WIDTH * (self.side(scale) / SCREEN_SIDE).max(1.0)
    }

    fn has_unit_steps(self) -> bool {
        let track = self.measures.track;
        track.tally.shortest <= 1 && track.ending.stride < UNIT_STRIDE && !self.measures.crosses_diagonally
    }

    /// Returns whether the walk fills the area that it spans with short lines, side by side.
    fn is_packed(self) -> bool {
        let stride = self.measures.track.ending.stride;
        stride <= PACKED_STRIDE && self.measures.spacing * stride < PACKED_SQUARES
    }

    /// Returns the width of a line in a close-up, as a share of a square. It is less for leaps than for unit steps,
    /// since their lines lie closer.
    fn close_up_share(self) -> f64 {
        if self.has_unit_steps() {
            if self.measures.on_board.recrosses { RETRACED_UNIT_LINE } else { UNIT_LINE }
        } else {
            // A walk with much empty ground still has knots, in which the lines are as close as its leaps are long.
            let spacing = self.measures.spacing.min(1.0 / self.measures.track.ending.stride);
            (WIDEST_LEAP * spacing).clamp(THINNEST_LEAP, WIDEST_LEAP)
        }
    }

    /// Returns the pens for the dark edge and the core of a line that must stand out where it crosses the others.
    pub fn emphasis(self, view: &View, line: Pen) -> [Pen; 2] {
        const WIDER: f64 = 1.5;
        const ON_SCREEN: f64 = 1.05;
        const EDGE: f64 = 0.5;
        /// The greatest width of the core, in squares. A winding detour with a wider line would be a blot.
        const MOST_SQUARES: f64 = 2.5;
        let seen_from_afar = ON_SCREEN * self.side(view.scale) / SCREEN_SIDE;
        let core = (WIDER * line.width).max(seen_from_afar.min(MOST_SQUARES * view.scale));
        let edge = (EDGE * core).max(1.0);
        if line.is_hard() {
            return [core.round() + 2.0 * edge.floor(), core.round()].map(|width| Pen { stroke: Stroke::Crisp, width });
        }
        [core + 2.0 * edge, core].map(|width| Pen { stroke: Stroke::Smooth { underlay: 0.0 }, width })
    }

    /// Returns the pen for cells. Cells that are few and far between are drawn larger than their squares, so that they
    /// show.
    pub fn cells(self, view: &View) -> Pen {
        let gap = self.gap_between_cells(view);
        let mut least = (ENLARGED_CELL * gap).min(LONE_CELL * self.bright_width(view.scale));
        // At a size that the user has chosen, each square keeps its own pixels if it can.
        let settings = &self.style.settings;
        if settings.size == Size::Auto && settings.window.is_none() && !settings.layers.path && view.is_steady {
            for (share, line_widths) in SPARSE_CELLS {
                let bright = self.bright_width(view.scale).max(BRIGHT_WIDTH * SHORT_SIDE / SCREEN_SIDE);
                least = least.max((share * gap).min(line_widths * bright));
            }
            // Any other width would leave hairlines between cells that nearly touch.
            let unit = view.scale.max(1.0);
            least = if least < 2.0 * unit { least.min(1.5 * unit) } else { least - least % unit };
        }
        if least <= view.scale && self.are_cells_tiles(view) {
            return Pen { stroke: Stroke::Cells, width: view.scale - (TILE_GAP * view.scale).round().max(1.0) };
        }
        Pen { stroke: Stroke::Cells, width: view.scale.max(least.floor()).max(1.0) }
    }

    /// Returns whether the cells have gaps between them, so that neighbours of one colour can be counted. That is for a
    /// still of the default size, with large squares in a few colours or in the order of the steps.
    fn are_cells_tiles(self, view: &View) -> bool {
        let settings = &self.style.settings;
        let is_default_size = settings.size == Size::Auto && settings.window.is_none() && view.is_on_whole_pixels();
        let are_alike = settings.colour_by.is_none() || settings.colour_scale == ColourScale::Distinct;
        let is_plain = settings.layers.is_just_cells() && !settings.annotates_squares();
        is_default_size
            && view.is_steady
            && view.scale >= TILE_SCALE
            && view.lattice() == Lattice::Square
            && are_alike
            && is_plain
    }

    /// Returns whether the picture has its default size and is of small cells that leave most of it empty.
    fn are_cells_specks(self, view: &View) -> bool {
        /// The greatest width, in pixels, of a cell that counts as a speck.
        const SPECK: f64 = 8.0;
        /// The largest fraction of the picture that cells may cover and still count as specks.
        const COVERAGE: f64 = 0.55;
        let settings = &self.style.settings;
        if !settings.layers.is_just_cells()
            || settings.size != Size::Auto
            || settings.window.is_some()
            || !view.is_steady
        {
            return false;
        }
        let width = self.cells(view).width;
        width <= SPECK && (width / self.gap_between_cells(view)).powi(2) < COVERAGE
    }

    /// Returns the mean distance from a cell to the next, in pixels.
    fn gap_between_cells(self, view: &View) -> f64 {
        let tally = &self.measures.track.tally;
        let numbered = tally.largest.abs_diff(tally.board.first) + 1;
        let ground = tally.bounds.area().min(numbered).max(self.measures.on_board.spanned_squares());
        view.scale * (ground as f64 / (tally.steps + 1) as f64).sqrt()
    }

    pub fn dots(self, view: &View) -> Pen {
        /// The least width of a dot, in pixels. A smaller disc would look like a faint square, so it is drawn as a
        /// cell.
        const LEAST_DISC: f64 = 2.0;
        let close_up = (DOT_ON_A_PATH * view.scale).min(CLOSE_UP_DOT_PIXELS + CLOSE_UP_DOT_GROWTH * view.scale);
        let width = if self.style.settings.layers.path && self.numbers == 0.0 { close_up } else { DOT * view.scale };
        if width < LEAST_DISC { self.cells(view) } else { Pen { stroke: Stroke::Dots, width } }
    }
}
