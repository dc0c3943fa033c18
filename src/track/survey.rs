//! Measures how densely a walk's lines cover the board, and finds its detours through long-visited areas.
//!
//! The board is divided into square *patches*. A patch is *settled* once it has had a few visits, and a step's *age* is
//! the number of steps since the patch that it lands in was settled. *Old ground* is where the age is large. A *detour*
//! is a run of steps that travels far over old ground.

use super::{StepList, StepSet, Tally};
use crate::board::{Bounds, Point};
use std::ops::Range;

/// The least side, in squares, of the patches into which a survey divides the board.
const LEAST_PATCH_SIDE: u64 = 8;
/// The least side of the patches into which a survey divides the board, as a multiple of the mean length of a step.
const STEPS_PER_PATCH_SIDE: u64 = 4;
const MOST_PATCHES_ACROSS: u64 = 1024;

/// The quantile at which a walk's typical density is read, with its steps ordered by the number of visits to the patch
/// of the board that they land in, fewest first.
const DENSITY_QUANTILE: f64 = 0.4;

/// The number of visits after which a patch of the board is settled, and starts to age. One is not enough, as the first
/// visit may be a stray one.
const SETTLING_VISITS: u32 = 16;
/// A patch of the board is old ground, on which a step may be a detour, only if it was settled (had its first few
/// visits) more than this fraction of the walk's steps ago.
const DETOUR_AGE: f64 = 0.1;
/// A second lower bound on the age in steps of old ground, on which a step may be a detour: this factor, times the
/// walk's steps, times a patch's share of the walk's longer side. A walk that spirals outwards takes 4 such units to
/// cross a patch, which must not count as a detour.
const LAPS_OF_A_PATCH: f64 = 6.0;
/// The least width or height, in patches, that a visit to long-visited ground must span to be a detour. A shorter visit
/// is only a ragged edge.
const DETOUR_PATCHES: u64 = 4;
/// The greatest difference between the numbers of two successive steps on long-visited ground for which they belong to
/// the same detour.
const DETOUR_BREAK: u64 = 4;
/// The divisor that gives the age threshold for the steps that lead to a detour and back, from the threshold for the
/// detour itself. A step's age is the number of steps since the patch that it lands in had its first few visits.
const APPROACH_AGES: u32 = 3;
/// The greatest fraction of a walk's steps that may be detours over long-visited ground. If there are more, they are
/// normal for the walk, and none is reported.
const MOST_DETOURS: f64 = 0.008;

/// The least spacing between lines, in squares, that is reported for a walk whose steps mostly follow rows, columns and
/// diagonals. Such steps overlap, so however long they are, their lines get no denser.
const STRAIGHT_SPACING: f64 = 0.6;
/// The value that takes the place of [`STRAIGHT_SPACING`] if the steps follow just rows and columns, or just diagonals.
const SPACING_IN_TWO_DIRECTIONS: f64 = 0.9;
/// The least fraction of the steps that must follow rows, columns or diagonals for [`STRAIGHT_SPACING`] to apply.
const MOSTLY: f64 = 0.9;

/// A walk counts as a thin line if the patches of the board that it visits, laid in a row, would span the longer side
/// of its bounds at most this many times.
const THREAD_LENGTH: usize = 4;

/// A patch whose side is more than this fraction of the walk's is too large to follow the walk's outline.
const LARGE_PATCH: f64 = 0.25;
/// The approximate fraction of its bounding box that a round walk fills.
const FILLED_SHARE: f64 = 0.7;

/// The measurements of a walk from which a picture chooses how to draw its lines.
pub struct Survey {
    /// The typical distance between the walk's lines, in squares: the area covered for each unit of path length.
    pub spacing: f64,
    pub detours: Option<StepSet>,
    /// Whether the walk looks like one thin line from afar.
    pub is_a_thread: bool,
    /// Whether nearly all of the steps follow rows, columns or diagonals.
    pub is_straight: bool,
}

#[derive(Clone, Copy, Default)]
struct Patch {
    visits: u32,
    settled_at: u32,
}

