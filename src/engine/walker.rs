//! Walkers that choose each step among candidates: one, or a team that shares the board.

use super::failure::{PAST_THE_BOARD, rays_stay_open, search_gave_up};
use super::find::{Finder, QuickMoves};
use super::grid::ClassBudget;
use super::history::HistoryKeeper;
use super::plan::{Class, UNCLASSIFIED};
use super::runs::{Runner, Runs};
use super::selector::{CandidateSelector, CompiledRule, Hit, MAX_QUICK_KEYS, Position, QuickStep, Workspace};
use super::state::WalkBoard;
use super::{Mover, Outcome, Rota, SAFE_REACH, WORK_PER_RUN};
use crate::base::budget::{Budget, StopSignal, UNLIMITED, WORK_FOR_A_FACT};
use crate::base::push_frugally;
use crate::board::{LAST_SHELL, Point};
use crate::expr::{Var, VarSet};
use crate::recipe::{Moves, Rule, Tie, WalkRule};
use crate::track::{Stop, Trap, Turn};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

/// The reason that a rule forbids a given step.
pub enum Objection {
    NoSuchMove,
    UsedUp,
    FailsWhere,
}

/// The engine for a walk that chooses each step among candidates, by one walker or a team. `walker` and `position`
/// describe the walker whose turn it is.
pub struct Walker {
    pub(super) rule: Arc<WalkRule>,
    pub(super) compiled: CompiledRule,
    pub(super) state: WalkBoard,
    pub(super) workspace: Workspace,
    /// The finder of candidate squares for each piece.
    pub(super) finders: Vec<Finder>,
    runs: Option<Box<Runs>>,
    /// The fast form of each piece's moves. This is `None` if `runs` is used, or if the rule or any piece is too
    /// complex for it.
    quick_moves: Option<Vec<QuickMoves>>,
    /// The keeper of the walk's history, or `None` if the rule reads nothing that needs one, such as `seen`, `visited`
    /// or a state.
    history_keeper: Option<HistoryKeeper>,
    /// An error in a `state` expression that occurred at the start or in a fast loop, and that the next step will
    /// report.
    pending_stop: Option<Stop>,
    /// The best candidates of the last search, including the winner, so more than one means a tie. The list is filled
    /// only if the rule ends the walk at a tie.
    equals: Vec<Point>,
    walker: u16,
    pub(super) position: Position,
    /// Each walker's path from its start, without the squares that it has backed out of. The paths are empty unless the
    /// rule backs out of traps.
    routes: Vec<Vec<Point>>,
    /// The position of each walker of a team at the end of its last turn.
    positions: Vec<Position>,
}

impl Walker {
    /// Creates a walker that follows `rule` from the square `start`.
    pub fn new(rule: Arc<WalkRule>, start: Point, signal: StopSignal) -> Self {
        Self::with_budget(rule, start, signal, ClassBudget::DEFAULT)
    }

    fn with_budget(rule: Arc<WalkRule>, start: Point, signal: StopSignal, budget: ClassBudget) -> Self {
        let compiled = CompiledRule::new(&rule);
        let finders: Vec<Finder> = rule.pieces.iter().map(|piece| Finder::new(&rule, &compiled.plan, piece)).collect();
        let mut workspace = Workspace::new(&compiled.plan, signal);
        let has_history = compiled.plan.uses.meets(VarSet::HISTORY);
        let mut history_keeper =
            has_history.then(|| HistoryKeeper::for_choosing(&Rule::Walk(rule.clone()), start, &mut workspace.vars));
        let step_zero = Turn::at_the_start(rule.core.formation, start);
        let pending_stop = history_keeper
            .as_mut()
            .and_then(|history_keeper| history_keeper.add(step_zero, &mut workspace.vars).break_value());
        let can_run = rule.max_visits == Some(1) && rule.pieces.len() == 1 && !has_history;

        let runs = if can_run { Runs::new(finders[0].short_moves(), &compiled.plan).map(Box::new) } else { None };
        let is_quick = rule.tie == Tie::Lowest && rule.rank.len() <= MAX_QUICK_KEYS && !compiled.plan.ranks_fractions;
        let quick_moves = if is_quick && runs.is_none() {
            rule.pieces.iter().map(|piece| QuickMoves::new(piece, rule.core.board)).collect()
        } else {
            None
        };
        let position = Position { here: start, number: None, before: start, class: UNCLASSIFIED, steps: 0 };
        let route = if rule.backs_out() { vec![start] } else { Vec::new() };
        let mut walker = Self {
            state: WalkBoard::new(&rule, compiled.plan.clone(), budget),
            runs,
            quick_moves,
            equals: Vec::new(),
            walker: 1,
            position,
            routes: vec![route; rule.core.walkers.into()],
            positions: vec![position; rule.core.walkers.into()],
            rule,
            compiled,
            workspace,
            finders,
            history_keeper,
            pending_stop,
        };
        walker.state.visit(start);
        walker
    }

