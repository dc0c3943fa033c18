//! The errors that can arise while an expression is evaluated.

use crate::base::error::{Error, ErrorKind};
use std::fmt;

/// The reason why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u64)] // As wide as a value, so that a result travels in two registers.
pub enum Fault {
    Overflow,
    DivisionByZero,
    NegativeExponent,
    NegativeDigitIndex,
    NegativeFactorial,
    NegativeLength,
    NoSuchSquare,
    PastTheBoard,
    LongVector,
    LargeValue,
    PastLabels,
    LabelTooLarge,
    BeforeData,
    PastData,
    NotWhole,
    PrimeIndex,
    PrimeCount,
    OfZero,
    Base,
    RootOrLogarithm,
    Sides,
    EmptyVector,
    IndexOutside,
    NotASet,
    LongLoop,
    LongMove,
    /// The evaluation's budget ran out: it reached its limit on work or time, or the job was cancelled.
    Interrupted,
}

impl Fault {
    /// Returns an error with the text `message`, for this fault in the expression of the recipe key `key`. Its kind is
    /// `OutOfTime` for an interruption, and otherwise `Rule`.
    pub fn error(self, key: &'static str, message: &str) -> Error {
        let kind = if self == Self::Interrupted { ErrorKind::OutOfTime } else { ErrorKind::Rule };
        Error::new(kind, message).with_key(key)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Overflow => "overflow (values are 64-bit integers)",
            Self::DivisionByZero => "division by zero",
            Self::NegativeExponent => "a negative exponent (divide with `/` or `\\`)",
            Self::NegativeDigitIndex => "`champernowne` of a negative number",
            Self::NegativeFactorial => "the factorial of a negative number",
            Self::NegativeLength => "`vector` with a negative length",
            Self::NoSuchSquare => "`x_of` or `y_of` of a number that no square has",
            Self::PastTheBoard => "a square past the limit of 10^9 squares from the origin",
            Self::LargeValue => "a value past the limit of 2^62 for a search",
            Self::LongVector => "a vector past the limit of 1,000,000 entries",
            Self::PastLabels => "the label file has no label",
            Self::LabelTooLarge => "a label that does not fit in 64 bits",
            Self::BeforeData => "an index before the first of the data file",
            Self::PastData => "an index past the end of the data file",
            Self::NotWhole => "a fraction where a whole number is needed (use `floor`, `round` or `numerator`)",
            Self::PrimeIndex => "`prime` of a number below 1 or past the limit of 200,000,000",
            Self::PrimeCount => "`primepi` of a number past the limit of 2^32",
            Self::OfZero => "`moebius`, `valuation`, `divisors` or `sumdiv` of 0",
            Self::Base => "a base below 2 (or above 63, for `digitset`)",
            Self::RootOrLogarithm => "a root or a logarithm that does not exist",
            Self::Sides => "`ispolygonal` with fewer than 3 sides",
            Self::EmptyVector => "`vecmin` or `vecmax` of an empty vector",
            Self::IndexOutside => "an index outside its vector (which counts from 1)",
            Self::NotASet => "`setintersect` or `setsearch` of a vector that is no set (use `Set`)",
            Self::LongLoop => "a loop past the limit of 1,000,000 rounds, with those inside it,",
            Self::LongMove => "a negative size, or a move past the limit of 10^7 squares (100 for `box`),",
            Self::Interrupted => "the time was up",
        })
    }
}
