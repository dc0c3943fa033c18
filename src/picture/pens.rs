//! Chooses the pens for a given scale. They depend on the whole walk and the scale, never on the window.

use super::measures::Measures;
use super::style::Style;
use crate::recipe::{Size, StyleName};
use crate::render::scene::{Pen, Stroke, View};

/// Below this many pixels a square, lines cannot be told apart.
pub const SOLID_SCALE: f64 = 2.0;
/// Lines that are this many pixels apart need no underlay between them.
const PITCH_WITHOUT_UNDERLAY: f64 = 4.0;
/// Below this, anti-aliasing only blurs.
const SMOOTH_SCALE: f64 = 5.0;
/// From this scale on, a numbered picture shows the direction of each step.
const DIAGRAM_SCALE: f64 = 28.0;
/// Numbers that have faded below this strength no longer make it one.
const DIAGRAM_STRENGTH: f64 = 0.85;

/// A picture is taken to be seen at this many pixels a side, and to be no larger than the second.
const SCREEN_SIDE: f64 = 700.0;
const LARGEST_SIDE: f64 = 8192.0;
/// On that screen, a line of this many pixels is bright on its own.
const BRIGHT_WIDTH: f64 = 1.55;

/// A line that is far from all others is up to this many times as wide, while it fills at most this share of the spacing.
const LONE_LINE: f64 = 1.4;
const LONE_LINE_FILL: f64 = 0.3;

/// Where lines are too close for that, the share of the spacing that they fill. Lines that cross
/// need more than those that run side by side.
const PACKED_FILL: f64 = 0.75;
const CROSSING_FILL: f64 = 1.25;
/// With the underlay, packed lines give this share of full brightness.
const FILL_WITH_UNDERLAY: f64 = 0.8;
/// A walk is packed if it has a step for every so many squares of its ground, and a stride of at most the second.
const PACKED_SQUARES: f64 = 2.0;
const PACKED_STRIDE: f64 = 3.5;

/// Lines that cross hide each other, but less than lines that fall at random would.
const ORDERLINESS: f64 = 1.45;
/// Up to this stride, a walk's diagonals and jumps are too few to matter.
const UNIT_STRIDE: f64 = 1.3;

/// A wide line is clumsy in a close-up, so it has at most this many pixels and this share of a square.
const CLOSE_UP_PIXELS: f64 = 6.0;
const CLOSE_UP_GROWTH: f64 = 1.0 / 8.0;
/// A whole width is sharper, and is taken if it is within this share of the one wanted.
const ROUNDING_SLACK: f64 = 0.15;
/// A cell that is drawn larger than life has this share of the mean gap between cells.
const ENLARGED_CELL: f64 = 1.0 / 8.0;
/// In a picture of the default size a cell has each of these shares, up to so many widths of a bright line.
const SPARSE_CELLS: [(f64, f64); 2] = [(0.75, 1.2), (0.3, 2.5)];

/// To be seen, it must be this much wider than a line.
const LONE_CELL: f64 = 2.0;
/// As shares of a square.
const UNIT_LINE: f64 = 0.5;
const THINNEST_LEAP: f64 = 0.03;
const WIDEST_LEAP: f64 = 0.22;
const NUMBERED_LINE: f64 = 1.0 / 16.0;
const DOT: f64 = 0.8;
const DOT_ON_A_PATH: f64 = 0.62;
/// So that the marks stand out, a dot on a path has at most this many pixels and this share of a square.
const CLOSE_UP_DOT_PIXELS: f64 = 10.0;
const CLOSE_UP_DOT_GROWTH: f64 = 0.16;

/// Dots or cells leave a line this share of its width.
const THINNED: f64 = 0.5;

#[derive(Clone, Copy)]
pub struct Pens<'a> {
    pub style: &'a Style,
    pub measures: &'a Measures<'a>,
    /// How strongly the numbers show, from 0 to 1. A line makes way for them.
    pub numbers: f64,
    /// The walk is taken to be at most this many pixels across. A close-up in a film is no larger than the whole.
    pub most_side: f64,
}

