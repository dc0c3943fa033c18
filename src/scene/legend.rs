//! The strip under a picture: the colour bar with step numbers, and a key to the marks.

use super::shape::{Form, Shape};
use super::{Area, Scene, font, shown_marks};
use crate::base::quantity::grouped;
use crate::recipe::{Look, Mark};
use crate::track::{Leap, Moment};

const COLUMNS: usize = 2;

#[derive(Clone, Copy)]
pub struct Legend {
    /// The size of the text, in which everything else is measured.
    unit: f64,
    rows: usize,
}

enum Key {
    Mark(Mark),
    Highlight { visited: bool },
}

impl Legend {
    /// For a picture with this longer side.
    pub fn new(side: f64, keys: usize) -> Self {
        Self { unit: (side / 62.0).clamp(8.0, 400.0).round(), rows: keys.div_ceil(COLUMNS) }
    }

    /// The most keys that any frame needs. A mark may pass through a window and leave again.
    pub fn key_count(look: &Look, ending: &Moment, moving: bool) -> usize {
        let possible =
            look.marks.as_ref().map_or(3 + 2 * usize::from(ending.trap.is_some()), |marks| marks.len().min(6));
        let marks = if moving && look.window.is_some() { possible } else { shown_marks(look, ending).len() };
        marks + 2 * usize::from(look.highlight.is_some())
    }

    pub fn height(self) -> u32 {
        (self.unit * (5.6 + 1.7 * self.rows as f64)) as u32
    }

    pub fn least_width(self) -> u32 {
        (self.unit * 36.0) as u32
    }

    pub fn shapes(self, scene: &Scene, moment: &Moment) -> Vec<Shape> {
        let (unit, ink, total) = (self.unit, scene.theme.ink, scene.track.tally.steps);
        let (left, right, top) =
            (1.5 * unit, f64::from(scene.width) - 1.5 * unit, f64::from(scene.height - self.height()));
        let along = |part: f64| left + (right - left) * part;
        let row = |row: f64| top + row * unit;
        let text = |at, anchor, text: String| Shape::text(at, anchor, unit, text, ink);
        let block = |from: f64, to: f64, top: f64, bottom: f64, colour| {
            let [left, top, right, bottom] = [from, row(top), to, row(bottom)].map(|at| at.round() as i64);
            Shape::Block { area: Area { left, top, right, bottom }, colour }
        };

        let counter = match moment.steps {
            steps if steps < total => format!("Step {} of {}", grouped(steps), grouped(total)),
            _ => format!(
                "{} step{}{}",
                grouped(total),
                if total == 1 { "" } else { "s" },
                if moment.trap.is_some() { ", then trapped" } else { "" }
            ),
        };
        let mut shapes = vec![text((left, row(1.2)), 0.0, counter)];
        for (level, &colour) in scene.ramp.colours.iter().enumerate() {
            let [from, to] = [level, level + 1].map(|level| along(level as f64 / scene.ramp.colours.len() as f64));
            shapes.push(block(from, to, 2.2, 3.1, colour));
        }
        let part_of = |step: u64| step as f64 / total.max(1) as f64;
        let hair = (unit / 14.0).max(0.5);
        if moment.steps < total {
            shapes.push(block(
                along(part_of(moment.steps)) - 2.0 * hair,
                along(part_of(moment.steps)) + 2.0 * hair,
                1.95,
                3.35,
                ink,
            ));
        }
        for step in ticks(total, (right - left) / (unit * (font::width(&grouped(total)) + 1.5))) {
            let (x, anchor) = (
                along(part_of(step)),
                if step == 0 {
                    0.0
                } else if step == total {
                    1.0
                } else {
                    0.5
                },
            );
            shapes.push(block(x - hair, x + hair, 3.1, 3.45, ink));
            shapes.push(text((x, row(4.15)), anchor, grouped(step)));
        }

        let marks =
            shown_marks(scene.look, moment).into_iter().filter(|&(mark, _)| mark != Mark::End || moment.steps == total);
        let highlights =
            scene.look.highlight.iter().flat_map(|_| [true, false]).map(|visited| Key::Highlight { visited });
        let keys = marks.map(|(mark, _)| Key::Mark(mark)).chain(highlights).take(self.rows * COLUMNS);
        for (index, key) in keys.enumerate() {
            let (x, y) = (along((index % COLUMNS) as f64 / COLUMNS as f64), row(5.9 + 1.7 * (index / COLUMNS) as f64));
            let (words, room) = (key.words(scene, moment), (right - left) / COLUMNS as f64 - 2.4 * unit);
            shapes.extend(key.sample(scene, moment, (x + 0.6 * unit, y), unit));
            shapes.push(Shape::text((x + 1.8 * unit, y), 0.0, unit.min(room / font::width(&words)), words, ink));
        }
        shapes
    }
}

impl Key {
    fn words(&self, scene: &Scene, moment: &Moment) -> String {
        let number = |point| scene.track.rule.board.number(point);
        let leap = |leap: Option<Leap>| leap.map_or((0, 0), |leap| (leap.size, leap.step));
        match self {
            Self::Mark(Mark::Start) => format!("start: {}", number(moment.start)),
            Self::Mark(Mark::End) => format!("end: {}", number(moment.last)),
            Self::Mark(Mark::Blockers) => "blocking squares".into(),
            Self::Mark(Mark::Unvisited) => format!("smallest unvisited: {}", moment.unvisited.map_or(0, number)),
            Self::Mark(Mark::Longest) => {
                format!(
                    "longest step: {:.1} at step {}",
                    (leap(moment.longest).0 as f64).sqrt(),
                    grouped(leap(moment.longest).1)
                )
            }
            Self::Mark(Mark::Change) => {
                format!("largest change: {} at step {}", leap(moment.change).0, grouped(leap(moment.change).1))
            }
            Self::Highlight { visited } => {
                let source = scene.look.highlight.as_ref().map_or("", |highlight| &highlight.source);
                let short = if source.chars().count() <= 24 { source } else { "highlighted" };
                format!("{short}: {}", if *visited { "visited" } else { "unvisited" })
            }
        }
    }

    fn sample(&self, scene: &Scene, moment: &Moment, centre: (f64, f64), unit: f64) -> Vec<Shape> {
        let dot = |radius: f64, form, colour| Shape::Dot { centre, radius: radius * unit, form, colour };
        let line = |width: f64, colour| Shape::Line {
            from: (centre.0 - 0.45 * unit, centre.1),
            to: (centre.0 + 0.45 * unit, centre.1),
            width: width * unit,
            colour,
        };
        match *self {
            Self::Highlight { visited } => vec![dot(0.35, Form::Disc, scene.theme.highlight(visited))],
            Self::Mark(mark) => {
                let look = scene.theme.mark(mark, moment.trap.is_some());
                match mark {
                    Mark::Longest | Mark::Change => vec![line(0.45, look.outline), line(0.25, look.colour)],
                    _ => vec![dot(0.52, look.form, look.outline), dot(0.42, look.form, look.colour)],
                }
            }
        }
    }
}

/// 0, round numbers, and `total`, where there is room for `labels` of them side by side.
fn ticks(total: u64, labels: f64) -> Vec<u64> {
    let least_gap = total as f64 / labels.min(8.0) * 1.4;
    let gap = (0..18)
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)))
        .find(|&gap| gap as f64 >= least_gap)
        .unwrap_or(total);
    let rounds =
        (0..).map(|index| index * gap).take_while(|&step| step as f64 + least_gap <= total as f64 && step < total);
    rounds.chain([total]).collect()
}
