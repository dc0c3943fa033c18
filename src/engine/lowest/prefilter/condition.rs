//! Translates `where` into a form that can be evaluated for many numbers at once.
//!
//! The *number* is what a search tries: the value of a filling, or the number of a square.

use crate::engine::lowest::Unknown;
use crate::expr::{
    Attack, Binary, Expr, Fold, Function, MAX_NESTING, OfTheFilling, OfVectors, ToVector, Type, Unary, VarSet, Vars,
};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The largest absolute difference between the tried number and a neighbour's value that a [`Condition::Around`] can
/// list.
const MAX_DIFFERENCE: i64 = 32;

/// A condition on the number being tried, in a form that can be evaluated for a block of numbers at once. The
/// expressions that it evaluates are independent of that number.
#[derive(PartialEq)]
pub enum Condition {
    Constant(Expr),
    Not(Box<Self>),
    And(Box<[Self; 2]>),
    /// True if `condition` holds for some entry of `vector`. The condition reads the entry from the loop counter in
    /// `slot`.
    Any {
        slot: usize,
        vector: Expr,
        condition: Box<Self>,
    },
    /// True if the number equals v + d, for some d in the list and the value v on some filled square that the piece
    /// attacks from the square being filled.
    Around(Attack, Vec<i64>),
    /// A test of the sign of a linear expression. The three flags say whether it holds when that is negative, zero and
    /// positive.
    Sign(LinearExpr, [bool; 3]),
    /// True if the value of `line` (its absolute value, if `is_absolute` is true) has already been recorded by the
    /// `seen` call whose operand is `written`.
    Seen {
        written: Arc<Expr>,
        line: LinearExpr,
        is_absolute: bool,
    },
    SharesAFactor(Expr),
    Other {
        can_fail: bool,
    },
}

/// The expression `slope * number + offset` in the number being tried, where `slope` is 1 or -1.
#[derive(PartialEq)]
pub struct LinearExpr {
    pub slope: i64,
    pub offset: Expr,
}

/// A translator from expressions to [`Condition`]s on one unknown.
#[derive(Clone, Copy)]
pub struct Reader(pub Unknown);

impl Condition {
    /// Returns whether evaluating the condition might give an error for some number, assuming that its constants have
    /// none.
    pub fn can_fail(&self) -> bool {
        self.has_part(&|part| matches!(part, Self::Other { can_fail: true }))
    }

    pub fn has_part(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.has_part(test))
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Not(condition) | Self::Any { condition, .. } => std::slice::from_ref(condition),
            Self::And(pair) => &pair[..],
            _ => &[],
        }
    }

    /// Returns a weaker condition that has no [`Condition::Other`] in it, and that holds wherever this one does.
    pub fn weakened(self) -> Self {
        self.with_others_as(true)
    }

    /// Replaces each [`Condition::Other`] by the constant that gives the whole condition its best chance to be `truth`.
    fn with_others_as(self, truth: bool) -> Self {
        match self {
            Self::Other { .. } => Self::Constant(Expr::Const(truth.into())),
            Self::Not(condition) => condition.with_others_as(!truth).negated(),
            Self::And(pair) => {
                let [first, second] = pair.map(|part| part.with_others_as(truth));
                first.and(second)
            }
            Self::Any { slot, vector, condition } => {
                Self::Any { slot, vector, condition: condition.with_others_as(truth).into() }
            }
            _ => self,
        }
    }

    fn negated(self) -> Self {
        match self {
            Self::Not(condition) => *condition,
            Self::Sign(line, signs) => Self::Sign(line, signs.map(|holds| !holds)),
            Self::Constant(Expr::Const(value)) => Self::Constant(Expr::Const((value == 0).into())),
            other => Self::Not(other.into()),
        }
    }

    fn and(self, other: Self) -> Self {
        match [self, other] {
            [only, Self::Constant(Expr::Const(1))] | [Self::Constant(Expr::Const(1)), only] => only,
            both => Self::And(both.into()),
        }
    }

    fn or(self, other: Self) -> Self {
        self.negated().and(other.negated()).negated()
    }

    /// Returns the values of (number - loop counter `slot`) for which the condition holds. Returns `None` if it depends
    /// on anything else, or holds for a difference beyond [`MAX_DIFFERENCE`].
    fn differences(&self, slot: usize) -> Option<Vec<i64>> {
        let holds_at = |difference| self.holds_at(difference, slot);
        if holds_at(-MAX_DIFFERENCE - 1)? || holds_at(MAX_DIFFERENCE + 1)? {
            return None;
        }
        Some((-MAX_DIFFERENCE..=MAX_DIFFERENCE).filter(|&difference| holds_at(difference) == Some(true)).collect())
    }

    /// Returns whether the condition holds when the number exceeds loop counter `slot` by `difference`. Returns `None`
    /// unless it consists of sign tests on that difference, each changing sign within [`MAX_DIFFERENCE`].
    fn holds_at(&self, difference: i64, slot: usize) -> Option<bool> {
        match self {
            Self::Constant(Expr::Const(value)) => Some(*value != 0),
            Self::Not(condition) => Some(!condition.holds_at(difference, slot)?),
            Self::And(pair) => Some(pair[0].holds_at(difference, slot)? & pair[1].holds_at(difference, slot)?),
            Self::Sign(LinearExpr { slope, offset }, signs) => {
                let is_constant = |part: &Expr| part.uses() == VarSet::NONE;
                if slope_in(offset, &Expr::Counter(slot), &is_constant)? != -slope {
                    return None;
                }
                let height = offset
                    .eval(&Vars::default())
                    .ok()
                    .filter(|height| height.unsigned_abs() <= MAX_DIFFERENCE as u64)?;
                Some(signs[((slope * difference + height).signum() + 1) as usize])
            }
            _ => None,
        }
    }
}

