//! The stepper of walkers that take turns: a team, turtles, or those of a placement.

use super::stepper::{Batch, Stepper, note_on_rays};
use crate::base::error::Result;
use crate::board::Point;
use crate::engine::{Mover, WORK_PER_CALL};
use crate::track::{Dropout, Formation, Stop};
use std::ops::ControlFlow::{Break, Continue};

pub struct InTurn<M> {
    mover: M,
    start: Point,
    rota: Rota,
}

/// Whose turn it is, and who has dropped out.
pub struct Rota {
    has_several: bool,
    /// Those that are still going, in order.
    walkers: Vec<u16>,
    /// The place among them of the one whose turn it is.
    next: usize,
    steps: u64,
    pub dropouts: Vec<Dropout>,
}

impl Rota {
    pub fn new(formation: Formation) -> Self {
        let walkers: Vec<u16> = (1..=formation.walkers()).collect();
        // The first piece of a placement is already on the start.
        let next = usize::from(formation.first_walker()) % walkers.len();
        Self { has_several: walkers.len() > 1, walkers, next, steps: 0, dropouts: Vec::new() }
    }

    /// `None` once all have dropped out.
    #[inline]
    pub fn whose_turn(&self) -> Option<u16> {
        self.walkers.get(self.next).copied()
    }

    pub fn is_down_to_one(&self) -> bool {
        self.walkers.len() == 1
    }

    /// Adds a step of `walker` to the batch, and passes the turn on.
    #[inline]
    pub fn add_step(&mut self, walker: u16, square: Point, batch: &mut Batch) {
        batch.squares.push(square);
        if self.has_several {
            batch.walkers.push(walker);
        }
        self.steps += 1;
        self.next = if self.next + 1 < self.walkers.len() { self.next + 1 } else { 0 };
    }

    /// Takes out the one whose turn it is.
    pub fn drop_out(&mut self, blockers: Vec<Point>) {
        self.dropouts.push(Dropout { walker: self.walkers.remove(self.next), steps: self.steps, blockers });
        self.next = if self.next < self.walkers.len() { self.next } else { 0 };
    }

    /// If no walker has a next step. The blockers are those of the last to drop out, who made the last step.
    pub fn trap(&mut self, mut blockers_of: impl FnMut(u16) -> Option<Vec<Point>>) -> Option<Stop> {
        while let Some(walker) = self.whose_turn() {
            self.drop_out(blockers_of(walker)?);
        }
        self.dropouts.last().map(|dropout| Stop::Trapped(dropout.blockers.clone()))
    }
}

impl<M: Mover> InTurn<M> {
    pub fn new(mover: M, formation: Formation, start: Point) -> Self {
        Self { mover, start, rota: Rota::new(formation) }
    }
}

impl<M: Mover> Stepper for InTurn<M> {
    fn start(&self) -> Point {
        self.start
    }

    fn advance(&mut self, batch: &mut Batch, steps: usize) -> Result<Option<Stop>> {
        let length = batch.squares.len() + steps;
        let mut work = 0;
        while batch.squares.len() < length && work < WORK_PER_CALL {
            let Some(walker) = self.rota.whose_turn() else { return Ok(self.trap()) };
            match self.mover.step_by(walker)? {
                Continue(square) => self.rota.add_step(walker, square, batch),
                Break(Stop::Trapped(blockers)) => self.rota.drop_out(blockers),
                Break(stop) => return Ok(Some(stop)),
            }
            work += self.mover.take_work();
        }
        Ok(None)
    }

    fn trap(&mut self) -> Option<Stop> {
        self.rota.trap(|walker| self.mover.blockers_of(walker))
    }

    fn dropouts(&self) -> Vec<Dropout> {
        self.rota.dropouts.clone()
    }

    fn note(&self) -> Option<String> {
        note_on_rays(&self.mover)
    }
}
