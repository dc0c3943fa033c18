//! An entry's example: the numbered board, and a sentence on each of two steps that show the rule.

use super::ascii_board::AsciiBoard;
use crate::base::error::Result;
use crate::base::host::Host;
use crate::board::Point;
use crate::engine::{Explanation, Reason, Standing};
use crate::expr::{Expr, Var};
use crate::recipe::{Length, Rule};
use crate::subject::Explainer;
use crate::subject::run::{Request, Run};
use crate::track::Keep;
use std::cmp::Reverse;

/// The most steps, from the start of the run, among which the examples are chosen.
const STEPS_CONSIDERED: u64 = 30;
/// How many values after a filling's first example are searched for the greatest, which is its second example.
const VALUES_CONSIDERED: u64 = 7;

/// The line that separates paragraphs, since the OEIS drops a line that is empty.
const BLANK_LINE: &str = ".";

pub fn example(whole: &Run, host: &dyn Host) -> Result<Vec<String>> {
    let steps = whole.facts.steps.min(STEPS_CONSIDERED);
    let run = Run::new(&whole.settings.with_length(Length::Steps(steps)), Request::new(Keep::Steps), host)?;
    let explainer = Explainer::new(&run, host.stop_signal())?;
    let core = run.settings.rule.core();
    let (chosen, board, contents): (Vec<u64>, _, _) = if let Rule::Filling(filling) = &run.settings.rule {
        let values = whole.track.kept_steps()?;
        let first = filling.opening.len().max(1) as u64;
        let later =
            (first + 1..=steps.min(first + VALUES_CONSIDERED)).min_by_key(|&step| Reverse(values.value_of(step)));
        let board = AsciiBoard::around([core.board.numbering.point(later.unwrap_or(0) as i64)], core.board);
        let diagram = board.labels(|square| values.value_of(core.board.numbering.index(square) as u64));
        ([first].into_iter().chain(later).collect(), board, Some(("values", diagram)))
    } else {
        let chosen = two_instructive_steps(&run, explainer.explain(1..run.facts.steps + 1), host)?;
        let board = AsciiBoard::around(chosen.iter().flat_map(squares_named), core.board);
        let diagram = || board.labels(|square| core.label.value_on(core.board, square).ok());
        let labels = (core.label != Expr::Var(Var::N)).then(|| ("labels", diagram()));
        (chosen.iter().map(|step| step.step).collect(), board, labels)
    };
    let mut paragraphs = vec![vec!["The board is numbered as follows:".into()], board.numbers()];
    if let Some((noun, diagram)) = contents {
        paragraphs.extend([vec![format!("The {noun} on those squares are:")], diagram]);
    }
    let sentences: Result<Vec<_>> =
        chosen.iter().filter_map(|&step| explainer.justification(step).transpose()).collect();
    paragraphs.push(sentences?);
    paragraphs.retain(|lines| !lines.is_empty());
    Ok(paragraphs.join(&String::from(BLANK_LINE)))
}

/// Returns up to two of `steps` as examples: the first that the rule chose, and the later one that best shows the rule,
/// or the earliest of equally good ones. Steps that list no term are taken only if fewer than two list one.
fn two_instructive_steps(run: &Run, mut steps: Vec<Explanation>, host: &dyn Host) -> Result<Vec<Explanation>> {
    steps.retain(|step| step.reason != Reason::Given);
    let terms = run.terms_at(&steps.iter().map(|step| step.step).collect::<Vec<_>>(), host.stop_signal())?;
    steps.retain(|step| terms.len() < 2 || terms.contains_key(&step.step));
    let Some((first, later)) = steps.split_first() else { return Ok(steps) };
    // Each of these merits outweighs all that follow it.
    let merits = |step: &Explanation| {
        let board = AsciiBoard::around(squares_named(step), run.settings.rule.core().board);
        Reverse([
            squares_named(step).all(|square| board.has(square)),
            !step.failing_squares().is_empty() || !step.attacked_squares().is_empty(),
            step.reason != first.reason,
            !step.squares_that(Standing::UsedUp).is_empty(),
        ])
    };
    Ok([first].into_iter().chain(later.iter().min_by_key(|step| merits(step))).cloned().collect())
}

fn squares_named(step: &Explanation) -> impl Iterator<Item = Point> {
    step.candidates.iter().map(|candidate| candidate.square).chain([step.from]).chain(step.taken)
}
