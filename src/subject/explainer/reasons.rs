//! The reason for a step in plain English, for readers who have not seen the rule's formulas.

use super::Explainer;
use crate::base::error::Result;
use crate::engine::{Explanation, Reason, Standing};
use crate::expr::{Expr, Var};
use crate::recipe::{Moves, Rule};

/// The most squares that one clause names. More are counted.
const MAX_NAMED: usize = 8;

impl Explainer<'_> {
    /// Returns a sentence such as "a(3) = 9, as 3 and 11 are ruled out, and 9 is the nearest square left."
    ///
    /// Returns `None` if the rule did not choose the step, or if the signal came first.
    pub fn justification(&self, step: u64) -> Result<Option<String>> {
        let of_a_square = |choice: fn(&Self, &Explanation) -> Option<String>, verb: &str| {
            let explanation = self.explain(step..step + 1).pop()?;
            let event = format!("{verb} square {}", self.name(explanation.taken?));
            let mut clauses = self.ruled_out(&explanation, MAX_NAMED);
            clauses.push(choice(self, &explanation)?);
            Some((Var::N, event, joined(clauses)))
        };
        let account = match &self.settings.rule {
            Rule::Walk(_) | Rule::Turtle(_) => of_a_square(Self::choice_of_a_move, "goes to"),
            Rule::Placement(_) => of_a_square(Self::choice_of_a_place, "puts a piece on"),
            Rule::Filling(rule) => (self.steps.value_of(step).zip(self.reason_for_a_value(rule, step)))
                .map(|(value, reason)| (Var::Value, format!("writes {value}"), reason)),
        };
        let Some((outcome, event, reason)) = account else { return Ok(None) };
        let whose = if self.core.walkers > 1 { format!(" (walker {})", self.walker_of(step)) } else { String::new() };
        let claim = match self.run.terms_at(&[step], self.signal.clone())?.get(&step) {
            Some(term) if self.core.listing.terms == [Expr::Var(outcome)] => format!("{term}{whose}"),
            Some(term) => format!("Step {step}{whose} {event} and gives {term}"),
            None => format!("Step {step}{whose} {event}"),
        };
        Ok(Some(format!("{claim}, as {reason}.")))
    }

    /// Returns a clause for each reason why candidates are rejected, such as "1 is visited" and "3 and 11 are ruled
    /// out".
    ///
    /// A clause counts its squares if they are more than `most_named`. There are no clauses if the explanation has only
    /// some of the candidates.
    pub(super) fn ruled_out(&self, explanation: &Explanation, most_named: usize) -> Vec<String> {
        if explanation.is_partial {
            return Vec::new();
        }
        let groups = [
            (explanation.squares_that(Standing::UsedUp), self.used_up()),
            (explanation.attacked_squares(), "attacked"),
            (explanation.failing_squares(), "ruled out"),
        ];
        let clause = |(squares, fate): (Vec<_>, _)| self.clause(explanation, &squares, most_named, ["is", "are"], fate);
        groups.into_iter().filter_map(clause).collect()
    }

    /// Returns the clause that says why a move wins among those that are not rejected, or `None` if the rule chose no
    /// move.
    fn choice_of_a_move(&self, explanation: &Explanation) -> Option<String> {
        let [from, taken] = [explanation.from, explanation.taken?].map(|square| self.name(square));
        if let Reason::Steered(steering) = explanation.reason {
            return Some(format!("on square {from} the walker {}", self.steered(explanation, steering, "goes")));
        }
        let rule = self.chooser.as_ref()?;
        let left = left(explanation);
        let (only, pool) = match rule.pieces.for_walker(self.walker_of(explanation.step)) {
            Moves::Nearest => (format!("the nearest square{left}"), format!("the nearest squares{left}")),
            Moves::Innermost => ("the innermost square left".into(), "the innermost squares left".into()),
            Moves::Lowest => ("the lowest square left".into(), "the squares left".into()),
            Moves::Lines(_) => (
                format!("the lowest square{left} in line with {from}"),
                format!("the squares{left} in line with {from}"),
            ),
            Moves::Leaps(_) | Moves::Rays(_) | Moves::Varying { .. } => {
                let other = if left.is_empty() { "" } else { "other " };
                (
                    format!("the only {other}square one move from {from}"),
                    format!("the {other}squares one move from {from}"),
                )
            }
        };
        Some(match explanation.reason {
            Reason::OnlyOne => format!("{taken} is {only}"),
            Reason::LowestNumber if rule.rank.is_empty() => format!("{taken} is the lowest of {pool}"),
            Reason::LowestNumber => format!("{taken} is the lowest of those that tie for best among {pool}"),
            Reason::Rank(_) => format!("the rule prefers {taken} among {pool}"),
            Reason::Retreat => format!("the walk must go back from {from}"),
            Reason::Given | Reason::Trapped | Reason::Tied | Reason::Steered(_) => return None,
        })
    }

    /// Returns the clause that says why a piece is put on its square.
    fn choice_of_a_place(&self, explanation: &Explanation) -> Option<String> {
        Some(format!("{} is the lowest empty square{}", self.name(explanation.taken?), left(explanation)))
    }
}

/// Returns " left", as in "the lowest empty square left", if a candidate was ruled out or the list of candidates is
/// partial. Otherwise returns an empty string.
fn left(explanation: &Explanation) -> &'static str {
    let all_pass = explanation.candidates.iter().all(|candidate| candidate.standing == Standing::Passes);
    if all_pass && !explanation.is_partial { "" } else { " left" }
}

/// Joins clauses with commas and a last "and". The comma before it keeps lists of squares apart.
fn joined(mut clauses: Vec<String>) -> String {
    let last = clauses.pop().unwrap_or_default();
    if clauses.is_empty() { last } else { format!("{}, and {last}", clauses.join(", ")) }
}
