//! The tuned path: runs of short steps where the first candidate that passes is the winner.
//!
//! That holds when there is no `rank`, `where` is a table that cannot fail, and the moves are tried in
//! the order of their numbers. Away from a board's seams that order is the same all over a tile.

use super::grid::{FULL, Tile};
use super::judge::{Judge, Position};
use super::plan::{Class, Plan};
use super::verdicts::{Verdict, Verdicts};
use crate::board::{Board, LAST_SHELL, Point, TILE};

/// With more moves than this, sorting them for each tile does not pay.
const MAX_MOVES: usize = 256;
const MAX_ORDERS: usize = 256;

/// The place in `orders` of the moves by tier alone, for tiles where no one order holds.
const UNSORTED: u16 = 0;

/// A move, and how good it is before the squares' numbers are compared.
#[derive(Clone, Copy, PartialEq)]
pub struct Move {
    pub leap: Point,
    pub tier: u32,
    /// What the move adds to a cell's index, away from the tile's edge.
    cells: i32,
}

impl Move {
    pub fn new(leap: Point, tier: u32) -> Self {
        Self { leap, tier, cells: leap.y * TILE + leap.x }
    }
}

pub struct Sprint {
    orders: Vec<Vec<Move>>,
    reach: i32,
    /// All ones if the verdicts depend on the class of the current square; else they are those of class 1.
    class_mask: Class,
}

impl Sprint {
    /// `moves` are sorted by tier.
    pub fn new(moves: &[Move], plan: &Plan) -> Option<Self> {
        let reach = moves.iter().map(|next| next.leap.reach()).max()?;
        let applies = plan.is_tabular && !plan.can_fail && plan.plain.rank.is_empty() && moves.len() <= MAX_MOVES;
        let class_mask = if plan.reads_current_class() { !0 } else { 0 };
        applies.then(|| Self { orders: vec![moves.to_vec()], reach, class_mask })
    }

    /// Appends steps to `path` until it has `length`, or until a step needs more thought.
    pub fn run(&mut self, judge: &mut Judge, position: &mut Position, path: &mut Vec<Point>, length: usize) {
        let (start, mut here, mut class) = (path.len(), position.here, position.class);
        while path.len() < length {
            let id = judge.grid.find(here.tile());
            let order = match judge.grid.tiles[id].order {
                Some(order) => order,
                // The walker gives up at the edge of the board.
                None if judge.grid.board.shape.shell(here) > LAST_SHELL - 1_000_000 => break,
                None if id == FULL => UNSORTED,
                None => *judge.grid.tiles[id].order.insert(self.order_for(judge.grid.board, here.tile())),
            };
            if order != UNSORTED && self.is_inside(here.cell()) {
                let (tile, before) = (&mut judge.grid.tiles[id], path.len());
                let mut run = Run { sprint: self, verdicts: &mut judge.verdicts, plan: &judge.plan, path, length };
                (here, class) = match tile.classes.is_some() {
                    true => run.inside::<true>(tile, order, here, class),
                    false => run.inside::<false>(tile, order, here, class),
                };
                judge.grid.drop_if_full(here.tile(), id);
                if path.len() == before {
                    break;
                }
            } else {
                let Some(next) = self.step_anywhere(judge, order, here, class) else { break };
                (here, class) = next;
                judge.grid.close(here);
                path.push(here);
            }
        }
        match path[start..] {
            [] => return,
            [_] => position.before = position.here,
            [.., before, _] => position.before = before,
        }
        (position.here, position.class) = (here, class);
        position.steps += (path.len() - start) as u64;
    }

    #[inline(always)]
    fn row_of(&self, class: Class) -> Class {
        class & self.class_mask | !self.class_mask & 1
    }

    /// Whether every move from the cell stays in its tile.
    #[inline(always)]
    fn is_inside(&self, cell: usize) -> bool {
        let inner = |at: usize| (at as i32 - self.reach) as u32;
        inner(cell & 63).max(inner(cell >> 6)) < (TILE - 2 * self.reach).max(0) as u32
    }

