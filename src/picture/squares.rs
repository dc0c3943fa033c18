//! Resolves what is drawn square by square: the grid, highlights and numbers.

use super::limits::{Coverage, GRID_SCALE, LEAST_NUMBER_SCALE, MAX_HIGHLIGHT_SQUARES, MAX_NUMBERS};
use super::marks::MAX_RADIUS;
use super::theme::{Grey, Theme};
use super::traces::cell_colours;
use super::{Medium, Subject};
use crate::base::error::{Error, ErrorKind, Result};
use crate::board::{Bounds, Point};
use crate::expr::{Expr, Fault};
use crate::recipe::Rule;
use crate::render::scene::colour::contrasting;
use crate::render::scene::font::DIGIT_WIDTH;
use crate::render::scene::{GridLines, Highlights, Number, Numbers, PixelRect, Rgb, SquareSet, Trace, View};
use crate::track::Visited;
use std::sync::Arc;

/// The size of text, in pixels, that can just be read, and that is read with ease.
pub const LEGIBLE_SIZE: f64 = 7.0;
pub const EASY_SIZE: f64 = 11.0;
const MAX_TEXT_SIZE: f64 = 400.0;

/// As shares of a square: the width of the longest label, and the greatest size of one digit and of several.
const LABEL_WIDTH: f64 = 0.66;
const DIGIT_SIZE: f64 = 0.42;
const NUMBER_SIZE: f64 = 0.3;

/// As shares of a square: the radius of a highlight, and of any dot that holds a number.
const HIGHLIGHT_RADIUS: f64 = 0.3;
pub const NUMBERED_DOT_RADIUS: f64 = 0.36;

/// A number is left out if its centre is within this share of a square of the picture's edge.
const EDGE_CLEARANCE: f64 = 0.3;
/// A grid line is one pixel wide for each this many pixels a square.
const SCALE_PER_GRID_PIXEL: f64 = 90.0;

/// Of the labels in a view, in pixels; or 0 if they are too many or fail.
pub fn text_size(rule: &Rule, view: &View) -> f64 {
    let are_few = view.scale >= LEAST_NUMBER_SCALE && view.squares().area() <= MAX_NUMBERS;
    if are_few { label_size(rule, view.squares()).map_or(0.0, |size| size * view.scale) } else { 0.0 }
}

#[derive(Clone)]
pub struct SquareAnnotator<'a> {
    subject: Subject<'a>,
    theme: Theme,
    /// The size of the labels at a scale of 1.
    label_size: Option<f64>,
    /// The still's view and its highlighted squares, which a fixed camera uses for every frame.
    still: Option<(View, Arc<SquareSet>)>,
}

/// The scale at which the walk's labels are easy to read, if it is to have any.
pub fn easy_scale(Subject { track, rule, settings, .. }: Subject) -> Option<f64> {
    let squares = settings.window.unwrap_or(track.tally.bounds.widened(1));
    if !settings.numbers || squares.area() > MAX_NUMBERS {
        return None;
    }
    label_size(rule, squares).ok().map(|size| (EASY_SIZE / size).ceil())
}

fn label_size(rule: &Rule, squares: Bounds) -> Result<f64> {
    let mut letters = 1;
    for point in squares.points().filter(|&point| rule.board.numbering.is_numbered(point)) {
        if let Some(label) = checked_value(rule, &rule.label, "label", point)? {
            letters = letters.max(itoa::Buffer::new().format(label).len());
        }
    }
    Ok(label_share(letters))
}

/// The size of labels of up to so many letters, as a share of a square.
pub fn label_share(letters: usize) -> f64 {
    (LABEL_WIDTH / (DIGIT_WIDTH * letters as f64)).min(if letters == 1 { DIGIT_SIZE } else { NUMBER_SIZE })
}

pub fn highlight_radius(scale: f64, has_numbers: bool) -> f64 {
    let share = if has_numbers { NUMBERED_DOT_RADIUS } else { HIGHLIGHT_RADIUS };
    (scale * share).clamp(0.5, MAX_RADIUS)
}

pub fn grid_width(scale: f64) -> f64 {
    (scale / SCALE_PER_GRID_PIXEL).round().max(1.0)
}

/// A value to draw. Where the label file has no label there is none.
fn checked_value(rule: &Rule, expr: &Expr, key: &'static str, point: Point) -> Result<Option<i64>> {
    match rule.value_at(expr, point) {
        Ok(value) => Ok(Some(value)),
        Err(Fault::PastLabels | Fault::LabelTooLarge) => Ok(None),
        Err(fault) => {
            let message = format!("{fault} in `{key}` on square {} at {point}", rule.board.number_of(point));
            Err(Error::new(ErrorKind::Rule, message).with_key(key))
        }
    }
}

impl<'a> SquareAnnotator<'a> {
    /// Fails unless all that is asked for can be drawn in the still's view.
    pub fn new(subject: Subject<'a>, theme: Theme, view: View, medium: Medium) -> Result<Self> {
        let Subject { track, settings, .. } = subject;
        let coverage = Coverage { squares: view.squares().area(), scale: view.scale, start: track.tally.start };
        coverage.check(settings, medium)?;
        let annotator = Self::lenient(subject, theme, view)?;
        if let Some(size) = annotator.label_size.filter(|size| size * view.scale < LEGIBLE_SIZE) {
            let enough = (LEGIBLE_SIZE / size).ceil();
            return Err(coverage.too_small("the numbers would be too small to read", Some(enough), settings));
        }
        Ok(annotator)
    }

