//! Works out an expression for many squares at once, an operation at a time, so that reading it costs little for each.

use super::{Binary, Expr, OfTheBoard, Unary, Value, Var, VarSet, Vars, label_at};
use crate::base::arith::modulus::reduce;
use crate::base::arith::sieve::Sieved;
use crate::base::arith::sieve_cache::SieveCache;
use crate::board::Point;

/// Some squares, and the moves that lead to them.
pub struct Cases<'a> {
    pub numbers: &'a [i64],
    /// It may be empty, if the expression reads only the numbers.
    pub squares: &'a [Point],
    pub origin: Origin<'a>,
}

pub enum Origin<'a> {
    /// The squares are candidates of one step. The expression must suit the columns.
    Step(&'a Vars),
    /// Each is reached from the square at its place among these, which have these numbers.
    Each(&'a [Point], &'a [i64]),
}

#[derive(Default)]
pub struct Columns {
    /// Whether the numbers lie so densely that a sieve pays.
    pub may_sieve: bool,
    /// The places at which something failed. Both arms of a choice are worked out, so there may be too many.
    pub failed: Vec<usize>,
    sieves: Vec<SieveCache>,
    spare: Vec<Vec<i64>>,
}

impl Columns {
    /// Whether they work it out so cheaply that to do so in vain for some cases is no loss.
    pub fn suit(expr: &Expr) -> bool {
        let is_unsuited = |part: &Expr| match part {
            Expr::Var(var) => matches!(var, Var::Visits | Var::Neighbours),
            _ if let Some(function) = part.integer_function() => function.of_each.is_none(),
            Expr::Binary(operator, _) => *operator == Binary::Gcd,
            Expr::Const(_) | Expr::Temporary(_) | Expr::Unary(..) | Expr::And(_) | Expr::Or(_) | Expr::If(_) => false,
            _ => OfTheBoard::asked_by(part).is_none(),
        };
        !expr.has_part(&is_unsuited) && !expr.can_fail()
    }

    /// Takes back a column, so that the next needs no fresh memory.
    #[inline(always)]
    pub fn recycle(&mut self, values: Vec<i64>) {
        self.spare.push(values);
    }

    /// The expression either suits them, or is about the square alone.
    pub fn values(&mut self, expr: &Expr, cases: &Cases) -> Vec<i64> {
        match expr {
            Expr::Unary(operator, operand) => self.unary(*operator, operand, cases),
            Expr::Binary(Binary::Remainder, pair) if let Expr::Const(modulus @ 1..) = pair[1] => {
                let mut values = self.values(&pair[0], cases);
                reduce(&mut values, modulus);
                values
            }
            // The commonest operators get loops of their own. A sum for candidates cannot fail, and so is vectorised.
            Expr::Binary(Binary::Add, pair) if matches!(cases.origin, Origin::Step(_)) => {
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
                    .map(&parts[0], cases, |place, test| Ok(if test != 0 { if_true[place] } else { if_false[place] }));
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
        match (expr, cases.shared_value(expr)) {
            (_, Some(shared)) => values.resize(cases.numbers.len(), shared),
            (Expr::Var(var), None) => cases.load(*var, &mut values),
            _ if let Some((question, walker)) = OfTheBoard::asked_by(expr)
                && let Origin::Step(Vars { board: Some(board), .. }) = cases.origin =>
            {
                board.states.answer_all(question, cases.squares, walker, board.steps, &mut values);
            }
            _ => {
                let mut vars = Vars::default();
                for (place, &number) in cases.numbers.iter().enumerate() {
                    vars.set_square(Var::CANDIDATE, number, cases.squares.get(place).copied().unwrap_or_default());
                    values.push(expr.eval(&vars).inspect_err(|_| self.failed.push(place)).unwrap_or(0));
                }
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
            Unary::Function(function) if let Some(of_each) = function.of_each => {
                let mut values = self.values(operand, cases);
                of_each(&mut values);
                values
            }
            _ => self.map(operand, cases, |_, a| operator.apply(a)),
        }
    }

    fn sieve(&mut self, function: Sieved) -> &mut SieveCache {
        let place = self.sieves.iter().position(|sieve| sieve.function == function).unwrap_or(self.sieves.len());
        if place == self.sieves.len() {
            self.sieves.push(SieveCache::new(function));
        }
        &mut self.sieves[place]
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn zip(&mut self, [left, right]: &[Expr; 2], cases: &Cases, combine: impl Fn(i64, i64) -> Value) -> Vec<i64> {
        if let Some(shared) = cases.shared_value(right) {
            return self.map(left, cases, |_, left| combine(left, shared));
        }
        let right = self.values(right, cases);
        let values = self.map(left, cases, |place, left| combine(left, right[place]));
        self.recycle(right);
        values
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn map(&mut self, operand: &Expr, cases: &Cases, change: impl Fn(usize, i64) -> Value) -> Vec<i64> {
        let mut values = self.values(operand, cases);
        for (place, value) in values.iter_mut().enumerate() {
            match change(place, *value) {
                Ok(changed) => *value = changed,
                Err(_) => self.failed.push(place),
            }
        }
        values
    }
}

impl Cases<'_> {
    /// Present if it is a leaf that is the same in every case.
    #[inline(always)]
    fn shared_value(&self, expr: &Expr) -> Option<i64> {
        match (expr, &self.origin) {
            (Expr::Const(value), _) => Some(*value),
            (Expr::Var(var), Origin::Step(vars)) if VarSet::STEP.has(*var) => Some(vars[*var]),
            (Expr::Temporary(place), Origin::Step(vars)) => Some(vars.temporaries[*place]),
            _ => None,
        }
    }

    fn load(&self, var: Var, values: &mut Vec<i64>) {
        let along_the_axis = |point: Point| i64::from(if matches!(var, Var::X | Var::Dx) { point.x } else { point.y });
        match (var, &self.origin) {
            (Var::X | Var::Y, _) => values.extend(self.squares.iter().map(|&square| along_the_axis(square))),
            (Var::Dx | Var::Dy, Origin::Step(vars)) => {
                let here = Point::new(vars[Var::CurX] as i32, vars[Var::CurY] as i32);
                values.extend(self.squares.iter().map(|&square| along_the_axis(square - here)));
            }
            (Var::Dx | Var::Dy, Origin::Each(squares, _)) => {
                values.extend(squares.iter().zip(self.squares).map(|(&from, &to)| along_the_axis(to - from)));
            }
            (Var::Cur, Origin::Each(_, numbers)) => values.extend_from_slice(numbers),
            _ => {
                debug_assert_eq!(var, Var::N);
                values.extend_from_slice(self.numbers);
            }
        }
    }
}
