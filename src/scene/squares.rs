//! What is drawn square by square: the grid, highlights and numbers.

use super::font::DIGIT_WIDTH;
use super::limits::{Coverage, GRID_SCALE, MAX_NUMBERS};
use super::shape::{Form, Shape};
use super::theme::contrasting;
use super::{Area, Scene};
use crate::base::error::{Error, ErrorKind, Result};
use crate::board::{Bounds, Point};
use crate::expr::{Expr, Fault};
use crate::recipe::{Look, Rgb};
use crate::track::{Track, Visited};

/// The size of text, in pixels, that can just be read, and that is read with ease.
const LEGIBLE: f64 = 7.0;
const EASY: f64 = 11.0;
const MAX_TEXT_SIZE: f64 = 400.0;

/// How large the labels are written.
#[derive(Clone, Copy)]
pub struct Lettering {
    /// The size of the text for a scale of 1.
    share: f64,
}

impl Lettering {
    pub fn new(track: &Track, look: &Look, squares: Bounds, coverage: Coverage) -> Result<Self> {
        let lettering = Self::for_squares(track, squares, true)?;
        if lettering.share * coverage.scale < LEGIBLE {
            let enough = (LEGIBLE / lettering.share).ceil();
            return Err(coverage.too_small("the numbers would be too small to read", Some(enough), look));
        }
        Ok(lettering)
    }

    /// The scale at which the walk's labels are easy to read.
    pub fn easy_scale(track: &Track, look: &Look) -> f64 {
        let squares = look.window.unwrap_or(track.tally.bounds.widened(1));
        let few = squares.width() * squares.height() <= MAX_NUMBERS;
        Self::for_squares(track, squares, few).map_or(0.0, |lettering| (EASY / lettering.share).ceil())
    }

    fn for_squares(track: &Track, squares: Bounds, look_at_all: bool) -> Result<Self> {
        let corners = squares.corners();
        let sample: Box<dyn Iterator<Item = Point>> =
            if look_at_all { Box::new(squares.points()) } else { Box::new(corners.into_iter()) };
        let mut letters = 1;
        for point in sample.filter(|&point| track.rule.board.shape.is_numbered(point)) {
            let label = checked_value(track, &track.rule.label, "label", point)?;
            letters = letters.max(label.map_or(0, |label| itoa::Buffer::new().format(label).len()));
        }
        Ok(Self { share: (0.66 / (DIGIT_WIDTH * letters as f64)).min(if letters == 1 { 0.42 } else { 0.3 }) })
    }
}

/// A value to draw. Past the end of a label file there is none.
fn checked_value(track: &Track, expr: &Expr, key: &str, point: Point) -> Result<Option<i64>> {
    match track.rule.value_at(expr, point) {
        Ok(value) => Ok(Some(value)),
        Err(Fault::PastLabels | Fault::LabelTooLarge) => Ok(None),
        Err(fault) => Err(Error::new(
            ErrorKind::Rule,
            format!("{fault} in `{key}` on square {} at {point}", track.rule.board.number(point)),
        )),
    }
}

