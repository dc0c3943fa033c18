//! Finds the A-number of the OEIS entry that a file belongs to.

use super::forms;

const DIGITS: usize = 6;

/// Returns the OEIS A-number that a file names, given the file's `name` and the `opening` of its text.
///
/// A saved OEIS entry has its own number. For any other file the number comes from `name`, or else from the lines above
/// the data. If either has several different numbers, it gives none of them.
pub fn find(name: &str, opening: &str) -> Option<String> {
    if let Some(number) = forms::a_number_of_entry(opening) {
        return Some(number);
    }
    if let Some(number) = only_one(all_in(name)) {
        return Some(number);
    }
    let heading = opening.lines().take_while(|line| !starts_with_a_number(line));
    only_one(heading.flat_map(all_in))
}

/// Returns each A-number in `text`. The name of a b-file, such as `b306527`, counts as its entry's number.
pub fn all_in(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter_map(|word| {
        let digits = word.strip_prefix(['A', 'a', 'B', 'b'])?;
        if digits.len() != DIGITS || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        Some(format!("A{digits}"))
    })
}

fn only_one(mut numbers: impl Iterator<Item = String>) -> Option<String> {
    let first = numbers.next()?;
    if numbers.any(|other| other != first) {
        return None;
    }
    Some(first)
}

fn starts_with_a_number(line: &str) -> bool {
    line.trim_start_matches([' ', '\t', '[', '(', '{', '-']).starts_with(|letter: char| letter.is_ascii_digit())
}
