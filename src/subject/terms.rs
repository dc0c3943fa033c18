//! The b-file and the CSV, written as the steps stream by.

use crate::board::Point;
use crate::render::encode::Format;

/// The DATA field of an OEIS entry holds about this many characters.
const DATA_LENGTH: usize = 260;

/// What some steps in a row list.
pub struct Entries {
    /// The index of the sequence's first term, and how many terms came before these.
    offset: i64,
    pub terms_before: u64,
    pub terms: Vec<i64>,
    /// The step that each term belongs to.
    pub steps: Vec<u64>,
    /// One for each step, if they are wanted.
    pub rows: Vec<Row>,
    has_walkers: bool,
}

#[derive(Clone, Copy)]
pub struct Row {
    pub step: u64,
    pub square: i64,
    pub point: Point,
    /// The first that the step lists.
    pub term: Option<i64>,
    pub walker: u16,
    /// The value that a filling writes, unless that is the term.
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

    /// Empties it for the next steps.
    pub fn begin_at(&mut self, terms_before: u64) {
        self.terms_before = terms_before;
        self.terms.clear();
        self.steps.clear();
        self.rows.clear();
    }

    /// Those of its terms that are among the sequence's first `count`.
    pub fn among_first(&self, count: u64) -> &[i64] {
        &self.terms[..count.saturating_sub(self.terms_before).min(self.terms.len() as u64) as usize]
    }

    pub fn indexed_terms(&self) -> impl Iterator<Item = IndexedTerm> {
        (self.offset + self.terms_before as i64..).zip(&self.terms).map(|(index, &value)| IndexedTerm { index, value })
    }

    /// Its lines of a b-file or a CSV. Other formats have none.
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

    fn append_row(&self, Row { step, square, point, term, walker, written }: Row, text: &mut Vec<u8>) {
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

/// As many whole terms as fit in an OEIS entry's DATA field.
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
