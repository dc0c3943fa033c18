//! A file of plain values: the labels of a board in its order, or the terms of a graph.

use crate::expr::LabelList;

#[derive(Clone)]
pub struct Labels {
    /// `None` is a label that does not fit in 64 bits. It matters only if the walk comes to it.
    pub values: LabelList,
    /// For each of those, the logarithm to base 10 of its size, with its sign.
    pub oversized: Vec<f64>,
    /// The index of the first label, where the file states it.
    pub first_index: Option<i64>,
    /// The index of each, if those do not rise by one.
    pub indices: Option<LabelList>,
    /// What was passed over, for the summary.
    pub notes: Vec<String>,
}
