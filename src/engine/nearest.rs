//! Finds the nearest squares that pass: move by move close by, then a row at a time, then by blocks.

use super::blocks::BlockSearch;
use super::classify::set_bits;
use super::judge::Judge;
use super::sprint::Move;
use crate::board::{Bounds, Point, Shape};

/// The squared distance up to which the moves are listed.
const CLOSE: u64 = 8;

/// The outer squared distances of the rings that are scanned by rows. The last fits in one word.
const RINGS: [u64; 6] = [20, 45, 100, 200, 400, 700];
const ROWS: i32 = 31;

pub struct Nearest {
    pub close: Vec<Move>,
    rings: Vec<Ring>,
    blocks: BlockSearch,
    /// The greatest squared distance to search.
    limit: u64,
}

struct Ring {
    outer: u64,
    /// Each row's dy, its least squared distance, and its squares from dx = -32 on; nearest row first.
    rows: Vec<(i32, u64, u64)>,
}

impl Nearest {
    pub fn new(shape: Shape, search_limit: u64) -> Self {
        let limit = (search_limit as f64 / std::f64::consts::PI) as u64;
        let around = Bounds::at(Point::ORIGIN).widened(3).points();
        let close = around.map(|leap| Move::new(leap, shape.length_squared(leap) as u32));
        let mut close: Vec<Move> = close.filter(|next| (1..=CLOSE).contains(&next.tier.into())).collect();
        close.sort_by_key(|next| next.tier);
        let inners = std::iter::once(CLOSE).chain(RINGS);
        let rings =
            inners.zip(RINGS).filter(|&(_, outer)| outer <= limit).map(|(inner, outer)| Ring::new(shape, inner, outer));
        Self { close, rings: rings.collect(), blocks: BlockSearch::default(), limit }
    }

    pub fn search(&mut self, judge: &mut Judge) {
        for next in &self.close {
            if u64::from(next.tier) > judge.best_tier {
                return;
            }
            let point = judge.here + next.leap;
            if let Some(class) = judge.grid.open_class(point) {
                judge.consider(point, class, next.tier.into());
            }
        }
        let mut searched = CLOSE;
        // Where classes decide, the blocks' summaries skip far more than rows of open squares can.
        let by_class = judge.plan.is_tabular && judge.plan.residual.filter.is_some();
        for ring in self.rings.iter().take(if by_class { 1 } else { RINGS.len() }) {
            if judge.best_tier <= searched {
                return;
            }
            ring.search(judge);
            searched = ring.outer;
        }
        if judge.best_tier > searched {
            self.blocks.search(judge, searched + 1..=self.limit, by_class);
        }
    }
}

impl Ring {
    fn new(shape: Shape, inner: u64, outer: u64) -> Self {
        let row = |dy: i32| {
            let distance = |dx: i32| shape.length_squared(Point::new(dx, dy));
            let squares = || (-ROWS..=ROWS).filter(|&dx| (inner + 1..=outer).contains(&distance(dx)));
            Some((dy, squares().map(distance).min()?, squares().fold(0, |mask, dx| mask | 1 << (dx + 32))))
        };
        let mut rows: Vec<_> = (-ROWS..=ROWS).filter_map(row).collect();
        rows.sort_by_key(|&(dy, least, _)| (least, dy.abs()));
        Self { outer, rows }
    }

    fn search(&self, judge: &mut Judge) {
        let (here, shape) = (judge.here, judge.grid.board.shape);
        let left = here.x - 32;
        for &(dy, least, mask) in &self.rows {
            if least > judge.best_tier {
                break;
            }
            let y = here.y + dy;
            let mut word = |x: i32| {
                let id = judge.grid.find(Point::new(x, y).tile());
                u128::from(judge.grid.tiles[id].open[(y & 63) as usize])
            };
            let open = ((word(left + 64) << 64 | word(left)) >> (left & 63)) as u64;
            for bit in set_bits(open & mask) {
                let point = Point::new(left + bit as i32, y);
                let distance = shape.length_squared(point - here);
                if distance <= judge.best_tier
                    && let Some(class) = judge.grid.open_class(point)
                {
                    judge.consider(point, class, distance);
                }
            }
        }
    }
}
