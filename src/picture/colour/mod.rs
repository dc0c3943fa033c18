//! The colours of a picture: those of its steps or cells, and the theme of everything else.

pub mod colouring;
pub mod colours;
pub mod inks;
pub mod shading;
pub mod theme;
