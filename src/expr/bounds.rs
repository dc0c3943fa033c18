//! Bounds on an expression's value, computed by interval arithmetic.
//!
//! The engine uses them to skip or reorder the parts that can never fail, and to tabulate the parts with few values.

use super::builtins::{Fails, IntegerFunction, Values};
use super::{Binary, Call, Expr, Function, Loop, LoopKind, OfFractions, OfVectors, ToVector, Type, Unary, Var};
use crate::board::LAST_SHELL;
use crate::track::MAX_WALKERS;
use std::ops::RangeInclusive;

/// An upper bound on the absolute value of a coordinate. It has a margin, as a search may look a little past the
/// board's limit.
const COORDINATE: i128 = LAST_SHELL as i128 * 21 / 20;
const MAX_STEP: i128 = 1 << 53;

/// An inclusive range of values. Its ends have 128 bits, so that an overflow of 64 bits can be detected.
#[derive(Clone, Copy)]
struct Interval {
    least: i128,
    greatest: i128,
}

impl Interval {
    const ANY: Self = Self::new(i64::MIN as i128, i64::MAX as i128);

    const fn new(least: i128, greatest: i128) -> Self {
        Self { least, greatest }
    }

    const fn up_to(greatest: i128) -> Self {
        Self::new(0, greatest)
    }

    const fn either_way(size: i128) -> Self {
        Self::new(-size, size)
    }

    fn around(values: impl IntoIterator<Item = i128>) -> Self {
        values.into_iter().map(|value| Self::new(value, value)).reduce(Self::union).unwrap_or(Self::up_to(0))
    }

    fn union(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.greatest.max(other.greatest))
    }

    /// Returns the interval of a condition, whose value is 0 when it is false and 1 when it is true.
    fn truth(may_be_false: bool, may_be_true: bool) -> Self {
        Self::new((!may_be_false).into(), may_be_true.into())
    }

    fn may_be_zero(self) -> bool {
        self.least <= 0 && 0 <= self.greatest
    }

    fn may_be_nonzero(self) -> bool {
        self.least != 0 || self.greatest != 0
    }

    /// Returns the least absolute value in the interval.
    fn least_size(self) -> i128 {
        if self.may_be_zero() { 0 } else { self.least.abs().min(self.greatest.abs()) }
    }

    /// Returns the greatest absolute value in the interval.
    fn size(self) -> i128 {
        self.least.abs().max(self.greatest.abs())
    }
}

impl Expr {
    pub fn can_fail(&self) -> bool {
        self.can_fail_given(&[])
    }

    /// Returns whether evaluating the expression might fail, assuming that each subexpression in `assumptions` is
    /// within its range. Returns true when in doubt.
    pub fn can_fail_given(&self, assumptions: &[(Self, RangeInclusive<i64>)]) -> bool {
        let mut analysis = Analysis { assumptions, ..Analysis::default() };
        analysis.interval(self);
        analysis.can_fail
    }

    /// Returns a range that contains the expression's values, except in the rare cases in which `numdiv` (the number of
    /// divisors) is very large.
    pub fn usual_range(&self) -> RangeInclusive<i64> {
        let interval = Analysis { ignores_rare_values: true, ..Analysis::default() }.interval(self);
        interval.least as i64..=interval.greatest as i64
    }

    /// Returns a lower bound on the expression's value, assuming that each listed subexpression is within its range.
    pub fn least_given(&self, assumptions: &[(Self, RangeInclusive<i64>)]) -> i64 {
        Analysis { assumptions, ..Analysis::default() }.interval(self).least as i64
    }

    /// Returns an upper bound on the expression's value.
    pub fn greatest(&self) -> i64 {
        Analysis::default().interval(self).greatest as i64
    }

    /// Returns true if interval arithmetic proves that the expression is 0, with no error, when each subexpression in
    /// `assumptions` is within its range.
    pub fn is_ruled_out_by(&self, assumptions: &[(Self, RangeInclusive<i64>)]) -> bool {
        let mut analysis = Analysis { assumptions, ..Analysis::default() };
        !analysis.interval(self).may_be_nonzero() && !analysis.can_fail
    }

    /// Returns whether the expression is nonzero when each subexpression in `assumptions` is within its range, or
    /// `None` if interval arithmetic cannot tell. Errors in evaluation are not considered.
    pub fn truth_given(&self, assumptions: &[(Self, RangeInclusive<i64>)]) -> Option<bool> {
        let values = Analysis { assumptions, ..Analysis::default() }.interval(self);
        (values.may_be_zero() != values.may_be_nonzero()).then(|| values.may_be_nonzero())
    }
}

