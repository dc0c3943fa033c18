//! Reads rows of cells: b-files, CSV and similar tables.

use super::cell::{bare, is_number};
use super::column::{Column, MAX_COLUMNS, Meter, Sheet};
use crate::base::error::{Error, Result, refuse};
use crate::base::host::Host;
use crate::base::wording::quoted;
use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, Read};

/// The limit on the length of a row, in bytes. A longer one has lost its line ends or a closing quote.
pub const MAX_ROW_BYTES: usize = 1 << 20;

/// The marker that opens and closes a block of code in Markdown.
pub const FENCE: &str = "```";
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#VALUE", "#REF", "#DIV", "#NUM", "#NAME"];
const STAND_INS: [&str; 7] = ["nan", "na", "n/a", "null", "none", "inf", "infinity"];

/// What separates the cells in a table's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    Byte(u8),
    /// Any run of white space, or the signs in `3: 7` and `a(3) = 7`.
    Blank,
}

impl Delimiter {
    pub const COMMA: Self = Self::Byte(b',');
    pub const ALL: [Self; 5] = [Self::Byte(b';'), Self::Byte(b'|'), Self::COMMA, Self::Byte(b'\t'), Self::Blank];

    fn reader<R: Read>(self, source: R) -> csv::Reader<R> {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true);
        match self {
            Self::Byte(byte) => builder.delimiter(byte),
            Self::Blank => builder.delimiter(0).quoting(false),
        };
        builder.from_reader(source)
    }

    /// Returns the cells in a record's `fields`, up to any comment and without trailing empty cells.
    fn cells<'a>(self, fields: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        let mut cells = Vec::new();
        for field in fields {
            let text = uncommented(field);
            match self {
                Self::Byte(_) => cells.push(text),
                Self::Blank => {
                    let words = text.split(|c: char| c.is_whitespace() || c == ':' || c == '=');
                    cells.extend(words.filter(|word| !word.is_empty() && *word != "->").map(index_of_term));
                }
            }
            if text.len() < field.len() {
                break;
            }
        }
        while cells.pop_if(|cell| bare(cell).is_empty()).is_some() {}
        cells
    }

    /// Splits one line into cells, without the spaces and quotes around them. A comment and trailing empty cells are
    /// dropped.
    pub fn split(self, line: &str) -> Vec<String> {
        let mut in_quotes = false;
        let fields = line.split(|c: char| {
            in_quotes ^= c == '"';
            !in_quotes && u8::try_from(c).is_ok_and(|byte| self == Self::Byte(byte))
        });
        self.cells(fields).into_iter().map(|cell| bare(cell).to_owned()).collect()
    }
}

/// Returns the index in a word such as `a(3)`. Any other word is returned unchanged.
fn index_of_term(word: &str) -> &str {
    let index = word.strip_prefix("a(").and_then(|rest| rest.strip_suffix(')'));
    index.filter(|index| is_number(index)).unwrap_or(word)
}

/// Returns `text` up to its comment, which begins with `#`, `//` or `\\`. The whole text is a comment if it starts with
/// a Markdown fence, or with `%` and no digit next, since PARI prints `%1 = [...]`.
#[inline]
pub fn uncommented(text: &str) -> &str {
    if !text.bytes().any(|byte| matches!(byte, b'#' | b'/' | b'%' | b'\\' | b'`')) {
        return text;
    }
    let opening = text.trim_start();
    let is_remark = opening.strip_prefix('%').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
    if is_remark || opening.starts_with(FENCE) {
        return "";
    }
    // A spreadsheet's `#N/A` is a broken cell, not a comment.
    let hash = text.find('#').filter(|&at| !SPREADSHEET_ERRORS.iter().any(|code| text[at..].starts_with(code)));
    let start = [hash, text.find("//"), text.find("\\\\")].into_iter().flatten().min();
    &text[..start.unwrap_or(text.len())]
}

/// A reader that fails once more than [`MAX_ROW_BYTES`] have been read for one row.
struct RowLimitReader<'a, R> {
    source: R,
    bytes_in_row: &'a Cell<usize>,
}

impl<R: Read> Read for RowLimitReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes_in_row.get() > MAX_ROW_BYTES {
            let message = format!("a row passes the limit of {MAX_ROW_BYTES} bytes; is a quote left open?");
            return Err(io::Error::other(message));
        }
        let read = self.source.read(buffer)?;
        self.bytes_in_row.set(self.bytes_in_row.get() + read);
        Ok(read)
    }
}

/// The delimiter, header and number of columns of a table.
pub struct TableForm {
    pub delimiter: Delimiter,
    /// The names of the columns. The list is empty if the table has no header.
    pub header: Vec<String>,
    pub width: usize,
}

