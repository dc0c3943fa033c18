//! Chooses the width of the path's line.

use super::{BRIGHT_WIDTH, Pens, SCREEN_SIDE, SHORT_SIDE, SMOOTH_SCALE, SOLID_SCALE, UNIT_STRIDE};
use crate::picture::default_inset::Enlarged;
use crate::picture::measures::Measures;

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
const CROSSING_FILL: f64 = 0.58;
/// The least scale, in pixels per square, at which closely packed leaps on hexagons get [`CROSSING_FILL`]. Below it they
/// would be too dim.
const CROSSING_HEXAGON_SCALE: f64 = 16.0;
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

/// Long steps form a tangle if their lines are on average fewer squares apart than this.
const TANGLED_SPACING: f64 = 0.3;
/// Long steps also form a tangle if the area that they cover has fewer than this many squares for each step.
const TANGLED_SQUARES: f64 = 2.8;
/// The fraction of the base line width to which lines are thinned if they are long and densely tangled.
const IN_A_TANGLE: f64 = 0.72;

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

/// The width, as a fraction of a square, to which lines are thinned in a walk that crosses itself in three or more
/// directions, so that gaps remain between them.
const KNOT_LINE: f64 = 0.26;
/// The value that takes the place of [`KNOT_LINE`] under a moving camera, where a thin line would flicker.
const MOVING_KNOT_LINE: f64 = 0.36;
/// The least fraction of the base line width to which a line is thinned for the sake of [`KNOT_LINE`].
const LEAST_SHARE_IN_KNOTS: f64 = 0.82;

/// The width of a line in a close-up of a walk of unit steps, as a fraction of a square.
const UNIT_LINE: f64 = 0.5;
/// The width of a line in a close-up of a walk of unit steps that may return to a square or has short leaps, as a
/// fraction of a square. The gaps in such a walk are smaller, and must stay open.
const OPEN_UNIT_LINE: f64 = 0.34;
/// The width, as a fraction of a square, of the thinnest lines at a large scale: those of a dense walk of long steps.
const THINNEST_LEAP: f64 = 0.03;
/// The greatest width of a line at a large scale, as a fraction of a square, in a walk that has diagonal or longer
/// steps.
const WIDEST_LEAP: f64 = 0.22;
/// The greatest width of a line in a picture with numbers, as a fraction of a square.
const NUMBERED_LINE: f64 = 1.0 / 16.0;
/// The factor on a line's width when the picture also has dots or cells.
const THINNED: f64 = 0.5;
/// The factor on the width of the arcs of overlapping steps, whose dots are small.
const THINNED_ARCS: f64 = 0.66;
/// The side of the default inset of a trap divided by the width of its lines.
const WIDTHS_IN_A_TRAP: f64 = 55.0;
/// The value that takes the place of [`WIDTHS_IN_A_TRAP`] if the inset shows a tangle around the trap.
const WIDTHS_AROUND_A_TRAP: f64 = 75.0;
/// The least and the greatest ratio of the side of the default inset of a start to the width of its lines.
const WIDTHS_AROUND_THE_START: [f64; 2] = [60.0, 100.0];