impl Reader {
    /// Translates `expr` to a condition that holds where `expr` is not 0. A part that cannot be translated becomes
    /// [`Condition::Other`].
    pub fn condition(self, expr: &Expr) -> Condition {
        if self.0.is_constant(expr) {
            return Condition::Constant(expr.clone());
        }
        if let Some(line) = self.line(expr) {
            return Condition::Sign(line, [true, false, true]);
        }
        let of = |part| self.condition(part);
        let understood = match (expr, expr.function(), expr.children()) {
            (Expr::Unary(Unary::Not, _), _, [operand]) => Some(of(operand).negated()),
            (Expr::And(_), _, [a, b]) => Some(of(a).and(of(b))),
            (Expr::Or(_), _, [a, b]) => Some(of(a).or(of(b))),
            (Expr::If(_), _, [a, b, Expr::Const(0)]) => Some(of(a).and(of(b))),
            (Expr::If(_), _, [a, b, Expr::Const(_)]) => Some(of(a).negated().or(of(b))),
            (Expr::Binary(operator, _), _, [a, b]) if operator.is_a_comparison() => {
                self.comparison(expr, *operator, a, b)
            }
            (_, Some(Function::OfVectors(OfVectors::Contains)), [vector, sought]) => self.among(vector, sought),
            (_, Some(Function::OfVectors(OfVectors::SetSearch)), [set, sought])
                if set.function() == Some(&Function::ToVector(ToVector::Set)) =>
            {
                self.among(set, sought)
            }
            (_, Some(Function::Seen(written)), [operand]) => self.seen(written, operand),
            _ => Fold::from_expr(expr).and_then(|fold| self.fold(fold)),
        };
        understood.unwrap_or(Condition::Other { can_fail: expr.can_fail() })
    }

    fn is_the_number(self, expr: &Expr) -> bool {
        *expr == Expr::Var(self.0.number)
    }

    fn comparison(self, comparison: &Expr, operator: Binary, a: &Expr, b: &Expr) -> Option<Condition> {
        if let Some(condition) = self.between_lines(operator, a, b) {
            return Some(condition);
        }
        // The comparison may only distinguish a count of 0 from any other, or a common factor from none.
        let compared = if matches!(b, Expr::Const(_)) { a } else { b };
        let (is_high, lowest) = match (compared, compared.children()) {
            (Expr::Binary(Binary::Gcd, _), [number, other] | [other, number])
                if self.is_the_number(number) && self.0.is_constant(other) =>
            {
                (Condition::SharesAFactor(other.clone()), 1)
            }
            _ => {
                if compared.least_given(&[]) < 0 {
                    return None;
                }
                (self.condition(compared), 0)
            }
        };
        let holds_within = |values: RangeInclusive<i64>| comparison.truth_given(&[(compared.clone(), values)]);
        let is_of_a_constant = matches!(a, Expr::Const(_)) || matches!(b, Expr::Const(_));
        match [lowest..=lowest, lowest + 1..=compared.greatest().max(lowest + 1)].map(holds_within) {
            [Some(false), Some(true)] if is_of_a_constant => Some(is_high),
            [Some(true), Some(false)] if is_of_a_constant => Some(is_high.negated()),
            _ => None,
        }
    }

    /// Translates the comparison of `a` with `b` into sign tests, or returns `None` unless their difference is a
    /// [`LinearExpr`]. One side may be the `abs` of such an expression, which is split into its two signs.
    fn between_lines(self, operator: Binary, a: &Expr, b: &Expr) -> Option<Condition> {
        let compare = |a: &Expr, b: &Expr| {
            let line = self.line(&Expr::binary(Binary::Subtract, a.clone(), b.clone()))?;
            Some(Condition::Sign(line, [-1, 0, 1].map(|sign| operator.apply(sign, 0) == Ok(1))))
        };
        let either_side = |inner: &Expr, compare_with: &dyn Fn(&Expr) -> Option<Condition>| {
            let is_negative = || self.line(inner).map(|line| Condition::Sign(line, [true, false, false]));
            let negated = Expr::Unary(Unary::Negate, inner.clone().into());
            Some(is_negative()?.and(compare_with(&negated)?).or(is_negative()?.negated().and(compare_with(inner)?)))
        };
        match (a, b) {
            (Expr::Unary(Unary::Abs, inner), _) if !self.0.is_constant(a) => either_side(inner, &|a| compare(a, b)),
            (_, Expr::Unary(Unary::Abs, inner)) if !self.0.is_constant(b) => either_side(inner, &|b| compare(a, b)),
            _ => compare(a, b),
        }
    }

