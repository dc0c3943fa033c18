//! Collects the facts about a walk and its picture that the timeline needs.

use super::follow::{HEAD_ROOM, MAX_PAN, MAX_ZOOM};
use super::timeline::{Brief, MOST_TRACKING_FRAMES, Outline, Tracking};
use crate::board::Bounds;
use crate::picture::composition::Composition;
use crate::picture::pens::SLANT;
use crate::recipe::{Camera, FilmSettings, PictureSettings};
use crate::render::scene::View;
use crate::track::{KeptSteps, Segment, StepRuns};
use std::ops::RangeInclusive;

/// The least scale, in pixels a square, at which a single step can be seen.
const VISIBLE_SCALE: f64 = 4.0;
/// The factor by which easing in and out makes a pull-back longer than it would be at top speed.
const EASING: f64 = 1.25;
/// The numbers of steps of a wandering walk for which a growing camera keeps an even pace. A longer walk must speed up.
const WANDERING_STEPS: RangeInclusive<u64> = 150..=10_000;

pub fn brief(composition: &Composition, steps: &KeptSteps, settings: FilmSettings, outline: Option<Outline>) -> Brief {
    let track = composition.track;
    let picture = &composition.style.settings;
    let view = composition.frame.view;
    let has_head = super::action::has_head_mark(picture);
    let is_timed_by_all = outline.is_some() || settings.frames == Some(1);
    let is_roaming = settings.camera == Camera::Follow && settings.zoom.is_none() && settings.pace.is_none();
    let is_short_and_sparse = composition.pens.measures.is_sparse() && WANDERING_STEPS.contains(&track.tally.steps);
    let grows_evenly =
        settings.camera == Camera::Grow && settings.pace.is_none() && picture.layers.path && is_short_and_sparse;
    let roaming_frames = if is_roaming { roaming_frames(steps, &view) } else { None };
    Brief {
        steps: track.tally.steps,
        shown: if is_timed_by_all { StepRuns::all(track.tally.steps) } else { shown_steps(composition, steps) },
        glides: has_head || (picture.layers.path && picture.dim > 0.0),
        least_visible_speed: (VISIBLE_SCALE / view.scale).powi(2),
        tracking: settings.zoom.map(|zoom| Tracking {
            top_speed: MAX_PAN * view.area.width() as f64 / (zoom * SLANT * track.ending.stride.max(1.0)),
            pull_back_frames: (EASING * (zoom / view.scale).ln() / MAX_ZOOM).max(0.0) as u64,
        }),
        roaming_frames,
        wanders: grows_evenly || roaming_frames.is_some(),
        outline,
    }
}

/// Returns the number of frames that a camera needs to follow the walker at the preferred zoom, capped at
/// `MOST_TRACKING_FRAMES`. Returns `None` if even the least acceptable zoom needs more than that, as it does for a walk
/// that circles its start.
fn roaming_frames(steps: &KeptSteps, whole: &View) -> Option<u64> {
    /// The preferred zoom and the least acceptable zoom, as multiples of the whole picture's scale.
    const ZOOMS: [f64; 2] = [5.0, 2.0];
    let width = whole.area.width() as f64;
    let [wanted, least] = ZOOMS.map(|zoom| {
        // The camera has to move only when the head has left the middle of its view.
        let mut aim = whole.pixel(steps.list.step_zero().to);
        let mut travel = 0.0;
        for segment in steps.segments() {
            let head = whole.pixel(segment.to);
            let distance = zoom * (head - aim).length();
            if distance > HEAD_ROOM * width {
                travel += distance;
                aim = head;
            }
        }
        (travel / (MAX_PAN * width)) as u64
    });
    (least <= MOST_TRACKING_FRAMES).then_some(wanted.min(MOST_TRACKING_FRAMES))
}

/// Returns the steps that change the picture: those that are not hidden and, in a picture with a window and no insets,
/// that enter the window.
fn shown_steps(composition: &Composition, steps: &KeptSteps) -> StepRuns {
    let track = composition.track;
    let settings = &composition.style.settings;
    let view = &composition.frame.view;
    let lit = if settings.dim == 0.0 { composition.lit() } else { None };
    let lit = match (lit, &composition.pens.measures.on_board.shown) {
        (Some(lit), Some(shown)) => Some(lit.intersection(shown).into()),
        (lit, shown) => lit.or(shown.clone()),
    };
    let is_cropped = settings.window.is_some() && settings.insets.is_empty();
    if !is_cropped && lit.is_none() {
        return StepRuns::all(track.tally.steps);
    }
    let mut shown = StepRuns::default();
    let area = if is_cropped { view.squares().widened(1) } else { Bounds::EVERYWHERE };
    steps.list.for_each(0..track.tally.steps, area, |segment| {
        if lit.as_ref().is_none_or(|lit| lit.contains(segment.step)) && (!is_cropped || shows(settings, view, segment))
        {
            shown.add(segment.step, 1);
        }
    });
    shown
}

/// Returns whether a step's line enters `view` or, if no path is drawn, whether the step ends within it.
pub fn shows(settings: &PictureSettings, view: &View, Segment { from, to, .. }: Segment) -> bool {
    let from = if settings.layers.path { from } else { to };
    view.area.widened(-1).clip_line(view.pixel(from), view.pixel(to)).is_some()
}
