//! How often each square has been visited.

use super::{Point, TILE_CELLS, TileId, TileStore};
use rustc_hash::FxHashMap;

/// Most counts are small, so a square has a byte, and those that fill it go on in a map.
pub struct VisitCounts {
    tiles: TileStore<Box<[u8; TILE_CELLS]>>,
    beyond: FxHashMap<Point, u32>,
}

impl Default for VisitCounts {
    fn default() -> Self {
        Self { tiles: TileStore::new(Box::new([0; _])), beyond: FxHashMap::default() }
    }
}

impl VisitCounts {
    #[inline(always)]
    pub fn get(&self, point: Point) -> u32 {
        let Some(id) = self.tiles.get(point.tile()) else { return self.tiles.lone_count(point) as u32 };
        match self.tiles[id][point.cell().index()] {
            u8::MAX => self.beyond.get(&point).copied().unwrap_or(u8::MAX.into()),
            count => count.into(),
        }
    }

    /// Counts one more visit, and returns the new count.
    #[inline(always)]
    pub fn add(&mut self, point: Point) -> u32 {
        let id = match self.tiles.find(point.tile()) {
            Some(id) => id,
            None if self.tiles.add_lone(point) => return self.get(point),
            None => self.make_tile_for(point),
        };
        let count = &mut self.tiles[id][point.cell().index()];
        if *count < u8::MAX {
            *count += 1;
            return (*count).into();
        }
        let count = self.beyond.entry(point).or_insert(u8::MAX.into());
        *count = count.saturating_add(1);
        *count
    }

    #[cold]
    fn make_tile_for(&mut self, point: Point) -> TileId {
        let (id, lone) = self.tiles.insert(point.tile(), Box::new([0; _]));
        lone.listed().iter().for_each(|cell| self.tiles[id][cell.index()] += 1);
        id
    }
}
