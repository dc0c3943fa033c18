//! One long number, such as a constant's expansion, with a term for each digit.

use super::numbered_lines;
use crate::base::error::{Result, refuse};
use crate::base::wording::{counted, quoted};
use crate::input::column::{Column, Sheet};

/// A number with no more digits than this may be just one term.
const MOST_DIGITS_OF_A_TERM: usize = 20;
/// A constant may be printed in groups of five decimals. With fewer, it is a list that begins with a fraction.
const LEAST_DECIMALS: usize = 5;

/// Whether it is one long number: in one word, or with a decimal point.
pub fn is_likely(text: &str) -> bool {
    let words = Vec::from_iter(words(text).map(|(_, word)| word));
    let Some((first, later)) = words.split_first() else { return false };
    let (whole, decimals) = first.split_once('.').unwrap_or((first, ""));
    let are_all_digits =
        [whole, decimals].iter().chain(later).all(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    let digits = whole.len() + decimals.len() + later.iter().map(|word| word.len()).sum::<usize>();
    are_all_digits && digits > MOST_DIGITS_OF_A_TERM && (later.is_empty() || decimals.len() >= LEAST_DECIMALS)
}

pub fn read(text: &str) -> Result<Sheet> {
    let mut digits = Column::default();
    for (place, (line, word)) in words(text).enumerate() {
        let word = if place == 0 { word.replacen('.', "", 1) } else { word.into() };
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

/// Each with its line, and without the dots or the backslash that say that the number goes on.
fn words(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let lines = numbered_lines(text).map(|(line, text)| (line, text.trim_end().trim_end_matches(['.', '…', '\\'])));
    lines.flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word)))
}
