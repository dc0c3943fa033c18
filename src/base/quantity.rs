//! Numbers as people type them: `1,000,000`, `1_000_000`, `1e6`, `2.5M`, `10MB`.

use super::error::{Error, Result, refuse};
use super::wording::quoted;
use std::ops::RangeInclusive;

const COUNT_UNITS: [(&str, u64); 5] =
    [("k", 1000), ("m", 1_000_000), ("g", 1_000_000_000), ("b", 1_000_000_000), ("t", 1_000_000_000_000)];

const BYTE_UNITS: [(&str, u64); 10] = [
    ("kib", 1 << 10),
    ("mib", 1 << 20),
    ("gib", 1 << 30),
    ("kb", 1000),
    ("mb", 1_000_000),
    ("gb", 1_000_000_000),
    ("k", 1000),
    ("m", 1_000_000),
    ("g", 1_000_000_000),
    ("b", 1),
];

/// Parses a whole number such as `5000`, `1e6` or `1M`. Fails if it is outside `range`.
pub fn count(text: &str, range: RangeInclusive<u64>) -> Result<u64> {
    match with_unit(text, &COUNT_UNITS) {
        Some(value) if range.contains(&value) => Ok(value),
        _ => refuse!(
            "{} is not a whole number from {} to {}; write it like 5000, 1,000,000, 1e6 or 1M",
            quoted(text),
            range.start(),
            grouped(*range.end())
        ),
    }
}

/// Parses a positive file size such as `500kB` or `10MiB`, and returns it in bytes.
pub fn bytes(text: &str) -> Result<u64> {
    with_unit(text, &BYTE_UNITS)
        .filter(|&size| size > 0)
        .ok_or_else(|| Error::input(format!("{} is not a size; write it like 500kB or 10MB", quoted(text))))
}

/// Parses a decimal, or a fraction such as `1/4`. Fails if it is outside `range`.
pub fn real(text: &str, range: RangeInclusive<f64>) -> Result<f64> {
    let part = |part: &str| part.trim().parse::<f64>().ok();
    let value = match text.split_once('/') {
        Some((above, below)) => part(above).zip(part(below)).map(|(above, below)| above / below),
        None => part(text),
    };
    match value {
        Some(value) if range.contains(&value) => Ok(value),
        _ => refuse!("{} is not a number from {} to {}", quoted(text), range.start(), range.end()),
    }
}

/// Parses an integer in any form that the command accepts: `-5`, `1,000,000`, `1_000_000`, `1e6` or `1M`.
///
/// # Errors
///
/// Returns an [`ErrorKind::Input`](crate::ErrorKind::Input) error if `text` is not an integer, does not fit in an
/// `i64`, or has a point that could mark either decimals or thousands, as in `10.000`.
pub fn parse_integer(text: &str) -> Result<i64> {
    check_unambiguous(text)?;
    integer(text)
}

/// Returns the first number in `text` whose point could mark either decimals or thousands, such as `10.000`. The
/// numbers in `text` may be separated by `,`, `x` or `=`.
pub fn ambiguous_number(text: &str) -> Option<&str> {
    let is_ambiguous = |number: &&str| {
        number.contains('.') && ungrouped(number, '.').is_some_and(|digits| digits.parse::<i64>().is_ok())
    };
    text.split([',', 'x', '=']).map(str::trim).find(is_ambiguous)
}

pub fn check_unambiguous(text: &str) -> Result<()> {
    match ambiguous_number(text) {
        Some(number) => refuse!(
            "{} is ambiguous, since its point may mark decimals or thousands; write {} for thousands",
            quoted(number),
            number.replace('.', "")
        ),
        None => Ok(()),
    }
}

/// Parses an integer as [`parse_integer`] does, but always takes a point to mark decimals.
pub fn integer(text: &str) -> Result<i64> {
    let text = text.trim();
    if let Ok(plain) = text.parse() {
        return Ok(plain);
    }
    let unsigned = |digits: &str| with_unit(digits, &COUNT_UNITS).and_then(|size| i64::try_from(size).ok());
    let spelt_out = match text.strip_prefix('-') {
        Some(digits) => unsigned(digits).map(|size| -size),
        None => unsigned(text),
    };
    spelt_out.ok_or_else(|| Error::input(format!("{} is not a whole number of 64 bits", quoted(text))))
}

fn with_unit(text: &str, units: &[(&str, u64)]) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase();
    let suffixed = units.iter().find_map(|&(name, unit)| Some((text.strip_suffix(name)?.trim_end(), unit)));
    let (number, unit) = suffixed.unwrap_or((&text, 1));
    let number = match number.strip_prefix("10^") {
        Some(exponent) => format!("1e{exponent}"),
        None => ungrouped(number, ',')?.replace('_', ""),
    };
    u64::try_from(scaled_decimal(&number, unit)?).ok()
}

/// Removes the thousands `separator` from a number such as `1,234,567`. Returns `None` if a separator is misplaced, as
/// in `12,34` or `0,123`. Does not check that the other characters are digits.
pub fn ungrouped(number: &str, separator: char) -> Option<String> {
    let whole = if separator == '.' { number } else { number.split('.').next()? };
    let mut groups = whole.trim_start_matches(['-', '+']).split(separator);
    let leading = groups.next()?;
    let plain = !number.contains(separator);
    let regular = (1..=3).contains(&leading.len())
        && !leading.starts_with('0')
        && groups.all(|group| group.len() == 3)
        && !number[whole.len()..].contains(separator);
    (plain || regular).then(|| number.replace(separator, ""))
}

/// Parses an unsigned decimal such as `2.50e3`, and multiplies it exactly by `unit`. Returns `None` if the text is
/// malformed, or the product is fractional or too large.
pub fn scaled_decimal(text: &str, unit: u64) -> Option<u128> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let digits = whole
        .chars()
        .chain(fraction.chars())
        .try_fold(0u128, |sum, digit| sum.checked_mul(10)?.checked_add(digit.to_digit(10)?.into()))?;
    let value = digits.checked_mul(unit.into())?;
    let shift = exponent.parse::<i32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    let power = 10u128.checked_pow(shift.unsigned_abs())?;
    if shift >= 0 { value.checked_mul(power) } else { value.is_multiple_of(power).then(|| value / power) }
}

/// Formats `value` with commas between the thousands, as in `1,234,567`.
pub fn grouped(value: u64) -> String {
    let digits = value.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_has_many_spellings() {
        for text in ["1000000", "1,000,000", "1_000_000", "1e6", "1E6", "1M", "1m", "1000k", "0.001G", "10^6"] {
            assert_eq!(count(text, 0..=u64::MAX).unwrap(), 1_000_000, "{text}");
        }
    }

    #[test]
    fn what_is_not_a_count_is_refused() {
        for text in ["", "-5", "1.5", "1,5", "1e-1", "1e99", "1e", "M", ".", "1,00,000", "1e2147483647", "٣"] {
            assert!(count(text, 0..=u64::MAX).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_are_decimal_unless_they_say_otherwise() {
        assert_eq!(bytes("10MB").unwrap(), 10_000_000);
        assert_eq!(bytes("1.5 MiB").unwrap(), 1_572_864);
        assert_eq!(bytes("700B").unwrap(), 700);
    }

    #[test]
    fn reals_may_be_fractions_but_not_infinite() {
        assert_eq!(real("1/4", 0.0..=1.0).unwrap(), 0.25);
        assert!(real("1/0", 0.0..=1.0).is_err());
        assert!(real("nan", 0.0..=1.0).is_err());
    }
}
