//! A value for each occupied square, stored in tiles.

use super::{Bounds, Cell, Point, TILE_CELLS, TILE_SIDE, TileBits, TilePosition};
use crate::base::arith::set_bits;
use crate::base::packed_list::PackedList;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The number of occupied squares at which a tile changes from a list to a full table. A large batch of writes can make
/// the change sooner.
const MAX_LISTED: usize = 128;

/// The width and height, in tiles, of the area that the cache of recently written tiles covers.
const CACHE_SIDE: i32 = 16;

/// A sparse map from squares to integer values.
///
/// A clone shares each tile with the original until either writes to it, so a film can keep a grid for each frame.
#[derive(Clone)]
pub struct CellGrid {
    tiles: Vec<Arc<GridTile>>,
    /// The index in `tiles` of each tile, keyed by the tile's (y, x) position.
    indices: BTreeMap<(i32, i32), usize>,
    cache: Box<[(TilePosition, usize); (CACHE_SIDE * CACHE_SIDE) as usize]>,
}

#[derive(Clone)]
enum GridTile {
    Sparse(Vec<(Cell, i64)>),
    Dense { occupied: Box<TileBits>, values: PackedList },
}

/// A list of occupied squares with their values, usually the squares of one tile that lie within some area.
#[derive(Default)]
pub struct TileCells {
    pub squares: Vec<Point>,
    /// The value on each of `squares`. The list is empty if the squares come from a set, which has no values.
    pub values: Vec<i64>,
}

impl Default for CellGrid {
    fn default() -> Self {
        Self { tiles: Vec::new(), indices: BTreeMap::new(), cache: Box::new([(TilePosition::NOWHERE, 0); _]) }
    }
}

impl CellGrid {
    pub fn get(&self, square: Point) -> Option<i64> {
        let position = square.tile();
        let (cached, index) = self.cache[position.slot(CACHE_SIDE)];
        let index = if cached == position { index } else { *self.indices.get(&(position.y, position.x))? };
        let cell = square.cell();
        match &*self.tiles[index] {
            GridTile::Sparse(cells) => cells.iter().find(|(listed, _)| *listed == cell).map(|&(_, value)| value),
            GridTile::Dense { occupied, values } if cell.is_set(occupied) => values.get(cell.index()),
            GridTile::Dense { .. } => None,
        }
    }

    /// Stores the value of each `(square, value)` pair, replacing any value that the square already has.
    #[inline]
    pub fn extend(&mut self, cells: &[(Point, i64)]) {
        for in_one_tile in cells.chunk_by(|(square, _), (next, _)| square.shares_tile_with(*next)) {
            let tile = self.tile_to_write(in_one_tile[0].0.tile());
            for &(square, value) in in_one_tile {
                tile.insert(square.cell(), value);
            }
        }
    }

    /// Stores `values[i]` on `squares[i]`. This is faster than [`CellGrid::extend`] if many consecutive squares share a
    /// tile.
    pub fn extend_from_slices(&mut self, mut squares: &[Point], mut values: &[i64]) {
        while let Some(&first) = squares.first() {
            let count = squares.iter().take_while(|square| square.shares_tile_with(first)).count();
            let cells = squares[..count].iter().map(|square| square.cell()).zip(values.iter().copied());
            let tile = self.tile_to_write(first.tile());
            if let GridTile::Sparse(listed) = tile
                && count >= MAX_LISTED / 8
            {
                *tile = GridTile::dense(listed);
            }
            match &mut *tile {
                GridTile::Dense { occupied, values } => values
                    .set_all(cells.inspect(|(cell, _)| cell.set(occupied)).map(|(cell, value)| (cell.index(), value))),
                sparse => cells.for_each(|(cell, value)| sparse.insert(cell, value)),
            }
            // A dense tile lists its cells row by row. With the same order here, no output depends on how the
            // squares were divided into slices.
            if let GridTile::Sparse(listed) = tile {
                listed.sort_by_key(|(cell, _)| cell.index());
            }
            (squares, values) = (&squares[count..], &values[count..]);
        }
    }

    #[inline]
    fn tile_to_write(&mut self, position: TilePosition) -> &mut GridTile {
        let cached = &mut self.cache[position.slot(CACHE_SIDE)];
        if cached.0 != position {
            let index = *self.indices.entry((position.y, position.x)).or_insert(self.tiles.len());
            if index == self.tiles.len() {
                self.tiles.push(Arc::new(GridTile::Sparse(Vec::new())));
            }
            *cached = (position, index);
        }
        Arc::make_mut(&mut self.tiles[cached.1])
    }

