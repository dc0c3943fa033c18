//! Writes the rows of a sweep to its outputs.

use super::cases::SweepCases;
use super::column::{self, Order, ResultColumn};
use super::{Finished, SweepRow, still_format};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::host::Host;
use crate::base::message::{Message, verbatim};
use crate::job::system::Staged;
use crate::picture::sheet::{PictureSheet, SheetCell};
use crate::render::encode::Format;
use crate::track::facts::{End, Facts};

/// The approximate memory, in bytes, that a row takes while it waits to be sorted.
const BYTES_PER_SORTED_ROW: u64 = 150;

/// The open outputs of a sweep, with the rows and pictures that must wait for its end.
pub struct Tables {
    files: Vec<Staged>,
    /// The column that the b-file holds, or `None` if there is no b-file or it has ended.
    column: Option<ResultColumn>,
    /// The term that the b-file holds for a walk that stops without being trapped or tied, or `None` to end the b-file
    /// there.
    endless: Option<i64>,
    index_position: usize,
    order: Option<Order>,
    /// The CSV lines that wait to be sorted, each with its sort key.
    lines: Vec<(i64, Vec<u8>)>,
    /// The pictures for the sheet, each with its sort key.
    sheet_cells: Vec<(i64, SheetCell)>,
    /// A warning that says why the b-file ended early, if it did.
    pub note: Option<Message>,
}

/// The outputs of a sweep that has ended.
#[derive(Default)]
pub struct FinishedOutputs {
    /// The outputs that are complete, and ready for [`Staged::commit`].
    pub files: Vec<Staged>,
    /// The warnings about the sheet.
    pub warnings: Vec<Message>,
    /// The error of the first sheet that could not be written.
    pub failure: Option<Error>,
}

impl Tables {
    pub fn new(
        files: Vec<Staged>,
        cases: &SweepCases,
        column: Option<ResultColumn>,
        endless: Option<i64>,
        order: Option<Order>,
        host: &dyn Host,
    ) -> Result<Self> {
        if order.is_some() {
            host.ensure_available(BYTES_PER_SORTED_ROW * cases.count(), "⟨sort⟩", "sort the finished table instead")?;
        }
        let index_position = cases.index_position();
        let mut tables = Self {
            files,
            column,
            endless,
            index_position,
            order,
            lines: Vec::new(),
            sheet_cells: Vec::new(),
            note: None,
        };
        tables.write(Format::Csv, &csv_line([cases.heads(), column::names()].concat())?)?;
        Ok(tables)
    }

    /// Returns whether any output needs more rows. None does once the only output is a b-file that has ended.
    pub fn want_more(&self) -> bool {
        self.note.is_none() || self.files.iter().any(|file| file.format != Format::BFile)
    }

    pub fn add(&mut self, Finished { row, heads, cell }: Finished) -> Result<SweepRow> {
        let line = csv_line([heads, column::cells(&row)].concat())?;
        let key = self.order.map(|order| order.key(&row));
        match key {
            Some(key) => self.lines.push((key, line)),
            None => self.write(Format::Csv, &line)?,
        }
        if let Some(cell) = cell {
            self.sheet_cells.push((key.unwrap_or(0), cell));
        }
        self.add_term(&row)?;
        Ok(row)
    }

    fn add_term(&mut self, row: &SweepRow) -> Result<()> {
        let Some(column) = self.column else { return Ok(()) };
        // A filling is never trapped, so it counts as complete unless it gave up.
        let has_ended = |facts: &Facts| {
            matches!(facts.end, End::Trapped | End::Tied) || (facts.values.is_some() && facts.end != End::GaveUp)
        };
        let term = match &row.outcome {
            Err(_) => Err("failed"),
            Ok(facts) if has_ended(facts) => column.value_in(row).ok_or("has no value in that column"),
            Ok(_) => self.endless.ok_or("was not trapped"),
        };
        let cause = match term {
            Ok(term) => {
                return self.write(Format::BFile, format!("{} {term}\n", row.values[self.index_position]).as_bytes());
            }
            Err(cause) => cause,
        };
        self.column = None;
        self.note =
            Some(Message::warning(format!("the b-file ends before {}, whose walk {cause}.", verbatim(&row.name))));
        Ok(())
    }

    fn write(&mut self, format: Format, line: &[u8]) -> Result<()> {
        self.files.iter_mut().filter(|file| file.format == format).try_for_each(|file| file.write_at_once(line))
    }

    /// Writes the sorted rows and the sheets, which had to wait for the last row. A sheet that fails does not stop the
    /// other outputs.
    pub fn finish(mut self, sheet: Option<&PictureSheet>, host: &dyn Host) -> Result<FinishedOutputs> {
        self.lines.sort_by_key(|(key, _)| *key);
        for (_, line) in std::mem::take(&mut self.lines) {
            self.write(Format::Csv, &line)?;
        }
        self.sheet_cells.sort_by_key(|(key, _)| *key);
        let cells: Vec<SheetCell> = self.sheet_cells.into_iter().map(|(_, cell)| cell).collect();
        let mut outputs = FinishedOutputs::default();
        for mut file in self.files {
            if let (Some(sheet), Some(format)) = (sheet, still_format(file.format)) {
                match sheet.write(&cells, format, &mut file.writer, host) {
                    Ok(warnings) => outputs.warnings = warnings,
                    Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                    Err(error) => {
                        outputs.failure.get_or_insert(error.within(&file.name));
                        continue;
                    }
                }
            }
            outputs.files.push(file);
        }
        Ok(outputs)
    }
}

fn csv_line(cells: Vec<impl AsRef<[u8]>>) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).map_err(Error::output)?;
    writer.into_inner().map_err(Error::output)
}
