//! Places and sizes the marks, so that none hides another wholly.

use super::squares::{MAX_RADIUS, NUMBERED_DOT_RADIUS};
use super::style::Style;
use super::theme::Theme;
use crate::board::Point;
use crate::render::scene::explorer::MarkSizes;
use crate::render::scene::marks::{BLUE, Figure, MARKS, Mark};
use crate::render::scene::{Pen, PixelPoint, Rgb, Shape, Symbol, View};
use crate::track::{Moment, Record};

/// In pixels. A thinner outline would not show.
const LEAST_OUTLINE: f64 = 0.8;

// A dot's radius in squares: it covers its square where it can, and is never lost on it or wider than three.
const LEAST_RADIUS: f64 = 0.2;
const COVERING_RADIUS: f64 = 0.66;
const MOST_RADIUS: f64 = 1.5;

// How many of each would span the picture. They keep a mark visible but modest at any size.
const VISIBLE_RADII_PER_SIDE: f64 = 190.0;
const COVERING_RADII_PER_SIDE: f64 = 85.0;
const CLOSE_UP_RADII_PER_SIDE: f64 = 30.0;
const THUMBNAIL_RADII_PER_SIDE: f64 = 80.0;
const HALF_LINES_PER_SIDE: f64 = 900.0;
/// A smaller dot than this gets a ring.
const FINDABLE_RADII_PER_SIDE: f64 = 240.0;
const RING_RADII_PER_SIDE: f64 = 100.0;
const RING_WIDTHS_PER_SIDE: f64 = 750.0;

/// In pixels: the least radius in a thumbnail, and in any larger picture.
const LEAST_THUMBNAIL_PIXELS: f64 = 1.6;
const LEAST_PIXELS: f64 = 2.8;
const LEAST_HALF_LINE: f64 = 0.6;

// As shares of the path's width, so that a mark stands proud of the path and a spoke does not.
const RADIUS_ON_A_LINE: f64 = 0.75;
const HALF_LINE_ON_A_LINE: f64 = 0.6;
const SPOKE_ON_A_LINE: f64 = 0.4;
/// A spoke is no thinner than a square over this.
const SPOKES_PER_SQUARE: f64 = 20.0;

// As shares of the radius. A number needs the room inside its dot.
const OUTLINE: f64 = 0.24;
const NUMBERED_OUTLINE: f64 = 0.1;
const RIM: f64 = 0.65;
/// In pixels.
const LEAST_RIM: f64 = 1.2;
/// As a share of a ring's width.
const RING_CASING: f64 = 2.2;

/// What the marks of a film's frame have that those of a still have not.
#[derive(Default)]
pub struct MovingHeads {
    /// Whether the walk is shown before its end.
    pub is_under_way: bool,
    /// Whether the heads are shown, though no mark asks for them.
    pub are_shown: bool,
    /// Whether the marks are just those of the start and the heads.
    pub hide_the_marks: bool,
    /// One for each walker.
    pub walkers: Vec<Head>,
}

pub struct Head {
    /// The last that it stood on.
    pub square: Point,
    pub place: PixelPoint,
    /// That of the step that it made last, or is making.
    pub colour: Rgb,
}

pub struct PlacedMarks {
    pub shapes: Vec<Shape>,
    /// Those of a head that is between two squares. It passes over their numbers.
    pub gliding: Vec<Shape>,
    /// The colour of each dot on its square, from the top down.
    pub dots: Vec<(Point, Rgb)>,
}

impl MarkSizes {
    /// A dot is at most a few squares wide, and modest in the whole picture.
    pub(super) fn new(view: &View, pen: Pen, numbers: f64) -> Self {
        let side = view.side();
        let visible = (MOST_RADIUS * view.scale).min(side / VISIBLE_RADII_PER_SIDE);
        let covering = (COVERING_RADIUS * view.scale).min(side / COVERING_RADII_PER_SIDE);
        let close_up = (LEAST_RADIUS * view.scale).min(side / CLOSE_UP_RADII_PER_SIDE);
        let wanted = numbers * NUMBERED_DOT_RADIUS * view.scale + (1.0 - numbers) * visible.max(covering).max(close_up);
        let least = (side / THUMBNAIL_RADII_PER_SIDE).clamp(LEAST_THUMBNAIL_PIXELS, LEAST_PIXELS);
        let radius = wanted.max(RADIUS_ON_A_LINE * pen.width).clamp(least, MAX_RADIUS);
        let ring_width = (side / RING_WIDTHS_PER_SIDE).max(1.0);
        Self {
            radius,
            rim: (RIM * radius).max(LEAST_RIM),
            outline: (radius * if numbers > 0.5 { NUMBERED_OUTLINE } else { OUTLINE }).max(LEAST_OUTLINE),
            half_line: (HALF_LINE_ON_A_LINE * pen.width).max(side / HALF_LINES_PER_SIDE).max(LEAST_HALF_LINE),
            ring: (radius < side / FINDABLE_RADII_PER_SIDE).then_some(side / RING_RADII_PER_SIDE),
            ring_width,
            ring_casing: RING_CASING * ring_width,
        }
    }
}

