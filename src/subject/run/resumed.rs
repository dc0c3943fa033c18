//! The stepper of a run that replays the steps of an earlier run, and then goes on by its rule.

use super::stepper::{StepBatch, Stepper, WORK_PER_BATCH};
use crate::base::error::{Error, Result, refuse};
use crate::board::Point;
use crate::expr::{Expr, Var};
use crate::input::{Chosen, EarlierRun};
use crate::recipe::Rule;
use crate::track::{Dropout, GiveUp, Stop};
use std::iter::Peekable;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

/// The number of steps at each end of the file that are checked by the rule's full search. It is raised to two for each
/// walker if that is more.
const STEPS_SEARCHED_AT_EACH_END: u64 = 16;

/// The interval at which steps in the middle of the file are checked by the full search too. That exposes a rule that
/// seldom differs, and keeps the searches' caches up to date. The number is prime, so that the checked steps rotate
/// among the walkers of a team.
const STEPS_PER_SEARCH: u64 = 61;

/// The steps of an earlier run, with the name of their file.
pub struct ResumedFile {
    pub name: String,
    pub run: EarlierRun,
}

impl ResumedFile {
    /// Checks that `rule` can resume from `run`. Fails if `run` is a b-file and the rule's terms are not its squares or
    /// values, or if the offsets differ.
    pub fn new(name: String, run: EarlierRun, rule: &Rule) -> Result<Self> {
        if run.is_bfile && !lists_its_choices(rule) {
            let hidden = if chosen_by(rule) == Chosen::Square { "squares" } else { "values" };
            refuse!(
                "this rule's terms are not the {hidden} of its steps, so a b-file cannot be resumed; \
                 write a .csv too, and resume from that"
            );
        }
        let offset = rule.core().offset;
        if let Some(first) = run.offset.filter(|&first| first != offset) {
            refuse!("its first index is {first}, but ⟨offset⟩ is {offset}");
        }
        Ok(Self { name, run })
    }
}

/// Returns what each step of `rule` chooses: a value for a filling, and otherwise a square.
pub fn chosen_by(rule: &Rule) -> Chosen {
    match rule {
        Rule::Walk(_) | Rule::Turtle(_) | Rule::Placement(_) => Chosen::Square,
        Rule::Filling(_) => Chosen::Value,
    }
}

/// Returns whether the terms of `rule` are exactly the squares or values that it chooses, one for each step.
pub fn lists_its_choices(rule: &Rule) -> bool {
    let listing = &rule.core().listing;
    let choice = if chosen_by(rule) == Chosen::Square { Var::N } else { Var::Value };
    listing.terms_per_step() == Some(1) && listing.terms[0] == Expr::Var(choice)
}

/// A stepper that replays the steps in a file through the rule's own stepper, skipping the search for most of them, and
/// then goes on by the rule.
///
/// A step that fails a quick check is searched for in full, so the file is rejected only if a search disagrees with it.
pub struct Resumed<'a> {
    stepper: Box<dyn Stepper>,
    rule: &'a Rule,
    file_name: &'a str,
    /// The remaining square numbers or values in the file, beginning with the one for `step`.
    choices: Peekable<Box<dyn Iterator<Item = i64> + Send + 'a>>,
    step: u64,
    /// The steps for which the search may be skipped. Those before and after this range are all searched in full.
    middle: Range<u64>,
    /// How many more times a search that reaches its limit may be continued. A search remembers the numbers that have
    /// failed permanently, so after skipped searches it may have all of their work to catch up on.
    spare_searches: u64,
    /// A description of how the file disagrees with the rule, once a disagreement has been found.
    departure: Option<String>,
}

impl<'a> Resumed<'a> {
    /// Wraps `stepper` to replay `file`. `last_step` is the step at which the run will end, if that is known.
    pub fn new(stepper: Box<dyn Stepper>, rule: &'a Rule, file: &'a ResumedFile, last_step: Option<u64>) -> Self {
        let margin = STEPS_SEARCHED_AT_EACH_END.max(2 * u64::from(rule.core().walkers));
        let end = file.run.len().min(last_step.unwrap_or(u64::MAX).saturating_add(1));
        let choices: Box<dyn Iterator<Item = i64> + Send> = Box::new(file.run.choices());
        Self {
            stepper,
            rule,
            file_name: &file.name,
            choices: choices.peekable(),
            step: 0,
            middle: margin..end.saturating_sub(margin),
            spare_searches: 0,
            departure: None,
        }
    }

