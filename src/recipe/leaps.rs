//! Leapers whose numbers are expressions, and so may change from step to step.

use crate::board::{Bounds, Lattice, Point};
use crate::expr::{Expr, Fault, Vars};

pub const MAX_BOX: i64 = 100;
/// So that a leap from the board's last shell is still within the bounds that the engine trusts.
const MAX_VARYING_LEAP: i64 = 10_000_000;
pub const MAX_CIRCLE: i64 = MAX_VARYING_LEAP * MAX_VARYING_LEAP;

#[derive(Clone, Debug, PartialEq)]
pub enum Leaper {
    Pair(Expr, Expr),
    Box(Expr),
    /// Of a squared length.
    Circle(Expr),
}

impl Leaper {
    pub fn numbers(&self) -> Vec<&Expr> {
        match self {
            Self::Pair(a, b) => vec![a, b],
            Self::Box(size) | Self::Circle(size) => vec![size],
        }
    }

    /// One of each set of symmetric leaps, at least.
    fn shapes(&self, lattice: Lattice, vars: &Vars) -> Result<Vec<Point>, Fault> {
        let within = |expr: &Expr, least: i64, most: i64| {
            Some(expr.eval(vars)?).filter(|value| (least..=most).contains(value)).ok_or(Fault::LongMove)
        };
        let side = |expr| within(expr, -MAX_VARYING_LEAP, MAX_VARYING_LEAP).map(|side| side as i32);
        Ok(match self {
            Self::Pair(a, b) => vec![Point::new(side(a)?, side(b)?)],
            Self::Box(radius) => {
                let radius = within(radius, 0, MAX_BOX)? as i32;
                Bounds::at(Point::ORIGIN).including(Point::new(radius, radius)).points().collect()
            }
            Self::Circle(length_squared) => {
                lattice.moves_of_length_squared(within(length_squared, 0, MAX_CIRCLE)? as u64)
            }
        })
    }
}

/// Of all the leapers, sorted.
pub fn leaps_of(leapers: &[Leaper], lattice: Lattice, vars: &Vars) -> Result<Vec<Point>, Fault> {
    let mut leaps = Vec::new();
    for leaper in leapers {
        leaps.extend(leaper.shapes(lattice, vars)?.into_iter().flat_map(|shape| lattice.symmetries(shape)));
    }
    leaps.retain(|&leap| leap != Point::ORIGIN);
    leaps.sort_unstable();
    leaps.dedup();
    Ok(leaps)
}
