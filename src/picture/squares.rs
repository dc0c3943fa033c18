//! Resolves what is drawn square by square: the grid, highlights and numbers.

use super::labels::{LEGIBLE_SIZE, MAX_TEXT_SIZE, checked_value, label_size, text_size};
use super::limits::{Coverage, GRID_SCALE, MAX_HIGHLIGHT_SQUARES};
use super::medium::Medium;
use super::strengths::Strengths;
use super::style::Style;
use super::theme::Grey;
use super::traces::cell_colours;
use crate::base::error::Result;
use crate::board::{Board, Point};
use crate::expr::Expr;
use crate::recipe::Size;
use crate::render::scene::colour::contrasting;
use crate::render::scene::{GridLines, Highlights, Number, Numbers, PixelRect, Rgb, SquareMask, Trace, View};
use crate::subject::OnBoard;
use crate::track::Visited;
use std::sync::Arc;

/// As shares of a square: the radius of a highlight, and of any dot that holds a number.
const HIGHLIGHT_RADIUS: f64 = 0.3;
pub const NUMBERED_DOT_RADIUS: f64 = 0.36;

/// A number is left out if its centre is within this share of a square of the picture's edge.
const EDGE_CLEARANCE: f64 = 0.3;
/// Past this radius in pixels a dot grows no more.
pub const MAX_RADIUS: f64 = 600.0;
/// A grid line is one pixel wide for each this many pixels a square.
const SCALE_PER_GRID_PIXEL: f64 = 90.0;

#[derive(Clone)]
pub struct SquareAnnotator<'a> {
    on_board: &'a OnBoard,
    board: Board,
    style: &'a Style,
    has_grid: bool,
    /// The size of the labels at a scale of 1.
    label_size: Option<f64>,
    /// The still's view and its highlighted squares, which a fixed camera uses for every frame.
    still: Option<(View, Arc<SquareMask>)>,
}

pub fn highlight_radius(scale: f64, has_numbers: bool) -> f64 {
    let share = if has_numbers { NUMBERED_DOT_RADIUS } else { HIGHLIGHT_RADIUS };
    (scale * share).clamp(0.5, MAX_RADIUS)
}

pub fn grid_width(scale: f64) -> f64 {
    (scale / SCALE_PER_GRID_PIXEL).round().max(1.0)
}

impl<'a> SquareAnnotator<'a> {
    /// Fails unless all that is asked for can be drawn in the still's view.
    pub fn checked(
        on_board: &'a OnBoard,
        style: &'a Style,
        strengths: Strengths,
        view: View,
        size: Size,
        medium: Medium,
    ) -> Result<Self> {
        let start = on_board.track.tally.start;
        let coverage = Coverage { squares: view.squares().area(), scale: view.scale, start, size };
        coverage.check(&style.settings, medium)?;
        let annotator = Self::new(on_board, style, strengths, view)?;
        match annotator.label_size.filter(|size| size * view.scale < LEGIBLE_SIZE) {
            Some(size) => {
                Err(coverage.too_small("the numbers would be too small to read", Some((LEGIBLE_SIZE / size).ceil())))
            }
            None => Ok(annotator),
        }
    }

    /// It leaves out what is too small to show.
    pub fn new(on_board: &'a OnBoard, style: &'a Style, strengths: Strengths, view: View) -> Result<Self> {
        let board = on_board.track.tally.board;
        let label_size = (strengths.numbers > 0.0).then(|| label_size(on_board, view.squares())).transpose()?;
        let is_checked = |expr: &Expr| expr.can_fail() && view.squares().area() <= MAX_HIGHLIGHT_SQUARES;
        if let Some(highlight) = style.settings.highlight.as_ref().filter(|highlight| is_checked(&highlight.expr)) {
            for point in view.squares().points().filter(|&point| board.numbering.is_numbered(point)) {
                checked_value(board, highlight.expr.value_on(board, point), highlight.key, point)?;
            }
        }
        let annotator = Self { on_board, board, style, has_grid: strengths.grid > 0.0, label_size, still: None };
        Ok(Self { still: annotator.highlighted(view).map(|squares| (view, squares)), ..annotator })
    }

    /// For a frame through a moving camera, where a label that fails is left out.
    pub fn moving(&self, strengths: Strengths, view: View) -> Self {
        let label_size = (strengths.numbers > 0.0).then(|| text_size(self.on_board, &view) / view.scale);
        Self { has_grid: strengths.grid > 0.0, label_size, still: None, ..*self }
    }

