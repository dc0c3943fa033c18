//! What a recipe describes. That decides which keys it may have.

use super::Recipe;
use super::keys::KEYS;
use crate::base::error::{Error, Result};
use crate::base::wording::choose;

/// The values of the key `kind`.
pub const KINDS: [(&str, Kind); 3] = [("walk", Kind::Walk), ("board", Kind::Board), ("graph", Kind::Graph)];

/// What a recipe describes. Every recipe is a `Walk`, a `Board` or a `Graph`, and may also be one of the other kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A picture of a rule's steps on their board.
    Walk,
    /// A picture of a board's squares alone, with no walk.
    Board,
    /// A plot of a sequence's terms against their index.
    Graph,
    /// A rule that chooses each step among its `moves`.
    Chooser,
    /// A rule in which each step turns and then goes forward, as the keys `turn` and `forward` say.
    Turtle,
    /// A rule that puts pieces on the lowest squares that are not attacked. It has the key `place`.
    Placement,
    /// A rule that writes a value on each square in order. It has the key `fill`.
    Filling,
    /// A graph of the terms in a file.
    TermFile,
}

impl Kind {
    /// Parses the key `kind`, and fails if the recipe has a key that does not apply to that kind.
    pub(crate) fn from_recipe(recipe: &Recipe) -> Result<Self> {
        let kind = Self::parse(recipe)?;
        kind.check_keys(recipe)?;
        Ok(kind)
    }

    pub(super) fn parse(recipe: &Recipe) -> Result<Self> {
        recipe.parse_or_default("kind", |text| choose(text, "kind", &KINDS))
    }

    /// Fails if the recipe sets a key that does not apply to this kind. A key whose value is `false` counts as not set.
    pub(crate) fn check_keys(self, recipe: &Recipe) -> Result<()> {
        let is_set = |name| recipe.get(name).is_some_and(|value| value != "false");
        let Some(key) = KEYS.iter().find(|key| !key.applies_to(self) && is_set(key.name)) else { return Ok(()) };
        let culprit = if key.name == "needs-closure" { "a closure".into() } else { format!("⟨{}⟩", key.name) };
        Err(Error::input(format!("{culprit} has no meaning for {}", self.in_words())).with_key(key.name))
    }

    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Walk | Self::Chooser => "a walk",
            Self::Filling => "a filling, which has ⟨fill⟩",
            Self::Board => "a board",
            Self::Graph => "a graph",
            Self::Turtle => "a turtle, which has ⟨turn⟩ or ⟨forward⟩",
            Self::Placement => "a placement, which has ⟨place⟩",
            Self::TermFile => "a graph that takes the terms of ⟨from⟩ as they are",
        }
    }
}
