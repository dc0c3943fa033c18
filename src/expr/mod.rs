//! The expressions of the rule language.
//!
//! The parser makes a syntax tree, which knows the grammar and where each part was written. A
//! [`Scope`] resolves its names and compiles it to an [`Expr`], the form that is evaluated.

mod board_state;
mod bounds;
mod builtins;
mod clause;
mod columns;
mod compile;
mod compiled;
mod cost;
mod fault;
mod filling;
mod fraction;
mod function;
mod history;
mod loops;
mod names;
mod number_theory;
mod operator;
mod rewrite;
mod specialize;
mod syntax;
mod token;
mod typing;
mod variable;
mod vector;

pub use board_state::{Answer, BoardSnapshot, BoardStates, OfTheBoard};
pub use builtins::{Builtin, FACTORIAL, IntegerFunction};
pub use clause::{Clause, clauses};
pub use columns::{Cases, Columns, MoveOrigin};
pub use compile::{MAX_EXPANDED_SIZE, Scope};
pub use compiled::Compiled;
pub use fault::Fault;
pub use filling::{Attack, Filled, OfTheFilling};
pub use fraction::{OfFractions, ToFraction};
pub use function::{Call, DataFile, Exits, Function, Type};
pub use history::{History, Seen};
pub use loops::{Loop, LoopKind, MAX_NESTING};
pub use names::{Definition, Lets, Names, check_own_name, function_names, variable_names};
pub use operator::{Binary, Unary};
pub use specialize::Fold;
pub use token::{list_items, split_list, with_chains_grouped};
pub use variable::{Var, VarSet, Vars};
pub use vector::{OfVectors, ToVector};

use crate::base::arith::ratio::Ratio;
use crate::board::{Board, Point};
use std::fmt;
use std::sync::Arc;

/// The result of evaluating an integer expression.
pub type Value = Result<i64, Fault>;

/// The integers read from a file of labels or terms, in order. `None` is one that does not fit in an `i64`.
pub type LabelList = Arc<[Option<i64>]>;

/// A compiled expression: a tree in which names are resolved and definitions are inlined.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Const(i64),
    Var(Var),
    /// A value that the engine has computed beforehand, given by its index in [`Vars::temporaries`].
    Temporary(usize),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    /// The entry of a list of labels from a file, at the 0-based index that the operand gives.
    Listed(LabelList, Box<Expr>),
    Closure(Closure),
    /// The current value of a name from the recipe's `state` key, given by its index there.
    State(usize),
    /// The counter of a loop, given by its slot.
    Counter(usize),
    /// A call of a [`Function`], such as a loop, an operation on fractions or vectors, or a question about the board.
    Call(Box<Call>),
}

/// A Rust closure from a user of the library. It may read the variables in [`VarSet::CLOSURE`].
#[derive(Clone)]
pub struct Closure(Arc<dyn Fn(&Vars) -> i64 + Send + Sync>);

impl Closure {
    pub fn new(function: impl Fn(&Vars) -> i64 + Send + Sync + 'static) -> Self {
        Self(Arc::new(function))
    }
}

impl fmt::Debug for Closure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("<closure>")
    }
}

impl PartialEq for Closure {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Expr {
    pub fn binary(operator: Binary, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    /// Evaluates the expression as an integer. Constants and variables are read inline, which halves the number of
    /// calls.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn eval(&self, vars: &Vars) -> Value {
        match self {
            Self::Const(value) => Ok(*value),
            Self::Var(var) => Ok(vars[*var]),
            Self::Temporary(index) => Ok(vars.temporaries[*index]),
            _ => self.eval_node(vars),
        }
    }

    /// Evaluates an expression that reads only `n`, `x` and `y`, for `square`.
    pub fn value_on(&self, board: Board, square: Point) -> Value {
        self.eval(&Vars::at(board.number_of(square), square))
    }

    /// Returns whether the expression evaluates without error to a nonzero value.
    pub fn holds(&self, vars: &Vars) -> bool {
        self.eval(vars).is_ok_and(|value| value != 0)
    }

