//! Chooses the part to show of a walk that runs off in a straight line, and would be a hairline if it were shown whole.

use crate::board::{Bounds, Point};
use crate::recipe::PictureSettings;
use crate::track::{Drift, LISTED_STEPS, Track};

/// The least number of repeats of a walk's repeating pattern that are shown when the picture is cropped to the walk's
/// beginning.
const LEAST_REPEATS: u64 = 3;
/// The least length, in squares, of the longer side of the part of a walk that is shown when the picture is cropped to
/// the walk's beginning.
const LEAST_LENGTH: u64 = 12;
/// The greatest length, in squares, of a walk that is always shown whole.
const MOST_UNCROPPED_LENGTH: u64 = 60;
/// The most squares across a cropped picture that gets numbers and arrowheads.
const MOST_NUMBERED_SQUARES: u64 = 24;
/// A walk is shown whole if the longer side of its bounding box is at most this many times that of its [`Opening`].
const MOST_OPENINGS: u64 = 2;
/// The least ratio of shorter side to longer side to which the window around an [`Opening`] is padded.
const LEAST_ASPECT: f64 = 0.4;

/// The first part of a walk that runs off in a straight line: all that comes before its pattern, and a few repeats.
#[derive(Clone, Copy)]
pub struct Opening {
    pub drift: Drift,
    pub window: Bounds,
    /// The number of squares in the bounding box of the steps before the pattern.
    pub lead_in_area: u64,
    /// The last step that ends in `window`.
    pub last_step: u64,
}

impl Opening {
    /// Returns the first part of a walk that runs off in a straight line, to show in place of the whole walk.
    ///
    /// Returns `None` if the walk does not run off or is worth showing whole, or if the settings allow no crop.
    pub fn find(settings: &PictureSettings, track: &Track) -> Option<Self> {
        let tally = &track.tally;
        let has_one_walker_left = tally.members.iter().filter(|member| member.trap.is_none()).count() <= 1;
        let is_a_plain_path = settings.layers.path
            && has_one_walker_left
            && !tally.formation.starts_apart()
            && !track.ending.is_trapped();
        let length = tally.bounds.longer_side();
        let has_gone_far = 2 * (track.ending.end_square() - tally.start).reach() as u64 > length;
        let is_long = length > MOST_UNCROPPED_LENGTH && tally.steps < LISTED_STEPS;
        if !settings.may_be_cropped() || !is_a_plain_path || !has_gone_far || !is_long {
            return None;
        }
        let list = track.path.lines()?;
        let drift = Drift::find(list, tally.steps)?;
        let mut bounds = Bounds::at(tally.start);
        list.for_each(0..drift.lead_in, Bounds::EVERYWHERE, |segment| bounds = bounds.including(segment.to));
        let lead_in_area = bounds.area();
        // The pattern is followed for half as far as the part before it is wide.
        let wanted_length = LEAST_LENGTH.max(bounds.longer_side() + bounds.width().min(bounds.height()) / 2);
        let repeats = list.blocks(drift.lead_in..tally.steps, Bounds::EVERYWHERE).flat_map(|block| block.segments());
        for segment in repeats {
            bounds = bounds.including(segment.to);
            if segment.step >= drift.lead_in + LEAST_REPEATS * drift.period && bounds.longer_side() >= wanted_length {
                break;
            }
        }
        if length <= MOST_OPENINGS * bounds.longer_side() {
            return None;
        }
        // One square of the space beyond the board's edge is enough for a margin.
        let window = padded(bounds);
        let window = window.intersection(tally.board.numbering.clip(window).widened(1))?;
        let mut last_step = 0;
        list.for_each(0..tally.steps, window, |segment| {
            if window.contains(segment.to) {
                last_step = segment.step;
            }
        });
        Some(Self { drift, window, lead_in_area, last_step })
    }

    /// Returns whether the part that is shown is small enough to be drawn as a diagram, with numbers and arrowheads.
    pub fn has_room_for_numbers(self) -> bool {
        self.window.longer_side() <= MOST_NUMBERED_SQUARES
    }
}

/// Returns `bounds` with a margin all round, and with more on the shorter side if that is very short.
fn padded(bounds: Bounds) -> Bounds {
    /// The longer side of the bounds divided by the width of the margin that is added around them.
    const MARGINS_PER_SIDE: u64 = 30;
    let least_side = (LEAST_ASPECT * bounds.longer_side() as f64) as u64;
    let [x, y] = [bounds.width(), bounds.height()].map(|side| (least_side.saturating_sub(side) / 2) as i32);
    let padding = Point::new(x, y);
    Bounds { min: bounds.min - padding, max: bounds.max + padding }
        .widened(bounds.longer_side().div_ceil(MARGINS_PER_SIDE) as i32)
}