impl<'a> Pens<'a> {
    pub fn new(style: &'a Style, measures: &'a Measures<'a>) -> Self {
        Self { style, measures, numbers: style.settings.numbers.into(), most_side: LARGEST_SIDE }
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
        let stroke = if self.numbers > DIAGRAM_STRENGTH && scale >= DIAGRAM_SCALE {
            Stroke::Diagram
        } else if is_on_the_pixels && (SOLID_SCALE..SMOOTH_SCALE).contains(&scale) && width <= scale {
            Stroke::Crisp
        } else {
            Stroke::Smooth { underlay: self.underlay(scale, width) }
        };
        Pen { stroke, width }
    }

    /// Returns whether the picture is of a path that lets something beneath it show.
    pub fn leaves_gaps(self, view: &View) -> bool {
        let layers = self.style.settings.layers;
        let width = self.line(view).width;
        layers.path && !layers.cells && view.scale >= SOLID_SCALE && self.underlay(view.scale, width) == 0.0
    }

    /// Present if the path is crisp: how bright the cells under it are.
    pub fn crisp_underlay(self, view: &View) -> Option<f64> {
        let Pen { stroke, width } = self.line(view);
        (stroke == Stroke::Crisp && self.style.settings.layers.path).then(|| self.underlay(view.scale, width))
    }

    /// The share of their brightness that the colours keep. A packed walk whose squares fill their pixels has no
    /// gaps to darken it, and would be far brighter than at a larger scale.
    pub fn tone(self, view: &View) -> f64 {
        let settings = &self.style.settings;
        const WITHOUT_GAPS: f64 = 0.85;
        let has_usual_colours =
            settings.colours.is_none() && settings.colour_by.is_none() && settings.style == StyleName::Shannon;
        let is_solid = view.scale < SOLID_SCALE && self.is_plain() && self.is_packed();
        if has_usual_colours && is_solid && settings.spotlight.is_none() { WITHOUT_GAPS } else { 1.0 }
    }

    /// A gap of a whole pixel is so much of a small square that it is only darkened.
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

    /// In a packed walk, the pixels from one line to the next.
    fn pitch(self, scale: f64) -> f64 {
        if self.has_unit_steps() { scale } else { self.measures.spacing * scale }
    }

    /// In pixels: wide enough to be bright when the picture is shrunk, and no wider.
    pub fn line_width(self, scale: f64, is_steady: bool) -> f64 {
        let settings = &self.style.settings;
        if let Some(width) = settings.line_width {
            return width;
        }
        let pitch = self.pitch(scale);
        // On hexagons no line lies along the pixels, so a gap of a whole pixel between two leaps would not show as one.
        let are_soft_leaps = !self.measures.track.tally.board.lattice().is_rectangular() && !self.has_unit_steps();
        let side_by_side = if self.is_packed() {
            let with_a_gap = (PACKED_FILL * pitch).min(pitch - 1.0);
            if are_soft_leaps { with_a_gap.max(BRIGHT_WIDTH.min(pitch)) } else { with_a_gap }
        } else {
            CROSSING_FILL * self.measures.spacing * scale
        };
        let lone = (LONE_LINE_FILL * self.measures.spacing * scale).min(LONE_LINE * self.bright_width(scale));
        let bright = side_by_side.min(self.bright_width(scale).max(lone));
        let close_up = (self.close_up_share() * scale).min(CLOSE_UP_PIXELS + CLOSE_UP_GROWTH * scale);
        let shares_its_squares = settings.layers.path && !settings.layers.is_just_the_path();
        let thinning = if shares_its_squares { THINNED } else { 1.0 };
        // The line is back to its width well before fading numbers have gone.
        let among_numbers =
            (NUMBERED_LINE * UNIT_STRIDE / self.measures.track.ending.stride).clamp(THINNEST_LEAP, NUMBERED_LINE);
        let numbered = self.numbers.powi(4);
        let width = numbered * among_numbers * scale + (1.0 - numbered) * thinning * bright.max(close_up);
        let rounded = width.round().max(1.0);
        let is_nearly_whole = (rounded - width).abs() <= ROUNDING_SLACK * width;
        let must_be_whole = scale.fract() == 0.0 && scale < SMOOTH_SCALE && !are_soft_leaps;
        if is_steady && (is_nearly_whole || must_be_whole) { rounded } else { width.max(1.0) }
    }

