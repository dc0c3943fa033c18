//! Tests the candidates of one step against `where`, and ranks those that pass.
//!
//! A finder offers each candidate with a *tier*, such as its squared distance. Only the candidates
//! of the least tier that has any that pass are ranked.

use super::batch::Batch;
use super::bit_planes::Pattern;
use super::failure::Failure;
use super::grid::Grid;
use super::plan::{Choice, Class, FIRST_CLASS, Plan, UNCLASSIFIED};
use super::state::BoardState;
use super::verdicts::{Verdict, VerdictTable};
use crate::arith::ratio::Ratio;
use crate::arith::repeated_gcd::not_coprime;
use crate::board::{Board, Point};
use crate::expr::{Expr, Fault, Value, Var, Vars};
use crate::recipe::Rule;
use std::cmp::Ordering;
use std::sync::Arc;

/// The tier of the best hit while there is none.
pub const NO_TIER: u64 = u64::MAX;

/// About this many looks at a square cost as much as one evaluation.
pub const LOOKS_PER_EVALUATION: u64 = 8;

pub struct CompiledRule {
    pub plan: Arc<Plan>,
    pub verdicts: VerdictTable,
}

impl CompiledRule {
    pub fn new(rule: &Rule) -> Self {
        let plan = Arc::new(Plan::new(rule));
        Self { verdicts: VerdictTable::new(plan.clone()), plan }
    }
}

/// Where a walker stands.
#[derive(Clone, Copy)]
pub struct Position {
    pub here: Point,
    pub before: Point,
    pub class: Class,
    pub steps: u64,
}

impl Position {
    #[inline]
    pub fn move_to(&mut self, point: Point, class: Class) {
        *self = Self { here: point, before: self.here, class, steps: self.steps + 1 };
    }

    /// Moves on through these squares. The class is left for the caller to keep up.
    #[inline]
    pub fn pass_along(&mut self, squares: &[Point]) {
        for &square in &squares[squares.len().saturating_sub(2)..] {
            self.before = std::mem::replace(&mut self.here, square);
        }
        self.steps += squares.len() as u64;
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
    hits: Vec<Hit>,
    /// The values of `rank` for the best hit so far.
    best_keys: Vec<Ratio>,
    /// A rough count of evaluations, so that slow steps are reported soon.
    pub work: u64,
    pub endless_rays: u64,
}

impl Workspace {
    pub fn new(plan: &Plan) -> Self {
        let best_keys = vec![0.into(); plan.as_written.rank.len()];
        Self { vars: plan.blank_vars(), batch: Batch::default(), hits: Vec::new(), best_keys, work: 0, endless_rays: 0 }
    }
}

pub struct CandidateSelector<'a> {
    state: &'a mut BoardState,
    plan: &'a Plan,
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
        let current_class = load_step(&rule.plan, state.grid.board, position, &mut workspace.vars);
        let CompiledRule { plan, verdicts } = rule;
        Self { state, plan, verdicts, workspace, here: position.here, current_class, best_tier: NO_TIER }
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

    #[inline(always)]
    pub fn add_work(&mut self, evaluations: u64) {
        self.workspace.work += evaluations;
    }

