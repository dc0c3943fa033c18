//! Evaluates an expression for many squares at once, one operation at a time, to spread the cost of interpreting it.

use super::{Binary, Expr, OfTheBoard, Unary, Value, Var, VarSet, Vars, label_at};
use crate::base::arith::modulus::reduce;
use crate::base::arith::sieve::Sieved;
use crate::base::arith::sieve_cache::SieveCache;
use crate::board::Point;

/// The variables that have one value for all the squares of a batch whose moves start from one square.
const SHARED: VarSet = VarSet::STEP.with(VarSet::PICTURE);
/// The variables that a batch can compute for each of its squares.
const OF_EACH_SQUARE: VarSet = VarSet::SQUARE.with(VarSet::from_vars(&[Var::Dx, Var::Dy]));

/// A batch of squares for which to evaluate an expression, and where the moves to them start.
pub struct Cases<'a> {
    pub numbers: &'a [i64],
    /// The position of each square. The slice may be empty if the expression reads only the squares' numbers.
    pub squares: &'a [Point],
    pub origin: MoveOrigin<'a>,
}

/// Where the moves to a batch of squares start.
pub enum MoveOrigin<'a> {
    /// All the squares share these variables, as the candidates for one step do. The expression must pass
    /// [`Columns::suit`].
    Step(&'a Vars),
    /// Each square is reached from its own previous square. The slices hold those squares' positions and numbers, and
    /// may be empty if the expression does not read the moves.
    Each(&'a [Point], &'a [i64]),
}

/// An evaluator for batches of squares. A *column* is the vector of one subexpression's values for a batch.
#[derive(Default)]
pub struct Columns {
    /// Whether a function of `n`, such as `numdiv(n)`, may be computed with a sieve. The caller sets this when the
    /// squares' numbers are close enough together for that to be worthwhile.
    pub may_sieve: bool,
    /// The indices in the batch of the squares for which an operation failed. They accumulate until the caller removes
    /// them. `if`, `&&` and `||` evaluate all their operands, so this may include squares for which the whole
    /// expression has a value.
    pub failed: Vec<usize>,
    sieves: Vec<SieveCache>,
    spare: Vec<Vec<i64>>,
}

impl Columns {
    /// Returns whether `expr` suits batch evaluation: it cannot fail, and has only parts that a batch supports and that
    /// are cheap enough to compute even if some results go unused.
    pub fn suit(expr: &Expr) -> bool {
        let is_unsuited = |part: &Expr| match part {
            Expr::Var(var) => !SHARED.with(OF_EACH_SQUARE).has(*var),
            Expr::Unary(Unary::Function(function), _) | Expr::Binary(Binary::Function(function), _) => {
                function.in_place.is_none()
            }
            Expr::Binary(operator, _) => *operator == Binary::Gcd,
            Expr::Const(_) | Expr::Temporary(_) | Expr::Unary(..) | Expr::And(_) | Expr::Or(_) | Expr::If(_) => false,
            _ => OfTheBoard::asked_by(part).is_none(),
        };
        !expr.has_part(&is_unsuited) && !expr.can_fail()
    }

    /// Takes back a vector of results, so that a later evaluation can reuse its memory.
    #[inline(always)]
    pub fn recycle(&mut self, values: Vec<i64>) {
        self.spare.push(values);
    }

    /// Returns the value of `expr` for each square of `cases`. A square for which an operation fails is added to
    /// `failed`, and its value is unreliable. `expr` must either pass [`Columns::suit`], or depend only on the square.
    pub fn values(&mut self, expr: &Expr, cases: &Cases) -> Vec<i64> {
        match expr {
            Expr::Unary(operator, operand) => self.unary(*operator, operand, cases),
            Expr::Binary(Binary::Remainder, pair) if let Expr::Const(modulus @ 1..) = pair[1] => {
                let mut values = self.values(&pair[0], cases);
                reduce(&mut values, modulus);
                values
            }
            // The commonest operators get their own loops. A sum for candidates cannot fail, so it is vectorised.
            Expr::Binary(Binary::Add, pair) if matches!(cases.origin, MoveOrigin::Step(_)) => {
                self.zip(pair, cases, |a, b| Ok(a.wrapping_add(b)))
            }
            Expr::Binary(Binary::Add, pair) => self.zip(pair, cases, |a, b| Binary::Add.apply(a, b)),
            Expr::Binary(Binary::Equal, pair) => self.zip(pair, cases, |a, b| Ok((a == b).into())),
            Expr::Binary(operator, pair) => self.zip(pair, cases, |a, b| operator.apply(a, b)),
            Expr::And(pair) => self.zip(pair, cases, |a, b| Ok(((a != 0) & (b != 0)).into())),
            Expr::Or(pair) => self.zip(pair, cases, |a, b| Ok((a | b != 0).into())),
            Expr::If(parts) => {
                let if_true = self.values(&parts[1], cases);
                let if_false = self.values(&parts[2], cases);
                let values = self
                    .map(&parts[0], cases, |index, test| Ok(if test != 0 { if_true[index] } else { if_false[index] }));
                self.spare.extend([if_true, if_false]);
                values
            }
            Expr::Listed(labels, index) => self.map(index, cases, |_, index| label_at(labels, index)),
            _ => self.leaf(expr, cases),
        }
    }

