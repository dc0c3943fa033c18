//! The rule of turtles, which turn and go forward.

use super::RuleCore;
use super::core::{CoreBuilder, Traits};
use super::walk::{check_asks_for_no_choice, max_visits};
use crate::base::error::{Error, Result};
use crate::board::Point;
use crate::expr::{Expr, Var, VarSet};
use crate::recipe::team::{self, Pieces};
use crate::recipe::{Kind, Moves};

/// A rule in which each step turns and then goes forward, by amounts that expressions give.
#[derive(Clone, Debug)]
pub struct TurtleRule {
    pub core: RuleCore,
    /// The opening squares, or the start of each walker if they start apart. There is at least one.
    pub start: Vec<Point>,
    /// The turtles' pieces. Each has fixed leaps, which are the directions that its turtles can face.
    pub pieces: Pieces,
    pub turn: Expr,
    pub forward: Expr,
    /// The most times that a square may be visited, or `None` for no limit.
    pub max_visits: Option<u32>,
    /// Whether the first turtle to be trapped stops the others.
    pub stops_together: bool,
}

impl TurtleRule {
    pub(super) fn new(mut builder: CoreBuilder) -> Result<Self> {
        let recipe = builder.recipe;
        Kind::Turtle.check_keys(recipe)?;
        let scope = builder.scope(VarSet::STEP);
        let text = recipe.get("moves").unwrap_or("wazir");
        let pieces = Pieces::parse(text, scope, Moves::parse, "moves")?;
        if !pieces.iter().all(|piece| matches!(piece, Moves::Leaps(leaps) if !leaps.is_empty())) {
            let message = "a turtle turns through fixed leaps, such as those of `wazir` or `king`";
            return Err(Error::input(message).in_key("moves"));
        }
        let turn = recipe.parse_or_default("turn", |text| scope.compile(text))?;
        let forward = recipe.parse_or_default("forward", |text| scope.compile(text))?;
        let max_visits = recipe.parse("max-visits", |text| max_visits(text, &builder.names))?.flatten();
        builder.names.exits = pieces.exits(builder.names.board, max_visits);
        let (start, formation) = team::start(recipe, &builder.names, max_visits, builder.walkers)?;
        let candidate_variables = pieces.candidate_variables();
        let step_variables = candidate_variables.with(VarSet::from_vars(&[Var::Unvisited]));
        let core = builder.finish(Traits { pieces: text, formation, candidate_variables, step_variables })?;
        let stops_together = check_asks_for_no_choice(recipe, Kind::Turtle)?;
        Ok(Self { core, start, pieces, turn, forward, max_visits, stops_together })
    }
}
