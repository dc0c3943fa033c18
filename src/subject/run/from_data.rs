//! The stepper of a walk that was computed elsewhere.

use super::in_turn::TurnOrder;
use super::stepper::{StepBatch, Stepper, trap_finder_for};
use crate::base::budget::StopSignal;
use crate::board::Point;
use crate::engine::{Mover, Walker};
use crate::input::Squares;
use crate::recipe::Rule;
use crate::track::{Dropout, Stop};

/// A stepper that replays squares read from a file. It must not be asked for more steps than the file has.
pub struct FromData<'a> {
    start: Point,
    rest: Box<dyn Iterator<Item = Point> + Send + 'a>,
    /// The walker of each remaining step, if the file gives them. Otherwise the walkers take turns until they are
    /// trapped.
    stated_walkers: std::slice::Iter<'a, u16>,
    turn_order: TurnOrder,
    /// A walker that follows the file's steps only to detect traps, or `None` unless the rule is a walk that chooses
    /// among moves and can be trapped.
    follower: Option<Walker>,
}

impl<'a> FromData<'a> {
    pub fn new(squares: &'a Squares, rule: &Rule, signal: StopSignal) -> Self {
        let mut rest = squares.points();
        let start = rest.next().unwrap_or_default();
        // The walkers of a placement take turns in a fixed order.
        let stated_walkers =
            if rule.core().formation.is_a_team() { squares.walkers.of_steps.iter() } else { [].iter() };
        let follower = trap_finder_for(rule, start, signal);
        Self { start, rest, stated_walkers, turn_order: TurnOrder::new(rule), follower }
    }

    /// Returns the walker that makes the next step. Trapped walkers whose turns come before it drop out, unless the
    /// team stops together. The last walker never does, since someone must have made the step.
    fn next_walker(&mut self) -> u16 {
        let stated = self.stated_walkers.next().copied();
        loop {
            let walker = self.turn_order.whose_turn().unwrap_or(1);
            let may_drop_out =
                !self.turn_order.is_down_to_one() && !self.turn_order.stop_together && stated != Some(walker);
            if may_drop_out
                && let Some(follower) = &mut self.follower
                && let Some(Stop::Trapped(trap)) = follower.dead_end_of(walker)
            {
                self.turn_order.drop_out(trap);
            } else {
                return stated.unwrap_or(walker);
            }
        }
    }
}

impl Stepper for FromData<'_> {
    fn start(&self) -> Point {
        self.start
    }

    fn advance(&mut self, batch: &mut StepBatch, steps: usize) -> Option<Stop> {
        for _ in 0..steps {
            let Some(square) = self.rest.next() else { break };
            let walker = self.next_walker();
            self.turn_order.add_step(walker, square, batch);
            if let Some(follower) = &mut self.follower {
                follower.hand_to(walker);
                follower.follow(square);
            }
        }
        None
    }

    fn dead_end(&mut self) -> Option<Stop> {
        self.turn_order.dead_end(self.follower.as_mut()?)
    }

    fn dropouts(&self) -> Vec<Dropout> {
        self.turn_order.dropouts.clone()
    }
}
