//! A graph: the terms against their index, on ticked axes.

mod scatter;
mod terms;

use super::axis::{Axis, Tick};
use super::inks::Inks;
use super::layout::Layout;
use super::theme::{Grey, Theme};
use super::{Medium, Subject, framing, texts};
use crate::base::error::{Result, refuse};
use crate::base::wording::counted;
use crate::board::Lattice;
use crate::input::Labels;
use crate::recipe::Size;
use crate::render::scene::{
    Annotation, Content, PixelPoint, PixelRect, Rgb, SUBPIXELS, Scene, Shape, SubpixelPoint, View, font,
};
use scatter::Scatter;
use terms::Terms;

const USUAL_WIDTH: u32 = 1600;

// In ems.
const MARGIN: f64 = 1.4;
const TICK_LENGTH: f64 = 0.4;
const LABEL_GAP: f64 = 0.7;
const BELOW_THE_AXIS: f64 = 3.8;
const ROW_PER_TICK: f64 = 3.2;
const LEAST_AXIS: f64 = 3.0;

/// The diagonal is drawn in this many pieces, since a logarithmic axis may bend it.
const DIAGONAL_PIECES: u32 = 256;

pub struct Graph<'a> {
    subject: Subject<'a>,
    canvas: PixelRect,
    layout: Layout,
    theme: Theme,
    inks: Inks,
    axes: Axes,
    scatter: Scatter,
    /// What the user should know.
    pub note: Option<String>,
}

#[derive(Clone, Copy)]
struct Axes {
    x: Axis,
    y: Axis,
    /// The pixels between them.
    area: PixelRect,
}

/// Its width and its height.
pub fn graph_size(size: Size) -> [u32; 2] {
    let golden = |width: u32| [width, width * 5 / 8];
    match size {
        Size::Exact(width, height) => [width, height],
        Size::Longer(width) => golden(width),
        Size::Auto | Size::Scale(_) => golden(USUAL_WIDTH),
    }
}

impl<'a> Graph<'a> {
    /// `plain_terms` take the place of the walk's own.
    pub fn new(subject: Subject<'a>, plain_terms: Option<&Labels>, medium: Medium) -> Result<Self> {
        let [width, height] = graph_size(subject.settings.size);
        let canvas = PixelRect::sized(width, height);
        let layout = framing::extras(subject, medium).within(width.into(), height.into(), false);
        framing::check_room(layout, width, height)?;
        let terms = Terms::new(subject, plain_terms)?;

        let em = layout.em;
        let board = layout.board(canvas);
        let pixels = |ems: f64| (ems * em) as i64;
        let top = board.top + pixels(MARGIN + 1.0);
        let bottom = board.bottom - pixels(BELOW_THE_AXIS);
        let left = pixels(MARGIN + LABEL_GAP + widest(&terms.y.ticks((bottom - top) as f64 / em / ROW_PER_TICK)));
        let area = PixelRect { left, top, right: board.right - pixels(2.0 * MARGIN), bottom };
        if (area.width().min(area.height()) as f64) < LEAST_AXIS * em {
            refuse!("a graph of {width}x{height} px has no room for its axes; raise --size");
        }
        let axes = Axes { x: terms.x, y: terms.y, area };
        let theme = Theme::new(subject.settings);
        let inks = Inks::new(subject, theme, None, 1.0);
        let scatter = Scatter::new(subject, &terms, axes, &inks.full)?;
        let note = (terms.left_out > 0)
            .then(|| format!("A logarithmic axis begins at 1, which leaves out {}.", counted(terms.left_out, "term")));
        Ok(Self { subject, canvas, layout, theme, inks, axes, scatter, note })
    }

    pub fn scene(&self) -> Scene<'_> {
        let Self { subject, canvas, layout, theme, axes, .. } = *self;
        let area = axes.area;
        let corner = SubpixelPoint { x: area.left * SUBPIXELS, y: area.bottom * SUBPIXELS };
        let view = View { scale: 1.0, origin: corner, lattice: Lattice::Square, area, is_steady: true };
        let layer = |clip, shapes| Annotation::new(clip, Content::Shapes(shapes));
        let mut ruler = Ruler { axes, theme, em: layout.em, over: Vec::new(), grid: Vec::new() };
        ruler.draw();
        let diagonal = if subject.settings.diagonal { ruler.diagonal() } else { Vec::new() };
        ruler.over.extend(texts(subject, layout, canvas, &self.inks, &subject.track.ending));
        Scene {
            width: canvas.width() as u32,
            height: canvas.height() as u32,
            view,
            colours: theme.scheme(self.inks.levels[..].into()),
            underlays: subject.settings.grid.then(|| layer(area, ruler.grid)).into_iter().collect(),
            traces: self.scatter.traces(subject, &self.inks, view),
            overlays: vec![layer(area, diagonal), layer(canvas, ruler.over)],
        }
    }
}