impl Pens<'_> {
    /// Returns the width of the path's line in pixels at `scale`: the user's setting, or else a width that suits the
    /// scale and the spacing of the lines. If `is_steady`, the view is fixed, and a computed width may be rounded to
    /// whole pixels.
    pub fn line_width(self, scale: f64, is_steady: bool) -> f64 {
        let settings = &self.style.settings;
        if let Some(width) = settings.line_width {
            return width;
        }
        if let Some(enlarged) = self.style.enlarges {
            let width = match enlarged {
                Enlarged::Trap if self.style.is_on_a_trap => self.most_side / WIDTHS_AROUND_A_TRAP,
                Enlarged::Trap => self.most_side / WIDTHS_IN_A_TRAP,
                Enlarged::Start => (self.close_up_share() * scale)
                    .clamp(self.most_side / WIDTHS_AROUND_THE_START[1], self.most_side / WIDTHS_AROUND_THE_START[0]),
            };
            return width.max(1.0);
        }
        let shares_its_squares = settings.layers.path && !settings.layers.is_just_the_path();
        let thinning = if self.style.has_arcs {
            // The lines of a tangle are thin already.
            if self.is_a_tangle() { 1.0 } else { THINNED_ARCS }
        } else if shares_its_squares {
            THINNED
        } else {
            1.0
        };
        // Long leaps cross each other often. The few steps in a story's close-up do not.
        let crossing = if settings.numbers { self.measures.track.ending.stride / UNIT_STRIDE } else { 1.0 };
        let among_numbers = (NUMBERED_LINE / crossing).clamp(THINNEST_LEAP, NUMBERED_LINE);
        // The fourth power brings the line back to its full width well before fading numbers have gone.
        let numbered = self.numbers.powi(4);
        let width = numbered * among_numbers * scale + (1.0 - numbered) * thinning * self.plain_width(scale, is_steady);
        let rounded = width.round().max(1.0);
        let is_nearly_whole = (rounded - width).abs() <= ROUNDING_SLACK * width;
        let must_be_whole = scale.fract() == 0.0 && scale < SMOOTH_SCALE && !self.has_soft_leaps(scale);
        if is_steady && (is_nearly_whole || must_be_whole) { rounded } else { width.max(1.0) }
    }

    /// Returns the width in pixels of a line that has no numbers, dots or cells beside it. It is the greater of the
    /// widths that suit a view from afar and a close-up, thinned where the lines would fuse.
    fn plain_width(self, scale: f64, is_steady: bool) -> f64 {
        let base = self.bright_width(scale);
        let mut from_afar = self.width_from_afar(scale);
        let widest = (CLOSE_UP_PIXELS + CLOSE_UP_GROWTH * scale).min(WIDEST_LINE * self.side(scale).max(SHORT_SIDE));
        let mut close_up = (self.close_up_share() * scale).min(widest);
        if self.is_a_tangle() {
            from_afar = from_afar.min(IN_A_TANGLE * base);
            close_up = close_up.min(THINNEST_LEAP * scale);
        }
        let width = from_afar.max(close_up);
        if let Some(woven) = self.woven_width(scale) {
            return woven.max(close_up);
        }
        let has_knots = self.measures.has_knots || self.measures.is_a_wandering_leaper();
        if !has_knots || scale < SOLID_SCALE {
            return width;
        }
        let share = if is_steady { KNOT_LINE } else { MOVING_KNOT_LINE };
        let in_a_knot = (share * scale).max(LEAST_SHARE_IN_KNOTS * base);
        // A thinner line would look broken.
        width.min(in_a_knot).max(BRIGHT_WIDTH.min(UNIT_LINE * scale))
    }

    /// Returns the width in pixels at which the lines look bright on a screen, as far as the gaps between them allow.
    fn width_from_afar(self, scale: f64) -> f64 {
        let base = self.bright_width(scale);
        if self.measures.is_a_thread && scale < SOLID_SCALE {
            return LONE_LINE * base;
        }
        let spacing = self.measures.spacing * scale;
        let pitch = self.pitch(scale);
        let with_a_gap = (PACKED_FILL * pitch).min(pitch - 1.0);
        // A leap on hexagons has up to twelve directions, and seldom runs beside another.
        let is_hexagonal = !self.measures.track.tally.board.lattice().is_rectangular();
        let cross_on_hexagons = is_hexagonal && !self.has_unit_steps() && scale >= CROSSING_HEXAGON_SCALE;
        let side_by_side = if !self.is_packed() || cross_on_hexagons {
            self.crossing_fill(scale) * spacing
        } else if self.has_soft_leaps(scale) {
            // A gap of a whole pixel between two anti-aliased leaps would only dim them.
            with_a_gap.max(SOFT_WIDTH.min(SOFT_FILL * pitch))
        } else {
            with_a_gap
        };
        side_by_side.min(self.lone_width(scale))
    }

    /// Returns the base line width in pixels, raised if the lines are far apart.
    pub(super) fn lone_width(self, scale: f64) -> f64 {
        let base = self.bright_width(scale);
        (LONE_LINE_FILL * self.measures.spacing * scale).clamp(base, LONE_LINE * base)
    }

    /// Returns whether the walk's steps are leaps that are drawn with anti-aliasing at `scale`.
    fn has_soft_leaps(self, scale: f64) -> bool {
        let is_anti_aliased =
            scale >= self.smooth_scale() || !self.measures.track.tally.board.lattice().is_rectangular();
        is_anti_aliased && !self.has_unit_steps()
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

    /// Returns whether the walk's steps are long, and either lie close together or reach a good share of the squares.
    fn is_a_tangle(self) -> bool {
        let Measures { track, spacing, .. } = *self.measures;
        track.ending.has_long_steps() && spacing < TANGLED_SPACING.max(TANGLED_SQUARES / track.ending.stride)
    }

    /// Returns the width of a line at a large scale, as a fraction of a square. It is less for long steps than for unit
    /// steps, since their lines lie closer.
    fn close_up_share(self) -> f64 {
        if self.has_unit_steps() {
            let has_short_leaps =
                self.measures.track.ending.longest.is_some_and(|longest| (2..=5).contains(&longest.size));
            if self.measures.on_board.recrosses || has_short_leaps {
                return OPEN_UNIT_LINE;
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
}
