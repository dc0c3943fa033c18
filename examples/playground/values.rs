//! Converts a recipe to the form that the page edits: a map from each key to the text of its field.

use serde_json::{Map, Value};
use walkplot::Recipe;

pub fn values_of(recipe: &Recipe) -> Map<String, Value> {
    // The keys are read from the TOML form, which keeps `let` and `terms` as the user gave them.
    let table: toml::Table = recipe.to_toml().parse().expect("a recipe writes valid TOML");
    let stored = Recipe::keys().iter().filter_map(|key| Some((key.name, table.get(key.name)?)));
    stored.map(|(name, value)| (name.into(), text_of(value).into())).collect()
}

fn text_of(value: &toml::Value) -> String {
    match value {
        toml::Value::String(text) => text.clone(),
        toml::Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join("\n"),
        toml::Value::Table(names) => {
            names.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(",")
        }
        other => other.to_string(),
    }
}
