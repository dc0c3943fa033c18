//! Chooses the walker of a team that is drawn in front of the others.

use crate::recipe::PictureSettings;
use crate::track::{StepSet, Track};
use std::sync::Arc;

/// The most steps of a team in which one walker is drawn in front. The lines of a longer walk are too fine for a dark edge.
const MOST_STEPS: u64 = 10_000;

/// A walker whose lines have a dark edge and lie on top of the others, so that they can be followed.
pub struct Foremost {
    pub walker: u16,
    pub steps: Arc<StepSet>,
}

impl Foremost {
    /// Returns the walker with the fewest steps, if it is trapped in the first half of the walk, so that the others would
    /// bury it, or if it is one of two leapers.
    pub fn find(track: &Track, settings: &PictureSettings) -> Option<Self> {
        let ending = &track.ending;
        let is_plain = settings.layers.is_just_the_path() && settings.on_top.is_none() && !settings.numbers;
        if !is_plain
            || !settings.colours_walkers()
            || ending.steps > MOST_STEPS
            || ending.walkers_with_steps().len() < 2
        {
            return None;
        }
        let member_of = |walker: u16| &ending.members[usize::from(walker) - 1];
        let walker = ending.walkers_with_steps().into_iter().min_by_key(|&walker| member_of(walker).steps)?;
        let are_two_leapers = ending.walkers() == 2 && track.tally.shortest > 1;
        if 2 * member_of(walker).last_step >= ending.steps && !are_two_leapers {
            return None;
        }
        Some(Self { walker, steps: track.steps()?.steps_of(walker).into() })
    }
}
