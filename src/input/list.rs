//! Reads lists of numbers as programs print them: `[1, 10, 3]`, `1->10->3`, `[(0, 0), (2, -1)]`, JSON.
//!
//! A number goes to the column of the last key before it. Within a tuple, it goes to the column for its index there.
//! The list may be one line of any length.

use super::InputFormat;
use super::column::{Column, MAX_COLUMNS, Meter, Sheet};
use super::scanner::{ListToken, Scanner};
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use std::io::BufRead;

/// The most numbers in a bracket that is read as a tuple, which is one row. A longer bracket is a list.
const MAX_TUPLE: usize = 5;

struct Word {
    text: String,
    line: u64,
}

/// A bracket that has been opened and not yet closed.
struct Bracket {
    /// The number of brackets that were opened before this one, which identifies it.
    serial: u64,
    /// Whether the bracket holds keys, and so is a record rather than a list.
    is_record: bool,
    is_curly: bool,
}

struct KeyedColumn {
    key: Option<String>,
    index_in_tuple: Option<usize>,
    /// The [`Bracket::serial`] of the innermost list around the column's first number, or `None` if there is no such
    /// list.
    list: Option<u64>,
    column: Column,
}

/// Sorts the numbers of a list into columns, by their keys and their indices in tuples.
#[derive(Default)]
struct Collector {
    columns: Vec<KeyedColumn>,
    key: Option<String>,
    /// The words since the last opening bracket, while they may still be a tuple.
    tuple: Option<Vec<Word>>,
    /// The width of the tuples under the current key, once one has closed.
    width: Option<usize>,
    brackets: Vec<Bracket>,
    brackets_opened: u64,
    has_nesting: bool,
    /// Whether a tuple of two numbers stood in round or square brackets.
    has_bracketed_pair: bool,
    /// The line number of a pending `...`, which is an error only if more numbers follow it.
    ellipsis: Option<u64>,
    /// Whether the user has asked for separate lists to be read as one.
    joins_lists: bool,
}

impl Collector {
    fn push(&mut self, index_in_tuple: Option<usize>, word: &Word) -> Result<()> {
        let list = self.brackets.iter().rfind(|bracket| !bracket.is_record).map(|bracket| bracket.serial);
        let found =
            self.columns.iter().position(|known| known.key == self.key && known.index_in_tuple == index_in_tuple);
        let index = found.unwrap_or(self.columns.len());
        if index == MAX_COLUMNS {
            refuse!("line {}: there are more keys than the limit of {MAX_COLUMNS}", word.line);
        }
        if found.is_none() {
            let column = Column::named(if index_in_tuple.is_none() { self.key.clone() } else { None });
            self.columns.push(KeyedColumn { key: self.key.clone(), index_in_tuple, list, column });
        }
        let keyed = &mut self.columns[index];
        if keyed.list.zip(list).is_some_and(|(before, now)| before != now) && !self.joins_lists {
            refuse!(
                "line {}: a second list begins, as of another walker; keep just one walk, or add `⟨from-format list⟩` \
                 if they are all one run of square numbers",
                word.line
            );
        }
        if let Some(line) = self.ellipsis.take() {
            keyed.column.push_text("...", line);
        }
        keyed.column.push_text(&word.text, word.line);
        Ok(())
    }

    /// Stores the words of the pending tuple as items of a plain list.
    fn flush(&mut self) -> Result<()> {
        self.tuple.take().into_iter().flatten().try_for_each(|word| self.push(None, &word))
    }

    fn word(&mut self, word: Word) -> Result<()> {
        if !word.text.is_empty() && word.text.chars().all(|c| c == '.' || c == '…') {
            self.flush()?;
            self.ellipsis = Some(word.line);
        } else if let Some(tuple) = self.tuple.as_mut().filter(|tuple| tuple.len() < MAX_TUPLE) {
            tuple.push(word);
        } else {
            self.flush()?;
            self.push(None, &word)?;
        }
        Ok(())
    }

    fn key(&mut self, key: String) -> Result<()> {
        self.flush()?;
        self.key = Some(key);
        self.width = None;
        if let Some(bracket) = self.brackets.last_mut() {
            bracket.is_record = true;
        }
        Ok(())
    }

    fn open(&mut self, sign: u8) -> Result<()> {
        self.flush()?;
        self.has_nesting |= !self.brackets.is_empty();
        self.brackets.push(Bracket { serial: self.brackets_opened, is_record: false, is_curly: sign == b'{' });
        self.brackets_opened += 1;
        self.tuple = Some(Vec::new());
        Ok(())
    }

