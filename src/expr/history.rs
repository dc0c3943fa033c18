//! The record of a run's earlier steps that expressions can read.

use super::{Expr, Filled};
use crate::base::arith::number_set::NumberSet;
use crate::base::arith::ratio::Ratio;
use crate::board::{Segments, VisitCounts};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// The record of a run's earlier steps. Only the fields that some expression reads are kept up to date.
#[derive(Default)]
pub struct History {
    pub visits: VisitCounts,
    pub moves: Segments,
    pub filled: Option<Filled>,
    pub seen: Vec<Seen>,
    /// The current value of each name that the recipe's `state` key defines.
    pub states: Vec<i64>,
}

/// The values that the operand of one `seen(…)` call has had at earlier steps. For a vector, these are its entries.
pub struct Seen {
    /// The original operand. Its address identifies the `seen` call that these values belong to.
    pub expr: Arc<Expr>,
    pub whole_numbers: NumberSet,
    fractions: FxHashSet<Ratio>,
}

impl History {
    pub fn seen_by(&self, expr: &Arc<Expr>) -> Option<&Seen> {
        self.seen.iter().find(|seen| Arc::ptr_eq(&seen.expr, expr))
    }
}

impl Seen {
    pub fn new(expr: Arc<Expr>) -> Self {
        Self { expr, whole_numbers: NumberSet::default(), fractions: FxHashSet::default() }
    }

    pub fn has(&self, value: Ratio) -> bool {
        match value.whole() {
            Some(whole) => self.whole_numbers.contains(whole),
            None => self.fractions.contains(&value),
        }
    }

    pub fn add(&mut self, value: Ratio) {
        match value.whole() {
            Some(whole) => self.whole_numbers.insert(whole),
            None => _ = self.fractions.insert(value),
        }
    }
}
