//! Leapers, which are pieces that jump by fixed offsets. Their parameters are expressions, so they may vary by step.

use crate::board::{Board, Bounds, Lattice, Point};
use crate::expr::{Expr, Fault, Var, VarSet, Vars};

pub const MAX_BOX: i64 = 100;
/// The greatest magnitude of `a` or `b` in a `leaper(a,b)` that is computed at each step, and the greatest radius of a
/// `circle`. The limit keeps a leap from the edge of the board within the coordinates that the engine assumes.
const MAX_VARYING_LEAP: i64 = 10_000_000;
pub const MAX_CIRCLE: i64 = MAX_VARYING_LEAP * MAX_VARYING_LEAP;

/// A set of leaps, such as `leaper(a,b)` or `box(r)`, whose parameters are expressions.
#[derive(Clone, Debug, PartialEq)]
pub enum Leaper {
    Pair(Expr, Expr),
    Box(Expr),
    /// Every leap whose squared length is this value.
    Circle(Expr),
    /// The leap to the square with this number.
    To(Expr),
}

impl Leaper {
    pub fn numbers(&self) -> Vec<&Expr> {
        match self {
            Self::Pair(a, b) => vec![a, b],
            Self::Box(number) | Self::Circle(number) | Self::To(number) => vec![number],
        }
    }

    pub fn varies(&self) -> bool {
        matches!(self, Self::To(_)) || self.numbers().iter().any(|number| number.uses() != VarSet::NONE)
    }

    /// Evaluates the leaper's parameters with `vars`, and returns leaps whose rotations and reflections make up all of
    /// its leaps. `To` gives none. Fails if a parameter cannot be evaluated or is out of range.
    fn shapes(&self, lattice: Lattice, vars: &Vars) -> Result<Vec<Point>, Fault> {
        let within = |expr: &Expr, least: i64, most: i64| {
            let value = expr.eval(vars)?;
            if (least..=most).contains(&value) { Ok(value) } else { Err(Fault::LongMove) }
        };
        let side = |expr| within(expr, -MAX_VARYING_LEAP, MAX_VARYING_LEAP).map(|side| side as i32);
        Ok(match self {
            Self::Pair(a, b) => vec![Point::new(side(a)?, side(b)?)],
            Self::Box(radius) => {
                let radius = within(radius, 0, MAX_BOX)? as i32;
                Bounds::at(Point::ORIGIN).including(Point::new(radius, radius)).points().collect()
            }
            Self::To(_) => Vec::new(),
            Self::Circle(length_squared) => {
                lattice.moves_of_length_squared(within(length_squared, 0, MAX_CIRCLE)? as u64)
            }
        })
    }
}

/// The leaps that are available in one step.
#[derive(Default)]
pub struct Leaps {
    pub sorted: Vec<Point>,
    /// Whether a `to(…)` named a square of an infinite board that is too far out to be represented.
    pub has_lost_one: bool,
}

impl Leaps {
    /// Replaces the stored leaps with those of all the `leapers`, evaluated with `vars`. The result is sorted, and has
    /// no duplicates and no zero leap.
    pub fn renew(&mut self, leapers: &[Leaper], board: Board, vars: &Vars) -> Result<(), Fault> {
        let lattice = board.lattice();
        self.sorted.clear();
        self.has_lost_one = false;
        for leaper in leapers {
            self.sorted.extend(leaper.shapes(lattice, vars)?.into_iter().flat_map(|shape| lattice.symmetries(shape)));
            if let Leaper::To(number) = leaper {
                self.add_leap_to(number, board, vars)?;
            }
        }
        self.sorted.retain(|&leap| leap != Point::ORIGIN);
        self.sorted.sort_unstable();
        self.sorted.dedup();
        Ok(())
    }

    fn add_leap_to(&mut self, number: &Expr, board: Board, vars: &Vars) -> Result<(), Fault> {
        let number = match number.eval_fraction(vars) {
            Err(Fault::Overflow) => Some(i64::MAX),
            value => value?.whole(),
        };
        let here = Point::new(vars[Var::CurX] as i32, vars[Var::CurY] as i32);
        self.sorted.extend(number.and_then(|number| board.point(number)).map(|square| square - here));
        self.has_lost_one |= number > Some(board.last_number()) && !board.numbering.is_finite();
        Ok(())
    }
}
