//! From a subject to a scene: measure it, resolve a style, and lay out.

mod cells;
mod chequer;
mod colour;
mod composition;
pub mod drawing;
mod explorer;
mod film;
mod graph;
mod layout;
mod marks;
mod measures;
mod opacities;
mod pens;
pub mod sheet;
mod square_reader;
mod squares;
mod style;
pub mod text;
mod traces;

pub use style::Style;