    #[inline(always)]
    fn step_anywhere(&self, judge: &mut Judge, order: u16, here: Point, class: Class) -> Option<(Point, Class)> {
        let (row, grid) = (judge.verdicts.row(&judge.plan, self.row_of(class)), &mut judge.grid);
        let (mut best, mut best_number, mut best_tier) = (None, i64::MAX, u32::MAX);
        for next in &self.orders[usize::from(order)] {
            if next.tier > best_tier {
                break;
            }
            let point = here + next.leap;
            let Some(class) = grid.open_class(point) else { continue };
            match row.of(class) {
                Verdict::Fail => {}
                Verdict::Ask => return None,
                Verdict::Pass if order != UNSORTED => return Some((point, class)),
                Verdict::Pass => {
                    let number = grid.board.number(point);
                    if number < best_number {
                        (best, best_number, best_tier) = (Some((point, class)), number, next.tier);
                    }
                }
            }
        }
        best
    }

    /// Within one sector the difference of two candidates' numbers is linear in the position, so an
    /// order that holds at the four corners of a tile holds everywhere in it.
    #[cold]
    fn order_for(&mut self, board: Board, tile: Point) -> u16 {
        let (shape, squares) = (board.shape, tile.squares());
        let sector = |corner| shape.contains(corner).then(|| shape.locate(corner).0);
        let sectors = squares.widened(self.reach).corners().map(sector);
        if !shape.has_quadratic_sectors() || sectors.iter().any(|&sector| sector.is_none() || sector != sectors[0]) {
            return UNSORTED;
        }
        let key = |from: Point, next: &Move| (next.tier, board.number(from + next.leap));
        let holds = |order: &Vec<Move>| {
            squares.corners().iter().all(|&corner| order.is_sorted_by_key(|next| key(corner, next)))
        };
        let mut order = self.orders[usize::from(UNSORTED)].clone();
        order.sort_by_cached_key(|next| key(squares.min, next));
        match self.orders.iter().skip(1).position(|known| *known == order) {
            _ if !holds(&order) => UNSORTED,
            Some(known) => known as u16 + 1,
            None if self.orders.len() == MAX_ORDERS => UNSORTED,
            None => {
                self.orders.push(order);
                self.orders.len() as u16 - 1
            }
        }
    }
}

struct Run<'a> {
    sprint: &'a Sprint,
    verdicts: &'a mut Verdicts,
    plan: &'a Plan,
    path: &'a mut Vec<Point>,
    length: usize,
}

impl Run<'_> {
    /// Steps about within one tile, and returns where that ends.
    #[inline(never)]
    fn inside<const HAS_CLASSES: bool>(
        &mut self,
        tile: &mut Tile,
        order: u16,
        mut here: Point,
        mut class: Class,
    ) -> (Point, Class) {
        let (sprint, mut cell) = (self.sprint, here.cell());
        let moves = &sprint.orders[usize::from(order)][..];
        if !HAS_CLASSES && self.verdicts.row(self.plan, sprint.row_of(class)).of(tile.uniform_class) != Verdict::Pass {
            return (here, class);
        }
        for _ in self.path.len()..self.length {
            let target = |next: &Move| cell.wrapping_add_signed(next.cells as isize);
            let next = if HAS_CLASSES {
                let row = self.verdicts.row(self.plan, sprint.row_of(class));
                let verdict = |next: &Move| row.of(tile.class(target(next)));
                let hopeful = moves.iter().find(|next| tile.is_open(target(next)) & (verdict(next) != Verdict::Fail));
                hopeful.filter(|next| verdict(next) == Verdict::Pass)
            } else {
                moves.iter().find(|next| tile.is_open(target(next)))
            };
            let Some(next) = next else { break };
            (cell, here) = (target(next), here + next.leap);
            class = if HAS_CLASSES { tile.class(cell) } else { tile.uniform_class };
            tile.close(cell);
            self.path.push(here);
            if !sprint.is_inside(cell) {
                break;
            }
        }
        (here, class)
    }
}
