//! The finders: each kind of move offers its candidates to the selector in its own way.

mod buckets;

mod far;
mod innermost;
mod lines;
mod lowest;
mod nearest;
mod quick;
mod rays;

mod window;

use super::failure::Failure;
use super::lowest::{LowestSearch, Unknown};
use super::move_table::MoveTable;
use super::plan::Plan;
use super::runs::Move;
use super::selector::{CandidateSelector, LOOKS_PER_EVALUATION, NO_TIER};
use crate::base::arith::set_bits;
use crate::board::Point;
use crate::expr::Fault;
use crate::recipe::{Leaper, Leaps, Moves, WalkRule};
use innermost::InnermostSearch;
use lines::LineSearch;
use lowest::Offers;
use nearest::NearestSearch;
pub use quick::QuickMoves;
use rays::RaySearch;
pub use rays::ray_length;

/// Leaps and rays have no tiers.
const ONLY_TIER: u64 = 0;

/// That of finding them, which for a circle means factorising.
const WORK_OF_VARYING_LEAPS: u64 = 50;

pub enum Finder {
    /// With a table, if they are all short.
    Leaps(Vec<Point>, Option<MoveTable>),
    Rays(Vec<Point>, RaySearch),
    /// With the leaps or the directions that it had for the last step.
    Varying {
        leapers: Vec<Leaper>,
        rays: Option<RaySearch>,
        latest: Leaps,
    },
    Nearest(NearestSearch),
    Innermost(InnermostSearch),
    /// With the search limit.
    Lowest(Box<LowestSearch>, u64),
    Lines(LineSearch),
}

impl Finder {
    pub fn new(rule: &WalkRule, plan: &Plan, piece: &Moves) -> Self {
        let limit = rule.core.squares_searched();
        match piece {
            Moves::Varying { leapers, are_rays } => Self::Varying {
                leapers: leapers.clone(),
                rays: are_rays.then(|| RaySearch::new(rule)),
                latest: Leaps::default(),
            },
            Moves::Leaps(leaps) => Self::Leaps(leaps.clone(), MoveTable::new(leaps.iter().copied())),
            Moves::Rays(directions) => Self::Rays(directions.clone(), RaySearch::new(rule)),
            Moves::Nearest => Self::Nearest(NearestSearch::new(rule.core.board.lattice(), limit)),
            Moves::Innermost => Self::Innermost(InnermostSearch::new(limit)),
            Moves::Lowest => Self::Lowest(
                LowestSearch::new(plan.as_written.filter.as_ref(), Unknown::SQUARE, rule.core.board.first).into(),
                limit,
            ),
            Moves::Lines(directions) => Self::Lines(LineSearch::new(directions, limit)),
        }
    }

    /// The moves that beat all others if one of them passes, sorted by tier.
    pub fn short_moves(&self) -> Vec<Move> {
        match self {
            Self::Leaps(leaps, _) => leaps.iter().map(|&leap| Move { leap, tier: 0 }).collect(),
            Self::Nearest(nearest) => nearest.close_moves.clone(),
            Self::Rays(..) | Self::Varying { .. } | Self::Innermost(_) | Self::Lowest(..) | Self::Lines(_) => {
                Vec::new()
            }
        }
    }

    /// The moves of the last step, if they change from step to step.
    pub fn latest_moves(&self) -> Option<Moves> {
        let Self::Varying { rays, latest, .. } = self else { return None };
        Some(if rays.is_some() { Moves::Rays(latest.sorted.clone()) } else { Moves::Leaps(latest.sorted.clone()) })
    }

    /// Returns the leaps of the last search, which are none if it was among rays or of the whole board.
    pub fn latest_leaps(&self) -> &[Point] {
        match self {
            Self::Leaps(leaps, _) | Self::Varying { rays: None, latest: Leaps { sorted: leaps, .. }, .. } => leaps,
            _ => &[],
        }
    }

    #[inline(always)]
    pub fn search(&mut self, selector: &mut CandidateSelector) {
        let here = selector.here();
        match self {
            Self::Leaps(_, Some(table)) => {
                for place in set_bits(table.open_moves(selector.grid(), here)) {
                    selector.consider_if_open(here + table.leap(place), ONLY_TIER);
                }
            }
            Self::Leaps(leaps, None) => leap_far(selector, leaps),
            Self::Rays(directions, rays) => rays.search(selector, directions),
            Self::Varying { leapers, rays, latest } => {
                if let Err(fault) = latest.renew(leapers, selector.board(), selector.step_vars()) {
                    return selector.fail(Failure { key: "moves", fault });
                }
                selector.spend(WORK_OF_VARYING_LEAPS);
                match rays {
                    Some(rays) => rays.search(selector, &latest.sorted),
                    None => leap_far(selector, &latest.sorted),
                }
                // A square that is too far out loses to any other, unless it is ranked.
                let may_matter = selector.best_tier() == NO_TIER || !selector.plan().as_written.rank.is_empty();
                if latest.has_lost_one && may_matter {
                    selector.fail(Failure { key: "moves", fault: Fault::PastTheBoard });
                }
            }
            Self::Nearest(nearest) => nearest.search(selector),
            Self::Innermost(innermost) => innermost.search(selector),
            Self::Lowest(search, limit) => {
                _ = search.search(&mut Offers { selector, latest: here }, 0..=i64::MAX, *limit)
            }
            Self::Lines(lines) => lines.search(selector),
        }
    }

    /// How many rays of the last search were followed to the limit, and may yet hold the winner.
    #[inline]
    pub fn open_rays(&self) -> u64 {
        match self {
            Self::Rays(_, rays) | Self::Varying { rays: Some(rays), .. } => rays.open_count,
            _ => 0,
        }
    }

    /// The squares that are used up or off the board, of those that the leaps or the rays of the last search came to.
    pub fn closed_squares(&self, selector: &mut CandidateSelector) -> Vec<Point> {
        let here = selector.here();
        match self {
            Self::Rays(_, rays) | Self::Varying { rays: Some(rays), .. } => rays.closed_ends.clone(),
            _ => {
                let squares = self.latest_leaps().iter().map(|&leap| here + leap);
                squares.filter(|&point| selector.grid().peek(point).is_none()).collect()
            }
        }
    }
}

/// It makes no tile for a square that is only looked at.
fn leap_far(selector: &mut CandidateSelector, leaps: &[Point]) {
    selector.spend(leaps.len() as u64 / LOOKS_PER_EVALUATION);
    for &leap in leaps {
        let point = selector.here() + leap;
        if let Some(class) = selector.grid().peek(point) {
            selector.consider(point, class, ONLY_TIER);
        }
    }
}
