//! Chooses the pens for a given scale. Line widths are based on the whole walk, even if a window shows only a part.
//!
//! The *base line width* is `BRIGHT_WIDTH`, scaled up for a picture that is larger than a screen. A *leap* is a step
//! that is longer than one square.

use super::colour::ramps::Tone;
use super::long_steps::LongSteps;
use super::measures::Measures;
use super::style::Style;
use crate::board::Lattice;
use crate::expr::{Expr, Var};
use crate::recipe::{ColourScale, Size, StyleName};
use crate::render::scene::colour::WHITE;
use crate::render::scene::{Pen, Stroke, View};

/// The scale, in pixels per square, below which lines merge and the squares are filled instead.
pub const SOLID_SCALE: f64 = 2.0;
/// The distance between lines, in pixels, at or above which the gaps between them are never filled with a dimmer
/// colour.
const PITCH_WITHOUT_UNDERLAY: f64 = 4.0;
/// The scale, in pixels per square, at or above which lines are always anti-aliased. Below it that would only blur
/// them, so they get hard edges if they can be aligned with the pixels.
const SMOOTH_SCALE: f64 = 5.0;
/// The least scale, in pixels per square, at which a picture with numbers draws an arrowhead on each step.
const DIAGRAM_SCALE: f64 = 28.0;
/// The fraction of the base line width to which lines are thinned if they are long and densely tangled.
const IN_A_TANGLE: f64 = 0.72;
/// The opacity that the squares' numbers must exceed for steps to be drawn with arrowheads.
const DIAGRAM_OPACITY: f64 = 0.85;

/// The side, in pixels, at which a picture is assumed to be viewed on a screen.
const SCREEN_SIDE: f64 = 700.0;
/// The largest side, in pixels, that a picture is treated as having when line widths are chosen.
const LARGEST_SIDE: f64 = 8192.0;
/// The side in pixels that the still of a short walk aims for.
pub const SHORT_SIDE: f64 = 1600.0;
/// The base line width in pixels: that at which a lone line looks bright, when the picture is viewed at `SCREEN_SIDE`.
const BRIGHT_WIDTH: f64 = 1.55;

/// The greatest factor by which the base line width is raised for lines that are far apart.
const LONE_LINE: f64 = 1.4;
/// Lines that are far apart are widened to this fraction of the distance between them, up to the limit that `LONE_LINE`
/// sets.
const LONE_LINE_FILL: f64 = 0.3;

/// The fraction of the distance between lines that a line aims to fill, when they run side by side and are too close
/// for the base line width.
const PACKED_FILL: f64 = 0.75;
/// The fraction of the mean distance between lines that a line fills, when they cross and are too close for the base
/// line width, but can still be told apart on a screen.
const CROSSING_FILL: f64 = 0.55;
/// The share of the mean distance between crossing lines that a line fills, when they are too fine to be told apart.
const BLENDED_FILL: f64 = 0.95;
/// Two distances between lines, in pixels on a screen. Lines blend together wholly below the first, and not at all
/// above the second.
const BLENDING_PITCHES: [f64; 2] = [0.5, 1.0];
/// The fraction of the mean distance between crossing lines that a line fills, when each walker has its own colour.
/// Only the gaps then tell one walker's lines apart.
const CROSSING_FILL_IN_A_TEAM: f64 = 0.48;
/// The least fraction of the distance between lines that a line fills, up to a width of [`SOFT_WIDTH`], in a dense,
/// anti-aliased walk of steps longer than one square.
const SOFT_FILL: f64 = 0.84;
/// The greatest width, in pixels, to which [`SOFT_FILL`] widens a line.
const SOFT_WIDTH: f64 = 1.9;
/// The mean brightness, from 0 to 1, that closely packed lines and the gaps between them are brought up to, by filling
/// the gaps with a dimmer colour.
const FILL_WITH_UNDERLAY: f64 = 0.8;
/// The greatest mean step length, in squares, of a walk that counts as closely packed.
const PACKED_STRIDE: f64 = 3.5;

/// Long steps form a tangle if their lines are on average fewer squares apart than this.
const TANGLED_SPACING: f64 = 0.3;
/// Long steps also form a tangle if the area that they cover has fewer than this many squares for each step.
const TANGLED_SQUARES: f64 = 2.8;

