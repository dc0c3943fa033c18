//! Films, decoded and composited by other decoders.

mod cameras;
mod frames;
