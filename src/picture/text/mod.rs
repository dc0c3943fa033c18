//! The text in and about a picture: its caption, its legend, and the labels of squares and axes.

pub(super) mod axis;
pub mod caption;
pub(super) mod key;
pub(super) mod labels;
pub(super) mod legend;
pub mod print;
