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
/// The label of the y axis in a panel of differences.
const DIFFERENCE: &str = "a(n) − n";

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
    /// The panel of the terms, and below it that of their differences from their index, if there is one.
    panels: Vec<Panel>,
    markers: Vec<Shape>,
    /// The indices of the user's marks that have no term in the graph.
    empty_marks: Vec<usize>,
}

/// A pair of axes, and what is plotted on them.
struct Panel {
    axes: Axes,
    /// The label of the y axis.
    name: String,
    /// The sets of points in drawing order, each with the layers that say whether it is drawn as lines, dots or both.
    plots: Vec<(Scatter, Layers)>,
}

impl Panel {
    /// Returns the view in which the panel's points are placed, with its origin in the lower left corner.
    fn view(&self) -> View {
        let area = self.axes.area;
        let origin = SubpixelPoint { x: area.left * SUBPIXELS, y: area.bottom * SUBPIXELS };
        View { scale: 1.0, origin, projection: Projection::upright(Lattice::Square), area, is_steady: true }
    }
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
        let mut contents = vec![(terms, plotted_name(&style.settings))];
        contents.extend(terms.differences.as_deref().map(|differences| (differences, DIFFERENCE.into())));
        let row_height = (board.height() / contents.len()) as i64;
        let (above, below) = (pixels(MARGIN + 1.0), pixels(BELOW_THE_AXIS));
        let ticks = (row_height - above - below) as f64 / em / ROW_PER_TICK;
        let labels = contents.iter().map(|(terms, _)| widest(&terms.y.ticks(ticks))).fold(0.0, f64::max);
        let left = pixels(if layers.arcs { 2.0 * MARGIN } else { MARGIN + LABEL_GAP + labels });

        let ramps = Ramps::new(style, colour_map, None, Tone::UNCHANGED);
        let lit = || colour_map.lit(style);
        let mut panels = Vec::new();
        for (row, (terms, name)) in (0..).zip(contents) {
            let top = board.top + row * row_height;
            let area = PixelRect {
                left,
                top: top + above,
                right: board.right - pixels(2.0 * MARGIN),
                bottom: top + row_height - below,
            };
            if (area.width().min(area.height()) as f64) < LEAST_AXIS * em {
                refuse!("a graph of {width}x{height} px has no room for its axes; raise ⟨size⟩");
            }
            let axes = Axes { x: terms.x, y: terms.y, area };
            let axes = if layers.arcs { axes.at_one_scale() } else { axes };
            let mut plots = Vec::new();
            if layers.arcs {
                plots.push((Scatter::from_arcs(terms, lit(), axes, &ramps.full)?, Layers::PATH));
            }
            if layers.path || layers.dots {
                plots.push((Scatter::new(terms, lit(), style.on_top, axes, &ramps.full)?, layers));
            }
            panels.push(Panel { axes, name, plots });
        }
        let mut markers = Vec::new();
        let mut empty_marks = Vec::new();
        for (index, (marked, mark_style)) in colour_map.marked.iter().zip(&style.own_marks).enumerate() {
            let shapes = scatter::markers(terms, marked, mark_style, panels[0].axes)?;
            if shapes.is_empty() {
                empty_marks.push(index);
            }
            markers.extend(shapes);
        }
        Ok(Self { terms, style, colour_map, canvas, layout, ramps, panels, markers, empty_marks })
    }

    /// Returns what the caption needs to know of the graph.
    pub fn findings(&self) -> Findings {
        Findings {
            empty_marks: self.empty_marks.clone(),
            left_out_terms: self.terms.left_out,
            has_differences: self.terms.differences.is_some(),
            ..Findings::default()
        }
    }

    pub fn scene(&self) -> Scene<'_> {
        let Self { terms: GraphTerms { series, .. }, style, colour_map, canvas, layout, .. } = *self;
        let theme = style.theme;
        let layer = |clip, shapes| Annotation::new(clip, Content::Shapes(shapes));
        let mut scene = Scene {
            width: canvas.width() as u32,
            height: canvas.height() as u32,
            view: self.panels[0].view(),
            colours: style.scheme(self.ramps.levels[..].into()),
            underlays: Vec::new(),
            layers: Vec::new(),
            overlays: Vec::new(),
        };
        let is_a_number_line = style.settings.layers.arcs;
        let mut over = Vec::new();
        for panel @ &Panel { axes, .. } in &self.panels {
            let mut ruler = Ruler { axes, theme, em: layout.em, over: Vec::new(), grid: Vec::new() };
            ruler.draw(panel.name.clone(), is_a_number_line);
            let mut beneath = if style.settings.grid { ruler.grid.clone() } else { Vec::new() };
            if is_a_number_line {
                let [left, right] = [axes.x.low, axes.x.high].map(|end| axes.pixel(end, 0.0));
                beneath.push(ruler.line(left, right, theme.grey(Grey::CELL_EDGE)));
            }
            if !beneath.is_empty() {
                scene.underlays.push(layer(axes.area, beneath));
            }
            for (plot, layers) in &panel.plots {
                scene
                    .layers
                    .extend(plot.traces(style, *layers, &self.ramps, panel.view()).into_iter().map(Layer::Path));
            }
            if style.settings.diagonal {
                scene.overlays.push(layer(axes.area, ruler.diagonal()));
            }
            over.extend(ruler.over);
        }
        let size = counted(series.count, "term");
        let key = || key::without_built_in_marks(style, colour_map, &self.ramps.full, size, series.offset);
        over.extend(layout.texts(canvas, style, key));
        scene.overlays.extend([layer(canvas, self.markers.clone()), layer(canvas, over)]);
        scene
    }
}
