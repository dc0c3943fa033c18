//! Placements: each walker in turn puts a piece on the lowest square that it may take.

use super::attacks::Attacks;
use super::failure::{Failure, search_gave_up};
use super::history::{HistoryKeeper, load_turn, load_visits};
use super::{Mover, Outcome};
use crate::base::budget::{Budget, StopSignal, UNLIMITED};
use crate::board::{Numbering, Point};
use crate::expr::{Expr, Fault, VarSet, Vars};
use crate::recipe::{Avoid, Rule};
use crate::track::{Stop, Turn};
use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

pub struct Placement {
    rule: Arc<Rule>,
    attacks: Attacks,
    /// For each walker.
    scans: Vec<Scan>,
    /// What `where` reads.
    uses: VarSet,
    filter_cost: u64,
    /// Its first conditions, as far as they depend on the square alone. A square that fails these is not tried again.
    gate: Option<Expr>,
    /// Present if `where` asks about earlier steps.
    history_keeper: Option<HistoryKeeper>,
    vars: Vars,
    /// The piece that was placed last, and the one before.
    last: Turn,
    has_begun: bool,
}

/// How far one walker has looked.
#[derive(Clone, Default)]
struct Scan {
    /// The squares that only failed `where`, lowest first.
    passed_over: VecDeque<Point>,
    next_index: i64,
    /// The furthest square so far, and the way to it from the one before.
    furthest: Point,
    way: Point,
}

impl Scan {
    /// Most squares lie straight on from the last, which is quicker to check than to work out.
    #[inline]
    fn next_square(&mut self, numbering: Numbering) -> Point {
        let ahead = self.furthest + self.way;
        let is_ahead = numbering.contains(ahead) && numbering.index(ahead) == self.next_index;
        let square = if is_ahead { ahead } else { numbering.point(self.next_index) };
        self.way = square - self.furthest;
        self.furthest = square;
        self.next_index += 1;
        square
    }
}

impl Placement {
    pub fn new(rule: Arc<Rule>, avoid: Avoid, signal: StopSignal) -> Self {
        let start = rule.start[0];
        let uses = rule.filter.as_ref().map_or(VarSet::NONE, Expr::uses);
        let conditions = rule.filter.iter().flat_map(Expr::conjuncts);
        let mut vars = Vars::stopping_at(signal);
        Self {
            attacks: Attacks::new(&rule, avoid),
            scans: vec![Scan::default(); rule.walkers.into()],
            uses,
            filter_cost: rule.filter.as_ref().map_or(0, Expr::cost),
            gate: Expr::all(conditions.take_while(|condition| condition.uses().is_within(VarSet::SQUARE)).cloned()),
            history_keeper: HistoryKeeper::needs_every_step(uses)
                .then(|| HistoryKeeper::new(&rule, start, &rule.choosing(), &[], &mut vars)),
            vars,
            last: Turn::at_the_start(rule.formation(), start),
            has_begun: false,
            rule,
        }
    }

    #[inline(always)]
    fn choose(&mut self, walker: u16) -> Outcome {
        let seat = usize::from(walker) - 1;
        // Those that fail again go to the back, and are brought round to the front afterwards.
        let mut untried = self.scans[seat].passed_over.len();
        let mut failures = 0;
        let outcome = loop {
            if !self.vars.budget.spend(1) {
                break Break(Stop::Interrupted);
            }
            let scan = &mut self.scans[seat];
            let passed_over = if untried > 0 { scan.passed_over.pop_front() } else { None };
            let square = passed_over.unwrap_or_else(|| scan.next_square(self.rule.board.numbering));
            untried = untried.saturating_sub(1);
            if self.attacks.bar(seat, square) {
                continue;
            }
            let turn = Turn { step: self.last.step + 1, walker, from: self.last.to, to: square };
            match self.passes(turn) {
                Err(Failure { fault: Fault::Interrupted, .. }) => {
                    self.scans[seat].passed_over.push_back(square);
                    break Break(Stop::Interrupted);
                }
                Ok(true) => break Continue(square),
                Ok(false) if failures == self.rule.search_limit => break Break(search_gave_up(&self.rule, turn.from)),
                Ok(false) if self.gate.as_ref().is_some_and(|gate| gate.eval(&self.vars) == Ok(0)) => {}
                Ok(false) => self.scans[seat].passed_over.push_back(square),
                Err(failure) => break Break(failure.in_choosing(&self.rule, turn)),
            }
            failures += 1;
        };
        if untried > 0 {
            self.scans[seat].passed_over.rotate_left(untried);
        }
        outcome
    }

    #[inline]
    fn passes(&mut self, turn: Turn) -> Result<bool, Failure> {
        let Some(filter) = &self.rule.filter else { return Ok(true) };
        let vars = &mut self.vars;
        vars.budget.spend(self.filter_cost);
        load_turn(self.rule.board, turn, self.last.from, self.uses, vars);
        load_visits(&self.rule, turn, self.uses, vars);
        filter.eval(vars).map(|value| value != 0).map_err(|fault| Failure { key: "where", fault })
    }

    #[inline(always)]
    fn place(&mut self, turn: Turn) -> ControlFlow<Stop> {
        let rule = &*self.rule;
        self.attacks.place(usize::from(turn.walker) - 1, &rule.pieces[rule.piece_of(turn.walker)], turn.to);
        self.last = turn;
        self.history_keeper
            .as_mut()
            .map_or(Continue(()), |history_keeper| history_keeper.add(rule, turn, &mut self.vars))
    }
}

impl Mover for Placement {
    #[inline]
    fn step_by(&mut self, walker: u16, allowance: u64) -> Outcome {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.place(self.last)?;
        }
        self.vars.budget.allow(allowance);
        let choice = self.choose(walker);
        self.vars.budget.allow(UNLIMITED);
        let square = choice?;
        self.place(Turn { step: self.last.step + 1, walker, from: self.last.to, to: square })?;
        Continue(square)
    }

    fn dead_end_of(&mut self, _: u16) -> Option<Stop> {
        None
    }

    fn budget(&self) -> &Budget {
        &self.vars.budget
    }
}
