//! The far part of the search for the nearest square: ring after ring of tiles, and in each the nearest square first.

use super::grid::FULL;
use super::judge::Judge;
use super::planes::Planes;
use crate::arith::set_bits;
use crate::board::{Point, Shape, TILE, TileBits};
use multiversion::multiversion;
use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

/// Searches among the squares at these squared distances.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn search(judge: &mut Judge, distances: RangeInclusive<u64>) {
    let (here, shape) = (judge.here, judge.grid.board.shape);
    let worth = |judge: &Judge| judge.best_tier.min(*distances.end());
    // The nearer sides come first, so that what is found there spares the others.
    let [(toward_x, edge_x), (toward_y, edge_y)] =
        [here.x, here.y].map(|at| at & (TILE - 1)).map(|at| if at < TILE / 2 { (-1, at) } else { (1, TILE - 1 - at) });
    let try_tile = |judge: &mut Judge, x: i32, y: i32| {
        let tile = here.tile() + Point::new(toward_x * x, toward_y * y);
        let corner = tile.square_at(0);
        if least_distance(shape, gap(here.x, corner.x), gap(here.y, corner.y)) <= worth(judge) {
            search_tile(judge, tile, &distances);
        }
    };
    try_tile(judge, 0, 0);
    let mut ring = 1;
    while least_distance(shape, edge_x.min(edge_y) + 1 + (ring - 1) * TILE, 0) <= worth(judge) {
        for side in [ring, -ring] {
            for along in 1 - ring..ring {
                try_tile(judge, side, along);
                try_tile(judge, along, side);
            }
            try_tile(judge, side, side);
            try_tile(judge, side, -side);
        }
        ring += 1;
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn search_tile(judge: &mut Judge, position: Point, distances: &RangeInclusive<u64>) {
    let id = judge.grid.find(position);
    if id == FULL {
        return;
    }
    judge.work += 8;
    let (shape, corner) = (judge.grid.board.shape, position.square_at(0));
    let (tile, pattern) = (&mut judge.grid.tiles[id], judge.verdicts.pattern(&judge.plan, judge.row));
    let mut queue = SquareQueue::new(shape, judge.here - corner, &tile.open, judge.best_tier);
    if let Some(classes) = tile.classes.as_ref().filter(|_| pattern.is_narrow()) {
        tile.planes.get_or_insert_with(|| Planes::new(classes, judge.plan.class_end())).keep(pattern, &mut queue.rows);
    }
    if judge.number_to_share_with().is_some() {
        for (y, row) in (0..).zip(&mut queue.rows) {
            *row = judge.screen(*row, |x| corner + Point::new(x as i32, y));
        }
    }
    queue.sort();
    while let Some(cell) = queue.next(judge.best_tier.min(*distances.end())) {
        let distance = shape.length_squared(position.square_at(cell) - judge.here);
        if distance <= judge.best_tier && distances.contains(&distance) {
            judge.consider(position.square_at(cell), judge.grid.tiles[id].class(cell), distance);
        }
    }
}

/// Some squares of a tile, by their least distances.
struct SquareQueue {
    shape: Shape,
    /// Counted from the tile's corner.
    from: Point,
    rows: TileBits,
    /// The least squared distance to the tile.
    least: u64,
    /// For each row, its least distance beyond that over its index. Cutting a distance short only makes it come early.
    keys: [u32; 64],
}

impl SquareQueue {
    /// Leaves out most of the squares that lie beyond the squared distance `within`.
    #[inline(always)]
    fn new(shape: Shape, from: Point, open: &TileBits, within: u64) -> Self {
        let reach = (within as f32 * if shape == Shape::Hex { 1.34 } else { 1.001 }).sqrt().min(1e9) as i32;
        let near = |at: i32| {
            let below = |end: i32| ((1u128 << end.clamp(0, TILE)) - 1) as u64;
            below(at + reach + 1) & !below(at - reach)
        };
        let (columns, lines, mut rows) = (near(from.x), near(from.y), [0; 64]);
        for y in 0..64 {
            rows[y] = open[y] & columns & (lines >> y & 1).wrapping_neg();
        }
        Self { shape, from, rows, least: least_distance(shape, gap(from.x, 0), gap(from.y, 0)), keys: [u32::MAX; 64] }
    }

    /// Follows any change to `rows`.
    #[inline(always)]
    fn sort(&mut self) {
        for y in set_bits(self.rows.iter().zip(0..64).fold(0, |filled, (&row, y)| filled | u64::from(row != 0) << y)) {
            self.keys[y] = self.key(y);
        }
    }

    /// The nearest square of a row that has one.
    #[inline(always)]
    fn nearest_in(&self, y: usize) -> i32 {
        let column = self.from.x.clamp(0, TILE - 1);
        let (right, left) =
            ((self.rows[y] >> column).trailing_zeros(), (self.rows[y] << (63 - column)).leading_zeros());
        select_unpredictable(right < left, column + right as i32, column - left as i32)
    }

    #[inline(always)]
    fn key(&self, y: usize) -> u32 {
        let distance = least_distance(self.shape, self.nearest_in(y) - self.from.x, y as i32 - self.from.y);
        ((distance - self.least).min(1 << 24) as u32) << 6 | y as u32
    }

    /// Takes the nearest square's cell, unless it lies beyond this squared distance.
    #[inline(always)]
    fn next(&mut self, within: u64) -> Option<usize> {
        let nearest = self.keys.iter().fold(u32::MAX, |nearest, &key| nearest.min(key));
        if nearest == u32::MAX || self.least + u64::from(nearest >> 6) > within {
            return None;
        }
        let (y, x) = (nearest as usize & 63, self.nearest_in(nearest as usize & 63));
        self.rows[y] ^= 1 << x;
        self.keys[y] = if self.rows[y] == 0 { u32::MAX } else { self.key(y) };
        Some(y << 6 | x as usize)
    }
}

/// How far `from` lies outside the tile's side that begins at `start`.
#[inline]
fn gap(from: i32, start: i32) -> i32 {
    (start - from).max(from - (start + TILE - 1)).max(0)
}

/// The least squared length of a move at least this long in x and in y.
#[inline]
fn least_distance(shape: Shape, dx: i32, dy: i32) -> u64 {
    match shape {
        Shape::Hex => u64::from(Point::new(dx, dy).reach().unsigned_abs()).pow(2) * 3 / 4,
        _ => shape.length_squared(Point::new(dx, dy)),
    }
}
