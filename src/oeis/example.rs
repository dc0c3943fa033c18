//! An entry's example: the board, and two steps that show the rule.

use super::ascii_board::AsciiBoard;
use crate::base::error::Result;
use crate::base::host::Host;
use crate::engine::{Candidate, Explanation, Reason, Standing};
use crate::expr::{Expr, Var};
use crate::recipe::{FillingRule, Length, Rule};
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
    let core = walk.settings.rule.core();
    let with_the_numbers = |board: &AsciiBoard| {
        vec![vec![format!("The board is numbered like this, with {} at (0,0):", core.board.first)], board.numbers()]
    };
    let (chosen, mut paragraphs) = if let Rule::Filling(filling) = &walk.settings.rule {
        let board = AsciiBoard::round([].into_iter(), core.board);
        let steps = whole.track.kept_steps()?;
        let value_on = |square| steps.value_of(core.board.numbering.index(square) as u64);
        let mut paragraphs = with_the_numbers(&board);
        paragraphs.push(vec!["The values on those squares are:".into()]);
        paragraphs.push(board.labels(|square| value_on(square).map_or(".".into(), |value| value.to_string())));
        (two_instructive_values(filling, walk.facts.steps, steps), paragraphs)
    } else {
        let chosen = two_instructive_steps(explainer.explain(1..walk.facts.steps + 1));
        let candidates = chosen.iter().flat_map(|step| &step.candidates).map(|candidate| candidate.square);
        let board = AsciiBoard::round(candidates.chain(chosen.iter().filter_map(|step| step.taken)), core.board);
        let mut paragraphs = with_the_numbers(&board);
        if core.label != Expr::Var(Var::N) {
            let label_on = |square| core.label.value_on(core.board, square);
            paragraphs.push(vec!["The labels on those squares are:".into()]);
            paragraphs.push(board.labels(|square| label_on(square).map_or("?".into(), |label| label.to_string())));
        }
        (chosen.iter().map(|step| step.step).collect(), paragraphs)
    };
    for step in chosen {
        paragraphs.extend(explainer.account(step, MAX_CANDIDATES_SHOWN)?);
    }
    Ok(paragraphs.join(&String::from(BLANK_LINE)))
}

/// Of a filling: the first step after its opening, and the later one with the greatest value among the first few.
fn two_instructive_values(rule: &FillingRule, last_step: u64, steps: &KeptSteps) -> Vec<u64> {
    let first = rule.opening.len().max(1) as u64;
    let later = (first + 1..=last_step.min(first + VALUES_WEIGHED)).min_by_key(|&step| Reverse(steps.value_of(step)));
    (first <= last_step).then_some(first).into_iter().chain(later).collect()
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
