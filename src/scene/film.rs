//! An animation's plan: the step that each frame shows, when, and through which camera.

use super::framing;
use super::marks::marked_squares;
use super::view::{Extent, project};
use super::{Scene, UNIT, View};
use crate::recipe::{Camera, Motion, Pace};
use crate::track::Moment;

/// The opening shot of a moving camera is at least this many squares across.
const CLOSE_UP: f64 = 9.0;

pub struct Film {
    pub motion: Motion,
    /// The steps made in each frame. The last has them all.
    pub steps: Vec<u64>,
    /// The view of each frame, if the camera moves. The last is the scene's own.
    pub views: Option<Vec<View>>,
}

impl Film {
    /// `close_scale` is the scale at which a following camera keeps to the head, if one was asked for.
    pub fn new(scene: &Scene, motion: Motion, close_scale: Option<f64>) -> Self {
        let steps = schedule(scene.track.tally.steps, motion.frames, motion.pace);
        let views = (motion.camera != Camera::Fixed && steps.len() > 1).then(|| {
            let mut replay = scene.track.replay();
            let moments: Vec<Moment> = steps.iter().map(|&steps| replay.to(steps)).collect();
            let mut views = if motion.camera == Camera::Grow {
                grow(scene, &moments)
            } else {
                follow(scene, &moments, close_scale)
            };
            views[steps.len() - 1] = scene.view;
            views
        });
        Self { motion, steps, views }
    }

    /// How long a frame stays, in ticks. Rounding never adds up, so the whole keeps the right time.
    pub fn delay(&self, frame: usize, ticks_per_second: f64) -> u64 {
        let starts_at = |frame: usize| (frame as f64 * ticks_per_second / self.motion.fps).round() as u64;
        let delay = starts_at(frame + 1) - starts_at(frame);
        if frame + 1 == self.steps.len() {
            delay.max((self.motion.hold * ticks_per_second).round() as u64)
        } else {
            delay
        }
    }
}

/// Strictly rising step counts that end at `total`, and begin at 0 if there are two or more.
fn schedule(total: u64, frames: u64, pace: Pace) -> Vec<u64> {
    let gaps = frames.min(total + 1) - 1;
    if gaps == 0 {
        return vec![total];
    }
    if pace == Pace::Even {
        return (0..=gaps).map(|frame| (u128::from(frame) * u128::from(total) / u128::from(gaps)) as u64).collect();
    }
    // Every frame makes one step. After the opening, the rest are added at a rate that grows
    // geometrically, and the rate of growth is found by halving.
    let (opening, rest) = (gaps / 8, (total - gaps) as f64);
    let extra = |growth: f64, frame: u64| {
        let late = frame.saturating_sub(opening) as f64;
        (growth * late).exp_m1() / growth - late
    };
    let (mut low, mut high) = (1e-9, 40.0 / (gaps - opening) as f64);
    for _ in 0..60 {
        let growth = (low + high) / 2.0;
        *(if extra(growth, gaps) < rest { &mut low } else { &mut high }) = growth;
    }
    let share = |frame: u64| if frame == gaps { 1.0 } else { (extra(high, frame) / extra(high, gaps)).clamp(0.0, 1.0) };
    (0..=gaps).map(|frame| frame + (rest * share(frame)) as u64).collect()
}

/// Pulls back from the start. Averaging over the frames ahead smooths the zoom, and still keeps the
/// path in the frame, since what must be shown only grows.
fn grow(scene: &Scene, moments: &[Moment]) -> Vec<View> {
    let (hex, whole) = (scene.view.hex, framing::extent(scene.track, scene.look));
    let start = project(moments[0].start, hex);
    let reaches =
        |extent: Extent| [start.0 - extent.left, extent.right - start.0, start.1 - extent.bottom, extent.top - start.1];
    let (most, mut so_far) = (reaches(whole), [CLOSE_UP / 2.0; 4]);
    let mut needed: [Vec<f64>; 4] = Default::default();
    for moment in moments {
        let reach = reaches(Extent::of_walk(moment, marked_squares(scene.look, moment), hex));
        for side in 0..4 {
            so_far[side] = so_far[side].max(reach[side]);
            needed[side].push(so_far[side].ln());
        }
    }
    let ahead = moments.len().div_ceil(28);
    let smooth = needed.map(|logs| averaged(&averaged(&logs, 0, ahead), 0, ahead));
    let view = |frame: usize| {
        let [left, right, down, up] = [0, 1, 2, 3].map(|side| smooth[side][frame].exp().min(most[side]));
        let extent = Extent { left: start.0 - left, right: start.0 + right, bottom: start.1 - down, top: start.1 + up };
        let (span, all) = (extent.span(), whole.span());
        let zoom = ((all.0 + 1.0) / (span.0 + 1.0)).min((all.1 + 1.0) / (span.1 + 1.0));
        aimed(scene, extent.centre(), scene.view.scale * zoom.max(1.0))
    };
    (0..moments.len()).map(view).collect()
}

