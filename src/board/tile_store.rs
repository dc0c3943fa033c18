//! Storage for a value for each tile that a walk has visited.
//!
//! A whole tile would waste memory on an isolated square. So the first few squares in a tile are only listed, as *lone*
//! squares, and the tile is created when that list is full.

use super::{Cell, Point, TilePosition};
use crate::base::push_frugally;
use rustc_hash::FxHashMap;
use std::ops::{Index, IndexMut};

/// The index of a tile in its [`TileStore`].
pub type TileId = usize;

/// The id of the shared placeholder that replaces every tile passed to [`TileStore::retire`].
pub const FULL: TileId = 0;

/// The width and height, in tiles, of the area that the cache of tile ids covers. Most searches look no further.
const CACHE_SIDE: i32 = 16;

/// The base-2 logarithm of the width of a [`Page`], in tiles. With pages, an id takes only four bytes where tiles are
/// dense.
const PAGE_BITS: u32 = 3;
const PAGE_SIDE: i32 = 1 << PAGE_BITS;

/// The ids of a square block of tiles. Each entry is the id plus 1, or 0 if the tile does not exist.
type Page = [u32; (PAGE_SIDE * PAGE_SIDE) as usize];

/// A map from the positions of tiles to values of type `T`, with a short list of squares for tiles not yet created.
pub struct TileStore<T> {
    tiles: Vec<T>,
    unused_ids: Vec<TileId>,
    pages: FxHashMap<[i32; 2], Box<Page>>,
    cache: [(TilePosition, TileId); (CACHE_SIDE * CACHE_SIDE) as usize],
    lone: FxHashMap<TilePosition, LoneCells>,
}

/// The few squares recorded in a tile that has not been created yet. A square may be listed more than once.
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

    /// Returns the id of the tile at `position`, or `None` if it has not been created. A retired tile has the id
    /// [`FULL`].
    #[inline(always)]
    pub fn get(&self, position: TilePosition) -> Option<TileId> {
        let (cached_position, id) = self.cache[position.slot(CACHE_SIDE)];
        if cached_position == position { Some(id) } else { self.look_up(position) }
    }

    /// Returns the id of the tile at `position`, as [`TileStore::get`] does, and caches it for later lookups.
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

    /// Adds `tile` at `position`. Returns its id and the lone squares that were listed there, which the caller must
    /// copy into the tile.
    pub fn insert(&mut self, position: TilePosition, tile: T) -> (TileId, LoneCells) {
        let id = self.unused_ids.pop().unwrap_or(self.tiles.len());
        match self.tiles.get_mut(id) {
            Some(unused) => *unused = tile,
            None => push_frugally(&mut self.tiles, tile),
        }
        self.register(position, id);
        (id, self.lone.remove(&position).unwrap_or_default())
    }

    /// Replaces the tile `id` at `position` with the shared placeholder [`FULL`], and frees its storage for reuse.
    pub fn retire(&mut self, position: TilePosition, id: TileId) {
        self.unused_ids.push(id);
        self.register(position, FULL);
    }

    fn register(&mut self, position: TilePosition, id: TileId) {
        let page = self.pages.entry(page_of(position)).or_insert_with(|| Box::new([0; _]));
        page[position.slot(PAGE_SIDE)] = id as u32 + 1;
        self.cache[position.slot(CACHE_SIDE)] = (position, id);
    }

    /// Records `square` in the short list for its tile, which has not been created. Returns false if that list is full.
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

    /// Returns how many times [`TileStore::add_lone`] has recorded `square`, or 0 once the square's tile has been
    /// created.
    pub fn lone_count(&self, square: Point) -> usize {
        self.lone_in(square.tile()).iter().filter(|&&cell| cell == square.cell()).count()
    }

    /// Returns every tile in the store. The placeholder [`FULL`] appears once for each retired tile.
    pub fn all(&self) -> impl Iterator<Item = &T> {
        let ids = self.pages.values().flat_map(|page| page.iter()).filter_map(|entry| entry.checked_sub(1));
        ids.map(|id| &self.tiles[id as usize])
    }

    pub fn lone_total(&self) -> usize {
        self.lone.values().map(|lone| lone.listed().len()).sum()
    }

    /// Returns all the inserted tiles. This is valid only for a store in which no tile is ever retired.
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
