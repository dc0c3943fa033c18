//! What is kept of a walk: its facts, and its steps or an overview of them.
//!
//! Squares stream in, from the engine or from a file, and everything that draws reads what is here.

pub mod facts;
mod overview;
mod steps;
mod tally;
mod visited;

pub use overview::{Grain, Overview};
pub use steps::{LONG, Step, StepList};
pub use tally::{Leap, Tally};
pub use visited::{Unvisited, Visited};

use crate::board::{Bounds, Point};
use crate::engine::Stop;
use crate::recipe::Rule;

/// Up to this many steps, at about a byte each, the list is kept even if an overview would do.
const LIST_STEPS: u64 = 1 << 25;

/// What the outputs need of the path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keep {
    Nothing,
    Steps,
    /// The steps that touch these squares.
    StepsWithin(Bounds),
    /// The steps, until they are many and an overview of this grain has several squares to a cell.
    Shrinking(Grain),
}

pub enum Path {
    None,
    Steps(StepList),
    Overview(Overview),
}

impl Path {
    /// The finest detail that is left is 2^zoom squares across.
    pub fn zoom(&self) -> u32 {
        if let Self::Overview(overview) = self { overview.zoom } else { 0 }
    }
}

/// Takes in the squares of a walk.
pub struct Recorder {
    pub tally: Tally,
    path: Path,
    keep: Keep,
}

impl Recorder {
    pub fn new(rule: &Rule, start: Point, keep: Keep, find: &[Point]) -> Self {
        let path = match keep {
            Keep::Nothing => Path::None,
            Keep::StepsWithin(window) => Path::Steps(StepList::new(start, Some(window))),
            Keep::Steps | Keep::Shrinking(_) => Path::Steps(StepList::new(start, None)),
        };
        Self { tally: Tally::new(rule.board, start, find), path, keep }
    }

    pub fn add(&mut self, mut squares: &[Point]) {
        // The path changes form only at round counts, so that it cannot matter how the squares arrive.
        const ROUND: u64 = 1 << 20;
        while !squares.is_empty() {
            let (now, later) = squares.split_at(squares.len().min((ROUND - self.tally.steps % ROUND) as usize));
            self.tally.add(now);
            match &mut self.path {
                Path::None => {}
                Path::Steps(list) => list.extend(now),
                Path::Overview(overview) => overview.extend(now, self.tally.bounds),
            }
            if self.tally.steps.is_multiple_of(ROUND) {
                self.shrink_if_due();
            }
            squares = later;
        }
    }

    fn shrink_if_due(&mut self) {
        let bounds = self.tally.bounds;
        if let (Keep::Shrinking(grain), Path::Steps(list)) = (self.keep, &self.path)
            && self.tally.steps >= LIST_STEPS
            && grain.zoom(bounds) > 0
        {
            let mut overview = Overview::new(self.tally.start, grain);
            list.replay(0..self.tally.steps, |squares| overview.extend(squares, bounds));
            self.path = Path::Overview(overview);
        }
    }

    pub fn finish(self, rule: Rule, stop: Option<Stop>) -> Track {
        let unvisited = Unvisited::new(&rule, self.tally.steps).smallest(&self.tally.visited);
        Track { rule, tally: self.tally, path: self.path, unvisited, stop }
    }
}

/// A finished walk.
pub struct Track {
    pub rule: Rule,
    pub tally: Tally,
    pub path: Path,
    /// The smallest unvisited square.
    pub unvisited: Option<Point>,
    pub stop: Option<Stop>,
}

/// What there is to mark after some of the steps, or after all.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub steps: u64,
    pub start: Point,
    pub last: Point,
    pub bounds: Bounds,
    pub hex_across: (i64, i64),
    pub unvisited: Option<Point>,
    /// Present only where the steps differ in length.
    pub longest: Option<Leap>,
    pub change: Option<Leap>,
    /// The blockers, once the walk is trapped.
    pub trap: Option<Vec<Point>>,
}

impl Moment {
    fn of(tally: &Tally, unvisited: Option<Point>, stop: Option<&Stop>) -> Self {
        Self {
            steps: tally.steps,
            start: tally.start,
            last: tally.last,
            bounds: tally.bounds,
            hex_across: tally.hex_across,
            unvisited,
            longest: tally.longest.filter(|longest| longest.size > tally.shortest),
            change: tally.change,
            trap: if let Some(Stop::Trapped(blockers)) = stop { Some(blockers.clone()) } else { None },
        }
    }
}

impl Track {
    pub fn ending(&self) -> Moment {
        Moment::of(&self.tally, self.unvisited, self.stop.as_ref())
    }

    pub fn steps(&self) -> Option<&StepList> {
        if let Path::Steps(list) = &self.path { Some(list) } else { None }
    }

    /// Goes through the walk again from its start. The whole step list must have been kept.
    pub fn replay(&self) -> Replay<'_> {
        let tally = Tally::new(self.rule.board, self.tally.start, &[]);
        Replay { track: self, tally, unvisited: Unvisited::new(&self.rule, self.tally.steps) }
    }
}

pub struct Replay<'a> {
    track: &'a Track,
    pub tally: Tally,
    unvisited: Unvisited,
}

impl Replay<'_> {
    /// Moves on to the moment after this many steps.
    pub fn to(&mut self, steps: u64) -> Moment {
        if let Some(list) = self.track.steps() {
            list.replay(self.tally.steps..steps, |squares| self.tally.add(squares));
        }
        if steps == self.track.tally.steps {
            return self.track.ending();
        }
        Moment::of(&self.tally, self.unvisited.smallest(&self.tally.visited), None)
    }
}
