//! The numbers of a file, packed by column. A flaw counts only if its column turns out to matter.

use super::cell::{self, Flaw, Habits};
use crate::base::error::{Error, Result, refuse};
use crate::base::memory::Watch;
use crate::base::progress::{Progress, Stage, checkpoint};
use crate::base::varint;
use crate::base::wording::quoted;

pub const MAX_COLUMNS: usize = 1000;

#[derive(Default)]
pub struct Sheet {
    pub columns: Vec<Column>,
    /// The index of the first term, where the file states it.
    pub offset: Option<i64>,
    /// What was passed over, for the summary.
    pub notes: Vec<String>,
}

#[derive(Default)]
pub struct Column {
    pub name: Option<String>,
    pub habits: Habits,
    /// Whether it has a cell in every row, as in a table.
    pub is_tabular: bool,
    /// Differences between neighbours.
    packed: Vec<u8>,
    last: i64,
    len: u64,
    /// A row, its line, and the lines per row from there on.
    lines: Vec<(u64, u64, u64)>,
    flaw: Option<(u64, Flaw, String)>,
    /// Whether a number came after a flaw in the very first cell.
    goes_on: bool,
}

impl Column {
    pub fn named(name: Option<String>) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn renamed(self, name: Option<String>) -> Self {
        Self { name, ..self }
    }

    #[inline]
    pub fn push_text(&mut self, text: &str, line: u64) {
        if self.flaw.is_none() {
            match cell::parse(text, &mut self.habits) {
                Ok(value) => self.push(value, line),
                Err(flaw) => self.flaw = Some((line, flaw, quoted(cell::bare(text)))),
            }
        } else if self.len == 0 && !self.goes_on {
            self.goes_on = cell::is_number(text);
        }
    }

    #[inline]
    pub fn push(&mut self, value: i64, line: u64) {
        varint::push(&mut self.packed, value.wrapping_sub(self.last));
        match self.lines.last_mut() {
            Some((row, first, stride)) if *row + 1 == self.len => *stride = line - *first,
            Some(&mut (row, first, stride)) if first + (self.len - row) * stride == line => {}
            _ => self.lines.push((self.len, line, 0)),
        }
        (self.last, self.len) = (value, self.len + 1);
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn is_sound(&self) -> bool {
        self.flaw.is_none()
    }

    /// Whether it begins with an empty cell, and has no number at all.
    pub fn is_blank(&self) -> bool {
        self.len == 0 && !self.goes_on && matches!(self.flaw, Some((_, Flaw::Empty, _)))
    }

    pub fn values(&self) -> impl Iterator<Item = i64> + '_ {
        varint::read(&self.packed).scan(0i64, |value, difference| {
            *value = value.wrapping_add(difference);
            Some(*value)
        })
    }

    /// Each row whose value is not one more than the one before, with those two values.
    pub fn gaps(&self) -> impl Iterator<Item = (u64, i64, i64)> + '_ {
        let pairs = (1..).zip(self.values().zip(self.values().skip(1)));
        pairs.filter(|(_, (before, value))| before.checked_add(1) != Some(*value)).map(|(row, (a, b))| (row, a, b))
    }

    /// The first of each pair of values, and the second.
    pub fn unzipped(&self) -> [Self; 2] {
        let mut pair = [Self::default(), Self::default()];
        (0..).zip(self.values()).for_each(|(row, value)| pair[row as usize % 2].push(value, self.line_of(row)));
        pair
    }

    pub fn line_of(&self, row: u64) -> u64 {
        let run = self.lines[..self.lines.partition_point(|run| run.0 <= row)].last();
        run.map_or(1, |&(start, first, stride)| first + (row - start) * stride)
    }

    pub fn error_at(&self, row: u64, message: impl std::fmt::Display) -> Error {
        Error::input(format!("line {}: {message}", self.line_of(row)))
    }

    /// Fails at the first flaw. `what` is what each cell should have been.
    pub fn check(&self, what: &str) -> Result<()> {
        let Some((line, flaw, text)) = &self.flaw else { return Ok(()) };
        match flaw {
            Flaw::Empty => refuse!("line {line}: a {what} is missing"),
            Flaw::NotANumber if text.contains("...") || text.contains('…') => {
                refuse!("line {line}: {text} stands for numbers that were left out; print the whole list")
            }
            Flaw::NotANumber => {
                refuse!("line {line}: {text} is not a plain number; mend it, or begin a comment with `#`")
            }
            Flaw::Fraction => refuse!("line {line}: {text} is not a {what}, which is a whole number"),
            Flaw::Rounded => {
                refuse!("line {line}: {text} is a rounded number, not an exact {what}; save all its digits")
            }
            Flaw::TooLarge => refuse!("line {line}: {text} is too large for a {what}"),
            Flaw::Ambiguous => {
                refuse!("line {line}: {text} may be a fraction or thousands; save it without separators")
            }
        }
    }
}

/// Reports progress and watches the memory while a file is read.
pub struct Meter<'a> {
    progress: &'a dyn Progress,
    watch: Watch,
    count: u64,
}

impl<'a> Meter<'a> {
    pub fn new(progress: &'a dyn Progress) -> Self {
        Self { progress, watch: Watch::new(), count: 0 }
    }

    #[inline]
    pub fn tick(&mut self) -> Result<()> {
        self.count += 1;
        if self.count.is_multiple_of(1 << 16) {
            self.watch.check("use a shorter file")?;
            checkpoint(self.progress, Stage::Reading, self.count, None)?;
        }
        Ok(())
    }
}
