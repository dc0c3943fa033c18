//! Finds the lowest or the innermost squares that pass, from a queue of the open ones in that order.

use super::judge::Judge;
use super::multiples::Multiples;
use crate::board::{Point, Shape};
use std::collections::VecDeque;

pub struct Queue {
    by_distance: bool,
    squares: VecDeque<Point>,
    /// The index, or the squared distance, from which squares are not yet queued.
    frontier: u64,
    /// The most squares that one step looks at.
    limit: u64,
    multiples: Multiples,
}

impl Queue {
    pub fn new(by_distance: bool, limit: u64) -> Self {
        Self { by_distance, squares: VecDeque::new(), frontier: 0, limit, multiples: Multiples::default() }
    }

    pub fn search(&mut self, judge: &mut Judge) {
        if let Some(number @ 1..) = judge.number_to_share_with().filter(|_| !self.by_distance) {
            return self.multiples.search(judge, number, self.limit);
        }
        let shape = judge.grid.board.shape;
        // The squares that stay are moved up to the front, over those that have closed.
        let (mut seen, mut kept, mut looks) = (0, 0, 0);
        while looks < self.limit || judge.best_tier != u64::MAX {
            let Some(&point) = self.squares.get(seen) else {
                self.squares.truncate(kept);
                seen = kept;
                self.extend(shape);
                continue;
            };
            let tier = if self.by_distance { shape.length_squared(point) } else { looks };
            if tier > judge.best_tier {
                break;
            }
            (seen, looks) = (seen + 1, looks + 1);
            if let Some(class) = judge.grid.open_class(point) {
                self.squares[kept] = point;
                kept += 1;
                if point != judge.here {
                    judge.consider(point, class, tier);
                }
            }
        }
        judge.work += looks / 4;
        self.squares.drain(kept..seen);
    }

    fn extend(&mut self, shape: Shape) {
        let start = self.frontier;
        self.frontier += if self.by_distance { 64 + 4 * start.isqrt() } else { 64 };
        if self.by_distance {
            self.squares.extend(annulus(shape, start, self.frontier));
        } else {
            self.squares.extend((start..self.frontier).map(|index| shape.point(index as i64)));
        }
    }
}

/// The squares whose squared distance from the origin is from `inner` up to `outer`, nearest first.
fn annulus(shape: Shape, inner: u64, outer: u64) -> Vec<Point> {
    let (slant, squash) = if shape == Shape::Hex { (0.5, 0.75) } else { (0.0, 1.0) };
    let rows = (outer as f64 / squash).sqrt() as i32;
    let mut squares = Vec::new();
    for y in -rows..=rows {
        let centre = -slant * f64::from(y);
        let [near, far] = [inner, outer].map(|radius| (radius as f64 - squash * f64::from(y).powi(2)).max(0.0).sqrt());
        let left = (centre - far).floor() as i32..=(centre - near).ceil() as i32;
        let right = ((centre + near).floor() as i32).max(left.end() + 1)..=(centre + far).ceil() as i32;
        let row = left.chain(right).map(|x| Point::new(x, y));
        squares.extend(
            row.filter(|&point| shape.contains(point) && (inner..outer).contains(&shape.length_squared(point))),
        );
    }
    squares.sort_by_key(|&point| shape.length_squared(point));
    squares
}
