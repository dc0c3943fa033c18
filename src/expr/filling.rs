//! What an expression may ask of the squares that a filling has written on.

use super::vector::spend_on_entries;
use super::{Expr, Fault, Value, Vars};
use crate::base::packed_list::PackedList;
use crate::board::{Board, Point};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum OfTheFilling {
    /// Of x and y: the value there, or 0.
    At,
    IsFilled,
    /// Of x and y: the values on the squares that a piece attacks from there.
    Around(Attack),
    /// Of a value: the numbers of the squares that have it.
    Holders,
}

/// The squares that a piece attacks.
#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    pub leaps: Arc<[Point]>,
    /// Whether it repeats each leap without end.
    pub rides: bool,
}

/// The first squares of a board, with their values.
pub struct Filled {
    board: Board,
    values: PackedList,
    /// Present if an expression asks for them.
    holders: Option<FxHashMap<i64, Vec<i64>>>,
}

impl Filled {
    pub fn new(board: Board, has_holders: bool) -> Self {
        Self { board, values: PackedList::default(), holders: has_holders.then(FxHashMap::default) }
    }

    /// The square must be the next one.
    #[inline]
    pub fn push(&mut self, square: Point, value: i64) {
        self.values.push(value);
        if let Some(holders) = &mut self.holders {
            holders.entry(value).or_default().push(self.board.number_of(square));
        }
    }

    #[inline(always)]
    pub fn at(&self, square: Point) -> Option<i64> {
        let numbering = self.board.numbering;
        numbering.contains(square).then(|| self.values.get(usize::try_from(numbering.index(square)).ok()?))?
    }

    /// No filled square lies in a further shell than `square`.
    fn around(&self, square: Point, Attack { leaps, rides }: &Attack) -> Vec<i64> {
        let numbering = self.board.numbering;
        let may_be_filled =
            |other: &Point| numbering.contains(*other) && numbering.shell(*other) <= numbering.shell(square);
        let mut values = Vec::with_capacity(leaps.len());
        for &leap in leaps.iter() {
            let line = std::iter::successors(Some(square + leap), |&other| rides.then_some(other + leap));
            values.extend(line.take_while(may_be_filled).filter_map(|other| self.at(other)));
        }
        values
    }
}

impl OfTheFilling {
    pub fn is_a_vector(&self) -> bool {
        matches!(self, Self::Around(_) | Self::Holders)
    }

    pub fn eval(&self, operands: &[Expr], vars: &Vars) -> Value {
        let x = operands[0].eval(vars)?;
        let y = operands[1].eval(vars)?;
        let value = vars.filled().and_then(|filled| filled.at(filled.board.square_at(x, y)?));
        Ok(if *self == Self::At { value.unwrap_or(0) } else { value.is_some().into() })
    }

    pub fn eval_vector(&self, operands: &[Expr], vars: &Vars) -> Result<Vec<i64>, Fault> {
        let first = operands[0].eval(vars)?;
        let entries = match (self, vars.filled()) {
            (Self::Around(attack), Some(filled)) => {
                filled.around(Point::new(first as i32, operands[1].eval(vars)? as i32), attack)
            }
            (_, Some(Filled { holders: Some(holders), .. })) => holders.get(&first).cloned().unwrap_or_default(),
            _ => Vec::new(),
        };
        spend_on_entries(entries.len(), vars)?;
        Ok(entries)
    }
}
