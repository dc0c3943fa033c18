//! The real host.

use super::ffmpeg;
use super::memory::{self, Watch};
use crate::base::budget::StopSignal;
use crate::base::error::{Error, Result};
use crate::base::host::{Host, Video};
use crate::base::progress::{Progress, Stage};
use std::io::Write;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// A job notices within this time that it is cancelled.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// What follows a walk may go on for this long after the time is up.
const BRIEF_OVERTIME: Duration = Duration::from_millis(500);

pub struct Machine<'a> {
    progress: &'a dyn Progress,
    cancellation: StopSignal,
    /// Present if the job has a `max_time`.
    schedule: Option<Schedule>,
    /// A browser offers no clock to watch the memory by.
    watch: Option<Mutex<Watch>>,
    /// Whether its walk is one of many at once. Such a walk gets no thread for its steps, and does not report them.
    is_one_of_many: bool,
}

#[derive(Clone, Copy)]
struct Schedule {
    start: Instant,
    max_time: Duration,
}

impl<'a> Machine<'a> {
    /// For work that no one watches or cancels.
    pub fn unattended() -> Self {
        Self {
            progress: &(),
            cancellation: StopSignal::default(),
            schedule: None,
            watch: Self::watch(),
            is_one_of_many: false,
        }
    }

    /// Runs a job, while another thread asks `progress` whether it is cancelled. So it can stop in the middle of a step.
    pub fn run<T>(progress: &'a dyn Progress, max_time: Option<Duration>, job: impl FnOnce(&Self) -> T) -> T {
        let cancellation = StopSignal::default().child();
        let schedule = max_time.map(|max_time| Schedule { start: Instant::now(), max_time });
        let machine = Self { progress, cancellation: cancellation.clone(), schedule, ..Self::unattended() };
        thread::scope(|scope| {
            let (_while_running, ended) = mpsc::channel::<()>();
            let poll = move || {
                while ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    if progress.cancelled() {
                        return cancellation.raise();
                    }
                }
            };
            // Where there are no threads, the checkpoints still ask.
            let _ = thread::Builder::new().spawn_scoped(scope, poll);
            job(&machine)
        })
    }

    /// For one walk of a sweep, which also stops when `unwanted` is raised.
    pub fn for_one_of_many(&self, unwanted: StopSignal) -> Self {
        Self { cancellation: unwanted, is_one_of_many: true, ..self.with_schedule(self.schedule) }
    }

    pub fn cancellation(&self) -> &StopSignal {
        &self.cancellation
    }

    /// For what is said about a walk, which may have used all the time.
    pub fn with_brief_overtime(&self) -> Self {
        self.with_overtime(|_| BRIEF_OVERTIME)
    }

    /// For the loops in a picture's expressions. A long walk leaves much to draw, so they may take as long again.
    pub fn with_overtime_to_draw(&self) -> Self {
        self.with_overtime(|elapsed| elapsed.max(BRIEF_OVERTIME))
    }

    fn with_overtime(&self, overtime: fn(Duration) -> Duration) -> Self {
        let extended = |Schedule { start, max_time }: Schedule| {
            let elapsed = start.elapsed();
            Schedule { start, max_time: max_time.max(elapsed + overtime(elapsed)) }
        };
        self.with_schedule(self.schedule.map(extended))
    }

    fn with_schedule(&self, schedule: Option<Schedule>) -> Self {
        Self { cancellation: self.cancellation.clone(), schedule, watch: Self::watch(), ..*self }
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

    fn stop_signal(&self) -> StopSignal {
        let deadline = self.schedule.and_then(|schedule| schedule.start.checked_add(schedule.max_time));
        self.cancellation.with_deadline(deadline)
    }

    fn ensure_available(&self, bytes: u64, what: &str, advice: &str) -> Result<()> {
        memory::ensure_available(bytes, what, advice)
    }

    fn may_use_a_second_thread(&self) -> bool {
        !self.is_one_of_many
    }

    fn check_video_encoder(&self) -> Result<()> {
        ffmpeg::check()
    }

    fn encode_video(&self, video: Video, out: &mut dyn Write) -> Result<()> {
        ffmpeg::encode(video, out)
    }
}