/// A factor on the area of crossing lines when their coverage is estimated. A walk's lines hide each other less than
/// random lines would.
const ORDERLINESS: f64 = 1.45;
/// The approximate ratio of a typical long step's true length to the larger of its |dx| and |dy|, which is how strides
/// and the spacing of lines are measured.
pub const SLANT: f64 = 1.12;
/// The mean step length, in squares, below which a walk may be drawn as if all its steps were one square long. In a
/// picture with numbers, a longer mean step thins the lines in proportion.
const UNIT_STRIDE: f64 = 1.3;
/// The mean step length, in squares, up to which a walk of mostly unit steps seldom crosses itself.
const TIDY_STRIDE: f64 = 1.12;

/// The fixed part, in pixels, of the limit on a line's width at a large scale. `CLOSE_UP_GROWTH` of a square is added
/// to it.
const CLOSE_UP_PIXELS: f64 = 6.0;
/// The limit on a line's width at a large scale, as a fraction of the whole walk's side in pixels, or of `SHORT_SIDE`
/// if that is larger.
const WIDEST_LINE: f64 = 0.011;
/// The fraction of a square that is added to `CLOSE_UP_PIXELS` to give the limit on a line's width at a large scale.
const CLOSE_UP_GROWTH: f64 = 1.0 / 8.0;
/// In a fixed view, a line's width is rounded to whole pixels, which is sharper, if that changes it by at most this
/// fraction.
const ROUNDING_SLACK: f64 = 0.15;
/// Sparse cells are enlarged to this fraction of the mean distance between cells so that they show, up to the limit
/// that `LONE_CELL` sets.
const ENLARGED_CELL: f64 = 1.0 / 8.0;
/// Two rules for enlarging sparse cells in a picture of the default size, of which the larger result applies. Each pair
/// is the cell's width as a fraction of the mean distance between cells, and a limit on that width as a multiple of the
/// base line width.
const SPARSE_CELLS: [(f64, f64); 2] = [(0.8, 1.4), (0.3, 2.5)];

