//! Tests the candidates of one step against `where`, and ranks those that pass.
//!
//! A finder offers each candidate with a *tier*, such as its squared distance. Only the candidates
//! of the least tier that has any that pass are ranked.

mod batches;
mod position;
mod quick;
mod ranking;

pub use position::Position;
pub use quick::{MAX_QUICK_KEYS, QuickChoice, QuickStep};

use batches::CandidateBatch;
use position::load_step;

use crate::base::arith::ratio::Ratio;
use crate::base::arith::set_bits;
use crate::base::budget::{Budget, StopSignal};
use crate::board::{Board, Point};
use crate::engine::factors::{Primes, size_of};

use crate::engine::bit_planes::Pattern;
use crate::engine::failure::KeyFault;
use crate::engine::grid::Grid;
use crate::engine::plan::{Class, Criteria, Plan, UNCLASSIFIED};
use crate::engine::state::WalkBoard;
use crate::engine::verdicts::{Verdict, VerdictTable};
use crate::expr::{Compiled, Expr, Fault, Value, Var, Vars};
use crate::recipe::WalkRule;
use std::sync::Arc;

/// The value of [`CandidateSelector::best_tier`] until some candidate has passed. It is worse than every real tier.
pub const NO_TIER: u64 = u64::MAX;

/// The approximate number of squares that can be checked for being open in the time of one evaluation of an expression.
pub const LOOKS_PER_EVALUATION: u64 = 8;

/// A walk's rule in executable form: its plan, its compiled expressions, and its table of results by class.
pub struct CompiledRule {
    pub plan: Arc<Plan>,
    pub verdicts: VerdictTable,
    expressions: Expressions,
}

/// The expressions of a [`Plan`], compiled to closures.
struct Expressions {
    as_written: CompiledCriteria,
    residual: CompiledCriteria,
    step_constants: Vec<(Compiled, usize)>,
}

struct CompiledCriteria {
    filter: Compiled,
    /// The compiled `rank` keys. The list is empty if any key may be a fraction, since those are evaluated uncompiled.
    rank: Vec<Compiled>,
}

impl CompiledCriteria {
    fn new(plan: &Plan, criteria: &Criteria) -> Self {
        let rank = if plan.ranks_fractions { Vec::new() } else { criteria.rank.iter().map(Compiled::new).collect() };
        Self { filter: criteria.filter.as_ref().map_or(Compiled::Const(1), Compiled::new), rank }
    }
}

impl CompiledRule {
    pub fn new(rule: &WalkRule) -> Self {
        let plan = Arc::new(Plan::new(rule));
        let constants = plan.step_constants.iter().map(|constant| (Compiled::new(&constant.expr), constant.temporary));
        let expressions = Expressions {
            as_written: CompiledCriteria::new(&plan, &plan.as_written),
            residual: CompiledCriteria::new(&plan, &plan.residual),
            step_constants: constants.collect(),
        };
        Self { verdicts: VerdictTable::new(plan.clone()), plan, expressions }
    }
}

/// A candidate that passed `where`, or on which evaluating the rule gave an error.
#[derive(Clone, Copy)]
pub struct Hit {
    pub point: Point,
    pub class: Class,
    pub failure: Option<KeyFault>,
}

/// The variables and buffers that a [`CandidateSelector`] reuses from one step to the next.
pub struct Workspace {
    pub vars: Vars,
    batch: CandidateBatch,
    primes: Primes,
    hits: Vec<Hit>,
    /// The values of the `rank` keys for the best candidate so far.
    best_keys: Vec<Ratio>,
}

impl Workspace {
    pub fn new(plan: &Plan, signal: StopSignal) -> Self {
        let best_keys = vec![0.into(); plan.as_written.rank.len()];
        let mut vars = plan.blank_vars();
        vars.budget = Budget::new(signal);
        Self { vars, batch: CandidateBatch::default(), primes: Primes::default(), hits: Vec::new(), best_keys }
    }
}

/// The chooser of one step, which tests the candidate squares that it is offered and keeps the best.
pub struct CandidateSelector<'a> {
    state: &'a mut WalkBoard,
    plan: &'a Plan,
    expressions: &'a Expressions,
    verdicts: &'a mut VerdictTable,
    workspace: &'a mut Workspace,
    here: Point,
    /// The class that selects this step's row of the verdict table: that of the walker's square, or the first class if
    /// the rule reads no feature of that square. It is [`UNCLASSIFIED`] if the whole step must evaluate the rule as it
    /// was written.
    current_class: Class,
    best_tier: u64,
}

