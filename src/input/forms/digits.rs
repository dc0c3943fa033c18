//! One long number, such as a constant's expansion, with a term for each digit.

use super::numbered_lines;
use crate::base::error::{Result, refuse};
use crate::base::wording::{counted, quoted};
use crate::input::column::{Column, Sheet};

/// The most digits that a number may have and still be taken for a single term, rather than a list of digits.
const MOST_DIGITS_OF_A_TERM: usize = 20;
/// The fewest decimals that the first word must have for several words to be read as one constant. Constants are often
/// printed in groups of five digits; with fewer, the text is a list that begins with a fraction.
const LEAST_DECIMALS: usize = 5;

/// Returns whether `text` looks like one number with more than [`MOST_DIGITS_OF_A_TERM`] digits, written as a single
/// word or with its decimals in groups.
pub fn is_likely(text: &str) -> bool {
    let words: Vec<_> = words(text).map(|(_, word)| word).collect();
    let Some((first, later)) = words.split_first() else { return false };
    let (whole, decimals) = first.split_once('.').unwrap_or((first, ""));
    let are_all_digits =
        [whole, decimals].iter().chain(later).all(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    let digits = whole.len() + decimals.len() + later.iter().map(|word| word.len()).sum::<usize>();
    are_all_digits && digits > MOST_DIGITS_OF_A_TERM && (later.is_empty() || decimals.len() >= LEAST_DECIMALS)
}

pub fn read(text: &str) -> Result<Sheet> {
    let mut digits = Column::default();
    for (index, (line, word)) in words(text).enumerate() {
        let word = if index == 0 { word.replacen('.', "", 1) } else { word.into() };
        for letter in word.chars() {
            let Some(digit) = letter.to_digit(10) else {
                refuse!("line {line}: {} is not a run of digits", quoted(&word))
            };
            digits.push(digit.into(), line);
        }
    }
    let note =
        format!("The file was read as one number, with a term for each of its {}.", counted(digits.len(), "digit"));
    Ok(Sheet { columns: vec![digits], notes: vec![note], ..Sheet::default() })
}

/// Returns each word with its line number, without the trailing dots or backslash that mark a continuation.
fn words(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let lines = numbered_lines(text).map(|(line, text)| (line, text.trim_end().trim_end_matches(['.', '…', '\\'])));
    lines.flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word)))
}
