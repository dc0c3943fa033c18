//! What is drawn.

pub mod walk;

pub use walk::terms;
