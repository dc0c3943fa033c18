//! Greatest common divisors with one number many times over, as in a long search by `gcd(n, cur)`.

use super::FIBONACCI_HASH;
use super::factor::{OddPrime, for_each_prime_power};
use std::cell::RefCell;

/// A number is factorised once it has come up this often, and if it is small enough for that to be quick.
const USES_BEFORE_FACTORISING: u32 = 4;
const SMALL: u64 = 1 << 40;

/// Numbers closer than this take fewer rounds than the cache would.
const CLOSE: u64 = 8;

/// A rule has few such numbers at a time, so a tiny cache holds them all.
const CACHE_BITS: u32 = 3;

struct CachedNumber {
    number: u64,
    uses: u32,
    odd_factors: Vec<(OddPrime, u32)>,
}

thread_local! {
    static CACHE: RefCell<[CachedNumber; 1 << CACHE_BITS]> =
        const { RefCell::new([const { CachedNumber { number: 0, uses: 0, odd_factors: Vec::new() } }; 1 << CACHE_BITS]) };
}

#[inline]
pub fn gcd(other: u64, number: u64) -> u64 {
    if other == 0 || !(1..SMALL).contains(&number) {
        return super::gcd(other, number);
    }
    if other.abs_diff(number) < CLOSE {
        return by_difference(other, number);
    }
    CACHE.with_borrow_mut(|cache| {
        let cached = &mut cache[slot(number)];
        if !cached.has_factors_of(number) {
            return cached.count_use(other, number);
        }
        let twos = 1 << (other | number).trailing_zeros();
        if cached.shares_odd_factor(other) { twos * cached.odd_part(other) } else { twos }
    })
}

/// Nearby squares have close numbers, so their difference is the shorter way.
#[inline]
fn by_difference(other: u64, number: u64) -> u64 {
    let difference = other.abs_diff(number);
    super::gcd(difference, number.checked_rem(difference).unwrap_or(number))
}

/// Of the numbers at the places that are set in `places`, those that are not coprime to `number`.
#[inline]
pub fn not_coprime(number: u64, places: u64, number_at: impl Fn(usize) -> u64) -> u64 {
    if !(1..SMALL).contains(&number) {
        return places;
    }
    CACHE.with_borrow_mut(|cache| {
        let cached = &mut cache[slot(number)];
        if !cached.has_factors_of(number) {
            cached.factorise(number);
        }
        let mut kept = 0;
        for place in super::set_bits(places) {
            let other = number_at(place);
            let are_both_even = (other | number).is_multiple_of(2);
            kept |= u64::from(are_both_even | cached.shares_odd_factor(other)) << place;
        }
        kept
    })
}

#[inline]
fn slot(number: u64) -> usize {
    (number.wrapping_mul(FIBONACCI_HASH) >> (u64::BITS - CACHE_BITS)) as usize
}

impl CachedNumber {
    #[inline]
    fn has_factors_of(&self, number: u64) -> bool {
        self.number == number && self.uses >= USES_BEFORE_FACTORISING
    }

    #[inline]
    fn shares_odd_factor(&self, other: u64) -> bool {
        self.odd_factors.iter().fold(false, |any, (factor, _)| any | factor.divide(other).is_some())
    }

    fn factorise(&mut self, number: u64) {
        self.number = number;
        self.uses = USES_BEFORE_FACTORISING;
        self.odd_factors.clear();
        let odd = number >> number.trailing_zeros();
        for_each_prime_power(odd, |prime, exponent| self.odd_factors.push((OddPrime::new(prime), exponent)));
    }

    #[inline(never)]
    fn count_use(&mut self, other: u64, number: u64) -> u64 {
        self.uses = if self.number == number { self.uses + 1 } else { 1 };
        self.number = number;
        if self.uses == USES_BEFORE_FACTORISING {
            self.factorise(number);
        }
        by_difference(other, number)
    }

    #[inline(never)]
    fn odd_part(&self, mut other: u64) -> u64 {
        let mut common = 1;
        for &(factor, exponent) in &self.odd_factors {
            for _ in 0..exponent {
                let Some(quotient) = factor.divide(other) else { break };
                other = quotient;
                common *= factor.prime;
            }
        }
        common
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_plain_gcd() {
        for number in (0..200).chain([720_720, 3 << 30, 4099 * 4099 * 9, u64::MAX]) {
            for other in (0..300).chain([4099 * 27, 720_720, 1 << 63]) {
                assert_eq!(super::gcd(other, number), crate::base::arith::gcd(other, number), "{other}, {number}");
            }
        }
    }
}
