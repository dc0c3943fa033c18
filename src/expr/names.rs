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

/// The most names that each of the keys `def` and `state` may define.
const MAX_DEFINITIONS: usize = 100;

/// The names that stand for a square's label, each with the variables for that square's number, x and y.
pub const LABELS: [(&str, [Var; 3]); 2] = [("label", Var::CANDIDATE), ("cur_label", Var::CURRENT)];
const OTHER_SPELLINGS: [(&str, Var); 1] = [("neighbors", Var::Neighbours)];
/// The built-in names that are written like variables, but compile to function calls, each with its [`Derived`]
/// variant.
pub const DERIVED: [(&str, Derived); 6] = [
    ("direction", Derived::Direction),
    ("cur_visits", Derived::CurrentVisits),
    ("crosses", Derived::Crosses),
    ("exits", Derived::Exits),
    ("holders", Derived::Holders),
    ("when", Derived::When),
];

/// Parses the piece in `around(PIECE)`, given the source text and the byte range of the argument.
pub type PieceReader = fn(&str, Range<usize>, &Names) -> Result<Attack>;

/// The constants that the key `let` defines, by name.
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

/// The names that a recipe defines for its expressions, and the settings that built-in names depend on.
#[derive(Clone, Debug)]
pub struct Names {
    pub board: Board,
    pub lets: Lets,
    pub definitions: Vec<Definition>,
    pub states: Vec<String>,
    pub data: Option<DataFile>,
    /// Whether the rule has more than one walker. If not, the variable `walker` compiles to the constant 1.
    pub has_team: bool,
    /// Whether the rule places pieces that attack squares.
    pub has_pieces: bool,
    /// The expression that the name `exits` stands for, which counts the open squares one leap away. It is `None`
    /// unless the rule has pieces that all move by fixed sets of leaps.
    pub exits: Option<Expr>,
    /// The parser for the argument of `around`. It is `Some` exactly when the recipe has a `fill` key, so it also shows
    /// whether the rule is a filling.
    pub piece_reader: Option<PieceReader>,
}

/// One definition from the recipe key `def` or `state`, written as `name = body` or `name(parameters) = body`.
#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    /// The names of the parameters, or `None` for a definition that is written without parentheses.
    pub parameters: Option<Vec<String>>,
    /// The whole text of the `def` or `state` key, of which `body` is a byte range.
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

    /// Adds the definitions in `source`, the text of `def`. Names in their bodies are resolved only where they are
    /// used.
    pub fn define(&mut self, source: &str) -> Result<()> {
        for definition in Definition::parse_list(source, "f(k) = numdiv(k) % 3")? {
            self.check_is_free(&definition.name)?;
            syntax::parse(source, definition.body.clone())?;
            self.definitions.push(definition);
        }
        Ok(())
    }

    /// Adds the names in `source`, the text of `state`, and returns their definitions.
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

    /// Returns the name that the text of one definition defines, such as `f` for `f(k) = k + 1`.
    pub fn name_in(text: &str) -> &str {
        text.split(['(', '=']).next().unwrap_or_default().trim()
    }
}

fn parameters_in(list: &str) -> Option<Vec<String>> {
    let names: Vec<String> = list.split_terminator(',').map(|name| name.trim().into()).collect();
    let is_sound = |(index, name): (usize, &String)| is_plain_name(name) && !names[..index].contains(name);
    names.iter().enumerate().all(is_sound).then_some(names)
}

fn is_plain_name(name: &str) -> bool {
    is_name(name) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Fails unless `name` is a valid identifier that a recipe may define.
///
/// A recipe's names may shadow most built-in ones, but not `label`, `cur_label` or the basic variables in
/// [`VarSet::CLOSURE`], such as `n`. Shadowing those would silently change the meaning of nearly every rule.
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
    let mut names: Vec<_> = BUILTINS.iter().map(Builtin::name).collect();
    names.dedup();
    names
}

/// Returns the built-in names that are written like variables, including `label` and the computed ones. Leaves out
/// `steps`, `index` and `term`, which a rule cannot use.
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
