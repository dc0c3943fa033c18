//! Calls of the functions that evaluate their own operands: those on fractions and vectors, loops, and board queries.

use super::fraction::{OfFractions, ToFraction};
use super::loops::{Loop, LoopKind};
use super::vector::{OfVectors, ToVector};
use super::{Expr, Fault, LabelList, OfTheBoard, OfTheFilling, Value, VarSet, Vars};
use crate::base::arith::ratio::Ratio;
use crate::board::{Board, Lattice, Point};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// What kind of value an expression has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    Whole,
    /// A rational number, which may happen to be an integer.
    Fraction,
    Row,
    Column,
}

/// A [`Function`] applied to its operands.
#[derive(Clone, Debug)]
pub struct Call {
    pub function: Function,
    pub operands: Vec<Expr>,
    pub value_type: Type,
    /// The cost of one iteration in budget units, if the function is a loop, and otherwise 0.
    pub cost: u64,
}

/// A function that evaluates its own operands, unlike an operator, which is given their integer values.
#[derive(Clone, Debug, PartialEq)]
pub enum Function {
    ToFraction(ToFraction),
    OfFractions(OfFractions),
    ToVector(ToVector),
    OfVectors(OfVectors),
    Loop(Loop),
    /// An `if` with too many conditions to be a chain of [`Expr::If`]. The operands are conditions and values in turn,
    /// and then the value for when no condition holds.
    Cases,
    /// Takes x and y, and gives the number of that square, or -1 if it is off the board.
    Number(Board),
    Visited,
    /// Takes the number of a square, and gives its x or its y.
    Coordinate {
        board: Board,
        is_y: bool,
    },
    /// Takes x, y and a 1-based walker, and gives the number of squares that the walker's piece can reach from there in
    /// one leap and that may still be visited.
    Exits(Exits),
    /// Takes dx and dy, and gives the direction of that move in whole degrees anticlockwise from east, from 0 to 359.
    Direction(Lattice),
    /// Takes the x and y of a move's start and of its end, and gives 1 if the move touches or crosses an earlier move
    /// anywhere but at that start, and otherwise 0.
    Crosses,
    /// `seen(E)`, which gives 1 if `E` has a value that it had at an earlier step, or is a vector with a repeated or
    /// previously seen entry. The field is `E` as first compiled, whose address identifies its set of values in the
    /// history.
    Seen(Arc<Expr>),
    Data(DataFile),
    Filling(OfTheFilling),
    Board(OfTheBoard),
}

/// The data that `exits` needs to count the squares that are one leap away and may still be visited.
#[derive(Clone, Debug, PartialEq)]
pub struct Exits {
    pub board: Board,
    /// The leaps of each piece, in the order of the walkers. The list repeats if there are more walkers than pieces.
    pub leaps: Arc<[Vec<Point>]>,
    pub max_visits: Option<u32>,
}

/// The terms of a sequence, read from the file that the recipe's `data` key names, for `data(i)` to look up.
#[derive(Clone, Debug, PartialEq)]
pub struct DataFile {
    pub terms: LabelList,
    pub first_index: i64,
}

/// The kind of value that a function accepts as an argument.
#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    Number,
    Vector,
    /// A vector, given to a function such as `gcd` that otherwise takes two numbers.
    VectorForTwo,
    /// A vector or a number. A number is treated as a vector with one entry.
    Either,
}

impl Type {
    pub fn is_vector(self) -> bool {
        self >= Self::Row
    }
}

