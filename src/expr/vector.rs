//! Vectors of whole numbers, which exist only as parts of an expression.

use super::loops::count_from_to;
use super::number_theory::{fit, lcm};
use super::{Binary, Expr, Fault, Type, Value, Vars};
use crate::base::arith::factor::for_each_prime_power;
use crate::base::arith::{digits, set_bits};

const DECIMAL: i64 = 10;

const MAX_ENTRIES: usize = 1_000_000;

/// So many entries are made in about the time of one evaluation.
const ENTRIES_PER_EVALUATION: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToVector {
    /// `[a, b, c]`.
    Literal,
    /// `[a..b]`.
    Range,
    /// From 1 to a length, which must not be negative.
    Indices,
    Digits,
    Binary,
    /// The places of the ones in a mask of digits, in rising order.
    Bits,
    Divisors,
    /// The two columns of `factor`.
    Primes,
    Exponents,
    Reversed,
    Sorted,
    Set,
    Intersection,
    Concat,
}

/// Its result is a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OfVectors {
    Length,
    Entry,
    Min,
    Max,
    Sum,
    Product,
    FromDigits,
    Equal,
    Gcd,
    Lcm,
    SetSearch,
    Contains,
}

impl ToVector {
    pub fn eval(self, operands: &[Expr], vars: &Vars) -> Result<Vec<i64>, Fault> {
        let number = || operands[0].eval(vars);
        let vector = |place: usize| operands[place].eval_vector(vars);
        match self {
            Self::Literal => operands.iter().map(|operand| operand.eval(vars)).collect(),
            Self::Range => range(number()?, operands[1].eval(vars)?, vars),
            Self::Indices => match number()? {
                ..0 => Err(Fault::NegativeLength),
                length => range(1, length, vars),
            },
            Self::Digits => Ok(digits_of(number()?, base(operands, vars)?)),
            Self::Binary => Ok(digits_of(number()?, 2)),
            Self::Bits => Ok(set_bits(number()? as u64).map(|place| place as i64).collect()),
            Self::Divisors => divisors(number()?),
            Self::Primes => Ok(factors(number()?).into_iter().map(|(prime, _)| prime).collect()),
            Self::Exponents => Ok(factors(number()?).into_iter().map(|(_, exponent)| exponent.into()).collect()),
            Self::Reversed => Ok(vector(0)?.into_iter().rev().collect()),
            Self::Sorted => Ok(sorted(vector(0)?)),
            Self::Set => {
                let mut set = sorted(vector(0)?);
                set.dedup();
                Ok(set)
            }
            Self::Intersection => intersection(vector(0)?, &vector(1)?),
            Self::Concat => Some([vector(0)?, vector(1)?].concat())
                .filter(|both| both.len() <= MAX_ENTRIES)
                .ok_or(Fault::LongVector),
        }
    }

    /// PARI tells a column from a row, and never finds them equal.
    pub fn value_type(self, operands: &[Expr]) -> Type {
        match self {
            Self::Primes | Self::Exponents => Type::Column,
            Self::Sorted | Self::Concat if operands.iter().any(|operand| operand.value_type() == Type::Column) => {
                Type::Column
            }
            Self::Literal | Self::Digits | Self::Binary | Self::Bits | Self::Divisors | Self::Reversed => Type::Row,
            Self::Range | Self::Indices | Self::Sorted | Self::Set | Self::Intersection | Self::Concat => Type::Row,
        }
    }
}

