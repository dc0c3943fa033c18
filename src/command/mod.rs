//! The `walkplot` command, which parses its flags, runs a job and prints the results.

mod bars;
mod catalogue;
mod commands;
mod flags;
mod given;
mod partial;
mod signals;
mod sweeps;
mod warnings;

use crate::ErrorKind;
use std::ffi::OsString;
use std::io::{self, Write};

type Outcome<T = ()> = Result<T, Failure>;

/// The exit status and the error message of a command that ends early.
struct Failure {
    status: u8,
    /// The text to print after "error: ", or an empty string to print nothing.
    message: String,
}

impl Failure {
    fn usage(message: impl Into<String>) -> Self {
        Self { status: 2, message: message.into() }
    }

    fn while_running(message: impl Into<String>) -> Self {
        Self { status: 1, message: message.into() }
    }

    /// A silent, successful exit for when the reader of standard output has closed the pipe, as `head` does.
    const CLOSED_PIPE: Self = Self { status: 0, message: String::new() };
}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        match error.kind() {
            ErrorKind::Input => Self::usage(error.to_string()),
            ErrorKind::ClosedPipe => Self::CLOSED_PIPE,
            _ => Self::while_running(error.to_string()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::CLOSED_PIPE,
            _ => Self::while_running(format!("cannot write to standard output: {error}")),
        }
    }
}

/// Writes a line to standard error. A failure is ignored, since there is nowhere left to report it.
fn print_to_stderr(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Runs the `walkplot` command and returns its exit status. The first of `arguments` is the name of the program.
///
/// The command takes over the process: it prints, handles signals, and may exit without returning.
pub fn run_command(arguments: Vec<OsString>) -> u8 {
    // A shell that understands single quotes would have removed the quote.
    let has_a_stray_quote = arguments.iter().any(|word| word.as_encoded_bytes().starts_with(b"'"));
    signals::clean_up_on_signal();
    let outcome = commands::run(arguments);
    // Only a program whose `main` is in Rust flushes standard output as it exits.
    let _ = io::stdout().flush();
    signals::yield_to_signal();
    let Err(Failure { status, message }) = outcome else { return 0 };
    if !message.is_empty() {
        print_to_stderr(format_args!("error: {message}"));
    }
    if has_a_stray_quote && !message.is_empty() {
        print_to_stderr("  a value arrived with its `'`; in the Command Prompt of Windows, quote with \" instead");
    }
    status
}