/// Keeps to the head, as close as its speed allows, and pulls back to the whole walk at the end.
fn follow(scene: &Scene, moments: &[Moment], close_scale: Option<f64>) -> Vec<View> {
    let (view, whole) = (&scene.view, framing::extent(scene.track, scene.look).centre());
    let heads: Vec<(f64, f64)> = moments.iter().map(|moment| project(moment.last, view.hex)).collect();
    let near = if close_scale.is_some() { 1 } else { 3 };
    let smooth = |values: Vec<f64>| averaged(&averaged(&values, near, near), near, near);
    let (xs, ys) =
        (smooth(heads.iter().map(|head| head.0).collect()), smooth(heads.iter().map(|head| head.1).collect()));
    let room = view.area.width().min(view.area.height()) as f64;
    let stray = |frame: usize| (heads[frame].0 - xs[frame]).abs().max((heads[frame].1 - ys[frame]).abs());
    let widest =
        |frame: usize| (frame.saturating_sub(8)..heads.len().min(frame + 9)).map(stray).fold(CLOSE_UP, f64::max);
    let log_scales = averaged(
        &(0..heads.len()).map(|frame| (0.4 * room / widest(frame)).max(view.scale).ln()).collect::<Vec<_>>(),
        8,
        8,
    );
    let aim = |frame: usize| {
        let close = close_scale.unwrap_or(log_scales[frame].exp());
        let slack = 0.4 * room / close;
        let (x, y) = (
            xs[frame].clamp(heads[frame].0 - slack, heads[frame].0 + slack),
            ys[frame].clamp(heads[frame].1 - slack, heads[frame].1 + slack),
        );
        let late = ((frame as f64 / (heads.len() - 1) as f64 - 0.85) / 0.15).max(0.0);
        let eased = late * late * (3.0 - 2.0 * late);
        let scale = close * (view.scale / close).powf(eased);
        // The centre moves as the field widens, so that the head stays in it.
        let moved = if close > 1.01 * view.scale { (close / scale - 1.0) / (close / view.scale - 1.0) } else { eased };
        aimed(scene, (x + (whole.0 - x) * moved, y + (whole.1 - y) * moved), scale)
    };
    (0..heads.len()).map(aim).collect()
}

fn aimed(scene: &Scene, centre: (f64, f64), scale: f64) -> View {
    let area = scene.view.area;
    let middle = ((area.left + area.right) as f64 / 2.0, (area.top + area.bottom) as f64 / 2.0);
    let units = |pixels: f64| (pixels * UNIT as f64) as i64;
    View {
        scale,
        origin: (units(middle.0 - centre.0 * scale), units(middle.1 + centre.1 * scale)),
        steady: false,
        ..scene.view
    }
}

/// Each value's mean with those `behind` and `ahead` of it. The ends repeat.
fn averaged(values: &[f64], behind: usize, ahead: usize) -> Vec<f64> {
    let at = |index: usize| values[index.saturating_sub(behind).min(values.len() - 1)];
    let count = behind + ahead + 1;
    let mut sum: f64 = (0..count).map(at).sum();
    let mean = |index: usize| {
        let mean = sum / count as f64;
        sum += at(index + count) - at(index);
        mean
    };
    (0..values.len()).map(mean).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_schedule_rises_strictly_to_the_last_step() {
        for total in [0, 1, 2, 7, 149, 150, 151, 325, 1_000_000, 12_899_744_967] {
            for (frames, pace) in [1, 2, 3, 9, 150, 2000]
                .into_iter()
                .flat_map(|frames| [(frames, Pace::Even), (frames, Pace::Accelerate)])
            {
                let steps = schedule(total, frames, pace);
                assert_eq!((steps.len() as u64, steps[steps.len() - 1]), (frames.min(total + 1), total));
                assert!(steps.is_sorted_by(|a, b| a < b), "{total} steps, {frames} frames, {pace:?}");
            }
        }
    }

    #[test]
    fn acceleration_opens_with_single_steps() {
        assert_eq!(schedule(1_000_000, 150, Pace::Accelerate)[..16], (0..16).collect::<Vec<_>>());
    }
}
