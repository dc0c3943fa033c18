//! The text that `explain` prints for a step.

use super::Explainer;
use crate::base::error::Result;
use crate::base::wording::plural;
use crate::engine::{Explanation, JudgedSquare, Reason, Standing, Steering};
use crate::recipe::Rule;

impl Explainer<'_> {
    /// Returns a line on what `step` does and why, and then a table of up to `most` of the squares or values that it
    /// considered.
    ///
    /// Returns `None` if the stop signal was raised first.
    pub fn account(&self, step: u64, most: usize) -> Result<Option<Vec<String>>> {
        let in_words = |sentences: fn(&Self, &Explanation) -> String| {
            let explanation = self.explain(step..step + 1).pop()?;
            Some((sentences(self, &explanation), self.table(&explanation, most)))
        };
        let account = match &self.settings.rule {
            Rule::Walk(_) | Rule::Turtle(_) => in_words(Self::account_of_a_move),
            Rule::Placement(_) => in_words(Self::account_of_a_piece),
            Rule::Filling(rule) => self.account_of_a_value(rule, step, most),
        };
        if self.signal.is_raised() {
            return Ok(None);
        }
        let Some((sentences, table)) = account else { return Ok(None) };
        let term = self.run.terms_at(&[step], self.signal.clone())?.remove(&step);
        let listed = term.map(|term| format!(", {term}")).unwrap_or_default();
        let mut lines = vec![format!("Step {step}{listed}: {sentences}")];
        lines.extend(table.iter().map(|line| format!("  {line}")));
        Ok(Some(lines))
    }

    /// Returns the sentences on what a move does, and why.
    fn account_of_a_move(&self, explanation: &Explanation) -> String {
        format!("{} {}", self.headline(explanation), self.grounds(explanation))
    }

    /// Returns the sentence that says where a step goes, such as "9 follows 2."
    fn headline(&self, explanation: &Explanation) -> String {
        let rule = self.core;
        let walker = self.walker_of(explanation.step);
        let from = self.name(explanation.from);
        match explanation.taken.map(|square| self.name(square)) {
            None => format!("Nothing follows {from}."),
            Some(taken) if explanation.step < rule.formation.first_move() => {
                format!("Walker {walker} starts on {taken}.")
            }
            Some(taken) if rule.walkers > 1 => format!("Walker {walker} goes from {from} to {taken}."),
            Some(taken) => format!("{taken} follows {from}."),
        }
    }

    /// Returns the sentences that justify a step, on one line.
    fn grounds(&self, explanation: &Explanation) -> String {
        let is_an_opening = explanation.step < self.settings.rule.opening().len() as u64;
        let mut sentences = match explanation.reason {
            Reason::Given if is_an_opening => vec!["It is one of the opening squares.".into()],
            Reason::Given if explanation.taken.is_none() => vec!["The walk ends here.".into()],
            Reason::Given if explanation.candidates.is_empty() => vec!["The data says so.".into()],
            Reason::Steered(Steering { turn, forward }) => {
                let source = &self.core.source;
                let value = |text: &Option<String>, value| {
                    Some(format!("{} = {value}", text.as_ref().filter(|text| text.parse::<i64>().is_err())?))
                };
                let values: Vec<_> =
                    value(&source.turn, turn).into_iter().chain(value(&source.forward, forward)).collect();
                let premise = (!values.is_empty()).then(|| format!("Here {}.", values.join(" and ")));
                premise.into_iter().chain([self.verdict(explanation)]).collect()
            }
            _ => {
                if explanation.candidates.is_empty() {
                    return self.verdict(explanation);
                }
                vec![self.offer(explanation), self.objections(explanation), self.verdict(explanation)]
            }
        };
        sentences.retain(|sentence| !sentence.is_empty());
        sentences.join(" ")
    }

    /// Returns a line for each of up to `most` candidates, with what became of it, and a last line on any others.
    /// Candidates that pass, and those whose numbers are nearest the winner's, are preferred.
    fn table(&self, explanation: &Explanation, most: usize) -> Vec<String> {
        let all = &explanation.candidates;
        let mut shown: Vec<_> =
            all.iter().filter(|candidate| all.len() <= most || candidate.standing != Standing::UsedUp).collect();
        let number = |square| self.core.board.number_of(square);
        let winner = number(explanation.taken.unwrap_or(explanation.from));
        shown.sort_by_key(|candidate| {
            (candidate.standing != Standing::Passes, number(candidate.square).abs_diff(winner))
        });
        shown.truncate(most);
        shown.sort_by_key(|candidate| number(candidate.square));
        let places: Vec<_> =
            shown.iter().map(|candidate| [self.name(candidate.square), candidate.square.to_string()]).collect();
        let [name_width, point_width] =
            [0, 1].map(|column| places.iter().map(|place| place[column].len()).max().unwrap_or(0));
        let line = |(candidate, [name, point]): (&&JudgedSquare, &[String; 2])| {
            let mark = if Some(candidate.square) == explanation.taken { "; taken" } else { "" };
            format!("{name:>name_width$} at {point:point_width$}  {}{mark}", self.fate(candidate))
        };
        let mut lines: Vec<_> = shown.iter().zip(&places).map(line).collect();
        if explanation.is_partial {
            lines.push("and many other squares".into());
        } else if shown.len() < all.len() {
            lines.push(format!("and {}", plural((all.len() - shown.len()) as u64, "other square")));
        }
        lines
    }

    fn fate(&self, JudgedSquare { standing, values, .. }: &JudgedSquare) -> String {
        let with_values = |fate: String, names: Vec<String>| {
            let equation = |(name, value): (&String, &Option<_>)| match value {
                Some(value) => format!("{name} = {value}"),
                None => format!("{name} has no value"),
            };
            let equations: Vec<_> = names.iter().zip(values).map(equation).collect();
            if equations.is_empty() { fate } else { format!("{fate}: {}", equations.join(", ")) }
        };
        match *standing {
            Standing::UsedUp => self.used_up().into(),
            Standing::Attacked(by) => format!("attacked from {}", self.name(by)),
            Standing::Passes => {
                with_values(if self.core.filter.is_some() { "passes" } else { "free" }.into(), self.rank_keys().into())
            }
            Standing::Fails(clause) => {
                let operands = clause.iter().flat_map(|&place| &self.clauses()[place].operands);
                let fate =
                    if self.clauses().len() > 1 { format!("fails {}", self.condition(clause)) } else { "fails".into() };
                with_values(fate, operands.map(|operand| operand.text.clone()).collect())
            }
        }
    }
}
