//! Which marks are shown, and how large, so that none hides another wholly.

use super::Composition;
use super::squares::NUMBERED_DOT_RADIUS;
use super::theme::Theme;
use crate::board::{Extent, Point};
use crate::recipe::PictureSettings;
use crate::scene::marks::{Figure, MARKS, Mark};
use crate::scene::{Pen, PixelPoint, Rgb, Shape, Symbol, View};
use crate::track::Moment;

/// Past this radius in pixels a dot grows no more.
pub const MAX_RADIUS: f64 = 600.0;
/// In pixels. A thinner outline would not show.
const LEAST_OUTLINE: f64 = 0.8;

/// A mark that is in the picture.
pub struct ShownMark {
    pub mark: &'static Mark,
    pub figure_count: usize,
}

pub struct PlacedMarks {
    pub shapes: Vec<Shape>,
    /// The colour of each dot on its square, from the top down.
    pub dots: Vec<(Point, Rgb)>,
}

pub fn wanted<'a>(settings: &'a PictureSettings, moment: &'a Moment) -> impl Iterator<Item = &'static Mark> + 'a {
    MARKS
        .iter()
        .filter(|mark| settings.marks.as_ref().map_or_else(|| (mark.is_default)(moment), |marks| marks.contains(mark)))
}

pub fn shown(settings: &PictureSettings, moment: &Moment) -> Vec<ShownMark> {
    let counted = wanted(settings, moment)
        .map(|mark| ShownMark { mark, figure_count: figures_in_window(settings, mark, moment).len() });
    counted.filter(|shown| shown.figure_count > 0).collect()
}

fn figures_in_window(settings: &PictureSettings, mark: &Mark, moment: &Moment) -> Vec<Figure> {
    let mut figures = (mark.figures)(moment);
    figures
        .retain(|figure| settings.window.is_none_or(|window| window.is_crossed_by(figure.ends()[0], figure.ends()[1])));
    figures
}

/// The path so far, and the marks, which need not lie on it.
pub fn extent_with_marks(settings: &PictureSettings, moment: &Moment) -> Extent {
    let marked = wanted(settings, moment).flat_map(|mark| (mark.figures)(moment)).flat_map(Figure::ends);
    marked.fold(moment.extent, |extent, square| extent.including(square, moment.board.lattice()))
}

/// In pixels.
#[derive(Clone, Copy)]
struct Sizes {
    radius: f64,
    outline: f64,
    half_line: f64,
}

impl Sizes {
    /// A dot covers its square, within limits that keep it visible but modest in the whole picture.
    fn new(view: &View, pen: Pen, is_numbered: bool) -> Self {
        let side = view.side();
        let plain_radius = (side / 190.0).max((0.66 * view.scale).min(side / 85.0));
        let wanted = if is_numbered { NUMBERED_DOT_RADIUS * view.scale } else { plain_radius };
        let least = (side / 80.0).clamp(1.6, 2.8);
        let radius = wanted.max(0.75 * pen.width).clamp(least, MAX_RADIUS);
        Self {
            radius,
            outline: (radius * if is_numbered { 0.1 } else { 0.24 }).max(LEAST_OUTLINE),
            half_line: (0.6 * pen.width).max(side / 640.0).max(0.6),
        }
    }
}

struct PlacedFigure {
    figure: Figure,
    ends: [PixelPoint; 2],
    /// Of a dot; or half the width of a line.
    radius: f64,
    symbol: Symbol,
    colour: Rgb,
    outline: Rgb,
}

impl PlacedFigure {
    fn is_line(&self) -> bool {
        matches!(self.figure, Figure::Step(..))
    }

    /// How far the furthest of its ends lies from the nearest end of `other`.
    fn distance_from(&self, other: &Self) -> f64 {
        let to_other = |end: PixelPoint| (end - other.ends[0]).length().min((end - other.ends[1]).length());
        to_other(self.ends[0]).max(to_other(self.ends[1]))
    }

