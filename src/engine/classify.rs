//! Evaluates a plan's gate and features for a whole tile, applying each operation to all the squares at once.

use super::plan::{CLOSED, Class, FIRST_CLASS, Feature, Plan, UNCLASSIFIED};
use crate::base::arith::set_bits;
use crate::board::{Board, Cell, Point, TILE_CELLS, TILE_SIDE, TileBits, TilePosition};
use crate::expr::{Cases, Columns, Expr, MoveOrigin, Var};
use multiversion::multiversion;

pub type TileClasses = Box<[Class; TILE_CELLS]>;

/// A reusable evaluator that works on a whole tile at once. It closes the squares that fail the plan's gate (its
/// conditions on the square alone), and computes the classes of the rest.
pub struct Classifier {
    board: Board,
    columns: Columns,
    /// The open cells of the tile that is being classified.
    cells: Vec<Cell>,
    /// The number of the square at each of `cells`.
    numbers: Vec<i64>,
    /// The coordinates of the square at each of `cells`. The list is empty if the rule reads no coordinates.
    squares: Vec<Point>,
    /// The cells at which an expression had an error or a value out of range. They stay unclassified.
    failed: Vec<Cell>,
}

impl Classifier {
    pub fn new(board: Board) -> Self {
        Self {
            board,
            columns: Columns::default(),
            cells: Vec::new(),
            numbers: Vec::new(),
            squares: Vec::new(),
            failed: Vec::new(),
        }
    }

    /// Clears from `open` the squares of `tile` that fail the plan's gate (its conditions on the square alone), and
    /// returns a table of the classes of the rest.
    ///
    /// Returns `None` if the plan has a gate but no features, and the gate gave no error. Every remaining square then
    /// has [`FIRST_CLASS`].
    pub fn classify(
        &mut self,
        plan: &Plan,
        tile: TilePosition,
        open: &mut TileBits,
        may_sieve: bool,
    ) -> Option<TileClasses> {
        self.columns.may_sieve = may_sieve;
        self.failed.clear();
        self.list_squares(plan, tile, open);
        if let Some(gate) = &plan.gate {
            self.apply_gate(gate, open);
            if plan.features.is_empty() && self.failed.is_empty() {
                return None;
            }
            self.list_squares(plan, tile, open);
        }
        let mut classes = self.classes(&plan.features);
        for cell in &self.failed {
            classes[cell.index()] = UNCLASSIFIED;
        }
        Some(classes)
    }

    fn list_squares(&mut self, plan: &Plan, tile: TilePosition, open: &TileBits) {
        self.cells.clear();
        self.numbers.clear();
        self.squares.clear();
        if open.iter().all(|&row| row == u64::MAX) {
            self.cells.extend(Cell::all());
            self.board.number_tile(tile, &mut self.numbers);
        } else {
            for (y, &row) in open.iter().enumerate() {
                self.cells.extend(set_bits(row).map(|x| Cell::new(x, y)));
            }
            self.numbers.extend(self.cells.iter().map(|&cell| self.board.number_of(tile.square_at(cell))));
        }
        // A feature may come from a part that reads the current square's coordinates, so those count too.
        if [Var::X, Var::Y, Var::CurX, Var::CurY].into_iter().any(|var| plan.uses.has(var)) {
            self.squares.extend(self.cells.iter().map(|&cell| tile.square_at(cell)));
        }
    }

    fn apply_gate(&mut self, gate: &Expr, open: &mut TileBits) {
        let passes = self.values(gate);
        if self.cells.len() == TILE_CELLS {
            for (row, passes) in open.iter_mut().zip(passes.chunks(TILE_SIDE as usize)) {
                *row = nonzero_bits(passes);
            }
        } else {
            for (cell, &pass) in self.cells.iter().zip(&passes) {
                open[cell.row()] &= !(u64::from(pass == 0) << cell.column());
            }
        }
        self.columns.recycle(passes);
        for cell in &self.failed {
            cell.set(open);
        }
    }

    fn classes(&mut self, features: &[Feature]) -> TileClasses {
        let mut listed = vec![FIRST_CLASS; self.cells.len()];
        for feature in features {
            let values = self.values(&feature.expr);
            if !add_shares(feature, &values, &mut listed) {
                let out_of_range = self.cells.iter().zip(&values).filter(|&(_, &value)| feature.share(value).is_none());
                self.failed.extend(out_of_range.map(|(&cell, _)| cell));
            }
            self.columns.recycle(values);
        }
        TileClasses::try_from(listed).unwrap_or_else(|listed| {
            let mut classes = Box::new([CLOSED; TILE_CELLS]);
            self.cells.iter().zip(listed).for_each(|(cell, class)| classes[cell.index()] = class);
            classes
        })
    }

    /// Returns the value of `expr` at each of `self.cells`, and adds the cells where it has an error to `self.failed`.
    fn values(&mut self, expr: &Expr) -> Vec<i64> {
        let cases = Cases { numbers: &self.numbers, squares: &self.squares, origin: MoveOrigin::Each(&[], &[]) };
        let values = self.columns.values(expr, &cases);
        self.failed.extend(self.columns.failed.drain(..).map(|index| self.cells[index]));
        values
    }
}

/// Adds the feature's contribution for each of `values` to the matching entry of `classes`. Returns whether every value
/// was within the feature's range.
#[multiversion(targets("x86_64+avx2"))]
fn add_shares(feature: &Feature, values: &[i64], classes: &mut [Class]) -> bool {
    let mut are_in_range = true;
    for (class, &value) in classes.iter_mut().zip(values) {
        let share = feature.share(value);
        *class += share.unwrap_or(0);
        are_in_range &= share.is_some();
    }
    are_in_range
}

/// Returns a mask in which bit i is set if `values[i]` is not zero. Only the first 64 values are read.
#[multiversion(targets("x86_64+avx2"))]
fn nonzero_bits(values: &[i64]) -> u64 {
    values.iter().zip(0..u64::BITS).fold(0, |row, (&value, bit)| row | u64::from(value != 0) << bit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expr::Vars;

    use crate::recipe::WalkRule;

    #[test]
    fn a_tile_is_classified_as_each_of_its_squares_would_be() {
        let rule = WalkRule::for_test("where = 'n % 3 && omega(n) != cur % 2 && 9 \\ x % 2 < dx'");
        let plan = Plan::new(&rule);
        for tile in [Point::ORIGIN.tile(), Point::new(-300, 70).tile()] {
            let mut open = [u64::MAX; 64];
            let classes = Classifier::new(rule.core.board).classify(&plan, tile, &mut open, true).unwrap();
            for cell in Cell::all() {
                let vars = Vars::at(rule.core.board.number_of(tile.square_at(cell)), tile.square_at(cell));
                assert_eq!(cell.is_set(&open), vars[Var::N] % 3 != 0);
                assert!(!cell.is_set(&open) || classes[cell.index()] == plan.classify(&vars));
            }
        }
    }
}
