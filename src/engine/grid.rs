//! The state of the board, in tiles that are made on demand and dropped once they are full.

use super::classify::{Classifier, TileClasses};
use super::plan::{Class, PLAIN, Plan};
use super::planes::Planes;
use crate::arith::sieve::SIEVE_END;
use crate::base::memory::push_frugally;
use crate::board::{Board, Point, TILE_CELLS, TileBits, TileMap};
use std::collections::VecDeque;
use std::sync::Arc;

/// The one tile that stands for all those with no open square.
pub const FULL: usize = 0;

/// After this many plain evaluations in a tile, it is cheaper to classify all of it.
const PATIENCE: u16 = 700;

pub struct Tile {
    /// The squares that are on the board, not used up, and not known to fail the gate.
    pub open: TileBits,
    pub classes: Option<TileClasses>,
    /// The class of every square, while there is no table of them.
    pub uniform_class: Class,
    /// The order in which to try the near moves from here, once that is known.
    pub order: Option<u16>,
    /// The classes again, once the far search has needed them so.
    pub planes: Option<Planes>,
    plain_looks: u16,
    lost_classes: bool,
}

impl Tile {
    fn new(open: TileBits, uniform_class: Class) -> Self {
        Self { open, classes: None, uniform_class, order: None, planes: None, plain_looks: 0, lost_classes: false }
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.open.iter().all(|&row| row == 0)
    }

    #[inline]
    pub fn is_open(&self, cell: usize) -> bool {
        self.open[cell >> 6 & 63] >> (cell & 63) & 1 == 1
    }

    #[inline]
    pub fn class(&self, cell: usize) -> Class {
        self.classes.as_ref().map_or(self.uniform_class, |classes| classes[cell % TILE_CELLS])
    }
}

pub struct Grid {
    pub board: Board,
    pub tiles: Vec<Tile>,
    plan: Arc<Plan>,
    classifier: Classifier,
    map: TileMap,
    /// The last tile seen at each position modulo 16.
    recent: [(Point, usize); 256],
    unused: Vec<usize>,
    tiles_made: usize,
    /// The tiles with a table of classes, oldest first. The oldest lose theirs.
    classified: VecDeque<Point>,
    /// Room for more tables, earned by having had to make one again.
    extra_room: usize,
    overdue: Vec<Point>,
}

impl Grid {
    pub fn new(board: Board, plan: Arc<Plan>) -> Self {
        Self {
            board,
            tiles: vec![Tile::new([0; 64], PLAIN)],
            plan,
            classifier: Classifier::default(),
            map: TileMap::default(),
            recent: [(Point::new(i32::MIN, 0), FULL); 256],
            unused: Vec::new(),
            tiles_made: 0,
            classified: VecDeque::new(),
            extra_room: 0,
            overdue: Vec::new(),
        }
    }

    /// The place in `tiles` of the tile at this position.
    #[inline(always)]
    pub fn find(&mut self, position: Point) -> usize {
        match self.recent[Self::slot(position)] {
            (seen, id) if seen == position => id,
            _ => self.find_or_make(position),
        }
    }

    /// The class of a square, if it is open.
    #[inline(always)]
    pub fn open_class(&mut self, point: Point) -> Option<Class> {
        let id = self.find(point.tile());
        let tile = &self.tiles[id];
        tile.is_open(point.cell()).then(|| tile.class(point.cell()))
    }

    /// As [`Grid::open_class`], but makes no tile: for looking a long way along a line.
    pub fn glance(&mut self, point: Point) -> Option<Class> {
        if self.recent[Self::slot(point.tile())].0 == point.tile() || self.map.get(point.tile()).is_some() {
            return self.open_class(point);
        }
        self.board.shape.contains(point).then_some(PLAIN)
    }

    pub fn close(&mut self, point: Point) {
        let id = self.find(point.tile());
        let row = &mut self.tiles[id].open[point.cell() >> 6];
        *row &= !(1 << (point.x & 63));
        if *row == 0 {
            self.drop_if_full(point.tile(), id);
        }
    }

