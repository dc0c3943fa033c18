//! The marks: which are shown, and how large, so that none hides another wholly.

use super::shape::{Shape, Spot};
use super::theme::Appearance;
use super::{Scene, Stroke};
use crate::board::Point;
use crate::recipe::{Look, Mark, Rgb};
use crate::track::Moment;

/// From the bottom up.
const LAYERS: [Mark; 6] = [Mark::Change, Mark::Longest, Mark::Blockers, Mark::Unvisited, Mark::Start, Mark::End];

/// Past this radius in pixels a dot grows no more.
const MAX_RADIUS: f64 = 600.0;

/// The shapes of the marks, and the colour of the top dot on each marked square.
pub struct Placed {
    pub shapes: Vec<Shape>,
    pub dots: Vec<(Point, Rgb)>,
}

pub fn is_wanted(look: &Look, mark: Mark, moment: &Moment) -> bool {
    match &look.marks {
        Some(marks) => marks.contains(&mark),
        None => mark != Mark::Change && (mark != Mark::End || moment.trap.is_some()),
    }
}

/// The ends of each figure of a mark, if it is in the window. A dot's two ends are one.
fn figures(look: &Look, mark: Mark, moment: &Moment) -> Vec<(Point, Point)> {
    let dot = |point: Point| (point, point);
    let mut figures: Vec<(Point, Point)> = match mark {
        Mark::Start => vec![dot(moment.start)],
        Mark::End => vec![dot(moment.last)],
        Mark::Blockers => moment.trap.iter().flatten().copied().map(dot).collect(),
        Mark::Unvisited => moment.unvisited.map(dot).into_iter().collect(),
        Mark::Longest => moment.longest.iter().map(|leap| (leap.from, leap.to)).collect(),
        Mark::Change => moment.change.iter().map(|leap| (leap.from, leap.to)).collect(),
    };
    figures.retain(|&(from, to)| look.window.is_none_or(|window| window.is_crossed_by(from, to)));
    figures
}

/// The marks that are in the picture, with how many figures each has there.
pub fn shown_marks(look: &Look, moment: &Moment) -> Vec<(Mark, usize)> {
    let marks = Mark::NAMES.into_iter().map(|entry| entry.1).filter(|&mark| is_wanted(look, mark, moment));
    marks.map(|mark| (mark, figures(look, mark, moment).len())).filter(|&(_, count)| count > 0).collect()
}

/// The squares that must be in the frame.
pub fn marked_squares(look: &Look, moment: &Moment) -> Option<Point> {
    // Every other mark lies on the path.
    moment.unvisited.filter(|_| is_wanted(look, Mark::Unvisited, moment))
}

struct Figure {
    mark: Mark,
    square: Point,
    ends: (Spot, Spot),
    /// For a step: the lines that trace it.
    lines: Vec<Vec<Spot>>,
    radius: f64,
    appearance: Appearance,
}

impl Figure {
    fn is_line(&self) -> bool {
        matches!(self.mark, Mark::Longest | Mark::Change)
    }

    /// How far the furthest of its ends lies from the nearest end of `other`.
    fn distance_from(&self, other: &Self) -> f64 {
        let between = |a: Spot, b: Spot| (a.0 - b.0).hypot(a.1 - b.1);
        let from = |spot: Spot| between(spot, other.ends.0).min(between(spot, other.ends.1));
        from(self.ends.0).max(from(self.ends.1))
    }

    fn shapes(&self, extra: f64, colour: Rgb) -> Vec<Shape> {
        let radius = self.radius + extra;
        if !self.is_line() {
            return vec![Shape::Dot { centre: self.ends.0, radius, form: self.appearance.form, colour }];
        }
        let pieces = self.lines.iter().flat_map(|line| line.windows(2));
        pieces.map(|ends| Shape::Line { from: ends[0], to: ends[1], width: 2.0 * radius, colour }).collect()
    }
}

