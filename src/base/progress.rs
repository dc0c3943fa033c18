//! How a running job talks to its caller.

use super::error::{Error, ErrorKind, Result};

/// Hears how far a job has come, and can stop it. `()` ignores everything.
pub trait Progress: Sync {
    /// `done` of `total` units of `stage` are finished. `total` is `None` where the end is unknown.
    fn advanced(&self, stage: Stage, done: u64, total: Option<u64>) {
        let _ = (stage, done, total);
    }

    /// Asked often. Once it is true the job fails with [`ErrorKind::Cancelled`] and leaves no file.
    fn cancelled(&self) -> bool {
        false
    }
}

impl Progress for () {}

/// What a job is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Reading a walk from a file; counts numbers.
    Reading,
    /// Walking; counts steps.
    Walking,
    /// Drawing a still; counts rows of pixels.
    Drawing,
    /// Drawing an animation; counts frames.
    Animating,
    /// Running a sweep; counts walks.
    Sweeping,
}

/// Reports progress, and fails if the caller has cancelled.
pub fn checkpoint(progress: &dyn Progress, stage: Stage, done: u64, total: Option<u64>) -> Result<()> {
    progress.advanced(stage, done, total);
    if progress.cancelled() {
        return Err(Error::new(ErrorKind::Cancelled, "cancelled"));
    }
    Ok(())
}
