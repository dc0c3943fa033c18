//! Takes in the squares of a walk, and keeps as much of them as the outputs need.

use super::kept_steps::Turns;
use super::{Formation, Heads, KeptSteps, Overview, Path, Resolution, StepList, SumPlan, Tally};
use crate::base::packed_list::PackedList;
use crate::base::push_frugally;
use crate::board::{Bounds, Point};

/// How much of a run must be stored for the requested outputs.
#[derive(Clone, Debug, PartialEq)]
pub enum Keep {
    Nothing,
    /// Every step. For a placement or a filling, the contents of each square are kept too.
    Steps,
    /// The occupied squares and their contents, but no list of steps. This is enough for most still pictures of a
    /// placement, a filling or a board.
    Cells(CellNeeds),
    /// Every step at first. Once a single walker's walk is long, later steps are kept only if they are in or near this
    /// area.
    StepsWithin(Bounds),
    /// Every step at first. Once a single walker's walk is long, and wide enough to need downsampling, only a
    /// downsampled map of this resolution.
    Shrinking(Resolution),
}

/// What a still picture needs to know about the pieces of a placement.
#[derive(Clone, Debug, PartialEq)]
pub struct CellNeeds {
    /// Whether the picture needs the step that placed each piece, as well as its walker.
    pub steps: bool,
    /// How the pieces may be downsampled, or `None` if the picture needs every square.
    pub sums: Option<SumPlan>,
}

/// The step counts that decide when a full list of steps is replaced with a smaller form.
#[derive(Clone, Copy)]
struct Thresholds {
    listed_steps: u64,
    /// During a run, the downsampled map is extended, and the path changes form, only at multiples of this many steps.
    /// So the result does not depend on the size of the chunks in which the squares arrive.
    interval: u64,
}

/// The number of steps from which a walk's full list of steps may be replaced with a smaller form. A list of a single
/// walker's short moves takes under two bytes for each.
pub const LISTED_STEPS: u64 = 1 << 25;

const DEFAULT_THRESHOLDS: Thresholds = Thresholds { listed_steps: LISTED_STEPS, interval: 1 << 14 };

/// Receives a run's steps, updates its [`Tally`], and stores as much of the path as a [`Keep`] asks for.
pub struct Recorder {
    pub tally: Tally,
    path: Path,
    keep: Keep,
    thresholds: Thresholds,
    /// The squares of the latest steps, which have yet to be added to the downsampled map.
    waiting: Vec<Point>,
    heads: Heads,
}

impl Recorder {
    /// Creates a recorder that adds to a fresh `tally`.
    pub fn new(tally: Tally, keep: Keep) -> Self {
        let Tally { formation, start, .. } = tally;
        let path = match keep {
            Keep::Nothing | Keep::Cells(_) => Path::None,
            Keep::Steps | Keep::StepsWithin(_) | Keep::Shrinking(_) => {
                let turns = match formation {
                    Formation::Chain => Turns::InRotation(tally.walkers()),
                    Formation::Team(_) | Formation::TeamApart(_) => Turns::Listed(vec![formation.first_walker()]),
                };
                Path::Whole(KeptSteps { list: StepList::new(start), turns, values: PackedList::default() })
            }
        };
        Self {
            tally,
            path,
            keep,
            thresholds: DEFAULT_THRESHOLDS,
            waiting: Vec::new(),
            heads: Heads::new(formation, start),
        }
    }

    /// Records the steps that reach `squares`. `walkers` has the walker of each step, or is empty if there is only one.
    pub fn add(&mut self, mut squares: &[Point], mut walkers: &[u16]) {
        let interval = self.thresholds.interval;
        while !squares.is_empty() {
            let left_in_interval = interval - self.tally.steps % interval;
            let (now, later) = squares.split_at(squares.len().min(left_in_interval as usize));
            let walkers = walkers.split_off(..now.len()).unwrap_or_default();
            self.tally.add(now, walkers);
            match &mut self.path {
                Path::None => {}
                Path::Whole(KeptSteps { list, turns: Turns::Listed(turns), .. }) => {
                    for (&square, &walker) in now.iter().zip(walkers) {
                        list.push_apart(self.heads.move_to(walker, square), square);
                        push_frugally(turns, walker);
                    }
                }
                Path::Whole(KeptSteps { list, .. }) | Path::Lines(list) => list.extend(now),
                Path::Overview(_) => self.waiting.extend_from_slice(now),
            }
            if self.tally.steps.is_multiple_of(interval) {
                self.catch_up();
                self.shrink_if_due();
            }
            squares = later;
        }
    }

    /// Stores the values that the next steps of a filling wrote, if the steps are being kept. The first call begins
    /// with step 0.
    pub fn add_values(&mut self, values: &[i64]) {
        if let Path::Whole(steps) = &mut self.path {
            values.iter().for_each(|&value| steps.values.push(value));
        }
    }

    fn catch_up(&mut self) {
        if let Path::Overview(overview) = &mut self.path {
            overview.extend(&self.waiting, self.tally.bounds);
            self.waiting.clear();
        }
    }

    fn shrink_if_due(&mut self) {
        // Only a single path can be kept in part.
        if self.tally.steps < self.thresholds.listed_steps || self.tally.walkers() > 1 {
            return;
        }
        let Path::Whole(KeptSteps { list, .. }) = &mut self.path else { return };
        let bounds = self.tally.bounds;
        match self.keep {
            Keep::StepsWithin(window) => {
                let mut list = std::mem::replace(list, StepList::new(self.tally.start));
                list.keep_only_within(window);
                self.path = Path::Lines(list);
            }
            Keep::Shrinking(resolution) if resolution.zoom(bounds) > 0 => {
                let mut overview = Overview::new(self.tally.start, resolution);
                list.replay(0..self.tally.steps, |squares| overview.extend(squares, bounds));
                self.path = Path::Overview(overview.into());
            }
            _ => {}
        }
    }

    pub(super) fn finish(mut self) -> (Tally, Path) {
        self.catch_up();
        (self.tally, self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::track::tests::{SPIRAL, wandering};
    use std::collections::BTreeMap;

    /// Returns the zoom of the overview of a walk, and the latest step in each of its cells.
    fn overview_of(squares: &[Point], chunk: usize) -> (u32, BTreeMap<Point, u64>) {
        let mut recorder = Recorder::new(
            Tally::for_paths(SPIRAL, Point::ORIGIN, Formation::Chain, &[]),
            Keep::Shrinking(Resolution::CellsAcross(100)),
        );
        recorder.thresholds = Thresholds { listed_steps: 1000, interval: 250 };
        squares.chunks(chunk).for_each(|chunk| recorder.add(chunk, &[]));
        let (_, Path::Overview(overview)) = recorder.finish() else { panic!("the list was kept") };
        let mut cells = BTreeMap::new();
        for y in -200..200 {
            overview.for_each_in_row(y, -200..=200, |x, step| _ = cells.insert(Point::new(x, y), step));
        }
        (overview.zoom, cells)
    }

    #[test]
    fn an_overview_has_a_step_at_least_as_late_as_each_that_lands_in_a_cell() {
        let squares = wandering(80_000);
        let (zoom, cells) = overview_of(&squares, 777);
        for (step, square) in (1u64..).zip(&squares) {
            // Past 2^16 steps the lowest bit is lost.
            assert!(cells[&Point::new(square.x >> zoom, square.y >> zoom)] + 1 >= step);
        }
        assert!(zoom > 0);
        assert!(cells.values().all(|&step| step <= 80_000));
    }
}
