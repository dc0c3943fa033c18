//! What a finished job tells its caller.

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

/// The outcome of a walk. It displays as a short summary.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What the walk did.
    pub facts: Facts,
    /// The first terms: 200 of them, unless [`Plot::keep_terms`](crate::Plot::keep_terms) says otherwise.
    pub terms: Vec<i64>,
    /// Why the walk gave up, if it did. What it had by then has been written.
    pub gave_up: Option<Message>,
    /// Notes on what was assumed or chosen along the way, and warnings. [`Message::level`] tells them apart.
    pub notes: Vec<Message>,
    /// For each step of [`Plot::explain`](crate::Plot::explain): its candidates, why each is out, and what settles it.
    pub explanations: Vec<String>,
    /// The summary of the run. A subject that has no run is summarised by its caption.
    summary: Option<String>,
    /// A line for each file that was written.
    files: Vec<String>,
}

/// Enough for the DATA line, whatever the terms.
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

    /// Fails if the walk gave up, and so fell short of what was asked.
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

    /// What it displays, but for the names of the files.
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

    /// The first terms as the DATA field of an OEIS entry holds them.
    pub fn data_line(&self) -> String {
        data_line(&self.terms)
    }

    pub(super) fn add_file(&mut self, name: &str) {
        self.files.push(name.into());
    }

    /// Fails if there is a `failure` and the job has been cancelled.
    pub(super) fn check_is_not_cancelled(&self, failure: Option<&Error>, host: &dyn Host) -> Result<()> {
        if failure.is_some_and(|error| error.kind() == ErrorKind::Cancelled) {
            return Err(Error::cancelled().with_findings(self.opening()));
        }
        if failure.is_some() {
            // The failure may be just how an expression tells of being cancelled.
            host.checkpoint(Stage::Drawing, 0, None).map_err(|error| error.with_findings(self.opening()))?;
        }
        Ok(())
    }

    /// Puts the finished files in place, even if something else has failed.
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

    /// Gives the facts the caption of the default still, unless a picture has given them its own.
    pub(super) fn ensure_caption(&mut self, walk: &Walk, host: &dyn Host) {
        if self.facts.caption.is_empty() {
            self.facts.caption = walk.facts_on(host).caption;
        }
    }

    /// Writes a file and adds it to the report. Returns its caption if it is a picture.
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
