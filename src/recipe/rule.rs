//! The keys that decide a walk, parsed and checked.

use super::Recipe;
use super::moves::{Moves, constants};
use crate::base::error::{Error, ErrorKind, Result, refuse};
use crate::base::quantity;
use crate::base::wording::{choose, printable, quoted};
use crate::board::{Board, Point, Shape};
use crate::expr::{self, Binary, Expr, Lets, Scope, Var, VarSet, Vars};
use crate::input;
use std::fs::File;
use std::sync::Arc;

/// Over six times the 3 million squares that A330979 searches at its worst in ten million steps.
const SEARCH_LIMIT: u64 = 20_000_000;
const MAX_SEARCH_LIMIT: u64 = 1_000_000_000_000;
const MAX_OFFSET: i64 = 1_000_000_000_000_000_000;
/// The most operations in an expression once each `label` is written out.
const MAX_EXPANDED_SIZE: usize = 20_000;

#[derive(Clone, Debug)]
pub struct Rule {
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
    /// What the user should know about the label file.
    pub notes: Vec<String>,
}

impl Rule {
    pub fn board(recipe: &Recipe) -> Result<Board> {
        let shape = recipe.parsed("board", |text| choose(text, "board", &Shape::NAMES))?;
        let first = recipe.parsed("first", |text| choose(text, "first number", &[("0", 0), ("1", 1)]))?;
        Ok(Board { shape: shape.unwrap_or(Shape::Spiral), first: first.unwrap_or(1) })
    }

    pub fn new(recipe: &Recipe) -> Result<Self> {
        let (board, lets) = (Self::board(recipe)?, &recipe.lets);
        let moves = recipe.parsed("moves", |text| Moves::parse(text, board.shape, lets))?.unwrap_or(Moves::Nearest);
        let mut notes = Vec::new();
        let label = label(recipe, board, &mut notes)?;
        let has_neighbours = matches!(moves, Moves::Leaps(_));
        let vars = Var::NAMES.map(|entry| entry.1).into_iter().filter(|&var| has_neighbours || var != Var::NEIGHBOURS);
        let scope = Scope { lets, vars: VarSet::of(&vars.collect::<Vec<_>>()) };
        let ranks =
            |text: &str| expr::parse_list(text, scope)?.into_iter().map(|key| with_labels(key, &label)).collect();
        let max_visits = recipe.parsed("max-visits", |text| max_visits(text, lets))?.unwrap_or(Some(1));
        let stuck = |text: &str| choose(text, "way out", &[("stop", false), ("back", true)]);
        let search_limit = recipe.parsed("search-limit", |text| quantity::count(text, 100..=MAX_SEARCH_LIMIT))?;
        Ok(Self {
            board,
            start: recipe.parsed("start", |text| start(text, board, lets, max_visits))?.unwrap_or(vec![Point::ORIGIN]),
            moves,
            moves_text: printable(recipe.get("moves").unwrap_or("nearest").trim().chars()),
            filter: recipe.parsed("where", |text| with_labels(expr::parse(text, scope)?, &label))?,
            rank: recipe.parsed("rank", ranks)?.unwrap_or_default(),
            term: recipe.parsed("term", |text| of_one_square(text, lets, &label))?.unwrap_or_else(|| label.clone()),
            label,
            offset: recipe.parsed("offset", offset)?.unwrap_or(1),
            max_visits,
            backs_out: recipe.parsed("stuck", stuck)?.unwrap_or(false),
            search_limit: search_limit.unwrap_or(SEARCH_LIMIT),
            notes,
        })
    }

    /// The parts of `where` that depend on the candidate square alone.
    pub fn square_filter(&self) -> Option<Expr> {
        let parts = self.filter.as_ref()?.conjuncts().into_iter();
        Expr::all(parts.filter(|part| part.uses().is_within(VarSet::SQUARE)).cloned())
    }

    /// The value of an expression of one square.
    pub fn value_at(&self, expr: &Expr, point: Point) -> expr::Value {
        expr.eval(&Vars::at(self.board.number(point), point))
    }

    /// The term for a square that is visited at `step`.
    #[inline]
    pub fn term_at(&self, number: i64, point: Point, step: u64) -> Result<i64> {
        if matches!(self.term, Expr::Var(Var::N)) {
            return Ok(number);
        }
        self.term.eval(&Vars::at(number, point)).map_err(|fault| {
            Error::new(ErrorKind::Rule, format!("{fault} in the term of square {number} at {point}, at step {step}"))
        })
    }
}