    fn leaf(&mut self, expr: &Expr, cases: &Cases) -> Vec<i64> {
        let mut values = self.spare.pop().unwrap_or_default();
        values.clear();
        if let Some(shared) = cases.shared_value(expr) {
            values.resize(cases.numbers.len(), shared);
        } else if let Expr::Var(var) = expr {
            cases.load(*var, &mut values);
        } else if let Some((question, walker)) = OfTheBoard::asked_by(expr)
            && let MoveOrigin::Step(Vars { board: Some(board), .. }) = cases.origin
        {
            board.states.answer_all(question, cases.squares, walker, board.steps, &mut values);
        } else {
            let mut vars = Vars::default();
            for (index, &number) in cases.numbers.iter().enumerate() {
                vars.set_square(Var::CANDIDATE, number, cases.squares.get(index).copied().unwrap_or_default());
                values.push(expr.eval(&vars).inspect_err(|_| self.failed.push(index)).unwrap_or(0));
            }
        }
        values
    }

    fn unary(&mut self, operator: Unary, operand: &Expr, cases: &Cases) -> Vec<i64> {
        match operator {
            Unary::Function(function)
                if let Some(sieved) = function.sieve
                    && self.may_sieve
                    && *operand == Expr::Var(Var::N) =>
            {
                let mut values = self.spare.pop().unwrap_or_default();
                values.resize(cases.numbers.len(), 0);
                self.sieve(sieved).fill(&mut values, cases.numbers, |number| operator.apply(number).unwrap_or(0));
                values
            }
            Unary::Function(function) if let Some(in_place) = function.in_place => {
                let mut values = self.values(operand, cases);
                in_place(&mut values);
                values
            }
            _ => self.map(operand, cases, |_, a| operator.apply(a)),
        }
    }

    fn sieve(&mut self, function: Sieved) -> &mut SieveCache {
        let index = self.sieves.iter().position(|sieve| sieve.function == function).unwrap_or(self.sieves.len());
        if index == self.sieves.len() {
            self.sieves.push(SieveCache::new(function));
        }
        &mut self.sieves[index]
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn zip(&mut self, [left, right]: &[Expr; 2], cases: &Cases, combine: impl Fn(i64, i64) -> Value) -> Vec<i64> {
        if let Some(shared) = cases.shared_value(right) {
            return self.map(left, cases, |_, left| combine(left, shared));
        }
        let right = self.values(right, cases);
        let values = self.map(left, cases, |index, left| combine(left, right[index]));
        self.recycle(right);
        values
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn map(&mut self, operand: &Expr, cases: &Cases, change: impl Fn(usize, i64) -> Value) -> Vec<i64> {
        let mut values = self.values(operand, cases);
        for (index, value) in values.iter_mut().enumerate() {
            match change(index, *value) {
                Ok(changed) => *value = changed,
                Err(_) => self.failed.push(index),
            }
        }
        values
    }
}

impl Cases<'_> {
    /// Returns the value of `expr`, if it is a constant, a variable or a temporary that is the same for the whole
    /// batch.
    #[inline(always)]
    fn shared_value(&self, expr: &Expr) -> Option<i64> {
        match (expr, &self.origin) {
            (Expr::Const(value), _) => Some(*value),
            (Expr::Var(var), MoveOrigin::Step(vars)) if SHARED.has(*var) => Some(vars[*var]),
            (Expr::Temporary(index), MoveOrigin::Step(vars)) => Some(vars.temporaries[*index]),
            _ => None,
        }
    }

    fn load(&self, var: Var, values: &mut Vec<i64>) {
        let along_the_axis = |point: Point| i64::from(if matches!(var, Var::X | Var::Dx) { point.x } else { point.y });
        match (var, &self.origin) {
            (Var::X | Var::Y, _) => values.extend(self.squares.iter().map(|&square| along_the_axis(square))),
            (Var::Dx | Var::Dy, MoveOrigin::Step(vars)) => {
                let here = Point::new(vars[Var::CurX] as i32, vars[Var::CurY] as i32);
                values.extend(self.squares.iter().map(|&square| along_the_axis(square - here)));
            }
            (Var::Dx | Var::Dy, MoveOrigin::Each(squares, _)) => {
                values.extend(squares.iter().zip(self.squares).map(|(&from, &to)| along_the_axis(to - from)));
            }
            (Var::Cur, MoveOrigin::Each(_, numbers)) => values.extend_from_slice(numbers),
            _ => {
                debug_assert_eq!(var, Var::N);
                values.extend_from_slice(self.numbers);
            }
        }
    }
}
