//! The values that a Rust caller works with: a walk to keep, its steps, its looks and its board.

mod board;
mod look;
mod recipe;
mod steps;
mod walk;

pub use look::Look;
pub use recipe::Candidate;
pub use steps::Steps;
pub use walk::Walk;
