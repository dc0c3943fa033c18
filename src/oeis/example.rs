//! An entry's example: the board, and two steps that show the rule.

use super::ascii_board::AsciiBoard;
use crate::base::error::Result;
use crate::base::host::Host;
use crate::board::Point;
use crate::engine::{Candidate, Explanation, Reason, Standing};
use crate::expr::{Expr, Var};
use crate::recipe::Length;
use crate::subject::Explainer;
use crate::subject::run::Request;
use crate::subject::run::Run;
use crate::track::{Keep, KeptSteps};
use std::cmp::Reverse;

/// The steps are chosen among so many of the first.
const STEPS_WEIGHED: u64 = 30;
const VALUES_WEIGHED: u64 = 7;
const MAX_CANDIDATES_SHOWN: usize = 12;

/// The OEIS drops a line that is empty.
const BLANK_LINE: &str = ".";

pub fn example(whole: &Run, host: &dyn Host) -> Result<Vec<String>> {
    let steps = whole.facts.steps.min(STEPS_WEIGHED);
    let walk = &Run::new(&whole.settings.with_length(Length::Steps(steps)), Request::new(Keep::Steps), host)?;
    let explainer = Explainer::new(walk, host.stop_signal())?;
    let rule = &walk.settings.rule;
    let (chosen, squares): (Vec<u64>, Vec<Point>) = match rule.filling() {
        Some(_) => (two_instructive_values(walk, walk.track.kept_steps()?), Vec::new()),
        None => {
            let chosen = two_instructive_steps(explainer.explain(1..walk.facts.steps + 1));
            let candidates = chosen.iter().flat_map(|step| &step.candidates).map(|candidate| candidate.square);
            (
                chosen.iter().map(|step| step.step).collect(),
                candidates.chain(chosen.iter().filter_map(|step| step.taken)).collect(),
            )
        }
    };
    let board = AsciiBoard::round(squares.into_iter(), rule.board);
    let mut paragraphs =
        vec![vec![format!("The board is numbered like this, with {} at (0,0):", rule.board.first)], board.numbers()];
    if rule.filling().is_some() {
        let steps = whole.track.kept_steps()?;
        let value_on = |square| steps.value_of(rule.board.numbering.index(square) as u64);
        paragraphs.push(vec!["The values on those squares are:".into()]);
        paragraphs.push(board.labels(|square| value_on(square).map_or(".".into(), |value| value.to_string())));
    } else if rule.label != Expr::Var(Var::N) {
        paragraphs.push(vec!["The labels on those squares are:".into()]);
        paragraphs
            .push(board.labels(|square| {
                rule.label.value_on(rule.board, square).map_or("?".into(), |label| label.to_string())
            }));
    }
    for step in chosen {
        paragraphs.extend(explainer.account(step, MAX_CANDIDATES_SHOWN)?);
    }
    Ok(paragraphs.join(&String::from(BLANK_LINE)))
}

/// Of a filling: the first step after its opening, and the later one with the greatest value among the first few.
fn two_instructive_values(walk: &Run, steps: &KeptSteps) -> Vec<u64> {
    let first = walk.settings.rule.filling().map_or(0, |filling| filling.opening.len() as u64).max(1);
    let later =
        (first + 1..=walk.facts.steps.min(first + VALUES_WEIGHED)).min_by_key(|&step| Reverse(steps.value_of(step)));
    (first <= walk.facts.steps).then_some(first).into_iter().chain(later).collect()
}

/// The first that the rule chooses, and the earliest of the later ones that show the most of it.
fn two_instructive_steps(mut steps: Vec<Explanation>) -> Vec<Explanation> {
    steps.retain(|step| step.reason != Reason::Given);
    let Some((first, later)) = steps.split_first() else { return steps };
    let second = later.iter().min_by_key(|step| Reverse(interest(step, first)));
    [first].into_iter().chain(second).cloned().collect()
}

/// Each is worth more than all that follow it.
fn interest(step: &Explanation, first: &Explanation) -> [bool; 5] {
    let is_struck = |candidate: &Candidate| matches!(candidate.standing, Standing::Fails(_) | Standing::Attacked(_));
    [
        step.candidates.len() <= MAX_CANDIDATES_SHOWN,
        step.candidates.iter().any(is_struck),
        matches!(step.reason, Reason::Rank(2..)),
        step.reason != first.reason,
        step.candidates.first().is_some_and(|lowest| lowest.standing == Standing::UsedUp),
    ]
}