impl<'a> CandidateSelector<'a> {
    /// Creates the selector for the next step from `position`, and sets the variables that are constant during that
    /// step. First classifies any tiles that are queued for that.
    #[inline(always)]
    pub fn new(
        state: &'a mut WalkBoard,
        rule: &'a mut CompiledRule,
        workspace: &'a mut Workspace,
        position: Position,
    ) -> Self {
        state.grid.classify_overdue_tiles();
        workspace.hits.clear();
        let CompiledRule { plan, verdicts, expressions } = rule;
        let current_class =
            load_step(plan, &expressions.step_constants, state.grid.board, position, &mut workspace.vars);
        Self { state, plan, expressions, verdicts, workspace, here: position.here, current_class, best_tier: NO_TIER }
    }

    #[inline(always)]
    pub fn here(&self) -> Point {
        self.here
    }

    #[inline(always)]
    pub fn board(&self) -> Board {
        self.state.grid.board
    }

    #[inline(always)]
    pub fn grid(&mut self) -> &mut Grid {
        &mut self.state.grid
    }

    /// Returns the lowest tier (priority group, such as a squared distance) in which a candidate has passed or given an
    /// error so far, or [`NO_TIER`] if none has.
    #[inline(always)]
    pub fn best_tier(&self) -> u64 {
        self.best_tier
    }

    /// Charges `work` to the budget, along with the work of any tiles classified since the last call. Returns false if
    /// the budget has run out.
    #[inline(always)]
    pub fn spend(&mut self, work: u64) -> bool {
        self.workspace.vars.budget.spend(work + self.state.grid.take_work())
    }

