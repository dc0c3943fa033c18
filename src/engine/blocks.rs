//! The far part of the search for the nearest square: tiles and their blocks, nearest first.
//!
//! Where only a few classes can pass, a tile keeps a summary: for each class, the blocks in which it
//! is open. The other blocks are then skipped unseen. A summary may claim too much, since squares
//! close; it is put right whenever a block disappoints.

use super::grid::{FULL, Tile};
use super::judge::Judge;
use super::verdicts::Verdict;
use crate::arith::set_bits;
use crate::board::{Point, Shape, TILE};
use multiversion::multiversion;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

/// The side of a block. A tile has 64, so a set of them is a word.
const BLOCK: i32 = 8;

/// With more hopeful classes than this, reading a summary costs more than it saves.
const FEW_CLASSES: usize = 300;

#[derive(Default)]
pub struct BlockSearch {
    /// Tiles by their least squared distance.
    waiting: BinaryHeap<Reverse<(u64, Point)>>,
}

impl BlockSearch {
    /// Searches among the squares at these squared distances.
    pub fn search(&mut self, judge: &mut Judge, distances: RangeInclusive<u64>) {
        let (here, shape) = (judge.here, judge.grid.board.shape);
        self.waiting.clear();
        search_tile(judge, here.tile(), &distances);
        let edge = |at: i32| (at & (TILE - 1)).min(TILE - 1 - (at & (TILE - 1)));
        let (mut ring, to_edge) = (1, edge(here.x).min(edge(here.y)));
        loop {
            let worth = judge.best_tier.min(*distances.end());
            let nearest = self.waiting.peek().map_or(u64::MAX, |entry| entry.0.0);
            if least_distance(shape, to_edge + 1 + (ring - 1) * TILE, 0) <= nearest.min(worth) {
                for tile in ring_around(here.tile(), ring) {
                    let corner = tile.square_at(0);
                    let distance = least_distance(shape, gap(here.x, corner.x, TILE), gap(here.y, corner.y, TILE));
                    self.waiting.extend((distance <= worth).then_some(Reverse((distance, tile))));
                }
                ring += 1;
            } else if let Some(Reverse((_, tile))) = self.waiting.pop().filter(|_| nearest <= worth) {
                search_tile(judge, tile, &distances);
            } else {
                return;
            }
        }
    }
}

/// Whether so few classes can pass in this step that the summaries are worth reading.
pub fn goes_by_summary(judge: &mut Judge) -> bool {
    judge.verdicts.row(&judge.plan, judge.row).hopeful.len() <= FEW_CLASSES.min(judge.plan.class_end() / 4)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn search_tile(judge: &mut Judge, position: Point, distances: &RangeInclusive<u64>) {
    let id = judge.grid.find(position);
    if id == FULL {
        return;
    }
    judge.work += 8;
    let by_summary = goes_by_summary(judge) && judge.grid.tiles[id].classes.is_some();
    let (shape, here, corner) = (judge.grid.board.shape, judge.here, position.square_at(0));
    let (tile, hopeful) = (&mut judge.grid.tiles[id], &judge.verdicts.row(&judge.plan, judge.row).hopeful);
    if by_summary && tile.summary.is_empty() {
        tile.summary = summary(tile, judge.plan.class_end());
    }
    let blocks = match by_summary {
        true => hopeful.iter().fold(0, |blocks, &class| blocks | tile.summary[usize::from(class)]),
        false => open_blocks(tile),
    };
    if blocks == 0 {
        return;
    }
    // A block's key is its least distance beyond the tile's own, over its index. Cutting a distance
    // short only makes the block come up early. These loops have no branch, and are vectorised.
    let ((least_x, across), (least_y, up)) =
        (block_distances(shape, here.x, corner.x), block_distances(shape, here.y, corner.y));
    let mut keys = [u32::MAX; 64];
    for (row, keys) in keys.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        for (column, key) in keys.iter_mut().enumerate() {
            let is_hopeless = ((blocks >> (8 * row)) as u32 >> column & 1).wrapping_sub(1);
            *key = (across[column] + up[row]) << 6 | (8 * row + column) as u32 | is_hopeless;
        }
    }
    loop {
        let mut nearest = u32::MAX;
        keys.iter().for_each(|&key| nearest = nearest.min(key));
        if nearest == u32::MAX || least_x + least_y + u64::from(nearest >> 6) > judge.best_tier.min(*distances.end()) {
            return;
        }
        keys[nearest as usize & 63] = u32::MAX;
        scan(judge, position, id, nearest as usize & 63, distances);
    }
}

