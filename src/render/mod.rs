//! From a scene to the bytes of a picture. It knows no rule and no expression.

pub mod encode;
pub mod raster;
pub mod scene;
