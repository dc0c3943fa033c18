//! A fast loop for steps to adjacent squares within one tile, under a `where` that only compares classes.
//!
//! A square that is taken gets the class [`CLOSED`], which always fails, so the classes alone choose a step. Whether a
//! square passes is unpredictable, so four are tried at a time, without a branch.

use super::move_order::Move;
use crate::board::{Point, TILE_CELLS, TILE_SIDE};
use crate::engine::grid::Tile;
use crate::engine::plan::{CLOSED, Class};
use crate::engine::selector::Position;
use crate::engine::verdicts::{Verdict, VerdictRow, VerdictTable};
use std::hint::{black_box, select_unpredictable};

const SIDE: usize = TILE_SIDE as usize;

/// The slice of a tile's classes that runs from a square's lower left neighbour to its upper right one. The square's
/// own class is at index [`MIDDLE`].
type Surroundings = [Class; 2 * MIDDLE + 1];
const MIDDLE: usize = SIDE + 1;

/// Four moves, best first, as indices into [`Surroundings`]. An unused entry is [`MIDDLE`], which stays on the same
/// square.
type Four = [usize; 4];

/// The leading moves of a move order that go to adjacent squares, as two groups of four.
#[derive(Clone, Copy)]
pub struct AdjacentMoves([Four; 2]);

impl AdjacentMoves {
    /// Takes the leading moves of `moves` that go to adjacent squares. Returns `None` if the first move is longer.
    pub fn new(moves: &[Move]) -> Option<Self> {
        let mut fours = [[MIDDLE; _]; _];
        let leaps = moves.iter().map(|next| next.leap).take_while(|leap| leap.reach() == 1);
        for (index, leap) in fours.as_flattened_mut().iter_mut().zip(leaps) {
            *index = MIDDLE.wrapping_add_signed((leap.y * TILE_SIDE + leap.x) as isize);
        }
        (fours[0][0] != MIDDLE).then_some(Self(fours))
    }
}

/// Loads one column of `classes` into the CPU cache. A walker that moves vertically needs a new cache line for each
/// row, and fetching them together takes little longer than fetching one.
#[inline(always)]
fn preload_column(classes: &[Class; TILE_CELLS], column: usize) {
    black_box(classes.as_chunks::<SIDE>().0.iter().fold(0, |all, row| all | row[column]));
}

/// Makes steps within `tile`, writing their squares to `batch`, and returns how many it made. Stops at the tile's edge,
/// or when no adjacent square is certain to win.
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
    // Clamping here lets the compiler omit the bounds checks in the loop.
    let mut fours = moves.0;
    fours.as_flattened_mut().iter_mut().for_each(|index| *index = (*index).min(2 * MIDDLE));
    let [best_four, next_four] = fours;
    let corner = position.here.tile().corner();
    let mut here = position.here.cell().index();
    let mut current = position.class;
    let mut count = 0;
    while count < batch.len() && (1..SIDE - 1).contains(&(here % SIDE)) {
        let first = here.wrapping_sub(MIDDLE);
        let Some(around) = classes.get_mut(first..).and_then(<[Class]>::first_chunk_mut) else { break };
        let row = verdicts.row(current);
        let (mut index, mut class) = first_hopeful(best_four, around, row);
        if row.get(class) != Verdict::Pass {
            if row.get(class) == Verdict::Fail {
                (index, class) = first_hopeful(next_four, around, row);
            }
            if row.get(class) != Verdict::Pass {
                break;
            }
        }
        around[index] = CLOSED;
        here = first + index;
        current = class;
        let in_tile = Point::new((here % SIDE) as i32, (here / SIDE) as i32);
        in_tile.cell().clear(&mut tile.open);
        batch[count] = corner + in_tile;
        count += 1;
    }
    position.class = current;
    count
}

/// Returns the index in `around` and the class of the first of four moves that is not certain to fail, or of the last
/// move if they all fail.
#[inline(always)]
fn first_hopeful([others @ .., last]: Four, around: &Surroundings, row: &VerdictRow) -> (usize, Class) {
    let mut best = last;
    let mut best_class = around[last];
    for index in others.into_iter().rev() {
        let is_hopeful = row.get(around[index]) != Verdict::Fail;
        best = select_unpredictable(is_hopeful, index, best);
        best_class = select_unpredictable(is_hopeful, around[index], best_class);
    }
    (best, best_class)
}
