//! Reads walks and labels that were computed elsewhere, however they were saved.
//!
//! The text is decoded, its opening shows its layout, a reader for that layout packs the numbers
//! into columns, and only then is it decided what the columns mean.

mod cell;
mod column;
pub mod decode;
mod layout;
mod list;
mod meaning;
mod names;
mod scanner;
mod table;
mod template;

pub use meaning::{InputFormat, Squares};

use crate::base::error::{Error, Result};
use crate::base::progress::Progress;
use crate::board::Board;
use column::Sheet;
use layout::{Form, Layout};
use std::fs::File;
use std::io::{BufReader, Cursor, Read};
use std::path::Path;

/// How much of the text decides its layout.
const OPENING_BYTES: u64 = 1 << 18;

/// Reads a walk on `board`. Unless `first_is_given`, the data may show that it counts from 0.
pub fn read_walk(
    source: impl Read,
    format: Option<InputFormat>,
    board: Board,
    first_is_given: bool,
    progress: &dyn Progress,
) -> Result<Squares> {
    let sheet = read_sheet(source, format == Some(InputFormat::List), progress)?;
    meaning::walk(sheet, format, board, first_is_given)
}

/// The terms of a b-file, or of a plain list.
pub fn read_labels(path: &Path) -> Result<Vec<i64>> {
    let labels = open(path).and_then(|file| meaning::terms(read_sheet(file, false, &())?));
    labels.map_err(|error| error.within(path.display()))
}

pub fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(unreadable)
}

fn unreadable(error: impl std::fmt::Display) -> Error {
    Error::input(format!("cannot be read: {error}"))
}

fn read_sheet(source: impl Read, as_list: bool, progress: &dyn Progress) -> Result<Sheet> {
    let mut text = decode::stream(source)?;
    let mut opening = Vec::new();
    text.by_ref().take(OPENING_BYTES).read_to_end(&mut opening).map_err(unreadable)?;
    // Stray bytes become one byte each, so that places in the text are places in the stream.
    let readable: String =
        opening.utf8_chunks().flat_map(|chunk| [chunk.valid(), &"???"[..chunk.invalid().len()]]).collect();
    let layout = Layout::of(&readable, (opening.len() as u64) < OPENING_BYTES, as_list)?;
    let mut rest_from = |start: usize| {
        let line = 1 + opening[..start].iter().filter(|&&byte| byte == b'\n').count() as u64;
        (Cursor::new(opening.split_off(start)), line)
    };
    match layout {
        Layout::Entry { terms, line, offset } => Ok(Sheet { offset, ..list::read(terms.as_bytes(), line, progress)? }),
        Layout::List { start } => {
            let (opening, line) = rest_from(start);
            list::read(BufReader::new(opening.chain(text)), line, progress)
        }
        Layout::Lines { start, form, titled } => {
            let (opening, line) = rest_from(start);
            let mut sheet = match form {
                Form::Table { delimiter, header, width } => {
                    table::read(opening.chain(text), line, delimiter, header, width, progress)?
                }
                Form::Template(template) => template.read(BufReader::new(opening.chain(text)), line, progress)?,
            };
            sheet.notes.extend(titled.then(|| format!("The text before line {line} was passed over as a title.")));
            Ok(sheet)
        }
    }
}
