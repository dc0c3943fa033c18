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

/// 2^64 over the golden ratio. The top bits of a product with it are a good hash.
pub const FIBONACCI_HASH: u64 = 0x9e37_79b9_7f4a_7c15;

/// Two rounds of Euclid's method make short work of numbers that are close, or far apart.
#[inline]
pub fn gcd(a: u64, b: u64) -> u64 {
    let lesser = a.min(b);
    let Some(remainder) = a.max(b).checked_rem(lesser) else { return a | b };
    if remainder <= 1 {
        return if remainder == 1 { 1 } else { lesser };
    }
    binary_gcd(remainder, lesser % remainder)
}

/// By Stein's method.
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

/// Returns the least of `numbers` for which a condition `holds`. It must hold for every number above one for which it does.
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

/// The places of the ones in a word, lowest first.
#[inline]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}

/// The bits of a word below this place, which may lie outside it.
#[inline(always)]
pub fn bits_below(place: i64) -> u64 {
    ((1u128 << place.clamp(0, u64::BITS.into())) - 1) as u64
}

/// A bit for each multiple of a positive number that has a place in a word, from 0.
#[inline(always)]
pub fn multiples_in_a_word(number: i64) -> u64 {
    const PATTERNS: [u64; 64] = {
        let mut patterns = [1; 64];
        let mut place = 64;
        while place < 64 * 64 {
            patterns[place / 64] |= ((place % 64 % (place / 64) == 0) as u64) << (place % 64);
            place += 1;
        }
        patterns
    };
    PATTERNS.get(number as usize).copied().unwrap_or(1)
}
