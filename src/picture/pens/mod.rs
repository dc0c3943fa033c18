//! Chooses the pens for a given scale. Line widths are based on the whole walk, even if a window shows only a part.
//!
//! The *base line width* is `BRIGHT_WIDTH`, scaled up for a picture that is larger than a screen. A *leap* is a step
//! that is longer than one square.

mod line_width;
mod on_squares;
mod woven;

use super::colour::ramps::Tone;
use super::measures::Measures;
use super::style::Style;
use crate::expr::{Expr, Var};
use crate::recipe::StyleName;
use crate::render::scene::colour::WHITE;
use crate::render::scene::{Pen, Stroke, View};

/// The scale, in pixels per square, below which lines merge and the squares are filled instead.
pub const SOLID_SCALE: f64 = 2.0;
/// The distance between lines, in pixels, at or above which the gaps between them are never filled with a dimmer
/// colour.
const PITCH_WITHOUT_UNDERLAY: f64 = 4.0;
/// The scale, in pixels per square, at or above which lines are always anti-aliased. Below it that would only blur
/// them, so they get hard edges if they can be aligned with the pixels.
pub const SMOOTH_SCALE: f64 = 5.0;
/// The least scale, in pixels per square, at which a picture with numbers draws an arrowhead on each step.
const DIAGRAM_SCALE: f64 = 28.0;
/// The opacity that the squares' numbers must exceed for steps to be drawn with arrowheads.
const DIAGRAM_OPACITY: f64 = 0.85;

/// The side, in pixels, at which a picture is assumed to be viewed on a screen.
pub const SCREEN_SIDE: f64 = 700.0;
/// The largest side, in pixels, that a picture is treated as having when line widths are chosen.
const LARGEST_SIDE: f64 = 8192.0;
/// The side in pixels that the still of a short walk aims for.
pub const SHORT_SIDE: f64 = 1600.0;
/// The base line width in pixels: that at which a lone line looks bright, when the picture is viewed at `SCREEN_SIDE`.
const BRIGHT_WIDTH: f64 = 1.55;

/// The mean brightness, from 0 to 1, that closely packed lines and the gaps between them are brought up to, by filling
/// the gaps with a dimmer colour.
const FILL_WITH_UNDERLAY: f64 = 0.8;
/// The greatest mean step length, in squares, of a walk that counts as closely packed.
const PACKED_STRIDE: f64 = 3.5;

/// A factor on the area of crossing lines when their coverage is estimated. A walk's lines hide each other less than
/// random lines would.
const ORDERLINESS: f64 = 1.45;
/// The approximate ratio of a typical long step's true length to the larger of its |dx| and |dy|, which is how strides
/// and the spacing of lines are measured.
pub const SLANT: f64 = 1.12;
/// The mean step length, in squares, below which a walk may be drawn as if all its steps were one square long. In a
/// picture with numbers, a longer mean step thins the lines in proportion.
const UNIT_STRIDE: f64 = 1.3;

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
        } else if self.style.has_arcs {
            Stroke::Arcs
        } else if is_on_the_pixels && (SOLID_SCALE..self.smooth_scale()).contains(&scale) && width <= scale {
            Stroke::Crisp
        } else {
            Stroke::Smooth { underlay: self.underlay(scale, width) }
        };
        Pen { stroke, width }
    }

    /// Returns the scale at or above which this walk's lines are always anti-aliased. The slanted lines of a short,
    /// wandering leaper stand alone, so that hard edges would look ragged at any scale.
    fn smooth_scale(self) -> f64 {
        const MOST_STEPS: u64 = 20_000;
        let is_short = self.measures.track.tally.steps <= MOST_STEPS;
        let slants = self.measures.is_a_wandering_leaper();
        if is_short && slants { SOLID_SCALE } else { SMOOTH_SCALE }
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

    pub fn side(self, scale: f64) -> f64 {
        (self.measures.track.tally.bounds.longer_side() as f64 * scale).min(self.most_side)
    }

    fn bright_width(self, scale: f64) -> f64 {
        /// The exponent of the boldness by which lines are widened. They grow less than marks, to keep their gaps.
        const GROWTH_IN_A_PANEL: f64 = 0.7;
        BRIGHT_WIDTH * (self.side(scale) / SCREEN_SIDE).max(1.0) * self.style.boldness.powf(GROWTH_IN_A_PANEL)
    }

    fn has_unit_steps(self) -> bool {
        let track = self.measures.track;
        track.tally.shortest <= 1 && track.ending.stride < UNIT_STRIDE && !self.measures.crosses_diagonally
    }

    /// Returns whether the walk fills the area that it spans with short lines, side by side.
    fn is_packed(self) -> bool {
        self.measures.track.ending.stride <= PACKED_STRIDE && !self.measures.is_sparse()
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
}
