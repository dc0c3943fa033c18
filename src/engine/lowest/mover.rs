//! Walkers that each take the lowest-numbered square allowed: those of a placement, and those whose moves are `lowest`.
//!
//! They work with the squares' numbers, and keep no tiles of open squares.

use super::first_squares::{FirstSquares, Future};
use super::sweep::PlacementLoop;
use super::{LowestSearch, Outlook, SearchEnd, Trial, Trials, Unknown};
use crate::base::budget::{Budget, StopSignal, UNLIMITED, WORK_FOR_A_FACT};
use crate::board::{Board, Point, SquareFinder};
use crate::engine::attacks::Attacks;
use crate::engine::failure::{KeyFault, PAST_THE_BOARD, search_gave_up};
use crate::engine::history::{HistoryKeeper, load_turn, load_visits};
use crate::engine::plan::Plan;
use crate::engine::{Mover, Outcome, Rota};
use crate::expr::{Compiled, Expr, Var, VarSet, Vars};
use crate::recipe::{Moves, Pieces, PlacementRule, Rule, WalkRule};
use crate::track::{Heads, Stop, Trap, Turn};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

const NUMBERS: VarSet = VarSet::from_vars(&[Var::N, Var::Cur]);
const OF_THE_MOVE: VarSet = VarSet::STEP.without(NUMBERS);

/// The furthest, in square numbers, that the fast placement loop searches in one step of a rule with a `where`. After
/// that it leaves the step to the full search, which can skip whole ranges.
const MOST_GATED_SQUARES: u64 = 4096;
const STEPS_BETWEEN_FORGETTING: u64 = 1 << 14;

/// The engine for placements, and for simple walks whose moves are all `lowest`. Each step takes the lowest-numbered
/// square allowed.
pub struct LowestMover {
    /// The searches: one for each walker of a placement, or a single one that all the walkers of a walk share.
    searches: Vec<LowestSearch>,
    judge: SquareJudge,
    /// The keeper of the walk's history, or `None` if `where` needs no more of the past than the previous step.
    history_keeper: Option<HistoryKeeper>,
    /// The last square of each path. Each walker of a team has its own path, but the walkers of a placement share one.
    heads: Heads,
    /// The square from which the last step of each path started.
    previous: Heads,
    /// The numbers of the squares in `heads`. With these, a search can start before the last square's coordinates have
    /// been computed.
    head_numbers: Vec<i64>,
    /// The test for the end of a placement whose length is given in squares, or `None` for any other rule.
    first_squares: Option<FirstSquares>,
    /// The squares that the rule prescribes for the first steps.
    opening: Vec<Point>,
    /// Whether each opening square is the start of a walker, rather than a move from the square before.
    starts_apart: bool,
    has_begun: bool,
    /// Whether the fast loop [`LowestMover::run_by_numbers`] applies: there is a single walker and no placement, and
    /// `where` asks only for a common factor with a value that depends on at most `cur`.
    can_run: bool,
}

/// The state for testing candidate squares against the rule during a search for the lowest number.
struct SquareJudge {
    board: Board,
    filter: Option<Compiled>,
    pieces: Option<Pieces>,
    /// The limit on the failed tries of one search, beyond which the search gives up.
    limit: u64,
    rule: Rule,
    /// The squares that the pieces occupy or attack, or `None` if the rule is not a placement.
    attacks: Option<Attacks>,
    /// A converter from numbers to squares for each walker.
    finders: Vec<SquareFinder>,
    /// The variables that `where` reads.
    uses: VarSet,
    /// The units of work for trying one square.
    cost: u64,
    vars: Vars,
    /// The step being chosen. Its `to` is the square that was tried last.
    turn: Turn,
    /// The number of the square `turn.to`, which was tried or taken last.
    number: i64,
    /// The 0-based index of the walker whose turn it is.
    seat: usize,
    /// The reason that a trial cut the current search short: an error, an interruption or the end of the board.
    /// Otherwise `None`.
    stop: Option<Stop>,
}

impl LowestMover {
    /// Returns whether a `LowestMover` should run `rule`: all its moves are `lowest`, its board is infinite, and a
    /// square can be visited only once. A rule whose squares are sorted into classes is left to a `Walker`, which can
    /// sieve whole tiles.
    pub fn suits(rule: &WalkRule) -> bool {
        let are_all_lowest = rule.pieces.iter().all(|piece| *piece == Moves::Lowest);
        are_all_lowest && !rule.can_be_trapped() && rule.max_visits == Some(1) && !Plan::new(rule).classifies_squares()
    }

