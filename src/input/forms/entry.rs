//! An OEIS entry: in its internal format, as JSON, or pasted from its web page.

use crate::base::error::{Error, Result, refuse};
use crate::base::host::Host;
use crate::input::column::Sheet;
use crate::input::layout::comma_run;
use crate::input::{a_number, line_at, list};
use serde_json::Value;

/// The start of the row of links that follows the terms on an entry's web page.
const LINKS_AFTER_TERMS: &str = "(list;";

/// The most OEIS entries that are looked for in a file that is not JSON. Two are enough to reject the file, and each
/// costs a search of the text.
const ENTRIES_COUNTED: usize = 4;

/// The way in which an OEIS entry was saved.
#[derive(Clone, Copy)]
pub enum EntryStyle {
    Internal,
    Json,
    Pasted,
}

struct SavedEntry {
    id: Option<String>,
    terms: String,
    /// The number of the line on which the terms begin.
    line: u64,
    offset: Option<i64>,
}

pub fn style(opening: &str) -> Option<EntryStyle> {
    let has_key = |key: &str| opening.contains(&format!("\"{key}\""));
    let is_json = opening.trim_start().starts_with(['[', '{']);
    let is_search = has_key("greeting") && has_key("results");
    let holds_terms =
        opening.split("\"data\"").nth(1).is_some_and(|rest| rest.trim_start_matches([':', ' ']).starts_with('"'));
    if is_json && (is_search || has_key("number") && holds_terms) {
        Some(EntryStyle::Json)
    } else if fields(opening, "%S ").next().is_some() {
        Some(EntryStyle::Internal)
    } else {
        pasted(opening).first().map(|_| EntryStyle::Pasted)
    }
}

/// Returns the A-number of the saved OEIS entry whose text starts with `opening`, or `None` if the text is not an entry
/// or shows no number.
pub fn a_number_of_entry(opening: &str) -> Option<String> {
    match style(opening)? {
        EntryStyle::Internal => fields(opening, "%S ").next()?.id.map(String::from),
        EntryStyle::Json => {
            let (_, after_key) = opening.split_once("\"number\"")?;
            let value = after_key.trim_start_matches([':', ' ']);
            let number: u32 = value.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
            Some(format!("A{number:06}"))
        }
        EntryStyle::Pasted => {
            // The entry's own number comes first, and its name may cite others.
            let (heading, _) = opening.split_once(LINKS_AFTER_TERMS)?;
            a_number::all_in(heading).next()
        }
    }
}

pub fn read(text: &str, style: EntryStyle, host: &dyn Host) -> Result<Sheet> {
    let entries = match style {
        EntryStyle::Internal => internal(text),
        EntryStyle::Json => json(text)?,
        EntryStyle::Pasted => pasted(text),
    };
    let [entry] = &entries[..] else {
        refuse!("it holds {} entries of the OEIS, and must hold just one", spelt_out(entries.len()));
    };
    let sheet = list::read(entry.terms.as_bytes(), entry.line, None, host)?;
    Ok(Sheet { offset: entry.offset, id: entry.id.clone(), ..sheet })
}

fn spelt_out(count: usize) -> &'static str {
    ["no", "one", "two", "three"].get(count).copied().unwrap_or("several")
}

/// Parses the first number of an OFFSET field, which is the index of the first term.
fn first_index(offset: &str) -> Option<i64> {
    offset.split(',').next()?.trim().parse().ok()
}

/// A field of the OEIS internal format, such as `%S`, whose content is numbers.
struct Field<'a> {
    position: usize,
    id: Option<&'a str>,
    content: &'a str,
}

/// Returns the numeric fields of `text` that have this `tag`. Line ends may have been lost, so a field also ends at the
/// next `%`.
fn fields<'a>(text: &'a str, tag: &'a str) -> impl Iterator<Item = Field<'a>> {
    text.match_indices(tag).filter_map(|(position, tag)| {
        let rest = text[position + tag.len()..].split(['%', '\n']).next()?.trim();
        let (id, content) = match rest.split_once(char::is_whitespace) {
            Some((id, content)) if id.starts_with('A') => (Some(id), content.trim_start()),
            _ => (None, rest),
        };
        content.starts_with(|c: char| c.is_ascii_digit() || c == '-').then_some(Field { position, id, content })
    })
}

fn internal(text: &str) -> Vec<SavedEntry> {
    let content = |tag| fields(text, tag).next().map_or("", |field| field.content);
    let entry = |first: Field| SavedEntry {
        id: first.id.map(String::from),
        terms: [first.content, content("%T "), content("%U ")].join(" "),
        line: line_at(text, first.position),
        offset: first_index(content("%O ")),
    };
    fields(text, "%S ").take(ENTRIES_COUNTED).map(entry).collect()
}

fn json(text: &str) -> Result<Vec<SavedEntry>> {
    let document: Value =
        serde_json::from_str(text).map_err(|error| Error::input(format!("this entry is not sound JSON: {error}")))?;
    let results = match document.get("results").unwrap_or(&document) {
        Value::Array(results) => results,
        one => std::slice::from_ref(one),
    };
    let entry = |result: &Value| {
        let offset = &result["offset"];
        Some(SavedEntry {
            id: result["number"].as_u64().map(|number| format!("A{number:06}")),
            terms: result["data"].as_str()?.into(),
            line: line_at(text, text.find("\"data\"").unwrap_or(0)),
            offset: offset.as_str().map_or(offset.as_i64(), first_index),
        })
    };
    Ok(results.iter().filter_map(entry).collect())
}

fn pasted(text: &str) -> Vec<SavedEntry> {
    let entry = |(end, _): (usize, &str)| {
        let start = comma_run(text[..end].trim_end())?;
        Some(SavedEntry {
            id: None,
            terms: text[start..end].into(),
            line: line_at(text, start),
            offset: text[end..].split_once("OFFSET").and_then(|(_, offset)| first_index(offset)),
        })
    };
    text.match_indices(LINKS_AFTER_TERMS).take(ENTRIES_COUNTED).filter_map(entry).collect()
}