    pub fn shows_numbers(&self, view: &View) -> bool {
        self.label_size.is_some_and(|size| size * view.scale >= LEGIBLE_SIZE)
    }

    pub fn grid(&self, view: View) -> Option<GridLines> {
        (self.has_grid && view.scale >= GRID_SCALE).then(|| GridLines {
            board: self.board,
            view,
            line_width: grid_width(view.scale),
            numbering_colour: self.style.theme.grey(Grey::NUMBERING_LINE),
            edge_colour: self.style.theme.grey(Grey::CELL_EDGE),
        })
    }

    fn highlight_radius(&self, view: &View) -> f64 {
        highlight_radius(view.scale, self.shows_numbers(view))
    }

    /// The highlighted squares whose dots may show in a view.
    pub fn highlighted(&self, view: View) -> Option<Arc<SquareMask>> {
        if let Some((_, squares)) = self.still.as_ref().filter(|(still, _)| *still == view) {
            return Some(squares.clone());
        }
        let expr = &self.style.settings.highlight.as_ref()?.expr;
        let holds = |point| {
            self.board.numbering.is_numbered(point) && expr.value_on(self.board, point).is_ok_and(|value| value != 0)
        };
        let near = view.squares_near(view.area, self.highlight_radius(&view) + 1.0);
        // Only a camera that pulls back past the still can see so many.
        let is_too_wide = view.squares().area() > MAX_HIGHLIGHT_SQUARES;
        (!is_too_wide).then(|| Arc::new(SquareMask::new(near, holds)))
    }

    pub fn highlights(&self, view: View, visited: &Visited) -> Option<Highlights> {
        let squares = self.highlighted(view)?;
        Some(Highlights {
            view,
            visited: Arc::new(squares.subset(|point| visited.contains(point))),
            squares,
            radius: self.highlight_radius(&view),
            visited_colour: self.style.theme.highlight(true),
            unvisited_colour: self.style.theme.highlight(false),
        })
    }

    /// `marked` has the colour of the top mark on some squares, and `traces` may fill others.
    pub fn numbers(
        &self,
        view: View,
        visited: &Visited,
        highlights: Option<&Highlights>,
        marked: &[(Point, Rgb)],
        traces: &[Trace],
    ) -> Option<Numbers> {
        let label_size = self.label_size.filter(|_| self.shows_numbers(&view))?;
        let has_just_cells = self.style.settings.layers.is_just_cells();
        let cells = if has_just_cells { cell_colours(traces) } else { Default::default() };
        let clear_of_the_edge = view.area.widened(-(EDGE_CLEARANCE * view.scale) as i64);
        // Numbers that move are harder to read.
        let unvisited_colour =
            self.style.theme.grey(if view.is_steady { Grey::UNVISITED_NUMBER } else { Grey::MOVING_NUMBER });
        let number = |point: Point| {
            let centre = view.pixel(point);
            // Under a moving camera, numbers slide in and out of the picture.
            if view.is_steady && !PixelRect::around(centre, 0.1).meets(clear_of_the_edge) {
                return None;
            }
            let mark = marked.iter().find(|(square, _)| *square == point).map(|&(_, colour)| colour);
            let dot = mark.or_else(|| highlights?.colour_at(point)).or(cells.get(&point).copied());
            let plain = if visited.contains(point) { self.style.theme.ink } else { unvisited_colour };
            // In a film, a square has no value until it is filled.
            let is_blank = self.on_board.track.values.is_some() && !visited.contains(point);
            let value = self.on_board.label_on(point).ok().filter(|_| !is_blank)?;
            Some(Number {
                centre,
                value,
                colour: dot.map_or(plain, contrasting),
                patch: dot.is_none().then_some(self.style.theme.paper),
            })
        };
        let numbering = self.board.numbering;
        let is_shown = |&point: &Point| {
            numbering.is_numbered(point)
                && self.on_board.square_count.is_none_or(|count| numbering.index(point) < count as i64)
        };
        let squares = view.squares_near(view.area, view.scale).points().filter(is_shown);
        Some(Numbers {
            numbers: squares.filter_map(number).collect(),
            size: (label_size * view.scale).min(MAX_TEXT_SIZE),
        })
    }
}
