//! Divides the canvas: the heading above the board, insets beside it, and the legend under it or beside it.

pub mod close_up;
pub mod framing;
pub mod free_space;
pub mod limits;
pub mod medium;

use crate::base::error::{Result, refuse};
use crate::picture::colour::hues;
use crate::picture::style::Style;
use crate::picture::text::legend::{Legend, LegendKey};
use crate::picture::text::print;
use crate::render::scene::{PixelPoint, PixelRect, Rgb, Shape, font};

/// The picture's side as a multiple of the text size.
const EMS_PER_SIDE: f64 = 62.0;

/// The least and the greatest text size, in pixels, that the picture's size can give. Text for print may be larger.
const EM_SIZES: [f64; 2] = [8.0, 400.0];

// Text that is sized by a long side alone would not fit across the short one. So the side that sets the text size is at
// most `MOST_WIDTHS` times the width, and at most `MOST_HEIGHTS` times the height (`MOST_HEIGHTS_BESIDE` if the legend
// is beside the board).
const MOST_WIDTHS: f64 = 1.5;
const MOST_HEIGHTS: f64 = 2.5;
const MOST_HEIGHTS_BESIDE: f64 = 1.4;

/// An inset is first given at most the available width of the canvas divided by this.
const PANELS_PER_WIDTH: f64 = 3.0;
/// The least side of an inset with its margins, as a multiple of the width of one margin.
const LEAST_PANEL_MARGINS: f64 = 4.0;
/// The distance from the top of the canvas to the heading's middle, as a fraction of the height of the heading's strip.
/// The heading is nearer the board than the edge.
const HEADING_PLACE: f64 = 0.6;

// These three sizes are in ems, the size of the legend's text.
const HEADING_HEIGHT: f64 = 3.4;
const HEADING_SIZE: f64 = 1.7;
const PANEL_MARGIN: f64 = 1.2;

/// The heading, the insets and the legend that a picture has around its board.
#[derive(Clone, Copy)]
pub struct Extras {
    pub has_heading: bool,
    pub insets: usize,
    pub legend_entries: Option<usize>,
    pub has_colour_bar: bool,
    /// The least font size, in pixels, that is legible in print, or 0 if the picture has no size on paper.
    pub least_em: f64,
}

/// The sizes in pixels of the heading, the insets and the legend.
#[derive(Clone, Copy)]
pub struct Layout {
    pub em: f64,
    pub extras: Extras,
    pub legend: Option<Legend>,
    /// The side of an inset with its margin, in pixels.
    panel: f64,
}

impl Extras {
    /// Creates the extras that `style` asks for. A legend, if there is one, has `legend_entries` entries.
    pub fn new(style: &Style, legend_entries: usize) -> Self {
        let settings = &style.settings;
        Self {
            has_heading: settings.heading.is_some(),
            insets: style.insets.len(),
            legend_entries: settings.legend.then_some(legend_entries),
            has_colour_bar: !hues::is_one_colour(settings),
            least_em: print::least_text_size(settings),
        }
    }

    /// Returns the layout that goes around a board of this size in pixels.
    pub fn around(self, width: f64, height: f64) -> Layout {
        let side = width.max(height);
        let panel = (side / self.insets.max(2) as f64).floor();
        Layout { panel, ..self.with_text_for(side, false) }
    }

    /// Returns the layout that fits inside a canvas of this size in pixels.
    pub fn within(self, width: f64, height: f64, legend_is_beside: bool) -> Layout {
        let longest_for_height = if legend_is_beside { MOST_HEIGHTS_BESIDE } else { MOST_HEIGHTS } * height;
        let layout =
            self.with_text_for(width.max(height).min(MOST_WIDTHS * width).min(longest_for_height), legend_is_beside);
        let rows = (height - layout.top() - layout.bottom()) / self.insets.max(1) as f64;
        Layout { panel: rows.min((width - layout.right()) / PANELS_PER_WIDTH).floor().max(0.0), ..layout }
    }

    fn with_text_for(self, side: f64, legend_is_beside: bool) -> Layout {
        let proportional_em = (side / EMS_PER_SIDE).clamp(EM_SIZES[0], EM_SIZES[1]).round();
        let em = proportional_em.max(self.least_em);
        let mut legend =
            self.legend_entries.map(|entries| Legend::new(em, entries, self.has_colour_bar, legend_is_beside));
        // Text that is enlarged for print has no room for two columns, and cannot shrink to fit them.
        if em > proportional_em {
            legend = legend.map(Legend::in_one_column);
        }
        Layout { em, extras: self, legend, panel: 0.0 }
    }
}

