//! Shares out the canvas: the heading above the board, insets beside it, and the legend under it or beside it.

use super::legend::Legend;
use crate::scene::{PixelPoint, PixelRect, Rgb, Shape, font};

/// The size of text is this many times smaller than the picture.
const EMS_PER_SIDE: f64 = 62.0;

// In ems.
const HEADING_HEIGHT: f64 = 3.4;
const HEADING_SIZE: f64 = 1.7;
const PANEL_MARGIN: f64 = 1.2;

/// What stands round the board.
#[derive(Clone, Copy)]
pub struct Furniture {
    pub has_heading: bool,
    pub insets: usize,
    pub legend_entries: Option<usize>,
}

/// The same, with its sizes in pixels.
#[derive(Clone, Copy)]
pub struct Surround {
    pub em: f64,
    pub furniture: Furniture,
    pub legend: Option<Legend>,
    /// Of an inset with its margin.
    panel: f64,
}

impl Furniture {
    /// Outside a board of this size.
    pub fn around(self, width: f64, height: f64) -> Surround {
        let side = width.max(height);
        Surround { panel: (side / self.insets.max(2) as f64).floor(), ..self.with_text_for(side, false) }
    }

    /// Inside a canvas of this size.
    pub fn within(self, width: f64, height: f64, legend_is_beside: bool) -> Surround {
        // Text that was sized by a long side alone would not fit across the short one.
        let longest_for_height = if legend_is_beside { 1.4 } else { 2.5 } * height;
        let surround = self.with_text_for(width.max(height).min(1.5 * width).min(longest_for_height), legend_is_beside);
        let rows = (height - surround.top() - surround.bottom()) / self.insets.max(1) as f64;
        Surround { panel: rows.min((width - surround.right()) / 3.0).floor().max(0.0), ..surround }
    }

    fn with_text_for(self, side: f64, legend_is_beside: bool) -> Surround {
        let em = (side / EMS_PER_SIDE).clamp(8.0, 400.0).round();
        let legend = self.legend_entries.map(|entries| Legend::new(em, entries, legend_is_beside));
        Surround { em, furniture: self, legend, panel: 0.0 }
    }
}

impl Surround {
    pub fn top(self) -> f64 {
        if self.furniture.has_heading { (HEADING_HEIGHT * self.em).floor() } else { 0.0 }
    }

    pub fn bottom(self) -> f64 {
        self.legend.filter(|legend| !legend.is_beside).map_or(0.0, Legend::height)
    }

    pub fn right(self) -> f64 {
        let legend = self.legend.filter(|legend| legend.is_beside).map_or(0.0, Legend::least_width);
        legend + if self.furniture.insets > 0 { self.panel } else { 0.0 }
    }

    /// Of the whole canvas.
    pub fn least_width(self) -> f64 {
        self.legend.map_or(1.0, Legend::least_width)
    }

    /// Of the board.
    pub fn least_height(self) -> f64 {
        const BESIDE_TEXT: f64 = 16.0;
        let beside_text = match self.legend {
            Some(legend) if legend.is_beside => legend.height(),
            None if !self.furniture.has_heading => 1.0,
            _ => BESIDE_TEXT,
        };
        beside_text.max(self.furniture.insets as f64 * self.panel)
    }

    /// The flag of something that a canvas has no room for.
    pub fn misfit(self, width: f64, height: f64) -> Option<&'static str> {
        if self.furniture.insets > 0 && self.panel < 4.0 * PANEL_MARGIN * self.em {
            return Some("--inset");
        }
        let fits = width >= self.least_width().max(self.right() + 1.0)
            && height >= self.top() + self.least_height() + self.bottom();
        (!fits).then_some(if self.legend.is_some() { "--legend" } else { "--heading" })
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
        let top = board.top + (board.height() as i64 - self.furniture.insets as i64 * side) / 2 + index as i64 * side;
        PixelRect { left: board.right, top, right: board.right + side, bottom: top + side }
            .widened(-(PANEL_MARGIN * self.em) as i64)
    }

    /// It shrinks to fit.
    pub fn heading(self, canvas: PixelRect, text: &str, colour: Rgb) -> Shape {
        let room = (canvas.width() as f64 - 2.0 * self.em).max(1.0);
        let size = font::size_to_fit(text, HEADING_SIZE * self.em, room);
        Shape::text(PixelPoint::new(canvas.centre().x, 0.6 * self.top()), 0.5, size, text.into(), colour)
    }
}
