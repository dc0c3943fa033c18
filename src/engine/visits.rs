//! Counts visits, for rules that allow more than one.

use crate::board::{Point, TILE_CELLS, TileMap};
use rustc_hash::{FxHashMap, FxHashSet};

/// For each square, how many visited squares lie one leap from it.
#[derive(Default)]
pub struct NeighbourCounts {
    visited: FxHashSet<Point>,
    counts: FxHashMap<Point, u32>,
}

impl NeighbourCounts {
    pub fn get(&self, point: Point) -> u32 {
        self.counts.get(&point).copied().unwrap_or(0)
    }

    /// Counts a visit. Each of `leaps` has its opposite among them.
    pub fn add(&mut self, point: Point, leaps: &[Point]) {
        if self.visited.insert(point) {
            for &leap in leaps {
                *self.counts.entry(point + leap).or_default() += 1;
            }
        }
    }
}

#[derive(Default)]
pub struct VisitCounts {
    map: TileMap,
    tiles: Vec<Box<[u32]>>,
}

impl VisitCounts {
    pub fn get(&self, point: Point) -> u32 {
        self.map.get(point.tile()).map_or(0, |id| self.tiles[id][point.cell()])
    }

    /// Counts one more visit, and returns the new count.
    pub fn add(&mut self, point: Point) -> u32 {
        let id = self.map.get(point.tile()).unwrap_or_else(|| {
            self.map.set(point.tile(), self.tiles.len());
            self.tiles.push(vec![0; TILE_CELLS].into());
            self.tiles.len() - 1
        });
        let count = &mut self.tiles[id][point.cell()];
        *count = count.saturating_add(1);
        *count
    }
}
