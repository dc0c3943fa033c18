//! Works out an expression for many cases at once, an operation at a time, so that reading it costs little for each.

use super::{Binary, Expr, Var};

/// The values of an expression's leaves in some cases.
pub trait Cases {
    fn count(&self) -> usize;

    /// Present if it is a leaf that is the same in every case.
    fn shared_value(&self, expr: &Expr) -> Option<i64>;

    /// Appends the value in each case of a variable that is not shared.
    fn load(&self, var: Var, values: &mut Vec<i64>);
}

/// One for each level of the expression.
#[derive(Default)]
pub struct Columns(Vec<Vec<i64>>);

impl Columns {
    /// Whether they can work it out, and so cheaply that to do it in vain for some cases is no loss.
    pub fn suit(expr: &Expr) -> bool {
        let is_unsuited = |part: &Expr| match part {
            Expr::Var(var) => matches!(var, Var::Visits | Var::Neighbours),
            _ if let Some(function) = part.integer_function() => function.of_each.is_none(),
            Expr::Unary(..) => false,
            Expr::Binary(operator, _) => matches!(operator, Binary::Gcd | Binary::RepeatedGcd),
            Expr::Const(_) | Expr::Temporary(_) | Expr::And(_) | Expr::Or(_) => false,
            Expr::If(_) | Expr::Listed(..) | Expr::Closure(_) | Expr::State(_) | Expr::Counter(_) | Expr::Call(_) => {
                true
            }
        };
        !expr.has_part(&is_unsuited)
    }

    /// `expr` is always the same one. It suits them, and cannot fail.
    #[inline(always)]
    pub fn work_out(&mut self, expr: &Expr, cases: &impl Cases) -> &[i64] {
        if self.0.is_empty() {
            self.0.resize(expr.size(), Vec::new());
        }
        fill(expr, cases, &mut self.0);
        self.values()
    }

    /// Those that were last worked out.
    #[inline(always)]
    pub fn values(&self) -> &[i64] {
        &self.0[0]
    }
}

/// Leaves the values in the first column, and may use the others.
fn fill(expr: &Expr, cases: &impl Cases, columns: &mut [Vec<i64>]) {
    match expr {
        Expr::Unary(operator, operand) => {
            fill(operand, cases, columns);
            operator.apply_to_each(&mut columns[0]);
        }
        Expr::Binary(Binary::Add, pair) => combine(pair, cases, columns, i64::wrapping_add),
        Expr::Binary(Binary::Subtract, pair) => combine(pair, cases, columns, i64::wrapping_sub),
        Expr::Binary(Binary::Multiply, pair) => combine(pair, cases, columns, i64::wrapping_mul),
        Expr::Binary(operator, pair) => combine(pair, cases, columns, |a, b| operator.apply(a, b).unwrap_or(0)),
        Expr::And(pair) => combine(pair, cases, columns, |a, b| ((a != 0) & (b != 0)).into()),
        Expr::Or(pair) => combine(pair, cases, columns, |a, b| (a | b != 0).into()),
        leaf => {
            let values = &mut columns[0];
            values.clear();
            match (leaf, cases.shared_value(leaf)) {
                (Expr::Var(var), None) => cases.load(*var, values),
                (_, shared) => values.resize(cases.count(), shared.unwrap_or(0)),
            }
        }
    }
}

#[inline(always)]
fn combine(
    [left, right]: &[Expr; 2],
    cases: &impl Cases,
    columns: &mut [Vec<i64>],
    operation: impl Fn(i64, i64) -> i64,
) {
    fill(left, cases, columns);
    let [values, spare @ ..] = columns else { return };
    if let Some(shared) = cases.shared_value(right) {
        return values.iter_mut().for_each(|value| *value = operation(*value, shared));
    }
    fill(right, cases, spare);
    values.iter_mut().zip(&spare[0]).for_each(|(value, &other)| *value = operation(*value, other));
}
