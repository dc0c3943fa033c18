//! The one error type.

use super::message::{Message, verbatim};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, io};

pub type Result<T> = std::result::Result<T, Error>;

/// Why a job failed. Its text names the cause and what to try.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    message: Box<Message>,
    key: Option<&'static str>,
    span: Option<Range<usize>>,
    findings: Option<Box<str>>,
    /// The `NAME.partial` files that are left, each with whether a run can be resumed from it.
    partial_files: Vec<(PathBuf, bool)>,
    source: Option<io::Error>,
}

/// The kinds of [`Error`] that a caller may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setting or an input file is wrong, or asks for more than a stated limit.
    Input,
    /// The rule failed during the walk, or found no first step.
    Rule,
    /// The job's `max_time` was up before something that has no partial result.
    OutOfTime,
    /// Writing failed, or a program that does the writing.
    Output,
    /// The reader of a pipe went away.
    ClosedPipe,
    /// The memory ran short while running.
    Memory,
    /// [`Progress::cancelled`](crate::Progress::cancelled) returned true. [`Error::findings`] has what was known by then.
    Cancelled,
}

impl Error {
    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The words that it displays, for a caller that spells keys in its own way.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// The key of the recipe whose value is at fault, if one is.
    pub fn key(&self) -> Option<&str> {
        self.key
    }

    /// The bytes of that key's value that are at fault, if the fault has a place.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }

    /// For a walk that was cancelled: the summary of its steps so far.
    pub fn findings(&self) -> Option<&str> {
        self.findings.as_deref()
    }

    /// Returns the `NAME.partial` files in which a long run has left the lines of its b-files and CSVs.
    pub fn partial_files(&self) -> impl Iterator<Item = &Path> {
        self.partial_files.iter().map(|(path, _)| path.as_path())
    }

    /// Returns one of the [`Error::partial_files`] that [`Plot::resume`](crate::Plot::resume) can read, if any.
    pub fn resumable_file(&self) -> Option<&Path> {
        let (path, _) = self.partial_files.iter().find(|(_, is_resumable)| *is_resumable)?;
        Some(path)
    }

    /// Records that the lines so far are in the file at `path`, and says so in the message.
    pub(crate) fn with_partial_file(self, path: PathBuf, is_resumable: bool) -> Self {
        let mut error = self.with_hint(&format!("the lines so far are in {}", verbatim(path.display())));
        error.partial_files.push((path, is_resumable));
        error
    }

    /// Only a cancellation takes them.
    pub(crate) fn with_findings(self, findings: impl fmt::Display) -> Self {
        let findings =
            (self.kind == ErrorKind::Cancelled).then(|| Message::note(findings.to_string()).to_string().into());
        Self { findings, ..self }
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: Message::error(message).into(),
            key: None,
            span: None,
            findings: None,
            partial_files: Vec::new(),
            source: None,
        }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn output(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Output, message.to_string())
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "cancelled")
    }

    pub(crate) fn unreadable(error: impl Into<io::Error>) -> Self {
        let error = error.into();
        Self::input(format!("cannot be read: {}", verbatim(&error))).caused_by(error)
    }

    /// A failure to write.
    pub(crate) fn io(error: io::Error) -> Self {
        let described = match error.kind() {
            io::ErrorKind::BrokenPipe => Self::new(ErrorKind::ClosedPipe, "the pipe was closed"),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                Self::output(format_args!("{error}; free some space or write to another disk"))
            }
            _ => Self::output(verbatim(&error)),
        };
        described.caused_by(error)
    }

    pub(crate) fn caused_by(self, source: io::Error) -> Self {
        Self { source: Some(source), ..self }
    }

    /// Adds a line of advice.
    pub(crate) fn with_hint(self, hint: &str) -> Self {
        Self { message: Message::error(format!("{}\n  {hint}", self.message.marked())).into(), ..self }
    }

    pub(crate) fn with_key(self, key: &'static str) -> Self {
        Self { key: Some(key), ..self }
    }

    pub(crate) fn with_span(self, span: Range<usize>) -> Self {
        Self { span: Some(span), ..self }
    }

    /// Blames a key, and names it.
    pub(crate) fn in_key(self, key: &'static str) -> Self {
        self.with_key(key).in_flag(key)
    }

    /// Puts the name of an option before the message, without blaming a key of the recipe.
    pub(crate) fn in_flag(self, name: &str) -> Self {
        self.after(&format!("⟨{name}⟩"))
    }

    /// Says where the error arose, such as in which file. `place` is plain text, without markup.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        self.after(&verbatim(place))
    }

    fn after(self, place: &str) -> Self {
        Self { message: Message::error(format!("{place}: {}", self.message.marked())).into(), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(formatter)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.source.as_ref()?)
    }
}

/// Returns an [`ErrorKind::Input`] error with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::base::error::Error::input(format!($($message)*)))
    };
}
pub(crate) use refuse;