/// Along one axis, the least share of a squared distance: to a tile, and beyond that to each of its blocks.
#[inline(always)]
fn block_distances(shape: Shape, from: i32, start: i32) -> (u64, [u32; 8]) {
    // On the hex board a squared length is at least half of dx² + dy².
    let share = |gap: i32| u64::from(gap.unsigned_abs()).pow(2) >> u32::from(shape == Shape::Hex);
    let (least, mut beyond) = (share(gap(from, start, TILE)), [0; 8]);
    for (block, beyond) in (0..).zip(&mut beyond) {
        *beyond = (share(gap(from, start + block * BLOCK, BLOCK)) - least).min(1 << 24) as u32;
    }
    (least, beyond)
}

#[inline(always)]
fn scan(judge: &mut Judge, position: Point, id: usize, block: usize, distances: &RangeInclusive<u64>) {
    let (shape, tile) = (judge.grid.board.shape, &mut judge.grid.tiles[id]);
    let verdicts = judge.verdicts.row(&judge.plan, judge.row);
    let (left, bottom) = ((block & 7) * 8, block & 56);
    let cell_of = |bit: usize| (bottom + bit / 8) << 6 | (left + bit % 8);
    let mut hopeful = (0..8).fold(0, |open, row| open | (tile.open[bottom + row] >> left & 0xff) << (8 * row));
    if let Some(classes) = &tile.classes {
        let mut passing = 0;
        for row in 0..8 {
            for (column, &class) in classes[cell_of(8 * row)..][..8].iter().enumerate() {
                passing |= u64::from(verdicts.of(class) != Verdict::Fail) << (8 * row + column);
            }
        }
        hopeful &= passing;
    }
    if hopeful == 0 && !tile.summary.is_empty() {
        verdicts.hopeful.iter().for_each(|&class| tile.summary[usize::from(class)] &= !(1 << block));
    }
    let hopeful = judge.screen(hopeful, |bit| position.square_at(cell_of(bit)));
    for cell in set_bits(hopeful).map(cell_of) {
        let point = position.square_at(cell);
        let distance = shape.length_squared(point - judge.here);
        if distance <= judge.best_tier && distances.contains(&distance) {
            judge.consider(point, judge.grid.tiles[id].class(cell), distance);
        }
    }
}

/// The blocks that have an open square.
fn open_blocks(tile: &Tile) -> u64 {
    let band = |rows: &[u64]| rows.iter().fold(0, |any, row| any | row).to_le_bytes();
    tile.open.chunks(8).flat_map(band).rev().fold(0, |blocks, columns| blocks << 1 | u64::from(columns != 0))
}

fn summary(tile: &Tile, class_end: usize) -> Vec<u64> {
    let mut blocks = vec![0; class_end];
    for (y, &row) in tile.open.iter().enumerate() {
        set_bits(row).for_each(|x| blocks[usize::from(tile.class(y << 6 | x))] |= 1 << (y & 56 | x >> 3));
    }
    blocks
}

/// The tiles at exactly `ring` tiles from `centre`.
fn ring_around(centre: Point, ring: i32) -> impl Iterator<Item = Point> {
    let sides = (-ring..ring).flat_map(move |t| [(ring, t), (-t, ring), (-ring, -t), (t, -ring)]);
    sides.map(move |(x, y)| centre + Point::new(x, y))
}

/// How far `from` lies outside the `length` places from `start`.
#[inline]
fn gap(from: i32, start: i32, length: i32) -> i32 {
    (start - from).max(from - (start + length - 1)).max(0)
}

/// The least squared length of a move at least this long in x and in y.
#[inline]
fn least_distance(shape: Shape, dx: i32, dy: i32) -> u64 {
    match shape {
        Shape::Hex => u64::from(dx.max(dy).unsigned_abs()).pow(2) * 3 / 4,
        _ => shape.length_squared(Point::new(dx, dy)),
    }
}
