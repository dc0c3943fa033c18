//! Reads walks and labels that were computed elsewhere, however they were saved.
//!
//! A reader first packs the numbers of the text into a [`Sheet`] of columns, and `meaning` then decides what the
//! columns are. Each format in `forms` has its own reader. Any other text is read as a table, a list or a template,
//! depending on how it starts.

mod a_number;
mod board_choice;
mod cell;
mod column;
mod earlier_run;
mod forms;
mod grouping;
mod header;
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
mod walkers;

pub use board_choice::BoardChoice;
pub use earlier_run::{Chosen, EarlierRun};
pub use labels::Labels;
pub use squares::Squares;

use crate::base::error::{Error, Result, refuse};
use crate::base::host::Host;
use crate::base::wording::{choose, names_in};
use crate::board::Lattice;
use column::Sheet;
use layout::{RowForm, TextLayout};
use meaning::ValueFile;
use std::io::{BufReader, Read};
use std::str::FromStr;

/// The number of bytes at the start of a text that are used to detect its format.
const OPENING_BYTES: u64 = 1 << 18;

/// A file is taken to be binary if more than one byte in this many at its start is a control character, other than
/// white space or escape.
const CONTROL_RARITY: usize = 50;

/// The format of an input file, for when it should not be guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// An index and a square's number on each line.
    BFile,
    /// The squares' numbers alone, with no index.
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
    /// Quarter turns with lengths, as `R3, L2`, from (0,0) and a heading of north.
    Turns,
}

impl InputFormat {
    const NAMES: [(&str, Self); 9] = [
        ("bfile", Self::BFile),
        ("list", Self::List),
        ("points", Self::Points),
        ("matrix", Self::Matrix),
        ("chess", Self::Chess),
        ("directions", Self::Directions),
        ("turns", Self::Turns),
        ("moves", Self::Moves),
        ("digits", Self::Digits),
    ];

    /// Returns the name of each format, as [`str::parse`] accepts it.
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

/// What the user has said about a file's content.
#[derive(Clone, Default)]
pub struct InputOptions {
    pub format: Option<InputFormat>,
    /// The name of the column that holds the square numbers or the terms.
    pub column: Option<String>,
}

impl InputOptions {
    /// Returns whether the options allow one number for each step, as opposed to a point.
    pub fn allows_terms(&self) -> bool {
        matches!(self.format, None | Some(InputFormat::BFile | InputFormat::List | InputFormat::Digits))
    }

    fn check(&self) -> Result<()> {
        if self.column.is_some() && !matches!(self.format, None | Some(InputFormat::BFile | InputFormat::List)) {
            refuse!("⟨from-column⟩ chooses one column of numbers, so ⟨from-format⟩ can only be `bfile` or `list`");
        }
        Ok(())
    }
}

/// An input file whose first part has been read, so that its format and its A-number can be detected.
pub struct InputFile<'a> {
    opening_bytes: Vec<u8>,
    rest: Box<dyn Read + 'a>,
}

impl<'a> InputFile<'a> {
    /// Starts to decode `source` as text, and reads its first part. Fails if it is binary data or markup.
    pub fn open(source: impl Read + 'a) -> Result<Self> {
        Self::from_text(text::stream(source)?)
    }

    /// Reads the first part of a text that is already decoded to UTF-8. Fails if it is binary data or markup.
    fn from_text(mut rest: impl Read + 'a) -> Result<Self> {
        let mut opening_bytes = Vec::new();
        rest.by_ref().take(OPENING_BYTES).read_to_end(&mut opening_bytes).map_err(Error::unreadable)?;
        check_is_text(FileOpening::new(&opening_bytes).text)?;
        Ok(Self { opening_bytes, rest: Box::new(rest) })
    }

    /// Returns the A-number that the text or the file's `name` gives, if either gives one.
    pub fn a_number(&self, name: &str) -> Option<String> {
        a_number::find(name, FileOpening::new(&self.opening_bytes).text)
    }

    /// Reads the squares of a walk.
    pub fn read_walk(self, options: &InputOptions, board: BoardChoice, host: &dyn Host) -> Result<Squares> {
        let sheet = read_sheet(self, options, Purpose::Walk(board.board.lattice()), host)?;
        meaning::walk(sheet, options, board)
    }

    /// Reads the file as a list of values, such as labels or data for a rule, rather than as squares of a walk.
    /// Messages call each value a `noun`.
    pub fn read_values(self, noun: &str, host: &dyn Host) -> Result<Labels> {
        let sheet = read_sheet(self, &InputOptions::default(), Purpose::Values, host)?;
        meaning::labels(sheet, ValueFile::Lookup { noun })
    }

    /// Reads the terms of a graph, whose index may skip.
    pub fn read_series(self, options: &InputOptions, host: &dyn Host) -> Result<Labels> {
        let sheet = read_sheet(self, options, Purpose::Values, host)?;
        meaning::labels(sheet, ValueFile::Graph { column: options.column.as_deref() })
    }
}

/// What a file is read for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Walk(Lattice),
    Values,
}

/// The first part of a text, from which its format is detected.
struct FileOpening<'a> {
    text: &'a str,
    /// Whether `text` is the whole of the file.
    is_whole: bool,
}

impl<'a> FileOpening<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        // The cut may fall inside a character.
        let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        Self { text, is_whole: (bytes.len() as u64) < OPENING_BYTES }
    }
}

fn read_sheet(file: InputFile, options: &InputOptions, purpose: Purpose, host: &dyn Host) -> Result<Sheet> {
    options.check()?;
    let InputFile { opening_bytes: bytes, rest } = file;
    let opening = FileOpening::new(&bytes);
    let text = opening.text;
    let format = options.format;

    if let Some(form) = forms::recognise(&opening, options, purpose)? {
        let mut sheet = form.read(&text::read_all(bytes.chain(rest))?, host)?;
        if format.is_none() {
            sheet.notes.extend(form.assumption().map(meaning::assumption_note));
        }
        return Ok(sheet);
    }
    let layout = TextLayout::new(&opening, options)?;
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
        RowForm::Template(template) => template.read(BufReader::new(numbers), line, options.column.as_deref(), host)?,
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

/// Returns whether `text`, which follows a `<`, begins like a markup tag: with `?`, `/` or a run of ASCII letters. A
/// run of only `v`s does not count, since `<vv>` may be a list of arrows.
fn is_tag(text: &str) -> bool {
    text.starts_with(['?', '/']) || text.chars().take_while(char::is_ascii_alphabetic).any(|letter| letter != 'v')
}

/// Returns the 1-based number of the line that contains the byte at `position`.
fn line_at(text: &str, position: usize) -> u64 {
    1 + text[..position].matches('\n').count() as u64
}
