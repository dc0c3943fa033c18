//! Stores something for each tile that a walk has been to.
//!
//! A tile is too large for a square that lies alone. So the first few squares in one are just listed, and the tile is
//! made only when the list is full.

use super::{Cell, Point, TilePosition};
use crate::base::push_frugally;
use rustc_hash::FxHashMap;
use std::ops::{Index, IndexMut};

/// A tile's place in its store.
pub type TileId = usize;

/// The one tile that stands for all those that have been retired.
pub const FULL: TileId = 0;

/// The cache of ids covers this many tiles each way, which is as far as most searches look.
const CACHE_SIDE: i32 = 16;

/// The ids are kept in pages, so that they take four bytes each where the tiles are dense.
const PAGE_BITS: u32 = 3;
const PAGE_SIDE: i32 = 1 << PAGE_BITS;

/// Each entry is one more than an id, or 0 if there is no tile.
type Page = [u32; (PAGE_SIDE * PAGE_SIDE) as usize];

pub struct TileStore<T> {
    tiles: Vec<T>,
    unused_ids: Vec<TileId>,
    pages: FxHashMap<[i32; 2], Box<Page>>,
    cache: [(TilePosition, TileId); (CACHE_SIDE * CACHE_SIDE) as usize],
    lone: FxHashMap<TilePosition, LoneCells>,
}

/// The squares of a tile that has not been made. One may be listed several times.
#[derive(Clone, Copy, Default)]
pub struct LoneCells {
    cells: [Cell; 3],
    count: u16,
}

impl LoneCells {
    pub fn listed(&self) -> &[Cell] {
        &self.cells[..self.count.into()]
    }
}

impl<T> TileStore<T> {
    pub fn new(full: T) -> Self {
        Self {
            tiles: vec![full],
            unused_ids: Vec::new(),
            pages: FxHashMap::default(),
            cache: [(TilePosition::NOWHERE, FULL); _],
            lone: FxHashMap::default(),
        }
    }

    /// The tile at this position, if it has been made.
    #[inline(always)]
    pub fn get(&self, position: TilePosition) -> Option<TileId> {
        let (cached_position, id) = self.cache[position.slot(CACHE_SIDE)];
        if cached_position == position { Some(id) } else { self.look_up(position) }
    }

    /// As [`TileStore::get`], for a tile that will soon be needed again.
    #[inline(always)]
    pub fn find(&mut self, position: TilePosition) -> Option<TileId> {
        let (cached_position, id) = self.cache[position.slot(CACHE_SIDE)];
        if cached_position == position {
            return Some(id);
        }
        let id = self.look_up(position)?;
        self.cache[position.slot(CACHE_SIDE)] = (position, id);
        Some(id)
    }

    #[inline(never)]
    fn look_up(&self, position: TilePosition) -> Option<TileId> {
        let page = self.pages.get(&page_of(position))?;
        (page[position.slot(PAGE_SIDE)] as usize).checked_sub(1)
    }

    /// Adds a tile. The caller must put into it the squares that were listed in its place.
    pub fn insert(&mut self, position: TilePosition, tile: T) -> (TileId, LoneCells) {
        let id = self.unused_ids.pop().unwrap_or(self.tiles.len());
        match self.tiles.get_mut(id) {
            Some(unused) => *unused = tile,
            None => push_frugally(&mut self.tiles, tile),
        }
        self.register(position, id);
        (id, self.lone.remove(&position).unwrap_or_default())
    }

    /// From now on [`FULL`] stands for this tile, whose place is used again.
    pub fn retire(&mut self, position: TilePosition, id: TileId) {
        self.unused_ids.push(id);
        self.register(position, FULL);
    }

    fn register(&mut self, position: TilePosition, id: TileId) {
        let page = self.pages.entry(page_of(position)).or_insert_with(|| Box::new([0; _]));
        page[position.slot(PAGE_SIDE)] = id as u32 + 1;
        self.cache[position.slot(CACHE_SIDE)] = (position, id);
    }

    /// Lists a square whose tile has not been made. Returns false if the list is full.
    pub fn add_lone(&mut self, square: Point) -> bool {
        let lone = self.lone.entry(square.tile()).or_default();
        let Some(free) = lone.cells.get_mut(usize::from(lone.count)) else { return false };
        *free = square.cell();
        lone.count += 1;
        true
    }

    pub fn lone_in(&self, position: TilePosition) -> &[Cell] {
        self.lone.get(&position).map_or(&[], LoneCells::listed)
    }

    /// How often a square has been listed.
    pub fn lone_count(&self, square: Point) -> usize {
        self.lone_in(square.tile()).iter().filter(|&&cell| cell == square.cell()).count()
    }

    /// The tile at each position that has one.
    pub fn all(&self) -> impl Iterator<Item = &T> {
        let ids = self.pages.values().flat_map(|page| page.iter()).filter_map(|entry| entry.checked_sub(1));
        ids.map(|id| &self.tiles[id as usize])
    }

    pub fn lone_total(&self) -> usize {
        self.lone.values().map(|lone| lone.listed().len()).sum()
    }

    /// All that have been inserted, for a store in which none is retired.
    pub fn made(&mut self) -> &mut [T] {
        &mut self.tiles[FULL + 1..]
    }
}

#[inline]
fn page_of(position: TilePosition) -> [i32; 2] {
    [position.x >> PAGE_BITS, position.y >> PAGE_BITS]
}

impl<T> Index<TileId> for TileStore<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: TileId) -> &T {
        &self.tiles[id]
    }
}

impl<T> IndexMut<TileId> for TileStore<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: TileId) -> &mut T {
        &mut self.tiles[id]
    }
}
