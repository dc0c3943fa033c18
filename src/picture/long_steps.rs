//! Recognises a small walk whose long steps would be lost among each other if they were drawn as plain lines.

use crate::recipe::PictureSettings;
use crate::subject::OnBoard;
use crate::track::{Track, straight_share};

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
const TANGLED_STRIDE: f64 = 6.0;
/// The least total length of the steps of a tangle, in squares, as a multiple of the area of the walk's bounds.
const TANGLED_TRAVEL: u64 = 3;

/// The way in which the long steps of a small walk hide each other. In each case the picture gets a dot on every
/// visited square, since the lines alone would not show where the steps end.
#[derive(Clone, Copy, PartialEq)]
pub enum LongSteps {
    /// The steps have many lengths, and cross each other.
    Crossing,
    /// The steps lie on top of each other along rows, columns or diagonals. They are drawn as arcs.
    Overlapping,
    /// The steps cross or overlap so often that none can be followed. They are left out.
    Tangled,
}

impl LongSteps {
    /// Returns how the steps of a walk hide each other, or `None` if they do not or the settings choose how it is drawn.
    pub fn find(settings: &PictureSettings, on_board: &OnBoard) -> Option<Self> {
        let Track { tally, ending, path, .. } = &*on_board.track;
        let is_plain = settings.layers.is_just_the_path() && !settings.numbers && settings.line_width.is_none();
        if !is_plain || settings.is_stated.draw || !settings.may_be_cropped() || on_board.retraces {
            return None;
        }
        if ending.stride < LEAST_STRIDE || tally.bounds.longer_side() > MOST_SQUARES_ACROSS {
            return None;
        }
        let area = tally.bounds.area();
        let are_tangled =
            tally.steps >= TANGLED_STEPS && ending.stride >= TANGLED_STRIDE && tally.travel >= TANGLED_TRAVEL * area;
        let do_overlap = tally.travel > area && straight_share(path.lines()?, tally.steps) >= OFTEN;
        let are_varied = ending.longest?.size >= LEAST_VARIETY.pow(2) * tally.shortest.max(1);
        match (do_overlap, are_varied) {
            (false, false) => None,
            _ if are_tangled => Some(Self::Tangled),
            (true, _) => Some(Self::Overlapping),
            (false, true) => Some(Self::Crossing),
        }
    }
}
