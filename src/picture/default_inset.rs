//! Chooses the close-up that a finished picture may get by default: of a small trap, or else of the start.

use crate::board::{Bounds, Point};
use crate::recipe::PictureSettings;
use crate::subject::OnBoard;
use crate::track::{Moment, Tally};
use std::ops::RangeInclusive;

/// The most steps of a walk that gets a close-up by default.
const MOST_STEPS: u64 = 500_000;
/// The share of their brightness that the earlier steps keep in the close-up of a trap.
const DIM: f64 = 0.26;
/// The number of squares on each side of the middle one in the close-up of a placement.
const REACH_AMONG_PIECES: i32 = 12;
/// The distance from the middle of the close-up of a walk's start to its edge, as a multiple of its shortest step.
const REACH_IN_STEPS: f64 = 5.0;
/// The limits on that distance, in squares.
const REACHES: RangeInclusive<i32> = 7..=12;

/// What a default inset shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Enlarged {
    Trap,
    Start,
}

impl Enlarged {
    /// Returns the least and the greatest side of the inset, as fractions of the main view's longer side.
    pub fn sides(self) -> RangeInclusive<f64> {
        match self {
            Self::Trap => 0.16..=0.3,
            Self::Start => 0.2..=0.42,
        }
    }

    /// Returns the factor by which the marks of the inset are enlarged.
    pub fn boldness(self) -> f64 {
        match self {
            Self::Trap => 3.8,
            Self::Start => 3.2,
        }
    }
}

/// Returns what to enlarge in a picture that has the settings `whole`, and the settings for that. Returns `None` unless the
/// picture is of a plain path or a placement, and the settings leave it open what the picture shows.
pub fn choose(whole: &PictureSettings, on_board: &OnBoard) -> Option<(Enlarged, PictureSettings)> {
    let (tally, ending) = (&on_board.track.tally, &on_board.track.ending);
    let is_a_path = whole.layers.is_just_the_path() && ending.steps <= MOST_STEPS;
    let has_pieces = whole.layers.is_just_cells() && on_board.words.reached_square.is_some() && tally.records.is_none();
    if !(is_a_path || has_pieces) || whole.annotates_squares() || !whole.leaves_the_view_open() {
        return None;
    }
    let mut settings = PictureSettings { line_width: None, ..whole.clone() };
    let enlarged = if ending.members.is_empty()
        && let Some(reach) = reach_of_the_trap(ending)
    {
        settings.window = Some(Bounds::at(ending.last).widened(reach + 1));
        settings.dim = if whole.is_stated.dim { whole.dim } else { DIM };
        Enlarged::Trap
    } else {
        let in_steps =
            ((REACH_IN_STEPS * (tally.shortest as f64).sqrt()) as i32).clamp(*REACHES.start(), *REACHES.end());
        settings.window = Some(around_the_start(tally, if has_pieces { REACH_AMONG_PIECES } else { in_steps }));
        Enlarged::Start
    };
    Some((enlarged, settings))
}

/// Returns whether the close-up of a trap dims the earlier steps and has spokes. Only lines that cross each other are tangled
/// enough to need that.
pub fn has_spokes(OnBoard { track, recrosses, .. }: &OnBoard) -> bool {
    reach_of_the_trap(&track.ending).is_some_and(|reach| reach > 1 || *recrosses)
}

/// Returns how far the squares of the trap lie from the walker along either axis, or `None` if there are none.
fn reach_of_the_trap(ending: &Moment) -> Option<i32> {
    ending.trap()?.squares().map(|square| (square - ending.last).reach()).max()
}

/// Returns a square window that holds the start, and extends `reach` squares from its own middle. It lies as nearly within
/// the subject's bounds as it can.
fn around_the_start(Tally { start, bounds, .. }: &Tally, reach: i32) -> Bounds {
    let middle = |start: i32, min: i32, max: i32| {
        let (least, most) = (min - 1 + reach, max + 1 - reach);
        if least <= most { start.clamp(least, most) } else { min.midpoint(max) }
    };
    let (x, y) = (middle(start.x, bounds.min.x, bounds.max.x), middle(start.y, bounds.min.y, bounds.max.y));
    Bounds::at(Point::new(x, y)).widened(reach)
}
