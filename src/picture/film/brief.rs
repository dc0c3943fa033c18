//! Tells the timeline what it needs to know of a walk and its picture.

use super::follow::{MAX_PAN, MAX_ZOOM};
use super::timeline::{Brief, Outline, Tracking};
use crate::board::Bounds;
use crate::picture::composition::Composition;
use crate::recipe::{FilmSettings, PictureSettings};
use crate::render::scene::View;
use crate::track::{KeptSteps, Segment, StepRuns};

/// A step shows in the whole picture if it has this many pixels a square.
const VISIBLE_SCALE: f64 = 4.0;
/// A step is truly about this much longer than its stride, which counts the larger of |dx| and |dy|.
const SLANT: f64 = 1.2;
/// A pull-back begins and ends gently, and so takes this much longer than at its top speed.
const EASING: f64 = 1.25;

pub fn brief(composition: &Composition, steps: &KeptSteps, settings: FilmSettings, outline: Option<Outline>) -> Brief {
    let track = composition.track;
    let picture = &composition.style.settings;
    let view = composition.frame.view;
    let has_head = super::action::has_head_mark(picture);
    let is_timed_by_all = outline.is_some() || settings.frames == Some(1);
    Brief {
        steps: track.tally.steps,
        shown: if is_timed_by_all { StepRuns::all(track.tally.steps) } else { shown_steps(composition, steps) },
        glides: has_head || (picture.layers.path && picture.dim > 0.0),
        least_visible_speed: (VISIBLE_SCALE / view.scale).powi(2),
        tracking: settings.zoom.map(|zoom| Tracking {
            top_speed: MAX_PAN * view.area.width() as f64 / (zoom * SLANT * track.ending.stride.max(1.0)),
            pull_back_frames: (EASING * (zoom / view.scale).ln() / MAX_ZOOM).max(0.0) as u64,
        }),
        outline,
    }
}

/// Those that enter the window and are not hidden.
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

/// Whether a step leaves ink in a view.
pub fn shows(settings: &PictureSettings, view: &View, Segment { from, to, .. }: Segment) -> bool {
    let from = if settings.layers.path { from } else { to };
    view.area.widened(-1).clip_line(view.pixel(from), view.pixel(to)).is_some()
}
