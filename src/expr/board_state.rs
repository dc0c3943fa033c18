//! What a mark or a text may ask of the board, as it stands after some of the steps.

use super::{Expr, Fault, Function, Value, Var, Vars};
use crate::board::Point;
use std::cell::Cell;
use std::sync::Arc;

/// Each is asked of an x and a y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OfTheBoard {
    IsVisited,
    Visits,
    /// The step of the first visit, or -1.
    When,
    /// Whose that was, or 0.
    Walker,
    /// What a filling has written there. A square that it has yet to reach has no value.
    Value,
    /// The same, or 0.
    ValueOrZero,
    /// Of a walker too.
    IsAttacked,
}

pub struct Answer {
    pub value: Option<i64>,
    /// The next step that may change it.
    pub until: Option<u64>,
}

/// The board after any number of steps.
pub trait BoardStates: Send + Sync {
    fn answer(&self, question: OfTheBoard, square: Point, walker: i64, steps: u64) -> Answer;

    /// Appends to `values` the answer for each of the `squares`, to a question that always has one.
    fn answer_all(&self, question: OfTheBoard, squares: &[Point], walker: i64, steps: u64, values: &mut Vec<i64>);
}

/// The board after so many steps.
pub struct BoardState {
    pub states: Arc<dyn BoardStates>,
    pub steps: u64,
    /// The first later step that may change any of the answers so far.
    pub next_change: Cell<u64>,
}

impl OfTheBoard {
    /// Asks it of the expression's own square.
    pub fn of_the_square(self) -> Expr {
        Function::Board(self).of([Var::X, Var::Y].map(Expr::Var))
    }

    /// Returns the question and its walker, if `expr` asks about its own square something that always has an answer.
    pub(super) fn asked_by(expr: &Expr) -> Option<(Self, i64)> {
        let &Function::Board(question) = expr.function()? else { return None };
        match expr.children() {
            _ if question == Self::Value => None,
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