impl Function {
    /// Returns the expression that calls this function with `operands`.
    pub fn call(self, operands: impl Into<Vec<Expr>>) -> Expr {
        let operands = operands.into();
        let value_type = match &self {
            Self::ToFraction(_) => Type::Fraction,
            Self::ToVector(function) => function.value_type(&operands),
            Self::Loop(Loop { kind: LoopKind::Comprehension, .. }) => Type::Row,
            Self::Loop(_) => operands[operands.len() - 1].value_type(),
            Self::Cases => {
                let values = operands.chunks(2).filter_map(<[Expr]>::last);
                values.map(Expr::value_type).max().unwrap_or(Type::Whole)
            }
            Self::Filling(function) if function.is_a_vector() => Type::Row,
            Self::Filling(_) | Self::OfFractions(_) | Self::OfVectors(_) => Type::Whole,
            Self::Number(_) | Self::Coordinate { .. } | Self::Exits(_) | Self::Visited => Type::Whole,
            Self::Direction(_) | Self::Crosses | Self::Seen(_) | Self::Data(_) | Self::Board(_) => Type::Whole,
        };
        let cost =
            if let Self::Loop(function) = self { function.split(&operands).1.iter().map(Expr::cost).sum() } else { 0 };
        Expr::Call(Box::new(Call { function: self, operands, value_type, cost }))
    }
}

impl PartialEq for Call {
    fn eq(&self, other: &Self) -> bool {
        let is_same_function = match (&self.function, &other.function) {
            // A `seen` holds its operand twice, so comparing both copies would double the time with each nested `seen`.
            (Function::Seen(written), Function::Seen(other_written)) => Arc::ptr_eq(written, other_written),
            (function, other_function) => function == other_function,
        };
        is_same_function && self.operands == other.operands
    }
}

