//! Turns a subject into a scene: measures the subject, resolves a style, and lays out the picture.

mod board_edge;
mod cells;
mod chequer;
mod colour;
mod composition;
mod default_inset;
pub mod drawing;
mod explorer;
mod film;
mod foremost;
mod graph;
mod inset_need;
mod layout;
mod long_steps;
mod marks;
mod measures;
mod opacities;
mod opening;
pub mod panel_choice;
mod pens;
mod period;
pub mod sheet;
mod square_reader;
mod squares;
mod style;
pub mod text;
mod traces;

pub use style::Style;
