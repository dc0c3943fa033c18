//! Resolves what is drawn square by square: the grid, the numbers, and the squares of the user's marks.

use super::colour::theme::Grey;
use super::layout::limits::{Coverage, GRID_SCALE};
use super::layout::medium::Medium;
use super::marks::placer::Ground;
use super::marks::search::MarkSearch;
use super::opacities::Opacities;
use super::square_reader::SquareReader;
use super::style::Style;
use super::text::labels::{LABEL_WIDTH, LEGIBLE_SIZE, MAX_NUMBERS, MAX_TEXT_SIZE, label_size, text_size};
use super::text::print;
use crate::base::error::{Result, refuse};
use crate::board::Point;
use crate::recipe::Size;
use crate::render::scene::colour::contrasting;
use crate::render::scene::font::DIGIT_HEIGHT;
use crate::render::scene::{CellLayer, GridLines, Number, Numbers, View};
use crate::render::scene::{MarkerShape, PixelPoint};
use crate::track::Visited;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The scale, in pixels per square, divided by this gives the width in pixels of a grid's lines, before rounding.
const SCALE_PER_EDGE_PIXEL: f64 = 90.0;
/// The scale, in pixels per square, divided by this gives the width in pixels of the line that joins the squares in the
/// order of their numbers, before rounding. It applies when no path is drawn.
const SCALE_PER_NUMBERING_PIXEL: f64 = 24.0;

/// The gap, as a fraction of a square, that the line along the board's numbering leaves beside the number written on a
/// square.
const GAP_TO_A_NUMBER: f64 = 0.04;

/// Makes the grid and the numbers of a view, and holds the searches for the user's marks.
#[derive(Clone)]
pub struct SquareAnnotator<'a> {
    reader: &'a SquareReader<'a>,
    style: &'a Style,
    has_grid: bool,
    /// The font size of the labels as a fraction of a square, or `None` if they are turned off.
    label_size: Option<f64>,
    /// The search for the squares of each of the user's marks.
    pub mark_searches: Arc<[MarkSearch<'a>]>,
}

pub fn grid_width(scale: f64) -> f64 {
    (scale / SCALE_PER_EDGE_PIXEL).round().max(1.0)
}

impl<'a> SquareAnnotator<'a> {
    /// Creates an annotator for a picture's main view, or fails if the numbers, the grid or a mark cannot be drawn in
    /// `view`.
    pub fn checked(
        reader: &'a SquareReader<'a>,
        style: &'a Style,
        opacities: Opacities,
        view: View,
        size: Size,
        medium: Medium,
    ) -> Result<Self> {
        let start = reader.on_board.track.tally.start;
        let coverage = Coverage { squares: view.squares().area(), scale: view.scale, board: reader.board, start, size };
        if opacities.numbers > 0.0 && coverage.squares <= MAX_NUMBERS {
            let size = label_size(reader, view.squares())?;
            if size * view.scale < LEGIBLE_SIZE {
                return Err(coverage.numbers_too_small(size));
            }
            if size * view.scale < print::least_text_size(&style.settings) {
                refuse!("⟨numbers⟩ would be under {} pt; raise ⟨size⟩, or crop with ⟨window⟩", print::LEAST_POINTS);
            }
        }
        coverage.check(&style.settings, medium)?;
        Self::new(reader, style, opacities, view)
    }

    /// Creates an annotator that leaves out the numbers and the grid if they are too small to show. Fails if a label or
    /// one of the user's marks cannot be computed for the squares in `view`.
    pub fn new(reader: &'a SquareReader<'a>, style: &'a Style, opacities: Opacities, view: View) -> Result<Self> {
        let start = reader.on_board.track.tally.start;
        let coverage = Coverage {
            squares: view.squares().area(),
            scale: view.scale,
            board: reader.board,
            start,
            size: Size::Auto,
        };
        coverage.check_marks(&style.settings)?;
        let label_size = (opacities.numbers > 0.0).then(|| label_size(reader, view.squares())).transpose()?;
        let searches = style.settings.own_marks.iter().map(|mark| MarkSearch::new(reader, mark, &view));
        Ok(Self {
            reader,
            style,
            has_grid: opacities.grid > 0.0,
            label_size,
            mark_searches: searches.collect::<Result<_>>()?,
        })
    }

    /// Returns a copy of the annotator for a frame of a moving camera. It shows no labels at all if those in `view` are
    /// too small or too many, or if any of them cannot be computed.
    pub fn moving(&self, opacities: Opacities, view: View) -> Self {
        let label_size = (opacities.numbers > 0.0).then(|| text_size(self.reader, &view) / view.scale);
        Self { has_grid: opacities.grid > 0.0, label_size, ..self.clone() }
    }

