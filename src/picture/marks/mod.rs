//! The marks of a picture: which ones it has, where they lie, how large they are, and what they are called.

mod built_in;
mod clearance;
pub mod colours;
mod figure;
mod history;
mod layer;
pub mod passing;
pub mod placer;
pub mod search;
mod selection;
pub mod sizes;
pub mod spacing;
mod style;
mod words;

pub use built_in::BLUE;
pub use figure::Figure;
pub use style::{MarkStyle, outline_for};
