//! Greatest common divisors with one number many times over, as in a long search by `gcd(n, cur)`.

use super::factor::{OddPrime, for_each_prime_power};
use std::cell::RefCell;

/// A number is factorised once it has come up this often, and if it is small enough for that to be quick.
const PATIENCE: u32 = 5;
const SMALL: u64 = 1 << 40;

struct Recent {
    number: u64,
    uses: u32,
    odd_factors: Vec<(OddPrime, u32)>,
}

thread_local! {
    static RECENT: RefCell<[Recent; 8]> =
        const { RefCell::new([const { Recent { number: 0, uses: 0, odd_factors: Vec::new() } }; 8]) };
}

pub fn gcd(mut other: u64, number: u64) -> u64 {
    if other == 0 || !(1..SMALL).contains(&number) {
        return super::gcd(other, number);
    }
    RECENT.with_borrow_mut(|recent| {
        let recent = &mut recent[(number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 61) as usize];
        if recent.number != number {
            (recent.number, recent.uses) = (number, 0);
        }
        if recent.uses < PATIENCE {
            recent.uses += 1;
            if recent.uses == PATIENCE {
                recent.odd_factors.clear();
                let odd = number >> number.trailing_zeros();
                for_each_prime_power(odd, |prime, exponent| recent.odd_factors.push((OddPrime::new(prime), exponent)));
            }
            // Nearby squares have close numbers, so their difference is the shorter way.
            let difference = other.abs_diff(number);
            return super::gcd(difference, number.checked_rem(difference).unwrap_or(number));
        }
        let mut common = 1 << (other | number).trailing_zeros();
        for &(factor, exponent) in &recent.odd_factors {
            for _ in 0..exponent {
                let Some(quotient) = factor.divide(other) else { break };
                (other, common) = (quotient, common * factor.prime);
            }
        }
        common
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_plain_gcd() {
        for number in (0..200).chain([720_720, 3 << 30, 4099 * 4099 * 9, u64::MAX]) {
            for other in (0..300).chain([4099 * 27, 720_720, 1 << 63]) {
                assert_eq!(super::gcd(other, number), crate::arith::gcd(other, number), "{other}, {number}");
            }
        }
    }
}
