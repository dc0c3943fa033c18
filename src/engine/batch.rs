//! Judges many candidates at once.

use crate::board::{Board, Point};
use crate::expr::{Cases, Columns, Expr, Var, VarSet, Vars};

/// Candidates, and the buffers to judge them in.
#[derive(Default)]
pub struct Batch {
    pub squares: Vec<Point>,
    numbers: Vec<i64>,
    verdicts: Columns,
}

/// Those of one step.
struct Candidates<'a> {
    squares: &'a [Point],
    numbers: &'a [i64],
    here: Point,
    vars: &'a Vars,
}

impl Batch {
    /// Keeps the squares that pass a filter which suits [`Columns`], reads no feature, and cannot fail.
    #[inline(always)]
    pub fn sift(&mut self, filter: &Expr, board: Board, here: Point, vars: &Vars) {
        self.numbers.clear();
        board.number_all(&self.squares, &mut self.numbers);
        let candidates = Candidates { squares: &self.squares, numbers: &self.numbers, here, vars };
        let mut kept = 0;
        for (place, &verdict) in self.verdicts.work_out(filter, &candidates).iter().enumerate() {
            self.squares[kept] = self.squares[place];
            kept += usize::from(verdict != 0);
        }
        self.squares.truncate(kept);
    }
}

impl Cases for Candidates<'_> {
    fn count(&self) -> usize {
        self.squares.len()
    }

    #[inline(always)]
    fn shared_value(&self, expr: &Expr) -> Option<i64> {
        match expr {
            Expr::Var(var) if !VarSet::STEP.has(*var) => None,
            Expr::Var(_) | Expr::Const(_) | Expr::Temporary(_) => expr.eval(self.vars).ok(),
            _ => None,
        }
    }

    fn load(&self, var: Var, values: &mut Vec<i64>) {
        let offsets = |origin: Point| self.squares.iter().map(move |&square| square - origin);
        match var {
            Var::X => values.extend(offsets(Point::ORIGIN).map(|square| i64::from(square.x))),
            Var::Y => values.extend(offsets(Point::ORIGIN).map(|square| i64::from(square.y))),
            Var::Dx => values.extend(offsets(self.here).map(|leap| i64::from(leap.x))),
            Var::Dy => values.extend(offsets(self.here).map(|leap| i64::from(leap.y))),
            _ => {
                debug_assert_eq!(var, Var::N);
                values.extend_from_slice(self.numbers);
            }
        }
    }
}
