//! Runs a walk: a stepper yields its squares, the term evaluator works out its terms, and sinks take those in.

mod conformance;

mod from_data;
mod in_order;
mod in_turn;
mod inverse;
mod prefilter;
mod run;
mod setup;
mod sink;
mod stepper;
mod term_evaluator;

pub use run::{Request, Walked};
pub use setup::{Files, Setup};
pub use sink::{Sink, Wanted};
pub use stepper::{Batch, Stepper, stepper_for};
pub use term_evaluator::TermEvaluator;
