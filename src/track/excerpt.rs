//! Parts of a run as tracks of their own: its first steps, or the steps of one of its walkers.

use super::{Formation, Keep, KeptSteps, Recorder, Stop, Tally, Track};
use crate::base::budget::StopSignal;
use crate::board::{Bounds, Point, Segments};

/// The limits within which the first steps of a run can be followed by eye.
#[derive(Clone, Copy)]
pub struct Legibility {
    pub most_steps: usize,
    /// The most squares that the steps may span in either direction.
    pub most_side: u64,
    /// The most steps that may cross or touch an earlier step.
    pub most_crossings: usize,
}

impl Legibility {
    /// Returns the number of `steps`, from the first on, that are within the limits, and the bounds of their squares.
    pub fn longest_opening(self, steps: &KeptSteps) -> (u64, Bounds) {
        let mut bounds = Bounds::at(steps.list.step_zero().to);
        let mut drawn = Segments::default();
        let mut crossings = 0;
        let mut count = 0;
        for segment in steps.segments().take(self.most_steps) {
            crossings += usize::from(drawn.are_met_by(segment.from, segment.to));
            if bounds.including(segment.to).longer_side() > self.most_side || crossings > self.most_crossings {
                break;
            }
            drawn.add(segment.from, segment.to);
            bounds = bounds.including(segment.to);
            count = segment.step;
        }
        (count, bounds)
    }
}

impl Track {
    /// Returns the track of the first `count` steps of a lone walker. `steps` must be this track's own steps.
    pub fn first_steps(&self, steps: &KeptSteps, count: u64) -> Self {
        let squares: Vec<Point> = steps.segments().take(count as usize).map(|segment| segment.to).collect();
        self.lone_path(self.tally.start, &squares, None)
    }

    /// Returns the track of the 1-based `walker` of a team, as if it walked alone. It keeps the team's smallest unvisited
    /// square. `steps` must be this track's own steps.
    pub fn walker_alone(&self, steps: &KeptSteps, walker: u16) -> Self {
        let member = &self.tally.members[usize::from(walker) - 1];
        let is_its_move = |step: u64| step >= self.tally.formation.first_move() && steps.walker_of(step) == walker;
        let moves = steps.segments().filter(|segment| is_its_move(segment.step));
        let squares: Vec<Point> = moves.map(|segment| segment.to).collect();
        let mut track = self.lone_path(member.start, &squares, member.trap.clone().map(Stop::Trapped));
        track.ending.unvisited = self.ending.unvisited;
        track.ending.unvisited_scope = self.ending.unvisited_scope;
        track
    }

    /// Returns the track of one walker on this track's board that goes from `start` through `squares`.
    fn lone_path(&self, start: Point, squares: &[Point], stop: Option<Stop>) -> Self {
        let tally = Tally::for_paths(self.tally.board, start, Formation::Chain, &[]);
        let mut recorder = Recorder::new(tally, Keep::Steps);
        recorder.add(squares, &[]);
        Self::new(recorder, stop, Vec::new(), None, StopSignal::default())
    }
}
