//! The marks of a picture: which squares have one, how large it is, and where it is drawn.

pub mod placer;
pub mod search;
pub mod sizes;
