//! The moving cameras. Places here are on the page, in squares, with y up.

use crate::board::{Extent, Point};
use crate::scene::View;

/// The opening shot of a moving camera is at least this many squares across.
const CLOSE_UP: f64 = 9.0;

/// A growing camera looks ahead by one frame in this many, twice over.
const LOOKAHEAD_SHARE: usize = 28;

/// A following camera keeps the head within this share of the side from the middle.
const HEAD_ROOM: f64 = 0.4;
/// Its zoom is steadied over this many frames each way.
const ZOOM_FRAMES: usize = 8;
/// It pulls back to the whole walk over this last share of the film.
const PULL_BACK_SHARE: f64 = 0.15;

/// What every camera ends on.
#[derive(Clone, Copy)]
pub struct Shoot {
    pub last_view: View,
    pub whole: Extent,
}

impl Shoot {
    fn aimed(self, centre: (f64, f64), scale: f64) -> View {
        View { is_steady: false, ..self.last_view }.centred_on(centre, scale)
    }
}

/// Pulls back from the start. Averaging over the frames ahead smooths the zoom, and still keeps the
/// path in the frame, since what must be shown only grows.
pub fn grow(shoot: Shoot, start: Point, extents: &[Extent]) -> Vec<View> {
    let (x, y) = shoot.last_view.lattice.project(start.coordinates());
    let ahead = extents.len().div_ceil(LOOKAHEAD_SHARE);
    // How far one side of the frame lies from the start, in each frame.
    let reaches = |reach_of: &dyn Fn(Extent) -> f64| -> Vec<f64> {
        let mut furthest = CLOSE_UP / 2.0;
        let log_so_far = |&extent: &Extent| {
            furthest = furthest.max(reach_of(extent));
            furthest.ln()
        };
        let logs: Vec<f64> = extents.iter().map(log_so_far).collect();
        let smoothed = moving_average(&moving_average(&logs, 0, ahead), 0, ahead);
        smoothed.into_iter().map(|log| log.exp().min(reach_of(shoot.whole))).collect()
    };
    let left = reaches(&|extent| x - extent.left);
    let right = reaches(&|extent| extent.right - x);
    let down = reaches(&|extent| y - extent.bottom);
    let up = reaches(&|extent| extent.top - y);
    let view = |frame: usize| {
        let shown =
            Extent { left: x - left[frame], right: x + right[frame], bottom: y - down[frame], top: y + up[frame] };
        let zoom_across = (shoot.whole.width() + 1.0) / (shown.width() + 1.0);
        let zoom_up = (shoot.whole.height() + 1.0) / (shown.height() + 1.0);
        shoot.aimed(shown.centre(), shoot.last_view.scale * zoom_across.min(zoom_up).max(1.0))
    };
    (0..extents.len()).map(view).collect()
}

/// Keeps to the head, as close as its speed allows, and pulls back to the whole walk at the end.
pub fn follow(shoot: Shoot, heads: &[Point], close_scale: Option<f64>) -> Vec<View> {
    let view = shoot.last_view;
    let (head_xs, head_ys): (Vec<f64>, Vec<f64>) =
        heads.iter().map(|head| view.lattice.project(head.coordinates())).unzip();
    let near = if close_scale.is_some() { 1 } else { 3 };
    let smoothed = |values: &[f64]| moving_average(&moving_average(values, near, near), near, near);
    let xs = smoothed(&head_xs);
    let ys = smoothed(&head_ys);
    let head_room = HEAD_ROOM * view.area.width().min(view.area.height()) as f64;

    let stray = |frame: usize| (head_xs[frame] - xs[frame]).abs().max((head_ys[frame] - ys[frame]).abs());
    let log_scale = |frame: usize| {
        let nearby = frame.saturating_sub(ZOOM_FRAMES)..heads.len().min(frame + ZOOM_FRAMES + 1);
        (head_room / nearby.map(stray).fold(CLOSE_UP, f64::max)).max(view.scale).ln()
    };
    let log_scales = moving_average(&(0..heads.len()).map(log_scale).collect::<Vec<_>>(), ZOOM_FRAMES, ZOOM_FRAMES);

    let aim = |frame: usize| {
        let scale = close_scale.unwrap_or(log_scales[frame].exp());
        let slack = head_room / scale;
        let x = xs[frame].clamp(head_xs[frame] - slack, head_xs[frame] + slack);
        let y = ys[frame].clamp(head_ys[frame] - slack, head_ys[frame] + slack);
        let time = frame as f64 / (heads.len() - 1) as f64;
        pulled_back(shoot, (x, y), scale, smoothstep((time - (1.0 - PULL_BACK_SHARE)) / PULL_BACK_SHARE))
    };
    (0..heads.len()).map(aim).collect()
}

/// `part` of the way from a close view to the whole.
fn pulled_back(shoot: Shoot, (x, y): (f64, f64), close_scale: f64, part: f64) -> View {
    let last_scale = shoot.last_view.scale;
    let scale = close_scale * (last_scale / close_scale).powf(part);
    // The centre moves as the field widens, so that what was in it stays in it.
    let zooms_out = close_scale > 1.01 * last_scale;
    let moved = if zooms_out { (close_scale / scale - 1.0) / (close_scale / last_scale - 1.0) } else { part };
    let (whole_x, whole_y) = shoot.whole.centre();
    shoot.aimed((x + (whole_x - x) * moved, y + (whole_y - y) * moved), scale)
}

fn smoothstep(time: f64) -> f64 {
    let time = time.clamp(0.0, 1.0);
    time * time * (3.0 - 2.0 * time)
}

/// Each value's mean with those `behind` and `ahead` of it. The ends repeat.
fn moving_average(values: &[f64], behind: usize, ahead: usize) -> Vec<f64> {
    let padded = |index: usize| values[index.saturating_sub(behind).min(values.len() - 1)];
    let count = behind + ahead + 1;
    let mut sum: f64 = (0..count).map(padded).sum();
    let mean = |index: usize| {
        let mean = sum / count as f64;
        sum += padded(index + count) - padded(index);
        mean
    };
    (0..values.len()).map(mean).collect()
}
