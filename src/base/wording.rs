//! Helpers for writing messages to the user.

use super::error::{Error, Result};
use super::message::verbatim;
use std::ops::Range;

/// The most characters of a user's text that are quoted in a message, or compared with known names for a suggestion.
const QUOTED_CHARACTERS: usize = 60;

/// The cap on the edit distance that [`suggestion`] gives a name that contains the typed text, so that a part of a name
/// counts as a near miss. It applies only to text of at least three bytes.
const DISTANCE_OF_A_PART: usize = 2;

/// Returns a user's text for use in a message: shortened, made safe to print, and in backquotes.
pub fn quoted(text: &str) -> String {
    let ellipsis = if text.chars().nth(QUOTED_CHARACTERS).is_some() { "…" } else { "" };
    format!("`{}{ellipsis}`", verbatim(printable(text.chars().take(QUOTED_CHARACTERS))))
}

/// Collects `characters` into one line, replacing unprintable ones, such as control characters and line separators,
/// with spaces.
pub fn printable(characters: impl Iterator<Item = char>) -> String {
    let is_unprintable = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    characters.map(|c| if is_unprintable(c) { ' ' } else { c }).collect()
}

/// Returns `text` trimmed, with unprintable characters such as line breaks replaced by spaces.
pub fn one_line(text: &str) -> String {
    printable(text.trim().chars())
}

/// Returns "; did you mean `x`?", where x is the one of `names` most like `typed`, or an empty string if none is close.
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

/// Returns the value that `table` pairs with `name`.
pub fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
}

/// Returns the first name that `table` pairs with `value`, or an empty string if there is none.
pub fn name_of<T: PartialEq>(table: &[(&'static str, T)], value: &T) -> &'static str {
    table.iter().find(|(_, known)| known == value).map_or("", |&(name, _)| name)
}

pub fn names_in<T>(table: &[(&'static str, T)]) -> Vec<&'static str> {
    table.iter().map(|&(name, _)| name).collect()
}

/// Returns the value that `table` pairs with the name `typed`, ignoring case. For an unknown name, the error lists the
/// choices and calls the thing `what`, as in "unknown board".
pub fn choose<T: Copy>(typed: &str, what: &str, table: &[(&'static str, T)]) -> Result<T> {
    let typed = typed.trim();
    look_up(table, &typed.to_lowercase()).ok_or_else(|| {
        let names = names_in(table);
        let hint = suggestion(typed, names.iter().copied());
        Error::input(format!("unknown {what} {}{hint}", quoted(typed)))
            .with_hint(&format!("the choices are: {}", names.join(", ")))
    })
}

/// Returns an input error that shows `message`, and then `source` with carets under the byte range `span`. A long
/// `source` is cut to the part around the start of `span`. The error also records `span`.
pub fn pointing(message: &str, source: &str, span: Range<usize>) -> Error {
    const CONTEXT: usize = 60;
    let column = source[..span.start].chars().count();
    let width = source[span.clone()].chars().count().clamp(1, CONTEXT);
    let skipped = column.saturating_sub(CONTEXT);
    let line = verbatim(printable(source.chars().skip(skipped).take(2 * CONTEXT)));
    let indent = " ".repeat(column - skipped);
    Error::input(format!("{message}\n    {line}\n    {indent}{}", "^".repeat(width))).with_span(span)
}

/// Formats a count with its noun, without thousands separators: "1 step", "1000 steps".
pub fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Formats a count with its noun, with thousands separators: "1 step", "1,000 steps".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", super::quantity::grouped(count), if count == 1 { "" } else { "s" })
}

/// Joins `items` into an English list, such as "3, 5 and 11".
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// Describes the length whose square is `squared`, as in "5 units" or "about 43.8 units".
pub fn length(squared: u64) -> String {
    match squared.isqrt() {
        root if root * root == squared => plural(root, "unit"),
        _ => format!("about {:.1} units", (squared as f64).sqrt()),
    }
}

/// Returns the English ordinal for `number`: a word from "first" to "fifth", and otherwise digits, as in "21st".
pub fn ordinal(number: u64) -> String {
    let suffix = match (number, number % 10, number % 100) {
        (1..=5, ..) => return ["first", "second", "third", "fourth", "fifth"][number as usize - 1].into(),
        (.., 11..=13) => "th",
        (_, 1, _) => "st",
        (_, 2, _) => "nd",
        (_, 3, _) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// Describes a `scale` given in pixels per square, as in "4 px a square" or "2.5 squares a px".
pub fn density(scale: f64) -> String {
    let rounded = |value: f64| (value * 100.0).round() / 100.0;
    if scale < 1.0 {
        format!("{} squares a px", rounded(1.0 / scale))
    } else {
        format!("{} px a square", rounded(scale))
    }
}

/// Escapes `text` for use in SVG or HTML, either as an element's content or in a quoted attribute.
pub fn escape_markup(text: &str) -> String {
    ESCAPES.iter().fold(text.to_owned(), |text, (plain, entity)| text.replace(plain, entity))
}

/// Undoes [`escape_markup`].
pub fn unescape_markup(text: &str) -> String {
    ESCAPES.iter().rev().fold(text.to_owned(), |text, (plain, entity)| text.replace(entity, plain))
}

const ESCAPES: [(&str, &str); 5] = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")];
