//! The layer of filled squares, and the colours of the pixels that several squares share.

use super::{Channel, PixelRect, Ramp, Rgb, View};
use crate::board::{Bounds, Lattice, Point, TILE_CELLS};
use crate::track::CellSums;
use rayon::prelude::*;
use std::sync::Arc;

/// The opacity that an averaged pixel with the typical density of filled squares should reach. If it would be fainter,
/// the contrast is raised towards this opacity, as far as `LONE_OPACITY` allows.
const TYPICAL_OPACITY: f64 = 0.3;
/// The limit on raising the contrast: the opacity that a pixel with only one filled square may be raised to.
const LONE_OPACITY: f64 = 0.75;
/// The least opacity of a pixel that averages several squares, if it contains the centre of a filled one.
pub const LEAST_OPACITY: f32 = 0.15;

/// The most strips into which the board is cut to measure its density in parallel.
const STRIPS: u32 = 64;

/// A source of the filled squares, and their colour indices, in any part of the board.
pub trait CellSource: Send + Sync {
    /// Calls `visit` for the tiles (square blocks of the board) in `area`, with each tile's filled squares within
    /// `area` and their colour indices. Empty tiles may be skipped. The order of the squares does not depend on `area`.
    fn for_each_tile(&self, area: Bounds, visit: &mut dyn FnMut(&[Point], &[u8]));

    /// Calls `visit` with the number of filled squares that each tile has within `area`. Empty tiles may be skipped.
    fn count_by_tile(&self, area: Bounds, visit: &mut dyn FnMut(usize)) {
        self.for_each_tile(area, &mut |squares, _| visit(squares.len()));
    }
}

/// A layer of filled squares, with the view and the colours in which they are drawn.
#[derive(Clone)]
pub struct CellLayer {
    pub content: CellContent,
    pub view: View,
    pub brush: CellBrush,
    /// The colours that the content's indices refer to. In a main layer of a scene, these indices also apply to the
    /// `levels` of the scene's colour scheme.
    pub colours: Arc<[Rgb]>,
    /// In a film, rectangles that cover the squares that may differ from the previous frame, or `None` if any square
    /// may.
    pub changed: Option<Arc<[Bounds]>>,
}

/// The data of a layer of cells: individual squares, or totals over blocks of them.
#[derive(Clone)]
pub enum CellContent {
    Squares(Arc<dyn CellSource>),
    /// Totals over blocks of squares. If the totals are of step numbers and not of colours, the ramp gives the colour
    /// for a block's mean step.
    Sums(Arc<CellSums>, Ramp),
}

/// How filled squares are turned into pixels.
#[derive(Clone, Copy, PartialEq)]
pub enum CellBrush {
    /// Each filled square is drawn in its exact colour, without blending, as a cell that is `width` pixels across.
    Flat { width: f64 },
    /// Each pixel shows the mean colour of its squares, in which the empty ones are transparent.
    ///
    /// A share c of filled squares gives the opacity gc / (1 + (g - 1)c), where g is `gain`. So a gain of 1 gives the
    /// true mean, and with any gain a denser pixel is more opaque.
    Mean { gain: f64 },
}

/// The sums that give one pixel its mean colour.
#[derive(Clone, Copy, Default)]
struct PixelSum {
    /// The share of the pixel that filled squares cover.
    coverage: f32,
    /// Red, green and blue, each weighted by coverage.
    colour: [f32; 3],
    holds_a_centre: bool,
}

impl CellBrush {
    /// Returns the gain of a `Mean` brush, or `None` for a `Flat` one.
    pub fn gain(self) -> Option<f64> {
        match self {
            Self::Flat { .. } => None,
            Self::Mean { gain } => Some(gain),
        }
    }

    /// Returns a `Mean` brush whose gain keeps the cells visible in `view`. `density` is the typical fraction of the
    /// squares that are filled.
    pub fn mean(view: &View, density: f64) -> Self {
        let odds = |share: f64| share / (1.0 - share).max(f64::EPSILON);
        let for_a_typical_pixel = odds(TYPICAL_OPACITY) / odds(density);
        let for_a_lone_square = odds(LONE_OPACITY) / odds(1.0 / view.squares_per_pixel());
        Self::Mean { gain: for_a_typical_pixel.min(for_a_lone_square).max(1.0) }
    }
}

