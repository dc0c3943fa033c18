//! Tests the candidates of one step against `where`, and ranks those that pass.

use super::grid::Grid;
use super::plan::{Choice, Class, PLAIN, Plan};
use super::verdicts::{Verdict, Verdicts};
use super::visits::{NeighbourCounts, VisitCounts};
use super::window::{self, Window};
use crate::arith::repeated::not_coprime;
use crate::board::{Bounds, Point};
use crate::expr::{Fault, Var, Vars};
use crate::recipe::{Moves, Rule};
use std::sync::Arc;

/// With more leaps than a window holds, counting each candidate's neighbours costs more than keeping counts.
const MANY_LEAPS: usize = 48;

/// Where the walker stands.
#[derive(Clone, Copy)]
pub struct Position {
    pub here: Point,
    pub before: Point,
    pub class: Class,
    pub steps: u64,
}

impl Position {
    /// Moves on through these squares. The class is left for the caller to keep up.
    #[inline]
    pub fn pass_along(&mut self, squares: &[Point]) {
        for &square in &squares[squares.len().saturating_sub(2)..] {
            self.before = std::mem::replace(&mut self.here, square);
        }
        self.steps += squares.len() as u64;
    }
}

/// A candidate that passed `where`, or on which it failed.
#[derive(Clone, Copy)]
pub struct Hit {
    pub point: Point,
    pub class: Class,
    pub fault: Option<(&'static str, Fault)>,
}

pub struct Judge {
    pub grid: Grid,
    pub plan: Arc<Plan>,
    pub verdicts: Verdicts,
    /// Absent where a square is visited once, and so is visited just if it is not open.
    pub counts: Option<VisitCounts>,
    pub here: Point,
    /// The row of verdicts for this step. It is [`PLAIN`] if the whole step is evaluated plainly.
    pub row: Class,
    /// The least tier with a hit: a squared distance, say. Only its hits are kept.
    pub best_tier: u64,
    /// A rough count of the effort so far, so that slow steps are reported soon.
    pub work: u64,
    hits: Vec<Hit>,
    vars: Vars,
    /// The leaps to count over, if the rule uses `neighbours`.
    leaps: Vec<Point>,
    window: Option<Window>,
    neighbour_counts: Option<NeighbourCounts>,
    max_visits: Option<u32>,
    best_keys: Vec<i64>,
}

impl Judge {
    pub fn new(rule: &Rule) -> Self {
        let plan = Arc::new(Plan::new(rule));
        let leaps = match &rule.moves {
            Moves::Leaps(leaps) if plan.uses.has(Var::NEIGHBOURS) => leaps.clone(),
            _ => Vec::new(),
        };
        Self {
            grid: Grid::new(rule.board, plan.clone()),
            verdicts: Verdicts::new(),
            counts: (rule.max_visits != Some(1)).then(VisitCounts::default),
            here: Point::ORIGIN,
            row: PLAIN,
            best_tier: u64::MAX,
            work: 0,
            hits: Vec::new(),
            vars: Vars::default(),
            window: Window::new(leaps.iter().copied()),
            neighbour_counts: (leaps.len() > MANY_LEAPS).then(NeighbourCounts::default),
            max_visits: rule.max_visits,
            leaps,
            best_keys: vec![0; rule.rank.len()],
            plan,
        }
    }

    pub fn begin_step(&mut self, position: Position) {
        self.grid.catch_up();
        let (Position { here, before, class, steps }, board, vars) = (position, self.grid.board, &mut self.vars);
        vars.set_square(Var::CURRENT, board.number(here), here);
        if self.plan.uses.has(Var::PREV) {
            vars[Var::PREV] = board.number(before);
        }
        (vars[Var::PREV_DX], vars[Var::PREV_DY]) = ((here.x - before.x).into(), (here.y - before.y).into());
        vars[Var::STEP] = steps as i64 + 1;
        self.row = match class {
            _ if !self.plan.reads_current_class() => 1,
            PLAIN => self.plan.classify(&Vars::at(vars[Var::CUR], here)),
            known => known,
        };
        if self.row != PLAIN {
            self.plan.load_current(self.row, vars);
        }
        for (var, expr) in &self.plan.constants {
            match expr.eval(vars) {
                Ok(value) => vars[*var] = value,
                Err(_) => self.row = PLAIN,
            }
        }
        (self.here, self.best_tier) = (here, u64::MAX);
        self.hits.clear();
    }

    /// The number with which a candidate must share a factor in order to pass, if there is one.
    #[inline(always)]
    pub fn number_to_share_with(&self) -> Option<i64> {
        self.plan.shares_factor_with.map(|var| self.vars[var])
    }

    /// Weeds out, all at once, squares that surely fail. Each set bit of `places` stands for `square_at` its place.
    #[inline(always)]
    pub fn screen(&self, places: u64, square_at: impl Fn(usize) -> Point) -> u64 {
        let number_at = |place| self.grid.board.number(square_at(place)) as u64;
        self.number_to_share_with().map_or(places, |number| not_coprime(number as u64, places, number_at))
    }

