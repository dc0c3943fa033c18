//! The code that SVG and PDF share: their limits, and the conversion of a scene to a list of drawing commands.

use super::recording;
use crate::base::error::{Result, refuse};
use crate::base::quantity::grouped;
use crate::board::Lattice;
use crate::render::scene::colour::mix;
use crate::render::scene::{
    CellBrush, CellLayer, Content, Layer, LineEnds, PixelPoint, PixelRect, Rgb, Scene, Shape, Stroke, Symbol, Trace,
};

/// The most visible steps or cells in one layer of an SVG or a PDF, not counting the start. Viewers take minutes to
/// draw more.
const MAX_STEPS: u64 = 1_000_000;
/// The most squares that the grid, the numbers or any one mark may cover in an SVG or a PDF.
const MAX_SQUARES: u64 = 250_000;

/// How far outside its layer's clip rectangle a line is cut off, in pixels, in addition to the line's width. Renderers
/// lose precision on points that lie further out.
const OVERHANG: i64 = 2000;

/// Fails if a vector picture would have too many `visible` steps.
pub fn check_steps(visible: u64) -> Result<()> {
    if visible > MAX_STEPS {
        refuse!(
            "{} visible steps pass the limit of {} for SVG and PDF; crop with ⟨window⟩, lower ⟨steps⟩, or write a .png or .html",
            grouped(visible),
            grouped(MAX_STEPS)
        );
    }
    Ok(())
}

/// Fails if a vector picture would draw a grid cell, a number or a mark on too many `squares`.
pub fn check_squares(squares: u64) -> Result<()> {
    if squares > MAX_SQUARES {
        refuse!(
            "⟨grid⟩, ⟨numbers⟩ and each ⟨mark⟩ have a limit of {} squares in an SVG or a PDF; crop with ⟨window⟩, or write a .png",
            grouped(MAX_SQUARES)
        );
    }
    Ok(())
}

/// A receiver of vector drawing commands. Each command draws on top of the earlier ones.
pub trait Plotter {
    /// Starts a layer. `clip` and `ends` apply to every command until the next layer starts.
    fn begin_layer(&mut self, clip: PixelRect, ends: LineEnds);

    fn shape(&mut self, shape: &Shape);

    /// Draws a disc that stands for one step or one marked square. A format may store these compactly, since there can
    /// be very many. The layer must have round line ends.
    fn dot_of_a_step(&mut self, centre: PixelPoint, radius: f64, colour: Rgb) {
        self.shape(&Shape::Dot { centre, radius, symbol: Symbol::Disc, colour });
    }

    /// Fills the polygon of one cell, leaving no visible seam between it and its neighbours.
    fn cell(&mut self, corners: &[PixelPoint], colour: Rgb);
}

/// Sends the drawing commands for `scene` to `plotter`, from the bottom up. The background is not included. Fails if a
/// layer has too many steps, cells or marked squares for a vector format.
pub fn plot(scene: &Scene, plotter: &mut impl Plotter) -> Result<()> {
    for layer in &scene.underlays {
        if let Content::Marks(marks) = &layer.content {
            check_squares(marks.squares.count())?;
        }
        let mut shapes = Vec::new();
        layer.for_each_shape(layer.clip, |shape| shapes.push(shape.clone()));
        plotter.begin_layer(layer.clip, LineEnds::Round);
        shapes.iter().rev().for_each(|shape| plot_shape(shape, layer.clip, plotter));
    }
    for layer in &scene.layers {
        match layer {
            Layer::Path(trace) => plot_trace(trace, scene.colours.paper, plotter)?,
            Layer::Cells(cells) => plot_cells(cells, scene.colours.paper, plotter)?,
        }
    }
    for layer in &scene.overlays {
        match &layer.content {
            Content::Marks(marks) => check_squares(marks.squares.count())?,
            Content::Cells(marks) => plot_marked_cells(marks, plotter)?,
            Content::Panel(panel) => recording::play(panel, layer.clip, plotter),
            _ => {}
        }
        plotter.begin_layer(layer.clip, LineEnds::Round);
        layer.for_each_shape(layer.clip, |shape| plot_shape(shape, layer.clip, plotter));
    }
    Ok(())
}

fn plot_shape(shape: &Shape, clip: PixelRect, plotter: &mut impl Plotter) {
    let Shape::Line { from, to, width, colour } = *shape else { return plotter.shape(shape) };
    if let Some((enter, leave)) = clip.widened(OVERHANG + width as i64).clip_line(from, to) {
        plotter.shape(&Shape::Line { from: from.towards(to, enter), to: from.towards(to, leave), width, colour });
    }
}