    pub fn count_endless_ray(&mut self) {
        self.workspace.endless_rays += 1;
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
    pub fn number_to_share_with(&self) -> Option<i64> {
        self.plan.factors.shared_with.map(|var| self.workspace.vars[var])
    }

    /// The number with which a candidate must share no factor, if there is one.
    #[inline(always)]
    pub fn number_to_avoid(&self) -> Option<i64> {
        self.plan.factors.coprime_to.map(|var| self.workspace.vars[var])
    }

    /// Clears, all at once, bits of squares that surely fail. Each bit of `places` stands for `square_at` its place.
    #[inline(always)]
    pub fn prefilter(&self, places: u64, square_at: impl Fn(usize) -> Point) -> u64 {
        let number_at = |place| self.board().number_of(square_at(place)) as u64;
        self.number_to_share_with().map_or(places, |number| not_coprime(number as u64, places, number_at))
    }

    /// Whether this step's candidates are best offered by [`CandidateSelector::add_to_batch`].
    #[inline(always)]
    pub fn takes_batches(&self) -> bool {
        self.plan.is_batched && self.current_class != UNCLASSIFIED
    }

    #[inline(always)]
    pub fn add_to_batch(&mut self, open_squares: impl Iterator<Item = Point>) {
        open_squares.for_each(|square| self.workspace.batch.squares.push(square));
    }

    /// Considers the squares of the batch, each with its squared distance for its tier, and empties it.
    #[inline(always)]
    pub fn consider_batch(&mut self) {
        let board = self.board();
        let Workspace { batch, vars, work, .. } = self.workspace;
        let Some(filter) = self.plan.residual.filter.as_ref().filter(|_| !batch.squares.is_empty()) else { return };
        *work += batch.squares.len() as u64 / LOOKS_PER_EVALUATION;
        batch.sift(filter, board, self.here, vars);
        let here = self.here;
        let tier_of = |square: Point| board.lattice().length_squared(square - here);
        let mut squares = std::mem::take(&mut batch.squares);
        squares.sort_unstable_by_key(|&square| tier_of(square));
        for square in squares.drain(..) {
            if tier_of(square) > self.best_tier {
                break;
            }
            // A square whose tile has no classes has yet to meet the gate.
            match self.state.grid.open_class(square) {
                Some(UNCLASSIFIED) => _ = self.consider(square, UNCLASSIFIED, tier_of(square)),
                Some(class) => self.add_hit(Hit { point: square, class, failure: None }, tier_of(square)),
                None => {}
            }
        }
        self.workspace.batch.squares = squares;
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
        self.load_candidate(point, UNCLASSIFIED);
        expr.eval_fraction(&self.workspace.vars).ok()
    }

    #[inline(never)]
    fn eval_filter(&mut self, point: Point, class: Class) -> Value {
        self.load_candidate(point, class);
        self.choice(class).filter.as_ref().map_or(Ok(1), |filter| filter.eval_in_line(&self.workspace.vars))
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
    fn load_candidate(&mut self, point: Point, class: Class) {
        let Workspace { vars, work, .. } = self.workspace;
        *work += self.plan.cost;
        vars.set_square(Var::CANDIDATE, self.state.grid.board.number_of(point), point);
        vars.set_point([Var::Dx, Var::Dy], point - self.here);
        vars[Var::Visits] = self.state.visits_of_candidate(point).into();
        match class {
            UNCLASSIFIED => self.state.grid.count_evaluation(point),
            _ => self.plan.load_candidate_features(class, vars),
        }
        if self.state.neighbourhood_size() > 0 {
            *work += self.state.neighbourhood_size() as u64 / LOOKS_PER_EVALUATION;
            vars[Var::Neighbours] = self.state.neighbours(point) as i64;
        }
    }

    /// The best hit; or, if the rule failed on any, the lowest-numbered of those.
    #[inline]
    pub fn winner(&mut self) -> Option<Hit> {
        let Workspace { hits, best_keys, .. } = &self.workspace;
        if !best_keys.is_empty() && hits.iter().all(|hit| hit.failure.is_none()) {
            return self.best_ranked();
        }
        match hits[..] {
            [only] => Some(only),
            _ => self.lowest(),
        }
    }

    fn lowest(&self) -> Option<Hit> {
        self.workspace.hits.iter().copied().min_by_key(|hit| (hit.failure.is_none(), self.board().number_of(hit.point)))
    }

    fn best_ranked(&mut self) -> Option<Hit> {
        let mut best = None;
        let mut best_number = 0;
        let mut has_failed = false;
        for index in 0..self.workspace.hits.len() {
            let hit = self.workspace.hits[index];
            self.load_candidate(hit.point, hit.class);
            let number = self.workspace.vars[Var::N];
            match self.compare_with_best(hit.class, best.is_none()) {
                Ok(order) if order.then(number.cmp(&best_number)).is_lt() => {
                    best = Some(hit);
                    best_number = number;
                }
                Ok(_) => {}
                Err(fault) => {
                    self.workspace.hits[index].failure = Some(Failure { key: "rank", fault });
                    has_failed = true;
                }
            }
        }
        if has_failed { self.lowest() } else { best }
    }

    /// Ranks the loaded candidate, whose keys become the best if they are less. Every key is
    /// evaluated, so that an error does not depend on the order of the candidates.
    #[inline(always)]
    fn compare_with_best(&mut self, class: Class, is_first: bool) -> Result<Ordering, Fault> {
        let mut order = if is_first { Ordering::Less } else { Ordering::Equal };
        for (expr, best_key) in self.choice(class).rank.iter().zip(&mut self.workspace.best_keys) {
            let vars = &self.workspace.vars;
            let key = if self.plan.ranks_fractions { expr.eval_fraction(vars)? } else { expr.eval(vars)?.into() };
            order = order.then(if self.plan.ranks_fractions {
                key.cmp(best_key)
            } else {
                key.numerator.cmp(&best_key.numerator)
            });
            if order.is_lt() {
                *best_key = key;
            }
        }
        Ok(order)
    }
}

/// Sets all that is the same for every candidate, and returns the class that picks the row of verdicts.
#[inline(always)]
fn load_step(plan: &Plan, board: Board, position: Position, vars: &mut Vars) -> Class {
    let Position { here, before, class, steps } = position;
    vars.set_square(Var::CURRENT, board.number_of(here), here);
    if plan.uses.has(Var::Prev) {
        vars[Var::Prev] = board.number_of(before);
    }
    vars.set_point([Var::PrevDx, Var::PrevDy], here - before);
    vars[Var::Step] = steps as i64 + 1;
    let mut class = match class {
        _ if !plan.reads_current_class => FIRST_CLASS,
        UNCLASSIFIED => plan.classify(&Vars::at(vars[Var::Cur], here)),
        known => known,
    };
    if class != UNCLASSIFIED && plan.reads_current_class {
        plan.load_current_features(class, vars);
    }
    for constant in &plan.step_constants {
        match constant.expr.eval(vars) {
            Ok(value) => vars.temporaries[constant.temporary] = value,
            Err(_) => class = UNCLASSIFIED,
        }
    }
    class
}
