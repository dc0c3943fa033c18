//! The words of a draft entry, and its program, by the conventions of the OEIS.

mod ascii_board;
mod comments;
mod crossrefs;
mod definition;
pub mod entry;
mod example;
mod glossary;
mod keywords;
pub mod novelty;
pub mod pari;
pub mod preview;

use crate::subject::run::Run;

/// The terms of a b-file.
pub struct Listed {
    pub terms: Vec<i64>,
    /// The run that computed the terms, if they took more steps than the pictures show.
    pub longer_walk: Option<Run>,
    /// Whether the sequence has no other terms.
    pub is_whole: bool,
}