impl Survey {
    /// Surveys a walk of fewer than 2^32 steps, all of which must be in `list`. If `retraces` is true, the walk goes
    /// back over its own lines, so steps to squares that were already visited are ignored.
    pub fn new(tally: &Tally, list: &StepList, retraces: bool) -> Self {
        let bounds = tally.bounds;
        let stride = tally.stride();
        let least_side = LEAST_PATCH_SIDE.max(bounds.longer_side() / MOST_PATCHES_ACROSS);
        let zoom = least_side.max(STEPS_PER_PATCH_SIDE * stride as u64).next_power_of_two().ilog2();
        let columns = (bounds.width() >> zoom) as usize + 1;
        let rows = (bounds.height() >> zoom) as usize + 1;
        let patch_index = |square: Point| {
            let Point { x, y } = square - bounds.min;
            (y as usize >> zoom) * columns + (x as usize >> zoom)
        };
        let mut patches = vec![Patch::default(); columns * rows];
        let mut detours = DetourFinder::new(DETOUR_PATCHES << zoom);
        let patch_side = (1u64 << zoom) as f64;
        let patch_share = patch_side / bounds.longer_side() as f64;
        let age = (DETOUR_AGE.max(LAPS_OF_A_PATCH * patch_share) * tally.steps as f64) as u32;
        let mut is_new = tally.first_visits();
        let mut inked_steps = 0;
        let approach_age = age / APPROACH_AGES;
        list.for_each(0..tally.steps, Bounds::EVERYWHERE, |segment| {
            if retraces && !is_new(segment.to) {
                return;
            }
            inked_steps += 1;
            let step = segment.step as u32;
            let patch = &mut patches[patch_index(segment.to)];
            patch.visits += 1;
            patch.settled_at = if patch.visits <= SETTLING_VISITS { step } else { patch.settled_at };
            if step - patch.settled_at > approach_age {
                detours.add(segment.step, segment.from, segment.to, step - patch.settled_at > age);
            }
        });
        let (detours, deep_steps) = detours.finish();
        let mut spacing = patch_side.powi(2) / (usual_visits(&patches, inked_steps) * stride.max(1.0));
        let are_rare = (1..=(MOST_DETOURS * tally.steps as f64) as u64).contains(&deep_steps);
        // A patch may be larger than the whole walk. Long steps seldom reach the corners of its bounds.
        let filled_share = if patch_share > LARGE_PATCH { FILLED_SHARE } else { 1.0 };
        let most_spacing = filled_share * bounds.longer_side().pow(2) as f64 / (inked_steps as f64 * stride).max(1.0);
        spacing = spacing.min(most_spacing);
        let Directions { along_the_axes, diagonal } = Directions::new(list, tally.steps);
        let is_straight = along_the_axes + diagonal >= MOSTLY;
        if is_straight {
            let has_two_directions = along_the_axes.max(diagonal) >= MOSTLY;
            spacing = spacing.max(if has_two_directions { SPACING_IN_TWO_DIRECTIONS } else { STRAIGHT_SPACING });
        }
        let visited_patches = patches.iter().filter(|patch| patch.visits > 0).count();
        // A walk of very long steps may span only a few patches. It could then fill them all and still pass for a line.
        let span = columns.max(rows);
        let is_a_thread = span > 2 * THREAD_LENGTH && visited_patches <= THREAD_LENGTH * span;
        Self { spacing, is_a_thread, is_straight, detours: are_rare.then_some(detours) }
    }

    /// Estimates a survey from the walk's totals alone, without reading its steps. It finds no detours.
    pub fn rough(tally: &Tally) -> Self {
        let ground = FILLED_SHARE * tally.bounds.width() as f64 * tally.bounds.height() as f64;
        Self { spacing: ground / tally.travel.max(1) as f64, detours: None, is_a_thread: false, is_straight: false }
    }
}

/// The fractions of a walk's steps that go in the directions of a rook and of a bishop.
pub struct Directions {
    pub along_the_axes: f64,
    pub diagonal: f64,
}

impl Directions {
    /// Estimates the fractions from a sample of the last of the first `steps` steps.
    pub fn new(list: &StepList, steps: u64) -> Self {
        const SAMPLE: u64 = 1 << 14;
        let sampled = steps.min(SAMPLE);
        let (mut along_the_axes, mut diagonal) = (0, 0);
        list.for_each(steps - sampled..steps, Bounds::EVERYWHERE, |segment| {
            let Point { x, y } = segment.to - segment.from;
            along_the_axes += u64::from(x == 0 || y == 0);
            diagonal += u64::from(x != 0 && x.abs() == y.abs());
        });
        let share = |count: u64| count as f64 / sampled.max(1) as f64;
        Self { along_the_axes: share(along_the_axes), diagonal: share(diagonal) }
    }
}

