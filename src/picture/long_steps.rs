//! Recognises a small walk whose long steps would be lost among each other if they were drawn as plain lines.

use crate::board::{Bounds, Point};
use crate::recipe::PictureSettings;
use crate::subject::OnBoard;
use crate::track::{StepList, Track, straight_share};

/// The most squares across a walk that has room for a dot on each.
const MOST_SQUARES_ACROSS: u64 = 70;
/// The least mean length of a walk's steps, in squares, at which they count as long.
const LEAST_STRIDE: f64 = 1.6;
/// The least fraction of the steps that must follow rows, columns or diagonals for them to overlap.
const OFTEN: f64 = 0.5;
/// The mean length of a walk's steps, in squares, from which its slanted steps would bury any arcs and dots.
const LONG_STRIDE: f64 = 3.5;
/// The value that takes the place of [`OFTEN`] from [`LONG_STRIDE`] on.
const NEARLY_ALWAYS: f64 = 0.9;

/// Returns whether the steps of a small walk lie on top of each other along rows, columns or diagonals, and the settings
/// leave it open how they are drawn.
pub fn need_arcs(settings: &PictureSettings, on_board: &OnBoard) -> bool {
    let Track { tally, ending, path, .. } = &*on_board.track;
    let is_plain = settings.layers.is_just_the_path() && !settings.numbers && settings.line_width.is_none();
    if !is_plain || settings.is_stated.draw || !settings.may_be_cropped() {
        return false;
    }
    if on_board.retraces || on_board.recrosses || tally.bounds.longer_side() > MOST_SQUARES_ACROSS {
        return false;
    }
    let Some(list) = path.lines() else { return false };
    if ending.stride < LEAST_STRIDE {
        return !tally.formation.is_a_team() && doubles_back(list, tally.steps);
    }
    let least_share = if ending.stride < LONG_STRIDE { OFTEN } else { NEARLY_ALWAYS };
    tally.travel > tally.bounds.area() && straight_share(list, tally.steps) >= least_share
}

/// Returns whether many of the first `steps` steps go back along the line of the step before them.
fn doubles_back(list: &StepList, steps: u64) -> bool {
    /// The most steps for each one that goes back.
    const MOST_STEPS_PER_REVERSAL: u64 = 12;
    let mut before = Point::ORIGIN;
    let mut reversals = 0;
    list.for_each(0..steps, Bounds::EVERYWHERE, |segment| {
        let leap = segment.to - segment.from;
        let is_parallel = leap.x * before.y == leap.y * before.x;
        reversals += u64::from(is_parallel && leap.x * before.x + leap.y * before.y < 0);
        before = leap;
    });
    reversals > 0 && steps <= MOST_STEPS_PER_REVERSAL * reversals
}
