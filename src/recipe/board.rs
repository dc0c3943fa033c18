//! The keys of a board: its numbering, its labels, and the squares that a picture of it shows.

use super::{Files, Recipe, WrittenExpr, moves};
use crate::base::error::{Result, refuse};
use crate::base::quantity;
use crate::base::wording::{choose, one_line};
use crate::board::{Board, Bounds, Numbering};
use crate::expr::{Binary, DataFile, Expr, Names, Scope, Var, VarSet};

const DEFAULT_SQUARES: u64 = 40_000;
/// The default number of squares if every square is coloured by a label. Smaller cells would blur into noise.
const DEFAULT_LABELLED_SQUARES: u64 = 10_000;
const MAX_SQUARES: u64 = 1_000_000_000;

/// The settings that choose and label the squares in a picture of a board, which has no walk.
#[derive(Clone)]
pub struct BoardRule {
    pub names: Names,
    pub label: WrittenExpr,
    /// The number of squares to consider, from the lowest number up. It is `u64::MAX` if only `window` limits them.
    pub squares: u64,
    /// The area to show, if one is given. Squares outside it are left out.
    pub window: Option<Bounds>,
    /// The `where` condition, if one is given. Squares that fail it are left out.
    pub filter: Option<WrittenExpr>,
}

impl BoardRule {
    /// The largest area of a `window`, in squares, whose squares are listed directly and sorted by number. A larger
    /// window needs some other limit on the number of squares.
    pub const MAX_WINDOW: u64 = 50_000_000;

    pub fn new(recipe: &Recipe, files: &Files) -> Result<Self> {
        let names = recipe.names(files)?;
        let label = label(recipe, &names, files)?;
        let of_a_square = Scope { names: &names, vars: VarSet::SQUARE, label: Some(&label) };
        let filter = WrittenExpr::parse(recipe, "where", |text| of_a_square.compile_condition(text))?;
        let window = recipe.parse("window", super::picture::window)?;
        let labelled = files.labels.as_ref().map(|labels| labels.values.len() as u64);
        let squares = squares(recipe, names.board, labelled, window)?;
        let label = WrittenExpr { key: "label", expr: label, source: one_line(recipe.get("label").unwrap_or("label")) };
        Ok(Self { names, label, squares, window, filter })
    }
}

impl Recipe {
    pub(crate) fn board(&self) -> Result<Board> {
        Ok(Board {
            numbering: self.parse_or_default("board", Numbering::parse)?,
            first: self.parse_or_default("first", |text| choose(text, "first number", &[("0", 0), ("1", 1)]))?,
        })
    }

    /// Returns the context in which the recipe's expressions are compiled: the board, and the names that `let`, `def`
    /// and `data` define.
    pub(super) fn names(&self, files: &Files) -> Result<Names> {
        let mut names = Names::new(self.board()?, self.lets.clone());
        names.data = files
            .data
            .as_ref()
            .map(|file| DataFile { terms: file.values.clone(), first_index: file.first_index.unwrap_or(1) });
        names.has_pieces = self.get("place").is_some();
        names.piece_reader = self.get("fill").map(|_| moves::attack as _);
        self.parse("def", |text| names.define(text))?;
        Ok(names)
    }
}

pub fn label(recipe: &Recipe, names: &Names, files: &Files) -> Result<Expr> {
    let Some(labels) = &files.labels else {
        let (vars, default) = if recipe.get("fill").is_some() {
            (VarSet::SQUARE.with(VarSet::VALUE), Var::Value)
        } else {
            (VarSet::SQUARE, Var::N)
        };
        let label = recipe.parse("label", |text| Scope { names, vars, label: None }.compile(text))?;
        return Ok(label.unwrap_or(Expr::Var(default)));
    };
    let index = Expr::binary(Binary::Subtract, Expr::Var(Var::N), Expr::Const(names.board.first));
    Ok(Expr::Listed(labels.values.clone(), index.into()))
}

fn squares(recipe: &Recipe, board: Board, labelled: Option<u64>, window: Option<Bounds>) -> Result<u64> {
    let asked = recipe.parse("squares", |text| quantity::count(text, 1..=MAX_SQUARES))?;
    if let (Some(asked), Some(labelled)) = (asked, labelled)
        && asked > labelled
    {
        refuse!("⟨squares⟩: the label file has only {labelled} of the {asked} labels");
    }
    let all = board.numbering.all_squares().map(Bounds::area);
    let default = match window {
        None if recipe.get("label").is_some() && recipe.get("where").is_none() => DEFAULT_LABELLED_SQUARES,
        None => DEFAULT_SQUARES,
        Some(window) if window.area() <= BoardRule::MAX_WINDOW => u64::MAX,
        Some(_) if asked.or(labelled).or(all).is_some() => 0,
        Some(_) => refuse!(
            "⟨window⟩ holds more than the limit of {} squares; choose a smaller one, or give ⟨squares⟩",
            quantity::grouped(BoardRule::MAX_WINDOW)
        ),
    };
    Ok(asked.or(labelled).or(all).unwrap_or(default).min(all.unwrap_or(u64::MAX)))
}
