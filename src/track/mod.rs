//! What is recorded of a walk: its running totals, and its steps or a downsampled map of them. Nothing here knows a
//! rule.

mod cell_sums;
mod drift;
mod excerpt;
pub mod facts;
mod kept_steps;
mod overview;
mod recorder;
mod step_runs;
mod step_set;
mod steps;
mod stop;
mod survey;
mod tally;
mod team;
mod values;
mod visited;

pub use cell_sums::{CellSums, SumPlan};
pub use drift::Drift;
pub use kept_steps::KeptSteps;
pub use overview::{Overview, Resolution};
pub use recorder::{CellNeeds, Keep, LISTED_STEPS, Recorder};
pub use step_runs::StepRuns;
pub use step_set::StepSet;
pub use steps::{MoveCode, Segment, StepBlock, StepList};
pub use stop::{GiveUp, Stop, Trap, ValueLimit};
pub use survey::{Directions, Survey};
pub use tally::{Record, Tally};
pub use team::{Dropout, Formation, Heads, MAX_WALKERS, Member, Turn};
pub use values::WrittenValues;
pub use visited::{FAILURES_PER_STEP, SearchScope, SquareFilter, UnvisitedSearch, Visited};

use crate::base::budget::{Budget, StopSignal, WORK_FOR_A_FACT};
use crate::base::error::{Error, Result};
use crate::board::{Board, Bounds, Hull, Point};

/// The form in which a run's steps have been stored.
pub enum Path {
    None,
    Whole(KeptSteps),
    /// A list of steps that is only for drawing: those steps of a long walk that are near a window, or the line through
    /// the points of a graph.
    Lines(StepList),
    Overview(Box<Overview>),
}

impl Path {
    /// Returns how far the path has been downsampled: its finest detail is 2^zoom squares across.
    pub fn zoom(&self) -> u32 {
        match self {
            Self::None | Self::Whole(_) | Self::Lines(_) => 0,
            Self::Overview(overview) => overview.zoom,
        }
    }

    /// Returns the steps that can be drawn as lines, which may be only some of the walk's.
    pub fn lines(&self) -> Option<&StepList> {
        match self {
            Self::Whole(KeptSteps { list, .. }) | Self::Lines(list) => Some(list),
            Self::None | Self::Overview(_) => None,
        }
    }
}

/// The record of a finished run: its totals, its stored steps and its final state.
pub struct Track {
    pub tally: Tally,
    pub path: Path,
    pub ending: Moment,
    /// The search for the smallest unvisited square, as it was before the first step.
    pub unvisited_search: UnvisitedSearch,
}

/// The state of a run after some number of steps, with everything that a picture may mark.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub board: Board,
    pub steps: u64,
    pub start: Point,
    pub last: Point,
    pub bounds: Bounds,
    pub hull: Hull,
    /// The mean length of a step, with each step counted as the larger of its |dx| and |dy|.
    pub stride: f64,
    /// The lowest-numbered unvisited square, if the search found one.
    pub unvisited: Option<Point>,
    pub unvisited_scope: SearchScope,
    /// The longest step so far, or `None` if there are no moves or they all have the same length.
    pub longest: Option<Record>,
    pub largest_change: Option<Record>,
    /// Why the run stopped. It is `None` before the end, and if the run simply made all the steps that were asked for.
    pub stop: Option<Stop>,
    /// The number of rays (straight lines of squares) that the last search followed to its limit, and that might hold
    /// the next square further out. It is 0 before the end of the run.
    pub open_rays: u64,
    /// Whether the board is finite, and the path of a single walker has visited each of its squares exactly once.
    pub is_a_tour: bool,
    pub formation: Formation,
    /// The state of each walker. The list is empty if there is only one walker.
    pub members: Vec<Member>,
}

impl Moment {
    fn new(tally: &Tally, unvisited: Option<Point>, unvisited_scope: SearchScope, stop: Option<&Stop>) -> Self {
        let records = tally.records.unwrap_or_default();
        Self {
            board: tally.board,
            steps: tally.steps,
            start: tally.start,
            last: tally.last,
            bounds: tally.bounds,
            hull: tally.hull(),
            stride: tally.stride(),
            unvisited,
            unvisited_scope,
            longest: records.longest.filter(|longest| longest.size > tally.shortest),
            largest_change: records.largest_change,
            stop: stop.cloned(),
            open_rays: 0,
            is_a_tour: tally.records.is_some() && tally.walkers() == 1 && tally.covers_the_board(),
            formation: tally.formation,
            members: tally.members.clone(),
        }
    }

