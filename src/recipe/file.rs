//! Recipes as TOML.

use super::keys::{self, Group};
use super::{Recipe, embedded};
use crate::base::error::{Error, Result, refuse};
use crate::base::wording::{printable, quoted};
use crate::input::text;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use toml::{Table, Value};

/// The version of the recipe format. A later one must go on reading every earlier one.
const FORMAT: i64 = 1;

/// No recipe is longer, and in a picture it lies within this many bytes of the start.
const MAX_BYTES: u64 = 1 << 20;

/// Where a recipe is going, which decides how it refers to a label file.
#[derive(Clone, Copy)]
pub enum Destination<'a> {
    /// A file in this folder: by a relative path.
    Folder(&'a Path),
    /// Something that will be handed to others: by name only.
    Shared,
}

pub fn read(path: &Path) -> Result<Recipe> {
    let attempt = || {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| Error::input(format!("cannot be read: {error}")))?;
        let text = match embedded::extract(&bytes)? {
            Some(text) => text,
            None if bytes.len() as u64 > MAX_BYTES => {
                refuse!("a recipe is at most {MAX_BYTES} bytes long; to draw a file of squares, use --from")
            }
            None => text::read_all(text::stream(&bytes[..])?)?,
        };
        parse(&text, path.parent().unwrap_or(Path::new("")))
    };
    let recipe = attempt().map_err(|error| error.within(path.display()))?;
    Ok(Recipe { source: Some(path.into()), ..recipe })
}

/// `folder` is where a relative `label-file` is looked for.
pub fn parse(text: &str, folder: &Path) -> Result<Recipe> {
    let mut table: Table = text.parse().map_err(|error: toml::de::Error| {
        let start = error.span().map_or(0, |span| span.start).min(text.len());
        let line = text.as_bytes()[..start].iter().filter(|&&byte| byte == b'\n').count();
        let content = text.lines().nth(line).unwrap_or_default();
        let hint = match content.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            true => "to draw a file of squares, use --from",
            false => "write `key = \"value\"`, or `key = 'value'` where it holds a `\\`",
        };
        let cause = printable(error.message().chars());
        Error::input(format!("line {}: {} is not TOML ({cause}); {hint}", line + 1, quoted(content)))
    })?;
    if table.is_empty() {
        refuse!("it holds no recipe; `walkplot show A346429` prints one to start from");
    }
    match table.remove("format") {
        None | Some(Value::Integer(FORMAT)) => {}
        Some(other) => refuse!("this walkplot reads recipes of format {FORMAT}, not {other}; try a newer walkplot"),
    }
    if let Some(Value::String(path)) = table.get_mut("label-file") {
        *path = folder.join(&path).to_string_lossy().into_owned();
    }
    from_table(&table)
}

pub fn from_table(table: &Table) -> Result<Recipe> {
    let mut recipe = Recipe::new();
    for (name, value) in table {
        let (key, group) = keys::find(name)?;
        if let Some(rival) = keys::rivals(key).find(|&rival| table.contains_key(rival)) {
            refuse!("`{key}` and `{rival}` cannot both be given");
        }
        if key != "let" || value.as_table().is_none_or(|names| !names.is_empty()) {
            recipe.store(key, group, as_text(value)).map_err(|error| error.within(key))?;
        }
    }
    recipe.inherited = keys::in_group(Group::Credit).filter_map(|key| recipe.values.remove_entry(key)).collect();
    Ok(recipe)
}

/// A value as it would be typed after its flag.
fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(as_text).collect::<Vec<_>>().join(","),
        Value::Table(names) => {
            names.iter().map(|(name, value)| format!("{name}={}", as_text(value))).collect::<Vec<_>>().join(",")
        }
        other => other.to_string(),
    }
}

fn as_value(text: &str, group: Group) -> Value {
    match (text.parse::<i64>(), text.parse::<bool>()) {
        _ if group == Group::Credit => text.into(),
        (Ok(number), _) if number.to_string() == text => number.into(),
        (_, Ok(switch)) => switch.into(),
        _ => text.into(),
    }
}

impl Recipe {
    pub(crate) fn toml_for(&self, destination: Destination) -> String {
        let mut text = format!("format = {FORMAT}\n");
        for (key, group) in keys::all() {
            let (key, value) = match (key, self.get(key), destination) {
                ("let", ..) if !self.lets.is_empty() => {
                    ("let", Value::Table(self.lets.iter().map(|(name, &value)| (name.clone(), value.into())).collect()))
                }
                ("label-file", Some(path), Destination::Shared) => {
                    ("needs-label-file", Path::new(path).file_name().unwrap_or_default().to_string_lossy()[..].into())
                }
                ("label-file", Some(path), Destination::Folder(folder)) => {
                    (key, relative(Path::new(path), folder).to_string_lossy()[..].into())
                }
                (_, Some(value), _) => (key, as_value(value, group)),
                _ => continue,
            };
            text += &format!("{key} = {value}\n");
        }
        text
    }
}

/// The way from `folder` to `path`.
fn relative(path: &Path, folder: &Path) -> PathBuf {
    let (Ok(path), Ok(folder)) = (path.canonicalize(), folder.canonicalize()) else { return path.into() };
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    folder.components().skip(shared).map(|_| Component::ParentDir).chain(path.components().skip(shared)).collect()
}
