//! Works out the gate and the classes for a whole tile, an operation at a time.

use super::plan::{Class, PLAIN, Plan};
use super::sieves::SieveCache;
use crate::arith::sieve::{Sieved, TOO_LARGE};
use crate::board::{Board, Point, TILE_CELLS, TileBits};
use crate::expr::{Binary, Expr, Unary, Value, Var, listed};

pub type TileClasses = Box<[Class; TILE_CELLS]>;

#[derive(Default)]
pub struct Classifier {
    sieves: Vec<SieveCache>,
    may_sieve: bool,
    points: Vec<Point>,
    numbers: Vec<i64>,
    /// The places in `points` at which something failed. Such squares are left to plain evaluation.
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
        self.may_sieve = may_sieve;
        self.list_squares(board, tile, open);
        let mut unsure = Vec::new();
        if let Some(gate) = &plan.gate {
            let passes = self.column(gate);
            if self.points.len() == TILE_CELLS {
                for (row, passes) in open.iter_mut().zip(passes.chunks(64)) {
                    *row = passes.iter().rev().fold(0, |row, &pass| row << 1 | u64::from(pass != 0));
                }
            } else {
                for (point, pass) in self.points.iter().zip(passes) {
                    open[point.cell() >> 6] &= !(u64::from(pass == 0) << (point.x & 63));
                }
            }
            unsure.extend(self.failed.drain(..).map(|place| self.points[place].cell()));
            unsure.iter().for_each(|cell| open[cell >> 6] |= 1 << (cell & 63));
            if plan.features.is_empty() && unsure.is_empty() {
                return None;
            }
            self.list_squares(board, tile, open);
        }
        let mut classes = Box::new([1; TILE_CELLS]);
        for feature in &plan.features {
            for (value, point) in self.column(&feature.expr).into_iter().zip(&self.points) {
                match feature.share(value) {
                    Some(share) => classes[point.cell()] += share as Class,
                    None => unsure.push(point.cell()),
                }
            }
        }
        unsure.extend(self.failed.drain(..).map(|place| self.points[place].cell()));
        unsure.into_iter().for_each(|cell| classes[cell] = PLAIN);
        Some(classes)
    }

    fn list_squares(&mut self, board: Board, tile: Point, open: &TileBits) {
        self.points.clear();
        self.numbers.clear();
        for (y, &row) in open.iter().enumerate() {
            let square = |x: usize| tile.square_at(y << 6 | x);
            match row {
                u64::MAX => self.points.extend((0..64).map(square)),
                _ => self.points.extend(set_bits(row).map(square)),
            }
        }
        board.number_all(&self.points, &mut self.numbers);
    }

    /// The value at each square. Both arms of a choice are worked out, so `failed` may hold too many.
    fn column(&mut self, expr: &Expr) -> Vec<i64> {
        match expr {
            Expr::Const(value) => vec![*value; self.points.len()],
            Expr::Var(Var::X) => self.points.iter().map(|point| point.x.into()).collect(),
            Expr::Var(Var::Y) => self.points.iter().map(|point| point.y.into()).collect(),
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

fn sieved(operator: Unary) -> Option<Sieved> {
    match operator {
        Unary::IsPrime => Some(Sieved::IsPrime),
        Unary::NumDiv => Some(Sieved::NumDiv),
        Unary::Omega => Some(Sieved::Omega),
        Unary::BigOmega => Some(Sieved::BigOmega),
        _ => None,
    }
}

/// The places of the ones in a word, lowest first.
#[inline]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}
