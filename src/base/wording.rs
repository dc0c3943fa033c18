//! Pieces of messages.

use super::error::{Error, Result};
use super::message::verbatim;
use std::ops::Range;

/// No more of a user's text than this is quoted, or compared with names.
const QUOTED_CHARACTERS: usize = 60;

/// A name that holds what was typed counts as this near to it, if that is at least three letters.
const DISTANCE_OF_A_PART: usize = 2;

/// Returns a user's text for use in a message: shortened, made safe to print, and in backquotes.
pub fn quoted(text: &str) -> String {
    let ellipsis = if text.chars().nth(QUOTED_CHARACTERS).is_some() { "…" } else { "" };
    format!("`{}{ellipsis}`", verbatim(printable(text.chars().take(QUOTED_CHARACTERS))))
}

/// The characters on one line: a control character or a separator of lines becomes a space.
pub fn printable(characters: impl Iterator<Item = char>) -> String {
    let is_unprintable = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    characters.map(|c| if is_unprintable(c) { ' ' } else { c }).collect()
}

/// A user's text, trimmed and made [`printable`].
pub fn one_line(text: &str) -> String {
    printable(text.trim().chars())
}

/// "; did you mean `x`?" for the nearest of `names`, or nothing if none is near.
pub fn suggestion<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let typed: String = typed.to_lowercase().chars().take(QUOTED_CHARACTERS).collect();
    let distance_to = |name: &&str| {
        let name = name.to_lowercase();
        let distance = strsim::damerau_levenshtein(&typed, &name);
        if typed.len() >= 3 && name.contains(&typed) { distance.min(DISTANCE_OF_A_PART) } else { distance }
    };
    let one_slip_in_three = typed.len().div_ceil(3).max(1);
    match names.into_iter().min_by_key(distance_to) {
        Some(name) if distance_to(&name) <= one_slip_in_three => format!("; did you mean `{name}`?"),
        _ => String::new(),
    }
}

/// The value for a name in a table.
pub fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
}

/// The first name for a value in a table, or nothing.
pub fn name_of<T: PartialEq>(table: &[(&'static str, T)], value: &T) -> &'static str {
    table.iter().find(|(_, known)| known == value).map_or("", |&(name, _)| name)
}

pub fn names_in<T>(table: &[(&'static str, T)]) -> Vec<&'static str> {
    table.iter().map(|&(name, _)| name).collect()
}

/// Looks a name up in a table, in any case. `what` is the noun for the message.
pub fn choose<T: Copy>(typed: &str, what: &str, table: &[(&'static str, T)]) -> Result<T> {
    let typed = typed.trim();
    look_up(table, &typed.to_lowercase()).ok_or_else(|| {
        let names = names_in(table);
        let hint = suggestion(typed, names.iter().copied());
        Error::input(format!("unknown {what} {}{hint}", quoted(typed)))
            .with_hint(&format!("the choices are: {}", names.join(", ")))
    })
}

/// An error that shows `source` with carets under the bytes of `span`.
pub fn pointing(message: &str, source: &str, span: Range<usize>) -> Error {
    const CONTEXT: usize = 60;
    let column = source[..span.start].chars().count();
    let width = source[span.clone()].chars().count().clamp(1, CONTEXT);
    let skipped = column.saturating_sub(CONTEXT);
    let line = verbatim(printable(source.chars().skip(skipped).take(2 * CONTEXT)));
    let indent = " ".repeat(column - skipped);
    Error::input(format!("{message}\n    {line}\n    {indent}{}", "^".repeat(width))).with_span(span)
}

/// "1 step", "2 steps".
pub fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "1 step", "1,000 steps".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", super::quantity::grouped(count), if count == 1 { "" } else { "s" })
}

/// "3, 5 and 11".
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// "5 units", or "about 43.8 units".
pub fn length(squared: u64) -> String {
    match squared.isqrt() {
        root if root * root == squared => plural(root, "unit"),
        _ => format!("about {:.1} units", (squared as f64).sqrt()),
    }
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