    pub fn side(self, scale: f64) -> f64 {
        (self.measures.track.tally.bounds.longer_side() as f64 * scale).min(self.most_side)
    }

    fn bright_width(self, scale: f64) -> f64 {
        BRIGHT_WIDTH * (self.side(scale) / SCREEN_SIDE).max(1.0)
    }

    fn has_unit_steps(self) -> bool {
        self.measures.track.tally.shortest <= 1 && self.measures.track.ending.stride < UNIT_STRIDE
    }

    /// Whether it fills its ground with short lines, side by side.
    fn is_packed(self) -> bool {
        let stride = self.measures.track.ending.stride;
        stride <= PACKED_STRIDE && self.measures.spacing * stride < PACKED_SQUARES
    }

    /// The share of a square that a line covers from close by: half for unit steps, and less for leaps, whose lines lie closer.
    fn close_up_share(self) -> f64 {
        if self.has_unit_steps() {
            UNIT_LINE
        } else {
            // A walk with much empty ground still has knots, in which the lines are as close as its leaps are long.
            let spacing = self.measures.spacing.min(1.0 / self.measures.track.ending.stride);
            (WIDEST_LEAP * spacing).clamp(THINNEST_LEAP, WIDEST_LEAP)
        }
    }

    /// The casing and the core of a line that must be followed by eye across the others.
    pub fn emphasis(self, view: &View, line: Pen) -> [Pen; 2] {
        const WIDER: f64 = 1.5;
        const ON_SCREEN: f64 = 1.05;
        const EDGE: f64 = 0.5;
        /// Any wider, and a winding detour would be a blot.
        const MOST_SQUARES: f64 = 2.5;
        let seen_from_afar = ON_SCREEN * self.side(view.scale) / SCREEN_SIDE;
        let core = (WIDER * line.width).max(seen_from_afar.min(MOST_SQUARES * view.scale));
        let edge = (EDGE * core).max(1.0);
        if line.is_hard() {
            return [core.round() + 2.0 * edge.floor(), core.round()].map(|width| Pen { stroke: Stroke::Crisp, width });
        }
        [core + 2.0 * edge, core].map(|width| Pen { stroke: Stroke::Smooth { underlay: 0.0 }, width })
    }

    /// Cells that are few and far between are drawn larger than life where they would not show.
    pub fn cells(self, view: &View) -> Pen {
        let tally = &self.measures.track.tally;
        let numbered = tally.largest.abs_diff(tally.board.first) + 1;
        let ground = tally.bounds.area().min(numbered).max(self.measures.on_board.spanned_squares());
        let gap = view.scale * (ground as f64 / (tally.steps + 1) as f64).sqrt();
        let mut least = (ENLARGED_CELL * gap).min(LONE_CELL * self.bright_width(view.scale));
        // At a size that the user has chosen, each square keeps its own pixels if it can.
        let settings = &self.style.settings;
        if settings.size == Size::Auto && settings.window.is_none() && !settings.layers.path && view.is_steady {
            for (share, line_widths) in SPARSE_CELLS {
                least = least.max((share * gap).min(line_widths * self.bright_width(view.scale)));
            }
            // Any other width would leave hairlines between cells that nearly touch.
            least -= least % view.scale.max(1.0);
        }
        Pen { stroke: Stroke::Cells, width: view.scale.max(least.floor()).max(1.0) }
    }

    pub fn dots(self, view: &View) -> Pen {
        /// In pixels. A smaller disc would only be a faint square.
        const LEAST_DISC: f64 = 2.0;
        let close_up = (DOT_ON_A_PATH * view.scale).min(CLOSE_UP_DOT_PIXELS + CLOSE_UP_DOT_GROWTH * view.scale);
        let width = if self.style.settings.layers.path && self.numbers == 0.0 { close_up } else { DOT * view.scale };
        if width < LEAST_DISC { self.cells(view) } else { Pen { stroke: Stroke::Dots, width } }
    }
}
