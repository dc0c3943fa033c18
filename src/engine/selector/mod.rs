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

use batches::Batch;
use position::load_step;

use crate::base::arith::ratio::Ratio;
use crate::base::arith::set_bits;
use crate::base::budget::{Budget, StopSignal};
use crate::board::{Board, Point};
use crate::engine::factors::{Primes, size_of};

use crate::engine::bit_planes::Pattern;
use crate::engine::failure::Failure;
use crate::engine::grid::Grid;
use crate::engine::plan::{Choice, Class, Plan, UNCLASSIFIED};
use crate::engine::state::BoardState;
use crate::engine::verdicts::{Verdict, VerdictTable};
use crate::expr::{Compiled, Expr, Fault, Value, Var, Vars};
use crate::recipe::WalkRule;
use std::sync::Arc;

/// The tier of the best hit while there is none.
pub const NO_TIER: u64 = u64::MAX;

/// About this many looks at a square cost as much as one evaluation.
pub const LOOKS_PER_EVALUATION: u64 = 8;

pub struct CompiledRule {
    pub plan: Arc<Plan>,
    pub verdicts: VerdictTable,
    expressions: Expressions,
}

/// The expressions of a plan, as closures.
struct Expressions {
    as_written: CompiledChoice,
    residual: CompiledChoice,
    step_constants: Vec<(Compiled, usize)>,
}

struct CompiledChoice {
    filter: Compiled,
    /// The keys of `rank`, or none if any of them may be a fraction.
    rank: Vec<Compiled>,
}

impl CompiledChoice {
    fn new(plan: &Plan, choice: &Choice) -> Self {
        let rank = if plan.ranks_fractions { Vec::new() } else { choice.rank.iter().map(Compiled::new).collect() };
        Self { filter: choice.filter.as_ref().map_or(Compiled::Const(1), Compiled::new), rank }
    }
}

impl CompiledRule {
    pub fn new(rule: &WalkRule) -> Self {
        let plan = Arc::new(Plan::new(rule));
        let constants = plan.step_constants.iter().map(|constant| (Compiled::new(&constant.expr), constant.temporary));
        let expressions = Expressions {
            as_written: CompiledChoice::new(&plan, &plan.as_written),
            residual: CompiledChoice::new(&plan, &plan.residual),
            step_constants: constants.collect(),
        };
        Self { verdicts: VerdictTable::new(plan.clone()), plan, expressions }
    }
}

/// A candidate that passed `where`, or on which the rule failed.
#[derive(Clone, Copy)]
pub struct Hit {
    pub point: Point,
    pub class: Class,
    pub failure: Option<Failure>,
}

/// Buffers and counters that last from one step to the next.
pub struct Workspace {
    pub vars: Vars,
    batch: Batch,
    primes: Primes,
    hits: Vec<Hit>,
    /// The values of `rank` for the best hit so far.
    best_keys: Vec<Ratio>,
}

impl Workspace {
    pub fn new(plan: &Plan, signal: StopSignal) -> Self {
        let best_keys = vec![0.into(); plan.as_written.rank.len()];
        let mut vars = plan.blank_vars();
        vars.budget = Budget::new(signal);
        Self { vars, batch: Batch::default(), primes: Primes::default(), hits: Vec::new(), best_keys }
    }
}

pub struct CandidateSelector<'a> {
    state: &'a mut BoardState,
    plan: &'a Plan,
    expressions: &'a Expressions,
    verdicts: &'a mut VerdictTable,
    workspace: &'a mut Workspace,
    here: Point,
    /// Picks the row of verdicts. It is [`UNCLASSIFIED`] if the whole step is evaluated as written.
    current_class: Class,
    best_tier: u64,
}

impl<'a> CandidateSelector<'a> {
    /// Begins a step.
    #[inline(always)]
    pub fn new(
        state: &'a mut BoardState,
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

    /// The least tier with a hit, or [`NO_TIER`].
    #[inline(always)]
    pub fn best_tier(&self) -> u64 {
        self.best_tier
    }

    /// Counts this work, and that of the tiles that were classified since. Returns whether the search may go on.
    #[inline(always)]
    pub fn spend(&mut self, work: u64) -> bool {
        self.workspace.vars.budget.spend(work + self.state.grid.take_work())
    }

    #[inline(always)]
    pub fn plan(&self) -> &'a Plan {
        self.plan
    }

