//! Lays out the words of a story on two bands over the board: the rule above, and the commentary below.

use crate::picture::colour::hues;
use crate::picture::colour::theme::{Grey, Theme};
use crate::picture::composition::Composition;
use crate::render::scene::{Annotation, Content, PixelPoint, PixelRect, Rgb, Shape, font};
use std::sync::Arc;

/// The picture's width divided by the greatest size of the subtitles' text.
const EMS_ACROSS: f64 = 33.0;
/// The picture's height divided by the greatest size of the subtitles' text.
const EMS_DOWN: f64 = 28.0;
const LINES_BELOW: usize = 3;
/// The greatest height of the text that states the rule, in lines of normal size. A longer text shrinks until it fits.
const MOST_LINES_ABOVE: usize = 3;
/// The factor by which the size of the rule's text is multiplied, again and again, until the text fits.
const SHRINKING: f64 = 0.9;
// These lengths are multiples of the text size.
const LINE_HEIGHT: f64 = 1.35;
const PADDING: f64 = 0.55;
const SIDE_MARGIN: f64 = 1.0;
const BAR_WIDTH: f64 = 8.0;
const BAR_HEIGHT: f64 = 0.9;
const BAR_LABEL_SIZE: f64 = 0.7;

pub struct Subtitles {
    pub area: PixelRect,
    theme: Theme,
    em: f64,
    rule: Vec<String>,
    rule_size: f64,
    /// The colours of the older-to-newer key in the lower band, or `None` if it has no key. Colours that show the order
    /// of the steps shift as the camera moves, so they need a key unless there is a legend.
    hues: Option<Arc<[Rgb]>>,
}

impl Subtitles {
    pub fn new(Composition { style, frame, ramps, .. }: &Composition, rule: &str) -> Self {
        let settings = &style.settings;
        let area = frame.view.area;
        let tells_the_order = settings.colour_by.is_none() && !hues::is_one_colour(settings);
        let hues = (tells_the_order && !settings.legend).then(|| ramps.hues.clone());
        let em = (area.width() as f64 / EMS_ACROSS).min(area.height() as f64 / EMS_DOWN);
        let mut subtitles = Self { area, theme: style.theme, em, rule: Vec::new(), rule_size: em, hues };
        loop {
            subtitles.rule = font::wrap(rule, subtitles.text_width() / subtitles.rule_size);
            if subtitles.rule.len() as f64 * subtitles.rule_size <= MOST_LINES_ABOVE as f64 * em {
                return subtitles;
            }
            subtitles.rule_size *= SHRINKING;
        }
    }

    /// Returns the part of the picture that the bands leave clear. `has_rule` says whether the upper band is shown.
    pub fn room(&self, has_rule: bool) -> PixelRect {
        let top = if has_rule { self.band_height(self.rule.len(), self.rule_size) } else { 0 };
        let bottom = self.band_height(LINES_BELOW, self.em);
        PixelRect { top: self.area.top + top, bottom: self.area.bottom - bottom, ..self.area }
    }

    /// Returns the height of the lower band, in pixels, when it has only its title.
    pub fn counter_height(&self) -> i64 {
        self.band_height(1, self.em)
    }

    pub fn above(&self) -> Annotation {
        let area = PixelRect { bottom: self.room(true).top, ..self.area };
        let mut shapes = self.band(area);
        shapes.extend(self.rule.iter().enumerate().map(|(row, line)| self.line(area, row, line, self.rule_size)));
        Annotation::new(self.area, Content::Shapes(shapes))
    }

    /// Returns the lower band, with `title` and any colour key on its first line, and `lines` under those.
    pub fn below(&self, title: &str, lines: &[String]) -> Annotation {
        let top = self.area.bottom - self.band_height(if lines.is_empty() { 1 } else { LINES_BELOW }, self.em);
        let area = PixelRect { top, ..self.area };
        let mut shapes = self.band(area);
        shapes.push(self.line(area, 0, title, self.em));
        shapes.extend(self.key(area));
        shapes.extend(lines.iter().enumerate().map(|(row, line)| self.line(area, row + 1, line, self.em)));
        Annotation::new(self.area, Content::Shapes(shapes))
    }

    fn text_width(&self) -> f64 {
        self.area.width() as f64 - 2.0 * SIDE_MARGIN * self.em
    }

    fn band_height(&self, lines: usize, size: f64) -> i64 {
        (lines as f64 * LINE_HEIGHT * size + 2.0 * PADDING * self.em) as i64
    }

    fn band(&self, area: PixelRect) -> Vec<Shape> {
        let edges = Shape::border(area, 1, self.theme.grey(Grey::NUMBERING_LINE));
        [Shape::Rectangle { area, colour: self.theme.paper }].into_iter().chain(edges).collect()
    }

    /// Returns the left end of the line `row` of `band`, at half the line's height.
    fn start_of_row(&self, band: PixelRect, row: usize, size: f64) -> PixelPoint {
        let corner = PixelPoint::new(band.left as f64, band.top as f64);
        corner.moved(SIDE_MARGIN * self.em, PADDING * self.em + (row as f64 + 0.5) * LINE_HEIGHT * size)
    }

    fn line(&self, band: PixelRect, row: usize, text: &str, size: f64) -> Shape {
        let fitted = font::size_to_fit(text, size, self.text_width());
        Shape::text(self.start_of_row(band, row, size), 0.0, fitted, text.into(), self.theme.ink)
    }

    fn key(&self, band: PixelRect) -> Vec<Shape> {
        let Some(hues) = &self.hues else { return Vec::new() };
        let size = BAR_LABEL_SIZE * self.em;
        let label =
            |at, anchor, text: &str| Shape::text(at, anchor, size, text.into(), self.theme.grey(Grey::SMALL_PRINT));
        let end = self.start_of_row(band, 0, self.em).moved(self.text_width(), 0.0);
        let right = end.moved(-size * font::width(" newer"), 0.0);
        let left = right.moved(-BAR_WIDTH * self.em, 0.0);
        let edge = |level: usize| left.towards(right, level as f64 / hues.len() as f64).x as i64;
        let [top, bottom] = [-0.5, 0.5].map(|side| (end.y + side * BAR_HEIGHT * self.em) as i64);
        let swatch = |(level, &colour)| Shape::Rectangle {
            area: PixelRect { left: edge(level), top, right: edge(level + 1), bottom },
            colour,
        };
        hues.iter().enumerate().map(swatch).chain([label(left, 1.0, "older "), label(end, 1.0, "newer")]).collect()
    }
}
