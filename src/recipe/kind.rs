//! What a recipe draws: a walk, a board or a graph.

use super::Recipe;
use crate::base::error::{Result, refuse};
use crate::base::wording::choose;

pub const KINDS: [(&str, Kind); 3] = [("walk", Kind::Walk), ("board", Kind::Board), ("graph", Kind::Graph)];

const NOT_FOR_A_WALK: [&str; 3] = ["squares", "diagonal", "log"];
#[rustfmt::skip]
const NOT_FOR_A_BOARD: [&str; 19] = [
    "start", "moves", "rank", "tie", "max-visits", "stuck", "needs-closure", "diagonal", "log",
    "turn", "forward", "walkers", "place", "avoid", "state", "select", "records", "inverse", "until",
];
const NOT_FOR_A_GRAPH: [&str; 8] = ["squares", "scale", "window", "focus", "inset", "marks", "highlight", "numbers"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Walk,
    /// The squares in the order of their numbers.
    Board,
    /// The terms against their index.
    Graph,
}

impl Kind {
    /// Fails if the recipe has a key that this kind has no use for.
    pub fn of(recipe: &Recipe) -> Result<Self> {
        let kind = recipe.parse_or_default("kind", |text| choose(text, "kind", &KINDS))?;
        let foreign: &[&str] = match kind {
            Self::Walk => &NOT_FOR_A_WALK,
            Self::Board => &NOT_FOR_A_BOARD,
            Self::Graph => &NOT_FOR_A_GRAPH,
        };
        match foreign.iter().find(|key| recipe.get(key).is_some_and(|value| value != "false")) {
            Some(key) => refuse!("--{key} has no meaning for a {}", kind.name()),
            None => Ok(kind),
        }
    }

    pub fn name(self) -> &'static str {
        KINDS[self as usize].0
    }

    /// `what` is something that only a walk has.
    pub fn check_is_walk(self, what: &str) -> Result<()> {
        if self != Self::Walk {
            let films = if self == Self::Board { "films, " } else { "" };
            refuse!("{what} is for a walk, and this is a {}; it has stills, {films}facts and a recipe", self.name());
        }
        Ok(())
    }
}
