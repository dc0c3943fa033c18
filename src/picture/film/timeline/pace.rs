//! The paces of a film. Each pace is a list of the steps made before each of `intervals + 1` frames, from 0 to `total`.

/// The opening speed of [`from_single_moves`] in moves a second, unless that gives fewer than `LEAST_OPENING_MOVES` in
/// all or more than one move a frame.
const OPENING_MOVES_PER_SECOND: f64 = 6.0;
/// The share of a film's frames that its slow opening takes.
const OPENING_SHARE: f64 = 0.1;
/// The least number of moves in the opening, unless that would be more than one a frame.
const LEAST_OPENING_MOVES: f64 = 3.0;
/// The share of the frames, at the end of a [`geometric`] pace, over which the film slows down so that the camera comes
/// to rest.
const BRAKING_SHARE: f64 = 0.12;
/// The share of its unbraked speed to which a [`geometric`] pace slows at the very end.
const BRAKED_SPEED: f64 = 0.15;
/// An upper bound on the natural logarithm of the factor by which a film speeds up.
const MOST_GROWTH: f64 = 45.0;
const BISECTIONS: usize = 50;

pub fn even(total: f64, intervals: usize) -> Vec<f64> {
    on_whole_steps((0..=intervals).map(|frame| frame as f64 * total / intervals as f64).collect())
}

/// Returns the steps made by each of `intervals + 1` frames, from 0 to `total`. The speed starts low enough for a
/// close-up, rises during the opening, and is constant from then on.
pub fn easing_in(total: f64, intervals: usize) -> Vec<f64> {
    /// The first speed, as a share of the full speed.
    const FIRST_SPEED: f64 = 0.08;
    let speed = |frame: usize| FIRST_SPEED.powf((1.0 - frame as f64 / (OPENING_SHARE * intervals as f64)).max(0.0));
    let unscaled: f64 = (0..intervals).map(speed).sum();
    summed((0..intervals).map(|frame| speed(frame) * total / unscaled), total)
}

/// Returns the steps made by each of `intervals + 1` frames, from 0 to `total`. The speed rises linearly, so that the
/// edge of a round walk moves out steadily under a fixed camera. `first_speed` is the wanted speed at the start, in
/// steps a frame, and is adjusted to suit the mean speed.
pub fn rising(total: f64, intervals: usize, first_speed: f64) -> Vec<f64> {
    /// The least first speed, as a share of the mean speed, when more than one step a frame is wanted at the start.
    /// Slower frames would be nearly empty.
    const LEAST_SHARE_OF_MEAN: f64 = 0.3;
    let mean = total / intervals as f64;
    let least = if first_speed > 1.0 { first_speed.max(LEAST_SHARE_OF_MEAN * mean) } else { 1.0 };
    let first_speed = least.min(if mean < 2.0 { mean / 2.0 } else { mean });
    let gain = 2.0 * (mean - first_speed) / (intervals - 1).max(1) as f64;
    summed((0..intervals).map(|frame| first_speed + gain * frame as f64), total)
}

/// Returns the steps made by each of `intervals + 1` frames, from 0 to `total`, for a moving camera: a few moves that
/// the eye can follow, then speeding up, then braking at the end. The speed is constant if the opening speed is enough
/// to reach `total`.
pub fn from_single_moves(total: f64, intervals: usize, fps: f64) -> Vec<f64> {
    let opening = OPENING_SHARE * intervals as f64;
    let first_speed = (OPENING_MOVES_PER_SECOND / fps).max(LEAST_OPENING_MOVES / opening).min(1.0);
    geometric(total, intervals, first_speed, opening as usize)
}

/// Returns the steps made by each of `intervals + 1` frames, from 0 to `total`. The speed is `first_speed` steps a
/// frame for `steady_frames`, then grows by the same factor in each frame, and is braked at the end. It is constant
/// instead if `first_speed` is enough to reach `total`, or if no frames are left for speeding up.
pub fn geometric(total: f64, intervals: usize, first_speed: f64, steady_frames: usize) -> Vec<f64> {
    if first_speed * intervals as f64 >= total || steady_frames + 1 >= intervals {
        return even(total, intervals);
    }
    let speeds = |growth: f64| {
        (0..intervals).map(move |frame| {
            let share_left = (intervals - frame) as f64 / intervals as f64;
            let brake = BRAKED_SPEED + (1.0 - BRAKED_SPEED) * (share_left / BRAKING_SHARE).min(1.0);
            first_speed * (growth * frame.saturating_sub(steady_frames) as f64).exp() * brake
        })
    };
    let mut too_slow = 0.0;
    let mut too_fast = MOST_GROWTH / (intervals - 1 - steady_frames) as f64;
    for _ in 0..BISECTIONS {
        let growth = (too_slow + too_fast) / 2.0;
        if speeds(growth).sum::<f64>() < total { too_slow = growth } else { too_fast = growth }
    }
    summed(speeds(too_slow), total)
}

/// Returns the number of steps between `frame` and the frame before it. Frame 0 has the speed of frame 1.
pub fn speed_at(progress: &[f64], frame: usize) -> f64 {
    progress[frame.max(1)] - progress[frame.max(1) - 1]
}

fn summed(speeds: impl Iterator<Item = f64>, total: f64) -> Vec<f64> {
    let mut progress = vec![0.0];
    for speed in speeds {
        progress.push(total.min(progress[progress.len() - 1] + speed));
    }
    progress.pop();
    progress.push(total);
    on_whole_steps(progress)
}

/// Rounds `progress` down to whole steps in each frame that adds at least one step.
fn on_whole_steps(progress: Vec<f64>) -> Vec<f64> {
    let rounded =
        |frame: usize| if speed_at(&progress, frame) >= 1.0 { progress[frame].floor() } else { progress[frame] };
    (0..progress.len()).map(rounded).collect()
}
