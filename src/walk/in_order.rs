//! The stepper of a board: it goes through the squares in the order of their numbers.

use super::{Batch, Stepper};
use crate::base::error::{Error, ErrorKind, Result};
use crate::board::Point;
use crate::expr::Vars;
use crate::recipe::Rule;
use crate::track::Stop;
use std::ops::Range;

/// It hands on what it has after looking at so many squares, so that a long search shows progress.
const SQUARES_PER_TURN: usize = 1 << 18;

pub struct InOrder<'a> {
    rule: &'a Rule,
    start: Point,
    indices_left: Range<i64>,
}

impl<'a> InOrder<'a> {
    /// Fails if none of the first `squares` passes the rule's `where`.
    pub fn new(rule: &'a Rule, squares: u64) -> Result<Self> {
        let mut indices_left = 0..squares as i64;
        while let Some(index) = indices_left.next() {
            if let Some(start) = passing(rule, index)? {
                return Ok(Self { rule, start, indices_left });
            }
        }
        let message = format!("none of the first {squares} squares passes --where, so the picture would be blank");
        Err(Error::input(message).with_key("where"))
    }
}

impl Stepper for InOrder<'_> {
    fn start(&self) -> Point {
        self.start
    }

    fn advance(&mut self, Batch { squares, .. }: &mut Batch, steps: usize) -> Result<Option<Stop>> {
        let enough = squares.len() + steps;
        for index in self.indices_left.by_ref().take(SQUARES_PER_TURN) {
            squares.extend(passing(self.rule, index)?);
            if squares.len() == enough {
                break;
            }
        }
        Ok(None)
    }

    fn trap(&mut self) -> Option<Stop> {
        None
    }

    fn is_spent(&self) -> bool {
        self.indices_left.is_empty()
    }
}

#[inline]
fn passing(rule: &Rule, index: i64) -> Result<Option<Point>> {
    let point = rule.board.numbering.point(index);
    let Some(filter) = &rule.filter else { return Ok(Some(point)) };
    let number = index + rule.board.first;
    match filter.eval(&Vars::at(number, point)) {
        Ok(value) => Ok((value != 0).then_some(point)),
        Err(fault) => {
            Err(Error::new(ErrorKind::Rule, format!("{fault} in `where` on square {number} at {point}"))
                .with_key("where"))
        }
    }
}
