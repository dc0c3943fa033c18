//! The part of a rule that does not depend on its kind.

use crate::base::budget::Budget;
use crate::base::error::{Result, refuse};
use crate::base::quantity;
use crate::board::{Board, Bounds};
use crate::expr::{Definition, Expr, Names, Scope, VarSet, Vars, split_list};
use crate::recipe::rule_source::RuleSource;
use crate::recipe::{Files, Listing, Recipe, board, catalogue, team};
use crate::track::{Formation, SquareFilter, UnvisitedSearch};
use std::ops::RangeInclusive;
use std::sync::Arc;

const SEARCH_LIMITS: RangeInclusive<u64> = 100..=1_000_000_000_000;

/// The most squares that may fail `where` in the search for the smallest unvisited square, besides a few for each step.
/// A lower `search-limit` applies in its place.
const MAX_FAILURES: u64 = 20_000_000;

/// The settings that rules of every kind have, such as the board, `where` and the listing.
#[derive(Clone, Debug)]
pub struct RuleCore {
    pub board: Board,
    pub names: Names,
    pub walkers: u16,
    pub formation: Formation,
    /// The condition that a candidate square, or a filling's candidate value, must pass: the `where` key and any filter
    /// closures.
    pub filter: Option<Expr>,
    pub label: Expr,
    pub states: Vec<State>,
    pub listing: Listing,
    pub offset: i64,
    pub search_limit: u64,
    /// The variables that an expression about a completed step may read.
    pub step_variables: VarSet,
    /// The number of the last step, if the walk is catalogued and is known to end.
    pub last_step: Option<u64>,
    /// The default number of steps, if the walk is catalogued.
    pub usual_steps: Option<u64>,
    pub source: RuleSource,
}

/// A running value from the `state` key: the expression for its first value, and the one that updates it at each step.
#[derive(Clone, Debug)]
pub struct State {
    pub first: Expr,
    pub next: Expr,
}

/// A builder of a [`RuleCore`]. It holds the names, the label and the number of walkers while the keys of one kind of
/// rule are parsed, and [`CoreBuilder::finish`] then parses the remaining common keys.
pub struct CoreBuilder<'a> {
    pub recipe: &'a Recipe,
    pub names: Names,
    pub walkers: u16,
    label: Expr,
    declared_states: Vec<Definition>,
}

/// The properties of one kind of rule that [`CoreBuilder::finish`] needs.
pub struct Traits<'a> {
    /// The text of `moves` or `place`, or the default moves. It is empty for a filling.
    pub pieces: &'a str,
    pub formation: Formation,
    /// The variables that `where` may read about a candidate square.
    pub candidate_variables: VarSet,
    pub step_variables: VarSet,
}

impl<'a> CoreBuilder<'a> {
    pub fn new(recipe: &'a Recipe, files: &Files) -> Result<Self> {
        let mut names = recipe.names(files)?;
        let declared_states = recipe.parse("state", |text| names.declare_states(text))?.unwrap_or_default();
        let walkers = team::walkers(recipe, &names)?;
        names.has_team = walkers > 1;
        let label = board::label(recipe, &names, files)?;
        Ok(Self { recipe, names, walkers, label, declared_states })
    }

    pub fn scope(&self, vars: VarSet) -> Scope<'_> {
        Scope { names: &self.names, vars, label: Some(&self.label) }
    }

    pub fn finish(self, traits: Traits) -> Result<RuleCore> {
        let recipe = self.recipe;
        let filter = recipe.parse("where", |text| self.scope(traits.candidate_variables).compile_condition(text))?;
        let of_a_step = self.scope(traits.step_variables);
        let states: Result<_> = self.declared_states.iter().map(|state| State::new(state, of_a_step)).collect();
        let published = catalogue::entry_for(recipe);
        Ok(RuleCore {
            board: self.names.board,
            walkers: self.walkers,
            formation: traits.formation,
            source: RuleSource::new(recipe, traits.pieces, filter.as_ref()),
            filter: Expr::all(filter.into_iter().chain(recipe.filter_closures.iter().cloned().map(Expr::Closure))),
            states: states.map_err(|error| error.in_key("state"))?,
            listing: Listing::new(recipe, of_a_step)?,
            offset: recipe.offset()?.unwrap_or(1),
            search_limit: recipe.parse_or_default("search-limit", |text| quantity::count(text, SEARCH_LIMITS))?,
            step_variables: traits.step_variables,
            last_step: published.and_then(|entry| entry.last_step),
            usual_steps: published.map(|entry| entry.usual_steps()),
            label: self.label,
            names: self.names,
        })
    }
}

impl RuleCore {
    /// Returns how many squares one search may try: `search_limit` on an infinite board, and on a finite board enough
    /// for any search to cover it.
    pub fn squares_searched(&self) -> u64 {
        const LEAST_SIDES: u64 = 50;
        let enough_for = |all: Bounds| 4 * (all.width() + all.height()).max(LEAST_SIDES).pow(2);
        self.board.numbering.all_squares().map_or(self.search_limit, enough_for)
    }

    /// Returns a new search for the smallest unvisited square that passes [`RuleCore::square_filter`]. Captions call
    /// that square `nouns[0]` if there is no such filter, and `nouns[1]` if there is.
    pub(super) fn unvisited_search(&self, nouns: [&'static str; 2]) -> UnvisitedSearch {
        let filter = self.square_filter().map(as_a_filter);
        let noun = nouns[usize::from(filter.is_some())];
        UnvisitedSearch::new(self.board, filter, self.unvisited_limit(), noun)
    }

    pub fn unvisited_limit(&self) -> u64 {
        self.search_limit.min(MAX_FAILURES)
    }

    /// Returns the conjunction of the `&&` clauses of `where` that depend on the candidate square alone, or `None` if
    /// there are none.
    pub fn square_filter(&self) -> Option<Expr> {
        let parts = self.filter.as_ref()?.conjuncts().into_iter();
        Expr::all(parts.filter(|part| part.uses().is_within(VarSet::SQUARE)).cloned())
    }
}

/// Converts a condition that depends on the square alone into a [`SquareFilter`], which charges the cost of each test
/// to a budget.
fn as_a_filter(condition: Expr) -> SquareFilter {
    let cost = condition.cost();
    let has_loop = condition.has_loop();
    let passes = move |number, point, budget: &Budget| {
        let mut vars = Vars::at(number, point);
        if has_loop {
            vars.budget = budget.remainder();
        }
        let passes = condition.holds(&vars);
        budget.spend(cost + vars.budget.spent());
        passes
    };
    SquareFilter { passes: Arc::new(passes), cost }
}

impl State {
    fn new(Definition { name, source, body, .. }: &Definition, of_a_step: Scope) -> Result<Self> {
        let [first, next] = &split_list(source, body.clone(), b',')[..] else {
            refuse!("a state has its first value and its next, as in `{name} = 0, {name} + n`");
        };
        let at_the_start = Scope { vars: of_a_step.vars.without(VarSet::STATES), ..of_a_step };
        Ok(Self {
            first: at_the_start.compile_list(source, first.clone())?.remove(0),
            next: of_a_step.compile_list(source, next.clone())?.remove(0),
        })
    }
}
