//! Whole jobs: check everything, walk once, and write each file whole or not at all.

mod explain;
mod page;
mod plot;
mod report;
mod sweep;

pub use page::Page;
pub use plot::Plot;
pub use report::Report;
pub use sweep::{Sweep, SweepRow};
