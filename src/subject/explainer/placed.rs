//! Explains the square that a placement puts a piece on, by what rules out the empty squares below it.

use super::Explainer;
use crate::board::{Bounds, Point};
use crate::engine::{Explanation, JudgedSquare, Reason, Standing};
use crate::recipe::{PlacementRule, Rule};
use crate::track::{Turn, Visited};

/// The most empty squares below a placed piece's that are examined to explain its step. Those with the highest numbers
/// are taken.
const MAX_CANDIDATES: usize = 100;

impl Explainer<'_> {
    pub(super) fn explain_piece(&self, rule: &PlacementRule, turn: Turn) -> Explanation {
        if turn.step > self.track.tally.steps {
            return self.given(turn);
        }
        let numbering = self.core.board.numbering;
        let mut occupied = Visited::new(numbering);
        self.pieces_before(turn.step).for_each(|piece| occupied.insert_all(&[piece.to]));
        let lower = (0..numbering.index(turn.to)).rev().map(|index| numbering.point(index));
        let mut empty = lower.filter(|&square| !occupied.contains(square));
        let mut candidates = vec![JudgedSquare::new(turn.to, Standing::Passes)];
        candidates
            .extend(empty.by_ref().take(MAX_CANDIDATES).map(|square| JudgedSquare::new(square, Standing::Fails(None))));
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

    /// Returns the empty squares within `area` on which the piece of `step` may not be placed, because an earlier piece
    /// attacks them. The list is empty unless the rule is a placement.
    pub fn attacked_within(&self, area: Bounds, step: u64) -> Vec<Point> {
        let Rule::Placement(rule) = &self.settings.rule else { return Vec::new() };
        let pieces: Vec<Turn> = self.pieces_before(step).collect();
        let walker = self.walker_of(step);
        let is_empty =
            |square| self.core.board.numbering.is_numbered(square) && pieces.iter().all(|piece| piece.to != square);
        let is_attacked = |square| pieces.iter().any(|&piece| keeps_off(rule, piece, square, walker));
        area.points().filter(|&square| is_empty(square) && is_attacked(square)).collect()
    }

    fn pieces_before(&self, step: u64) -> impl Iterator<Item = Turn> {
        let tally = &self.track.tally;
        [Turn::at_the_start(tally.formation, tally.start)].into_iter().chain(self.turns(step))
    }

    /// Returns the sentences on what a step of a placement does, and why.
    pub(super) fn account_of_a_piece(&self, explanation: &Explanation) -> String {
        let Some(taken) = explanation.taken.map(|square| self.name(square)) else {
            if self.track.ending.is_trapped() {
                return format!("No piece is placed, since every empty square is attacked{}.", self.or_fails());
            }
            return "The placement ends here.".into();
        };
        let headline = match self.core.walkers {
            1 => format!("A piece goes on {taken}."),
            _ => format!("Walker {} puts a piece on {taken}.", self.walker_of(explanation.step)),
        };
        let mut sentences =
            vec![headline, self.offer(explanation), self.objections(explanation), self.verdict(explanation)];
        sentences.retain(|sentence| !sentence.is_empty());
        sentences.join(" ")
    }
}

/// Returns whether the placed `piece` attacks `square`, and the rule makes `walker` avoid that piece's attacks.
fn keeps_off(rule: &PlacementRule, piece: Turn, square: Point, walker: u16) -> bool {
    let [attacker, walker] = [piece.walker, walker].map(|walker| usize::from(walker) - 1);
    rule.avoid.counts(attacker, walker, rule.core.walkers.into())
        && rule.pieces.for_walker(piece.walker).allow(square - piece.to)
}
