//! Exact fractions of 64-bit integers.

use std::cmp::Ordering;

/// An exact fraction in lowest terms, with a positive denominator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ratio {
    pub numerator: i64,
    pub denominator: i64,
}

impl From<i64> for Ratio {
    #[inline]
    fn from(numerator: i64) -> Self {
        Self { numerator, denominator: 1 }
    }
}

/// The arithmetic methods return `None` if the numerator or denominator of the result does not fit in an `i64`.
impl Ratio {
    fn reduced(numerator: i128, denominator: i128) -> Option<Self> {
        debug_assert!(denominator != 0);
        // Most fractions are small, and wide division is slow.
        if let (Ok(numerator), Ok(denominator)) = (i32::try_from(numerator), i32::try_from(denominator)) {
            let common = super::gcd(numerator.unsigned_abs().into(), denominator.unsigned_abs().into()) as i64
                * i64::from(denominator.signum());
            return Some(Self {
                numerator: i64::from(numerator) / common,
                denominator: i64::from(denominator) / common,
            });
        }
        let common = wide_gcd(numerator.unsigned_abs(), denominator.unsigned_abs()) as i128 * denominator.signum();
        Some(Self {
            numerator: (numerator / common).try_into().ok()?,
            denominator: (denominator / common).try_into().ok()?,
        })
    }

    pub fn whole(self) -> Option<i64> {
        (self.denominator == 1).then_some(self.numerator)
    }

    /// Returns the numerators of `self` and `other` when both are written over the product of their denominators.
    #[inline]
    pub fn over_common_denominator(self, other: Self) -> [i128; 2] {
        [product(self.numerator, other.denominator), product(other.numerator, self.denominator)]
    }

    pub fn plus(self, other: Self) -> Option<Self> {
        let [a, b] = self.over_common_denominator(other);
        Self::reduced(a + b, product(self.denominator, other.denominator))
    }

    pub fn minus(self, other: Self) -> Option<Self> {
        let [a, b] = self.over_common_denominator(other);
        Self::reduced(a - b, product(self.denominator, other.denominator))
    }

    pub fn times(self, other: Self) -> Option<Self> {
        Self::reduced(product(self.numerator, other.numerator), product(self.denominator, other.denominator))
    }

    /// Returns `self` divided by `other`, which must not be 0, or `None` on overflow.
    pub fn over(self, other: Self) -> Option<Self> {
        let [a, b] = self.over_common_denominator(other);
        Self::reduced(a, b)
    }

    pub fn floor(self) -> i64 {
        self.numerator.div_euclid(self.denominator)
    }

    pub fn ceil(self) -> i64 {
        self.floor() + i64::from(self.denominator != 1)
    }

    /// Rounds to the nearest integer. Halves round towards positive infinity.
    pub fn round(self) -> i64 {
        let rest = self.numerator.rem_euclid(self.denominator);
        self.floor() + i64::from(rest >= self.denominator - rest)
    }
}

impl std::fmt::Display for Ratio {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.whole() {
            Some(whole) => write!(out, "{whole}"),
            None => write!(out, "{}/{}", self.numerator, self.denominator),
        }
    }
}

impl Ord for Ratio {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let [a, b] = self.over_common_denominator(*other);
        a.cmp(&b)
    }
}

impl PartialOrd for Ratio {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[inline]
fn product(a: i64, b: i64) -> i128 {
    i128::from(a) * i128::from(b)
}

fn wide_gcd(a: u128, b: u128) -> u128 {
    if let (Ok(a), Ok(b)) = (u64::try_from(a), u64::try_from(b)) {
        return super::gcd(a, b).into();
    }
    if b == 0 { a } else { wide_gcd(b, a % b) }
}