/// One pass of interval arithmetic over an expression, which also notes whether any operation can fail.
#[derive(Default)]
struct Analysis<'a> {
    /// Whether the analysis ignores the rare, large values of functions such as `numdiv`.
    ignores_rare_values: bool,
    assumptions: &'a [(Expr, RangeInclusive<i64>)],
    can_fail: bool,
}

impl Analysis<'_> {
    fn interval(&mut self, expr: &Expr) -> Interval {
        if let Some((_, range)) = self.assumptions.iter().find(|(part, _)| part == expr) {
            return Interval::new((*range.start()).into(), (*range.end()).into());
        }
        let mut operands = [Interval::ANY; 3];
        for (index, child) in expr.children().iter().enumerate() {
            let interval = self.interval(child);
            operands[index.min(2)] = interval;
            // The right side of `&&` is never evaluated if the left is 0, so it cannot fail.
            if index == 0 && matches!(expr, Expr::And(_)) && !interval.may_be_nonzero() {
                return interval;
            }
        }
        let operands = &operands[..expr.children().len().min(3)];
        let exact = match expr {
            Expr::Const(value) => Interval::around([(*value).into()]),
            Expr::Var(var) => interval_of(*var),
            Expr::Temporary(_) | Expr::Closure(_) | Expr::State(_) | Expr::Counter(_) => Interval::ANY,
            Expr::Call(call)
                if call.function == Function::OfFractions(OfFractions::Sign)
                    && call.operands[0].value_type() == Type::Whole =>
            {
                Interval::new(operands[0].least.signum(), operands[0].greatest.signum())
            }
            Expr::Call(call) => {
                self.can_fail |= call.may_fail();
                interval_of_a_call(call, operands)
            }
            Expr::Unary(operator, _) => self.unary(*operator, operands[0]),
            Expr::Binary(operator, _) => self.binary(*operator, operands[0], operands[1]),
            Expr::And(_) => {
                Interval::truth(operands.iter().any(|a| a.may_be_zero()), operands.iter().all(|a| a.may_be_nonzero()))
            }
            Expr::Or(_) => {
                Interval::truth(operands.iter().all(|a| a.may_be_zero()), operands.iter().any(|a| a.may_be_nonzero()))
            }
            Expr::If(_) if !operands[0].may_be_zero() => operands[1],
            Expr::If(_) if !operands[0].may_be_nonzero() => operands[2],
            Expr::If(_) => operands[1].union(operands[2]),
            Expr::Listed(labels, _) => {
                self.can_fail = true;
                Interval::around(labels.iter().flatten().map(|&label| label.into()))
            }
        };
        let in_64_bits = |value: i128| value.clamp(Interval::ANY.least, Interval::ANY.greatest);
        self.can_fail |= in_64_bits(exact.least) != exact.least || in_64_bits(exact.greatest) != exact.greatest;
        Interval::new(in_64_bits(exact.least), in_64_bits(exact.greatest))
    }

    fn unary(&mut self, operator: Unary, a: Interval) -> Interval {
        match operator {
            Unary::Negate => Interval::new(-a.greatest, -a.least),
            Unary::Not => Interval::truth(a.may_be_nonzero(), a.may_be_zero()),
            Unary::Abs => Interval::new(a.least_size(), a.size()),
            Unary::Function(function) => self.function(function, a),
        }
    }

    fn function(&mut self, function: &IntegerFunction, argument: Interval) -> Interval {
        self.can_fail |= match function.fails {
            Fails::Never => false,
            Fails::BelowZero => argument.least < 0,
            Fails::Sometimes => true,
        };
        match function.values {
            Values::Any => Interval::ANY,
            Values::Between(least, greatest) => Interval::new(least.into(), greatest.into()),
            Values::UsuallyUpTo(usual, most) => {
                Interval::up_to(if self.ignores_rare_values { usual } else { most }.into())
            }
            Values::TimesItsSize(least, greatest) => {
                Interval::new(i128::from(least) * argument.least_size(), i128::from(greatest) * argument.size())
            }
        }
    }

    fn binary(&mut self, operator: Binary, a: Interval, b: Interval) -> Interval {
        use Binary::*;
        let are_unsigned = a.least >= 0 && b.least >= 0;
        self.can_fail |= matches!(operator, Divide | Remainder) && b.may_be_zero();
        let difference = Interval::new(a.least - b.greatest, a.greatest - b.least);
        self.can_fail |= operator == Power && b.least < 0;
        self.can_fail |= matches!(operator, ShiftLeft | ShiftRight);
        match operator {
            Add => Interval::new(a.least + b.least, a.greatest + b.greatest),
            Subtract => difference,
            Multiply => Interval::around([
                a.least * b.least,
                a.least * b.greatest,
                a.greatest * b.least,
                a.greatest * b.greatest,
            ]),
            Divide if are_unsigned => Interval::new(a.least / b.greatest.max(1), a.greatest / b.least.max(1)),
            Divide => Interval::either_way(a.size()),
            Remainder => Interval::up_to((b.size() - 1).max(0)),
            Power => power(a, b),
            Equal => Interval::truth(difference.may_be_nonzero(), difference.may_be_zero()),
            NotEqual => Interval::truth(difference.may_be_zero(), difference.may_be_nonzero()),
            Less => Interval::truth(difference.greatest >= 0, difference.least < 0),
            LessOrEqual => Interval::truth(difference.greatest > 0, difference.least <= 0),
            Greater => Interval::truth(difference.least <= 0, difference.greatest > 0),
            GreaterOrEqual => Interval::truth(difference.least < 0, difference.greatest >= 0),
            Min => Interval::new(a.least.min(b.least), a.greatest.min(b.greatest)),
            Max => Interval::new(a.least.max(b.least), a.greatest.max(b.greatest)),
            Gcd if b.least > 0 => Interval::up_to(b.greatest),
            Gcd => Interval::up_to(a.size().max(b.size())),
            BitAnd if are_unsigned => Interval::up_to(a.greatest.min(b.greatest)),
            BitOr | BitXor if are_unsigned => Interval::up_to((2 << (a.greatest | b.greatest | 1).ilog2()) - 1),
            BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight => Interval::ANY,
            Function(function) => self.function(function, a),
        }
    }
}

