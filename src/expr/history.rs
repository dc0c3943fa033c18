//! What an expression may ask of the steps so far.

use super::{Expr, Filled};
use crate::base::arith::number_set::NumberSet;
use crate::base::arith::ratio::Ratio;
use crate::board::{Segments, VisitCounts};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Only the parts that some expression asks for are kept up.
#[derive(Default)]
pub struct History {
    pub visits: VisitCounts,
    pub moves: Segments,
    pub filled: Option<Filled>,
    pub seen: Vec<Seen>,
    /// The value of each `state`.
    pub states: Vec<i64>,
}

/// The values that the operand of one `seen` has had.
pub struct Seen {
    /// As it was written. It is known by its address.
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
        value.whole().map_or_else(|| self.fractions.contains(&value), |whole| self.whole_numbers.contains(whole))
    }

    pub fn add(&mut self, value: Ratio) {
        match value.whole() {
            Some(whole) => self.whole_numbers.insert(whole),
            None => _ = self.fractions.insert(value),
        }
    }
}
