//! The keys that decide a run, parsed and checked. Each kind of rule has a type, and a file, of its own.

mod core;
mod filling;
mod placement;
mod turtle;
mod walk;

pub use core::{RuleCore, State};
pub use filling::FillingRule;
pub use placement::{AVOIDANCES, Avoid, PlacementRule};
pub use turtle::TurtleRule;
pub use walk::{Stuck, TIES, Tie, WAYS_OUT, WalkRule};

use super::team::Pieces;
use super::{Files, Length, Recipe};
use crate::base::error::{Result, refuse};
use crate::board::Point;
use crate::expr::Expr;
use crate::track::{Tally, UnvisitedSearch};
use core::CoreBuilder;
use std::sync::Arc;

/// The default number of steps for a rule that is not in the catalogue. Fillings and some placements have smaller
/// defaults.
const DEFAULT_RULE_STEPS: u64 = 100_000;

/// A rule of any kind. A clone is cheap.
#[derive(Clone, Debug)]
pub enum Rule {
    Walk(Arc<WalkRule>),
    Turtle(Arc<TurtleRule>),
    Placement(Arc<PlacementRule>),
    Filling(Arc<FillingRule>),
}

/// The words for one kind of rule, for sentences that are the same for every kind.
pub struct Vocabulary {
    /// The name of a run, such as "walk".
    pub run: &'static str,
    /// The noun phrase for a square that no step has reached, such as "unvisited square". The first is for a rule
    /// without a condition on the square alone, and the second for a rule with one.
    pub least_untouched: [&'static str; 2],
    /// The phrase for the things that each have a term, such as "each square".
    pub each_item: &'static str,
    /// The word that joins the name of a run to its board, as in "a walk on the spiral board".
    pub preposition: &'static str,
    /// A function from a run's number of steps to the phrase for that much of the run, such as "In the first 9 steps".
    pub beginning: fn(u64) -> String,
}

impl Rule {
    pub fn new(recipe: &Recipe, files: &Files) -> Result<Self> {
        if recipe.get("needs-closure").is_some() && !recipe.has_closure() {
            refuse!(
                "part of this walk's rule was a closure in Rust or Python, which cannot be stored; only its own program can walk it"
            );
        }
        let builder = CoreBuilder::new(recipe, files)?;
        if recipe.get("fill").is_some() {
            return Ok(Self::Filling(FillingRule::new(builder)?.into()));
        }
        if let Some(pieces) = recipe.get("place") {
            return Ok(Self::Placement(PlacementRule::new(builder, pieces)?.into()));
        }
        if recipe.get("avoid").is_some() {
            refuse!("⟨avoid⟩ has no meaning without ⟨place⟩");
        }
        if recipe.get("turn").or(recipe.get("forward")).is_some() {
            return Ok(Self::Turtle(TurtleRule::new(builder)?.into()));
        }
        Ok(Self::Walk(WalkRule::new(builder)?.into()))
    }

    /// Returns the part that rules of every kind have.
    #[inline]
    pub fn core(&self) -> &RuleCore {
        match self {
            Self::Walk(rule) => &rule.core,
            Self::Turtle(rule) => &rule.core,
            Self::Placement(rule) => &rule.core,
            Self::Filling(rule) => &rule.core,
        }
    }

    pub fn vocabulary(&self) -> &'static Vocabulary {
        match self {
            Self::Walk(_) | Self::Turtle(_) => &walk::VOCABULARY,
            Self::Placement(_) => &placement::VOCABULARY,
            Self::Filling(_) => &filling::VOCABULARY,
        }
    }

    /// Returns the squares of the first steps, which the rule does not choose. There is at least one.
    pub fn opening(&self) -> &[Point] {
        match self {
            Self::Walk(rule) => &rule.start,
            Self::Turtle(rule) => &rule.start,
            Self::Placement(rule) => std::slice::from_ref(&rule.start),
            Self::Filling(_) => &[Point::ORIGIN],
        }
    }

    /// Returns this rule with `start` as its only starting square. A filling is returned unchanged, since it always
    /// starts on the board's first square.
    pub fn starting_on(&self, start: Point) -> Self {
        match self {
            Self::Walk(rule) => Self::Walk(WalkRule { start: vec![start], ..WalkRule::clone(rule) }.into()),
            Self::Turtle(rule) => Self::Turtle(TurtleRule { start: vec![start], ..TurtleRule::clone(rule) }.into()),
            Self::Placement(rule) => Self::Placement(PlacementRule { start, ..PlacementRule::clone(rule) }.into()),
            Self::Filling(_) => self.clone(),
        }
    }

    /// Returns the pieces that move or are placed. A filling has none.
    pub fn pieces(&self) -> Option<&Pieces> {
        match self {
            Self::Walk(rule) => Some(&rule.pieces),
            Self::Turtle(rule) => Some(&rule.pieces),
            Self::Placement(rule) => Some(&rule.pieces),
            Self::Filling(_) => None,
        }
    }

    /// Returns the number of the first step that does more than put a walker on its start. That is 0 for a filling, the
    /// number of walkers if they start apart, and otherwise 1.
    pub fn first_action(&self) -> u64 {
        match self {
            Self::Walk(_) | Self::Turtle(_) | Self::Placement(_) => self.core().formation.first_move(),
            Self::Filling(_) => 0,
        }
    }

