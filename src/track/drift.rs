//! Detects a walk that ends by repeating a pattern of moves, which carries it off in a straight line.

use super::StepList;
use crate::board::{Bounds, Point};

/// The most moves at the end of a walk in which a repeating pattern is looked for.
const MOVES_SEARCHED: u64 = 1 << 14;
/// The least number of times that a pattern must occur in the moves that are searched.
const LEAST_REPEATS: u64 = 8;

/// A pattern of moves that a walk repeats until its last step, and that does not lead back to where it began.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drift {
    /// The number of steps that the walk makes before its moves start to follow the pattern.
    pub lead_in: u64,
    /// The number of steps in the pattern.
    pub period: u64,
}

impl Drift {
    /// Returns the drift with which a walk of `steps` steps ends, if there is one. The pattern must fill the last half
    /// of the walk, or its last [`MOVES_SEARCHED`] steps if that is fewer.
    pub fn find(list: &StepList, steps: u64) -> Option<Self> {
        let searched = MOVES_SEARCHED.min(steps / 2);
        let mut moves = Vec::new();
        list.for_each(steps - searched..steps, Bounds::EVERYWHERE, |segment| moves.push(segment.to - segment.from));
        let longest_period = (searched / LEAST_REPEATS) as usize;
        let period = (1..=longest_period).find(|&period| moves[period..] == moves[..moves.len() - period])?;
        let pattern = &moves[..period];
        if pattern.iter().fold(Point::ORIGIN, |sum, &leap| sum + leap) == Point::ORIGIN {
            return None;
        }
        let earlier_steps = steps - searched;
        let mut expected = pattern.iter().cycle().skip(period - (earlier_steps % period as u64) as usize);
        let mut lead_in = 0;
        list.for_each(0..earlier_steps, Bounds::EVERYWHERE, |segment| {
            if expected.next() != Some(&(segment.to - segment.from)) {
                lead_in = segment.step;
            }
        });
        Some(Self { lead_in, period: period as u64 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::track::tests::track_of;

    /// Returns the drift of the walk that makes the moves of `lead_in`, and then those of `pattern` a hundred times.
    fn drift_of(lead_in: &[(i32, i32)], pattern: &[(i32, i32)]) -> Option<Drift> {
        let mut here = Point::ORIGIN;
        let mut squares = Vec::new();
        for &(x, y) in lead_in.iter().chain(&pattern.repeat(100)) {
            here = here + Point::new(x, y);
            squares.push(here);
        }
        let track = track_of(&squares);
        Drift::find(track.path.lines().unwrap(), track.tally.steps)
    }

    #[test]
    fn a_drift_has_the_shortest_period_and_the_earliest_start() {
        let stairs = [(1, 0), (1, 0), (0, 1)];
        assert_eq!(drift_of(&[], &stairs), Some(Drift { lead_in: 0, period: 3 }));
        assert_eq!(drift_of(&[(-1, 0), (0, -1), (0, 1)], &stairs), Some(Drift { lead_in: 2, period: 3 }));
    }

    #[test]
    fn a_closed_loop_is_no_drift() {
        assert_eq!(drift_of(&[(5, 5)], &[(1, 0), (0, 1), (-1, 0), (0, -1)]), None);
    }
}