impl Call {
    #[inline(never)]
    pub fn eval(&self, vars: &Vars) -> Value {
        let operands = &self.operands[..];
        let number = |index: usize| operands[index].eval(vars);
        let point = |index: usize| Ok(Point::new(number(index)? as i32, number(index + 1)? as i32));
        match &self.function {
            Function::OfFractions(function) => function.eval(operands, vars),
            Function::OfVectors(function) => function.eval(operands, vars),
            Function::ToFraction(_) | Function::Loop(_) => self.eval_fraction(vars)?.whole().ok_or(Fault::NotWhole),
            Function::ToVector(_) => Err(Fault::NotWhole),
            Function::Cases => self.chosen_case(vars)?.eval(vars),
            Function::Number(board) => Ok(board.square_at(number(0)?, number(1)?).map_or(-1, |at| board.number_of(at))),
            Function::Coordinate { board, is_y } => {
                let number = number(0)?;
                let square = match vars.located.get() {
                    Some((known, square)) if known == number => square,
                    _ => board.point(number).ok_or(Fault::NoSuchSquare)?,
                };
                vars.located.set(Some((number, square)));
                Ok(if *is_y { square.y } else { square.x }.into())
            }
            Function::Exits(exits) => Ok(exits.from(point(0)?, number(2)?, vars)),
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
                let seen = vars.history.as_ref().and_then(|history| history.seen_by(written));
                let has_seen = |value: Ratio| seen.is_some_and(|seen| seen.has(value));
                if !operands[0].value_type().is_vector() {
                    return Ok(has_seen(operands[0].eval_fraction(vars)?).into());
                }
                let mut entries = operands[0].eval_vector(vars)?;
                entries.sort_unstable();
                let has_a_repeat = entries.windows(2).any(|pair| pair[0] == pair[1]);
                Ok((has_a_repeat || entries.into_iter().any(|entry| has_seen(entry.into()))).into())
            }
            Function::Filling(function) => function.eval(operands, vars),
            Function::Data(data) => data.term(number(0)?),
            Function::Board(question) => question.eval(operands, vars),
        }
    }

    pub fn eval_fraction(&self, vars: &Vars) -> Result<Ratio, Fault> {
        match &self.function {
            Function::ToFraction(function) => function.eval(&self.operands, vars),
            Function::Loop(function) => function.eval(self, vars),
            Function::Cases => self.chosen_case(vars)?.eval_fraction(vars),
            _ => self.eval(vars).map(Ratio::from),
        }
    }

    /// Evaluates the call as a vector. A number becomes a vector with one entry.
    pub fn eval_vector(&self, vars: &Vars) -> Result<Vec<i64>, Fault> {
        match &self.function {
            Function::ToVector(function) => function.eval(&self.operands, vars),
            Function::Loop(function) if self.value_type.is_vector() => function.eval_vector(self, vars),
            Function::Filling(function) if function.is_a_vector() => function.eval_vector(&self.operands, vars),
            Function::Cases => self.chosen_case(vars)?.eval_vector(vars),
            _ => Ok(vec![self.eval(vars)?]),
        }
    }

    /// Returns the operand that gives a [`Function::Cases`] its value.
    fn chosen_case(&self, vars: &Vars) -> Result<&Expr, Fault> {
        for [condition, value] in self.operands.as_chunks::<2>().0 {
            if condition.eval(vars)? != 0 {
                return Ok(value);
            }
        }
        Ok(&self.operands[self.operands.len() - 1])
    }

    /// Returns everything that the call reads, such as variables and parts of the history, including what its operands
    /// read. A loop's own counter is left out.
    pub fn uses(&self) -> VarSet {
        let all = |operands: &[Expr]| operands.iter().fold(VarSet::NONE, |set, operand| set.with(operand.uses()));
        if let Function::Loop(function) = &self.function {
            let (bounds, body) = function.split(&self.operands);
            return all(body).without(VarSet::counter(function.slot)).with(all(bounds));
        }
        let of_operands = all(&self.operands);
        match &self.function {
            Function::Visited | Function::Exits(_) => of_operands.with(VarSet::VISITED),
            Function::Filling(OfTheFilling::Holders) => of_operands.with(VarSet::HOLDERS),
            Function::Filling(OfTheFilling::HolderCount) => of_operands.with(VarSet::HOLDER_COUNTS),
            Function::Filling(_) => of_operands.with(VarSet::FILLED),
            Function::Board(_) => of_operands.with(VarSet::BOARD),
            Function::Crosses => of_operands.with(VarSet::CROSSES),
            Function::Seen(_) => of_operands.with(VarSet::SEEN),
            _ => of_operands,
        }
    }

    /// Returns a fixed range that contains the call's value whatever its operands are, if one is known for its
    /// function.
    pub fn range(&self) -> Option<RangeInclusive<i64>> {
        match &self.function {
            Function::OfFractions(OfFractions::Sign) => Some(-1..=1),
            Function::OfVectors(OfVectors::Length | OfVectors::SetSearch)
            | Function::Exits(_)
            | Function::Visited
            | Function::Filling(OfTheFilling::HolderCount) => Some(0..=u32::MAX.into()),
            Function::OfVectors(OfVectors::Equal | OfVectors::Contains) | Function::Crosses | Function::Seen(_) => {
                Some(0..=1)
            }
            Function::Direction(_) => Some(0..=359),
            Function::Filling(OfTheFilling::IsFilled) => Some(0..=1),
            _ => None,
        }
    }

    /// Returns whether the call might fail even though its operands have values, or true when in doubt. Running out of
    /// budget does not count, nor does a question about the board that has no answer.
    pub fn may_fail(&self) -> bool {
        if self.function == Function::ToVector(ToVector::Digits) {
            return !matches!(self.operands[..], [_] | [_, Expr::Const(2..)]);
        }
        let is_total = matches!(
            self.function,
            Function::Cases
                | Function::ToVector(ToVector::Binary | ToVector::Bits | ToVector::Reversed)
                | Function::ToVector(ToVector::Sorted | ToVector::Set)
                | Function::OfVectors(OfVectors::Length | OfVectors::Contains | OfVectors::Equal)
                | Function::Number(_)
                | Function::Visited
                | Function::Filling(_)
                | Function::Board(_)
                | Function::Exits(_)
                | Function::Direction(_)
                | Function::Crosses
                | Function::Seen(_)
        );
        !is_total
    }
}

impl Exits {
    fn from(&self, square: Point, walker: i64, vars: &Vars) -> i64 {
        let visits = |square: Point| vars.history.as_ref().map_or(0, |history| history.visits.get(square));
        let is_open = |&square: &Point| {
            self.board.numbering.contains(square) && self.max_visits.is_none_or(|most| visits(square) < most)
        };
        let leaps = &self.leaps[(walker.max(1) - 1) as usize % self.leaps.len()];
        vars.budget.spend(leaps.len() as u64 / 2);
        leaps.iter().map(|&leap| square + leap).filter(is_open).count() as i64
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
