//! The colours of a picture: those of its steps or cells, and the theme of everything else.

pub mod hues;
pub mod map;
pub mod perception;
pub mod ramps;
pub mod scale;
mod spectrum;
pub mod theme;
