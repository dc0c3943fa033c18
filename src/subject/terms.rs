//! Formats terms as the lines of a b-file or a CSV, one batch of steps at a time.

use crate::board::Point;
use crate::render::encode::Format;

/// The most characters, including separators, to put in the DATA field of an OEIS entry.
const DATA_LENGTH: usize = 260;

/// The terms and CSV rows that one batch of consecutive steps lists.
pub struct Entries {
    /// The index of the sequence's first term.
    offset: i64,
    /// The number of terms that were listed before this batch.
    pub terms_before: u64,
    pub terms: Vec<i64>,
    /// The step that each term belongs to.
    pub steps: Vec<u64>,
    /// One CSV row for each step, or none if rows were not requested.
    pub rows: Vec<CsvRow>,
    has_walkers: bool,
}

/// The line of a CSV that describes one step.
#[derive(Clone, Copy)]
pub struct CsvRow {
    pub step: u64,
    pub square: i64,
    pub point: Point,
    /// The first term that the step lists, if it lists any.
    pub term: Option<i64>,
    pub walker: u16,
    /// The value that a filling writes, or `None` if that is the term or the rule is not a filling.
    pub written: Option<i64>,
}

/// A term with its index. It displays as `a(64) = 61`.
#[derive(Clone, Copy)]
pub struct IndexedTerm {
    pub index: i64,
    pub value: i64,
}

impl std::fmt::Display for IndexedTerm {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "a({}) = {}", self.index, self.value)
    }
}

impl Entries {
    pub fn new(offset: i64, has_walkers: bool) -> Self {
        Self { offset, terms_before: 0, terms: Vec::new(), steps: Vec::new(), rows: Vec::new(), has_walkers }
    }

    /// Clears the entries for a new batch, before which `terms_before` terms have been listed.
    pub fn begin_at(&mut self, terms_before: u64) {
        self.terms_before = terms_before;
        self.terms.clear();
        self.steps.clear();
        self.rows.clear();
    }

    /// Returns the terms of this batch that are among the first `count` terms of the whole sequence.
    pub fn among_first(&self, count: u64) -> &[i64] {
        &self.terms[..count.saturating_sub(self.terms_before).min(self.terms.len() as u64) as usize]
    }

    pub fn indexed_terms(&self) -> impl Iterator<Item = IndexedTerm> {
        (self.offset + self.terms_before as i64..).zip(&self.terms).map(|(index, &value)| IndexedTerm { index, value })
    }

    /// Returns the entries as lines of a b-file or a CSV, or no bytes for any other `format`. The CSV's header comes
    /// before the row of step 0.
    pub fn lines(&self, format: Format) -> Vec<u8> {
        let mut text = Vec::new();
        if format == Format::BFile {
            for IndexedTerm { index, value } in self.indexed_terms() {
                append_line(&[Some(index), Some(value)], b' ', &mut text);
            }
        } else if format == Format::Csv {
            self.rows.iter().for_each(|&row| self.append_row(row, &mut text));
        }
        text
    }

    fn append_row(&self, CsvRow { step, square, point, term, walker, written }: CsvRow, text: &mut Vec<u8>) {
        // A filling has no walkers, so there is at most one further column.
        let further = if self.has_walkers { Some(walker.into()) } else { written };
        if step == 0 {
            text.extend(b"step,square,x,y,term");
            if further.is_some() {
                text.extend(if self.has_walkers { ",walker" } else { ",written" }.bytes());
            }
            text.push(b'\n');
        }
        let cells = [Some(step as i64), Some(square), Some(point.x.into()), Some(point.y.into()), term, further];
        append_line(&cells[..cells.len() - usize::from(further.is_none())], b',', text);
    }
}

#[inline]
fn append_line(cells: &[Option<i64>], separator: u8, text: &mut Vec<u8>) {
    for (index, cell) in cells.iter().enumerate() {
        if let Some(number) = *cell {
            text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        }
        text.push(if index + 1 == cells.len() { b'\n' } else { separator });
    }
}

/// Joins with commas as many of the first `terms` as fit in the DATA field of an OEIS entry.
pub fn data_line(terms: &[i64]) -> String {
    let mut line = String::new();
    for term in terms {
        let next = if line.is_empty() { term.to_string() } else { format!(", {term}") };
        if line.len() + next.len() > DATA_LENGTH {
            break;
        }
        line += &next;
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_batch_continues_the_indices_of_the_bfile() {
        let mut entries = Entries::new(-1, false);
        entries.begin_at(3);
        entries.terms.extend([7, -8]);
        assert_eq!(entries.lines(Format::BFile), b"2 7\n3 -8\n");
        assert!(entries.among_first(2).is_empty());
        assert_eq!(entries.among_first(4), [7]);
        assert_eq!(entries.among_first(9), [7, -8]);
    }

    #[test]
    fn a_csv_has_one_header_and_an_empty_cell_for_a_step_with_no_term() {
        let mut entries = Entries::new(1, true);
        let start = CsvRow { step: 0, square: 1, point: Point::ORIGIN, term: Some(1), walker: 1, written: None };
        entries.rows =
            vec![start, CsvRow { step: 1, square: 8, point: Point::new(0, -1), term: None, walker: 2, ..start }];
        assert_eq!(entries.lines(Format::Csv), b"step,square,x,y,term,walker\n0,1,0,0,1,1\n1,8,0,-1,,2\n");
    }

    #[test]
    fn the_data_line_ends_with_the_last_whole_term_that_fits() {
        // 52 terms of three digits and their separators take 258 characters, and 53 would take 263.
        assert_eq!(data_line(&[100; 60]), ["100"; 52].join(", "));
        assert_eq!(data_line(&[]), "");
    }
}