/// The least scale, in pixels per square, at which cells may have gaps between them.
const TILE_SCALE: f64 = 10.0;
/// The width of the gap between cells, as a fraction of a square.
const TILE_GAP: f64 = 0.08;
/// The greatest width to which [`ENLARGED_CELL`] enlarges a cell, as a multiple of the base line width.
const LONE_CELL: f64 = 2.0;
/// The width, as a fraction of a square, to which lines are thinned in a walk that crosses itself in three or more
/// directions, so that gaps remain between them.
const KNOT_LINE: f64 = 0.26;
/// The value that takes the place of [`KNOT_LINE`] under a moving camera, where a thin line would flicker.
const MOVING_KNOT_LINE: f64 = 0.36;
/// The least fraction of the base line width to which a line is thinned for the sake of [`KNOT_LINE`].
const LEAST_SHARE_IN_KNOTS: f64 = 0.82;
/// The width of a line in a close-up of a walk of unit steps, as a fraction of a square.
const UNIT_LINE: f64 = 0.5;
/// The width of a line in a close-up of a walk of unit steps that may return to a square, as a fraction of a square.
/// Such a walk draws all four sides of a gap, which must stay open.
const RETRACED_UNIT_LINE: f64 = 0.34;
/// The width, as a fraction of a square, of the thinnest lines at a large scale: those of a dense walk of long steps.
const THINNEST_LEAP: f64 = 0.03;
/// The greatest width of a line at a large scale, as a fraction of a square, in a walk that has diagonal or longer
/// steps.
const WIDEST_LEAP: f64 = 0.22;
/// The greatest width of a line in a picture with numbers, as a fraction of a square.
const NUMBERED_LINE: f64 = 1.0 / 16.0;
/// The diameter of a step's dot, as a fraction of a square, if the picture has no path or shows numbers.
const DOT: f64 = 0.8;
/// The diameter of a step's dot, as a fraction of a square, if the picture has a path and shows no numbers. At a large
/// scale `CLOSE_UP_DOT_PIXELS` limits it.
const DOT_ON_A_PATH: f64 = 0.62;
/// The greatest diameter of a step's dot, as a fraction of a square, if arcs must pass clear of it.
const DOT_AMONG_ARCS: f64 = 0.3;
/// The diameter of a step's dot, as a fraction of a square, if a tangled path is left out.
const DOT_WITHOUT_A_TANGLE: f64 = 0.62;
/// The fixed part, in pixels, of the limit on the diameter of a dot on a path. The limit lets the marks stand out.
const CLOSE_UP_DOT_PIXELS: f64 = 10.0;
/// The fraction of a square that is added to `CLOSE_UP_DOT_PIXELS` to give the greatest diameter of a dot on a path.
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
    /// The cap on the walk's longer side, in pixels, when line widths are computed from that side. It keeps lines from
    /// widening with the walk's size as a film zooms in.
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
        } else if self.style.long_steps == Some(LongSteps::Overlapping) {
            Stroke::Arcs
        } else if is_on_the_pixels && (SOLID_SCALE..SMOOTH_SCALE).contains(&scale) && width <= scale {
            Stroke::Crisp
        } else {
            Stroke::Smooth { underlay: self.underlay(scale, width) }
        };
        Pen { stroke, width }
    }

    /// Returns whether the picture has a path and no cells, with unfilled gaps between its lines through which anything
    /// beneath the path shows.
    pub fn leaves_gaps(self, view: &View) -> bool {
        let layers = self.style.settings.layers;
        let width = self.line(view).width;
        layers.path && !layers.cells && view.scale >= SOLID_SCALE && self.underlay(view.scale, width) == 0.0
    }

    /// Returns the brightness, from 0 to 1, of the fill between the path's lines, or `None` if no path is drawn with
    /// [`Stroke::Crisp`].
    pub fn crisp_underlay(self, view: &View) -> Option<f64> {
        let Pen { stroke, width } = self.line(view);
        (stroke == Stroke::Crisp && self.style.settings.layers.path).then(|| self.underlay(view.scale, width))
    }

    /// Returns the adjustment that is made to the default colours in `view`.
    ///
    /// They are dimmed for a dense walk whose squares fill their pixels, which has no gaps to darken it and would
    /// otherwise be far brighter than at a larger scale. They are lightened for tiny scattered cells on a dark
    /// background.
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

    /// Returns the brightness, from 0 to 1, of the colour that fills the gaps between lines that are `width` pixels
    /// wide. It is 0 except for a dense walk at a small scale, which black gaps would darken too much.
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

    /// Returns the width of the path's line in pixels at `scale`: the user's setting, or else a width that suits the
    /// scale and the spacing of the lines. If `is_steady`, the view is fixed, and a computed width may be rounded to
    /// whole pixels.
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
        if self.is_a_tangle() {
            bright = bright.min(if settings.layers.dots { 1.0 } else { IN_A_TANGLE } * self.bright_width(scale));
            close_up = close_up.min(THINNEST_LEAP * scale);
        }
        if (self.measures.has_knots || self.measures.is_a_wandering_leaper()) && scale >= SOLID_SCALE {
            let in_a_knot = (if is_steady { KNOT_LINE } else { MOVING_KNOT_LINE } * scale)
                .max(LEAST_SHARE_IN_KNOTS * self.bright_width(scale));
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

    pub fn side(self, scale: f64) -> f64 {
        (self.measures.track.tally.bounds.longer_side() as f64 * scale).min(self.most_side)
    }

    fn bright_width(self, scale: f64) -> f64 {
        BRIGHT_WIDTH * (self.side(scale) / SCREEN_SIDE).max(1.0) * self.style.boldness()
    }

    fn has_unit_steps(self) -> bool {
        let track = self.measures.track;
        track.tally.shortest <= 1 && track.ending.stride < UNIT_STRIDE && !self.measures.crosses_diagonally
    }

    /// Returns whether the walk's steps are long, and either lie close together or reach a good share of the squares.
    fn is_a_tangle(self) -> bool {
        let Measures { track, spacing, .. } = *self.measures;
        track.ending.has_long_steps() && spacing < TANGLED_SPACING.max(TANGLED_SQUARES / track.ending.stride)
    }

    /// Returns whether the walk fills the area that it spans with short lines, side by side.
    fn is_packed(self) -> bool {
        self.measures.track.ending.stride <= PACKED_STRIDE && !self.measures.is_sparse()
    }

    /// Returns the width of a line at a large scale, as a fraction of a square. It is less for long steps than for unit
    /// steps, since their lines lie closer.
    fn close_up_share(self) -> f64 {
        if self.has_unit_steps() {
            if self.measures.on_board.recrosses {
                return RETRACED_UNIT_LINE;
            }
            // The longer steps of such a walk cross its other lines, and would fuse with them.
            let crossing = (self.measures.track.ending.stride - TIDY_STRIDE) / (UNIT_STRIDE - TIDY_STRIDE);
            // On hexagons the rows are closer, and the turns sharper.
            let widest = UNIT_LINE * self.measures.track.tally.board.lattice().row_height().powi(2);
            widest + crossing.max(0.0) * (WIDEST_LEAP - widest)
        } else {
            // A walk with much empty ground still has knots, in which the lines are as close as its leaps are long.
            let spacing = self.measures.spacing.min(1.0 / self.measures.track.ending.stride);
            (WIDEST_LEAP * spacing).clamp(THINNEST_LEAP, WIDEST_LEAP)
        }
    }

    /// Returns two pens for steps that must stand out from those drawn with `line`: first that of the outline, and then
    /// that of the narrower core that is drawn over it.
    pub fn emphasis(self, view: &View, line: Pen) -> [Pen; 2] {
        const WIDER: f64 = 1.5;
        const ON_SCREEN: f64 = 1.05;
        const EDGE: f64 = 0.5;
        /// The greatest width, in squares, to which the core of an emphasised line grows in order to be seen from afar.
        /// A winding line that was wider would be a blot.
        const MOST_SQUARES: f64 = 2.5;
        let seen_from_afar = ON_SCREEN * self.side(view.scale) / SCREEN_SIDE;
        let core = (WIDER * line.width).max(seen_from_afar.min(MOST_SQUARES * view.scale));
        let edge = (EDGE * core).max(1.0);
        if line.is_hard() {
            return [core.round() + 2.0 * edge.floor(), core.round()].map(|width| Pen { stroke: Stroke::Crisp, width });
        }
        [core + 2.0 * edge, core].map(|width| Pen { stroke: Stroke::Smooth { underlay: 0.0 }, width })
    }

    /// Returns the pen for the dark edge on both sides of a line that is drawn with `line`.
    pub fn edge_of(line: Pen) -> Pen {
        /// The width of a line with its edges, as a multiple of the line's own width.
        const WITH_EDGES: f64 = 1.6;
        Pen { stroke: Stroke::Smooth { underlay: 0.0 }, width: WITH_EDGES * line.width }
    }

    /// Returns the pen for cells. Cells that are few and far between are drawn larger than their squares, so that they
    /// show. Large cells may be drawn slightly smaller, to leave gaps between them.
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

    /// Returns whether the cells may have gaps between them, so that neighbours of one colour can be counted. That is
    /// for a fixed, uncropped view of the default size that shows only large square cells, coloured by distinct values
    /// or in the order of the steps, and for a few repeats of a periodic pattern.
    fn are_cells_tiles(self, view: &View) -> bool {
        let settings = &self.style.settings;
        if self.style.period.is_some() {
            return view.scale >= TILE_SCALE && view.lattice() == Lattice::Square;
        }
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

    /// Returns whether the picture is a fixed, uncropped view of the default size that shows only small cells, with
    /// much empty space between them.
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

    /// Returns an estimate of the mean distance between the centres of neighbouring cells, in pixels.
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
        let width = match self.style.long_steps {
            Some(LongSteps::Overlapping) => close_up.min(DOT_AMONG_ARCS * view.scale),
            Some(LongSteps::Tangled) => DOT_WITHOUT_A_TANGLE * view.scale,
            _ if self.style.settings.layers.path && self.numbers == 0.0 => close_up,
            _ => DOT * view.scale,
        };
        if width < LEAST_DISC { self.cells(view) } else { Pen { stroke: Stroke::Dots, width } }
    }
}
