//! Lists, for each square in order, the step that first visits it. For a filling it lists that for each value.

use crate::board::{Point, Sublattice};
use crate::engine::Attacks;
use crate::expr::{Expr, Var, VarSet, Vars};
use crate::recipe::{Moves, Rule, WalkerKind};
use crate::track::{GiveUp, Turn};
use rustc_hash::FxHashMap;

pub struct Inverse {
    /// By its index, the first step on each square that has yet to be listed.
    first_visits: FxHashMap<u64, u64>,
    /// The index of the square that is listed next, and the step since which it has been.
    awaited: u64,
    awaited_since: u64,
    /// The parts of `where` that depend on the square alone.
    gate: Option<Expr>,
    /// Where the moves can lead from the last opening square, if they are fixed.
    reachable: Option<Sublattice>,
    attacks: Option<Attacks>,
}

impl Inverse {
    pub fn new(rule: &Rule) -> Self {
        let leaps: Option<Vec<&[Point]>> = rule.pieces.iter().map(Moves::directions).collect();
        Self {
            first_visits: FxHashMap::default(),
            awaited: 0,
            awaited_since: 0,
            gate: rule.square_filter(),
            reachable: leaps
                .filter(|_| !rule.is_placement() && !rule.starts_apart)
                .map(|leaps| Sublattice::spanned_by(&leaps.concat())),
            attacks: if let WalkerKind::Placement(avoid) = rule.walker_kind {
                Some(Attacks::new(rule, avoid))
            } else {
                None
            },
        }
    }

    /// Takes in a step. Only the first `limit` squares are ever listed.
    pub fn add(&mut self, rule: &Rule, turn: Turn, value: i64, limit: u64) {
        let index =
            rule.least_value().map_or_else(|| rule.board.numbering.index(turn.to), |least| value.wrapping_sub(least))
                as u64;
        if (self.awaited..limit).contains(&index) {
            self.first_visits.entry(index).or_insert(turn.step);
        }
        if let Some(attacks) = &mut self.attacks {
            attacks.place(usize::from(turn.walker) - 1, &rule.pieces[rule.piece_of(turn.walker)], turn.to);
        }
    }

    /// The first visit of the next square, if that has happened by `step`.
    pub fn next_first_visit(&mut self, step: u64) -> Option<u64> {
        let first_visit = self.first_visits.remove(&self.awaited)?;
        self.awaited += 1;
        self.awaited_since = step;
        Some(first_visit)
    }

    /// Why the next square will never be visited, if that is certain after this step.
    pub fn obstacle(&mut self, rule: &Rule, step: u64, vars: &mut Vars) -> Option<GiveUp> {
        if let Some(least) = rule.least_value() {
            let value = least.saturating_add_unsigned(self.awaited);
            vars[Var::Value] = value;
            let is_past_the_opening = rule.filling().is_some_and(|filling| step + 1 >= filling.opening.len() as u64);
            let mut conditions =
                rule.filter.iter().flat_map(Expr::conjuncts).filter(|part| part.uses().is_within(VarSet::VALUE));
            let never_comes = is_past_the_opening
                && (rule.filter.is_none() && self.awaited > 0 || conditions.any(|part| part.eval(vars) == Ok(0)));
            return never_comes.then_some(GiveUp::NeverWritten { value });
        }
        let number = self.awaited as i64 + rule.board.first;
        let square = rule.board.numbering.point(self.awaited as i64);
        let last_opening = rule.start.len() - 1;
        let is_newly_awaited = step == self.awaited_since.max(last_opening as u64);
        vars.set_square(Var::CANDIDATE, number, square);
        let is_barred_to_all =
            |attacks: &mut Attacks| (0..rule.walkers.into()).all(|walker| attacks.bar(walker, square));
        let is_out_of_reach = |reachable: &Sublattice| !reachable.contains(square - rule.start[last_opening]);
        let cause = if is_newly_awaited && self.gate.as_ref().is_some_and(|gate| gate.eval(vars) == Ok(0)) {
            "fails `where`"
        } else if is_newly_awaited && self.reachable.as_ref().is_some_and(is_out_of_reach) {
            "cannot be reached by these moves"
        } else if self.attacks.as_mut().is_some_and(is_barred_to_all) {
            "is attacked"
        } else {
            return None;
        };
        Some(GiveUp::NeverVisited { square: number, cause })
    }
}