    /// Makes the 1-based `walker` the one whose turn it is, and saves the previous walker's position.
    #[inline(always)]
    pub fn hand_to(&mut self, walker: u16) {
        self.positions[usize::from(self.walker) - 1] = self.position;
        self.position = Position { steps: self.position.steps, ..self.positions[usize::from(walker) - 1] };
        self.walker = walker;
        self.state.piece = self.rule.pieces.index_of(walker);
        self.workspace.vars[Var::Walker] = walker.into();
    }

    /// Moves the current walker to `point` without checking the rule, and records the step as a visit or a retreat. If
    /// a `state` expression gives an error, the states keep their old values.
    pub fn follow(&mut self, point: Point) {
        if self.is_retreat(point) {
            self.retreat()
        } else {
            self.step_to(point, UNCLASSIFIED)
        }
        let _ = self.add_to_the_history();
    }

    /// Returns the reason that the rule forbids a step to `point`, or `None` if it finds none. It does not check that
    /// the rule would choose `point` over the other candidates.
    pub fn objection_to(&mut self, point: Point) -> Option<Objection> {
        if self.is_retreat(point) {
            return None;
        }
        if !self.rule.pieces[self.state.piece].allow(point - self.position.here) {
            return Some(Objection::NoSuchMove);
        }
        let mut selector =
            CandidateSelector::new(&mut self.state, &mut self.compiled, &mut self.workspace, self.position);
        if !selector.would_pass(point) && selector.spend(0) {
            return Some(Objection::FailsWhere);
        }
        self.state.grid.peek(point).is_none().then_some(Objection::UsedUp)
    }

    fn is_searching_without_end(&self) -> bool {
        self.rule.pieces[self.state.piece].is_search() && !self.rule.core.board.numbering.is_finite()
    }

    #[inline]
    fn opening_square(&self) -> Option<Point> {
        self.rule.start.get(self.position.steps as usize + 1).copied()
    }

    #[inline(always)]
    fn step(&mut self, allowance: u64) -> Outcome {
        if let Some(stop) = &self.pending_stop {
            return Break(stop.clone());
        }
        if let Some(square) = self.opening_square() {
            self.step_to(square, UNCLASSIFIED);
        } else {
            self.budget().allow(allowance);
            let winner = self.choose();
            match winner.filter(|hit| self.is_sure(hit)) {
                Some(hit) => self.step_to(hit.point, hit.class),
                None => match self.stop_for(winner) {
                    Some(stop) => return Break(stop),
                    None => self.retreat(),
                },
            }
        }
        self.add_to_the_history()?;
        Continue(self.position.here)
    }

    /// Returns whether the `winner` of a search can be taken: there was no error, interruption, unfinished ray or tie
    /// that ends the walk, and the square is within the board's last shell.
    #[inline(always)]
    fn is_sure(&self, winner: &Hit) -> bool {
        winner.failure.is_none()
            && !self.budget().has_run_out()
            && self.equals.len() <= 1
            && self.open_rays() == 0
            && self.rule.core.board.numbering.shell(winner.point) <= LAST_SHELL
    }

