//! The steps in a b-file or a CSV that a run is to be resumed from.

use super::column::{Column, Sheet};
use super::header::{column_named, column_with};
use super::meaning::{self, Reading, ValueFile};
use super::names::Role;
use super::{InputFile, InputOptions, Purpose, read_sheet, text};
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use std::io::{self, BufRead, BufReader, Read};

/// The kind of thing that a rule chooses in each step: a square or a value.
#[derive(Clone, Copy, PartialEq)]
pub enum Chosen {
    Square,
    /// The value to write in a square, for a rule that fills the board with values.
    Value,
}

/// The square number or the value that an earlier run chose in each step from step 0, as read from its output file.
#[derive(Default)]
pub struct EarlierRun {
    choices: Column,
    /// Whether the file has no `x` column, and so was read as a b-file or a list of terms rather than as a run's CSV.
    pub is_bfile: bool,
    /// The index of the first term, where the file states it.
    pub offset: Option<i64>,
}

impl EarlierRun {
    /// Reads an earlier run's choices from its b-file or CSV, ignoring an unfinished last line. A file that was cut off
    /// before its first step has no steps.
    pub fn read(source: impl Read, chosen: Chosen, host: &dyn Host) -> Result<Self> {
        let file = InputFile::from_text(WholeLines::new(BufReader::new(text::stream(source)?)))?;
        let opening = file.opening_bytes.trim_ascii();
        let is_just_a_header = opening.starts_with(b"step,square,") && !opening.contains(&b'\n');
        if opening.is_empty() || is_just_a_header {
            return Ok(Self::default());
        }
        Self::from_sheet(read_sheet(file, &InputOptions::default(), Purpose::Values, host)?, chosen)
    }

    fn from_sheet(sheet: Sheet, chosen: Chosen) -> Result<Self> {
        let mut columns = sheet.columns;
        let is_bfile = column_with(&columns, Role::X).is_none();
        let reading = if is_bfile {
            columns = meaning::without_asides(columns);
            meaning::find_values(&columns, ValueFile::Lookup { noun: "term" }, "term")?
        } else {
            let names: &[&str] = if chosen == Chosen::Square { &["square"] } else { &["written", "term"] };
            let Some(index) = names.iter().find_map(|name| column_named(&columns, name).ok()) else {
                refuse!("there is no column `{}`, as there is in the CSV of a run", names[names.len() - 1]);
            };
            Reading::from_sequence(&columns, index)
        };
        let offset = sheet.offset.or(reading.offset(&columns)?);
        let choices = columns.swap_remove(reading.first_column());
        choices.check(if chosen == Chosen::Square { "square number" } else { "value" })?;
        Ok(Self { choices, is_bfile, offset })
    }

    /// Returns the number of steps, counting step 0.
    pub fn len(&self) -> u64 {
        self.choices.len()
    }

    pub fn choices(&self) -> impl Iterator<Item = i64> + '_ {
        self.choices.values()
    }
}

/// A reader that leaves out a last line with no line end, since a number in that line may have lost digits.
struct WholeLines<R> {
    text: R,
    line: Vec<u8>,
    /// The number of bytes of `line` that have been handed on.
    consumed: usize,
}

impl<R> WholeLines<R> {
    fn new(text: R) -> Self {
        Self { text, line: Vec::new(), consumed: 0 }
    }
}

impl<R: BufRead> Read for WholeLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        /// The most bytes that are buffered as one line. No valid line is this long, so one that is goes on to the
        /// parser in pieces, to be refused there.
        const MAX_LINE_BYTES: usize = 1 << 20;
        if self.consumed == self.line.len() {
            self.line.clear();
            self.consumed = 0;
            let length = self.text.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut self.line)?;
            if length < MAX_LINE_BYTES && !self.line.ends_with(b"\n") {
                self.line.clear();
            }
        }
        let count = (&self.line[self.consumed..]).read(buffer)?;
        self.consumed += count;
        Ok(count)
    }
}
