//! Stacks the layers that are drawn from the steps.

use super::cells::{CellsSoFar, Tones};
use super::colour::hues;
use super::colour::ramps::Ramps;
use super::foremost::Foremost;
use super::pens::{Pens, SOLID_SCALE};
use crate::render::scene::CellLayer;
use crate::render::scene::colour::mix;
use crate::render::scene::{OnTop, Pen, Ramp, Rgb, Trace, View};
use crate::track::StepSet;
use std::sync::Arc;

/// The least longer side of a walk's bounding box, in squares, at which any of its steps are emphasised with a wider
/// line. In a smaller walk each line can be followed as it is.
const LEAST_SIDE_FOR_EMPHASIS: u64 = 200;
/// The least longer side of a walk, in pixels, at which its detours get a wider, outlined line when the scale is under
/// two pixels per square. In a smaller picture the outlines would be blots.
const LEAST_CROWDED_SIDE: f64 = 1200.0;
/// The largest fraction of the steps that can be in the spotlight and still get a wider line.
const MOST_EMPHASISED: f64 = 0.05;
/// The number of final steps that stay bright while a film dims the rest.
pub const UNSHADED_STEPS: u64 = 6;

/// Returns the scene's layers for the first `steps` steps, from the bottom up, except for what a layer of cells draws.
pub fn traces<'a>(pens: Pens<'a>, lit: Option<Arc<StepSet>>, ramps: &Ramps, view: View, steps: u64) -> Vec<Trace<'a>> {
    stack(pens, lit, ramps, view, steps, false)
}

/// Returns every layer of the picture as a trace of steps, including the cells. The zoomable HTML page paints
/// everything from its steps.
pub fn traces_with_cells<'a>(pens: Pens<'a>, lit: Option<Arc<StepSet>>, ramps: &Ramps, view: View) -> Vec<Trace<'a>> {
    stack(pens, lit, ramps, view, pens.measures.track.tally.steps, true)
}

/// Returns the layer of the cells `so_far`, or of all the cells, if the picture has cells in `view`. Dots that are too
/// small and lie on no path become cells. `lit` has the bright steps, unless all are bright.
pub fn cell_layer(
    pens: Pens,
    so_far: Option<&CellsSoFar>,
    lit: Option<Arc<StepSet>>,
    ramps: &Ramps,
    view: View,
) -> Option<CellLayer> {
    let settings = &pens.style.settings;
    let are_dots_cells = are_dots_cells(pens, &view);
    if !settings.layers.cells && !are_dots_cells {
        return None;
    }
    // Dots that have become cells hide the cells that were to lie under them.
    let [bright, dim] = if are_dots_cells { [&ramps.full, &ramps.dim] } else { [&ramps.backdrop, &ramps.dim_backdrop] };
    let tones = Tones { bright: bright.clone(), lit, dim_level: (settings.dim > 0.0).then_some(dim.first_level) };
    Some(pens.measures.cells.as_ref()?.layer(so_far, tones, pens.cells(&view).width, ramps, view))
}

fn are_dots_cells(pens: Pens, view: &View) -> bool {
    let layers = pens.style.settings.layers;
    layers.dots && !layers.path && pens.dots(view).is_hard()
}

