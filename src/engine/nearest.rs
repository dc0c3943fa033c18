//! Finds the nearest squares that pass: move by move close by, then a row at a time, then by tiles.

use super::far;
use super::judge::Judge;
use super::orders::Move;
use super::window::Window;
use crate::arith::set_bits;
use crate::board::{Bounds, Point, Shape};
use multiversion::multiversion;

/// The squared distance up to which the moves are listed. On any board they fit in a window.
const CLOSE: u64 = 10;

/// The first moves of the list, which settle most steps and so are screened apart.
const ADJACENT: u64 = 0xff;

/// The outer squared distances of the rings that come next. The last is one word across.
const RINGS: [u64; 6] = [30, 64, 128, 256, 450, 700];

pub struct Nearest {
    pub close: Vec<Move>,
    window: Window,
    rings: Vec<Ring>,
    /// The greatest squared distance to search.
    limit: u64,
}

struct Ring {
    outer: u64,
    moves: Vec<Move>,
    /// Each row's dy, its least squared distance, and its squares from dx = -32 on; nearest row first.
    rows: Vec<(i32, u64, u64)>,
}

impl Nearest {
    pub fn new(shape: Shape, search_limit: u64) -> Self {
        let limit = (search_limit as f64 / std::f64::consts::PI) as u64;
        let close = moves_between(shape, 0, CLOSE);
        let inners = std::iter::once(CLOSE).chain(RINGS);
        let rings =
            inners.zip(RINGS).filter(|&(_, outer)| outer <= limit).map(|(inner, outer)| Ring::new(shape, inner, outer));
        Self {
            window: Window::new(close.iter().map(|next| next.leap)).expect("the close moves fit"),
            close,
            rings: rings.collect(),
            limit,
        }
    }

    pub fn search(&self, judge: &mut Judge) {
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
        fn tuned(nearest: &Nearest, judge: &mut Judge) {
            nearest.search_outwards(judge);
        }
        tuned(self, judge);
    }

    #[inline(always)]
    fn search_outwards(&self, judge: &mut Judge) {
        // Where few classes can pass, the tiles' planes skip far more than rows of open squares can.
        if judge.verdicts.pattern(&judge.plan, judge.row).is_narrow() {
            return far::search(judge, 1..=self.limit);
        }
        let open = self.window.open(&mut judge.grid, judge.here);
        for part in [ADJACENT, !ADJACENT] {
            consider_in_order(judge, &self.close, open & part);
        }
        let mut searched = CLOSE;
        for ring in &self.rings {
            if judge.best_tier <= searched {
                return;
            }
            if judge.plan.is_tabular {
                ring.search_by_rows(judge)
            } else {
                ring.search_in_order(judge)
            }
            searched = ring.outer;
        }
        if judge.best_tier > searched {
            far::search(judge, searched + 1..=self.limit);
        }
    }
}

impl Ring {
    fn new(shape: Shape, inner: u64, outer: u64) -> Self {
        let moves = moves_between(shape, inner, outer);
        let mut rows: Vec<(i32, u64, u64)> = Vec::new();
        for Move { leap, tier } in &moves {
            let bit = 1 << (leap.x + 32);
            match rows.iter_mut().find(|row| row.0 == leap.y) {
                Some(row) => row.2 |= bit,
                None => rows.push((leap.y, (*tier).into(), bit)),
            }
        }
        Self { outer, moves, rows }
    }

    /// Where a test is cheap: a row at a time, though that tests some squares in vain.
    #[inline(always)]
    fn search_by_rows(&self, judge: &mut Judge) {
        let (here, shape) = (judge.here, judge.grid.board.shape);
        for &(dy, least, mask) in &self.rows {
            if least > judge.best_tier {
                break;
            }
            for bit in set_bits(open_in_row(judge, dy) & mask) {
                let leap = Point::new(bit as i32 - 32, dy);
                if shape.length_squared(leap) <= judge.best_tier {
                    judge.consider_open(here + leap, shape.length_squared(leap));
                }
            }
        }
    }

    /// Where a test is dear: strictly by distance.
    #[inline(always)]
    fn search_in_order(&self, judge: &mut Judge) {
        let mut rows = [0; 64];
        for &(dy, ..) in &self.rows {
            rows[(dy & 63) as usize] = open_in_row(judge, dy);
        }
        for moves in self.moves.chunks(64) {
            let is_open = |next: &Move| rows[(next.leap.y & 63) as usize] >> ((next.leap.x + 32) & 63) & 1;
            if u64::from(moves[0].tier) > judge.best_tier {
                return;
            }
            consider_in_order(judge, moves, moves.iter().rev().fold(0, |open, next| open << 1 | is_open(next)));
        }
    }
}

/// Tests the moves whose bits are set in `open`.
#[inline(always)]
fn consider_in_order(judge: &mut Judge, moves: &[Move], open: u64) {
    if set_bits(open).next().is_none_or(|first| u64::from(moves[first].tier) > judge.best_tier) {
        return;
    }
    let open = judge.screen(open, |place| judge.here + moves[place].leap);
    for next in set_bits(open).map(|place| moves[place]) {
        if u64::from(next.tier) > judge.best_tier {
            return;
        }
        judge.consider_open(judge.here + next.leap, next.tier.into());
    }
}

/// The open squares from dx = -32 on.
#[inline(always)]
fn open_in_row(judge: &mut Judge, dy: i32) -> u64 {
    let left = judge.here + Point::new(-32, dy);
    let mut word = |square: Point| {
        let id = judge.grid.find(square.tile());
        u128::from(judge.grid.tiles[id].open[(square.y & 63) as usize])
    };
    ((word(left + Point::new(64, 0)) << 64 | word(left)) >> (left.x & 63)) as u64
}

/// The moves whose squared length is over `inner` and at most `outer`, shortest first.
fn moves_between(shape: Shape, inner: u64, outer: u64) -> Vec<Move> {
    let around = Bounds::at(Point::ORIGIN).widened((outer * 4 / 3).isqrt() as i32).points();
    let moves = around.map(|leap| Move { leap, tier: shape.length_squared(leap) as u32 });
    let mut moves: Vec<Move> = moves.filter(|next| (inner + 1..=outer).contains(&next.tier.into())).collect();
    moves.sort_by_key(|next| next.tier);
    moves
}
