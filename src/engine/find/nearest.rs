//! Finds the nearest squares that pass: move by move close by, then a row at a time, then by tiles.
//!
//! A candidate's tier is its squared distance.

use super::far;

use super::window::{MIDDLE_BIT, Window};
use crate::base::arith::set_bits;
use crate::board::{Bounds, Lattice, Point};
use crate::engine::move_table::MoveTable;
use crate::engine::runs::Move;
use crate::engine::selector::CandidateSelector;
use multiversion::multiversion;

/// The greatest squared length of the close moves, which are tried before the [`RINGS`]. On any board, they fit in a
/// [`MoveTable`].
const CLOSE: u64 = 10;

/// A mask of the eight shortest moves. They decide most steps, so they are prefiltered separately from the rest.
const ADJACENT_MOVES: u64 = 0xff;

/// The outer squared radii of the rings that are searched after the close moves. On hexagons, the last only just fits
/// in a [`Window`].
const RINGS: [u64; 6] = [30, 64, 128, 256, 420, 600];

/// The search for the passing square that is nearest the walker.
pub struct NearestSearch {
    pub close_moves: Vec<Move>,

    table: MoveTable,
    rings: Vec<Ring>,
    window: Window,
    /// The greatest squared distance to search.
    limit: u64,
}

struct Ring {
    outer: u64,
    /// The largest |y| of any move in the ring.
    reach: i32,
    moves: Vec<Move>,
    rows: Vec<RingRow>,
}

struct RingRow {
    dy: i32,

    squares: u64,
}

impl NearestSearch {
    pub fn new(lattice: Lattice, search_limit: u64) -> Self {
        let limit = (search_limit as f64 / std::f64::consts::PI) as u64;
        let close_moves = moves_between(lattice, 0, CLOSE);
        let radii = std::iter::once(CLOSE).chain(RINGS).zip(RINGS).filter(|&(_, outer)| outer <= limit);
        Self {
            table: MoveTable::new(close_moves.iter().map(|next| next.leap)).expect("the close moves fit"),

            close_moves,
            rings: radii.map(|(inner, outer)| Ring::new(lattice, inner, outer)).collect(),
            window: Window::new(),
            limit,
        }
    }

    pub fn search(&mut self, selector: &mut CandidateSelector) {
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
        fn tuned(search: &mut NearestSearch, selector: &mut CandidateSelector) {
            search.search_outwards(selector);
        }
        tuned(self, selector);
    }

    #[inline(always)]
    fn search_outwards(&mut self, selector: &mut CandidateSelector) {
        let pattern = selector.passing_pattern();
        if pattern.is_narrow() {
            return far::search(selector, 1..=self.limit);
        }
        self.window.centre_on(selector.here(), pattern);
        self.search_close_by(selector);
        let mut searched = CLOSE;
        for ring in &self.rings {
            if selector.best_tier() <= searched {
                return;
            }
            self.window.widen(selector.grid(), ring.reach);
            // Searching in order of distance is worthwhile only if it avoids expensive evaluations.
            if selector.sifts_by_columns() || selector.plan().is_tabular {
                ring.search_at_once(selector, &self.window)
            } else {
                ring.search_in_order(selector, &self.window)
            }
            searched = ring.outer;
        }
        if selector.best_tier() > searched {
            far::search(selector, searched + 1..=self.limit);
        }
    }

    #[inline(always)]
    fn search_close_by(&mut self, selector: &mut CandidateSelector) {
        let here = selector.here();
        let open = self.window.hopeful_moves(selector.grid(), &self.table);
        if selector.sifts_by_columns() {
            selector.add_to_batch(open, |index| here + self.table.leap(index));
            return selector.consider_batch();
        }
        for part in [ADJACENT_MOVES, !ADJACENT_MOVES] {
            consider_in_order(selector, &self.close_moves, open & part);
        }
    }
}

impl Ring {
    fn new(lattice: Lattice, inner: u64, outer: u64) -> Self {
        let moves = moves_between(lattice, inner, outer);
        let mut rows: Vec<RingRow> = Vec::new();
        for &Move { leap, .. } in &moves {
            let square = 1 << (leap.x + MIDDLE_BIT);
            match rows.iter_mut().find(|row| row.dy == leap.y) {
                Some(row) => row.squares |= square,
                None => rows.push(RingRow { dy: leap.y, squares: square }),
            }
        }
        let reach = rows.iter().map(|row| row.dy).max().unwrap_or(0);
        Self { outer, reach, moves, rows }
    }

    #[inline(always)]
    fn search_at_once(&self, selector: &mut CandidateSelector, window: &Window) {
        let here = selector.here();
        for row in &self.rows {
            let left = here + Point::new(-MIDDLE_BIT, row.dy);
            selector.add_to_batch(window.row(row.dy) & row.squares, |index| left + Point::new(index as i32, 0));
        }
        selector.consider_batch();
    }

    #[inline(always)]
    fn search_in_order(&self, selector: &mut CandidateSelector, window: &Window) {
        for moves in self.moves.chunks(u64::BITS as usize) {
            if u64::from(moves[0].tier) > selector.best_tier() {
                return;
            }
            let open = moves.iter().rev().fold(0, |open, next| open << 1 | window.bit(next.leap));
            consider_in_order(selector, moves, open);
        }
    }
}

/// Offers `selector` the squares reached by those of `moves` whose bits are set in `open`, in order, until the moves
/// are longer than the one to its best candidate. Skips the squares that lack a common factor that `where` requires.
#[inline(always)]
fn consider_in_order(selector: &mut CandidateSelector, moves: &[Move], open: u64) {
    if set_bits(open).next().is_none_or(|first| u64::from(moves[first].tier) > selector.best_tier()) {
        return;
    }
    let here = selector.here();
    let hopeful = selector.prefilter(open, |index| here + moves[index].leap);
    for Move { leap, tier } in set_bits(hopeful).map(|index| moves[index]) {
        if u64::from(tier) > selector.best_tier() {
            return;
        }
        selector.consider_if_open(here + leap, tier.into());
    }
}

/// Returns the moves whose squared length is greater than `inner` and at most `outer`, shortest first.
fn moves_between(lattice: Lattice, inner: u64, outer: u64) -> Vec<Move> {
    let around = Bounds::at(Point::ORIGIN).widened(lattice.reach_within(outer)).points();
    let moves = around.map(|leap| Move { leap, tier: lattice.length_squared(leap) as u32 });
    let mut moves: Vec<Move> = moves.filter(|next| (inner + 1..=outer).contains(&next.tier.into())).collect();
    moves.sort_by_key(|next| next.tier);
    moves
}
