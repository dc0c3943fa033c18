//! Reads numbers in a run, as programs print them: `[1, 10, 3]`, `1->10->3`, `[(0, 0), (2, -1)]`, JSON.
//!
//! A number goes to the column of the last key before it, and within a short bracket to the column
//! of its place there. The run may be one line of any length.

use super::column::{Column, MAX_COLUMNS, Meter, Sheet};
use super::scanner::{Scanner, Token};
use crate::base::error::{Result, refuse};
use crate::base::progress::Progress;
use std::io::BufRead;

/// A bracket with more numbers than this is a list, not one row.
const MAX_TUPLE: usize = 5;

#[derive(Default)]
struct Collector {
    /// Each column with its key and its place in a tuple.
    columns: Vec<(Option<String>, Option<usize>, Column)>,
    key: Option<String>,
    /// The numbers since the last opening bracket, while they may still be a tuple.
    tuple: Option<Vec<(String, u64)>>,
    /// The width of the tuples under the current key, once one has closed.
    width: Option<usize>,
    depth: usize,
    /// Dots that are harmless if nothing follows them.
    ellipsis: Option<u64>,
}

impl Collector {
    fn push(&mut self, place: Option<usize>, text: &str, line: u64) -> Result<()> {
        let found = self.columns.iter().position(|column| column.0 == self.key && column.1 == place);
        let index = found.unwrap_or(self.columns.len());
        if found.is_none() {
            if index == MAX_COLUMNS {
                refuse!("line {line}: there are more keys than the limit of {MAX_COLUMNS}");
            }
            self.columns.push((self.key.clone(), place, Column::named(self.key.clone().filter(|_| place.is_none()))));
        }
        if let Some(line) = self.ellipsis.take() {
            self.columns[index].2.push_text("...", line);
        }
        self.columns[index].2.push_text(text, line);
        Ok(())
    }

    /// Stores the held numbers as part of a plain list.
    fn flush(&mut self) -> Result<()> {
        self.tuple.take().into_iter().flatten().try_for_each(|(text, line)| self.push(None, &text, line))
    }

    fn value(&mut self, text: String, line: u64) -> Result<()> {
        match &mut self.tuple {
            Some(tuple) if tuple.len() < MAX_TUPLE => tuple.push((text, line)),
            _ => {
                self.flush()?;
                self.push(None, &text, line)?;
            }
        }
        Ok(())
    }

    fn close(&mut self, line: u64) -> Result<()> {
        self.depth = self.depth.saturating_sub(1);
        let Some(tuple) = self.tuple.take().filter(|tuple| !tuple.is_empty()) else { return Ok(()) };
        let width = *self.width.get_or_insert(tuple.len());
        if tuple.len() != width {
            refuse!("line {line}: a bracket holds {} numbers where those before hold {width}", tuple.len());
        }
        tuple.iter().enumerate().try_for_each(|(place, (text, line))| self.push(Some(place), text, *line))
    }

    /// The columns. A bracket that stood alone was a short list after all, unless it was nested.
    fn finish(self, nested: bool) -> Vec<Column> {
        let mut columns: Vec<Column> = Vec::new();
        let repeated = self
            .columns
            .iter()
            .filter(|(_, place, column)| place.is_some() && !(column.len() == 1 && column.is_sound()));
        let repeated: Vec<Option<String>> = repeated.map(|(key, ..)| key.clone()).collect();
        for (key, place, column) in self.columns {
            let alone = place.is_some() && !repeated.contains(&key) && (!nested || key.is_some());
            match columns.last_mut() {
                Some(list) if alone && place != Some(0) => {
                    column.values().for_each(|value| list.push(value, column.line_of(0)))
                }
                _ => columns.push(if alone { column.renamed(key) } else { column }),
            }
        }
        columns
    }
}

/// Sees whether two separators take turns, as in `0,0 2,-1`, `[0 0; 2 -1]` or `{1: 1, 2: 10}`.
#[derive(Default)]
struct Rhythm {
    words: u64,
    /// Since the last word; 0 for mere space.
    separator: u8,
    /// Between pairs, and within them.
    usual: [Option<u8>; 2],
    broken: bool,
}

impl Rhythm {
    fn hear(&mut self, token: &Token) {
        match token {
            Token::Separator(sign) => self.separator = *sign,
            Token::Word(_) => {
                let separator = std::mem::take(&mut self.separator);
                self.broken |=
                    self.words > 0 && *self.usual[self.words as usize % 2].get_or_insert(separator) != separator;
                self.words += 1;
            }
            _ => {}
        }
    }

    fn pairs_up(&self, list: &Column) -> bool {
        let alternates = !self.broken && self.words >= 4 && self.usual[0] != self.usual[1];
        alternates && self.words.is_multiple_of(2) && list.len() == self.words
    }
}

pub fn read(source: impl BufRead, line: u64, progress: &dyn Progress) -> Result<Sheet> {
    let (mut scanner, mut rhythm) = (Scanner::new(source, line), Rhythm::default());
    let (mut collector, mut meter) = (Collector::default(), Meter::new(progress));
    let (mut after_comma, mut nested) = (false, false);
    while let Some(token) = scanner.next()? {
        meter.tick()?;
        rhythm.hear(&token);
        let (line, is_comma) = (scanner.line, matches!(token, Token::Separator(b',')));
        match token {
            Token::Word(dots) if dots.chars().all(|c| c == '.' || c == '…') && !dots.is_empty() => {
                collector.flush()?;
                collector.ellipsis = Some(line);
            }
            Token::Word(text) => collector.value(text, line)?,
            Token::Key(key) => {
                collector.flush()?;
                (collector.key, collector.width) = (Some(key), None);
            }
            Token::Open => {
                collector.flush()?;
                nested |= collector.depth > 0;
                (collector.tuple, collector.depth) = (Some(Vec::new()), collector.depth + 1);
            }
            Token::Close => collector.close(line)?,
            Token::Separator(b',') if after_comma && collector.depth > 0 => collector.value(String::new(), line)?,
            Token::Separator(_) => {}
        }
        after_comma = is_comma;
    }
    if collector.depth > 0 {
        refuse!("line {}: the text ends inside a bracket, so it seems to be cut short", scanner.line);
    }
    let mut columns = collector.finish(nested);
    match &columns[..] {
        [list] if rhythm.pairs_up(list) => columns = list.unzipped().into(),
        // R begins each line with the place of its first number: `[1] 1 10 3`.
        [places, list] if places.name.is_none() && marks_lines_of(places, list) => drop(columns.remove(0)),
        _ => {}
    }
    Ok(Sheet { columns, ..Sheet::default() })
}

fn marks_lines_of(places: &Column, list: &Column) -> bool {
    let is_first_on_line = |(row, place): (u64, i64)| {
        let first =
            u64::try_from(place).ok().and_then(|place| place.checked_sub(1)).filter(|&first| first < list.len());
        first.is_some_and(|first| list.line_of(first) == places.line_of(row) && (row > 0 || first == 0))
    };
    places.is_sound() && places.len() < list.len() && (0..).zip(places.values()).all(is_first_on_line)
}
