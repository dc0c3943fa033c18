//! The far part of the search for the nearest square: tiles and their blocks, nearest first.
//!
//! Each tile can hold a summary of the classes that are open in it and in each block. One that has
//! nothing in common with the classes that may pass is skipped unseen. A summary may claim too much,
//! since squares close; it is put right whenever a block disappoints.

use super::classify::set_bits;
use super::grid::{FULL, Tile};
use super::judge::Judge;
use super::verdicts::Verdict;
use crate::board::{Point, Shape, TILE};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

const BLOCK: i32 = 16;
const ACROSS: usize = (TILE / BLOCK) as usize;
const BLOCKS: usize = ACROSS * ACROSS;

/// In place of a block's index: the tile as a whole.
const WHOLE: usize = BLOCKS;

#[derive(Default)]
pub struct BlockSearch {
    /// The least squared distance, the tile and the block.
    waiting: BinaryHeap<Reverse<(u64, Point, u8)>>,
}

impl BlockSearch {
    /// Searches among the squares at these squared distances.
    pub fn search(&mut self, judge: &mut Judge, distances: RangeInclusive<u64>, by_class: bool) {
        let (here, shape) = (judge.here, judge.grid.board.shape);
        let mut ring = 0;
        self.waiting.clear();
        loop {
            let worth = judge.best_tier.min(*distances.end());
            let nearest = self.waiting.peek().map_or(u64::MAX, |entry| entry.0.0);
            let gap = if ring == 0 { 0 } else { (ring - 1) * TILE + 1 };
            if least_distance(shape, gap, 0) <= nearest.min(worth) {
                for tile in ring_around(here.tile(), ring) {
                    self.offer(distance_to(shape, here, tile.square_at(0), TILE), worth, tile, WHOLE);
                }
                ring += 1;
                continue;
            }
            let Some(Reverse((_, position, block))) = self.waiting.pop().filter(|_| nearest <= worth) else { return };
            let id = judge.grid.find(position);
            judge.work += 8;
            match usize::from(block) {
                _ if id == FULL => {}
                WHOLE => self.open_tile(judge, position, id, worth, by_class),
                block => scan(judge, position, id, block, &distances),
            }
        }
    }

    #[inline]
    fn offer(&mut self, distance: u64, worth: u64, tile: Point, block: usize) {
        if distance <= worth {
            self.waiting.push(Reverse((distance, tile, block as u8)));
        }
    }

    fn open_tile(&mut self, judge: &mut Judge, position: Point, id: usize, worth: u64, by_class: bool) {
        let (shape, tile) = (judge.grid.board.shape, &mut judge.grid.tiles[id]);
        let hopeful = &judge.verdicts.row(&judge.plan, judge.row).hopeful;
        let words = hopeful.len();
        if by_class && tile.summary.is_empty() && tile.classes.is_some() && tile.open_count > 64 {
            tile.summary = vec![0; (BLOCKS + 1) * words];
            (0..BLOCKS).for_each(|block| summarise(tile, block));
            summarise_whole(tile);
        }
        let may_pass = |block: usize| match tile.summary.get(block * words..(block + 1) * words) {
            Some(classes) => classes.iter().zip(hopeful).fold(0, |common, (a, b)| common | a & b) != 0,
            None => block == WHOLE || rows(tile, block).any(|(_, row)| row != 0),
        };
        if !may_pass(WHOLE) {
            return;
        }
        let mut any = false;
        for block in 0..BLOCKS {
            let distance = distance_to(shape, judge.here, position.square_at(first_cell(block)), BLOCK);
            if distance > worth || may_pass(block) {
                self.offer(distance, worth, position, block);
                any = true;
            }
        }
        if !any && !tile.summary.is_empty() {
            summarise_whole(tile);
        }
    }
}

fn scan(judge: &mut Judge, position: Point, id: usize, block: usize, distances: &RangeInclusive<u64>) {
    let (shape, tile) = (judge.grid.board.shape, &judge.grid.tiles[id]);
    let verdicts = judge.verdicts.row(&judge.plan, judge.row);
    let (mut hopeful, mut count) = ([0u16; (BLOCK * BLOCK) as usize], 0);
    for (start, row) in rows(tile, block) {
        for cell in set_bits(row).map(|x| start + x) {
            hopeful[count % hopeful.len()] = cell as u16;
            count += usize::from(verdicts.of(tile.class(cell)) != Verdict::Fail);
        }
    }
    if count == 0 && !tile.summary.is_empty() {
        summarise(&mut judge.grid.tiles[id], block);
    }
    for cell in hopeful[..count].iter().map(|&cell| usize::from(cell)) {
        let point = position.square_at(cell);
        let distance = shape.length_squared(point - judge.here);
        if distance <= judge.best_tier && distances.contains(&distance) {
            judge.consider(point, judge.grid.tiles[id].class(cell), distance);
        }
    }
}

fn first_cell(block: usize) -> usize {
    (block / ACROSS * TILE as usize + block % ACROSS) * BLOCK as usize
}

/// Each row of a block: its first cell, and its open squares from there.
#[inline]
fn rows(tile: &Tile, block: usize) -> impl Iterator<Item = (usize, u64)> {
    (0..BLOCK as usize).map(move |row| {
        let cell = first_cell(block) + row * TILE as usize;
        (cell, tile.open[cell >> 6 & 63] >> (cell & 63) & ((1 << BLOCK) - 1))
    })
}

fn summarise(tile: &mut Tile, block: usize) {
    let mut summary = std::mem::take(&mut tile.summary);
    let words = summary.len() / (BLOCKS + 1);
    let classes = &mut summary[block * words..][..words];
    classes.fill(0);
    for (start, row) in rows(tile, block) {
        for class in set_bits(row).map(|x| usize::from(tile.class(start + x))) {
            classes[class / 64] |= 1 << (class % 64);
        }
    }
    tile.summary = summary;
}

fn summarise_whole(tile: &mut Tile) {
    let words = tile.summary.len() / (BLOCKS + 1);
    let (blocks, whole) = tile.summary.split_at_mut(BLOCKS * words);
    whole.fill(0);
    for block in blocks.chunks(words) {
        whole.iter_mut().zip(block).for_each(|(all, some)| *all |= some);
    }
}

/// The tiles at exactly `ring` tiles from `centre`.
fn ring_around(centre: Point, ring: i32) -> impl Iterator<Item = Point> {
    let sides = (-ring..ring).flat_map(move |t| [(ring, t), (-t, ring), (-ring, -t), (t, -ring)]);
    sides.chain((ring == 0).then_some((0, 0))).map(move |(x, y)| centre + Point::new(x, y))
}

/// No square of the `side` by `side` block at `corner` is nearer to `from` than this.
#[inline]
fn distance_to(shape: Shape, from: Point, corner: Point, side: i32) -> u64 {
    let gap = |from: i32, start: i32| (start - from).max(from - (start + side - 1)).max(0);
    least_distance(shape, gap(from.x, corner.x), gap(from.y, corner.y))
}

/// The least squared length of a move at least this long in x and in y.
#[inline]
fn least_distance(shape: Shape, dx: i32, dy: i32) -> u64 {
    match shape {
        Shape::Hex => u64::from(dx.max(dy).unsigned_abs()).pow(2) * 3 / 4,
        _ => shape.length_squared(Point::new(dx, dy)),
    }
}
