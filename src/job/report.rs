//! The report that a finished job returns.

use super::formats::{self, Surroundings};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::host::Host;
use crate::base::message::{Message, verbatim};
use crate::base::progress::Stage;
use crate::base::wording::{density, listed};
use crate::job::Walk;
use crate::job::system::Staged;
use crate::picture::drawing::Drawn;
use crate::picture::text::caption::Caption;
use crate::render::encode::Format;
use crate::subject::terms::data_line;
use crate::track::facts::{Facts, Picture};
use std::fmt;

/// The outcome of a finished [`Plot`](crate::Plot) or [`Page`](crate::Page). It displays as a short summary.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The statistics of the walk, such as its length and how it ended.
    pub facts: Facts,
    /// The first terms of the sequence: at most 200, unless [`Plot::keep_terms`](crate::Plot::keep_terms) sets another
    /// limit.
    pub terms: Vec<i64>,
    /// Why the walk gave up, or `None` if it did not. The steps up to that point have been written.
    pub gave_up: Option<Message>,
    /// Warnings, and notes on what the job assumed or chose. [`Message::level`] says which of the two a message is.
    pub notes: Vec<Message>,
    /// One text for each step given to [`Plot::explain`](crate::Plot::explain). It says what decided the step, and
    /// which other candidates were rejected and why.
    pub explanations: Vec<String>,
    /// The summary of the run, or `None` for a board or a file of terms, whose caption is shown instead.
    summary: Option<String>,
    /// The name of each output that was written, followed for a picture by its size and other details.
    files: Vec<String>,
}

/// The default number of terms in a report. It is enough to fill an OEIS entry's DATA field, even with one-digit terms.
pub const FIRST_TERMS: u64 = 200;

impl Report {
    pub(super) fn new(walk: &Walk, terms: Vec<i64>) -> Self {
        Self {
            facts: walk.subject.facts().clone(),
            terms,
            gave_up: walk.gave_up().cloned(),
            notes: walk.notes().into(),
            explanations: Vec::new(),
            summary: walk.subject.run().map(|run| run.summary.clone()),
            files: Vec::new(),
        }
    }

    /// Checks that the walk did not give up.
    ///
    /// # Errors
    ///
    /// Fails with the reason in [`Report::gave_up`], if there is one.
    pub fn check(&self) -> Result<()> {
        let Some(reason) = &self.gave_up else { return Ok(()) };
        let subject = if self.facts.values.is_some() { "filling" } else { "walk" };
        let message = format!(
            "the {subject} gave up after step {} (term {}): {}",
            self.facts.steps,
            self.facts.listed,
            reason.marked()
        );
        Err(Error::new(ErrorKind::Rule, message))
    }

    /// Returns the text that the report displays, without the names of the files written.
    pub fn summary(&self) -> Message {
        Message::note(self.lines(&[]))
    }

    fn opening(&self) -> String {
        self.summary.clone().unwrap_or_else(|| verbatim(&self.facts.caption))
    }

    fn lines(&self, files: &[String]) -> String {
        let mut lines = vec![self.opening()];
        lines.extend(files.iter().map(|file| format!("  wrote {}", verbatim(file))));
        lines.extend(self.notes.iter().map(|note| note.labelled().marked().into()));
        lines.join("\n")
    }

    /// Returns as many of the first terms as fit in the DATA field of an OEIS entry, separated by commas.
    pub fn data_line(&self) -> String {
        data_line(&self.terms)
    }

    pub(super) fn add_file(&mut self, name: &str) {
        self.files.push(name.into());
    }

    /// Fails with a cancellation error if there is a `failure` and the job has been cancelled. Otherwise `failure` is
    /// ignored.
    pub(super) fn check_is_not_cancelled(&self, failure: Option<&Error>, host: &dyn Host) -> Result<()> {
        if failure.is_some_and(|error| error.kind() == ErrorKind::Cancelled) {
            return Err(Error::cancelled().with_findings(self.opening()));
        }
        if failure.is_some() {
            // An expression that is interrupted by cancellation fails with an error of another kind.
            host.checkpoint(Stage::Drawing, 0, None).map_err(|error| error.with_findings(self.opening()))?;
        }
        Ok(())
    }

    /// Renames the finished `files` to their final names, and returns the report. They are renamed even after an
    /// earlier `failure`, which is then returned as the error, unless the job has also been cancelled.
    pub(super) fn commit(self, files: Vec<Staged>, failure: Option<Error>, host: &dyn Host) -> Result<Self> {
        let names = listed(files.iter().map(|file| verbatim(&file.name)));
        self.check_is_not_cancelled(failure.as_ref(), host)?;
        if let Err(error) = Staged::commit(files) {
            return Err(match failure {
                Some(earlier) => error.with_hint(earlier.message().marked()),
                None => error,
            });
        }
        match failure {
            None => Ok(self),
            Some(error) if names.is_empty() => Err(error),
            Some(error) => Err(error.with_hint(&format!("the rest is written: {names}"))),
        }
    }

    /// Sets the caption in the facts to that of the default still picture, unless a written picture has already set it.
    pub(super) fn ensure_caption(&mut self, walk: &Walk, host: &dyn Host) {
        if self.facts.caption.is_empty() {
            self.facts.caption = walk.facts_on(host).caption;
        }
    }

    /// Writes `walk` to `file`, and adds the file to the report. For a picture, it also records the picture's details
    /// and notes, and returns its caption.
    pub(super) fn write(&mut self, walk: &Walk, file: &mut Staged, host: &dyn Host) -> Result<Option<Caption>> {
        if file.format == Format::Facts {
            self.ensure_caption(walk, host);
        }
        let folder = &file.folder().to_owned();
        let surroundings = Surroundings { folder, facts: Some(&self.facts) };
        let written = formats::write(walk, file.format, surroundings, &mut file.writer, host);
        let drawn = written.map_err(|error| error.within(&file.name).with_findings(self.opening()))?;
        let Some(Drawn { picture, frames, caption, notes }) = drawn else {
            self.add_file(&file.name);
            return Ok(None);
        };
        if self.facts.caption.is_empty() {
            self.facts.caption = caption.text();
        }
        let film = if frames > 1 { format!(", {frames} frames") } else { String::new() };
        let scale = walk.subject.on_board().map(|_| format!(", {}", density(picture.scale))).unwrap_or_default();
        self.files.push(format!("{} ({}x{} px{scale}{film})", file.name, picture.width, picture.height));
        self.facts.pictures.push(Picture { path: file.name.clone(), ..picture });
        for note in notes {
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        Ok(Some(caption))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Message::note(self.lines(&self.files)).fmt(out)
    }
}
