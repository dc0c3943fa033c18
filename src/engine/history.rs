//! Maintains the history that expressions can ask about, such as visits, states and `seen`, as the steps of a walk
//! arrive.

use super::KeyFault;
use crate::base::arith::ratio::Ratio;
use crate::board::{Board, Point};
use crate::expr::{Expr, Fault, Filled, Function, History, Seen, Var, VarSet, Vars};
use crate::recipe::{Pieces, Rule, State, WalkRule};
use crate::track::{Heads, Stop, Turn, UnvisitedSearch, Visited};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

/// The variables and functions that need a count of the visits to each square.
const COUNTED: VarSet = OF_THE_SQUARE_REACHED.with(VarSet::VISITED);
const OF_THE_SQUARE_REACHED: VarSet = VarSet::from_vars(&[Var::Visits, Var::Neighbours]);

/// The parts of the history that are updated by evaluating an expression or searching, and so need the step's variables
/// to be set.
const NEEDS_VARIABLES: VarSet = VarSet::from_vars(&[Var::Unvisited]).with(VarSet::SEEN).with(VarSet::STATES);

/// An updater of the history that expressions read, one step at a time.
///
/// The history lives in the [`Vars`] passed to [`HistoryKeeper::new`], and every method must be given those same
/// variables. In a filling, the caller sets `value` in them before each step.
pub struct HistoryKeeper {
    board: Board,
    states: Vec<State>,
    /// The pieces whose leaps define which squares count for the variable `neighbours`.
    pieces: Option<Pieces>,
    /// The rule, if its walkers backtrack when they are trapped. Otherwise `None`.
    retreating: Option<Arc<WalkRule>>,
    uses: VarSet,
    /// The square from which the last step of each path started. Each walker of a team has its own path, and other
    /// rules have just one.
    previous: Heads,
    unvisited: Option<(Visited, UnvisitedSearch)>,
    /// The number of leading entries of [`History::seen`] that are evaluated before the states are updated in a step.
    /// The other entries are evaluated afterwards.
    seen_before_renewal: usize,
    /// The number of entries of [`History::seen`] that have been evaluated in this step.
    sighted: usize,
    /// The values that this step will add to [`History::seen`], each with the index of its entry.
    sightings: Vec<(usize, Ratio)>,
    /// The number of the first step that makes a move or writes a value. Earlier steps only put walkers on their
    /// starting squares.
    first_move: u64,
    next_states: Vec<i64>,
    is_retreat: bool,
}

impl HistoryKeeper {
    /// Creates a keeper for the history that `rule` needs in order to choose its steps.
    pub fn for_choosing(rule: &Rule, start: Point, vars: &mut Vars) -> Self {
        Self::new(rule, start, &rule.choosing(), &[], vars)
    }

    /// Creates a keeper for the history that the given expressions need, and installs that history in `vars`.
    ///
    /// The caller evaluates `choosing` before a step is made, and `describing` between [`HistoryKeeper::begin`] and
    /// [`HistoryKeeper::end`].
    pub fn new(rule: &Rule, start: Point, choosing: &[&Expr], describing: &[&Expr], vars: &mut Vars) -> Self {
        let uses_of = |exprs: &[&Expr]| exprs.iter().fold(VarSet::NONE, |set, expr| set.with(expr.uses()));
        let core = rule.core();
        let retreating = rule.retreat().cloned();
        let mut early = choosing.to_vec();
        // Whether a step is a retreat, and so no visit, may depend on `where`.
        if retreating.is_some() && choosing.is_empty() {
            early.extend(&core.filter);
        }
        if uses_of(&early).with(uses_of(describing)).meets(VarSet::STATES) {
            early.extend(core.states.iter().flat_map(|state| [&state.first, &state.next]));
        }
        let uses = uses_of(&early).with(uses_of(describing));

        let filled = uses
            .meets(VarSet::FILLED.with(VarSet::HOLDERS).with(VarSet::HOLDER_COUNTS))
            .then(|| Filled::new(core.board, uses));
        let mut history = History { states: vec![0; core.states.len()], filled, ..History::default() };
        early.iter().for_each(|expr| find_seen(expr, &mut history.seen));
        let seen_before_renewal = history.seen.len();
        describing.iter().for_each(|expr| find_seen(expr, &mut history.seen));
        vars.history = uses.meets(VarSet::HISTORY.with(COUNTED)).then(|| Box::new(history));
        Self {
            board: core.board,
            states: core.states.clone(),
            pieces: rule.pieces().cloned(),
            retreating,
            uses,
            previous: Heads::new(core.formation, start),
            unvisited: uses.has(Var::Unvisited).then(|| (Visited::new(core.board.numbering), rule.unvisited_search())),
            seen_before_renewal,
            sighted: 0,
            sightings: Vec::new(),
            first_move: rule.first_action(),
            next_states: Vec::new(),
            is_retreat: false,
        }
    }

