//! The stepper of a rule, whose walkers take turns if there are several.

use super::stepper::{StepBatch, Stepper, WORK_PER_BATCH};
use crate::board::{Board, Point};
use crate::engine::{Mover, Rota};
use crate::recipe::Rule;
use crate::track::{Dropout, Stop, Trap};
use std::ops::ControlFlow::{self, Break, Continue};

/// A stepper that lets each walker of a rule move in turn.
pub struct InTurn<M> {
    mover: M,
    board: Board,
    start: Point,
    turn_order: TurnOrder,
    max_work: u64,
}

/// Tracks whose turn it is among the walkers, and which of them have been trapped and dropped out.
pub struct TurnOrder {
    has_several: bool,
    /// Whether all walkers stop as soon as one is trapped.
    pub stop_together: bool,
    /// The 1-based walkers that still take turns, in the order of their turns.
    walkers: Vec<u16>,
    /// The index into `walkers` of the walker whose turn it is.
    next: usize,
    steps: u64,
    pub dropouts: Vec<Dropout>,
}

impl TurnOrder {
    pub fn new(rule: &Rule) -> Self {
        let formation = rule.core().formation;
        let walkers: Vec<u16> = (1..=rule.core().walkers).collect();
        // The first piece of a placement is already on the start.
        let next = usize::from(formation.first_walker()) % walkers.len();
        Self {
            has_several: walkers.len() > 1,
            stop_together: rule.stops_together(),
            walkers,
            next,
            steps: 0,
            dropouts: Vec::new(),
        }
    }

    /// Returns the walker whose turn it is, or `None` once all have dropped out.
    #[inline]
    pub fn whose_turn(&self) -> Option<u16> {
        self.walkers.get(self.next).copied()
    }

    pub fn is_down_to_one(&self) -> bool {
        self.walkers.len() == 1
    }

    /// Adds a step of `walker` to the batch, and passes the turn on.
    #[inline]
    pub fn add_step(&mut self, walker: u16, square: Point, batch: &mut StepBatch) {
        batch.squares.push(square);
        if self.has_several {
            batch.walkers.push(walker);
        }
        self.steps += 1;
        self.next = if self.next + 1 < self.walkers.len() { self.next + 1 } else { 0 };
    }

    fn rota(&self) -> Rota<'_> {
        Rota { walkers: &self.walkers, next: self.next }
    }

    /// Advances by `count` turns, and appends the walker of each turn to `walkers`. A lone walker appends nothing.
    #[inline]
    fn add_steps(&mut self, count: usize, walkers: &mut Vec<u16>) {
        self.steps += count as u64;
        if !self.has_several || count == 0 {
            return;
        }
        // The first round is written out, and then repeated by copies that double in length.
        let first = walkers.len();
        let mut rota = self.rota();
        walkers.extend((0..count.min(self.walkers.len())).map(|_| rota.take_turn()));
        while walkers.len() < first + count {
            let made = walkers.len() - first;
            walkers.extend_from_within(first..first + made.min(count - made));
        }
        self.next = (self.next + count) % self.walkers.len();
    }

    /// Removes the walker whose turn it is, and records that it was caught in `trap`. If the walkers stop together, the
    /// others are removed too.
    pub fn drop_out(&mut self, trap: Trap) {
        self.dropouts.push(Dropout { walker: self.walkers.remove(self.next), steps: self.steps, trap });
        if self.stop_together {
            self.walkers.clear();
        }
        self.next = if self.next < self.walkers.len() { self.next } else { 0 };
    }

    /// Drops out trapped walkers in turn until one can move, and then returns `None`. Otherwise returns why the walk
    /// has no next step. If no walker is left, that is the trap of the last to drop out.
    pub fn dead_end(&mut self, mover: &mut impl Mover) -> Option<Stop> {
        while let Some(walker) = self.whose_turn() {
            match mover.dead_end_of(walker)? {
                Stop::Trapped(trap) => self.drop_out(trap),
                stop => return Some(stop),
            }
        }
        self.dropouts.last().map(|dropout| Stop::Trapped(dropout.trap.clone()))
    }
}

impl<M: Mover> InTurn<M> {
    pub fn new(mover: M, rule: &Rule, max_work: u64) -> Self {
        Self { mover, board: rule.core().board, start: rule.opening()[0], turn_order: TurnOrder::new(rule), max_work }
    }
}

impl<M: Mover> Stepper for InTurn<M> {
    fn start(&self) -> Point {
        self.start
    }

    fn advance(&mut self, batch: &mut StepBatch, steps: usize) -> Option<Stop> {
        let first = batch.squares.len();
        let spent_before = self.mover.budget().spent();
        let work_left = self.max_work.saturating_sub(spent_before);
        if work_left == 0 {
            return Some(Stop::Interrupted);
        }
        while batch.squares.len() < first + steps && self.mover.budget().spent() - spent_before < WORK_PER_BATCH {
            let Some(walker) = self.turn_order.whose_turn() else { return self.dead_end() };
            let is_first = batch.squares.len() == first;
            match self.mover.step_by(walker, if is_first { work_left } else { WORK_PER_BATCH }) {
                Continue(square) => self.turn_order.add_step(walker, square, batch),
                Break(Stop::Trapped(trap)) => {
                    self.turn_order.drop_out(trap);
                    continue;
                }
                Break(Stop::Interrupted) if !is_first => return None,
                Break(stop) => return Some(stop),
            }
            let before_the_run = batch.squares.len();
            self.mover.run(self.turn_order.rota(), &mut batch.squares, first + steps);
            self.turn_order.add_steps(batch.squares.len() - before_the_run, &mut batch.walkers);
        }
        None
    }

    fn follow(&mut self, number: i64, batch: &mut StepBatch) -> ControlFlow<Stop, bool> {
        let (Some(walker), Some(square)) = (self.turn_order.whose_turn(), self.board.point(number)) else {
            return Continue(false);
        };
        let work_left = self.max_work.saturating_sub(self.work_spent());
        let has_moved = self.mover.step_if_allowed(walker, square, work_left)?;
        if has_moved {
            self.turn_order.add_step(walker, square, batch);
        }
        Continue(has_moved)
    }

    fn work_spent(&self) -> u64 {
        self.mover.budget().spent()
    }

    fn dead_end(&mut self) -> Option<Stop> {
        self.turn_order.dead_end(&mut self.mover)
    }

    fn dropouts(&self) -> Vec<Dropout> {
        self.turn_order.dropouts.clone()
    }

    fn open_rays(&self) -> u64 {
        self.mover.open_rays()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn team_of_three() -> TurnOrder {
        TurnOrder::new(&Rule::for_test("moves = 'knight'\nwalkers = 3"))
    }

    #[test]
    fn many_turns_at_once_go_round_the_walkers() {
        let mut order = team_of_three();
        let mut walkers = Vec::new();
        order.add_steps(2, &mut walkers);
        order.add_steps(8, &mut walkers);
        assert_eq!(walkers, [1, 2, 3, 1, 2, 3, 1, 2, 3, 1]);
        assert_eq!(order.whose_turn(), Some(2));
    }

    #[test]
    fn a_walker_that_drops_out_has_no_more_turns() {
        let mut order = team_of_three();
        let mut walkers = Vec::new();
        order.add_steps(2, &mut walkers);
        order.drop_out(Trap::default());
        order.add_steps(3, &mut walkers);
        assert_eq!(walkers, [1, 2, 1, 2, 1]);
        assert_eq!((order.dropouts[0].walker, order.dropouts[0].steps), (3, 2));
    }
}
