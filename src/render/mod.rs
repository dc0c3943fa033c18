//! Turns a scene into the bytes of a picture file. This module knows nothing of rules or expressions.

pub mod encode;
pub mod raster;
pub mod scene;