    /// Returns whether an expression that reads `uses` depends on more of the past than the previous step.
    pub fn needs_every_step(uses: VarSet) -> bool {
        uses.meets(VarSet::HISTORY.with(COUNTED)) || uses.has(Var::Unvisited)
    }

    /// Adds the step `turn` to the history, for a caller with nothing to evaluate between [`HistoryKeeper::begin`] and
    /// [`HistoryKeeper::end`]. Returns `Break` if a `state` expression has an error.
    #[inline(always)]
    pub fn add(&mut self, turn: Turn, vars: &mut Vars) -> ControlFlow<Stop> {
        let mut outcome = Ok(());
        if self.retreating.is_some() || self.uses.meets(NEEDS_VARIABLES) {
            outcome = self.begin(turn, vars);
        } else {
            self.pass_over(turn);
        }
        self.end(turn, vars);
        match outcome {
            Ok(()) => Continue(()),
            Err(fault) => Break(KeyFault { key: "state", fault }.in_describing(self.board, turn)),
        }
    }

    /// Records only the square that `turn` came from, for a step whose variables are not needed.
    #[inline(always)]
    pub fn pass_over(&mut self, turn: Turn) {
        self.previous.move_to(turn.walker, turn.from);
    }

    /// Starts to record `turn`: sets `vars` to describe that step, evaluates the `seen` operands that must precede the
    /// update of the states, and then updates the states. Fails if a `state` expression has an error.
    #[inline(always)]
    pub fn begin(&mut self, turn: Turn, vars: &mut Vars) -> Result<(), Fault> {
        let before = self.previous.move_to(turn.walker, turn.from);
        load_turn(self.board, turn, before, self.uses, vars);
        if Self::needs_every_step(self.uses) { self.recall(turn, vars) } else { Ok(()) }
    }

    #[inline]
    fn recall(&mut self, turn: Turn, vars: &mut Vars) -> Result<(), Fault> {
        if let Some((visited, search)) = &mut self.unvisited {
            visited.insert_all(&[turn.to]);
            search.allow_for(1);
            vars[Var::Unvisited] =
                search.smallest(visited, &vars.budget).map_or(-1, |square| self.board.number_of(square));
        }
        if self.uses.meets(OF_THE_SQUARE_REACHED) || (self.retreating.is_some() && self.uses.meets(COUNTED)) {
            self.count_visits(turn, vars);
        }
        if self.uses.meets(VarSet::SEEN) {
            self.sighted = 0;
            self.sightings.clear();
            self.sight(self.seen_before_renewal, turn, vars);
        }
        if self.uses.meets(VarSet::STATES) {
            self.renew_states(turn, vars)?;
        }
        Ok(())
    }

    fn count_visits(&mut self, turn: Turn, vars: &mut Vars) {
        load_visits(self.pieces.as_ref(), turn, self.uses, vars);
        let Some(rule) = &self.retreating else { return };
        let is_forbidden = || {
            let is_used_up = rule.max_visits.is_some_and(|most| vars[Var::Visits] >= most.into());
            is_used_up || rule.core.filter.as_ref().is_some_and(|filter| !filter.holds(vars))
        };
        self.is_retreat = turn.step >= rule.start.len() as u64 && is_forbidden();
    }

    fn renew_states(&mut self, turn: Turn, vars: &mut Vars) -> Result<(), Fault> {
        self.next_states.clear();
        for state in &self.states {
            self.next_states.push(if turn.step == 0 { &state.first } else { &state.next }.eval(vars)?);
        }
        if let Some(history) = &mut vars.history {
            std::mem::swap(&mut history.states, &mut self.next_states);
        }
        Ok(())
    }