    fn eval_node(&self, vars: &Vars) -> Value {
        match self {
            Self::Const(_) | Self::Var(_) | Self::Temporary(_) => self.eval(vars),
            Self::Unary(operator, operand) => operator.apply(operand.eval(vars)?),
            Self::Binary(operator, pair) => operator.apply(pair[0].eval(vars)?, pair[1].eval(vars)?),
            Self::And(pair) => Ok((pair[0].eval(vars)? != 0 && pair[1].eval(vars)? != 0).into()),
            Self::Or(pair) => Ok((pair[0].eval(vars)? != 0 || pair[1].eval(vars)? != 0).into()),
            Self::If(parts) => Self::branch(parts, vars)?.eval(vars),
            Self::Listed(labels, index) => label_at(labels, index.eval(vars)?),
            Self::Closure(Closure(function)) => Ok(function(vars)),
            Self::State(index) => Ok(vars.history.as_ref().map_or(0, |history| history.states[*index])),
            Self::Counter(slot) => Ok(vars.counters.slots[*slot].get()),
            Self::Call(call) => call.eval(vars),
        }
    }

    /// Evaluates the expression as an exact fraction.
    #[inline]
    pub fn eval_fraction(&self, vars: &Vars) -> Result<Ratio, Fault> {
        match self {
            Self::Call(call) => call.eval_fraction(vars),
            Self::If(parts) => Self::branch(parts, vars)?.eval_fraction(vars),
            _ => self.eval(vars).map(Ratio::from),
        }
    }

    /// Evaluates the expression as a vector. A number becomes a vector with one entry.
    pub fn eval_vector(&self, vars: &Vars) -> Result<Vec<i64>, Fault> {
        match self {
            Self::Call(call) => call.eval_vector(vars),
            Self::If(parts) => Self::branch(parts, vars)?.eval_vector(vars),
            _ => Ok(vec![self.eval(vars)?]),
        }
    }

