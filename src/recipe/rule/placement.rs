//! The rule of a placement, which puts each piece on the lowest square that is not attacked.

use super::core::{CoreBuilder, Traits};
use super::walk::check_asks_for_no_choice;
use super::{DEFAULT_RULE_STEPS, RuleCore, Vocabulary};
use crate::base::error::{Result, refuse};
use crate::base::wording::choose;
use crate::base::wording::plural;
use crate::board::Point;
use crate::expr::{Var, VarSet};
use crate::recipe::team::Pieces;
use crate::recipe::{Kind, Moves, start};
use crate::track::Formation;

pub const AVOIDANCES: [(&str, Avoid); 3] =
    [("rivals", Avoid::Rivals), ("all", Avoid::All), ("previous", Avoid::Previous)];

/// The default number of steps for a placement of rooks, bishops or queens in which a walker avoids its own pieces'
/// attacks. They leave ever more squares empty, so the running time is quadratic in the steps.
const DEFAULT_RIDER_STEPS: u64 = 2000;
/// The default number of steps for a placement by one walker, unless [`DEFAULT_RIDER_STEPS`] applies. More pieces
/// would be too small to see.
const DEFAULT_LONE_STEPS: u64 = 10_000;

pub const VOCABULARY: Vocabulary = Vocabulary {
    run: "placement",
    least_untouched: ["empty square", "empty square that passes the conditions on the square alone"],
    beginning: |steps| format!("Among the first {}", plural(steps + 1, "piece")),
    ..super::walk::VOCABULARY
};

/// A rule that puts each piece on the lowest-numbered empty square that passes `where`, and is not attacked by the
/// pieces that `avoid` names.
#[derive(Clone, Debug)]
pub struct PlacementRule {
    pub core: RuleCore,
    /// The square of the first piece.
    pub start: Point,
    pub pieces: Pieces,
    pub avoid: Avoid,
}

/// Whose pieces must not attack the square that a walker takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Avoid {
    Rivals,
    All,
    Previous,
}

impl Avoid {
    /// Returns whether the pieces of `attacker` keep `walker` off a square. Both are 0-based indices among `walkers`
    /// walkers.
    pub fn counts(self, attacker: usize, walker: usize, walkers: usize) -> bool {
        match self {
            Self::All => true,
            Self::Rivals => walker != attacker,
            Self::Previous => walker == (attacker + 1) % walkers,
        }
    }
}

impl PlacementRule {
    /// Parses the rule whose `place` key has this `text`.
    pub(super) fn new(mut builder: CoreBuilder, text: &str) -> Result<Self> {
        let recipe = builder.recipe;
        Kind::Placement.check_keys(recipe)?;
        let pieces = Pieces::parse(text, builder.scope(VarSet::NONE), Moves::parse_placed, "place")?;
        let default = if builder.walkers > 1 { Avoid::Rivals } else { Avoid::All };
        let avoid = recipe.parse("avoid", |text| choose(text, "choice", &AVOIDANCES))?.unwrap_or(default);
        builder.names.exits = pieces.exits(builder.names.board, Some(1));
        let starts = recipe.parse("start", |text| start::squares(text, &builder.names, Some(1), builder.walkers))?;
        let [start] = starts.unwrap_or(vec![Point::ORIGIN])[..] else {
            refuse!("⟨start⟩: a placement starts on one square");
        };
        let candidate_variables = pieces.candidate_variables().without(VarSet::CROSSES);
        let step_variables = candidate_variables.with(VarSet::from_vars(&[Var::Unvisited]));
        let formation = Formation::Chain;
        let core = builder.finish(Traits { pieces: text, formation, candidate_variables, step_variables })?;
        check_asks_for_no_choice(recipe, Kind::Placement)?;
        Ok(Self { core, start, pieces, avoid })
    }

    /// Returns whether any of the pieces attacks along unlimited lines, as a rook does.
    pub fn has_riders(&self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Moves::Rays(_)))
    }

    /// Returns the default number of steps, for a rule that is not in the catalogue.
    pub(super) fn default_steps(&self) -> u64 {
        let avoids_its_own = self.avoid.counts(0, 0, self.core.walkers.into());
        if self.has_riders() && avoids_its_own {
            DEFAULT_RIDER_STEPS
        } else if self.core.walkers == 1 {
            DEFAULT_LONE_STEPS
        } else {
            DEFAULT_RULE_STEPS
        }
    }
}
