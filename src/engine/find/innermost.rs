//! Finds the passing squares nearest the origin, using a queue of the open squares in order of that distance.

use super::buckets::Buckets;

use crate::board::{Numbering, Point};
use crate::engine::selector::{CandidateSelector, LOOKS_PER_EVALUATION, NO_TIER};
use std::collections::VecDeque;

/// The least amount by which the queue's squared radius grows when it is extended.
const LEAST_EXTENSION: u64 = 64;
/// The most open squares that a search leaves behind at the front of the queue. If there are more, and the rule allows
/// it, they are all moved into [`Buckets`].
const MOST_PASSED_OVER: usize = 32;

/// A queue of squares in order of increasing distance from the origin. Some may have closed since they were added.
#[derive(Default)]
pub struct TierQueue(VecDeque<Point>);

/// The progress of one step's scan through the queues of squares.
#[derive(Default)]
pub struct Scan {
    /// The number of squares examined so far.
    looks: u64,
    /// The number of squares examined in the current queue that are still open, and so remain at its front.
    kept: usize,
}

impl TierQueue {
    pub fn push(&mut self, point: Point) {
        self.0.push_back(point);
    }

    /// Offers the queued squares to `selector` until they are further from the origin than its best candidate, and
    /// removes those that have closed. Starts after the first `scan.kept` squares, which were offered already. Returns
    /// true if it reached the end of the queue.
    #[inline]
    pub fn scan(&mut self, scan: &mut Scan, selector: &mut CandidateSelector) -> bool {
        let numbering = selector.board().numbering;
        let first = scan.kept;
        let mut seen = first;
        while let Some(&point) = self.0.get(seen) {
            let tier = numbering.lattice().length_squared(point);
            if tier > selector.best_tier() {
                break;
            }
            seen += 1;
            scan.looks += 1;
            if let Some(class) = selector.grid().open_class(point) {
                self.0[scan.kept] = point;
                scan.kept += 1;
                if point != selector.here() {
                    selector.consider(point, class, tier);
                }
            }
        }
        selector.spend(2 * (seen - first) as u64 / LOOKS_PER_EVALUATION);
        let has_run_out = seen == self.0.len();
        if scan.kept < seen {
            self.0.drain(scan.kept..seen);
        }
        has_run_out
    }
}

/// The search for the passing square that is nearest the origin.
pub struct InnermostSearch {
    /// The squares that earlier searches passed over and moved out of `queue`. None is further from the origin than any
    /// square in `queue`.
    buckets: Buckets,
    queue: TierQueue,
    /// The least squared distance from the origin whose squares have not been queued yet.
    frontier: u64,
    max_looks: u64,
}

impl InnermostSearch {
    pub fn new(max_looks: u64) -> Self {
        Self { buckets: Buckets::default(), queue: TierQueue::default(), frontier: 0, max_looks }
    }

    pub fn search(&mut self, selector: &mut CandidateSelector) {
        let mut scan = Scan::default();
        self.buckets.for_each_hopeful(selector, |bucket, selector| {
            bucket.scan(&mut scan, selector);
            scan.kept = 0;
        });
        let numbering = selector.board().numbering;
        let furthest = numbering.all_squares().map_or(u64::MAX, |all| numbering.lattice().length_squared(all.max));
        while self.queue.scan(&mut scan, selector)
            && self.frontier <= furthest
            && (scan.looks < self.max_looks || selector.best_tier() != NO_TIER)
            && selector.spend(0)
        {
            self.extend(numbering);
        }
        if scan.kept > MOST_PASSED_OVER && selector.best_tier() != NO_TIER && Buckets::can_serve(selector.plan()) {
            self.queue.0.drain(..scan.kept).for_each(|point| self.buckets.add(point, selector));
        }
    }

    fn extend(&mut self, numbering: Numbering) {
        let start = self.frontier;
        // A ring about two squares thick has enough squares to justify visiting each of its rows.
        self.frontier += LEAST_EXTENSION + 4 * start.isqrt();
        self.queue.0.extend(annulus(numbering, start, self.frontier));
    }
}

/// Returns the board's squares whose squared distance from the origin is in `inner..outer`, nearest first.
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
