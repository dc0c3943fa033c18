//! The one error type.

use std::{fmt, io};

pub type Result<T> = std::result::Result<T, Error>;

/// Why a job failed. Its text names the cause and what to try.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    cause: Option<io::Error>,
}

/// The kinds of [`Error`] that a caller may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setting or an input file is wrong, or asks for more than a stated limit.
    Input,
    /// The rule failed during the walk, or found no first step.
    Rule,
    /// Writing failed, or a program that does the writing.
    Output,
    /// The reader of a pipe went away.
    ClosedPipe,
    /// The memory ran short while running.
    Memory,
    /// [`Progress::cancelled`](crate::Progress::cancelled) returned true.
    Cancelled,
}

impl Error {
    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), cause: None }
    }

    /// Adds a line of advice.
    pub(crate) fn with_hint(mut self, hint: &str) -> Self {
        self.message = format!("{}\n  {hint}", self.message);
        self
    }

    pub(crate) fn caused_by(self, cause: io::Error) -> Self {
        Self { cause: Some(cause), ..self }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn output(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Output, message.to_string())
    }

    pub(crate) fn io(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::new(ErrorKind::ClosedPipe, "the pipe was closed"),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                Self::output(format_args!("{error}; free some space or write to another disk"))
            }
            _ => Self::output(error),
        }
    }

    /// Says where the error arose: a file's name, or a key.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind, format!("{place}: {}", self.message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.cause.as_ref()?)
    }
}

/// Returns an [`ErrorKind::Input`] error with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::base::error::Error::input(format!($($message)*)))
    };
}
pub(crate) use refuse;
