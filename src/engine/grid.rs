//! The open squares and their classes, in tiles that are made on demand and dropped once they are full.

use super::bit_planes::{BitPlanes, Pattern};
use super::classify::{Classifier, TileClasses};
use super::plan::{CLOSED, Class, FIRST_CLASS, Plan, UNCLASSIFIED};
use super::prefetcher::Prefetcher;
use crate::base::arith::sieve::SIEVE_END;

use crate::board::{Board, Bounds, Cell, FULL, Point, TILE_CELLS, TileBits, TileId, TilePosition, TileStore};
use std::collections::VecDeque;
use std::sync::Arc;

/// The number of squares around the origin within which new tiles are classified at once, using a sieve, however few
/// tiles the walk has.
const ALWAYS_SIEVED: u64 = 1 << 18;
/// The number of squares by which the region of [`ALWAYS_SIEVED`] grows for each square in the tiles that the walk has
/// created.
const SIEVED_PER_SQUARE: u64 = 6;

/// The number of tiles that a walk must create before a background thread starts to classify tiles ahead of it.
const TILES_BEFORE_PREFETCHING: usize = 36;

/// The approximate number of squares that can be classified in bulk in the time it takes to evaluate the rule for one.
const CLASSIFIED_PER_EVALUATION: u64 = 8;

/// The limits that decide when a tile gets a table of its squares' classes, and how many tiles may keep one.
#[derive(Clone, Copy)]
pub struct ClassBudget {
    pub least_tables: usize,
    /// The number of extra tables of classes allowed per unit of the square root of the count of tiles created. A
    /// compact walk's frontier grows at that rate.
    pub tables_per_frontier_tile: usize,
    /// The number of evaluations of the full rule in an unclassified tile after which it is cheaper to classify the
    /// whole tile.
    pub evaluations_before_classifying: u16,
}

impl ClassBudget {
    /// The default limits, which keep the classes for a frontier about eight tiles deep.
    pub const DEFAULT: Self =
        Self { least_tables: 1024, tables_per_frontier_tile: 32, evaluations_before_classifying: 700 };
}

/// The state of one 64 × 64 tile: which squares are open, and their classes.
pub struct Tile {
    /// A bitmap of the squares that are on the board, not used up, and not known to fail the gate (the conditions of
    /// `where` on the square alone).
    pub open: TileBits,
    pub classes: Option<TileClasses>,
    /// The class that every square is taken to have while `classes` is `None`.
    pub uniform_class: Class,
    /// The index of the order in which to try short moves from this tile, or `None` until it has been computed.
    pub move_order: Option<u16>,
    /// A copy of `classes` as bit planes, which is built when a search first filters the tile by a [`Pattern`].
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

/// A record of which squares of the board a walk may still take, and of their classes.
pub struct Grid {
    pub board: Board,
    /// The tiles that have been created. For any other tile, the store keeps a short list of the squares that have been
    /// closed in it.
    pub tiles: TileStore<Tile>,
    tiles_made: usize,
    plan: Arc<Plan>,
    classifier: Classifier,
    prefetcher: Option<Prefetcher>,
    budget: ClassBudget,
    /// The tiles that have been given a table of classes, oldest first, including any that have since filled up. When
    /// the list is too long, the oldest is removed and loses its table.
    classified: VecDeque<TilePosition>,
    /// Extra capacity for tables of classes. It grows each time that a dropped table has to be rebuilt.
    extra_tables: usize,
    overdue: Vec<TilePosition>,
    /// The units of work spent on classifying tiles since the last call to [`Grid::take_work`].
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

    /// Returns the id of the tile at `position`, creating the tile if necessary. A tile that was dropped for having no
    /// open square has the id [`FULL`].
    #[inline(always)]
    pub fn find(&mut self, position: TilePosition) -> TileId {
        self.tiles.find(position).unwrap_or_else(|| self.make(position))
    }

    /// Returns the class of `point`, or `None` if the square is closed. Creates its tile if necessary.
    #[inline(always)]
    pub fn open_class(&mut self, point: Point) -> Option<Class> {
        let id = self.find(point.tile());
        let tile = &self.tiles[id];
        point.cell().is_set(&tile.open).then(|| tile.class(point.cell()))
    }

    /// Returns the class of `point`, or `None` if the square is closed. This never creates a tile, so it suits distant
    /// squares. An open square with no tile is [`UNCLASSIFIED`].
    #[inline]
    pub fn peek(&mut self, point: Point) -> Option<Class> {
        if self.tiles.find(point.tile()).is_some() {
            return self.open_class(point);
        }
        let is_open = self.board.numbering.contains(point) && self.tiles.lone_count(point) == 0;
        is_open.then_some(UNCLASSIFIED)
    }

    /// Returns bitmaps of the open squares whose classes may match `pattern`, for `N` rows of the tile at `position`
    /// from row `first` on.
    #[inline(always)]
    pub fn matching_rows<const N: usize>(
        &mut self,
        position: TilePosition,
        pattern: Pattern,
        first: usize,
    ) -> [u64; N] {
        let id = self.find(position);
        let Tile { open, classes, planes, .. } = &mut self.tiles[id];
        let mut rows = std::array::from_fn(|index| open[first + index]);
        if let Some(classes) = classes.as_deref()
            && pattern.rules_out_any()
        {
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

    /// Records that the full rule was evaluated at `point`. After enough such evaluations, its tile is queued to be
    /// classified.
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

    /// Classifies the tiles that [`Grid::count_evaluation`] has queued. Call this only between steps, since it can
    /// close squares.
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
        // The tile may have been retired by now, if it has no open square left, so look up its id again.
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

    /// Returns whether the tile at `position` is worth classifying in advance: it is near the origin, or the walk has
    /// touched a fair share of the board out to it, and its numbers are within the sieve's range.
    ///
    /// A walk that runs off in a line would waste time on sieving and on classifying squares that it never looks at.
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