    /// Returns whether a typical step crosses much of the walk's extent, so that its line covers many other lines.
    pub fn has_long_steps(&self) -> bool {
        const LEAST_STRIDE: f64 = 5.0;
        const STRIDES_ACROSS: f64 = 30.0;
        self.stride >= LEAST_STRIDE && STRIDES_ACROSS * self.stride >= self.bounds.longer_side() as f64
    }

    /// Returns whether the walk has more than two steps for each square of its bounds, and thus goes over the same ground
    /// again and again.
    pub fn covers_its_ground_again(&self) -> bool {
        const STEPS_PER_SQUARE: u64 = 2;
        self.steps > STEPS_PER_SQUARE * self.bounds.area()
    }

    /// Returns the start square of each walker that is on the board so far, in order. A shared start is listed once.
    pub fn starts(&self) -> Vec<Point> {
        let later = self.members.iter().take(self.formation.first_move().min(self.steps + 1) as usize).skip(1);
        [self.start].into_iter().chain(later.map(|member| member.start)).collect()
    }

    pub fn walkers(&self) -> u16 {
        self.members.len().max(1) as u16
    }

    /// Returns the 1-based walkers that have made a step or placed a piece, in order. A lone walker is always included.
    pub fn walkers_with_steps(&self) -> Vec<u16> {
        let has_steps = |walker: &u16| {
            let member = self.members.get(usize::from(walker - 1));
            member.is_none_or(|member| member.last_step > 0) || (*walker == 1 && !self.formation.is_a_team())
        };
        (1..=self.walkers()).filter(has_steps).collect()
    }

    /// Returns the square on which each walker stands.
    pub fn ends(&self) -> Vec<Point> {
        if self.members.is_empty() { vec![self.last] } else { self.members.iter().map(|member| member.last).collect() }
    }

    /// Returns the trap in which the walk has ended. For a team it is that of the last walker to be trapped.
    pub fn trap(&self) -> Option<&Trap> {
        match &self.stop {
            Some(Stop::Trapped(trap)) => Some(trap),
            _ => None,
        }
    }

    /// Returns the squares that `side` picks from the trap of every trapped walker, sorted by number and without
    /// duplicates.
    pub fn trapping_squares(&self, side: fn(&Trap) -> &[Point]) -> Vec<Point> {
        let traps = self.trap().into_iter().chain(self.members.iter().flat_map(|member| &member.trap));
        let mut squares: Vec<Point> = traps.flat_map(side).copied().collect();
        squares.sort_by_key(|&square| self.board.number_of(square));
        squares.dedup();
        squares
    }

    pub fn is_trapped(&self) -> bool {
        self.trap().is_some()
    }

    /// Returns whether the rule allows no further step, because the walk is trapped or tied.
    pub fn is_final(&self) -> bool {
        matches!(self.stop, Some(Stop::Trapped(_) | Stop::Tied(_)))
    }

    pub fn open_rays_in_words(&self) -> Option<String> {
        let (rays, them) = match self.open_rays {
            0 => return None,
            1 => ("One ray stays".into(), "it"),
            count => (format!("{count} rays stay"), "them"),
        };
        Some(if self.is_trapped() {
            format!("{rays} open, but the published entry proves that no square on {them} will do.")
        } else {
            format!("{rays} open as far as the search went, so the walk may go on along {them}.")
        })
    }

    /// Returns the 1-based walker whose being trapped stopped the team, if other walkers could have continued.
    pub fn walker_that_stopped_all(&self) -> Option<u16> {
        let is_trapped = |member: &Member| member.trap.is_some();
        let index = self.members.iter().position(is_trapped)?;
        (self.is_trapped() && !self.members.iter().all(is_trapped)).then_some(index as u16 + 1)
    }

    /// Returns the square on which the walk ended. If one trapped walker stopped a team, it is that walker's square.
    pub fn end_square(&self) -> Point {
        self.walker_that_stopped_all().map_or(self.last, |walker| self.members[usize::from(walker) - 1].last)
    }
}

impl Track {
    /// Creates the record of a finished run, and searches for its smallest unvisited square.
    ///
    /// A walker in `dropouts` that was found to be trapped only after the last step is recorded as trapped only if the
    /// run itself ended in a trap.
    pub fn new(
        recorder: Recorder,
        stop: Option<Stop>,
        dropouts: Vec<Dropout>,
        unvisited_search: Option<UnvisitedSearch>,
        signal: StopSignal,
    ) -> Self {
        let (mut tally, path) = recorder.finish();
        for Dropout { walker, steps, trap } in dropouts {
            let has_happened = steps < tally.steps || matches!(stop, Some(Stop::Trapped(_)));
            if has_happened && let Some(member) = tally.members.get_mut(usize::from(walker) - 1) {
                member.trap = Some(trap);
            }
        }
        let mut unvisited_search = unvisited_search.unwrap_or(UnvisitedSearch::none(tally.board));
        unvisited_search.allow_for(tally.steps);
        // An interrupted walk has no time left, but still gets a short search.
        let is_interrupted = stop == Some(Stop::Interrupted);
        let budget = Budget::new(if is_interrupted { StopSignal::default() } else { signal });
        budget.allow(if is_interrupted { WORK_FOR_A_FACT } else { unvisited_search.fair_work(tally.steps) });
        let unvisited = unvisited_search.clone().smallest(&tally.visited, &budget);
        let ending = Moment::new(&tally, unvisited, unvisited_search.scope(), stop.as_ref());
        Self { tally, path, ending, unvisited_search }
    }

