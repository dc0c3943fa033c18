//! Pieces of messages.

use super::error::{Error, Result};
use std::ops::Range;

/// A user's text, shortened and made safe to print, in backquotes.
pub fn quoted(text: &str) -> String {
    let ellipsis = if text.chars().nth(60).is_some() { "…" } else { "" };
    format!("`{}{ellipsis}`", printable(text.chars().take(60)))
}

/// The characters on one line: a control character becomes a space.
pub fn printable(characters: impl Iterator<Item = char>) -> String {
    characters.map(|c| if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c }).collect()
}

/// "; did you mean `x`?" for the nearest of `names`, or nothing if none is near.
pub fn suggestion<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let typed: String = typed.to_lowercase().chars().take(60).collect();
    names
        .into_iter()
        .map(|name| {
            let lower = name.to_lowercase();
            let distance = strsim::damerau_levenshtein(&typed, &lower);
            let part = typed.len() >= 3 && lower.contains(&typed);
            (if part { distance.min(2) } else { distance }, name)
        })
        .min_by_key(|&(distance, _)| distance)
        .filter(|&(distance, _)| distance <= typed.len().div_ceil(3).max(1))
        .map_or_else(String::new, |(_, name)| format!("; did you mean `{name}`?"))
}

/// Looks a name up in a table, in any case. `what` is the noun for the message.
pub fn choose<T: Copy>(typed: &str, what: &str, table: &[(&'static str, T)]) -> Result<T> {
    let typed = typed.trim();
    let names = || table.iter().map(|&(name, _)| name);
    table.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed)).map(|&(_, value)| value).ok_or_else(|| {
        let choices = names().collect::<Vec<_>>().join(", ");
        let hint = suggestion(typed, names());
        Error::input(format!("unknown {what} {}{hint}\n  the choices are: {choices}", quoted(typed)))
    })
}

/// An error that shows `source` with carets under the bytes of `span`.
pub fn pointing(message: &str, source: &str, span: Range<usize>) -> Error {
    const CONTEXT: usize = 60;
    let column = source[..span.start].chars().count();
    let width = source[span].chars().count().clamp(1, CONTEXT);
    let skipped = column.saturating_sub(CONTEXT);
    let line = printable(source.chars().skip(skipped).take(2 * CONTEXT));
    Error::input(format!("{message}\n    {line}\n    {}{}", " ".repeat(column - skipped), "^".repeat(width)))
}

/// "1 step", "2 steps".
pub fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "third", "21st".
pub fn ordinal(place: u64) -> String {
    let suffix = match (place, place % 10, place % 100) {
        (1..=5, ..) => return ["first", "second", "third", "fourth", "fifth"][place as usize - 1].into(),
        (.., 11..=13) => "th",
        (_, 1, _) => "st",
        (_, 2, _) => "nd",
        (_, 3, _) => "rd",
        _ => "th",
    };
    format!("{place}{suffix}")
}

/// "4 px a square", or "2.5 squares a px".
pub fn density(scale: f64) -> String {
    let rounded = |value: f64| (value * 100.0).round() / 100.0;
    if scale < 1.0 {
        format!("{} squares a px", rounded(1.0 / scale))
    } else {
        format!("{} px a square", rounded(scale))
    }
}

/// Text that stays text in SVG and HTML, in an element or in a quoted attribute.
pub fn escape_markup(text: &str) -> String {
    ESCAPES.iter().fold(text.to_owned(), |text, (plain, entity)| text.replace(plain, entity))
}

/// Undoes [`escape_markup`].
pub fn unescape_markup(text: &str) -> String {
    ESCAPES.iter().rev().fold(text.to_owned(), |text, (plain, entity)| text.replace(entity, plain))
}

const ESCAPES: [(&str, &str); 5] = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")];
