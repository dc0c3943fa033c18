//! A downsampled grid of a huge placement: for each block of squares, the number of pieces and the sum of their
//! colours.

use super::Resolution;
use crate::board::{Bounds, Cell, Point, TILE_CELLS, TileId, TilePosition, TileStore};
use std::sync::Arc;

/// How to downsample the pieces of a placement, if there are too many to store individually.
#[derive(Clone, Debug, PartialEq)]
pub struct SumPlan {
    pub resolution: Resolution,
    /// The RGB colour of each walker, starting with walker 1, or `None` if the pieces are coloured by step number.
    pub walker_colours: Option<Arc<[[u8; 3]]>>,
}

/// The number of pieces in one block of squares, and the sum of their colours.
#[derive(Clone, Copy, Default)]
pub struct BlockSum {
    pub pieces: u32,
    /// The sums of the pieces' red, green and blue. If the pieces are coloured by step number, `sums[0]` is the sum of
    /// their step numbers instead.
    pub sums: [f32; 3],
}

/// The pieces of a placement, downsampled to a total for each block of squares.
pub struct CellSums {
    pub plan: SumPlan,
    /// The downsampling level: a block is 2^zoom squares across.
    pub zoom: u32,
    /// The totals of the blocks, grouped in tiles. Each tile is stored with its position.
    tiles: TileStore<(TilePosition, Vec<BlockSum>)>,
}

impl CellSums {
    /// Creates an empty grid for pieces that lie within `bounds` so far.
    pub fn new(plan: SumPlan, bounds: Bounds) -> Self {
        Self { zoom: plan.resolution.zoom(bounds), plan, tiles: TileStore::new((TilePosition::NOWHERE, Vec::new())) }
    }

    /// Adds a piece to the totals of its block. `value` is its 1-based walker if the plan has the walkers' colours, and
    /// otherwise its step number.
    #[inline]
    pub fn add(&mut self, square: Point, value: i64) {
        let sums = match &self.plan.walker_colours {
            Some(colours) => colours[value as usize - 1].map(f32::from),
            None => [value as f32, 0.0, 0.0],
        };
        self.add_to(Point::new(square.x >> self.zoom, square.y >> self.zoom), BlockSum { pieces: 1, sums });
    }

    #[inline]
    fn add_to(&mut self, block: Point, more: BlockSum) {
        let id = self.tiles.find(block.tile()).unwrap_or_else(|| self.make_tile(block.tile()));
        let sum = &mut self.tiles[id].1[block.cell().index()];
        sum.pieces += more.pieces;
        sum.sums = std::array::from_fn(|channel| sum.sums[channel] + more.sums[channel]);
    }

    #[cold]
    fn make_tile(&mut self, position: TilePosition) -> TileId {
        self.tiles.insert(position, (position, vec![BlockSum::default(); TILE_CELLS])).0
    }

    /// Merges blocks until they are as coarse as the plan's resolution requires for pieces within `bounds`.
    pub fn fit(&mut self, bounds: Bounds) {
        while self.zoom < self.plan.resolution.zoom(bounds) {
            let coarser = Self { zoom: self.zoom + 1, ..Self::new(self.plan.clone(), bounds) };
            let mut finer = std::mem::replace(self, coarser);
            for (position, blocks) in finer.tiles.made() {
                // Each tile is freed once it has been read, or both grids would be in memory at once.
                for (cell, sum) in Cell::all().zip(std::mem::take(blocks)).filter(|(_, sum)| sum.pieces > 0) {
                    let block = position.square_at(cell);
                    self.add_to(Point::new(block.x >> 1, block.y >> 1), sum);
                }
            }
        }
    }

    /// Calls `visit` with the position, counted in blocks, and the totals of each block that overlaps `squares` and has
    /// a piece.
    pub fn for_each_block(&self, squares: Bounds, mut visit: impl FnMut(Point, BlockSum)) {
        let [min, max] =
            [squares.min, squares.max].map(|corner| Point::new(corner.x >> self.zoom, corner.y >> self.zoom));
        let blocks = Bounds { min, max };
        for position in blocks.tiles() {
            let (Some(id), Some(part)) = (self.tiles.get(position), blocks.intersection(position.squares())) else {
                continue;
            };
            for block in part.points() {
                let sum = self.tiles[id].1[block.cell().index()];
                if sum.pieces > 0 {
                    visit(block, sum);
                }
            }
        }
    }
}
