//! Finds the lowest or the innermost squares that pass, from a queue of the open ones in that order.

use super::multiples::MultipleSearch;
use crate::board::{Numbering, Point};
use crate::engine::selector::{CandidateSelector, LOOKS_PER_EVALUATION, NO_TIER};
use std::collections::VecDeque;

/// The queue grows by at least this many squares at a time.
const LEAST_EXTENSION: u64 = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum QueueOrder {
    ByNumber,
    /// From the origin.
    ByDistance,
}

pub struct QueueSearch {
    order: QueueOrder,
    squares: VecDeque<Point>,
    /// The index, or the squared distance, from which squares are not yet queued.
    frontier: u64,
    max_looks: u64,
    multiples: MultipleSearch,
}

impl QueueSearch {
    pub fn new(order: QueueOrder, max_looks: u64) -> Self {
        Self { order, squares: VecDeque::new(), frontier: 0, max_looks, multiples: MultipleSearch::default() }
    }

    pub fn search(&mut self, selector: &mut CandidateSelector) {
        if let (QueueOrder::ByNumber, Some(number @ 1..)) = (self.order, selector.number_to_share_with()) {
            return self.multiples.search(selector, number, self.max_looks);
        }
        let numbering = selector.board().numbering;
        let lattice = numbering.lattice();
        // The squares that stay open are moved up to the front, over those that have closed.
        let mut seen = 0;
        let mut kept = 0;
        let mut looks = 0;
        while looks < self.max_looks || selector.best_tier() != NO_TIER {
            let Some(&point) = self.squares.get(seen) else {
                self.squares.truncate(kept);
                seen = kept;
                self.extend(numbering);
                continue;
            };
            let tier = match self.order {
                QueueOrder::ByNumber => looks,
                QueueOrder::ByDistance => lattice.length_squared(point),
            };
            if tier > selector.best_tier() {
                break;
            }
            seen += 1;
            looks += 1;
            if let Some(class) = selector.grid().open_class(point) {
                self.squares[kept] = point;
                kept += 1;
                if point != selector.here() {
                    selector.consider(point, class, tier);
                }
            }
        }
        selector.add_work(2 * looks / LOOKS_PER_EVALUATION);
        self.squares.drain(kept..seen);
    }

    fn extend(&mut self, numbering: Numbering) {
        let start = self.frontier;
        self.frontier += LEAST_EXTENSION;
        match self.order {
            QueueOrder::ByNumber => {
                self.squares.extend((start..self.frontier).map(|index| numbering.point(index as i64)))
            }
            QueueOrder::ByDistance => {
                // A ring about two squares thick repays the look along each of its rows.
                self.frontier += 4 * start.isqrt();
                self.squares.extend(annulus(numbering, start, self.frontier));
            }
        }
    }
}

/// The squares whose squared distance from the origin is from `inner` up to `outer`, nearest first.
fn annulus(numbering: Numbering, inner: u64, outer: u64) -> Vec<Point> {
    let lattice = numbering.lattice();
    let is_in_ring =
        |point: &Point| numbering.contains(*point) && (inner..outer).contains(&lattice.length_squared(*point));
    let rows = lattice.reach_within(outer);
    let mut squares = Vec::new();
    for y in -rows..=rows {
        let (shift, height) = lattice.project((0.0, y.into()));
        let half_chord = |radius_squared: u64| (radius_squared as f64 - height * height).max(0.0).sqrt();
        let left = (-shift - half_chord(outer)).floor() as i32..=(-shift - half_chord(inner)).ceil() as i32;
        let right_start = ((-shift + half_chord(inner)).floor() as i32).max(left.end() + 1);
        let right = right_start..=(-shift + half_chord(outer)).ceil() as i32;
        squares.extend(left.chain(right).map(|x| Point::new(x, y)).filter(is_in_ring));
    }
    squares.sort_by_key(|&point| lattice.length_squared(point));
    squares
}
