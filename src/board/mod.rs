//! Boards: which squares exist, how they are numbered, and how far apart they lie.

mod point;
mod shape;
mod tiles;

pub use point::{Bounds, Point};
pub use shape::Shape;
pub use tiles::{TILE, TILE_CELLS, TileBits, TileMap};

/// No square lies beyond this shell, so that the sum of two numbers or of two squared distances
/// fits in 64 bits.
pub const LAST_SHELL: i64 = 1_000_000_000;

/// A shape with the number of its origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub shape: Shape,
    pub first: i64,
}

impl Board {
    /// The number of a square that is on the board.
    #[inline]
    pub fn number(self, point: Point) -> i64 {
        self.shape.locate(point).1 + self.first
    }

    /// Appends the numbers of many squares. On the usual board the loop has no branch, and is vectorised.
    #[inline(always)]
    pub fn number_all(self, points: &[Point], numbers: &mut Vec<i64>) {
        let start = numbers.len();
        numbers.resize(start + points.len(), 0);
        let pairs = numbers[start..].iter_mut().zip(points);
        match self.shape {
            Shape::Spiral => pairs.for_each(|(number, &point)| *number = shape::spiral_index(point) + self.first),
            _ => pairs.for_each(|(number, &point)| *number = self.number(point)),
        }
    }

    /// Appends the numbers of a tile that is wholly on the board, row by row.
    pub fn number_tile(self, tile: Point, numbers: &mut Vec<i64>) {
        if !self.shape.is_quadratic_over(tile.squares()) {
            return numbers.extend(tile.squares().points().map(|point| self.number(point)));
        }
        // Along a row, a quadratic is a straight line plus a curve that is the same in every row.
        let at = |cell: usize| self.number(tile.square_at(cell));
        let bend = at(2) - 2 * at(1) + at(0);
        let curve: [i64; 64] = std::array::from_fn(|x| bend * (x * x.saturating_sub(1) / 2) as i64);
        for row in (0..TILE_CELLS).step_by(64) {
            let (mut line, slope) = (at(row), at(row + 1) - at(row));
            numbers.extend(curve.iter().map(|bend| {
                line += slope;
                line - slope + bend
            }));
        }
    }

    /// The square with this number, if there is one.
    pub fn point(self, number: i64) -> Option<Point> {
        let index = number.checked_sub(self.first)?;
        (0..self.shape.shell_start(LAST_SHELL + 1)).contains(&index).then(|| self.shape.point(index))
    }

    /// Why [`Board::point`] found no square.
    pub fn lacks(self, number: i64) -> String {
        let last = self.shape.shell_start(LAST_SHELL + 1) - 1 + self.first;
        format!("the board has no square {number} (its numbers run from {} to {last})", self.first)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn number_and_position_are_inverses(bits in 1..62u32, random: u64, first in 0..2i64) {
            for (_, shape) in Shape::NAMES {
                let board = Board { shape, first };
                let number = (random >> (64 - bits)) as i64 % shape.shell_start(LAST_SHELL + 1) + first;
                let point = board.point(number).unwrap();
                prop_assert!(shape.contains(point));
                prop_assert_eq!(board.number(point), number, "{:?}", shape);
            }
        }

        #[test]
        fn position_and_number_are_inverses(x: i32, y: i32, shift in 3..31u32) {
            let point = Point::new(x >> shift, y >> shift);
            for (_, shape) in Shape::NAMES.into_iter().filter(|(_, shape)| shape.contains(point)) {
                let (board, shell) = (Board { shape, first: 0 }, shape.shell(point));
                let number = board.number(point);
                prop_assert_eq!(board.point(number), Some(point), "{:?}", shape);
                prop_assert!((shape.shell_start(shell)..shape.shell_start(shell + 1)).contains(&number));
            }
        }
    }

    #[test]
    fn the_last_square_has_a_place_and_the_next_has_none() {
        for (_, shape) in Shape::NAMES {
            let (board, last) = (Board { shape, first: 1 }, shape.shell_start(LAST_SHELL + 1));
            assert_eq!(board.number(board.point(last).unwrap()), last);
            assert_eq!((board.point(last + 1), board.point(0), board.point(i64::MIN)), (None, None, None));
        }
    }
}
