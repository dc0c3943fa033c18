//! How many steps have been made in each frame.

use crate::recipe::Pace;

/// An accelerating film opens with single steps for one frame in this many.
const OPENING_SHARE: u64 = 8;
/// No walk needs its rate to grow by more than e to this power.
const MOST_GROWTH: f64 = 40.0;
const LEAST_GROWTH_PER_FRAME: f64 = 1e-9;
const BISECTIONS: usize = 60;

/// Strictly rising step counts that end at `total`, and begin at 0 if there are two or more.
pub fn schedule(total: u64, frames: u64, pace: Pace) -> Vec<u64> {
    debug_assert!((1..=total + 1).contains(&frames));
    let last_frame = frames - 1;
    match pace {
        _ if last_frame == 0 => vec![total],
        Pace::Even => {
            (0..frames).map(|frame| (u128::from(frame) * u128::from(total) / u128::from(last_frame)) as u64).collect()
        }
        Pace::Accelerate => accelerating(total, last_frame),
    }
}

/// Every frame makes one step. After the opening, the rest are added at a rate that grows geometrically.
fn accelerating(total: u64, last_frame: u64) -> Vec<u64> {
    let opening = last_frame / OPENING_SHARE;
    let rest = (total - last_frame) as f64;
    let added_by = |frame: u64, growth: f64| {
        let since_opening = frame.saturating_sub(opening) as f64;
        (growth * since_opening).exp_m1() / growth - since_opening
    };
    let mut too_slow = LEAST_GROWTH_PER_FRAME;
    let mut growth = MOST_GROWTH / (last_frame - opening) as f64;
    for _ in 0..BISECTIONS {
        let between = (too_slow + growth) / 2.0;
        if added_by(last_frame, between) < rest {
            too_slow = between;
        } else {
            growth = between;
        }
    }
    let share = |frame: u64| (added_by(frame, growth) / added_by(last_frame, growth)).clamp(0.0, 1.0);
    (0..last_frame).map(|frame| frame + (rest * share(frame)) as u64).chain([total]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_schedule_rises_strictly_to_the_last_step() {
        for total in [0, 1, 2, 7, 149, 150, 151, 325, 1_000_000, 12_899_744_967] {
            for frames in [1, 2, 3, 9, 150, 2000].map(|frames| frames.min(total + 1)) {
                for pace in [Pace::Even, Pace::Accelerate] {
                    let steps = schedule(total, frames, pace);
                    assert_eq!((steps.len() as u64, steps[steps.len() - 1]), (frames, total));
                    assert!(steps.is_sorted_by(|a, b| a < b), "{total} steps, {frames} frames, {pace:?}");
                }
            }
        }
    }

    #[test]
    fn acceleration_opens_with_single_steps() {
        assert_eq!(schedule(1_000_000, 150, Pace::Accelerate)[..16], (0..16).collect::<Vec<_>>());
    }
}
