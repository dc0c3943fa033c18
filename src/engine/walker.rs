//! The engine: follows a rule, and yields the squares. It knows no pixels and no sequence by name.
//!
//! Three things are kept apart: the [`state::BoardState`], the [`selector::CompiledRule`], and one
//! step's [`selector::CandidateSelector`], which the finder for the moves feeds with candidates.

mod bit_planes;
mod classify;
mod explain;
mod find;
mod grid;
mod move_order;
mod move_table;
mod plan;
mod selector;
mod sieve_cache;
mod state;
mod table_run;
mod unfiltered_run;
mod verdicts;

pub use explain::{Explanation, Reason, Standing};
pub use find::RAY_LENGTH;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::push_frugally;
use crate::base::quantity::grouped;
use crate::board::{LAST_SHELL, Point};
use crate::expr::Fault;
use crate::recipe::Rule;
use crate::track::Stop;
use find::Finder;
use grid::ClassBudget;
use plan::{Class, UNCLASSIFIED};
use selector::{CandidateSelector, CompiledRule, Failure, Hit, Position, Workspace};
use state::BoardState;
use std::sync::Arc;
use table_run::TableRun;

/// After about this many evaluations the walker hands back, so that progress stays live.
const WORK_PER_CALL: u64 = 200_000;

/// Why a rule forbids a step.
pub enum Objection {
    NoSuchMove,
    UsedUp,
    FailsWhere,
}

pub struct Walker {
    rule: Arc<Rule>,
    compiled: CompiledRule,
    state: BoardState,
    workspace: Workspace,
    finder: Finder,
    table_run: Option<TableRun>,
    position: Position,
    /// The way back to the start, kept only if the walk backs out of traps.
    route: Vec<Point>,
}

impl Walker {
    /// A walker that stands on `start`.
    pub fn new(rule: Arc<Rule>, start: Point) -> Self {
        Self::with_budget(rule, start, ClassBudget::USUAL)
    }

    fn with_budget(rule: Arc<Rule>, start: Point, budget: ClassBudget) -> Self {
        let compiled = CompiledRule::new(&rule);
        let finder = Finder::new(&rule);
        let visits_once = rule.max_visits == Some(1);
        let mut walker = Self {
            state: BoardState::new(&rule, compiled.plan.clone(), budget),
            workspace: Workspace::new(&compiled.plan),
            table_run: if visits_once { TableRun::new(finder.short_moves(), &compiled.plan) } else { None },
            position: Position { here: start, before: start, class: UNCLASSIFIED, steps: 0 },
            route: Vec::new(),
            rule,
            compiled,
            finder,
        };
        walker.visit(start);
        walker
    }

    /// How many rays found nothing within [`RAY_LENGTH`] squares.
    pub fn endless_rays(&self) -> u64 {
        self.workspace.endless_rays
    }

    /// Appends up to `steps` squares to `path`; fewer if they are slow to find, or if the walk stops.
    pub fn advance(&mut self, path: &mut Vec<Point>, steps: usize) -> Result<Option<Stop>> {
        let length = path.len() + steps;
        self.workspace.work = 0;
        while path.len() < length && self.workspace.work < WORK_PER_CALL {
            if let Some(&opening) = self.rule.start.get(self.position.steps as usize + 1) {
                self.step_to(opening, UNCLASSIFIED);
                path.push(opening);
                continue;
            }
            self.run_by_table(path, length);
            if path.len() == length {
                break;
            }
            if let Some(stop) = self.step()? {
                return Ok(Some(stop));
            }
            path.push(self.position.here);
        }
        Ok(None)
    }

    /// Makes a step that was chosen elsewhere.
    pub fn follow(&mut self, point: Point) {
        if self.is_retreat(point) { self.retreat() } else { self.step_to(point, UNCLASSIFIED) }
    }

    /// Why the rule would not allow a step to `point`, if it would not.
    pub fn objection_to(&mut self, point: Point) -> Option<Objection> {
        if self.is_retreat(point) {
            return None;
        }
        if !self.rule.moves.allow(point - self.position.here) {
            return Some(Objection::NoSuchMove);
        }
        let mut selector =
            CandidateSelector::new(&mut self.state, &mut self.compiled, &mut self.workspace, self.position);
        if !selector.would_pass(point) {
            return Some(Objection::FailsWhere);
        }
        self.state.grid.peek(point).is_none().then_some(Objection::UsedUp)
    }

    /// The trap that the walker is in, if it has no next step. It does not move.
    pub fn trap(&mut self) -> Option<Stop> {
        if self.rule.moves.is_search() || self.can_retreat() {
            return None;
        }
        let endless_rays = self.workspace.endless_rays;
        if self.choose().is_some() {
            // That step is not made, so its rays do not count.
            self.workspace.endless_rays = endless_rays;
            return None;
        }
        Some(self.trapped())
    }

