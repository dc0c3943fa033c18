//! A recipe as the page holds it: each key with its text.

use serde_json::{Map, Value};
use walkplot::Recipe;

pub fn values_of(recipe: &Recipe) -> Map<String, Value> {
    // The file's text has `let` and `terms` as they were given.
    let table: toml::Table = recipe.to_toml().parse().unwrap_or_default();
    let stored = Recipe::keys().iter().filter_map(|key| Some((key.name, table.get(key.name)?)));
    stored.map(|(name, value)| (name.into(), text_of(value).into())).collect()
}

fn text_of(value: &toml::Value) -> String {
    match value {
        toml::Value::String(text) => text.clone(),
        toml::Value::Array(items) => Vec::from_iter(items.iter().map(text_of)).join("\n"),
        toml::Value::Table(names) => {
            Vec::from_iter(names.iter().map(|(name, value)| format!("{name}={value}"))).join(",")
        }
        other => other.to_string(),
    }
}
