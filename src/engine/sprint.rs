//! The tuned path: runs of short steps where the first candidate that passes is the winner.
//!
//! That holds when there is no `rank`, `where` is a table that cannot fail, and the moves are tried in
//! the order of their numbers.
//! A run takes place on a *field*, a copy of the open squares of the four tiles around the walker.

use super::glide::glide;
use super::grid::FULL;
use super::judge::{Judge, Position};
use super::orders::{Move, Order, Orders};
use super::plan::{Class, PLAIN, Plan};
use super::verdicts::{Verdict, Verdicts};
use crate::board::{Board, LAST_SHELL, Point, TILE, TILE_CELLS};
use multiversion::multiversion;
use std::hint::select_unpredictable;

/// With more moves than this, sorting them for each tile does not pay.
const MAX_MOVES: usize = 256;

/// The walker starts at least half a tile from the field's edge.
const MAX_REACH: i32 = TILE / 2 - 1;
const FIELD: i32 = 2 * TILE;

/// A run shorter than this did not repay the copying of its field.
const WORTHWHILE: usize = 4;
const LONGEST_REST: u32 = 64;

/// The classes of a tile that has no table, by its one class.
static UNIFORM: [[Class; TILE_CELLS]; 2] = [[PLAIN; TILE_CELLS], [1; TILE_CELLS]];

pub struct Sprint {
    orders: Orders,
    /// Two words to a row, from the bottom.
    open: [u64; 256],
    /// The steps to sit out, and how many to sit out after the next poor run.
    resting: u32,
    next_rest: u32,
}

impl Sprint {
    /// `moves` are sorted by tier.
    pub fn new(moves: Vec<Move>, plan: &Plan) -> Option<Self> {
        let simple =
            plan.is_tabular && !plan.can_fail && plan.plain.rank.is_empty() && (1..=MAX_MOVES).contains(&moves.len());
        let orders = Orders::new(moves);
        (simple && orders.reach <= MAX_REACH).then_some(Self { orders, open: [0; 256], resting: 0, next_rest: 0 })
    }

    /// Appends steps to `path` until it has `length`, or until a step needs more thought.
    #[inline]
    pub fn run(&mut self, judge: &mut Judge, position: &mut Position, path: &mut Vec<Point>, length: usize) {
        if self.resting > 0 {
            self.resting -= 1;
            return;
        }
        let start = path.len();
        // It is for the walker to give up at the edge of the board.
        while judge.grid.board.shape.shell(position.here) < LAST_SHELL - 1_000_000 {
            if judge.plan.plain.filter.is_none() {
                let start = path.len();
                glide(&mut judge.grid, &mut self.orders, position.here, path, length);
                position.pass_along(&path[start..]);
            }
            if !self.cross_field(judge, position, path, length) {
                break;
            }
        }
        self.next_rest = if path.len() - start < WORTHWHILE { (2 * self.next_rest + 1).min(LONGEST_REST) } else { 0 };
        self.resting = self.next_rest / 2;
    }

    /// Returns whether the run came to the edge of its field, and so can go on in another.
    fn cross_field(
        &mut self,
        judge: &mut Judge,
        position: &mut Position,
        path: &mut Vec<Point>,
        length: usize,
    ) -> bool {
        let Judge { grid, verdicts, plan, .. } = judge;
        let corner = (position.here - Point::new(TILE / 2, TILE / 2)).tile();
        let tiles = [0, 1, 2, 3].map(|quarter| corner + Point::new(quarter & 1, quarter >> 1));
        let ids = tiles.map(|tile| grid.find(tile));
        let orders = [0, 1, 2, 3].map(|quarter| self.orders.of_tile(grid, tiles[quarter], ids[quarter]));
        for (half, rows) in self.open.as_chunks_mut::<128>().0.iter_mut().enumerate() {
            let (left, right) = (&grid.tiles[ids[2 * half]].open, &grid.tiles[ids[2 * half + 1]].open);
            rows.as_chunks_mut()
                .0
                .iter_mut()
                .zip(left.iter().zip(right))
                .for_each(|(row, (&left, &right))| *row = [left, right]);
        }

        let is_plain =
            |id: usize| id != FULL && (grid.tiles[id].classes.is_some() || grid.tiles[id].uniform_class == PLAIN);
        let mut field = Field {
            open: &mut self.open,
            origin: corner.square_at(0),
            reach: self.orders.reach,
            orders: orders.map(|order| self.orders.get(order)),
            classes: ids
                .map(|id| &grid.tiles[id])
                .map(|tile| tile.classes.as_deref().unwrap_or(&UNIFORM[usize::from(tile.uniform_class)])),
            all_pass: plan.class_end() == 2
                && !ids.into_iter().any(is_plain)
                && verdicts.row(plan, 1).of(1) == Verdict::Pass,
            board: grid.board,
            verdicts,
            plan,
        };
        let start = path.len();
        let at_edge = run_on(&mut field, position, path, length);
        if path.len() == start {
            return false;
        }
        position.pass_along(&path[start..]);
        for (quarter, id) in ids.into_iter().enumerate() {
            let rows = self.open[quarter / 2 * 128..].as_chunks::<2>().0;
            grid.tiles[id].open.iter_mut().zip(rows).for_each(|(row, pair)| *row = pair[quarter & 1]);
            grid.drop_if_full(tiles[quarter], id);
        }
        at_edge
    }
}

