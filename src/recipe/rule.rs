//! The keys that decide a walk, parsed and checked.

use super::moves::{Moves, constants};
use super::{Kind, Recipe};
use crate::base::error::{Error, ErrorKind, Result, refuse};
use crate::base::quantity;
use crate::base::wording::{choose, printable, quoted};
use crate::board::{Board, Numbering, Point};
use crate::expr::{Binary, Expr, LabelList, Lets, Scope, Value, Var, VarSet, Vars, split_list};
use std::ops::{Range, RangeInclusive};

/// For `stuck`: whether the walk backs out of a trap.
pub const WAYS_OUT: [(&str, bool); 2] = [("stop", false), ("back", true)];

const SEARCH_LIMITS: RangeInclusive<u64> = 100..=1_000_000_000_000;
const MAX_OFFSET: u64 = 1_000_000_000_000_000_000;
const MAX_VISITS: i64 = 1_000_000_000;

/// Of a picture of a board.
const USUAL_SQUARES: u64 = 40_000;
const MAX_SQUARES: u64 = 1_000_000_000;

#[derive(Clone, Debug)]
pub struct Rule {
    pub kind: Kind,
    /// If given, there is no walk: so many squares are gone through in order, less those that fail `where`.
    pub squares_in_order: Option<u64>,
    pub board: Board,
    /// The opening squares: at least one.
    pub start: Vec<Point>,
    pub moves: Moves,
    /// The moves as the user wrote them.
    pub moves_text: String,
    /// The `where` key.
    pub filter: Option<Expr>,
    pub rank: Vec<Expr>,
    pub label: Expr,
    pub term: Expr,
    pub offset: i64,
    /// `None` allows any number of visits.
    pub max_visits: Option<u32>,
    pub backs_out: bool,
    pub search_limit: u64,
}

impl Rule {
    pub fn board(recipe: &Recipe) -> Result<Board> {
        Ok(Board {
            numbering: recipe.parse_or_default("board", |text| choose(text, "board", &Numbering::NAMES))?,
            first: recipe.parse_or_default("first", |text| choose(text, "first number", &[("0", 0), ("1", 1)]))?,
        })
    }

    /// `labels` are those of the recipe's label file.
    pub fn new(recipe: &Recipe, board: Board, labels: Option<LabelList>) -> Result<Self> {
        check_needs(recipe)?;
        let kind = Kind::of(recipe)?;
        let labelled_squares = labels.as_ref().map(|labels| labels.len() as u64);
        let squares_in_order = (kind == Kind::Board).then(|| squares(recipe, labelled_squares)).transpose()?;
        let lets = &recipe.lets;
        let moves = recipe.parse_or_default("moves", |text| Moves::parse(text, board.lattice(), lets))?;
        let label = match labels {
            Some(labels) => Expr::Listed(
                labels,
                Box::new(Expr::binary(Binary::Subtract, Expr::Var(Var::N), Expr::Const(board.first))),
            ),
            None => recipe
                .parse_or_default("label", |text| Scope { lets, vars: VarSet::SQUARE, label: None }.compile(text))?,
        };
        let of_a_square = Scope { lets, vars: VarSet::SQUARE, label: Some(&label) };
        let of_a_candidate =
            if kind == Kind::Board { of_a_square } else { Scope { vars: moves.variables(), ..of_a_square } };
        let filter = recipe.parse("where", |text| of_a_candidate.compile(text))?;
        let mut rank =
            recipe.parse("rank", |text| of_a_candidate.compile_list(text, 0..text.len()))?.unwrap_or_default();
        rank.extend(recipe.rank_closures.iter().cloned().map(Expr::Closure));
        let max_visits = recipe.parse_or_default("max-visits", |text| max_visits(text, lets))?;
        Ok(Self {
            kind,
            squares_in_order,
            board,
            start: recipe.parse("start", |text| start(text, board, lets, max_visits))?.unwrap_or(vec![Point::ORIGIN]),
            moves,
            moves_text: printable(recipe.text_or_default("moves").trim().chars()),
            filter: Expr::all(filter.into_iter().chain(recipe.filter_closures.iter().cloned().map(Expr::Closure))),
            rank,
            term: recipe.parse_or_default("term", |text| of_a_square.compile(text))?,
            label,
            offset: recipe.parse_or_default("offset", offset)?,
            max_visits,
            backs_out: recipe.parse_or_default("stuck", |text| choose(text, "way out", &WAYS_OUT))?,
            search_limit: recipe.parse_or_default("search-limit", |text| quantity::count(text, SEARCH_LIMITS))?,
        })
    }

