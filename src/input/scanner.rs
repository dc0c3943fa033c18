//! Cuts a list into numbers, keys and brackets.

use super::cell::is_number;
use super::column::MAX_COLUMNS;
use super::names::is_coordinate;
use super::table::FENCE;
use crate::base::error::{Error, Result, refuse};
use std::io::{BufRead, Bytes};
use std::iter::Peekable;

/// The most bytes of a word that are kept. A graph plots a huge term by its length, so a longer number is refused.
const MAX_WORD_BYTES: usize = 100_000;
/// The non-ASCII characters that separate numbers as a space does.
const WIDE_GAPS: [&str; 8] = ["→", "⟶", "\u{a0}", "\u{2009}", "\u{202f}", "\u{feff}", "“", "”"];

pub enum ListToken {
    /// A number, or other text in a position where a number is expected.
    Word(String),
    Key(String),
    /// An opening bracket: `(`, `[` or `{`.
    Open(u8),
    Close,
    /// A separator: `,`, `;` or `:`.
    Separator(u8),
}

/// A tokeniser for lists of numbers, which skips comments and tracks the line number.
pub struct Scanner<R: BufRead> {
    bytes: Peekable<Bytes<R>>,
    pub line: u64,
    /// Whether the scanner is inside quotes that hold numbers, as in `"1,10,3"`.
    in_quotes: bool,
    /// For each open bracket, whether it belongs to a call that only wraps a number: `np.int64(3)`.
    wrappers: Vec<bool>,
}

impl<R: BufRead> Scanner<R> {
    pub fn new(source: R, line: u64) -> Self {
        Self { bytes: source.bytes().peekable(), line, in_quotes: false, wrappers: Vec::new() }
    }

    fn peek(&mut self) -> Option<u8> {
        self.bytes.peek()?.as_ref().ok().copied()
    }

    fn take(&mut self) -> Result<Option<u8>> {
        let byte = self.bytes.next().transpose().map_err(Error::unreadable)?;
        self.line += u64::from(byte == Some(b'\n'));
        Ok(byte)
    }

    fn skip_while(&mut self, belongs: impl FnMut(u8) -> bool) -> Result<()> {
        self.take_while(&mut Vec::new(), belongs)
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

    pub fn next(&mut self) -> Result<Option<ListToken>> {
        while let Some(byte) = self.take()? {
            let token = match byte {
                b'(' | b'[' | b'{' => {
                    self.wrappers.push(false);
                    Some(ListToken::Open(byte))
                }
                b')' | b']' | b'}' => match self.wrappers.pop() {
                    Some(false) => Some(ListToken::Close),
                    Some(true) | None => None,
                },
                b',' | b';' | b':' => Some(ListToken::Separator(byte)),
                b'#' | b'%' | b'/' => {
                    self.skip_while(|byte| byte != b'\n')?;
                    None
                }
                b'"' | b'\'' => self.quoted(byte)?,
                _ => {
                    if ends_word(byte) {
                        None
                    } else {
                        self.word(byte)?
                    }
                }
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

    fn quoted(&mut self, quote: u8) -> Result<Option<ListToken>> {
        if self.in_quotes || self.peek().is_some_and(|byte| byte.is_ascii_digit() || byte == b'-') {
            self.in_quotes ^= true;
            return Ok(None);
        }
        let mut text = Vec::new();
        let mut escaped = false;
        self.take_while(&mut text, |byte| {
            let belongs = byte != b'\n' && (byte != quote || escaped);
            escaped = byte == b'\\' && !escaped;
            belongs
        })?;
        self.take()?;
        self.classify(String::from_utf8_lossy(&text).into())
    }

    fn word(&mut self, first: u8) -> Result<Option<ListToken>> {
        let mut bytes = vec![first];
        'word: loop {
            while let Some(byte) = self.peek().filter(|&byte| !ends_word(byte)) {
                self.take()?;
                bytes.push(byte);
                if let Some(gap) = WIDE_GAPS.iter().find(|gap| !byte.is_ascii() && bytes.ends_with(gap.as_bytes())) {
                    bytes.truncate(bytes.len() - gap.len());
                    break 'word;
                }
                if bytes.len() > MAX_WORD_BYTES {
                    refuse!("line {}: a number or word passes the limit of {MAX_WORD_BYTES} characters", self.line);
                }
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
        let text = String::from_utf8_lossy(&bytes).into_owned();
        if text.is_empty() || text.starts_with(FENCE) { Ok(None) } else { self.name_or_call(text) }
    }

    fn name_or_call(&mut self, text: String) -> Result<Option<ListToken>> {
        if text.starts_with(char::is_alphabetic) && self.peek() == Some(b'(') {
            if ["np.int", "np.float", "int"].iter().any(|wrapper| text.starts_with(wrapper)) {
                self.take()?;
                self.wrappers.push(true);
            }
            return Ok(None);
        }
        self.classify(text)
    }

    fn classify(&mut self, text: String) -> Result<Option<ListToken>> {
        if is_number(&text) {
            return Ok(Some(ListToken::Word(text)));
        }
        self.skip_while(|byte| byte == b' ')?;
        Ok(match self.peek() {
            // The name of a type, as in `Point { x: 0, y: 0 }`.
            Some(b'{' | b'[') if text.starts_with(char::is_alphabetic) && !is_coordinate(&text) => None,
            Some(b':' | b'=') => Some(ListToken::Key(text)),
            _ => Some(if is_coordinate(&text) { ListToken::Key(text) } else { ListToken::Word(text) }),
        })
    }
}

fn ends_word(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b",;|()[]{}:=>\\\"'#".contains(&byte)
}