    /// Returns the text size of the labels in pixels, or `None` if they are not shown.
    fn text_size(&self, view: &View) -> Option<f64> {
        let least = LEGIBLE_SIZE.max(print::least_text_size(&self.style.settings));
        self.label_size.map(|size| (size * view.scale).min(MAX_TEXT_SIZE)).filter(|&size| size >= least)
    }

    pub fn shows_numbers(&self, view: &View) -> bool {
        self.text_size(view).is_some()
    }

    pub fn grid(&self, view: View) -> Option<GridLines> {
        let theme = self.style.theme;
        let layers = self.style.settings.layers;
        let edge_width = grid_width(view.scale);
        let numbering_width =
            if layers.path { edge_width } else { (view.scale / SCALE_PER_NUMBERING_PIXEL).round().max(1.0) };
        let gap = GAP_TO_A_NUMBER * view.scale + numbering_width / 2.0;
        let clearance =
            |size: f64| PixelPoint::new(LABEL_WIDTH / 2.0 * view.scale + gap, DIGIT_HEIGHT / 2.0 * size + 2.0 * gap);
        (self.has_grid && view.scale >= GRID_SCALE).then(|| GridLines {
            board: self.reader.board,
            view,
            end: self.reader.on_board.square_count.map_or(i64::MAX, |count| count as i64),
            edge_width,
            numbering_width,
            clearance: self.text_size(&view).map(clearance).unwrap_or_default(),
            numbering_colour: self
                .style
                .settings
                .has_numbering_line()
                .then(|| theme.grey(if layers.path { Grey::NUMBERING_LINE } else { Grey::SMALL_PRINT })),
            edge_colour: theme.grey(Grey::CELL_EDGE),
            is_on_top: layers.cells,
        })
    }

    /// Returns the numbers to write on the squares after `steps` steps, or `None` if numbers are off or too small.
    ///
    /// A number on one of the marks' `grounds`, or on one of the `cells` in a picture of only cells, gets a colour that
    /// contrasts with it. Any other is grey unless its square is `visited`, and is backed by the colour of its square
    /// in `board` or by the background.
    pub fn numbers(
        &self,
        view: View,
        steps: u64,
        visited: &Visited,
        grounds: &[Ground],
        board: &[Ground],
        cells: Option<&CellLayer>,
    ) -> Option<Numbers> {
        let size = self.text_size(&view)?;
        let Style { settings, theme, .. } = self.style;
        let mut cell_colours = FxHashMap::default();
        if settings.layers.is_just_cells()
            && let Some(cells) = cells
        {
            cells.for_each_square(view.area, |square, ink| {
                _ = cell_colours.insert(square, cells.colours[usize::from(ink)])
            });
        }
        let has_crosses = self.style.own_marks.iter().any(|style| style.shape == MarkerShape::Cross);

        // Numbers are harder to read if they move, or if there are as many as in the picture of a period.
        let is_easy = view.is_steady && self.style.period.is_none();
        let unvisited_colour = theme.grey(if is_easy { Grey::UNVISITED_NUMBER } else { Grey::MOVING_NUMBER });
        let mut vars = self.reader.vars_after(steps);
        let number = |square: Point| {
            let centre = view.pixel(square);
            // A number that slid across the edge under a moving camera would be cut.
            let label = PixelPoint::new(LABEL_WIDTH / 2.0 * view.scale, DIGIT_HEIGHT / 2.0 * size);
            let is_whole = [centre - label, centre + label]
                .iter()
                .all(|corner| view.area.contains(corner.x as i64, corner.y as i64));
            if !view.shows_what_is_on(centre) || (!view.is_steady && !is_whole) {
                return None;
            }
            let value = self.reader.text_on(square, &mut vars).ok()??;
            let mark = grounds.iter().find(|ground| ground.squares.contains(square));
            let ground = mark.map(|mark| mark.colour).or(cell_colours.get(&square).copied());

            let plain = if visited.contains(square) { theme.ink } else { unvisited_colour };
            let patch = match ground {
                Some(colour) => (has_crosses || mark.is_some_and(|mark| mark.is_under_the_path)).then_some(colour),
                None => Some(
                    board
                        .iter()
                        .find(|ground| ground.squares.contains(square))
                        .map_or(theme.paper, |ground| ground.colour),
                ),
            };
            Some(Number { centre, value, colour: ground.map_or(plain, contrasting), patch })
        };
        let mut numbers: Vec<Number> = view.squares_near(view.area, view.scale).points().filter_map(number).collect();
        numbers.sort_by(|a, b| b.centre.y.total_cmp(&a.centre.y));
        Some(Numbers { numbers: numbers.into(), size })
    }
}
