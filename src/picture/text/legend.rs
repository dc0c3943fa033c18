//! Lays out the legend: a title, the colour bar with its values, and the entries.
//!
//! Everything in it is measured in ems, the size of its text.

use crate::board::Lattice;
use crate::picture::colour::theme::Theme;
use crate::render::scene::{Marker, MarkerShape, PixelPoint, PixelRect, Rgb, Shape, font};
use std::sync::Arc;

const LEAST_WIDTH_UNDER: f64 = 36.0;
const WIDTH_BESIDE: f64 = 23.0;
const SIDE_MARGIN: f64 = 1.5;
/// The least gap between two labels of the colour bar, in ems.
const LEAST_LABEL_GAP: f64 = 0.9;

// These rows are measured in ems from the top of the legend.
const COUNTER_ROW: f64 = 1.2;
const BAR_ROWS: [f64; 2] = [2.2, 3.1];
const CURSOR_ROWS: [f64; 2] = [1.95, 3.35];
const TICK_ROWS: [f64; 2] = [3.1, 3.45];
const TICK_LABEL_ROW: f64 = 4.15;
const FIRST_ENTRY_ROW: f64 = 5.9;
const HEIGHT_WITHOUT_ENTRIES: f64 = 5.6;
const BAR_HEIGHT: f64 = 2.8;
const ENTRY_HEIGHT: f64 = 1.7;

/// The contents of a legend: its title, its colour bar and its entries.
#[derive(Clone, Default)]
pub struct LegendKey {
    pub title: String,
    pub colours: Arc<[Rgb]>,
    /// The labelled ticks of the colour bar, from left to right.
    pub ticks: Vec<BarTick>,
    /// How far along the colour bar a film has come, from 0 to 1, if that is shown.
    pub cursor: Option<f64>,
    pub entries: Vec<LegendEntry>,
}

#[derive(Clone)]
pub struct BarTick {
    pub part: f64,
    pub label: String,
}

#[derive(Clone)]
pub struct LegendEntry {
    pub sample: Sample,
    pub colour: Rgb,
    pub words: String,
}

#[derive(Clone, PartialEq)]
pub enum Sample {
    Line,
    /// A marker's shape, and the colour of its outline.
    Marker(MarkerShape, Rgb),
}

/// The layout of a legend: its text size, its columns and where it lies.
#[derive(Clone, Copy)]
pub struct Legend {
    /// The size of the text, in pixels.
    em: f64,
    entries: usize,
    has_colour_bar: bool,
    columns: usize,
    /// Whether the legend is beside the picture. If not, it is under the picture.
    pub is_beside: bool,
}

impl Legend {
    pub fn new(em: f64, entries: usize, has_colour_bar: bool, is_beside: bool) -> Self {
        Self { em, entries, has_colour_bar, columns: if is_beside { 1 } else { 2 }, is_beside }
    }

    pub fn in_one_column(self) -> Self {
        Self { columns: 1, ..self }
    }

    /// Returns the legend with smaller text if it would be taller than `room` pixels.
    pub fn within_height(self, room: f64) -> Self {
        Self { em: self.em * (room / self.height()).min(1.0), ..self }
    }

    /// Returns the height, in ems, that the legend saves by having no colour bar, or 0 if it has one.
    fn saved_height(self) -> f64 {
        if self.has_colour_bar { 0.0 } else { BAR_HEIGHT }
    }

    fn rows(self) -> usize {
        self.entries.div_ceil(self.columns)
    }

    pub fn height(self) -> f64 {
        (self.em * (HEIGHT_WITHOUT_ENTRIES - self.saved_height() + ENTRY_HEIGHT * self.rows() as f64)).floor()
    }

    pub fn least_width(self) -> f64 {
        self.em * if self.columns == 1 { WIDTH_BESIDE } else { LEAST_WIDTH_UNDER }
    }

    pub fn shapes(self, key: LegendKey, canvas: PixelRect, ink: Rgb) -> Vec<Shape> {
        let right = canvas.right as f64;
        let spare_height = canvas.bottom as f64 - self.height();
        let mut strip = Strip {
            em: self.em,
            columns: self.columns,
            left: SIDE_MARGIN * self.em + if self.is_beside { right - self.least_width() } else { 0.0 },
            right: right - SIDE_MARGIN * self.em,
            top: if self.is_beside { (spare_height / 2.0).floor() } else { spare_height },
            ink,
            shapes: Vec::new(),
        };
        strip.title(key.title);
        if self.has_colour_bar {
            strip.colour_bar(&key.colours, key.cursor);
            strip.ticks(key.ticks);
        }
        strip.top -= self.saved_height() * self.em;
        for (index, entry) in key.entries.into_iter().take(self.rows() * self.columns).enumerate() {
            strip.entry(entry, index % self.columns, index / self.columns);
        }
        strip.shapes
    }
}

