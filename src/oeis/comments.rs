//! The comments that give a walk's facts, by index where its steps list terms.

use crate::base::error::Result;
use crate::base::host::Host;
use crate::base::wording::{self, length, listed, plural};
use crate::expr::{Expr, Var};
use crate::recipe::Rule;
use crate::subject::run::Run;
use crate::subject::terms::IndexedTerm;
use crate::track::facts::{End, Facts, Square, Step, ValueFacts};
use crate::track::{Stop, Visited};
use std::collections::BTreeMap;

/// The most walkers whose traps are described. Only the first walkers are considered.
const MAX_WALKERS_NAMED: usize = 12;
/// The most blocking squares, or failing moves, of a trap that a sentence names. If there are more, it only counts
/// them.
const MAX_BLOCKERS_NAMED: usize = 12;

/// A comment mentions a late first visit only if its step is more than this many times the square's number.
const LATE_RATIO: f64 = 20.0;

struct Commentator<'a> {
    walk: &'a Run,
    facts: &'a Facts,
    /// The first term that each of the steps that the comments mention lists, keyed by step. A step that lists none is
    /// absent.
    terms: BTreeMap<u64, IndexedTerm>,
}

pub fn comments(walk: &Run, host: &dyn Host) -> Result<Vec<String>> {
    let facts = &walk.facts;
    let commentator =
        |steps: &[u64]| walk.terms_at(steps, host.stop_signal()).map(|terms| Commentator { walk, facts, terms });
    if let Some(values) = facts.values {
        let step = (values.greatest_at.number - facts.start.number) as u64;
        return Ok(vec![commentator(&[step])?.values(values, step)]);
    }
    let rule = &walk.settings.rule;
    let board = rule.core().board;
    let kept = walk.track.kept_steps()?;
    let (neighbour, neighbours) = if board.lattice().is_rectangular() { (2, "eight") } else { (1, "six") };
    let (mut longest, mut first_long) = (None, None);
    if !rule.has_fixed_moves() && walk.track.ending.longest.is_some() {
        longest = facts.longest_step;
        first_long = kept.moves(board).find(|step| step.length_squared > neighbour).filter(|step| step.step > 1);
    }
    let late = latest_return(facts.start, kept.moves(board), Visited::new(board.numbering));
    let mut steps = vec![facts.steps, facts.largest_step];
    steps.extend([first_long, longest, late].iter().flatten().flat_map(|step| [step.step - 1, step.step]));
    steps.extend(walk.track.tally.members.iter().map(|member| member.last_step));
    let commentator = commentator(&steps)?;

    let mut comments: Vec<String> = commentator.ending().into_iter().collect();
    if let Some(route) = first_long.map(|step| commentator.route(step)) {
        comments.push(format!("The first step that goes past the {neighbours} neighbors of its square is {route}."));
    }
    comments.extend((facts.steps > 0).then(|| commentator.extremes(longest, late)));
    Ok(comments)
}

/// Returns the step, among those that first visit a square, with the greatest ratio of step number to square number, or
/// `None` unless that ratio is above `LATE_RATIO`. Square numbers below 1 count as 1.
fn latest_return(start: Square, steps: impl Iterator<Item = Step>, mut visited: Visited) -> Option<Step> {
    visited.insert_all(&[start.point()]);
    let (mut latest, mut record) = (None, LATE_RATIO);
    for step in steps {
        let ratio = step.step as f64 / step.to.number.max(1) as f64;
        if ratio > record && !visited.contains(step.to.point()) {
            (latest, record) = (Some(step), ratio);
        }
        visited.insert_all(&[step.to.point()]);
    }
    latest
}

