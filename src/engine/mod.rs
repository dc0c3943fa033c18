//! The engine: follows a rule, and yields the squares. It knows no pixels and no sequence by name.

mod classify;
mod far;
mod glide;
mod grid;
mod judge;
mod lines;
mod multiples;
mod nearest;
mod orders;
mod plan;
mod planes;
mod queue;
mod sieves;
mod sprint;
mod verdicts;
mod visits;
mod window;

pub use lines::RAY_LENGTH;

use crate::arith::set_bits;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::memory::push_frugally;
use crate::base::quantity::grouped;
use crate::board::{LAST_SHELL, Point};
use crate::expr::Fault;
use crate::recipe::{Moves, Rule};
use judge::{Hit, Judge, Position};
use lines::{Lines, RayEnd, follow_ray};
use nearest::Nearest;
use orders::Move;
use plan::PLAIN;
use queue::Queue;
use sprint::Sprint;
use window::Window;

/// After about this many evaluations the walker hands back, so that progress stays live.
const WORK_PER_CALL: u64 = 200_000;

/// Why a walk cannot go on.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    /// With the used-up squares that trap it.
    Trapped(Vec<Point>),
    /// With the reason.
    GaveUp(String),
}

/// Why a rule forbids a step.
pub enum Objection {
    NoSuchMove,
    UsedUp,
    FailsWhere,
}

enum Finder {
    /// With a window, if they are all short.
    Leaps(Vec<Point>, Option<Window>),
    Rays(Vec<Point>),
    Nearest(Nearest),
    Queue(Queue),
    Lines(Lines),
}

pub struct Walker<'a> {
    rule: &'a Rule,
    judge: Judge,
    finder: Finder,
    sprint: Option<Sprint>,
    position: Position,
    /// The way back to the start, kept only if the walk backs out of traps.
    route: Vec<Point>,
    /// How many rays found nothing within [`RAY_LENGTH`] squares.
    pub endless_rays: u64,
}

impl<'a> Walker<'a> {
    /// A walker that stands on `start`.
    pub fn new(rule: &'a Rule, start: Point) -> Self {
        let finder = match &rule.moves {
            Moves::Leaps(leaps) => Finder::Leaps(leaps.clone(), Window::new(leaps.iter().copied())),
            Moves::Rays(directions) => Finder::Rays(directions.clone()),
            Moves::Nearest => Finder::Nearest(Nearest::new(rule.board.shape, rule.search_limit)),
            Moves::Innermost => Finder::Queue(Queue::new(true, rule.search_limit)),
            Moves::Lowest => Finder::Queue(Queue::new(false, rule.search_limit)),
            Moves::Lines(directions) => Finder::Lines(Lines::new(directions, rule.search_limit)),
        };
        let judge = Judge::new(rule);
        let short_moves = match &finder {
            _ if rule.max_visits != Some(1) => Vec::new(),
            Finder::Leaps(leaps, _) => leaps.iter().map(|&leap| Move { leap, tier: 0 }).collect(),
            Finder::Nearest(nearest) => nearest.close.clone(),
            _ => Vec::new(),
        };
        let sprint = Sprint::new(short_moves, &judge.plan);
        let position = Position { here: start, before: start, class: PLAIN, steps: 0 };
        let mut walker = Self { rule, judge, finder, sprint, position, route: Vec::new(), endless_rays: 0 };
        walker.visit(start);
        walker
    }

    /// Makes a step that was chosen elsewhere.
    pub fn follow(&mut self, point: Point) {
        if self.is_retreat(point) {
            self.retreat();
        } else {
            self.go(point, PLAIN);
            self.visit(point);
        }
    }

    fn is_retreat(&mut self, point: Point) -> bool {
        self.route.len() > 1 && self.route[self.route.len() - 2] == point && self.judge.grid.glance(point).is_none()
    }

    /// Why the rule would not allow a step to `point`, if it would not.
    pub fn objection_to(&mut self, point: Point) -> Option<Objection> {
        if self.is_retreat(point) {
            return None;
        }
        let leap = point - self.position.here;
        let is_along = |direction: &Point| {
            let times = leap.reach() / direction.reach();
            Point::new(direction.x * times, direction.y * times) == leap
        };
        let is_move = match &self.rule.moves {
            Moves::Leaps(leaps) => leaps.binary_search(&leap).is_ok(),
            Moves::Rays(directions) => directions.iter().any(is_along),
            Moves::Lines(lines) => lines.iter().any(|&line| is_along(&line) || is_along(&(Point::ORIGIN - line))),
            Moves::Nearest | Moves::Innermost | Moves::Lowest => true,
        };
        self.judge.begin_step(self.position);
        if !is_move || leap == Point::ORIGIN {
            Some(Objection::NoSuchMove)
        } else if !self.judge.would_pass(point) {
            Some(Objection::FailsWhere)
        } else {
            self.judge.grid.glance(point).is_none().then_some(Objection::UsedUp)
        }
    }

