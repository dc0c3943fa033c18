//! Finds the moves of a given length by factorising the squared length.
//!
//! A move (x,y) is the Gaussian integer x + yi, or on hexagons the Eisenstein integer x + y e^(iπ/3), and its squared
//! length is that number's norm. So the moves are products of the Gaussian or Eisenstein primes that divide the prime
//! factors of the squared length.

use super::{Lattice, Point};
use crate::base::arith::factor::for_each_prime_power;

type Integer = [i128; 2];

impl Lattice {
    /// Returns the moves whose squared length is `length_squared`. Of moves that differ by a rotation of the lattice (a
    /// multiple of 90°, or of 60° on hexagons), only one is returned.
    pub fn moves_of_length_squared(self, length_squared: u64) -> Vec<Point> {
        if length_squared == 0 {
            return vec![Point::ORIGIN];
        }
        let mut products: Vec<Integer> = vec![[1, 0]];
        for_each_prime_power(length_squared, |prime, exponent| {
            let factors = self.integers_of_norm(prime, exponent);
            products = products.iter().flat_map(|&a| factors.iter().map(move |&b| self.product(a, b))).collect();
        });
        products.into_iter().map(|[x, y]| Point::new(x as i32, y as i32)).collect()
    }

    /// Returns the coefficient of xy in the squared length of (x,y): 0 for squares and 1 for hexagons.
    fn cross_term(self) -> i128 {
        i128::from(self == Self::Hex)
    }

    fn product(self, [a, b]: Integer, [c, d]: Integer) -> Integer {
        [a * c - b * d, a * d + b * c + self.cross_term() * b * d]
    }

    fn norm(self, [x, y]: Integer) -> i128 {
        x * x + self.cross_term() * x * y + y * y
    }

    /// Returns the Gaussian or Eisenstein integers whose norm is `prime` to the power `exponent`, up to multiplication
    /// by a unit.
    fn integers_of_norm(self, prime: u64, exponent: u32) -> Vec<Integer> {
        let power = |base: Integer, exponent: u32| (0..exponent).fold([1, 0], |power, _| self.product(power, base));
        let (ramified, modulus) = if self == Self::Hex { (3, 3) } else { (2, 4) };
        if prime == ramified {
            vec![power([1, 1], exponent)]
        } else if prime % modulus == 1 {
            let [x, y] = self.integer_of_prime_norm(prime, modulus);
            let conjugate = [x + self.cross_term() * y, -y];
            (0..=exponent).map(|count| self.product(power([x, y], count), power(conjugate, exponent - count))).collect()
        } else if exponent.is_multiple_of(2) {
            vec![power([prime.into(), 0], exponent / 2)]
        } else {
            Vec::new()
        }
    }

    /// Returns a Gaussian or Eisenstein integer whose norm is `prime`. `modulus` is 4 for squares and 3 for hexagons,
    /// and `prime` must be 1 modulo `modulus`.
    ///
    /// The result is the shortest vector in a lattice of integers whose norms `prime` divides, so Gauss's lattice
    /// reduction finds it.
    fn integer_of_prime_norm(self, prime: u64, modulus: u64) -> Integer {
        let is_a_root = |root: &i128| self.norm([*root, 1]) % i128::from(prime) == 0;
        let root = (2..prime).map(|base| power_modulo(base, (prime - 1) / modulus, prime).into()).find(is_a_root);
        let mut longer = [prime.into(), 0];
        let mut shorter = [root.unwrap_or(0), 1];
        while self.norm(shorter) > prime.into() {
            let sum = [longer[0] + shorter[0], longer[1] + shorter[1]];
            let twice_the_dot_product = self.norm(sum) - self.norm(longer) - self.norm(shorter);
            let times = (twice_the_dot_product + self.norm(shorter)).div_euclid(2 * self.norm(shorter));
            let reduced = [longer[0] - times * shorter[0], longer[1] - times * shorter[1]];
            longer = std::mem::replace(&mut shorter, reduced);
        }
        shorter
    }
}

fn power_modulo(base: u64, exponent: u64, modulus: u64) -> u64 {
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64;
    let bits = (0..u64::BITS - exponent.leading_zeros()).rev();
    bits.fold(1, |power, bit| times(times(power, power), if exponent >> bit & 1 == 1 { base } else { 1 }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Bounds;
    use std::collections::BTreeSet;

    #[test]
    fn the_moves_are_those_that_a_search_finds() {
        for lattice in [Lattice::Square, Lattice::Hex] {
            let moves = |size| -> BTreeSet<Point> {
                lattice.moves_of_length_squared(size).into_iter().flat_map(|leap| lattice.symmetries(leap)).collect()
            };
            let mut expected = vec![BTreeSet::new(); 2500];
            for leap in Bounds::at(Point::ORIGIN).widened(60).points() {
                expected.get_mut(lattice.length_squared(leap) as usize).map(|moves| moves.insert(leap));
            }
            assert!((0..).map(moves).take(expected.len()).eq(expected));
            let large_prime = 99_999_999_999_973;
            assert!(!moves(large_prime).is_empty());
            assert!(moves(large_prime).iter().all(|&leap| lattice.length_squared(leap) == large_prime));
        }
    }
}