    /// What an expression about a step may use.
    pub fn step_variables(&self) -> VarSet {
        let counters = VarSet::of(&[Var::Step, Var::Steps]);
        let of_a_walk = self.moves.variables().with(VarSet::PICTURE);
        match (self.kind, self.squares_in_order) {
            (Kind::Walk, _) => of_a_walk,
            (Kind::Board, _) => VarSet::SQUARE.with(counters),
            (Kind::Graph, None) => VarSet::GRAPH.with(of_a_walk),
            (Kind::Graph, Some(_)) => VarSet::GRAPH.with(counters),
        }
    }

    /// The parts of `where` that depend on the candidate square alone.
    pub fn square_filter(&self) -> Option<Expr> {
        let parts = self.filter.as_ref()?.conjuncts().into_iter();
        Expr::all(parts.filter(|part| part.uses().is_within(VarSet::SQUARE)).cloned())
    }

    /// The value of an expression of one square.
    pub fn value_at(&self, expr: &Expr, point: Point) -> Value {
        expr.eval(&Vars::at(self.board.number_of(point), point))
    }

    /// The term for a square that is visited at `step`.
    #[inline]
    pub fn term_at(&self, number: i64, point: Point, step: u64) -> Result<i64> {
        if matches!(self.term, Expr::Var(Var::N)) {
            return Ok(number);
        }
        self.term.eval(&Vars::at(number, point)).map_err(|fault| {
            let message = format!("{fault} in the term of square {number} at {point}, at step {step}");
            Error::new(ErrorKind::Rule, message).with_key("term")
        })
    }

    #[cfg(test)]
    pub fn for_test(toml: &str) -> std::sync::Arc<Self> {
        let recipe = Recipe::from_toml(toml).unwrap();
        Self::new(&recipe, Self::board(&recipe).unwrap(), None).unwrap().into()
    }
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
    if let Some(name) = recipe.get("needs-label-file") {
        refuse!("this walk needs its label file {}; give it with --label-file", quoted(name));
    }
    if recipe.get("needs-closure").is_some() && !recipe.has_closure() {
        refuse!(
            "part of this walk's rule was a Rust closure, which cannot be stored; only its own program can walk it"
        );
    }
    Ok(())
}

fn start(text: &str, board: Board, lets: &Lets, max_visits: Option<u32>) -> Result<Vec<Point>> {
    let mut points: Vec<Point> = Vec::new();
    for item in split_list(text, 0..text.len(), b',') {
        let point = opening_square(text, item, board, lets)?;
        let number = board.number_of(point);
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
fn opening_square(text: &str, item: Range<usize>, board: Board, lets: &Lets) -> Result<Point> {
    let inside = match (text[item.clone()].find('('), text[item.clone()].rfind(')')) {
        (Some(open), Some(close)) if open < close && text[item.clone()].trim().len() == close + 1 - open => {
            item.start + open + 1..item.start + close
        }
        _ => item.clone(),
    };
    let is_point = split_list(text, inside.clone(), b',').len() > 1;
    match constants(text, if is_point { inside } else { item.clone() }, lets)?[..] {
        [number] => board.point(number).ok_or_else(|| Error::input(board.lacks(number))),
        [x, y] => match board.square_at(x, y) {
            Some(point) => Ok(point),
            None => refuse!("the {} board has no square at ({x},{y})", board.numbering.name()),
        },
        _ => refuse!("{} is not a point such as (3,4)", quoted(&text[item])),
    }
}

fn max_visits(text: &str, lets: &Lets) -> Result<Option<u32>> {
    if text.trim().eq_ignore_ascii_case("any") {
        return Ok(None);
    }
    match constants(text, 0..text.len(), lets)?[..] {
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
