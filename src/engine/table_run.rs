//! The tuned path: runs of short steps where the first candidate that passes is the winner.
//!
//! That holds when there is no `rank`, `where` is a table that cannot fail, and the moves are tried in
//! the order of their numbers. A run takes place on a [`TileQuad`], a copy of the open squares of the
//! four tiles around the walker, so that no step has to look a tile up.

use super::grid::{FULL, Grid, Tile, TileId};
use super::move_order::{Move, MoveOrder, MoveOrders};
use super::plan::{Class, FIRST_CLASS, Plan, UNCLASSIFIED};
use super::selector::{CompiledRule, Position};
use super::verdicts::{Verdict, VerdictRow, VerdictTable};
use super::{adjacent_run, unfiltered_run};
use crate::board::{Board, LAST_SHELL, Point, TILE_CELLS, TILE_SIDE, TileBits};
use multiversion::multiversion;
use std::hint::select_unpredictable;

/// With more moves than this, sorting them for each tile does not pay.
const MAX_MOVES: usize = 256;

/// The walker starts at least half a tile from the quad's edge.
const MAX_REACH: i32 = TILE_SIDE / 2 - 1;

/// Runs stay this far from the board's last shell, since it is for the walker to give up there.
const EDGE_MARGIN: i64 = 1_000_000;

/// A run shorter than this did not repay the copying of its quad, so the next tries back off.
const WORTHWHILE_STEPS: usize = 4;
const MAX_BACKOFF: u32 = 64;

const TILE: usize = TILE_SIDE as usize;
const QUAD_SIDE: usize = 2 * TILE;

/// The open squares of a quad: for each row from the bottom, a word for the left tile and one for the right.
type QuadBits = [[u64; 2]; QUAD_SIDE];

/// The classes of a tile that has no table, by its one class.
static UNIFORM_CLASSES: [[Class; TILE_CELLS]; 2] = [[UNCLASSIFIED; TILE_CELLS], [FIRST_CLASS; TILE_CELLS]];

pub struct TableRun {
    orders: MoveOrders,
    open: QuadBits,
    steps_to_skip: u32,
    backoff: u32,
}

impl TableRun {
    /// `moves` are sorted by tier. `None` if the rule is not simple enough.
    pub fn new(moves: Vec<Move>, plan: &Plan) -> Option<Self> {
        let is_simple = plan.is_tabular && plan.takes_the_lowest;
        let has_few_moves = (1..=MAX_MOVES).contains(&moves.len());
        let orders = MoveOrders::new(moves);
        (is_simple && has_few_moves && orders.reach <= MAX_REACH).then_some(Self {
            orders,
            open: [[0; 2]; QUAD_SIDE],
            steps_to_skip: 0,
            backoff: 0,
        })
    }

    /// Appends steps to `path` until it has `length`, or until a step needs the selector.
    #[inline]
    pub fn run(
        &mut self,
        grid: &mut Grid,
        rule: &mut CompiledRule,
        position: &mut Position,
        path: &mut Vec<Point>,
        length: usize,
    ) {
        if self.steps_to_skip > 0 {
            self.steps_to_skip -= 1;
            return;
        }
        let start = path.len();
        while grid.board.numbering.shell(position.here) < LAST_SHELL - EDGE_MARGIN {
            if rule.plan.as_written.filter.is_none() {
                let before = path.len();
                unfiltered_run::run(grid, &mut self.orders, position.here, path, length);
                position.pass_along(&path[before..]);
            }
            if rule.plan.reads_current_class
                && !adjacent_run::run(grid, &mut self.orders, &mut rule.verdicts, position, path, length)
            {
                break;
            }
            if !self.cross_quad(grid, rule, position, path, length) {
                break;
            }
        }
        self.backoff = if path.len() - start < WORTHWHILE_STEPS { (2 * self.backoff + 1).min(MAX_BACKOFF) } else { 0 };
        self.steps_to_skip = self.backoff / 2;
    }

