//! The functions that are evaluated from their operands as expressions.

use super::fraction::{OfFractions, ToFraction};
use super::loops::Loop;
use super::vector::{OfVectors, ToVector};
use super::{Expr, Fault, LabelList, Value, VarSet, Vars};
use crate::base::arith::ratio::Ratio;
use crate::board::{Board, Lattice, Point};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// What kind of value an expression has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    Whole,
    /// It may be whole too.
    Fraction,
    Row,
    Column,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub function: Function,
    pub operands: Vec<Expr>,
    pub value_type: Type,
    /// That of its last operand, which for a loop is that of a round.
    pub cost: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Function {
    ToFraction(ToFraction),
    OfFractions(OfFractions),
    ToVector(ToVector),
    OfVectors(OfVectors),
    Loop(Loop),
    /// Of x and y.
    Number(Board),
    Visited,
    /// Of dx and dy.
    Direction(Lattice),
    /// Of the x and y of the current square, and of the candidate.
    Crosses,
    /// With its operand as it was written.
    Seen(Arc<Expr>),
    Data(DataFile),
}

/// The terms of the `data` file.
#[derive(Clone, Debug, PartialEq)]
pub struct DataFile {
    pub terms: LabelList,
    pub first_index: i64,
}

/// What an argument may be.
#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    Number,
    Vector,
    /// A number stands for the vector that has just it.
    Either,
}

impl Type {
    pub fn is_vector(self) -> bool {
        self >= Self::Row
    }
}

impl Function {
    pub fn of(self, operands: impl Into<Vec<Expr>>) -> Expr {
        let operands = operands.into();
        let value_type = match &self {
            Self::ToFraction(_) => Type::Fraction,
            Self::ToVector(function) => function.value_type(&operands),
            Self::Loop(_) => operands[operands.len() - 1].value_type(),
            Self::OfFractions(_) | Self::OfVectors(_) => Type::Whole,
            Self::Number(_) | Self::Visited | Self::Direction(_) => Type::Whole,
            Self::Crosses | Self::Seen(_) | Self::Data(_) => Type::Whole,
        };
        let cost = operands.last().map_or(0, Expr::cost);
        Expr::Call(Box::new(Call { function: self, operands, value_type, cost }))
    }
}

impl Call {
    #[inline(never)]
    pub fn eval(&self, vars: &Vars) -> Value {
        let operands = &self.operands[..];
        let number = |place: usize| operands[place].eval(vars);
        let point = |place: usize| Ok(Point::new(number(place)? as i32, number(place + 1)? as i32));
        match &self.function {
            Function::OfFractions(function) => function.eval(operands, vars),
            Function::OfVectors(function) => function.eval(operands, vars),
            Function::ToFraction(_) | Function::Loop(_) => self.eval_fraction(vars)?.whole().ok_or(Fault::NotWhole),
            Function::ToVector(_) => Err(Fault::NotWhole),
            Function::Number(board) => Ok(board.square_at(number(0)?, number(1)?).map_or(-1, |at| board.number_of(at))),
            Function::Visited => {
                let (Ok(x), Ok(y)) = (i32::try_from(number(0)?), i32::try_from(number(1)?)) else { return Ok(0) };
                let Some(history) = &vars.history else { return Ok(0) };
                Ok(history.visits.get(Point::new(x, y)).into())
            }
            Function::Direction(lattice) => Ok(lattice.direction(point(0)?)),
            Function::Crosses => {
                let [from, to] = [point(0)?, point(2)?];
                Ok(vars.history.as_ref().is_some_and(|history| history.moves.are_met_by(from, to)).into())
            }
            Function::Seen(written) => {
                let value = operands[0].eval_fraction(vars)?;
                Ok(vars.history.as_ref().is_some_and(|history| history.has_seen(written, value)).into())
            }
            Function::Data(data) => data.term(number(0)?),
        }
    }

    pub fn eval_fraction(&self, vars: &Vars) -> Result<Ratio, Fault> {
        match &self.function {
            Function::ToFraction(function) => function.eval(&self.operands, vars),
            Function::Loop(function) => function.eval(self, vars),
            _ => self.eval(vars).map(Ratio::from),
        }
    }

    /// What it reads, with its operands.
    pub fn uses(&self) -> VarSet {
        let all = |operands: &[Expr]| operands.iter().fold(VarSet::NONE, |set, operand| set.with(operand.uses()));
        let of_operands = all(&self.operands);
        match &self.function {
            Function::Loop(function) => {
                let (bounds, body) = self.operands.split_at(self.operands.len() - 1);
                all(body).without(VarSet::counter(function.slot)).with(all(bounds))
            }
            Function::Visited => of_operands.with(VarSet::VISITED),
            Function::Crosses => of_operands.with(VarSet::CROSSES),
            Function::Seen(_) => of_operands.with(VarSet::SEEN),
            _ => of_operands,
        }
    }

    /// Its values, where they are few.
    pub fn range(&self) -> Option<RangeInclusive<i64>> {
        match &self.function {
            Function::OfFractions(OfFractions::Sign) => Some(-1..=1),
            Function::OfVectors(OfVectors::Equal) | Function::Crosses | Function::Seen(_) => Some(0..=1),
            Function::Direction(_) => Some(0..=359),
            _ => None,
        }
    }

    /// False only if it cannot fail where its operands do not.
    pub fn may_fail(&self) -> bool {
        let is_total = matches!(
            self.function,
            Function::Number(_) | Function::Visited | Function::Direction(_) | Function::Crosses | Function::Seen(_)
        );
        !is_total
    }
}

impl DataFile {
    fn term(&self, index: i64) -> Value {
        if index < self.first_index {
            return Err(Fault::BeforeData);
        }
        let term = self.terms.get(index.abs_diff(self.first_index) as usize).ok_or(Fault::PastData)?;
        term.ok_or(Fault::Overflow)
    }
}