struct PlacedFigure {
    figure: Figure,
    ends: [PixelPoint; 2],
    /// Of a dot; or half the width of a line.
    radius: f64,
    /// As a share of the usual.
    ring: Option<f64>,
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
            Figure::Step(Record { from, to, .. }) => {
                pen.for_each_piece(view, from, to, |from, to| {
                    shapes.push(Shape::Line { from, to, width: 2.0 * radius, colour })
                });
            }
        }
    }
}

/// `numbers` is how strongly those show, from 0 to 1.
pub fn place(style: &Style, moment: &Moment, heads: &MovingHeads, view: &View, pen: Pen, numbers: f64) -> PlacedMarks {
    let sizes = MarkSizes::new(view, pen, numbers);
    let mut layers = layers(style, moment, heads, view, sizes);
    make_room(&mut layers, sizes);

    let mut shapes = spokes(style, moment, view, pen);
    shapes.extend(rings(&layers, sizes));
    let is_gliding = |figure: &PlacedFigure| figure.ends[0] != view.pixel(figure.figure.ends()[0]);
    let mut gliding = Vec::new();
    for layer in &layers {
        let shapes = if layer.iter().any(is_gliding) { &mut gliding } else { &mut shapes };
        for figure in layer {
            let outline = if figure.is_line() {
                sizes.outline.min(figure.radius * 0.7).max(LEAST_OUTLINE)
            } else {
                sizes.outline
            };
            figure.draw(view, pen, figure.radius + outline, figure.outline, shapes);
        }
        layer.iter().for_each(|figure| figure.draw(view, pen, figure.radius, figure.colour, shapes));
    }
    let dots = layers.iter().flatten().rev().filter(|figure| !figure.is_line() && !is_gliding(figure));
    PlacedMarks { shapes, gliding, dots: dots.map(|dot| (dot.figure.ends()[0], dot.colour)).collect() }
}

/// In a close-up of a trap, the moves that are blocked.
fn spokes(style: &Style, moment: &Moment, view: &View, pen: Pen) -> Vec<Shape> {
    let blockers = moment.blockers.iter().flatten().filter(|_| style.is_on_a_trap);
    let width = (SPOKE_ON_A_LINE * pen.width).max(view.scale / SPOKES_PER_SQUARE).max(1.0);
    blockers
        .map(|&blocker| Shape::Line {
            from: view.pixel(moment.end_square()),
            to: view.pixel(blocker),
            width,
            colour: BLUE,
        })
        .collect()
}

fn rings(layers: &[Vec<PlacedFigure>], MarkSizes { ring, ring_width, ring_casing, .. }: MarkSizes) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for figure in layers.iter().flatten() {
        let Some(radius) = ring.zip(figure.ring).map(|(usual, share)| usual * share) else { continue };
        shapes.extend(Shape::ring(figure.ends[0], radius, ring_casing, figure.outline));
        shapes.extend(Shape::ring(figure.ends[0], radius, ring_width, figure.colour));
    }
    shapes
}

/// The figures of each mark, from the bottom up.
fn layers(
    style: &Style,
    moment: &Moment,
    heads: &MovingHeads,
    view: &View,
    sizes: MarkSizes,
) -> Vec<Vec<PlacedFigure>> {
    let is_under_way = heads.is_under_way;
    let is_shown = |mark: &&Mark| !heads.hide_the_marks || mark.name == "start";
    let mut marks: Vec<&Mark> = style.wanted_marks(moment).filter(is_shown).collect();
    marks.retain(|mark| !(mark.is_head && is_under_way && style.settings.marks.is_none()));
    if is_under_way && heads.are_shown {
        marks.extend(MARKS.iter().filter(|mark| mark.is_head));
    }
    marks.sort_by_key(|mark| mark.layer);
    let layer = |mark: &Mark| {
        let mark_style = style.theme.mark(mark, moment.is_trapped() && !is_under_way);
        let is_head = mark.is_head && is_under_way;
        let place = |figure: Figure| PlacedFigure {
            figure,
            ends: figure.ends().map(|end| view.pixel(end)),
            radius: if matches!(figure, Figure::Step(..)) { sizes.half_line } else { sizes.radius },
            ring: mark.ring,
            symbol: mark_style.symbol,
            colour: mark_style.colour,
            outline: Theme::MARK_OUTLINE,
        };
        if !is_head {
            return style.figures_in_window(mark, moment).into_iter().map(place).collect();
        }
        let head = |&Head { square, place: centre, colour }: &Head| PlacedFigure {
            ends: [centre; 2],
            colour,
            outline: style.theme.ink,
            ..place(Figure::Dot(square))
        };
        heads.walkers.iter().map(head).collect()
    };
    marks.into_iter().map(layer).collect()
}

/// From the top down: a dot shrinks to clear the centres of those beneath it, if that is enough;
/// and a figure that would still be hidden grows until a rim of it shows.
fn make_room(layers: &mut [Vec<PlacedFigure>], MarkSizes { radius, outline, rim, .. }: MarkSizes) {
    /// In pixels, what must show of a centre.
    const CLEARANCE: f64 = 1.5;
    // As shares of the usual radius.
    const SMALLEST: f64 = 0.55;
    const ON_TOP_OF_ANOTHER: f64 = 0.85;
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
                let rim = if cover.is_line() { cover.radius.max(1.0) } else { rim };
                let wanted = cover.radius + outline + rim - figure.distance_from(cover);
                figure.radius = figure.radius.max(wanted.min(LARGEST * radius));
            }
        }
    }
}