    /// Returns every step, or `None` if the steps were not kept.
    pub fn steps(&self) -> Option<&KeptSteps> {
        match &self.path {
            Path::Whole(steps) => Some(steps),
            Path::None | Path::Lines(_) | Path::Overview(_) => None,
        }
    }

    /// Returns every step, or an error if the job did not ask to keep the steps.
    pub fn kept_steps(&self) -> Result<&KeptSteps> {
        self.steps().ok_or_else(|| Error::output("this output needs the steps, and they were not kept"))
    }

    /// Builds from the stored steps the downsampled map that a run with `keep` would have stored instead. Returns
    /// `None` if that run would have made no such map, or if the steps were not kept.
    pub fn overview(&self, keep: Keep) -> Option<Path> {
        let Keep::Shrinking(resolution) = keep else { return None };
        let tally = &self.tally;
        if tally.walkers() > 1 || tally.steps < LISTED_STEPS || resolution.zoom(tally.bounds) == 0 {
            return None;
        }
        let mut recorder = Recorder::new(tally.restarted(), keep);
        self.steps()?.list.replay(0..tally.steps, |squares| recorder.add(squares, &[]));
        Some(recorder.finish().1)
    }

    /// Starts a replay of the run from step 0. `steps` must be this track's own steps.
    pub fn replay<'a>(&'a self, steps: &'a KeptSteps) -> Replay<'a> {
        Replay {
            track: self,
            steps,
            tally: self.tally.restarted(),
            unvisited_search: self.unvisited_search.clone(),
            unvisited_work: self.unvisited_search.fair_work(self.tally.steps),
        }
    }
}

/// A second pass over a run's stored steps, which reconstructs its state after any number of them.
pub struct Replay<'a> {
    track: &'a Track,
    steps: &'a KeptSteps,
    pub tally: Tally,
    unvisited_search: UnvisitedSearch,
    /// The work that `unvisited_search` may still do, in budget units.
    unvisited_work: u64,
}

impl Replay<'_> {
    /// Advances the replay until `steps` steps have been made in all, and returns the state of the run then.
    pub fn advance_to(&mut self, steps: u64) -> Moment {
        self.steps.for_each_chunk(self.tally.steps..steps, |squares, walkers| self.tally.add(squares, walkers));
        if steps == self.track.tally.steps {
            return self.track.ending.clone();
        }
        let budget = Budget::default();
        budget.allow(self.unvisited_work);
        let unvisited = self.unvisited_search.smallest(&self.tally.visited, &budget);
        self.unvisited_work = self.unvisited_work.saturating_sub(budget.spent());
        let mut moment = Moment::new(&self.tally, unvisited, self.unvisited_search.scope(), None);
        // A walker is trapped once the others have had their next turn, since those turns may close the trap.
        let others = moment.members.len().saturating_sub(1) as u64;
        for (member, at_the_end) in moment.members.iter_mut().zip(&self.track.ending.members) {
            if at_the_end.last_step + others <= steps {
                member.trap = at_the_end.trap.clone();
            }
        }
        moment
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::board::Numbering;

    pub const SPIRAL: Board = Board { numbering: Numbering::Spiral, first: 1 };

    /// Returns a pseudo-random walk from the origin, with mostly short steps and an occasional long one.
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
        let mut recorder = Recorder::new(Tally::for_paths(SPIRAL, Point::ORIGIN, Formation::Chain, &[]), Keep::Steps);
        recorder.add(squares, &[]);
        Track::new(
            recorder,
            None,
            Vec::new(),
            Some(UnvisitedSearch::new(SPIRAL, None, u64::MAX, "square")),
            StopSignal::default(),
        )
    }

    #[test]
    fn a_replay_passes_through_the_ending_of_each_prefix() {
        let squares = wandering(500);
        let track = track_of(&squares);
        let mut replay = track.replay(track.steps().unwrap());
        for steps in [0, 1, 63, 64, 65, 499, 500] {
            assert_eq!(replay.advance_to(steps as u64), track_of(&squares[..steps]).ending);
        }
    }
}
