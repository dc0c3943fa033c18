//! The rule of walkers that choose each step among their moves.

use super::core::{CoreBuilder, Traits};
use super::{RuleCore, Vocabulary};
use crate::base::error::{Error, Result, refuse};
use crate::base::quantity;
use crate::base::wording::plural;
use crate::base::wording::{choose, quoted};
use crate::board::Point;
use crate::expr::{Expr, Names, Scope, Var, VarSet};
use crate::recipe::moves::constants;
use crate::recipe::team::{self, Pieces};
use crate::recipe::{Kind, Moves, Recipe};

pub const WAYS_OUT: [(&str, Stuck); 3] = [("stop", Stuck::Stop), ("stop-all", Stuck::StopAll), ("back", Stuck::Back)];
pub const TIES: [(&str, Tie); 2] = [("lowest", Tie::Lowest), ("stop", Tie::Stop)];

const MAX_VISITS: i64 = 1_000_000_000;

pub const VOCABULARY: Vocabulary = Vocabulary {
    run: "walk",
    least_untouched: ["unvisited square", "unvisited square that the rule allows"],
    each_item: "the start and then for each step",
    preposition: "on",
    beginning: |steps| format!("In the first {}", plural(steps, "step")),
};

/// A rule that chooses each step among the candidate squares of its moves.
#[derive(Clone, Debug)]
pub struct WalkRule {
    pub core: RuleCore,
    /// The opening squares, or the start of each walker if they start apart. There is at least one.
    pub start: Vec<Point>,
    pub pieces: Pieces,
    pub rank: Vec<Expr>,
    /// The most times that a square may be visited, or `None` for no limit.
    pub max_visits: Option<u32>,
    pub stuck: Stuck,
    pub tie: Tie,
}

/// What happens when a walker is trapped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stuck {
    /// The trapped walker stops, and the rest of its team continue.
    Stop,
    StopAll,
    /// The trapped walker backtracks along its route.
    Back,
}

/// What happens when the best candidate squares are equally good.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tie {
    Lowest,
    Stop,
}

impl WalkRule {
    pub(super) fn new(mut builder: CoreBuilder) -> Result<Self> {
        let recipe = builder.recipe;
        Kind::Chooser.check_keys(recipe)?;
        let text = recipe.text_or_default("moves");
        let pieces = Pieces::parse(text, builder.scope(VarSet::STEP), Moves::parse, "moves")?;
        let max_visits = recipe.parse_or_default("max-visits", |text| max_visits(text, &builder.names))?;
        builder.names.exits = pieces.exits(builder.names.board, max_visits);
        let (start, formation) = team::start(recipe, &builder.names, max_visits, builder.walkers)?;
        let candidate_variables = pieces.candidate_variables();
        let step_variables = candidate_variables.with(VarSet::from_vars(&[Var::Unvisited]));
        let core = builder.finish(Traits { pieces: text, formation, candidate_variables, step_variables })?;
        let scope = Scope { names: &core.names, vars: candidate_variables, label: Some(&core.label) };
        let mut rank = recipe.parse("rank", |text| scope.compile_list(text, 0..text.len()))?.unwrap_or_default();
        rank.extend(recipe.rank_closures.iter().cloned().map(Expr::Closure));
        let rule = Self { core, start, pieces, rank, max_visits, stuck: stuck(recipe)?, tie: tie(recipe)? };
        if rule.can_tie() {
            return Ok(rule);
        }
        if !rule.rank.is_empty() {
            let advice = "try `nearest` or `innermost`, or leaps such as `box(9)`";
            let pieces = &rule.core.source.pieces;
            let message = format!("`{pieces}` always takes the lowest square, which leaves nothing to rank; {advice}");
            return Err(Error::input(message).in_key("rank"));
        }
        refuse_a_tie(recipe)?;
        Ok(rule)
    }

    /// Returns the expressions that decide each step: those of `where`, of `rank` and of any moves that vary.
    pub fn choosing(&self) -> Vec<&Expr> {
        self.core.filter.iter().chain(&self.rank).chain(self.pieces.expressions()).collect()
    }

    /// Returns whether some piece can offer several candidate squares to rank. It is false if every piece always takes
    /// the lowest legal square, as `lowest` and `rook` do.
    pub fn can_tie(&self) -> bool {
        !self.pieces.iter().all(|piece| matches!(piece, Moves::Lowest | Moves::Lines(_)))
    }

    #[inline]
    pub fn backs_out(&self) -> bool {
        self.stuck == Stuck::Back
    }

    /// Returns whether every piece searches the whole board or whole lines of it, as [`Moves::is_search`] says.
    pub fn is_search(&self) -> bool {
        self.pieces.iter().all(Moves::is_search)
    }

    /// Returns whether the walk can be trapped. A search of an infinite board cannot be, as it gives up instead.
    pub fn can_be_trapped(&self) -> bool {
        !self.is_search() || self.core.board.numbering.is_finite()
    }

    #[cfg(test)]
    pub fn for_test(toml: &str) -> std::sync::Arc<Self> {
        let super::Rule::Walk(rule) = super::Rule::for_test(toml) else { panic!("this is no walk") };
        rule
    }
}

/// Fails if the recipe has `stuck back`, `tie stop` or a rank closure. Each needs a choice among moves, which a rule of
/// this `kind` does not make.
///
/// Returns whether `stuck` is `stop-all`, so that one trapped walker stops its whole team.
pub(super) fn check_asks_for_no_choice(recipe: &Recipe, kind: Kind) -> Result<bool> {
    let stuck = stuck(recipe)?;
    if stuck == Stuck::Back {
        refuse!("⟨stuck back⟩ has no meaning for a turtle or a placement");
    }
    if !recipe.rank_closures.is_empty() {
        refuse!("a rank has no meaning for {}", kind.in_words());
    }
    refuse_a_tie(recipe)?;
    Ok(stuck == Stuck::StopAll)
}

fn refuse_a_tie(recipe: &Recipe) -> Result<()> {
    if tie(recipe)? == Tie::Stop {
        return Err(Error::input("these moves never have two squares to choose between").in_key("tie"));
    }
    Ok(())
}

fn stuck(recipe: &Recipe) -> Result<Stuck> {
    recipe.parse_or_default("stuck", |text| choose(text, "way out", &WAYS_OUT))
}

fn tie(recipe: &Recipe) -> Result<Tie> {
    recipe.parse_or_default("tie", |text| choose(text, "choice", &TIES))
}

pub(super) fn max_visits(text: &str, names: &Names) -> Result<Option<u32>> {
    if text.trim().eq_ignore_ascii_case("any") {
        return Ok(None);
    }
    match constants(text, 0..text.len(), names)?[..] {
        [most @ 1..=MAX_VISITS] => Ok(Some(most as u32)),
        _ => refuse!("{} is not a number from 1 to {}, or `any`", quoted(text), quantity::grouped(MAX_VISITS as u64)),
    }
}