/// Returns an interval that contains the value of `call`, given the intervals of its `operands`. For a call that gives
/// a vector, the interval contains every entry.
fn interval_of_a_call(call: &Call, operands: &[Interval]) -> Interval {
    let last_operand = operands.last().copied().unwrap_or(Interval::ANY);
    let most_entries = call.operands.first().and_then(most_entries);
    let is_unsigned = last_operand.least >= 0;
    match call.function {
        Function::ToVector(ToVector::Digits) => {
            Interval::up_to(operands.get(1).map_or(10, |base| base.greatest.max(1)) - 1)
        }
        Function::ToVector(ToVector::Binary) => Interval::up_to(1),
        Function::ToVector(ToVector::Bits) => Interval::up_to(9),
        Function::ToVector(ToVector::Reversed | ToVector::Sorted | ToVector::Set | ToVector::Intersection)
        | Function::OfVectors(OfVectors::Entry | OfVectors::Min | OfVectors::Max) => operands[0],
        Function::OfVectors(OfVectors::Length) if let Some(most) = most_entries => Interval::up_to(most),
        Function::OfVectors(OfVectors::Sum)
            if let Some(most) = most_entries
                && last_operand.least >= 0 =>
        {
            Interval::up_to(most * last_operand.greatest)
        }
        Function::Loop(Loop { kind: LoopKind::Comprehension, .. }) => last_operand,
        Function::Loop(Loop { kind: LoopKind::Product, .. }) | Function::OfVectors(OfVectors::Product)
            if is_unsigned && last_operand.greatest <= 1 =>
        {
            Interval::up_to(1)
        }
        Function::Loop(_) | Function::OfVectors(OfVectors::Sum | OfVectors::Product) if is_unsigned => {
            Interval::up_to(i64::MAX.into())
        }
        _ => call.range().map_or(Interval::ANY, |range| Interval::new((*range.start()).into(), (*range.end()).into())),
    }
}

/// Returns an upper bound on the length of `vector`, if it is a vector of digits, or comes from one by an operation
/// that cannot lengthen it, such as sorting.
fn most_entries(vector: &Expr) -> Option<i128> {
    match (vector.function()?, vector.children()) {
        (Function::ToVector(ToVector::Digits), [_]) => Some(19),
        (Function::ToVector(ToVector::Digits | ToVector::Binary), _) => Some(64),
        (Function::ToVector(ToVector::Bits), _) => Some(10),
        (Function::ToVector(ToVector::Reversed | ToVector::Sorted | ToVector::Set | ToVector::Intersection), parts)
        | (Function::Loop(Loop { kind: LoopKind::Comprehension, .. }), parts) => most_entries(&parts[0]),
        _ => None,
    }
}

