//! Sinks: what takes in a walk's terms as they come. None knows where they come from.

use crate::base::error::Result;
use crate::subject::terms::Entries;

pub trait Sink {
    fn take(&mut self, entries: &Entries) -> Result<()>;
}

impl<F: FnMut(&Entries) -> Result<()>> Sink for F {
    fn take(&mut self, entries: &Entries) -> Result<()> {
        self(entries)
    }
}

/// What the sinks need.
#[derive(Clone, Copy, Default)]
pub struct Wanted {
    /// At least so many of the first terms.
    pub terms: u64,
    /// A row for every step.
    pub rows: bool,
}

impl Wanted {
    pub const ALL: Self = Self { terms: u64::MAX, rows: true };

    pub fn terms(terms: u64) -> Self {
        Self { terms, rows: false }
    }
}
