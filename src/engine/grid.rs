//! The open squares and their classes, in tiles that are made on demand and dropped once they are full.

use super::bit_planes::{BitPlanes, Pattern};
use super::classify::{Classifier, TileClasses};
use super::plan::{CLOSED, Class, FIRST_CLASS, Plan, UNCLASSIFIED};
use super::prefetcher::Prefetcher;
use crate::base::arith::sieve::SIEVE_END;

use crate::board::{Board, Bounds, Cell, FULL, Point, TILE_CELLS, TileBits, TileId, TilePosition, TileStore};
use std::collections::VecDeque;
use std::sync::Arc;

/// Any walk sieves this many squares, and beyond them this many for each square of its tiles.
const ALWAYS_SIEVED: u64 = 1 << 18;
const SIEVED_PER_SQUARE: u64 = 6;

/// A walk that makes fewer tiles than this is not worth another thread.
const TILES_BEFORE_PREFETCHING: usize = 36;

/// About so many squares of a tile are classified in the time that one is evaluated alone.
const CLASSIFIED_PER_EVALUATION: u64 = 8;

/// When tiles get a table of classes, and how many keep theirs.
#[derive(Clone, Copy)]
pub struct ClassBudget {
    pub least_tables: usize,
    /// A compact walk's frontier grows as the square root of its tiles.
    pub tables_per_frontier_tile: usize,
    /// After this many evaluations as written in a tile, it is cheaper to classify all of it.
    pub evaluations_before_classifying: u16,
}

impl ClassBudget {
    /// Enough for a frontier some eight tiles deep.
    pub const USUAL: Self =
        Self { least_tables: 1024, tables_per_frontier_tile: 32, evaluations_before_classifying: 700 };
}

pub struct Tile {
    /// The squares that are on the board, not used up, and not known to fail the gate.
    pub open: TileBits,
    pub classes: Option<TileClasses>,
    /// The class of every square, while there is no table of them.
    pub uniform_class: Class,
    /// The order in which to try the short moves from here, once that is known.
    pub move_order: Option<u16>,
    /// The classes again, once the far search has needed them so.
    planes: Option<BitPlanes>,
    evaluations: u16,
    has_lost_classes: bool,
}

impl Tile {
    fn new(open: TileBits, uniform_class: Class) -> Self {
        Self {
            open,
            classes: None,
            uniform_class,
            move_order: None,
            planes: None,
            evaluations: 0,
            has_lost_classes: false,
        }
    }

    fn full() -> Self {
        Self::new([0; _], UNCLASSIFIED)
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.open.iter().all(|&row| row == 0)
    }

    #[inline]
    pub fn class(&self, cell: Cell) -> Class {
        self.classes.as_ref().map_or(self.uniform_class, |classes| classes[cell.index()])
    }
}

pub struct Grid {
    pub board: Board,
    /// The lone squares are those that are closed.
    pub tiles: TileStore<Tile>,
    tiles_made: usize,
    plan: Arc<Plan>,
    classifier: Classifier,
    prefetcher: Option<Prefetcher>,
    budget: ClassBudget,
    /// The tiles with a table of classes, oldest first. The oldest lose theirs.
    classified: VecDeque<TilePosition>,
    /// Room for more tables, earned by having had to make one again.
    extra_tables: usize,
    overdue: Vec<TilePosition>,
    /// That of classifying, since it was last taken.
    work: u64,
}

impl Grid {
    pub fn new(board: Board, plan: Arc<Plan>, budget: ClassBudget) -> Self {
        Self {
            board,
            tiles: TileStore::new(Tile::full()),
            tiles_made: 0,
            plan,
            classifier: Classifier::new(board),
            prefetcher: None,
            budget,
            classified: VecDeque::new(),
            extra_tables: 0,
            overdue: Vec::new(),
            work: 0,
        }
    }

    #[inline(always)]
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// The tile at this position, which is made if need be.
    #[inline(always)]
    pub fn find(&mut self, position: TilePosition) -> TileId {
        self.tiles.find(position).unwrap_or_else(|| self.make(position))
    }

    /// The class of a square, if it is open.
    #[inline(always)]
    pub fn open_class(&mut self, point: Point) -> Option<Class> {
        let id = self.find(point.tile());
        let tile = &self.tiles[id];
        point.cell().is_set(&tile.open).then(|| tile.class(point.cell()))
    }

    /// As [`Grid::open_class`], but makes no tile: for looking far away.
    #[inline]
    pub fn peek(&mut self, point: Point) -> Option<Class> {
        if self.tiles.find(point.tile()).is_some() {
            return self.open_class(point);
        }
        let is_open = self.board.numbering.contains(point) && self.tiles.lone_count(point) == 0;
        is_open.then_some(UNCLASSIFIED)
    }

    /// The open squares of some rows of a tile, less those whose classes do not match.
    #[inline(always)]
    pub fn matching_rows<const N: usize>(
        &mut self,
        position: TilePosition,
        pattern: Pattern,
        first: usize,
    ) -> [u64; N] {
        let id = self.find(position);
        let Tile { open, classes, planes, .. } = &mut self.tiles[id];
        let mut rows = std::array::from_fn(|place| open[first + place]);
        if let Some(classes) = classes.as_deref().filter(|_| pattern.rules_out_any()) {
            // `get_or_insert_with` is not inlined here, and this is a search's innermost loop.
            let planes = match planes {
                Some(planes) => planes,
                None => planes.insert(BitPlanes::new(classes, self.plan.class_end())),
            };
            planes.keep_matching(pattern, first, &mut rows);
        }
        rows
    }

