//! The questions that the `mark` and `text` expressions of a picture can ask about the board after a given step.

use super::{Expr, Fault, Function, Value, Var, Vars};
use crate::board::Point;
use std::cell::Cell;
use std::sync::Arc;

/// A question about one square of the board. The first two operands are the square's x and y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OfTheBoard {
    IsVisited,
    Visits,
    /// The step that first visited the square, or -1 if the square is unvisited.
    When,
    /// The 1-based walker that first visited the square, or 0 if it is unvisited or is the start that a team shares.
    Walker,
    /// The value that a filling (a rule that writes a value on each square in turn) has written on the square. A square
    /// that is not yet filled gives no answer.
    Value,
    /// The value that a filling has written on the square, or 0 if the square is not yet filled.
    ValueOrZero,
    /// Whether a piece of a given walker attacks the square. The walker is the third operand.
    IsAttacked,
}

/// The answer to a question about a square, and how long it stays valid.
pub struct Answer {
    pub value: Option<i64>,
    /// The next step at which `value` may change, or `None` if it never will.
    pub until: Option<u64>,
}

/// Answers questions about the board as it stood after any number of steps.
pub trait BoardStates: Send + Sync {
    fn answer(&self, question: OfTheBoard, square: Point, walker: i64, steps: u64) -> Answer;

    /// Appends to `values` the answer to `question` for each of the `squares`, after `steps` steps. `question` must be
    /// one that always has an answer. Only [`OfTheBoard::IsAttacked`] uses `walker`.
    fn answer_all(&self, question: OfTheBoard, squares: &[Point], walker: i64, steps: u64, values: &mut Vec<i64>);
}

/// The board as it stood after a given number of steps.
pub struct BoardSnapshot {
    pub states: Arc<dyn BoardStates>,
    pub steps: u64,
    /// The earliest later step that may change an answer that [`OfTheBoard::eval`] has given from this snapshot, or
    /// `u64::MAX` if there is none.
    pub next_change: Cell<u64>,
}

impl OfTheBoard {
    /// Returns the expression that asks this question about the square at the variables `x` and `y`.
    pub fn for_this_square(self) -> Expr {
        Function::Board(self).call([Var::X, Var::Y].map(Expr::Var))
    }

    /// Returns the question about the board that `expr` asks, and its walker operand (or 0). Returns `None` unless
    /// `expr` is a question that always has an answer, about the square at the variables `x` and `y`, with a constant
    /// walker if it has one.
    pub(super) fn asked_by(expr: &Expr) -> Option<(Self, i64)> {
        let &Function::Board(question) = expr.function()? else { return None };
        if question == Self::Value {
            return None;
        }
        match expr.children() {
            [Expr::Var(Var::X), Expr::Var(Var::Y)] => Some((question, 0)),
            [Expr::Var(Var::X), Expr::Var(Var::Y), Expr::Const(walker)] => Some((question, *walker)),
            _ => None,
        }
    }

    pub fn eval(self, operands: &[Expr], vars: &Vars) -> Value {
        // Any coordinate that does not fit is far off the board.
        let coordinate = |operand: &Expr| operand.eval(vars).map(|value| value.try_into().unwrap_or(i32::MAX));
        let square = Point::new(coordinate(&operands[0])?, coordinate(&operands[1])?);
        let walker = operands.get(2).map_or(Ok(0), |walker| walker.eval(vars))?;
        let board = vars.board.as_ref().ok_or(Fault::PastLabels)?;
        let Answer { value, until } = board.states.answer(self, square, walker, board.steps);
        board.next_change.update(|next| until.map_or(next, |step| step.min(next)));
        value.ok_or(Fault::PastLabels)
    }
}
