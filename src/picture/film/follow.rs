//! The camera that keeps to the head, as closely as it can while it stays steady, and ends on the whole.

use super::camera::{Aim, CLOSE_UP, moving_average, smoothstep};
use super::timeline::{Act, Shot};
use crate::board::Extent;
use crate::render::scene::View;

/// In one frame it pans by at most this share of the width, and the logarithm of its scale changes by the second.
pub const MAX_PAN: f64 = 0.017;
pub const MAX_ZOOM: f64 = 0.036;
/// Where that would never get it out to the whole, it may zoom this much faster than it must on average.
const ZOOM_HEADROOM: f64 = 1.7;
/// The camera zooms in again only at this share of that rate, so that it does not swing in and out.
const ZOOMING_IN: f64 = 0.2;
/// The head stays within this share of the side from the middle.
pub const HEAD_ROOM: f64 = 0.38;
/// The zoom is rounded off over this many frames each way.
const ZOOM_FRAMES: usize = 5;
/// The camera's path is smoothed over this many frames each way, and so many times over.
const PAN_FRAMES: usize = 2;
const PAN_PASSES: usize = 24;
/// Where it still pans too fast, the logarithm of its scale is lowered by this much, up to so many times.
const WIDENING: f64 = 0.08;
const MAX_WIDENINGS: usize = 80;

/// `covered` is the ground that the head covers in each shot. `zoom` is the scale of those that track it.
pub fn aims(still: &View, shots: &[Shot], covered: &[Extent], zoom: Option<f64>) -> Vec<Aim> {
    let width = still.area.width() as f64;
    let height = still.area.height() as f64;
    let widest = still.scale.ln();
    let closest = zoom.unwrap_or(width.min(height) / (2.0 * CLOSE_UP));
    let holding = |ground: &Extent| 2.0 * HEAD_ROOM * (width / ground.width()).min(height / ground.height());
    let mut limits: Vec<f64> = covered.iter().map(|ground| holding(ground).min(closest).ln().max(widest)).collect();
    limits[shots.len() - 1] = widest;

    let max_zoom = MAX_ZOOM.max(ZOOM_HEADROOM * (closest.ln() - widest) / shots.len() as f64);

    let mut aims = Vec::new();
    for _ in 0..MAX_WIDENINGS {
        let steady = steadied(limits.clone(), max_zoom);
        let scales: Vec<f64> = shots.iter().zip(&steady).map(|(shot, log)| scale_of(shot, log.exp(), zoom)).collect();
        aims = panned(still, covered, &scales);
        let mut has_widened = false;
        for frame in 1..aims.len() {
            let [before, now] = [aims[frame - 1], aims[frame]];
            let pan = (now.x - before.x).hypot(now.y - before.y) * before.scale.max(now.scale) / width;
            if pan > MAX_PAN && shots[frame].act != Act::Track && steady[frame - 1] > widest + f64::EPSILON.sqrt() {
                limits[frame - 1] = (steady[frame - 1] - WIDENING).max(widest);
                has_widened = true;
            }
        }
        if !has_widened {
            break;
        }
    }
    aims
}

/// A given zoom holds while the head is tracked, and gives way to the steady scale after that.
fn scale_of(shot: &Shot, steady: f64, zoom: Option<f64>) -> f64 {
    match (shot.act, zoom) {
        (Act::Track, Some(zoom)) => zoom,
        (Act::PullBack(part), Some(zoom)) => zoom * (steady / zoom).powf(smoothstep(2.0 * part)),
        _ => steady,
    }
}

/// The greatest values within the limits that change slowly, with their corners rounded.
fn steadied(mut limits: Vec<f64>, max_zoom: f64) -> Vec<f64> {
    for frame in 1..limits.len() {
        limits[frame] = limits[frame].min(limits[frame - 1] + ZOOMING_IN * max_zoom);
    }
    for frame in (1..limits.len()).rev() {
        limits[frame - 1] = limits[frame - 1].min(limits[frame] + max_zoom);
    }
    let least_near = |frame: usize| {
        let near = frame.saturating_sub(ZOOM_FRAMES)..limits.len().min(frame + ZOOM_FRAMES + 1);
        limits[near].iter().copied().fold(f64::INFINITY, f64::min)
    };
    moving_average(&Vec::from_iter((0..limits.len()).map(least_near)), ZOOM_FRAMES, ZOOM_FRAMES)
}

fn panned(still: &View, covered: &[Extent], scales: &[f64]) -> Vec<Aim> {
    let whole = Aim::from_view(still);
    let across = Axis { pixels: still.area.width() as f64, middle: whole.x, widest: whole.scale };
    let up = Axis { pixels: still.area.height() as f64, middle: whole.y, widest: whole.scale };
    let xs = across.path(covered.iter().map(|ground| [ground.left, ground.right]), scales);
    let ys = up.path(covered.iter().map(|ground| [ground.bottom, ground.top]), scales);
    (0..scales.len()).map(|frame| Aim { x: xs[frame], y: ys[frame], scale: scales[frame] }).collect()
}

struct Axis {
    pixels: f64,
    /// Of the whole picture, and its scale.
    middle: f64,
    widest: f64,
}

impl Axis {
    /// A band that is pulled taut between the places where the camera may be.
    fn path(&self, covered: impl Iterator<Item = [f64; 2]>, scales: &[f64]) -> Vec<f64> {
        let allowed: Vec<[f64; 2]> = covered.zip(scales).map(|(ends, &scale)| self.allowed(ends, scale)).collect();
        let mut path: Vec<f64> = allowed.iter().map(|[least, most]| least.midpoint(*most)).collect();
        for _ in 0..PAN_PASSES {
            path = moving_average(&path, PAN_FRAMES, PAN_FRAMES);
            path.iter_mut().zip(&allowed).for_each(|(place, &[least, most])| *place = place.max(least).min(most));
        }
        path
    }

    /// Near the head; but the nearer the scale is to the whole picture's, the nearer to its middle.
    fn allowed(&self, [low, high]: [f64; 2], scale: f64) -> [f64; 2] {
        let slack = (HEAD_ROOM * self.pixels / scale - (high - low) / 2.0).max(0.0);
        let freedom = (1.0 - (self.widest / scale).powi(2)).max(0.0) * self.pixels / self.widest / 2.0;
        [-slack, slack].map(|aside| (low.midpoint(high) + aside).clamp(self.middle - freedom, self.middle + freedom))
    }
}