    /// Returns the reason that the walk stops, after a search whose `winner` is absent or cannot be taken. Returns
    /// `None` if the walker should backtrack instead.
    #[cold]
    fn stop_for(&mut self, winner: Option<Hit>) -> Option<Stop> {
        if self.budget().has_run_out() {
            return Some(Stop::Interrupted);
        }
        let Position { here, steps, .. } = self.position;
        if let Some(Hit { point, failure: Some(failure), .. }) = winner {
            let turn = Turn { step: steps + 1, walker: self.walker, from: here, to: point };
            return Some(failure.in_choosing(self.rule.core.board, turn));
        }
        let is_known_to_end = winner.is_none() && self.rule.core.last_step == Some(steps);
        if self.open_rays() > 0 && !is_known_to_end {
            return Some(rays_stay_open(&self.rule.core, here, self.open_rays()));
        }
        Some(match winner {
            Some(_) if self.equals.len() > 1 => Stop::Tied(self.equals.clone()),
            Some(_) => PAST_THE_BOARD,
            None if self.is_searching_without_end() => search_gave_up(&self.rule.core, here),
            None if self.can_retreat() => return None,
            None => Stop::Trapped(self.find_trap()),
        })
    }

    /// Records the step that has just been made in the history. Returns `Break` if a `state` expression gives an error.
    #[inline]
    fn add_to_the_history(&mut self) -> ControlFlow<Stop> {
        let Some(history_keeper) = &mut self.history_keeper else { return Continue(()) };
        // The update must not be interrupted, since half-updated states could not be resumed.
        self.workspace.vars.budget.allow(UNLIMITED);
        let Position { here, before, steps, .. } = self.position;
        let turn = Turn { step: steps, walker: self.walker, from: before, to: here };
        history_keeper.add(turn, &mut self.workspace.vars)
    }

    fn choose(&mut self) -> Option<Hit> {
        let finder = &mut self.finders[self.state.piece];
        let mut selector =
            CandidateSelector::new(&mut self.state, &mut self.compiled, &mut self.workspace, self.position);
        finder.search(&mut selector);
        let winner = selector.winner();
        if self.rule.tie == Tie::Stop {
            self.equals = winner.map_or(Vec::new(), |winner| selector.equals_of(winner.point));
        }
        winner
    }

    /// Describes the trap after a search that found no square. It lists the used-up squares that end a ray or would
    /// pass `where`, and the squares a leap away that fail `where`.
    fn find_trap(&mut self) -> Trap {
        self.budget().allow(UNLIMITED);
        let finder = &self.finders[self.state.piece];
        let board = self.rule.core.board;
        let mut selector =
            CandidateSelector::new(&mut self.state, &mut self.compiled, &mut self.workspace, self.position);
        let mut blockers = finder.closed_squares(&mut selector);
        blockers.retain(|&point| board.numbering.contains(point) && (finder.has_rays() || selector.would_pass(point)));
        let mut failing: Vec<Point> = finder.latest_leaps().iter().map(|&leap| self.position.here + leap).collect();
        failing.retain(|&point| board.numbering.is_numbered(point) && !selector.would_pass(point));
        for squares in [&mut blockers, &mut failing] {
            squares.sort_by_key(|&point| board.number_of(point));
            squares.dedup();
        }
        Trap { blockers, failing }
    }

    #[inline(always)]
    fn step_to(&mut self, point: Point, class: Class) {
        if self.rule.core.formation.starts_apart() && self.opening_square().is_some() {
            self.position.here = point;
            self.route_mut().clear();
        }
        self.position.move_to(point, class);
        self.visit(point);
    }

    #[inline(always)]
    fn visit(&mut self, point: Point) {
        self.state.visit(point);
        if self.rule.backs_out() {
            push_frugally(self.route_mut(), point);
        }
    }

    #[inline(always)]
    fn route_mut(&mut self) -> &mut Vec<Point> {
        &mut self.routes[usize::from(self.walker) - 1]
    }