    #[inline(always)]
    fn branch<'a>([condition, if_true, if_false]: &'a [Self; 3], vars: &Vars) -> Result<&'a Self, Fault> {
        Ok(if condition.eval(vars)? != 0 { if_true } else { if_false })
    }

    pub fn value_type(&self) -> Type {
        match self {
            Self::Call(call) => call.value_type,
            Self::If(parts) => parts[1].value_type().max(parts[2].value_type()),
            _ => Type::Whole,
        }
    }

    /// Returns the function that the expression calls, if it is a [`Call`].
    pub fn function(&self) -> Option<&Function> {
        if let Self::Call(call) = self { Some(&call.function) } else { None }
    }

    /// Returns the function that the expression calls, if that is an [`IntegerFunction`].
    pub fn integer_function(&self) -> Option<&'static IntegerFunction> {
        match self {
            Self::Unary(Unary::Function(function), _) | Self::Binary(Binary::Function(function), _) => Some(function),
            _ => None,
        }
    }

    /// Returns whether the expression contains a loop, or a range such as `[1..n]`.
    pub fn has_loop(&self) -> bool {
        self.has_part(&|part| matches!(part.function(), Some(Function::Loop(_) | Function::ToVector(ToVector::Range))))
    }

    /// Returns whether the expression calls a function on digits or bits, such as `sumdigits`, `fromdigits` or
    /// `bitand`.
    pub fn reads_digits(&self) -> bool {
        self.has_part(&|part| match part {
            Self::Unary(Unary::Function(function), _) | Self::Binary(Binary::Function(function), _) => {
                function.reads_digits
            }
            Self::Binary(operator, _) => matches!(operator, Binary::BitAnd | Binary::BitOr | Binary::BitXor),
            Self::Call(call) => matches!(
                call.function,
                Function::ToVector(ToVector::Digits | ToVector::Binary) | Function::OfVectors(OfVectors::FromDigits)
            ),
            _ => false,
        })
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Const(_) | Self::Var(_) | Self::Temporary(_) | Self::Closure(_) => &[],
            Self::State(_) | Self::Counter(_) => &[],
            Self::Call(call) => &call.operands,
            Self::Unary(_, child) | Self::Listed(_, child) => std::slice::from_ref(child),
            Self::Binary(_, pair) | Self::And(pair) | Self::Or(pair) => &pair[..],
            Self::If(parts) => &parts[..],
        }
    }

    fn children_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Const(_) | Self::Var(_) | Self::Temporary(_) | Self::Closure(_) => &mut [],
            Self::State(_) | Self::Counter(_) => &mut [],
            Self::Call(call) => &mut call.operands,
            Self::Unary(_, child) | Self::Listed(_, child) => std::slice::from_mut(child),
            Self::Binary(_, pair) | Self::And(pair) | Self::Or(pair) => &mut pair[..],
            Self::If(parts) => &mut parts[..],
        }
    }

    /// Returns everything that the expression reads from outside itself, such as variables and parts of the history.
    pub fn uses(&self) -> VarSet {
        match self {
            Self::Var(var) => VarSet::from_vars(&[*var]),
            Self::Temporary(_) => VarSet::TEMPORARIES,
            Self::Closure(_) => VarSet::CLOSURE,
            Self::State(_) => VarSet::STATES,
            Self::Counter(slot) => VarSet::counter(*slot),
            Self::Call(call) => call.uses(),
            _ => self.children().iter().fold(VarSet::NONE, |set, child| set.with(child.uses())),
        }
    }

    /// Returns whether `condition` holds for the expression or for any of its subexpressions.
    pub fn has_part(&self, condition: &impl Fn(&Self) -> bool) -> bool {
        condition(self) || self.children().iter().any(|child| child.has_part(condition))
    }

    /// Returns the number of nodes in the expression's tree.
    pub fn size(&self) -> usize {
        1 + self.children().iter().map(Self::size).sum::<usize>()
    }

    /// Returns the number of levels in the expression's tree.
    fn depth(&self) -> usize {
        1 + self.children().iter().map(Self::depth).max().unwrap_or(0)
    }

    /// Replaces each outermost subexpression for which `replacement` returns `Some`.
    pub fn replacing(mut self, replacement: &mut impl FnMut(&Self) -> Option<Self>) -> Self {
        if let Some(new) = replacement(&self) {
            return new;
        }
        for child in self.children_mut() {
            *child = std::mem::replace(child, Self::Const(0)).replacing(replacement);
        }
        self
    }

    /// Replaces each variable in `from` with the variable at the same index in `to`.
    pub fn renaming(self, from: &[Var], to: &[Var]) -> Self {
        self.replacing(&mut |part| from.iter().position(|&var| *part == Self::Var(var)).map(|at| Self::Var(to[at])))
    }

    /// Returns the conditions that `&&` joins at the top level, in order.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::And(pair) => pair.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }

    /// Splits `conditions` into those that pass `is_wanted` and can be tested first, and the rest, keeping their order.
    /// A condition is never moved ahead of one that can fail, since that could hide an error.
    pub fn bring_forward(conditions: Vec<Self>, mut is_wanted: impl FnMut(&Self) -> bool) -> (Vec<Self>, Vec<Self>) {
        let mut may_move = true;
        conditions.into_iter().partition(|condition| {
            let moves = may_move && is_wanted(condition);
            may_move &= moves || !condition.can_fail();
            moves
        })
    }

    /// Returns the outermost subexpressions for which `condition` holds.
    pub fn parts_that(&self, condition: &impl Fn(&Self) -> bool) -> Vec<&Self> {
        if condition(self) {
            return vec![self];
        }
        self.children().iter().flat_map(|child| child.parts_that(condition)).collect()
    }

    /// Joins the parts with `&&`, in order, or returns `None` if there are none. The tree is balanced, so that
    /// thousands of parts need only a few levels.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut left: Vec<Self> = parts.into_iter().collect();
        if left.len() <= 1 {
            return left.pop();
        }
        let right = left.split_off(left.len().div_ceil(2));
        Some(Self::And(Box::new([Self::all(left)?, Self::all(right)?])))
    }
}

fn label_at(labels: &[Option<i64>], index: i64) -> Value {
    let label = usize::try_from(index).ok().and_then(|index| labels.get(index)).ok_or(Fault::PastLabels)?;
    label.ok_or(Fault::LabelTooLarge)
}
