//! Steps to adjacent squares within one tile, under a `where` that compares classes.
//!
//! A square that is taken gets the class [`CLOSED`], which always fails, so the classes alone choose a step. Whether
//! one passes is as good as random, so four are tried at a time, without a branch.

use super::move_order::Move;
use crate::board::{Point, TILE_CELLS, TILE_SIDE};
use crate::engine::grid::Tile;
use crate::engine::plan::{CLOSED, Class};
use crate::engine::selector::Position;
use crate::engine::verdicts::{Verdict, VerdictRow, VerdictTable};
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

/// A walker that goes up or down a tile finds each row in another line of the cache. Fetched together, those take
/// little longer than one.
#[inline(always)]
fn preload_column(classes: &[Class; TILE_CELLS], column: usize) {
    black_box(classes.as_chunks::<SIDE>().0.iter().fold(0, |all, row| all | row[column]));
}

/// Steps on from squares that are not on the tile's edge. Returns how much of `batch` it has filled.
#[inline(always)]
pub fn run(
    tile: &mut Tile,
    moves: AdjacentMoves,
    verdicts: &mut VerdictTable,
    position: &mut Position,
    batch: &mut [Point],
) -> usize {
    let Some(classes) = tile.classes.as_deref_mut() else { return 0 };
    if position.before.tile().y != position.here.tile().y {
        preload_column(classes, position.here.cell().column());
    }
    // Clamped here, so that the loop needs no checks of its own.
    let mut fours = moves.0;
    fours.as_flattened_mut().iter_mut().for_each(|place| *place = (*place).min(2 * MIDDLE));
    let [best_four, next_four] = fours;
    let corner = position.here.tile().corner();
    let mut here = position.here.cell().index();
    let mut current = position.class;
    let mut count = 0;
    while count < batch.len() && (1..SIDE - 1).contains(&(here % SIDE)) {
        let first = here.wrapping_sub(MIDDLE);
        let Some(around) = classes.get_mut(first..).and_then(<[Class]>::first_chunk_mut) else { break };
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
        here = first + place;
        current = class;
        let in_tile = Point::new((here % SIDE) as i32, (here / SIDE) as i32);
        in_tile.cell().clear(&mut tile.open);
        batch[count] = corner + in_tile;
        count += 1;
    }
    position.class = current;
    count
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
