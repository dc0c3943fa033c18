//! Partial evaluation: precomputes every part of an expression that does not depend on a chosen variable.

use super::{Binary, Call, Expr, Function, Loop, LoopKind, OfVectors, ToVector, Type, Var, VarSet, Vars};

/// The most loop iterations that are unrolled in one expression.
const MAX_UNROLLED: usize = 256;

struct Specializer<'a> {
    vars: &'a Vars,
    rounds_left: usize,
}

impl Expr {
    /// Returns a simplified expression in which the parts that do not depend on `unknown` are evaluated with `vars`,
    /// and short loops are unrolled. While only `unknown` changes, it has the same value as the original wherever the
    /// original has one.
    pub fn specialized(&self, unknown: Var, vars: &Vars) -> Self {
        let open = VarSet::from_vars(&[unknown]).with(VarSet::COUNTERS);
        Specializer { vars, rounds_left: MAX_UNROLLED }.specialize(self, open)
    }

    /// Returns this loop body with the parts that do not depend on the loop's counter, in `slot`, evaluated with
    /// `vars`. It has the same values and errors as the original while only that counter changes.
    pub(super) fn for_rounds(&self, slot: usize, vars: &Vars) -> Self {
        Specializer { vars, rounds_left: 0 }.specialize(self, VarSet::counter(slot))
    }
}

impl Specializer<'_> {
    /// Returns `expr` with its known parts evaluated, and its loops unrolled where possible. The variables and counters
    /// in `open` are the unknown ones.
    fn specialize(&mut self, expr: &Expr, open: VarSet) -> Expr {
        if let Some(simpler) = self.constant(expr, open).or_else(|| self.unrolled(expr, open)) {
            return simpler;
        }
        let mut expr = expr.clone();
        let (outside, inside) = match expr.function() {
            Some(Function::Loop(function)) => {
                (function.split(expr.children()).0.len(), open.with(VarSet::counter(function.slot)))
            }
            _ => (0, open),
        };
        for (index, child) in expr.children_mut().iter_mut().enumerate() {
            *child = self.specialize(child, if index < outside { open } else { inside });
        }
        simplified(expr)
    }

    fn constant(&self, expr: &Expr, open: VarSet) -> Option<Expr> {
        if expr.uses().meets(open) {
            return None;
        }
        match expr.value_type() {
            Type::Whole => expr.eval(self.vars).ok().map(Expr::Const),
            Type::Row => {
                let entries = expr.eval_vector(self.vars).ok()?.into_iter().map(Expr::Const);
                Some(Function::ToVector(ToVector::Literal).call(entries.collect::<Vec<_>>()))
            }
            Type::Fraction | Type::Column => None,
        }
    }

    /// Unrolls a sum, a product or a count into a chain of operators. Returns `None` if `expr` is not one of those, or
    /// if the values of its counter are unknown or exceed the iterations left to unroll.
    fn unrolled(&mut self, expr: &Expr, open: VarSet) -> Option<Expr> {
        let Fold { slot, source, term, is_product } = Fold::from_expr(expr)?;
        if source.uses().meets(open) {
            return None;
        }
        let entries = source.eval_vector(self.vars).ok()?;
        self.rounds_left = self.rounds_left.checked_sub(entries.len())?;
        let operator = if is_product { Binary::Multiply } else { Binary::Add };
        let outer_counter = self.vars.counter(slot).get();
        let mut chain = Expr::Const(is_product.into());
        for entry in entries {
            self.vars.counter(slot).set(entry);
            let term = self.specialize(&term, open.without(VarSet::counter(slot)));
            chain = simplified(Expr::binary(operator, chain, term));
        }
        self.vars.counter(slot).set(outer_counter);
        Some(chain)
    }
}

/// A sum or a product of an integer `term`, with a loop counter set to each entry of the vector `source`. It is the
/// common form of `sum`, `prod`, and the sum, product or length of a comprehension.
pub struct Fold {
    pub slot: usize,
    pub source: Expr,
    pub term: Expr,
    pub is_product: bool,
}

impl Fold {
    pub fn from_expr(expr: &Expr) -> Option<Self> {
        let Expr::Call(call) = expr else { return None };
        let fold = match (&call.function, &call.operands[..]) {
            (&Function::Loop(Loop { kind, slot }), [first, last, term]) if kind != LoopKind::Comprehension => {
                let source = Function::ToVector(ToVector::Range).call([first.clone(), last.clone()]);
                Self { slot, source, term: term.clone(), is_product: kind == LoopKind::Product }
            }
            (Function::OfVectors(function), [Expr::Call(vector)]) => Self::over_a_comprehension(*function, vector)?,
            _ => return None,
        };
        (fold.term.value_type() == Type::Whole).then_some(fold)
    }

    fn over_a_comprehension(function: OfVectors, vector: &Call) -> Option<Self> {
        let (&Function::Loop(Loop { slot, .. }), [source, condition, entry]) = (&vector.function, &vector.operands[..])
        else {
            return None;
        };
        let term = match function {
            OfVectors::Sum | OfVectors::Product => entry.clone(),
            OfVectors::Length if !entry.can_fail() => Expr::Const(1),
            _ => return None,
        };
        let is_product = function == OfVectors::Product;
        let term = simplified(Expr::If(Box::new([condition.clone(), term, Expr::Const(is_product.into())])));
        Some(Self { slot, source: source.clone(), term, is_product })
    }
}

/// Simplifies the root of `expr` if it is an `if`, `&&` or `||` that a constant first operand decides, an addition of
/// 0, or a multiplication by 1.
fn simplified(expr: Expr) -> Expr {
    use Expr::Const;
    match (&expr, expr.children()) {
        (Expr::If(_), [Const(0), _, chosen] | [Const(_), chosen, _]) => chosen.clone(),
        (Expr::And(_), [Const(0), _]) => Const(0),
        (Expr::Or(_), [Const(known), _]) if *known != 0 => Const(1),
        (Expr::Binary(Binary::Add, _), [Const(0), other] | [other, Const(0)])
        | (Expr::Binary(Binary::Multiply, _), [Const(1), other] | [other, Const(1)]) => other.clone(),
        _ => expr,
    }
}
