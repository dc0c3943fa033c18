//! Stacks the layers that are drawn from the steps.

use super::inks::Inks;
use super::study::on_top;
use super::{Subject, colours, pen};
use crate::board::Point;
use crate::render::scene::{OnTop, Pen, Ramp, Rgb, Stroke, Trace, View};
use crate::track::StepSet;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// In a walk fewer squares across than this, each line can be followed as it is.
const LEAST_SIDE_FOR_EMPHASIS: u64 = 200;
/// In a smaller picture than this, with several squares to a line, the casings of detours would be blots.
const LEAST_CROWDED_SIDE: f64 = 1200.0;
/// Lit steps get a wider line if they are no more than this share of all.
const MOST_EMPHASISED: f64 = 0.05;

/// From the bottom up, with the first `steps` steps.
pub fn traces<'a>(subject: Subject<'a>, inks: &Inks, view: View, steps: u64) -> Vec<Trace<'a>> {
    let settings = subject.settings;
    let layers = settings.layers;
    let line = pen::pen(subject, &view);
    let trace = |pen: Pen, ramp: &Ramp, only: &Option<Arc<StepSet>>| Trace {
        path: subject.study.path(),
        steps: 0..steps,
        only: only.clone(),
        on_top: on_top(settings, &subject.track.ending),
        view,
        pen,
        ramp: ramp.clone(),
    };
    let has_cells = layers.cells || pen::crisp_underlay(subject, &view).is_some_and(|underlay| underlay > 0.0);
    let stack = |front: &Ramp, back: &Ramp, only: &Option<Arc<StepSet>>| {
        let cells = has_cells.then(|| trace(pen::cells(subject, &view), back, only));
        let path = layers.path.then(|| trace(line, front, only));
        let dots = layers.dots.then(|| trace(pen::dots(subject, &view), front, only));
        [cells, path, dots].into_iter().flatten()
    };

    let lit = subject.lit();
    let mut traces = Vec::new();
    if lit.is_some() && settings.dim > 0.0 {
        traces.extend(stack(&inks.dim, &inks.dim_backdrop, &None));
    }
    traces.extend(stack(&inks.full, &inks.backdrop, &lit));
    let is_crowded =
        lit.is_none() && view.scale < pen::SOLID_SCALE && pen::side(subject, view.scale) < LEAST_CROWDED_SIDE;
    if let only @ Some(_) = &emphasised(subject).filter(|_| !is_crowded) {
        let [casing, core] = pen::emphasis(subject, &view, line);
        traces.extend([trace(casing, &inks.casing, only), trace(core, &inks.full, only)]);
    }
    traces
}

/// The steps that get a wider line with a casing: a few that are lit, or else the late detours.
pub fn emphasised(subject @ Subject { study, track, settings, .. }: Subject) -> Option<Arc<StepSet>> {
    let is_plain_path =
        settings.layers.is_just_the_path() && settings.line_width.is_none() && subject.strengths.numbers == 0.0;
    if !is_plain_path || settings.focus.is_some() || track.tally.bounds.longer_side() < LEAST_SIDE_FOR_EMPHASIS {
        return None;
    }
    if let Some(lit) = subject.lit() {
        return (lit.count() as f64 <= MOST_EMPHASISED * track.tally.steps as f64).then_some(lit);
    }
    let shows_time = settings.colour_by.is_none() && !colours::is_one_colour(settings);
    study.detours.clone().filter(|_| shows_time && on_top(settings, &track.ending) == OnTop::Late)
}

/// The colour of each filled cell in view.
pub fn cell_colours(traces: &[Trace]) -> FxHashMap<Point, Rgb> {
    let mut colours = FxHashMap::default();
    for trace in traces.iter().filter(|trace| trace.pen.stroke == Stroke::Cells) {
        let Some(list) = trace.path.steps() else { continue };
        trace.for_each_step(list, trace.steps.clone(), trace.view.area, |segment| {
            colours.insert(segment.to, trace.ramp.colour(segment.step));
        });
    }
    colours
}
