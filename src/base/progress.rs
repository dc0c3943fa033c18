//! Progress reports and cancellation for a running job.

/// A receiver of a job's progress reports, which can also cancel the job. The implementation for `()` ignores the
/// reports and never cancels.
pub trait Progress: Sync {
    /// Reports that `done` of `total` units of `stage` are finished. `total` is `None` if it is unknown.
    fn advanced(&self, stage: Stage, done: u64, total: Option<u64>) {
        let _ = (stage, done, total);
    }

    /// Returns whether the job should stop. The job polls this often.
    ///
    /// Once it returns true, the job fails with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled), and leaves no
    /// unfinished file except its [`Error::partial_files`](crate::Error::partial_files).
    fn cancelled(&self) -> bool {
        false
    }
}

impl Progress for () {}

/// The phase that a job is in, which also determines the unit of its progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Reading an input file. Progress is counted in the rows or list items read.
    Reading,
    /// Computing a walk, or scanning the squares of a board. Progress is counted in steps, or in squares tested.
    Walking,
    /// Drawing a still picture. Progress is counted in rows of pixels.
    Drawing,
    /// Drawing an animation. Progress is counted in frames.
    Animating,
    /// Running a sweep, which is a batch of walks with varying settings. Progress is counted in walks.
    Sweeping,
}

impl Stage {
    /// Returns the advice to give the user if memory runs short in this stage.
    pub(crate) fn memory_advice(self) -> &'static str {
        match self {
            Self::Reading => "use a shorter file",
            Self::Walking | Self::Sweeping => {
                "lower ⟨steps⟩; a still at the default size needs far less than an animation or a fixed ⟨scale⟩"
            }
            Self::Drawing | Self::Animating => "lower ⟨size⟩ or ⟨scale⟩, or write a .png",
        }
    }
}