/// Finds a walk's detours. It groups the steps that land in long-visited areas into stretches called excursions, and
/// keeps those that travel far over the oldest of those areas.
struct DetourFinder {
    least_side: u64,
    detours: StepSet,
    /// The number of detour steps on long-visited ground. Those of each detour are counted from the step at which it
    /// has gone far enough to be one.
    deep_steps: u64,
    /// The latest stretch of steps through long-visited areas, which may be a detour.
    excursion: Range<u64>,
    /// Whether the latest excursion has gone far enough to be a detour.
    is_a_detour: bool,
    /// The latest step on long-visited ground, and the bounds of the unbroken stay there that it belongs to.
    visit: Option<(u64, Bounds)>,
}

impl DetourFinder {
    fn new(least_side: u64) -> Self {
        Self {
            least_side,
            detours: StepSet::default(),
            deep_steps: 0,
            excursion: 0..0,
            is_a_detour: false,
            visit: None,
        }
    }

    /// Adds a step that lands in a long-visited area to the current excursion, or starts a new one after a gap. Only
    /// steps for which `is_on_old_ground` is true can make the excursion a detour.
    #[cold]
    fn add(&mut self, step: u64, from: Point, to: Point, is_on_old_ground: bool) {
        if step >= self.excursion.end + DETOUR_BREAK {
            self.end_the_excursion();
            self.excursion.start = step;
        }
        self.excursion.end = step + 1;
        if !is_on_old_ground {
            return;
        }
        let bounds = match self.visit {
            Some((last, bounds)) if step - last <= DETOUR_BREAK => bounds.including(to),
            _ => Bounds::at(from).including(to),
        };
        self.visit = Some((step, bounds));
        self.is_a_detour |= bounds.longer_side() >= self.least_side;
        self.deep_steps += u64::from(self.is_a_detour);
    }

    fn end_the_excursion(&mut self) {
        if std::mem::take(&mut self.is_a_detour) {
            for step in self.excursion.clone() {
                self.detours.insert(step);
            }
        }
    }

    /// Returns the steps of the detours, and the final value of `deep_steps`, which counts those on long-visited
    /// ground.
    fn finish(mut self) -> (StepSet, u64) {
        self.end_the_excursion();
        (self.detours, self.deep_steps)
    }
}

fn usual_visits(patches: &[Patch], steps: u64) -> f64 {
    let mut visits: Vec<u32> = patches.iter().map(|patch| patch.visits).filter(|&visits| visits > 0).collect();
    visits.sort_unstable();
    let mut steps_so_far = 0.0;
    let usual = visits.into_iter().map(f64::from).find(|visits| {
        steps_so_far += visits;
        steps_so_far >= DENSITY_QUANTILE * steps as f64
    });
    usual.unwrap_or(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::track::tests::{SPIRAL, track_of};

    #[test]
    fn a_straight_line_is_a_thread_and_a_tangle_of_long_steps_is_not() {
        let is_a_thread = |squares: Vec<Point>| {
            let track = track_of(&squares);
            Survey::new(&track.tally, track.path.lines().unwrap(), false).is_a_thread
        };
        assert!(is_a_thread((1..2000).map(|x| Point::new(x, x)).collect()));
        assert!(!is_a_thread((1..2000).map(|step| Point::new(step * 389 % 1000, step * 613 % 997)).collect()));
    }

    #[test]
    fn only_the_way_back_through_old_ground_is_a_detour() {
        let spiral = (1..200 * 200).map(|index| SPIRAL.numbering.point(index));
        let way_back = (0..100).rev().map(|x| Point::new(x, 0));
        let track = track_of(&spiral.chain(way_back).collect::<Vec<_>>());
        let survey = Survey::new(&track.tally, track.path.lines().unwrap(), false);
        let detours = survey.detours.unwrap();
        assert!((survey.spacing - 1.0).abs() < 0.05, "{}", survey.spacing);
        assert!((90..=101).contains(&detours.count()));
        assert!(detours.contains(track.tally.steps));
    }
}
