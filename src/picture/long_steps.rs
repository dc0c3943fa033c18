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
/// The steps have many lengths if the longest is at least this many times as long as the shortest.
const LEAST_VARIETY: u64 = 6;
/// The least number of steps of a tangle.
const TANGLED_STEPS: u64 = 400;
/// The least mean length of the steps of a tangle, in squares.
const TANGLED_STRIDE: f64 = 4.0;
/// The least total length of the steps of a tangle, in squares, as a multiple of the area of the walk's bounds.
const TANGLED_TRAVEL: u64 = 2;

/// Returns whether the steps of a small walk lie on top of each other along rows, columns or diagonals, and the settings
/// leave it open how they are drawn. Arcs would not help a tangle.
pub fn need_arcs(settings: &PictureSettings, on_board: &OnBoard) -> bool {
    let Track { tally, ending, .. } = &*on_board.track;
    let is_plain = settings.layers.is_just_the_path() && !settings.numbers && settings.line_width.is_none();
    if !is_plain || settings.is_stated.draw || !settings.may_be_cropped() || are_tangled(on_board) {
        return false;
    }
    let Some(list) = steps_of_a_small_walk(on_board) else { return false };
    if ending.stride < LEAST_STRIDE {
        return !tally.formation.is_a_team() && doubles_back(list, tally.steps);
    }
    tally.travel > tally.bounds.area() && straight_share(list, tally.steps) >= OFTEN
}

/// Returns whether the steps of a small walk of one walker have many lengths, and cross or overlap so often that none can be
/// followed.
pub fn are_tangled(on_board: &OnBoard) -> bool {
    let Track { tally, ending, .. } = &*on_board.track;
    if steps_of_a_small_walk(on_board).is_none() || tally.formation.is_a_team() {
        return false;
    }
    let are_varied = ending.longest.is_some_and(|longest| longest.size >= LEAST_VARIETY.pow(2) * tally.shortest.max(1));
    let are_dense = tally.steps >= TANGLED_STEPS && tally.travel >= TANGLED_TRAVEL * tally.bounds.area();
    are_varied && are_dense && ending.stride >= TANGLED_STRIDE
}

/// Returns the steps of a walk that is small and never returns to a square, or `None` for any other.
fn steps_of_a_small_walk(on_board: &OnBoard) -> Option<&StepList> {
    let Track { tally, path, .. } = &*on_board.track;
    if on_board.retraces || on_board.recrosses || tally.bounds.longer_side() > MOST_SQUARES_ACROSS {
        return None;
    }
    path.lines()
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
