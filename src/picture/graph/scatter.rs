//! The points of a graph, as a path over a fine lattice. Of the terms on one point, only the top one is kept.

use super::axes::Axes;
use super::terms::{GraphTerms, is_above};
use crate::base::error::{Result, refuse};
use crate::base::quantity::grouped;
use crate::board::{Lattice, Point};
use crate::picture::colour::ramps::Ramps;
use crate::picture::marks::MarkStyle;
use crate::picture::marks::search::FEW_MARKS;
use crate::picture::style::Style;
use crate::recipe::Layers;
use crate::render::scene::{Channel, Marker, OnTop, Pen, Ramp, Shape, Stroke, Trace, View};
use crate::track::{Path, StepList, StepSet};
use rustc_hash::{FxHashMap, FxHashSet};
use std::f64::consts::PI;
use std::sync::Arc;

/// The most terms that a graph can show and still position them to a quarter of a pixel. With more, they are positioned
/// to whole pixels.
const FEW_TERMS: u64 = 100_000;

/// The width in pixels of the area inside a graph's axes for which the sizes of dots and lines are given. They scale
/// with the actual width.
const DEFAULT_WIDTH: f64 = 1400.0;
const SMALLEST_DOT: f64 = 2.5;
const LARGEST_DOT: f64 = 16.0;
/// The most dots that a graph can have and still draw them at the largest size.
const MOST_LARGE_DOTS: f64 = 60.0;
/// The exponent with which dots shrink as their number grows beyond `MOST_LARGE_DOTS`.
const DOT_SHRINKAGE: f64 = 0.25;
/// The width, in pixels, up to which small dots are enlarged if they cover little of the graph, so that thin curves
/// stay bright when the picture is shrunk. It is also the side of the patches in which that cover is measured, and the
/// least width of a marker.
const CURVE_DOT: f64 = 5.0;
/// The least dot width, in pixels, from which markers are sized when at most [`FEW_MARKS`] terms have their mark.
const FEW_MARKS_DOT: f64 = 11.0;
/// The side, in pixels, of the boxes in which points are counted. A point in a nearly empty box is *lone*, and gets a
/// larger dot.
const LONE_BOX: f64 = 24.0;
const MOST_POINTS_NEAR_A_LONE_ONE: u32 = 2;
const LONE_DOT: f64 = 6.0;

/// The width of a filled marker on a term, as a multiple of a dot's width. A marker that is not filled is twice as
/// wide.
const MARKED_DOT: f64 = 1.25;

/// The number of terms in a graph above which a mark on at most [`FEW_MARKS`] of them gets a ring around each marker.
const CROWDED_TERMS: u64 = 1000;
const FINDING_RING: f64 = 1.6;

const MAX_ARCS: u64 = 100_000;

/// The precision, in pixels, of the points along an arc.
const ARC_PITCH: f64 = 1.0 / 16.0;

/// The number of straight pieces in an arc, divided by the square root of its radius in pixels. This keeps it within
/// 0.1 px of a circle.
const PIECES_OF_A_UNIT_ARC: f64 = 3.6;

/// The points or the arcs of a graph, stored as a path so that the renderers of walks can draw them.
pub struct Scatter {
    path: Path,
    steps: u64,
    /// The width of a dot in pixels, in a graph of the default size.
    dot: f64,
    /// The width of a line in pixels, in a graph of the default size.
    line: f64,
    /// The distance in pixels between neighbouring points of the lattice on which `path` lies.
    pitch: f64,
    levels: Arc<Vec<u8>>,
    lit: Option<Arc<StepSet>>,
    lone: Arc<StepSet>,
    /// The indices of the points that a line joins to the point before, or `None` if all are joined. The line breaks
    /// where terms are left out of the graph.
    joined: Option<Arc<StepSet>>,
}

#[derive(Clone, Copy)]
struct Plotted {
    step: u64,
    at: Point,
    /// The number of earlier terms that are left out. A line joins two points only if they have the same count.
    left_out_before: u64,
}

