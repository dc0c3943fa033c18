//! How often each square has been visited.

use super::{Point, TILE_CELLS, TileId, TilePosition, TileStore};

/// The number of visits to each square, stored by tile.
pub struct VisitCounts {
    tiles: TileStore<TileCounts>,
    /// The position and id of the most recently visited tile that has a table of counts. Most queries fall in that
    /// tile.
    latest: (TilePosition, TileId),
}

/// The visit counts of one tile. Most counts are small, so each takes one byte until any of them exceeds 255.
enum TileCounts {
    Small(Box<[u8; TILE_CELLS]>),
    Large(Box<[u32; TILE_CELLS]>),
}

impl Default for VisitCounts {
    fn default() -> Self {
        Self { tiles: TileStore::new(TileCounts::Small(Box::new([0; _]))), latest: (TilePosition::NOWHERE, 0) }
    }
}

impl TileCounts {
    /// Counts one more visit to the square at `index` within the tile, and returns the new count.
    #[inline(always)]
    fn add(&mut self, index: usize) -> u32 {
        match self {
            Self::Small(counts) if counts[index] < u8::MAX => {
                counts[index] += 1;
                counts[index].into()
            }
            Self::Small(counts) => {
                *self = Self::widened(counts, index);
                u32::from(u8::MAX) + 1
            }
            Self::Large(counts) => {
                counts[index] = counts[index].saturating_add(1);
                counts[index]
            }
        }
    }

    /// Returns `counts` widened to 32 bits, with the count at `index` increased by one.
    #[cold]
    fn widened(counts: &[u8; TILE_CELLS], index: usize) -> Self {
        let mut wide = Box::new(counts.map(u32::from));
        wide[index] += 1;
        Self::Large(wide)
    }
}

impl VisitCounts {
    #[inline(always)]
    pub fn get(&self, point: Point) -> u32 {
        let id = if point.tile() == self.latest.0 { Some(self.latest.1) } else { self.tiles.get(point.tile()) };
        let Some(id) = id else { return self.tiles.lone_count(point) as u32 };
        match &self.tiles[id] {
            TileCounts::Small(counts) => counts[point.cell().index()].into(),
            TileCounts::Large(counts) => counts[point.cell().index()],
        }
    }

    /// Counts one more visit to `point`, and returns its new count.
    #[inline(always)]
    pub fn add(&mut self, point: Point) -> u32 {
        if point.tile() != self.latest.0 {
            let id = match self.tiles.find(point.tile()) {
                Some(id) => id,
                None if self.tiles.add_lone(point) => return self.get(point),
                None => self.make_tile_for(point),
            };
            self.latest = (point.tile(), id);
        }
        self.tiles[self.latest.1].add(point.cell().index())
    }

    #[cold]
    fn make_tile_for(&mut self, point: Point) -> TileId {
        let (id, lone) = self.tiles.insert(point.tile(), TileCounts::Small(Box::new([0; _])));
        for cell in lone.listed() {
            self.tiles[id].add(cell.index());
        }
        id
    }
}
