//! A rule, how far it is followed, and the file that gives its steps if one does.

use super::from_data::FromData;
use super::stepper::{Stepper, stepper_for};
use super::term_evaluator::{TermEvaluator, Wanted};
use crate::base::budget::{Allowance, StopSignal};
use crate::base::error::{Result, refuse};
use crate::base::message::{Message, verbatim};
use crate::base::quantity::grouped;
use crate::board::Point;
use crate::input::Squares;
use crate::recipe::{Avoid, Length, Rule, WalkerKind, catalogue};
use std::sync::Arc;

/// Where a rule that nobody has catalogued stops, unless told otherwise.
const TYPED_RULE_STEPS: u64 = 100_000;
/// Riders that avoid each other leave ever more squares empty, so their time goes as the square of the steps.
const TYPED_RIDER_STEPS: u64 = 2000;

const TYPED_FILLING_SQUARES: u64 = 10_000;

#[derive(Clone)]
pub struct RunSettings {
    pub rule: Arc<Rule>,
    /// The A-number.
    pub id: Option<String>,
    /// It is unstated only if an `until` or the data ends the run.
    pub length: Length,
    /// Whether that is just the usual length, which nobody asked for.
    pub has_usual_length: bool,
    /// A walk that was computed elsewhere.
    pub data: Option<Arc<Squares>>,
    /// What was assumed in reading that, and what looks like a slip.
    pub data_notes: Vec<Message>,
}

impl RunSettings {
    pub fn new(rule: Rule, length: Length, id: Option<String>) -> Self {
        let avoids_its_own = |avoid: Avoid| avoid.counts(0, 0, rule.walkers.into());
        let is_sparse =
            rule.has_riders() && matches!(rule.walker_kind, WalkerKind::Placement(avoid) if avoids_its_own(avoid));
        let typed_steps = if is_sparse { TYPED_RIDER_STEPS } else { TYPED_RULE_STEPS };
        let usual_length = match rule.filling() {
            Some(_) => Length::Squares(rule.usual_steps.map_or(TYPED_FILLING_SQUARES, |steps| steps + 1)),
            None => Length::Steps(rule.usual_steps.unwrap_or(typed_steps)),
        };
        let has_usual_length = length == Length::Unstated && rule.listing.until.is_none();
        let settings = Self { rule: rule.into(), id, length, has_usual_length, data: None, data_notes: Vec::new() };
        if has_usual_length { Self { length: usual_length, ..settings } } else { settings.with_length(length) }
    }

    pub fn of_squares(rule: Rule, length: Length, name: &str, squares: Squares) -> Result<Self> {
        if rule.filling().is_some() {
            refuse!(
                "⟨from⟩ reads a walk, and a filling has none⟦; to draw the values in a file, use `walkplot board ⟨label-file⟩`⟧"
            );
        }
        if let Some(most) = squares.walkers.of_steps.iter().copied().max().filter(|&most| most > rule.walkers) {
            refuse!("{}: it has a walker {most}, but ⟨walkers⟩ is {}", verbatim(name), rule.walkers);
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
        let length = if self.rule.listing.terms_per_step() == Some(1) { length.in_steps() } else { length };
        Self { length, has_usual_length: false, ..self.clone() }
    }

    fn asked_steps(&self) -> Option<u64> {
        match self.length {
            Length::Steps(steps) => Some(steps),
            Length::Terms(terms) => self.rule.listing.terms_per_step().map(|each| terms.div_ceil(each) - 1),
            Length::Squares(squares) => self.rule.filling().map(|_| squares - 1),
            Length::Unstated | Length::All => None,
        }
    }

    /// The most steps that it makes, if that is known.
    pub fn steps(&self) -> Option<u64> {
        let in_data = self.data.as_ref().map(|squares| squares.len() - 1);
        self.asked_steps().into_iter().chain(in_data).min()
    }

    /// Whether what is listed can end the run.
    pub fn can_end_early(&self) -> bool {
        self.rule.listing.until.is_some() || self.rule.names.data.is_some() || matches!(self.length, Length::Terms(_))
    }

    /// The steps that will surely be made, unless a search gives up.
    pub fn sure_steps(&self) -> u64 {
        match self.steps() {
            _ if self.can_end_early() => 0,
            Some(steps) if self.data.is_some() || !self.rule.can_be_trapped() => steps,
            steps => steps.unwrap_or(u64::MAX).min(self.rule.last_step.unwrap_or(0)),
        }
    }

    /// Returns how many terms the run will list at least, once it has made `steps` steps, unless a search gives up.
    pub fn least_terms(&self, steps: u64) -> u64 {
        let rule = &self.rule;
        let listed = rule.listing.terms_per_step().unwrap_or(0).saturating_mul(steps.max(self.sure_steps()) + 1);
        let Length::Terms(asked) = self.length else { return listed };
        let is_endless = !rule.can_be_trapped() && rule.listing.until.is_none() && rule.names.data.is_none();
        if is_endless && self.data.is_none() { asked } else { listed.min(asked) }
    }

    /// How many different squares will surely be visited.
    pub fn sure_squares(&self) -> u64 {
        let are_all_different = self.data.is_none() && self.rule.max_visits == Some(1) && !self.rule.backs_out();
        if are_all_different { self.sure_steps().max(1) } else { 1 }
    }

    /// Whether the recipe says how the walk moves. Data may come without a rule.
    pub fn has_stated_rule(&self) -> bool {
        self.data.is_none() || self.rule.source.says_how_to_move
    }

    /// Whether it is data with moves alone, any of which may be chosen.
    pub fn is_tour(&self) -> bool {
        let rule = &self.rule;
        self.data.is_some()
            && matches!(rule.walker_kind, WalkerKind::Choice)
            && rule.filter.is_none()
            && rule.rank.is_empty()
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
        match &self.data {
            Some(squares) => Box::new(FromData::new(squares, self.rule.clone(), allowance.signal)),
            None => self.stepper_of_the_rule(allowance),
        }
    }

    pub fn stepper_of_the_rule(&self, allowance: Allowance) -> Box<dyn Stepper> {
        stepper_for(self.rule.clone(), self.squares(), allowance)
    }

    /// So many of the board's first squares, if the length is given so.
    pub fn squares(&self) -> Option<u64> {
        let Length::Squares(squares) = self.length else { return None };
        Some(squares.min((self.rule.board.last_number() + 1 - self.rule.board.first) as u64))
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
    (numbering != rule.board.numbering)
        .then(|| Message::warning(format!("{id} is on the `{0}` board; add `⟨board {0}⟩`.", numbering.name())))
}
