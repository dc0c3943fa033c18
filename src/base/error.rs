//! The library's error type.

use super::message::{Message, verbatim};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, io};

pub type Result<T> = std::result::Result<T, Error>;

/// The reason that a job failed. Its text names the cause, and often suggests what to try.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    message: Box<Message>,
    key: Option<&'static str>,
    span: Option<Range<usize>>,
    findings: Option<Box<str>>,
    /// The `NAME.partial` files of unfinished output that the failed job left on disk, each with whether a run can be
    /// resumed from it.
    partial_files: Vec<(PathBuf, bool)>,
    source: Option<io::Error>,
}

/// The category of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setting or an input file is wrong, or asks for more than a stated limit.
    Input,
    /// An expression could not be evaluated, or the walk gave up or had no first step.
    Rule,
    /// The job's `max_time` ran out during work that has no partial result to return.
    OutOfTime,
    /// Encoding or writing the output failed, either in the library or in an external program such as ffmpeg.
    Output,
    /// The output is a pipe, and its reader has closed it.
    ClosedPipe,
    /// The job ran short of memory.
    Memory,
    /// [`Progress::cancelled`](crate::Progress::cancelled) returned true. [`Error::findings`] may have a summary of the
    /// steps made until then.
    Cancelled,
}

impl Error {
    /// Returns the category of the error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Returns the error's text as a [`Message`], which lets a caller choose how the names of recipe keys are written.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// Returns the name of the recipe key whose value caused the error, if there is one.
    pub fn key(&self) -> Option<&str> {
        self.key
    }

    /// Returns the byte range that caused the error within the value of [`Error::key`], if it is known.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }

    /// Returns a summary of the steps that were made before the job was cancelled, if there is one. Other kinds of
    /// error have none.
    pub fn findings(&self) -> Option<&str> {
        self.findings.as_deref()
    }

    /// Returns the `NAME.partial` files in which a long run that failed has left the lines written so far to its CSVs
    /// and b-files (OEIS lists of terms).
    pub fn partial_files(&self) -> impl Iterator<Item = &Path> {
        self.partial_files.iter().map(|(path, _)| path.as_path())
    }

    /// Returns one of the [`Error::partial_files`] that [`Plot::resume`](crate::Plot::resume) can read, if any.
    pub fn resumable_file(&self) -> Option<&Path> {
        let (path, _) = self.partial_files.iter().find(|(_, is_resumable)| *is_resumable)?;
        Some(path)
    }

    /// Records that the unfinished output is kept in the file at `path`, and adds a line to the message that says so.
    /// `is_resumable` is whether a run can be resumed from that file.
    pub(crate) fn with_partial_file(self, path: PathBuf, is_resumable: bool) -> Self {
        let mut error = self.with_hint(&format!("the lines so far are in {}", verbatim(path.display())));
        error.partial_files.push((path, is_resumable));
        error
    }

    /// Attaches a summary of the steps made so far. Only an [`ErrorKind::Cancelled`] error keeps the summary.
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

    /// Converts an I/O error that occurred while writing output.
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

    /// Appends `hint` to the message, on an indented line of its own.
    pub(crate) fn with_hint(self, hint: &str) -> Self {
        Self { message: Message::error(format!("{}\n  {hint}", self.message.marked())).into(), ..self }
    }

    pub(crate) fn with_key(self, key: &'static str) -> Self {
        Self { key: Some(key), ..self }
    }

    pub(crate) fn with_span(self, span: Range<usize>) -> Self {
        Self { span: Some(span), ..self }
    }

    /// Records the recipe key `key` as the cause of the error, and puts its name before the message.
    pub(crate) fn in_key(self, key: &'static str) -> Self {
        self.with_key(key).in_flag(key)
    }

    /// Puts the name of an option before the message, without recording a recipe key as the cause.
    pub(crate) fn in_flag(self, name: &str) -> Self {
        self.after(&format!("⟨{name}⟩"))
    }

    /// Prefixes the message with where the error arose, such as a file name. `place` is plain text, without markup.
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

/// Returns early from the enclosing function with an [`ErrorKind::Input`] error, whose message is built as by
/// `format!`.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::base::error::Error::input(format!($($message)*)))
    };
}
pub(crate) use refuse;
