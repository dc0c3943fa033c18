//! The grid of a sheet. Each of its cells holds a panel with a margin, and a label under the panel.

use crate::picture::colour::theme::{Grey, Theme};
use crate::render::scene::{PixelPoint, PixelRect, Shape, font};

/// The least width of a cell, in pixels.
pub const LEAST_CELL_WIDTH: u32 = 64;

/// The width of a cell divided by the margin on each side of its panel.
const MARGINS_PER_CELL: u32 = 50;
/// The limit on the font size of a panel's name, as a fraction of the width of its cell. The minimum size for print
/// overrides it.
const NAME_SHARE_OF_CELL: f64 = 0.06;
/// The limit on the font size of a panel's name, as a fraction of the grid's longer side if its cells were square. The
/// minimum size for print overrides it.
const NAME_SHARE_OF_GRID: f64 = 0.02;
/// The font size of the text about how a walk ended, as a fraction of the font size of its name.
const OUTCOME_SHARE: f64 = 0.8;
/// A label is at most this share of its cell's width, so that it stands clear of the next.
const LABEL_WIDTH: f64 = 0.9;
/// The distance between the lines of a label, as a multiple of their size.
const LINE_SPACING: f64 = 1.4;
/// The width of a cell, in multiples of the font size of the text about how a walk ended, below which that text gets
/// room for two lines.
const ONE_LINE_WIDTH: f64 = 18.0;

/// The words under a panel.
pub struct PanelLabel {
    /// The words that tell the panel from the others: the walk's title, A-number or name, then any values that vary.
    pub name: String,
    /// Words such as "trapped after 2,015 steps".
    pub outcome: String,
}

/// The rows and columns of a sheet, with the size of its cells in pixels.
#[derive(Clone, Copy)]
pub struct SheetGrid {
    pub columns: u32,
    pub rows: u32,
    pub cell_width: u32,
    /// The height in pixels that each cell leaves for its panel.
    panel_height: u32,
    /// The minimum font size in pixels that is legible in print, or 0 if the sheet has no size on paper.
    least_text: f64,
}

impl SheetGrid {
    /// Returns a grid for `count` panels, whose cells have no size yet.
    pub fn new(count: u32, columns: u32, least_text: f64) -> Self {
        Self { columns, rows: count.div_ceil(columns).max(1), cell_width: 0, panel_height: 0, least_text }
    }

    /// Returns the grid with the widest cells that fits `count` square panels in an area of this size in pixels. Ties
    /// go to the grid with the fewest empty cells.
    pub fn best(count: u32, [width, height]: [u32; 2], least_text: f64) -> Self {
        let most_columns = count.min(width / LEAST_CELL_WIDTH).max(1);
        let mut best = Self::new(count, 1, least_text).filling([width, height]);
        for columns in 2..=most_columns {
            let grid = Self::new(count, columns, least_text).filling([width, height]);
            let has_fewer_cells = grid.columns * grid.rows <= best.columns * best.rows;
            if grid.cell_width > best.cell_width || (grid.cell_width == best.cell_width && has_fewer_cells) {
                best = grid;
            }
        }
        best
    }

    /// Returns the grid with cells of this width, for square panels.
    pub fn with_cell_width(self, cell_width: u32) -> Self {
        let grid = Self { cell_width, ..self };
        Self { panel_height: grid.panel_width(), ..grid }
    }

    /// Returns the grid with the largest square panels that fit in an area.
    pub fn filling(self, [width, height]: [u32; 2]) -> Self {
        let mut fits = 0;
        let mut fails = width / self.columns + 1;
        while fails - fits > 1 {
            let middle = fits.midpoint(fails);
            if self.with_cell_width(middle).height() <= height.into() {
                fits = middle;
            } else {
                fails = middle;
            }
        }
        self.with_cell_width(fits)
    }

    /// Returns the grid with cells that hold a panel of this size.
    pub fn holding(self, [width, height]: [u32; 2]) -> Self {
        let cell_width = (width * MARGINS_PER_CELL).div_ceil(MARGINS_PER_CELL - 2);
        Self { cell_width, panel_height: height, ..self }
    }

    pub fn panel_width(self) -> u32 {
        self.cell_width - 2 * self.margin()
    }

    pub fn width(self) -> u64 {
        u64::from(self.columns) * u64::from(self.cell_width)
    }

    pub fn height(self) -> u64 {
        u64::from(self.rows) * u64::from(self.cell_height())
    }

