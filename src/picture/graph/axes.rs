//! The axes of a graph, with their ticks, their grid and the diagonal.

use crate::picture::colour::theme::{Grey, Theme};
use crate::picture::text::axis::{PlotAxis, Tick};
use crate::render::scene::{PixelPoint, PixelRect, Rgb, Shape, font};

// The sizes here are in ems, the size of the text.
pub const MARGIN: f64 = 1.4;
const TICK_LENGTH: f64 = 0.4;
pub const LABEL_GAP: f64 = 0.7;
pub const BELOW_THE_AXIS: f64 = 3.8;
pub const ROW_PER_TICK: f64 = 3.2;
/// The number of straight pieces in which the line y = x is drawn, since a logarithmic axis may bend it.
const DIAGONAL_PIECES: u32 = 256;

#[derive(Clone, Copy)]
pub struct Axes {
    pub x: PlotAxis,
    pub y: PlotAxis,
    /// The pixels that the axes enclose.
    pub area: PixelRect,
}

impl Axes {
    /// Returns the axes with their area shrunk about its centre, so that a unit of x has as many pixels as a unit of y.
    pub fn at_one_scale(self) -> Self {
        let [width, height] = [self.area.width(), self.area.height()].map(|side| side as f64);
        let [across, up] = [self.x, self.y].map(|axis| axis.high - axis.low);
        let scale = (width / across).min(height / up);
        let [spare_x, spare_y] = [width - scale * across, height - scale * up].map(|spare| (spare / 2.0) as i64);
        let PixelRect { left, top, right, bottom } = self.area;
        Self {
            area: PixelRect {
                left: left + spare_x,
                top: top + spare_y,
                right: right - spare_x,
                bottom: bottom - spare_y,
            },
            ..self
        }
    }

    #[inline]
    pub fn pixel(&self, x: f64, y: f64) -> PixelPoint {
        let across = self.x.part(x) * self.area.width() as f64;
        let up = self.y.part(y) * self.area.height() as f64;
        PixelPoint::new(self.area.left as f64 + across, self.area.bottom as f64 - up)
    }
}

/// Returns the width in ems of the widest label among `ticks`, or 1 if that is greater.
pub fn widest(ticks: &[Tick]) -> f64 {
    ticks.iter().map(|tick| font::width(&tick.label)).fold(1.0, f64::max)
}

/// Collects the shapes of a graph's axes, ticks, labels and grid.
pub struct Ruler {
    pub axes: Axes,
    pub theme: Theme,
    pub em: f64,
    pub over: Vec<Shape>,
    pub grid: Vec<Shape>,
}

impl Ruler {
    /// Adds the shapes of the axes, with their names, ticks, labels and grid lines. `plotted` is the name of the axis
    /// of values. A number line has its values along x, and no y axis.
    pub fn draw(&mut self, plotted: String, is_a_number_line: bool) {
        let Self { axes: axes @ Axes { x, y, area }, em, .. } = *self;
        let grey = self.theme.grey(Grey::SMALL_PRINT);
        let grid_grey = self.theme.grey(Grey::CELL_EDGE);
        let corner = axes.pixel(x.low, y.low);
        let right_end = axes.pixel(x.high, y.low);
        let top_end = axes.pixel(x.low, y.high);
        self.over.push(self.line(corner, right_end, grey));
        let x_name = if is_a_number_line { plotted.clone() } else { "n".into() };
        self.name(corner.towards(right_end, 0.5).moved(0.0, (BELOW_THE_AXIS - 1.1) * em), x_name);

        let ems_across = area.width() as f64 / em;
        for Tick { at, label } in x.ticks(ems_across / (widest(&x.ticks(ems_across / 6.0)).max(3.0) + 2.0)) {
            let foot = axes.pixel(at, y.low);
            self.over.push(self.line(foot, foot.moved(0.0, TICK_LENGTH * em), grey));
            self.grid.push(self.line(foot, axes.pixel(at, y.high), grid_grey));
            let overhang = foot.x + font::width(&label) * em / 2.0 - (right_end.x + 1.6 * MARGIN * em);
            self.text(foot.moved(-overhang.max(0.0), (LABEL_GAP + 0.5) * em), 0.5, label);
        }
        if is_a_number_line {
            return;
        }
        self.over.push(self.line(corner, top_end, grey));
        self.name(top_end.moved(0.0, -1.1 * em), plotted);
        for Tick { at, label } in y.ticks(area.height() as f64 / em / ROW_PER_TICK) {
            let foot = axes.pixel(x.low, at);
            self.over.push(self.line(foot, foot.moved(-TICK_LENGTH * em, 0.0), grey));
            self.grid.push(self.line(foot, axes.pixel(x.high, at), grid_grey));
            self.text(foot.moved(-LABEL_GAP * em, 0.0), 1.0, label);
        }
    }

    pub fn diagonal(&self) -> Vec<Shape> {
        let Axes { x, y, .. } = self.axes;
        let corner = |piece: u32| {
            let at = x.low + (x.high - x.low) * f64::from(piece) / f64::from(DIAGONAL_PIECES);
            let height = y.place(x.value_at(at));
            // Far outside the axes, only the side matters.
            let span = y.high - y.low;
            self.axes.pixel(at, height.clamp(y.low - 1000.0 * span, y.high + 1000.0 * span))
        };
        let width = (self.em / 12.0).max(1.0);
        (0..DIAGONAL_PIECES)
            .map(|piece| Shape::Line { from: corner(piece), to: corner(piece + 1), width, colour: Theme::DIAGONAL })
            .collect()
    }

    /// Returns a vertical or horizontal line that lies on whole pixels.
    pub fn line(&self, from: PixelPoint, to: PixelPoint, colour: Rgb) -> Shape {
        let width = (self.em / 16.0).round().max(1.0);
        let [from, to] =
            [from, to].map(|end| PixelPoint::new((end.x - width / 2.0).round(), (end.y - width / 2.0).round()));
        let top_left = PixelPoint::new(from.x.min(to.x), from.y.min(to.y));
        let bottom_right = PixelPoint::new(from.x.max(to.x), from.y.max(to.y)).moved(width, width);
        Shape::Rectangle { area: PixelRect::covering(top_left, bottom_right), colour }
    }

    /// Writes the name of an axis around `centre`. A long name moves right, and then shrinks, to stay in the picture.
    fn name(&mut self, centre: PixelPoint, text: String) {
        let left = MARGIN * self.em;
        let size = font::size_to_fit(&text, self.em, self.axes.area.right as f64 - left);
        let start = (centre.x - size * font::width(&text) / 2.0).max(left);
        self.over.push(Shape::text(PixelPoint::new(start, centre.y), 0.0, size, text, self.theme.ink));
    }

    fn text(&mut self, at: PixelPoint, anchor: f64, text: String) {
        self.over.push(Shape::text(at, anchor, self.em, text, self.theme.ink));
    }
}