    /// Returns the condition that `sought` is an entry of `vector`, or `None` if that cannot be translated, as when
    /// `vector` depends on the number being tried.
    fn among(self, vector: &Expr, sought: &Expr) -> Option<Condition> {
        let uses = vector.uses().with(sought.uses());
        let slot = (0..MAX_NESTING).find(|&slot| !uses.meets(VarSet::counter(slot)))?;
        let equation = || self.between_lines(Binary::Equal, sought, &Expr::Counter(slot));
        if !self.0.is_constant(vector) {
            return None;
        }
        Self::any_of_the_parts(slot, vector, &equation)
    }

    /// Returns the condition that some entry of `vector`, read from loop counter `slot`, meets the condition that
    /// `test` builds. Where possible, a sorted or concatenated vector is replaced by the vectors that it is made from.
    fn any_of_the_parts(slot: usize, vector: &Expr, test: &dyn Fn() -> Option<Condition>) -> Option<Condition> {
        let condition = test()?;
        let differences = condition.differences(slot);
        let any_of = |part| Self::any_of_the_parts(slot, part, test);
        match (vector.function(), vector.children(), differences) {
            (Some(Function::Filling(OfTheFilling::Around(attack))), _, Some(differences)) => {
                Some(Condition::Around(attack.clone(), differences))
            }
            (Some(Function::ToVector(ToVector::Set | ToVector::Sorted)), [inner], Some(_)) => any_of(inner),
            (Some(Function::ToVector(ToVector::Concat)), [a, b], Some(_)) if !a.can_fail() && !b.can_fail() => {
                Some(any_of(a)?.or(any_of(b)?))
            }
            _ => Some(Condition::Any { slot, vector: vector.clone(), condition: condition.into() }),
        }
    }

    /// Translates a product of truth values as "all terms hold", and a sum of counts as "some term holds". Returns
    /// `None` for any other terms, or if the vector that the loop runs over depends on the number being tried.
    fn fold(self, Fold { slot, source, term, is_product }: Fold) -> Option<Condition> {
        let most = if is_product { 1 } else { u32::MAX.into() };
        if !self.0.is_constant(&source) || term.least_given(&[]) < 0 || term.greatest() > most {
            return None;
        }
        if is_product {
            return Self::any_of_the_parts(slot, &source, &|| Some(self.condition(&term).negated()))
                .map(Condition::negated);
        }
        Self::any_of_the_parts(slot, &source, &|| Some(self.condition(&term)))
    }

    fn seen(self, written: &Arc<Expr>, operand: &Expr) -> Option<Condition> {
        let seen = |entry: &Expr| {
            let (inner, is_absolute) =
                if let Expr::Unary(Unary::Abs, inner) = entry { (&**inner, true) } else { (entry, false) };
            Some(Condition::Seen { written: written.clone(), line: self.line(inner)?, is_absolute })
        };
        if !operand.value_type().is_vector() {
            return seen(operand);
        }
        let any_entry = match (operand.function(), operand.children()) {
            (Some(Function::Loop(function)), [vector, condition, entry])
                if self.0.is_constant(vector) && self.0.is_constant(condition) =>
            {
                let condition = self.condition(condition).and(seen(entry)?);
                Condition::Any { slot: function.slot, vector: vector.clone(), condition: condition.into() }
            }
            _ => return None,
        };
        // `seen` may also hold because the vector contains the same entry twice.
        Some(any_entry.or(Condition::Other { can_fail: false }))
    }

    fn line(self, expr: &Expr) -> Option<LinearExpr> {
        let number = Expr::Var(self.0.number);
        let slope = slope_in(expr, &number, &|part| self.0.is_constant(part)).filter(|slope| slope.abs() == 1)?;
        let offset = expr.clone().replacing(&mut |part| (*part == number).then_some(Expr::Const(0)));
        Some(LinearExpr { slope, offset })
    }
}

/// Returns the coefficient of `variable` in `expr`, or `None` unless `expr` only adds, subtracts and negates that
/// variable and integer parts for which `is_constant` is true.
fn slope_in(expr: &Expr, variable: &Expr, is_constant: &dyn Fn(&Expr) -> bool) -> Option<i64> {
    if expr == variable {
        return Some(1);
    }
    if is_constant(expr) {
        return (expr.value_type() == Type::Whole).then_some(0);
    }
    let slope = |part| slope_in(part, variable, is_constant);
    match (expr, expr.children()) {
        (Expr::Unary(Unary::Negate, _), [a]) => Some(-slope(a)?),
        (Expr::Binary(Binary::Add, _), [a, b]) => Some(slope(a)? + slope(b)?),
        (Expr::Binary(Binary::Subtract, _), [a, b]) => Some(slope(a)? - slope(b)?),
        _ => None,
    }
}
