//! Cleans up after a signal that ends the program, lets the job say what it has found, and then dies of that signal.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

/// A job that has not begun to print its partial results by then is waiting for something, and is not waited for.
const GRACE: Duration = Duration::from_secs(1);

/// The signal that has come, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_PRINTING_RESULTS: AtomicBool = AtomicBool::new(false);

pub fn has_come() -> bool {
    SIGNAL.load(SeqCst) != 0
}

/// Whether a signal has come. If one has, the program now lives until its command returns, or until another.
pub fn begin_partial_results() -> bool {
    IS_PRINTING_RESULTS.store(has_come(), SeqCst);
    has_come()
}

/// Each signal comes here, on a thread of its own.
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

/// If the handlers cannot be set, a signal still ends the program, only less tidily.
#[cfg(unix)]
pub fn clean_up_on_signal() {
    use signal_hook::consts::signal::*;
    // Caught, this turns a limit on file size into an ordinary failed write.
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

/// A bit for each signal, from 1, that we inherited as ignored. Asking `sigaction` would need `unsafe`.
#[cfg(target_os = "linux")]
fn signals_to_leave_alone() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0)
}

/// Only Linux tells which signals are ignored. To catch a hang-up elsewhere would undo `nohup`.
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

/// Dies if a signal has come. That may have made the job fail first, but it is still the signal that is reported.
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
