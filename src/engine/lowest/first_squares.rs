//! Decides when a placement has finished with the first squares of its board.
//!
//! A square that fails `where` now may pass in a later turn, since the condition can depend on `cur` or on the step. So
//! the placement ends only when every empty square is shown to be out of each walker's reach for good. If that cannot be
//! shown, it ends after a fixed number of turns.

use super::LAST_NUMBER;
use crate::base::budget::Budget;
use crate::board::{Board, Point};
use crate::engine::attacks::Attacks;
use crate::expr::{Expr, Var, VarSet, Vars};
use crate::recipe::RuleCore;
use std::ops::RangeInclusive;

/// The number of turns that a placement may play for each square requested, if it cannot prove sooner that those
/// squares are final. The total is at least [`LEAST_TURNS`].
const TURNS_PER_SQUARE: u64 = 10;
/// The fewest turns that a placement plays if it cannot prove that the requested squares are final. The value is
/// modest, because a turn may have to retry every square that earlier turns left empty.
const LEAST_TURNS: u64 = 20_000;

/// The test of whether a placement can still change the first squares of its board, which the user has requested.
pub struct FirstSquares {
    board: Board,
    /// The first number after the requested squares.
    pub end: i64,
    /// The most turns to play. There is no limit if `where` depends on the square alone, since the squares are then
    /// certain to be proved final.
    pub max_turns: u64,
    /// The parts of `where` that depend on the square alone.
    gate: Option<Expr>,
    /// The whole of `where` if any of it depends on more than the square, and otherwise `None`.
    changing_filter: Option<Expr>,
    /// A 0-based walker index, and the number of a square that this walker might still take. The next check starts
    /// there.
    witness: (usize, i64),
}

/// Facts that bound the variables of all later turns, as long as no piece is placed on the requested first squares.
pub struct Future {
    /// The number of the step that is about to place a piece beyond the requested squares.
    pub step: u64,
    /// The number of the square on which the previous step placed its piece.
    pub previous: i64,
}

impl FirstSquares {
    pub fn new(rule: &RuleCore, squares: u64) -> Self {
        let changing_filter = rule.filter.clone().filter(|filter| !filter.uses().is_within(VarSet::SQUARE));
        let max_turns = match changing_filter {
            Some(_) => squares.saturating_mul(TURNS_PER_SQUARE).max(LEAST_TURNS),
            None => u64::MAX,
        };
        Self {
            board: rule.board,
            end: rule.board.first + squares as i64,
            max_turns,
            gate: rule.square_filter(),
            changing_filter,
            witness: (0, rule.board.first),
        }
    }

    /// Returns true if a later turn might place a piece on one of the requested squares, or if `budget` runs out.
    ///
    /// `first_open` has, for each walker, a number below which that walker can take no square.
    pub fn may_get_a_piece(
        &mut self,
        first_open: &[i64],
        attacks: &mut Attacks,
        future: &Future,
        budget: &Budget,
    ) -> bool {
        let (first_walker, first_number) = self.witness;
        // The witness's walker comes first and last, so that the look goes round all squares from the witness.
        for offset in 0..=first_open.len() {
            let walker = (first_walker + offset) % first_open.len();
            let from = if offset == 0 { first_number.max(first_open[walker]) } else { first_open[walker] };
            for number in from..self.end {
                let square = self.board.numbering.point(number - self.board.first);
                if !budget.spend(1) || (!attacks.bar(walker, square) && self.may_pass(number, square, future, budget)) {
                    self.witness = (walker, number);
                    return true;
                }
            }
        }
        false
    }

    fn may_pass(&self, number: i64, square: Point, future: &Future, budget: &Budget) -> bool {
        if let Some(gate) = &self.gate {
            let mut vars = Vars::at(number, square);
            vars.budget = budget.remainder();
            budget.spend(gate.cost());
            if gate.eval(&vars) == Ok(0) {
                return false;
            }
        }
        let Some(filter) = &self.changing_filter else { return true };
        let exactly = |value: i64| value..=value;
        let known: [(Var, RangeInclusive<i64>); 6] = [
            (Var::N, exactly(number)),
            (Var::X, exactly(square.x.into())),
            (Var::Y, exactly(square.y.into())),
            (Var::Cur, self.end..=LAST_NUMBER),
            (Var::Prev, future.previous.min(self.end)..=LAST_NUMBER),
            (Var::Step, future.step as i64 + 1..=Expr::Var(Var::Step).greatest()),
        ];
        let assumptions = known.map(|(variable, range)| (Expr::Var(variable), range));
        // A part that can never hold rules the square out, even if another part might have an error.
        !filter.conjuncts().into_iter().any(|part| part.is_ruled_out_by(&assumptions))
    }
}
