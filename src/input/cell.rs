//! One number, as spreadsheets and programs spell it.

use crate::base::quantity::{scaled_decimal, ungrouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Empty,
    NotANumber,
    Fraction,
    Rounded,
    TooLarge,
    /// `2.000` among plain whole numbers: two, or two thousand?
    Ambiguous,
}

/// What the earlier cells of a column have shown about its spelling.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    /// The file is one in which a point may group thousands.
    pub points_may_group: bool,
    plain: bool,
    decimals: bool,
}

/// Whether the text is some number, exact or not.
pub fn is_number(text: &str) -> bool {
    !matches!(parse(text, &mut Habits::default()), Err(Flaw::Empty | Flaw::NotANumber))
}

/// The text without the spaces, quotes and invisible marks around it.
pub fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\"'“”‘’`\u{feff}\u{200b}\u{200e}\u{200f}".contains(c))
}

#[inline]
pub fn parse(text: &str, habits: &mut Habits) -> Result<i64, Flaw> {
    if let Ok(value) = text.parse() {
        habits.plain = true;
        return Ok(value);
    }
    parse_unusual(text, habits)
}

fn parse_unusual(text: &str, habits: &mut Habits) -> Result<i64, Flaw> {
    let text: String = bare(bare(text).trim_start_matches('=')).chars().map(narrow).collect();
    // Only among plain numbers do these mean a minus; elsewhere `(1)` may count the lines.
    let in_accounts = || text.strip_prefix('(').map_or(text.strip_suffix('-'), |rest| rest.strip_suffix(')'));
    let (negative, body) = match text.strip_prefix('-').or_else(|| in_accounts().filter(|_| habits.plain)) {
        Some(body) => (true, body.trim_start()),
        None => (false, text.strip_prefix('+').unwrap_or(&text)),
    };
    if text.is_empty() {
        return Err(Flaw::Empty);
    }
    if !body.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit()) {
        return Err(Flaw::NotANumber);
    }
    let body = without_groups(body, habits)?.replace(',', ".");
    if body.parse::<f64>().is_err() {
        return Err(Flaw::NotANumber);
    }
    let (mantissa, exponent) = body.split_once(['e', 'E']).unwrap_or((&body, "0"));
    let decimals = mantissa.split_once('.').map(|(_, decimals)| decimals.len());
    habits.decimals |= decimals.is_some();
    habits.plain |= decimals.is_none();
    // Digits that stop short of the units have lost some, as has a float past 2^53.
    if exponent.parse::<i64>().map_or(true, |exponent| exponent > decimals.unwrap_or(0) as i64) {
        return Err(Flaw::Rounded);
    }
    let size = scaled_decimal(&body, 1).ok_or(if decimals.is_some() { Flaw::Fraction } else { Flaw::TooLarge })?;
    if decimals.is_some() && size > 1 << 53 {
        return Err(Flaw::Rounded);
    }
    let size = i64::try_from(size).map_err(|_| Flaw::TooLarge)?;
    Ok(if negative { -size } else { size })
}

/// The ASCII for a dash or a full-width character.
fn narrow(character: char) -> char {
    match character {
        '−' | '–' | '—' | '‐' | '‑' | '﹣' => '-',
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    }
}

/// Removes what groups the thousands, and leaves a decimal mark.
fn without_groups(body: &str, habits: &Habits) -> Result<String, Flaw> {
    let spaced = body.replace([' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'], "_");
    let (whole, decimals) = spaced.split_at(spaced.find(['.', ',']).unwrap_or(spaced.len()));
    let body = ungrouped(whole, '_').ok_or(Flaw::NotANumber)? + decimals;
    let Some(mark) = decimals.chars().next() else { return Ok(body) };
    let (whole, decimals) = body.split_at(body.find(if mark == '.' { ',' } else { '.' }).unwrap_or(body.len()));
    let Some(joined) = ungrouped(whole, mark).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit())) else {
        return Ok(body);
    };
    let surely_groups = !decimals.is_empty() || whole.matches(mark).count() > 1;
    let ends_in_zeros = whole.ends_with("000");
    let among_plain = habits.plain && !habits.decimals;
    match mark {
        _ if surely_groups => Ok(joined + decimals),
        ',' if among_plain || !(habits.decimals || ends_in_zeros) => Ok(joined),
        '.' if among_plain && habits.points_may_group => Ok(joined),
        '.' if among_plain => Err(Flaw::Ambiguous),
        _ => Ok(body),
    }
}
