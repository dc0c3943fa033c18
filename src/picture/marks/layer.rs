//! The figures of one mark, once they have a place and a size in pixels.

use super::Figure;
use super::sizes::LEAST_OUTLINE;
use crate::render::scene::{
    CellBrush, MarkedSquares, Marker, MarkerShape, Pen, PixelPoint, Rgb, Shape, Stroke, Symbol, View,
};
use crate::track::Record;

/// The greatest width of a marked step's outline, as a share of half its line's width. [`LEAST_OUTLINE`] takes
/// precedence.
const OUTLINE_OF_A_LINE: f64 = 1.0;

/// The width of the dots on the ends of a marked step among arcs, as a multiple of the line's width.
const END_OF_AN_ARC: f64 = 2.0;

/// The distance from the middle of a cross to its tips, as a multiple of half its width.
const CROSS_TIPS: f64 = 1.3;

/// The width of an outline together with a second outline around it, as a multiple of the first one's width.
const CASED_OUTLINE: f64 = 1.5;

/// The drawing of one mark: its individually placed figures, or a set of many squares.
#[derive(Default)]
pub struct MarkLayer {
    pub figures: Vec<PlacedFigure>,
    pub crowd: Option<MarkedSquares>,
    /// The brush that averages the squares of `crowd` into pixels, or `None` if they are drawn as markers.
    pub mean: Option<CellBrush>,
    /// Whether this is one of the user's own marks, and has the shape `cell`.
    pub is_of_cells: bool,
    /// Whether the figures are the heads of a film, which pass over other marks.
    pub is_moving: bool,
    /// Whether the layer marks the squares around a trapped walker.
    pub surrounds_a_trap: bool,
}

impl MarkLayer {
    /// Returns whether this is a user's `cell` mark whose markers just fill their squares, and so have no outline.
    pub fn fills_its_squares(&self) -> bool {
        let mut markers =
            self.figures.iter().map(|figure| figure.marker).chain(self.crowd.iter().map(|crowd| crowd.marker));
        self.is_of_cells && markers.all(|marker| marker.outline == 0.0)
    }
}

/// A dot or a step of a mark, with its place, size and colours in one view.
pub struct PlacedFigure {
    pub figure: Figure,
    pub ends: [PixelPoint; 2],
    /// The shape and the size of the figure's marker. For a step, its radius is half the line's width.
    pub marker: Marker,
    /// The radius of the ring that a square's marker gets if it is hard to find, as a multiple of [`MarkSizes::ring`],
    /// or `None` if it gets no ring. The ring of a step does not depend on this.
    pub ring: Option<f64>,
    pub colour: Rgb,
    pub outline: Rgb,
    /// The colour of a second outline around the first, if any. The head or end of a walker in a team has one, since it
    /// has the colour of its own path.
    pub casing: Option<Rgb>,
    /// The offset in pixels by which the marker is moved away from a close neighbour. It still covers the centre of its
    /// square.
    pub nudge: PixelPoint,
    /// Whether the marker has been shrunk to lie within another on the same square.
    pub is_nested: bool,
}

impl PlacedFigure {
    pub fn is_line(&self) -> bool {
        matches!(self.figure, Figure::Step(..))
    }

    pub fn is_dot(&self) -> bool {
        !self.is_line() && matches!(self.marker.shape, MarkerShape::Dot(_))
    }

    /// Returns the place of a marker's centre, including its nudge.
    pub fn centre(&self) -> PixelPoint {
        self.ends[0] + self.nudge
    }

    /// Returns the radius of a marker with its outlines.
    pub fn outer_radius(&self) -> f64 {
        let to_the_tips = if self.marker.shape == MarkerShape::Cross { CROSS_TIPS } else { 1.0 };
        to_the_tips * self.marker.radius + self.marker.outline * if self.casing.is_some() { CASED_OUTLINE } else { 1.0 }
    }

    /// Returns the greatest distance, in pixels, from an end of this figure to the nearest end of `other`.
    pub fn distance_from(&self, other: &Self) -> f64 {
        let to_other = |end: PixelPoint| {
            let moved = end + self.nudge - other.nudge;
            (moved - other.ends[0]).length().min((moved - other.ends[1]).length())
        };
        to_other(self.ends[0]).max(to_other(self.ends[1]))
    }

    pub fn draw(&self, view: &View, pen: Pen, is_the_outline: bool, shapes: &mut Vec<Shape>) {
        let Marker { radius, outline, .. } = self.marker;
        let colour = if is_the_outline { self.outline } else { self.colour };
        let emit = &mut |shape| shapes.push(shape);
        let centre = self.centre();
        match self.figure {
            Figure::Dot(_) if is_the_outline => {
                if let Some(casing) = self.casing {
                    Marker { outline: CASED_OUTLINE * outline, ..self.marker }.draw_outline(centre, casing, emit);
                }
                self.marker.draw_outline(centre, colour, emit);
            }
            Figure::Dot(_) => self.marker.draw_body(centre, colour, emit),
            Figure::Step(Record { from, to, .. }) => {
                let outline = outline.min(OUTLINE_OF_A_LINE * radius).max(LEAST_OUTLINE);
                let width = 2.0 * if is_the_outline { radius + outline } else { radius };
                // An outline around the ends would cut the line off from the rest of the path.
                let clearance = if is_the_outline { width } else { 0.0 };
                let [start, end] = self.ends;
                pen.for_each_piece(view, from, to, |from, to| {
                    let length = (to - from).length();
                    let [from_in, to_in] = [clearance - (from - start).length(), clearance - (to - end).length()];
                    if from_in.max(0.0) + to_in.max(0.0) < length {
                        let [from, to] =
                            [from.towards(to, from_in.max(0.0) / length), to.towards(from, to_in.max(0.0) / length)];
                        emit(Shape::Line { from, to, width, colour });
                    }
                });
                if pen.stroke == Stroke::Arcs && !is_the_outline {
                    let radius = END_OF_AN_ARC * radius.max(pen.width / 2.0);
                    self.ends
                        .into_iter()
                        .for_each(|centre| emit(Shape::Dot { centre, radius, symbol: Symbol::Disc, colour }));
                }
            }
        }
    }
}

pub fn figures_of(layers: &[MarkLayer]) -> impl Iterator<Item = &PlacedFigure> {
    layers.iter().flat_map(|layer| &layer.figures)
}