/// Parses an expression that may use `n`, `x`, `y` and `label`.
pub fn of_one_square(text: &str, lets: &Lets, label: &Expr) -> Result<Expr> {
    with_labels(expr::parse(text, Scope { lets, vars: VarSet::SQUARE.with(VarSet::of(&[Var::LABEL])) })?, label)
}

fn with_labels(expr: Expr, label: &Expr) -> Result<Expr> {
    let mut size = expr.size();
    let expr = expr.replacing(&mut |part| {
        let names = match part {
            Expr::Var(Var::LABEL) => Var::CANDIDATE,
            Expr::Var(Var::CUR_LABEL) => Var::CURRENT,
            _ => return None,
        };
        size += label.size();
        (size <= MAX_EXPANDED_SIZE).then(|| label.clone().renaming(&Var::CANDIDATE, &names))
    });
    if size > MAX_EXPANDED_SIZE {
        refuse!("with each `label` written out this has {size} operations; the limit is {MAX_EXPANDED_SIZE}");
    }
    Ok(expr)
}

fn label(recipe: &Recipe, board: Board, notes: &mut Vec<String>) -> Result<Expr> {
    if let Some(name) = recipe.get("needs-label-file") {
        refuse!("this walk needs its label file {}; give it with --label-file", quoted(name));
    }
    let read = |path: &str| {
        File::open(path).map_err(Error::unreadable).and_then(input::read_labels).map_err(|error| error.within(path))
    };
    if let Some(labels) = recipe.parsed("label-file", read)? {
        notes.extend(labels.notes);
        if let Some(index) = labels.first_index.filter(|&index| index != board.first) {
            notes.push(format!(
                "The labels follow the board's order, so the label file's index is not the square's number: \
                 index {index} is on square {}.",
                board.first
            ));
        }
        let index = Expr::binary(Binary::Subtract, Expr::Var(Var::N), Expr::Const(board.first));
        return Ok(Expr::Listed(Arc::new(labels.values), Box::new(index)));
    }
    let scope = Scope { lets: &recipe.lets, vars: VarSet::SQUARE };
    Ok(recipe.parsed("label", |text| expr::parse(text, scope))?.unwrap_or(Expr::Var(Var::N)))
}

fn start(text: &str, board: Board, lets: &Lets, max_visits: Option<u32>) -> Result<Vec<Point>> {
    expr::check_length(text)?;
    let items = expr::split_list(text).into_iter();
    let numbers = items.map(|item| opening_square(item, board, lets)).collect::<Result<Vec<i64>>>()?;
    let mut points = Vec::new();
    for (index, &number) in numbers.iter().enumerate() {
        let point = board.point(number).ok_or_else(|| Error::input(board.lacks(number)))?;
        let visits = numbers[..=index].iter().filter(|&&earlier| earlier == number).count();
        if points.last() == Some(&point) {
            refuse!("square {number} follows itself; a step must leave its square");
        }
        if max_visits.is_some_and(|most| visits > most as usize) {
            refuse!("square {number} is visited {visits} times; raise --max-visits to allow that");
        }
        points.push(point);
    }
    Ok(points)
}

/// The number of a square that is given by its number, or as a point `(x,y)`.
fn opening_square(text: &str, board: Board, lets: &Lets) -> Result<i64> {
    let inside = text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let Some(coordinates) = inside.filter(|inside| expr::split_list(inside).len() > 1) else {
        return Ok(constants(text, lets)?[0]);
    };
    let [x, y] = constants(coordinates, lets)?[..] else { refuse!("{} is not a point such as (3,4)", quoted(text)) };
    match (x.try_into(), y.try_into()) {
        (Ok(x), Ok(y)) if board.shape.is_numbered(Point::new(x, y)) => Ok(board.number(Point::new(x, y))),
        _ => refuse!("the {} board has no square at ({x},{y})", board.shape.name()),
    }
}

fn max_visits(text: &str, lets: &Lets) -> Result<Option<u32>> {
    if text.trim().eq_ignore_ascii_case("any") {
        return Ok(None);
    }
    match constants(text, lets)?[..] {
        [most @ 1..=1_000_000_000] => Ok(Some(most as u32)),
        _ => refuse!("{} is not a number from 1 to 1,000,000,000, or `any`", quoted(text)),
    }
}

fn offset(text: &str) -> Result<i64> {
    match quantity::integer(text)? {
        offset if offset.unsigned_abs() <= MAX_OFFSET as u64 => Ok(offset),
        offset => refuse!("{offset} is past the limit of 10^18"),
    }
}
