//! The keys that decide a walk, parsed and checked.

use super::moves::{Moves, constants};
use super::team::{self, Team, WalkerKind};
use super::{FILE_KEYS, Kind, Listing, Recipe, catalogue};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result, refuse};
use crate::base::quantity;
use crate::base::wording::{choose, one_line, quoted};
use crate::board::{Board, Numbering, Point};
use crate::expr::{Binary, DataFile, Definition, Expr, LabelList, Names, Scope, Value, Var, VarSet, Vars, split_list};
use crate::track::{Formation, SquareTest, UnvisitedSearch};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

pub const WAYS_OUT: [(&str, Stuck); 3] = [("stop", Stuck::Stop), ("stop-all", Stuck::StopAll), ("back", Stuck::Back)];
pub const TIES: [(&str, Tie); 2] = [("lowest", Tie::Lowest), ("stop", Tie::Stop)];

const SEARCH_LIMITS: RangeInclusive<u64> = 100..=1_000_000_000_000;
const MAX_OFFSET: u64 = 1_000_000_000_000_000_000;
const MAX_VISITS: i64 = 1_000_000_000;

/// Of a picture of a board.
const USUAL_SQUARES: u64 = 40_000;
const MAX_SQUARES: u64 = 1_000_000_000;

/// The search for the smallest unvisited square may pass over this many that fail `where`, besides a few for each step.
const MAX_FAILURES: u64 = 20_000_000;

#[derive(Clone, Debug)]
pub struct Rule {
    pub kind: Kind,
    /// If given, there is no walk: so many squares are gone through in order, less those that fail `where`.
    pub squares_in_order: Option<u64>,
    pub board: Board,
    /// The opening squares: at least one.
    pub start: Vec<Point>,
    pub names: Names,
    pub walker_kind: WalkerKind,
    pub walkers: u16,
    /// The walkers have these in turn: at least one.
    pub pieces: Vec<Moves>,
    /// The moves as the user wrote them.
    pub moves_text: String,
    /// The `where` key.
    pub filter: Option<Expr>,
    pub rank: Vec<Expr>,
    pub label: Expr,
    pub states: Vec<State>,
    pub listing: Listing,
    pub offset: i64,
    /// Those of a graph's terms, if they do not rise by one from the offset.
    pub indices: Option<LabelList>,
    /// `None` allows any number of visits.
    pub max_visits: Option<u32>,
    pub stuck: Stuck,
    pub tie: Tie,
    pub search_limit: u64,
    /// The last step, where it has been published that there is no other.
    pub last_step: Option<u64>,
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

/// What a recipe's files hold.
#[derive(Default)]
pub struct Contents {
    pub labels: Option<LabelList>,
    pub data: Option<DataFile>,
}

impl Rule {
    pub fn board(recipe: &Recipe) -> Result<Board> {
        Ok(Board {
            numbering: recipe.parse_or_default("board", |text| choose(text, "board", &Numbering::NAMES))?,
            first: recipe.parse_or_default("first", |text| choose(text, "first number", &[("0", 0), ("1", 1)]))?,
        })
    }

    pub fn new(recipe: &Recipe, board: Board, Contents { labels, data }: Contents) -> Result<Self> {
        check_needs(recipe)?;
        let kind = Kind::of(recipe)?;
        let labelled_squares = labels.as_ref().map(|labels| labels.len() as u64);
        let squares_in_order = (kind == Kind::Board).then(|| squares(recipe, labelled_squares)).transpose()?;

        let mut names = Names { data, ..Names::new(board, recipe.lets.clone()) };
        recipe.parse("def", |text| names.define(text))?;
        let declared_states = recipe.parse("state", |text| names.declare_states(text))?.unwrap_or_default();
        let walkers = team::walkers(recipe, &names)?;
        names.has_team = walkers > 1;
        let label = label(recipe, &names, labels)?;
        let scope = |vars| Scope { names: &names, vars, label: Some(&label) };

        let Team { walker_kind, pieces, text } = Team::new(recipe, scope(VarSet::STEP))?;
        let of_a_candidate = scope(candidate_variables(kind, &walker_kind, &pieces));
        let of_a_step = scope(of_a_candidate.vars.with(VarSet::of(&[Var::Unvisited])));
        let filter = recipe.parse("where", |text| of_a_candidate.compile_condition(text))?;
        let mut rank =
            recipe.parse("rank", |text| of_a_candidate.compile_list(text, 0..text.len()))?.unwrap_or_default();
        rank.extend(recipe.rank_closures.iter().cloned().map(Expr::Closure));
        let states = declared_states.iter().map(|state| State::new(state, of_a_step)).collect::<Result<_>>();
        let max_visits = match (&walker_kind, recipe.get("max-visits")) {
            (WalkerKind::Turtle { .. }, None) => None,
            _ => recipe.parse_or_default("max-visits", |text| max_visits(text, &names))?,
        };
        let rule = Self {
            kind,
            squares_in_order,
            board,
            start: recipe.parse("start", |text| start(text, &names, max_visits))?.unwrap_or(vec![Point::ORIGIN]),
            walker_kind,
            walkers,
            pieces,
            moves_text: one_line(&text),
            filter: Expr::all(filter.into_iter().chain(recipe.filter_closures.iter().cloned().map(Expr::Closure))),
            rank,
            states: states.map_err(|error| error.in_key("state"))?,
            listing: Listing::new(recipe, if kind == Kind::Board { of_a_candidate } else { of_a_step })?,
            offset: recipe.parse_or_default("offset", offset)?,
            indices: None,
            max_visits,
            stuck: recipe.parse_or_default("stuck", |text| choose(text, "way out", &WAYS_OUT))?,
            tie: recipe.parse_or_default("tie", |text| choose(text, "choice", &TIES))?,
            last_step: catalogue::entry_for(recipe).and_then(|entry| entry.last_step),
            search_limit: recipe.parse_or_default("search-limit", |text| quantity::count(text, SEARCH_LIMITS))?,
            label,
            names,
        };
        rule.check_combination()?;
        Ok(rule)
    }

