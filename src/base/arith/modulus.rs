//! Computes the remainders of many numbers by one modulus, without a division for each.

use multiversion::multiversion;

/// Replaces each number by its non-negative remainder modulo `modulus`, which must be positive.
///
/// If `modulus` and all the numbers fit in a `u32`, this uses Barrett reduction, which vectorises. Its quotient is at
/// most one too low.
#[multiversion(targets("x86_64+avx2"))]
pub fn reduce(numbers: &mut [i64], modulus: i64) {
    let all_bits = numbers.iter().fold(modulus, |bits, number| bits | number);
    if u32::try_from(all_bits).is_err() {
        return numbers.iter_mut().for_each(|number| *number = number.rem_euclid(modulus));
    }
    let narrow_modulus = modulus as u32;
    let reciprocal = u32::MAX / narrow_modulus;
    for number in numbers {
        let quotient = (u64::from(*number as u32) * u64::from(reciprocal)) >> u32::BITS;
        let rest = *number - (quotient * u64::from(narrow_modulus)) as i64;
        *number = if rest < modulus { rest } else { rest - modulus };
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_dividing() {
        let numbers = || (-3..40).chain((1 << 32) - 9..(1 << 32) + 9).chain([65_537, 1 << 31, i64::MAX, i64::MIN]);
        for modulus in numbers().filter(|&number| number > 0) {
            for number in numbers() {
                let mut reduced = [number; 9];
                super::reduce(&mut reduced, modulus);
                assert_eq!(reduced, [number.rem_euclid(modulus); 9]);
            }
        }
    }
}