    /// It leaves out what is too small to show.
    pub fn lenient(subject @ Subject { rule, settings, .. }: Subject<'a>, theme: Theme, view: View) -> Result<Self> {
        let label_size = (subject.strengths.numbers > 0.0).then(|| label_size(rule, view.squares())).transpose()?;
        let is_checked = |expr: &Expr| expr.can_fail() && view.squares().area() <= MAX_HIGHLIGHT_SQUARES;
        if let Some(highlight) = settings.highlight.as_ref().filter(|highlight| is_checked(&highlight.expr)) {
            for point in view.squares().points().filter(|&point| rule.board.numbering.is_numbered(point)) {
                checked_value(rule, &highlight.expr, "highlight", point)?;
            }
        }
        let annotator = Self { subject, theme, label_size, still: None };
        Ok(Self { still: annotator.highlighted(view).map(|squares| (view, squares)), ..annotator })
    }

    /// For a frame through a moving camera, where a label that fails is left out.
    pub fn moving(subject: Subject<'a>, theme: Theme, view: View) -> Self {
        let label_size = (subject.strengths.numbers > 0.0).then(|| text_size(subject.rule, &view) / view.scale);
        Self { subject, theme, label_size, still: None }
    }

    pub fn shows_numbers(&self, view: &View) -> bool {
        self.label_size.is_some_and(|size| size * view.scale >= LEGIBLE_SIZE)
    }

    pub fn grid(&self, view: View) -> Option<GridLines> {
        (self.subject.strengths.grid > 0.0 && view.scale >= GRID_SCALE).then(|| GridLines {
            board: self.subject.rule.board,
            view,
            line_width: grid_width(view.scale),
            numbering_colour: self.theme.grey(Grey::NUMBERING_LINE),
            edge_colour: self.theme.grey(Grey::CELL_EDGE),
        })
    }

    fn highlight_radius(&self, view: &View) -> f64 {
        highlight_radius(view.scale, self.shows_numbers(view))
    }

    /// The highlighted squares whose dots may show in a view.
    pub fn highlighted(&self, view: View) -> Option<Arc<SquareSet>> {
        if let Some((_, squares)) = self.still.as_ref().filter(|(still, _)| *still == view) {
            return Some(squares.clone());
        }
        let rule = self.subject.rule;
        let expr = &self.subject.settings.highlight.as_ref()?.expr;
        let holds =
            |point| rule.board.numbering.is_numbered(point) && rule.value_at(expr, point).is_ok_and(|value| value != 0);
        let near = view.squares_near(view.area, self.highlight_radius(&view) + 1.0);
        // Only a camera that pulls back past the still can see so many.
        let is_too_wide = view.squares().area() > MAX_HIGHLIGHT_SQUARES;
        (!is_too_wide).then(|| Arc::new(SquareSet::new(near, holds)))
    }

    pub fn highlights(&self, view: View, visited: &Visited) -> Option<Highlights> {
        let squares = self.highlighted(view)?;
        Some(Highlights {
            view,
            visited: Arc::new(squares.subset(|point| visited.contains(point))),
            squares,
            radius: self.highlight_radius(&view),
            visited_colour: self.theme.highlight(true),
            unvisited_colour: self.theme.highlight(false),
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
        let rule = self.subject.rule;
        let has_just_cells = self.subject.settings.layers.is_just_cells();
        let cells = if has_just_cells { cell_colours(traces) } else { Default::default() };
        let clear_of_the_edge = view.area.widened(-(EDGE_CLEARANCE * view.scale) as i64);
        // Numbers that move are harder to read.
        let unvisited_colour =
            self.theme.grey(if view.is_steady { Grey::UNVISITED_NUMBER } else { Grey::MOVING_NUMBER });
        let number = |point: Point| {
            let centre = view.pixel(point);
            // Under a moving camera, numbers slide in and out of the picture.
            if view.is_steady && !PixelRect::around(centre, 0.1).meets(clear_of_the_edge) {
                return None;
            }
            let mark = marked.iter().find(|(square, _)| *square == point).map(|&(_, colour)| colour);
            let dot = mark.or_else(|| highlights?.colour_at(point)).or(cells.get(&point).copied());
            let plain = if visited.contains(point) { self.theme.ink } else { unvisited_colour };
            let value = rule.value_at(&rule.label, point).ok()?;
            Some(Number {
                centre,
                value,
                colour: dot.map_or(plain, contrasting),
                patch: dot.is_none().then_some(self.theme.paper),
            })
        };
        let numbering = rule.board.numbering;
        let is_shown = |&point: &Point| {
            numbering.is_numbered(point)
                && rule.squares_in_order.is_none_or(|count| numbering.index(point) < count as i64)
        };
        let squares = view.squares_near(view.area, view.scale).points().filter(is_shown);
        Some(Numbers {
            numbers: squares.filter_map(number).collect(),
            size: (label_size * view.scale).min(MAX_TEXT_SIZE),
        })
    }
}
