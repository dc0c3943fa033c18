//! How often each square has been visited.

use super::{Point, TILE_CELLS, TileMap, TilePosition};
use rustc_hash::FxHashMap;

/// Most counts are small, so a square has a byte, and those that fill it go on in a map.
#[derive(Default)]
pub struct VisitCounts {
    map: TileMap,
    tiles: Vec<Box<[u8; TILE_CELLS]>>,
    beyond: FxHashMap<Point, u32>,
    /// The tile of the latest visit, and its place in `tiles`.
    latest: Option<(TilePosition, usize)>,
}

impl VisitCounts {
    #[inline(always)]
    pub fn get(&self, point: Point) -> u32 {
        let Some(id) = self.find(point.tile()) else { return 0 };
        match self.tiles[id][point.cell().index()] {
            u8::MAX => self.beyond.get(&point).copied().unwrap_or(u8::MAX.into()),
            count => count.into(),
        }
    }

    /// Counts one more visit, and returns the new count.
    #[inline(always)]
    pub fn add(&mut self, point: Point) -> u32 {
        let id = self.find(point.tile()).unwrap_or_else(|| self.make(point.tile()));
        self.latest = Some((point.tile(), id));
        let count = &mut self.tiles[id][point.cell().index()];
        if *count < u8::MAX {
            *count += 1;
            return (*count).into();
        }
        let count = self.beyond.entry(point).or_insert(u8::MAX.into());
        *count = count.saturating_add(1);
        *count
    }

    #[inline(always)]
    fn find(&self, position: TilePosition) -> Option<usize> {
        match self.latest {
            Some((latest, id)) if latest == position => Some(id),
            _ => self.map.get(position),
        }
    }

    #[cold]
    fn make(&mut self, position: TilePosition) -> usize {
        self.map.set(position, self.tiles.len());
        self.tiles.push(Box::new([0; TILE_CELLS]));
        self.tiles.len() - 1
    }
}