    #[inline(always)]
    pub fn close(&mut self, point: Point) {
        let id = match self.tiles.find(point.tile()) {
            Some(id) => id,
            None if self.tiles.add_lone(point) => return,
            None => self.make(point.tile()),
        };
        let Tile { open, classes, .. } = &mut self.tiles[id];
        point.cell().clear(open);
        if let Some(classes) = classes {
            classes[point.cell().index()] = CLOSED;
        }
        if open[point.cell().row()] == 0 {
            self.drop_if_full(point.tile(), id);
        }
    }

    #[inline]
    pub fn drop_if_full(&mut self, position: TilePosition, id: TileId) {
        if id != FULL && self.tiles[id].is_full() {
            self.tiles[id] = Tile::full();
            self.tiles.retire(position, id);
        }
    }

    /// Counts an evaluation as written against the square's tile.
    pub fn count_evaluation(&mut self, point: Point) {
        let Some(id) = self.tiles.get(point.tile()) else { return };
        let tile = &mut self.tiles[id];
        let limit = self.budget.evaluations_before_classifying;
        if tile.classes.is_none() && tile.uniform_class == UNCLASSIFIED && tile.evaluations < limit {
            tile.evaluations += 1;
            if tile.evaluations == limit {
                self.overdue.push(point.tile());
            }
        }
    }

    /// Classifying closes squares, so it waits until between steps.
    #[inline(always)]
    pub fn classify_overdue_tiles(&mut self) {
        while let Some(position) = self.overdue.pop() {
            self.classify_overdue(position);
        }
    }

    #[cold]
    fn classify_overdue(&mut self, position: TilePosition) {
        let id = self.find(position);
        if id != FULL {
            self.extra_tables += 2 * usize::from(self.tiles[id].has_lost_classes);
            self.classify(position, id, false);
        }
    }

    #[inline(never)]
    fn make(&mut self, position: TilePosition) -> TileId {
        let needs_classes = self.plan.classifies_squares();
        let class = if needs_classes { UNCLASSIFIED } else { FIRST_CLASS };
        let (id, closed) = self.tiles.insert(position, Tile::new(self.board.numbering.tile_bits(position), class));
        if self.tiles[id].is_full() {
            self.tiles.retire(position, id);
            return FULL;
        }
        self.tiles_made += 1;
        if needs_classes && self.tiles_made == TILES_BEFORE_PREFETCHING {
            self.prefetcher = Prefetcher::start(self.board, self.plan.clone());
        }
        if needs_classes && self.is_filling_up_to(position) {
            self.classify_new(position, id);
        }
        closed.listed().iter().for_each(|&cell| self.close(position.square_at(cell)));
        // By now the tile may have no open square.
        self.find(position)
    }

    fn classify_new(&mut self, position: TilePosition, id: TileId) {
        self.prefetch_around(position);
        let Some(prefetched) = self.prefetcher.as_mut().and_then(|prefetcher| prefetcher.take(position)) else {
            return self.classify(position, id, true);
        };
        self.tiles[id].open = prefetched.open;
        self.adopt_classes(position, id, prefetched.classes);
    }

    fn prefetch_around(&mut self, position: TilePosition) {
        let Some(mut prefetcher) = self.prefetcher.take() else { return };
        prefetcher.keep_at_most(self.room_for_tables());
        prefetcher.order(position);
        for offset in Bounds::at(Point::ORIGIN).widened(1).points() {
            let neighbour = position.moved(offset.x, offset.y);
            if self.tiles.get(neighbour).is_none() && self.is_filling_up_to(neighbour) {
                prefetcher.order(neighbour);
            }
        }
        self.prefetcher = Some(prefetcher);
    }

    /// Whether the walk has touched a fair share of the board out to this tile. A walk that runs off
    /// in a line has not, and would waste its time on sieving and on squares that it never looks at.
    fn is_filling_up_to(&self, position: TilePosition) -> bool {
        let numbering = self.board.numbering;
        let shell = position.squares().corners().into_iter().map(|corner| numbering.shell(corner)).max().unwrap_or(0);
        let squares_within = numbering.shell_start(shell + 1) as u64;
        let worth_sieving = ALWAYS_SIEVED + SIEVED_PER_SQUARE * (TILE_CELLS * self.tiles_made) as u64;
        squares_within < worth_sieving.min(SIEVE_END)
    }

    fn classify(&mut self, position: TilePosition, id: TileId, may_sieve: bool) {
        let classes = self.classifier.classify(&self.plan, position, &mut self.tiles[id].open, may_sieve);
        self.adopt_classes(position, id, classes);
    }

    fn adopt_classes(&mut self, position: TilePosition, id: TileId, classes: Option<TileClasses>) {
        self.work += TILE_CELLS as u64 * self.plan.cost_as_written / CLASSIFIED_PER_EVALUATION;
        let tile = &mut self.tiles[id];
        tile.classes = classes;
        tile.uniform_class = FIRST_CLASS;
        if tile.classes.is_some() {
            self.classified.push_back(position);
        }
        self.drop_if_full(position, id);
        if self.classified.len() > self.room_for_tables() {
            self.drop_oldest_classes();
        }
    }

    fn room_for_tables(&self) -> usize {
        self.budget.least_tables + self.budget.tables_per_frontier_tile * self.tiles_made.isqrt() + self.extra_tables
    }

    fn drop_oldest_classes(&mut self) {
        if let Some(id) = self.classified.pop_front().and_then(|oldest| self.tiles.get(oldest)) {
            let tile = &mut self.tiles[id];
            *tile = Tile { move_order: tile.move_order, has_lost_classes: true, ..Tile::new(tile.open, UNCLASSIFIED) };
        }
    }
}
