//! The [`Host`] that gives a job the real clock, memory, threads and ffmpeg.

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

/// How often a running job checks whether it has been cancelled.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The least time that the work after a walk is given, even if that passes the job's time limit.
const BRIEF_OVERTIME: Duration = Duration::from_millis(500);

/// The host of a running job, with its progress reports, its cancellation and its time limit.
pub struct Machine<'a> {
    progress: &'a dyn Progress,
    cancellation: StopSignal,
    /// The job's time limit, or `None` if it has no `max_time`.
    schedule: Option<Schedule>,
    /// The monitor of free memory, or `None` in a browser, which has no clock to time the checks by.
    watch: Option<Mutex<Watch>>,
    /// Whether this host runs one of the many walks of a sweep. Such a walk gets no second thread, and reports no
    /// progress.
    is_one_of_many: bool,
}

#[derive(Clone, Copy)]
struct Schedule {
    start: Instant,
    max_time: Duration,
}

impl<'a> Machine<'a> {
    /// Returns a host with no progress reports, no cancellation and no time limit.
    pub fn unattended() -> Self {
        Self {
            progress: &(),
            cancellation: StopSignal::default(),
            schedule: None,
            watch: Self::watch(),
            is_one_of_many: false,
        }
    }

    /// Runs `job` with a new host, whose time limit is `max_time` from now. Another thread polls `progress` for
    /// cancellation, so that the job can stop even in the middle of a step.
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
            // If no thread can be started, the checkpoints still check for cancellation.
            let _ = thread::Builder::new().spawn_scoped(scope, poll);
            job(&machine)
        })
    }

    /// Returns a host for one walk of a sweep, which stops when `unwanted` is raised.
    pub fn for_one_of_many(&self, unwanted: StopSignal) -> Self {
        Self { cancellation: unwanted, is_one_of_many: true, ..self.with_schedule(self.schedule) }
    }

    pub fn cancellation(&self) -> &StopSignal {
        &self.cancellation
    }

    /// Returns a copy of this host whose time limit, if it has one, is at least [`BRIEF_OVERTIME`] from now. This is
    /// for reporting on a walk that may have used all the time.
    pub fn with_brief_overtime(&self) -> Self {
        self.with_overtime(|_| BRIEF_OVERTIME)
    }

    /// Returns a copy of this host with time left for evaluating a picture's expressions. A long walk leaves much to
    /// draw, so any time limit is extended to leave at least as long as the job has taken so far, and at least
    /// [`BRIEF_OVERTIME`].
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
        // The other stages check beforehand that their memory is available.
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
