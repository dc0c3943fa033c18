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
    /// The second, longer run that was made because the b-file wanted more terms than the pictured walk has, if there
    /// was one.
    pub longer_walk: Option<Run>,
    /// Whether the sequence is known to end with these terms.
    pub is_whole: bool,
}
