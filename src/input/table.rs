//! Reads rows of cells: b-files, CSV and their kin.

use super::cell::{bare, is_number};
use super::column::{Column, MAX_COLUMNS, Meter, Sheet};
use super::unreadable;
use crate::base::error::{Result, refuse};
use crate::base::progress::Progress;
use crate::base::wording::quoted;
use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, Read};

/// A row longer than this has lost its line ends, or a closing quote.
pub const MAX_ROW_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    Byte(u8),
    /// Any run of white space, or the signs in `3: 7` and `a(3) = 7`.
    Blank,
}

impl Delimiter {
    pub const ALL: [Self; 5] = [Self::Byte(b';'), Self::Byte(b'|'), Self::Byte(b','), Self::Byte(b'\t'), Self::Blank];

    fn reader<R: Read>(self, source: R) -> csv::Reader<R> {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true);
        match self {
            Self::Byte(byte) => builder.delimiter(byte),
            Self::Blank => builder.delimiter(0).quoting(false),
        };
        builder.from_reader(source)
    }

    /// Calls `found` with each cell of a record, up to a comment.
    fn for_each_cell<'a>(self, fields: impl Iterator<Item = &'a str>, mut found: impl FnMut(&'a str)) {
        for field in fields {
            let text = uncommented(field);
            match self {
                Self::Byte(_) => found(text),
                Self::Blank => text
                    .split(|c: char| c.is_whitespace() || c == ':' || c == '=')
                    .filter(|cell| !cell.is_empty() && *cell != "->")
                    .map(|cell| {
                        cell.strip_prefix("a(")
                            .and_then(|rest| rest.strip_suffix(')'))
                            .filter(|n| is_number(n))
                            .unwrap_or(cell)
                    })
                    .for_each(&mut found),
            }
            if text.len() < field.len() {
                break;
            }
        }
    }

    /// The cells of one line, without the empty ones at its end.
    pub fn split(self, line: &str) -> Vec<String> {
        let mut quoted = false;
        let fields = line.split(|c: char| {
            quoted ^= c == '"';
            !quoted && u8::try_from(c).is_ok_and(|byte| self == Self::Byte(byte))
        });
        let mut cells = Vec::new();
        self.for_each_cell(fields, |cell| cells.push(bare(cell).to_owned()));
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        cells
    }
}

/// The text before its comment. `%` begins one only at the start, and not in `%1 = [...]`.
#[inline]
pub fn uncommented(text: &str) -> &str {
    if !text.bytes().any(|byte| matches!(byte, b'#' | b'/' | b'%' | b'\\')) {
        return text;
    }
    let opening = text.trim_start();
    if opening.strip_prefix('%').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit())) {
        return "";
    }
    // A spreadsheet's `#N/A` is a broken cell, not a comment.
    let is_error =
        |at: usize| ["#N/A", "#VALUE", "#REF", "#DIV", "#NUM", "#NAME"].iter().any(|code| text[at..].starts_with(code));
    let starts = [text.find('#').filter(|&at| !is_error(at)), text.find("//"), text.find("\\\\")];
    &text[..starts.into_iter().flatten().min().unwrap_or(text.len())]
}

/// Fails a read once too much has been read for one row.
struct Rationed<'a, R> {
    source: R,
    since_row: &'a Cell<usize>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.since_row.get() > MAX_ROW_BYTES {
            return Err(io::Error::other(format!(
                "a row passes the limit of {MAX_ROW_BYTES} bytes; is a quote left open?"
            )));
        }
        let read = self.source.read(buffer)?;
        self.since_row.set(self.since_row.get() + read);
        Ok(read)
    }
}

