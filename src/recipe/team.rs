//! The walkers of a rule: how many there are, their pieces, and where they start.

use super::moves::{Moves, constants};
use super::{Recipe, start};
use crate::base::error::{Result, refuse};
use crate::base::wording::quoted;
use crate::board::{Board, Point};
use crate::expr::{Exits, Expr, Function, Names, Scope, Var, VarSet, list_items};
use crate::track::{Formation, MAX_WALKERS};
use std::ops::{Deref, Range};

/// One or more pieces, which are dealt out to the walkers in turn.
#[derive(Clone, Debug)]
pub struct Pieces(Vec<Moves>);

impl Deref for Pieces {
    type Target = [Moves];

    fn deref(&self) -> &[Moves] {
        &self.0
    }
}

impl Pieces {
    pub fn single(piece: Moves) -> Self {
        Self(vec![piece])
    }

    /// Parses the `text` of `key`, with `parse_one` for each piece.
    pub(super) fn parse(
        text: &str,
        scope: Scope,
        parse_one: fn(&str, Range<usize>, Scope) -> Result<Moves>,
        key: &'static str,
    ) -> Result<Self> {
        Moves::parse_list(text, scope, parse_one).map(Self).map_err(|error| error.in_key(key))
    }

    /// Returns the index of the piece of a 1-based `walker`.
    #[inline]
    pub fn index_of(&self, walker: u16) -> usize {
        if self.len() == 1 { 0 } else { usize::from(walker.max(1) - 1) % self.len() }
    }

    /// Returns the piece of a 1-based `walker`.
    #[inline]
    pub fn for_walker(&self, walker: u16) -> &Moves {
        &self[self.index_of(walker)]
    }

    /// Returns the expressions of the moves that vary from step to step.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.iter().flat_map(Moves::expressions)
    }

    /// Returns the variables that an expression may read about a candidate square. `neighbours` needs fixed leaps.
    pub(super) fn candidate_variables(&self) -> VarSet {
        let has_neighbours = self.iter().all(|piece| piece.fixed_leaps().is_some());
        VarSet::CHOOSING.with(if has_neighbours { VarSet::from_vars(&[Var::Neighbours]) } else { VarSet::NONE })
    }

    /// Returns the expression for the variable `exits`, which counts the open squares one leap from a square. Returns
    /// `None` unless every piece has fixed leaps.
    pub(super) fn exits(&self, board: Board, max_visits: Option<u32>) -> Option<Expr> {
        let leaps = self.iter().map(|piece| piece.fixed_leaps().map(Vec::from)).collect::<Option<_>>()?;
        let walker = if self.len() > 1 { Expr::Var(Var::Walker) } else { Expr::Const(1) };
        Some(Function::Exits(Exits { board, leaps, max_visits }).call([Expr::Var(Var::X), Expr::Var(Var::Y), walker]))
    }
}

pub fn piece_count(recipe: &Recipe) -> usize {
    recipe.get("place").or(recipe.get("moves")).map_or(1, |text| list_items(text, b';').len())
}

pub fn start_count(recipe: &Recipe) -> usize {
    recipe.get("start").map_or(1, |text| list_items(text, b';').len())
}

/// Parses the number of walkers from the key `walkers`. The default is the number of pieces or of starts, whichever is
/// greater. Fails if there are fewer walkers than either.
pub fn walkers(recipe: &Recipe, names: &Names) -> Result<u16> {
    let pieces = piece_count(recipe);
    let starts = start_count(recipe);
    let parse = |text: &str| match constants(text, 0..text.len(), names)?[..] {
        [walkers] if (1..=MAX_WALKERS.into()).contains(&walkers) => Ok(walkers as usize),
        _ => refuse!("{} is not a number from 1 to the limit of {MAX_WALKERS}", quoted(text)),
    };
    let walkers = recipe.parse("walkers", parse)?.unwrap_or(pieces.max(starts).min(MAX_WALKERS.into()));
    if walkers < pieces {
        refuse!("there are {pieces} pieces, but ⟨walkers⟩ is {walkers}");
    }
    if walkers < starts {
        refuse!("there are {starts} starts, but ⟨walkers⟩ is {walkers}");
    }
    Ok(walkers as u16)
}

/// Parses the key `start` into the starting squares, by default the origin. Also returns whether there is one walker, a
/// team that shares a start, or a team that starts apart.
pub fn start(recipe: &Recipe, names: &Names, max_visits: Option<u32>, walkers: u16) -> Result<(Vec<Point>, Formation)> {
    let squares = recipe.parse("start", |text| start::squares(text, names, max_visits, walkers))?;
    let squares = squares.unwrap_or(vec![Point::ORIGIN]);
    let formation = if walkers == 1 {
        Formation::Chain
    } else if start_count(recipe) > 1 {
        Formation::TeamApart(walkers)
    } else if squares.len() == 1 {
        Formation::Team(walkers)
    } else {
        refuse!("⟨start⟩: a team starts on one square, or with `;` between them on one each, as in `1; 25`")
    };
    Ok((squares, formation))
}
