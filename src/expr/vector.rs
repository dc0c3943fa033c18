//! Vectors of whole numbers, which exist only as parts of an expression.

use super::loops::count_from_to;
use super::number_theory::{fit, lcm};
use super::{Binary, Expr, Fault, Type, Value, Vars};
use crate::base::arith::factor::for_each_prime_power;
use crate::base::arith::{digits, set_bits};

const DECIMAL: i64 = 10;

const MAX_ENTRIES: usize = 1_000_000;

/// The number of entries that cost one unit of the budget, when a range or a vector of a filling's values or squares is
/// built.
const ENTRIES_PER_EVALUATION: u64 = 8;

/// A function whose result is a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToVector {
    /// A vector literal, `[a, b, c]`.
    Literal,
    /// A range, `[a..b]`.
    Range,
    /// The integers from 1 to a given length, which must not be negative.
    Indices,
    Digits,
    Binary,
    /// The indices of the set bits in a mask of digits, in ascending order.
    Bits,
    Divisors,
    /// The distinct prime factors, `factor(n)[,1]`.
    Primes,
    /// The exponents of the prime factors, `factor(n)[,2]`.
    Exponents,
    Reversed,
    Sorted,
    Set,
    Intersection,
    Concat,
}

/// A function whose first operand is a vector and whose result is an integer.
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
        let vector = |index: usize| operands[index].eval_vector(vars);
        match self {
            Self::Literal => operands.iter().map(|operand| operand.eval(vars)).collect(),
            Self::Range => range(number()?, operands[1].eval(vars)?, vars),
            Self::Indices => match number()? {
                ..0 => Err(Fault::NegativeLength),
                length => range(1, length, vars),
            },
            Self::Digits => Ok(digits_of(number()?, base(operands, vars)?)),
            Self::Binary => Ok(digits_of(number()?, 2)),
            Self::Bits => Ok(set_bits(number()? as u64).map(|index| index as i64).collect()),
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
            Self::Concat => {
                let both = [vector(0)?, vector(1)?].concat();
                if both.len() <= MAX_ENTRIES { Ok(both) } else { Err(Fault::LongVector) }
            }
        }
    }

    /// Returns the type of the result, [`Type::Row`] or [`Type::Column`]. PARI distinguishes the two, and never finds
    /// them equal.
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
                let Ok(position @ 1..) = usize::try_from(operands[1].eval(vars)?) else {
                    return Err(Fault::IndexOutside);
                };
                vector.get(position - 1).copied().ok_or(Fault::IndexOutside)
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
                let index = vector.iter().position(|&entry| Some(entry) == sought);
                Ok(index.map_or(0, |index| if self == Self::Contains { 1 } else { index as i64 + 1 }))
            }
            Self::Equal => Ok((vector == operands[1].eval_vector(vars)?).into()),
        }
    }
}

/// Returns the base for `digits` or `fromdigits`: the value of the second operand, or 10 if there is none. Fails if the
/// base is below 2.
fn base(operands: &[Expr], vars: &Vars) -> Value {
    let base = operands.get(1).map_or(Ok(DECIMAL), |base| base.eval(vars))?;
    if base >= 2 { Ok(base) } else { Err(Fault::Base) }
}

fn digits_of(number: i64, base: i64) -> Vec<i64> {
    const MOST_DECIMAL_DIGITS: usize = 19;
    let mut digits = Vec::with_capacity(MOST_DECIMAL_DIGITS);
    let size = number.unsigned_abs();
    // A constant base lets the compiler replace the division with a multiplication.
    match base {
        DECIMAL => digits.extend(digits::in_base(size, DECIMAL as u64).map(|digit| digit as i64)),
        _ => digits.extend(digits::in_base(size, base as u64).map(|digit| digit as i64)),
    }
    digits.reverse();
    digits
}

/// Returns the prime factors of `number` with their exponents. As in PARI, 0 has the factor 0, and a negative number
/// has the factor -1.
fn factors(number: i64) -> Vec<(i64, u32)> {
    let mut factors = Vec::new();
    if number <= 0 {
        factors.push((number.signum(), 1));
    }
    if number != 0 {
        for_each_prime_power(number.unsigned_abs(), |prime, exponent| factors.push((prime as i64, exponent)));
    }
    factors
}

/// Returns the positive divisors of `number`, in ascending order. Fails if `number` is 0 or `i64::MIN`.
pub fn divisors(number: i64) -> Result<Vec<i64>, Fault> {
    let size = number.checked_abs().ok_or(Fault::Overflow)?;
    if size == 0 {
        return Err(Fault::OfZero);
    }
    let mut divisors = vec![1];
    for (prime, exponent) in factors(size) {
        for index in 0..divisors.len() * exponent as usize {
            divisors.push(divisors[index] * prime);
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
