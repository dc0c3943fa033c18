//! What is kept of a walk: its tally, and its steps or an overview of them. It knows no rule.

pub mod facts;
mod overview;
mod recorder;
mod step_runs;
mod step_set;
mod steps;
mod stop;
mod summary;
mod survey;
mod tally;
mod team;
mod values;
mod visited;

pub use overview::{Overview, Resolution};
pub use recorder::{Keep, LISTED_STEPS, Recorder};
pub use step_runs::StepRuns;
pub use step_set::StepSet;
pub use steps::{Block, MoveCode, Segment, StepList};
pub use stop::{GiveUp, Stop, Trap, ValueLimit};
pub use summary::Summary;
pub use survey::Survey;
pub use tally::{Record, Tally};
pub use team::{Dropout, Formation, Heads, MAX_WALKERS, Member, Turn};
pub use values::WrittenValues;
pub use visited::{FAILURES_PER_STEP, SquareFilter, UnvisitedSearch, Visited};

use crate::base::budget::{Budget, StopSignal, WORK_FOR_A_FACT};
use crate::board::{Board, Bounds, Hull, Point};
use std::ops::Range;

pub enum Path {
    None,
    Steps(StepList),
    Overview(Box<Overview>),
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
    /// Whose each step of a team is, from step 1, if the steps were kept.
    order: Vec<u16>,
    /// Present for a filling.
    pub values: Option<WrittenValues>,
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
    pub hull: Hull,
    /// The mean length of a step, counted as the larger of its |dx| and |dy|.
    pub stride: f64,
    /// The smallest unvisited square.
    pub unvisited: Option<Point>,
    /// Whether that is among only some of the squares.
    pub is_unvisited_filtered: bool,
    /// Present only where the steps differ in length.
    pub longest: Option<Record>,
    pub largest_change: Option<Record>,
    /// Present at the end, unless the walk has just made the steps that were asked for.
    pub stop: Option<Stop>,
    /// At the end: the rays that were followed to their limit, and met neither a square to go to nor a blocker.
    pub open_rays: u64,
    /// At the end: whether the board is finite, and each of its squares has been visited once.
    pub is_a_tour: bool,
    pub formation: Formation,
    /// Empty if there is one walker.
    pub members: Vec<Member>,
}

impl Moment {
    fn new(tally: &Tally, unvisited: Option<Point>, is_unvisited_filtered: bool, stop: Option<&Stop>) -> Self {
        Self {
            board: tally.board,
            steps: tally.steps,
            start: tally.start,
            last: tally.last,
            bounds: tally.bounds,
            hull: tally.hull(),
            stride: tally.stride(),
            unvisited,
            is_unvisited_filtered,
            longest: tally.longest.filter(|longest| longest.size > tally.shortest),
            largest_change: tally.largest_change,
            stop: stop.cloned(),
            open_rays: 0,
            is_a_tour: tally.is_a_tour(),
            formation: tally.formation,
            members: tally.members.clone(),
        }
    }

    /// Whether its steps cross much of the walk, so that each covers many others.
    pub fn has_long_steps(&self) -> bool {
        const LEAST_STRIDE: f64 = 5.0;
        const STRIDES_ACROSS: f64 = 30.0;
        self.stride >= LEAST_STRIDE && STRIDES_ACROSS * self.stride >= self.bounds.longer_side() as f64
    }

    /// Those that have been made so far, in order.
    pub fn starts(&self) -> Vec<Point> {
        let later = self.members.iter().take(self.formation.first_move().min(self.steps + 1) as usize).skip(1);
        [self.start].into_iter().chain(later.map(|member| member.start)).collect()
    }

    /// Returns the walkers that have made a step or placed a piece, in order.
    pub fn walkers_with_steps(&self) -> Vec<u16> {
        let has_steps = |walker: &u16| {
            let member = self.members.get(usize::from(walker - 1));
            member.is_none_or(|member| member.last_step > 0) || (*walker == 1 && !self.formation.is_a_team())
        };
        (1..=self.formation.walkers()).filter(has_steps).collect()
    }

    /// Where each walker stands.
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

    /// Returns the squares that `side` picks from the trap of every trapped walker, sorted by number.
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

    /// Whether the rule has no further step.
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

    /// The walker whose trap has stopped a team, if others could have gone on.
    pub fn walker_that_stopped_all(&self) -> Option<u16> {
        let is_trapped = |member: &Member| member.trap.is_some();
        let place = self.members.iter().position(is_trapped)?;
        (self.is_trapped() && !self.members.iter().all(is_trapped)).then_some(place as u16 + 1)
    }

    /// Where the walk has ended: in the trap, if there is one.
    pub fn end_square(&self) -> Point {
        self.walker_that_stopped_all().map_or(self.last, |walker| self.members[usize::from(walker) - 1].last)
    }
}

