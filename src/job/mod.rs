//! Complete jobs, which check their settings, compute each walk once, and write each file whole or not at all.

mod explain;
mod formats;
mod page;
mod plot;
mod report;
mod setters;
mod steps;
mod sweep;
pub mod system;
mod walk;

pub use page::Page;
pub use plot::Plot;
pub use report::Report;
pub use setters::Candidate;
pub use steps::Steps;
pub use sweep::{Sweep, SweepRow};
pub use walk::Walk;
