//! Runs a walk: a stepper yields its squares, the lister works out its terms, and sinks take those in.

mod conformance;
mod explainer;
mod from_data;
mod in_order;
mod in_turn;
mod inverse;
mod lister;
mod run;
mod setup;
mod sink;
mod skimmer;
mod stepper;
pub mod terms;

pub use explainer::Explainer;
pub use lister::Lister;
pub use run::{Request, Walked};
pub use setup::{Files, Setup};
pub use sink::{Sink, Wanted};
pub use stepper::{Batch, Stepper, stepper_for};
