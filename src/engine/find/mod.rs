//! The finders: each kind of move offers its candidates to the selector in its own way.

mod buckets;
mod far;
mod innermost;
mod lines;
mod nearest;
mod quick;
mod rays;
mod window;

use super::failure::KeyFault;
use super::lowest::{LowestSearch, Outlook, Trial, Trials, Unknown};
use super::move_table::MoveTable;
use super::plan::Plan;
use super::runs::Move;
use super::selector::{CandidateSelector, LOOKS_PER_EVALUATION, NO_TIER};
use crate::base::arith::set_bits;
use crate::board::Point;
use crate::expr::{Compiled, Fault, Vars};
use crate::recipe::{Leaper, Leaps, Moves, WalkRule};
use innermost::InnermostSearch;
use lines::LineSearch;
use nearest::NearestSearch;
pub use quick::QuickMoves;
use rays::RaySearch;
pub use rays::ray_length;

/// The tier (priority group) given to every candidate by the finders that need no tiers, such as those for leaps and
/// rays.
const ONLY_TIER: u64 = 0;

/// The units of work charged for recomputing the leaps in each step. For leaps of a given length, that needs a
/// factorisation.
const WORK_OF_VARYING_LEAPS: u64 = 50;

/// The strategy that lists the candidate squares for one piece's moves.
pub enum Finder {
    /// Fixed leaps, with a lookup table if they are all short enough for one.
    Leaps(Vec<Point>, Option<MoveTable>),
    Rays(Vec<Point>, RaySearch),
    /// Leaps or ray directions that are recomputed in every step. `latest` holds those of the last step.
    Varying {
        leapers: Vec<Leaper>,
        rays: Option<RaySearch>,
        latest: Leaps,
    },
    Nearest(NearestSearch),
    Innermost(InnermostSearch),
    /// The search for the lowest-numbered square that passes, and the limit on its failed tries in one step.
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

    /// Returns the moves that can be tried without a search, sorted by tier. If any of them passes, the winner is among
    /// them. The list is empty for a finder that has no such moves.
    pub fn short_moves(&self) -> Vec<Move> {
        match self {
            Self::Leaps(leaps, _) => leaps.iter().map(|&leap| Move { leap, tier: 0 }).collect(),
            Self::Nearest(nearest) => nearest.close_moves.clone(),
            Self::Rays(..) | Self::Varying { .. } | Self::Innermost(_) | Self::Lowest(..) | Self::Lines(_) => {
                Vec::new()
            }
        }
    }

    /// Returns the moves that the last step had, or `None` if the moves are the same in every step.
    pub fn latest_moves(&self) -> Option<Moves> {
        let Self::Varying { rays, latest, .. } = self else { return None };
        Some(if rays.is_some() { Moves::Rays(latest.sorted.clone()) } else { Moves::Leaps(latest.sorted.clone()) })
    }

    /// Returns the leaps that the last search tried. The slice is empty for rays and for searches of the whole board.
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
                for index in set_bits(table.open_moves(selector.grid(), here)) {
                    selector.consider_if_open(here + table.leap(index), ONLY_TIER);
                }
            }
            Self::Leaps(leaps, None) => leap_far(selector, leaps),
            Self::Rays(directions, rays) => rays.search(selector, directions),
            Self::Varying { leapers, rays, latest } => {
                if let Err(fault) = latest.renew(leapers, selector.board(), selector.step_vars()) {
                    return selector.fail(KeyFault { key: "moves", fault });
                }
                selector.spend(WORK_OF_VARYING_LEAPS);
                match rays {
                    Some(rays) => rays.search(selector, &latest.sorted),
                    None => leap_far(selector, &latest.sorted),
                }
                // A lost leap goes past the board's last shell. It would lose to any other candidate, unless there is a
                // `rank`.
                let may_matter = selector.best_tier() == NO_TIER || !selector.plan().as_written.rank.is_empty();
                if latest.has_lost_one && may_matter {
                    selector.fail(KeyFault { key: "moves", fault: Fault::PastTheBoard });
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

    /// Returns the number of rays that the last search followed to its limit, and that might contain the winner further
    /// out.
    #[inline]
    pub fn open_rays(&self) -> u64 {
        match self {
            Self::Rays(_, rays) | Self::Varying { rays: Some(rays), .. } => rays.open_count,
            _ => 0,
        }
    }

    pub fn has_rays(&self) -> bool {
        matches!(self, Self::Rays(..) | Self::Varying { rays: Some(_), .. })
    }

    /// Returns the squares that the last search's leaps or rays reached and that are used up or off the board.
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

/// Offers `selector` the open squares that `leaps` reach, without creating tiles for them.
fn leap_far(selector: &mut CandidateSelector, leaps: &[Point]) {
    selector.spend(leaps.len() as u64 / LOOKS_PER_EVALUATION);
    for &leap in leaps {
        let point = selector.here() + leap;
        if let Some(class) = selector.grid().peek(point) {
            selector.consider(point, class, ONLY_TIER);
        }
    }
}

/// An adapter that passes the squares tried by a [`LowestSearch`] to a walker's selector.
struct Offers<'a, 'b> {
    selector: &'a mut CandidateSelector<'b>,
    latest: Point,
}

impl Trials for Offers<'_, '_> {
    fn vars(&self) -> &Vars {
        self.selector.step_vars()
    }

    #[inline]
    fn try_number(&mut self, number: i64, outlook: Outlook) -> Trial {
        let selector = &mut *self.selector;
        let Some(square) = selector.board().point(number) else { return Trial::Last };
        if !selector.spend(1) {
            return Trial::Last;
        }
        self.latest = square;
        // Multiples lie too far apart to justify creating tiles for them.
        let are_far_apart = selector.plan().factors.shared_with.is_some();
        let class = if are_far_apart { selector.grid().peek(square) } else { selector.grid().open_class(square) };
        match class {
            None => Trial::Closed,
            Some(_) if square == selector.here() => Trial::Excluded,
            Some(_) if let Outlook::FailsUpTo(last) = outlook => Trial::FailsUpTo(last),
            Some(class) if selector.consider(square, class, ONLY_TIER) => Trial::Last,
            Some(_) => Trial::Fails,
        }
    }

    fn fails(&mut self, condition: &Compiled) -> bool {
        condition.eval(self.selector.vars_for(self.latest)) == Ok(0)
    }
}