    pub fn for_a_walk(rule: Arc<WalkRule>, signal: StopSignal) -> Self {
        Self::new(Rule::Walk(rule), None, signal)
    }

    /// Creates the mover for a placement. If `squares` is given, the placement ends once the first `squares` squares of
    /// the board can no longer change, or after a limited number of turns if that cannot be proved.
    pub fn for_a_placement(rule: Arc<PlacementRule>, squares: Option<u64>, signal: StopSignal) -> Self {
        let first_squares = squares.map(|squares| FirstSquares::new(&rule.core, squares));
        let attacks = Attacks::new(&rule);
        Self { first_squares, ..Self::new(Rule::Placement(rule), Some(attacks), signal) }
    }

    fn new(rule: Rule, attacks: Option<Attacks>, signal: StopSignal) -> Self {
        let core = rule.core();
        let start = rule.opening()[0];
        let filter = core.filter.as_ref().map(Expr::optimized);
        let uses = core.filter.as_ref().map_or(VarSet::NONE, Expr::uses);
        let search = |_| LowestSearch::new(filter.as_ref(), Unknown::SQUARE, core.board.first);
        let search_count = if attacks.is_some() { core.walkers } else { 1 };
        let searches: Vec<_> = (0..search_count).map(search).collect();
        let is_alone = attacks.is_none() && core.walkers == 1;
        let mut vars = Vars::stopping_at(signal);
        Self {
            can_run: is_alone && uses.is_within(NUMBERS) && searches[0].needs_no_trials(),
            searches,
            history_keeper: HistoryKeeper::needs_every_step(uses)
                .then(|| HistoryKeeper::for_choosing(&rule, start, &mut vars)),
            heads: Heads::new(core.formation, start),
            previous: Heads::new(core.formation, start),
            head_numbers: vec![core.board.number_of(start); usize::from(core.walkers) + 1],
            first_squares: None,
            opening: rule.opening().into(),
            starts_apart: core.formation.starts_apart(),
            has_begun: false,
            judge: SquareJudge {
                attacks,
                finders: vec![SquareFinder::new(core.board); core.walkers.into()],
                uses,
                cost: 1 + core.filter.as_ref().map_or(0, Expr::cost),
                vars,
                turn: Turn::at_the_start(core.formation, start),
                number: core.board.number_of(start),
                seat: 0,
                stop: None,
                board: core.board,
                filter: filter.as_ref().map(Compiled::new),
                pieces: rule.pieces().cloned(),
                limit: core.squares_searched(),
                rule,
            },
        }
    }

