//! Reads lines that a program printed from one template: `Step 3: (1, 1)`, `a[3] = 3`, `3) 3`.

use super::column::{Column, Meter, Sheet};
use super::names::{Role, is_same_name, role};
use super::table::{Footer, MAX_ROW_BYTES, uncommented};
use crate::base::error::{Error, Result, refuse};
use crate::base::host::Host;
use crate::base::wording::quoted;
use std::io::{BufRead, Read};

/// The most numbers that a line may have and still be read as printed from a template.
const MAX_NUMBERS: usize = 5;

/// The text around the numbers of a line, without its spaces.
#[derive(PartialEq)]
pub struct Template {
    before_numbers: Vec<String>,
    ending: String,
}

impl Template {
    /// Returns the template of the first of `rows`, if most rows and at least two share it. It must have from 1 to
    /// [`MAX_NUMBERS`] numbers, must not look like JSON, and must be more than a list's punctuation.
    pub fn from_rows(rows: &[&str]) -> Option<Self> {
        let (template, numbers) = split(rows[0]);
        let texts: Vec<&String> = template.before_numbers.iter().chain([&template.ending]).collect();
        let is_json = texts[0].starts_with(['{', '[', '"']);
        let is_worded = texts.iter().any(|text| text.contains(|c: char| c.is_alphabetic() || "&:".contains(c)));
        let is_numbered = texts[0].is_empty() && texts.get(1).is_some_and(|text| text.starts_with(')'));
        if is_json || !(is_worded || is_numbered) || !(1..=MAX_NUMBERS).contains(&numbers.len()) {
            return None;
        }
        let alike = rows.iter().filter(|row| split(row).0 == template).count();
        (alike >= 2 && 2 * alike > rows.len()).then_some(template)
    }

    /// Reads the lines that match the template, into one column for each of its numbers. Other text is skipped at the
    /// end, but is an error between such lines. `chosen` is the name of the column that the user has asked for.
    pub fn read(
        &self,
        mut source: impl BufRead,
        first_line: u64,
        chosen: Option<&str>,
        host: &dyn Host,
    ) -> Result<Sheet> {
        let mut columns: Vec<Column> =
            self.before_numbers.iter().map(|text| Column::named(name(text, chosen))).collect();
        let mut bytes = Vec::new();
        let mut footer = None;
        let mut meter = Meter::new(host);
        for line in first_line.. {
            bytes.clear();
            match source.by_ref().take(MAX_ROW_BYTES as u64).read_until(b'\n', &mut bytes).map_err(Error::unreadable)? {
                0 => break,
                MAX_ROW_BYTES => refuse!("line {line}: the row passes the limit of {MAX_ROW_BYTES} bytes"),
                _ => meter.tick()?,
            }
            let text = String::from_utf8_lossy(&bytes);
            let text = uncommented(&text).trim();
            let (template, numbers) = split(text);
            if template == *self {
                if let Some(Footer { line, quoted }) = footer {
                    refuse!("line {line}: {quoted} is not like the lines around it; begin a comment with `#`");
                }
                for (column, number) in columns.iter_mut().zip(numbers) {
                    column.push_text(number, line);
                }
            } else if text.contains(char::is_alphanumeric) && footer.is_none() {
                footer = Some(Footer { line, quoted: quoted(text) });
            }
        }
        let notes = footer.map(Footer::note).into_iter().collect();
        Ok(Sheet { columns, notes, has_bracketed_pairs: self.is_bracketed_pair(), ..Sheet::default() })
    }

    /// Returns whether a line has just two numbers, in one round or square bracket, as in `at (1, 2)`.
    fn is_bracketed_pair(&self) -> bool {
        let [before, between] = &self.before_numbers[..] else { return false };
        before.ends_with(['(', '[']) && between == ","
    }
}

/// Returns the word that ends the text `before` a number, if it is a recognised column name or the one that the user
/// has `chosen`. The name `n` and names for terms, such as `a` or `number`, are ambiguous here and count only if
/// chosen.
fn name(before: &str, chosen: Option<&str>) -> Option<String> {
    let word = before.trim_end_matches([':', '=']).rsplit(|c: char| !c.is_alphabetic()).next()?;
    if chosen.is_some_and(|chosen| is_same_name(word, chosen)) {
        return Some(word.into());
    }
    (!matches!(role(word)?, Role::Term | Role::N)).then(|| word.into())
}

/// Splits `line` into its template and its numbers. Digits that continue a word, as in `A316667`, are part of the
/// template.
fn split(line: &str) -> (Template, Vec<&str>) {
    let mut template = Template { before_numbers: Vec::new(), ending: String::new() };
    let mut numbers = Vec::new();
    let mut rest = line;
    let mut in_word = false;
    while let Some(first) = rest.chars().next() {
        let length = if in_word && first.is_ascii_digit() { 0 } else { number_length(rest) };
        if length > 0 {
            numbers.push(&rest[..length]);
            template.before_numbers.push(std::mem::take(&mut template.ending));
        } else if !first.is_whitespace() {
            template.ending.push(first);
        }
        in_word = length == 0 && first.is_alphanumeric();
        rest = &rest[length.max(first.len_utf8())..];
    }
    (template, numbers)
}

/// Returns the length in bytes of the number that starts `text`, or 0 if there is none.
fn number_length(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let unsigned = text.strip_prefix(['+', '-', '−', '–']).unwrap_or(text);
    if digits(unsigned) == 0 {
        return 0;
    }
    let mut length = text.len() - unsigned.len() + digits(unsigned);
    for mark in [".", "e+", "E+", "e-", "e"] {
        if let Some(more @ 1..) = text[length..].strip_prefix(mark).map(digits) {
            length += mark.len() + more;
        }
    }
    length
}
