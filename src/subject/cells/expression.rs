//! Evaluates an expression on occupied squares one tile at a time, without needing the order in which they were
//! occupied.

use super::{CellStore, Cells};
use crate::base::budget::Allowance;
use crate::base::error::Error;
use crate::board::{Bounds, TileCells};
use crate::expr::{Expr, Var, VarSet, Vars};
use crate::recipe::WrittenExpr;
use crate::track::Track;
use std::sync::Arc;

/// An expression together with the occupied squares that it is evaluated on.
pub struct CellExpression {
    track: Arc<Track>,
    store: CellStore,
    expr: Expr,
    /// The recipe key that the expression came from, for error messages.
    key: &'static str,
}

/// The number of a square, and the error that an expression gave on it.
pub type SquareError = (i64, Error);

impl CellExpression {
    /// Prepares `written` for evaluation on `cells`. Returns `None` if `cells` has not kept its individual squares, or
    /// if the expression reads a variable that does not follow from what is stored for each.
    pub fn new(cells: &Cells, written: &WrittenExpr) -> Option<Self> {
        let stored: &[Var] = match cells.store {
            CellStore::Nothing | CellStore::Sums(_) => return None,
            CellStore::Squares => &[],
            CellStore::Walkers(_) => &[Var::Walker],
            CellStore::Steps(_) => &[Var::Walker, Var::Step],
            CellStore::Values(_) => &[Var::Value, Var::Step],
        };
        if !written.expr.uses().is_within(VarSet::SQUARE.with(VarSet::PICTURE).with(VarSet::from_vars(stored))) {
            return None;
        }
        let track = cells.on_board.track.clone();
        Some(Self { track, store: cells.store.clone(), expr: written.expr.clone(), key: written.key })
    }

    /// Returns bounds that hold all of the cells.
    pub fn bounds(&self) -> Bounds {
        self.track.tally.bounds
    }

    /// Calls `visit` with the occupied squares of each tile within `area`, without evaluating anything.
    pub fn for_each_tile(&self, area: Bounds, visit: impl FnMut(&TileCells)) {
        let Some(area) = area.intersection(self.bounds()) else { return };
        match &self.store {
            CellStore::Squares => self.track.tally.visited.for_each_tile(area, visit),
            CellStore::Walkers(grid) | CellStore::Steps(grid) | CellStore::Values(grid) => {
                grid.for_each_tile(area, visit)
            }
            CellStore::Nothing | CellStore::Sums(_) => {}
        }
    }

    /// Calls `visit` with the occupied squares of each tile within `area`, and the expression's value on each.
    ///
    /// A square that has an error gets the value 0. The error of the lowest-numbered such square is returned at the
    /// end.
    pub fn evaluate(
        &self,
        area: Bounds,
        allowance: &Allowance,
        mut visit: impl FnMut(&TileCells, &[i64]),
    ) -> Result<(), SquareError> {
        let tally = &self.track.tally;
        let is_stored = matches!(
            (&self.store, &self.expr),
            (CellStore::Walkers(_), Expr::Var(Var::Walker))
                | (CellStore::Steps(_), Expr::Var(Var::Step))
                | (CellStore::Values(_), Expr::Var(Var::Value))
        );
        let mut vars = Vars::default();
        vars.budget = allowance.budget();
        vars[Var::Steps] = tally.steps as i64;
        let mut values = Vec::new();
        let mut outcome: Result<(), SquareError> = Ok(());
        self.for_each_tile(area, |tile| {
            if is_stored {
                return visit(tile, &tile.values);
            }
            // `values` first holds the square numbers, each of which is then replaced by the expression's value.
            values.clear();
            tally.board.number_all(&tile.squares, &mut values);
            if self.expr == Expr::Var(Var::N) {
                return visit(tile, &values);
            }
            for (index, value) in values.iter_mut().enumerate() {
                let (number, square) = (*value, tile.squares[index]);
                vars.set_square(Var::CANDIDATE, number, square);
                self.load_stored(tile.values.get(index).copied().unwrap_or(0), number, &mut vars);
                *value = self.expr.eval(&vars).unwrap_or_else(|fault| {
                    if outcome.as_ref().err().is_none_or(|(lowest, _)| number < *lowest) {
                        let message = format!("{fault} in `{}` on square {number} at {square}", self.key);
                        outcome = Err((number, fault.error(self.key, &message)));
                    }
                    0
                });
            }
            visit(tile, &values);
        });
        outcome
    }

    /// Sets the variables that follow from what is `stored` on the square with this `number`.
    #[inline]
    fn load_stored(&self, stored: i64, number: i64, vars: &mut Vars) {
        let tally = &self.track.tally;
        match self.store {
            CellStore::Walkers(_) => vars[Var::Walker] = stored,
            CellStore::Steps(_) => {
                vars[Var::Step] = stored;
                vars[Var::Walker] = 1 + stored % i64::from(tally.walkers());
            }
            CellStore::Values(_) => {
                vars[Var::Value] = stored;
                vars[Var::Step] = number - tally.board.first;
            }
            CellStore::Nothing | CellStore::Squares | CellStore::Sums(_) => {}
        }
    }
}