fn interval_of(var: Var) -> Interval {
    match var {
        Var::N | Var::Cur | Var::Prev => Interval::up_to((2 * COORDINATE + 1).pow(2)),
        Var::X | Var::Y | Var::CurX | Var::CurY => Interval::either_way(COORDINATE),
        Var::Dx | Var::Dy | Var::PrevDx | Var::PrevDy => Interval::either_way(2 * COORDINATE),
        Var::Visits | Var::Neighbours => Interval::up_to(u32::MAX.into()),
        Var::Step => Interval::up_to(MAX_STEP),
        Var::Value => Interval::either_way(i64::MAX.into()),
        Var::Walker => Interval::up_to(MAX_WALKERS.into()),
        Var::Unvisited | Var::Steps | Var::Index | Var::Term => Interval::ANY,
    }
}

fn power(base: Interval, exponent: Interval) -> Interval {
    let size = base.size().max(1).saturating_pow(exponent.greatest.clamp(0, i128::BITS.into()) as u32);
    let is_even_power = exponent.least == exponent.greatest && exponent.least % 2 == 0;
    let least = base.least_size().saturating_pow(exponent.least.clamp(0, i128::BITS.into()) as u32);
    // A base of 0 gives 0, even if the least exponent is 0 and so gave 1 above.
    let least = if base.may_be_zero() { 0 } else { least };
    if base.least >= 0 || is_even_power { Interval::new(least, size) } else { Interval::either_way(size) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expr::compile::tests::compiled;
    use crate::expr::{Compiled, Vars, function_names};
    use proptest::prelude::*;
    use proptest::sample::select;

    fn source() -> impl Strategy<Value = String> {
        let constants = select(&["0", "1", "2", "3", "(-1)", "(-5)", "10", "64", "9223372036854775807"][..]);
        let leaf = prop_oneof![
            constants,
            select(crate::expr::variable_names()).prop_filter("of a walk", |name| compiled(name).is_ok())
        ]
        .prop_map(String::from);
        leaf.prop_recursive(4, 12, 3, |inner| {
            let symbols = select(&["+", "-", "*", "\\", "%", "/", "<<", "^", "<", "==", "&&", "||"][..]);
            let call = |(name, [a, b, c]): (&str, [String; 3])| {
                let calls = [format!("{name}({a})"), format!("{name}({a},{b})"), format!("{name}({a},{b},{c})")];
                calls.into_iter().find(|call| compiled(call).is_ok()).unwrap_or(a)
            };
            prop_oneof![
                (inner.clone(), symbols, inner.clone()).prop_map(|(a, symbol, b)| format!("({a}){symbol}({b})")),
                inner.clone().prop_map(|a| format!("-({a})")),
                // Leave out `prime` and `primepi`, whose table of primes would take seconds to grow.
                (
                    select(function_names()).prop_filter("no table", |name| !name.starts_with("prime")),
                    [inner.clone(), inner.clone(), inner]
                )
                    .prop_map(call),
            ]
        })
    }

    /// Generates variables that are each at an end of their interval, or have a random magnitude within it.
    fn vars() -> impl Strategy<Value = Vars> {
        any::<[(i64, u8); Var::NAMES.len()]>().prop_map(|seeds| {
            let mut vars = Vars::default();
            for ((_, var), (random, shift)) in Var::NAMES.into_iter().zip(seeds) {
                let Interval { least, greatest } = interval_of(var);
                vars[var] = i128::from(random >> (shift % 64)).clamp(least, greatest) as i64;
            }
            vars
        })
    }

    proptest! {
        #![proptest_config(crate::base::seeded(4000))]

        #[test]
        fn bounds_hold_and_the_compiled_form_agrees_with_the_tree(source in source(), vars in vars()) {
            let expr = compiled(&source).unwrap();
            let Interval { least, greatest } = Analysis::default().interval(&expr);
            if expr.value_type() == Type::Whole {
                let quick = Compiled::new(&expr.optimized());
                prop_assert_eq!([quick.eval(&vars), quick.eval(&vars)], [expr.eval(&vars); 2]);
            }
            match expr.eval(&vars) {
                Ok(value) => prop_assert!((least..=greatest).contains(&value.into())),
                Err(_) => prop_assert!(expr.can_fail()),
            }
        }
    }

    impl std::fmt::Debug for Vars {
        fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            formatter.debug_map().entries(Var::NAMES.map(|(name, var)| (name, self[var]))).finish()
        }
    }
}
