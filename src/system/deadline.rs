//! The moment at which a job is to stop.

use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// With no time, or one too long for the clock, it never comes.
    pub fn after(time: Option<Duration>) -> Self {
        Self(time.and_then(|time| Instant::now().checked_add(time)))
    }

    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
