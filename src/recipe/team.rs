//! How a rule goes from one step to the next: by choosing a square, as a turtle, by placing pieces or by filling.

use super::moves::{Moves, constants};
use super::{Kind, Recipe};
use crate::base::error::{Error, Result, refuse};
use crate::base::wording::{choose, quoted};
use crate::expr::{Expr, Names, Scope, VarSet, list_items};
use crate::track::MAX_WALKERS;

pub const AVOIDANCES: [(&str, Avoid); 3] =
    [("rivals", Avoid::Rivals), ("all", Avoid::All), ("previous", Avoid::Previous)];

#[derive(Clone, Debug)]
pub enum WalkerKind {
    Choice,
    Turtle { turn: Expr, forward: Expr },
    Placement(Avoid),
    Filling(Filling),
}

#[derive(Clone, Debug)]
pub struct Filling {
    /// The first value to try on a square.
    pub least: Expr,
    /// The values of the first squares.
    pub opening: Vec<i64>,
}

/// Whose pieces must not attack the square that a walker takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Avoid {
    Rivals,
    All,
    Previous,
}

impl Avoid {
    /// Whether the pieces of `attacker` keep `walker` off a square. Both are counted from 0.
    pub fn counts(self, attacker: usize, walker: usize, walkers: usize) -> bool {
        match self {
            Self::All => true,
            Self::Rivals => walker != attacker,
            Self::Previous => walker == (attacker + 1) % walkers,
        }
    }
}

/// Who moves, and with which pieces.
pub struct Team {
    pub walker_kind: WalkerKind,
    /// They are dealt out in turn.
    pub pieces: Vec<Moves>,
    /// The pieces as the user wrote them.
    pub text: String,
}

pub fn piece_count(recipe: &Recipe) -> usize {
    recipe.get("place").or(recipe.get("moves")).map_or(1, |text| list_items(text, b';').len())
}

pub fn start_count(recipe: &Recipe) -> usize {
    recipe.get("start").map_or(1, |text| list_items(text, b';').len())
}

/// Without the key, there is one for each piece or start.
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

impl Team {
    /// `scope` has what is known before a step is chosen.
    pub fn new(recipe: &Recipe, scope: Scope) -> Result<Self> {
        if recipe.get("fill").is_some() {
            return Self::of_a_filling(recipe, scope);
        }
        if let Some(text) = recipe.get("place") {
            return Self::of_a_placement(recipe, text, scope);
        }
        if recipe.get("avoid").is_some() {
            refuse!("⟨avoid⟩ has no meaning without ⟨place⟩");
        }
        if recipe.get("turn").or(recipe.get("forward")).is_some() {
            return Self::of_turtles(recipe, scope);
        }
        Kind::Chooser.check_keys(recipe)?;
        let text = recipe.text_or_default("moves");
        let pieces = Moves::parse_list(text, scope, Moves::parse).map_err(|error| error.in_key("moves"))?;
        Ok(Self { walker_kind: WalkerKind::Choice, pieces, text: text.into() })
    }

    /// It takes the squares as `lowest` would.
    fn of_a_filling(recipe: &Recipe, scope: Scope) -> Result<Self> {
        Kind::Filling.check_keys(recipe)?;
        let least = recipe.parse_or_default("fill", |text| Scope { vars: VarSet::UNFILLED, ..scope }.compile(text))?;
        let opening = recipe.parse("start", |text| constants(text, 0..text.len(), scope.names))?.unwrap_or_default();
        Ok(Self {
            walker_kind: WalkerKind::Filling(Filling { least, opening }),
            pieces: vec![Moves::Lowest],
            text: String::new(),
        })
    }

    fn of_turtles(recipe: &Recipe, scope: Scope) -> Result<Self> {
        Kind::Turtle.check_keys(recipe)?;
        let text = recipe.get("moves").unwrap_or("wazir");
        let pieces = Moves::parse_list(text, scope, Moves::parse).map_err(|error| error.in_key("moves"))?;
        if !pieces.iter().all(|piece| matches!(piece, Moves::Leaps(leaps) if !leaps.is_empty())) {
            return Err(
                Error::input("a turtle turns through fixed leaps, such as those of `wazir` or `king`").in_key("moves")
            );
        }
        let turn = recipe.parse_or_default("turn", |text| scope.compile(text))?;
        let forward = recipe.parse_or_default("forward", |text| scope.compile(text))?;
        Ok(Self { walker_kind: WalkerKind::Turtle { turn, forward }, pieces, text: text.into() })
    }

    fn of_a_placement(recipe: &Recipe, text: &str, scope: Scope) -> Result<Self> {
        Kind::Placement.check_keys(recipe)?;
        let of_constants = Scope { vars: VarSet::NONE, ..scope };
        let pieces =
            Moves::parse_list(text, of_constants, Moves::parse_placed).map_err(|error| error.in_key("place"))?;
        let usual = if scope.names.has_team { Avoid::Rivals } else { Avoid::All };
        let avoid = recipe.parse("avoid", |text| choose(text, "choice", &AVOIDANCES))?.unwrap_or(usual);
        Ok(Self { walker_kind: WalkerKind::Placement(avoid), pieces, text: text.into() })
    }
}
