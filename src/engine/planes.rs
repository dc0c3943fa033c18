//! A tile's classes turned sideways: for each of their bits, the squares that have it.
//!
//! Where the classes that can pass agree in some bits, as under `==` or `bitand(a, b) == 0`, a few
//! planes rule out nearly all of a tile at once.

use super::plan::{Class, PLAIN};
use crate::arith::set_bits;
use crate::board::{TILE_CELLS, TileBits};
use multiversion::multiversion;

/// The bits in which some classes agree. They are the bits of the features, so of the class less one.
#[derive(Clone, Copy)]
pub struct Pattern {
    fixed: Class,
    ones: Class,
}

impl Pattern {
    /// `classes` are below `class_end`, and none is [`PLAIN`].
    pub fn of(classes: impl Iterator<Item = Class>, class_end: usize) -> Self {
        let (all, any) = classes.fold((Class::MAX, 0), |(all, any), class| (all & (class - 1), any | (class - 1)));
        Self { fixed: (all | !any) & ((1 << bit_count(class_end)) - 1), ones: all }
    }

    /// Whether it rules out enough to be worth reading the planes for.
    #[inline]
    pub fn is_narrow(self) -> bool {
        self.fixed.count_ones() >= 2
    }
}

/// The last plane is of the squares that are [`PLAIN`], which no pattern rules out.
pub struct Planes(Box<[TileBits]>);

impl Planes {
    #[cold]
    pub fn new(classes: &[Class; TILE_CELLS], class_end: usize) -> Self {
        // Less one, `PLAIN` alone has the top bit.
        const _: () = assert!(PLAIN == 0);
        let bits = (0..bit_count(class_end)).chain([Class::BITS - 1]);
        Self(bits.map(|bit| plane(classes, bit)).collect())
    }

    /// Clears the squares that do not match.
    #[inline(always)]
    pub fn keep(&self, pattern: Pattern, squares: &mut TileBits) {
        let mut misses = [0; 64];
        for bit in set_bits(pattern.fixed.into()) {
            let wanted = u64::from(pattern.ones >> bit & 1).wrapping_neg();
            misses.iter_mut().zip(&self.0[bit]).for_each(|(misses, plane)| *misses |= plane ^ wanted);
        }
        for ((row, misses), plain) in squares.iter_mut().zip(misses).zip(&self.0[self.0.len() - 1]) {
            *row &= !misses | plain;
        }
    }
}

fn bit_count(class_end: usize) -> u32 {
    (class_end - 1).next_power_of_two().ilog2()
}

#[multiversion(targets("x86_64+avx2"))]
fn plane(classes: &[Class; TILE_CELLS], bit: u32) -> TileBits {
    let mut bytes = [0; TILE_CELLS];
    bytes.iter_mut().zip(classes).for_each(|(byte, class)| *byte = (class.wrapping_sub(1) >> bit) as u8 & 1);
    // The product gathers the low bits of eight bytes into its top byte.
    let eight = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let rows = bytes.as_chunks::<64>().0;
    std::array::from_fn(|y| rows[y].as_chunks().0.iter().rev().fold(0, |row, bytes| row << 8 | eight(bytes)))
}
