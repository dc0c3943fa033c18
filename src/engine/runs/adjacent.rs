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
pub struct AdjacentMoves {
    fours: [Four; 2],
    /// The number of columns at each side of the tile in which these moves cannot be used.
    margin: usize,
}

impl AdjacentMoves {
    /// Takes the leading moves of `moves` that go to adjacent squares. Their order must hold throughout the tile, apart
    /// from corners of width `corner_size`. Returns `None` if the first move is longer, or if the corners meet.
    pub fn new(moves: &[Move], corner_size: usize) -> Option<Self> {
        let mut fours = [[MIDDLE; _]; _];
        let leaps = moves.iter().map(|next| next.leap).take_while(|leap| leap.reach() == 1);
        for (index, leap) in fours.as_flattened_mut().iter_mut().zip(leaps) {
            *index = MIDDLE.wrapping_add_signed((leap.y * TILE_SIDE + leap.x) as isize);
        }
        (fours[0][0] != MIDDLE && 2 * corner_size < SIDE).then_some(Self { fours, margin: corner_size.max(1) })
    }
}

/// Loads one column of `classes` into the CPU cache. A walker that moves vertically needs a new cache line for each
/// row, and fetching them together takes little longer than fetching one.
#[inline(always)]
fn preload_column(classes: &[Class; TILE_CELLS], column: usize) {
    black_box(classes.as_chunks::<SIDE>().0.iter().fold(0, |all, row| all | row[column]));
}

/// Makes steps to adjacent squares within `tile`, closing each square and writing it to `batch`, and returns how many
/// it made. Stops when `batch` is full, near the tile's edge, or when no adjacent square is certain to win.
///
/// Of `position`, only the class is updated.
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
    let mut fours = moves.fours;
    fours.as_flattened_mut().iter_mut().for_each(|index| *index = (*index).min(2 * MIDDLE));
    let [best_four, next_four] = fours;
    let corner = position.here.tile().corner();
    let mut here = position.here.cell().index();
    let mut current = position.class;
    let columns = moves.margin..SIDE - moves.margin;
    let mut count = 0;
    while count < batch.len() && columns.contains(&(here % SIDE)) {
        let first = here.wrapping_sub(MIDDLE);
        let Some(around) = classes.get_mut(first..).and_then(<[Class]>::first_chunk_mut) else { break };
        let row = verdicts.row(current);
        let mut best = first_hopeful(best_four, around, row);
        if best.verdict == Verdict::Fail {
            best = first_hopeful(next_four, around, row);
        }
        let Choice { index, class, verdict: Verdict::Pass } = best else { break };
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

/// A move to an adjacent square, with that square's class and the verdict on it.
#[derive(Clone, Copy)]
struct Choice {
    /// The square's index in [`Surroundings`].
    index: usize,
    class: Class,
    verdict: Verdict,
}

impl Choice {
    /// Returns this choice unless it is certain to fail, and otherwise `other`. It does not branch.
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        let fails = self.verdict == Verdict::Fail;
        Self {
            index: select_unpredictable(fails, other.index, self.index),
            class: select_unpredictable(fails, other.class, self.class),
            verdict: select_unpredictable(fails, other.verdict, self.verdict),
        }
    }
}

/// Returns the first of four moves that is not certain to fail, or the last move if they all fail.
#[inline(always)]
fn first_hopeful(moves: Four, around: &Surroundings, row: &VerdictRow) -> Choice {
    let choice = |index: usize| Choice { index, class: around[index], verdict: row.get(around[index]) };
    // The two pairs do not depend on each other, so the processor decides both at once.
    let first_pair = choice(moves[0]).or(choice(moves[1]));
    let second_pair = choice(moves[2]).or(choice(moves[3]));
    first_pair.or(second_pair)
}
