//! A condition in its parts, each with the text that it came from, so that a verdict can be explained.

use super::syntax::{self, Node, Syntax};
use super::{Builtin, Expr, Function, OfFractions, Unary, Var};
use crate::base::wording::printable;

/// A part of an expression, as it was written.
#[derive(Clone, Debug)]
pub struct Quantity {
    pub text: String,
    pub expr: Expr,
}

/// One of the parts that `&&` joins.
#[derive(Clone, Debug)]
pub struct Clause {
    pub test: Quantity,
    /// What it compares or tests, unless that is a constant or just `n`.
    pub operands: Vec<Quantity>,
}

/// `condition` is what `source` compiles to.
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
        let told = |clause: &Clause| {
            let operands = Vec::from_iter(clause.operands.iter().map(|operand| &*operand.text));
            format!("{}: {}", clause.test.text, operands.join(", "))
        };
        let told = Vec::from_iter(clauses(source, &compiled(source).unwrap()).iter().map(told));
        assert_eq!(
            told,
            ["label != cur_label: label, cur_label", "!isprime(s): s", "n/2 > 3: n/2", "twice(x): ", "1 < 2: "]
        );
    }
}