pub fn place(scene: &Scene, moment: &Moment) -> Placed {
    let (view, look) = (&scene.view, scene.look);
    let (side, numbered) = (view.side(), scene.shows_numbers());
    let radius = if numbered { 0.36 * view.scale } else { (side / 190.0).max((0.66 * view.scale).min(side / 85.0)) };
    let radius = radius.max(0.75 * scene.pen.width).clamp((side / 80.0).clamp(1.6, 2.8), MAX_RADIUS);
    let outline = (radius * if numbered { 0.1 } else { 0.24 }).max(0.8);
    let half_line = (0.6 * scene.pen.width).max(side / 640.0).max(0.6);
    let is_head = moment.steps < scene.track.tally.steps
        && moment.steps > 0
        && look.marks.as_ref().is_none_or(|marks| marks.contains(&Mark::End));

    let mut layers: Vec<Vec<Figure>> = Vec::new();
    for mark in LAYERS.into_iter().filter(|&mark| is_wanted(look, mark, moment) || mark == Mark::End && is_head) {
        let mut appearance = scene.theme.mark(mark, moment.trap.is_some());
        if mark == Mark::End && moment.steps < scene.track.tally.steps {
            // Until the end, this is the walk's head, in the colour of the step just made.
            appearance = Appearance {
                colour: scene.ramp.colours[scene.ramp.level(moment.steps)],
                outline: scene.theme.ink,
                ..appearance
            };
        }
        let figure = |(from, to): (Point, Point)| {
            let ends = (view.pixel(from), view.pixel(to));
            let lines = if scene.pen.stroke == Stroke::Diagram {
                scene.pen.diagram(view, from, to).into()
            } else {
                vec![vec![ends.0, ends.1]]
            };
            let figure = Figure { mark, square: from, ends, lines, radius, appearance };
            Figure { radius: if figure.is_line() { half_line } else { radius }, ..figure }
        };
        layers.push(figures(look, mark, moment).into_iter().map(figure).collect());
    }
    make_room(&mut layers, radius, outline);

    let mut shapes = Vec::new();
    for layer in &layers {
        let edge = |figure: &Figure| if figure.is_line() { outline.min(figure.radius * 0.7).max(0.8) } else { outline };
        shapes.extend(layer.iter().flat_map(|figure| figure.shapes(edge(figure), figure.appearance.outline)));
        shapes.extend(layer.iter().flat_map(|figure| figure.shapes(0.0, figure.appearance.colour)));
    }
    let dots = layers.iter().flatten().rev().filter(|figure| !figure.is_line());
    Placed { shapes, dots: dots.map(|figure| (figure.square, figure.appearance.colour)).collect() }
}

/// From the top down: a dot shrinks to clear the centres of those beneath it, if that is enough;
/// and a figure that would still be hidden grows until a rim of it shows.
fn make_room(layers: &mut [Vec<Figure>], radius: f64, outline: f64) {
    for index in (0..layers.len()).rev() {
        let (below, rest) = layers.split_at_mut(index);
        let Some((layer, above)) = rest.split_first_mut() else { continue };
        for figure in layer {
            let dots_below = below.iter().flatten().filter(|other| !other.is_line());
            if let Some(nearest) = dots_below.map(|other| other.distance_from(figure)).min_by(f64::total_cmp) {
                figure.radius = Some(nearest - outline - 1.5)
                    .filter(|&clear| clear >= 0.55 * radius)
                    .map_or(0.85 * radius, |clear| clear.min(radius));
            }
            let is_line = figure.is_line();
            for cover in above.iter().flatten().filter(|cover| is_line || !cover.is_line()) {
                let rim = if cover.is_line() { cover.radius.max(1.0) } else { (0.65 * radius).max(1.2) };
                let wanted = cover.radius + outline + rim - figure.distance_from(cover);
                figure.radius = figure.radius.max(wanted.min(3.0 * radius));
            }
        }
    }
}
