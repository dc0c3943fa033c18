//! The comments that give a walk's facts, by index where its steps list terms.

use crate::base::error::Result;
use crate::base::host::Host;
use crate::base::wording::{self, length, listed, plural};
use crate::expr::{Expr, Var};
use crate::recipe::{FillingRule, Rule};
use crate::subject::Explainer;
use crate::subject::run::Run;
use crate::subject::terms::IndexedTerm;
use crate::track::Stop;
use crate::track::facts::{End, Facts, Square, Step, ValueFacts};
use std::collections::BTreeMap;

/// The comments name no more of a team's walkers.
const WALKERS_TOLD: usize = 12;
const MAX_BLOCKERS_NAMED: usize = 12;

struct Commentator<'a> {
    walk: &'a Run,
    facts: &'a Facts,
    terms: BTreeMap<u64, IndexedTerm>,
}

pub fn comments(walk: &Run, explainer: &Explainer, host: &dyn Host) -> Result<Vec<String>> {
    let facts = &walk.facts;
    if let (Rule::Filling(rule), Some(values)) = (&walk.settings.rule, facts.values) {
        return Ok(vec![filling_comment(walk, rule, values)]);
    }
    let past_the_neighbours = first_step_past_the_neighbours(walk);
    let mut steps = vec![facts.steps, facts.largest_step];
    steps
        .extend([past_the_neighbours, facts.longest_step].iter().flatten().flat_map(|step| [step.step - 1, step.step]));
    steps.extend(walk.track.tally.members.iter().map(|member| member.last_step));
    let commentator = Commentator { walk, facts, terms: walk.terms_at(&steps, host.stop_signal())? };

    let mut comments = Vec::from_iter(commentator.ending());
    comments.extend(past_the_neighbours.map(|step| commentator.first_long_step(step)));
    comments.extend((facts.steps > 0).then(|| commentator.extremes(explainer)));
    Ok(comments)
}

fn filling_comment(walk: &Run, rule: &FillingRule, values: ValueFacts) -> String {
    let squares = plural(walk.facts.terms, "square");
    let (ending, span) = match walk.track.ending.is_final() {
        true => (
            format!("The sequence is finite, with {}. ", plural(walk.facts.listed, "term")),
            format!("On all {squares}"),
        ),
        false => (String::new(), format!("On the first {squares}")),
    };
    let floor = rule.floor().unwrap_or(values.least);
    format!(
        "{ending}{span}, the greatest value is {}, which first stands on square {}. The least value from {floor} on that none of them has is {}.",
        values.greatest, values.greatest_at.number, values.least_unused
    )
}

/// Of a walk that begins with steps to neighbouring squares.
fn first_step_past_the_neighbours(walk: &Run) -> Option<Step> {
    let neighbour = if walk.settings.rule.core().board.lattice().is_rectangular() { 2 } else { 1 };
    let has_both = walk.facts.longest_step?.length_squared > neighbour;
    has_both
        .then(|| {
            walk.track
                .steps()
                .into_iter()
                .flat_map(|steps| steps.moves(walk.settings.rule.core().board))
                .find(|step| step.length_squared > neighbour)
        })?
        .filter(|step| step.step > 1)
}

