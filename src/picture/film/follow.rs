//! The `follow` camera, which stays as close to the head as it can while it moves steadily, and ends on the whole
//! picture.

use super::camera::{Aim, CLOSE_UP, moving_average, smoothstep};
use super::timeline::{Act, Shot};
use crate::board::Extent;
use crate::render::scene::View;

/// The furthest that a following camera should pan in one frame, as a share of the picture's width.
pub const MAX_PAN: f64 = 0.028;
/// The default limit on the change in the natural logarithm of a following camera's scale in one frame.
pub const MAX_ZOOM: f64 = 0.036;
/// If `MAX_ZOOM` is too slow to reach the whole picture in time, the camera may zoom at this multiple of the mean rate
/// that it needs.
const ZOOM_HEADROOM: f64 = 1.7;
/// The camera zooms in at only this share of the rate at which it may zoom out, so that it does not swing in and out.
const ZOOMING_IN: f64 = 0.2;
/// A following camera tries to keep the walker within this share of the picture's width and height from the centre.
pub const HEAD_ROOM: f64 = 0.38;
/// The zoom is averaged over this many frames before and after each frame.
const ZOOM_FRAMES: usize = 5;
/// Each smoothing pass averages the camera's position over this many frames before and after each frame.
const PAN_FRAMES: usize = 2;
/// The number of times that the camera's path is smoothed.
const PAN_PASSES: usize = 24;
/// The amount by which each pass lowers the natural logarithm of the camera's scale, in the frames where it still pans
/// too fast.
const WIDENING: f64 = 0.08;
/// The power of the zoom by which the camera is drawn to the centre of the whole picture. A high one leaves it free until
/// it has nearly pulled back.
const LATE_RETURN: i32 = 4;
/// The most passes that widen the view where the camera pans too fast.
const MAX_WIDENINGS: usize = 80;

/// Returns where the camera points in each shot. `covered` has the area that the head crosses in each shot. `zoom` is
/// the scale at which to track the head, if the user gave one.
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

/// Returns the scale of a shot. The user's `zoom` holds while the head is tracked, and then gives way to the `steady`
/// scale.
fn scale_of(shot: &Shot, steady: f64, zoom: Option<f64>) -> f64 {
    match (shot.act, zoom) {
        (Act::Track, Some(zoom)) => zoom,
        (Act::PullBack(part), Some(zoom)) => zoom * (steady / zoom).powf(smoothstep(2.0 * part)),
        _ => steady,
    }
}

/// Returns the natural logarithm of the scale for each frame, given an upper limit for each in `limits`. It falls by at
/// most `max_zoom` a frame, rises more slowly than that, and is smoothed.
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
    let lowered: Vec<f64> = (0..limits.len()).map(least_near).collect();
    moving_average(&lowered, ZOOM_FRAMES, ZOOM_FRAMES)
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
    /// The centre of the whole picture along this axis, in squares.
    middle: f64,
    /// The scale of the whole picture, in pixels a square.
    widest: f64,
}

impl Axis {
    /// Returns the camera's position along this axis in each frame: a smooth path that stays within the positions
    /// allowed in each.
    fn path(&self, covered: impl Iterator<Item = [f64; 2]>, scales: &[f64]) -> Vec<f64> {
        let mut so_far = [f64::INFINITY, f64::NEG_INFINITY];
        let mut allowed = Vec::new();
        for ([low, high], &scale) in covered.zip(scales) {
            so_far = [so_far[0].min(low), so_far[1].max(high)];
            allowed.push(self.allowed(self.worth_showing([low, high], so_far, scale), scale));
        }
        let mut path: Vec<f64> = allowed.iter().map(|[least, most]| least.midpoint(*most)).collect();
        for _ in 0..PAN_PASSES {
            path = moving_average(&path, PAN_FRAMES, PAN_FRAMES);
            path.iter_mut().zip(&allowed).for_each(|(place, &[least, most])| *place = place.max(least).min(most));
        }
        path
    }

    /// Returns the range to keep in view: that which the walker covers in one frame, widened to all of the walk `so_far` if
    /// that fits. The widening fades out as the walk grows to twice the size of the view.
    fn worth_showing(&self, [low, high]: [f64; 2], so_far: [f64; 2], scale: f64) -> [f64; 2] {
        let room = 2.0 * HEAD_ROOM * self.pixels / scale;
        let reach = room * (2.0 - (so_far[1] - so_far[0]) / room).clamp(0.0, 1.0);
        [so_far[0].max(high - reach).min(low), so_far[1].min(low + reach).max(high)]
    }

    /// Returns the least and the greatest position allowed for the camera, in squares. They keep in view the range from
    /// `low` to `high` that the walker covers, but are drawn towards the centre of the whole picture as `scale` nears
    /// that picture's scale.
    fn allowed(&self, [low, high]: [f64; 2], scale: f64) -> [f64; 2] {
        let slack = (HEAD_ROOM * self.pixels / scale - (high - low) / 2.0).max(0.0);
        let freedom = (1.0 - (self.widest / scale).powi(LATE_RETURN)).max(0.0) * self.pixels / self.widest / 2.0;
        [-slack, slack].map(|aside| (low.midpoint(high) + aside).clamp(self.middle - freedom, self.middle + freedom))
    }
}
