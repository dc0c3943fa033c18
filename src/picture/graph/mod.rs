//! A graph: the terms against their index, on ticked axes.

mod axes;
mod scatter;
mod terms;

use super::colouring::Colouring;
use super::inks::Inks;
use super::key;
use super::layout::{Extras, Layout};
use super::style::Style;
use crate::base::error::{Result, refuse};
use crate::base::wording::counted;
use crate::board::Lattice;
use crate::recipe::Size;
use crate::render::scene::{Annotation, Content, PixelRect, SUBPIXELS, Scene, SubpixelPoint, View};
use crate::subject::Series;
use axes::{Axes, BELOW_THE_AXIS, LABEL_GAP, MARGIN, ROW_PER_TICK, Ruler, widest};
use scatter::Scatter;
use terms::Terms;

const USUAL_WIDTH: u32 = 1600;

// In ems.
const LEAST_AXIS: f64 = 3.0;

pub struct Graph<'a> {
    series: &'a Series,
    style: &'a Style,
    colouring: &'a Colouring,
    canvas: PixelRect,
    layout: Layout,
    inks: Inks,
    axes: Axes,
    scatter: Scatter,
    /// What the user should know.
    pub note: Option<String>,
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
    pub fn new(series: &'a Series, style: &'a Style, colouring: &'a Colouring, size: Size) -> Result<Self> {
        let [width, height] = graph_size(size);
        let canvas = PixelRect::sized(width, height);
        let layout =
            Extras::new(style, key::entry_count(style, None, false)).within(width.into(), height.into(), false);
        layout.check_room(width, height)?;
        let terms = Terms::new(series, style.settings.log_axes)?;
        let em = layout.em;
        let board = layout.board(canvas);
        let pixels = |ems: f64| (ems * em) as i64;
        let top = board.top + pixels(MARGIN + 1.0);
        let bottom = board.bottom - pixels(BELOW_THE_AXIS);
        let left = pixels(MARGIN + LABEL_GAP + widest(&terms.y.ticks((bottom - top) as f64 / em / ROW_PER_TICK)));
        let area = PixelRect { left, top, right: board.right - pixels(2.0 * MARGIN), bottom };
        if (area.width().min(area.height()) as f64) < LEAST_AXIS * em {
            refuse!("a graph of {width}x{height} px has no room for its axes; raise ⟨size⟩");
        }
        let axes = Axes { x: terms.x, y: terms.y, area };

        let inks = Inks::new(style, colouring, None, 1.0);
        let scatter = Scatter::new(&terms, colouring.lit(style), style.on_top, axes, &inks.full)?;
        let note = (terms.left_out > 0)
            .then(|| format!("A logarithmic axis begins at 1, which leaves out {}.", counted(terms.left_out, "term")));
        Ok(Self { series, style, colouring, canvas, layout, inks, axes, scatter, note })
    }

    pub fn scene(&self) -> Scene<'_> {
        let Self { series, style, colouring, canvas, layout, axes, .. } = *self;
        let theme = style.theme;
        let area = axes.area;
        let corner = SubpixelPoint { x: area.left * SUBPIXELS, y: area.bottom * SUBPIXELS };
        let view = View { scale: 1.0, origin: corner, lattice: Lattice::Square, area, is_steady: true };
        let layer = |clip, shapes| Annotation::new(clip, Content::Shapes(shapes));
        let mut ruler = Ruler { axes, theme, em: layout.em, over: Vec::new(), grid: Vec::new() };
        ruler.draw();
        let diagonal = if style.settings.diagonal { ruler.diagonal() } else { Vec::new() };
        let key = || key::of_the_whole(style, colouring, &self.inks.full, counted(series.count, "term"), series.offset);
        ruler.over.extend(layout.texts(canvas, style, key));
        Scene {
            width: canvas.width() as u32,
            height: canvas.height() as u32,
            view,
            colours: theme.scheme(self.inks.levels[..].into()),
            underlays: style.settings.grid.then(|| layer(area, ruler.grid)).into_iter().collect(),
            traces: self.scatter.traces(style, &self.inks, view),
            overlays: vec![layer(area, diagonal), layer(canvas, ruler.over)],
        }
    }
}
