//! The functions that read the squares that a filling has already written values on.

use super::vector::spend_on_entries;
use super::{Expr, Fault, Value, VarSet, Vars};
use crate::base::packed_list::PackedList;
use crate::board::{Board, Point};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A function that reads the values written so far by a filling, which is a rule that writes a value on each square in
/// turn.
#[derive(Clone, Debug, PartialEq)]
pub enum OfTheFilling {
    /// Takes x and y, and gives the value on that square, or 0 if it is not yet filled.
    At,
    IsFilled,
    /// Takes x and y, and gives a vector of the values on the filled squares that the piece attacks from there.
    Around(Attack),
    /// Takes a value, and gives the numbers of the squares that hold it.
    Holders,
    /// Takes a value, and gives how many squares hold it.
    HolderCount,
}

/// How a chess-like piece attacks: its leaps, as offsets from its own square, and whether it repeats them along lines.
#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    pub leaps: Arc<[Point]>,
    /// Whether the piece repeats each leap along a line without limit, as a rook does.
    pub rides: bool,
}

/// The values that a filling has written so far, one on each square in the order of the board's numbering.
pub struct Filled {
    board: Board,
    values: PackedList,
    /// The numbers of the squares that hold each value, kept only if an expression asks for them.
    holders: Option<FxHashMap<i64, Vec<i64>>>,
    /// The number of squares that hold each value, kept if an expression asks for it.
    counts: Option<Counts>,
}

/// How often each value has been written. A value's count is the sum of its entries in `small` and `others`.
#[derive(Default)]
struct Counts {
    /// Counts indexed by value, for small non-negative values. A value that is too large when it is written is counted
    /// in `others` instead.
    small: Vec<u32>,
    others: FxHashMap<i64, u32>,
    total: usize,
}

impl Counts {
    #[inline]
    fn add(&mut self, value: i64) {
        const FIRST_REACH: usize = 1024;
        const REACH_PER_SQUARE: usize = 4;
        self.total += 1;
        let index = usize::try_from(value).unwrap_or(usize::MAX);
        if index >= self.small.len() && index <= FIRST_REACH + REACH_PER_SQUARE * self.total {
            self.small.resize(index + index / 8 + 1, 0);
        }
        match self.small.get_mut(index) {
            Some(count) => *count += 1,
            None => *self.others.entry(value).or_default() += 1,
        }
    }

    #[inline(always)]
    fn get(&self, value: i64) -> u32 {
        let small = usize::try_from(value).ok().and_then(|index| self.small.get(index)).copied().unwrap_or(0);
        if self.others.is_empty() { small } else { small + self.others.get(&value).unwrap_or(&0) }
    }
}

impl Filled {
    /// Creates a record in which no square of `board` is filled. `uses` is what the rule's expressions read, and
    /// decides which lookups by value are kept.
    pub fn new(board: Board, uses: VarSet) -> Self {
        Self {
            board,
            values: PackedList::default(),
            holders: uses.meets(VarSet::HOLDERS).then(FxHashMap::default),
            counts: uses.meets(VarSet::HOLDER_COUNTS).then(Counts::default),
        }
    }

    /// Writes `value` on `square`, which must be the lowest-numbered square that is still empty.
    #[inline(always)]
    pub fn push(&mut self, square: Point, value: i64) {
        self.values.push(value);
        if let Some(holders) = &mut self.holders {
            holders.entry(value).or_default().push(self.board.number_of(square));
        }
        if let Some(counts) = &mut self.counts {
            counts.add(value);
        }
    }

    #[inline(always)]
    pub fn at(&self, square: Point) -> Option<i64> {
        let numbering = self.board.numbering;
        if numbering.contains(square) { self.at_index(numbering.index(square)) } else { None }
    }

    /// Returns the value on the square at the 0-based `index` in the order of the numbering, or `None` if it is not
    /// filled.
    #[inline(always)]
    pub fn at_index(&self, index: i64) -> Option<i64> {
        self.values.get(usize::try_from(index).ok()?)
    }

    pub fn board(&self) -> Board {
        self.board
    }

    /// Returns the values on the filled squares that a piece attacks from `square`. No filled square may lie in a shell
    /// (ring) of the numbering beyond that of `square`.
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

impl Vars {
    /// Returns how many filled squares hold `value`, or 0 if the history keeps no such counts.
    #[inline(always)]
    pub(super) fn holder_count(&self, value: i64) -> i64 {
        self.filled().and_then(|filled| filled.counts.as_ref()).map_or(0, |counts| counts.get(value).into())
    }
}

impl OfTheFilling {
    pub fn is_a_vector(&self) -> bool {
        matches!(self, Self::Around(_) | Self::Holders)
    }

    pub fn eval(&self, operands: &[Expr], vars: &Vars) -> Value {
        let x = operands[0].eval(vars)?;
        if *self == Self::HolderCount {
            return Ok(vars.holder_count(x));
        }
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
