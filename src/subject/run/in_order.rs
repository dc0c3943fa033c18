//! The stepper of a board: it goes through the squares in the order of their numbers.

use super::stepper::{Batch, Stepper, WORK_PER_BATCH};
use crate::base::budget::StopSignal;
use crate::base::error::{Error, Result};
use crate::board::Point;
use crate::engine::Failure;
use crate::expr::{Expr, Fault, Var, Vars};
use crate::recipe::Rule;
use crate::track::Stop;
use std::ops::Range;

pub struct InOrder<'a> {
    rule: &'a Rule,
    start: Point,
    indices_left: Range<i64>,
    vars: Vars,
    filter_cost: u64,
}

impl<'a> InOrder<'a> {
    /// Fails if none of the first `squares` passes the rule's `where`.
    pub fn new(rule: &'a Rule, squares: u64, signal: StopSignal) -> Result<Self> {
        let mut in_order = Self {
            rule,
            start: Point::ORIGIN,
            indices_left: 0..squares as i64,
            vars: Vars::stopping_at(signal),
            filter_cost: rule.filter.as_ref().map_or(0, Expr::cost),
        };
        while let Some(index) = in_order.indices_left.next() {
            let passing = in_order.passing(index).map_err(|stop| stop.as_error().unwrap_or_else(Error::cancelled))?;
            if let Some(start) = passing {
                return Ok(Self { start, ..in_order });
            }
        }
        let message = format!("none of the first {squares} squares passes --where, so the picture would be blank");
        Err(Error::input(message).with_key("where"))
    }

    #[inline]
    fn passing(&mut self, index: i64) -> std::result::Result<Option<Point>, Stop> {
        let point = self.rule.board.numbering.point(index);
        let Some(filter) = &self.rule.filter else { return Ok(Some(point)) };
        let number = index + self.rule.board.first;
        self.vars.set_square(Var::CANDIDATE, number, point);
        let value =
            if self.vars.budget.spend(self.filter_cost) { filter.eval(&self.vars) } else { Err(Fault::Interrupted) };
        match value {
            Ok(value) => Ok((value != 0).then_some(point)),
            Err(fault) => Err(Failure { key: "where", fault }.failed(&format!("on square {number} at {point}"))),
        }
    }
}

impl Stepper for InOrder<'_> {
    fn start(&self) -> Point {
        self.start
    }

    fn advance(&mut self, Batch { squares, .. }: &mut Batch, steps: usize) -> Option<Stop> {
        let enough = squares.len() + steps;
        let enough_work = self.vars.budget.spent() + WORK_PER_BATCH;
        while squares.len() < enough && self.vars.budget.spent() < enough_work {
            let index = self.indices_left.next()?;
            match self.passing(index) {
                Ok(square) => squares.extend(square),
                Err(stop) => return Some(stop),
            }
        }
        None
    }

    fn dead_end(&mut self) -> Option<Stop> {
        None
    }

    fn is_spent(&self) -> bool {
        self.indices_left.is_empty()
    }
}
