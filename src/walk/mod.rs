//! Runs a walk: a stepper yields its squares, and sinks take them in.

mod conformance;
mod explainer;
mod in_order;
mod run;
mod setup;
mod sink;
mod stepper;

pub use explainer::Explainer;
pub use run::{Request, Walked};
pub use setup::Setup;
pub use sink::{Chunk, Sink, TermLister};
pub use stepper::Stepper;
