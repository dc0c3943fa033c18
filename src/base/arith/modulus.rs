//! Many remainders by one number, without dividing (Lemire, Kaser and Kurz, 2019).

#[derive(Clone, Copy)]
pub struct Modulus {
    modulus: i64,
    /// 2^64 over the modulus, rounded up.
    reciprocal: u64,
}

impl Modulus {
    /// `modulus` is positive.
    pub fn new(modulus: i64) -> Self {
        Self { modulus, reciprocal: (u64::MAX / modulus as u64).wrapping_add(1) }
    }

    #[inline(always)]
    pub fn remainder(self, number: i64) -> i64 {
        if u32::try_from(number | self.modulus).is_err() {
            return number.rem_euclid(self.modulus);
        }
        let fraction = self.reciprocal.wrapping_mul(number as u64);
        ((u128::from(fraction) * self.modulus as u128) >> u64::BITS) as i64
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_dividing() {
        let numbers = || (-3..40).chain((1 << 32) - 9..(1 << 32) + 9).chain([65_537, i64::MAX, i64::MIN]);
        for modulus in numbers().filter(|&number| number > 0) {
            for number in numbers() {
                assert_eq!(super::Modulus::new(modulus).remainder(number), number.rem_euclid(modulus));
            }
        }
    }
}