impl TableForm {
    pub fn read(self, source: impl Read, first_line: u64, host: &dyn Host) -> Result<Sheet> {
        if self.width > MAX_COLUMNS {
            refuse!("line {first_line}: {} columns; the limit is {MAX_COLUMNS}", self.width);
        }
        let delimiter = self.delimiter;
        let bytes_in_row = Cell::new(0);
        let source = RowLimitReader { source: source.chain(&b"\n"[..]), bytes_in_row: &bytes_in_row };
        let mut reader = delimiter.reader(source);
        let mut table = TableBuilder::new(self);
        let mut record = csv::ByteRecord::new();
        let mut meter = Meter::new(host);
        while reader.read_byte_record(&mut record).map_err(Error::unreadable)? {
            bytes_in_row.set(0);
            meter.tick()?;
            // The reader counts from 1, and stands at the start of the next line.
            let line = first_line + reader.position().line().saturating_sub(2);
            let fields: Vec<Cow<str>> = record.iter().map(String::from_utf8_lossy).collect();
            let mut in_comment = fields.iter().skip_while(|field| uncommented(field).len() == field.len());
            if in_comment.any(|field| field.contains('\n')) {
                refuse!("line {line}: a quote that opens in a comment runs on to here; close it on its own line");
            }
            table.add_row(&delimiter.cells(fields.iter().map(Cow::as_ref)), line)?;
        }
        let remark =
            table.first_remark.map(|line| format!("Words after the numbers, as on line {line}, were passed over."));
        let notes = remark.into_iter().chain(table.footer.map(Footer::note)).collect();
        Ok(Sheet { columns: table.columns, notes, ..Sheet::default() })
    }
}

/// The first line after some rows that is not a row itself. It is skipped as a footer, but is an error if more rows
/// follow.
pub struct Footer {
    pub line: u64,
    pub quoted: String,
}

impl Footer {
    pub fn note(self) -> String {
        format!("The text from line {} on, {}, was passed over.", self.line, self.quoted)
    }
}

struct TableBuilder {
    columns: Vec<Column>,
    header: Vec<String>,
    first_remark: Option<u64>,
    footer: Option<Footer>,
}

impl TableBuilder {
    fn new(TableForm { delimiter, header, width }: TableForm) -> Self {
        let mut columns: Vec<Column> = (0..width).map(|index| Column::named(header.get(index).cloned())).collect();
        for column in &mut columns {
            column.is_tabular = true;
            // Where semicolons separate the cells, the comma is the decimal mark.
            column.style.points_may_group = delimiter == Delimiter::Byte(b';') && width > 1;
        }
        Self { columns, header, first_remark: None, footer: None }
    }

    fn add_row(&mut self, cells: &[&str], line: u64) -> Result<()> {
        let Some(first) = cells.iter().position(|cell| cell.contains(char::is_alphanumeric)) else { return Ok(()) };
        let held_numbers = self.columns.get(first).is_none_or(|column| column.is_sound() && column.len() > 0);
        if held_numbers && is_prose(cells[first]) {
            let repeats_header = cells.iter().map(|cell| bare(cell)).eq(&self.header);
            if !repeats_header && self.footer.is_none() {
                self.footer = Some(Footer { line, quoted: quoted(&cells.join(" ")) });
            }
            return Ok(());
        }
        if let Some(Footer { line, quoted }) = &self.footer {
            refuse!("line {line}: {quoted} is not a number; begin a comment with `#`");
        }
        let width = self.columns.len();
        if cells.get(width..).is_some_and(is_remark) {
            self.first_remark.get_or_insert(line);
        } else if cells.len() > width {
            refuse!(
                "line {line}: {} values where the rows before have {width}; for a plain list, add `⟨from-format list⟩`",
                cells.len()
            );
        }
        for (index, column) in self.columns.iter_mut().enumerate() {
            column.push_text(cells.get(index).unwrap_or(&""), line);
        }
        Ok(())
    }
}

/// Returns whether the trailing `cells` of a row are a remark: they begin with a word, and include no number.
pub fn is_remark(cells: &[impl AsRef<str>]) -> bool {
    let mut filled = cells.iter().map(|cell| bare(cell.as_ref())).filter(|cell| !cell.is_empty());
    let opens_with_word =
        filled.next().is_some_and(|first| is_prose(first) && !first.contains(|c: char| c.is_ascii_digit()));
    opens_with_word && !filled.any(is_number)
}

/// Returns whether `cell` starts with a letter, after any opening brackets, quotes or spaces, and is not a placeholder
/// for a missing number such as `NaN`.
pub fn is_prose(cell: &str) -> bool {
    let cell = cell.trim_start_matches(['(', '[', ' ', '"']);
    cell.starts_with(char::is_alphabetic) && !is_stand_in(cell)
}

pub fn is_stand_in(cell: &str) -> bool {
    STAND_INS.iter().any(|word| bare(cell).eq_ignore_ascii_case(word))
}