/// The position of a legend in pixels, and the shapes that have been drawn for it so far.
struct Strip {
    columns: usize,
    em: f64,
    left: f64,
    right: f64,
    top: f64,
    ink: Rgb,
    shapes: Vec<Shape>,
}

impl Strip {
    fn x(&self, part: f64) -> f64 {
        self.left + (self.right - self.left) * part
    }

    fn y(&self, row: f64) -> f64 {
        self.top + row * self.em
    }

    fn title(&mut self, text: String) {
        let size = font::size_to_fit(&text, self.em, self.right - self.left);
        self.shapes.push(Shape::text(PixelPoint::new(self.left, self.y(COUNTER_ROW)), 0.0, size, text, self.ink));
    }

    fn rectangle(&mut self, [left, right]: [f64; 2], [top, bottom]: [f64; 2], colour: Rgb) {
        let [left, top, right, bottom] = [left, self.y(top), right, self.y(bottom)].map(|edge| edge.round() as i64);
        self.shapes.push(Shape::Rectangle { area: PixelRect { left, top, right, bottom }, colour });
    }

    fn upright_line(&mut self, part: f64, rows: [f64; 2], weight: f64) {
        let half_width = weight * (self.em / 14.0).max(0.5);
        self.rectangle([self.x(part) - half_width, self.x(part) + half_width], rows, self.ink);
    }

    fn colour_bar(&mut self, colours: &[Rgb], cursor: Option<f64>) {
        for (level, &colour) in colours.iter().enumerate() {
            self.rectangle([level, level + 1].map(|edge| self.x(edge as f64 / colours.len() as f64)), BAR_ROWS, colour);
        }
        if let Some(part) = cursor {
            self.upright_line(part, CURSOR_ROWS, 2.0);
        }
    }

    /// Adds the ticks of the colour bar. The first and the last are always shown, and the others where their labels
    /// have room.
    fn ticks(&mut self, ticks: Vec<BarTick>) {
        let width_of = |tick: &BarTick| self.em * font::width(&tick.label);
        let left_of =
            |tick: &BarTick| (self.x(tick.part) - width_of(tick) / 2.0).min(self.right - width_of(tick)).max(self.left);
        let gap = LEAST_LABEL_GAP * self.em;
        let last_left = ticks.last().map_or(self.right, left_of);
        let mut free_from = self.left;
        let mut shown = Vec::new();
        for (index, tick) in ticks.iter().enumerate() {
            let left = left_of(tick);
            let right = left + width_of(tick);
            if index == 0 || index + 1 == ticks.len() || (left >= free_from && right + gap <= last_left) {
                free_from = right + gap;
                shown.push((left, tick));
            }
        }
        for (left, BarTick { part, label }) in shown {
            self.upright_line(*part, TICK_ROWS, 1.0);
            self.shapes.push(Shape::text(
                PixelPoint::new(left, self.y(TICK_LABEL_ROW)),
                0.0,
                self.em,
                label.clone(),
                self.ink,
            ));
        }
    }

    fn entry(&mut self, LegendEntry { sample, colour, words }: LegendEntry, column: usize, row: usize) {
        let em = self.em;
        let start = PixelPoint::new(
            self.x(column as f64 / self.columns as f64),
            self.y(FIRST_ENTRY_ROW + ENTRY_HEIGHT * row as f64),
        );
        let centre = start.moved(0.6 * em, 0.0);

        let line = |width: f64, colour| Shape::Line {
            from: centre.moved(-0.45 * em, 0.0),
            to: centre.moved(0.45 * em, 0.0),
            width: width * em,
            colour,
        };
        match sample {
            Sample::Line => self.shapes.extend([line(0.45, Theme::MARK_OUTLINE), line(0.25, colour)]),
            Sample::Marker(shape, outline_colour) => {
                let share = match shape {
                    MarkerShape::Ring => 0.55,
                    MarkerShape::Cross => 0.35,
                    _ => 0.42,
                };
                let marker = Marker { shape, lattice: Lattice::Square, radius: share * em, outline: 0.1 * em };
                marker.draw(centre, colour, outline_colour, &mut |shape| self.shapes.push(shape));
            }
        }
        let room = (self.right - self.left) / self.columns as f64 - 2.4 * em;
        let size = font::size_to_fit(&words, em, room);
        self.shapes.push(Shape::text(start.moved(1.8 * em, 0.0), 0.0, size, words, self.ink));
    }
}
