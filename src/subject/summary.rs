//! Summarises the facts of a run in a few lines of English, in the markup that a `Message` uses.

use crate::base::wording::{counted, length};
use crate::track::facts::{End, Facts, Square, Step, ValueFacts, WalkerFacts};
use crate::track::{Moment, Stop, WrittenValues};
use std::fmt;

/// The most walkers that the summary lists.
const MAX_WALKERS_SHOWN: usize = 12;

/// Returns the summary of a walk or a placement. `unnamed` is what it is called if it has no A-number.
pub fn for_steps(facts: &Facts, ending: &Moment, unnamed: &str) -> String {
    let summary = Summary { facts, ending, name: facts.walk.as_deref().unwrap_or(unnamed) };
    fmt::from_fn(|out| summary.steps(out)).to_string()
}

/// Returns the summary of a filling.
pub fn for_values(facts: &Facts, ending: &Moment, values: &WrittenValues) -> String {
    let summary = Summary { facts, ending, name: facts.walk.as_deref().unwrap_or("The filling") };
    fmt::from_fn(|out| summary.values(values, out)).to_string()
}

struct Summary<'a> {
    facts: &'a Facts,
    ending: &'a Moment,
    name: &'a str,
}

impl Summary<'_> {
    /// Returns text such as " (term 7)" to follow `square`, or an empty string if its term is unknown or equals its
    /// number.
    fn term_of(&self, square: Square) -> String {
        let known = self.facts.square_terms.iter().find(|(number, term)| *number == square.number && term != number);
        known.map(|(_, term)| format!(" (term {term})")).unwrap_or_default()
    }

    fn square(&self, square: Square) -> String {
        format!("{square}{}", self.term_of(square))
    }

    fn values(&self, values: &WrittenValues, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { facts, name, .. } = *self;
        let board = self.ending.board;
        let square_of = |step: u64| Square::at(board, board.numbering.point(step as i64));
        let terms = counted(facts.listed, if facts.listed == facts.steps + 1 { "term" } else { "listed term" });
        let ending = match facts.end {
            End::Trapped if board.number_of(facts.last.point()) == board.last_number() => {
                "filling the board and ending"
            }
            End::Trapped => "after which no value passes, ending",
            _ => self.ending(),
        };
        write!(out, "{name}: {} ({terms}), {ending} on square {}", counted(facts.steps + 1, "square"), facts.last)?;
        write!(out, "\n  least value: {}, first on square {}", values.least.value, square_of(values.least.step))?;
        write!(
            out,
            "\n  greatest value: {}, first on square {}",
            values.greatest.value,
            square_of(values.greatest.step)
        )?;
        if let Some(ValueFacts { least_unused, .. }) = facts.values {
            write!(out, "\n  least unused value: {least_unused}")?;
        }
        for (square, step) in &facts.found {
            match values.found.iter().find(|(filled_at, _)| Some(*filled_at) == *step) {
                Some((step, value)) => {
                    write!(out, "\n  square {square}: filled at step {step}, with the value {value}")?
                }
                _ => write!(out, "\n  square {square}: not filled")?,
            }
        }
        Ok(())
    }

    fn has_stopped_early(&self) -> bool {
        self.facts.walkers.iter().any(|walker| walker.end == End::TeamStopped)
    }

    fn ending(&self) -> &'static str {
        match self.facts.end {
            End::Steps if self.ending.stop == Some(Stop::OutOfData) => "ended by the end of ⟨data⟩",
            End::Steps | End::TeamStopped => "ending",
            End::Trapped if self.has_stopped_early() => "until a walker is trapped, ending",
            End::Trapped => "then trapped",
            End::Tied => "ended by a tie",
            End::GaveUp => "then gave up",
            End::Until => "ended by ⟨until⟩",
            End::OutOfTime => "then stopped",
        }
    }

    fn opening(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts = self.facts;
        let ending = self.ending();
        let name = self.name;
        let steps = counted(facts.steps, "step");
        let terms = counted(facts.listed, if facts.listed == facts.steps + 1 { "term" } else { "listed term" });
        write!(out, "{name}: {steps} ({terms}), {ending} on square {}", self.square(facts.last))?;
        if self.has_stopped_early() {
            return Ok(());
        }
        let blockers = facts.blockers.len() as u64;
        let failing = facts.failing.len() as u64;
        let moves = counted(blockers + failing, "move");
        let fail = if failing == 1 { "fails" } else { "fail" };
        match (blockers, failing) {
            (0, 0) => Ok(()),
            (_, 0) => write!(out, " by {}", counted(blockers, "visited square")),
            (0, _) => write!(out, ": its {moves} {fail} ⟨where⟩"),
            (1, _) => write!(out, ": {failing} of its {moves} {fail} ⟨where⟩, and the other goes to a visited square"),
            _ => {
                write!(out, ": {failing} of its {moves} {fail} ⟨where⟩, and the other {blockers} go to visited squares")
            }
        }
    }

    fn steps(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts = self.facts;
        self.opening(out)?;
        if facts.is_a_tour {
            write!(out, "\n  it is a tour: every square is visited once")?;
        }
        for (walker, WalkerFacts { steps, end, last, .. }) in (1..).zip(&facts.walkers).take(MAX_WALKERS_SHOWN) {
            let ending = if *end == End::Trapped { "then trapped" } else { "ending" };
            write!(out, "\n  walker {walker}: {}, {ending} on square {}", counted(*steps, "step"), self.square(*last))?;
        }
        if let Some(term) = facts.last_term
            && facts.square_terms.is_empty()
        {
            write!(out, "\n  last term: {term}")?;
        }
        write!(out, "\n  largest square: {}, at step {}", self.square(facts.largest), facts.largest_step)?;
        if let Some(square) = facts.smallest_unvisited {
            write!(out, "\n  smallest unvisited: {}", self.square(square))?;
        }
        if let Some(Step { step, from, to, length_squared }) = facts.longest_step
            && self.ending.longest.is_some()
        {
            let [from, to] = [from, to].map(|square| format!("{}{}", square.number, self.term_of(square)));
            write!(out, "\n  longest step: {}, at step {step}, from {from} to {to}", length(length_squared))?;
        }
        for (square, step) in &facts.found {
            match step {
                Some(step) => write!(out, "\n  square {square}: first visited at step {step}")?,
                None => write!(out, "\n  square {square}: not visited")?,
            }
        }
        Ok(())
    }
}
