//! Pairs with a slash between x and y: `1/1 2/3 3/1`. They look like fractions, so they are read only on request.

use super::{PointColumns, numbered_lines};
use crate::base::error::{Result, refuse};
use crate::base::wording::quoted;
use crate::input::cell::is_number;
use crate::input::column::Sheet;

/// Returns whether the first line that has a digit holds only pairs such as `2/3`.
pub fn is_likely(text: &str) -> bool {
    let Some((_, line)) = data_lines(text).next() else { return false };
    words(line).all(|word| pair(word).is_some())
}

pub fn read(text: &str) -> Result<Sheet> {
    let mut points = PointColumns::new();
    for (line, text) in data_lines(text) {
        for word in words(text) {
            let Some((x, y)) = pair(word) else {
                refuse!("line {line}: {} is not a pair such as `2/3`", quoted(word));
            };
            points.xs.push_text(x, line);
            points.ys.push_text(y, line);
        }
    }
    Ok(points.into_sheet())
}

/// Returns the numbered lines from the first that has a digit.
fn data_lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    numbered_lines(text).skip_while(|(_, line)| !line.contains(char::is_numeric))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |letter: char| letter.is_whitespace() || ",;()[]{}\"'".contains(letter);
    line.split(is_separator).filter(|word| !word.is_empty())
}

fn pair(word: &str) -> Option<(&str, &str)> {
    word.split_once('/').filter(|(x, y)| is_number(x) && is_number(y))
}
