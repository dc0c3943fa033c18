//! Brings a recipe of an earlier format up to date, so that it gives the walk that it always gave.

use super::catalogue;
use super::keys::{self, ValueSyntax};
use super::toml_text::{as_text, from_table};
use crate::base::quantity;
use crate::expr::{list_items, with_chains_grouped};
use toml::{Table, Value};

/// The moves that never leave two candidates to rank.
const UNRANKED_MOVES: [&str; 4] = ["lowest", "rook", "bishop", "queen"];

/// The A-numbers of the catalogued walks that had no end in recipe format 1, each with the key that now ends the walk.
const ENDINGS: [(&str, &str); 2] = [("A307448", "tie"), ("A342948", "stuck")];

/// Converts a recipe of format 1 to the current format.
///
/// Format 1 read `a<b<c` as `(a<b)<c` and `3.000` as 3. It ignored a `rank` that could decide nothing, and the `term`,
/// `offset`, `steps` and `terms` of a board. It also lacked the keys in [`ENDINGS`].
pub fn from_format_1(table: &mut Table) {
    for (name, value) in table.iter_mut() {
        match keys::find(name).map(|key| key.syntax) {
            Ok(ValueSyntax::WholeNumbers) => rewrite(value, without_decimal_points),
            Ok(ValueSyntax::Expression | ValueSyntax::WithExpressions) => rewrite(value, with_chains_grouped),
            _ => {}
        }
    }
    let moves = table.get("moves").map(as_text).unwrap_or_default().to_lowercase();
    if list_items(&moves, b';').iter().all(|piece| UNRANKED_MOVES.contains(piece)) {
        table.remove("rank");
    }
    if table.get("kind").is_some_and(|kind| as_text(kind).trim().eq_ignore_ascii_case("board")) {
        table.retain(|key, _| !["term", "offset", "steps", "terms"].contains(&key));
    }
    add_ending(table);
}

/// Adds the catalogue's `max-visits` and `where` to a recipe of A336830 that walkplot 2.0.0 stored without them, so
/// that the recipe keeps its A-number. Any other recipe is left unchanged.
///
/// Those keys make a difference only where the stored rule would be trapped.
pub fn complete_a336830(table: &mut Table) {
    const ID: &str = "A336830";
    const KEYS_OF_THE_LAST_CASE: [&str; 2] = ["max-visits", "where"];
    if table.get("id").and_then(Value::as_str) != Some(ID) {
        return;
    }
    let Some(published) = catalogue::find(ID) else { return };
    let mut completed = table.clone();
    for key in KEYS_OF_THE_LAST_CASE {
        if completed.insert(key.into(), published.text_or_default(key).into()).is_some() {
            return;
        }
    }
    if from_table(&completed).is_ok_and(|recipe| catalogue::entry_for(&recipe).is_some()) {
        *table = completed;
    }
}

fn rewrite(value: &mut Value, change: fn(&str) -> String) {
    match value {
        Value::String(text) => *text = change(text),
        Value::Array(items) => items.iter_mut().for_each(|item| rewrite(item, change)),
        Value::Table(items) => items.iter_mut().for_each(|(_, item)| rewrite(item, change)),
        _ => {}
    }
}

fn without_decimal_points(text: &str) -> String {
    let mut text = text.to_owned();
    while let Some(number) = quantity::ambiguous_number(&text)
        && let Ok(whole) = quantity::integer(number)
    {
        text = text.replacen(number, &whole.to_string(), 1);
    }
    text
}

/// Adds the key that now ends the walk, if `table` has the A-number and the rule of a walk in [`ENDINGS`]. A recipe
/// that goes past the end is left unchanged, and so no longer counts as that sequence. The result serves only for early
/// returns.
fn add_ending(table: &mut Table) -> Option<()> {
    let id = table.get("id")?.as_str()?;
    let (_, key) = ENDINGS.into_iter().find(|(ended, _)| *ended == id)?;
    let published = catalogue::find(id)?;
    let last_step = catalogue::entry_for(&published)?.last_step?;
    let terms_per_step = list_items(published.text_or_default("term"), b',').len() as u64;
    let is_within =
        |key: &str, most: u64| table.get(key).is_none_or(|count| quantity::count(&as_text(count), 0..=most).is_ok());
    let has_the_rule = published
        .rule_values()
        .into_iter()
        .all(|(name, value)| table.get(name).map(as_text).as_deref() == Some(value) || name == key);
    if has_the_rule && is_within("steps", last_step) && is_within("terms", (last_step + 1) * terms_per_step) {
        table.entry(key).or_insert(published.get(key)?.into());
    }
    Some(())
}