fn plot_trace(trace: &Trace, paper: Rgb, plotter: &mut impl Plotter) -> Result<()> {
    let Trace { view, pen, ramp, .. } = trace;
    let Some(list) = trace.path.lines() else { return check_steps(trace.steps.end) };
    let near = trace.squares_reaching(view.area);
    let is_visible = |from, to| if pen.fills_squares() { near.contains(to) } else { near.is_crossed_by(from, to) };
    let mut visible = 0;
    trace.for_each_step(list, trace.steps.clone(), view.area, |step| {
        visible += u64::from(step.step > 0 && is_visible(step.from, step.to));
    });
    check_steps(visible)?;

    plotter.begin_layer(view.area, if pen.is_hard() { LineEnds::Square } else { LineEnds::Round });
    trace.for_each_step(list, trace.steps.clone(), view.area, |step| {
        if !is_visible(step.from, step.to) {
            return;
        }
        if trace.edge > 0.0 {
            trace.for_each_edge_piece(step, |from, to, width| {
                plot_shape(&Shape::Line { from, to, width, colour: paper }, view.area, plotter);
            });
        }
        let colour = ramp.colour(step.step);
        match pen.stroke {
            Stroke::Cells => plotter.cell(&cell_corners(Lattice::Square, view.pixel(step.to), pen.width), colour),
            Stroke::Dots => plotter.dot_of_a_step(view.pixel(step.to), pen.width / 2.0, colour),
            _ => pen.for_each_piece(view, step.from, step.to, |from, to| {
                plot_shape(&Shape::Line { from, to, width: pen.width, colour }, view.area, plotter);
            }),
        }
    });
    Ok(())
}

/// Plots the cells of `layer` in the order of their colours, so that those of one colour can share an element. If the
/// layer averages its squares, each pixel becomes a cell whose colour is mixed over `paper`. Fails if there are too
/// many cells.
fn plot_cells(layer: &CellLayer, paper: Rgb, plotter: &mut impl Plotter) -> Result<()> {
    /// The side, in pixels, of the blocks in which mean colours are computed.
    const BLOCK: i64 = 256;
    let view = &layer.view;
    let mut cells: Vec<(Rgb, PixelPoint)> = Vec::new();
    let mut count = 0;
    let mut add = |colour, centre| {
        count += 1;
        if count <= MAX_STEPS + 1 {
            cells.push((colour, centre));
        }
    };
    let (shape, width) = match layer.brush {
        CellBrush::Flat { width } => {
            layer.for_each_square(view.area, |square, ink| add(layer.colours[usize::from(ink)], view.pixel(square)));
            (layer.shape(width), width)
        }
        CellBrush::Mean { gain } => {
            for block in view.area.blocks(BLOCK) {
                layer.for_each_mean(block, gain, |x, y, colour, opacity| {
                    add(mix(paper, colour, opacity), PixelPoint::new(x as f64 + 0.5, y as f64 + 0.5));
                });
            }
            (Lattice::Square, 1.0)
        }
    };
    // The starting square has a cell, but it does not count as a step.
    check_steps(count.saturating_sub(1))?;
    cells.sort_by_key(|&(colour, _)| colour);
    plotter.begin_layer(view.area, LineEnds::Square);
    for (colour, centre) in cells {
        plotter.cell(&cell_corners(shape, centre, width), colour);
    }
    Ok(())
}

/// Plots marked squares that are smaller than a pixel. A vector format has no pixels to average them into, so each
/// becomes a dot whose area is that of its square times the brush's gain, and the viewer blends the dots.
fn plot_marked_cells(layer: &CellLayer, plotter: &mut impl Plotter) -> Result<()> {
    let CellBrush::Mean { gain } = layer.brush else { return Ok(()) };
    let view = &layer.view;
    let mut count = 0;
    layer.for_each_square(view.area, |_, _| count += 1);
    check_squares(count)?;
    let radius = (gain / view.squares_per_pixel() / std::f64::consts::PI).sqrt();
    plotter.begin_layer(view.area, LineEnds::Round);
    layer.for_each_square(view.area, |square, ink| {
        plotter.dot_of_a_step(view.pixel(square), radius, layer.colours[usize::from(ink)]);
    });
    Ok(())
}

fn cell_corners(shape: Lattice, centre: PixelPoint, width: f64) -> Vec<PixelPoint> {
    let corners = shape.cell_corners().iter().map(|&corner| shape.project(corner));
    corners.map(|(x, y)| centre.moved(x * width, -y * width)).collect()
}
