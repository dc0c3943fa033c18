//! The real host.

use super::ffmpeg;
use super::memory::{self, Watch};
use crate::base::error::{Error, Result};
use crate::base::host::{Host, Video};
use crate::base::progress::{Progress, Stage};
use std::io::Write;
use std::sync::Mutex;

pub struct Machine<'a> {
    progress: &'a dyn Progress,
    /// A browser offers no clock to watch the memory by.
    watch: Option<Mutex<Watch>>,
    /// Whether its walk is one of many at once. Such a walk takes one core, and does not report its steps.
    is_one_of_many: bool,
}

impl<'a> Machine<'a> {
    pub fn new(progress: &'a dyn Progress) -> Self {
        memory::fit_threads_to_address_space();
        Self { progress, watch: Self::watch(), is_one_of_many: false }
    }

    pub fn for_one_of_many(&self) -> Self {
        Self { progress: self.progress, watch: Self::watch(), is_one_of_many: true }
    }

    fn watch() -> Option<Mutex<Watch>> {
        cfg!(not(target_arch = "wasm32")).then(|| Mutex::new(Watch::new()))
    }
}

impl Host for Machine<'_> {
    fn checkpoint(&self, stage: Stage, done: u64, total: Option<u64>) -> Result<()> {
        if !self.is_one_of_many {
            self.progress.advanced(stage, done, total);
        }
        if self.progress.cancelled() {
            return Err(Error::cancelled());
        }
        // In the other stages the memory was asked for beforehand.
        match (stage, self.watch.as_ref().map(Mutex::try_lock)) {
            (Stage::Reading | Stage::Walking, Some(Ok(mut watch))) => watch.check(stage.memory_advice()),
            _ => Ok(()),
        }
    }

    fn ensure_available(&self, bytes: u64, what: &str, advice: &str) -> Result<()> {
        memory::ensure_available(bytes, what, advice)
    }

    fn has_spare_core(&self) -> bool {
        !self.is_one_of_many
    }

    fn check_video_encoder(&self) -> Result<()> {
        ffmpeg::check()
    }

    fn encode_video(&self, video: Video, out: &mut dyn Write) -> Result<()> {
        ffmpeg::encode(video, out)
    }
}