impl Commentator<'_> {
    /// The square that a step reaches: "a(64) = 61", or as near to that as the listing allows.
    fn at(&self, step: u64, Square { number, .. }: Square) -> String {
        match self.terms.get(&step) {
            Some(term) if self.walk.settings.rule.core().listing.terms == [Expr::Var(Var::N)] => term.to_string(),
            Some(term) => format!("square {number} ({term})"),
            None => format!("square {number} (step {step})"),
        }
    }

    fn route_of(&self, Step { step, from, to, .. }: Step) -> String {
        let is_solo = self.walk.settings.rule.core().walkers == 1;
        let from = if is_solo { self.at(step - 1, from) } else { format!("square {}", from.number) };
        format!("from {from} to {}", self.at(step, to))
    }

    fn ending(&self) -> Option<String> {
        let Facts { end, steps, last, listed, walkers, blockers, failing, .. } = self.facts;
        let members = (1..).zip(walkers).zip(&self.walk.track.tally.members).take(WALKERS_TOLD);
        let mut sentences = Vec::from_iter(members.filter(|((_, walker), _)| walker.end == End::Trapped).map(
            |((number, walker), member)| {
                format!(
                    "Walker {number} is trapped after {} of its own, on {}.",
                    plural(walker.steps, "step"),
                    self.at(member.last_step, walker.last)
                )
            },
        ));
        if *end == End::Trapped && walkers.is_empty() {
            sentences.push(format!(
                "After {} the walk is trapped on {}{}.",
                plural(*steps, "step"),
                self.at(*steps, *last),
                blocked_by(blockers)
            ));
            sentences.extend(failing_moves(failing, blockers));
        }
        let ending = &self.walk.track.ending;
        if let Some(Stop::Tied(squares)) = &ending.stop {
            let squares = wording::listed(squares.iter().map(|&square| ending.board.number_of(square).to_string()));
            sentences.push(format!("After {}, the squares {squares} tie.", plural(*steps, "step")));
        }
        sentences.extend(ending.is_a_tour.then(|| "It is a tour: every square is visited once.".into()));
        if ending.is_final() {
            sentences.insert(0, format!("The sequence is finite, with {}.", plural(*listed, "term")));
        } else if ending.open_rays > 0 {
            sentences.push(format!("After {}, the walk is on {}.", plural(*steps, "step"), self.at(*steps, *last)));
        }
        sentences.extend(ending.open_rays_in_words());
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    fn first_long_step(&self, step: Step) -> String {
        let neighbours = if self.walk.settings.rule.core().board.lattice().is_rectangular() { "eight" } else { "six" };
        format!("The first step that goes past the {neighbours} neighbors of its square is {}.", self.route_of(step))
    }

    fn extremes(&self, explainer: &Explainer) -> String {
        let Facts { steps, listed: terms, largest, largest_step, .. } = *self.facts;
        let ending = &self.walk.track.ending;
        let rule = &self.walk.settings.rule;
        let span = match rule.core().listing.terms_per_step() {
            _ if ending.is_final() => "In the whole walk".into(),
            Some(_) => format!("In the first {}", plural(terms, "term")),
            None => (rule.vocabulary().beginning)(steps),
        };
        let largest = self.at(largest_step, largest);
        let mut sentences = vec![format!("{span}, the largest square is {}.", largest.trim_start_matches("square "))];
        if let Some(step) = self.facts.longest_step.filter(|_| ending.longest.is_some()) {
            sentences.push(format!(
                "The longest step, of {}, is {}.",
                length(step.length_squared),
                self.route_of(step)
            ));
        }
        if let Some(Square { number, .. }) = self.facts.smallest_unvisited {
            let state = rule.vocabulary().untouched;
            let smallest = match explainer.conditions_on_the_square() {
                conditions if conditions.is_empty() => format!("the smallest {state} square is {number}."),
                conditions => format!("of the {state} squares where {conditions}, the smallest is {number}."),
            };
            sentences.push(format!("{}, {smallest}", if ending.is_final() { "At the end" } else { "By then" }));
        }
        sentences.join(" ")
    }
}

fn blocked_by(blockers: &[Square]) -> String {
    let numbers = listed(blockers.iter().map(|square| square.number.to_string()));
    match blockers.len() {
        0 => String::new(),
        1 => format!(", blocked by the visited square {numbers}"),
        2..=MAX_BLOCKERS_NAMED => format!(", blocked by the visited squares {numbers}"),
        count => format!(", blocked by {count} visited squares"),
    }
}

/// Returns a sentence on the moves from a trap that fail the rule's condition, if there are any.
fn failing_moves(failing: &[Square], blockers: &[Square]) -> Option<String> {
    let numbers = listed(failing.iter().map(|square| square.number.to_string()));
    let other = if blockers.is_empty() { "" } else { "other " };
    match failing.len() {
        0 => None,
        1 => Some(format!("Its only {other}move, to {numbers}, fails the condition.")),
        2..=MAX_BLOCKERS_NAMED => Some(format!("Its {other}moves, to {numbers}, fail the condition.")),
        count => Some(format!("Its {other}{count} moves fail the condition.")),
    }
}