fn stack<'a>(
    pens: Pens<'a>,
    lit: Option<Arc<StepSet>>,
    ramps: &Ramps,
    view: View,
    steps: u64,
    with_cells: bool,
) -> Vec<Trace<'a>> {
    let settings = &pens.style.settings;
    let layers = settings.layers;
    let line = pens.line(&view);
    let trace = |pen: Pen, ramp: &Ramp, only: &Option<Arc<StepSet>>| Trace {
        path: pens.measures.path(),
        steps: 0..steps,
        only: match (only, &pens.measures.on_board.shown) {
            (Some(only), Some(shown)) => Some(Arc::new(only.intersection(shown))),
            (only, shown) => only.clone().or(shown.clone()),
        },
        is_repetitive: pens.measures.is_repetitive,
        on_top: pens.style.on_top,
        view,
        pen,
        ramp: ramp.clone(),
        edge: 0.0,
    };
    let has_underlay = pens.crisp_underlay(&view).is_some_and(|underlay| underlay > 0.0);
    let are_dots_cells = are_dots_cells(pens, &view);
    let has_cells = if layers.cells { with_cells && !are_dots_cells } else { has_underlay };
    let has_dots = layers.dots && (with_cells || !are_dots_cells);
    let stack = |front: &Ramp, back: &Ramp, only: &Option<Arc<StepSet>>| {
        let cells = has_cells.then(|| trace(pens.cells(&view), back, only));
        let path = layers.path.then(|| Trace { edge: pens.edge(&view), ..trace(line, front, only) });
        let dots = has_dots.then(|| trace(pens.dots(&view), front, only));
        [cells, path, dots].into_iter().flatten()
    };

    let mut traces = Vec::new();
    if lit.is_some() && settings.dim > 0.0 {
        traces.extend(stack(&ramps.dim, &ramps.dim_backdrop, &None));
    }
    traces.extend(stack(&ramps.full, &ramps.backdrop, &lit));
    if let only @ Some(_) = &emphasised(pens, &lit, &view) {
        let [casing, core] = pens.emphasis(&view, line);
        traces.extend([trace(casing, &ramps.casing, only), trace(core, &ramps.full, only)]);
    }
    if let Some(foremost) = foremost(pens, &lit, &view) {
        let only = Some(foremost.steps.clone());
        let edge = pens.edge(&view);
        if edge == 0.0 {
            traces.push(trace(Pens::edge_of(line), &ramps.casing, &only));
        }
        traces.push(Trace { edge, ..trace(line, &ramps.full, &only) });
    }
    traces
}

/// Returns the walker that is drawn in front of the others. There is none if only some steps are `lit`, or if the lines
/// in `view` have no anti-aliasing.
pub fn foremost<'a>(pens: Pens<'a>, lit: &Option<Arc<StepSet>>, view: &View) -> Option<&'a Foremost> {
    if lit.is_some() || pens.line(view).is_hard() {
        return None;
    }
    pens.measures.foremost.as_ref()
}

/// Returns the steps that get a wider, outlined line, or `None` if none do. If `lit` is given, they are its steps,
/// provided that those are few. Otherwise they are the late detours into an earlier part of the board.
pub fn emphasised(pens: Pens, lit: &Option<Arc<StepSet>>, view: &View) -> Option<Arc<StepSet>> {
    let settings = &pens.style.settings;
    let track = pens.measures.track;
    let is_plain_path = settings.layers.is_just_the_path() && settings.line_width.is_none() && pens.numbers == 0.0;
    if !is_plain_path || settings.focus.is_some() || track.tally.bounds.longer_side() < LEAST_SIDE_FOR_EMPHASIS {
        return None;
    }
    if let Some(lit) = lit.clone() {
        return (lit.count() as f64 <= MOST_EMPHASISED * track.tally.steps as f64).then_some(lit);
    }
    if view.scale < SOLID_SCALE && pens.side(view.scale) < LEAST_CROWDED_SIDE {
        return None;
    }
    let shows_time = settings.colour_by.is_none() && !hues::is_one_colour(settings);
    if shows_time && pens.style.on_top == OnTop::Late { pens.measures.detours.clone() } else { None }
}

/// Dims all but the last few steps of `traces`, by the fraction `share` of their brightness.
pub fn shade(traces: &mut Vec<Trace>, ramps: &Ramps, paper: Rgb, share: f64) {
    let last_steps = |trace: &Trace<'_>| trace.steps.end.saturating_sub(UNSHADED_STEPS)..trace.steps.end;
    let front = traces.iter().filter(|trace| trace.ramp.first_level == ramps.full.first_level);
    let bright: Vec<Trace> = front.map(|trace| Trace { steps: last_steps(trace), ..trace.clone() }).collect();
    for Trace { ramp, .. } in traces.iter_mut() {
        ramp.colours = shaded(&ramp.colours, paper, share);
    }
    traces.extend(bright);
}

/// Returns `colours`, each blended towards the background colour `paper` by the fraction `share`.
pub fn shaded(colours: &[Rgb], paper: Rgb, share: f64) -> Arc<[Rgb]> {
    colours.iter().map(|&colour| mix(colour, paper, (255.0 * share) as u8)).collect()
}
