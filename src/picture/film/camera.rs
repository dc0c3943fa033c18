//! The aim of a moving camera, and the camera that pulls back as the walk grows.

use super::timeline::Shot;
use crate::board::Extent;
use crate::picture::composition::Composition;
use crate::picture::layout::framing;
use crate::render::scene::View;
use crate::track::KeptSteps;

/// The width and height, in squares, of the area around the start on which a growing camera opens, unless the walk
/// needs more or has less. By default a following camera shows at least twice as many squares across.
pub const CLOSE_UP: f64 = 7.0;
/// The number of a film's frames divided by the number of frames ahead over which a growing camera averages its zoom.
/// The average is taken twice.
const LOOKAHEAD_SHARE: usize = 36;

/// The centre of a view, in squares as they are drawn with y up, and its scale in pixels a square.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub x: f64,
    pub y: f64,
    pub scale: f64,
}

impl Aim {
    pub fn from_view(view: &View) -> Self {
        let middle = view.area.centre() - view.origin.in_pixels();
        Self { x: middle.x / view.scale, y: -middle.y / view.scale, scale: view.scale }
    }

    /// Returns the view from this aim, covering the same pixels as `still`.
    pub fn view(self, still: &View) -> View {
        View { is_steady: false, ..*still }.centred_on((self.x, self.y), self.scale)
    }

    /// Returns the aim that lies `part` of the way to `other`. The centre moves in step with the zoom, so that what is
    /// in view stays in view while the field widens.
    pub fn towards(self, other: Self, part: f64) -> Self {
        const ALIKE: f64 = 1e-3;
        let widening = self.scale / other.scale;
        let moved = if (widening - 1.0).abs() < ALIKE { part } else { (widening.powf(part) - 1.0) / (widening - 1.0) };
        Self {
            x: self.x + (other.x - self.x) * moved,
            y: self.y + (other.y - self.y) * moved,
            scale: self.scale / widening.powf(part),
        }
    }
}

/// Returns an aim for each of `shots` that keeps all of the walk so far in view.
pub fn growing(
    Composition { track, style, pens, frame, .. }: &Composition,
    steps: &KeptSteps,
    whole: Aim,
    shots: &[Shot],
) -> Vec<Aim> {
    let mut replay = track.replay(steps);
    let so_far = |shot: &Shot| style.extent_with_marks(&replay.advance_to(shot.progress.ceil() as u64));
    let extents: Vec<Extent> = shots.iter().map(so_far).collect();
    let start = frame.view.projection.project(track.tally.start.coordinates());
    grow(whole, framing::extent(pens.measures.on_board, style), start, &extents)
}

/// Returns an aim for each of `extents`, pulling back from the start `(x, y)` to `whole`, which shows `all`.
///
/// Averaging over the frames ahead smooths the zoom. The path stays in the frame, since the extents only grow.
fn grow(whole: Aim, all: Extent, (x, y): (f64, f64), extents: &[Extent]) -> Vec<Aim> {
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
        smoothed.into_iter().map(|log| log.exp().min(reach_of(all))).collect()
    };
    let left = reaches(&|extent| x - extent.left);
    let right = reaches(&|extent| extent.right - x);
    let down = reaches(&|extent| y - extent.bottom);
    let up = reaches(&|extent| extent.top - y);

    let aim = |frame: usize| {
        let shown =
            Extent { left: x - left[frame], right: x + right[frame], bottom: y - down[frame], top: y + up[frame] };
        let zoom_across = (all.width() + 1.0) / (shown.width() + 1.0);
        let zoom_up = (all.height() + 1.0) / (shown.height() + 1.0);
        let (x, y) = shown.centre();
        Aim { x, y, scale: whole.scale * zoom_across.min(zoom_up).max(1.0) }
    };
    (0..extents.len()).map(aim).collect()
}

/// Returns a value that eases from 0 to 1 as `time` does the same. `time` is clamped to that range.
pub fn smoothstep(time: f64) -> f64 {
    let time = time.clamp(0.0, 1.0);
    time * time * (3.0 - 2.0 * time)
}

/// Returns, for each of `values`, the mean of that value, the `behind` values before it and the `ahead` values after
/// it. The first and the last value are repeated as padding.
pub fn moving_average(values: &[f64], behind: usize, ahead: usize) -> Vec<f64> {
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