    fn close(&mut self, line: u64) -> Result<()> {
        let is_curly = self.brackets.pop().is_some_and(|bracket| bracket.is_curly);
        let Some(tuple) = self.tuple.take().filter(|tuple| !tuple.is_empty()) else { return Ok(()) };
        let width = *self.width.get_or_insert(tuple.len());
        if tuple.len() != width {
            refuse!("line {line}: a bracket holds {} numbers where those before hold {width}", tuple.len());
        }
        self.has_bracketed_pair |= width == 2 && !is_curly;
        tuple.iter().enumerate().try_for_each(|(place, word)| self.push(Some(place), word))
    }

    /// Returns the columns. A tuple that occurred only once is treated as a short list, unless it was nested and has no
    /// key.
    fn finish(self) -> Vec<Column> {
        let is_repeated = |keyed: &&KeyedColumn| keyed.index_in_tuple.is_some() && keyed.column.cells_seen() > 1;
        let repeated_keys: Vec<Option<String>> =
            self.columns.iter().filter(is_repeated).map(|keyed| keyed.key.clone()).collect();
        let mut columns: Vec<Column> = Vec::new();
        for KeyedColumn { key, index_in_tuple, mut column, .. } in self.columns {
            let is_alone =
                index_in_tuple.is_some() && !repeated_keys.contains(&key) && (!self.has_nesting || key.is_some());
            match columns.last_mut() {
                Some(list) if is_alone && index_in_tuple != Some(0) => list.append(column),
                _ => {
                    if is_alone {
                        column.name = key;
                    }
                    columns.push(column);
                }
            }
        }
        columns
    }
}

/// Detects a list of pairs from two separators that alternate, as in `0,0 2,-1`, `[0 0; 2 -1]` or `{1: 1, 2: 10}`.
#[derive(Default)]
struct PairDetector {
    words: u64,
    /// The separator since the last word, or 0 if there has been only white space.
    separator: u8,
    /// The first separator that was seen between pairs, and the first within a pair.
    expected: [Option<u8>; 2],
    is_irregular: bool,
}

impl PairDetector {
    fn push(&mut self, token: &ListToken) {
        match token {
            ListToken::Separator(sign) => self.separator = *sign,
            ListToken::Word(_) => {
                let separator = std::mem::take(&mut self.separator);
                if self.words > 0 {
                    let expected = self.expected[self.words as usize % 2].get_or_insert(separator);
                    self.is_irregular |= *expected != separator;
                }
                self.words += 1;
            }
            ListToken::Key(_) | ListToken::Open(_) | ListToken::Close => {}
        }
    }

    fn pairs_up(&self, list: &Column) -> bool {
        let alternates = !self.is_irregular && self.words >= 4 && self.expected[0] != self.expected[1];
        alternates && self.words.is_multiple_of(2) && list.len() == self.words
    }
}

pub fn read(source: impl BufRead, line: u64, format: Option<InputFormat>, host: &dyn Host) -> Result<Sheet> {
    let mut scanner = Scanner::new(source, line);
    let mut pairs = PairDetector::default();
    let mut collector = Collector { joins_lists: format == Some(InputFormat::List), ..Collector::default() };
    let mut meter = Meter::new(host);
    let mut after_comma = false;
    while let Some(token) = scanner.next()? {
        meter.tick()?;
        pairs.push(&token);
        let line = scanner.line;
        let is_comma = matches!(token, ListToken::Separator(b','));
        match token {
            ListToken::Word(text) => collector.word(Word { text, line })?,
            ListToken::Key(key) => collector.key(key)?,
            ListToken::Open(sign) => collector.open(sign)?,
            ListToken::Close => collector.close(line)?,
            ListToken::Separator(b',') if after_comma && !collector.brackets.is_empty() => {
                collector.word(Word { text: String::new(), line })?;
            }
            ListToken::Separator(_) => {}
        }
        after_comma = is_comma;
    }
    if !collector.brackets.is_empty() {
        refuse!("line {}: the text ends inside a bracket, so it seems to be cut short", scanner.line);
    }
    let has_bracketed_pairs = collector.has_bracketed_pair && collector.columns.len() == 2;
    let mut columns = collector.finish();
    match &columns[..] {
        [list] if pairs.pairs_up(list) => columns = list.unzipped().into(),
        [places, list] if places.name.is_none() && begins_lines_of(places, list) => drop(columns.remove(0)),
        _ => {}
    }
    Ok(Sheet { columns, has_bracketed_pairs, ..Sheet::default() })
}

/// Returns whether `places` looks like the line labels with which the R language prints `list`, as in `[1] 1 10 3`.
/// Each label must be the 1-based index of a number of `list` on the same line, and the first must be 1.
fn begins_lines_of(places: &Column, list: &Column) -> bool {
    let begins_its_line = |(row, place): (u64, i64)| {
        let is_in_list = (1..=list.len() as i64).contains(&place);
        is_in_list && list.line_of(place as u64 - 1) == places.line_of(row) && (row > 0 || place == 1)
    };
    places.is_sound() && places.len() < list.len() && (0..).zip(places.values()).all(begins_its_line)
}
