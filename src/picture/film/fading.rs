//! Fades the numbers and the grid as the camera pulls back from them.

use super::story::nearness_to_the_ending;
use super::timeline::{Act, Shot};
use crate::picture::composition::Composition;
use crate::picture::opacities::Opacities;
use crate::picture::text::labels::{LEGIBLE_SIZE, text_size};
use crate::render::scene::View;

/// The text size, in pixels, below which numbers begin to fade. A story lowers it if its close-ups have smaller
/// numbers.
const UNFADED_SIZE: f64 = 10.5;
/// The scales, in pixels a square, at which the grid is invisible and at which it is opaque.
const GRID_SCALES: [f64; 2] = [8.0, 22.0];
/// The most opacity that numbers lose in one frame under a moving camera, except in a story. They begin to fade earlier
/// if they must.
const FADE_PER_FRAME: f64 = 0.05;
/// The share of brightness that lines lose in a frame with numbers that the final still lacks, so that the picture's
/// brightness stays level.
const BESIDE_NUMBERS: f64 = 0.2;
/// The share of a story's pull-back, from its start, over which the numbers of the opening close-up fade out.
const FADING_SHARE: f64 = 0.18;
/// The two degrees of nearness to a story's ending, from 0 to 1, between which its numbers fade in.
const NEARNESS_FOR_NUMBERS: [f64; 2] = [0.65, 1.0];
/// As a story leaves its opening, the grid's opacity is that of the numbers to this power, so the grid fades first. If
/// the two faded together, the picture's brightness would jump.
const GRID_HASTE: i32 = 3;

/// Returns the opacities of the numbers, the grid and the lines for each of `shots`, whose views are `views`. The
/// numbers and the grid are never fainter than in the final still.
pub fn opacities(composition: &Composition, shots: &[Shot], views: &[View], is_a_story: bool) -> Vec<Opacities> {
    let reader = &composition.pens.measures.reader;
    let still = composition.opacities;
    let asked = Opacities::asked(&composition.style.settings);
    let size_in = |view: &View| if asked.numbers > 0.0 || is_a_story { text_size(reader, view) } else { 0.0 };
    let sizes: Vec<f64> = views.iter().map(size_in).collect();
    // Numbers are fully opaque in a story's close-ups, provided that they can be read at all.
    let in_close_ups =
        shots.iter().zip(&sizes).filter(|(shot, _)| matches!(shot.act, Act::Opening(_) | Act::Ending(_)));
    let unfaded = in_close_ups.map(|(_, &size)| size).filter(|&size| size > LEGIBLE_SIZE).fold(UNFADED_SIZE, f64::min);

    let mut opacities = vec![still; shots.len()];
    for frame in (0..shots.len() - 1).rev().filter(|&frame| views[frame] != composition.frame.view) {
        let in_opening = if is_a_story { left_of_the_opening(shots[frame].act) } else { 0.0 };
        let in_close_up = in_opening.max(nearness_to_the_ending(shots[frame].act));
        let in_ending = share(nearness_to_the_ending(shots[frame].act), NEARNESS_FOR_NUMBERS);
        let mut numbers =
            asked.numbers.max(in_opening).max(in_ending).min(share(sizes[frame], [LEGIBLE_SIZE, unfaded]));
        if !is_a_story && frame > 0 && views[frame] != views[frame - 1] {
            numbers = numbers.min(opacities[frame + 1].numbers + FADE_PER_FRAME);
        }
        let grid = asked.grid.max(in_opening.powi(GRID_HASTE)).min(share(views[frame].scale, GRID_SCALES));
        opacities[frame] = Opacities {
            numbers: numbers.max(still.numbers),
            grid: grid.max(still.grid),
            lines: 1.0 - BESIDE_NUMBERS * (numbers.max(in_close_up) - still.numbers).max(0.0),
        };
    }
    opacities
}

fn left_of_the_opening(act: Act) -> f64 {
    match act {
        Act::Opening(_) | Act::Approach(_) => 1.0,
        Act::PullBack(part) => 1.0 - share(part, [0.0, FADING_SHARE]),
        Act::Dive(_) | Act::Ending(_) | Act::Return(_) | Act::Walk | Act::Track => 0.0,
    }
}

fn share(value: f64, [none, all]: [f64; 2]) -> f64 {
    ((value - none) / (all - none)).clamp(0.0, 1.0)
}
