//! Works out the gate and the classes for a whole tile, an operation at a time.

use super::plan::{Class, Feature, PLAIN, Plan};
use super::sieves::SieveCache;
use crate::arith::set_bits;
use crate::arith::sieve::{Sieved, TOO_LARGE};
use crate::board::{Board, Point, TILE_CELLS, TileBits};
use crate::expr::{Binary, Expr, Unary, Value, Var, listed};
use multiversion::multiversion;

pub type TileClasses = Box<[Class; TILE_CELLS]>;

#[derive(Default)]
pub struct Classifier {
    sieves: Vec<SieveCache>,
    may_sieve: bool,
    tile: Point,
    /// The cells being worked on, and their numbers.
    cells: Vec<u16>,
    numbers: Vec<i64>,
    /// The places in `cells` at which something failed. Such squares are left to plain evaluation.
    failed: Vec<usize>,
}

impl Classifier {
    /// Closes the open squares that fail the gate. Returns their classes, unless all have the first.
    pub fn classify(
        &mut self,
        plan: &Plan,
        board: Board,
        tile: Point,
        open: &mut TileBits,
        may_sieve: bool,
    ) -> Option<TileClasses> {
        (self.tile, self.may_sieve) = (tile, may_sieve);
        self.list_squares(board, open);
        let mut unsure = Vec::new();
        if let Some(gate) = &plan.gate {
            let passes = self.column(gate);
            if self.cells.len() == TILE_CELLS {
                for (row, passes) in open.iter_mut().zip(passes.chunks(64)) {
                    *row = pack(passes);
                }
            } else {
                for (&cell, pass) in self.cells.iter().zip(passes) {
                    open[usize::from(cell >> 6)] &= !(u64::from(pass == 0) << (cell & 63));
                }
            }
            unsure.extend(self.failed.drain(..).map(|place| usize::from(self.cells[place])));
            unsure.iter().for_each(|cell| open[cell >> 6] |= 1 << (cell & 63));
            if plan.features.is_empty() && unsure.is_empty() {
                return None;
            }
            self.list_squares(board, open);
        }
        let mut packed = vec![1; self.cells.len()];
        for feature in &plan.features {
            let values = self.column(&feature.expr);
            if !add_shares(feature, &values, &mut packed) {
                self.failed.extend((0..values.len()).filter(|&place| feature.share(values[place]).is_none()));
            }
        }
        let mut classes = TileClasses::try_from(packed).unwrap_or_else(|packed| {
            let mut classes = Box::new([1; TILE_CELLS]);
            self.cells.iter().zip(packed).for_each(|(&cell, class)| classes[usize::from(cell)] = class);
            classes
        });
        unsure.extend(self.failed.drain(..).map(|place| usize::from(self.cells[place])));
        unsure.into_iter().for_each(|cell| classes[cell] = PLAIN);
        Some(classes)
    }

    fn list_squares(&mut self, board: Board, open: &TileBits) {
        self.cells.clear();
        self.numbers.clear();
        if *open == [u64::MAX; 64] {
            self.cells.extend(0..TILE_CELLS as u16);
            return board.number_tile(self.tile, &mut self.numbers);
        }
        self.cells.extend((0..).zip(open).flat_map(|(y, &row)| set_bits(row).map(move |x| y << 6 | x as u16)));
        self.numbers.extend(self.cells.iter().map(|&cell| board.number(self.tile.square_at(cell.into()))));
    }

    /// The value at each square. Both arms of a choice are worked out, so `failed` may hold too many.
    fn column(&mut self, expr: &Expr) -> Vec<i64> {
        match expr {
            Expr::Const(value) => vec![*value; self.cells.len()],
            Expr::Var(Var::X) => self.cells.iter().map(|&cell| self.tile.square_at(cell.into()).x.into()).collect(),
            Expr::Var(Var::Y) => self.cells.iter().map(|&cell| self.tile.square_at(cell.into()).y.into()).collect(),
            Expr::Var(_) => self.numbers.clone(),
            Expr::Unary(operator, operand) => match sieved(*operator) {
                Some(function) if self.may_sieve && **operand == Expr::Var(Var::N) => self.look_up(function, *operator),
                _ => self.map(operand, |_, a| operator.apply(a)),
            },
            Expr::Binary(operator, pair) => self.zip(pair, |a, b| Binary::apply(*operator, a, b)),
            Expr::And(pair) => self.zip(pair, |a, b| Ok((a != 0 && b != 0).into())),
            Expr::Or(pair) => self.zip(pair, |a, b| Ok((a != 0 || b != 0).into())),
            Expr::If(parts) => {
                let (yes, no) = (self.column(&parts[1]), self.column(&parts[2]));
                self.map(&parts[0], |place, test| Ok(if test != 0 { yes[place] } else { no[place] }))
            }
            Expr::Listed(list, index) => self.map(index, |_, index| listed(list, index)),
        }
    }

    fn zip(&mut self, pair: &[Expr; 2], combine: impl Fn(i64, i64) -> Value) -> Vec<i64> {
        let right = self.column(&pair[1]);
        self.map(&pair[0], |place, left| combine(left, right[place]))
    }

    fn map(&mut self, operand: &Expr, change: impl Fn(usize, i64) -> Value) -> Vec<i64> {
        let mut values = self.column(operand);
        for (place, value) in values.iter_mut().enumerate() {
            match change(place, *value) {
                Ok(changed) => *value = changed,
                Err(_) => self.failed.push(place),
            }
        }
        values
    }

    fn look_up(&mut self, function: Sieved, operator: Unary) -> Vec<i64> {
        let index = self.sieves.iter().position(|sieve| sieve.function == function).unwrap_or_else(|| {
            self.sieves.push(SieveCache::new(function));
            self.sieves.len() - 1
        });
        let sieve = &mut self.sieves[index];
        let value = |&number: &i64| match sieve.get(number as usize) {
            TOO_LARGE => operator.apply(number).unwrap_or(0),
            value => value.into(),
        };
        self.numbers.iter().map(value).collect()
    }
}

/// Adds a feature to the classes, and returns whether every value had its share.
#[multiversion(targets("x86_64+avx2"))]
fn add_shares(feature: &Feature, values: &[i64], classes: &mut [Class]) -> bool {
    let mut all = true;
    for (class, &value) in classes.iter_mut().zip(values) {
        let share = feature.share(value);
        (*class, all) = (*class + share.unwrap_or(0) as Class, all & share.is_some());
    }
    all
}

/// A bit for each of 64 values that is not zero.
#[multiversion(targets("x86_64+avx2"))]
fn pack(values: &[i64]) -> u64 {
    values.iter().zip(0..64).fold(0, |row, (&value, bit)| row | u64::from(value != 0) << bit)
}

fn sieved(operator: Unary) -> Option<Sieved> {
    match operator {
        Unary::IsPrime => Some(Sieved::IsPrime),
        Unary::NumDiv => Some(Sieved::NumDiv),
        Unary::Omega => Some(Sieved::Omega),
        Unary::BigOmega => Some(Sieved::BigOmega),
        _ => None,
    }
}
