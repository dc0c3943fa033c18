//! Reads numbers in a run, as programs print them: `[1, 10, 3]`, `1->10->3`, `[(0, 0), (2, -1)]`, JSON.
//!
//! A number goes to the column of the last key before it, and within a short bracket to the column
//! of its place there. The run may be one line of any length.

use super::cell::is_number;
use super::column::{Column, MAX_COLUMNS, Meter, Sheet};
use super::unreadable;
use crate::base::error::{Result, refuse};
use crate::base::progress::Progress;
use std::io::{BufRead, Bytes};
use std::iter::Peekable;

/// A bracket with more numbers than this is a list, not one row.
const MAX_TUPLE: usize = 5;
const MAX_WORD_BYTES: usize = 200;
const WIDE_GAPS: [&str; 8] = ["→", "⟶", "\u{a0}", "\u{2009}", "\u{202f}", "\u{feff}", "“", "”"];

enum Token {
    /// A number, or what stands in the place of one.
    Word(String),
    Key(String),
    Open,
    Close,
    Comma,
}

struct Scanner<R: BufRead> {
    bytes: Peekable<Bytes<R>>,
    line: u64,
    /// Within quotes that hold numbers, as in `"1,10,3"`.
    in_quotes: bool,
    /// For each open bracket, whether it belongs to a call that only wraps a number: `np.int64(3)`.
    wrappers: Vec<bool>,
}

impl<R: BufRead> Scanner<R> {
    fn peek(&mut self) -> Option<u8> {
        self.bytes.peek()?.as_ref().ok().copied()
    }

    fn take(&mut self) -> Result<Option<u8>> {
        let byte = self.bytes.next().transpose().map_err(unreadable)?;
        self.line += u64::from(byte == Some(b'\n'));
        Ok(byte)
    }

    fn take_while(&mut self, text: &mut Vec<u8>, mut belongs: impl FnMut(u8) -> bool) -> Result<()> {
        while let Some(byte) = self.peek().filter(|&byte| belongs(byte)) {
            self.take()?;
            if text.len() < MAX_WORD_BYTES {
                text.push(byte);
            }
        }
        Ok(())
    }

    fn next(&mut self) -> Result<Option<Token>> {
        while let Some(byte) = self.take()? {
            let token = match byte {
                b'(' | b'[' | b'{' => {
                    self.wrappers.push(false);
                    Some(Token::Open)
                }
                b')' | b']' | b'}' => match self.wrappers.pop() {
                    Some(wrapper) => (!wrapper).then_some(Token::Close),
                    None => None,
                },
                b',' => Some(Token::Comma),
                b'#' | b'%' | b'/' => self.take_while(&mut Vec::new(), |byte| byte != b'\n').map(|()| None)?,
                b'"' | b'\'' => self.quoted(byte)?,
                _ if ends_word(byte) => None,
                _ => self.word(byte)?,
            };
            if self.wrappers.len() > MAX_COLUMNS {
                refuse!("line {}: brackets are nested past the limit of {MAX_COLUMNS}", self.line);
            }
            if token.is_some() {
                return Ok(token);
            }
        }
        Ok(None)
    }

    fn quoted(&mut self, quote: u8) -> Result<Option<Token>> {
        if self.in_quotes || self.peek().is_some_and(|byte| byte.is_ascii_digit() || byte == b'-') {
            self.in_quotes ^= true;
            return Ok(None);
        }
        let (mut text, mut escaped) = (Vec::new(), false);
        self.take_while(&mut text, |byte| {
            let belongs = byte != b'\n' && (byte != quote || escaped);
            escaped = byte == b'\\' && !escaped;
            belongs
        })?;
        self.take()?;
        self.classify(String::from_utf8_lossy(&text).into()).map(Some)
    }

    fn word(&mut self, first: u8) -> Result<Option<Token>> {
        let mut bytes = vec![first];
        'word: loop {
            // An arrow or an unusual space parts numbers as a plain space does.
            while let Some(byte) = self.peek().filter(|&byte| !ends_word(byte)) {
                self.take()?;
                bytes.push(byte);
                if let Some(gap) = WIDE_GAPS.iter().find(|gap| byte >= 0x80 && bytes.ends_with(gap.as_bytes())) {
                    bytes.truncate(bytes.len() - gap.len());
                    break 'word;
                }
                bytes.truncate(MAX_WORD_BYTES);
            }
            // Mathematica breaks a long line with a backslash, even inside a number.
            if self.peek() != Some(b'\\') {
                break;
            }
            self.take()?;
            if self.peek() != Some(b'\n') {
                break;
            }
            self.take()?;
        }
        if self.peek() == Some(b'>') {
            bytes.pop_if(|byte| *byte == b'-');
        }
        let text = String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into());
        if text.is_empty() { Ok(None) } else { self.name_or_call(text) }
    }

    fn name_or_call(&mut self, text: String) -> Result<Option<Token>> {
        if text.starts_with(char::is_alphabetic) && self.peek() == Some(b'(') {
            if ["np.int", "np.float", "int"].iter().any(|wrapper| text.starts_with(wrapper)) {
                self.take()?;
                self.wrappers.push(true);
            }
            return Ok(None);
        }
        self.classify(text).map(Some)
    }

    fn classify(&mut self, text: String) -> Result<Token> {
        if is_number(&text) {
            return Ok(Token::Word(text));
        }
        self.take_while(&mut Vec::new(), |byte| byte == b' ')?;
        Ok(if matches!(self.peek(), Some(b':' | b'=')) { Token::Key(text) } else { Token::Word(text) })
    }
}

