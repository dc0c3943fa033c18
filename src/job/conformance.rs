//! Checks a walk that was computed elsewhere against the rule that came with it.

use crate::base::error::Result;
use crate::base::progress::{Progress, Stage, checkpoint};
use crate::board::Point;
use crate::engine::{Objection, Walker};
use crate::input::Squares;
use crate::recipe::Rule;

/// The steps that are checked between two reports of progress.
const STEPS_PER_CHECKPOINT: u64 = 1 << 14;

/// The first step that the rule forbids, as a sentence without its stop.
pub fn first_forbidden_step(
    rule: &Rule,
    squares: &Squares,
    steps: u64,
    progress: &dyn Progress,
) -> Result<Option<String>> {
    let mut points = squares.points();
    let Some(mut here) = points.next() else { return Ok(None) };
    let mut walker = Walker::new(rule, here);
    for (step, point) in (1..=steps).zip(points) {
        let is_opening = rule.start.get(step as usize) == Some(&point);
        if !is_opening && let Some(objection) = walker.objection_to(point) {
            let fault = match objection {
                Objection::NoSuchMove => format!("is no move of `{}`", rule.moves_text),
                Objection::UsedUp => "goes to a square that has been visited (see --max-visits)".into(),
                Objection::FailsWhere => "fails `where`".into(),
            };
            let from = rule.board.number(here);
            return Ok(Some(format!("step {step}, from square {from} to {}, {fault}", rule.board.number(point))));
        }
        walker.follow(point);
        here = point;
        if step.is_multiple_of(STEPS_PER_CHECKPOINT) {
            checkpoint(progress, Stage::Walking, step, Some(steps))?;
        }
    }
    Ok(None)
}

/// The first step at which the rule, from `start`, would choose otherwise, as a sentence without its stop.
pub fn first_other_choice(
    rule: &Rule,
    start: Point,
    squares: &Squares,
    steps: u64,
    progress: &dyn Progress,
) -> Result<Option<String>> {
    let mut walker = Walker::new(rule, start);
    let mut chosen = vec![start];
    let mut has_stopped = false;
    let mut given = (0..=steps).zip(squares.points()).peekable();
    loop {
        for (choice, (step, point)) in chosen.drain(..).zip(&mut given) {
            if choice != point {
                let [choice, square] = [choice, point].map(|point| rule.board.number(point));
                return Ok(Some(format!("step {step} is on square {square}, where the rule takes {choice}")));
            }
        }
        let Some(&(step, _)) = given.peek() else { return Ok(None) };
        if has_stopped {
            return Ok(Some(format!("the rule has no step {step}")));
        }
        checkpoint(progress, Stage::Walking, step, Some(steps))?;
        let wanted = (steps + 1 - step).min(STEPS_PER_CHECKPOINT);
        has_stopped = !matches!(walker.advance(&mut chosen, wanted as usize), Ok(None));
    }
}
