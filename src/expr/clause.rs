//! Splits a condition into clauses that keep their source text, so that an explanation can quote the one that failed.

use super::syntax::{self, Node, Syntax};
use super::{Builtin, Expr, Function, OfFractions, Unary, Var};
use crate::base::wording::printable;

/// A subexpression, with the source text that it was compiled from.
#[derive(Clone, Debug)]
pub struct Quantity {
    pub text: String,
    pub expr: Expr,
}

/// One of the conditions that `&&` joins at the top level of an expression.
#[derive(Clone, Debug)]
pub struct Clause {
    pub test: Quantity,
    /// The operands of the clause's comparison or one-argument function, such as `a` and `b` in `a < b` or `a` in
    /// `!isprime(a)`. Constants and the plain variables `n` and `value` are left out.
    pub operands: Vec<Quantity>,
}

/// Splits `condition` at each top-level `&&`. `source` must be the text that `condition` was compiled from.
pub fn clauses(source: &str, condition: &Expr) -> Vec<Clause> {
    syntax::parse(source, 0..source.len()).map_or(Vec::new(), |syntax| split(source, &syntax, condition))
}

fn split(source: &str, syntax: &Syntax, expr: &Expr) -> Vec<Clause> {
    match (syntax.node, expr) {
        (Node::And, Expr::And(pair)) => {
            syntax.operands.iter().zip(&pair[..]).flat_map(|(syntax, expr)| split(source, syntax, expr)).collect()
        }
        _ => vec![Clause { test: quantity(source, syntax, expr), operands: operands(source, syntax, expr) }],
    }
}

fn quantity(source: &str, syntax: &Syntax, expr: &Expr) -> Quantity {
    Quantity { text: printable(source[syntax.span.clone()].chars()), expr: expr.clone() }
}

fn operands(source: &str, syntax: &Syntax, expr: &Expr) -> Vec<Quantity> {
    let is_a_test = match (syntax.node, expr) {
        (Node::Prefix(Unary::Not), Expr::Unary(Unary::Not, inner)) => {
            return operands(source, &syntax.operands[0], inner);
        }
        (Node::Infix(operator), Expr::Binary(..)) => operator.is_a_comparison(),
        (Node::Infix(operator), Expr::Call(call)) => {
            call.function == Function::OfFractions(OfFractions::Pair(operator))
        }
        (Node::Call(name), Expr::Unary(..)) => {
            Builtin::find(name, 1).is_some_and(|builtin| builtin.name() == Builtin::name_of(expr))
        }
        _ => false,
    };
    let is_worth_showing = |expr: &Expr| is_a_test && !matches!(expr, Expr::Const(_) | Expr::Var(Var::N | Var::Value));
    let pairs = syntax.operands.iter().zip(expr.children());
    pairs.filter(|(_, expr)| is_worth_showing(expr)).map(|(syntax, expr)| quantity(source, syntax, expr)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expr::compile::tests::compiled;

    #[test]
    fn each_clause_has_its_own_text_and_what_it_tests() {
        let source = "label != cur_label && (!isprime(s) && n/2 > 3) && twice(x) && 1 < 2";
        let describe = |clause: &Clause| {
            let operands: Vec<_> = clause.operands.iter().map(|operand| &*operand.text).collect();
            format!("{}: {}", clause.test.text, operands.join(", "))
        };
        let descriptions: Vec<_> = clauses(source, &compiled(source).unwrap()).iter().map(describe).collect();
        assert_eq!(
            descriptions,
            ["label != cur_label: label, cur_label", "!isprime(s): s", "n/2 > 3: n/2", "twice(x): ", "1 < 2: "]
        );
    }
}
