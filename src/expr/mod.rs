//! The expressions of the rule language.
//!
//! The parser makes a syntax tree, which knows the grammar and where each part was written. A
//! [`Scope`] resolves its names and compiles it to an [`Expr`], the form that is evaluated.

mod bounds;
mod compile;
mod operator;
mod syntax;
mod token;
mod variable;

pub use compile::{Lets, Scope, check_let_name, function_names, variable_names};
pub use operator::{Binary, Fault, Unary};
pub use token::{chained_comparison, split_list};
pub use variable::{Var, VarSet, Vars};

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

pub type Value = Result<i64, Fault>;

/// The labels of a label file. `None` is one that does not fit in 64 bits.
pub type LabelList = Arc<[Option<i64>]>;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Const(i64),
    Var(Var),
    /// A value that the engine has worked out beforehand, by its place among [`Vars::temporaries`].
    Temporary(usize),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    /// The label at an index.
    Listed(LabelList, Box<Expr>),
    Closure(Closure),
}

/// A caller's own function of the variables in [`VarSet::CLOSURE`].
#[derive(Clone)]
pub struct Closure(Arc<AssertUnwindSafe<Box<ClosureBody>>>);

type ClosureBody = dyn Fn(&Vars) -> i64 + Send + Sync;

impl Closure {
    pub fn new(function: impl Fn(&Vars) -> i64 + Send + Sync + 'static) -> Self {
        Self(Arc::new(AssertUnwindSafe(Box::new(function))))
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

    /// The value. Leaves are read in line, which halves the calls.
    #[inline(always)]
    pub fn eval(&self, vars: &Vars) -> Value {
        match self {
            Self::Const(value) => Ok(*value),
            Self::Var(var) => Ok(vars[*var]),
            Self::Temporary(place) => Ok(vars.temporaries[*place]),
            _ => self.eval_node(vars),
        }
    }

    /// As [`Expr::eval`], with an operator at the top in line too: for the caller in the hottest loop.
    #[inline(always)]
    pub fn eval_in_line(&self, vars: &Vars) -> Value {
        match self {
            Self::Binary(operator, pair) => operator.apply(pair[0].eval(vars)?, pair[1].eval(vars)?),
            _ => self.eval(vars),
        }
    }

    /// Whether it has a value, and that is not 0.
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
            Self::If(parts) => {
                let [condition, if_true, if_false] = &**parts;
                if condition.eval(vars)? != 0 { if_true } else { if_false }.eval(vars)
            }
            Self::Listed(labels, index) => label_at(labels, index.eval(vars)?),
            Self::Closure(Closure(function)) => Ok((function.0)(vars)),
        }
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Const(_) | Self::Var(_) | Self::Temporary(_) | Self::Closure(_) => &[],
            Self::Unary(_, child) | Self::Listed(_, child) => std::slice::from_ref(child),
            Self::Binary(_, pair) | Self::And(pair) | Self::Or(pair) => &pair[..],
            Self::If(parts) => &parts[..],
        }
    }

    fn children_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Const(_) | Self::Var(_) | Self::Temporary(_) | Self::Closure(_) => &mut [],
            Self::Unary(_, child) | Self::Listed(_, child) => std::slice::from_mut(child),
            Self::Binary(_, pair) | Self::And(pair) | Self::Or(pair) => &mut pair[..],
            Self::If(parts) => &mut parts[..],
        }
    }

    /// The variables that it reads.
    pub fn uses(&self) -> VarSet {
        match self {
            Self::Var(var) => VarSet::of(&[*var]),
            Self::Temporary(_) => VarSet::TEMPORARIES,
            Self::Closure(_) => VarSet::CLOSURE,
            _ => self.children().iter().fold(VarSet::NONE, |set, child| set.with(child.uses())),
        }
    }

    /// Whether this holds for the expression or for any part of it.
    pub fn has_part(&self, condition: &impl Fn(&Self) -> bool) -> bool {
        condition(self) || self.children().iter().any(|child| child.has_part(condition))
    }

    /// How many nodes it has.
    pub fn size(&self) -> usize {
        1 + self.children().iter().map(Self::size).sum::<usize>()
    }

    /// Replaces the outermost parts for which `replacement` offers something.
    pub fn replacing(mut self, replacement: &mut impl FnMut(&Self) -> Option<Self>) -> Self {
        if let Some(new) = replacement(&self) {
            return new;
        }
        for child in self.children_mut() {
            *child = std::mem::replace(child, Self::Const(0)).replacing(replacement);
        }
        self
    }

    /// The same expression with each variable of `from` changed to its fellow in `to`.
    pub fn renaming(self, from: &[Var], to: &[Var]) -> Self {
        self.replacing(&mut |part| from.iter().position(|&var| *part == Self::Var(var)).map(|at| Self::Var(to[at])))
    }

    /// The parts that `&&` joins at the top, in order.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::And(pair) => pair.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }

    /// Joins the parts with `&&`.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        parts.into_iter().reduce(|left, right| Self::And(Box::new([left, right])))
    }
}

pub fn label_at(labels: &[Option<i64>], index: i64) -> Value {
    let label = usize::try_from(index).ok().and_then(|index| labels.get(index)).ok_or(Fault::PastLabels)?;
    label.ok_or(Fault::LabelTooLarge)
}
