//! A tile's classes stored as bit planes: one bitmap of squares for each bit of the class.
//!
//! Where the classes that can pass agree in some bits, as under `==` or `bitand(a, b) == 0`, a few planes rule out
//! nearly all of a tile at once. The bits are those of the packed features, that is, of the class minus
//! [`FIRST_CLASS`].

use super::plan::{Class, FIRST_CLASS, UNCLASSIFIED};
use crate::base::arith::set_bits;
use crate::board::{TILE_CELLS, TileBits};
use multiversion::multiversion;

/// The index of the bit that only [`UNCLASSIFIED`] has set, once [`FIRST_CLASS`] is subtracted with wrapping.
const UNCLASSIFIED_BIT: u32 = Class::BITS - 1;
const _: () = assert!(UNCLASSIFIED.wrapping_sub(FIRST_CLASS) >> UNCLASSIFIED_BIT == 1);

/// A multiplier that gathers the lowest bits of the eight bytes of a `u64` into the product's top byte.
const GATHER_LOW_BITS: u64 = 0x0102_0408_1020_4080;

/// The fewest bits that a [`Pattern`] must fix to count as narrow. Most rings around the walker then contain no
/// matching square.
const NARROW_BITS: u32 = 3;

/// A bit pattern that all the classes in some set share, once [`FIRST_CLASS`] is subtracted from them. The default
/// pattern fixes no bits, and so matches every class.
#[derive(Clone, Copy, Default)]
pub struct Pattern {
    fixed: Class,
    /// The required value of each bit that is set in `fixed`.
    ones: Class,
}

impl Pattern {
    /// Returns the pattern of the bits on which all `classes` agree, once [`FIRST_CLASS`] is subtracted from them. Each
    /// class must be below `class_end`, and must not be [`UNCLASSIFIED`].
    pub fn from_classes(classes: impl Iterator<Item = Class>, class_end: usize) -> Self {
        let mut in_all = Class::MAX;
        let mut in_any = 0;
        for class in classes {
            in_all &= class - FIRST_CLASS;
            in_any |= class - FIRST_CLASS;
        }
        let used_bits = (1 << bit_count(class_end)) - 1;
        Self { fixed: (in_all | !in_any) & used_bits, ones: in_all }
    }

    #[inline]
    pub fn rules_out_any(self) -> bool {
        self.fixed != 0
    }

    /// Returns whether the pattern is selective enough that filtering whole tiles is faster than searching ring by
    /// ring.
    #[inline]
    pub fn is_narrow(self) -> bool {
        self.fixed.count_ones() >= NARROW_BITS
    }
}

/// A tile's classes, stored as one bitmap of its squares for each bit of the class minus [`FIRST_CLASS`]. A final
/// bitmap marks the unclassified squares, which no pattern rules out.
pub struct BitPlanes(Box<[TileBits]>);

impl BitPlanes {
    #[cold]
    pub fn new(classes: &[Class; TILE_CELLS], class_end: usize) -> Self {
        let bits = (0..bit_count(class_end)).chain([UNCLASSIFIED_BIT]);
        Self(bits.map(|bit| plane(classes, bit)).collect())
    }

    /// Clears the bits of the squares whose class does not match `pattern`, but keeps those of unclassified squares.
    /// `rows` holds the tile's rows from row `first` on.
    #[inline(always)]
    pub fn keep_matching<const N: usize>(&self, pattern: Pattern, first: usize, rows: &mut [u64; N]) {
        let mut mismatches = [0; N];
        for bit in set_bits(pattern.fixed.into()) {
            let wanted = u64::from(pattern.ones >> bit & 1).wrapping_neg();
            let plane = &self.0[bit][first..first + N];
            mismatches.iter_mut().zip(plane).for_each(|(mismatch, row)| *mismatch |= row ^ wanted);
        }
        let unclassified = &self.0[self.0.len() - 1][first..first + N];
        for ((row, mismatch), unclassified) in rows.iter_mut().zip(mismatches).zip(unclassified) {
            *row &= !mismatch | unclassified;
        }
    }
}

fn bit_count(class_end: usize) -> u32 {
    (class_end - usize::from(FIRST_CLASS)).next_power_of_two().ilog2()
}

#[multiversion(targets("x86_64+avx2"))]
fn plane(classes: &[Class; TILE_CELLS], bit: u32) -> TileBits {
    let mut bytes = [0; TILE_CELLS];
    for (byte, class) in bytes.iter_mut().zip(classes) {
        *byte = (class.wrapping_sub(FIRST_CLASS) >> bit) as u8 & 1;
    }
    let eight_bits = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(GATHER_LOW_BITS) >> 56;
    let (rows, _) = bytes.as_chunks::<64>();
    std::array::from_fn(|y| rows[y].as_chunks().0.iter().rev().fold(0, |row, bytes| row << 8 | eight_bits(bytes)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Cell;

    #[test]
    fn a_pattern_keeps_the_squares_that_match_and_the_unclassified() {
        let classes: [Class; TILE_CELLS] = std::array::from_fn(|cell| (cell * 7 % 17) as Class);
        let passing = [5, 7].map(|packed| FIRST_CLASS + packed);
        let mut squares = [u64::MAX; 64];
        BitPlanes::new(&classes, 17).keep_matching(Pattern::from_classes(passing.into_iter(), 17), 0, &mut squares);
        for (cell, class) in Cell::all().zip(classes) {
            assert_eq!(cell.is_set(&squares), class == UNCLASSIFIED || passing.contains(&class));
        }
    }
}
