//! Reads walks and labels that were computed elsewhere, however they were saved.
//!
//! A reader packs the numbers of the text into a [`Sheet`] of columns, and only then is it decided
//! what the columns mean. Each form in `forms` has a reader of its own. The rest go to the general
//! one, which tells a table, a list or a template by the opening of the text.

mod cell;
mod column;
mod forms;
mod labels;
mod layout;
mod list;
mod meaning;
mod names;
mod scanner;
mod squares;
mod table;
mod template;
pub mod text;

pub use labels::Labels;
pub use squares::Squares;

use crate::base::error::{Error, Result, refuse};
use crate::base::host::Host;
use crate::base::wording::{choose, names_in};
use crate::board::{Board, Lattice};
use column::Sheet;
use layout::{RowForm, TextLayout};
use meaning::Gaps;
use std::io::{BufReader, Read};
use std::str::FromStr;

/// How much of the text decides its form.
const OPENING_BYTES: u64 = 1 << 18;

/// Text has fewer control characters than one in this many.
const CONTROL_RARITY: usize = 50;

/// What a file holds, where that should not be guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// An index and a square's number on each line.
    BFile,
    /// Square numbers only.
    List,
    /// Pairs of x and y.
    Points,
    /// A board whose cells hold their step, with (0,0) at the bottom left.
    Matrix,
    /// Squares in chess notation, with a1 at (0,0).
    Chess,
    /// Steps from (0,0), as `RRUL`, `NNES` or `R 3`.
    Directions,
    /// Pairs of dx and dy, from (0,0).
    Moves,
    /// One long number, with a term for each digit.
    Digits,
}

impl InputFormat {
    const NAMES: [(&str, Self); 8] = [
        ("bfile", Self::BFile),
        ("list", Self::List),
        ("points", Self::Points),
        ("matrix", Self::Matrix),
        ("chess", Self::Chess),
        ("directions", Self::Directions),
        ("moves", Self::Moves),
        ("digits", Self::Digits),
    ];

    /// The names that parse.
    pub fn names() -> Vec<&'static str> {
        names_in(&Self::NAMES)
    }
}

impl FromStr for InputFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose(name, "input format", &Self::NAMES)
    }
}

/// Reads a walk on `board`. Unless `first_is_given`, the data may show that it counts from 0.
pub fn read_walk(
    source: impl Read,
    format: Option<InputFormat>,
    board: Board,
    first_is_given: bool,
    host: &dyn Host,
) -> Result<Squares> {
    let sheet = read_sheet(source, format, Purpose::Walk(board.lattice()), host)?;
    meaning::walk(sheet, format, board, first_is_given)
}

/// Numbers that are just values, and no squares. `what` is what each is called.
pub fn read_values(source: impl Read, format: Option<InputFormat>, what: &str, host: &dyn Host) -> Result<Labels> {
    meaning::labels(read_sheet(source, format, Purpose::Values, host)?, what, Gaps::Refused)
}

/// The terms of a graph, whose index may skip.
pub fn read_series(source: impl Read, format: Option<InputFormat>, host: &dyn Host) -> Result<Labels> {
    meaning::labels(read_sheet(source, format, Purpose::Values, host)?, "term", Gaps::Allowed)
}

/// What a file is read for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Walk(Lattice),
    Values,
}

/// The start of a text.
struct Opening<'a> {
    text: &'a str,
    /// Whether it is all of the text.
    is_whole: bool,
}

fn read_sheet(source: impl Read, format: Option<InputFormat>, purpose: Purpose, host: &dyn Host) -> Result<Sheet> {
    let mut rest = text::stream(source)?;
    let mut bytes = Vec::new();
    rest.by_ref().take(OPENING_BYTES).read_to_end(&mut bytes).map_err(Error::unreadable)?;
    // The cut may fall inside a character.
    let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let opening = Opening { text, is_whole: (bytes.len() as u64) < OPENING_BYTES };
    check_is_text(text)?;

    if let Some(form) = forms::recognise(&opening, format, purpose)? {
        let mut sheet = form.read(&text::read_all(bytes.chain(rest))?, host)?;
        sheet.notes.extend(form.assumption().filter(|_| format.is_none()).map(meaning::assumption_note));
        return Ok(sheet);
    }
    let layout = TextLayout::of(&opening, format == Some(InputFormat::List))?;
    let line = line_at(text, layout.start());
    let numbers = bytes[layout.start()..].chain(rest);
    let TextLayout::Rows { form, is_titled, .. } = layout else {
        let mut sheet = list::read(BufReader::new(numbers), line, format, host)?;
        if format.is_none() && sheet.columns.len() == 1 && forms::is_a_block(text) {
            sheet.notes.push(meaning::assumption_note("one list of numbers, row after row"));
        }
        return Ok(sheet);
    };
    let mut sheet = match form {
        RowForm::Table(table) => table.read(numbers, line, host)?,
        RowForm::Template(template) => template.read(BufReader::new(numbers), line, host)?,
    };
    if is_titled {
        sheet.notes.push(format!("The text before line {line} was passed over as a title."));
    }
    Ok(sheet)
}

fn check_is_text(opening: &str) -> Result<()> {
    const ESCAPE: u8 = 0x1b;
    let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace() && *byte != ESCAPE;
    if opening.bytes().filter(is_control).count() * CONTROL_RARITY > opening.len() {
        refuse!("this is binary data, not text; save it as UTF-8");
    }
    if opening.starts_with("<!") || opening.trim_start().strip_prefix('<').is_some_and(is_tag) {
        refuse!("this is a web page or other markup, not data; download the plain file itself");
    }
    Ok(())
}

/// Whether the text after a `<` goes on as markup does, and not as arrows such as `<<^v`.
fn is_tag(text: &str) -> bool {
    !text.chars().all(|letter| letter.is_whitespace() || "<>^v".contains(letter))
}

/// The number, from 1, of the line that holds this byte.
fn line_at(text: &str, position: usize) -> u64 {
    1 + text[..position].matches('\n').count() as u64
}
