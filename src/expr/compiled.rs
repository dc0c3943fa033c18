//! Turns an expression into nested closures, which the engine's inner loops evaluate in about half the time of the tree.

use super::{Binary, Expr, Function, OfTheFilling, Type, Unary, Value, Var, VarSet, Vars};
use std::cell::Cell;

/// Subexpressions nested deeper than this are evaluated as trees, so that the closures need little stack.
const MAX_DEPTH: usize = 24;

/// The number of entries in a table of cached results. It covers the inputs from 0 to one less than this.
const TABLE_LENGTH: usize = 1024;
/// Marks a table entry that has not been computed yet.
const UNKNOWN: i64 = i64::MIN;
/// The most nodes that an expression may have for its results to be cached in a table.
const MAX_TABULATED_SIZE: usize = 200;

/// An integer expression that has been compiled for fast repeated evaluation. It gives the same values and errors as
/// the [`Expr`] that it came from.
pub enum Compiled {
    Const(i64),
    Var(Var),
    Closure(Box<dyn Fn(&Vars) -> Value + Send>),
}

struct ClosureCompiler {
    /// Whether to cache the results of a subexpression that depends on a single input with few values.
    makes_tables: bool,
    depth: usize,
}

impl Compiled {
    /// Compiles an expression that will be evaluated many times. The parts that depend on a single input with few
    /// values cache their results.
    pub fn new(expr: &Expr) -> Self {
        ClosureCompiler { makes_tables: true, depth: 0 }.compile(expr)
    }

    /// Compiles an expression without any caching of results, for when it will be evaluated too few times to gain from
    /// that.
    pub fn without_tables(expr: &Expr) -> Self {
        ClosureCompiler { makes_tables: false, depth: 0 }.compile(expr)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn eval(&self, vars: &Vars) -> Value {
        match self {
            Self::Closure(closure) => closure(vars),
            Self::Var(var) => Ok(vars[*var]),
            Self::Const(value) => Ok(*value),
        }
    }
}

fn closure(function: impl Fn(&Vars) -> Value + Send + 'static) -> Compiled {
    Compiled::Closure(Box::new(function))
}

fn unary(operand: Compiled, operation: impl Fn(i64) -> Value + Send + 'static) -> Compiled {
    match operand {
        Compiled::Var(var) => closure(move |vars| operation(vars[var])),
        _ => closure(move |vars| operation(operand.eval(vars)?)),
    }
}

fn binary([left, right]: [Compiled; 2], operation: impl Fn(i64, i64) -> Value + Send + 'static) -> Compiled {
    match (left, right) {
        (left, Compiled::Const(constant)) => unary(left, move |left| operation(left, constant)),
        (Compiled::Var(left), Compiled::Var(right)) => closure(move |vars| operation(vars[left], vars[right])),
        (left, right) => closure(move |vars| operation(left.eval(vars)?, right.eval(vars)?)),
    }
}

impl ClosureCompiler {
    fn compile(&mut self, expr: &Expr) -> Compiled {
        self.depth += 1;
        let compiled = match expr {
            Expr::Const(value) => Compiled::Const(*value),
            Expr::Var(var) => Compiled::Var(*var),
            &Expr::Temporary(index) => closure(move |vars| Ok(vars.temporaries[index])),
            _ => {
                if self.depth > MAX_DEPTH {
                    as_a_tree(expr)
                } else {
                    self.tabulated(expr).unwrap_or_else(|| self.operation(expr))
                }
            }
        };
        self.depth -= 1;
        compiled
    }

    fn operation(&mut self, expr: &Expr) -> Compiled {
        match expr {
            &Expr::Counter(slot) => closure(move |vars| Ok(vars.counter(slot).get())),
            Expr::Unary(Unary::Not, operand) => unary(self.compile(operand), |a| Unary::Not.apply(a)),
            Expr::Unary(Unary::Abs, operand) => unary(self.compile(operand), |a| Unary::Abs.apply(a)),
            Expr::Unary(Unary::Negate, operand) => unary(self.compile(operand), |a| Unary::Negate.apply(a)),
            &Expr::Unary(Unary::Function(function), ref operand) => {
                unary(self.compile(operand), move |a| (function.value)(a, 0))
            }
            Expr::Binary(operator, pair) => operator_on(*operator, pair.each_ref().map(|part| self.compile(part))),
            Expr::And(pair) => {
                let [left, right] = pair.each_ref().map(|part| self.compile(part));
                closure(move |vars| Ok((left.eval(vars)? != 0 && right.eval(vars)? != 0).into()))
            }
            Expr::Or(pair) => {
                let [left, right] = pair.each_ref().map(|part| self.compile(part));
                closure(move |vars| Ok((left.eval(vars)? != 0 || right.eval(vars)? != 0).into()))
            }
            Expr::If(parts) => {
                let [test, if_true, if_false] = parts.each_ref().map(|part| self.compile(part));
                closure(move |vars| if test.eval(vars)? != 0 { if_true.eval(vars) } else { if_false.eval(vars) })
            }
            Expr::Call(call) if call.function == Function::Filling(OfTheFilling::HolderCount) => {
                let value = self.compile(&call.operands[0]);
                closure(move |vars| Ok(vars.holder_count(value.eval(vars)?)))
            }
            Expr::Call(call) => {
                let call = call.clone();
                closure(move |vars| call.eval(vars))
            }
            _ => as_a_tree(expr),
        }
    }

