//! A downsampled map of a huge walk: for each cell of many squares, the latest step that entered it.
//!
//! Keeping the latest step rather than a mean leaves a lone late detour visible. The cells are stored in tiles, as
//! squares are.

use crate::board::{Bounds, Cell, Point, TILE_CELLS, TILE_SIDE, TileId, TilePosition, TileStore};
use std::ops::RangeInclusive;

/// A step number compressed to 16 bits, as `(step >> time_shift) + 1`. A cell that no step has entered holds 0.
type Time = u16;

/// How finely a downsampled map divides the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resolution {
    /// A cell is the least power of two squares across for which the longer side of the walk's bounds is at most this
    /// many cells long.
    CellsAcross(u64),
    Zoom(u32),
}

impl Resolution {
    /// Returns the downsampling level for a walk within `bounds`: a cell is 2^zoom squares across.
    pub fn zoom(self, bounds: Bounds) -> u32 {
        match self {
            Self::CellsAcross(cells) => bounds.longer_side().div_ceil(cells).next_power_of_two().ilog2(),
            Self::Zoom(zoom) => zoom,
        }
    }
}

struct OverviewTile {
    position: TilePosition,
    times: Vec<Time>,
}

impl OverviewTile {
    const NONE: Self = Self { position: TilePosition::NOWHERE, times: Vec::new() };

    fn empty_store() -> TileStore<Self> {
        TileStore::new(Self::NONE)
    }
}

/// A downsampled map of a walk, which holds the latest step that entered each cell.
pub struct Overview {
    /// The downsampling level: a cell is 2^zoom squares across.
    pub zoom: u32,
    time_shift: u32,
    resolution: Resolution,
    steps: u64,
    last: Point,
    tiles: TileStore<OverviewTile>,
}

impl Overview {
    pub fn new(start: Point, resolution: Resolution) -> Self {
        Self { zoom: 0, time_shift: 0, resolution, steps: 0, last: start, tiles: OverviewTile::empty_store() }
    }

    /// Adds the steps that reach `squares`, after making the cells coarser if `bounds` requires it. `bounds` must
    /// contain the whole walk so far.
    pub fn extend(&mut self, mut squares: &[Point], bounds: Bounds) {
        while self.zoom < self.resolution.zoom(bounds) {
            self.zoom_out();
        }
        while (self.steps + squares.len() as u64) >> self.time_shift >= Time::MAX.into() {
            self.halve_times();
        }
        while !squares.is_empty() {
            let count = self.add_run(squares);
            self.steps += count as u64;
            self.last = squares[count - 1];
            squares = &squares[count..];
        }
    }

    /// Marks the cells of the step to the first of `squares`, and of the steps after it that stay in the same tile,
    /// skip no cell, and have the same [`Time`]. Returns the number of steps marked.
    #[inline]
    fn add_run(&mut self, squares: &[Point]) -> usize {
        let zoom = self.zoom;
        let first = shrunk(squares[0], zoom);
        let time = ((self.steps + 1) >> self.time_shift) as Time + 1;
        if !are_adjacent(shrunk(self.last, zoom), first) {
            self.cross(shrunk(self.last, zoom), first, time);
        }
        let steps_at_this_time = (u64::from(time) << self.time_shift) - 1 - self.steps;
        let id = self.find(first.tile());
        let times = &mut self.tiles[id].times[..TILE_CELLS];
        let mut from = first;
        let mut count = 0;
        for &square in &squares[..squares.len().min(steps_at_this_time as usize)] {
            let to = shrunk(square, zoom);
            if !(to.shares_tile_with(first) & are_adjacent(from, to)) {
                break;
            }
            times[to.cell().index()] = time;
            from = to;
            count += 1;
        }
        count
    }

    /// Calls `visit` with the x and the latest step of each visited cell of row `y` within `xs`. The step is accurate
    /// to one part in 30,000 of the walk's length.
    pub fn for_each_in_row(&self, y: i32, xs: RangeInclusive<i32>, mut visit: impl FnMut(i32, u64)) {
        let first_tile = Point::new(*xs.start(), y).tile();
        for tile_x in first_tile.x..=Point::new(*xs.end(), y).tile().x {
            let position = TilePosition { x: tile_x, ..first_tile };
            let Some(id) = self.tiles.get(position) else { continue };
            let left = position.corner().x;
            for x in left.max(*xs.start())..=(left + TILE_SIDE - 1).min(*xs.end()) {
                if let Some(time) = self.tiles[id].times[Point::new(x, y).cell().index()].checked_sub(1) {
                    visit(x, (u64::from(time) << self.time_shift).max(1));
                }
            }
        }
    }

    /// Sets the time of the cells on the line strictly between the cells `from` and `to`.
    #[inline(never)]
    fn cross(&mut self, from: Point, to: Point, time: Time) {
        let leap = to - from;
        let length = i64::from(leap.reach());
        for part in 1..length {
            let rounded_share = |distance: i32| (2 * i64::from(distance) * part + length).div_euclid(2 * length) as i32;
            *self.time_at(from + Point::new(rounded_share(leap.x), rounded_share(leap.y))) = time;
        }
    }

    #[inline]
    fn time_at(&mut self, cell: Point) -> &mut Time {
        let id = self.find(cell.tile());
        &mut self.tiles[id].times[cell.cell().index()]
    }

    #[inline]
    fn find(&mut self, position: TilePosition) -> TileId {
        let found = self.tiles.find(position);
        found.unwrap_or_else(|| self.tiles.insert(position, OverviewTile { position, times: vec![0; TILE_CELLS] }).0)
    }

    fn halve_times(&mut self) {
        self.time_shift += 1;
        for time in self.tiles.made().iter_mut().flat_map(|tile| tile.times.iter_mut()) {
            *time = time.div_ceil(2);
        }
    }

    fn zoom_out(&mut self) {
        self.zoom += 1;
        let mut finer = std::mem::replace(&mut self.tiles, OverviewTile::empty_store());
        for tile in finer.made() {
            // Each tile is freed as soon as it has been read, or both maps would be in memory at once.
            let OverviewTile { position, times } = std::mem::replace(tile, OverviewTile::NONE);
            for (cell, &time) in Cell::all().zip(times.iter()).filter(|&(_, &time)| time > 0) {
                let latest = self.time_at(shrunk(position.square_at(cell), 1));
                *latest = time.max(*latest);
            }
        }
    }
}

#[inline(always)]
fn shrunk(square: Point, zoom: u32) -> Point {
    Point::new(square.x >> zoom, square.y >> zoom)
}

/// Returns whether two cells are equal or touch, diagonals included. The test has no branch.
#[inline(always)]
fn are_adjacent(a: Point, b: Point) -> bool {
    ((b.x - a.x + 1) as u32 <= 2) & ((b.y - a.y + 1) as u32 <= 2)
}
