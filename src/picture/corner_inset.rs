//! Chooses the close-up that a finished picture may get in an empty corner.

use crate::board::Bounds;
use crate::recipe::PictureSettings;
use crate::track::Track;

/// The most steps of a walk that gets a close-up by default.
const MOST_STEPS: u64 = 200_000;
/// The least number of steps of a walk whose first steps are worth a close-up.
const LEAST_STEPS: u64 = 1000;
/// The least mean length of a step, in squares, of a walk whose first steps are worth a close-up. Shorter steps can be
/// made out in the whole picture.
const LEAST_STRIDE: f64 = 2.4;
/// The number of steps in a close-up of the first ones.
pub const FIRST_STEPS: u64 = 16;

/// What an inset in a corner shows.
#[derive(Clone, Copy, PartialEq)]
pub enum CornerInset {
    /// The end of a trapped walk, and the squares that trap it.
    Trap,
    /// The first [`FIRST_STEPS`] steps alone, with all the colours spread over them.
    FirstSteps,
}

impl CornerInset {
    /// Returns the close-up that suits a lone walker, and its squares. Returns `None` if neither does, or if the settings
    /// choose what the picture shows.
    pub fn find(settings: &PictureSettings, track: &Track) -> Option<(Self, Bounds)> {
        let ending = &track.ending;
        let is_plain = settings.layers.is_just_the_path() && !settings.annotates_squares();
        if !is_plain || !settings.leaves_the_view_open() || !ending.members.is_empty() || ending.steps > MOST_STEPS {
            return None;
        }
        if let Some(trap) = ending.trap() {
            let reach = trap.squares().map(|square| (square - ending.last).reach()).max()?;
            return Some((Self::Trap, Bounds::at(ending.last).widened(reach + 1)));
        }
        if ending.steps < LEAST_STEPS || ending.stride < LEAST_STRIDE || settings.colour_by.is_some() {
            return None;
        }
        let mut bounds = Bounds::at(ending.start);
        track.path.lines()?.for_each(0..FIRST_STEPS, Bounds::EVERYWHERE, |step| bounds = bounds.including(step.to));
        Some((Self::FirstSteps, bounds.widened(1)))
    }
}
