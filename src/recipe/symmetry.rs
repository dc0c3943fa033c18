//! The keys `flip` and `rotate`.

use super::Recipe;
use crate::base::error::{Result, refuse};
use crate::base::quantity;
use crate::base::wording::choose;
use crate::board::{Lattice, Projection};

const FULL_TURN: i64 = 360;

pub const FLIPS: [(&str, Flip); 3] = [("none", Flip::None), ("x", Flip::LeftToRight), ("y", Flip::TopToBottom)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flip {
    None,
    LeftToRight,
    TopToBottom,
}

/// How a picture is mirrored and rotated. The mirroring is applied first.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    pub flip: Flip,
    /// The anticlockwise rotation in degrees, from 0 to 359.
    pub degrees: i64,
}

impl Symmetry {
    pub(super) fn new(recipe: &Recipe, lattice: Lattice) -> Result<Self> {
        let least_turn = FULL_TURN / lattice.turns() as i64;
        let degrees = recipe.parse_or_default("rotate", |text| match quantity::integer(text)? {
            degrees if degrees % least_turn == 0 => Ok(degrees.rem_euclid(FULL_TURN)),
            degrees => refuse!("this board can be turned by a multiple of {least_turn} degrees, but not by {degrees}"),
        })?;
        Ok(Self { flip: recipe.parse_or_default("flip", |text| choose(text, "axis", &FLIPS))?, degrees })
    }

    pub(super) fn projection(self, lattice: Lattice) -> Projection {
        let upright = Projection::upright(lattice);
        let mirrored = match self.flip {
            Flip::None => upright,
            Flip::LeftToRight => upright.upside_down().turned(lattice.turns() / 2),
            Flip::TopToBottom => upright.upside_down(),
        };
        mirrored.turned((self.degrees * lattice.turns() as i64 / FULL_TURN) as usize)
    }
}