/// The arrays go by quarter: bottom left, bottom right, top left, top right.
struct Field<'a> {
    open: &'a mut [u64; 256],
    origin: Point,
    reach: i32,
    orders: [&'a Order; 4],
    classes: [&'a [Class; TILE_CELLS]; 4],
    /// Whether every open square passes, so that classes need no look.
    all_pass: bool,
    board: Board,
    verdicts: &'a mut Verdicts,
    plan: &'a Plan,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn run_on(field: &mut Field, position: &mut Position, path: &mut Vec<Point>, length: usize) -> bool {
    if field.all_pass { field.run::<true>(position, path, length) } else { field.run::<false>(position, path, length) }
}

impl Field<'_> {
    /// Steps on from `position`, whose class it keeps up. Returns whether it came to the edge.
    #[inline(always)]
    fn run<const ALL_PASS: bool>(&mut self, position: &mut Position, path: &mut Vec<Point>, length: usize) -> bool {
        let (open, classes, origin, reach) = (&mut *self.open, self.classes, self.origin, self.reach);
        let (reads_class, inner) = (self.plan.reads_current_class(), (FIELD - 2 * reach) as u32);
        let quarter = |place: usize| place >> 12 & 2 | place >> 6 & 1;
        let class_at =
            |place: usize| if ALL_PASS { 1 } else { classes[quarter(place)][place >> 1 & 0xfc0 | place & 63] };
        let local = |place: usize| Point::new(place as i32 & (FIELD - 1), (place >> 7) as i32);
        let here = position.here - origin;
        let (mut place, mut class) = ((here.y * FIELD + here.x) as usize, position.class);
        let mut at_edge = false;
        for _ in path.len()..length {
            let row = (!ALL_PASS).then(|| self.verdicts.row(self.plan, if reads_class { class } else { 1 }));
            let verdict = |place: usize| row.map_or(Verdict::Pass, |row| row.of(class_at(place)));
            let is_hopeful =
                |place: usize| (open[place >> 6 & 255] >> (place & 63) & 1 == 1) & (verdict(place) != Verdict::Fail);
            let target = |next: &Move| place.wrapping_add_signed((next.leap.y * FIELD + next.leap.x) as isize);

            let order = self.orders[quarter(place)];
            let mut moves = order.moves.iter();
            let Some(first) = moves.find(|next| is_hopeful(target(next))) else { break };
            let mut best = target(first);
            if !order.holds_at(local(place)) {
                // The lowest of the tier wins if it passes; if it must be asked, the walker takes over.
                let number = |place: usize| self.board.number(origin + local(place));
                let mut lowest = number(best);
                for rival in moves.take_while(|next| next.tier == first.tier).map(target) {
                    let number = number(rival);
                    (best, lowest) =
                        select_unpredictable(is_hopeful(rival) & (number < lowest), (rival, number), (best, lowest));
                }
            }
            if verdict(best) != Verdict::Pass {
                break;
            }
            (place, class) = (best, class_at(best));
            open[place >> 6 & 255] ^= 1 << (place & 63);
            let at = local(place);
            path.push(origin + at);
            if (at.x - reach) as u32 >= inner || (at.y - reach) as u32 >= inner {
                at_edge = true;
                break;
            }
        }
        position.class = class;
        at_edge
    }
}
