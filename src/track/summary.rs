//! The facts of a walk, as a few lines for a person.

use super::facts::{End, Facts, Square, Step, ValueFacts, WalkerFacts};
use crate::base::wording::{counted, length};
use std::fmt;

/// The facts have the rest.
const WALKERS_TOLD: usize = 12;

pub struct Summary<'a>(pub &'a Facts);

impl Summary<'_> {
    /// What follows a square whose term is not its number.
    fn term_of(&self, square: Square) -> String {
        let known = self.0.square_terms.iter().find(|(number, term)| *number == square.number && term != number);
        known.map(|(_, term)| format!(" (term {term})")).unwrap_or_default()
    }

    fn square(&self, square: Square) -> String {
        format!("{square}{}", self.term_of(square))
    }

    fn of_a_filling(&self, values: ValueFacts, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts = self.0;
        let name = facts.walk.as_deref().unwrap_or("The filling");
        let terms = counted(facts.listed, if facts.listed == facts.steps + 1 { "term" } else { "listed term" });
        let ending = if facts.end == End::Trapped { "filling the board and ending" } else { self.ending() };
        write!(out, "{name}: {} ({terms}), {ending} on square {}", counted(facts.steps + 1, "square"), facts.last)?;
        write!(out, "\n  least value: {}, first on square {}", values.least, values.least_at)?;
        write!(out, "\n  greatest value: {}, first on square {}", values.greatest, values.greatest_at)?;
        write!(out, "\n  least unused value: {}", values.least_unused)?;
        for (square, step) in &facts.found {
            match (step, facts.found_values.iter().find(|(number, _)| number == square)) {
                (Some(step), Some((_, value))) => {
                    write!(out, "\n  square {square}: filled at step {step}, with the value {value}")?
                }
                _ => write!(out, "\n  square {square}: not filled")?,
            }
        }
        Ok(())
    }

    fn has_stopped_early(&self) -> bool {
        self.0.walkers.iter().any(|walker| walker.end == End::TeamStopped)
    }

    fn ending(&self) -> &'static str {
        match self.0.end {
            End::Steps if self.0.is_out_of_data => "ended by the end of ⟨data⟩",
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
        let facts = self.0;
        let ending = self.ending();
        let name = facts.walk.as_deref().unwrap_or(if facts.has_pieces { "The placement" } else { "The walk" });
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
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts = self.0;
        if let Some(values) = facts.values {
            return self.of_a_filling(values, out);
        }
        self.opening(out)?;
        if facts.is_a_tour {
            write!(out, "\n  it is a tour: every square is visited once")?;
        }
        for (walker, WalkerFacts { steps, end, last, .. }) in (1..).zip(&facts.walkers).take(WALKERS_TOLD) {
            let ending = if *end == End::Trapped { "then trapped" } else { "ending" };
            write!(out, "\n  walker {walker}: {}, {ending} on square {}", counted(*steps, "step"), self.square(*last))?;
        }
        if let Some(term) = facts.last_term.filter(|_| facts.square_terms.is_empty()) {
            write!(out, "\n  last term: {term}")?;
        }
        write!(out, "\n  largest square: {}, at step {}", self.square(facts.largest), facts.largest_step)?;
        if let Some(square) = facts.smallest_unvisited {
            write!(out, "\n  smallest unvisited: {}", self.square(square))?;
        }
        if let Some(Step { step, from, to, length_squared }) = facts.longest_step.filter(|_| !facts.has_equal_steps) {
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
