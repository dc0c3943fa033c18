//! What SVG and PDF share: their limits, and a scene as a list of drawing orders.

use super::recording;
use crate::base::error::{Result, refuse};
use crate::base::quantity::grouped;
use crate::board::Lattice;
use crate::render::scene::colour::mix;
use crate::render::scene::{
    CellBrush, CellLayer, Content, Layer, LineEnds, PixelPoint, PixelRect, Rgb, Scene, Shape, Stroke, Symbol, Trace,
};

/// Past these, viewers take minutes over the file.
const MAX_STEPS: u64 = 1_000_000;
const MAX_SQUARES: u64 = 250_000;

/// Renderers lose precision on points that lie far outside, so lines end this many pixels beyond the picture.
const OVERHANG: i64 = 2000;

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

/// For a picture that draws something on each of these squares.
pub fn check_squares(squares: u64) -> Result<()> {
    if squares > MAX_SQUARES {
        refuse!(
            "⟨grid⟩, ⟨numbers⟩ and each ⟨mark⟩ have a limit of {} squares in an SVG or a PDF; crop with ⟨window⟩, or write a .png",
            grouped(MAX_SQUARES)
        );
    }
    Ok(())
}

/// Takes drawing orders. Each lies over those before it.
pub trait Plotter {
    /// Holds for the orders up to the next layer.
    fn begin_layer(&mut self, clip: PixelRect, ends: LineEnds);

    fn shape(&mut self, shape: &Shape);

    /// One of very many, in a layer with round ends.
    fn dot_of_a_step(&mut self, centre: PixelPoint, radius: f64, colour: Rgb) {
        self.shape(&Shape::Dot { centre, radius, symbol: Symbol::Disc, colour });
    }

    /// A polygon that should leave no seam against its neighbours.
    fn cell(&mut self, corners: &[PixelPoint], colour: Rgb);
}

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
            Layer::Path(trace) => plot_trace(trace, plotter)?,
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

fn plot_trace(trace: &Trace, plotter: &mut impl Plotter) -> Result<()> {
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
        let colour = ramp.colour(step.step);
        match pen.stroke {
            _ if !is_visible(step.from, step.to) => {}
            Stroke::Cells => plotter.cell(&cell_corners(Lattice::Square, view.pixel(step.to), pen.width), colour),
            Stroke::Dots => plotter.dot_of_a_step(view.pixel(step.to), pen.width / 2.0, colour),
            _ => pen.for_each_piece(view, step.from, step.to, |from, to| {
                plot_shape(&Shape::Line { from, to, width: pen.width, colour }, view.area, plotter);
            }),
        }
    });
    Ok(())
}

/// Plots the cells in the order of their colours, so that those of one colour can share an element.
fn plot_cells(layer: &CellLayer, paper: Rgb, plotter: &mut impl Plotter) -> Result<()> {
    /// Means are computed in blocks of this many pixels a side.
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
    // The start is a cell, but no step.
    check_steps(count.saturating_sub(1))?;
    cells.sort_by_key(|&(colour, _)| colour);
    plotter.begin_layer(view.area, LineEnds::Square);
    for (colour, centre) in cells {
        plotter.cell(&cell_corners(shape, centre, width), colour);
    }
    Ok(())
}

/// Plots marked squares that share pixels. A vector format has no pixels to mix them into, so each is a dot that has
/// the area of its square times the gain, and the viewer mixes those with what lies under them.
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
