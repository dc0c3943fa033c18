//! The labels of a label file, in the board's order.

use crate::expr::LabelList;

#[derive(Clone)]
pub struct Labels {
    /// `None` is a label that does not fit in 64 bits. It matters only if the walk comes to it.
    pub values: LabelList,
    /// The index of the first label, where the file states it.
    pub first_index: Option<i64>,
    /// What was passed over, for the summary.
    pub notes: Vec<String>,
}
