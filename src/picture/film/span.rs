//! `color-span = "so-far"`: spreads the colours over the steps that a frame shows.

use super::brief::shows;
use crate::board::Bounds;
use crate::picture::composition::Composition;
use crate::render::scene::{Channel, PixelRect, View};
use crate::track::{KeptSteps, Moment, StepRuns};

/// The least number of steps that the colours are spread over, unless the whole walk is shorter. The first few steps
/// thus keep their colours.
const LEAST_SPAN: f64 = 4.0;

/// Returns a colouring that spreads all the colours over the steps made so far that `view` shows. Each colour gets the
/// same share of those steps as it has of the whole walk in the still.
pub fn so_far(composition: &Composition, steps: &KeptSteps, view: &View, moment: &Moment, progress: f64) -> Channel {
    let total = composition.track.tally.steps;
    let in_view = steps_in_view(composition, steps, view, moment);
    let span = (in_view.count() as f64 + progress.fract()).max(LEAST_SPAN.min(total as f64));
    let whole = &composition.ramps.full;
    let last_step_of = |level: usize| {
        let share = (whole.last_step_of(level, total) as f64 - 0.5) / (total - 1).max(1) as f64;
        in_view.nth((share * (span - 1.0)) as u64)
    };
    Channel::Spanned {
        first_step: in_view.nth(0),
        last_steps: (0..whole.colours.len() - 1).map(last_step_of).collect(),
    }
}

/// Returns the steps so far that `view` shows. A picture with a window counts all steps, since it keeps the colours of
/// the whole walk.
fn steps_in_view(Composition { style, .. }: &Composition, steps: &KeptSteps, view: &View, moment: &Moment) -> StepRuns {
    let is_all = style.settings.window.is_some() || holds(view, moment.bounds);
    if is_all {
        return StepRuns::all(moment.steps);
    }
    let mut runs = StepRuns::default();
    for block in steps.list.blocks(0..moment.steps, view.squares().widened(1)) {
        if holds(view, block.bounds) {
            runs.add(block.steps_before + 1, block.codes.len() as u64);
        } else {
            block
                .segments()
                .filter(|&segment| shows(&style.settings, view, segment))
                .for_each(|step| runs.add(step.step, 1));
        }
    }
    runs
}

fn holds(view: &View, squares: Bounds) -> bool {
    squares.corners().into_iter().all(|corner| PixelRect::around(view.pixel(corner), 0.5).meets(view.area))
}
