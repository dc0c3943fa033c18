//! Chooses the close-up of a small trap, which a finished picture may get in an empty corner.

use crate::board::Bounds;
use crate::recipe::PictureSettings;
use crate::track::Moment;

/// The factor by which the marks of the close-up are enlarged.
pub const BOLDNESS: f64 = 3.8;
/// The most steps of a walk that gets a close-up by default.
const MOST_STEPS: u64 = 200_000;
/// The share of their brightness that the earlier steps keep in the close-up.
const DIM: f64 = 0.26;

/// Returns the settings for the close-up of a lone walker's trap, in a picture that has the settings `whole`. Returns `None`
/// if there is no such trap, or if the settings choose what the picture shows.
pub fn settings(whole: &PictureSettings, ending: &Moment) -> Option<PictureSettings> {
    let is_plain = whole.layers.is_just_the_path() && !whole.annotates_squares();
    if !is_plain || !whole.leaves_the_view_open() || !ending.members.is_empty() || ending.steps > MOST_STEPS {
        return None;
    }
    Some(PictureSettings {
        window: Some(Bounds::at(ending.last).widened(reach(ending)? + 1)),
        line_width: None,
        dim: if whole.is_stated.dim { whole.dim } else { DIM },
        ..whole.clone()
    })
}

/// Returns whether the close-up dims the earlier steps and has spokes. Only the lines of a leaper are tangled enough to need
/// that.
pub fn has_spokes(ending: &Moment) -> bool {
    reach(ending).is_some_and(|reach| reach > 1)
}

/// Returns how far the squares of the trap lie from the walker along either axis, or `None` if there are none.
pub fn reach(ending: &Moment) -> Option<i32> {
    ending.trap()?.squares().map(|square| (square - ending.last).reach()).max()
}
