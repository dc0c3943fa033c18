//! Checks a walk that was computed elsewhere against the rule that came with it.

use super::feed::Feed;
use super::settings::RunSettings;
use super::stepper::stepper_for;
use crate::base::budget::Allowance;
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::base::progress::Stage;
use crate::engine::{Mover, Objection, Walker};
use crate::input::Squares;
use crate::recipe::{Rule, WalkRule};
use crate::track::Stop;
use std::sync::Arc;

/// The number of steps that are checked between two progress reports.
const STEPS_PER_CHECKPOINT: u64 = 1 << 14;

/// Fails if `rule` is a filling, which chooses no squares, so that a list of squares cannot be a run of it.
pub fn check_has_moves(rule: &Rule) -> Result<()> {
    if rule.pieces().is_none() {
        refuse!(
            "⟨from⟩ reads a walk, and a filling has none⟦; to draw the values in a file, use `walkplot board ⟨label-file⟩`⟧"
        );
    }
    Ok(())
}

/// Describes how the walk read from a file breaks its rule, or returns `None` if it does not or there is nothing to
/// check. A walk that `is_credited` with an A-number must make exactly the rule's choices.
pub fn departure(settings: &RunSettings, is_credited: bool, host: &dyn Host) -> Result<Option<String>> {
    let rule = &settings.rule;
    let Some(squares) = &settings.data else { return Ok(None) };
    if !is_credited && !rule.core().source.says_how_to_move {
        return Ok(None);
    }
    let steps = settings.steps().unwrap_or(0);
    let walk = if let Rule::Walk(walk) = rule { Some(walk) } else { None };
    let mut faults = Vec::new();
    // A rule with moves but no `rank` describes a tour, in which any of the moves may be chosen.
    if is_credited || walk.is_none_or(|walk| !walk.rank.is_empty()) {
        let followed = match squares.points().next() {
            Some(start) if !is_credited && !rule.core().source.has_start => rule.starting_on(start),
            _ => rule.clone(),
        };
        let Some(fault) = first_other_choice(&followed, squares, steps, host)? else { return Ok(None) };
        faults.push(fault);
    }
    if let Some(walk) = walk.filter(|walk| walk.core.walkers == 1) {
        faults.extend(first_forbidden_step(walk, squares, steps, host)?);
    }
    Ok((!faults.is_empty()).then(|| faults.join("; and ")))
}

/// Describes the first step of `squares` that `rule` forbids, if any, in a sentence with no full stop.
fn first_forbidden_step(
    rule: &Arc<WalkRule>,
    squares: &Squares,
    steps: u64,
    host: &dyn Host,
) -> Result<Option<String>> {
    let mut points = squares.points();
    let Some(mut here) = points.next() else { return Ok(None) };
    let mut walker = Walker::new(rule.clone(), here, host.stop_signal());
    for (step, point) in (1..=steps).zip(points) {
        let is_opening = rule.start.get(step as usize) == Some(&point);
        if !is_opening && let Some(objection) = walker.objection_to(point) {
            let fault = match objection {
                Objection::NoSuchMove => format!("is no move of `{}`", rule.core.source.pieces),
                Objection::UsedUp => "goes to a square that has been visited (see ⟨max-visits⟩)".into(),
                Objection::FailsWhere => "fails `where`".into(),
            };
            let from = rule.core.board.number_of(here);
            return Ok(Some(format!(
                "step {step}, from square {from} to {}, {fault}",
                rule.core.board.number_of(point)
            )));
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

/// Describes the first step of `squares` at which `rule` would choose another square or has no step, if any, in a
/// sentence with no full stop.
fn first_other_choice(rule: &Rule, squares: &Squares, steps: u64, host: &dyn Host) -> Result<Option<String>> {
    let mut feed = Feed::new(stepper_for(rule, None, Allowance::until(host.stop_signal())), Some(steps));
    let chosen = [rule.opening()[0]].into_iter().chain(feed.by_ref().flat_map(|batch| batch.squares));
    for (step, (choice, square)) in (0u64..).zip(chosen.zip(squares.points())) {
        if choice != square {
            let [choice, square] = [choice, square].map(|point| rule.core().board.number_of(point));
            return Ok(Some(format!("step {step} is on square {square}, where the rule takes {choice}")));
        }
        if step.is_multiple_of(STEPS_PER_CHECKPOINT) {
            host.checkpoint(Stage::Walking, step, Some(steps))?;
        }
    }
    let has_ended_early = feed.steps_made < steps && feed.stop != Some(Stop::Interrupted);
    Ok(has_ended_early.then(|| format!("the rule has no step {}", feed.steps_made + 1)))
}
