//! The variables, and the values that they hold.

use crate::board::Point;
use std::ops::{Index, IndexMut};

/// A place in [`Vars`]: one of the language's variables, or a spare that the engine fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Var(u8);

impl Var {
    pub const N: Self = Self(0);
    pub const X: Self = Self(1);
    pub const Y: Self = Self(2);
    pub const DX: Self = Self(3);
    pub const DY: Self = Self(4);
    pub const VISITS: Self = Self(5);
    pub const NEIGHBOURS: Self = Self(6);
    pub const CUR: Self = Self(7);
    pub const CUR_X: Self = Self(8);
    pub const CUR_Y: Self = Self(9);
    pub const PREV: Self = Self(10);
    pub const PREV_DX: Self = Self(11);
    pub const PREV_DY: Self = Self(12);
    pub const STEP: Self = Self(13);
    /// The two labels are replaced by the label's own expression as soon as they are parsed.
    pub const LABEL: Self = Self(14);
    pub const CUR_LABEL: Self = Self(15);

    pub const CANDIDATE: [Self; 3] = [Self::N, Self::X, Self::Y];
    pub const CURRENT: [Self; 3] = [Self::CUR, Self::CUR_X, Self::CUR_Y];

    pub const NAMES: [(&'static str, Self); 17] = [
        ("n", Self::N),
        ("x", Self::X),
        ("y", Self::Y),
        ("label", Self::LABEL),
        ("dx", Self::DX),
        ("dy", Self::DY),
        ("visits", Self::VISITS),
        ("neighbours", Self::NEIGHBOURS),
        ("neighbors", Self::NEIGHBOURS),
        ("cur", Self::CUR),
        ("cur_x", Self::CUR_X),
        ("cur_y", Self::CUR_Y),
        ("cur_label", Self::CUR_LABEL),
        ("prev", Self::PREV),
        ("prev_dx", Self::PREV_DX),
        ("prev_dy", Self::PREV_DY),
        ("step", Self::STEP),
    ];

    /// The spare with this index, while there are enough.
    pub fn spare(index: usize) -> Option<Self> {
        (index < 16).then(|| Self(16 + index as u8))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VarSet(u32);

impl VarSet {
    pub const NONE: Self = Self(0);
    /// What depends on the candidate square alone.
    pub const SQUARE: Self = Self::of(&Var::CANDIDATE);
    /// What is the same for every candidate of one step.
    pub const STEP: Self = Self::of(&Var::CURRENT).with(Self::of(&[Var::PREV, Var::PREV_DX, Var::PREV_DY, Var::STEP]));

    pub const fn of(vars: &[Var]) -> Self {
        match vars {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << first.0 | Self::of(rest).0),
        }
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, var: Var) -> bool {
        self.0 >> var.0 & 1 == 1
    }

    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }
}

#[derive(Clone, Default)]
pub struct Vars([i64; 32]);

impl Vars {
    /// The values for an expression of one square.
    #[inline]
    pub fn at(number: i64, point: Point) -> Self {
        let mut vars = Self::default();
        vars.set_square(Var::CANDIDATE, number, point);
        vars
    }

    #[inline]
    pub fn set_square(&mut self, [n, x, y]: [Var; 3], number: i64, point: Point) {
        (self[n], self[x], self[y]) = (number, point.x.into(), point.y.into());
    }
}

impl Index<Var> for Vars {
    type Output = i64;

    #[inline]
    fn index(&self, var: Var) -> &i64 {
        &self.0[usize::from(var.0 & 31)]
    }
}

impl IndexMut<Var> for Vars {
    #[inline]
    fn index_mut(&mut self, var: Var) -> &mut i64 {
        &mut self.0[usize::from(var.0 & 31)]
    }
}
