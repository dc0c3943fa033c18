//! Chooses the pens that draw on a square: those of cells and of dots.

use super::{BRIGHT_WIDTH, Pens, SCREEN_SIDE, SHORT_SIDE};
use crate::board::Lattice;
use crate::recipe::{ColourScale, Size};
use crate::render::scene::{Pen, Stroke, View};

/// Sparse cells are enlarged to this fraction of the mean distance between cells so that they show, up to the limit
/// that `LONE_CELL` sets.
const ENLARGED_CELL: f64 = 1.0 / 8.0;
/// The greatest width to which [`ENLARGED_CELL`] enlarges a cell, as a multiple of the base line width.
const LONE_CELL: f64 = 2.0;
/// Two rules for enlarging sparse cells in a picture of the default size, of which the larger result applies. Each pair
/// is the cell's width as a fraction of the mean distance between cells, and a limit on that width as a multiple of the
/// base line width.
const SPARSE_CELLS: [(f64, f64); 2] = [(0.8, 1.4), (0.42, 2.5)];

/// The least scale, in pixels per square, at which cells may have gaps between them.
const TILE_SCALE: f64 = 10.0;
/// The width of the gap between cells, as a fraction of a square.
const TILE_GAP: f64 = 0.08;

/// The diameter of a step's dot, as a fraction of a square, if the picture has no path or shows numbers.
const DOT: f64 = 0.8;
/// The diameter of a step's dot, as a fraction of a square, if the picture has a path and shows no numbers. At a large
/// scale `CLOSE_UP_DOT_PIXELS` limits it.
const DOT_ON_A_PATH: f64 = 0.62;
/// The greatest diameter of a step's dot, as a fraction of a square, if arcs must pass clear of it.
const DOT_AMONG_ARCS: f64 = 0.23;
/// The fixed part, in pixels, of the limit on the diameter of a dot on a path. The limit lets the marks stand out.
const CLOSE_UP_DOT_PIXELS: f64 = 10.0;
/// The fraction of a square that is added to `CLOSE_UP_DOT_PIXELS` to give the greatest diameter of a dot on a path.
const CLOSE_UP_DOT_GROWTH: f64 = 0.16;

impl Pens<'_> {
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
            // Under a moving camera the gaps close gradually as the cells shrink.
            let gap =
                if view.is_steady { (TILE_GAP * view.scale).max(1.0) } else { TILE_GAP * (view.scale - TILE_SCALE) };
            return Pen { stroke: Stroke::Cells, width: view.scale - gap.round() };
        }
        Pen { stroke: Stroke::Cells, width: view.scale.max(least.floor()).max(1.0) }
    }

    /// Returns whether the cells may have gaps between them, so that neighbours of one colour can be counted. That is
    /// for an uncropped view of the default size that shows only large square cells, coloured by distinct values
    /// or in the order of the steps, for a few repeats of a periodic pattern, and for a default inset.
    fn are_cells_tiles(self, view: &View) -> bool {
        let settings = &self.style.settings;
        if self.style.period.is_some() || self.style.enlarges.is_some() {
            return view.scale >= TILE_SCALE && view.lattice() == Lattice::Square;
        }
        let is_default_size = settings.size == Size::Auto && settings.window.is_none();
        let are_alike = settings.colour_by.is_none() || settings.colour_scale == ColourScale::Distinct;
        let is_plain = settings.layers.is_just_cells() && !settings.annotates_squares();
        is_default_size
            && (view.is_on_whole_pixels() || !view.is_steady)
            && view.scale >= TILE_SCALE
            && view.lattice() == Lattice::Square
            && are_alike
            && is_plain
    }

    /// Returns whether the picture is a fixed, uncropped view of the default size that shows only small cells, with
    /// much empty space between them.
    pub(super) fn are_cells_specks(self, view: &View) -> bool {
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
        let width = if self.style.has_arcs {
            close_up.min(DOT_AMONG_ARCS * view.scale)
        } else if self.style.settings.layers.path && self.numbers == 0.0 {
            close_up
        } else {
            DOT * view.scale
        };
        if width < LEAST_DISC { self.cells(view) } else { Pen { stroke: Stroke::Dots, width } }
    }
}
