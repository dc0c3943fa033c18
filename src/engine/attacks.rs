//! The squares of a placement that each walker can no longer take.

use crate::board::{Point, SquareSet};
use crate::recipe::{Avoid, Moves, Pieces, PlacementRule};
use rustc_hash::FxHashSet;

/// Walkers are counted from 0 here.
pub struct Attacks {
    avoid: Avoid,
    pieces: Pieces,
    /// For each walker, the squares that are occupied, or that it must avoid because of leapers.
    barred: Vec<SquareSet>,
    /// One of each two opposite directions along which any piece rides.
    directions: Vec<Point>,
    /// For each walker and each of those, the lines that are attacked, by their cross product with it.
    lines: Vec<Vec<FxHashSet<i64>>>,
    /// A buffer for the square of one piece, and those that it attacks.
    targets: Vec<Point>,
}

impl Attacks {
    pub fn new(rule: &PlacementRule) -> Self {
        let walkers = usize::from(rule.core.walkers);

        let mut directions: Vec<Point> =
            rule.pieces.iter().flat_map(rides).filter(|&way| way > Point::ORIGIN).collect();
        directions.sort_unstable();
        directions.dedup();
        Self {
            avoid: rule.avoid,
            pieces: rule.pieces.clone(),
            barred: (0..walkers).map(|_| SquareSet::new(rule.core.board.numbering)).collect(),
            lines: vec![vec![FxHashSet::default(); directions.len()]; walkers],
            directions,
            targets: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn bar(&mut self, walker: usize, square: Point) -> bool {
        let is_on_a_line = |(direction, lines): (&Point, &FxHashSet<i64>)| lines.contains(&direction.cross(square));
        self.barred[walker].find(square) || self.directions.iter().zip(&self.lines[walker]).any(is_on_a_line)
    }

    #[inline]
    pub fn place(&mut self, walker: usize, square: Point) {
        let piece = self.pieces.of(walker as u16 + 1);
        self.targets.clear();
        self.targets.push(square);
        self.targets.extend(piece.fixed_leaps().unwrap_or_default().iter().map(|&leap| square + leap));
        let walkers = self.barred.len();
        for (other, barred) in self.barred.iter_mut().enumerate() {
            if !self.avoid.counts(walker, other, walkers) {
                barred.insert_all(&[square]);
                continue;
            }
            barred.insert_all(&self.targets);
            for (lines, direction) in self.lines[other].iter_mut().zip(&self.directions) {
                if rides(piece).any(|way| way == *direction) {
                    lines.insert(direction.cross(square));
                }
            }
        }
    }
}

/// The directions along which a piece attacks without end.
fn rides(piece: &Moves) -> impl Iterator<Item = Point> {
    if let Moves::Rays(directions) = piece { &directions[..] } else { &[] }.iter().copied()
}
