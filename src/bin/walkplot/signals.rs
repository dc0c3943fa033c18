//! Ends at once on Ctrl-C or a request to terminate, and leaves no temporary file.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// As shells report a program that the signal ended: 130 for Ctrl-C.
fn end(signal: i32) -> ! {
    SIGNALLED.store(true, SeqCst);
    walkplot::remove_unfinished_files();
    std::process::exit(128 + signal)
}

/// If the handlers cannot be set, a signal still ends the program, only less tidily.
#[cfg(unix)]
pub fn clean_up_on_signal() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    // Caught, this turns a limit on file size into an ordinary failed write.
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
    let mut endings = vec![SIGINT, SIGTERM];
    // Under `nohup` the hang-up is ignored and no output is a terminal, and so it should stay.
    if std::io::IsTerminal::is_terminal(&std::io::stderr()) {
        endings.push(SIGHUP);
    }
    let Ok(mut signals) = signal_hook::iterator::Signals::new(&endings) else { return };
    for signal in endings {
        let _ = signal_hook::flag::register(signal, SIGNALLED.clone());
    }
    let _ = std::thread::Builder::new().spawn(move || signals.forever().next().map(|signal| end(signal)));
}

#[cfg(not(unix))]
pub fn clean_up_on_signal() {
    let _ = ctrlc::set_handler(|| end(2));
}

/// A signal may make the job fail first, by ending ffmpeg, say. It is still the signal that is reported.
pub fn yield_to_signal() {
    while SIGNALLED.load(SeqCst) {
        std::thread::park();
    }
}