    #[inline]
    pub fn drop_if_full(&mut self, position: Point, id: usize) {
        if id != FULL && self.tiles[id].is_full() {
            self.tiles[id] = Tile::new([0; 64], PLAIN);
            self.unused.push(id);
            self.place(position, FULL);
        }
    }

    /// Counts a plain evaluation against the square's tile.
    pub fn note_plain_look(&mut self, point: Point) {
        let (seen, id) = self.recent[Self::slot(point.tile())];
        let tile = &mut self.tiles[id];
        if seen == point.tile() && tile.classes.is_none() && tile.uniform_class == PLAIN && tile.plain_looks < PATIENCE
        {
            tile.plain_looks += 1;
            if tile.plain_looks == PATIENCE {
                self.overdue.push(seen);
            }
        }
    }

    /// Classifies the tiles that have earned it. That closes squares, so it waits until between steps.
    #[inline]
    pub fn catch_up(&mut self) {
        while let Some(position) = self.overdue.pop() {
            let id = self.find(position);
            if id != FULL {
                self.extra_room += 2 * usize::from(self.tiles[id].lost_classes);
                self.classify(position, id, false);
            }
        }
    }

    #[inline]
    fn slot(position: Point) -> usize {
        ((position.y & 15) << 4 | position.x & 15) as usize
    }

    fn place(&mut self, position: Point, id: usize) {
        self.map.set(position, id);
        self.recent[Self::slot(position)] = (position, id);
    }

    #[inline(never)]
    fn find_or_make(&mut self, position: Point) -> usize {
        if self.map.get(position).is_none() {
            self.make(position);
        }
        let id = self.map.get(position).unwrap_or(FULL);
        self.recent[Self::slot(position)] = (position, id);
        id
    }

    fn make(&mut self, position: Point) {
        let has_work = self.plan.gate.is_some() || !self.plan.features.is_empty();
        let tile = Tile::new(self.board.shape.tile_bits(position), if has_work { PLAIN } else { 1 });
        if tile.is_full() {
            return self.place(position, FULL);
        }
        let id = self.unused.pop().unwrap_or(self.tiles.len());
        match self.tiles.get_mut(id) {
            Some(unused) => *unused = tile,
            None => push_frugally(&mut self.tiles, tile),
        }
        self.place(position, id);
        self.tiles_made += 1;
        if has_work && self.is_filling_up_to(position) {
            self.classify(position, id, true);
        }
    }

    /// Whether the walk has touched a fair share of the board out to this tile. A walk that runs off
    /// in a line has not, and would waste its time on sieving and on squares that it never looks at.
    fn is_filling_up_to(&self, position: Point) -> bool {
        let shape = self.board.shape;
        let shell = position.squares().corners().into_iter().map(|corner| shape.shell(corner)).max().unwrap_or(0);
        let squares = shape.shell_start(shell.min(1 << 24) + 1) as u64;
        squares < SIEVE_END.min((1 << 18) + (6 * TILE_CELLS * self.tiles_made) as u64)
    }

    fn classify(&mut self, position: Point, id: usize, may_sieve: bool) {
        let tile = &mut self.tiles[id];
        tile.classes = self.classifier.classify(&self.plan, self.board, position, &mut tile.open, may_sieve);
        tile.uniform_class = 1;
        if tile.classes.is_some() {
            self.classified.push_back(position);
        }
        self.drop_if_full(position, id);
        // Enough for a frontier some eight tiles deep.
        if self.classified.len() > 1024 + 32 * self.tiles_made.isqrt() + self.extra_room
            && let Some(id) = self.classified.pop_front().and_then(|oldest| self.map.get(oldest))
        {
            let tile = &mut self.tiles[id];
            *tile = Tile { order: tile.order, lost_classes: true, ..Tile::new(tile.open, PLAIN) };
        }
    }
}
