//! The numbers of a file, stored compactly by column. A bad cell is an error only if its column is used.

use super::cell::{self, Flaw, NumberStyle};
use crate::base::error::{Error, Result};
use crate::base::host::Host;
use crate::base::progress::Stage;
use crate::base::varint;
use crate::base::wording::{ordinal, quoted};

pub const MAX_COLUMNS: usize = 1000;

/// The numbers of a file in columns, before it is decided what the columns mean.
#[derive(Default)]
pub struct Sheet {
    pub columns: Vec<Column>,
    /// The index of the first term, where the file states it.
    pub offset: Option<i64>,
    /// The A-number, where the file states it.
    pub id: Option<String>,
    /// Whether the rows are pairs in round or square brackets, which is how points are written.
    pub has_bracketed_pairs: bool,
    /// Sentences for the run's summary about what was skipped or assumed while reading the file.
    pub notes: Vec<String>,
}

/// One column of integers from a file, with the line number of each.
#[derive(Default)]
pub struct Column {
    pub name: Option<String>,
    pub style: NumberStyle,
    /// Whether the column comes from a table, and so should have a cell in every row.
    pub is_tabular: bool,
    /// The differences between consecutive values, encoded as varints.
    packed: Vec<u8>,
    last: i64,
    len: u64,
    line_runs: Vec<LineRun>,
    /// The rows whose numbers do not fit in 64 bits. In `packed`, each repeats the previous value.
    oversized_rows: Vec<u64>,
    /// The [`cell::signed_logarithm`] of each number that does not fit in 64 bits, in order.
    pub oversized_logarithms: Vec<f64>,
    /// The first cell that is not an integer. No later cell is stored.
    bad_cell: Option<BadCell>,
    /// Whether a number followed `bad_cell`. This is reliable only if the bad cell is the first or the second.
    has_later_number: bool,
}

/// A run of rows that lie on evenly spaced lines of the file. It maps rows to line numbers for error messages.
struct LineRun {
    first_row: u64,
    first_line: u64,
    lines_per_row: u64,
}

impl LineRun {
    fn line_of(&self, row: u64) -> u64 {
        self.first_line + (row - self.first_row) * self.lines_per_row
    }
}

struct BadCell {
    line: u64,
    flaw: Flaw,
    quoted: String,
}

/// A row whose value is not one more than the value before it.
pub struct Gap {
    pub row: u64,
    pub before: i64,
    pub value: i64,
}

impl Column {
    pub fn named(name: Option<String>) -> Self {
        Self { name, ..Self::default() }
    }

    #[inline]
    pub fn push_text(&mut self, text: &str, line: u64) {
        if self.bad_cell.is_some() {
            self.has_later_number = self.has_later_number || self.len <= 1 && cell::is_number(text);
            return;
        }
        match cell::parse(text, &mut self.style) {
            Ok(value) => self.push(value, line),
            Err(Flaw::TooLarge) => {
                self.oversized_logarithms.push(cell::signed_logarithm(text));
                self.push_cell(None, line);
            }
            Err(flaw) => self.bad_cell = Some(BadCell { line, flaw, quoted: quoted(cell::bare(text)) }),
        }
    }

    /// Appends a cell from the file's line `line`. `None` stands for a number that does not fit in 64 bits.
    pub fn push_cell(&mut self, cell: Option<i64>, line: u64) {
        if cell.is_none() {
            self.oversized_rows.push(self.len);
        }
        self.push(cell.unwrap_or(self.last), line);
    }

    /// Appends a value from the file's line `line`, which must not be before the line of the previous value.
    #[inline]
    pub fn push(&mut self, value: i64, line: u64) {
        varint::push(&mut self.packed, value.wrapping_sub(self.last));
        match self.line_runs.last_mut() {
            Some(run) if run.first_row + 1 == self.len => run.lines_per_row = line - run.first_line,
            Some(run) if run.line_of(self.len) == line => {}
            _ => self.line_runs.push(LineRun { first_row: self.len, first_line: line, lines_per_row: 0 }),
        }
        self.last = value;
        self.len += 1;
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// Returns the number of stored cells, plus one if a bad cell followed them.
    pub fn cells_seen(&self) -> u64 {
        self.len + u64::from(self.bad_cell.is_some())
    }

    /// Appends the cells of `later`, a column that came later in the file. They are not stored if this column already
    /// has a bad cell.
    pub fn append(&mut self, later: Self) {
        if self.is_sound() {
            for (row, cell) in (0..).zip(later.cells()) {
                self.push_cell(cell, later.line_of(row));
            }
            self.oversized_logarithms.extend(later.oversized_logarithms);
            self.bad_cell = later.bad_cell;
        } else {
            self.has_later_number |= later.len > 0;
        }
    }

    /// Returns whether the column has at most one stored number, and no number after a bad cell.
    pub fn is_single_fact(&self) -> bool {
        self.len <= 1 && !self.has_later_number
    }

    pub fn is_sound(&self) -> bool {
        self.bad_cell.is_none()
    }

    pub fn has_fraction(&self) -> bool {
        self.has_flaw(Flaw::Fraction)
    }

    /// Returns whether the column begins with an empty cell and has no number at all.
    pub fn is_blank(&self) -> bool {
        self.len == 0 && !self.has_later_number && self.has_flaw(Flaw::Empty)
    }

    fn has_flaw(&self, flaw: Flaw) -> bool {
        self.bad_cell.as_ref().is_some_and(|cell| cell.flaw == flaw)
    }

    pub fn values(&self) -> impl Iterator<Item = i64> + '_ {
        varint::read(&self.packed).scan(0i64, |value, difference| {
            *value = value.wrapping_add(difference);
            Some(*value)
        })
    }

