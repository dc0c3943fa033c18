//! A rule as the user wrote it, for explanations and entries to quote.

use super::Recipe;
use super::files::file_name;
use super::keys::{KEYS, KeyGroup, ValueSyntax};
use crate::base::wording::one_line;
use crate::expr::{Clause, Expr, clauses, list_items};

/// The source text of a rule's keys, for quoting. Most fields are `None` or empty if their key was not given, and have
/// their text on one line.
#[derive(Clone, Debug)]
pub struct RuleSource {
    /// Whether the recipe sets a key that says how the steps are chosen, such as `moves` or `where`. A walk from a file
    /// may come without one.
    pub says_how_to_move: bool,
    pub has_start: bool,
    pub has_closure: bool,
    /// The text of `moves` or `place`, or the default moves if neither was given. It is empty for a filling.
    pub pieces: String,
    pub filter: Option<String>,
    /// The clauses that `&&` joins in `where`. The list is empty if the rule has a closure.
    pub clauses: Vec<Clause>,
    pub rank: Vec<String>,
    pub fill: Option<String>,
    pub turn: Option<String>,
    pub forward: Option<String>,
    pub label: Option<String>,
    pub term: Option<String>,
    pub select: Option<String>,
    pub records: Option<String>,
    pub until: Option<String>,
    pub states: Option<String>,
    pub definitions: Vec<String>,
    /// The name of the label file, without its folder.
    pub label_file: Option<String>,
    /// The name of the data file, without its folder.
    pub data_file: Option<String>,
    /// The text of every key of the rule or its length that can hold expressions, joined with spaces, so that it can be
    /// searched for a name.
    pub expressions: String,
}

impl RuleSource {
    pub fn new(recipe: &Recipe, pieces: &str, filter: Option<&Expr>) -> Self {
        let text = |key| recipe.get(key).map(one_line);
        let list = |key, separator| {
            let items = recipe.get(key).map(|text| list_items(text, separator)).unwrap_or_default();
            items.into_iter().map(one_line).collect()
        };
        let of_the_rule = KEYS.iter().filter(|key| matches!(key.group, KeyGroup::Rule | KeyGroup::Length));
        let with_expressions =
            of_the_rule.filter(|key| matches!(key.syntax, ValueSyntax::Expression | ValueSyntax::WithExpressions));
        let written_filter = if recipe.has_closure() { None } else { recipe.get("where").zip(filter) };
        Self {
            says_how_to_move: KEYS.iter().any(|key| key.says_how_to_move && recipe.get(key.name).is_some()),
            has_start: recipe.get("start").is_some(),
            has_closure: recipe.has_closure(),
            pieces: one_line(pieces),
            filter: text("where"),
            clauses: written_filter.map(|(text, filter)| clauses(text, filter)).unwrap_or_default(),
            rank: list("rank", b','),
            fill: text("fill"),
            turn: text("turn"),
            forward: text("forward"),
            label: text("label"),
            term: text("term"),
            select: text("select"),
            records: text("records"),
            until: text("until"),
            states: text("state"),
            definitions: list("def", b';'),
            label_file: recipe.get("label-file").map(file_name),
            data_file: recipe.get("data").map(file_name),
            expressions: with_expressions.filter_map(|key| recipe.get(key.name)).collect::<Vec<_>>().join(" "),
        }
    }
}