    #[inline]
    fn run_by_table(&mut self, path: &mut Vec<Point>, length: usize) {
        let Some(table_run) = &mut self.table_run else { return };
        let start = path.len();
        table_run.run(&mut self.state.grid, &mut self.compiled, &mut self.position, path, length);
        if self.rule.backs_out {
            path[start..].iter().for_each(|&point| push_frugally(&mut self.route, point));
        }
    }

    fn step(&mut self) -> Result<Option<Stop>> {
        match self.choose() {
            Some(Hit { point, failure: Some(failure), .. }) => return self.stop_for(failure, point).map(Some),
            Some(hit) if self.rule.board.numbering.shell(hit.point) > LAST_SHELL => {
                let reason = "the next square lies past the limit of 10^9 squares from the origin";
                return Ok(Some(Stop::GaveUp(reason.into())));
            }
            Some(hit) => self.step_to(hit.point, hit.class),
            None if self.rule.moves.is_search() => return Ok(Some(self.search_gave_up())),
            None if self.can_retreat() => self.retreat(),
            None => return Ok(Some(self.trapped())),
        }
        Ok(None)
    }

    fn choose(&mut self) -> Option<Hit> {
        let mut selector =
            CandidateSelector::new(&mut self.state, &mut self.compiled, &mut self.workspace, self.position);
        self.finder.search(&mut selector);
        selector.winner()
    }

    /// A walk that runs out of labels gives up. Any other fault is an error.
    #[cold]
    fn stop_for(&self, Failure { key, fault }: Failure, point: Point) -> Result<Stop> {
        let square = self.rule.board.number_of(point);
        match fault {
            Fault::PastLabels => Ok(Stop::GaveUp(format!("square {square} lies past the end of the label file"))),
            Fault::LabelTooLarge => Ok(Stop::GaveUp(format!("the label of square {square} does not fit in 64 bits"))),
            Fault::Overflow | Fault::DivisionByZero | Fault::NegativeExponent | Fault::NegativeDigitIndex => {
                let step = self.position.steps + 1;
                let from = self.rule.board.number_of(self.position.here);
                let place = format!("on square {square} at {point}, while choosing step {step} from square {from}");
                Err(Error::new(ErrorKind::Rule, format!("{fault} in `{key}` {place}")).with_key(key))
            }
        }
    }

    fn search_gave_up(&self) -> Stop {
        Stop::GaveUp(format!(
            "from square {}, no square passes `where` within the search limit of {} squares; \
             if there should be one raise --search-limit, or else try another --start",
            self.rule.board.number_of(self.position.here),
            grouped(self.rule.search_limit)
        ))
    }

    /// A blocker is a used-up square that would otherwise pass.
    fn trapped(&mut self) -> Stop {
        let board = self.rule.board;
        let mut selector =
            CandidateSelector::new(&mut self.state, &mut self.compiled, &mut self.workspace, self.position);
        let mut blockers = self.finder.closed_squares(&mut selector);
        blockers.retain(|&point| board.numbering.contains(point) && selector.would_pass(point));
        blockers.sort_by_key(|&point| board.number_of(point));
        blockers.dedup();
        Stop::Trapped(blockers)
    }

    fn step_to(&mut self, point: Point, class: Class) {
        self.position.move_to(point, class);
        self.visit(point);
    }

    fn visit(&mut self, point: Point) {
        self.state.visit(point);
        if self.rule.backs_out {
            push_frugally(&mut self.route, point);
        }
    }

    fn can_retreat(&self) -> bool {
        self.route.len() > 1
    }

    fn is_retreat(&mut self, point: Point) -> bool {
        self.can_retreat() && self.route[self.route.len() - 2] == point && self.state.grid.peek(point).is_none()
    }

    /// A retreat is a step, but not a visit.
    fn retreat(&mut self) {
        self.route.pop();
        self.position.move_to(self.route[self.route.len() - 1], UNCLASSIFIED);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(mut walker: Walker, steps: usize) -> Vec<Point> {
        let mut path = Vec::new();
        while path.len() < steps {
            let wanted = steps - path.len();
            assert_eq!(walker.advance(&mut path, wanted).unwrap(), None);
        }
        path
    }

    const RULES: [&str; 3] =
        ["where = 'numdiv(n) != numdiv(cur)'", "where = 'isprime(n)'", "moves = 'knight'\nstuck = 'back'"];

    #[test]
    fn dropping_classes_changes_no_step() {
        let tight = ClassBudget { least_tables: 1, tables_per_frontier_tile: 0, evaluations_before_classifying: 3 };
        for rule in RULES.map(Rule::for_test) {
            let usual = path(Walker::new(rule.clone(), Point::ORIGIN), 30_000);
            assert!(path(Walker::with_budget(rule, Point::ORIGIN, tight), 30_000) == usual);
        }
    }

    #[test]
    fn runs_by_table_make_the_steps_that_the_selector_would() {
        for rule in RULES.map(Rule::for_test) {
            let walker = Walker::new(rule.clone(), Point::ORIGIN);
            assert!(walker.table_run.is_some());
            assert!(
                path(Walker { table_run: None, ..Walker::new(rule, Point::ORIGIN) }, 30_000) == path(walker, 30_000)
            );
        }
    }
}