    #[inline(always)]
    pub fn plan(&self) -> &'a Plan {
        self.plan
    }

    /// Returns whether every square of this `class` is certain to fail `where` in this step.
    #[inline(always)]
    pub fn rules_out(&mut self, class: Class) -> bool {
        self.verdicts.row(self.current_class).get(class) == Verdict::Fail
    }

    /// Returns the bit pattern shared by all the classes that may pass `where` in this step.
    #[inline(always)]
    pub fn passing_pattern(&mut self) -> Pattern {
        self.verdicts.pattern(self.current_class)
    }

    /// Returns the number with which a candidate's number must share a factor in order to pass in this step, if one is
    /// known.
    #[inline(always)]
    pub fn number_to_share_with(&self) -> Option<u64> {
        size_of(&self.plan.factors.shared_with, &self.workspace.vars)
    }

    /// Returns the mask `squares` without the squares that lack a common factor that `where` requires. Bit i stands for
    /// the square `square_at(i)`.
    #[inline(always)]
    pub fn prefilter(&mut self, squares: u64, square_at: impl Fn(usize) -> Point) -> u64 {
        let Some(number) = self.number_to_share_with() else { return squares };
        let board = self.board();
        let primes = self.workspace.primes.factorise(number);
        let mut kept = 0;
        for index in set_bits(squares) {
            kept |= u64::from(primes.any_divides(board.number_of(square_at(index)) as u64)) << index;
        }
        kept
    }

    /// Returns the result of [`CandidateSelector::consider`] for `point` if the square is open, and false if it is
    /// closed.
    #[inline(always)]
    pub fn consider_if_open(&mut self, point: Point, tier: u64) -> bool {
        let Some(class) = self.state.grid.open_class(point) else { return false };
        self.consider(point, class, tier)
    }

    /// Tests the open square `point` against `where`. If it passes or gives an error, records it as a [`Hit`] and
    /// returns true. `tier` must not exceed [`CandidateSelector::best_tier`].
    #[inline(always)]
    pub fn consider(&mut self, point: Point, class: Class, tier: u64) -> bool {
        debug_assert!(tier <= self.best_tier);
        let failure = match self.verdicts.row(self.current_class).get(class) {
            Verdict::Fail => return false,
            Verdict::Pass => None,
            Verdict::Evaluate => match self.eval_filter(point, class) {
                Ok(0) => return false,
                Ok(_) => None,
                Err(fault) => Some(KeyFault { key: "where", fault }),
            },
        };
        self.add_hit(Hit { point, class, failure }, tier);
        true
    }

    #[inline(always)]
    fn add_hit(&mut self, hit: Hit, tier: u64) {
        if tier < self.best_tier {
            self.best_tier = tier;
            self.workspace.hits.clear();
        }
        self.workspace.hits.push(hit);
    }

    /// Evaluates `where` for `point` without recording a hit. An error gives [`Verdict::Evaluate`], so that a later
    /// evaluation reports it.
    #[inline(always)]
    pub fn verdict_on(&mut self, point: Point, class: Class) -> Verdict {
        match self.eval_filter(point, class) {
            Ok(0) => Verdict::Fail,
            Ok(_) => Verdict::Pass,
            Err(_) => Verdict::Evaluate,
        }
    }

    /// Returns whether the original `where` holds for `point` with no error, treating a used-up square as if it had one
    /// visit left.
    pub fn would_pass(&mut self, point: Point) -> bool {
        self.eval_filter(point, UNCLASSIFIED).is_ok_and(|value| value != 0)
    }

    /// Returns the variables, in which everything that is the same for all candidates of this step has been set.
    pub fn step_vars(&self) -> &Vars {
        &self.workspace.vars
    }

    /// Records an error that makes the whole step fail, and that belongs to no particular candidate.
    pub fn fail(&mut self, failure: KeyFault) {
        self.workspace.hits.push(Hit { point: self.here, class: UNCLASSIFIED, failure: Some(failure) });
    }

    /// Returns the squares that passed `where`, or gave an error, in the best tier so far.
    pub fn hit_squares(&self) -> Vec<Point> {
        self.workspace.hits.iter().map(|hit| hit.point).collect()
    }

    /// Returns the value of each `rank` key for `point`, with `None` for a key that gives an error.
    pub fn rank_keys(&mut self, point: Point) -> Vec<Option<Ratio>> {
        self.load_candidate(point, UNCLASSIFIED);
        self.plan.as_written.rank.iter().map(|key| key.eval_fraction(&self.workspace.vars).ok()).collect()
    }

    /// Evaluates `expr` with `point` as the candidate square. Returns `None` if it gives an error.
    pub fn value_of(&mut self, expr: &Expr, point: Point) -> Option<Ratio> {
        expr.eval_fraction(self.vars_for(point)).ok()
    }

    /// Returns the variables for evaluating the original rule with `point` as the candidate square.
    pub fn vars_for(&mut self, point: Point) -> &Vars {
        self.load_candidate(point, UNCLASSIFIED);
        &self.workspace.vars
    }

    #[inline(always)]
    fn eval_filter(&mut self, point: Point, class: Class) -> Value {
        let factors = &self.plan.factors;
        if factors.are_enough
            && let Some(passes) = factors.are_met_by(self.board().number_of(point), &self.workspace.vars)
        {
            return if self.spend(1) { Ok(passes.into()) } else { Err(Fault::Interrupted) };
        }
        self.eval_whole_filter(point, class)
    }

    #[inline(always)]
    fn eval_whole_filter(&mut self, point: Point, class: Class) -> Value {
        self.load_candidate(point, class);
        if self.workspace.vars.budget.has_run_out() {
            return Err(Fault::Interrupted);
        }
        self.compiled(class).filter.eval(&self.workspace.vars)
    }

    #[inline(always)]
    fn criteria(&self, class: Class) -> &'a Criteria {
        if class == UNCLASSIFIED || self.current_class == UNCLASSIFIED {
            &self.plan.as_written
        } else {
            &self.plan.residual
        }
    }

    #[inline(always)]
    fn compiled(&self, class: Class) -> &'a CompiledCriteria {
        if class == UNCLASSIFIED || self.current_class == UNCLASSIFIED {
            &self.expressions.as_written
        } else {
            &self.expressions.residual
        }
    }

    #[inline(always)]
    fn load_candidate(&mut self, point: Point, class: Class) {
        let vars = &mut self.workspace.vars;
        vars.budget.spend(if class == UNCLASSIFIED { self.plan.cost_as_written } else { self.plan.cost });
        vars.set_square(Var::CANDIDATE, self.state.grid.board.number_of(point), point);
        self.load_surroundings(point, class);
    }

    /// Sets the variables for the candidate `point` other than `n`, `x` and `y`: the move, its visits, its features and
    /// its neighbours. If `class` is [`UNCLASSIFIED`], the features are not set, and the evaluation is counted towards
    /// classifying the square's tile.
    #[inline(always)]
    fn load_surroundings(&mut self, point: Point, class: Class) {
        let vars = &mut self.workspace.vars;
        vars.set_point([Var::Dx, Var::Dy], point - self.here);
        vars[Var::Visits] = self.state.visits_of_candidate(point).into();
        match class {
            UNCLASSIFIED => self.state.grid.count_evaluation(point),
            _ => self.plan.load_candidate_features(class, vars),
        }
        if self.state.neighbourhood_size() > 0 {
            vars.budget.spend(self.state.neighbourhood_size() as u64 / LOOKS_PER_EVALUATION);
            vars[Var::Neighbours] = self.state.neighbours(point) as i64;
        }
    }
}
