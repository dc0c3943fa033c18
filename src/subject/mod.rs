//! What is drawn.

mod explainer;
pub mod run;
pub mod terms;
pub mod values;

pub use explainer::Explainer;
