//! What a finished job tells its caller.

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::host::Host;
use crate::base::progress::Stage;
use crate::base::wording::{density, listed};
use crate::job::Walk;
use crate::job::system::Staged;
use crate::picture::drawing::{Drawing, Drawn};
use crate::subject::terms::data_line;
use crate::track::Summary;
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
    pub gave_up: Option<String>,
    /// What was assumed or chosen along the way, in plain sentences.
    pub notes: Vec<String>,
    /// For each step of [`Plot::explain`](crate::Plot::explain): its candidates, why each is out, and what settles it.
    pub explanations: Vec<String>,
    /// A line for each file that was written.
    files: Vec<String>,
}

/// Enough for the DATA line, whatever the terms.
pub const FIRST_TERMS: u64 = 200;

impl Report {
    pub(super) fn new(walk: &Walk, terms: Vec<i64>) -> Self {
        let gave_up = walk.gave_up().map(String::from);
        Self {
            facts: walk.facts().clone(),
            terms,
            gave_up,
            notes: walk.notes().into(),
            explanations: Vec::new(),
            files: Vec::new(),
        }
    }

    /// The first terms as the DATA field of an OEIS entry holds them.
    pub fn data_line(&self) -> String {
        data_line(&self.terms)
    }

    pub(super) fn add_file(&mut self, name: &str) {
        self.files.push(name.into());
    }

    /// Puts the finished files in place, even if something else has failed.
    pub(super) fn commit(self, files: Vec<Staged>, failure: Option<Error>, host: &dyn Host) -> Result<Self> {
        let names = listed(files.iter().map(|file| file.name.clone()));
        if failure.as_ref().is_some_and(|error| error.kind() == ErrorKind::Cancelled) {
            return Err(Error::cancelled().with_findings(Summary(&self.facts)));
        }
        if failure.is_some() {
            // The failure may be just how an expression tells of being cancelled.
            host.checkpoint(Stage::Drawing, 0, None).map_err(|error| error.with_findings(Summary(&self.facts)))?;
        }
        Staged::commit(files)?;
        match failure {
            None => Ok(self),
            Some(error) if names.is_empty() => Err(error),
            Some(error) => Err(error.with_hint(&format!("the rest is written: {names}"))),
        }
    }

    /// Draws a picture into a file, and tells of it.
    pub(super) fn draw(&mut self, walk: &Walk, drawing: &Drawing, file: &mut Staged, host: &dyn Host) -> Result<()> {
        let Drawn { picture, frames, notes } = walk
            .draw(drawing, &mut file.writer, host)
            .map_err(|error| error.within(&file.name).with_findings(Summary(&self.facts)))?;
        let film = if frames > 1 { format!(", {frames} frames") } else { String::new() };
        let scale = if drawing.is_graph() { String::new() } else { format!(", {}", density(picture.scale)) };
        self.files.push(format!("{} ({}x{} px{scale}{film})", file.name, picture.width, picture.height));
        self.facts.pictures.push(Picture { path: file.name.clone(), ..picture });
        for note in notes {
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.facts.has_no_walk {
            write!(out, "{}", self.facts.caption)?;
        } else {
            write!(out, "{}", Summary(&self.facts))?;
        }
        self.files.iter().try_for_each(|file| write!(out, "\n  wrote {file}"))?;
        self.notes.iter().try_for_each(|note| write!(out, "\n{note}"))
    }
}
