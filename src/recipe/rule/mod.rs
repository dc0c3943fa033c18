//! The keys that decide a walk, parsed and checked.

use super::moves::{Moves, constants};
use super::rule_source::RuleSource;
use super::team::{self, Team, WalkerKind};
use super::{Files, Filling, Listing, Recipe, board, catalogue, start};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result, refuse};
use crate::base::quantity;
use crate::base::wording::{choose, quoted};
use crate::board::{Board, Bounds, Point};
use crate::expr::{Definition, Exits, Expr, Function, Names, Scope, Var, VarSet, Vars, split_list};
use crate::track::{Formation, SquareFilter, UnvisitedSearch};
use std::ops::RangeInclusive;
use std::sync::Arc;

pub const WAYS_OUT: [(&str, Stuck); 3] = [("stop", Stuck::Stop), ("stop-all", Stuck::StopAll), ("back", Stuck::Back)];
pub const TIES: [(&str, Tie); 2] = [("lowest", Tie::Lowest), ("stop", Tie::Stop)];

const SEARCH_LIMITS: RangeInclusive<u64> = 100..=1_000_000_000_000;
const MAX_VISITS: i64 = 1_000_000_000;

/// The search for the smallest unvisited square may pass over this many that fail `where`, besides a few for each step.
const MAX_FAILURES: u64 = 20_000_000;

#[derive(Clone, Debug)]
pub struct Rule {
    pub board: Board,
    /// The opening squares: at least one.
    pub start: Vec<Point>,
    /// Whether those are the starts of the walkers, one each.
    pub starts_apart: bool,
    pub names: Names,
    pub walker_kind: WalkerKind,
    pub walkers: u16,
    /// The walkers have these in turn: at least one.
    pub pieces: Vec<Moves>,

    /// The `where` key.
    pub filter: Option<Expr>,
    pub rank: Vec<Expr>,
    pub label: Expr,
    pub states: Vec<State>,
    pub listing: Listing,
    pub offset: i64,
    /// `None` allows any number of visits.
    pub max_visits: Option<u32>,
    pub stuck: Stuck,
    pub tie: Tie,
    pub search_limit: u64,
    /// The last step, where it has been published that there is no other.
    pub last_step: Option<u64>,
    /// How far a catalogued walk goes, unless it is told.
    pub usual_steps: Option<u64>,
    pub source: RuleSource,
}

/// What follows when a walker is trapped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stuck {
    /// It stops, and the rest of its team go on.
    Stop,
    StopAll,
    /// It goes back along its route.
    Back,
}

/// What follows when the best candidates are equally good.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tie {
    Lowest,
    Stop,
}

/// A running value.
#[derive(Clone, Debug)]
pub struct State {
    pub first: Expr,
    pub next: Expr,
}

impl Rule {
    pub fn new(recipe: &Recipe, files: &Files) -> Result<Self> {
        if recipe.get("needs-closure").is_some() && !recipe.has_closure() {
            refuse!(
                "part of this walk's rule was a Rust closure, which cannot be stored; only its own program can walk it"
            );
        }
        let mut names = recipe.names(files)?;
        let declared_states = recipe.parse("state", |text| names.declare_states(text))?.unwrap_or_default();
        let walkers = team::walkers(recipe, &names)?;
        names.has_team = walkers > 1;
        let label = board::label(recipe, &names, files)?;
        let before_a_step = Scope { names: &names, vars: VarSet::STEP, label: Some(&label) };
        let Team { walker_kind, pieces, text } = Team::new(recipe, before_a_step)?;
        let max_visits = match (&walker_kind, recipe.get("max-visits")) {
            (WalkerKind::Turtle { .. }, None) => None,
            _ => recipe.parse_or_default("max-visits", |text| max_visits(text, &names))?,
        };
        names.exits = exits(&pieces, names.board, max_visits);
        let scope = |vars| Scope { names: &names, vars, label: Some(&label) };
        let of_a_candidate = scope(candidate_variables(&walker_kind, &pieces));
        let of_a_step = scope(step_variables(&walker_kind, &pieces));
        let filter = recipe.parse("where", |text| of_a_candidate.compile_condition(text))?;
        let mut rank =
            recipe.parse("rank", |text| of_a_candidate.compile_list(text, 0..text.len()))?.unwrap_or_default();
        rank.extend(recipe.rank_closures.iter().cloned().map(Expr::Closure));
        let states = declared_states.iter().map(|state| State::new(state, of_a_step)).collect::<Result<_>>();
        let start = if recipe.is_a_filling() {
            None
        } else {
            recipe.parse("start", |text| start::squares(text, &names, max_visits, walkers))?
        };
        let published = catalogue::entry_for(recipe);
        let rule = Self {
            board: names.board,
            source: RuleSource::new(recipe, &text, filter.as_ref()),
            start: start.unwrap_or(vec![Point::ORIGIN]),
            starts_apart: team::start_count(recipe) > 1,
            walker_kind,
            walkers,
            pieces,

            filter: Expr::all(filter.into_iter().chain(recipe.filter_closures.iter().cloned().map(Expr::Closure))),
            rank,
            states: states.map_err(|error| error.in_key("state"))?,
            listing: Listing::new(recipe, of_a_step)?,
            offset: recipe.offset()?.unwrap_or(1),
            max_visits,
            stuck: recipe.parse_or_default("stuck", |text| choose(text, "way out", &WAYS_OUT))?,
            tie: recipe.parse_or_default("tie", |text| choose(text, "choice", &TIES))?,
            last_step: published.and_then(|entry| entry.last_step),
            usual_steps: published.map(|entry| entry.usual_steps()),
            search_limit: recipe.parse_or_default("search-limit", |text| quantity::count(text, SEARCH_LIMITS))?,
            label,
            names,
        };
        rule.check_combination()?;
        Ok(rule)
    }

