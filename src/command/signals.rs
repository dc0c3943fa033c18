//! Signal handling: removes temporary files, lets the job print its partial results, and then dies of the same signal.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

/// How long a job has, after a signal, to begin printing its partial results. A job that takes longer is assumed to be
/// blocked, and the process exits without it.
const GRACE: Duration = Duration::from_secs(1);

/// The number of the latest signal that was received, or 0 if there has been none.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_PRINTING_RESULTS: AtomicBool = AtomicBool::new(false);

pub fn was_received() -> bool {
    SIGNAL.load(SeqCst) != 0
}

/// Returns whether a signal has been received. If so, the process stays alive to print partial results, until the
/// command returns or a second signal arrives.
pub fn begin_partial_results() -> bool {
    IS_PRINTING_RESULTS.store(was_received(), SeqCst);
    was_received()
}

/// Handles one signal, on the thread that listens for signals. It removes temporary files, and ends the process unless
/// this is the first signal and the job begins to print partial results within [`GRACE`].
fn receive() {
    static IS_REPEATED: AtomicBool = AtomicBool::new(false);
    crate::remove_unfinished_files();
    if !IS_REPEATED.swap(true, SeqCst) {
        std::thread::sleep(GRACE);
        if IS_PRINTING_RESULTS.load(SeqCst) {
            return;
        }
    }
    yield_to_signal();
}

/// Installs handlers that remove temporary files before a signal such as SIGINT or SIGTERM ends the process. If that
/// fails, a signal still ends the process, but may leave those files.
#[cfg(unix)]
pub fn clean_up_on_signal() {
    use signal_hook::consts::signal::*;
    // Catching SIGXFSZ turns a limit on file size into an ordinary failed write.
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());

    let mut endings = vec![SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU];
    let left_alone = signals_to_leave_alone();
    endings.retain(|signal| left_alone >> (signal - 1) & 1 == 0);
    let Ok(mut signals) = signal_hook::iterator::Signals::new(&endings) else { return };
    for signal in endings {
        let _ = signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize);
    }
    let _ = std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            SIGNAL.store(signal as usize, SeqCst);
            receive();
        }
    });
}

/// Returns a mask of the signals that the process inherited as ignored, in which bit 0 is signal 1. It is read from
/// `/proc`, since calling `sigaction` would need `unsafe`.
#[cfg(target_os = "linux")]
fn signals_to_leave_alone() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0)
}

/// Returns a mask with only SIGHUP, in which bit 0 is signal 1. Only Linux reports which signals are ignored, and
/// elsewhere catching SIGHUP would defeat `nohup`.
#[cfg(all(unix, not(target_os = "linux")))]
fn signals_to_leave_alone() -> u64 {
    1 << (signal_hook::consts::SIGHUP - 1)
}

#[cfg(not(unix))]
pub fn clean_up_on_signal() {
    const INTERRUPT: usize = 2;
    let _ = ctrlc::set_handler(|| {
        SIGNAL.store(INTERRUPT, SeqCst);
        receive();
    });
}

/// Ends the process by the signal that it received, if any. The signal may have made the job fail first, but the exit
/// status still reports the signal.
pub fn yield_to_signal() {
    let signal = SIGNAL.load(SeqCst) as i32;
    if signal != 0 {
        crate::remove_unfinished_files();
        // A shell stops its loop only if we die of the signal itself.
        #[cfg(unix)]
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    }
}
