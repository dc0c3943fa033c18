//! The squares of a placement that each walker can no longer take.

use crate::board::{Point, SquareSet};
use crate::recipe::{Avoid, Moves, Rule};
use rustc_hash::FxHashSet;

/// Walkers are counted from 0 here.
pub struct Attacks {
    /// For each walker, those who must avoid its pieces.
    avoiders: Vec<Vec<usize>>,
    occupied: SquareSet,
    /// For each walker, the squares that it must avoid because of leapers.
    attacked: Vec<SquareSet>,
    /// One of each two opposite directions along which any piece rides.
    directions: Vec<Point>,
    /// For each walker and each of those, the lines that are attacked, by their cross product with it.
    lines: Vec<Vec<FxHashSet<i64>>>,
    /// A buffer for the squares that one piece attacks.
    targets: Vec<Point>,
}

impl Attacks {
    pub fn new(rule: &Rule, avoid: Avoid) -> Self {
        let walkers = usize::from(rule.walkers);
        let avoiders =
            |attacker: usize| (0..walkers).filter(|&walker| avoid.counts(attacker, walker, walkers)).collect();
        let mut directions: Vec<Point> =
            rule.pieces.iter().flat_map(rides).filter(|&way| way > Point::ORIGIN).collect();
        directions.sort_unstable();
        directions.dedup();
        Self {
            avoiders: (0..walkers).map(avoiders).collect(),
            occupied: SquareSet::new(rule.board.numbering),
            attacked: (0..walkers).map(|_| SquareSet::new(rule.board.numbering)).collect(),
            lines: vec![vec![FxHashSet::default(); directions.len()]; walkers],
            directions,
            targets: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn bar(&mut self, walker: usize, square: Point) -> bool {
        let is_on_a_line = |(direction, lines): (&Point, &FxHashSet<i64>)| lines.contains(&direction.cross(square));
        self.attacked[walker].find(square)
            || self.occupied.find(square)
            || self.directions.iter().zip(&self.lines[walker]).any(is_on_a_line)
    }

    #[inline]
    pub fn place(&mut self, walker: usize, piece: &Moves, square: Point) {
        self.occupied.insert_all(&[square]);
        self.targets.clear();
        self.targets.extend(piece.fixed_leaps().unwrap_or_default().iter().map(|&leap| square + leap));
        for &avoider in &self.avoiders[walker] {
            self.attacked[avoider].insert_all(&self.targets);
            for (lines, direction) in self.lines[avoider].iter_mut().zip(&self.directions) {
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
