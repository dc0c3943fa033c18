//! The steps that a story explains: which they are, and what their close-ups show.

use super::timeline::{Cue, LessonOutline};
use crate::board::{Bounds, Extent, Point, Projection};
use crate::engine::{Explanation, Reason, Standing};
use crate::subject::{DecidingValues, Explainer};

/// The steps that a story's opening explains, two at most, are chosen from among this many at the start of the walk.
const OPENING_STEPS: u64 = 12;
/// A step whose close-up would be more than this many squares across is a poor choice, since its numbers would be small.
const MOST_SQUARES: f64 = 11.0;
/// A close-up need not hold a candidate that is more than this many squares away and further than the square that is
/// taken, unless the candidate is attacked.
const CANDIDATE_REACH: i32 = 3;
/// Attacked squares are shown up to this many squares from the new piece.
const ATTACK_REACH: i32 = 16;

/// One step that a story film explains, or the trap that ends the walk, with the data that is drawn for it.
pub struct Lesson {
    pub explanation: Explanation,
    /// In a placement, the empty squares nearby that are closed to the new piece by an attack.
    pub attacked: Vec<Point>,
    /// The part of the board that the close-up must show.
    pub extent: Extent,
    /// The square from which the candidates are reached, if the step is a move.
    pub origin: Option<Point>,
    tested: Option<DecidingValues>,
    scores: Option<DecidingValues>,
}

impl Lesson {
    fn new(explainer: &Explainer, explanation: Explanation, projection: Projection) -> Self {
        let near = Bounds::at(explanation.taken.unwrap_or(explanation.from)).widened(ATTACK_REACH);
        Self {
            attacked: explainer.attacked_within(near, explanation.step),
            extent: extent(&explanation, projection),
            origin: explainer.origin(&explanation),
            tested: explainer.tested_values(&explanation),
            scores: explainer.scores(&explanation),
            explanation,
        }
    }

    /// Returns the lessons of a story's opening: the first step that the rule chooses and, if there is one, the later
    /// step among the first `OPENING_STEPS` that shows most of the rule. `steps` is the length of the walk, and is at
    /// least 1.
    pub fn opening(explainer: &Explainer, steps: u64, projection: Projection) -> Vec<Self> {
        let explanations = explainer.explain(1..OPENING_STEPS.min(steps) + 1);
        let given = explanations.iter().position(|explanation| explanation.reason != Reason::Given).unwrap_or(0);
        let mut chosen = explanations.into_iter().skip(given);
        let first = chosen.next();
        // Of equal merits `max_by_key` takes the last, which is here the earliest step.
        let second = chosen.rev().max_by_key(|explanation| merit(explanation, projection));
        first.into_iter().chain(second).map(|explanation| Self::new(explainer, explanation, projection)).collect()
    }

    /// Returns the lesson on why no step follows the last of `steps`, or `None` if there is no trap to show.
    pub fn trap(explainer: &Explainer, steps: u64, projection: Projection) -> Option<Self> {
        if !explainer.may_be_trapped() {
            return None;
        }
        let explanation = explainer.explain(steps + 1..steps + 2).pop()?;
        (explanation.reason == Reason::Trapped && explainer.origin(&explanation).is_some())
            .then(|| Self::new(explainer, explanation, projection))
    }

    pub fn outline(&self) -> LessonOutline {
        let Explanation { step, candidates, .. } = &self.explanation;
        LessonOutline {
            step: *step,
            has_candidates: !candidates.is_empty(),
            strikes_some_out: candidates.iter().any(|candidate| candidate.standing != Standing::Passes),
        }
    }

    /// Returns the values to write beside the candidates during `cue`, if any. Before the verdict, the values that
    /// `where` tests are preferred if some candidate fails, and otherwise the scores from `rank`. The verdict has only the
    /// scores, since it names no other values.
    pub fn values(&self, cue: Cue) -> Option<&DecidingValues> {
        let (tested, scores) = (self.tested.as_ref(), self.scores.as_ref());
        let any_fails = !self.explanation.failing_squares().is_empty();
        match cue {
            Cue::Board => None,
            Cue::Candidates | Cue::StruckOut if any_fails => tested.or(scores),
            Cue::Candidates | Cue::StruckOut => scores.or(tested),
            Cue::Verdict => scores,
        }
    }
}

/// Returns a key that is greater for a step that teaches more of its rule.
fn merit(explanation: &Explanation, projection: Projection) -> [bool; 4] {
    let is_legible = extent(explanation, projection).longer_side() <= MOST_SQUARES;
    let rules_some_out = !explanation.failing_squares().is_empty() || !explanation.attacked_squares().is_empty();
    let is_ranked = matches!(explanation.reason, Reason::Rank(_));
    [is_legible, rules_some_out, is_ranked, !explanation.squares_that(Standing::UsedUp).is_empty()]
}

/// Returns the extent that a step's close-up must show: the step, its nearer candidates, and each attacked candidate
/// with its attacker. If no square is taken, all candidates count as near.
fn extent(Explanation { from, candidates, taken, .. }: &Explanation, projection: Projection) -> Extent {
    let reach = taken.map_or(i32::MAX, |square| (square - *from).reach().max(CANDIDATE_REACH));
    let mut extent = Extent::at(*from, projection).including(taken.unwrap_or(*from), projection);
    for candidate in candidates {
        if let Standing::Attacked(attacker) = candidate.standing {
            extent = extent.including(attacker, projection).including(candidate.square, projection);
        } else if (candidate.square - *from).reach() <= reach {
            extent = extent.including(candidate.square, projection);
        }
    }
    extent
}