    /// Sets up `self.judge.turn` for the next step of `walker`, first making step 0 if that has not been made.
    #[inline(always)]
    fn begin_turn(&mut self, walker: u16) -> ControlFlow<Stop> {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.take()?;
        }
        let SquareJudge { turn, seat, .. } = &mut self.judge;
        turn.walker = walker;
        *seat = usize::from(walker - 1);
        turn.from = self.heads.position(walker);
        Continue(())
    }

    /// Finds the next square for `walker`, and stores it in `self.judge.turn` without making the step.
    #[inline(always)]
    fn find_square(&mut self, walker: u16, allowance: u64) -> ControlFlow<Stop> {
        self.begin_turn(walker)?;
        let SquareJudge { board, turn, number, .. } = &mut self.judge;
        let Some(&opening) = self.opening.get(turn.step as usize) else { return self.choose(allowance) };
        turn.to = opening;
        if self.starts_apart {
            turn.from = opening;
        }
        *number = board.number_of(opening);
        Continue(())
    }

    /// Sets the variables that are constant during the step, and limits its work to `allowance`. Returns the index in
    /// `searches` of the current walker's search.
    #[inline(always)]
    fn prepare_trials(&mut self, allowance: u64) -> usize {
        let SquareJudge { board, turn, uses, vars, .. } = &mut self.judge;
        if uses.meets(OF_THE_MOVE) {
            load_turn(*board, *turn, self.previous.position(turn.walker), uses.without(NUMBERS), vars);
        }
        vars[Var::Cur] = self.head_numbers[self.heads.path_of(turn.walker)];
        vars.budget.allow(allowance);
        self.judge.seat.min(self.searches.len() - 1)
    }

    #[inline(always)]
    fn choose(&mut self, allowance: u64) -> ControlFlow<Stop> {
        let seat = self.prepare_trials(allowance);
        let limit = self.judge.limit;
        let has_found = self.searches[seat].search(&mut self.judge, 0..=i64::MAX, limit) == SearchEnd::Found;
        self.judge.vars.budget.allow(UNLIMITED);
        if has_found && self.judge.stop.is_none() { Continue(()) } else { Break(self.judge.why_it_found_none()) }
    }

    /// Returns `Break` if the placement should end before the pending turn is played, because its requested squares are
    /// final or it has run out of turns.
    #[inline]
    fn check_first_squares(&mut self) -> ControlFlow<Stop> {
        let SquareJudge { attacks: Some(attacks), vars, turn, number, .. } = &mut self.judge else {
            return Continue(());
        };
        let Some(first_squares) = &mut self.first_squares else { return Continue(()) };
        if turn.step >= first_squares.max_turns {
            return Break(Stop::OutOfTurns);
        }
        if *number < first_squares.end {
            return Continue(());
        }
        let first_open: Vec<i64> = self.searches.iter().map(LowestSearch::first_open).collect();
        let future = Future { step: turn.step, previous: self.head_numbers[0] };
        if first_squares.may_get_a_piece(&first_open, attacks, &future, &vars.budget) {
            return Continue(());
        }
        Break(Stop::Covered)
    }

    /// Appends steps to `path` until it has `length` squares, the budget runs out or a step needs the full search. The
    /// loop computes only the squares' numbers.
    ///
    /// Each number depends on the one before, so the coordinates are computed afterwards, where the CPU can overlap
    /// them.
    #[inline(never)]
    fn run_by_numbers(&mut self, path: &mut Vec<Point>, length: usize) {
        let SquareJudge { board, vars, turn, cost, .. } = &mut self.judge;
        let search = &mut self.searches[0];
        let head_number = &mut self.head_numbers[self.heads.path_of(turn.walker)];
        let last_number = board.last_number();
        let mut numbers = Vec::with_capacity(length - path.len());
        while path.len() + numbers.len() < length && vars.budget.spend(*cost) {
            vars[Var::Cur] = *head_number;
            let Some(number) = search.first_candidate(vars).filter(|&number| number <= last_number) else { break };
            search.close(number);
            numbers.push(number);
            *head_number = number;
        }
        turn.step += numbers.len() as u64;
        path.extend(numbers.into_iter().map(|number| board.numbering.point(number - board.first)));
        self.heads.move_to(turn.walker, path[path.len() - 1]);
    }

    /// Places pieces with the fast loop, appending their squares to `path`, until it has `length` squares or the loop
    /// stops early. Places none if `where` depends on more than the square. Also frees the tiles of attacks that every
    /// walker has passed.
    #[inline]
    fn sweep(&mut self, rota: Rota, path: &mut Vec<Point>, length: usize) {
        let SquareJudge { board, attacks: Some(attacks), filter, cost, limit, uses, vars, turn, .. } = &mut self.judge
        else {
            return;
        };
        if !uses.is_within(VarSet::SQUARE) {
            if turn.step.is_multiple_of(STEPS_BETWEEN_FORGETTING) {
                attacks.forget_below(self.searches.iter().map(LowestSearch::first_open).min().unwrap_or(0));
            }
            return;
        }
        let mut first_open: Vec<i64> = self.searches.iter().map(LowestSearch::first_open).collect();
        let start = path.len();
        let mut sweep = PlacementLoop {
            board: *board,
            attacks,
            gate: filter.as_ref().map(|filter| (filter, *cost)),
            vars,
            most_gated_squares: MOST_GATED_SQUARES.min(*limit / 4) as i64,
            end: self.first_squares.as_ref().map_or(i64::MAX, |squares| squares.end),
        };
        sweep.run(&mut first_open, rota, path, length);
        attacks.forget_below(first_open.iter().copied().min().unwrap_or(0));
        for (search, number) in self.searches.iter_mut().zip(first_open) {
            search.close_below(number);
        }
        turn.step += (path.len() - start) as u64;
        if let Some(&last) = path[start..].last() {
            self.heads.move_to(1, last);
            self.head_numbers[0] = board.number_of(last);
        }
    }

    /// Makes the step that is stored in `self.judge.turn`.
    #[inline(always)]
    fn take(&mut self) -> ControlFlow<Stop> {
        let SquareJudge { attacks, vars, turn, number, .. } = &mut self.judge;
        let Turn { walker, from, to, .. } = *turn;
        let seat = usize::from(walker.max(1) - 1);
        if let Some(attacks) = attacks {
            attacks.place(seat, to);
        }
        let last_seat = self.searches.len() - 1;
        self.searches[seat.min(last_seat)].close(*number);
        self.head_numbers[self.heads.path_of(walker)] = *number;
        self.heads.move_to(walker, to);
        self.previous.move_to(walker, from);
        if let Some(keeper) = &mut self.history_keeper {
            keeper.add(*turn, vars)?;
        }
        turn.step += 1;
        Continue(())
    }
}

