//! Decides whether a line such as `1,204` or `1 204` is two cells, or one number with its thousands grouped.

use crate::base::quantity::ungrouped;

/// The most commas that are taken for thousands separators. A line with more is a row of a list.
const MAX_GROUPING_COMMAS: usize = 2;

/// The role of the commas in some lines of numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Commas {
    SeparateCells,
    /// Each line, except perhaps the last, can be read either as several cells or as one number with grouped thousands.
    Ambiguous,
    /// The lines do not settle the question. Some may have no comma at all.
    Unknown,
}

impl Commas {
    /// Decides the role of the commas in `rows`. `table_rows` are the rows that commas split into as many numbers as
    /// the first.
    pub fn new(rows: &[&str], table_rows: &[&str]) -> Self {
        if table_rows.len() < 2 || 2 * table_rows.len() <= rows.len() {
            return Self::Unknown;
        }
        if !table_rows.iter().all(|row| may_be_grouped(row)) || is_bfile(rows, ',') {
            return Self::SeparateCells;
        }
        // The last line does not count, since it may be a footer or be cut short.
        if table_rows.starts_with(&rows[..rows.len() - 1]) {
            return Self::Ambiguous;
        }
        Self::Unknown
    }
}

/// Returns whether `row` is one integer whose commas, if any, group its thousands and number at most
/// [`MAX_GROUPING_COMMAS`].
fn may_be_grouped(row: &str) -> bool {
    let digits = row.trim().trim_start_matches('-');
    let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    is_plain && digits.matches(',').count() <= MAX_GROUPING_COMMAS && ungrouped(digits, ',').is_some()
}

/// Returns whether `rows` look like a b-file: an index that rises by one, then `separator`, then a term that does not
/// start with `0`.
///
/// A row after the first may lack its term. Rows with no integer index are ignored, as is a last row with no
/// `separator`, whose index may be cut short.
pub fn is_bfile(rows: &[&str], separator: char) -> bool {
    let whole_rows = match rows {
        [whole_rows @ .., last] if !last.contains(separator) => whole_rows,
        _ => rows,
    };
    let mut indices = Vec::new();
    for row in whole_rows {
        let (index, term) = row.trim().split_once(separator).unwrap_or((row, ""));
        if term.starts_with('0') {
            return false;
        }
        indices.extend(index.parse::<i32>().map(i64::from));
    }
    indices.len() > 1 && rows[0].contains(separator) && indices.windows(2).all(|pair| pair[0] + 1 == pair[1])
}
