//! Recognises the steps that pass straight over other squares, and would seem to land on them.

use crate::base::arith::gcd;
use crate::board::{Bounds, Point};
use crate::recipe::PictureSettings;
use crate::subject::OnBoard;
use crate::track::{Directions, Segment, Track};

/// The most squares across a walk that has room for arcs, and for a dot on each square.
const MOST_SQUARES_ACROSS: u64 = 70;
/// The most squares across a walk that has room for dots without arcs.
const MOST_DOTS_ACROSS: u64 = 130;
/// The mean length of a walk's steps, in squares, from which many arcs would bury each other.
const LONG_STRIDE: f64 = 3.5;
/// The most steps of that length that get arcs.
const MOST_LONG_ARCS: u64 = 150;
/// The most steps of a tangle in any directions that gets dots.
const MOST_DOTS_IN_A_TANGLE: u64 = 3000;
/// Such a tangle gets dots only if its bounds have at most this many squares for each step. With fewer dots, its thinned lines
/// would leave it dim.
const MOST_SQUARES_PER_DOT: u64 = 3;
/// The least fraction of the steps that must follow rows, columns or diagonals for dots without arcs.
const NEARLY_ALWAYS: f64 = 0.9;
/// A walk gets arcs if it passes over a visited square once in this many steps.
const MOST_STEPS_PER_PASS: u64 = 5;
/// A walk of up to this many steps is read step by step, so fewer passes mislead.
const FEW_STEPS: u64 = 300;
/// The value that takes the place of [`MOST_STEPS_PER_PASS`] in such a walk.
const MOST_STEPS_PER_PASS_IF_FEW: u64 = 14;

/// Returns whether the steps of a small walk would lie on top of each other or make false junctions, and the settings
/// leave it open how they are drawn.
pub fn need_arcs(settings: &PictureSettings, on_board: &OnBoard) -> bool {
    let track @ Track { tally, ending, path, .. } = &*on_board.track;
    if !may_be_changed(settings, on_board) || tally.bounds.longer_side() > MOST_SQUARES_ACROSS {
        return false;
    }
    let Some(list) = path.lines() else { return false };
    if has_many_long_steps(track) {
        return false;
    }
    let mut passes = 0;
    list.for_each(0..tally.steps, Bounds::EVERYWHERE, |segment| {
        passes += squares_passed(segment).filter(|&square| tally.visited.contains(square)).count() as u64;
    });
    let is_short = tally.steps <= FEW_STEPS && ending.stride < LONG_STRIDE;
    let most_steps_per_pass = if is_short { MOST_STEPS_PER_PASS_IF_FEW } else { MOST_STEPS_PER_PASS };
    passes > 0 && most_steps_per_pass * passes >= tally.steps
}

/// Returns whether a walk has too many long steps for arcs, and they lie along the same few lines or form a small tangle,
/// so that only dots can show where they land.
pub fn need_dots(settings: &PictureSettings, on_board: &OnBoard) -> bool {
    let track @ Track { tally, ending, path, .. } = &*on_board.track;
    if !may_be_changed(settings, on_board)
        || !has_many_long_steps(track)
        || tally.bounds.longer_side() > MOST_DOTS_ACROSS
    {
        return false;
    }
    let is_filled = tally.bounds.area() <= MOST_SQUARES_PER_DOT * tally.steps;
    if is_filled && ending.has_long_steps() && tally.shortest <= 2 && tally.steps <= MOST_DOTS_IN_A_TANGLE {
        return true;
    }
    let Some(list) = path.lines() else { return false };
    let Directions { along_the_axes, diagonal } = Directions::new(list, tally.steps);
    along_the_axes + diagonal >= NEARLY_ALWAYS
}

fn has_many_long_steps(Track { tally, ending, .. }: &Track) -> bool {
    tally.steps > MOST_LONG_ARCS && ending.stride >= LONG_STRIDE
}

/// Returns whether the picture is a plain path whose settings leave it open how the steps are drawn.
fn may_be_changed(settings: &PictureSettings, on_board: &OnBoard) -> bool {
    let is_plain = settings.layers.is_just_the_path() && !settings.numbers && settings.line_width.is_none();
    is_plain && !settings.is_stated.draw && settings.may_be_cropped() && !on_board.retraces && !on_board.recrosses
}

/// Returns whether the straight line of some step passes over the centre of the smallest unvisited square.
pub fn passes_over_the_unvisited_square(Track { tally, ending, path, .. }: &Track) -> bool {
    let (Some(square), Some(list)) = (ending.unvisited, path.lines()) else { return false };
    let mut near = list.blocks(0..tally.steps, Bounds::at(square)).flat_map(|block| block.segments());
    near.any(|Segment { from, to, .. }| {
        let (before, after) = (square - from, to - square);
        before.cross(after) == 0 && before.dot(after) > 0
    })
}

/// Returns the squares between the ends of a step whose centres lie on its line.
fn squares_passed(Segment { from, to, .. }: Segment) -> impl Iterator<Item = Point> {
    let Point { x, y } = to - from;
    let parts = gcd(x.unsigned_abs().into(), y.unsigned_abs().into()) as i32;
    (1..parts).map(move |part| from + Point::new(x / parts * part, y / parts * part))
}
