//! Takes candidates many at a time, for a rule that is best worked out so.

use super::{CandidateSelector, Hit, LOOKS_PER_EVALUATION, Workspace};
use crate::board::Point;
use crate::engine::plan::UNCLASSIFIED;

impl CandidateSelector<'_> {
    /// Whether this step's candidates are best offered by [`CandidateSelector::add_to_batch`].
    #[inline(always)]
    pub fn takes_batches(&self) -> bool {
        self.plan.is_batched && self.current_class != UNCLASSIFIED
    }

    #[inline(always)]
    pub fn add_to_batch(&mut self, open_squares: impl Iterator<Item = Point>) {
        open_squares.for_each(|square| self.workspace.batch.squares.push(square));
    }

    /// Considers the squares of the batch, each with its squared distance for its tier, and empties it.
    #[inline(always)]
    pub fn consider_batch(&mut self) {
        let board = self.board();
        let Workspace { batch, vars, .. } = self.workspace;
        let Some(filter) = self.plan.residual.filter.as_ref().filter(|_| !batch.squares.is_empty()) else { return };
        vars.budget.spend(batch.squares.len() as u64 / LOOKS_PER_EVALUATION);
        batch.sift(filter, board, self.here, vars);
        let here = self.here;
        let tier_of = |square: Point| board.lattice().length_squared(square - here);
        let mut squares = std::mem::take(&mut batch.squares);
        squares.sort_unstable_by_key(|&square| tier_of(square));
        for square in squares.drain(..) {
            if tier_of(square) > self.best_tier {
                break;
            }
            // A square whose tile has no classes has yet to meet the gate.
            match self.state.grid.open_class(square) {
                Some(UNCLASSIFIED) => _ = self.consider(square, UNCLASSIFIED, tier_of(square)),
                Some(class) => self.add_hit(Hit { point: square, class, failure: None }, tier_of(square)),
                None => {}
            }
        }
        self.workspace.batch.squares = squares;
    }
}