impl Track {
    /// A walker that was found trapped only after the last step counts just if the whole team is.
    pub fn new(
        mut recorder: Recorder,
        stop: Option<Stop>,
        dropouts: Vec<Dropout>,
        unvisited_search: Option<UnvisitedSearch>,
        signal: StopSignal,
    ) -> Self {
        let order = std::mem::take(&mut recorder.order);
        let values = recorder.values.take();
        let (mut tally, path) = recorder.finish();
        for Dropout { walker, steps, trap } in dropouts {
            let has_happened = steps < tally.steps || matches!(stop, Some(Stop::Trapped(_)));
            if let Some(member) = tally.members.get_mut(usize::from(walker) - 1).filter(|_| has_happened) {
                member.trap = Some(trap);
            }
        }
        let mut unvisited_search = unvisited_search.unwrap_or(UnvisitedSearch::none(tally.board));
        unvisited_search.allow_for(tally.steps);
        // A walk that was stopped has no time left, but may still have a short look.
        let is_interrupted = stop == Some(Stop::Interrupted);
        let budget = Budget::new(if is_interrupted { StopSignal::default() } else { signal });
        budget.allow(if is_interrupted { WORK_FOR_A_FACT } else { unvisited_search.fair_work(tally.steps) });
        let unvisited = unvisited_search.clone().smallest(&tally.visited, &budget);
        let ending = Moment::new(&tally, unvisited, unvisited_search.is_filtered(), stop.as_ref());
        Self { tally, path, order, values, ending, unvisited_search }
    }

    /// The steps must have been kept.
    #[inline]
    pub fn walker_of(&self, step: u64) -> u16 {
        match self.tally.formation {
            Formation::Solo | Formation::Filling => 1,
            team @ (Formation::Team(_) | Formation::TeamApart(_)) => {
                step.checked_sub(1).map_or(team.first_walker(), |before| self.order[before as usize])
            }
            Formation::Placement(walkers) => 1 + (step % u64::from(walkers)) as u16,
        }
    }

    /// Calls `visit` with the squares of some steps at a time, and with their walkers if there are several.
    pub fn for_each_chunk(&self, steps: Range<u64>, mut visit: impl FnMut(&[Point], &[u16])) {
        let Some(list) = self.path.steps() else { return };
        let mut next = steps.start + 1;
        list.replay(steps, |squares| {
            let count = if self.tally.members.is_empty() { 0 } else { squares.len() };
            visit(squares, &Vec::from_iter((next..).take(count).map(|step| self.walker_of(step))));
            next += squares.len() as u64;
        });
    }

    /// The value that a filling wrote at a step, if the steps were kept.
    #[inline]
    pub fn value_of(&self, step: u64) -> Option<i64> {
        self.values.as_ref()?.of_step(step)
    }

    /// Each step that was kept.
    pub fn segments(&self) -> impl Iterator<Item = Segment> + '_ {
        let blocks =
            self.path.steps().into_iter().flat_map(|list| list.blocks(0..self.tally.steps, Bounds::EVERYWHERE));
        blocks.flat_map(Block::segments)
    }

    /// The same, as the library gives them.
    pub fn moves(&self) -> impl Iterator<Item = facts::Step> + '_ {
        self.segments().map(|Segment { step, from, to, .. }| facts::Step::between(self.tally.board, step, from, to))
    }

    /// The overview that would have been kept in place of its list, if one would.
    pub fn overview(&self, keep: Keep) -> Option<Path> {
        let Keep::Shrinking(resolution) = keep else { return None };
        let Tally { board, start, formation, steps, bounds, .. } = self.tally;
        let list = self
            .path
            .steps()
            .filter(|_| formation == Formation::Solo && steps >= LISTED_STEPS && resolution.zoom(bounds) > 0)?;
        let mut recorder = Recorder::new(board, start, formation, keep, &[]);
        list.replay(0..steps, |squares| recorder.add(squares, &[]));
        Some(recorder.finish().1)
    }

    /// Goes through the walk again from its start. The whole step list must have been kept.
    pub fn replay(&self) -> Replay<'_> {
        let tally = Tally::new(self.tally.board, self.tally.start, self.tally.formation, &[]);
        let unvisited_work = self.unvisited_search.fair_work(self.tally.steps);
        Replay { track: self, tally, unvisited_search: self.unvisited_search.clone(), unvisited_work }
    }
}

pub struct Replay<'a> {
    track: &'a Track,
    pub tally: Tally,
    unvisited_search: UnvisitedSearch,
    /// What that search may still spend.
    unvisited_work: u64,
}

impl Replay<'_> {
    /// Moves on to the moment after this many steps.
    pub fn advance_to(&mut self, steps: u64) -> Moment {
        self.track.for_each_chunk(self.tally.steps..steps, |squares, walkers| self.tally.add(squares, walkers));
        if steps == self.track.tally.steps {
            return self.track.ending.clone();
        }
        let budget = Budget::default();
        budget.allow(self.unvisited_work);
        let unvisited = self.unvisited_search.smallest(&self.tally.visited, &budget);
        self.unvisited_work = self.unvisited_work.saturating_sub(budget.spent());
        Moment::new(&self.tally, unvisited, self.unvisited_search.is_filtered(), None)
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
        let mut recorder = Recorder::new(SPIRAL, Point::ORIGIN, Formation::Solo, Keep::Steps, &[]);
        recorder.add(squares, &[]);
        Track::new(
            recorder,
            None,
            Vec::new(),
            Some(UnvisitedSearch::new(SPIRAL, None, u64::MAX)),
            StopSignal::default(),
        )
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