    fn margin(self) -> u32 {
        self.cell_width / MARGINS_PER_CELL
    }

    fn cell_height(self) -> u32 {
        let lines = self.name_size() + self.outcome_lines() as f64 * self.outcome_size();
        self.panel_height + 3 * self.margin() + (LINE_SPACING * lines).ceil() as u32
    }

    fn name_size(self) -> f64 {
        let share = NAME_SHARE_OF_CELL.min(NAME_SHARE_OF_GRID * f64::from(self.columns.max(self.rows)));
        (share * f64::from(self.cell_width)).max(self.least_text / OUTCOME_SHARE)
    }

    fn outcome_size(self) -> f64 {
        (OUTCOME_SHARE * self.name_size()).max(self.least_text)
    }

    fn outcome_lines(self) -> usize {
        if f64::from(self.cell_width) < ONE_LINE_WIDTH * self.outcome_size() { 2 } else { 1 }
    }

    /// Returns the rectangle of the cell with this 0-based index, counted row by row, when the grid is centred in
    /// `area`.
    pub fn cell(self, area: PixelRect, index: u32) -> PixelRect {
        let left = area.left + (area.width() as i64 - self.width() as i64) / 2;
        let top = area.top + (area.height() as i64 - self.height() as i64) / 2;
        PixelRect::sized(self.cell_width, self.cell_height()).shifted(
            left + i64::from(index % self.columns * self.cell_width),
            top + i64::from(index / self.columns * self.cell_height()),
        )
    }

    /// Returns the rectangle that a panel of this size takes in `cell`.
    pub fn panel_area(self, cell: PixelRect, [width, height]: [u32; 2]) -> PixelRect {
        let left = (self.cell_width - width) / 2;
        let top = self.margin() + (self.panel_height - height) / 2;
        PixelRect::sized(width, height).shifted(cell.left + i64::from(left), cell.top + i64::from(top))
    }

    /// Returns the text shapes of the label under a cell's panel: the name, and then the outcome on one or two lines. A
    /// line that is too long shrinks to fit, and is cut short if it would then be too small to print.
    pub fn label(self, cell: PixelRect, label: &PanelLabel, theme: Theme) -> Vec<Shape> {
        let room = LABEL_WIDTH * f64::from(self.cell_width);
        let is_too_wide = font::width(&label.outcome) * self.outcome_size() > room;
        let outcome = if is_too_wide && self.outcome_lines() == 2 {
            two_lines(&label.outcome)
        } else {
            vec![label.outcome.as_str()]
        };
        let mut lines = vec![(label.name.clone(), self.name_size(), theme.ink)];
        lines.extend(outcome.into_iter().map(|line| (line.into(), self.outcome_size(), theme.grey(Grey::SMALL_PRINT))));

        let mut top = cell.top as f64 + f64::from(self.panel_height + 2 * self.margin());
        let mut shapes = Vec::new();
        for (text, size, colour) in lines {
            let centre = PixelPoint::new(cell.centre().x, top + LINE_SPACING * size / 2.0);
            let fitted_size = font::size_to_fit(&text, size, room).max(self.least_text);
            let text = if fitted_size == self.least_text { cut_short(text, room / fitted_size) } else { text };
            shapes.push(Shape::text(centre, 0.5, fitted_size, text, colour));
            top += LINE_SPACING * size;
        }
        shapes
    }
}

/// Returns `text`, or as much of it as fits with an ellipsis in `room` times the font size.
fn cut_short(mut text: String, room: f64) -> String {
    if font::width(&text) <= room {
        return text;
    }
    while font::width(&text) + font::width("…") > room && text.pop().is_some() {}
    text + "…"
}

/// Breaks a text at the space that is nearest to its middle, if it has a space.
fn two_lines(text: &str) -> Vec<&str> {
    match text.match_indices(' ').map(|(index, _)| index).min_by_key(|index| index.abs_diff(text.len() / 2)) {
        Some(index) => vec![&text[..index], &text[index + 1..]],
        None => vec![text],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_grid_follows_the_shape_of_the_area() {
        let columns = |count, area| SheetGrid::best(count, area, 0.0).columns;
        assert_eq!([2, 3, 4, 6, 9].map(|count| columns(count, [1400, 1000])), [2, 3, 2, 3, 3]);
        assert_eq!([columns(4, [2000, 500]), columns(4, [400, 2000])], [4, 1]);
    }
}