impl CellContent {
    /// Returns the local density of the filled squares within `bounds`: the fraction of a tile or block that is filled,
    /// averaged over the filled squares. Empty regions therefore do not lower it.
    pub fn density(&self, bounds: Bounds) -> f64 {
        // The moments are the sum of the counts in the tiles or blocks, and the sum of those counts squared.
        let moments_of = |&strip: &Bounds| {
            let mut moments = [0u128; 2];
            let mut add = |count: u128| moments = [moments[0] + count, moments[1] + count * count];
            match self {
                Self::Squares(source) => source.count_by_tile(strip, &mut |count| add(count as u128)),
                Self::Sums(sums, _) => sums.for_each_block(strip, |_, sum| add(sum.pieces.into())),
            }
            moments
        };
        let strips = bounds.strips(STRIPS);
        let [count, squared] = strips.par_iter().map(moments_of).reduce(|| [0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]);
        let capacity = match self {
            Self::Squares(_) => (TILE_CELLS as f64).min(bounds.area() as f64),
            Self::Sums(sums, _) => 4f64.powi(sums.zoom as i32),
        };
        squared as f64 / count.max(1) as f64 / capacity
    }
}

impl CellLayer {
    /// Returns whether the cells are drawn in their exact colours, and not averaged into pixels.
    pub fn is_hard(&self) -> bool {
        matches!(self.brush, CellBrush::Flat { .. })
    }

    /// Returns the lattice whose cell shape is used to draw a flat cell that is `width` pixels across. That is the
    /// view's lattice, except that a tiny or enlarged cell is drawn as a square.
    pub fn shape(&self, width: f64) -> Lattice {
        const LEAST_HEXAGON: f64 = 3.0;
        if width == self.view.scale && width >= LEAST_HEXAGON { self.view.lattice() } else { Lattice::Square }
    }

    /// Returns the layer's colours as a ramp, for looking them up by index. The ramp gives every step its first colour.
    pub fn ramp(&self) -> Ramp {
        Ramp { colours: self.colours.clone(), first_level: 0, channel: Channel::Flat }
    }

    /// Returns an upper bound on the distance, in pixels, from a square's centre to a pixel that its cell touches.
    pub fn reach(&self) -> f64 {
        /// The distance from a hexagon's centre to its corners, as a fraction of its width, rounded up.
        const TO_A_CORNER: f64 = 0.6;
        match self.brush {
            CellBrush::Flat { width } => TO_A_CORNER * width + 1.0,
            CellBrush::Mean { .. } => self.view.scale,
        }
    }

    /// Calls `visit` with each square whose cell may touch `area`, and the index of its colour. It does nothing if the
    /// content is `Sums`.
    #[inline]
    pub fn for_each_square(&self, area: PixelRect, mut visit: impl FnMut(Point, u8)) {
        let CellContent::Squares(source) = &self.content else { return };
        source.for_each_tile(self.view.squares_near(area, self.reach()), &mut |squares, inks| {
            for (&square, &ink) in squares.iter().zip(inks) {
                visit(square, ink);
            }
        });
    }

    /// Calls `visit` with the x, y, mean colour and opacity of each pixel of `area` that a filled square touches.
    ///
    /// It needs memory for every pixel of `area`. A pixel's colour does not depend on `area`.
    pub fn for_each_mean(&self, area: PixelRect, gain: f64, mut visit: impl FnMut(i64, i64, Rgb, u8)) {
        let mut mixer = Mixer::new(self.view, area);
        match &self.content {
            CellContent::Squares(_) => {
                let colours: Vec<[f32; 3]> = self.colours.iter().map(|colour| colour.map(f32::from)).collect();
                self.for_each_square(area, |square, ink| {
                    mixer.add(square.coordinates(), 1.0, colours[usize::from(ink)], 1.0)
                });
            }
            CellContent::Sums(sums, ramp) => {
                let side = f64::from(1u32 << sums.zoom);
                sums.for_each_block(self.view.squares_near(area, side * self.reach()), |block, sum| {
                    let mean = sum.sums.map(|total| total / sum.pieces as f32);
                    let has_colours = sums.plan.walker_colours.is_some();
                    let colour = if has_colours { mean } else { ramp.colour(mean[0] as u64).map(f32::from) };
                    let middle = |position: i32| (f64::from(position) + 0.5) * side - 0.5;
                    mixer.add(
                        (middle(block.x), middle(block.y)),
                        side,
                        colour,
                        sum.pieces as f32 / (side * side) as f32,
                    );
                });
            }
        }
        let gain = gain as f32;
        for (row, y) in mixer.sums.chunks(area.width()).zip(area.top..) {
            for (sum, x) in row.iter().zip(area.left..).filter(|(sum, _)| sum.coverage > 0.0) {
                let coverage = sum.coverage.min(1.0);
                let raised = gain * coverage / (1.0 + (gain - 1.0) * coverage);
                let opacity = if sum.holds_a_centre { raised.max(LEAST_OPACITY) } else { raised };
                let colour = sum.colour.map(|channel| (channel / sum.coverage + 0.5) as u8);
                visit(x, y, colour, (255.0 * opacity + 0.5) as u8);
            }
        }
    }
}

