//! What SVG and PDF share: their limits, and a scene as a list of drawing orders.

use crate::base::error::{Result, refuse};
use crate::base::quantity::grouped;
use crate::board::{Lattice, Point};
use crate::render::scene::{Content, PixelPoint, PixelRect, Rgb, Scene, Shape, Stroke, Symbol, Trace};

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

#[derive(Clone, Copy, PartialEq)]
pub enum LineEnds {
    Round,
    Square,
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
        let mut shapes = Vec::new();
        layer.for_each_shape(layer.clip, |shape| shapes.push(shape.clone()));
        plotter.begin_layer(layer.clip, LineEnds::Round);
        shapes.iter().rev().for_each(|shape| plot_shape(shape, layer.clip, plotter));
    }
    for trace in &scene.traces {
        plot_trace(trace, plotter)?;
    }
    for layer in &scene.overlays {
        if let Content::Marks(marks) = &layer.content {
            check_squares(marks.squares.count())?;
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
            Stroke::Cells => plotter.cell(&cell_corners(trace, step.to), colour),
            Stroke::Dots => plotter.dot_of_a_step(view.pixel(step.to), pen.width / 2.0, colour),
            _ => pen.for_each_piece(view, step.from, step.to, |from, to| {
                plot_shape(&Shape::Line { from, to, width: pen.width, colour }, view.area, plotter);
            }),
        }
    });
    Ok(())
}

fn cell_corners(Trace { view, pen, .. }: &Trace, square: Point) -> Vec<PixelPoint> {
    let lattice = if pen.has_true_cells(view) { view.lattice() } else { Lattice::Square };
    let corners = lattice.cell_corners().iter().map(|&corner| lattice.project(corner));
    corners.map(|(x, y)| view.pixel(square).moved(x * pen.width, -y * pen.width)).collect()
}
