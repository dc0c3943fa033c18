//! Takes candidates many at a time, for a rule that is best worked out so.

use super::{CandidateSelector, Hit, LOOKS_PER_EVALUATION, Workspace};
use crate::board::Point;
use crate::engine::plan::UNCLASSIFIED;
use crate::expr::{Cases, Columns, Origin};

/// Candidates, and the buffers to judge them in.
#[derive(Default)]
pub struct Batch {
    squares: Vec<Point>,
    numbers: Vec<i64>,
    columns: Columns,
}

impl CandidateSelector<'_> {
    /// Whether `where` is worked out for a whole batch at once in this step, and not square by square.
    #[inline(always)]
    pub fn sifts_by_columns(&self) -> bool {
        self.plan.is_batched && self.current_class != UNCLASSIFIED
    }

    /// Adds the square at the place of each bit. Most words have few, so four are written without a branch, and
    /// `square_at` must also take the place 64.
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

    /// Considers the squares of the batch, each with its squared distance for its tier, and empties it.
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
            // A square whose tile has no classes has yet to meet the gate.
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

    /// Keeps the squares that pass the residual `where`.
    #[inline(always)]
    fn sift_batch(&mut self) {
        let board = self.board();
        let Workspace { batch, vars, .. } = self.workspace;
        let Some(filter) = self.plan.residual.filter.as_ref().filter(|_| !batch.squares.is_empty()) else { return };
        vars.budget.spend(batch.squares.len() as u64 / LOOKS_PER_EVALUATION);
        batch.numbers.clear();
        board.number_all(&batch.squares, &mut batch.numbers);
        let cases = Cases { numbers: &batch.numbers, squares: &batch.squares, origin: Origin::Step(vars) };
        let verdicts = batch.columns.values(filter, &cases);
        let squares = &mut batch.squares[..verdicts.len()];
        let mut kept = 0;
        for (place, &verdict) in verdicts.iter().enumerate() {
            squares[kept] = squares[place];
            kept += usize::from(verdict != 0);
        }
        batch.squares.truncate(kept);
        batch.columns.recycle(verdicts);
    }
}
