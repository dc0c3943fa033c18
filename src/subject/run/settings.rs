//! The settings of a run: a rule, how far it is followed, and any file that supplies its steps.

use super::from_data::FromData;
use super::resumed::{Resumed, ResumedFile, lists_its_choices};
use super::stepper::{Stepper, stepper_for};
use super::term_evaluator::{TermEvaluator, Wanted};
use crate::base::budget::{Allowance, StopSignal};
use crate::base::error::{Result, refuse};
use crate::base::message::{Message, verbatim};
use crate::base::quantity::grouped;
use crate::board::Point;
use crate::input::Squares;
use crate::recipe::{Length, Rule, catalogue};
use crate::render::encode::Format;
use std::sync::Arc;

/// A rule, the length of its run, and any file that supplies its steps.
#[derive(Clone)]
pub struct RunSettings {
    pub rule: Rule,
    /// The A-number of the sequence, if it has one.
    pub id: Option<String>,
    /// How far the rule is followed. It is `Unstated` only if an `until` or the end of `data` ends the run.
    pub length: Length,
    /// Whether `length` is the rule's default, and was not set by the user.
    pub has_default_length: bool,
    /// The squares of a walk that was computed elsewhere, or `None` if the rule computes them.
    pub data: Option<Arc<Squares>>,
    /// The notes and warnings that arose from reading `data`.
    pub data_notes: Vec<Message>,
    /// The file of an earlier run, whose steps are replayed.
    pub resumed: Option<Arc<ResumedFile>>,
}

impl RunSettings {
    pub fn new(rule: Rule, length: Length, id: Option<String>) -> Self {
        let usual_length = rule.usual_length();
        let has_default_length = length == Length::Unstated && rule.core().listing.until.is_none();
        let settings = Self { rule, id, length, has_default_length, data: None, data_notes: Vec::new(), resumed: None };
        if has_default_length { Self { length: usual_length, ..settings } } else { settings.with_length(length) }
    }

    pub fn from_squares(rule: Rule, length: Length, name: &str, squares: Squares) -> Result<Self> {
        if let Some(most) = squares.walkers.of_steps.iter().copied().max().filter(|&most| most > rule.core().walkers) {
            refuse!("{}: it has a walker {most}, but ⟨walkers⟩ is {}", verbatim(name), rule.core().walkers);
        }
        let mut settings = Self::new(rule, length, None).with_length(length);
        let asked = settings.asked_steps();
        squares.check_has(asked.map_or(u64::MAX, |steps| steps + 1)).map_err(|error| error.within(name))?;
        let available = squares.len() - 1;
        settings.data_notes = squares.notes.clone();
        if let Some(asked) = asked.filter(|&asked| asked > available) {
            let counts = format!("{} of the {}", grouped(available), grouped(asked));
            settings.data_notes.push(Message::warning(format!("the data has only {counts} steps asked for.")));
        }
        settings.data_notes.extend(warning_of_another_board(&settings.rule, &squares));
        settings.data = Some(squares.into());
        Ok(settings)
    }

    pub fn with_length(&self, length: Length) -> Self {
        let length = if self.rule.core().listing.terms_per_step() == Some(1) { length.in_steps() } else { length };
        Self { length, has_default_length: false, ..self.clone() }
    }

    fn asked_steps(&self) -> Option<u64> {
        match self.length {
            Length::Steps(steps) => Some(steps),
            Length::Terms(terms) => self.rule.core().listing.terms_per_step().map(|each| terms.div_ceil(each) - 1),
            Length::Squares(squares) => self.rule.steps_to_cover(squares),
            Length::Unstated | Length::All => None,
        }
    }

    /// Returns the most steps that the run can make, if that is known.
    pub fn steps(&self) -> Option<u64> {
        let in_data = self.data.as_ref().map(|squares| squares.len() - 1);
        self.asked_steps().into_iter().chain(in_data).min()
    }

    /// Returns whether an `until`, a count of terms, or the end of the file in the recipe's `data` key can end the run.
    pub fn can_end_early(&self) -> bool {
        self.rule.core().listing.until.is_some()
            || self.rule.core().names.data.is_some()
            || matches!(self.length, Length::Terms(_))
    }

    /// Returns a lower bound on the number of steps that the run will make, unless it gives up or is interrupted.
    pub fn sure_steps(&self) -> u64 {
        if self.can_end_early() {
            return 0;
        }
        match self.steps() {
            Some(steps) if self.data.is_some() || !self.rule.can_be_trapped() => steps,
            steps => steps.unwrap_or(u64::MAX).min(self.rule.core().last_step.unwrap_or(0)),
        }
    }

