//! What an expression may ask of the steps so far.

use super::Expr;
use crate::base::arith::ratio::Ratio;
use crate::board::{Segments, VisitCounts};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Only the parts that some expression asks for are kept up.
#[derive(Default)]
pub struct History {
    pub visits: VisitCounts,
    pub moves: Segments,
    pub seen: Vec<Seen>,
    /// The value of each `state`.
    pub states: Vec<i64>,
}

/// The values that the operand of one `seen` has had.
pub struct Seen {
    /// As it was written. It is known by its address.
    pub expr: Arc<Expr>,
    pub values: FxHashSet<Ratio>,
}

impl History {
    pub fn has_seen(&self, expr: &Arc<Expr>, value: Ratio) -> bool {
        self.seen.iter().any(|seen| Arc::ptr_eq(&seen.expr, expr) && seen.values.contains(&value))
    }
}