    fn draw(&self, view: &View, pen: Pen, radius: f64, colour: Rgb, shapes: &mut Vec<Shape>) {
        match self.figure {
            Figure::Dot(_) => shapes.push(Shape::Dot { centre: self.ends[0], radius, symbol: self.symbol, colour }),
            Figure::Step(from, to) => {
                pen.for_each_piece(view, from, to, |from, to| {
                    shapes.push(Shape::Line { from, to, width: 2.0 * radius, colour })
                });
            }
        }
    }
}

pub fn place(composition: &Composition, moment: &Moment, view: &View, pen: Pen) -> PlacedMarks {
    let sizes = Sizes::new(view, pen, composition.squares.shows_numbers(view));
    let mut layers = layers(composition, moment, view, sizes);
    make_room(&mut layers, sizes);

    let mut shapes = Vec::new();
    for layer in &layers {
        for figure in layer {
            let outline = if figure.is_line() {
                sizes.outline.min(figure.radius * 0.7).max(LEAST_OUTLINE)
            } else {
                sizes.outline
            };
            figure.draw(view, pen, figure.radius + outline, figure.outline, &mut shapes);
        }
        layer.iter().for_each(|figure| figure.draw(view, pen, figure.radius, figure.colour, &mut shapes));
    }
    let dots = layers.iter().flatten().rev().filter(|figure| !figure.is_line());
    PlacedMarks { shapes, dots: dots.map(|dot| (dot.figure.ends()[0], dot.colour)).collect() }
}

/// The figures of each mark, from the bottom up.
fn layers(composition: &Composition, moment: &Moment, view: &View, sizes: Sizes) -> Vec<Vec<PlacedFigure>> {
    let Composition { subject, theme, ramp, .. } = composition;
    let is_under_way = moment.steps < subject.track.tally.steps;
    let mut marks: Vec<&Mark> = wanted(subject.settings, moment).collect();
    if is_under_way && moment.steps > 0 && subject.settings.marks.is_none() {
        marks.extend(MARKS.iter().filter(|mark| mark.is_head));
    }
    marks.sort_by_key(|mark| mark.layer);
    let layer = |mark: &Mark| {
        let style = theme.mark(mark, moment.is_trapped());
        let is_head = mark.is_head && is_under_way;
        let place = |figure: Figure| PlacedFigure {
            figure,
            ends: figure.ends().map(|end| view.pixel(end)),
            radius: if matches!(figure, Figure::Step(..)) { sizes.half_line } else { sizes.radius },
            symbol: style.symbol,
            colour: if is_head { ramp.colour(moment.steps) } else { style.colour },
            outline: if is_head { theme.ink } else { Theme::MARK_OUTLINE },
        };
        figures_in_window(subject.settings, mark, moment).into_iter().map(place).collect()
    };
    marks.into_iter().map(layer).collect()
}

/// From the top down: a dot shrinks to clear the centres of those beneath it, if that is enough;
/// and a figure that would still be hidden grows until a rim of it shows.
fn make_room(layers: &mut [Vec<PlacedFigure>], Sizes { radius, outline, .. }: Sizes) {
    /// In pixels, what must show of a centre.
    const CLEARANCE: f64 = 1.5;
    // As shares of the usual radius.
    const SMALLEST: f64 = 0.55;
    const ON_TOP_OF_ANOTHER: f64 = 0.85;
    const RIM: f64 = 0.65;
    const LARGEST: f64 = 3.0;
    for index in (0..layers.len()).rev() {
        let (below, rest) = layers.split_at_mut(index);
        let Some((layer, above)) = rest.split_first_mut() else { continue };
        for figure in layer {
            let dots_below = below.iter().flatten().filter(|other| !other.is_line());
            if let Some(nearest) = dots_below.map(|other| other.distance_from(figure)).min_by(f64::total_cmp) {
                let clear = nearest - outline - CLEARANCE;
                figure.radius = if clear >= SMALLEST * radius { clear.min(radius) } else { ON_TOP_OF_ANOTHER * radius };
            }
            let is_line = figure.is_line();
            for cover in above.iter().flatten().filter(|cover| is_line || !cover.is_line()) {
                let rim = if cover.is_line() { cover.radius.max(1.0) } else { (RIM * radius).max(1.2) };
                let wanted = cover.radius + outline + rim - figure.distance_from(cover);
                figure.radius = figure.radius.max(wanted.min(LARGEST * radius));
            }
        }
    }
}
