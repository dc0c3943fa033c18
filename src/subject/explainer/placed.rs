//! Why a piece was placed where it was: what rules out the empty squares below it.

use super::Explainer;
use crate::board::Point;
use crate::engine::{Candidate, Explanation, Reason, Standing};
use crate::recipe::Avoid;
use crate::track::{Turn, Visited};

/// Only so many of the empty squares are looked into: the highest.
const MAX_CANDIDATES: usize = 100;

impl Explainer<'_> {
    pub(super) fn of_a_piece(&self, turn: Turn, avoid: Avoid) -> Explanation {
        let numbering = self.settings.rule.board.numbering;
        let mut occupied = Visited::new(numbering);
        self.pieces_before(turn.step).for_each(|piece| occupied.insert_all(&[piece.to]));
        let lower = (0..numbering.index(turn.to)).rev().map(|index| numbering.point(index));
        let mut empty = lower.filter(|&square| !occupied.contains(square));
        let candidate = |square, standing| Candidate { square, standing, values: Vec::new() };
        let mut candidates = vec![candidate(turn.to, Standing::Passes)];
        candidates.extend(empty.by_ref().take(MAX_CANDIDATES).map(|square| candidate(square, Standing::Fails(None))));
        candidates.reverse();
        for piece in self.pieces_before(turn.step) {
            for Candidate { square, standing, .. } in &mut candidates {
                if *standing == Standing::Fails(None) && self.keeps_off(piece, *square, turn.walker, avoid) {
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

    fn keeps_off(&self, piece: Turn, square: Point, walker: u16, avoid: Avoid) -> bool {
        let rule = &self.settings.rule;
        let [attacker, walker] = [piece.walker, walker].map(|walker| usize::from(walker) - 1);
        avoid.counts(attacker, walker, rule.walkers.into())
            && rule.pieces[rule.piece_of(piece.walker)].allow(square - piece.to)
    }
}
