//! What is kept of a walk: its tally, and its steps or an overview of them. It knows no rule.

pub mod facts;
mod overview;
mod recorder;
mod step_runs;
mod step_set;
mod steps;
mod survey;
mod tally;
mod visited;

pub use overview::{Overview, Resolution};
pub use recorder::{Keep, LISTED_STEPS, Recorder};
pub use step_runs::StepRuns;
pub use step_set::StepSet;
pub use steps::{Block, MoveCode, Segment, StepList};
pub use survey::Survey;
pub use tally::{Record, Tally};
pub use visited::{UnvisitedSearch, Visited};

use crate::board::{Board, Bounds, Extent, Point};

/// Why a walk cannot go on.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    /// With the blockers.
    Trapped(Vec<Point>),
    /// With the reason.
    GaveUp(String),
}

pub enum Path {
    None,
    Steps(StepList),
    Overview(Overview),
}

impl Path {
    /// The finest detail that is left is 2^zoom squares across.
    pub fn zoom(&self) -> u32 {
        match self {
            Self::None | Self::Steps(_) => 0,
            Self::Overview(overview) => overview.zoom,
        }
    }

    pub fn steps(&self) -> Option<&StepList> {
        match self {
            Self::Steps(list) => Some(list),
            Self::None | Self::Overview(_) => None,
        }
    }
}

/// A finished walk.
pub struct Track {
    pub tally: Tally,
    pub path: Path,
    pub stop: Option<Stop>,
    pub ending: Moment,
    /// As it was before the first step.
    pub unvisited_search: UnvisitedSearch,
}

/// What there is to mark after some of the steps, or after all.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub board: Board,
    pub steps: u64,
    pub start: Point,
    pub last: Point,
    pub bounds: Bounds,
    pub extent: Extent,
    /// The mean length of a step, counted as the larger of its |dx| and |dy|.
    pub stride: f64,
    /// The smallest unvisited square.
    pub unvisited: Option<Point>,
    /// Whether that is among only some of the squares.
    pub is_unvisited_filtered: bool,
    /// Present only where the steps differ in length.
    pub longest: Option<Record>,
    pub largest_change: Option<Record>,
    /// Present once the walk is trapped.
    pub blockers: Option<Vec<Point>>,
}

impl Moment {
    fn new(tally: &Tally, search: &mut UnvisitedSearch, stop: Option<&Stop>) -> Self {
        Self {
            board: tally.board,
            steps: tally.steps,
            start: tally.start,
            last: tally.last,
            bounds: tally.bounds,
            extent: tally.extent(),
            stride: tally.stride(),
            unvisited: search.smallest(&tally.visited),
            is_unvisited_filtered: search.is_filtered(),
            longest: tally.longest.filter(|longest| longest.size > tally.shortest),
            largest_change: tally.largest_change,
            blockers: match stop {
                Some(Stop::Trapped(blockers)) => Some(blockers.clone()),
                Some(Stop::GaveUp(_)) | None => None,
            },
        }
    }

    /// Whether its steps cross much of the walk, so that each covers many others.
    pub fn has_long_steps(&self) -> bool {
        const LEAST_STRIDE: f64 = 5.0;
        const STRIDES_ACROSS: f64 = 30.0;
        self.stride >= LEAST_STRIDE && STRIDES_ACROSS * self.stride >= self.bounds.longer_side() as f64
    }

    pub fn is_trapped(&self) -> bool {
        self.blockers.is_some()
    }
}

impl Track {
    pub fn new(recorder: Recorder, stop: Option<Stop>, unvisited_search: UnvisitedSearch) -> Self {
        let (tally, path) = recorder.finish();
        let ending = Moment::new(&tally, &mut unvisited_search.clone(), stop.as_ref());
        Self { tally, path, stop, ending, unvisited_search }
    }

    /// Each step that was kept.
    pub fn segments(&self) -> impl Iterator<Item = Segment> + '_ {
        let blocks =
            self.path.steps().into_iter().flat_map(|list| list.blocks(0..self.tally.steps, Bounds::EVERYWHERE));
        blocks.flat_map(Block::segments)
    }

    /// The overview that would have been kept in place of its list, if one would.
    pub fn overview(&self, keep: Keep) -> Option<Path> {
        let Keep::Shrinking(resolution) = keep else { return None };
        let Tally { board, start, steps, bounds, .. } = self.tally;
        let list = self.path.steps().filter(|_| steps >= LISTED_STEPS && resolution.zoom(bounds) > 0)?;
        let mut recorder = Recorder::new(board, start, keep, &[]);
        list.replay(0..steps, |squares| recorder.add(squares));
        Some(recorder.finish().1)
    }

    /// Goes through the walk again from its start. The whole step list must have been kept.
    pub fn replay(&self) -> Replay<'_> {
        let tally = Tally::new(self.tally.board, self.tally.start, &[]);
        Replay { track: self, tally, unvisited_search: self.unvisited_search.clone() }
    }
}

pub struct Replay<'a> {
    track: &'a Track,
    pub tally: Tally,
    unvisited_search: UnvisitedSearch,
}

impl Replay<'_> {
    /// Moves on to the moment after this many steps.
    pub fn advance_to(&mut self, steps: u64) -> Moment {
        if let Some(list) = self.track.path.steps() {
            list.replay(self.tally.steps..steps, |squares| self.tally.add(squares));
        }
        if steps == self.track.tally.steps {
            return self.track.ending.clone();
        }
        Moment::new(&self.tally, &mut self.unvisited_search, None)
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::board::Numbering;

    pub const SPIRAL: Board = Board { numbering: Numbering::Spiral, first: 1 };

    /// A walk from the origin with mostly short steps, and now and then a long one.
    pub fn wandering(steps: usize) -> Vec<Point> {
        let mut seed = 1u64;
        let mut here = Point::ORIGIN;
        let next = |_| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let reach = if seed >> 58 == 0 { 40 } else { 2 };
            let distance = |shift: u32| (seed >> shift) as u16 as i32 % (2 * reach + 1) - reach;
            here = here + Point::new(distance(20), distance(36));
            here
        };
        (0..steps).map(next).collect()
    }

    pub fn track_of(squares: &[Point]) -> Track {
        let mut recorder = Recorder::new(SPIRAL, Point::ORIGIN, Keep::Steps, &[]);
        recorder.add(squares);
        Track::new(recorder, None, UnvisitedSearch::new(SPIRAL, None, u64::MAX))
    }

    #[test]
    fn a_replay_passes_through_the_ending_of_each_prefix() {
        let squares = wandering(500);
        let track = track_of(&squares);
        let mut replay = track.replay();
        for steps in [0, 1, 63, 64, 65, 499, 500] {
            assert_eq!(replay.advance_to(steps as u64), track_of(&squares[..steps]).ending);
        }
    }
}
