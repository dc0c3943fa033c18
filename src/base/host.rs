//! The services that the core needs from its environment. The core itself opens no files and runs no programs.

use super::budget::StopSignal;
use super::error::Result;
use super::progress::Stage;
use std::io::Write;

/// The environment of a job, which provides progress reports, cancellation, memory checks and video encoding.
pub trait Host: Sync {
    /// Reports that `done` of `total` units of `stage` are finished. Fails if the job is cancelled, or if memory is
    /// nearly exhausted while reading or walking.
    fn checkpoint(&self, stage: Stage, done: u64, total: Option<u64>) -> Result<()>;

    /// Returns a signal that is raised when the job is cancelled or reaches its time limit.
    fn stop_signal(&self) -> StopSignal;

    /// Fails if `bytes` more bytes of memory are not available. For the error message, `what` names the thing that
    /// needs the memory, and `advice` says which option to change.
    fn ensure_available(&self, bytes: u64, what: &str, advice: &str) -> Result<()>;

    /// Returns whether a walk may compute its steps on a second thread. A walk in a sweep may not, since the sweep's
    /// other walks keep the cores busy.
    fn may_use_a_second_thread(&self) -> bool;

    /// Fails if the video encoder that [`Host::encode_video`] needs is not available.
    fn check_video_encoder(&self) -> Result<()>;

    fn encode_video(&self, video: Video, out: &mut dyn Write) -> Result<()>;
}

/// A callback that writes every frame of a video as raw RGBA, and returns whether the writer accepted them all.
pub type FrameFeed<'a> = &'a mut dyn FnMut(&mut dyn Write) -> Result<bool>;

/// A video to encode: its size in pixels, its frame rate, and the source of its frames.
pub struct Video<'a> {
    pub width: u32,
    pub height: u32,
    pub fps: f64,
    pub feed: FrameFeed<'a>,
}
