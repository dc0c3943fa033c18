//! A set of squares that takes little memory both in regions that are full and in regions that are sparse.

use super::{Bounds, FULL, Numbering, Point, TILE_SIDE, TileBits, TileCells, TileId, TilePosition, TileStore};

/// A set of squares of one board, stored as a bitmap for each tile.
pub struct SquareSet {
    numbering: Numbering,
    /// For each tile, a bitmap of the squares that are on the board but *not* in the set.
    tiles: TileStore<TileBits>,
}

impl SquareSet {
    pub fn new(numbering: Numbering) -> Self {
        Self { numbering, tiles: TileStore::new([0; _]) }
    }

    /// Returns whether the set contains `point`, which must be on the board.
    #[inline(always)]
    pub fn contains(&self, point: Point) -> bool {
        match self.tiles.get(point.tile()) {
            Some(id) => !point.cell().is_set(&self.tiles[id]),
            None => self.tiles.lone_count(point) > 0,
        }
    }

    #[inline(always)]
    pub fn insert_all(&mut self, mut points: &[Point]) {
        while let Some(&first) = points.first() {
            let Some(id) = self.tiles.find(first.tile()).or_else(|| self.list_or_make_tile_for(first)) else {
                points = &points[1..];
                continue;
            };
            let missing = &mut self.tiles[id];
            let mut count = 0;
            for point in points.iter().take_while(|point| point.shares_tile_with(first)) {
                point.cell().clear(missing);
                count += 1;
            }
            points = &points[count..];
            if missing[first.cell().row()] == 0 && id != FULL && missing.iter().all(|&row| row == 0) {
                self.tiles.retire(first.tile(), id);
            }
        }
    }

    /// Calls `visit` with the set's squares within `area`, one tile at a time. The cost grows with the number of tiles
    /// in `area`, even if they are empty.
    pub fn for_each_tile(&self, area: Bounds, mut visit: impl FnMut(&TileCells)) {
        let mut cells = TileCells::default();
        for position in area.tiles() {
            let mut occupied = [0; _];
            match self.tiles.get(position) {
                Some(id) => {
                    let on_the_board = self.numbering.tile_bits(position);
                    occupied = std::array::from_fn(|row| on_the_board[row] & !self.tiles[id][row]);
                }
                None if self.tiles.lone_in(position).is_empty() => continue,
                None => self.tiles.lone_in(position).iter().for_each(|cell| cell.set(&mut occupied)),
            }
            cells.list_squares(position, &occupied, area);
            visit(&cells);
        }
    }

    /// Returns whether any of the set's squares within `area` passes `test`.
    pub fn any_in(&self, area: Bounds, test: impl Fn(Point) -> bool) -> bool {
        area.tiles().any(|tile| {
            let mut passes = false;
            if let Some(part) = tile.squares().intersection(area) {
                self.for_each_tile(part, |cells| passes = cells.squares.iter().any(|&square| test(square)));
            }
            passes
        })
    }

    /// Returns an upper bound on the number of squares in the set.
    pub fn most_squares(&self) -> u64 {
        let in_tiles: u64 = self.tiles.all().flatten().map(|missing| u64::from(missing.count_zeros())).sum();
        in_tiles + self.tiles.lone_total() as u64
    }

    /// Adds `point` to the short list that stands in for its tile, which does not exist yet, and returns `None`. If
    /// that list is full, it instead creates the tile from the listed squares, without adding `point`, and returns the
    /// tile's id.
    #[inline(never)]
    fn list_or_make_tile_for(&mut self, point: Point) -> Option<TileId> {
        if self.tiles.add_lone(point) {
            return None;
        }
        let (id, lone) = self.tiles.insert(point.tile(), self.numbering.tile_bits(point.tile()));
        lone.listed().iter().for_each(|cell| cell.clear(&mut self.tiles[id]));
        Some(id)
    }

    /// Returns a lower bound on the number of innermost shells (rings around the origin) that are wholly in the set.
    /// The bound comes from the first ring of tiles that is not full, and is 0 on a finite board.
    pub fn full_shells(&self) -> i64 {
        // Every ring of a finite board may be full.
        if self.numbering.is_finite() {
            return 0;
        }
        let within_ring = |high: i32| {
            let low = -high - 1;
            let ring = (low..=high).flat_map(|along| [(along, high), (along, low), (high, along), (low, along)]);
            let least = ring.filter_map(|(x, y)| self.least_shell_left(TilePosition { x, y })).min()?;
            Some(least.min(i64::from(high + 1) * i64::from(TILE_SIDE)))
        };
        (0..).find_map(within_ring).unwrap_or(0)
    }

    /// Returns a lower bound on the shell (ring around the origin) of any square of `tile` that is on the board but not
    /// in the set, or `None` if there is no such square.
    fn least_shell_left(&self, tile: TilePosition) -> Option<i64> {
        let missing = match self.tiles.get(tile) {
            Some(FULL) => return None,
            Some(id) => self.tiles[id],
            None if tile.squares().corners().iter().any(|&corner| self.numbering.contains(corner)) => [u64::MAX; _],
            None => return None,
        };
        let corner = tile.corner();
        // Along a row, the shell never falls with the distance from the y axis.
        let least_in_row = |(y, row): (i32, u64)| {
            let first = corner.x + row.trailing_zeros() as i32;
            let last = corner.x + row.checked_ilog2()? as i32;
            Some(self.numbering.shell(Point::new(0.clamp(first, last), y)))
        };
        (corner.y..).zip(missing).filter_map(least_in_row).min()
    }
}
