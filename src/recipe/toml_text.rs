//! Recipes as TOML.

use super::keys::{self, KEYS, Key, Repeat, ValueSyntax};
use super::merge::SettingOrigin;
use super::{Recipe, catalogue, migration};
use crate::base::error::{Error, Result, refuse};
use crate::base::message::verbatim;
use crate::base::wording::{printable, quoted};
use std::collections::BTreeMap;

use toml::{Spanned, Table, Value};

/// The current version of the recipe format. Recipes of every earlier version must stay readable.
const FORMAT: i64 = 2;

impl Recipe {
    /// Parses the text of a recipe file, in the current format or an earlier one.
    ///
    /// # Errors
    ///
    /// Fails if the text is empty or is not TOML, if its format is too new, or if its keys are unknown or conflict.
    /// Most bad values are reported later, by [`Recipe::check`] or before the walk starts.
    pub fn from_toml(text: &str) -> Result<Self> {
        let mut table = parse(text).map_err(|error| not_toml(text, &error))?;
        if table.is_empty() {
            refuse!("it holds no recipe⟦; `walkplot show A346429` prints one to start from⟧");
        }
        match table.remove("format") {
            None | Some(Value::Integer(FORMAT)) => {}
            Some(Value::Integer(1)) => migration::from_format_1(&mut table),
            Some(other) => {
                refuse!(
                    "this walkplot reads recipes up to format {FORMAT}, not {}; try a newer walkplot",
                    verbatim(other)
                )
            }
        }
        migration::complete_a336830(&mut table);
        let mut recipe = from_table(&table)?;
        catalogue::mark_own_look(&mut recipe);
        catalogue::drop_outdated_credit(&mut recipe);
        Ok(recipe)
    }

    /// Returns the recipe as TOML, with every value unchanged, including paths.
    pub(crate) fn toml(&self) -> String {
        let lines = KEYS.iter().filter_map(|key| Some(format!("{} = {}\n", key.name, self.toml_value(key)?)));
        format!("format = {FORMAT}\n{}", lines.collect::<String>())
    }

    fn toml_value(&self, key: &Key) -> Option<Value> {
        if key.name == "let" {
            let names = self.lets.iter().map(|(name, &value)| (name.clone(), value.into()));
            return (!self.lets.is_empty()).then(|| Value::Table(names.collect()));
        }
        let text = self.get(key.name)?;
        if key.repeat == Repeat::Listed(keys::LINE_BREAK) {
            return Some(text.lines().collect::<Vec<_>>().into());
        }
        let is_always_text = matches!(key.syntax, ValueSyntax::Prose | ValueSyntax::Path(_) | ValueSyntax::FileName);
        if is_always_text {
            return Some(text.into());
        }
        Some(match (text.parse::<i64>(), text.parse::<bool>()) {
            (Ok(number), _) if number.to_string() == text => number.into(),
            (_, Ok(switch)) => switch.into(),
            _ => text.into(),
        })
    }
}

/// Parses TOML, but keeps each top-level decimal as the text that was written, since `10.000` may mean ten thousand.
fn parse(text: &str) -> std::result::Result<Table, toml::de::Error> {
    let values: BTreeMap<String, Spanned<Value>> = toml::from_str(text)?;
    let as_written = |value: Spanned<Value>| match value.get_ref() {
        Value::Float(_) => text[value.span()].replace('_', "").into(),
        _ => value.into_inner(),
    };
    Ok(values.into_iter().map(|(name, value)| (name, as_written(value))).collect())
}

fn not_toml(text: &str, error: &toml::de::Error) -> Error {
    let start = error.span().map_or(0, |span| span.start).min(text.len());
    let lines_before = text.as_bytes()[..start].iter().filter(|&&byte| byte == b'\n').count();
    let line = text.lines().nth(lines_before).unwrap_or_default();
    let hint = if line.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
        "to draw a file of squares, use ⟨from⟩"
    } else {
        "write `key = \"value\"`, or `key = 'value'` where it holds a `\\`"
    };
    let cause = printable(error.message().chars());
    Error::input(format!("line {}: {} is not TOML ({cause}); {hint}", lines_before + 1, quoted(line)))
}

pub fn from_table(table: &Table) -> Result<Recipe> {
    let mut settings = Vec::new();
    for (name, value) in table {
        let key = keys::find(name)?;
        let separator = match key.repeat {
            Repeat::EachDefines if key.name != "let" => "; ",
            Repeat::Listed(separator) => separator,
            _ => ",",
        };
        match value {
            Value::Table(names) if key.name == "let" && names.is_empty() => {}
            Value::Array(items) => settings.push((key, items.iter().map(as_text).collect::<Vec<_>>().join(separator))),
            _ => settings.push((key, as_text(value))),
        }
    }
    let mut recipe = Recipe::new();
    recipe.store_all(&settings, SettingOrigin::Stored)?;
    Ok(recipe)
}

/// Converts a TOML value to the text that would be typed after its flag.
pub fn as_text(value: &Value) -> String {
    let items: Vec<String> = match value {
        Value::String(text) => return text.clone(),
        Value::Array(items) => items.iter().map(as_text).collect(),
        Value::Table(names) => names.iter().map(|(name, value)| format!("{name}={}", as_text(value))).collect(),
        other => return other.to_string(),
    };
    items.join(",")
}