    fn check_combination(&self) -> Result<()> {
        if self.start.len() > 1 && self.is_placement() {
            refuse!("⟨start⟩: a placement starts on one square");
        }
        if self.start.len() > 1 && self.walkers > 1 && !self.starts_apart {
            refuse!("⟨start⟩: a team starts on one square, or with `;` between them on one each, as in `1; 25`");
        }
        if self.backs_out() && !matches!(self.walker_kind, WalkerKind::Choice) {
            refuse!("⟨stuck back⟩ has no meaning for a turtle or a placement");
        }
        if self.filling().is_some() && self.listing.is_inverse && self.least_value().is_none() {
            refuse!("⟨inverse⟩ lists where each value first stands, from that of ⟨fill⟩ on, so that must be a number");
        }
        if self.is_placement() && !self.rank.is_empty() {
            refuse!("a rank has no meaning for a placement");
        }
        if !self.rank.is_empty() && !self.can_tie() {
            let advice = "try `nearest` or `innermost`, or leaps such as `box(9)`";
            let message = format!(
                "`{}` always takes the lowest square, which leaves nothing to rank; {advice}",
                self.source.pieces
            );
            return Err(Error::input(message).in_key("rank"));
        }
        if self.tie == Tie::Stop && !self.can_tie() {
            return Err(Error::input("these moves never have two squares to choose between").in_key("tie"));
        }
        Ok(())
    }

    /// Whether a step can have several candidates that its moves do not tell apart.
    pub fn can_tie(&self) -> bool {
        let takes_the_lowest = |piece: &Moves| matches!(piece, Moves::Lowest | Moves::Lines(_));
        matches!(self.walker_kind, WalkerKind::Choice) && !self.pieces.iter().all(takes_the_lowest)
    }

    #[inline]
    pub fn backs_out(&self) -> bool {
        self.stuck == Stuck::Back
    }

    /// That of a walker, who is counted from 1.
    #[inline]
    pub fn piece_of(&self, walker: u16) -> usize {
        if self.pieces.len() == 1 { 0 } else { usize::from(walker.max(1) - 1) % self.pieces.len() }
    }

    pub fn is_placement(&self) -> bool {
        matches!(self.walker_kind, WalkerKind::Placement(_))
    }

    pub fn filling(&self) -> Option<&Filling> {
        if let WalkerKind::Filling(filling) = &self.walker_kind { Some(filling) } else { None }
    }

    /// That from which a filling tries on every square, if it is always the same.
    pub fn least_value(&self) -> Option<i64> {
        if let Expr::Const(least) = self.filling()?.least { Some(least) } else { None }
    }

    /// Whether it places pieces that attack without end.
    pub fn has_riders(&self) -> bool {
        self.is_placement() && self.pieces.iter().any(|piece| matches!(piece, Moves::Rays(_)))
    }

    pub fn formation(&self) -> Formation {
        match self.walkers {
            _ if self.is_placement() => Formation::Chain,
            1 => Formation::Chain,
            walkers if self.starts_apart => Formation::TeamApart(walkers),
            walkers => Formation::Team(walkers),
        }
    }

    /// Whether every step looks through the whole board.
    pub fn is_search(&self) -> bool {
        self.is_placement() || self.pieces.iter().all(Moves::is_search)
    }

