//! Chooses the walker of a team that is drawn in front of the others.

use super::layout::medium::Medium;
use crate::recipe::PictureSettings;
use crate::track::{StepSet, Track};
use std::sync::Arc;

/// The most steps of a team in which one walker is drawn in front. The lines of a longer walk are too fine for a dark edge.
const MOST_STEPS: u64 = 10_000;

/// A walker whose lines have a dark edge and lie on top of the others, so that they can be followed.
pub struct Foremost {
    pub walker: u16,
    pub steps: Arc<StepSet>,
    /// Whether the walker is trapped in the first half of the walk.
    pub is_outlived: bool,
}

impl Foremost {
    /// Returns the walker with the fewest steps, if it is trapped early and the others would bury it. In a still of two
    /// leapers, whose lines are woven together, it need not be trapped.
    pub fn find(track: &Track, settings: &PictureSettings, medium: Medium) -> Option<Self> {
        let ending = &track.ending;
        let is_plain = settings.layers.is_just_the_path() && settings.on_top.is_none() && !settings.numbers;
        if !is_plain || !settings.colours_walkers() || ending.steps > MOST_STEPS {
            return None;
        }
        let member_of = |walker: u16| &ending.members[usize::from(walker) - 1];
        let walkers = ending.walkers_with_steps();
        let walker =
            walkers.iter().copied().filter(|_| walkers.len() > 1).min_by_key(|&walker| member_of(walker).steps)?;
        let is_outlived = 2 * member_of(walker).last_step < ending.steps;
        // A film would have to draw half of its steps again in each frame.
        let is_woven = walkers.len() == 2 && track.tally.shortest > 1 && !medium.is_moving;
        if !is_outlived && !is_woven {
            return None;
        }
        let kept = track.steps()?;
        let steps = (1..=ending.steps).filter(|&step| kept.walker_of(step) == walker).collect();
        Some(Self { walker, steps: Arc::new(steps), is_outlived })
    }
}