    /// Makes the next step, for which the file has the square number or value `choice`. Breaks if the rule stops or
    /// disagrees. If the search is cut short, no step is added, and the next call continues it.
    fn replay(&mut self, choice: i64, batch: &mut StepBatch) -> ControlFlow<Stop> {
        let may_skip_the_search = self.middle.contains(&self.step) && !self.step.is_multiple_of(STEPS_PER_SEARCH);
        if may_skip_the_search && self.stepper.follow(choice, batch)? {
            self.spare_searches = (self.spare_searches + 1).min(2 * STEPS_PER_SEARCH);
            return self.compare(choice);
        }
        let length = batch.squares.len();
        match self.stepper.advance(batch, 1) {
            Some(Stop::GaveUp(GiveUp::SearchLimit { .. } | GiveUp::NoValuePasses { .. }))
                if self.spare_searches > 0 =>
            {
                self.spare_searches -= 1;
            }
            Some(stop) => return Break(stop),
            None => {}
        }
        let Some(&square) = batch.squares.get(length) else { return Continue(()) };
        let found = batch.values.last().copied().unwrap_or_else(|| self.rule.core().board.number_of(square));
        let outcome = self.compare(found);
        if outcome.is_break() {
            batch.truncate(length);
        }
        outcome
    }

    /// Consumes the file's square number or value for the current step, and advances to the next. If it is not `found`,
    /// records the disagreement and breaks.
    fn compare(&mut self, found: i64) -> ControlFlow<Stop> {
        if let Some(choice) = self.choices.next().filter(|&choice| choice != found) {
            let noun = if chosen_by(self.rule) == Chosen::Square { "square" } else { "the value" };
            self.departure = Some(format!("step {} has {noun} {choice}, where the rule takes {found}", self.step));
            return Break(Stop::Interrupted);
        }
        self.step += 1;
        Continue(())
    }

    /// Records a disagreement with the file if the rule itself caused `stop`, which came before the end of the file.
    fn note_early_stop(&mut self, stop: &Stop) {
        let step = self.step;
        match stop {
            Stop::Trapped(_) | Stop::Tied(_) => self.departure = Some(format!("the rule has no step {step}")),
            Stop::GaveUp(reason) => self.departure = Some(format!("the rule gives up at step {step}: {reason}")),
            _ => {}
        }
    }
}

impl Stepper for Resumed<'_> {
    fn start(&self) -> Point {
        self.stepper.start()
    }

    fn first_value(&mut self) -> ControlFlow<Stop, Option<i64>> {
        let value = self.stepper.first_value()?;
        self.compare(value.unwrap_or_else(|| self.rule.core().board.number_of(self.start())))?;
        Continue(value)
    }

    fn advance(&mut self, batch: &mut StepBatch, steps: usize) -> Option<Stop> {
        if self.choices.peek().is_none() {
            return self.stepper.advance(batch, steps);
        }
        let length = batch.squares.len() + steps;
        let last_work = self.stepper.work_spent() + WORK_PER_BATCH;
        while batch.squares.len() < length && self.stepper.work_spent() < last_work {
            let Some(&choice) = self.choices.peek() else { break };
            if let Break(stop) = self.replay(choice, batch) {
                self.note_early_stop(&stop);
                return Some(stop);
            }
        }
        None
    }

    fn dead_end(&mut self) -> Option<Stop> {
        self.stepper.dead_end()
    }

    fn dropouts(&self) -> Vec<Dropout> {
        self.stepper.dropouts()
    }

    fn open_rays(&self) -> u64 {
        self.stepper.open_rays()
    }

    fn check_input(&self) -> Result<()> {
        let Some(departure) = &self.departure else { return Ok(()) };
        let error = Error::input(format!("this is not a run of the same rule: {departure}"));
        Err(error.within(self.file_name))
    }
}
