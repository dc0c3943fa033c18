//! Rewrites an expression into one that has the same values and errors, but that the engine evaluates faster.

use super::builtins::{Builtin, DIGIT_MASK, Form};
use super::{Binary, Expr, Function, OfTheFilling, OfVectors, ToVector, Unary};

impl Expr {
    /// Returns an equivalent expression in which sets of decimal digits are bit masks, and `#holders(v)` builds no
    /// vector.
    ///
    /// The result is only for evaluation. It may have functions that a user cannot write and that PARI/GP lacks.
    pub fn optimized(&self) -> Self {
        let mut expr = self.clone();
        expr.optimize();
        expr
    }

    fn optimize(&mut self) {
        // The history evaluates the original operand of a `seen`, so `uses` must still report what that reads.
        if let Some(Function::Seen(_)) = self.function() {
            return;
        }
        self.children_mut().iter_mut().for_each(Self::optimize);
        if let Some(better) = rewritten(self) {
            *self = better;
        }
    }
}

fn rewritten(expr: &Expr) -> Option<Expr> {
    let entries_of = |mask: Expr| Function::ToVector(ToVector::Bits).call([mask]);
    let is_a_set = |vector: &Expr| vector.function() == Some(&Function::ToVector(ToVector::Bits));
    match (expr.function()?, expr.children()) {
        (Function::ToVector(ToVector::Set), [vector]) => Some(entries_of(mask_of(vector)?)),
        (Function::ToVector(ToVector::Intersection), [a, b]) if is_a_set(a) && is_a_set(b) => {
            Some(entries_of(Expr::binary(Binary::BitAnd, mask_of(a)?, mask_of(b)?)))
        }
        (Function::OfVectors(OfVectors::Length), [set]) if is_a_set(set) => {
            let Form::Integer(ones) = &Builtin::find("hammingweight", 1)?.form else { return None };
            Some(Expr::Unary(Unary::Function(ones), mask_of(set)?.into()))
        }
        (Function::OfVectors(OfVectors::Length), [holders])
            if holders.function() == Some(&Function::Filling(OfTheFilling::Holders)) =>
        {
            Some(Function::Filling(OfTheFilling::HolderCount).call(holders.children()))
        }
        // These functions do not depend on the order of the entries, or on duplicates.
        (
            function @ Function::OfVectors(OfVectors::Min | OfVectors::Max | OfVectors::Contains),
            [vector, rest @ ..],
        ) => Some(function.clone().call([&[entries_of(mask_of(vector)?)], rest].concat())),
        _ => None,
    }
}

/// Returns an expression for the mask that has bit d set for each entry d of `vector`, or `None` unless `vector` is
/// recognised as a vector of decimal digits.
fn mask_of(vector: &Expr) -> Option<Expr> {
    let Function::ToVector(function) = vector.function()? else { return None };
    match (function, vector.children()) {
        (ToVector::Digits, [number] | [number, Expr::Const(10)]) => {
            Some(Expr::Unary(Unary::Function(&DIGIT_MASK), number.clone().into()))
        }
        (ToVector::Bits, [mask]) => Some(mask.clone()),
        (ToVector::Reversed | ToVector::Sorted, [inner]) => mask_of(inner),
        (ToVector::Concat, [a, b]) => Some(Expr::binary(Binary::BitOr, mask_of(a)?, mask_of(b)?)),
        _ => None,
    }
}