impl Trials for SquareJudge {
    #[inline(always)]
    fn vars(&self) -> &Vars {
        &self.vars
    }

    #[inline(always)]
    fn try_number(&mut self, number: i64, outlook: Outlook) -> Trial {
        let Some(square) = self.finders[self.seat].square(number) else {
            return self.end(PAST_THE_BOARD);
        };
        self.turn.to = square;
        self.number = number;
        if !self.vars.budget.spend(self.cost) {
            return self.end(Stop::Interrupted);
        }
        if self.attacks.as_mut().is_some_and(|attacks| attacks.bar(self.seat, square)) {
            return Trial::Closed;
        }
        let filter = match (outlook, &self.filter) {
            (Outlook::Passes, _) | (_, None) => return Trial::Last,
            (Outlook::DependsOn(rest), _) => rest,
            (_, Some(filter)) => filter,
        };
        self.vars.set_square(Var::CANDIDATE, number, square);
        if let Outlook::FailsUpTo(last) = outlook {
            return Trial::FailsUpTo(last);
        }
        self.vars.set_point([Var::Dx, Var::Dy], square - self.turn.from);
        load_visits(self.pieces.as_ref(), self.turn, self.uses, &mut self.vars);
        match filter.eval(&self.vars) {
            Ok(0) => Trial::Fails,
            Ok(_) => Trial::Last,
            Err(fault) => self.end(KeyFault { key: "where", fault }.in_choosing(self.board, self.turn)),
        }
    }

    fn fails(&mut self, condition: &Compiled) -> bool {
        condition.eval(&self.vars) == Ok(0)
    }
}

impl SquareJudge {
    /// Returns the reason that the last search found no square. On a finite board, reaching the end means that the
    /// walker is trapped.
    #[cold]
    fn why_it_found_none(&mut self) -> Stop {
        let stop = self.stop.take();
        let has_run_off = stop.as_ref().is_none_or(|stop| *stop == PAST_THE_BOARD);
        if has_run_off && self.rule.can_be_trapped() {
            return Stop::Trapped(Trap::default());
        }
        stop.unwrap_or_else(|| search_gave_up(self.rule.core(), self.turn.from))
    }

    #[cold]
    fn end(&mut self, stop: Stop) -> Trial {
        self.stop = Some(stop);
        Trial::Last
    }
}

impl Mover for LowestMover {
    #[inline]
    fn step_by(&mut self, walker: u16, allowance: u64) -> Outcome {
        self.find_square(walker, allowance)?;
        if self.first_squares.is_some() {
            self.check_first_squares()?;
        }
        self.take()?;
        Continue(self.judge.turn.to)
    }

    fn step_if_allowed(&mut self, walker: u16, square: Point, allowance: u64) -> ControlFlow<Stop, bool> {
        self.begin_turn(walker)?;
        let number = self.judge.board.number_of(square);
        let step = self.judge.turn.step;
        let may_be_the_end =
            self.first_squares.as_ref().is_some_and(|squares| number >= squares.end || step >= squares.max_turns);
        if may_be_the_end || step < self.opening.len() as u64 {
            return Continue(false);
        }
        let seat = self.prepare_trials(allowance);
        let is_last =
            !self.searches[seat].is_closed(number) && self.judge.try_number(number, Outlook::Open) == Trial::Last;
        self.budget().allow(UNLIMITED);
        if self.judge.stop.take().is_some() || !is_last {
            return Continue(false);
        }
        self.take()?;
        Continue(true)
    }

    fn dead_end_of(&mut self, walker: u16) -> Option<Stop> {
        if !self.judge.rule.can_be_trapped() {
            return None;
        }
        let stop = self.find_square(walker, WORK_FOR_A_FACT).break_value();
        stop.filter(|stop| matches!(stop, Stop::Trapped(_)))
    }

    fn budget(&self) -> &Budget {
        &self.judge.vars.budget
    }

    #[inline]
    fn run(&mut self, rota: Rota, path: &mut Vec<Point>, length: usize) {
        if self.can_run && self.judge.turn.step >= self.opening.len() as u64 {
            self.run_by_numbers(path, length);
        } else if self.judge.attacks.is_some() {
            self.sweep(rota, path, length);
        }
    }
}
