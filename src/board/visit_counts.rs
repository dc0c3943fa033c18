//! How often each square has been visited.

use super::{Point, TILE_CELLS, TileMap};

#[derive(Default)]
pub struct VisitCounts {
    map: TileMap,
    tiles: Vec<Box<[u32]>>,
}

impl VisitCounts {
    pub fn get(&self, point: Point) -> u32 {
        self.map.get(point.tile()).map_or(0, |id| self.tiles[id][point.cell().index()])
    }

    /// Counts one more visit, and returns the new count.
    pub fn add(&mut self, point: Point) -> u32 {
        let id = self.map.get(point.tile()).unwrap_or_else(|| {
            self.map.set(point.tile(), self.tiles.len());
            self.tiles.push(vec![0; TILE_CELLS].into());
            self.tiles.len() - 1
        });
        let count = &mut self.tiles[id][point.cell().index()];
        *count = count.saturating_add(1);
        *count
    }
}