    /// Returns the square to which the walker would backtrack, or `None` if it cannot backtrack.
    #[inline(always)]
    fn square_behind(&self) -> Option<Point> {
        self.routes[usize::from(self.walker) - 1].iter().rev().nth(1).copied()
    }

    fn can_retreat(&self) -> bool {
        self.square_behind().is_some()
    }

    pub(super) fn is_retreat(&mut self, point: Point) -> bool {
        self.square_behind() == Some(point) && self.state.grid.peek(point).is_none()
    }

    /// Moves the walker back one square along its path. That counts as a step, but not as a visit.
    fn retreat(&mut self) {
        if let Some(square) = self.square_behind() {
            self.route_mut().pop();
            self.position.move_to(square, UNCLASSIFIED);
        }
    }

    /// Appends steps to `path`, choosing each among `moves` by the fast path for a `rank` of `KEYS` keys.
    fn run_among<const KEYS: usize>(&mut self, moves: &[QuickMoves], rota: Rota, path: &mut Vec<Point>, length: usize) {
        self.run_by(
            rota,
            path,
            length,
            #[inline(always)]
            |runner| {
                let moves = &moves[runner.state.piece];
                let mut selector = CandidateSelector::new(runner.state, runner.rule, runner.workspace, runner.position);
                moves.choose::<KEYS>(&mut selector).map_or(QuickStep::Unsettled, |best| best.step())
            },
        );
    }

    /// Makes the steps that `choose` returns and appends them to `path`, backtracking from a trap if the rule allows
    /// that. Stops when `path` has `length` squares, a step needs the full search, a `state` has an error, or
    /// [`WORK_PER_RUN`] is spent.
    #[inline(never)]
    fn run_by(
        &mut self,
        mut rota: Rota,
        path: &mut Vec<Point>,
        length: usize,
        mut choose: impl FnMut(&mut Runner) -> QuickStep,
    ) {
        self.budget().allow(2 * WORK_PER_RUN);
        let last_work = self.budget().spent() + WORK_PER_RUN;
        let is_a_team = self.positions.len() > 1;
        while path.len() < length && self.budget().spent() < last_work {
            if is_a_team {
                self.hand_to(rota.take_turn());
            }
            let Self { state, compiled: rule, workspace, position, .. } = self;
            let square = match choose(&mut Runner { state, rule, workspace, position: *position }) {
                QuickStep::Square(square, class, number) if square.reach() < SAFE_REACH => {
                    self.position.move_to(square, class);
                    self.position.number = number;
                    self.visit(square);
                    square
                }
                QuickStep::Trapped if let Some(square) = self.square_behind() => {
                    self.retreat();
                    square
                }
                _ => return,
            };
            if self.history_keeper.is_some() {
                if let Break(stop) = self.add_to_the_history() {
                    self.pending_stop = Some(stop);
                    return;
                }
                self.budget().allow(WORK_PER_RUN);
            }
            path.push(square);
        }
    }
}

impl Mover for Walker {
    #[inline(always)]
    fn step_by(&mut self, walker: u16, allowance: u64) -> Outcome {
        if self.rule.core.walkers > 1 {
            self.hand_to(walker);
        }
        self.step(allowance)
    }

    fn step_if_allowed(&mut self, walker: u16, square: Point, allowance: u64) -> ControlFlow<Stop, bool> {
        self.hand_to(walker);
        // Only a search shows which leaps are on offer, whether a step back is a retreat, and whether a ray is blocked,
        // in which case the step may be that of the next walker.
        let needs_a_search = match &self.rule.pieces[self.state.piece] {
            Moves::Varying { .. } => true,
            Moves::Rays(_) => self.rule.core.walkers > 1,
            _ => false,
        };
        let is_unusual =
            self.pending_stop.is_some() || self.opening_square().is_some() || self.square_behind() == Some(square);
        if needs_a_search || is_unusual {
            return Continue(false);
        }
        self.budget().allow(allowance);
        if self.objection_to(square).is_some() || self.budget().has_run_out() {
            return Continue(false);
        }
        self.step_to(square, UNCLASSIFIED);
        self.add_to_the_history()?;
        Continue(true)
    }

