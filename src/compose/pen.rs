//! Chooses how the path is stroked at a given scale.

use super::Subject;
use crate::scene::{Pen, Stroke, View};
use crate::track::Tally;

/// Below this many pixels a square, lines cannot be told apart.
pub const SOLID_SCALE: f64 = 2.0;
/// The wash between the lines fades out by this scale.
const UNWASHED_SCALE: f64 = 4.0;
/// Below this, anti-aliasing only blurs.
const SMOOTH_SCALE: f64 = 5.0;
/// From this scale on, a numbered picture shows the direction of each step.
const DIAGRAM_SCALE: f64 = 28.0;

/// A picture is taken to be seen at this many pixels a side, and to be no larger than the second.
const SCREEN_SIDE: f64 = 700.0;
const LARGEST_SIDE: f64 = 8192.0;

/// A round walk fills about this much of its bounding box.
const FILLED_SHARE: f64 = 0.7;

pub fn pen(subject: Subject, view: &View) -> Pen {
    let settings = subject.settings;
    let scale = view.scale;
    let width = line_width(subject, scale, view.is_steady);
    if scale < SOLID_SCALE && (width <= scale.max(1.0) || subject.track.path.zoom() > 0) {
        return Pen { stroke: Stroke::Solid, width: width.max(scale).max(1.0) };
    }
    let is_on_the_pixels = view.is_steady && view.is_on_whole_pixels() && width.fract() == 0.0;
    let stroke = if settings.numbers && scale >= DIAGRAM_SCALE {
        Stroke::Diagram
    } else if is_on_the_pixels && (SOLID_SCALE..SMOOTH_SCALE).contains(&scale) && width <= scale {
        Stroke::Crisp
    } else if settings.line_width.is_none() && scale >= SOLID_SCALE && settings.background.is_some() {
        Stroke::Smooth { wash: ((UNWASHED_SCALE - scale) / (UNWASHED_SCALE - SOLID_SCALE)).max(0.0) }
    } else {
        Stroke::Smooth { wash: 0.0 }
    };
    Pen { stroke, width }
}

/// In pixels. It depends on the whole walk and the scale, never on the window.
pub fn line_width(Subject { track, settings, .. }: Subject, scale: f64, is_steady: bool) -> f64 {
    if let Some(width) = settings.line_width {
        return width;
    }
    let tally = &track.tally;
    // A wide line is clumsy in a close-up, and a thin one is lost when a sparse walk is shrunk.
    let close_up_limit = 6.0 + scale / 8.0;
    let dense = if settings.numbers { scale / 16.0 } else { (line_share(tally) * scale).min(close_up_limit) };
    let side = (tally.bounds.longer_side() as f64 * scale).min(LARGEST_SIDE);
    let sparse =
        if scale <= UNWASHED_SCALE { (side / SCREEN_SIDE).min(0.05 * ground_per_step(tally) * scale) } else { 0.0 };
    let width = dense.max(sparse).max(1.0);
    if is_steady { (width + 0.25).floor() } else { width }
}

/// The share of the pitch that the line covers: half for unit steps, and less for leaps, whose lines lie closer.
pub fn line_share(tally: &Tally) -> f64 {
    let has_unit_steps = tally.shortest <= 1 && (tally.travel as f64) < 1.3 * tally.steps as f64;
    if has_unit_steps { 0.5 } else { (0.3 * ground_per_step(tally)).clamp(0.06, 0.3) }
}

/// Squares of ground for each square of path.
fn ground_per_step(tally: &Tally) -> f64 {
    FILLED_SHARE * tally.bounds.width() as f64 * tally.bounds.height() as f64 / tally.travel.max(1) as f64
}
