//! From a subject to a scene: measure it, resolve a style, and lay out.

mod axis;
pub mod caption;
mod cells;
mod close_up;
mod colouring;
mod colours;
mod composition;
pub mod drawing;
mod explorer;
mod film;
mod framing;
mod graph;
mod inks;
mod key;
mod labels;
mod layout;
mod legend;
mod limits;
mod marked;
mod marker_sizes;
mod marks;
mod measures;
mod medium;
mod pens;
mod shading;
mod square_reader;
mod squares;
mod strengths;
mod style;
mod theme;
mod traces;

pub use style::Style;
pub use theme::{Grey, Theme};
