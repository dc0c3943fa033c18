//! Finds the nearest squares that pass: move by move close by, then a row at a time, then by blocks.

use super::blocks::{self, BlockSearch};
use super::classify::set_bits;
use super::judge::Judge;
use super::orders::Move;
use super::window::{self, Window};
use crate::board::{Bounds, Point, Shape};

/// The squared distance up to which the moves are listed. On any board they fit in a window.
const CLOSE: u64 = 12;

/// The outer squared distances of the rings that are scanned by rows. The last fits in one word.
const RINGS: [u64; 6] = [30, 64, 128, 256, 450, 700];
const ROWS: i32 = 31;

pub struct Nearest {
    pub close: Vec<Move>,
    window: Option<Window>,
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
        let around = Bounds::at(Point::ORIGIN).widened(window::REACH).points();
        let close = around.map(|leap| Move { leap, tier: shape.length_squared(leap) as u32 });
        let mut close: Vec<Move> = close.filter(|next| (1..=CLOSE).contains(&next.tier.into())).collect();
        close.sort_by_key(|next| next.tier);
        let inners = std::iter::once(CLOSE).chain(RINGS);
        let rings =
            inners.zip(RINGS).filter(|&(_, outer)| outer <= limit).map(|(inner, outer)| Ring::new(shape, inner, outer));
        Self {
            window: Window::new(close.iter().map(|next| next.leap)),
            close,
            rings: rings.collect(),
            blocks: BlockSearch::default(),
            limit,
        }
    }

    #[inline(never)]
    pub fn search(&mut self, judge: &mut Judge) {
        // Where few classes can pass, the tiles' summaries skip far more than rows of open squares can.
        if blocks::goes_by_summary(judge) {
            return self.blocks.search(judge, 1..=self.limit);
        }
        let open = self.window.as_ref().map_or(0, |window| window.open(&mut judge.grid, judge.here));
        for next in set_bits(open).map(|place| self.close[place]) {
            if u64::from(next.tier) > judge.best_tier {
                return;
            }
            judge.consider_open(judge.here + next.leap, next.tier.into());
        }
        let mut searched = CLOSE;
        for ring in &self.rings {
            if judge.best_tier <= searched {
                return;
            }
            ring.search(judge);
            searched = ring.outer;
        }
        if judge.best_tier > searched {
            self.blocks.search(judge, searched + 1..=self.limit);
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
                if distance <= judge.best_tier {
                    judge.consider_open(point, distance);
                }
            }
        }
    }
}