impl Axes {
    #[inline]
    fn pixel(&self, x: f64, y: f64) -> PixelPoint {
        let across = self.x.part(x) * self.area.width() as f64;
        let up = self.y.part(y) * self.area.height() as f64;
        PixelPoint::new(self.area.left as f64 + across, self.area.bottom as f64 - up)
    }
}

/// In ems.
fn widest(ticks: &[Tick]) -> f64 {
    ticks.iter().map(|tick| font::width(&tick.label)).fold(1.0, f64::max)
}

/// Draws the axes.
struct Ruler {
    axes: Axes,
    theme: Theme,
    em: f64,
    over: Vec<Shape>,
    grid: Vec<Shape>,
}

impl Ruler {
    fn draw(&mut self) {
        let Self { axes: axes @ Axes { x, y, area }, em, .. } = *self;
        let grey = self.theme.grey(Grey::SMALL_PRINT);
        let grid_grey = self.theme.grey(Grey::CELL_EDGE);
        let corner = axes.pixel(x.low, y.low);
        let right_end = axes.pixel(x.high, y.low);
        let top_end = axes.pixel(x.low, y.high);
        self.over.extend([self.line(corner, right_end, grey), self.line(corner, top_end, grey)]);
        self.text(corner.towards(right_end, 0.5).moved(0.0, (BELOW_THE_AXIS - 1.1) * em), 0.5, "n".into());
        self.text(top_end.moved(0.0, -1.1 * em), 0.5, "a(n)".into());

        let ems_across = area.width() as f64 / em;
        for Tick { at, label } in x.ticks(ems_across / (widest(&x.ticks(ems_across / 6.0)).max(3.0) + 2.0)) {
            let foot = axes.pixel(at, y.low);
            self.over.push(self.line(foot, foot.moved(0.0, TICK_LENGTH * em), grey));
            self.grid.push(self.line(foot, axes.pixel(at, y.high), grid_grey));
            let overhang = foot.x + font::width(&label) * em / 2.0 - (right_end.x + 1.6 * MARGIN * em);
            self.text(foot.moved(-overhang.max(0.0), (LABEL_GAP + 0.5) * em), 0.5, label);
        }
        for Tick { at, label } in y.ticks(area.height() as f64 / em / ROW_PER_TICK) {
            let foot = axes.pixel(x.low, at);
            self.over.push(self.line(foot, foot.moved(-TICK_LENGTH * em, 0.0), grey));
            self.grid.push(self.line(foot, axes.pixel(x.high, at), grid_grey));
            self.text(foot.moved(-LABEL_GAP * em, 0.0), 1.0, label);
        }
    }

    fn diagonal(&self) -> Vec<Shape> {
        let Axes { x, y, .. } = self.axes;
        let corner = |piece: u32| {
            let at = x.low + (x.high - x.low) * f64::from(piece) / f64::from(DIAGONAL_PIECES);
            let index = if x.is_log { 10f64.powf(at) } else { at };
            let height = if y.is_log { index.max(0.1).log10() } else { index / 10f64.powf(y.unit_power) };
            // Far outside the axes, only the side matters.
            let span = y.high - y.low;
            self.axes.pixel(at, height.clamp(y.low - 1000.0 * span, y.high + 1000.0 * span))
        };
        let width = (self.em / 12.0).max(1.0);
        (0..DIAGONAL_PIECES)
            .map(|piece| Shape::Line { from: corner(piece), to: corner(piece + 1), width, colour: Theme::DIAGONAL })
            .collect()
    }

    /// An upright or a level one, on whole pixels.
    fn line(&self, from: PixelPoint, to: PixelPoint, colour: Rgb) -> Shape {
        let width = (self.em / 16.0).round().max(1.0);
        let [from, to] =
            [from, to].map(|end| PixelPoint::new((end.x - width / 2.0).round(), (end.y - width / 2.0).round()));
        let top_left = PixelPoint::new(from.x.min(to.x), from.y.min(to.y));
        let bottom_right = PixelPoint::new(from.x.max(to.x), from.y.max(to.y)).moved(width, width);
        Shape::Rectangle { area: PixelRect::covering(top_left, bottom_right), colour }
    }

    fn text(&mut self, at: PixelPoint, anchor: f64, text: String) {
        self.over.push(Shape::text(at, anchor, self.em, text, self.theme.ink));
    }
}
