//! Tests candidates in batches, for a rule whose `where` is faster to evaluate that way.

use super::{CandidateSelector, Hit, LOOKS_PER_EVALUATION, Workspace};
use crate::board::Point;
use crate::engine::plan::UNCLASSIFIED;
use crate::expr::{Cases, Columns, MoveOrigin};

/// A batch of candidate squares, with the buffers for evaluating `where` on all of them at once.
#[derive(Default)]
pub struct CandidateBatch {
    squares: Vec<Point>,
    numbers: Vec<i64>,
    columns: Columns,
}

impl CandidateSelector<'_> {
    /// Returns whether this step evaluates `where` for a whole batch at once, rather than square by square.
    #[inline(always)]
    pub fn sifts_by_columns(&self) -> bool {
        self.plan.is_batched && self.current_class != UNCLASSIFIED
    }

    /// Adds `square_at(i)` to the batch for each set bit i of `bits`.
    ///
    /// Most words have few bits set, so squares are written four at a time without a branch. `square_at` must therefore
    /// also accept 64, whose result is discarded.
    #[inline(always)]
    pub fn add_to_batch(&mut self, mut bits: u64, square_at: impl Fn(usize) -> Point) {
        let squares = &mut self.workspace.batch.squares;
        let length = squares.len() + bits.count_ones() as usize;
        loop {
            let four: [Point; 4] = std::array::from_fn(|_| {
                let square = square_at(bits.trailing_zeros() as usize);
                bits &= bits.wrapping_sub(1);
                square
            });
            squares.extend_from_slice(&four);
            if bits == 0 {
                return squares.truncate(length);
            }
        }
    }

    /// Tests the open squares in the batch as [`CandidateSelector::consider`] does, and empties the batch. A square's
    /// tier is its squared distance from the walker, and those beyond the best tier so far are dropped.
    #[inline(always)]
    pub fn consider_batch(&mut self) {
        let is_sifted = self.sifts_by_columns();
        if is_sifted {
            self.sift_batch();
        }
        let lattice = self.board().lattice();
        let mut squares = std::mem::take(&mut self.workspace.batch.squares);
        for &square in &squares {
            let tier = lattice.length_squared(square - self.here);
            if tier > self.best_tier {
                continue;
            }
            // A square whose tile has no classes has not been tested against the gate yet.
            match self.state.grid.open_class(square) {
                Some(class) if is_sifted && class != UNCLASSIFIED => {
                    self.add_hit(Hit { point: square, class, failure: None }, tier);
                }
                Some(class) => _ = self.consider(square, class, tier),
                None => {}
            }
        }
        squares.clear();
        self.workspace.batch.squares = squares;
    }

    /// Removes from the batch the squares that fail the part of `where` that is evaluated at each step.
    #[inline(always)]
    fn sift_batch(&mut self) {
        let board = self.board();
        let Workspace { batch, vars, .. } = self.workspace;
        let Some(filter) = &self.plan.residual.filter else { return };
        if batch.squares.is_empty() {
            return;
        }
        vars.budget.spend(batch.squares.len() as u64 / LOOKS_PER_EVALUATION);
        batch.numbers.clear();
        board.number_all(&batch.squares, &mut batch.numbers);
        let cases = Cases { numbers: &batch.numbers, squares: &batch.squares, origin: MoveOrigin::Step(vars) };
        let verdicts = batch.columns.values(filter, &cases);
        let squares = &mut batch.squares[..verdicts.len()];
        let mut kept = 0;
        for (index, &verdict) in verdicts.iter().enumerate() {
            squares[kept] = squares[index];
            kept += usize::from(verdict != 0);
        }
        batch.squares.truncate(kept);
        batch.columns.recycle(verdicts);
    }
}
