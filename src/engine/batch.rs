//! Judges many candidates at once, an operation at a time, so that reading the rule costs little for each.

use crate::board::{Board, Point};
use crate::expr::{Binary, Expr, Unary, Var, VarSet, Vars};

/// Candidates, and the buffers to judge them in.
#[derive(Default)]
pub struct Batch {
    pub squares: Vec<Point>,
    numbers: Vec<i64>,
    /// One for each level of the expression.
    columns: Vec<Vec<i64>>,
}

/// What the candidates of a step share.
struct Step<'a> {
    squares: &'a [Point],
    numbers: &'a [i64],
    here: Point,
    vars: &'a Vars,
}

/// Whether it is so cheap that to work it out in vain for some candidates is no loss. It must read no feature.
pub fn suits(filter: &Expr) -> bool {
    let is_unsuited = |part: &Expr| match part {
        Expr::Var(var) => matches!(var, Var::Visits | Var::Neighbours),
        Expr::Unary(operator, _) => {
            !matches!(operator, Unary::Negate | Unary::Not | Unary::Abs | Unary::IsPrime | Unary::SumDigits)
        }
        Expr::Binary(operator, _) => matches!(operator, Binary::Gcd | Binary::RepeatedGcd),
        Expr::Const(_) | Expr::Temporary(_) | Expr::And(_) | Expr::Or(_) => false,
        Expr::If(_) | Expr::Listed(..) | Expr::Closure(_) | Expr::State(_) | Expr::Counter(_) | Expr::Call(_) => true,
    };
    !filter.has_part(&is_unsuited)
}

impl Batch {
    /// Keeps the squares that pass a filter which [`suits`] and cannot fail.
    #[inline(always)]
    pub fn sift(&mut self, filter: &Expr, board: Board, here: Point, vars: &Vars) {
        if self.columns.is_empty() {
            self.columns.resize(filter.size(), Vec::new());
        }
        self.numbers.clear();
        board.number_all(&self.squares, &mut self.numbers);
        Step { squares: &self.squares, numbers: &self.numbers, here, vars }.fill(filter, &mut self.columns);
        let mut kept = 0;
        for (place, &verdict) in self.columns[0].iter().enumerate() {
            self.squares[kept] = self.squares[place];
            kept += usize::from(verdict != 0);
        }
        self.squares.truncate(kept);
    }
}

impl Step<'_> {
    /// Leaves the values in the first column, and may use the others.
    fn fill(&self, expr: &Expr, columns: &mut [Vec<i64>]) {
        match expr {
            Expr::Unary(operator, operand) => {
                self.fill(operand, columns);
                operator.apply_to_each(&mut columns[0]);
            }
            Expr::Binary(Binary::Add, pair) => self.combine(pair, columns, i64::wrapping_add),
            Expr::Binary(Binary::Subtract, pair) => self.combine(pair, columns, i64::wrapping_sub),
            Expr::Binary(operator, pair) => self.combine(pair, columns, |a, b| operator.apply(a, b).unwrap_or(0)),
            Expr::And(pair) => self.combine(pair, columns, |a, b| ((a != 0) & (b != 0)).into()),
            Expr::Or(pair) => self.combine(pair, columns, |a, b| (a | b != 0).into()),
            leaf => self.load(leaf, &mut columns[0]),
        }
    }

    #[inline(always)]
    fn combine(&self, [left, right]: &[Expr; 2], columns: &mut [Vec<i64>], operation: impl Fn(i64, i64) -> i64) {
        self.fill(left, columns);
        let [values, spare @ ..] = columns else { return };
        if let Some(shared) = self.shared_value(right) {
            return values.iter_mut().for_each(|value| *value = operation(*value, shared));
        }
        self.fill(right, spare);
        values.iter_mut().zip(&spare[0]).for_each(|(value, &other)| *value = operation(*value, other));
    }

    /// Present if it is a leaf that is the same for every candidate.
    #[inline(always)]
    fn shared_value(&self, expr: &Expr) -> Option<i64> {
        match expr {
            Expr::Var(var) if !VarSet::STEP.has(*var) => None,
            Expr::Var(_) | Expr::Const(_) | Expr::Temporary(_) => expr.eval(self.vars).ok(),
            _ => None,
        }
    }

    fn load(&self, leaf: &Expr, values: &mut Vec<i64>) {
        let offsets = |origin: Point| self.squares.iter().map(move |&square| square - origin);
        values.clear();
        match leaf {
            Expr::Var(Var::N) => values.extend_from_slice(self.numbers),
            Expr::Var(Var::X) => values.extend(offsets(Point::ORIGIN).map(|square| i64::from(square.x))),
            Expr::Var(Var::Y) => values.extend(offsets(Point::ORIGIN).map(|square| i64::from(square.y))),
            Expr::Var(Var::Dx) => values.extend(offsets(self.here).map(|leap| i64::from(leap.x))),
            Expr::Var(Var::Dy) => values.extend(offsets(self.here).map(|leap| i64::from(leap.y))),
            shared => values.resize(self.squares.len(), self.shared_value(shared).unwrap_or(0)),
        }
    }
}