impl OfVectors {
    pub fn eval(self, operands: &[Expr], vars: &Vars) -> Value {
        let vector = operands[0].eval_vector(vars)?;
        let entries = vector.iter().copied();
        match self {
            Self::Length => Ok(vector.len() as i64),
            Self::Entry => {
                let place = usize::try_from(operands[1].eval(vars)?).ok().and_then(|index| index.checked_sub(1));
                place.and_then(|place| vector.get(place)).copied().ok_or(Fault::IndexOutside)
            }
            Self::Min => entries.min().ok_or(Fault::EmptyVector),
            Self::Max => entries.max().ok_or(Fault::EmptyVector),
            Self::Sum => fit(entries.map(i128::from).sum()),
            Self::Product if vector.contains(&0) => Ok(0),
            Self::Product => {
                vector.into_iter().try_fold(1, |product, entry| fit(i128::from(product) * i128::from(entry)))
            }
            Self::FromDigits => {
                let base = i128::from(base(operands, vars)?);
                vector.into_iter().try_fold(0, |number, digit| fit(i128::from(number) * base + i128::from(digit)))
            }
            Self::Gcd => vector.into_iter().try_fold(0, |all, entry| Binary::Gcd.apply(all, entry)),
            Self::Lcm if vector.contains(&0) => Ok(0),
            Self::Lcm => vector.into_iter().try_fold(1, lcm),
            Self::SetSearch if !is_a_set(&vector) => Err(Fault::NotASet),
            Self::SetSearch | Self::Contains => {
                let sought = operands[1].eval_fraction(vars)?.whole();
                let place = vector.iter().position(|&entry| Some(entry) == sought);
                Ok(place.map_or(0, |place| if self == Self::Contains { 1 } else { place as i64 + 1 }))
            }
            Self::Equal => Ok((vector == operands[1].eval_vector(vars)?).into()),
        }
    }
}

/// The second operand, if there is one.
fn base(operands: &[Expr], vars: &Vars) -> Value {
    let base = operands.get(1).map_or(Ok(DECIMAL), |base| base.eval(vars))?;
    if base >= 2 { Ok(base) } else { Err(Fault::Base) }
}

fn digits_of(number: i64, base: i64) -> Vec<i64> {
    const MOST_DECIMAL_DIGITS: usize = 19;
    let mut digits = Vec::with_capacity(MOST_DECIMAL_DIGITS);
    let size = number.unsigned_abs();
    // A constant base needs no division.
    match base {
        DECIMAL => digits.extend(digits::in_base(size, DECIMAL as u64).map(|digit| digit as i64)),
        _ => digits.extend(digits::in_base(size, base as u64).map(|digit| digit as i64)),
    }
    digits.reverse();
    digits
}

/// With their exponents. As in PARI, 0 is its own factor, and a negative number has -1.
fn factors(number: i64) -> Vec<(i64, u32)> {
    let mut factors = Vec::from_iter((number <= 0).then_some((number.signum(), 1)));
    if number != 0 {
        for_each_prime_power(number.unsigned_abs(), |prime, exponent| factors.push((prime as i64, exponent)));
    }
    factors
}

/// In rising order.
pub fn divisors(number: i64) -> Result<Vec<i64>, Fault> {
    let size = number.checked_abs().ok_or(Fault::Overflow)?;
    if size == 0 {
        return Err(Fault::OfZero);
    }
    let mut divisors = vec![1];
    for (prime, exponent) in factors(size) {
        for place in 0..divisors.len() * exponent as usize {
            divisors.push(divisors[place] * prime);
        }
    }
    Ok(sorted(divisors))
}

fn range(first: i64, last: i64, vars: &Vars) -> Result<Vec<i64>, Fault> {
    let length = count_from_to(first, last);
    if length > MAX_ENTRIES as u64 {
        return Err(Fault::LongVector);
    }
    vars.counters.add_rounds_to_a_running_loop(length)?;
    spend_on_entries(length as usize, vars)?;
    Ok((first..=last).collect())
}

pub fn spend_on_entries(count: usize, vars: &Vars) -> Result<(), Fault> {
    if vars.budget.spend(count as u64 / ENTRIES_PER_EVALUATION) { Ok(()) } else { Err(Fault::Interrupted) }
}

fn is_a_set(vector: &[i64]) -> bool {
    vector.is_sorted_by(|a, b| a < b)
}

fn sorted(mut vector: Vec<i64>) -> Vec<i64> {
    vector.sort_unstable();
    vector
}

fn intersection(mut set: Vec<i64>, other: &[i64]) -> Result<Vec<i64>, Fault> {
    if !(is_a_set(&set) && is_a_set(other)) {
        return Err(Fault::NotASet);
    }
    set.retain(|entry| other.binary_search(entry).is_ok());
    Ok(set)
}
