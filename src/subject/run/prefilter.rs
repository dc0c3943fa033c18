//! Evaluates `select` or `records` on many steps at a time, in order to skip the steps that list no term, as most do.

use crate::board::{Board, Point};
use crate::engine::HistoryKeeper;
use crate::expr::{Cases, Columns, Expr, MoveOrigin, Type, Var, VarSet};
use crate::recipe::RuleCore;

/// The most steps that are evaluated together, which is few enough for their values to stay in the L1 cache.
pub const STEPS_AT_ONCE: usize = 512;

/// The variables that can be computed from just the two ends of a step.
const OF_A_MOVE: VarSet = VarSet::SQUARE.with(VarSet::from_vars(&[Var::Dx, Var::Dy, Var::Cur]));

/// Finds the steps that list no term, by evaluating `select` or `records` on many steps at once.
pub struct ListingPrefilter {
    board: Board,
    /// The `select` expression if there is one, or else the `records` expression.
    expr: Expr,
    is_select: bool,
    columns: Columns,
    numbers: Vec<i64>,
    values: Vec<i64>,
}

impl ListingPrefilter {
    /// Creates a filter for `rule`, or returns `None` if it has neither `select` nor `records`, or if its steps cannot
    /// be skipped safely or evaluated in bulk.
    pub fn new(rule: &RuleCore) -> Option<Self> {
        let listing = &rule.listing;
        let expr = listing.select.as_ref().or(listing.records.as_ref())?;
        let is_plain = expr.value_type() == Type::Whole && expr.uses().is_within(OF_A_MOVE) && Columns::suit(expr);
        let has_history = listing.expressions().any(|expr| HistoryKeeper::needs_every_step(expr.uses()));
        let can_skip = listing.until.is_none() && !has_history && !rule.formation.is_a_team();
        (is_plain && can_skip).then(|| Self {
            board: rule.board,
            expr: expr.clone(),
            is_select: listing.select.is_some(),
            columns: Columns::default(),
            numbers: Vec::new(),
            values: Vec::new(),
        })
    }

    /// Evaluates the expression on the step from each of `squares` to the next.
    pub fn look_at(&mut self, squares: &[Point]) {
        self.numbers.clear();
        self.board.number_all(squares, &mut self.numbers);
        let steps = squares.len() - 1;
        let origin = MoveOrigin::Each(&squares[..steps], &self.numbers[..steps]);
        let values =
            self.columns.values(&self.expr, &Cases { numbers: &self.numbers[1..], squares: &squares[1..], origin });
        self.columns.recycle(std::mem::replace(&mut self.values, values));
    }

    /// Returns how many consecutive evaluated steps list no term, starting at the index `first`. `record` is the
    /// highest value of `records` so far.
    pub fn unlisted_from(&self, first: usize, record: Option<i64>) -> usize {
        let values = self.values[first..].iter();
        if self.is_select {
            return values.take_while(|&&value| value == 0).count();
        }
        match record {
            Some(record) => values.take_while(|&&value| value <= record).count(),
            None => 0,
        }
    }
}
