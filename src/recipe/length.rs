//! The keys `steps`, `terms` and `squares`.

use super::Recipe;
use crate::base::error::Result;
use crate::base::quantity;

/// The greatest value of `steps`, `terms` or `squares` for a run. No walk can reach it, and JSON readers can hold it
/// exactly as a float.
const MAX_STEPS: u64 = 1_000_000_000_000_000;

/// How far a recipe asks to go.
#[derive(Clone, Copy, PartialEq)]
pub enum Length {
    Unstated,
    Steps(u64),
    Terms(u64),
    Squares(u64),
    All,
}

impl Length {
    pub fn from_recipe(recipe: &Recipe) -> Result<Self> {
        let parse = |key, least: u64, length: fn(u64) -> Self| {
            recipe.parse(key, |text| {
                if text.trim().eq_ignore_ascii_case("all") {
                    return Ok(Self::All);
                }
                quantity::count(text, least..=MAX_STEPS).map(length)
            })
        };
        let steps = parse("steps", 0, Self::Steps)?;
        let terms = parse("terms", 1, Self::Terms)?;
        let squares = parse("squares", 1, Self::Squares)?;
        Ok(steps.or(terms).or(squares).unwrap_or(Self::Unstated))
    }

    /// Converts `Terms(n)` to `Steps(n - 1)`, for a walk that lists one term for the start and one for each step. Any
    /// other length is returned unchanged.
    pub fn in_steps(self) -> Self {
        match self {
            Self::Terms(terms) => Self::Steps(terms - 1),
            other => other,
        }
    }
}

impl Recipe {
    pub(crate) fn set_length(&mut self, length: Length) {
        match length {
            Length::Unstated => {}
            Length::Steps(steps) => self.set("steps", steps),
            Length::Terms(terms) => self.set("terms", terms),
            Length::Squares(squares) => self.set("squares", squares),
            Length::All => self.set("steps", "all"),
        }
    }
}