    /// Returns how many terms the run will list at least, once it has made `steps` steps, unless a search gives up.
    pub fn least_terms(&self, steps: u64) -> u64 {
        let rule = &self.rule;
        let listed = rule.core().listing.terms_per_step().unwrap_or(0).saturating_mul(steps.max(self.sure_steps()) + 1);
        let Length::Terms(asked) = self.length else { return listed };
        let is_endless =
            !rule.can_be_trapped() && rule.core().listing.until.is_none() && rule.core().names.data.is_none();
        if is_endless && self.data.is_none() { asked } else { listed.min(asked) }
    }

    /// Returns a lower bound on the number of different squares that the run will visit, unless it gives up or is
    /// interrupted.
    pub fn sure_squares(&self) -> u64 {
        let are_all_different = self.data.is_none() && !self.rule.may_revisit();
        if are_all_different { self.sure_steps().max(1) } else { 1 }
    }

    /// Returns whether the walk has a rule for its moves. This is false only for squares that are read from a file with
    /// no such rule.
    pub fn has_stated_rule(&self) -> bool {
        self.data.is_none() || self.rule.core().source.says_how_to_move
    }

    /// Returns whether the squares come from a file, and the rule gives only the allowed moves and no way to choose
    /// among them.
    pub fn is_tour(&self) -> bool {
        self.data.is_some() && self.rule.has_only_moves()
    }

    /// Returns the formats of the files from which this run could be resumed.
    pub fn resumable_formats(&self) -> &'static [Format] {
        if self.data.is_some() {
            &[]
        } else if lists_its_choices(&self.rule) {
            &[Format::BFile, Format::Csv]
        } else {
            &[Format::Csv]
        }
    }

    pub fn notes(&self) -> Vec<Message> {
        let mut notes = self.data_notes.clone();
        if self.data.is_none() && self.length == Length::All && !self.rule.can_be_trapped() && !self.can_end_early() {
            notes
                .push(Message::note("These moves are never trapped, so `⟨steps all⟩` ends only if a search gives up."));
        }
        notes
    }

    pub(super) fn stepper(&self, allowance: Allowance) -> Box<dyn Stepper + '_> {
        match (&self.data, &self.resumed) {
            (Some(squares), _) => Box::new(FromData::new(squares, &self.rule, allowance.signal)),
            (None, Some(file)) => {
                Box::new(Resumed::new(self.stepper_of_the_rule(allowance), &self.rule, file, self.steps()))
            }
            (None, None) => self.stepper_of_the_rule(allowance),
        }
    }

    pub fn stepper_of_the_rule(&self, allowance: Allowance) -> Box<dyn Stepper> {
        stepper_for(&self.rule, self.squares(), allowance)
    }

    /// Returns the number of squares to cover, limited to the size of the board, or `None` unless the length is given
    /// in squares.
    pub fn squares(&self) -> Option<u64> {
        let Length::Squares(squares) = self.length else { return None };
        Some(squares.min((self.rule.core().board.last_number() + 1 - self.rule.core().board.first) as u64))
    }

    pub fn term_evaluator(&self, start: Point, wanted: Wanted, signal: StopSignal) -> TermEvaluator {
        let limit = if let Length::Terms(terms) = self.length { Some(terms) } else { None };
        let evaluator = TermEvaluator::new(self.rule.clone(), start, wanted, limit, signal);
        if self.data.is_some() { evaluator.without_waiting() } else { evaluator }
    }
}

fn warning_of_another_board(rule: &Rule, squares: &Squares) -> Option<Message> {
    let id = squares.id.as_ref()?;
    let numbering = catalogue::find(id)?.board().ok()?.numbering;
    (numbering != rule.core().board.numbering)
        .then(|| Message::warning(format!("{id} is on the `{0}` board; add `⟨board {0}⟩`.", numbering.name())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(toml: &str, length: Length) -> RunSettings {
        RunSettings::new(Rule::for_test(toml), length, None)
    }

    #[test]
    fn a_count_of_terms_limits_the_steps_only_if_each_step_lists_as_many() {
        assert_eq!(settings("moves = 'knight'", Length::Terms(5)).steps(), Some(4));
        assert_eq!(settings("moves = 'knight'\nterm = 'x, y'", Length::Terms(5)).steps(), Some(2));
        assert_eq!(settings("moves = 'knight'\nselect = 'n % 2'", Length::Terms(5)).steps(), None);
    }

    #[test]
    fn no_step_is_certain_if_a_trap_or_an_until_may_come_first() {
        assert_eq!(settings("moves = 'nearest'", Length::Steps(50)).sure_steps(), 50);
        assert_eq!(settings("moves = 'knight'", Length::Steps(50)).sure_steps(), 0);
        assert_eq!(settings("moves = 'nearest'\nuntil = 'n > 9'", Length::Steps(50)).sure_steps(), 0);
    }
}
