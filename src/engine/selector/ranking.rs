//! Picks the winner among the hits of the best tier.

use super::{CandidateSelector, Hit, Workspace};
use crate::board::Point;
use crate::engine::failure::KeyFault;
use crate::engine::plan::Class;
use crate::expr::{Fault, Var};
use std::cmp::Ordering;
use std::hint::select_unpredictable;

/// The amount subtracted from the sort key of a candidate that gave an error. It exceeds any square's number, so that
/// errors sort before all passing squares.
const LEAD_OF_A_FAILURE: i64 = i64::MAX;

impl CandidateSelector<'_> {
    /// Returns the best of the passing candidates in the best tier, or `None` if there are none. If the rule gave an
    /// error on any candidate in that tier, returns the lowest-numbered such candidate instead.
    #[inline(always)]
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

    /// Returns the passing squares of the best tier whose `rank` keys equal those of `winner`, including `winner`, in
    /// order of their numbers.
    pub fn equals_of(&mut self, winner: Point) -> Vec<Point> {
        let keys = self.rank_keys(winner);
        let mut equals = self.hit_squares();
        equals.retain(|&square| self.rank_keys(square) == keys);
        equals.sort_by_key(|&square| self.board().number_of(square));
        equals.dedup();
        equals
    }

    #[inline(always)]
    fn lowest(&self) -> Option<Hit> {
        let hits = &self.workspace.hits;
        let mut best = 0;
        let mut least = i64::MAX;
        for (index, hit) in hits.iter().enumerate() {
            let lead = if hit.failure.is_some() { LEAD_OF_A_FAILURE } else { 0 };
            let key = self.board().number_of(hit.point) - lead;
            best = select_unpredictable(key < least, index, best);
            least = least.min(key);
        }
        hits.get(best).copied()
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
                    self.workspace.hits[index].failure = Some(KeyFault { key: "rank", fault });
                    has_failed = true;
                }
            }
        }
        if has_failed { self.lowest() } else { best }
    }

    /// Compares the `rank` keys of the candidate whose variables are loaded with the best keys so far. If they are
    /// less, or `is_first` is true, stores them as the best and returns `Less`. Every key is evaluated, so that errors
    /// do not depend on the order of the candidates.
    #[inline(always)]
    fn compare_with_best(&mut self, class: Class, is_first: bool) -> Result<Ordering, Fault> {
        let mut order = if is_first { Ordering::Less } else { Ordering::Equal };
        let compiled = &self.compiled(class).rank;
        for (index, (expr, best_key)) in self.criteria(class).rank.iter().zip(&mut self.workspace.best_keys).enumerate()
        {
            let vars = &self.workspace.vars;
            let key =
                if self.plan.ranks_fractions { expr.eval_fraction(vars)? } else { compiled[index].eval(vars)?.into() };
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
