//! Everything that touches the machine: files, memory, the clock and ffmpeg.

mod ffmpeg;
mod machine;
pub mod manifest;
mod memory;
mod outputs;
mod protection;
mod recipe_files;
pub mod scratch;
mod source;
mod staging;
mod term_files;

pub use machine::Machine;
pub use outputs::{Inputs, Output, Outputs};
pub use source::{Source, read_files};
pub use staging::Staged;
pub use term_files::{ResumedPath, TermFiles};