    /// A search of an endless board cannot: it gives up.
    pub fn can_be_trapped(&self) -> bool {
        !self.is_search() || self.board.numbering.is_finite()
    }

    /// How many squares one search may try. On a finite board that is enough for any search to cover it.
    pub fn squares_searched(&self) -> u64 {
        const LEAST_SIDES: u64 = 50;
        let enough_for = |all: Bounds| 4 * (all.width() + all.height()).max(LEAST_SIDES).pow(2);
        self.board.numbering.all_squares().map_or(self.search_limit, enough_for)
    }

    /// All that is evaluated in order to make a step.
    pub fn choosing(&self) -> Vec<&Expr> {
        let mut all: Vec<&Expr> = self.filter.iter().chain(&self.rank).collect();
        all.extend(self.pieces.iter().flat_map(Moves::expressions));
        if let WalkerKind::Turtle { turn, forward } = &self.walker_kind {
            all.extend([turn, forward]);
        }
        all.extend(self.filling().map(|filling| &filling.least));
        all
    }

    /// As it is before the first step.
    pub fn unvisited_search(&self) -> UnvisitedSearch {
        if self.filling().is_some() {
            return UnvisitedSearch::none(self.board);
        }
        let filter = self.square_filter().map(as_a_filter);
        let noun = match (self.is_placement(), &filter) {
            (true, Some(_)) => "empty square that passes the conditions on the square alone",
            (true, None) => "empty square",
            (false, Some(_)) => "unvisited square that the rule allows",
            (false, None) => "unvisited square",
        };
        UnvisitedSearch::new(self.board, filter, self.unvisited_limit(), noun)
    }

    pub fn unvisited_limit(&self) -> u64 {
        self.search_limit.min(MAX_FAILURES)
    }

    /// The parts of `where` that depend on the candidate square alone.
    pub fn square_filter(&self) -> Option<Expr> {
        let parts = self.filter.as_ref()?.conjuncts().into_iter();
        Expr::all(parts.filter(|part| part.uses().is_within(VarSet::SQUARE)).cloned())
    }

    #[cfg(test)]
    pub fn for_test(toml: &str) -> std::sync::Arc<Self> {
        let recipe = Recipe::from_toml(toml).unwrap();
        Self::new(&recipe, &Files::default()).unwrap().into()
    }
}

/// The condition depends on the square alone.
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

/// What `where` and `rank` may ask about a candidate.
fn candidate_variables(walker_kind: &WalkerKind, pieces: &[Moves]) -> VarSet {
    let has_neighbours = pieces.iter().all(|piece| piece.fixed_leaps().is_some());
    let of_a_walk = VarSet::CHOOSING.with(if has_neighbours { VarSet::of(&[Var::Neighbours]) } else { VarSet::NONE });
    match walker_kind {
        WalkerKind::Choice | WalkerKind::Turtle { .. } => of_a_walk,
        WalkerKind::Placement(_) => of_a_walk.without(VarSet::CROSSES),
        WalkerKind::Filling(_) => VarSet::UNFILLED.with(VarSet::VALUE),
    }
}

/// What may be asked about a step that has been made.
pub(super) fn step_variables(walker_kind: &WalkerKind, pieces: &[Moves]) -> VarSet {
    let unvisited =
        if matches!(walker_kind, WalkerKind::Filling(_)) { VarSet::NONE } else { VarSet::of(&[Var::Unvisited]) };
    candidate_variables(walker_kind, pieces).with(unvisited)
}

fn exits(pieces: &[Moves], board: Board, max_visits: Option<u32>) -> Option<Expr> {
    let leaps = pieces.iter().map(|piece| piece.fixed_leaps().map(Vec::from)).collect::<Option<_>>()?;
    let walker = if pieces.len() > 1 { Expr::Var(Var::Walker) } else { Expr::Const(1) };
    Some(Function::Exits(Exits { board, leaps, max_visits }).of([Expr::Var(Var::X), Expr::Var(Var::Y), walker]))
}

fn max_visits(text: &str, names: &Names) -> Result<Option<u32>> {
    if text.trim().eq_ignore_ascii_case("any") {
        return Ok(None);
    }
    match constants(text, 0..text.len(), names)?[..] {
        [most @ 1..=MAX_VISITS] => Ok(Some(most as u32)),
        _ => refuse!("{} is not a number from 1 to {}, or `any`", quoted(text), quantity::grouped(MAX_VISITS as u64)),
    }
}
