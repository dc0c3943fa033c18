//! The published walks, which are recipes like any other.

use super::{Recipe, toml_text};
use crate::base::error::Error;
use crate::base::wording::{quoted, suggestion};
use std::sync::LazyLock;
use toml::{Table, Value};

/// A finite walk this short runs to its end unless told otherwise; any other makes `SAMPLE_STEPS`, or its own.
const WHOLE_WALK_STEPS: u64 = 5_000_000;
const SAMPLE_STEPS: u64 = 5000;

pub struct Entry {
    id: String,
    recipe: Recipe,
    pub aliases: Vec<String>,
    pub trapped_after: Option<u64>,
    sample_steps: u64,
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let table: Table = include_str!("catalogue.toml").parse().expect("the catalogue is TOML");
    table.into_iter().map(|(id, keys)| Entry::new(id, keys).expect("each entry is a recipe")).collect()
});

impl Entry {
    fn new(id: String, keys: Value) -> Option<Self> {
        let Value::Table(mut keys) = keys else { return None };
        let aliases = keys.remove("aliases").map_or(Ok(Vec::new()), Value::try_into).ok()?;
        let trapped_after = keys.remove("trapped-after").map(Value::try_into).transpose().ok()?;
        let sample_steps = keys.remove("usual-steps").map_or(Ok(SAMPLE_STEPS), Value::try_into).ok()?;
        keys.insert("id".into(), id.clone().into());
        Some(Self { id, recipe: toml_text::from_table(&keys).ok()?, aliases, trapped_after, sample_steps })
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.id).chain(&self.aliases).map(String::as_str)
    }

    pub fn usual_steps(&self) -> u64 {
        self.trapped_after.filter(|&steps| steps <= WHOLE_WALK_STEPS).unwrap_or(self.sample_steps)
    }
}

pub fn recipes() -> Vec<Recipe> {
    ENTRIES.iter().map(|entry| entry.recipe.clone()).collect()
}

pub fn find(name: &str) -> Option<Recipe> {
    let entry = ENTRIES.iter().find(|entry| entry.names().any(|known| known.eq_ignore_ascii_case(name.trim())))?;
    Some(entry.recipe.clone())
}

/// The entry with this recipe's A-number and its very rule.
pub fn entry_for(recipe: &Recipe) -> Option<&'static Entry> {
    let id = recipe.get("id").filter(|_| !recipe.has_closure())?;
    ENTRIES.iter().find(|entry| entry.id == id && entry.recipe.rule_values() == recipe.rule_values())
}

pub fn unknown(name: &str) -> Error {
    let hint = suggestion(name, ENTRIES.iter().flat_map(Entry::names));
    let help = "`walkplot list` shows the catalogue, and `walkplot list WORD` searches it";
    Error::input(format!("unknown walk {}{hint}\n  {help}", quoted(name)))
}
