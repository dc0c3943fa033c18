//! The strip under a picture: the colour bar with step numbers, and a key to the marks.
//!
//! Everything in it is measured in ems, the size of its text.

use super::theme::Theme;
use super::{Composition, marks};
use crate::base::quantity::grouped;
use crate::base::wording::counted;
use crate::recipe::PictureSettings;
use crate::scene::marks::Figure;
use crate::scene::{PixelPoint, PixelRect, Rgb, Shape, Symbol, font};
use crate::track::Moment;

const COLUMNS: usize = 2;
const EMS_PER_SIDE: f64 = 62.0;
const LEAST_WIDTH: f64 = 36.0;
const SIDE_MARGIN: f64 = 1.5;

// From the top of the strip.
const COUNTER_ROW: f64 = 1.2;
const BAR_ROWS: [f64; 2] = [2.2, 3.1];
const CURSOR_ROWS: [f64; 2] = [1.95, 3.35];
const TICK_ROWS: [f64; 2] = [3.1, 3.45];
const TICK_LABEL_ROW: f64 = 4.15;
const FIRST_ENTRY_ROW: f64 = 5.9;
const HEIGHT_WITHOUT_ENTRIES: f64 = 5.6;
const ENTRY_HEIGHT: f64 = 1.7;

const MAX_TICKS: f64 = 8.0;
/// A longer expression is not quoted.
const MAX_QUOTED_LETTERS: usize = 24;

#[derive(Clone, Copy)]
pub struct Legend {
    /// In pixels.
    em: f64,
    rows: usize,
}

struct Entry {
    sample: Sample,
    colour: Rgb,
    words: String,
}

enum Sample {
    Line,
    OutlinedDot(Symbol),
    Dot,
}

impl Legend {
    /// For a picture with this longer side.
    pub fn new(side: f64, entries: usize) -> Self {
        Self { em: (side / EMS_PER_SIDE).clamp(8.0, 400.0).round(), rows: entries.div_ceil(COLUMNS) }
    }

    /// The most entries that any frame needs. A mark may pass through a window and leave again.
    pub fn entry_count(settings: &PictureSettings, ending: &Moment, is_moving: bool) -> usize {
        let may_come_and_go = is_moving && settings.window.is_some();
        let marks = if may_come_and_go {
            marks::wanted(settings, ending).count()
        } else {
            marks::shown(settings, ending).len()
        };
        marks + 2 * usize::from(settings.highlight.is_some())
    }

    pub fn height(self) -> u32 {
        (self.em * (HEIGHT_WITHOUT_ENTRIES + ENTRY_HEIGHT * self.rows as f64)) as u32
    }

    pub fn least_width(self) -> u32 {
        (self.em * LEAST_WIDTH) as u32
    }

    pub fn shapes(self, composition: &Composition, moment: &Moment) -> Vec<Shape> {
        let total = composition.subject.track.tally.steps;
        let mut strip = Strip {
            em: self.em,
            left: SIDE_MARGIN * self.em,
            right: f64::from(composition.frame.width) - SIDE_MARGIN * self.em,
            top: f64::from(composition.frame.height - self.height()),
            ink: composition.theme.ink,
            shapes: Vec::new(),
        };
        strip.text(0.0, COUNTER_ROW, 0.0, counter(moment, total));
        strip.colour_bar(&composition.ramp.colours, moment.steps, total);
        for (index, entry) in entries(composition, moment).into_iter().take(self.rows * COLUMNS).enumerate() {
            strip.entry(entry, index % COLUMNS, index / COLUMNS);
        }
        strip.shapes
    }
}

fn counter(moment: &Moment, total: u64) -> String {
    match moment.steps {
        steps if steps < total => format!("Step {} of {}", grouped(steps), grouped(total)),
        _ if moment.is_trapped() => format!("{}, then trapped", counted(total, "step")),
        _ => counted(total, "step"),
    }
}

