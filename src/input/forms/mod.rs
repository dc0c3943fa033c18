//! The input formats that are not columns of numbers. Each has its own small reader.

mod chess;
mod digits;
mod directions;
mod entry;
mod hex_compass;
mod matrix;
mod slash_pairs;
mod turns;

use super::column::{Column, Sheet};
use super::names::is_coordinate;
use super::{FileOpening, InputFormat, InputOptions, Purpose};
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::board::Lattice;

pub use entry::a_number_of_entry;
pub use matrix::is_a_block;

/// An input format that has its own reader.
#[derive(Clone, Copy)]
pub enum SpecialFormat {
    SavedEntry(entry::EntryStyle),
    Matrix,
    Chess,
    Directions(Lattice),
    Turns(Lattice),
    SlashPairs,
    Digits,
}

/// Chooses the special format in which to read a file, from the user's `options` or else from the file's `opening`.
/// Returns `None` if the general reader of numbers should be used, and fails if a guess would be ambiguous.
pub fn recognise(opening: &FileOpening, options: &InputOptions, purpose: Purpose) -> Result<Option<SpecialFormat>> {
    let entry = || entry::style(opening.text).map(SpecialFormat::SavedEntry);
    match options.format {
        Some(InputFormat::Matrix) => Ok(Some(SpecialFormat::Matrix)),
        Some(InputFormat::Chess) => Ok(Some(SpecialFormat::Chess)),
        Some(InputFormat::Directions) => Ok(Some(SpecialFormat::Directions(lattice_of(purpose)))),
        Some(InputFormat::Digits) => Ok(Some(SpecialFormat::Digits)),
        Some(InputFormat::Turns) => Ok(Some(SpecialFormat::Turns(lattice_of(purpose)))),
        Some(InputFormat::Points | InputFormat::Moves) if slash_pairs::is_likely(opening.text) => {
            Ok(Some(SpecialFormat::SlashPairs))
        }
        Some(InputFormat::BFile | InputFormat::List | InputFormat::Points | InputFormat::Moves) => Ok(entry()),
        None if options.column.is_some() || has_header_of_points(opening.text) => Ok(entry()),
        None => match entry() {
            Some(entry) => Ok(Some(entry)),
            None => guess(opening, purpose),
        },
    }
}

/// Returns whether the first line that is not blank or a comment is a header that names x and y. The few rows below
/// such a header may look like a board of steps.
fn has_header_of_points(text: &str) -> bool {
    let Some((_, header)) = numbered_lines(text).find(|(_, line)| !line.trim().is_empty()) else { return false };
    header.split([',', ';', '\t']).filter(|name| is_coordinate(name)).count() == 2
}

fn lattice_of(purpose: Purpose) -> Lattice {
    if let Purpose::Walk(lattice) = purpose { lattice } else { Lattice::Square }
}

fn guess(opening: &FileOpening, purpose: Purpose) -> Result<Option<SpecialFormat>> {
    if purpose == Purpose::Values && digits::is_likely(opening.text) {
        return Ok(Some(SpecialFormat::Digits));
    }
    // Ignore the last word of a partial text, since it may be cut in two.
    let whole_words = opening.text.rsplit_once(char::is_whitespace).map_or(opening.text, |(words, _)| words);
    let text = if opening.is_whole { opening.text } else { whole_words };
    // The whole text must be such pairs, since one alone may be a date above the data.
    if slash_pairs::is_likely(text) && slash_pairs::read(text).is_ok() {
        refuse!("numbers such as `2/3` are not whole; if they are x and y, add `⟨from-format points⟩`");
    }
    match (chess::is_likely(text), directions::is_likely(text)?) {
        (true, true) => refuse!("this could be either; add `⟨from-format chess⟩` or `⟨from-format directions⟩`"),
        (true, false) => Ok(Some(SpecialFormat::Chess)),
        (false, true) => Ok(Some(SpecialFormat::Directions(lattice_of(purpose)))),
        (false, false) => Ok((opening.is_whole && matrix::is_likely(text)?).then_some(SpecialFormat::Matrix)),
    }
}

impl SpecialFormat {
    pub fn read(self, text: &str, host: &dyn Host) -> Result<Sheet> {
        match self {
            Self::SavedEntry(style) => entry::read(text, style, host),
            Self::Matrix => matrix::read(text),
            Self::Chess => chess::read(text),
            Self::Directions(lattice) => directions::read(text, lattice),
            Self::Turns(lattice) => turns::read(text, lattice),
            Self::SlashPairs => slash_pairs::read(text),
            Self::Digits => digits::read(text),
        }
    }

    /// Returns the phrase with which the summary reports that this format was guessed, or `None` if it needs no report.
    pub fn assumption(self) -> Option<&'static str> {
        match self {
            Self::SavedEntry(_) | Self::Turns(_) | Self::SlashPairs | Self::Digits => None,
            Self::Matrix => Some("a board whose cells hold their step, with (0,0) at the bottom left"),
            Self::Chess => Some("chess notation, with a1 at (0,0)"),
            Self::Directions(_) => Some("directions from (0,0)"),
        }
    }
}

/// The x and y columns that a reader fills.
struct PointColumns {
    xs: Column,
    ys: Column,
}

impl PointColumns {
    fn new() -> Self {
        Self { xs: Column::named(Some("x".into())), ys: Column::named(Some("y".into())) }
    }

    fn push(&mut self, x: i64, y: i64, line: u64) {
        self.xs.push(x, line);
        self.ys.push(y, line);
    }

    fn into_sheet(self) -> Sheet {
        Sheet { columns: vec![self.xs, self.ys], ..Sheet::default() }
    }
}

/// Returns each line's 1-based number, and its text before any comment.
fn numbered_lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    (1..).zip(text.lines().map(super::table::uncommented))
}
