//! What every stage needs: errors, progress, memory, and numbers as people write them.

pub mod error;
pub mod memory;
pub mod progress;
pub mod quantity;
pub mod varint;
pub mod wording;
