//! The number theory behind the rule language.

pub mod digits;
pub mod factor;
pub mod least_primes;
pub mod modulus;
pub mod number_set;
pub mod prime_set;
pub mod prime_table;
pub mod ratio;
pub mod sieve;
pub mod sieve_cache;

/// 2^64 divided by the golden ratio. Multiplying a number by this constant leaves a good hash in the top bits.
pub const FIBONACCI_HASH: u64 = 0x9e37_79b9_7f4a_7c15;

/// Returns the greatest common divisor of `a` and `b`.
///
/// Two rounds of Euclid's algorithm come before the binary one, since they quickly shrink numbers that are very close
/// or very far apart.
#[inline]
pub fn gcd(a: u64, b: u64) -> u64 {
    let lesser = a.min(b);
    let Some(remainder) = a.max(b).checked_rem(lesser) else { return a | b };
    if remainder <= 1 {
        return if remainder == 1 { 1 } else { lesser };
    }
    binary_gcd(remainder, lesser % remainder)
}

/// Returns the greatest common divisor of `a` and `b`, by Stein's binary algorithm.
#[inline]
fn binary_gcd(mut a: u64, mut b: u64) -> u64 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let common_twos = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    b >>= b.trailing_zeros();
    while a != b {
        // The zeros are counted before the sign is known, which shortens each round.
        let twos = a.wrapping_sub(b).trailing_zeros();
        let difference = a.abs_diff(b);
        b = a.min(b);
        a = difference >> twos;
    }
    a << common_twos
}

/// Returns the least of `numbers` for which `holds` is true, by binary search. Once `holds` is true for a number, it
/// must be true for all larger ones.
pub fn first_where(numbers: std::ops::RangeInclusive<i64>, holds: impl Fn(i64) -> bool) -> Option<i64> {
    let (mut low, mut high) = numbers.into_inner();
    if low > high || !holds(high) {
        return None;
    }
    while low < high {
        let middle = low + (high.abs_diff(low) / 2) as i64;
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    Some(high)
}

/// Returns the indices of the set bits of `word`, lowest first.
#[inline]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(index)
    })
}

/// Returns a mask of the bits whose index is less than `end`. `end` may be negative or greater than 64.
#[inline(always)]
pub fn bits_below(end: i64) -> u64 {
    ((1u128 << end.clamp(0, u64::BITS.into())) - 1) as u64
}

/// Returns a mask in which bit i is set if i is a multiple of the positive `number`. Bit 0 is always set.
#[inline(always)]
pub fn multiples_in_a_word(number: i64) -> u64 {
    const PATTERNS: [u64; 64] = {
        let mut patterns = [1; 64];
        let mut index = 64;
        while index < 64 * 64 {
            patterns[index / 64] |= ((index % 64 % (index / 64) == 0) as u64) << (index % 64);
            index += 1;
        }
        patterns
    };
    PATTERNS.get(number as usize).copied().unwrap_or(1)
}

/// Returns the greatest number from `first` to `last` that passes `test`, by bisection. `first` is taken to pass, and no
/// number may pass after one that fails.
pub fn last_that_passes(first: u64, last: u64, test: impl Fn(u64) -> bool) -> u64 {
    let mut within = first;
    let mut beyond = last + 1;
    while beyond - within > 1 {
        let between = within.midpoint(beyond);
        if test(between) { within = between } else { beyond = between }
    }
    within
}
