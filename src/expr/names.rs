//! The names that a recipe defines, and those that are built in.

use super::builtins::{BUILTINS, Builtin};
use super::function::DataFile;
use super::token::{is_name, split_list};
use super::{Attack, Expr, syntax};
use super::{Var, VarSet};
use crate::base::error::{Result, refuse};
use crate::base::wording::{look_up, names_in, pointing, quoted};
use crate::board::Board;
use std::collections::BTreeMap;
use std::ops::Range;

/// Of `def`, and of `state`.
const MAX_DEFINITIONS: usize = 100;

/// The names for the label of a square, with that square's variables.
pub const LABELS: [(&str, [Var; 3]); 2] = [("label", Var::CANDIDATE), ("cur_label", Var::CURRENT)];
const OTHER_SPELLINGS: [(&str, Var); 1] = [("neighbors", Var::Neighbours)];
/// These are written as variables, and worked out from others.
pub const DERIVED: [(&str, Derived); 6] = [
    ("direction", Derived::Direction),
    ("cur_visits", Derived::CurrentVisits),
    ("crosses", Derived::Crosses),
    ("exits", Derived::Exits),
    ("holders", Derived::Holders),
    ("when", Derived::When),
];

/// Reads the piece of an `around`, in a part of a text.
pub type PieceReader = fn(&str, Range<usize>, &Names) -> Result<Attack>;

pub type Lets = BTreeMap<String, i64>;

#[derive(Clone, Copy)]
pub enum Derived {
    Direction,
    CurrentVisits,
    Crosses,
    Exits,
    Holders,
    When,
}

/// All that a recipe gives its expressions.
#[derive(Clone, Debug)]
pub struct Names {
    pub board: Board,
    pub lets: Lets,
    pub definitions: Vec<Definition>,
    pub states: Vec<String>,
    pub data: Option<DataFile>,
    /// Whether `walker` can be other than 1.
    pub has_team: bool,
    /// Whether there are pieces, which attack squares.
    pub has_pieces: bool,
    /// What `exits` stands for, if every piece is a leaper.
    pub exits: Option<Expr>,
    /// Present in a filling.
    pub piece_reader: Option<PieceReader>,
}

/// A `def`, or a `state`: `name(parameters) = body`.
#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    /// An abbreviation has none, and no parentheses.
    pub parameters: Option<Vec<String>>,
    /// The whole value of its key.
    pub source: String,
    pub body: Range<usize>,
}

impl Names {
    pub fn new(board: Board, lets: Lets) -> Self {
        Self {
            board,
            lets,
            definitions: Vec::new(),
            states: Vec::new(),
            data: None,
            has_team: false,
            has_pieces: false,
            exits: None,
            piece_reader: None,
        }
    }

    /// Adds the definitions of `def`. Their names are resolved where they are used.
    pub fn define(&mut self, source: &str) -> Result<()> {
        for definition in Definition::parse_list(source, "f(k) = numdiv(k) % 3")? {
            self.check_is_free(&definition.name)?;
            syntax::parse(source, definition.body.clone())?;
            self.definitions.push(definition);
        }
        Ok(())
    }

    /// Adds the names of `state`, and returns their definitions.
    pub fn declare_states(&mut self, source: &str) -> Result<Vec<Definition>> {
        let definitions = Definition::parse_list(source, "total = n, total + n")?;
        for Definition { name, parameters, .. } in &definitions {
            if parameters.is_some() {
                refuse!("the state `{name}` is one value, and takes no parameters");
            }
            self.check_is_free(name)?;
            self.states.push(name.clone());
        }
        Ok(definitions)
    }

    pub fn own(&self) -> impl Iterator<Item = &str> {
        let definitions = self.definitions.iter().map(|definition| &definition.name);
        self.lets.keys().chain(definitions).chain(&self.states).map(String::as_str)
    }

    fn check_is_free(&self, name: &str) -> Result<()> {
        if self.own().any(|known| known == name) {
            refuse!("`{name}` is already a name from ⟨let⟩, ⟨def⟩ or ⟨state⟩; choose another");
        }
        check_own_name(name)
    }
}

impl Definition {
    fn parse_list(source: &str, example: &str) -> Result<Vec<Self>> {
        let items = split_list(source, 0..source.len(), b';').into_iter();
        let items: Vec<_> = items.filter(|item| !source[item.clone()].trim().is_empty()).collect();
        if items.len() > MAX_DEFINITIONS {
            refuse!("there are too many names; the limit is {MAX_DEFINITIONS}");
        }
        let parse = |item: Range<usize>| {
            Self::parse(source, item.clone())
                .ok_or_else(|| pointing(&format!("write it like `{example}`"), source, item))
        };
        items.into_iter().map(parse).collect()
    }

    fn parse(source: &str, item: Range<usize>) -> Option<Self> {
        let (head, _) = source[item.clone()].split_once('=')?;
        let (name, parameters) = match head.split_once('(') {
            None => (head, None),
            Some((name, rest)) => (name, Some(parameters_in(rest.trim_end().strip_suffix(')')?)?)),
        };
        let body = item.start + head.len() + 1..item.end;
        is_plain_name(name.trim()).then(|| Self { name: name.trim().into(), parameters, source: source.into(), body })
    }

    /// That of the text of one definition.
    pub fn name_in(text: &str) -> &str {
        text.split(['(', '=']).next().unwrap_or_default().trim()
    }
}

fn parameters_in(list: &str) -> Option<Vec<String>> {
    let names: Vec<String> = list.split_terminator(',').map(|name| name.trim().into()).collect();
    let is_sound = |(place, name): (usize, &String)| is_plain_name(name) && !names[..place].contains(name);
    names.iter().enumerate().all(is_sound).then_some(names)
}

fn is_plain_name(name: &str) -> bool {
    is_name(name) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// A recipe's own name hides a built-in one. But to hide what says where a square or a walker is would change the
/// meaning of nearly every rule, as `n` for the index of a sweep would.
pub fn check_own_name(name: &str) -> Result<()> {
    if !is_plain_name(name) {
        refuse!("{} is not a name; use letters, digits and `_`, as in `k=3`", quoted(name));
    }
    let is_of_a_square_or_a_move = variable_named(name).is_some_and(|var| VarSet::CLOSURE.has(var));
    if is_of_a_square_or_a_move || look_up(&LABELS, name).is_some() {
        refuse!("`{name}` already has a meaning in the rule language; choose another name");
    }
    Ok(())
}

pub fn function_names() -> Vec<&'static str> {
    let mut names = Vec::from_iter(BUILTINS.iter().map(Builtin::name));
    names.dedup();
    names
}

/// Those of a rule.
pub fn variable_names() -> Vec<&'static str> {
    let of_a_rule = Var::NAMES.into_iter().filter(|&(_, var)| !VarSet::PICTURE.with(VarSet::GRAPH).has(var));
    of_a_rule.map(|(name, _)| name).chain(names_in(&LABELS)).chain(names_in(&DERIVED)).collect()
}

pub fn variable_named(name: &str) -> Option<Var> {
    look_up(&Var::NAMES, name).or(look_up(&OTHER_SPELLINGS, name))
}

pub fn is_variable(name: &str) -> bool {
    variable_named(name).is_some() || look_up(&LABELS, name).is_some() || look_up(&DERIVED, name).is_some()
}
