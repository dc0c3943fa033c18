//! Runs of steps that mostly go to an adjacent square, under a `where` that compares classes.
//!
//! A square that is taken gets the class [`CLOSED`], which always fails, so the classes alone choose a step. Whether
//! one passes is as good as random, so four are tried at a time, without a branch.

use super::grid::Grid;
use super::move_order::{Move, MoveOrders};
use super::plan::{CLOSED, Class};
use super::selector::Position;
use super::verdicts::{Verdict, VerdictRow, VerdictTable};
use crate::board::{Point, TILE_CELLS, TILE_SIDE, TileBits};
use multiversion::multiversion;
use std::hint::{black_box, select_unpredictable};

const SIDE: usize = TILE_SIDE as usize;

/// The classes of a tile from a square's lower left neighbour to its upper right one. Its own is at [`MIDDLE`].
type Surroundings = [Class; 2 * MIDDLE + 1];
const MIDDLE: usize = SIDE + 1;

/// Four moves, best first, as places in the [`Surroundings`]. One that is spare goes nowhere.
type Four = [usize; 4];

/// The first moves of an order, as far as they go to adjacent squares.
#[derive(Clone, Copy)]
pub struct AdjacentMoves([Four; 2]);

impl AdjacentMoves {
    /// `None` if the first move is longer.
    pub fn new(moves: &[Move]) -> Option<Self> {
        let mut fours = [[MIDDLE; _]; _];
        let leaps = moves.iter().map(|next| next.leap).take_while(|leap| leap.reach() == 1);
        for (place, leap) in fours.as_flattened_mut().iter_mut().zip(leaps) {
            *place = MIDDLE.wrapping_add_signed((leap.y * TILE_SIDE + leap.x) as isize);
        }
        (fours[0][0] != MIDDLE).then_some(Self(fours))
    }
}

/// Appends steps until `path` has `length`, or the next is not so simple. Returns whether that is just because of the
/// tile, so that a more general run may make it.
#[multiversion(targets("x86_64+bmi1+bmi2"))]
pub fn run(
    grid: &mut Grid,
    orders: &mut MoveOrders,
    verdicts: &mut VerdictTable,
    position: &mut Position,
    path: &mut Vec<Point>,
    length: usize,
) -> bool {
    let mut batch = [Point::ORIGIN; 2 * SIDE];
    while path.len() < length {
        let tile = position.here.tile();
        let id = grid.find(tile);
        let place = orders.place_for(grid, tile, id);
        let order = orders.get(place);
        let stored = &mut grid.tiles[id];
        let (Some(moves), Some(classes)) = (order.adjacent, stored.classes.as_deref_mut()) else { return true };

        if position.before.tile().y != tile.y {
            preload_column(classes, position.here.cell().column());
        }
        let room = batch.len().min(length - path.len());
        let count = Interior { open: &mut stored.open, classes, moves }.run(verdicts, position, &mut batch[..room]);
        if count > 0 {
            path.extend_from_slice(&batch[..count]);
            if stored.open[position.here.cell().row()] == 0 {
                grid.drop_if_full(tile, id);
            }
        }
        if path.len() < length {
            let row = verdicts.row(position.class);
            let Some((square, class)) = any_short_step(grid, &order.moves, position.here, row) else { return false };
            grid.close(square);
            position.move_to(square, class);
            path.push(square);
        }
    }
    false
}

/// A walker that goes up or down a tile finds each row in another line of the cache. Fetched together, those take
/// little longer than one.
#[inline(always)]
fn preload_column(classes: &[Class; TILE_CELLS], column: usize) {
    black_box(classes.as_chunks::<SIDE>().0.iter().fold(0, |all, row| all | row[column]));
}

/// It may be longer, or leave the tile. `None` if no move surely wins.
#[inline(always)]
fn any_short_step(grid: &mut Grid, moves: &[Move], here: Point, row: &VerdictRow) -> Option<(Point, Class)> {
    for square in moves.iter().map(|next| here + next.leap) {
        let class = grid.open_class(square).unwrap_or(CLOSED);
        match row.of(class) {
            Verdict::Fail => {}
            Verdict::Pass => return Some((square, class)),
            Verdict::Evaluate => return None,
        }
    }
    None
}

/// A tile, for steps from squares that are not on its edge.
struct Interior<'a> {
    open: &'a mut TileBits,
    classes: &'a mut [Class; TILE_CELLS],
    moves: AdjacentMoves,
}

impl Interior<'_> {
    /// Returns how much of `batch` it has filled with steps.
    #[inline(always)]
    fn run(self, verdicts: &mut VerdictTable, position: &mut Position, batch: &mut [Point]) -> usize {
        // Clamped here, so that the loop needs no checks of its own.
        let [best_four, next_four] = self.moves.0.map(|four| four.map(|place| place.min(2 * MIDDLE)));
        let corner = position.here.tile().corner();
        let mut here = position.here.cell().index();
        let mut current = position.class;
        let mut count = 0;
        while count < batch.len() && (1..SIDE - 1).contains(&(here % SIDE)) {
            let first = here.wrapping_sub(MIDDLE);
            let Some(around) = self.classes.get_mut(first..).and_then(<[Class]>::first_chunk_mut) else { break };
            let row = verdicts.row(current);
            let (mut place, mut class) = first_hopeful(best_four, around, row);
            if row.of(class) != Verdict::Pass {
                if row.of(class) == Verdict::Fail {
                    (place, class) = first_hopeful(next_four, around, row);
                }
                if row.of(class) != Verdict::Pass {
                    break;
                }
            }
            around[place] = CLOSED;
            let next = first + place;
            let in_tile = Point::new((next % SIDE) as i32, (next / SIDE) as i32);
            // Other runs close squares without marking them.
            if in_tile.cell().is_set(self.open) {
                in_tile.cell().clear(self.open);
                batch[count] = corner + in_tile;
                count += 1;
                here = next;
                current = class;
            }
        }
        position.pass_along(&batch[..count]);
        position.class = current;
        count
    }
}

/// The place and the class of the first that does not surely fail, or else of the last.
#[inline(always)]
fn first_hopeful([others @ .., last]: Four, around: &Surroundings, row: &VerdictRow) -> (usize, Class) {
    let mut best = last;
    let mut best_class = around[last];
    for place in others.into_iter().rev() {
        let is_hopeful = row.of(around[place]) != Verdict::Fail;
        best = select_unpredictable(is_hopeful, place, best);
        best_class = select_unpredictable(is_hopeful, around[place], best_class);
    }
    (best, best_class)
}