fn ends_word(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b",;|()[]{}:=>\\\"'#".contains(&byte)
}

#[derive(Default)]
struct Collector {
    /// Each column with its key and its place in a tuple.
    columns: Vec<(Option<String>, Option<usize>, Column)>,
    key: Option<String>,
    /// The numbers since the last opening bracket, while they may still be a tuple.
    tuple: Option<Vec<(String, u64)>>,
    /// The width of the tuples under the current key, once one has closed.
    width: Option<usize>,
    depth: usize,
    /// Dots that are harmless if nothing follows them.
    ellipsis: Option<u64>,
}

impl Collector {
    fn push(&mut self, place: Option<usize>, text: &str, line: u64) -> Result<()> {
        let found = self.columns.iter().position(|column| column.0 == self.key && column.1 == place);
        let index = found.unwrap_or(self.columns.len());
        if found.is_none() {
            if index == MAX_COLUMNS {
                refuse!("line {line}: there are more keys than the limit of {MAX_COLUMNS}");
            }
            self.columns.push((self.key.clone(), place, Column::named(self.key.clone().filter(|_| place.is_none()))));
        }
        if let Some(line) = self.ellipsis.take() {
            self.columns[index].2.push_text("...", line);
        }
        self.columns[index].2.push_text(text, line);
        Ok(())
    }

    /// Stores the held numbers as part of a plain list.
    fn flush(&mut self) -> Result<()> {
        self.tuple.take().into_iter().flatten().try_for_each(|(text, line)| self.push(None, &text, line))
    }

    fn value(&mut self, text: String, line: u64) -> Result<()> {
        match &mut self.tuple {
            Some(tuple) if tuple.len() < MAX_TUPLE => tuple.push((text, line)),
            _ => {
                self.flush()?;
                self.push(None, &text, line)?;
            }
        }
        Ok(())
    }

    fn close(&mut self, line: u64) -> Result<()> {
        self.depth = self.depth.saturating_sub(1);
        let Some(tuple) = self.tuple.take().filter(|tuple| !tuple.is_empty()) else { return Ok(()) };
        let width = *self.width.get_or_insert(tuple.len());
        if tuple.len() != width {
            refuse!("line {line}: a bracket holds {} numbers where those before hold {width}", tuple.len());
        }
        tuple.iter().enumerate().try_for_each(|(place, (text, line))| self.push(Some(place), text, *line))
    }

    /// The columns. A bracket that stood alone was a short list after all, unless it was nested.
    fn finish(self, nested: bool) -> Vec<Column> {
        let mut columns: Vec<Column> = Vec::new();
        let repeated = self
            .columns
            .iter()
            .filter(|(_, place, column)| place.is_some() && !(column.len() == 1 && column.is_sound()));
        let repeated: Vec<Option<String>> = repeated.map(|(key, ..)| key.clone()).collect();
        for (key, place, column) in self.columns {
            let alone = place.is_some() && !repeated.contains(&key) && (!nested || key.is_some());
            match columns.last_mut() {
                Some(list) if alone && place != Some(0) => {
                    column.values().for_each(|value| list.push(value, column.line_of(0)))
                }
                _ => columns.push(if alone { column.renamed(key) } else { column }),
            }
        }
        columns
    }
}

pub fn read(source: impl BufRead, line: u64, progress: &dyn Progress) -> Result<Sheet> {
    let mut scanner = Scanner { bytes: source.bytes().peekable(), line, in_quotes: false, wrappers: Vec::new() };
    let (mut collector, mut meter) = (Collector::default(), Meter::new(progress));
    let (mut after_comma, mut nested) = (false, false);
    while let Some(token) = scanner.next()? {
        meter.tick()?;
        let (line, is_comma) = (scanner.line, matches!(token, Token::Comma));
        match token {
            Token::Word(dots) if dots.chars().all(|c| c == '.' || c == '…') && !dots.is_empty() => {
                collector.flush()?;
                collector.ellipsis = Some(line);
            }
            Token::Word(text) => collector.value(text, line)?,
            Token::Key(key) => {
                collector.flush()?;
                (collector.key, collector.width) = (Some(key), None);
            }
            Token::Open => {
                collector.flush()?;
                nested |= collector.depth > 0;
                (collector.tuple, collector.depth) = (Some(Vec::new()), collector.depth + 1);
            }
            Token::Close => collector.close(line)?,
            Token::Comma if after_comma && collector.depth > 0 => collector.value(String::new(), line)?,
            Token::Comma => {}
        }
        after_comma = is_comma;
    }
    if collector.depth > 0 {
        refuse!("line {}: the text ends inside a bracket, so it seems to be cut short", scanner.line);
    }
    Ok(Sheet { columns: collector.finish(nested), ..Sheet::default() })
}