    fn dead_end_of(&mut self, walker: u16) -> Option<Stop> {
        if self.pending_stop.is_some() && self.position.steps > 0 {
            return None;
        }
        self.hand_to(walker);
        let can_end = self.rule.tie == Tie::Stop || !(self.is_searching_without_end() || self.can_retreat());
        if !can_end || self.opening_square().is_some() {
            return None;
        }
        // This search may cost only a little more than the whole walk so far, so that a short walk ends promptly.
        self.budget().allow(WORK_FOR_A_FACT.min(WORK_FOR_A_FACT / 100 + self.budget().spent()));
        let winner = self.choose();
        let stop = if winner.is_some_and(|hit| self.is_sure(&hit)) { None } else { self.stop_for(winner) };
        stop.filter(|stop| matches!(stop, Stop::Trapped(_) | Stop::Tied(_)))
    }

    #[inline(always)]
    fn budget(&self) -> &Budget {
        &self.workspace.vars.budget
    }

    #[inline]
    fn open_rays(&self) -> u64 {
        self.finders[self.state.piece].open_rays()
    }

    #[inline(always)]
    fn run(&mut self, rota: Rota, path: &mut Vec<Point>, length: usize) {
        if self.opening_square().is_some() {
            return;
        }
        if self.positions.len() > 1
            && let Some(mut runs) = self.runs.take()
        {
            self.run_by(
                rota,
                path,
                length,
                #[inline(always)]
                |runner| runs.choose(runner),
            );
            self.runs = Some(runs);
            return;
        }
        let Some(runs) = &mut self.runs else {
            let Some(moves) = self.quick_moves.take() else { return };
            match self.rule.rank.len() {
                0 => self.run_among::<0>(&moves, rota, path, length),
                1 => self.run_among::<1>(&moves, rota, path, length),
                2 => self.run_among::<2>(&moves, rota, path, length),
                _ => self.run_among::<MAX_QUICK_KEYS>(&moves, rota, path, length),
            }
            self.quick_moves = Some(moves);
            return;
        };
        let start = path.len();
        let mut runner = Runner {
            state: &mut self.state,
            rule: &mut self.compiled,
            workspace: &mut self.workspace,
            position: self.position,
        };
        runs.run(&mut runner, path, length);
        self.position = runner.position;
        if self.rule.backs_out() {
            path[start..].iter().for_each(|&point| push_frugally(&mut self.routes[0], point));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn walker_for(rule: &Arc<WalkRule>) -> Walker {
        Walker::new(rule.clone(), Point::ORIGIN, StopSignal::default())
    }

    fn path(mut walker: Walker, steps: usize) -> Vec<Point> {
        let mut path = Vec::new();
        while path.len() < steps {
            path.push(walker.step(UNLIMITED).continue_value().unwrap());
            walker.run(Rota { walkers: &[1], next: 0 }, &mut path, steps);
        }
        path
    }

    const RULES: [&str; 4] = [
        "where = 'gcd(n, cur + 2) == 1'",
        "where = 'numdiv(n) != numdiv(cur)'",
        "where = 'isprime(n)'",
        "moves = 'knight'\nstuck = 'back'",
    ];

    #[test]
    fn dropping_classes_changes_no_step() {
        let tight = ClassBudget { least_tables: 1, tables_per_frontier_tile: 0, evaluations_before_classifying: 3 };
        for rule in RULES.map(WalkRule::for_test) {
            let usual = path(walker_for(&rule), 30_000);
            assert!(path(Walker::with_budget(rule, Point::ORIGIN, StopSignal::default(), tight), 30_000) == usual);
        }
    }

    #[test]
    fn runs_make_the_steps_that_the_selector_would() {
        for rule in RULES.map(WalkRule::for_test) {
            let walker = walker_for(&rule);
            assert!(walker.runs.is_some());
            assert!(path(Walker { runs: None, ..walker_for(&rule) }, 30_000) == path(walker, 30_000));
        }
    }
}
