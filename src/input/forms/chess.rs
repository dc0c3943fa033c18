//! Squares in chess notation: `a1 b3 a5`, `a1-b3-a5`, `1. Nb3 2. Na5`, `Step 1: C3`.

use super::{PointColumns, numbered_lines};
use crate::base::error::{Result, refuse};
use crate::base::wording::quoted;
use crate::input::column::Sheet;

/// The number of files (columns) on a standard chessboard. Wider boards are read only if the user names the format.
const STANDARD_FILES: i64 = 8;

const COUNTING_WORDS: [&str; 4] = ["step", "move", "start", "position"];

pub fn is_likely(text: &str) -> bool {
    let mut squares = words(text).map(|(_, word)| square(word));
    let has_two = words(text).nth(1).is_some();
    has_two && squares.all(|square| square.is_some_and(|(file, _)| file < STANDARD_FILES))
}

pub fn read(text: &str) -> Result<Sheet> {
    let mut points = PointColumns::new();
    for (line, word) in words(text) {
        let Some((file, rank)) = square(word) else {
            refuse!("line {line}: {} is not a square such as `b3`", quoted(word));
        };
        points.push(file, rank, line);
    }
    Ok(points.into_sheet())
}

/// Returns each word of `text` with its line number, skipping move numbers and words such as "step".
fn words(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let words = numbered_lines(text)
        .flat_map(|(line, text)| text.split(|letter: char| !letter.is_alphanumeric()).map(move |word| (line, word)));
    words.filter(|(_, word)| {
        word.contains(char::is_alphabetic) && !COUNTING_WORDS.iter().any(|counting| word.eq_ignore_ascii_case(counting))
    })
}

/// Parses a square such as `b3` or `Nb3`, and returns its 0-based file and rank.
fn square(word: &str) -> Option<(i64, i64)> {
    let (letters, digits) = word.split_at(word.find(|letter: char| letter.is_ascii_digit())?);
    let file = match letters.as_bytes() {
        [file] | [b'K' | b'Q' | b'R' | b'B' | b'N', file @ b'a'..=b'z'] => file.to_ascii_lowercase(),
        _ => return None,
    };
    let rank: u8 = digits.parse().ok()?;
    Some((file.checked_sub(b'a')?.into(), rank.checked_sub(1)?.into()))
}