    /// Returns a closure that caches its results, if `expr` does several operations on one input that has few values.
    fn tabulated(&mut self, expr: &Expr) -> Option<Compiled> {
        const LEAST_NODES_SAVED: usize = 4;
        if !self.makes_tables || expr.size() > MAX_TABULATED_SIZE {
            return None;
        }
        let input = sole_input(expr).filter(|input| expr.size() >= input.size() + LEAST_NODES_SAVED)?;
        let input = self.compile(input);
        let whole = Compiled::without_tables(expr);
        let table: Box<[Cell<i64>; TABLE_LENGTH]> = Box::new([const { Cell::new(UNKNOWN) }; _]);
        Some(closure(move |vars| {
            // An error in the input need not be an error in the whole expression, which may never evaluate it.
            let Some(entry) = input.eval(vars).ok().and_then(|input| table.get(input as usize)) else {
                return whole.eval(vars);
            };
            if entry.get() == UNKNOWN {
                entry.set(whole.eval(vars)?);
            }
            Ok(entry.get())
        }))
    }
}

fn as_a_tree(expr: &Expr) -> Compiled {
    let expr = expr.clone();
    closure(move |vars| expr.eval(vars))
}

/// Compiles a binary operation. Each common operator gets its own closure, in which the `match` of [`Binary::apply`] is
/// resolved at compile time.
fn operator_on(operator: Binary, operands: [Compiled; 2]) -> Compiled {
    macro_rules! apply_each_of {
        ($operands:expr; $($name:ident),*) => {
            match operator {
                $(Binary::$name => binary($operands, |a, b| Binary::$name.apply(a, b)),)*
                _ => binary($operands, move |a, b| operator.apply(a, b)),
            }
        };
    }
    match (operator, operands) {
        (Binary::Power, [base, Compiled::Const(2)]) => unary(base, |a| Binary::Multiply.apply(a, a)),
        (Binary::Remainder, [dividend, Compiled::Const(modulus @ 1..)]) if modulus.count_ones() == 1 => {
            unary(dividend, move |a| Ok(a & (modulus - 1)))
        }
        (_, operands) => {
            apply_each_of!(operands; Add, Subtract, Multiply, Remainder, Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual)
        }
    }
}

/// Looks for a subexpression that usually has few values and that alone determines the value of `expr`. Follows the
/// first non-constant operand at each level, from `expr` itself down, and returns the innermost match.
fn sole_input(expr: &Expr) -> Option<&Expr> {
    let has_few_values = |part: &Expr| {
        let range = part.usual_range();
        let is_a_count = matches!(part, Expr::Var(Var::Visits | Var::Neighbours))
            || matches!(part.function(), Some(Function::Visited | Function::Exits(_)));
        is_a_count || (*range.start() >= 0 && *range.end() < TABLE_LENGTH as i64)
    };
    let is_the_only_input = |part: &Expr| {
        let rest = expr.clone().replacing(&mut |other| (other == part).then_some(Expr::Const(0)));
        rest.uses() == VarSet::NONE
    };
    let descent =
        std::iter::successors(Some(expr), |part| part.children().iter().find(|child| child.uses() != VarSet::NONE));
    // A subexpression that reads a loop's counter has a different value in each iteration.
    let outside_loops = descent.take_while(|part| !part.uses().meets(VarSet::COUNTERS));
    let is_a_number = |part: &&Expr| part.value_type() == Type::Whole && !part.has_loop();
    outside_loops.filter(is_a_number).filter(|part| has_few_values(part) && is_the_only_input(part)).last()
}
