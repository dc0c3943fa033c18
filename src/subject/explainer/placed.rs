//! Why a piece was placed where it was: what rules out the empty squares below it.

use super::Explainer;
use crate::board::Point;
use crate::engine::{Explanation, JudgedSquare, Reason, Standing};
use crate::recipe::PlacementRule;
use crate::track::{Turn, Visited};

/// Only so many of the empty squares are looked into: the highest.
const MAX_CANDIDATES: usize = 100;

impl Explainer<'_> {
    pub(super) fn of_a_piece(&self, rule: &PlacementRule, turn: Turn) -> Explanation {
        let numbering = self.core.board.numbering;
        let mut occupied = Visited::new(numbering);
        self.pieces_before(turn.step).for_each(|piece| occupied.insert_all(&[piece.to]));
        let lower = (0..numbering.index(turn.to)).rev().map(|index| numbering.point(index));
        let mut empty = lower.filter(|&square| !occupied.contains(square));
        let candidate = |square, standing| JudgedSquare { square, standing, values: Vec::new() };
        let mut candidates = vec![candidate(turn.to, Standing::Passes)];
        candidates.extend(empty.by_ref().take(MAX_CANDIDATES).map(|square| candidate(square, Standing::Fails(None))));
        candidates.reverse();
        for piece in self.pieces_before(turn.step) {
            for JudgedSquare { square, standing, .. } in &mut candidates {
                if *standing == Standing::Fails(None) && keeps_off(rule, piece, *square, turn.walker) {
                    *standing = Standing::Attacked(piece.to);
                }
            }
        }
        Explanation { candidates, is_partial: empty.next().is_some(), reason: Reason::LowestNumber, ..self.given(turn) }
    }

    fn pieces_before(&self, step: u64) -> impl Iterator<Item = Turn> {
        let tally = &self.track.tally;
        [Turn::at_the_start(tally.formation, tally.start)].into_iter().chain(self.turns(step))
    }

    /// Returns the sentences on what a step of a placement does, and why.
    pub(super) fn account_of_a_piece(&self, explanation: &Explanation) -> String {
        let Some(taken) = explanation.taken.map(|square| self.name(square)) else {
            return self.account_of_a_move(explanation);
        };
        let headline = match self.core.walkers {
            1 => format!("A piece goes on {taken}."),
            _ => format!("Walker {} puts a piece on {taken}.", self.walker_of(explanation.step)),
        };
        let objections = match explanation.is_partial {
            true => format!("Every lower empty square is attacked{}.", self.or_fails()),
            false => self.objections(explanation),
        };
        let mut sentences =
            vec![headline, "Try the lowest empty squares.".into(), objections, self.verdict(explanation)];
        sentences.retain(|sentence| !sentence.is_empty());
        sentences.join(" ")
    }
}

/// Returns whether `piece` keeps `walker` off `square`.
fn keeps_off(rule: &PlacementRule, piece: Turn, square: Point, walker: u16) -> bool {
    let [attacker, walker] = [piece.walker, walker].map(|walker| usize::from(walker) - 1);
    rule.avoid.counts(attacker, walker, rule.core.walkers.into())
        && rule.pieces.of(piece.walker).allow(square - piece.to)
}