    /// Returns the approximate memory use of the grid, in bytes.
    pub fn bytes(&self) -> usize {
        let bytes = |tile: &Arc<GridTile>| match &**tile {
            GridTile::Sparse(cells) => size_of::<GridTile>() + size_of_val(&cells[..]),
            GridTile::Dense { values, .. } => size_of::<TileBits>() + values.bytes(),
        };
        self.tiles.iter().map(bytes).sum()
    }

    /// Calls `visit` once for each stored tile that overlaps `area`, with the tile's occupied squares that lie within
    /// `area`. The relative order of the squares does not depend on `area`.
    pub fn for_each_tile(&self, area: Bounds, mut visit: impl FnMut(&TileCells)) {
        let [first, last] = [area.min, area.max].map(Point::tile);
        if first.y > last.y || first.x > last.x {
            return;
        }
        let mut cells = TileCells::default();
        for (&(y, x), &index) in self.indices.range((first.y, first.x)..=(last.y, last.x)) {
            if !(first.x..=last.x).contains(&x) {
                continue;
            }
            let position = TilePosition { x, y };
            cells.values.clear();
            match &*self.tiles[index] {
                GridTile::Sparse(listed) => {
                    cells.squares.clear();
                    let all = listed.iter().map(|&(cell, value)| (position.square_at(cell), value));
                    for (square, value) in all.filter(|&(square, _)| area.contains(square)) {
                        cells.squares.push(square);
                        cells.values.push(value);
                    }
                }
                GridTile::Dense { occupied, values } => {
                    cells.list_squares(position, occupied, area);
                    values.get_all(cells.squares.iter().map(|square| square.cell().index()), &mut cells.values);
                }
            }
            visit(&cells);
        }
    }
}

impl GridTile {
    #[inline]
    fn insert(&mut self, cell: Cell, value: i64) {
        match self {
            Self::Dense { occupied, values } => {
                cell.set(occupied);
                values.set(cell.index(), value);
            }
            Self::Sparse(cells) => {
                // A walker most often returns to a square that it left a moment ago, which is near the end of the list.
                match cells.iter_mut().rfind(|(listed, _)| *listed == cell) {
                    Some(entry) => entry.1 = value,
                    None => cells.push((cell, value)),
                }
                if cells.len() >= MAX_LISTED {
                    *self = Self::dense(cells);
                }
            }
        }
    }

    #[cold]
    fn dense(cells: &[(Cell, i64)]) -> Self {
        let mut tile = Self::Dense { occupied: Box::new([0; _]), values: PackedList::zeros(TILE_CELLS) };
        for &(cell, value) in cells {
            tile.insert(cell, value);
        }
        tile
    }
}

impl TileCells {
    /// Replaces `self.squares` with the squares of the tile at `position` that are set in `occupied` and lie within
    /// `area`, row by row.
    #[inline]
    pub fn list_squares(&mut self, position: TilePosition, occupied: &TileBits, area: Bounds) {
        self.squares.clear();
        let Some(Bounds { min, max }) = area.intersection(position.squares()) else { return };
        let left = position.corner().x;
        let columns = (u64::MAX << (min.x - left)) & (u64::MAX >> (left + TILE_SIDE - 1 - max.x));
        for y in min.y..=max.y {
            let row = occupied[Point::new(left, y).cell().row()] & columns;
            match row {
                u64::MAX => self.squares.extend((left..left + TILE_SIDE).map(|x| Point::new(x, y))),
                _ => self.squares.extend(set_bits(row).map(|column| Point::new(left + column as i32, y))),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::base::seeded(30))]

        #[test]
        fn a_grid_holds_the_last_value_of_each_square_and_a_clone_does_not_change(
            cells in prop::collection::vec((-70..70, -20..20, prop_oneof![-3..3i64, any::<i64>()]), 0..2000),
            corner in (-80..80, -30..30),
        ) {
            let cells: Vec<_> = cells.into_iter().map(|(x, y, value)| (Point::new(x, y), value)).collect();
            let (earlier, later) = cells.split_at(cells.len() / 2);
            let mut grid = CellGrid::default();
            grid.extend(earlier);
            let clone = grid.clone();
            grid.extend(later);
            let area = Bounds::at(Point::new(corner.0, corner.1)).widened(50);
            for (grid, written) in [(clone, earlier), (grid, &cells[..])] {
                let mut expected: BTreeMap<Point, i64> = written.iter().copied().collect();
                prop_assert!(area.points().all(|square| grid.get(square) == expected.get(&square).copied()));
                expected.retain(|&square, _| area.contains(square));
                let mut found = BTreeMap::new();
                grid.for_each_tile(area, |tile| found.extend(tile.squares.iter().copied().zip(tile.values.iter().copied())));
                prop_assert_eq!(found, expected);
            }
        }
    }
}