    fn check_combination(&self) -> Result<()> {
        if self.start.len() > 1 && self.formation() != Formation::Solo {
            refuse!("--start: a team or a placement starts on one square");
        }
        if self.backs_out() && !matches!(self.walker_kind, WalkerKind::Choice) {
            refuse!("--stuck back has no meaning for a turtle or a placement");
        }
        if self.is_placement() && !self.rank.is_empty() {
            refuse!("a rank has no meaning for a placement");
        }
        if !self.rank.is_empty() && !self.can_tie() {
            let advice = "try `nearest` or `innermost`, or leaps such as `box(9)`";
            let message =
                format!("`{}` always takes the lowest square, which leaves nothing to rank; {advice}", self.moves_text);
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

    /// Whether it places pieces that attack without end.
    pub fn has_riders(&self) -> bool {
        self.is_placement() && self.pieces.iter().any(|piece| matches!(piece, Moves::Rays(_)))
    }

    pub fn formation(&self) -> Formation {
        match self.walkers {
            walkers if self.is_placement() => Formation::Placement(walkers),
            1 => Formation::Solo,
            walkers => Formation::Team(walkers),
        }
    }

    /// Whether every step looks through the whole board, and so gives up rather than being trapped.
    pub fn is_search(&self) -> bool {
        self.is_placement() || self.pieces.iter().all(Moves::is_search)
    }

    /// All that is evaluated in order to make a step.
    pub fn choosing(&self) -> Vec<&Expr> {
        let mut all: Vec<&Expr> = self.filter.iter().chain(&self.rank).collect();
        all.extend(self.pieces.iter().flat_map(Moves::expressions));
        if let WalkerKind::Turtle { turn, forward } = &self.walker_kind {
            all.extend([turn, forward]);
        }
        all
    }

    /// What a picture's expression about a step may use.
    pub fn step_variables(&self) -> VarSet {
        let counters = VarSet::of(&[Var::Step, Var::Steps]);
        let of_a_walk = candidate_variables(Kind::Walk, &self.walker_kind, &self.pieces)
            .with(VarSet::of(&[Var::Unvisited, Var::Steps]));
        match (self.kind, self.squares_in_order) {
            (Kind::Walk, _) => of_a_walk,
            (Kind::Board, _) => VarSet::SQUARE.with(counters),
            (Kind::Graph, None) => VarSet::GRAPH.with(of_a_walk),
            (Kind::Graph, Some(_)) => VarSet::GRAPH.with(counters),
        }
    }

    /// As it is before the first step.
    pub fn unvisited_search(&self) -> UnvisitedSearch {
        if self.squares_in_order.is_some() {
            return UnvisitedSearch::none(self.board);
        }
        let test = |expr: Expr| Arc::new(Condition { cost: expr.cost(), has_loop: expr.has_loop(), expr }) as _;
        UnvisitedSearch::new(self.board, self.square_filter().map(test), self.unvisited_limit())
    }

    pub fn unvisited_limit(&self) -> u64 {
        self.search_limit.min(MAX_FAILURES)
    }

    /// The parts of `where` that depend on the candidate square alone.
    pub fn square_filter(&self) -> Option<Expr> {
        let parts = self.filter.as_ref()?.conjuncts().into_iter();
        Expr::all(parts.filter(|part| part.uses().is_within(VarSet::SQUARE)).cloned())
    }

    /// That of the term which a step of a graph lists.
    #[inline]
    pub fn index_at(&self, step: u64) -> i64 {
        self.indices.as_ref().and_then(|indices| indices[step as usize]).unwrap_or(self.offset + step as i64)
    }

    /// The value of an expression of one square.
    pub fn value_at(&self, expr: &Expr, point: Point) -> Value {
        expr.eval(&Vars::at(self.board.number_of(point), point))
    }

    #[cfg(test)]
    pub fn for_test(toml: &str) -> std::sync::Arc<Self> {
        let recipe = Recipe::from_toml(toml).unwrap();
        Self::new(&recipe, Self::board(&recipe).unwrap(), Contents::default()).unwrap().into()
    }
}

/// One that depends on the square alone.
struct Condition {
    expr: Expr,
    cost: u64,
    has_loop: bool,
}

impl SquareTest for Condition {
    fn passes(&self, number: i64, point: Point, budget: &Budget) -> bool {
        let mut vars = Vars::at(number, point);
        if self.has_loop {
            vars.budget = budget.remainder();
        }
        let passes = self.expr.holds(&vars);
        budget.spend(self.cost + vars.budget.spent());
        passes
    }

    fn cost(&self) -> u64 {
        self.cost
    }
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
fn candidate_variables(kind: Kind, walker_kind: &WalkerKind, pieces: &[Moves]) -> VarSet {
    let has_neighbours = pieces.iter().all(|piece| piece.fixed_leaps().is_some());
    let of_a_walk = VarSet::CHOOSING.with(if has_neighbours { VarSet::of(&[Var::Neighbours]) } else { VarSet::NONE });
    match walker_kind {
        _ if kind == Kind::Board => VarSet::SQUARE,
        WalkerKind::Choice | WalkerKind::Turtle { .. } => of_a_walk,
        WalkerKind::Placement(_) => of_a_walk.without(VarSet::CROSSES),
    }
}

fn label(recipe: &Recipe, names: &Names, labels: Option<LabelList>) -> Result<Expr> {
    match labels {
        Some(labels) => Ok(listed_label(labels, names.board)),
        None => {
            recipe.parse_or_default("label", |text| Scope { names, vars: VarSet::SQUARE, label: None }.compile(text))
        }
    }
}

/// The labels are in the board's order.
pub fn listed_label(labels: LabelList, board: Board) -> Expr {
    Expr::Listed(labels, Box::new(Expr::binary(Binary::Subtract, Expr::Var(Var::N), Expr::Const(board.first))))
}

fn squares(recipe: &Recipe, labelled: Option<u64>) -> Result<u64> {
    let asked = recipe.parse("squares", |text| quantity::count(text, 1..=MAX_SQUARES))?;
    if let Some((asked, labelled)) = asked.zip(labelled).filter(|(asked, labelled)| asked > labelled) {
        refuse!("--squares: the label file has only {labelled} of the {asked} labels");
    }
    Ok(asked.or(labelled).unwrap_or(USUAL_SQUARES))
}

/// A stored recipe names what it could not hold.
fn check_needs(recipe: &Recipe) -> Result<()> {
    for file in FILE_KEYS {
        if let Some(name) = recipe.get(file.stand_in) {
            refuse!("this walk needs its {} {}; give it with --{}", file.noun, quoted(name), file.key);
        }
    }
    if recipe.get("needs-closure").is_some() && !recipe.has_closure() {
        refuse!(
            "part of this walk's rule was a Rust closure, which cannot be stored; only its own program can walk it"
        );
    }
    Ok(())
}

fn start(text: &str, names: &Names, max_visits: Option<u32>) -> Result<Vec<Point>> {
    let mut points: Vec<Point> = Vec::new();
    for item in split_list(text, 0..text.len(), b',') {
        let point = opening_square(text, item, names)?;
        let number = names.board.number_of(point);
        if points.last() == Some(&point) {
            refuse!("square {number} follows itself; a step must leave its square");
        }
        points.push(point);
        let visits = points.iter().filter(|&&visited| visited == point).count();
        if max_visits.is_some_and(|most| visits > most as usize) {
            refuse!("square {number} is visited {visits} times; raise --max-visits to allow that");
        }
    }
    Ok(points)
}

/// A square that is given by its number, or as a point `(x,y)`.
fn opening_square(text: &str, item: Range<usize>, names: &Names) -> Result<Point> {
    let board = names.board;
    let inside = match (text[item.clone()].find('('), text[item.clone()].rfind(')')) {
        (Some(open), Some(close)) if open < close && text[item.clone()].trim().len() == close + 1 - open => {
            item.start + open + 1..item.start + close
        }
        _ => item.clone(),
    };
    let is_point = split_list(text, inside.clone(), b',').len() > 1;
    match constants(text, if is_point { inside } else { item.clone() }, names)?[..] {
        [number] => board.point(number).ok_or_else(|| Error::input(board.lacks(number))),
        [x, y] => match board.square_at(x, y) {
            Some(point) => Ok(point),
            None => refuse!("the {} board has no square at ({x},{y})", board.numbering.name()),
        },
        _ => refuse!("{} is not a point such as (3,4)", quoted(&text[item])),
    }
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

fn offset(text: &str) -> Result<i64> {
    match quantity::integer(text)? {
        offset if offset.unsigned_abs() <= MAX_OFFSET => Ok(offset),
        offset => refuse!("{offset} is past the limit of 10^18"),
    }
}
