//! Parses one number of an input file, in any of the ways that spreadsheets and programs write it.

use crate::base::quantity::{scaled_decimal, ungrouped};

/// The greatest magnitude that is accepted in a number with a decimal mark. A greater one may have been rounded by a
/// 64-bit float.
const LARGEST_EXACT_FLOAT: u128 = 1 << 53;
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;

/// The reason why a cell is not an exact 64-bit integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Empty,
    NotANumber,
    Fraction,
    Rounded,
    TooLarge,
    /// The number could be a decimal or have grouped thousands, like `2.000` in a column of plain integers.
    Ambiguous,
}

/// What is known of how a column's numbers are written, from its earlier cells and its table's delimiter.
#[derive(Clone, Copy, Default)]
pub struct NumberStyle {
    /// Whether the file may use a point to group thousands, as in `2.000` for 2000.
    pub points_may_group: bool,
    has_plain: bool,
    has_decimals: bool,
}

/// Returns whether `text` is a number of any kind, even a fraction or one that is rounded or too large.
pub fn is_number(text: &str) -> bool {
    !matches!(parse(text, &mut NumberStyle::default()), Err(Flaw::Empty | Flaw::NotANumber))
}

/// Returns `text` without the spaces, quotes and invisible characters around it.
pub fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\"'“”‘’`\u{feff}\u{200b}\u{200e}\u{200f}".contains(c))
}

/// Parses a cell as an integer. `style` describes the column's earlier cells, and is updated with this one.
#[inline]
pub fn parse(text: &str, style: &mut NumberStyle) -> Result<i64, Flaw> {
    if let Ok(value) = text.parse() {
        style.has_plain = true;
        return Ok(value);
    }
    parse_unusual(text, style)
}

fn parse_unusual(text: &str, style: &mut NumberStyle) -> Result<i64, Flaw> {
    let text: String = bare(bare(text).trim_start_matches('=')).chars().map(as_ascii).collect();
    if text.is_empty() {
        return Err(Flaw::Empty);
    }
    // Accountants write `(1)` and `1-` for -1. Accept that only among plain numbers, as `(1)` may number a line.
    let as_in_accounts = if !style.has_plain {
        None
    } else if let Some(rest) = text.strip_prefix('(') {
        rest.strip_suffix(')')
    } else {
        text.strip_suffix('-')
    };
    match text.strip_prefix('-').or(as_in_accounts) {
        Some(digits) => parse_unsigned(digits.trim_start(), style).map(|size| -size),
        None => parse_unsigned(text.strip_prefix('+').unwrap_or(&text), style),
    }
}

fn parse_unsigned(text: &str, style: &mut NumberStyle) -> Result<i64, Flaw> {
    if !text.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit()) {
        return Err(Flaw::NotANumber);
    }
    let text = without_groups(text, style)?.replace(',', ".");
    if text.parse::<f64>().is_err() {
        return Err(Flaw::NotANumber);
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let decimals = mantissa.split_once('.').map(|(_, decimals)| decimals.len());
    style.has_decimals |= decimals.is_some();
    style.has_plain |= decimals.is_none();
    // A number whose digits stop before the units place, such as `1.05E+06`, has been rounded.
    if exponent.parse::<i64>().map_or(true, |exponent| exponent > decimals.unwrap_or(0) as i64) {
        return Err(Flaw::Rounded);
    }
    let size = scaled_decimal(&text, 1).ok_or(if decimals.is_some() { Flaw::Fraction } else { Flaw::TooLarge })?;
    if decimals.is_some() && size > LARGEST_EXACT_FLOAT {
        return Err(Flaw::Rounded);
    }
    i64::try_from(size).map_err(|_| Flaw::TooLarge)
}

/// Returns the base-10 logarithm of the magnitude of a number that is [`Flaw::TooLarge`], with the number's sign.
pub fn signed_logarithm(text: &str) -> f64 {
    let text: String = bare(text).chars().map(as_ascii).collect();
    let whole = text.split_once('.').filter(|(_, rest)| !rest.contains('.')).map_or(&text[..], |(whole, _)| whole);
    let digits: String = whole.chars().filter(char::is_ascii_digit).skip_while(|&digit| digit == '0').collect();
    let leading: f64 = format!("0.{digits}").parse().unwrap_or(1.0);
    let logarithm = digits.len() as f64 + leading.log10();
    if text.contains('-') { -logarithm } else { logarithm }
}

/// Converts a typographic dash or a full-width character to ASCII. Other characters are unchanged.
fn as_ascii(character: char) -> char {
    match character {
        '−' | '–' | '—' | '‐' | '‑' | '﹣' => '-',
        '！'..='～' => char::from((u32::from(character) - FULL_WIDTH_OFFSET) as u8),
        _ => character,
    }
}

/// Removes the thousands separators from `text`, and keeps its decimal mark if it has one. Fails if spaces or
/// apostrophes group the digits irregularly, or if a point or comma is ambiguous.
fn without_groups(text: &str, style: &NumberStyle) -> Result<String, Flaw> {
    let spaced = text.replace([' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'], "_");
    let (before_mark, from_mark) = spaced.split_at(spaced.find(['.', ',']).unwrap_or(spaced.len()));
    let text = ungrouped(before_mark, '_').ok_or(Flaw::NotANumber)? + from_mark;
    let Some(mark) = from_mark.chars().next() else { return Ok(text) };

    // The first point or comma may group thousands too.
    let other_mark = if mark == '.' { ',' } else { '.' };
    let (whole, decimals) = text.split_at(text.find(other_mark).unwrap_or(text.len()));
    let Some(joined) = ungrouped(whole, mark).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit())) else {
        return Ok(text);
    };
    let surely_groups = !decimals.is_empty() || whole.matches(mark).count() > 1;
    if surely_groups {
        return Ok(joined + decimals);
    }
    let is_among_plain = style.has_plain && !style.has_decimals;
    match mark {
        ',' if is_among_plain || !(style.has_decimals || whole.ends_with("000")) => Ok(joined),
        ',' if !(style.has_decimals || style.points_may_group) => Err(Flaw::Ambiguous),
        '.' if is_among_plain && style.points_may_group => Ok(joined),
        '.' if is_among_plain => Err(Flaw::Ambiguous),
        _ => Ok(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(first: &str, text: &str) -> Result<i64, Flaw> {
        let mut style = NumberStyle::default();
        parse(first, &mut style).and_then(|_| parse(text, &mut style))
    }

    #[test]
    fn the_cells_above_settle_what_a_mark_means() {
        assert_eq!(after("1", "2,000"), Ok(2000));
        assert_eq!(after("1,0", "2,000"), Ok(2));
        assert_eq!(after("1.0", "2.000"), Ok(2));
        assert_eq!(after("1", "2.000"), Err(Flaw::Ambiguous));
        assert_eq!(after("1", "2.000.000"), Ok(2_000_000));
        assert_eq!(after("1", "(7)"), Ok(-7));
    }

    #[test]
    fn a_number_that_has_lost_digits_is_told_from_one_that_has_too_many() {
        assert_eq!(after("1", "1.05609E+06"), Err(Flaw::Rounded));
        assert_eq!(after("1", "1.056090E+06"), Ok(1_056_090));
        assert_eq!(after("1", &"7".repeat(1000)), Err(Flaw::TooLarge));
    }
}
