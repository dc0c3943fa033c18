//! The sizes of a sheet: its grid, which is chosen before any walk is known, and then its canvas.

use super::grid::{LEAST_CELL_WIDTH, SheetGrid};
use crate::base::error::{Result, refuse};
use crate::picture::layout::{Extras, Layout};
use crate::recipe::Size;
use std::ops::RangeInclusive;

/// The limit on a sheet's width and height, in pixels. It is WebP's limit, and about the most that viewers open with
/// ease.
const MAX_SHEET_SIDE: u64 = 16_383;
/// The longer side, in pixels, that a sheet's grid aims for by default, before its cells are held to
/// [`DEFAULT_CELL_WIDTHS`].
const DEFAULT_GRID_SIDE: u32 = 1800;
/// The range of the default width of a cell, in pixels. Cells are narrower if the grid would exceed
/// [`CROWDED_GRID_SIDE`].
const DEFAULT_CELL_WIDTHS: RangeInclusive<u32> = 300..=900;
/// The limit, in pixels, on the sides of a grid of the default size. Cells shrink to meet it, but not below
/// [`LEAST_CELL_WIDTH`].
const CROWDED_GRID_SIDE: u32 = 8192;
/// The least width in pixels that a cell leaves for its panel when the user gives a `scale`, so that its label can be
/// read.
const LEAST_SCALED_WIDTH: u32 = 200;
/// The row lengths for which a sheet may by default have one column for each value of the last variable that is swept.
const NAMED_COLUMNS: RangeInclusive<u32> = 2..=24;

/// The number of a sheet's panels, and the number to a row that their order suggests.
#[derive(Clone, Copy)]
pub struct PanelCount {
    pub total: u32,
    /// The number of values of the last variable that is swept, which suits the length of a row. It is `None` if just
    /// one thing varies, or if the panels are sorted.
    pub natural_row: Option<u32>,
}

/// The grid and the size of a sheet, as far as they can be chosen before any walk is known.
pub struct SheetPlan {
    size: Size,
    /// The grid of cells. If the user gave a `scale`, the cells have their least size, since the largest panel is not
    /// known yet.
    grid: SheetGrid,
    /// What the plan leaves room for besides the grid: any heading, and any legend with as many entries as are likely.
    pub extras: Extras,
}

/// The size of a sheet in pixels, with the layout of its grid, heading and legend.
pub struct SheetFrame {
    pub width: u32,
    pub height: u32,
    pub grid: SheetGrid,
    pub layout: Layout,
}

impl SheetPlan {
    pub fn new(count: PanelCount, per_row: Option<u32>, size: Size, extras: Extras) -> Result<Self> {
        let total = count.total;
        let landscape = |side: u32| [side, side * 5 / 7];
        let best_columns = |area| SheetGrid::best(total, area, extras.least_em).columns;
        let room_in = |width: u32, height: u32| {
            let layout = extras.within(width.into(), height.into(), false);
            [width, height.saturating_sub((layout.top() + layout.bottom()) as u32)]
        };
        let natural_row = count.natural_row.filter(|length| NAMED_COLUMNS.contains(length));
        let columns = match (per_row, size, natural_row) {
            (Some(per_row), ..) => per_row.min(total),
            (None, Size::Exact(width, height), _) => best_columns(room_in(width, height)),
            (None, _, Some(length)) => length,
            (None, Size::Longer(side), None) => best_columns(landscape(side)),
            (None, Size::Auto | Size::Scale(_), None) => best_columns(landscape(MAX_SHEET_SIDE as u32)),
        };
        let grid = SheetGrid::new(total, columns, extras.least_em);
        let grid = match size {
            Size::Exact(width, height) => grid.filling(room_in(width, height)),
            Size::Longer(side) => grid.filling(room_in(side, side)),
            Size::Scale(_) => grid.holding([LEAST_SCALED_WIDTH, 1]),
            Size::Auto => {
                let ample = DEFAULT_GRID_SIDE / columns.max(grid.rows);
                let ample = ample.clamp(*DEFAULT_CELL_WIDTHS.start(), *DEFAULT_CELL_WIDTHS.end());
                grid.with_cell_width(grid.filling([CROWDED_GRID_SIDE; 2]).cell_width.clamp(LEAST_CELL_WIDTH, ample))
            }
        };
        if grid.cell_width < LEAST_CELL_WIDTH {
            refuse!(
                "⟨size⟩ leaves under {LEAST_CELL_WIDTH} px for each of {total} pictures; raise it, or sweep over fewer values"
            );
        }
        Ok(Self { size, grid, extras })
    }

    /// Returns the size that each panel is drawn at.
    pub fn panel_size(&self) -> Size {
        match self.size {
            Size::Scale(_) => self.size,
            Size::Auto | Size::Longer(_) | Size::Exact(..) => {
                Size::Exact(self.grid.panel_width(), self.grid.panel_width())
            }
        }
    }

    /// Computes the sheet's size and layout, and fails if it is too large or has no room for its text. `largest` has
    /// the width of the widest panel and the height of the tallest, and is used only if the user gave a `scale`.
    pub fn frame(&self, largest: [u32; 2], extras: Extras) -> Result<SheetFrame> {
        let grid = match self.size {
            Size::Scale(_) => self.grid.holding([largest[0].max(LEAST_SCALED_WIDTH), largest[1]]),
            Size::Auto | Size::Longer(_) | Size::Exact(..) => self.grid,
        };
        let [grid_width, grid_height] = [grid.width() as f64, grid.height() as f64];
        let mut layout = match self.size {
            Size::Exact(width, height) => extras.within(width.into(), height.into(), false),
            Size::Longer(side) => extras.within(side.into(), side.into(), false),
            Size::Auto | Size::Scale(_) => extras.around(grid_width, grid_height),
        };
        let needed_width = grid_width.max(layout.least_width());
        let needed_height = layout.top() + grid_height + layout.bottom();
        let [width, height] = match self.size {
            Size::Exact(width, height) => [width, height].map(f64::from),
            Size::Longer(side) if grid.cell_width == side / grid.columns => {
                [side.into(), needed_height.min(side.into())]
            }
            Size::Longer(side) => [needed_width.min(side.into()), side.into()],
            Size::Auto | Size::Scale(_) => [needed_width, needed_height],
        };
        if width.max(height) > MAX_SHEET_SIDE as f64 {
            let key = if matches!(self.size, Size::Scale(_)) { "⟨scale⟩" } else { "⟨size⟩" };
            refuse!(
                "a sheet with {} pictures in a row and {} in a column passes the limit of {MAX_SHEET_SIDE} px a side; \
                 lower {key}, change ⟨per-row⟩, or sweep over fewer values",
                grid.columns,
                grid.rows
            );
        }
        // The panels may have more kinds of mark than the plan left room for.
        let legend_room = height - layout.top() - grid_height;
        layout.legend = layout.legend.map(|legend| legend.within_height(legend_room));
        layout.check_room(width as u32, height as u32)?;
        Ok(SheetFrame { width: width as u32, height: height as u32, grid, layout })
    }
}
