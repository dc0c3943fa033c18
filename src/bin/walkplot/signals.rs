//! Cleans up after a signal that ends the program, and then dies of that signal.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// If the handlers cannot be set, a signal still ends the program, only less tidily.
#[cfg(unix)]
pub fn clean_up_on_signal() {
    use signal_hook::consts::signal::*;
    // Caught, this turns a limit on file size into an ordinary failed write.
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());

    let mut endings = vec![SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU];
    let ignored = ignored_signals();
    endings.retain(|signal| ignored >> (signal - 1) & 1 == 0);
    let Ok(mut signals) = signal_hook::iterator::Signals::new(&endings) else { return };
    for signal in endings {
        let _ = signal_hook::flag::register(signal, SIGNALLED.clone());
    }
    let _ = std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            walkplot::remove_unfinished_files();
            // A shell stops its loop only if we die of the signal itself.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
            std::process::exit(128 + signal);
        }
    });
}

/// A bit for each signal, from 1, that we inherited as ignored. Asking `sigaction` would need `unsafe`.
#[cfg(unix)]
fn ignored_signals() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    match status.lines().find_map(|line| line.strip_prefix("SigIgn:")) {
        Some(mask) => u64::from_str_radix(mask.trim(), 16).unwrap_or(0),
        // Only Linux tells. Elsewhere, `nohup` shows by leaving no output on a terminal.
        None => u64::from(!std::io::IsTerminal::is_terminal(&std::io::stderr())) << (signal_hook::consts::SIGHUP - 1),
    }
}

#[cfg(not(unix))]
pub fn clean_up_on_signal() {
    const INTERRUPTED: i32 = 130;
    let _ = ctrlc::set_handler(|| {
        SIGNALLED.store(true, SeqCst);
        walkplot::remove_unfinished_files();
        std::process::exit(INTERRUPTED)
    });
}

/// A signal may make the job fail first, by ending ffmpeg, say. It is still the signal that is reported.
pub fn yield_to_signal() {
    while SIGNALLED.load(SeqCst) {
        std::thread::park();
    }
}
