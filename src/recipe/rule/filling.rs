//! The rule of a filling, which writes a value on each square in order.

use super::core::{CoreBuilder, Traits};
use super::walk::check_asks_for_no_choice;
use super::{RuleCore, Vocabulary};
use crate::base::error::{Result, refuse};
use crate::expr::{Expr, VarSet};
use crate::recipe::Kind;
use crate::recipe::moves::constants;
use crate::track::Formation;

/// Where a filling that nobody has catalogued stops, unless it is told otherwise.
pub const TYPED_SQUARES: u64 = 10_000;

pub const VOCABULARY: Vocabulary =
    Vocabulary { run: "filling", each_item: "each square", ..super::placement::VOCABULARY };

#[derive(Clone, Debug)]
pub struct FillingRule {
    pub core: RuleCore,
    /// The first value to try on a square.
    pub least: Expr,
    /// The values of the first squares.
    pub opening: Vec<i64>,
}

impl FillingRule {
    pub(super) fn new(builder: CoreBuilder) -> Result<Self> {
        let recipe = builder.recipe;
        Kind::Filling.check_keys(recipe)?;
        let least = recipe.parse_or_default("fill", |text| builder.scope(VarSet::UNFILLED).compile(text))?;
        let opening = recipe.parse("start", |text| constants(text, 0..text.len(), &builder.names))?.unwrap_or_default();
        let variables = VarSet::UNFILLED.with(VarSet::VALUE);
        let traits = Traits {
            pieces: "",
            formation: Formation::Chain,
            candidate_variables: variables,
            step_variables: variables,
        };
        let rule = Self { core: builder.finish(traits)?, least, opening };
        if rule.core.listing.is_inverse && rule.floor().is_none() {
            refuse!("⟨inverse⟩ lists where each value first stands, from that of ⟨fill⟩ on, so that must be a number");
        }
        check_asks_for_no_choice(recipe, Kind::Filling)?;
        Ok(rule)
    }

    /// Returns the first value to try, if it is the same on every square.
    pub fn floor(&self) -> Option<i64> {
        if let Expr::Const(least) = self.least { Some(least) } else { None }
    }
}
