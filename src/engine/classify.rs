//! Works out the gate and the classes for a whole tile, an operation at a time.

use super::plan::{CLOSED, Class, FIRST_CLASS, Feature, Plan, UNCLASSIFIED};
use super::sieve_cache::SieveCache;
use crate::base::arith::modulus::Modulus;
use crate::base::arith::set_bits;
use crate::base::arith::sieve::Sieved;
use crate::board::{Board, Cell, Point, TILE_CELLS, TILE_SIDE, TileBits, TilePosition};
use crate::expr::{Binary, Expr, Unary, Value, Var, Vars, label_at};
use multiversion::multiversion;

pub type TileClasses = Box<[Class; TILE_CELLS]>;

pub struct Classifier {
    board: Board,
    sieves: Vec<SieveCache>,
    may_sieve: bool,
    tile: TilePosition,
    /// The open cells of the tile, and their numbers.
    cells: Vec<Cell>,
    numbers: Vec<i64>,
    /// The cells at which something failed. They are left to the rule as written.
    failed: Vec<Cell>,
}

impl Classifier {
    pub fn new(board: Board) -> Self {
        Self {
            board,
            sieves: Vec::new(),
            may_sieve: false,
            tile: TilePosition::NOWHERE,
            cells: Vec::new(),
            numbers: Vec::new(),
            failed: Vec::new(),
        }
    }

    /// Closes the open squares that fail the gate. Returns their classes, unless all have the first.
    pub fn classify(
        &mut self,
        plan: &Plan,
        tile: TilePosition,
        open: &mut TileBits,
        may_sieve: bool,
    ) -> Option<TileClasses> {
        self.tile = tile;
        self.may_sieve = may_sieve;
        self.failed.clear();
        self.list_squares(open);
        if let Some(gate) = &plan.gate {
            self.apply_gate(gate, open);
            if plan.features.is_empty() && self.failed.is_empty() {
                return None;
            }
            self.list_squares(open);
        }
        let mut classes = self.classes(&plan.features);
        for cell in &self.failed {
            classes[cell.index()] = UNCLASSIFIED;
        }
        Some(classes)
    }

    fn list_squares(&mut self, open: &TileBits) {
        self.cells.clear();
        self.numbers.clear();
        if open.iter().all(|&row| row == u64::MAX) {
            self.cells.extend(Cell::all());
            return self.board.number_tile(self.tile, &mut self.numbers);
        }
        for (y, &row) in open.iter().enumerate() {
            self.cells.extend(set_bits(row).map(|x| Cell::new(x, y)));
        }
        self.numbers.extend(self.cells.iter().map(|&cell| self.board.number_of(self.tile.square_at(cell))));
    }

    fn apply_gate(&mut self, gate: &Expr, open: &mut TileBits) {
        let passes = self.values(gate);
        if self.cells.len() == TILE_CELLS {
            for (row, passes) in open.iter_mut().zip(passes.chunks(TILE_SIDE as usize)) {
                *row = nonzero_bits(passes);
            }
        } else {
            for (cell, pass) in self.cells.iter().zip(passes) {
                open[cell.row()] &= !(u64::from(pass == 0) << cell.column());
            }
        }
        for cell in &self.failed {
            cell.set(open);
        }
    }

    fn classes(&mut self, features: &[Feature]) -> TileClasses {
        let mut listed = vec![FIRST_CLASS; self.cells.len()];
        for feature in features {
            let values = self.values(&feature.expr);
            if !add_shares(feature, &values, &mut listed) {
                let out_of_range = self.cells.iter().zip(values).filter(|&(_, value)| feature.share(value).is_none());
                self.failed.extend(out_of_range.map(|(&cell, _)| cell));
            }
        }
        TileClasses::try_from(listed).unwrap_or_else(|listed| {
            let mut classes = Box::new([CLOSED; TILE_CELLS]);
            self.cells.iter().zip(listed).for_each(|(cell, class)| classes[cell.index()] = class);
            classes
        })
    }

    /// The value at each open square. Both arms of a choice are worked out, so `failed` may hold too many.
    fn values(&mut self, expr: &Expr) -> Vec<i64> {
        match expr {
            Expr::Const(value) => vec![*value; self.cells.len()],
            Expr::Var(var) => self.variable(*var),
            Expr::Unary(operator, operand) => match expr.integer_function().and_then(|function| function.sieve) {
                Some(function) if self.may_sieve && **operand == Expr::Var(Var::N) => self.sieved(function, *operator),
                _ => self.map(operand, |_, a| operator.apply(a)),
            },
            Expr::Binary(Binary::Remainder, pair) if let Expr::Const(modulus @ 1..) = pair[1] => {
                let modulus = Modulus::new(modulus);
                self.map(&pair[0], |_, a| Ok(modulus.remainder(a)))
            }
            Expr::Binary(operator, pair) => self.zip(pair, |a, b| operator.apply(a, b)),
            Expr::And(pair) => self.zip(pair, |a, b| Ok((a != 0 && b != 0).into())),
            Expr::Or(pair) => self.zip(pair, |a, b| Ok((a != 0 || b != 0).into())),
            Expr::If(parts) => {
                let if_true = self.values(&parts[1]);
                let if_false = self.values(&parts[2]);
                self.map(&parts[0], |place, test| Ok(if test != 0 { if_true[place] } else { if_false[place] }))
            }
            Expr::Listed(labels, index) => self.map(index, |_, index| label_at(labels, index)),
            Expr::Call(_) => self.one_by_one(expr),
            Expr::Temporary(_) | Expr::Closure(_) | Expr::State(_) | Expr::Counter(_) => self.unknown(),
        }
    }