    /// Returns the values, with `None` for each number that does not fit in 64 bits.
    pub fn cells(&self) -> impl Iterator<Item = Option<i64>> + '_ {
        (0..).zip(self.values()).map(|(row, value)| self.oversized_rows.binary_search(&row).is_err().then_some(value))
    }

    pub fn gaps(&self) -> impl Iterator<Item = Gap> + '_ {
        let neighbours = (1..).zip(self.values().zip(self.values().skip(1)));
        let rows = neighbours.map(|(row, (before, value))| Gap { row, before, value });
        rows.filter(|gap| gap.before.checked_add(1) != Some(gap.value))
    }

    /// Splits alternating values into two columns: the first of each pair, and the second of each pair.
    pub fn unzipped(&self) -> [Self; 2] {
        let mut pair = [Self::default(), Self::default()];
        for (row, cell) in (0..).zip(self.cells()) {
            pair[row as usize % 2].push_cell(cell, self.line_of(row));
        }
        for (&row, &logarithm) in self.oversized_rows.iter().zip(&self.oversized_logarithms) {
            pair[row as usize % 2].oversized_logarithms.push(logarithm);
        }
        pair
    }

    pub fn negated(&self) -> Self {
        let mut negated = Self::default();
        for (row, value) in (0..).zip(self.values()) {
            negated.push(value.saturating_neg(), self.line_of(row));
        }
        negated
    }

    /// Returns the column of partial sums, starting with 0.
    pub fn running_totals(&self) -> Self {
        let mut totals = Self::default();
        totals.push(0, self.line_of(0));
        for (row, value) in (0..).zip(self.values()) {
            totals.push(totals.last.saturating_add(value), self.line_of(row));
        }
        totals
    }

    pub fn line_of(&self, row: u64) -> u64 {
        let runs_so_far = self.line_runs.partition_point(|run| run.first_row <= row);
        self.line_runs[..runs_so_far].last().map_or(1, |run| run.line_of(row))
    }

    pub fn error_at(&self, row: u64, message: impl std::fmt::Display) -> Error {
        Error::input(format!("line {}: {message}", self.line_of(row)))
    }

    /// Fails unless every cell is an integer that fits in 64 bits. `what` names a cell in errors, such as "walker".
    pub fn check(&self, what: &str) -> Result<()> {
        match self.oversized_rows.first() {
            Some(&row) => Err(self.error_at(row, format_args!("the number is too large for a {what}"))),
            None => self.check_spelling(what),
        }
    }

    /// Fails unless every cell is an integer, of any size. `what` names a cell in errors.
    pub fn check_spelling(&self, what: &str) -> Result<()> {
        let Some(BadCell { line, flaw, quoted: text }) = &self.bad_cell else { return Ok(()) };
        let cause = match flaw {
            Flaw::Empty => format!("a {what} is missing"),
            Flaw::NotANumber if text.contains("...") || text.contains('…') => {
                format!("{text} stands for numbers that were left out; print the whole list")
            }
            Flaw::NotANumber if !self.is_tabular => {
                format!("the {} term is {text}, which is not a number", ordinal(self.len + 1))
            }
            Flaw::NotANumber => format!("{text} is not a plain number; mend it, or begin a comment with `#`"),
            Flaw::Fraction => format!("{text} is not a {what}; squares and points must be whole numbers"),
            Flaw::Rounded => format!("{text} is a rounded number, not an exact {what}; save all its digits"),
            Flaw::TooLarge => format!("{text} is too large for a {what}"),
            Flaw::Ambiguous => format!("{text} may be a fraction or thousands; save it without separators"),
        };
        Err(Error::input(format!("line {line}: {cause}")))
    }
}

/// Counts the rows or tokens that are read from a file, and periodically reports progress to the host, which may cancel
/// the reading.
pub struct Meter<'a> {
    host: &'a dyn Host,
    items: u64,
}

impl<'a> Meter<'a> {
    const ITEMS_PER_CHECK: u64 = 1 << 16;

    pub fn new(host: &'a dyn Host) -> Self {
        Self { host, items: 0 }
    }

    #[inline]
    pub fn tick(&mut self) -> Result<()> {
        self.items += 1;
        if self.items.is_multiple_of(Self::ITEMS_PER_CHECK) {
            self.host.checkpoint(Stage::Reading, self.items, None)?;
        }
        Ok(())
    }
}
