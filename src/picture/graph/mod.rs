//! A graph: the terms against their index, on ticked axes.

mod axes;
mod scatter;
mod terms;

use super::colour::map::ColourMap;
use super::colour::ramps::{Ramps, Tone};
use super::colour::theme::Grey;
use super::layout::{Extras, Layout};
use super::style::Style;
use super::text::caption::{Findings, plotted_name};
use super::text::key;
use crate::base::error::{Result, refuse};
use crate::base::wording::counted;
use crate::board::{Lattice, Projection};
use crate::expr::{Expr, Var};
use crate::recipe::{Layers, PictureSettings, Size};
use crate::render::scene::{Annotation, Content, Layer, PixelRect, SUBPIXELS, Scene, Shape, SubpixelPoint, View};
use axes::{Axes, BELOW_THE_AXIS, LABEL_GAP, MARGIN, ROW_PER_TICK, Ruler, widest};
use scatter::Scatter;
pub use scatter::check_arcs;
pub use terms::{GraphTerms, check_plotted};

const DEFAULT_WIDTH: u32 = 1600;

// The least length of an axis, in ems.
const LEAST_AXIS: f64 = 3.0;

/// A graph of terms that has been laid out, and can make its scene.
pub struct Graph<'a> {
    terms: &'a GraphTerms<'a>,
    style: &'a Style,
    colour_map: &'a ColourMap,
    canvas: PixelRect,
    layout: Layout,
    ramps: Ramps,
    axes: Axes,
    /// The sets of points in drawing order, each with the layers that say whether it is drawn as lines, dots or both.
    plots: Vec<(Scatter, Layers)>,
    markers: Vec<Shape>,
    /// The indices of the user's marks that have no term in the graph.
    empty_marks: Vec<usize>,
}

/// Returns a graph's width and height in pixels.
pub fn graph_size(size: Size) -> [u32; 2] {
    let golden = |width: u32| [width, width * 5 / 8];
    match size {
        Size::Exact(width, height) => [width, height],
        Size::Longer(width) => golden(width),
        Size::Auto | Size::Scale(_) => golden(DEFAULT_WIDTH),
    }
}

/// Returns whether the colours follow the terms' index, which the x axis shows already unless the graph has arcs.
fn colours_repeat_the_x_axis(settings: &PictureSettings) -> bool {
    !settings.layers.arcs && settings.colour_by.as_ref().is_none_or(|by| by.expr == Expr::Var(Var::Index))
}

impl<'a> Graph<'a> {
    pub fn new(terms: &'a GraphTerms<'a>, style: &'a Style, colour_map: &'a ColourMap, size: Size) -> Result<Self> {
        let [width, height] = graph_size(size);
        let canvas = PixelRect::sized(width, height);
        let mut extras = Extras::new(style, key::entry_count(style, None, false));
        if colours_repeat_the_x_axis(&style.settings) {
            extras.has_colour_bar = false;
        }
        let layout = extras.within(width.into(), height.into(), false);
        layout.check_room(width, height)?;
        let layers = style.settings.layers;
        let em = layout.em;
        let board = layout.board(canvas);
        let pixels = |ems: f64| (ems * em) as i64;
        let top = board.top + pixels(MARGIN + 1.0);
        let bottom = board.bottom - pixels(BELOW_THE_AXIS);
        let left = pixels(MARGIN + LABEL_GAP + widest(&terms.y.ticks((bottom - top) as f64 / em / ROW_PER_TICK)));
        let left = if layers.arcs { pixels(2.0 * MARGIN) } else { left };
        let area = PixelRect { left, top, right: board.right - pixels(2.0 * MARGIN), bottom };
        if (area.width().min(area.height()) as f64) < LEAST_AXIS * em {
            refuse!("a graph of {width}x{height} px has no room for its axes; raise ⟨size⟩");
        }
        let axes = Axes { x: terms.x, y: terms.y, area };
        let axes = if layers.arcs { axes.at_one_scale() } else { axes };

        let ramps = Ramps::new(style, colour_map, None, Tone::UNCHANGED);
        let lit = || colour_map.lit(style);
        let mut plots = Vec::new();
        if layers.arcs {
            plots.push((Scatter::from_arcs(terms, lit(), axes, &ramps.full)?, Layers::PATH));
        }
        if layers.path || layers.dots {
            plots.push((Scatter::new(terms, lit(), style.on_top, axes, &ramps.full)?, layers));
        }
        let mut markers = Vec::new();
        let mut empty_marks = Vec::new();
        for (index, (marked, mark_style)) in colour_map.marked.iter().zip(&style.own_marks).enumerate() {
            let shapes = scatter::markers(terms, marked, mark_style, axes)?;
            if shapes.is_empty() {
                empty_marks.push(index);
            }
            markers.extend(shapes);
        }
        Ok(Self { terms, style, colour_map, canvas, layout, ramps, axes, plots, markers, empty_marks })
    }

    /// Returns what the caption needs to know of the graph.
    pub fn findings(&self) -> Findings {
        Findings { empty_marks: self.empty_marks.clone(), left_out_terms: self.terms.left_out, ..Findings::default() }
    }

    pub fn scene(&self) -> Scene<'_> {
        let Self { terms: GraphTerms { series, .. }, style, colour_map, canvas, layout, axes, .. } = *self;
        let theme = style.theme;
        let area = axes.area;
        let corner = SubpixelPoint { x: area.left * SUBPIXELS, y: area.bottom * SUBPIXELS };
        let view = View {
            scale: 1.0,
            origin: corner,
            projection: Projection::upright(Lattice::Square),
            area,
            is_steady: true,
        };
        let layer = |clip, shapes| Annotation::new(clip, Content::Shapes(shapes));
        let mut ruler = Ruler { axes, theme, em: layout.em, over: Vec::new(), grid: Vec::new() };
        let is_a_number_line = style.settings.layers.arcs;
        ruler.draw(plotted_name(&style.settings), is_a_number_line);
        let mut beneath = if style.settings.grid { ruler.grid.clone() } else { Vec::new() };
        if is_a_number_line {
            let [left, right] = [axes.x.low, axes.x.high].map(|end| axes.pixel(end, 0.0));
            beneath.push(ruler.line(left, right, theme.grey(Grey::CELL_EDGE)));
        }
        let diagonal = if style.settings.diagonal { ruler.diagonal() } else { Vec::new() };
        let key = || {
            key::without_built_in_marks(
                style,
                colour_map,
                &self.ramps.full,
                counted(series.count, "term"),
                series.offset,
            )
        };
        ruler.over.extend(layout.texts(canvas, style, key));
        Scene {
            width: canvas.width() as u32,
            height: canvas.height() as u32,
            view,
            colours: style.scheme(self.ramps.levels[..].into()),
            underlays: (!beneath.is_empty()).then(|| layer(area, beneath)).into_iter().collect(),
            layers: self
                .plots
                .iter()
                .flat_map(|(plot, layers)| plot.traces(style, *layers, &self.ramps, view))
                .map(Layer::Path)
                .collect(),
            overlays: vec![layer(area, diagonal), layer(canvas, self.markers.clone()), layer(canvas, ruler.over)],
        }
    }
}