    /// Whether no square of this class can pass.
    #[inline(always)]
    pub fn rules_out(&mut self, class: Class) -> bool {
        self.verdicts.row(self.current_class).of(class) == Verdict::Fail
    }

    /// The bits that all classes which may pass have in common.
    #[inline(always)]
    pub fn passing_pattern(&mut self) -> Pattern {
        self.verdicts.pattern(self.current_class)
    }

    /// The number with which a candidate must share a factor in order to pass, if there is one.
    #[inline(always)]
    pub fn number_to_share_with(&self) -> Option<u64> {
        size_of(&self.plan.factors.shared_with, &self.workspace.vars)
    }

    /// Clears, all at once, bits of squares that surely fail. Each bit of `places` stands for `square_at` its place.
    #[inline(always)]
    pub fn prefilter(&mut self, places: u64, square_at: impl Fn(usize) -> Point) -> u64 {
        let Some(number) = self.number_to_share_with() else { return places };
        let board = self.board();
        let primes = self.workspace.primes.of(number);
        let mut kept = 0;
        for place in set_bits(places) {
            kept |= u64::from(primes.any_divides(board.number_of(square_at(place)) as u64)) << place;
        }
        kept
    }

    /// As [`CandidateSelector::consider`], for a square that may not be open.
    #[inline(always)]
    pub fn consider_if_open(&mut self, point: Point, tier: u64) -> bool {
        let Some(class) = self.state.grid.open_class(point) else { return false };
        self.consider(point, class, tier)
    }

    /// Tests an open square whose tier is no worse than the best. Returns whether it is a hit.
    #[inline(always)]
    pub fn consider(&mut self, point: Point, class: Class, tier: u64) -> bool {
        debug_assert!(tier <= self.best_tier);
        let failure = match self.verdicts.row(self.current_class).of(class) {
            Verdict::Fail => return false,
            Verdict::Pass => None,
            Verdict::Evaluate => match self.eval_filter(point, class) {
                Ok(0) => return false,
                Ok(_) => None,
                Err(fault) => Some(Failure { key: "where", fault }),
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

    /// What `where` says of a square, which does not become a hit. An error is left for a later evaluation.
    #[inline(always)]
    pub fn verdict_on(&mut self, point: Point, class: Class) -> Verdict {
        match self.eval_filter(point, class) {
            Ok(0) => Verdict::Fail,
            Ok(_) => Verdict::Pass,
            Err(_) => Verdict::Evaluate,
        }
    }

    /// Whether `where`, as written, holds for a square if it has a visit to spare.
    pub fn would_pass(&mut self, point: Point) -> bool {
        self.eval_filter(point, UNCLASSIFIED).is_ok_and(|value| value != 0)
    }

    /// They hold all that is the same for every candidate.
    pub fn step_vars(&self) -> &Vars {
        &self.workspace.vars
    }

    /// The step fails before it has any candidate.
    pub fn fail(&mut self, failure: Failure) {
        self.workspace.hits.push(Hit { point: self.here, class: UNCLASSIFIED, failure: Some(failure) });
    }

    /// The hits of the best tier.
    pub fn hit_squares(&self) -> Vec<Point> {
        self.workspace.hits.iter().map(|hit| hit.point).collect()
    }

    /// The values of `rank`, as written, for a square.
    pub fn rank_keys(&mut self, point: Point) -> Vec<Option<Ratio>> {
        self.load_candidate(point, UNCLASSIFIED);
        self.plan.as_written.rank.iter().map(|key| key.eval_fraction(&self.workspace.vars).ok()).collect()
    }

    /// The value for a square of any part of the rule.
    pub fn value_of(&mut self, expr: &Expr, point: Point) -> Option<Ratio> {
        expr.eval_fraction(self.vars_for(point)).ok()
    }

    /// Returns the variables with which the rule, as written, judges a square.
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
    fn choice(&self, class: Class) -> &'a Choice {
        if class == UNCLASSIFIED || self.current_class == UNCLASSIFIED {
            &self.plan.as_written
        } else {
            &self.plan.residual
        }
    }

    #[inline(always)]
    fn compiled(&self, class: Class) -> &'a CompiledChoice {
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

    /// Sets all that is about a candidate, but for its number and its place.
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