    /// Tests a square whose tier is no worse than the best, if it is open.
    #[inline(always)]
    pub fn consider_open(&mut self, point: Point, tier: u64) {
        if let Some(class) = self.grid.open_class(point) {
            self.consider(point, class, tier);
        }
    }

    /// Tests an open square whose tier is no worse than the best. Returns whether it is a hit.
    #[inline(always)]
    pub fn consider(&mut self, point: Point, class: Class, tier: u64) -> bool {
        let fault = match self.verdicts.row(&self.plan, self.row).of(class) {
            Verdict::Fail => return false,
            Verdict::Pass => None,
            Verdict::Ask => match self.ask(point, class) {
                Ok(0) => return false,
                outcome => outcome.err().map(|fault| ("where", fault)),
            },
        };
        if tier < self.best_tier {
            self.best_tier = tier;
            self.hits.clear();
        }
        self.hits.push(Hit { point, class, fault });
        true
    }

    /// Whether `where`, as written, holds for a square if it has a visit to spare.
    pub fn would_pass(&mut self, point: Point) -> bool {
        self.load(point, PLAIN);
        if let Some(most) = self.max_visits {
            self.vars[Var::VISITS] = self.vars[Var::VISITS].min(i64::from(most) - 1);
        }
        self.plan.plain.filter.as_ref().is_none_or(|filter| filter.eval(&self.vars).is_ok_and(|value| value != 0))
    }

    /// Follows each visit.
    pub fn count_neighbours_of(&mut self, point: Point) {
        if let Some(counts) = &mut self.neighbour_counts {
            counts.add(point, &self.leaps);
        }
    }

    #[inline(never)]
    fn ask(&mut self, point: Point, class: Class) -> Result<i64, Fault> {
        self.load(point, class);
        self.choice(class).filter.as_ref().map_or(Ok(1), |filter| filter.eval_in_line(&self.vars))
    }

    #[inline(always)]
    fn choice(&self, class: Class) -> &Choice {
        if class == PLAIN || self.row == PLAIN { &self.plan.plain } else { &self.plan.residual }
    }

    #[inline(always)]
    fn load(&mut self, point: Point, class: Class) {
        self.work += 1;
        self.vars.set_square(Var::CANDIDATE, self.grid.board.number(point), point);
        (self.vars[Var::DX], self.vars[Var::DY]) = ((point.x - self.here.x).into(), (point.y - self.here.y).into());
        match class {
            PLAIN => self.grid.note_plain_look(point),
            _ => self.plan.load_candidate(class, &mut self.vars),
        }
        if let Some(counts) = &self.counts {
            self.vars[Var::VISITS] = counts.get(point).into();
        }
        if !self.leaps.is_empty() {
            self.vars[Var::NEIGHBOURS] = self.neighbours(point);
        }
    }

    fn neighbours(&mut self, point: Point) -> i64 {
        if let Some(counts) = &self.neighbour_counts {
            return counts.get(point).into();
        }
        let corners = Bounds::at(point).widened(window::REACH).corners();
        if let (None, Some(window)) = (&self.counts, &self.window)
            && corners.into_iter().all(|corner| self.grid.board.shape.contains(corner))
        {
            return self.leaps.len() as i64 - i64::from(window.open(&mut self.grid, point).count_ones());
        }
        self.work += self.leaps.len() as u64 / 8;
        let squares = self.leaps.iter().map(|&leap| point + leap);
        let shape = self.grid.board.shape;
        (match &self.counts {
            Some(counts) => squares.filter(|&square| counts.get(square) > 0).count(),
            None => squares.filter(|&square| self.grid.open_class(square).is_none() && shape.contains(square)).count(),
        }) as i64
    }

    /// The best hit; or, if the rule failed on any, the lowest-numbered of those.
    pub fn winner(&mut self) -> Option<Hit> {
        if !self.best_keys.is_empty() && self.hits.iter().all(|hit| hit.fault.is_none()) {
            return self.ranked();
        }
        match self.hits[..] {
            [only] => Some(only),
            _ => self.lowest(),
        }
    }

    fn lowest(&self) -> Option<Hit> {
        self.hits.iter().copied().min_by_key(|hit| (hit.fault.is_none(), self.grid.board.number(hit.point)))
    }

    fn ranked(&mut self) -> Option<Hit> {
        let (mut best, mut best_number, mut failed) = (None, 0, false);
        for index in 0..self.hits.len() {
            let hit = self.hits[index];
            self.load(hit.point, hit.class);
            let mut order = if best.is_none() { std::cmp::Ordering::Less } else { std::cmp::Ordering::Equal };
            for place in 0..self.best_keys.len() {
                match self.choice(hit.class).rank[place].eval(&self.vars) {
                    Ok(key) => {
                        order = order.then(key.cmp(&self.best_keys[place]));
                        if order.is_lt() {
                            self.best_keys[place] = key;
                        }
                    }
                    Err(fault) => {
                        (self.hits[index].fault, failed) = (Some(("rank", fault)), true);
                        break;
                    }
                }
            }
            if order.then(self.vars[Var::N].cmp(&best_number)).is_lt() {
                (best, best_number) = (Some(hit), self.vars[Var::N]);
            }
        }
        if failed { self.lowest() } else { best }
    }
}