impl Layout {
    /// Returns the side of each inset with its margin, if there are any.
    pub fn inset_side(self) -> Option<f64> {
        (self.extras.insets > 0).then_some(self.panel)
    }

    /// Returns the layout with the insets up to `spare_width` wider, as far as a canvas of this `height` allows.
    pub fn with_wider_insets(self, spare_width: f64, height: f64) -> Self {
        let row_height = (height - self.top() - self.bottom()) / self.extras.insets.max(1) as f64;
        Self { panel: (self.panel + spare_width).min(row_height).floor().max(self.panel), ..self }
    }

    pub fn top(self) -> f64 {
        if self.extras.has_heading { (HEADING_HEIGHT * self.em).floor() } else { 0.0 }
    }

    pub fn bottom(self) -> f64 {
        self.legend.filter(|legend| !legend.is_beside).map_or(0.0, Legend::height)
    }

    pub fn right(self) -> f64 {
        let legend = self.legend.filter(|legend| legend.is_beside).map_or(0.0, Legend::least_width);
        legend + if self.extras.insets > 0 { self.panel } else { 0.0 }
    }

    /// Returns the least width of the whole canvas, in pixels.
    pub fn least_width(self) -> f64 {
        self.legend.map_or(1.0, Legend::least_width)
    }

    /// Returns the least height of the board's area, in pixels.
    pub fn least_height(self) -> f64 {
        const BESIDE_TEXT: f64 = 16.0;
        let beside_text = match self.legend {
            Some(legend) if legend.is_beside => legend.height(),
            None if !self.extras.has_heading => 1.0,
            _ => BESIDE_TEXT,
        };
        beside_text.max(self.extras.insets as f64 * self.panel)
    }

    pub fn check_room(self, width: u32, height: u32) -> Result<()> {
        match self.misfit(width.into(), height.into()) {
            Some(key) if self.em == self.extras.least_em => {
                refuse!("the picture has no room for {key} with text of {} pt; raise ⟨size⟩", print::LEAST_POINTS)
            }
            Some(key) => refuse!("a picture of {width}x{height} px has no room for {key}; raise ⟨size⟩ to 320 or more"),
            None => Ok(()),
        }
    }

    /// Returns the name of a setting, such as `legend`, that a canvas of this size has no room for, or `None` if
    /// everything fits.
    pub fn misfit(self, width: f64, height: f64) -> Option<&'static str> {
        if self.extras.insets > 0 && self.panel < LEAST_PANEL_MARGINS * PANEL_MARGIN * self.em {
            return Some("⟨inset⟩");
        }
        let fits = width >= self.least_width().max(self.right() + 1.0)
            && height >= self.top() + self.least_height() + self.bottom();
        (!fits).then_some(if self.legend.is_some() { "⟨legend⟩" } else { "⟨heading⟩" })
    }

    pub fn board(self, canvas: PixelRect) -> PixelRect {
        PixelRect {
            top: self.top() as i64,
            right: canvas.right - self.right() as i64,
            bottom: canvas.bottom - self.bottom() as i64,
            ..canvas
        }
    }

    pub fn panel(self, canvas: PixelRect, index: usize) -> PixelRect {
        let board = self.board(canvas);
        let side = self.panel as i64;
        let top = board.top + (board.height() as i64 - self.extras.insets as i64 * side) / 2 + index as i64 * side;
        PixelRect { left: board.right, top, right: board.right + side, bottom: top + side }
            .widened(-(PANEL_MARGIN * self.em) as i64)
    }

    /// Returns the shapes of the heading and the legend.
    pub fn texts(self, canvas: PixelRect, style: &Style, key: impl FnOnce() -> LegendKey) -> Vec<Shape> {
        let ink = style.theme.ink;
        let mut shapes = Vec::new();
        if let Some(text) = &style.settings.heading {
            shapes.push(self.heading(canvas, text, ink));
        }
        if let Some(legend) = self.legend {
            shapes.extend(legend.shapes(key(), canvas, ink));
        }
        shapes
    }

    /// Returns the heading's text, shrunk to fit the width of `canvas` if necessary.
    fn heading(self, canvas: PixelRect, text: &str, colour: Rgb) -> Shape {
        let room = (canvas.width() as f64 - 2.0 * self.em).max(1.0);
        let size = font::size_to_fit(text, HEADING_SIZE * self.em, room);
        Shape::text(PixelPoint::new(canvas.centre().x, HEADING_PLACE * self.top()), 0.5, size, text.into(), colour)
    }
}
