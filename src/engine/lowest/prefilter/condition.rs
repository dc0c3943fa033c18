//! What a filling's `where` means, in terms that can be judged for many values at once.

use crate::expr::{Attack, Binary, Expr, Fold, Function, OfTheFilling, OfVectors, ToVector, Type, Unary, Var, VarSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// Each [`Expr`] in it is the same for all values.
#[derive(PartialEq)]
pub enum Condition {
    Constant(Expr),
    Not(Box<Self>),
    And(Box<[Self; 2]>),
    /// It holds with the counter of this slot at some entry of the vector.
    Any {
        slot: usize,
        vector: Expr,
        condition: Box<Self>,
    },
    /// The value is on a square that this piece attacks.
    Around(Attack),
    /// Whether it holds where the line is below 0, at 0 and above 0.
    Sign(Line, [bool; 3]),
    /// The `seen` with this operand has seen the line's height, or its absolute value.
    Seen {
        written: Arc<Expr>,
        line: Line,
        is_absolute: bool,
    },
    SharesAFactor(Expr),
    Other {
        can_fail: bool,
    },
}

/// The value, or its negative, plus an offset.
#[derive(PartialEq)]
pub struct Line {
    pub slope: i64,
    pub offset: Expr,
}

impl Condition {
    /// That an expression is not 0.
    pub fn of(expr: &Expr) -> Self {
        if is_constant(expr) {
            return Self::Constant(expr.clone());
        }
        let understood = match (expr, expr.function(), expr.children()) {
            _ if let Some(line) = Line::of(expr) => Some(Self::Sign(line, [true, false, true])),
            (Expr::Unary(Unary::Not, _), _, [operand]) => Some(Self::of(operand).negated()),
            (Expr::And(_), _, [a, b]) => Some(Self::of(a).and(Self::of(b))),
            (Expr::Or(_), _, [a, b]) => Some(Self::of(a).or(Self::of(b))),
            (Expr::If(_), _, [a, b, Expr::Const(0)]) => Some(Self::of(a).and(Self::of(b))),
            (Expr::If(_), _, [a, b, Expr::Const(_)]) => Some(Self::of(a).negated().or(Self::of(b))),
            (Expr::Binary(operator, _), _, [a, b]) if operator.is_a_comparison() => {
                Self::of_a_comparison(expr, *operator, a, b)
            }
            (_, Some(Function::OfVectors(OfVectors::Contains)), [vector, Expr::Var(Var::Value)]) => Self::among(vector),
            (_, Some(Function::OfVectors(OfVectors::SetSearch)), [set, Expr::Var(Var::Value)])
                if set.function() == Some(&Function::ToVector(ToVector::Set)) =>
            {
                Self::among(set)
            }
            (_, Some(Function::Seen(written)), [operand]) => Self::of_a_seen(written, operand),
            _ => Fold::of(expr).and_then(Self::of_a_fold),
        };
        understood.unwrap_or(Self::Other { can_fail: expr.can_fail() })
    }

    /// False only if no value meets an error in it, once its constants have been worked out.
    pub fn can_fail(&self) -> bool {
        matches!(self, Self::Other { can_fail: true }) || self.parts().iter().any(Self::can_fail)
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Not(condition) | Self::Any { condition, .. } => std::slice::from_ref(condition),
            Self::And(pair) => &pair[..],
            _ => &[],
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
        match other {
            Self::Constant(Expr::Const(1)) => self,
            _ => Self::And(Box::new([self, other])),
        }
    }

    fn or(self, other: Self) -> Self {
        self.negated().and(other.negated()).negated()
    }

    fn of_a_comparison(comparison: &Expr, operator: Binary, a: &Expr, b: &Expr) -> Option<Self> {
        if let Some(line) = Line::of(&Expr::binary(Binary::Subtract, a.clone(), b.clone())) {
            return Some(Self::Sign(line, [-1, 0, 1].map(|sign| operator.apply(sign, 0) == Ok(1))));
        }
        // It may just tell a count of 0 from any other, or a common factor from none.
        let compared = if matches!(b, Expr::Const(_)) { a } else { b };
        let (is_high, lowest) = match compared.children() {
            [Expr::Var(Var::Value), other] | [other, Expr::Var(Var::Value)]
                if matches!(compared, Expr::Binary(Binary::Gcd, _)) && is_constant(other) =>
            {
                (Self::SharesAFactor(other.clone()), 1)
            }
            _ if compared.least_given(&[]) >= 0 => (Self::of(compared), 0),
            _ => return None,
        };
        let holds_within = |values: RangeInclusive<i64>| comparison.truth_given(&[(compared.clone(), values)]);
        let is_of_a_constant = matches!(a, Expr::Const(_)) || matches!(b, Expr::Const(_));
        match [lowest..=lowest, lowest + 1..=compared.greatest().max(lowest + 1)].map(holds_within) {
            [Some(false), Some(true)] if is_of_a_constant => Some(is_high),
            [Some(true), Some(false)] if is_of_a_constant => Some(is_high.negated()),
            _ => None,
        }
    }

    /// That the value is an entry of a vector.
    fn among(vector: &Expr) -> Option<Self> {
        // No loop lies inside this one, so any slot will do.
        const SLOT: usize = 0;
        is_constant(vector).then(|| Self::any(SLOT, vector, Self::equals_the_counter(SLOT)))
    }

    fn equals_the_counter(slot: usize) -> Self {
        Self::of(&Expr::binary(Binary::Equal, Expr::Var(Var::Value), Expr::Counter(slot)))
    }

    fn any(slot: usize, vector: &Expr, condition: Self) -> Self {
        let is_an_equation = condition.is_an_equation_with(slot);
        let among = |vector: &Expr| Self::any(slot, vector, Self::equals_the_counter(slot));
        match (vector.function(), vector.children()) {
            (Some(Function::Filling(OfTheFilling::Around(attack))), _) if is_an_equation => {
                Self::Around(attack.clone())
            }
            (Some(Function::ToVector(ToVector::Set | ToVector::Sorted)), [inner]) if is_an_equation => among(inner),
            (Some(Function::ToVector(ToVector::Concat)), [a, b])
                if is_an_equation && !a.can_fail() && !b.can_fail() =>
            {
                among(a).or(among(b))
            }
            _ => Self::Any { slot, vector: vector.clone(), condition: condition.into() },
        }
    }

    /// Whether it says that the value is the counter of this slot.
    fn is_an_equation_with(&self, slot: usize) -> bool {
        let Self::Sign(Line { slope, offset }, [false, true, false]) = self else { return false };
        let counter = Expr::Counter(slot);
        let sides = if *slope > 0 { [Expr::Const(0), counter] } else { [counter, Expr::Const(0)] };
        *offset == Expr::Binary(Binary::Subtract, sides.into())
    }

    /// A product of truths says "all", and a sum of counts says "any".
    fn of_a_fold(Fold { slot, source, term, is_product }: Fold) -> Option<Self> {
        let most = if is_product { 1 } else { u32::MAX.into() };
        if !is_constant(&source) || term.least_given(&[]) < 0 || term.greatest() > most {
            return None;
        }
        let condition = Self::of(&term);
        Some(if is_product {
            Self::any(slot, &source, condition.negated()).negated()
        } else {
            Self::any(slot, &source, condition)
        })
    }

    fn of_a_seen(written: &Arc<Expr>, operand: &Expr) -> Option<Self> {
        let seen = |entry: &Expr| {
            let (inner, is_absolute) =
                if let Expr::Unary(Unary::Abs, inner) = entry { (&**inner, true) } else { (entry, false) };
            Some(Self::Seen { written: written.clone(), line: Line::of(inner)?, is_absolute })
        };
        let any_entry = match (operand.function(), operand.children()) {
            _ if !operand.value_type().is_vector() => return seen(operand),
            (Some(Function::Loop(function)), [vector, condition, entry])
                if is_constant(vector) && is_constant(condition) =>
            {
                Self::any(function.slot, vector, Self::of(condition).and(seen(entry)?))
            }
            _ => return None,
        };
        // An entry may also stand in it twice.
        Some(any_entry.or(Self::Other { can_fail: false }))
    }
}

impl Line {
    fn of(expr: &Expr) -> Option<Self> {
        let slope = Some(slope(expr)?).filter(|slope| slope.abs() == 1)?;
        let offset = expr.clone().replacing(&mut |part| (*part == Expr::Var(Var::Value)).then_some(Expr::Const(0)));
        Some(Self { slope, offset })
    }
}

/// How often the value is added, if it is only added and subtracted.
fn slope(expr: &Expr) -> Option<i64> {
    match (expr, expr.children()) {
        _ if is_constant(expr) => (expr.value_type() == Type::Whole).then_some(0),
        (Expr::Var(_), _) => Some(1),
        (Expr::Unary(Unary::Negate, _), [a]) => Some(-slope(a)?),
        (Expr::Binary(Binary::Add, _), [a, b]) => Some(slope(a)? + slope(b)?),
        (Expr::Binary(Binary::Subtract, _), [a, b]) => Some(slope(a)? - slope(b)?),
        _ => None,
    }
}

fn is_constant(expr: &Expr) -> bool {
    !expr.uses().meets(VarSet::VALUE)
}