    /// Appends up to `steps` squares to `path`; fewer if they are slow to find, or if the walk stops.
    pub fn advance(&mut self, path: &mut Vec<Point>, steps: usize) -> Result<Option<Stop>> {
        let length = path.len() + steps;
        self.judge.work = 0;
        while path.len() < length && self.judge.work < WORK_PER_CALL {
            if let Some(&opening) = self.rule.start.get(self.position.steps as usize + 1) {
                self.go(opening, PLAIN);
                self.visit(opening);
                path.push(opening);
                continue;
            }
            if let Some(sprint) = &mut self.sprint {
                let start = path.len();
                sprint.run(&mut self.judge, &mut self.position, path, length);
                if self.rule.backs_out {
                    path[start..].iter().for_each(|&point| push_frugally(&mut self.route, point));
                }
                if path.len() == length {
                    break;
                }
            }
            if let Some(stop) = self.step()? {
                return Ok(Some(stop));
            }
            path.push(self.position.here);
        }
        Ok(None)
    }

    /// The trap that the walker is in, if it has no next step. It does not move.
    pub fn trap(&mut self) -> Option<Stop> {
        if self.rule.moves.is_search() || self.route.len() > 1 {
            return None;
        }
        let endless_rays = self.endless_rays;
        if self.choose().is_some() {
            self.endless_rays = endless_rays;
            return None;
        }
        Some(self.trapped())
    }

    fn step(&mut self) -> Result<Option<Stop>> {
        let gave_up = |reason: String| Ok(Some(Stop::GaveUp(reason)));
        let board = self.rule.board;
        match self.choose() {
            Some(Hit { point, fault: Some((_, Fault::PastLabels)), .. }) => {
                return gave_up(format!("square {} lies past the end of the label file", board.number(point)));
            }
            Some(Hit { point, fault: Some((_, Fault::LabelTooLarge)), .. }) => {
                return gave_up(format!("the label of square {} does not fit in 64 bits", board.number(point)));
            }
            Some(Hit { point, fault: Some((key, fault)), .. }) => {
                let (square, step, from) =
                    (board.number(point), self.position.steps + 1, board.number(self.position.here));
                let place = format!("on square {square} at {point}, while choosing step {step} from square {from}");
                return Err(Error::new(ErrorKind::Rule, format!("{fault} in `{key}` {place}")));
            }
            Some(hit) if board.shape.shell(hit.point) > LAST_SHELL => {
                return gave_up("the next square lies past the limit of 10^9 squares from the origin".into());
            }
            Some(hit) => {
                self.go(hit.point, hit.class);
                self.visit(hit.point);
            }
            None if self.rule.moves.is_search() => {
                return gave_up(format!(
                    "from square {}, no square passes `where` within the search limit of {} squares; \
                     if there should be one raise --search-limit, or else try another --start",
                    board.number(self.position.here),
                    grouped(self.rule.search_limit)
                ));
            }
            None if self.route.len() > 1 => self.retreat(),
            None => return Ok(Some(self.trapped())),
        }
        Ok(None)
    }

    fn choose(&mut self) -> Option<Hit> {
        let judge = &mut self.judge;
        judge.begin_step(self.position);
        match &mut self.finder {
            Finder::Leaps(_, Some(window)) => {
                for place in set_bits(window.open(&mut judge.grid, self.position.here)) {
                    judge.consider_open(self.position.here + window.leap(place), 0);
                }
            }
            Finder::Leaps(leaps, None) => {
                judge.work += leaps.len() as u64 / 8;
                for point in leaps.iter().map(|&leap| self.position.here + leap) {
                    judge.consider_open(point, 0);
                }
            }
            Finder::Rays(directions) => {
                let endless =
                    directions.iter().filter(|&&direction| matches!(follow_ray(judge, direction), RayEnd::Endless));
                self.endless_rays += endless.count() as u64;
            }
            Finder::Nearest(nearest) => nearest.search(judge),
            Finder::Queue(queue) => queue.search(judge),
            Finder::Lines(lines) => lines.search(judge),
        }
        judge.winner()
    }

    fn trapped(&mut self) -> Stop {
        let (judge, here) = (&mut self.judge, self.position.here);
        let mut blockers: Vec<Point> = match &self.finder {
            Finder::Leaps(leaps, _) => {
                leaps.iter().map(|&leap| here + leap).filter(|&point| judge.grid.glance(point).is_none()).collect()
            }
            Finder::Rays(directions) => {
                let blocker = |&direction| {
                    if let RayEnd::Blocked(point) = follow_ray(judge, direction) { Some(point) } else { None }
                };
                directions.iter().filter_map(blocker).collect()
            }
            _ => Vec::new(),
        };
        blockers.retain(|&point| self.rule.board.shape.contains(point) && judge.would_pass(point));
        blockers.sort_by_key(|&point| self.rule.board.number(point));
        blockers.dedup();
        Stop::Trapped(blockers)
    }

    fn go(&mut self, point: Point, class: plan::Class) {
        self.position = Position { here: point, before: self.position.here, class, steps: self.position.steps + 1 };
    }

    fn visit(&mut self, point: Point) {
        let visits = self.judge.counts.as_mut().map_or(1, |counts| counts.add(point));
        self.judge.count_neighbours_of(point);
        if self.rule.max_visits.is_some_and(|most| visits >= most) {
            self.judge.grid.close(point);
        }
        if self.rule.backs_out {
            push_frugally(&mut self.route, point);
        }
    }

    fn retreat(&mut self) {
        self.route.pop();
        self.go(self.route[self.route.len() - 1], PLAIN);
    }
}