impl Scene<'_> {
    /// The squares of the board whose centres are within `reach` pixels of `area`.
    fn squares(&self, area: Area, reach: f64) -> impl Iterator<Item = Point> {
        let shape = self.track.rule.board.shape;
        self.view
            .squares_near(area.within(self.view.area), reach)
            .points()
            .filter(move |&point| shape.is_numbered(point))
    }

    /// About how many squares the picture shows.
    pub fn square_count(&self) -> u64 {
        let squares = self.view.squares_near(self.view.area, 0.0);
        squares.width() * squares.height()
    }

    pub(super) fn check_squares(&self) -> Result<()> {
        let Some(highlight) = &self.look.highlight else { return Ok(()) };
        if highlight.expr.can_fail() {
            self.squares(self.view.area, 0.0)
                .try_for_each(|point| checked_value(self.track, &highlight.expr, "highlight", point).map(drop))?;
        }
        Ok(())
    }

    pub(super) fn shows_numbers(&self) -> bool {
        self.lettering.is_some_and(|lettering| lettering.share * self.view.scale >= LEGIBLE)
    }

    /// What lies under the path within `area`, from the top down: the numbering's line, then the cells.
    pub fn shapes_under(&self, area: Area, mut emit: impl FnMut(&Shape)) {
        let (view, board) = (&self.view, self.track.rule.board);
        if !self.look.grid || view.scale < GRID_SCALE {
            return;
        }
        let width = (view.scale / 90.0).round().max(1.0);
        // A line of odd width is sharp along the middle of a pixel, and an even one along its edge.
        let sharp = |(x, y): (f64, f64)| {
            let snap = |at: f64| if view.hex { at } else { (at - width / 2.0).round() + width / 2.0 };
            (snap(x), snap(y))
        };
        for point in self.squares(area, 2.0 * view.scale) {
            let number = board.number(point);
            let next =
                if number == board.first { 1..=board.shape.arms() } else { board.shape.arms()..=board.shape.arms() };
            // Where a numbering jumps to the start of its next shell, no line is drawn.
            for next in next.filter_map(|ahead| board.point(number + ahead)).filter(|&next| (next - point).reach() == 1)
            {
                emit(&Shape::Line {
                    from: sharp(view.pixel(point)),
                    to: sharp(view.pixel(next)),
                    width,
                    colour: self.theme.grey(105),
                });
            }
        }
        let third = 1.0 / 3.0;
        let hexagon = [
            (third, third),
            (-third, 2.0 * third),
            (-2.0 * third, third),
            (-third, -third),
            (third, -2.0 * third),
            (2.0 * third, -third),
        ];
        let corners: &[(f64, f64)] =
            if view.hex { &hexagon } else { &[(0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)] };
        for point in self.squares(area, view.scale) {
            let corner = |index: usize| corners[index % corners.len()];
            let spot = |(x, y): (f64, f64)| {
                let (x, y) = view.place_between((f64::from(point.x) + x, f64::from(point.y) + y));
                sharp((x as f64 / super::UNIT as f64, y as f64 / super::UNIT as f64))
            };
            for (side, (a, b)) in (0..corners.len()).map(|side| (side, (corner(side), corner(side + 1)))) {
                // Each cell draws half of its sides, and those that no neighbour would.
                let beyond = point + Point::new((a.0 + b.0).round() as i32, (a.1 + b.1).round() as i32);
                if side < corners.len() / 2 || !board.shape.contains(beyond) {
                    emit(&Shape::Line { from: spot(a), to: spot(b), width, colour: self.theme.grey(44) });
                }
            }
        }
    }

    fn is_highlighted(&self, point: Point) -> bool {
        let value = |expr| self.track.rule.value_at(expr, point);
        self.look.highlight.as_ref().is_some_and(|highlight| value(&highlight.expr).is_ok_and(|value| value != 0))
    }

    /// The highlighted squares whose centres are within `reach` pixels of `area`.
    pub fn highlighted(&self, area: Area, reach: f64) -> impl Iterator<Item = Point> {
        self.look
            .highlight
            .iter()
            .flat_map(move |_| self.squares(area, reach))
            .filter(|&point| self.is_highlighted(point))
    }

    pub(super) fn highlights(&self, area: Area, visited: &Visited, emit: &mut impl FnMut(&Shape)) {
        let radius = (self.view.scale * if self.shows_numbers() { 0.36 } else { 0.3 }).clamp(0.5, 600.0);
        for point in self.highlighted(area, radius + 1.0) {
            let colour = self.theme.highlight(visited.contains(point));
            emit(&Shape::Dot { centre: self.view.pixel(point), radius, form: Form::Disc, colour });
        }
    }

    pub(super) fn numbers(&self, area: Area, visited: &Visited, dots: &[(Point, Rgb)], emit: &mut impl FnMut(&Shape)) {
        let Some(lettering) = self.lettering.filter(|_| self.shows_numbers()) else { return };
        let (view, size) = (&self.view, (lettering.share * self.view.scale).min(MAX_TEXT_SIZE));
        let whole = view.area.widened(-(0.3 * view.scale) as i64);
        for point in self.squares(area, view.scale) {
            let (centre, is_visited) = (view.pixel(point), visited.contains(point));
            let fits = !view.steady
                || !Area::around(centre.0 - 0.1, centre.1 - 0.1, centre.0 + 0.1, centre.1 + 0.1)
                    .within(whole)
                    .is_empty();
            let Some(label) = self.track.rule.value_at(&self.track.rule.label, point).ok().filter(|_| fits) else {
                continue;
            };
            let mark = dots.iter().find(|dot| dot.0 == point).map(|dot| dot.1);
            let (text, dot) = (
                label.to_string(),
                mark.or_else(|| self.is_highlighted(point).then(|| self.theme.highlight(is_visited))),
            );
            if dot.is_none() {
                // A patch of bare ground keeps the lines off the digits.
                let half = size * (DIGIT_WIDTH * text.len() as f64 - 0.8).max(0.0) / 2.0;
                let (from, to) = ((centre.0 - half, centre.1), (centre.0 + half, centre.1));
                emit(&Shape::Line { from, to, width: 1.1 * size, colour: self.theme.paper });
            }
            let colour = dot.map_or(self.theme.grey(if is_visited { 255 } else { 140 }), contrasting);
            emit(&Shape::text(centre, 0.5, size, text, colour));
        }
    }
}