    fn one_by_one(&mut self, expr: &Expr) -> Vec<i64> {
        let mut vars = Vars::default();
        let value = |(&cell, &number): (&Cell, &i64)| {
            vars.set_square(Var::CANDIDATE, number, self.tile.square_at(cell));
            expr.eval(&vars).inspect_err(|_| self.failed.push(cell)).unwrap_or(0)
        };
        self.cells.iter().zip(&self.numbers).map(value).collect()
    }

    fn variable(&mut self, var: Var) -> Vec<i64> {
        let coordinates =
            |axis: fn(Point) -> i32| self.cells.iter().map(|&cell| axis(self.tile.square_at(cell)).into()).collect();
        match var {
            Var::N => self.numbers.clone(),
            Var::X => coordinates(|point| point.x),
            Var::Y => coordinates(|point| point.y),
            Var::Dx | Var::Dy | Var::Visits | Var::Neighbours | Var::Cur | Var::CurX | Var::CurY => self.unknown(),
            Var::Prev | Var::PrevDx | Var::PrevDy | Var::Step => self.unknown(),
            Var::Walker | Var::Unvisited | Var::Steps | Var::Index | Var::Term => self.unknown(),
        }
    }

    /// For what does not depend on the square alone, and so should not have been asked.
    fn unknown(&mut self) -> Vec<i64> {
        self.failed.extend(&self.cells);
        vec![0; self.cells.len()]
    }

    fn zip(&mut self, [left, right]: &[Expr; 2], combine: impl Fn(i64, i64) -> Value) -> Vec<i64> {
        let right = self.values(right);
        self.map(left, |place, left| combine(left, right[place]))
    }

    fn map(&mut self, operand: &Expr, change: impl Fn(usize, i64) -> Value) -> Vec<i64> {
        let mut values = self.values(operand);
        for (place, value) in values.iter_mut().enumerate() {
            match change(place, *value) {
                Ok(changed) => *value = changed,
                Err(_) => self.failed.push(self.cells[place]),
            }
        }
        values
    }

    fn sieved(&mut self, function: Sieved, operator: Unary) -> Vec<i64> {
        let index = self.sieves.iter().position(|sieve| sieve.function == function).unwrap_or_else(|| {
            self.sieves.push(SieveCache::new(function));
            self.sieves.len() - 1
        });
        self.sieves[index].values(&self.numbers, |number| operator.apply(number).unwrap_or(0))
    }
}

/// Adds a feature to the classes, and returns whether every value was in range.
#[multiversion(targets("x86_64+avx2"))]
fn add_shares(feature: &Feature, values: &[i64], classes: &mut [Class]) -> bool {
    let mut are_in_range = true;
    for (class, &value) in classes.iter_mut().zip(values) {
        let share = feature.share(value);
        *class += share.unwrap_or(0) as Class;
        are_in_range &= share.is_some();
    }
    are_in_range
}

/// A bit for each of 64 values that is not zero.
#[multiversion(targets("x86_64+avx2"))]
fn nonzero_bits(values: &[i64]) -> u64 {
    values.iter().zip(0..u64::BITS).fold(0, |row, (&value, bit)| row | u64::from(value != 0) << bit)
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::recipe::Rule;

    #[test]
    fn a_tile_is_classified_as_each_of_its_squares_would_be() {
        let rule = Rule::for_test("where = 'n % 3 && omega(n) != cur % 2 && 9 \\ x % 2 < dx'");
        let plan = Plan::new(&rule);
        for tile in [Point::ORIGIN.tile(), Point::new(-300, 70).tile()] {
            let mut open = [u64::MAX; 64];
            let classes = Classifier::new(rule.board).classify(&plan, tile, &mut open, true).unwrap();
            for cell in Cell::all() {
                let vars = Vars::at(rule.board.number_of(tile.square_at(cell)), tile.square_at(cell));
                assert_eq!(cell.is_set(&open), vars[Var::N] % 3 != 0);
                assert!(!cell.is_set(&open) || classes[cell.index()] == plan.classify(&vars));
            }
        }
    }
}
