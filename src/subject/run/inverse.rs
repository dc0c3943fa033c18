//! The inverse sequence, which lists for each square in order the step that first visits it. For a filling, it lists
//! for each value the step that first writes it.

use crate::board::{Point, Sublattice};
use crate::engine::Attacks;
use crate::expr::{Expr, Var, VarSet, Vars};
use crate::recipe::{FillingRule, Moves, Pieces, Rule};
use crate::track::{GiveUp, Turn};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Computes the terms of an inverse sequence as the steps arrive.
pub struct Inverse {
    /// The first step that reached each square or value that has yet to be listed, keyed by its index.
    first_visits: FxHashMap<u64, u64>,
    /// The 0-based index of the square or value whose term is to be listed next.
    awaited: u64,
    /// The step at which `awaited` became the next to be listed.
    awaited_since: u64,
    domain: Domain,
}

/// The things that an inverse sequence has one term for: squares or values.
enum Domain {
    Squares(Box<SquareObstacles>),
    /// The values of a filling, starting from the given least value.
    Values(Arc<FillingRule>, i64),
}

/// The data needed to prove that a square will never be visited.
struct SquareObstacles {
    rule: Rule,
    /// The parts of `where` that depend on the square alone.
    gate: Option<Expr>,
    /// The displacements that the moves can add up to, counted from the last starting square. It is `None` for a
    /// placement, for walkers that start apart, and if the moves are not fixed.
    reachable: Option<Sublattice>,
    attacks: Option<Attacks>,
}

impl Inverse {
    pub fn new(rule: &Rule) -> Self {
        let squares = |moves: Option<&Pieces>, attacks| {
            let moves = if rule.core().formation.starts_apart() { None } else { moves };
            let leaps: Option<Vec<&[Point]>> = moves.and_then(|pieces| pieces.iter().map(Moves::directions).collect());
            let reachable = leaps.map(|leaps| Sublattice::spanned_by(&leaps.concat()));
            Domain::Squares(
                SquareObstacles { rule: rule.clone(), gate: rule.core().square_filter(), reachable, attacks }.into(),
            )
        };
        let domain = match rule {
            Rule::Walk(_) | Rule::Turtle(_) => squares(rule.pieces(), None),
            Rule::Placement(placement) => squares(None, Some(Attacks::new(placement))),
            Rule::Filling(filling) => Domain::Values(filling.clone(), filling.floor().unwrap_or(0)),
        };
        Self { first_visits: FxHashMap::default(), awaited: 0, awaited_since: 0, domain }
    }

    /// Records a step, and the `value` that it wrote if the rule is a filling. Only the first `limit` squares or values
    /// are ever listed.
    pub fn add(&mut self, turn: Turn, value: i64, limit: u64) {
        let index = match &mut self.domain {
            Domain::Values(_, floor) => value.wrapping_sub(*floor) as u64,
            Domain::Squares(squares) => {
                if let Some(attacks) = &mut squares.attacks {
                    attacks.place(usize::from(turn.walker) - 1, turn.to);
                }
                squares.rule.core().board.numbering.index(turn.to) as u64
            }
        };
        if (self.awaited..limit).contains(&index) {
            self.first_visits.entry(index).or_insert(turn.step);
        }
    }

    /// Returns the step that first reached the next square or value to be listed, and moves on to the one after.
    /// Returns `None` if it has not been reached by the current `step`.
    pub fn next_first_visit(&mut self, step: u64) -> Option<u64> {
        let first_visit = self.first_visits.remove(&self.awaited)?;
        self.awaited += 1;
        self.awaited_since = step;
        Some(first_visit)
    }

    /// Returns why the next square or value to be listed will never be reached, if a quick check after `step` proves
    /// that.
    pub fn obstacle(&mut self, step: u64, vars: &mut Vars) -> Option<GiveUp> {
        let (rule, floor) = match &mut self.domain {
            Domain::Squares(squares) => return squares.obstacle(self.awaited, self.awaited_since, step, vars),
            Domain::Values(rule, floor) => (rule, floor),
        };
        let value = floor.saturating_add_unsigned(self.awaited);
        vars[Var::Value] = value;
        let is_past_the_opening = step + 1 >= rule.opening.len() as u64;
        let filter = &rule.core.filter;
        let mut conditions =
            filter.iter().flat_map(Expr::conjuncts).filter(|part| part.uses().is_within(VarSet::VALUE));
        let never_comes = is_past_the_opening
            && (filter.is_none() && self.awaited > 0 || conditions.any(|part| part.eval(vars) == Ok(0)));
        never_comes.then_some(GiveUp::NeverWritten { value })
    }
}

impl SquareObstacles {
    /// Returns why the square with this 0-based `index` will never be visited, if a quick check after `step` proves
    /// that. The square became the next to be listed at the step `since`.
    fn obstacle(&mut self, index: u64, since: u64, step: u64, vars: &mut Vars) -> Option<GiveUp> {
        let core = self.rule.core();
        let opening = self.rule.opening();
        let number = index as i64 + core.board.first;
        let square = core.board.numbering.point(index as i64);
        let last_opening = opening.len() - 1;
        let is_newly_awaited = step == since.max(last_opening as u64);
        vars.set_square(Var::CANDIDATE, number, square);
        let is_barred_to_all =
            |attacks: &mut Attacks| (0..core.walkers.into()).all(|walker| attacks.bar(walker, square));
        let is_out_of_reach = |reachable: &Sublattice| !reachable.contains(square - opening[last_opening]);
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
