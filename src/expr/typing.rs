//! Type checking: chooses the form of each operation that suits its operands' types, or returns an error message.

use super::fraction::{OfFractions, ToFraction};
use super::function::{Function, Takes};
use super::vector::{OfVectors, ToVector};
use super::{Binary, Expr, Type, Unary};

pub type Typed = Result<Expr, &'static str>;

const NOT_A_NUMBER: &str = "this is a vector, where a number is needed; use `#v`, `v[i]`, `vecsum` or the like";
const NOT_A_VECTOR: &str = "this is a number, where a vector is needed";
const ROW_AND_COLUMN: &str =
    "`factor` gives columns, which PARI keeps apart from other vectors; use `Set` or `Vecrev` on both";

pub fn number(expr: Expr) -> Typed {
    if expr.value_type().is_vector() { Err(NOT_A_NUMBER) } else { Ok(expr) }
}

pub fn argument(expr: Expr, takes: Takes) -> Typed {
    match (takes, expr.value_type().is_vector()) {
        (Takes::Number, true) => Err(NOT_A_NUMBER),
        (Takes::Vector, false) => Err(NOT_A_VECTOR),
        (Takes::VectorForTwo, false) => Err("this function takes two numbers, or one vector"),
        _ => Ok(expr),
    }
}

/// Converts `expr` to a condition: an integer expression that is 0 exactly when `expr` is 0. Fails if `expr` is a
/// vector.
pub fn condition(expr: Expr) -> Typed {
    let expr = number(expr)?;
    Ok(if expr.value_type() == Type::Whole { expr } else { Function::OfFractions(OfFractions::Sign).call([expr]) })
}

pub fn unary(operator: Unary, operand: Expr) -> Typed {
    let operand = number(operand)?;
    Ok(match (operator, operand.value_type()) {
        (Unary::Not, _) => Expr::Unary(operator, Box::new(condition(operand)?)),
        (Unary::Negate, Type::Fraction) => return binary(Binary::Subtract, [Expr::Const(0), operand]),
        (Unary::Abs, Type::Fraction) => Function::ToFraction(ToFraction::Abs).call([operand]),
        _ => Expr::Unary(operator, Box::new(operand)),
    })
}

pub fn binary(operator: Binary, [a, b]: [Expr; 2]) -> Typed {
    use Binary::{Add, BitAnd, BitOr, BitXor, Divide, Equal, Gcd, Greater, GreaterOrEqual, Less, LessOrEqual};
    use Binary::{Max, Min, Multiply, NotEqual, Power, Remainder, ShiftLeft, ShiftRight, Subtract};
    if matches!(operator, Equal | NotEqual) && a.value_type().is_vector() && b.value_type().is_vector() {
        let equal = function(Function::OfVectors(OfVectors::Equal), vec![a, b])?;
        return if operator == Equal { Ok(equal) } else { unary(Unary::Not, equal) };
    }
    let [a, b] = [number(a)?, number(b)?];
    if a.value_type() == Type::Whole && (b.value_type() == Type::Whole || operator == Power) {
        return Ok(Expr::binary(operator, a, b));
    }
    Ok(match operator {
        Add | Subtract | Multiply | Power | Min | Max => Function::ToFraction(ToFraction::Pair(operator)).call([a, b]),
        Divide | Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => {
            Function::OfFractions(OfFractions::Pair(operator)).call([a, b])
        }
        Remainder | Gcd | BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight | Binary::Function(_) => {
            Expr::binary(operator, a, b)
        }
    })
}

pub fn choice([test, if_true, if_false]: [Expr; 3]) -> Typed {
    let [a, b] = [if_true.value_type(), if_false.value_type()];
    if a != b && a.max(b).is_vector() {
        return Err("the two branches must both be numbers, or vectors of one kind");
    }
    Ok(Expr::If(Box::new([condition(test)?, if_true, if_false])))
}

/// Creates a call of `function`, unless PARI would reject a column vector among its `operands`. The caller must already
/// have checked which operands are numbers and which are vectors.
pub fn function(function: Function, operands: Vec<Expr>) -> Typed {
    let has = |value_type: Type| operands.iter().any(|operand| operand.value_type() == value_type);
    let takes_only_rows = matches!(
        function,
        Function::ToVector(ToVector::Intersection) | Function::OfVectors(OfVectors::FromDigits | OfVectors::SetSearch)
    );
    if has(Type::Column) && (takes_only_rows || has(Type::Row)) {
        return Err(ROW_AND_COLUMN);
    }
    Ok(function.call(operands))
}
