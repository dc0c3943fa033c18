//! How a running job talks to its caller.

/// Hears how far a job has come, and can stop it. `()` ignores everything.
pub trait Progress: Sync {
    /// `done` of `total` units of `stage` are finished. `total` is `None` where the end is unknown.
    fn advanced(&self, stage: Stage, done: u64, total: Option<u64>) {
        let _ = (stage, done, total);
    }

    /// Asked often. Once it is true the job fails with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled) and
    /// leaves no file but its [`Error::partial_files`](crate::Error::partial_files).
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

impl Stage {
    /// What helps if the memory runs short in this stage.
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
