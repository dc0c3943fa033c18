//! Runs the library's jobs without the GIL, and cancels them on Ctrl-C or when a callback raises an exception.

use crate::messages::{Error, exception};
use pyo3::prelude::*;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;
use walkplot::Progress;

/// How long a job runs between two checks for Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

const STACK_BYTES: usize = 8 << 20;

/// Holds the first exception that was raised during a job, until the job has ended.
#[derive(Default)]
pub struct PendingException {
    is_set: AtomicBool,
    exception: Mutex<Option<PyErr>>,
}

impl PendingException {
    pub fn is_set(&self) -> bool {
        self.is_set.load(Relaxed)
    }

    /// Stores `exception`, unless an earlier one is stored.
    pub fn set(&self, exception: PyErr) {
        let mut slot = self.exception.lock().unwrap_or_else(PoisonError::into_inner);
        if slot.is_none() {
            *slot = Some(exception);
            self.is_set.store(true, Relaxed);
        }
    }

    /// Removes the stored exception, if there is one, and returns it as an error.
    fn raise(&self) -> PyResult<()> {
        let mut slot = self.exception.lock().unwrap_or_else(PoisonError::into_inner);
        self.is_set.store(false, Relaxed);
        slot.take().map_or(Ok(()), Err)
    }
}

/// One call of the library from Python.
pub struct Job {
    /// The thread that made the call. Python runs its signal handlers only on its main thread.
    caller: ThreadId,
    from_signal: PendingException,
    from_callback: Arc<PendingException>,
}

impl Job {
    /// Creates a job that is cancelled once a callback has stored an exception in `from_callback`.
    pub fn new(from_callback: &Arc<PendingException>) -> Self {
        Self { caller: thread::current().id(), from_signal: Default::default(), from_callback: from_callback.clone() }
    }

    /// Runs `work` on other threads, while the calling thread waits for Ctrl-C.
    ///
    /// Each job has its own pool, since the threads of a global one would be missing after `multiprocessing` forks.
    pub fn run_in_background<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Self) -> Result<T, walkplot::Error> + Send,
    ) -> PyResult<T> {
        let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
        let pool = pool.map_err(|error| Error::new_err(format!("cannot start a thread: {error}")))?;
        self.run_on_this_thread(py, |job| {
            let outcome = pool.in_place_scope(|scope| {
                let (sender, receiver) = mpsc::channel();
                scope.spawn(move |_| _ = sender.send(work(job)));
                loop {
                    match receiver.recv_timeout(SIGNAL_INTERVAL) {
                        Err(RecvTimeoutError::Timeout) => job.check_signals(),
                        outcome => return outcome,
                    }
                }
            });
            outcome.expect("the scope passes on a panic, and otherwise the work has sent its outcome")
        })
    }

    /// Runs `work` on the calling thread, where Ctrl-C can interrupt a callback that is slow or never returns.
    pub fn run_on_this_thread<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Self) -> Result<T, walkplot::Error> + Send,
    ) -> PyResult<T> {
        let outcome = py.detach(|| work(&self));
        let callback_outcome = self.from_callback.raise();
        self.from_signal.raise()?;
        callback_outcome?;
        outcome.map_err(exception)
    }

    fn check_signals(&self) {
        if let Some(Err(exception)) = Python::try_attach(|py| py.check_signals()) {
            self.from_signal.set(exception);
        }
    }
}

impl Progress for Job {
    fn cancelled(&self) -> bool {
        if thread::current().id() == self.caller {
            self.check_signals();
        }
        self.from_signal.is_set() || self.from_callback.is_set()
    }
}
