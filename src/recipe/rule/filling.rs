//! The rule of a filling, which writes a value on each square in order.

use super::core::{CoreBuilder, Traits};
use super::walk::check_asks_for_no_choice;
use super::{RuleCore, Vocabulary};
use crate::base::arith::first_where;
use crate::base::error::{Result, refuse};
use crate::expr::{Binary, Expr, Type, Var, VarSet};
use crate::recipe::Kind;
use crate::recipe::moves::constants;
use crate::track::Formation;

/// The default number of squares for a filling that is not in the catalogue.
pub const DEFAULT_SQUARES: u64 = 10_000;

pub const VOCABULARY: Vocabulary =
    Vocabulary { run: "filling", each_item: "each square", preposition: "of", ..super::placement::VOCABULARY };

/// A rule that writes on each square, in order, the least value from `least` upwards that passes `where`.
#[derive(Clone, Debug)]
pub struct FillingRule {
    pub core: RuleCore,
    /// The first value to try on a square.
    pub least: Expr,
    /// An upper bound on the values that pass `where`, if one is known. The filling ends at a square where no value up
    /// to the bound passes.
    pub ceiling: Option<Expr>,
    /// The values of the first squares, which `start` gives.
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
        let core = builder.finish(traits)?;
        let rule = Self { ceiling: core.filter.as_ref().and_then(ceiling), core, least, opening };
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

/// Returns an inclusive upper bound on the values that pass `filter`, if one can be found. This is the least of the
/// bounds that its clauses state, as `value < 10*n` does, and the constant bounds that they imply, as `value^2 < 99`
/// does.
fn ceiling(filter: &Expr) -> Option<Expr> {
    /// The greatest magnitude of a constant bound that is looked for. A search would never reach a higher one.
    const HIGHEST: i64 = 1 << 60;
    let value = Expr::Var(Var::Value);
    let is_a_bound = |bound: &Expr| !bound.uses().meets(VarSet::VALUE) && bound.value_type() == Type::Whole;
    let mut bounds = Vec::new();
    for part in filter.conjuncts() {
        let (operator, bound) = match (part, part.children()) {
            (Expr::Binary(operator @ (Binary::Less | Binary::LessOrEqual | Binary::Equal), _), [bounded, bound])
            | (
                Expr::Binary(operator @ (Binary::Greater | Binary::GreaterOrEqual | Binary::Equal), _),
                [bound, bounded],
            ) if *bounded == value && is_a_bound(bound) => (*operator, bound.clone()),
            _ => {
                let fails_from = |least: i64| part.truth_given(&[(value.clone(), least..=i64::MAX)]) == Some(false);
                let Some(least) = first_where(-HIGHEST..=HIGHEST, fails_from) else { continue };
                (Binary::Less, Expr::Const(least))
            }
        };
        let is_strict = matches!(operator, Binary::Less | Binary::Greater);
        bounds.push(if is_strict { Expr::binary(Binary::Subtract, bound, Expr::Const(1)) } else { bound });
    }
    bounds.into_iter().reduce(|least, bound| Expr::binary(Binary::Min, least, bound))
}
