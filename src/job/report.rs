//! What a finished job tells its caller.

use super::drawing::Drawn;
use super::setup::Setup;
use crate::base::quantity::grouped;
use crate::base::wording::density;
use crate::encode::terms::data_line;
use crate::engine::Stop;
use crate::scene::caption;
use crate::track::Track;
use crate::track::facts::{End, Facts};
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
    /// A line for each file that was written.
    files: Vec<String>,
}

/// Enough for the DATA line, whatever the terms.
pub const FIRST_TERMS: u64 = 200;

impl Report {
    pub(super) fn new(setup: &Setup, track: &Track, terms: Vec<i64>, note: Option<String>) -> Self {
        let mut facts = Facts::of(track, setup.recipe.get("id"));
        facts.caption = caption::caption(track, &setup.look);
        let stopped = (setup.steps_by_default && facts.end == End::Steps).then(Setup::default_stop_note);
        Self {
            facts,
            terms,
            gave_up: if let Some(Stop::GaveUp(reason)) = &track.stop { Some(reason.clone()) } else { None },
            notes: setup.notes.iter().cloned().chain(note).chain(stopped).collect(),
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

    pub(super) fn add_picture(&mut self, Drawn { picture, frames, notes }: Drawn) {
        let film = if frames > 1 { format!(", {frames} frames") } else { String::new() };
        let density = density(picture.scale);
        self.files.push(format!("{} ({}x{} px, {density}{film})", picture.path, picture.width, picture.height));
        self.facts.pictures.push(picture);
        self.notes.extend(notes);
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts = &self.facts;
        let count = |count: u64, noun: &str| format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" });
        let ending = match facts.end {
            End::Steps => "ending",
            End::Trapped => "then trapped",
            End::GaveUp => "then gave up",
        };
        let (name, steps, terms) =
            (facts.walk.as_deref().unwrap_or("The walk"), count(facts.steps, "step"), count(facts.terms, "term"));
        write!(out, "{name}: {steps} ({terms}), {ending} on square {}", facts.last)?;
        if !facts.blockers.is_empty() {
            write!(out, " by {}", count(facts.blockers.len() as u64, "visited square"))?;
        }
        write!(out, "\n  largest square: {}", facts.largest)?;
        if let Some(square) = facts.smallest_unvisited {
            write!(out, "\n  smallest unvisited: {square}")?;
        }
        if let Some(step) = facts.longest_step {
            let length = caption::length(step.length_squared);
            write!(
                out,
                "\n  longest step: {length}, at step {}, from {} to {}",
                step.step, step.from.number, step.to.number
            )?;
        }
        for (square, step) in &facts.found {
            match step {
                Some(step) => write!(out, "\n  square {square}: first visited at step {step}")?,
                None => write!(out, "\n  square {square}: not visited")?,
            }
        }
        self.files.iter().try_for_each(|file| write!(out, "\n  wrote {file}"))?;
        self.notes.iter().try_for_each(|note| write!(out, "\n{note}"))
    }
}
