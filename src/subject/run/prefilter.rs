//! Finds, many steps at a time, those that a `select` or a `records` may list. Most are not.

use crate::board::{Board, Point};
use crate::engine::HistoryKeeper;
use crate::expr::{Cases, Columns, Expr, Type, Var, VarSet};
use crate::recipe::Rule;

/// So many steps keep the columns in the nearest cache.
pub const STEPS_AT_ONCE: usize = 512;

/// All that two squares in a row tell.
const OF_A_MOVE: VarSet = VarSet::SQUARE.with(VarSet::of(&[Var::Dx, Var::Dy, Var::Cur]));

pub struct Prefilter {
    board: Board,
    /// `select` if there is one, or else `records`.
    expr: Expr,
    is_select: bool,
    values: Columns,
}

/// The steps from each of these squares to the next.
struct Moves<'a> {
    board: Board,
    squares: &'a [Point],
}

impl Prefilter {
    /// `None` if a step that lists nothing may yet matter.
    pub fn new(rule: &Rule) -> Option<Self> {
        let listing = &rule.listing;
        let expr = listing.select.as_ref().or(listing.records.as_ref())?;
        let is_plain = expr.value_type() == Type::Whole
            && expr.uses().is_within(OF_A_MOVE)
            && Columns::suit(expr)
            && !expr.can_fail();
        let has_history = listing.expressions().any(|expr| HistoryKeeper::needs_every_step(expr.uses()));
        let can_skip = listing.until.is_none() && !has_history && !rule.formation().is_a_team();
        (is_plain && can_skip).then(|| Self {
            board: rule.board,
            expr: expr.clone(),
            is_select: listing.select.is_some(),
            values: Columns::default(),
        })
    }

    /// Looks at the steps from each square to the next.
    pub fn look_at(&mut self, squares: &[Point]) {
        self.values.work_out(&self.expr, &Moves { board: self.board, squares });
    }

    /// How many of those in a row, from the one at `first`, list nothing.
    pub fn unlisted_from(&self, first: usize, record: Option<i64>) -> usize {
        let values = self.values.values()[first..].iter();
        match record {
            _ if self.is_select => values.take_while(|&&value| value == 0).count(),
            Some(record) => values.take_while(|&&value| value <= record).count(),
            None => 0,
        }
    }
}

impl Cases for Moves<'_> {
    fn count(&self) -> usize {
        self.squares.len() - 1
    }

    fn shared_value(&self, expr: &Expr) -> Option<i64> {
        if let Expr::Const(value) = expr { Some(*value) } else { None }
    }

    fn load(&self, var: Var, values: &mut Vec<i64>) {
        let left = &self.squares[..self.count()];
        let reached = &self.squares[1..];
        let leaps = left.iter().zip(reached).map(|(&from, &to)| to - from);
        match var {
            Var::X => values.extend(reached.iter().map(|square| i64::from(square.x))),
            Var::Y => values.extend(reached.iter().map(|square| i64::from(square.y))),
            Var::Dx => values.extend(leaps.map(|leap| i64::from(leap.x))),
            Var::Dy => values.extend(leaps.map(|leap| i64::from(leap.y))),
            Var::Cur => self.board.number_all(left, values),
            _ => {
                debug_assert_eq!(var, Var::N);
                self.board.number_all(reached, values);
            }
        }
    }
}