    /// Evaluates the operands of the first `count` entries of [`History::seen`], skipping those already evaluated in
    /// this step, and appends their values to `sightings`.
    ///
    /// An operand adds nothing if it has an error, or if it reads more than the square in a step that only puts a
    /// walker on its start.
    #[inline(never)]
    fn sight(&mut self, count: usize, turn: Turn, vars: &Vars) {
        let all = vars.history.iter().flat_map(|history| &history.seen);
        for (index, Seen { expr, .. }) in all.enumerate().take(count).skip(self.sighted) {
            self.sighted = index + 1;
            if turn.step < self.first_move && !expr.uses().is_within(VarSet::SQUARE) {
                continue;
            }
            if expr.value_type().is_vector() {
                self.sightings.extend(expr.eval_vector(vars).into_iter().flatten().map(|entry| (index, entry.into())));
            } else {
                self.sightings.extend(expr.eval_fraction(vars).map(|value| (index, value)));
            }
        }
    }

    /// Finishes the step that [`HistoryKeeper::begin`] started, by recording `turn` in the history.
    #[inline(always)]
    pub fn end(&mut self, turn: Turn, vars: &mut Vars) {
        if vars.history.is_some() {
            self.remember(turn, vars);
        }
    }

    #[inline(always)]
    fn remember(&mut self, turn: Turn, vars: &mut Vars) {
        if self.uses.meets(VarSet::SEEN) {
            self.sight(usize::MAX, turn, vars);
        }
        let value = vars[Var::Value];
        let Some(history) = &mut vars.history else { return };
        for &(index, value) in &self.sightings {
            history.seen[index].add(value);
        }
        if let Some(filled) = &mut history.filled {
            filled.push(turn.to, value);
        }
        if self.uses.meets(COUNTED) && !self.is_retreat {
            history.visits.add(turn.to);
        }
        if self.uses.meets(VarSet::CROSSES) && turn.step >= self.first_move {
            history.moves.add(turn.from, turn.to);
        }
    }
}

/// Sets the variables that describe a step. `before` is the walker's square before `from`. `n`, `cur` and `prev` are
/// computed only if they are in `uses`, and are otherwise set to 0.
#[inline(always)]
pub fn load_turn(board: Board, Turn { step, walker, from, to }: Turn, before: Point, uses: VarSet, vars: &mut Vars) {
    let number_for = |var: Var, square: Point| if uses.has(var) { board.number_of(square) } else { 0 };
    vars.set_square(Var::CANDIDATE, number_for(Var::N, to), to);
    vars.set_square(Var::CURRENT, number_for(Var::Cur, from), from);
    vars.set_point([Var::Dx, Var::Dy], to - from);
    vars.set_point([Var::PrevDx, Var::PrevDy], from - before);
    vars[Var::Prev] = number_for(Var::Prev, before);
    vars[Var::Step] = step as i64;
    vars[Var::Walker] = walker.into();
}

/// Sets the variables `visits` and `neighbours` for the square that the turn reaches, from the history in `vars`.
/// `neighbours` is set to 0 unless it is in `uses`. Does nothing if there is no history.
#[inline(always)]
pub fn load_visits(pieces: Option<&Pieces>, Turn { walker, to, .. }: Turn, uses: VarSet, vars: &mut Vars) {
    let Some(history) = &vars.history else { return };
    let visits = history.visits.get(to);
    let leaps = match pieces {
        Some(pieces) if uses.has(Var::Neighbours) => pieces.for_walker(walker).fixed_leaps(),
        _ => None,
    };
    let neighbours = leaps.unwrap_or_default().iter().filter(|&&leap| history.visits.get(to + leap) > 0).count();
    vars[Var::Visits] = visits.into();
    vars[Var::Neighbours] = neighbours as i64;
}

fn find_seen(expr: &Expr, found: &mut Vec<Seen>) {
    if let Expr::Call(call) = expr
        && let Function::Seen(written) = &call.function
        && !found.iter().any(|seen| Arc::ptr_eq(&seen.expr, written))
    {
        found.push(Seen::new(written.clone()));
    }
    expr.children().iter().for_each(|child| find_seen(child, found));
}