pub fn read(
    source: impl Read,
    first_line: u64,
    delimiter: Delimiter,
    header: Vec<String>,
    width: usize,
    progress: &dyn Progress,
) -> Result<Sheet> {
    if width > MAX_COLUMNS {
        refuse!("line {first_line}: {width} columns; the limit is {MAX_COLUMNS}");
    }
    let since_row = Cell::new(0);
    let mut reader = delimiter.reader(Rationed { source: source.chain(&b"\n"[..]), since_row: &since_row });
    let mut table = Table::new(header, width, delimiter);
    let (mut record, mut meter) = (csv::ByteRecord::new(), Meter::new(progress));
    while reader.read_byte_record(&mut record).map_err(unreadable)? {
        since_row.set(0);
        meter.tick()?;
        let line = first_line + reader.position().line().saturating_sub(2);
        let fields: Vec<Cow<str>> = record.iter().map(String::from_utf8_lossy).collect();
        if fields.iter().skip_while(|field| uncommented(field).len() == field.len()).any(|field| field.contains('\n')) {
            refuse!("line {line}: a quote that opens in a comment runs on to here; close it on its own line");
        }
        let mut cells = Vec::with_capacity(8);
        delimiter.for_each_cell(fields.iter().map(|field| &**field), |cell| cells.push(cell));
        while cells.last().is_some_and(|cell| bare(cell).is_empty()) {
            cells.pop();
        }
        table.add_row(&cells, line)?;
    }
    let footer = table.footer.map(footer_note);
    let remark =
        table.first_remark.map(|line| format!("Words after the numbers, as on line {line}, were passed over."));
    Ok(Sheet { columns: table.columns, offset: None, notes: remark.into_iter().chain(footer).collect() })
}

pub fn footer_note((line, text): (u64, String)) -> String {
    format!("The text from line {line} on, {text}, was passed over.")
}

struct Table {
    columns: Vec<Column>,
    header: Vec<String>,
    first_remark: Option<u64>,
    /// A line of words, which is a footer unless more numbers follow.
    footer: Option<(u64, String)>,
}

impl Table {
    fn new(header: Vec<String>, width: usize, delimiter: Delimiter) -> Self {
        let mut columns: Vec<Column> = (0..width).map(|index| Column::named(header.get(index).cloned())).collect();
        for column in &mut columns {
            column.is_tabular = true;
            column.habits.points_may_group = delimiter == Delimiter::Byte(b';');
        }
        Self { columns, header, first_remark: None, footer: None }
    }

    fn add_row(&mut self, cells: &[&str], line: u64) -> Result<()> {
        let Some(first) = cells.iter().position(|cell| cell.contains(char::is_alphanumeric)) else { return Ok(()) };
        let numbered_so_far = self.columns.get(first).is_none_or(|column| column.is_sound() && column.len() > 0);
        if numbered_so_far && is_prose(cells[first]) {
            if !cells.iter().map(|cell| bare(cell)).eq(&self.header) {
                self.footer.get_or_insert_with(|| (line, quoted(&cells.join(" "))));
            }
            return Ok(());
        }
        if let Some((line, text)) = &self.footer {
            refuse!("line {line}: {text} is not a number; begin a comment with `#`");
        }
        if cells.get(self.columns.len()..).is_some_and(is_remark) {
            self.first_remark.get_or_insert(line);
        } else if cells.len() > self.columns.len() {
            let (found, wanted) = (cells.len(), self.columns.len());
            refuse!(
                "line {line}: {found} values where the rows before have {wanted}; for a plain list, add `--from-format list`"
            );
        }
        for (index, column) in self.columns.iter_mut().enumerate() {
            column.push_text(cells.get(index).unwrap_or(&""), line);
        }
        Ok(())
    }
}

/// Whether these last cells of a row are words, with no number among them.
pub fn is_remark(cells: &[impl AsRef<str>]) -> bool {
    let mut filled = cells.iter().map(|cell| bare(cell.as_ref())).filter(|cell| !cell.is_empty());
    filled.next().is_some_and(|first| is_prose(first) && !first.contains(|c: char| c.is_ascii_digit()))
        && !filled.any(is_number)
}

/// Whether a cell is a word, and not one that stands in for a missing number.
pub fn is_prose(cell: &str) -> bool {
    let stand_ins = ["nan", "na", "n/a", "null", "none", "inf", "infinity"];
    let cell = cell.trim_start_matches(['(', '[', ' ', '"']);
    cell.starts_with(char::is_alphabetic) && !stand_ins.iter().any(|word| bare(cell).eq_ignore_ascii_case(word))
}