/// Accumulates the colours of squares into the pixels that they overlap. A hexagon is treated as a rectangle of the
/// same area.
struct Mixer {
    view: View,
    area: PixelRect,
    /// The sums for the pixels of `area`, row by row. The list stays empty until a square is added, as most areas of a
    /// sparse picture have none.
    sums: Vec<PixelSum>,
    /// The position of the board's origin, in pixels.
    origin: (f64, f64),
    /// The offset, in pixels, from a square to its neighbour in x.
    x_axis: (f64, f64),
    /// The offset, in pixels, from a square to its neighbour in y.
    y_axis: (f64, f64),
}

impl Mixer {
    fn new(view: View, area: PixelRect) -> Self {
        let [origin, x_axis, y_axis] =
            [view.origin.in_pixels(), view.vector(Point::new(1, 0)), view.vector(Point::new(0, 1))]
                .map(|pixel| (pixel.x, pixel.y));
        Self { view, area, sums: Vec::new(), origin, x_axis, y_axis }
    }

    /// Adds to the pixels' sums a block that is `side` squares across and centred on the board coordinates (x, y). The
    /// fraction `share` of the block is filled, and `colour` is the mean colour of that part.
    #[inline]
    fn add(&mut self, (x, y): (f64, f64), side: f64, colour: [f32; 3], share: f32) {
        if self.sums.is_empty() {
            self.sums = vec![PixelSum::default(); self.area.width() * self.area.height()];
        }
        let width = side * self.view.scale;
        let columns = Overlap::new(self.origin.0 + x * self.x_axis.0 + y * self.y_axis.0, width);
        let rows = Overlap::new(
            self.origin.1 + x * self.x_axis.1 + y * self.y_axis.1,
            width * self.view.lattice().row_height(),
        );
        let weight = |across: f32, down: f32| share * across * down;
        self.add_to_pixel(columns.nearest, rows.nearest, weight(columns.in_nearest, rows.in_nearest), colour, true);
        if columns.in_next > 0.0 {
            self.add_to_pixel(columns.next, rows.nearest, weight(columns.in_next, rows.in_nearest), colour, false);
        }
        if rows.in_next > 0.0 {
            self.add_to_pixel(columns.nearest, rows.next, weight(columns.in_nearest, rows.in_next), colour, false);
            self.add_to_pixel(columns.next, rows.next, weight(columns.in_next, rows.in_next), colour, false);
        }
    }

    #[inline(always)]
    fn add_to_pixel(&mut self, x: i64, y: i64, weight: f32, colour: [f32; 3], is_the_centre: bool) {
        if !self.area.contains(x, y) {
            return;
        }
        let sum = &mut self.sums[(y - self.area.top) as usize * self.area.width() + (x - self.area.left) as usize];
        sum.coverage += weight;
        sum.colour = std::array::from_fn(|channel| sum.colour[channel] + weight * colour[channel]);
        sum.holds_a_centre |= is_the_centre;
    }
}

/// How a span of about one pixel or less lies across two neighbouring pixels of a row or a column.
struct Overlap {
    /// The column or row of the pixel that holds the span's centre.
    nearest: i64,
    /// The length of the span that lies in the pixel `nearest`, in pixels.
    in_nearest: f32,
    /// The column or row of the neighbour of `nearest` that is closer to the span's centre.
    next: i64,
    /// The length of the span that lies in the pixel `next`, in pixels.
    in_next: f32,
}

impl Overlap {
    #[inline(always)]
    fn new(centre: f64, length: f64) -> Self {
        // This is `floor`, which would be a call on a processor without SSE4.
        let nearest = centre as i64 - i64::from(centre < (centre as i64) as f64);
        let from_the_middle = centre - nearest as f64 - 0.5;
        let in_next = (from_the_middle.abs() + length / 2.0 - 0.5).max(0.0);
        let next = if from_the_middle < 0.0 { nearest - 1 } else { nearest + 1 };
        Self { nearest, in_nearest: (length - in_next) as f32, next, in_next: in_next as f32 }
    }
}
