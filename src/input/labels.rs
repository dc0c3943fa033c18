//! A file of plain values: the labels of a board in its order, or the terms of a graph.

use crate::expr::LabelList;

/// The values that were read from a file: labels for a board's squares, data for a rule, or the terms of a graph.
#[derive(Clone)]
pub struct Labels {
    /// The values in order. `None` is a value that does not fit in 64 bits, which is an error only if it is used.
    pub values: LabelList,
    /// For each `None` in `values`, the base-10 logarithm of the value's magnitude, with the value's sign.
    pub oversized: Vec<f64>,
    /// The index of the first value, where the file states it.
    pub first_index: Option<i64>,
    /// The index of each value, or `None` if the indices simply rise by one.
    pub indices: Option<LabelList>,
    /// Sentences for the run's summary about what was skipped or assumed while reading the file.
    pub notes: Vec<String>,
}