    /// Returns whether the run came to the edge of its quad, and so can go on in another.
    fn cross_quad(
        &mut self,
        grid: &mut Grid,
        rule: &mut CompiledRule,
        position: &mut Position,
        path: &mut Vec<Point>,
        length: usize,
    ) -> bool {
        let bottom_left = (position.here - Point::new(TILE_SIDE / 2, TILE_SIDE / 2)).tile();
        let tiles = [bottom_left, bottom_left.moved(1, 0), bottom_left.moved(0, 1), bottom_left.moved(1, 1)];
        let ids = tiles.map(|tile| grid.find(tile));
        let orders: [usize; 4] =
            std::array::from_fn(|quadrant| self.orders.place_for(grid, tiles[quadrant], ids[quadrant]));
        self.copy_in(ids.map(|id| &grid.tiles[id].open));

        let all_pass = all_open_squares_pass(grid, rule, ids);
        let mut quad = TileQuad {
            open: &mut self.open,
            corner: bottom_left.corner(),
            reach: self.orders.reach,
            orders: orders.map(|place| self.orders.get(place)),
            classes: ids.map(|id| classes_of(&grid.tiles[id])),
            board: grid.board,
            reads_current_class: rule.plan.reads_current_class,
        };
        let start = path.len();
        let reached_edge = run_on(&mut quad, (!all_pass).then_some(&mut rule.verdicts), position, path, length);
        if path.len() == start {
            return false;
        }
        position.pass_along(&path[start..]);
        for (quadrant, id) in ids.into_iter().enumerate() {
            self.copy_out(quadrant, &mut grid.tiles[id].open);
            grid.drop_if_full(tiles[quadrant], id);
        }
        reached_edge
    }

    #[inline]
    fn copy_in(&mut self, tiles: [&TileBits; 4]) {
        let (halves, _) = self.open.as_chunks_mut::<TILE>();
        for (rows, [left, right]) in halves.iter_mut().zip(tiles.as_chunks().0) {
            for y in 0..TILE {
                rows[y] = [left[y], right[y]];
            }
        }
    }

    #[inline]
    fn copy_out(&self, quadrant: usize, tile: &mut TileBits) {
        for (row, pair) in tile.iter_mut().zip(&self.open[quadrant / 2 * TILE..]) {
            *row = pair[quadrant % 2];
        }
    }
}

fn classes_of(tile: &Tile) -> &[Class; TILE_CELLS] {
    tile.classes.as_deref().unwrap_or(&UNIFORM_CLASSES[usize::from(tile.uniform_class)])
}

/// Whether there is one class, which passes, and these tiles have no other.
fn all_open_squares_pass(grid: &Grid, rule: &mut CompiledRule, ids: [TileId; 4]) -> bool {
    let is_uniform =
        |id: TileId| id == FULL || grid.tiles[id].classes.is_none() && grid.tiles[id].uniform_class == FIRST_CLASS;
    rule.plan.features.is_empty()
        && ids.into_iter().all(is_uniform)
        && rule.verdicts.row(FIRST_CLASS).of(FIRST_CLASS) == Verdict::Pass
}

/// A square of a quad, as its row times [`QUAD_SIDE`] plus its column, so that a move is one addition.
#[derive(Clone, Copy)]
struct QuadCell(usize);

impl QuadCell {
    #[inline(always)]
    fn moved(self, leap: Point) -> Self {
        Self(self.0.wrapping_add_signed((leap.y * QUAD_SIDE as i32 + leap.x) as isize))
    }

    #[inline(always)]
    fn column(self) -> usize {
        self.0 % QUAD_SIDE
    }

    #[inline(always)]
    fn row(self) -> usize {
        self.0 / QUAD_SIDE % QUAD_SIDE
    }

    /// Counted from the quad's corner.
    #[inline(always)]
    fn offset(self) -> Point {
        Point::new(self.column() as i32, self.row() as i32)
    }

    #[inline(always)]
    fn quadrant(self) -> usize {
        self.row() / TILE * 2 + self.column() / TILE
    }

    #[inline(always)]
    fn index_in_tile(self) -> usize {
        self.row() % TILE * TILE + self.0 % TILE
    }

    /// The place of its word in the flattened [`QuadBits`].
    #[inline(always)]
    fn word(self) -> usize {
        self.0 / TILE % (2 * QUAD_SIDE)
    }

