//! The variables, and the values that they hold.

use super::loops::{Counters, MAX_NESTING};
use super::{BoardSnapshot, Filled, History};
use crate::base::budget::{Budget, StopSignal};
use crate::board::Point;
use std::cell::Cell;
use std::ops::{Index, IndexMut};

/// A built-in variable of the expression language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Var {
    N,
    X,
    Y,
    Dx,
    Dy,
    Visits,
    Neighbours,
    Cur,
    CurX,
    CurY,
    Prev,
    PrevDx,
    PrevDy,
    Step,
    Walker,
    Value,
    Unvisited,
    Steps,
    Index,
    Term,
}

impl Var {
    /// The name of each variable, in the order of the variants.
    pub const NAMES: [(&'static str, Self); 20] = [
        ("n", Self::N),
        ("x", Self::X),
        ("y", Self::Y),
        ("dx", Self::Dx),
        ("dy", Self::Dy),
        ("visits", Self::Visits),
        ("neighbours", Self::Neighbours),
        ("cur", Self::Cur),
        ("cur_x", Self::CurX),
        ("cur_y", Self::CurY),
        ("prev", Self::Prev),
        ("prev_dx", Self::PrevDx),
        ("prev_dy", Self::PrevDy),
        ("step", Self::Step),
        ("walker", Self::Walker),
        ("value", Self::Value),
        ("unvisited", Self::Unvisited),
        ("steps", Self::Steps),
        ("index", Self::Index),
        ("term", Self::Term),
    ];

    /// The variables for the candidate square's number, x and y.
    pub const CANDIDATE: [Self; 3] = [Self::N, Self::X, Self::Y];
    pub const CURRENT: [Self; 3] = [Self::Cur, Self::CurX, Self::CurY];
}

/// A bit set of the things that an expression can read: variables, parts of the history, and loop counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VarSet(u64);

impl VarSet {
    pub const NONE: Self = Self(0);
    /// The variables `n`, `x` and `y`, which are the candidate square's number and coordinates.
    pub const SQUARE: Self = Self::from_vars(&Var::CANDIDATE);
    /// The variables for the walker's current square, its previous square, its previous move and the step number.
    const POSITION: Self =
        Self::from_vars(&Var::CURRENT).with(Self::from_vars(&[Var::Prev, Var::PrevDx, Var::PrevDy, Var::Step]));
    /// The variables that a library user's closure is given.
    pub const CLOSURE: Self = Self::SQUARE.with(Self::POSITION).with(Self::from_vars(&[Var::Dx, Var::Dy, Var::Visits]));
    /// The things that are the same for all the candidate squares of one step: the walker's position and previous move,
    /// `step`, `walker` and the history.
    pub const STEP: Self = Self::POSITION.with(Self::from_vars(&[Var::Walker])).with(Self::HISTORY);
    /// The things that the rule of every walk can read while it judges a candidate square. Some rules can also read
    /// `neighbours`.
    pub const CHOOSING: Self = Self::CLOSURE.with(Self::STEP);
    /// Everything that a filling's expressions can read about a square before its value is chosen.
    pub const UNFILLED: Self = Self::SQUARE
        .with(Self::from_vars(&[Var::Step]))
        .with(Self::SEEN)
        .with(Self::STATES)
        .with(Self::FILLED)
        .with(Self::HOLDERS)
        .with(Self::HOLDER_COUNTS);
    pub const VALUE: Self = Self::from_vars(&[Var::Value]);
    /// The variable `steps`, the length of the whole walk, which only a picture's expressions can read.
    pub const PICTURE: Self = Self::from_vars(&[Var::Steps]);
    /// The variables `index` and `term`, which only a graph's expressions can read.
    pub const GRAPH: Self = Self::from_vars(&[Var::Index, Var::Term]);
    /// The bit for reading any of the values that the engine precomputes in [`Vars::temporaries`].
    pub const TEMPORARIES: Self = Self::other(0);
    /// The bit for reading the board that a picture shows, in [`Vars::board`].
    pub const BOARD: Self = Self::other(1);
    /// The bit for reading the visit counts in the [`History`].
    pub const VISITED: Self = Self::other(2);
    pub const CROSSES: Self = Self::other(3);
    pub const SEEN: Self = Self::other(4);
    pub const STATES: Self = Self::other(5);
    pub const FILLED: Self = Self::other(6);
    pub const HOLDERS: Self = Self::other(7);
    pub const HOLDER_COUNTS: Self = Self::other(8);
    /// The bits of all the parts of the [`History`], from `VISITED` to `HOLDER_COUNTS`.
    pub const HISTORY: Self = Self(Self::counter(0).0 - Self::VISITED.0);
    /// The bits of all the loop counters.
    pub const COUNTERS: Self = Self(Self::counter(MAX_NESTING).0 - Self::counter(0).0);

    pub const fn counter(slot: usize) -> Self {
        Self::other(9 + slot)
    }

    const fn other(index: usize) -> Self {
        Self(1 << (Var::NAMES.len() + index))
    }

    pub const fn from_vars(vars: &[Var]) -> Self {
        match vars {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first as u32 | Self::from_vars(rest).0),
        }
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn has(self, var: Var) -> bool {
        Self::from_vars(&[var]).is_within(self)
    }

    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }
}

/// The environment in which an expression is evaluated: the variables' values, the history and the budget.
#[derive(Default)]
pub struct Vars {
    named: [i64; Var::NAMES.len()],
    /// The values that the engine precomputes for a rule, which [`Expr::Temporary`](super::Expr::Temporary) reads.
    pub temporaries: Vec<i64>,
    /// The record of earlier steps, or `None` if no expression reads it.
    pub history: Option<Box<History>>,
    /// The board that a picture shows, or `None` unless the expression is about a square of a picture.
    pub board: Option<BoardSnapshot>,
    pub budget: Budget,
    pub(super) counters: Counters,
    /// The number and position of the last square that `x_of` or `y_of` looked up. The two are usually called together.
    pub(super) located: Cell<Option<(i64, Point)>>,
}

impl Vars {
    pub fn with_temporaries(count: usize) -> Self {
        Self { temporaries: vec![0; count], ..Self::default() }
    }

    pub fn stopping_at(signal: StopSignal) -> Self {
        Self { budget: Budget::new(signal), ..Self::default() }
    }

    /// Returns the counter of the loops that use `slot`.
    #[inline]
    pub fn counter(&self, slot: usize) -> &Cell<i64> {
        &self.counters.slots[slot]
    }

    #[inline]
    pub fn filled(&self) -> Option<&Filled> {
        self.history.as_ref()?.filled.as_ref()
    }

    /// Creates the variables for an expression that reads only a square's number, x and y.
    #[inline]
    pub fn at(number: i64, point: Point) -> Self {
        let mut vars = Self::default();
        vars.set_square(Var::CANDIDATE, number, point);
        vars
    }

    #[inline]
    pub fn set_square(&mut self, [n, x, y]: [Var; 3], number: i64, point: Point) {
        self[n] = number;
        self.set_point([x, y], point);
    }

    #[inline]
    pub fn set_point(&mut self, [x, y]: [Var; 2], point: Point) {
        self[x] = point.x.into();
        self[y] = point.y.into();
    }
}

impl Index<Var> for Vars {
    type Output = i64;

    #[inline]
    fn index(&self, var: Var) -> &i64 {
        &self.named[var as usize]
    }
}

impl IndexMut<Var> for Vars {
    #[inline]
    fn index_mut(&mut self, var: Var) -> &mut i64 {
        &mut self.named[var as usize]
    }
}
