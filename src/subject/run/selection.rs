//! Counts the steps that `select` lists, when it reads nothing but the step itself and cannot fail.

use super::stepper::StepBatch;
use crate::board::Board;
use crate::expr::{Compiled, Var, VarSet, Vars};
use crate::recipe::RuleCore;

/// A quick way to count the steps that a rule's `select` lists.
pub enum Selection {
    All,
    /// Whether the steps of each walker are listed, indexed by the walker's number.
    ByWalker(Vec<bool>),
    ByStep(Compiled, Board),
}

impl Selection {
    pub fn new(rule: &RuleCore) -> Self {
        let Some(select) = &rule.listing.select else { return Self::All };
        if rule.walkers == 1 || !select.uses().is_within(VarSet::from_vars(&[Var::Walker])) {
            return Self::ByStep(Compiled::new(&select.optimized()), rule.board);
        }
        let mut vars = Vars::default();
        let is_listed = |walker: u16| {
            vars[Var::Walker] = walker.into();
            select.holds(&vars)
        };
        Self::ByWalker((0..=rule.walkers).map(is_listed).collect())
    }

    /// Returns how many steps of `batch` are listed, and the index of the last of them, or 0 if there is none.
    /// `first_step` is the number of the batch's first step.
    pub fn count(&self, batch: &StepBatch, first_step: u64, vars: &mut Vars) -> (u64, usize) {
        let length = batch.squares.len();
        match self {
            Self::All => (length as u64, length.saturating_sub(1)),
            Self::ByWalker(listed) => {
                let are_listed = || batch.walkers.iter().map(|&walker| listed[usize::from(walker)]);
                (are_listed().map(u64::from).sum(), are_listed().rposition(|is_listed| is_listed).unwrap_or(0))
            }
            Self::ByStep(select, board) => {
                let mut found = (0, 0);
                for (index, &square) in batch.squares.iter().enumerate() {
                    vars.set_square(Var::CANDIDATE, board.number_of(square), square);
                    vars[Var::Step] = first_step as i64 + index as i64;
                    vars[Var::Walker] = batch.walkers.get(index).map_or(1, |&walker| walker.into());
                    vars[Var::Value] = batch.values.get(index).copied().unwrap_or(0);
                    if select.eval(vars) != Ok(0) {
                        found = (found.0 + 1, index);
                    }
                }
                found
            }
        }
    }
}
