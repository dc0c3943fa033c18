//! The layers that lie under or over the walk: grids, marks, numbers and other shapes. Those with a shape for each
//! square generate their shapes on demand.

use super::MarkerShape;
use super::font::DIGIT_WIDTH;
use super::{CellLayer, Marker, Panel, PixelPoint, PixelRect, Rgb, Shape, SquareMask, View};
use crate::board::{Board, Point};
use std::sync::Arc;

/// A layer that is drawn under or over a scene's main layers, such as a grid, marks or text.
#[derive(Clone)]
pub struct Annotation {
    /// The rectangle outside which nothing of the annotation is drawn.
    pub clip: PixelRect,
    pub content: Content,
    /// The opacity of each shape, out of 255. It is less than 255 only in animation frames, so the vector formats
    /// ignore it.
    pub opacity: u8,
}

/// What an [`Annotation`] draws.
#[derive(Clone)]
pub enum Content {
    Shapes(Vec<Shape>),
    /// The fading trail behind the walker in an animation. Its colours are not listed in the scene's
    /// [`super::ColourScheme`].
    Trail(Vec<Shape>),
    Grid(GridLines),
    Marks(MarkedSquares),
    /// Marked squares that are smaller than a pixel, and so are averaged into the pixels and not drawn as shapes.
    Cells(CellLayer),
    Numbers(Numbers),
    /// A finished picture that fills the annotation's clip exactly. It has no shapes.
    Panel(Arc<Panel>),
}

impl Annotation {
    pub fn new(clip: PixelRect, content: Content) -> Self {
        Self { clip, content, opacity: u8::MAX }
    }

    /// Returns the annotation with its opacity multiplied by `share`, which is from 0 to 1.
    pub fn faded(self, share: f64) -> Self {
        Self { opacity: (f64::from(self.opacity) * share).round() as u8, ..self }
    }

    /// Calls `emit` with the annotation's shapes, and may skip those that miss `area`. `Cells` and `Panel` contents
    /// have no shapes.
    ///
    /// In an overlay each shape lies over those before it, and in an underlay beneath them.
    pub fn for_each_shape(&self, area: PixelRect, mut emit: impl FnMut(&Shape)) {
        let area = area.intersect(self.clip);
        if area.is_empty() {
            return;
        }
        match &self.content {
            Content::Shapes(shapes) | Content::Trail(shapes) => shapes.iter().for_each(emit),
            Content::Grid(grid) => grid.for_each_shape(area, &mut emit),
            Content::Marks(marks) => marks.for_each_shape(area, &mut emit),
            Content::Cells(_) | Content::Panel(_) => {}
            Content::Numbers(numbers) => numbers.for_each_shape(area, &mut emit),
        }
    }
}

/// The grid of a board: the edges of its cells, and the line that joins the squares in the order of their numbers.
#[derive(Clone)]
pub struct GridLines {
    pub board: Board,
    pub view: View,
    /// The index, in the board's numbering, of the first square that the grid leaves out. All later squares are left
    /// out too.
    pub end: i64,
    pub edge_width: f64,
    pub numbering_width: f64,
    /// Half the width and half the height, in pixels, of the gap that the numbering line leaves at the centre of each
    /// square.
    pub clearance: PixelPoint,
    /// The colour of the line that follows the numbering, or `None` if that line is not drawn.
    pub numbering_colour: Option<Rgb>,
    pub edge_colour: Rgb,
    /// Whether the grid is drawn over the main layers. Filled cells would hide a grid that lay under them.
    pub is_on_top: bool,
}

impl GridLines {
    fn has(&self, square: Point) -> bool {
        self.board.numbering.is_numbered(square) && self.board.numbering.index(square) < self.end
    }

    fn for_each_shape(&self, area: PixelRect, emit: &mut impl FnMut(&Shape)) {
        let squares_near = |reach| self.view.squares_near(area, reach).points().filter(|&point| self.has(point));
        if self.is_on_top {
            squares_near(self.view.scale).for_each(|point| self.edges(point, emit));
        }
        squares_near(2.0 * self.view.scale).for_each(|point| self.numbering_lines(point, emit));
        if !self.is_on_top {
            squares_near(self.view.scale).for_each(|point| self.edges(point, emit));
        }
    }

    fn numbering_lines(&self, point: Point, emit: &mut impl FnMut(&Shape)) {
        let Some(colour) = self.numbering_colour else { return };
        let number = self.board.number_of(point);
        let arms = self.board.numbering.arms();
        // Every arm begins at the origin.
        let nearest_successor = if point == Point::ORIGIN { 1 } else { arms };
        let successors = (nearest_successor..=arms).filter_map(|ahead| self.board.point(number + ahead));
        // Where a numbering jumps to the start of its next shell, no line is drawn.
        let touches = |next: Point| self.view.lattice().length_squared(next - point) <= 2;
        for next in successors.filter(|&next| touches(next) && self.has(next)) {
            let [from, to] = [point, next].map(|square| self.view.pixel(square));
            let leap = to - from;
            let clear = (self.clearance.x / leap.x.abs()).min(self.clearance.y / leap.y.abs());
            emit(&self.line([from.towards(to, clear), to.towards(from, clear)], self.numbering_width, colour));
        }
    }