fn entries(Composition { subject, theme, .. }: &Composition, moment: &Moment) -> Vec<Entry> {
    let is_under_way = moment.steps < subject.track.tally.steps;
    let mut entries = Vec::new();
    for mark in marks::shown(subject.settings, moment).into_iter().map(|shown| shown.mark) {
        let style = theme.mark(mark, moment.is_trapped());
        let is_line = matches!((mark.figures)(moment)[..], [Figure::Step(..), ..]);
        if !(mark.is_head && is_under_way) {
            let sample = if is_line { Sample::Line } else { Sample::OutlinedDot(style.symbol) };
            entries.push(Entry { sample, colour: style.colour, words: (mark.legend_entry)(moment) });
        }
    }
    if let Some(highlight) = &subject.settings.highlight {
        let name =
            if highlight.source.chars().count() <= MAX_QUOTED_LETTERS { &highlight.source } else { "highlighted" };
        for (is_visited, state) in [(true, "visited"), (false, "unvisited")] {
            entries.push(Entry {
                sample: Sample::Dot,
                colour: theme.highlight(is_visited),
                words: format!("{name}: {state}"),
            });
        }
    }
    entries
}

/// The legend's place in pixels, and its shapes so far.
struct Strip {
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

    fn text(&mut self, part: f64, row: f64, anchor: f64, text: String) {
        self.shapes.push(Shape::text(PixelPoint::new(self.x(part), self.y(row)), anchor, self.em, text, self.ink));
    }

    fn rectangle(&mut self, [left, right]: [f64; 2], [top, bottom]: [f64; 2], colour: Rgb) {
        let [left, top, right, bottom] = [left, self.y(top), right, self.y(bottom)].map(|edge| edge.round() as i64);
        self.shapes.push(Shape::Rectangle { area: PixelRect { left, top, right, bottom }, colour });
    }

    fn upright_line(&mut self, part: f64, rows: [f64; 2], weight: f64) {
        let half_width = weight * (self.em / 14.0).max(0.5);
        self.rectangle([self.x(part) - half_width, self.x(part) + half_width], rows, self.ink);
    }

    fn colour_bar(&mut self, colours: &[Rgb], steps: u64, total: u64) {
        for (level, &colour) in colours.iter().enumerate() {
            self.rectangle([level, level + 1].map(|edge| self.x(edge as f64 / colours.len() as f64)), BAR_ROWS, colour);
        }
        let part_at = |step: u64| step as f64 / total.max(1) as f64;
        if steps < total {
            self.upright_line(part_at(steps), CURSOR_ROWS, 2.0);
        }
        let label_width = self.em * (font::width(&grouped(total)) + 1.5);
        for step in ticks(total, (self.right - self.left) / label_width) {
            let anchor = match step {
                0 => 0.0,
                _ if step == total => 1.0,
                _ => 0.5,
            };
            self.upright_line(part_at(step), TICK_ROWS, 1.0);
            self.text(part_at(step), TICK_LABEL_ROW, anchor, grouped(step));
        }
    }

    fn entry(&mut self, Entry { sample, colour, words }: Entry, column: usize, row: usize) {
        let em = self.em;
        let start = PixelPoint::new(
            self.x(column as f64 / COLUMNS as f64),
            self.y(FIRST_ENTRY_ROW + ENTRY_HEIGHT * row as f64),
        );
        let centre = start.moved(0.6 * em, 0.0);
        let dot = |radius: f64, symbol, colour| Shape::Dot { centre, radius: radius * em, symbol, colour };
        let line = |width: f64, colour| Shape::Line {
            from: centre.moved(-0.45 * em, 0.0),
            to: centre.moved(0.45 * em, 0.0),
            width: width * em,
            colour,
        };
        match sample {
            Sample::Line => self.shapes.extend([line(0.45, Theme::MARK_OUTLINE), line(0.25, colour)]),
            Sample::OutlinedDot(symbol) => {
                self.shapes.extend([dot(0.52, symbol, Theme::MARK_OUTLINE), dot(0.42, symbol, colour)])
            }
            Sample::Dot => self.shapes.push(dot(0.35, Symbol::Disc, colour)),
        }
        let room = (self.right - self.left) / COLUMNS as f64 - 2.4 * em;
        let size = em.min(room / font::width(&words));
        self.shapes.push(Shape::text(start.moved(1.8 * em, 0.0), 0.0, size, words, self.ink));
    }
}

/// 0, round numbers, and `total`, where there is room for `labels` of them side by side.
fn ticks(total: u64, labels: f64) -> Vec<u64> {
    let least_gap = total as f64 / labels.min(MAX_TICKS) * 1.4;
    let mut round_numbers = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let gap = round_numbers.find(|&gap| gap as f64 >= least_gap).unwrap_or(total);
    let multiples = (0..).map(|index| index * gap);
    multiples.take_while(|&step| step as f64 + least_gap <= total as f64 && step < total).chain([total]).collect()
}