    /// Returns whether a run can end because there is no legal next step. A search of an infinite board cannot, as it
    /// gives up instead.
    pub fn can_be_trapped(&self) -> bool {
        match self {
            Self::Walk(rule) => rule.can_be_trapped(),
            Self::Turtle(_) => true,
            Self::Placement(rule) => rule.core.board.numbering.is_finite(),
            Self::Filling(rule) => rule.core.board.numbering.is_finite() || rule.ceiling.is_some(),
        }
    }

    /// Returns whether a run may visit a square more than once, which includes backtracking out of a trap.
    pub fn may_revisit(&self) -> bool {
        self.may_cross_its_path() || matches!(self, Self::Walk(rule) if rule.backs_out())
    }

    /// Returns whether a walker may move to a visited square other than by backtracking.
    pub fn may_cross_its_path(&self) -> bool {
        match self {
            Self::Walk(rule) => rule.max_visits != Some(1),
            Self::Turtle(rule) => rule.max_visits != Some(1),
            Self::Placement(_) | Self::Filling(_) => false,
        }
    }

    /// Returns whether the first walker to be trapped ends the run for all.
    pub fn stops_together(&self) -> bool {
        match self {
            Self::Walk(rule) => rule.stuck == Stuck::StopAll,
            Self::Turtle(rule) => rule.stops_together,
            Self::Placement(_) | Self::Filling(_) => true,
        }
    }

    /// Returns the expressions that decide each step: those of `where`, `rank`, varying `moves`, `turn`, `forward` and
    /// `fill`.
    pub fn choosing(&self) -> Vec<&Expr> {
        match self {
            Self::Walk(rule) => rule.choosing(),
            Self::Turtle(rule) => vec![&rule.turn, &rule.forward],
            Self::Placement(rule) => rule.core.filter.iter().collect(),
            Self::Filling(rule) => rule.core.filter.iter().chain([&rule.least]).collect(),
        }
    }

    /// Returns how far a run goes when no length is given.
    pub fn usual_length(&self) -> Length {
        let published = self.core().usual_steps;
        match self {
            Self::Walk(_) | Self::Turtle(_) => Length::Steps(published.unwrap_or(DEFAULT_RULE_STEPS)),
            Self::Placement(rule) => Length::Steps(published.unwrap_or(rule.default_steps())),
            Self::Filling(_) => Length::Squares(published.map_or(filling::DEFAULT_SQUARES, |steps| steps + 1)),
        }
    }

    /// Returns `squares - 1`, the number of steps that fill the first `squares` squares, if the rule is a filling.
    /// Other rules do not take the squares in order, and give `None`.
    pub fn steps_to_cover(&self, squares: u64) -> Option<u64> {
        match self {
            Self::Walk(_) | Self::Turtle(_) | Self::Placement(_) => None,
            Self::Filling(_) => Some(squares - 1),
        }
    }

    /// Returns the value from which a filling starts its search on each square, or `None` if that value varies or the
    /// rule is not a filling.
    pub fn least_value(&self) -> Option<i64> {
        match self {
            Self::Walk(_) | Self::Turtle(_) | Self::Placement(_) => None,
            Self::Filling(rule) => rule.floor(),
        }
    }

    /// Returns a new [`Tally`] for a run of this rule from `start`. The tally will record when the run reaches each of
    /// the squares in `find`.
    pub fn new_tally(&self, start: Point, find: &[Point]) -> Tally {
        let core = self.core();
        match self {
            Self::Walk(_) | Self::Turtle(_) => Tally::for_paths(core.board, start, core.formation, find),
            Self::Placement(_) | Self::Filling(_) => Tally::for_cells(core.board, start, core.walkers, find),
        }
    }

    /// Returns the rule as a [`WalkRule`] if its walkers backtrack when they are trapped, and otherwise `None`.
    pub fn retreat(&self) -> Option<&Arc<WalkRule>> {
        match self {
            Self::Walk(rule) if rule.backs_out() => Some(rule),
            _ => None,
        }
    }

    /// Returns whether the rule chooses among its `moves` with no `where`, `rank` or closure, so that the moves and the
    /// squares' numbers alone decide each step.
    pub fn has_only_moves(&self) -> bool {
        matches!(self, Self::Walk(rule) if rule.core.filter.is_none() && rule.rank.is_empty())
    }

    /// Returns whether every move is one of a fixed set, so that the length of a step is not worth reporting.
    pub fn has_fixed_moves(&self) -> bool {
        match self {
            Self::Walk(rule) => rule.pieces.iter().all(|piece| piece.fixed_leaps().is_some()),
            Self::Turtle(rule) => matches!(rule.forward, Expr::Const(_)),
            Self::Placement(_) | Self::Filling(_) => false,
        }
    }

    /// Returns a new search for the smallest unvisited square. For a filling, the search finds nothing.
    pub fn unvisited_search(&self) -> UnvisitedSearch {
        match self {
            Self::Filling(rule) => UnvisitedSearch::none(rule.core.board),
            _ => self.core().unvisited_search(self.vocabulary().least_untouched),
        }
    }

    #[cfg(test)]
    pub fn for_test(toml: &str) -> Self {
        Self::new(&Recipe::from_toml(toml).unwrap(), &Files::default()).unwrap()
    }
}
