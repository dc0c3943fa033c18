//! The finders: each kind of move offers its candidates to the selector in its own way.

mod closed_numbers;
mod far;
mod lines;
mod multiples;
mod nearest;
mod queue;
mod shelves;
mod short;
mod window;

use super::failure::Failure;
use super::move_order::Move;
use super::move_table::MoveTable;
use super::selector::{CandidateSelector, LOOKS_PER_EVALUATION};
use crate::arith::set_bits;
use crate::board::{LAST_SHELL, Point};
use crate::recipe::{Leaper, Moves, Rule, leaps_of};
use lines::LineSearch;
use nearest::NearestSearch;
use queue::{QueueOrder, QueueSearch};

/// A ray that finds nothing in this many squares has no candidate.
pub const RAY_LENGTH: usize = 1000;

/// A ray of very long leaps ends here, where the numbers of squares are still sound.
const FURTHEST_LOOK: i64 = LAST_SHELL + LAST_SHELL / 50;

/// Leaps and rays have no tiers.
const ONLY_TIER: u64 = 0;

pub enum Finder {
    /// With a table, if they are all short.
    Leaps(Vec<Point>, Option<MoveTable>),
    Rays(Vec<Point>),
    /// With the leaps or the directions that it had for the last step.
    Varying {
        leapers: Vec<Leaper>,
        are_rays: bool,
        latest: Vec<Point>,
    },
    Nearest(NearestSearch),
    Queue(QueueSearch),
    Lines(LineSearch),
}

enum RayEnd {
    Candidate,
    /// At a used-up square, or just off the board.
    Closed(Point),
    Endless,
}

impl Finder {
    pub fn new(rule: &Rule, piece: &Moves) -> Self {
        let limit = rule.search_limit;
        match piece {
            Moves::Varying { leapers, are_rays } => {
                Self::Varying { leapers: leapers.clone(), are_rays: *are_rays, latest: Vec::new() }
            }
            Moves::Leaps(leaps) => Self::Leaps(leaps.clone(), MoveTable::new(leaps.iter().copied())),
            Moves::Rays(directions) => Self::Rays(directions.clone()),
            Moves::Nearest => Self::Nearest(NearestSearch::new(rule.board.lattice(), limit)),
            Moves::Innermost => Self::Queue(QueueSearch::new(QueueOrder::ByDistance, limit)),
            Moves::Lowest => Self::Queue(QueueSearch::new(QueueOrder::ByNumber, limit)),
            Moves::Lines(directions) => Self::Lines(LineSearch::new(directions, limit)),
        }
    }

    /// The moves that beat all others if one of them passes, sorted by tier.
    pub fn short_moves(&self) -> Vec<Move> {
        match self {
            Self::Leaps(leaps, _) => leaps.iter().map(|&leap| Move { leap, tier: 0 }).collect(),
            Self::Nearest(nearest) => nearest.close_moves.clone(),
            Self::Rays(_) | Self::Varying { .. } | Self::Queue(_) | Self::Lines(_) => Vec::new(),
        }
    }

    /// The moves of the last step, if they change from step to step.
    pub fn latest_moves(&self) -> Option<Moves> {
        let Self::Varying { are_rays, latest, .. } = self else { return None };
        Some(if *are_rays { Moves::Rays(latest.clone()) } else { Moves::Leaps(latest.clone()) })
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
            Self::Leaps(leaps, None) => {
                selector.add_work(leaps.len() as u64 / LOOKS_PER_EVALUATION);
                for &leap in &*leaps {
                    selector.consider_if_open(here + leap, ONLY_TIER);
                }
            }
            Self::Rays(directions) => follow_rays(selector, directions),
            Self::Varying { leapers, are_rays, latest } => {
                match leaps_of(leapers, selector.board().lattice(), selector.step_vars()) {
                    Ok(leaps) => {
                        if *are_rays {
                            follow_rays(selector, &leaps)
                        } else {
                            leap_far(selector, &leaps)
                        }
                        *latest = leaps;
                    }
                    Err(fault) => selector.fail(Failure { key: "moves", fault }),
                }
            }
            Self::Nearest(nearest) => nearest.search(selector),
            Self::Queue(queue) => queue.search(selector),
            Self::Lines(lines) => lines.search(selector),
        }
    }

    /// The squares that are used up or off the board, of those that a leap or a ray comes to.
    pub fn closed_squares(&self, selector: &mut CandidateSelector) -> Vec<Point> {
        let here = selector.here();
        match self {
            Self::Leaps(leaps, _) | Self::Varying { are_rays: false, latest: leaps, .. } => {
                leaps.iter().map(|&leap| here + leap).filter(|&point| selector.grid().peek(point).is_none()).collect()
            }
            Self::Rays(directions) | Self::Varying { are_rays: true, latest: directions, .. } => {
                let closed_end = |&direction| match follow_ray(selector, direction) {
                    RayEnd::Closed(point) => Some(point),
                    RayEnd::Candidate | RayEnd::Endless => None,
                };
                directions.iter().filter_map(closed_end).collect()
            }
            Self::Nearest(_) | Self::Queue(_) | Self::Lines(_) => Vec::new(),
        }
    }
}

/// It makes no tile for a square that is only looked at.
fn leap_far(selector: &mut CandidateSelector, leaps: &[Point]) {
    // Finding the leaps of a circle takes about as many looks as they are long.
    let longest = leaps.first().map_or(0, |leap| leap.reach() as u64);
    selector.add_work((leaps.len() as u64 + longest) / LOOKS_PER_EVALUATION);
    for &leap in leaps {
        let point = selector.here() + leap;
        if let Some(class) = selector.grid().peek(point) {
            selector.consider(point, class, ONLY_TIER);
        }
    }
}

fn follow_rays(selector: &mut CandidateSelector, directions: &[Point]) {
    for &direction in directions {
        if let RayEnd::Endless = follow_ray(selector, direction) {
            selector.count_endless_ray();
        }
    }
}

fn follow_ray(selector: &mut CandidateSelector, direction: Point) -> RayEnd {
    let mut point = selector.here();
    for _ in 0..RAY_LENGTH {
        point = point + direction;
        if i64::from(point.reach()) > FURTHEST_LOOK {
            break;
        }
        selector.add_work(1);
        match selector.grid().peek(point) {
            None => return RayEnd::Closed(point),
            Some(class) if selector.consider(point, class, ONLY_TIER) => return RayEnd::Candidate,
            Some(_) => {}
        }
    }
    RayEnd::Endless
}