    #[inline(always)]
    fn bit(self) -> usize {
        self.0 % TILE
    }
}

/// The arrays go by quadrant: bottom left, bottom right, top left, top right.
struct TileQuad<'a> {
    open: &'a mut QuadBits,
    corner: Point,
    reach: i32,
    orders: [&'a MoveOrder; 4],
    classes: [&'a [Class; TILE_CELLS]; 4],
    board: Board,
    reads_current_class: bool,
}

/// With no `verdicts`, every open square passes. Each case gets a loop of its own.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn run_on(
    quad: &mut TileQuad,
    verdicts: Option<&mut VerdictTable>,
    position: &mut Position,
    path: &mut Vec<Point>,
    length: usize,
) -> bool {
    match verdicts {
        Some(verdicts) => quad.run(Some(verdicts), position, path, length),
        None => quad.run(None, position, path, length),
    }
}

impl TileQuad<'_> {
    /// Steps on from `position`, whose class it keeps up. Returns whether it came to the edge.
    #[inline(always)]
    fn run(
        &mut self,
        mut verdicts: Option<&mut VerdictTable>,
        position: &mut Position,
        path: &mut Vec<Point>,
        length: usize,
    ) -> bool {
        let mut cell = QuadCell(0).moved(position.here - self.corner);
        let mut class = position.class;
        let mut reached_edge = false;
        for _ in path.len()..length {
            debug_assert!(!self.is_near_edge(cell));
            let row =
                verdicts.as_mut().map(|table| table.row(if self.reads_current_class { class } else { FIRST_CLASS }));
            let Some(winner) = self.winner(cell, row) else { break };
            cell = winner;
            class = if row.is_some() { self.class_at(cell) } else { FIRST_CLASS };
            self.open.as_flattened_mut()[cell.word()] ^= 1 << cell.bit();
            path.push(self.corner + cell.offset());
            if self.is_near_edge(cell) {
                reached_edge = true;
                break;
            }
        }
        position.class = class;
        reached_edge
    }

    /// `None` if no move is open, or the best must be evaluated.
    #[inline(always)]
    fn winner(&self, from: QuadCell, row: Option<&VerdictRow>) -> Option<QuadCell> {
        let order = self.orders[from.quadrant()];
        let mut moves = order.moves.iter();
        let first = moves.find(|next| self.may_pass(from.moved(next.leap), row))?;
        let mut best = from.moved(first.leap);
        if !order.holds_at(from.offset()) {
            let mut lowest = self.number_at(best);
            for rival in moves.take_while(|next| next.tier == first.tier).map(|next| from.moved(next.leap)) {
                let number = self.number_at(rival);
                let is_better = self.may_pass(rival, row) & (number < lowest);
                best = select_unpredictable(is_better, rival, best);
                lowest = select_unpredictable(is_better, number, lowest);
            }
        }
        (self.verdict(best, row) == Verdict::Pass).then_some(best)
    }

    #[inline(always)]
    fn may_pass(&self, cell: QuadCell, row: Option<&VerdictRow>) -> bool {
        let is_open = self.open.as_flattened()[cell.word()] >> cell.bit() & 1 == 1;
        is_open & (self.verdict(cell, row) != Verdict::Fail)
    }

    #[inline(always)]
    fn verdict(&self, cell: QuadCell, row: Option<&VerdictRow>) -> Verdict {
        row.map_or(Verdict::Pass, |row| row.of(self.class_at(cell)))
    }

    #[inline(always)]
    fn class_at(&self, cell: QuadCell) -> Class {
        self.classes[cell.quadrant()][cell.index_in_tile()]
    }

    #[inline(always)]
    fn number_at(&self, cell: QuadCell) -> i64 {
        self.board.number_of(self.corner + cell.offset())
    }

    /// Whether a move from here could leave the quad.
    #[inline(always)]
    fn is_near_edge(&self, cell: QuadCell) -> bool {
        let inner_side = (QUAD_SIDE as i32 - 2 * self.reach) as u32;
        let Point { x, y } = cell.offset();
        (x - self.reach) as u32 >= inner_side || (y - self.reach) as u32 >= inner_side
    }
}
