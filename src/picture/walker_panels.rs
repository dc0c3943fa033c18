//! Chooses whether the still of two walkers gets a panel for each, since in one panel they would hide each other.

use crate::board::Bounds;
use crate::recipe::{Colours, PictureSettings};
use crate::track::Track;
use std::ops::RangeInclusive;

/// The most squares across a walk that is shown twice. A larger one needs all of the picture.
const MOST_SQUARES_ACROSS: u64 = 400;
/// A walker gets a close-up if the whole walk is at least this many times as wide and as high as that walker's own.
const LEAST_ZOOM: f64 = 4.0;
/// The value that takes the place of [`LEAST_ZOOM`] if no step is one square long.
const LEAST_ZOOM_OF_A_LEAPER: f64 = 1.9;
/// The numbers of steps for which two leapers get a panel each. Fewer can be followed in one panel, and more in neither.
const WOVEN_STEPS: RangeInclusive<u64> = 250..=10_000;
/// The least number of steps at which the panels of two leapers are crowded.
const CROWDED_STEPS: u64 = 1500;
/// The number of squares that a close-up shows around its walker's path.
const SURROUND: i32 = 1;

/// The two panels of a still of two walkers. In each, one walker is bright and the other is dimmed or left out, except that
/// the panel beside a close-up shows both.
#[derive(Clone, Copy)]
pub struct WalkerPanels {
    /// The walkers that are bright in the left panel and in the right one.
    pub walkers: [u16; 2],
    /// The squares of the right panel, if it is a close-up. Otherwise both panels show the same squares.
    pub close_up: Option<Bounds>,
    /// Whether the other walker is left out of each panel, because its dim lines would fill the gaps between bright ones.
    pub are_crowded: bool,
}

impl WalkerPanels {
    /// Returns the panels for a walk in which one walker stays in a small area, or the lines of two leapers are woven
    /// together. Returns `None` for any other walk, or if the settings choose how it is drawn.
    pub fn find(settings: &PictureSettings, track: &Track) -> Option<Self> {
        let tally = &track.tally;
        let is_a_pair = matches!(settings.colours, Some(Colours::WarmAndCool));
        let is_plain = settings.layers.is_just_the_path() && !settings.is_stated.draw && !settings.annotates_squares();
        if !is_a_pair || !is_plain || !settings.may_be_cropped() || tally.bounds.longer_side() > MOST_SQUARES_ACROSS {
            return None;
        }
        if tally.steps < *WOVEN_STEPS.start() || tally.members.iter().any(|member| member.steps == 0) {
            return None;
        }
        let kept = track.steps()?;
        let mut bounds: Vec<Bounds> = tally.members.iter().map(|member| Bounds::at(member.start)).collect();
        for segment in kept.segments() {
            let own = &mut bounds[usize::from(kept.walker_of(segment.step)) - 1];
            *own = own.including(segment.to);
        }
        let walkers = if bounds[0].longer_side() < bounds[1].longer_side() { [2, 1] } else { [1, 2] };
        let smaller = bounds[usize::from(walkers[1]) - 1];
        // Walkers that make unit steps seldom cross each other, so only a tiny one needs a close-up.
        let least_zoom = if tally.shortest > 1 { LEAST_ZOOM_OF_A_LEAPER } else { LEAST_ZOOM };
        let whole = tally.bounds;
        let zoom =
            f64::min(whole.width() as f64 / smaller.width() as f64, whole.height() as f64 / smaller.height() as f64);
        if zoom >= least_zoom {
            return Some(Self { walkers, close_up: Some(smaller.widened(SURROUND)), are_crowded: false });
        }
        let are_woven = tally.shortest > 1 && WOVEN_STEPS.contains(&tally.steps);
        are_woven.then_some(Self { walkers: [1, 2], close_up: None, are_crowded: tally.steps >= CROWDED_STEPS })
    }
}
