//! All that the core asks of the world. It has no files, no clock and no other programs of its own.

use super::budget::StopSignal;
use super::error::Result;
use super::progress::Stage;
use std::io::Write;

pub trait Host: Sync {
    /// Reports progress. Fails if the work must stop: it is cancelled, or the memory is nearly gone.
    fn checkpoint(&self, stage: Stage, done: u64, total: Option<u64>) -> Result<()>;

    /// It is raised when the job is cancelled or its time is up.
    fn stop_signal(&self) -> StopSignal;

    /// Fails if `bytes` more cannot be had. `what` needs them, and `advice` names the flag that helps.
    fn ensure_available(&self, bytes: u64, what: &str, advice: &str) -> Result<()>;

    /// Whether a walk may have a thread for its steps. One of a sweep may not, since the others keep the cores busy.
    fn may_use_a_second_thread(&self) -> bool;

    /// Fails unless [`Host::encode_video`] can work.
    fn check_video_encoder(&self) -> Result<()>;

    fn encode_video(&self, video: Video, out: &mut dyn Write) -> Result<()>;
}

/// Writes the frames as RGBA, and returns whether all were taken.
pub type FrameFeed<'a> = &'a mut dyn FnMut(&mut dyn Write) -> Result<bool>;

pub struct Video<'a> {
    pub width: u32,
    pub height: u32,
    pub fps: f64,
    pub feed: FrameFeed<'a>,
}
