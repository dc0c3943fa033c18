//! Evaluates the expressions that are about a square, as the board stands after some of the steps.

use crate::base::budget::Allowance;
use crate::base::error::Result;
use crate::board::{Board, CellGrid, Point};
use crate::expr::{BoardSnapshot, Expr, Fault, OfTheBoard, Value, Var, Vars};
use crate::recipe::WrittenExpr;
use crate::subject::{BoardHistory, CellStore, Cells, OnBoard, Subject};
use std::cell::Cell;
use std::sync::Arc;

/// Evaluates expressions on the squares of a subject's board, as it stands after any number of steps.
pub struct SquareReader<'a> {
    pub on_board: &'a OnBoard,
    pub board: Board,
    pub last_step: u64,
    /// The expression whose value is written on each square when the `numbers` setting is on.
    pub text: WrittenExpr,
    history: Arc<BoardHistory>,
    /// The walker of the piece on each square, if a placement has stored that in place of its steps.
    walkers: Option<Arc<CellGrid>>,
    allowance: Allowance,
}

impl<'a> SquareReader<'a> {
    pub fn new(subject: &Subject, on_board: &'a OnBoard, text: WrittenExpr, allowance: Allowance) -> Self {
        let tally = &on_board.track.tally;
        let history = BoardHistory::new(subject, on_board.track.clone()).into();
        let walkers = match subject {
            Subject::Cells(Cells { store: CellStore::Walkers(grid), .. }) => Some(grid.clone()),
            _ => None,
        };
        Self { on_board, board: tally.board, last_step: tally.steps, text, history, walkers, allowance }
    }

    /// Returns variables that describe the board after `steps` steps. They can be reused for any number of squares.
    pub fn vars_after(&self, steps: u64) -> Vars {
        let mut vars = Vars::default();
        vars.budget = self.allowance.budget();
        vars.board = Some(BoardSnapshot { states: self.history.clone(), steps, next_change: Cell::new(u64::MAX) });
        vars[Var::Steps] = self.last_step as i64;
        vars
    }

    #[inline]
    pub fn value(&self, expr: &Expr, square: Point, vars: &mut Vars) -> Value {
        vars.set_square(Var::CANDIDATE, self.board.number_of(square), square);
        expr.eval(vars)
    }

    /// Returns the walker whose piece is on `square` at the end of a placement, or 0 if there is none.
    pub fn walker_on(&self, square: Point, vars: &mut Vars) -> Value {
        match &self.walkers {
            Some(grid) => Ok(grid.get(square).unwrap_or(0)),
            None => self.value(&OfTheBoard::Walker.for_this_square(), square, vars),
        }
    }

    /// Returns the value of the `text` expression on `square`, or `None` if the square is outside the subject's part of
    /// the board or has no label.
    pub fn text_on(&self, square: Point, vars: &mut Vars) -> Result<Option<i64>> {
        if !self.on_board.has(square) {
            return Ok(None);
        }
        self.checked(self.value(&self.text.expr, square, vars), self.text.key, square)
    }

    /// Returns the number in `value`, or converts its fault to an error that names `key` and `square`. Returns
    /// `Ok(None)` if the fault is that the square has no label or value yet, or that its label does not fit in 64 bits.
    pub fn checked(&self, value: Value, key: &'static str, square: Point) -> Result<Option<i64>> {
        match value {
            Ok(value) => Ok(Some(value)),
            Err(Fault::PastLabels | Fault::LabelTooLarge) => Ok(None),
            Err(fault) => {
                let number = self.board.number_of(square);
                Err(fault.error(key, &format!("{fault} in `{key}` on square {number} at {square}")))
            }
        }
    }
}
