//! Reads lines that a program printed from one template: `Step 3: (1, 1)`, `a[3] = 3`, `3) 3`.

use super::column::{Column, Meter, Sheet};
use super::names::{Role, role};
use super::table::{MAX_ROW_BYTES, uncommented};
use super::unreadable;
use crate::base::error::{Result, refuse};
use crate::base::progress::Progress;
use crate::base::wording::quoted;
use std::io::{BufRead, Read};

/// The text around the numbers of a line, without its spaces.
#[derive(PartialEq)]
pub struct Template(Vec<String>);

impl Template {
    /// The template of the first of `rows`, if most share it and it is more than a list's punctuation.
    pub fn of(rows: &[&str]) -> Option<Self> {
        let (template, numbers) = split(rows[0]);
        let is_json = template.0[0].starts_with(['{', '[', '"']);
        let is_worded = template.0.iter().any(|text| text.contains(|c: char| c.is_alphabetic() || "&:".contains(c)));
        let is_numbered = template.0[0].is_empty() && template.0.get(1).is_some_and(|text| text.starts_with(')'));
        if is_json || !(is_worded || is_numbered) || !(1..=5).contains(&numbers.len()) {
            return None;
        }
        let alike = rows.iter().filter(|row| split(row).0 == template).count();
        (alike >= 2 && 2 * alike > rows.len()).then_some(template)
    }

    pub fn read(&self, mut source: impl BufRead, first_line: u64, progress: &dyn Progress) -> Result<Sheet> {
        let mut columns: Vec<Column> =
            self.0[..self.0.len() - 1].iter().map(|text| Column::named(name(text))).collect();
        let (mut bytes, mut footer, mut meter) = (Vec::new(), None, Meter::new(progress));
        for line in first_line.. {
            bytes.clear();
            match source.by_ref().take(MAX_ROW_BYTES as u64).read_until(b'\n', &mut bytes).map_err(unreadable)? {
                0 => break,
                MAX_ROW_BYTES => refuse!("line {line}: the row passes the limit of {MAX_ROW_BYTES} bytes"),
                _ => meter.tick()?,
            }
            let text = String::from_utf8_lossy(&bytes);
            let text = uncommented(&text).trim();
            let (template, numbers) = split(text);
            if template == *self {
                if let Some((line, text)) = footer {
                    refuse!("line {line}: {text} is not like the lines around it; begin a comment with `#`");
                }
                columns.iter_mut().zip(numbers).for_each(|(column, number)| column.push_text(number, line));
            } else if text.contains(char::is_alphanumeric) {
                footer.get_or_insert_with(|| (line, quoted(text)));
            }
        }
        Ok(Sheet { columns, offset: None, notes: footer.map(super::table::footer_note).into_iter().collect() })
    }
}

/// The word just before a number, if it surely names it. In `a(3)` or `number 3` it does not.
fn name(before: &str) -> Option<String> {
    let word = before.trim_end_matches([':', '=']).rsplit(|c: char| !c.is_alphabetic()).next()?;
    matches!(role(word)?, Role::X | Role::Y | Role::Square | Role::Index).then(|| word.into())
}

/// Digits that go on from a word, as in `A316667`, are text.
fn split(line: &str) -> (Template, Vec<&str>) {
    let (mut texts, mut numbers, mut rest, mut in_word) = (vec![String::new()], Vec::new(), line, false);
    while let Some(first) = rest.chars().next() {
        let sign = if "+-−–".contains(first) { first.len_utf8() } else { 0 };
        let digits = |text: &str| text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
        let mut length = sign + digits(&rest[sign..]);
        if length == sign || in_word && sign == 0 {
            in_word = first.is_alphanumeric();
            texts.last_mut().into_iter().for_each(|text| text.extend((!first.is_whitespace()).then_some(first)));
            rest = &rest[first.len_utf8()..];
            continue;
        }
        for mark in [".", "e+", "E+", "e-", "e"] {
            let more = rest[length..].strip_prefix(mark).map_or(0, digits);
            length += if more > 0 { mark.len() + more } else { 0 };
        }
        numbers.push(&rest[..length]);
        texts.push(String::new());
        (rest, in_word) = (&rest[length..], false);
    }
    (Template(texts), numbers)
}