impl Commentator<'_> {
    /// Returns words for the square that `step` reaches: "a(64) = 61" if the terms are the square numbers, or else
    /// "square 61" with the step's term or number in parentheses.
    fn at(&self, step: u64, Square { number, .. }: Square) -> String {
        match self.terms.get(&step) {
            Some(term) if self.walk.settings.rule.core().listing.terms == [Expr::Var(Var::N)] => term.to_string(),
            Some(term) => format!("square {number} ({term})"),
            None => format!("square {number} (step {step})"),
        }
    }

    fn route(&self, Step { step, from, to, .. }: Step) -> String {
        let is_solo = self.walk.settings.rule.core().walkers == 1;
        let from = if is_solo { self.at(step - 1, from) } else { format!("square {}", from.number) };
        format!("from {from} to {}", self.at(step, to))
    }

    /// Returns the comment that gives a filling's greatest value, which was first written at `step`, and its least
    /// unused value.
    fn values(&self, values: ValueFacts, step: u64) -> String {
        let rule = &self.walk.settings.rule;
        let listing = &rule.core().listing;
        let (noun, greatest) = match self.terms.get(&step) {
            Some(term) if listing.terms_per_step() == Some(1) && listing.terms == [Expr::Var(Var::Value)] => {
                ("term", term.to_string())
            }
            _ => ("square", format!("{}, first on square {}", values.greatest, values.greatest_at.number)),
        };
        let span = if self.walk.track.ending.is_final() {
            format!("The sequence is finite, with {}. In the whole filling", plural(self.facts.listed, "term"))
        } else {
            format!("In the first {}", plural(self.facts.terms, noun))
        };
        let (floor, unused) = (rule.least_value().unwrap_or(values.least), values.least_unused);
        format!(
            "{span}, the greatest value is {greatest}, and the least from {floor} on that does not appear is {unused}."
        )
    }

    fn ending(&self) -> Option<String> {
        let Facts { end, steps, last, listed, walkers, blockers, failing, .. } = self.facts;
        let mut sentences = Vec::new();
        for ((number, walker), member) in (1..=MAX_WALKERS_NAMED).zip(walkers).zip(&self.walk.track.tally.members) {
            if walker.end == End::Trapped {
                let (steps, last) = (plural(walker.steps, "step"), self.at(member.last_step, walker.last));
                sentences.push(format!("Walker {number} is trapped after {steps} of its own, on {last}."));
            }
        }
        let (after, last) = (format!("After {}", plural(*steps, "step")), self.at(*steps, *last));
        let is_a_placement = matches!(self.walk.settings.rule, Rule::Placement(_));
        if *end == End::Trapped && walkers.is_empty() && !is_a_placement {
            sentences.push(format!("{after} the walk is trapped on {last}{}.", blocked_by(blockers)));
            sentences.extend(failing_moves(failing, blockers));
        }
        let ending = &self.walk.track.ending;
        if let Some(Stop::Tied(squares)) = &ending.stop {
            let squares = wording::listed(squares.iter().map(|&square| ending.board.number_of(square).to_string()));
            sentences.push(format!("{after}, the squares {squares} tie."));
        }
        sentences.extend(ending.is_a_tour.then(|| "It is a tour: every square is visited once.".into()));
        if ending.is_final() {
            sentences.insert(0, format!("The sequence is finite, with {}.", plural(*listed, "term")));
        } else if ending.open_rays > 0 {
            sentences.push(format!("{after}, the walk is on {last}."));
        }
        sentences.extend(ending.open_rays_in_words());
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    fn extremes(&self, longest: Option<Step>, late: Option<Step>) -> String {
        let Facts { steps, listed: terms, largest, largest_step, .. } = *self.facts;
        let rule = &self.walk.settings.rule;
        let words = rule.vocabulary();
        let (span, by_then) = match (self.walk.track.ending.is_final(), rule.core().listing.terms_per_step()) {
            (true, _) => (format!("In the whole {}", words.run), "At the end"),
            (false, Some(_)) => (format!("In the first {}", plural(terms, "term")), "By then"),
            (false, None) => ((words.beginning)(steps), "By then"),
        };
        let largest = self.at(largest_step, largest);
        let mut comment = format!("{span}, the largest square is {}.", largest.trim_start_matches("square "));
        if let Some(step) = longest {
            comment += &format!(" The longest step, of {}, is {}.", length(step.length_squared), self.route(step));
        }
        if let Some(Square { number, .. }) = self.facts.smallest_unvisited {
            let noun = words.least_untouched[usize::from(rule.core().square_filter().is_some())];
            comment += &format!(" {by_then}, the smallest {noun} is {number}.");
        }
        if let Some(Step { step, to, .. }) = late {
            let term = self.terms.get(&step).map(|term| format!(", where {term}")).unwrap_or_default();
            let number = to.number;
            comment += &format!(
                " The square with the greatest ratio of step to number is {number}, first reached at step {step}{term}."
            );
        }
        comment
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

/// Returns a sentence on the moves from a trap to the `failing` squares, which fail the rule's condition, or `None` if
/// there are none. It calls them "other" moves if there are `blockers` too.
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
