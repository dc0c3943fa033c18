//! The expressions of the rule language: their tree, their parser and their meaning.

mod operator;
mod parse;
mod range;
mod token;
mod variable;

pub use operator::{Binary, Fault, Unary};
pub use parse::{Lets, Scope, check_length, check_let_name, parse, parse_list};
pub use token::{chained_comparison, split_list};
pub use variable::{Var, VarSet, Vars};

use std::sync::Arc;

pub type Value = Result<i64, Fault>;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Const(i64),
    Var(Var),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    /// The entry of a label file at an index.
    Listed(Arc<Vec<Option<i64>>>, Box<Expr>),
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

    fn eval_node(&self, vars: &Vars) -> Value {
        match self {
            Self::Const(value) => Ok(*value),
            Self::Var(var) => Ok(vars[*var]),
            Self::Unary(operator, operand) => operator.apply(operand.eval(vars)?),
            Self::Binary(operator, pair) => operator.apply(pair[0].eval(vars)?, pair[1].eval(vars)?),
            Self::And(pair) => Ok((pair[0].eval(vars)? != 0 && pair[1].eval(vars)? != 0).into()),
            Self::Or(pair) => Ok((pair[0].eval(vars)? != 0 || pair[1].eval(vars)? != 0).into()),
            Self::If(parts) => parts[if parts[0].eval(vars)? != 0 { 1 } else { 2 }].eval(vars),
            Self::Listed(list, index) => listed(list, index.eval(vars)?),
        }
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Const(_) | Self::Var(_) => &[],
            Self::Unary(_, child) | Self::Listed(_, child) => std::slice::from_ref(child),
            Self::Binary(_, pair) | Self::And(pair) | Self::Or(pair) => &pair[..],
            Self::If(parts) => &parts[..],
        }
    }

    fn children_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Const(_) | Self::Var(_) => &mut [],
            Self::Unary(_, child) | Self::Listed(_, child) => std::slice::from_mut(child),
            Self::Binary(_, pair) | Self::And(pair) | Self::Or(pair) => &mut pair[..],
            Self::If(parts) => &mut parts[..],
        }
    }

    /// The variables that appear.
    pub fn uses(&self) -> VarSet {
        match self {
            Self::Var(var) => VarSet::of(&[*var]),
            _ => self.children().iter().fold(VarSet::NONE, |set, child| set.with(child.uses())),
        }
    }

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

pub fn listed(list: &[Option<i64>], index: i64) -> Value {
    let label = usize::try_from(index).ok().and_then(|index| list.get(index)).ok_or(Fault::PastLabels)?;
    label.ok_or(Fault::LabelTooLarge)
}
