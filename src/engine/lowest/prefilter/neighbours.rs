//! Finds the filled squares that are one leap away from each successive square of a filling.

use crate::board::{Bounds, Numbering, Point};
use std::ops::Range;
use std::sync::Arc;

/// A tracker of the already filled squares that are one leap from the current square of a filling.
///
/// Along a straight run of squares, each neighbour's index differs from the current index by a constant, so the
/// differences are computed once for each run.
pub struct Neighbours {
    pub leaps: Arc<[Point]>,
    reach: i32,
    /// For each filled neighbour, the current square's index minus the neighbour's index.
    pub distances: Vec<i64>,
    /// The range of current indices for which `distances` is valid.
    line: Range<i64>,
}

impl Neighbours {
    pub fn new(leaps: Arc<[Point]>) -> Self {
        let reach = leaps.iter().map(|leap| leap.reach()).max().unwrap_or(0);
        Self { leaps, reach, distances: Vec::new(), line: 0..0 }
    }

    /// Makes the square with this `index` the current one, and updates `distances` if necessary.
    #[inline(always)]
    pub fn move_to(&mut self, index: i64, numbering: Numbering) {
        if !self.line.contains(&index) {
            self.start_a_line(index, numbering);
        }
    }

    #[inline(never)]
    fn start_a_line(&mut self, index: i64, numbering: Numbering) {
        let (first, way, mut length) = numbering.straight_run(index);
        let squares_near =
            |length: u32| Bounds::at(first).including(first + way * (length as i32 - 1)).widened(self.reach);
        while length > 1 && !numbering.is_quadratic_over(squares_near(length)) {
            length /= 2;
        }
        self.line = index..index + i64::from(length);
        let neighbours = self.leaps.iter().map(|&leap| first + leap).filter(|&square| numbering.contains(square));
        self.distances.clear();
        self.distances
            .extend(neighbours.map(|square| index - numbering.index(square)).filter(|&distance| distance > 0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_straight_run_has_the_squares_of_consecutive_indices() {
        let rectangles = [1, 2, 3, 8, 90].map(|width| Numbering::Rectangle { width, height: 5000 });
        for numbering in Numbering::NAMES.map(|(_, numbering)| numbering).into_iter().chain(rectangles) {
            for index in 0..4000 {
                let (first, way, length) = numbering.straight_run(index);
                for offset in 0..length as i32 {
                    assert_eq!(
                        first + way * offset,
                        numbering.point(index + i64::from(offset)),
                        "{numbering:?} {index}"
                    );
                }
            }
        }
    }

    #[test]
    fn the_distances_are_right_for_every_square_of_every_board() {
        let leaps: Arc<[Point]> = Bounds::at(Point::ORIGIN).widened(2).points().collect();
        let rectangle = Numbering::Rectangle { width: 90, height: 300 };
        for numbering in Numbering::NAMES.map(|(_, numbering)| numbering).into_iter().chain([rectangle]) {
            let mut neighbours = Neighbours::new(leaps.clone());
            for index in 0..27_000 {
                neighbours.move_to(index, numbering);
                let squares = leaps.iter().map(|&leap| numbering.point(index) + leap);
                let distances =
                    squares.filter(|&square| numbering.contains(square)).map(|square| index - numbering.index(square));
                assert_eq!(
                    neighbours.distances,
                    distances.filter(|&distance| distance > 0).collect::<Vec<_>>(),
                    "{numbering:?} {index}"
                );
            }
        }
    }
}