impl Scatter {
    pub fn new(terms: &GraphTerms, lit: Option<Arc<StepSet>>, on_top: OnTop, axes: Axes, ramp: &Ramp) -> Result<Self> {
        let pitch = if terms.shown <= FEW_TERMS { 0.25 } else { 1.0 };

        let is_lit = |step: u64| lit.as_ref().is_none_or(|lit| lit.contains(step));
        let late_on_top = on_top == OnTop::Late;
        let covers = |new: u64, old: u64| if is_lit(new) == is_lit(old) { late_on_top } else { is_lit(new) };
        let points = thinned(terms, axes, pitch, covers)?;

        let box_side = (LONE_BOX * axes.area.width() as f64 / DEFAULT_WIDTH / pitch).max(1.0) as i32;
        let box_of = |point: &Plotted| Point::new(point.at.x / box_side, point.at.y / box_side);
        let mut points_in_box: FxHashMap<Point, u32> = FxHashMap::default();
        points.iter().for_each(|point| *points_in_box.entry(box_of(point)).or_default() += 1);

        let lone =
            chosen(&points, |point| is_lit(point.step) && points_in_box[&box_of(point)] <= MOST_POINTS_NEAR_A_LONE_ONE);

        // Dots that cover little of the graph are wider than their number alone would allow.
        let patch_side = (CURVE_DOT * axes.area.width() as f64 / DEFAULT_WIDTH / pitch).max(1.0) as i32;
        let patches: FxHashSet<Point> =
            points.iter().map(|point| Point::new(point.at.x / patch_side, point.at.y / patch_side)).collect();
        let dot = dot_width(terms.shown).max(dot_width(patches.len() as u64).min(CURVE_DOT));
        Ok(Self { dot, lone, ..Self::through(&points, terms.shown, pitch, lit.as_deref(), ramp) })
    }

    /// Creates the half circles that lead from each term on a number line to the next.
    pub fn from_arcs(terms: &GraphTerms, lit: Option<Arc<StepSet>>, axes: Axes, ramp: &Ramp) -> Result<Self> {
        check_arcs(terms.shown - 1)?;
        let baseline = axes.y.part(0.0) * axes.area.height() as f64;
        let mut points = Vec::new();
        let mut latest = None;
        let mut shown_before = 0;
        terms.for_each(|step, x, _| {
            let left_out_before = step - shown_before;
            shown_before += 1;
            let end = axes.x.part(x) * axes.area.width() as f64;
            let half_width = match latest.replace((step, end)) {
                Some((previous_step, start)) if previous_step + 1 == step => (end - start) / 2.0,
                _ => 0.0,
            };
            let height = if is_above(step) { half_width.abs() } else { -half_width.abs() };
            let pieces = (PIECES_OF_A_UNIT_ARC * half_width.abs().sqrt()).ceil().max(1.0);
            for piece in 1..=pieces as u32 {
                let (sin, cos) = (PI * f64::from(piece) / pieces).sin_cos();
                let [across, up] =
                    [end - half_width * (1.0 + cos), baseline + height * sin].map(|at| (at / ARC_PITCH).round() as i32);
                points.push(Plotted { step, at: Point::new(across, up), left_out_before });
            }
        })?;
        Ok(Self::through(&points, terms.shown, ARC_PITCH, lit.as_deref(), ramp))
    }

    fn through(points: &[Plotted], term_count: u64, pitch: f64, lit: Option<&StepSet>, ramp: &Ramp) -> Self {
        let mut list = StepList::new(points[0].at);
        list.extend(&points[1..].iter().map(|point| point.at).collect::<Vec<_>>());
        let is_joined = |index: &usize| points[index - 1].left_out_before == points[*index].left_out_before;
        let mut joined = None;
        if !(1..points.len()).all(|index| is_joined(&index)) {
            joined = Some(Arc::new((1..points.len()).filter(is_joined).map(|index| index as u64).collect()));
        }
        Self {
            joined,
            path: Path::Lines(list),
            steps: points.len() as u64 - 1,
            dot: dot_width(term_count),
            line: dot_width(term_count) / 3.0,
            pitch,
            levels: Arc::new(points.iter().map(|point| ramp.level(point.step) as u8).collect()),
            lit: lit.map(|lit| chosen(points, |point| lit.contains(point.step))),
            lone: Arc::default(),
        }
    }

    /// Returns the traces that draw these points as `layers`. `view` must have a scale of 1, and its origin where the
    /// axes meet.
    pub fn traces(&self, style: &Style, layers: Layers, ramps: &Ramps, view: View) -> Vec<Trace<'_>> {
        let settings = &style.settings;
        let enlargement = view.area.width() as f64 / DEFAULT_WIDTH;
        let dot = self.dot;
        let dots = |width: f64| Pen { stroke: Stroke::Dots, width: (width * enlargement).max(SMALLEST_DOT) };
        let width = settings.line_width.unwrap_or((self.line * enlargement).max(1.0));
        let line = Pen { stroke: Stroke::Smooth { underlay: 0.0 }, width };
        let trace = |pen: Pen, ramp: &Ramp, only: Option<Arc<StepSet>>| Trace {
            edge: 0.0,
            path: &self.path,
            steps: 0..self.steps,
            only: match (only, &self.joined) {
                (only, _) if pen.fills_squares() => only,
                (Some(only), Some(joined)) => Some(Arc::new(only.intersection(joined))),
                (only, joined) => only.or(joined.clone()),
            },
            is_repetitive: false,
            on_top: style.on_top,
            view: View { scale: self.pitch, ..view },
            pen,
            ramp: Ramp { channel: Channel::Listed(self.levels.clone()), ..ramp.clone() },
        };
        let has_dots = layers.dots || self.steps == 0;
        let pens = || [layers.path.then_some(line), has_dots.then(|| dots(dot))].into_iter().flatten();

