//! Follows rays to their first squares that pass.
//!
//! A ray may hold no such square. So all go on together, ever further, and a ray is dropped once bounds show that the
//! rest of it cannot pass `where`, or cannot beat the best square so far.

use super::ONLY_TIER;
use crate::base::arith::ratio::Ratio;
use crate::board::{LAST_SHELL, Point};
use crate::engine::selector::CandidateSelector;
use crate::expr::{Expr, Var};
use crate::recipe::{Tie, WalkRule};
use std::ops::RangeInclusive;

/// The number of squares that each ray is followed before bounds are first used to prune it. Most rays end sooner.
const FIRST_STRETCH: u64 = 32;

/// The most squares that a ray is followed once a catalogued walk is past its known last step. Rays are followed then
/// only to find the squares that block them.
const LENGTH_AT_A_KNOWN_END: u64 = 1000;

/// The largest |x| or |y| to which a ray is followed. Up to here, the squares' numbers do not overflow.
const FURTHEST_LOOK: i64 = LAST_SHELL + LAST_SHELL / 50;

/// Variables that are constant during a step, and that are fixed at their current values when the rest of a ray is
/// bounded.
const OF_THE_STEP: [Var; 7] = [Var::Cur, Var::CurX, Var::CurY, Var::PrevDx, Var::PrevDy, Var::Step, Var::Walker];

/// The search for the first passing square along each of a piece's rays.
pub struct RaySearch {
    search_limit: u64,
    last_step: Option<u64>,
    /// The expressions by which candidates are compared: the `rank` keys, and then the square's number if that breaks
    /// ties.
    keys: Vec<Expr>,
    /// The squares that blocked rays in the last search, because they were used up or just off the board.
    pub closed_ends: Vec<Point>,
    /// The number of rays that were still unfinished when the last search ended, and that could contain the winner.
    pub open_count: u64,
}

/// A ray from the walker, with `tip` as the furthest square examined so far.
struct Ray {
    direction: Point,
    tip: Point,
}

/// Returns the most squares to follow along each ray, when `search_limit` is shared among `rays` rays.
pub fn ray_length(search_limit: u64, rays: usize) -> u64 {
    search_limit.div_ceil(rays.max(1) as u64)
}

impl RaySearch {
    pub fn new(rule: &WalkRule) -> Self {
        let mut keys = rule.rank.clone();
        if rule.tie == Tie::Lowest {
            keys.push(Expr::Var(Var::N));
        }
        Self {
            search_limit: rule.core.search_limit,
            last_step: rule.core.last_step,
            keys,
            closed_ends: Vec::new(),
            open_count: 0,
        }
    }

    pub fn search(&mut self, selector: &mut CandidateSelector, directions: &[Point]) {
        let is_past_the_end = self.last_step.is_some_and(|last| selector.step_vars()[Var::Step] as u64 > last);
        let max_length =
            if is_past_the_end { LENGTH_AT_A_KNOWN_END } else { ray_length(self.search_limit, directions.len()) };
        self.closed_ends.clear();
        let mut rays: Vec<Ray> = directions.iter().map(|&direction| Ray { direction, tip: selector.here() }).collect();
        let mut length = 0;
        while !rays.is_empty() && length < max_length {
            let stretch = length.max(FIRST_STRETCH).min(max_length - length);
            length += stretch;
            rays.retain_mut(|ray| self.follow(ray, stretch, selector));
            if !rays.is_empty() {
                self.keep_hopeful(&mut rays, selector);
            }
        }
        self.open_count = rays.len() as u64;
    }

    /// Follows `ray` for up to `squares` more squares, offering each open one to `selector`. Returns false if the ray
    /// ends at a square that passes, gives an error or is closed, or if the budget runs out. A closed square is added
    /// to `closed_ends`.
    fn follow(&mut self, ray: &mut Ray, squares: u64, selector: &mut CandidateSelector) -> bool {
        for _ in 0..squares {
            let next = ray.tip + ray.direction;
            if i64::from(next.reach()) > FURTHEST_LOOK {
                break;
            }
            ray.tip = next;
            let Some(class) = selector.grid().peek(next) else {
                self.closed_ends.push(next);
                return false;
            };
            if selector.consider(next, class, ONLY_TIER) || !selector.spend(1) {
                return false;
            }
        }
        true
    }

    fn keep_hopeful(&self, rays: &mut Vec<Ray>, selector: &mut CandidateSelector) {
        let best = selector.winner();
        if best.is_some_and(|best| best.failure.is_some()) {
            return rays.clear();
        }
        let keys_of = |square| self.keys.iter().map(|key| selector.value_of(key, square)).collect::<Vec<_>>();
        let best_keys = best.map(|best| best.point).map(keys_of);
        let filter = &selector.plan().as_written.filter;
        rays.retain(|ray| {
            let ranges = ray.ranges_of_the_rest(selector);
            let least_keys = self.keys.iter().map(|key| Some(Ratio::from(key.least_given(&ranges))));
            let is_beaten = best_keys.as_ref().is_some_and(|best_keys| least_keys.gt(best_keys.iter().copied()));
            let must_fail = filter.as_ref().is_some_and(|filter| filter.truth_given(&ranges) == Some(false));
            !is_beaten && !must_fail
        });
    }
}

impl Ray {
    /// Returns ranges that bound variables such as `x`, `y` and `n` on the rest of the ray, from its tip onwards.
    fn ranges_of_the_rest(&self, selector: &CandidateSelector) -> Vec<(Expr, RangeInclusive<i64>)> {
        let onwards = |from: i32, way: i32| match way.signum() {
            1 => i64::from(from)..=2 * FURTHEST_LOOK,
            -1 => -2 * FURTHEST_LOOK..=i64::from(from),
            _ => i64::from(from)..=i64::from(from),
        };
        let leap = self.tip - selector.here();
        let mut ranges = vec![
            (Var::X, onwards(self.tip.x, self.direction.x)),
            (Var::Y, onwards(self.tip.y, self.direction.y)),
            (Var::Dx, onwards(leap.x, self.direction.x)),
            (Var::Dy, onwards(leap.y, self.direction.y)),
        ];
        // Along a line, the shells never fall again once they have begun to rise.
        let numbering = selector.board().numbering;
        let shell = numbering.shell(self.tip);
        if shell > numbering.shell(self.tip - self.direction) {
            ranges.push((Var::N, numbering.shell_start(shell)..=i64::MAX));
        }
        let vars = selector.step_vars();
        ranges.extend(OF_THE_STEP.map(|var| (var, vars[var]..=vars[var])));
        ranges.into_iter().map(|(var, range)| (Expr::Var(var), range)).collect()
    }
}
