//! A shrunken map of a huge walk: for each cell of many squares, the latest step that entered it.
//!
//! Keeping the latest step rather than a mean is what leaves a lone late detour visible.

use crate::board::{Bounds, Point, TILE_CELLS, TileMap};

type Cells = Box<[u16; TILE_CELLS]>;

/// How fine an overview is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grain {
    /// At most this many cells across.
    Across(u64),
    Zoom(u32),
}

impl Grain {
    /// The zoom for a walk within these bounds.
    pub fn zoom(self, bounds: Bounds) -> u32 {
        match self {
            Self::Across(cells) => bounds.width().max(bounds.height()).div_ceil(cells).next_power_of_two().ilog2(),
            Self::Zoom(zoom) => zoom,
        }
    }
}

pub struct Overview {
    /// A cell is 2^zoom squares across.
    pub zoom: u32,
    /// A cell holds one more than its step over 2^haste, or 0 if none entered it.
    haste: u32,
    grain: Grain,
    steps: u64,
    last: Point,
    map: TileMap,
    tiles: Vec<(Point, Cells)>,
    recent: (Point, usize),
}

const NOWHERE: (Point, usize) = (Point::new(i32::MIN, 0), 0);

impl Overview {
    pub fn new(start: Point, grain: Grain) -> Self {
        Self {
            zoom: 0,
            haste: 0,
            grain,
            steps: 0,
            last: start,
            map: TileMap::default(),
            tiles: Vec::new(),
            recent: NOWHERE,
        }
    }

    /// Adds steps. `bounds` holds all of the walk so far.
    pub fn extend(&mut self, squares: &[Point], bounds: Bounds) {
        while self.zoom < self.grain.zoom(bounds) {
            self.zoom_out();
        }
        while (self.steps + squares.len() as u64) >> self.haste >= u16::MAX.into() {
            self.haste += 1;
            self.tiles.iter_mut().flat_map(|tile| tile.1.iter_mut()).for_each(|time| *time = time.div_ceil(2));
        }
        let (zoom, haste) = (self.zoom, self.haste);
        let cell_of = |square: Point| Point::new(square.x >> zoom, square.y >> zoom);
        let (mut from, mut rest) = (cell_of(self.last), squares);
        while let Some(&first) = rest.first() {
            let (first, time) = (cell_of(first), ((self.steps + 1) >> haste) as u16 + 1);
            if (first - from).reach() > 1 {
                self.cross(from, first, time);
            }
            // Then all the steps that stay in this tile, skip no cell, and share this time.
            let alike = (u64::from(time) << haste) - 1 - self.steps;
            let (id, mut count) = (self.find(first.tile()), 0);
            let times = &mut self.tiles[id].1;
            from = first;
            for to in rest[..rest.len().min(alike as usize)].iter().copied().map(cell_of) {
                if ((to.x ^ first.x | to.y ^ first.y) >> 6 != 0)
                    | ((to.x - from.x + 1) as u32 > 2)
                    | ((to.y - from.y + 1) as u32 > 2)
                {
                    break;
                }
                times[to.cell()] = time;
                (from, count) = (to, count + 1);
            }
            (self.steps, rest) = (self.steps + count as u64, &rest[count..]);
        }
        self.last = squares.last().copied().unwrap_or(self.last);
    }

    /// The latest step in each of a run of cells, to within one part in 30,000 of the walk.
    pub fn row(&self, y: i32, xs: std::ops::RangeInclusive<i32>, mut visit: impl FnMut(i32, u64)) {
        for tile_x in xs.start() >> 6..=xs.end() >> 6 {
            let Some(id) = self.map.get(Point::new(tile_x, y >> 6)) else { continue };
            for x in (tile_x << 6).max(*xs.start())..=(tile_x << 6 | 63).min(*xs.end()) {
                if let Some(time) = self.tiles[id].1[Point::new(x, y).cell()].checked_sub(1) {
                    visit(x, (u64::from(time) << self.haste).max(1));
                }
            }
        }
    }

    #[inline(never)]
    fn cross(&mut self, from: Point, to: Point, time: u16) {
        let (leap, length) = (to - from, i64::from((to - from).reach()));
        for part in 1..length {
            let along = |distance: i32| (2 * i64::from(distance) * part + length).div_euclid(2 * length) as i32;
            *self.cell(from + Point::new(along(leap.x), along(leap.y))) = time;
        }
    }

    #[inline]
    fn cell(&mut self, cell: Point) -> &mut u16 {
        let id = self.find(cell.tile());
        &mut self.tiles[id].1[cell.cell()]
    }

    #[inline]
    fn find(&mut self, position: Point) -> usize {
        if self.recent.0 != position {
            self.recent = (position, self.find_or_make(position));
        }
        self.recent.1
    }

    #[inline(never)]
    fn find_or_make(&mut self, position: Point) -> usize {
        self.map.get(position).unwrap_or_else(|| {
            self.map.set(position, self.tiles.len());
            self.tiles.push((position, Box::new([0; TILE_CELLS])));
            self.tiles.len() - 1
        })
    }

    fn zoom_out(&mut self) {
        (self.zoom, self.map, self.recent) = (self.zoom + 1, TileMap::default(), NOWHERE);
        for (position, times) in std::mem::take(&mut self.tiles) {
            for (index, &time) in times.iter().enumerate().filter(|&(_, &time)| time > 0) {
                let old = position.square_at(index);
                let latest = self.cell(Point::new(old.x >> 1, old.y >> 1));
                *latest = time.max(*latest);
            }
        }
    }
}
