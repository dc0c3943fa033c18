//! The steps of one walker of a team, as a track of their own.

use super::{Formation, Keep, KeptSteps, Recorder, Stop, Tally, Track};
use crate::base::budget::StopSignal;
use crate::board::Point;

impl Track {
    /// Returns a track of only the moves that the 1-based `walker` made in a team's run. It keeps the team's smallest
    /// unvisited square. `steps` must be this track's own steps.
    pub fn walker_alone(&self, steps: &KeptSteps, walker: u16) -> Self {
        let member = &self.tally.members[usize::from(walker) - 1];
        // The steps before the first move only put the walkers on their starts.
        let is_its_move = |step: u64| step >= self.tally.formation.first_move() && steps.walker_of(step) == walker;
        let moves = steps.segments().filter(|segment| is_its_move(segment.step));
        let squares: Vec<Point> = moves.map(|segment| segment.to).collect();

        let tally = Tally::for_paths(self.tally.board, member.start, Formation::Chain, &[]);
        let mut recorder = Recorder::new(tally, Keep::Steps);
        recorder.add(&squares, &[]);
        let stop = member.trap.clone().map(Stop::Trapped);
        let mut track = Self::new(recorder, stop, Vec::new(), None, StopSignal::default());
        track.ending.unvisited = self.ending.unvisited;
        track.ending.unvisited_scope = self.ending.unvisited_scope;
        track
    }
}