    /// Emits the edges of the cell at `point`. To avoid drawing an edge twice, each cell draws half of its edges, and
    /// also any that it shares with no neighbour.
    fn edges(&self, point: Point, emit: &mut impl FnMut(&Shape)) {
        let corners = self.view.lattice().cell_corners();
        let (x, y) = point.coordinates();
        for edge in 0..corners.len() {
            let (from_x, from_y) = corners[edge];
            let (to_x, to_y) = corners[(edge + 1) % corners.len()];
            let neighbour = point + Point::new((from_x + to_x).round() as i32, (from_y + to_y).round() as i32);
            if edge < corners.len() / 2 || !self.has(neighbour) {
                let ends = [(x + from_x, y + from_y), (x + to_x, y + to_y)];
                let ends = ends.map(|end| self.view.place_coordinates(end).in_pixels());
                emit(&self.line(ends, self.edge_width, self.edge_colour));
            }
        }
    }

    /// Returns a line between `ends`. On a rectangular lattice it is snapped so that its edges lie on pixel boundaries,
    /// which keeps it sharp.
    fn line(&self, ends: [PixelPoint; 2], width: f64, colour: Rgb) -> Shape {
        let snap =
            |at: f64| if self.view.lattice().is_rectangular() { (at - width / 2.0).round() + width / 2.0 } else { at };
        let [from, to] = ends.map(|end| PixelPoint::new(snap(end.x), snap(end.y)));
        Shape::Line { from, to, width, colour }
    }
}

/// A set of squares that are all drawn with one marker and colour.
#[derive(Clone)]
pub struct MarkedSquares {
    pub view: View,
    pub squares: Arc<SquareMask>,
    pub marker: Marker,
    pub colour: Rgb,
    pub outline_colour: Rgb,
}

impl MarkedSquares {
    /// Returns whether each marker is exactly the one pixel of its square.
    pub fn are_single_pixels(&self) -> bool {
        let Marker { shape, radius, outline, .. } = self.marker;
        shape == MarkerShape::Cell
            && radius == 0.5
            && outline == 0.0
            && self.view.scale == 1.0
            && self.view.is_on_whole_pixels()
    }

    fn for_each_shape(&self, area: PixelRect, emit: &mut impl FnMut(&Shape)) {
        /// Roughly how far a marker may extend from its centre, in multiples of its radius.
        const REACH: f64 = 1.5;
        for square in self.squares.within(self.view.squares_near(area, REACH * self.marker.radius + 2.0)) {
            let centre = self.view.pixel(square);
            if self.view.shows_what_is_on(centre) {
                self.marker.draw(centre, self.colour, self.outline_colour, &mut |shape| emit(&shape));
            }
        }
    }
}

/// The height of the background patch behind a square's number, as a multiple of the font size.
pub const PATCH_HEIGHT: f64 = 1.1;

/// The numbers that are written on the squares, with their font size in pixels.
#[derive(Clone)]
pub struct Numbers {
    /// The numbers, sorted from the bottom of the picture to the top.
    pub numbers: Arc<[Number]>,
    pub size: f64,
}

pub struct Number {
    pub centre: PixelPoint,
    pub value: i64,
    pub colour: Rgb,
    /// The colour of a patch behind the digits that hides the lines there, or `None` for no patch.
    pub patch: Option<Rgb>,
}

impl Numbers {
    fn for_each_shape(&self, area: PixelRect, emit: &mut impl FnMut(&Shape)) {
        /// How much shorter than a number's text the straight part of its background patch is, as a fraction of the
        /// font size. The patch's two round ends cover the rest.
        const ROUND_ENDS: f64 = 0.8;

        let first = self.numbers.partition_point(|number| number.centre.y > area.bottom as f64 + self.size);
        let near = self.numbers[first..].iter().take_while(|number| number.centre.y >= area.top as f64 - self.size);
        for &Number { centre, value, colour, patch } in near {
            let text = value.to_string();
            if let Some(colour) = patch {
                let half = self.size * (DIGIT_WIDTH * text.len() as f64 - ROUND_ENDS).max(0.0) / 2.0;
                emit(&Shape::Line {
                    from: centre.moved(-half, 0.0),
                    to: centre.moved(half, 0.0),
                    width: PATCH_HEIGHT * self.size,
                    colour,
                });
            }
            emit(&Shape::text(centre, 0.5, self.size, text, colour));
        }
    }
}
