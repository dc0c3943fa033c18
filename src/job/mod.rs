//! Whole jobs: check everything, walk once, and write each file whole or not at all.

mod conformance;
mod drawing;
mod fit;
mod outputs;
mod page;
mod plot;
mod protection;
mod report;
mod setup;
mod sheet;
mod staging;
mod sweep;
mod walking;

pub use outputs::Output;
pub use page::Page;
pub use plot::Plot;
pub use report::Report;
pub use sweep::{Sweep, SweepRow};
