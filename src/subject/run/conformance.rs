//! Checks a walk that was computed elsewhere against the rule that came with it.

use super::{Batch, stepper_for};
use crate::base::budget::UNLIMITED;
use crate::base::error::Result;
use crate::base::host::Host;
use crate::base::progress::Stage;
use crate::board::Point;
use crate::engine::{Mover, Objection, Walker};
use crate::input::Squares;
use crate::recipe::{MOVING_KEYS, Recipe, Rule, WalkerKind, catalogue};
use crate::track::Stop;
use std::sync::Arc;

/// The steps that are checked between two reports of progress.
const STEPS_PER_CHECKPOINT: u64 = 1 << 14;

/// Warnings, where the data contradicts its rule or its own A-number. A published walk then loses its credits.
pub fn check(
    recipe: &mut Recipe,
    rule: &Arc<Rule>,
    squares: &Squares,
    steps: u64,
    host: &dyn Host,
) -> Result<Vec<String>> {
    let mut warnings = Vec::from_iter(other_board(rule, squares));
    let is_credited = recipe.has_inherited_credit();
    if !is_credited && !recipe.has_any(&MOVING_KEYS) {
        return Ok(warnings);
    }
    let mut faults = Vec::new();
    // Moves alone describe a tour, in which any of them may be chosen.
    let is_one_chooser = matches!(rule.walker_kind, WalkerKind::Choice) && rule.walkers == 1;
    if is_credited || recipe.has_any(&["rank"]) || !matches!(rule.walker_kind, WalkerKind::Choice) {
        let has_start = is_credited || recipe.has_any(&["start"]);
        let start = squares.points().next().filter(|_| !has_start).unwrap_or(rule.start[0]);
        let Some(fault) = first_other_choice(rule, start, squares, steps, host)? else { return Ok(warnings) };
        faults.push(fault);
    }
    if is_one_chooser {
        faults.extend(first_forbidden_step(rule, squares, steps, host)?);
    }
    if !faults.is_empty() {
        warnings.push(format!("Warning: the data does not follow the rule: {}.", faults.join("; and ")));
    }
    if is_credited {
        warnings.push("So it does not carry that walk's A-number, title or author.".into());
        recipe.drop_inherited_credit();
    }
    Ok(warnings)
}

fn other_board(rule: &Rule, squares: &Squares) -> Option<String> {
    let id = squares.id.as_ref()?;
    let numbering = Rule::board(&catalogue::find(id)?).ok()?.numbering;
    (numbering != rule.board.numbering)
        .then(|| format!("Warning: {id} is on the `{0}` board; add `--board {0}`.", numbering.name()))
}

/// The first step that the rule forbids, as a sentence without its stop.
fn first_forbidden_step(rule: &Arc<Rule>, squares: &Squares, steps: u64, host: &dyn Host) -> Result<Option<String>> {
    let mut points = squares.points();
    let Some(mut here) = points.next() else { return Ok(None) };
    let mut walker = Walker::new(rule.clone(), here, host.stop_signal());
    for (step, point) in (1..=steps).zip(points) {
        let is_opening = rule.start.get(step as usize) == Some(&point);
        if !is_opening && let Some(objection) = walker.objection_to(point) {
            let fault = match objection {
                Objection::NoSuchMove => format!("is no move of `{}`", rule.moves_text),
                Objection::UsedUp => "goes to a square that has been visited (see --max-visits)".into(),
                Objection::FailsWhere => "fails `where`".into(),
            };
            let from = rule.board.number_of(here);
            return Ok(Some(format!("step {step}, from square {from} to {}, {fault}", rule.board.number_of(point))));
        }
        walker.follow(point);
        here = point;
        if step.is_multiple_of(STEPS_PER_CHECKPOINT) {
            host.checkpoint(Stage::Walking, step, Some(steps))?;
        }
        if walker.budget().has_run_out() {
            break;
        }
    }
    Ok(None)
}

/// The first step at which the rule, from `start`, would choose otherwise, as a sentence without its stop.
fn first_other_choice(
    rule: &Arc<Rule>,
    start: Point,
    squares: &Squares,
    steps: u64,
    host: &dyn Host,
) -> Result<Option<String>> {
    let opening = [start].into_iter().chain(rule.start[1..].iter().copied()).collect();
    let mut stepper =
        stepper_for(Arc::new(Rule { start: opening, ..Rule::clone(rule) }), host.stop_signal(), UNLIMITED);
    let mut chosen = Batch { squares: vec![start], walkers: Vec::new() };
    let mut stop = None;
    let mut given = (0..=steps).zip(squares.points()).peekable();
    loop {
        for (choice, (step, point)) in std::mem::take(&mut chosen).squares.into_iter().zip(&mut given) {
            if choice != point {
                let [choice, square] = [choice, point].map(|point| rule.board.number_of(point));
                return Ok(Some(format!("step {step} is on square {square}, where the rule takes {choice}")));
            }
        }
        let Some(&(step, _)) = given.peek() else { return Ok(None) };
        host.checkpoint(Stage::Walking, step, Some(steps))?;
        match stop {
            Some(Stop::Interrupted) => return Ok(None),
            Some(_) => return Ok(Some(format!("the rule has no step {step}"))),
            None => {}
        }
        let wanted = (steps + 1 - step).min(STEPS_PER_CHECKPOINT);
        stop = stepper.advance(&mut chosen, wanted as usize);
    }
}
