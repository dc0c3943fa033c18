//! The table of built-in functions. The compiler, the engine, the generated PARI programs and the manual all follow it.

use super::fraction::OfFractions;
use super::function::{Function, Takes};
use super::number_theory as theory;
use super::vector::{OfVectors, ToVector};
use super::{Binary, Expr, Fault, Unary, Value};
use crate::base::arith::sieve::Sieved;
use crate::base::arith::{digits, prime_set};

/// An entry in the table of built-in functions. A name may have several entries, with different numbers of arguments.
pub struct Builtin {
    /// The function's name and parameters, such as `ispower(n,k)`.
    pub signature: &'static str,
    pub help: &'static str,
    pub form: Form,
}

/// What a call of a built-in function is compiled to.
pub enum Form {
    Integer(IntegerFunction),
    /// A unary operator that is written as a function, such as `abs`. The engine reasons about it as it does about `-`.
    Unary(Unary),
    /// A binary operator written as a function, such as `min`. The engine reasons about it as it does about `+`.
    Binary(Binary),
    /// A call of a [`Function`], which takes or gives fractions or vectors. The slice has the kind of each argument.
    Call(&'static [Takes], Function),
    /// A function such as `if` or `sum`, for which the compiler has special code.
    Special,
    Alias(&'static str),
}

/// A function of one or two integers, with the properties that the engine may rely on.
#[derive(Debug)]
pub struct IntegerFunction {
    /// Computes the function. A function of one argument is given 0 as its second.
    pub value: fn(i64, i64) -> Value,
    pub values: Values,
    pub fails: Fails,
    /// The estimated time that one call takes, in units of a simple operator such as `+`.
    pub cost: u64,
    pub sieve: Option<Sieved>,
    /// An optional batch version of the function, which replaces each number of a slice with the function's value. Only
    /// functions that are cheap enough to compute speculatively have one.
    pub in_place: Option<fn(&mut [i64])>,
    pub reads_digits: bool,
    /// Whether the function is defined as 0 at 0, where PARI reports an error.
    pub is_zero_at_zero: bool,
}

/// Bounds on a function's value. They may be loose, but must contain every value that the function returns.
#[derive(Clone, Copy, Debug)]
pub enum Values {
    Any,
    Between(i64, i64),
    /// The value is between 0 and the second field, and is nearly always at most the first field.
    UsuallyUpTo(i64, i64),
    /// The value is between these two multiples of the argument's absolute value.
    TimesItsSize(i64, i64),
}

/// The arguments for which a function reports an error.
#[derive(Clone, Copy, Debug)]
pub enum Fails {
    /// The function accepts every argument. It may still overflow, if its bounds exceed 64 bits.
    Never,
    BelowZero,
    Sometimes,
}

const TRUTH: Values = Values::Between(0, 1);
const DIGIT_SET: Values = Values::Between(0, 0b11_1111_1111);
const EXPONENT: Values = Values::Between(0, 63);
/// The bounds on the value of `numdiv`, the number of divisors. Up to 10^12, only about one number in 10,000 has more
/// than 1023 divisors. No 64-bit number has more than 2^18.
const DIVISOR_COUNT: Values = Values::UsuallyUpTo(1023, 1 << 18);

const PRIME_TEST_COST: u64 = 8;
pub const FACTORING_COST: u64 = 100;

use Takes::{Either, Number, Vector};
use Values::{Any, Between, TimesItsSize};

#[rustfmt::skip]
pub static BUILTINS: &[Builtin] = &[
    builtin("if(c,a,b)", "a if c is not 0, and otherwise b", Form::Special),
    builtin("if(c,a)", "a if c is not 0, and otherwise 0", Form::Special),
    builtin("if(c,a,d,b,e)", "a if c is not 0, else b if d is not 0, and so on; otherwise e, or 0", Form::Special),
    builtin("abs(a)", "The absolute value", Form::Unary(Unary::Abs)),
    call("sign(a)", "−1, 0 or 1", &[Number], Function::OfFractions(OfFractions::Sign)),
    builtin("min(a,b)", "The lesser", Form::Binary(Binary::Min)),
    builtin("max(a,b)", "The greater", Form::Binary(Binary::Max)),
    builtin("sqr(n)", "The square", Form::Special),
    integer("sqrtint(n)", "The square root, rounded down",
        partial(|n, _| n.checked_isqrt().ok_or(Fault::RootOrLogarithm), Any)),
    integer("logint(n,b)", "The logarithm to the base b, rounded down", partial(theory::logarithm, EXPONENT)),
    call("floor(a)", "A fraction, rounded down", &[Number], Function::OfFractions(OfFractions::Floor)),
    call("ceil(a)", "A fraction, rounded up", &[Number], Function::OfFractions(OfFractions::Ceil)),
    call("round(a)", "The nearest whole number, with a half rounded up", &[Number], Function::OfFractions(OfFractions::Round)),
    call("numerator(a)", "The numerator in lowest terms", &[Number], Function::OfFractions(OfFractions::Numerator)),
    call("denominator(a)", "The denominator in lowest terms", &[Number], Function::OfFractions(OfFractions::Denominator)),

    integer("isprime(n)", "1 if n is a prime, and 0 otherwise",
        total(|n, _| Ok(prime_set::is_prime(n.max(0) as u64).into()), TRUTH)
            .costing(PRIME_TEST_COST).sieved(Sieved::IsPrime).for_each(prime_set::flag_primes)),
    builtin("ispseudoprime(n)", "Another name for isprime", Form::Alias("isprime")),
    integer("prime(i)", "Prime number i, from prime(1) = 2", partial(|i, _| theory::prime(i), Any)),
    integer("primepi(n)", "The number of primes up to n", partial(|n, _| theory::prime_count(n), Any)),
    integer("nextprime(n)", "The least prime that is at least n", partial(|n, _| theory::next_prime(n), Any)),
    integer("precprime(n)", "The greatest prime that is at most n, or 0", total(|n, _| theory::preceding_prime(n), Any)),

    builtin("gcd(a,b)", "The greatest common divisor", Form::Binary(Binary::Gcd)),
    call("gcd(v)", "That of the entries of a vector", &[Takes::VectorForTwo], Function::OfVectors(OfVectors::Gcd)),
    integer("lcm(a,b)", "The least common multiple", partial(theory::lcm, Any)),
    call("lcm(v)", "That of the entries of a vector", &[Takes::VectorForTwo], Function::OfVectors(OfVectors::Lcm)),
    integer("numdiv(n)", "The number of divisors",
        total(|n, _| theory::divisor_count(n), DIVISOR_COUNT).factoring().zero_at_zero().sieved(Sieved::NumDiv)),
    builtin("tau(n)", "Another name for numdiv", Form::Alias("numdiv")),
    integer("sigma(n)", "The sum of the divisors",
        total(|n, _| theory::sum_of_divisors(n), TimesItsSize(1, 7)).factoring().zero_at_zero().sieved(Sieved::Sigma)),
    integer("sigma(n,k)", "The sum of the k-th powers of the divisors",
        partial(|n, k| theory::sum_of_divisor_powers(n.unsigned_abs(), k), Any).factoring().zero_at_zero()),
    integer("eulerphi(n)", "How many of the numbers from 1 to n are coprime to n",
        total(|n, _| theory::totient(n), TimesItsSize(0, 1)).factoring().zero_at_zero().sieved(Sieved::Totient)),
    integer("omega(n)", "The number of different prime factors",
        total(|n, _| theory::distinct_primes(n), Between(0, 15)).factoring().zero_at_zero().sieved(Sieved::Omega)),
    integer("bigomega(n)", "The number of prime factors, with their repeats",
        total(|n, _| theory::primes_with_repeats(n), EXPONENT).factoring().zero_at_zero().sieved(Sieved::BigOmega)),
    integer("moebius(n)", "The Möbius function", partial(|n, _| theory::moebius(n), Between(-1, 1)).factoring()),
    integer("core(n)", "n divided by its greatest square factor", total(|n, _| theory::core(n), Any).factoring()),
    integer("valuation(n,p)", "How often p divides n", partial(theory::valuation, EXPONENT)),
    integer("kronecker(a,b)", "The Kronecker symbol", total(|a, b| Ok(theory::kronecker(a.into(), b.into())), Between(-1, 1))),

    integer("issquare(n)", "1 if n is a square", total(|n, _| theory::is_square(n), TRUTH)),
    integer("issquarefree(n)", "1 if no square above 1 divides n", total(|n, _| theory::is_squarefree(n), TRUTH).factoring()),
    integer("ispower(n)", "The greatest k above 1 for which n is a k-th power, or 0",
        total(|n, _| theory::is_power(n), EXPONENT).factoring()),
    integer("ispower(n,k)", "1 if n is a k-th power", partial(theory::is_power_with, TRUTH).costing(FACTORING_COST)),
    integer("isprimepower(n)", "k if n is the k-th power of a prime, or 0",
        total(|n, _| theory::is_prime_power(n), EXPONENT).factoring()),
    integer("ispolygonal(n,s)", "1 if n is a polygonal number with s sides", partial(theory::is_polygonal, TRUTH)),
    integer("fibonacci(i)", "Fibonacci number i", partial(|i, _| theory::fibonacci(i), Any)),
    integer("binomial(n,k)", "The binomial coefficient", partial(theory::binomial, Any)),

    integer("sumdigits(n)", "The sum of the decimal digits",
        total(|n, _| Ok(digits::sum(n.unsigned_abs()) as i64), Between(0, 171)).reading_digits().for_each(sum_digits_of_each)),
    integer("sumdigits(n,b)", "The sum of the digits in the base b", partial(theory::digit_sum, Any).reading_digits()),
    integer("digitset(n)", "A number with bit d set if n has the digit d",
        total(|n, _| Ok(digits::set(n.unsigned_abs()) as i64), DIGIT_SET).reading_digits()),
    integer("digitset(n,b)", "The same in a base up to 63", partial(theory::digit_set, Any).reading_digits()),
    integer("champernowne(i)", "Digit i of 0123456789101112…, counted from 0",
        IntegerFunction { fails: Fails::BelowZero, ..total(|i, _| theory::champernowne(i), Between(0, 9)).reading_digits() }),
    integer("hammingweight(n)", "The number of ones in binary",
        total(|n, _| Ok(n.unsigned_abs().count_ones().into()), EXPONENT).reading_digits()),
    integer("bittest(n,i)", "Bit i of n, counted from 0", total(theory::bit, TRUTH).reading_digits()),
    builtin("bitand(a,b)", "The bits that both have, in two's complement", Form::Binary(Binary::BitAnd)),
    builtin("bitor(a,b)", "The bits that either has", Form::Binary(Binary::BitOr)),
    builtin("bitxor(a,b)", "The bits that just one has", Form::Binary(Binary::BitXor)),

    call("digits(n)", "The vector of the decimal digits", &[Number], Function::ToVector(ToVector::Digits)),
    call("digits(n,b)", "The vector of the digits in the base b", &[Number, Number], Function::ToVector(ToVector::Digits)),
    call("binary(n)", "The vector of the bits", &[Number], Function::ToVector(ToVector::Binary)),
    call("divisors(n)", "The vector of the divisors", &[Number], Function::ToVector(ToVector::Divisors)),
    builtin("factor(n)", "With [,1] the vector of the primes of n, and with [,2] that of their exponents", Form::Special),
    call("fromdigits(v)", "The number with these decimal digits", &[Vector], Function::OfVectors(OfVectors::FromDigits)),
    call("fromdigits(v,b)", "The number with these digits in the base b", &[Vector, Number], Function::OfVectors(OfVectors::FromDigits)),
    call("vecmin(v)", "The least entry", &[Either], Function::OfVectors(OfVectors::Min)),
    call("vecmax(v)", "The greatest entry", &[Either], Function::OfVectors(OfVectors::Max)),
    call("vecsum(v)", "The sum of the entries", &[Vector], Function::OfVectors(OfVectors::Sum)),
    call("vecprod(v)", "The product of the entries", &[Vector], Function::OfVectors(OfVectors::Product)),
    call("Vecrev(v)", "The entries in reverse", &[Either], Function::ToVector(ToVector::Reversed)),
    call("vecsort(v)", "The entries in rising order", &[Vector], Function::ToVector(ToVector::Sorted)),
    call("Set(v)", "The different entries, in rising order", &[Either], Function::ToVector(ToVector::Set)),
    call("setintersect(v,w)", "The entries that two sets share", &[Vector, Vector], Function::ToVector(ToVector::Intersection)),
    call("concat(v,w)", "The entries of one and then of the other", &[Either, Either], Function::ToVector(ToVector::Concat)),

    call("setsearch(v,a)", "The place of a in a set, from 1, or 0", &[Vector, Number], Function::OfVectors(OfVectors::SetSearch)),
    call("contains(v,a)", "1 if a is an entry of v", &[Vector, Number], Function::OfVectors(OfVectors::Contains)),
    builtin("vector(m,i,E)", "The vector of E for each i from 1 to m", Form::Special),
    builtin("sum(k=a,b,E)", "The sum of E for each k from a to b", Form::Special),
    builtin("prod(k=a,b,E)", "The product of E for each k from a to b", Form::Special),
    builtin("sumdiv(n,d,E)", "The sum of E for each divisor d of n", Form::Special),

    builtin("number(x,y)", "The number of the square at (x,y), or −1 off the board", Form::Special),
    builtin("x_of(k)", "The x of the square with the number k", Form::Special),
    builtin("y_of(k)", "The y of the square with the number k", Form::Special),
    builtin("visited(x,y)", "How often the square at (x,y) has been visited", Form::Special),
    builtin("at(x,y)", "In a filling, the value on the square at (x,y), or 0", Form::Special),
    builtin("attacked(w)", "In a mark of a placement, whether a piece of walker w attacks the square", Form::Special),
    builtin("around(PIECE)", "In a filling, the vector of the values on the squares that the piece attacks", Form::Special),
    builtin("holders(v)", "In a filling, the vector of the numbers of the squares that hold the value v, in rising order", Form::Special),
    builtin("seen(E)", "1 if E has a value that it had at an earlier step. For a vector: if an entry was one before, or stands in it twice", Form::Special),
    builtin("data(i)", "The term with the index i in the data file", Form::Special),
];

/// The factorial function. It is written `n!`, so it has no entry in [`BUILTINS`].
pub static FACTORIAL: IntegerFunction = partial(|n, _| theory::factorial(n), Any);

/// The function that gives a number's decimal digits as a bit mask, with bit d set for the digit d. Unlike `digitset`,
/// it gives the empty mask for 0.
pub static DIGIT_MASK: IntegerFunction =
    total(|n, _| Ok(if n == 0 { 0 } else { digits::set(n.unsigned_abs()) as i64 }), DIGIT_SET).reading_digits();

const fn builtin(signature: &'static str, help: &'static str, form: Form) -> Builtin {
    Builtin { signature, help, form }
}

const fn call(signature: &'static str, help: &'static str, takes: &'static [Takes], function: Function) -> Builtin {
    builtin(signature, help, Form::Call(takes, function))
}

const fn integer(signature: &'static str, help: &'static str, function: IntegerFunction) -> Builtin {
    builtin(signature, help, Form::Integer(function))
}

/// Creates an [`IntegerFunction`] that accepts all arguments, costs as much as one operator, and has no optional
/// properties.
const fn total(value: fn(i64, i64) -> Value, values: Values) -> IntegerFunction {
    IntegerFunction {
        value,
        values,
        fails: Fails::Never,
        cost: 1,
        sieve: None,
        in_place: None,
        reads_digits: false,
        is_zero_at_zero: false,
    }
}

const fn partial(value: fn(i64, i64) -> Value, values: Values) -> IntegerFunction {
    IntegerFunction { fails: Fails::Sometimes, ..total(value, values) }
}

fn sum_digits_of_each(numbers: &mut [i64]) {
    numbers.iter_mut().for_each(|number| *number = digits::sum(number.unsigned_abs()) as i64);
}

impl IntegerFunction {
    const fn costing(self, cost: u64) -> Self {
        Self { cost, ..self }
    }

    const fn factoring(self) -> Self {
        self.costing(FACTORING_COST)
    }

    const fn sieved(self, sieve: Sieved) -> Self {
        Self { sieve: Some(sieve), ..self }
    }

    const fn for_each(self, in_place: fn(&mut [i64])) -> Self {
        Self { in_place: Some(in_place), ..self }
    }

    const fn reading_digits(self) -> Self {
        Self { reads_digits: true, ..self }
    }

    const fn zero_at_zero(self) -> Self {
        Self { is_zero_at_zero: true, ..self }
    }
}

/// Compares by address, since each function is defined exactly once, in a static.
impl PartialEq for IntegerFunction {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Builtin {
    pub fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or_default()
    }

    /// Returns the parameter list of the signature, such as `n,k`.
    pub fn parameters(&self) -> &'static str {
        self.signature[self.name().len()..].trim_matches(['(', ')'])
    }

    pub fn arity(&self) -> usize {
        self.parameters().split(',').count()
    }

    /// Returns the built-in function called `name`, following aliases. If several have that name, the one that takes
    /// `arity` arguments is preferred.
    pub fn find(name: &str, arity: usize) -> Option<&'static Self> {
        let named = || BUILTINS.iter().filter(|builtin| builtin.name() == name);
        match named().find(|builtin| builtin.arity() == arity).or(named().next())? {
            Self { form: Form::Alias(other), .. } => Self::find(other, arity),
            builtin => Some(builtin),
        }
    }

    /// Returns the name of the built-in function that `expr` calls at its root. Returns an empty string for any other
    /// expression, and for a [`Form::Special`] function such as `if`.
    pub fn name_of(expr: &Expr) -> &'static str {
        let is_called = |builtin: &&Self| match (&builtin.form, expr) {
            (Form::Integer(function), _) => expr.integer_function() == Some(function),
            (Form::Unary(known), Expr::Unary(operator, _)) => known == operator,
            (Form::Binary(known), Expr::Binary(operator, _)) => known == operator,
            (Form::Call(_, function), Expr::Call(call)) => *function == call.function,
            _ => false,
        };
        BUILTINS.iter().find(is_called).map_or("", Self::name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_has_the_line_of_each_function_and_no_other() {
        let lines: String =
            BUILTINS.iter().map(|builtin| format!("| `{}` | {} |\n", builtin.signature, builtin.help)).collect();
        let table = format!("| Function | Value |\n|---|---|\n{lines}\n");
        assert!(include_str!("../../docs/reference.md").contains(&table), "{table}");
    }
}
