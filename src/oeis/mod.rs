//! The words of a draft entry, and its program, by the conventions of the OEIS.

mod ascii_board;
mod comments;
mod definition;
pub mod entry;
mod example;
mod glossary;
mod keywords;
pub mod novelty;
pub mod pari;
pub mod preview;