        let mut traces = Vec::new();
        if self.lit.is_some() && settings.dim > 0.0 {
            traces.extend(pens().map(|pen| trace(pen, &ramps.dim, None)));
        }
        traces.extend(pens().map(|pen| trace(pen, &ramps.full, self.lit.clone())));
        if has_dots && dot < LONE_DOT {
            traces.push(trace(dots(LONE_DOT), &ramps.full, Some(self.lone.clone())));
        }
        traces
    }
}

/// Fails if `count` is more than a graph's limit of [`MAX_ARCS`] arcs.
pub fn check_arcs(count: u64) -> Result<()> {
    if count > MAX_ARCS {
        refuse!("{} or more arcs pass the limit of {}; lower ⟨terms⟩", grouped(count), grouped(MAX_ARCS));
    }
    Ok(())
}

/// Returns the width of each of `count` dots, in a graph of the default size.
fn dot_width(count: u64) -> f64 {
    (LARGEST_DOT * (MOST_LARGE_DOTS / count as f64).powf(DOT_SHRINKAGE)).clamp(SMALLEST_DOT, LARGEST_DOT)
}

/// Returns the indices of the `points` that pass `condition`.
fn chosen(points: &[Plotted], condition: impl Fn(&Plotted) -> bool) -> Arc<StepSet> {
    Arc::new((0..).zip(points).filter(|(_, point)| condition(point)).map(|(index, _)| index).collect())
}

/// Returns the shapes of a marker on each pixel that has any of the `marked` terms. If few terms are marked, the
/// markers are larger, and in a crowded graph each also has a ring.
pub fn markers(terms: &GraphTerms, marked: &StepSet, style: &MarkStyle, axes: Axes) -> Result<Vec<Shape>> {
    let mut pixels = FxHashSet::default();
    let mut centres = Vec::new();
    let mut count = 0;
    terms.for_each(|step, x, y| {
        if !marked.contains(step) {
            return;
        }
        count += 1;
        let centre = axes.pixel(x, y);
        if pixels.insert((centre.x as i32, centre.y as i32)) {
            centres.push(centre);
        }
    })?;
    let are_few = count <= FEW_MARKS;
    let is_crowded = terms.shown > CROWDED_TERMS;
    let dot = dot_width(terms.shown).max(if are_few { FEW_MARKS_DOT } else { CURVE_DOT / MARKED_DOT });
    let width = (MARKED_DOT * dot * axes.area.width() as f64 / DEFAULT_WIDTH).max(SMALLEST_DOT);
    let radius = if style.shape.is_filled() { width / 2.0 } else { width };
    let marker = Marker { shape: style.shape, lattice: Lattice::Square, radius, outline: 0.0 };
    let mut shapes = Vec::new();
    for centre in centres {
        if are_few && is_crowded {
            shapes.extend(Shape::ring(centre, FINDING_RING * width, width / 6.0, style.colour));
        }
        marker.draw_body(centre, style.colour, &mut |shape| shapes.push(shape));
    }
    Ok(shapes)
}

/// Returns at most one term for each point of a lattice of `pitch` pixels, in the order of their steps. `covers` says
/// whether a later step takes a point from an earlier one.
fn thinned(terms: &GraphTerms, axes: Axes, pitch: f64, covers: impl Fn(u64, u64) -> bool) -> Result<Vec<Plotted>> {
    let columns = axes.area.width() as f64 / pitch;
    let rows = axes.area.height() as f64 / pitch;
    let mut points: Vec<Plotted> = Vec::new();
    // For each row, the index in `points` of its latest point. The columns come in order.
    let mut latest_in_row = vec![usize::MAX; rows as usize + 2];
    let mut shown_before = 0;
    terms.for_each(|step, x, y| {
        let left_out_before = step - shown_before;
        shown_before += 1;
        let at = Point::new((axes.x.part(x) * columns + 0.5) as i32, (axes.y.part(y) * rows + 0.5) as i32);
        let latest = &mut latest_in_row[at.y as usize];
        match points.get_mut(*latest).filter(|point| point.at.x == at.x) {
            Some(point) if covers(step, point.step) => *point = Plotted { step, at, left_out_before },
            Some(_) => {}
            None => {
                *latest = points.len();
                points.push(Plotted { step, at, left_out_before });
            }
        }
    })?;
    points.sort_unstable_by_key(|point| point.step);
    Ok(points)
}
