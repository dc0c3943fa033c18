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
    /// Whether this step's candidates are best offered by [`CandidateSelector::add_to_batch`].
    #[inline(always)]
    pub fn takes_batches(&self) -> bool {
        self.plan.is_batched && self.current_class != UNCLASSIFIED
    }

    #[inline(always)]
    pub fn add_to_batch(&mut self, open_squares: impl Iterator<Item = Point>) {
        open_squares.for_each(|square| self.workspace.batch.squares.push(square));
    }

    /// Adds a square for each bit, counted from `left`. Most rows have few, so four are written without a branch.
    #[inline(always)]
    pub fn add_row_to_batch(&mut self, left: Point, mut bits: u64) {
        let squares = &mut self.workspace.batch.squares;
        let length = squares.len() + bits.count_ones() as usize;
        loop {
            let four: [Point; 4] = std::array::from_fn(|_| {
                let square = left + Point::new(bits.trailing_zeros() as i32, 0);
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
        let board = self.board();
        let Workspace { batch, vars, .. } = self.workspace;
        let Some(filter) = self.plan.residual.filter.as_ref().filter(|_| !batch.squares.is_empty()) else { return };
        vars.budget.spend(batch.squares.len() as u64 / LOOKS_PER_EVALUATION);
        batch.numbers.clear();
        board.number_all(&batch.squares, &mut batch.numbers);
        let cases = Cases { numbers: &batch.numbers, squares: &batch.squares, origin: Origin::Step(vars) };
        let verdicts = batch.columns.values(filter, &cases);
        let mut squares = std::mem::take(&mut batch.squares);
        let mut kept = 0;
        for (place, &verdict) in verdicts.iter().enumerate() {
            squares[kept] = squares[place];
            kept += usize::from(verdict != 0);
        }
        batch.columns.recycle(verdicts);
        for &square in &squares[..kept] {
            let tier = board.lattice().length_squared(square - self.here);
            if tier > self.best_tier {
                continue;
            }
            // A square whose tile has no classes has yet to meet the gate.
            match self.state.grid.open_class(square) {
                Some(UNCLASSIFIED) => _ = self.consider(square, UNCLASSIFIED, tier),
                Some(class) => self.add_hit(Hit { point: square, class, failure: None }, tier),
                None => {}
            }
        }
        squares.clear();
        self.workspace.batch.squares = squares;
    }
}
