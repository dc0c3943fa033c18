//! The b-file and the CSV, written as the squares stream by.

use super::Format;
use crate::board::Point;

/// The DATA field of an OEIS entry holds about this many characters.
const DATA_LENGTH: usize = 260;

/// One visited square.
#[derive(Clone, Copy)]
pub struct Row {
    pub step: u64,
    pub square: i64,
    pub point: Point,
    pub term: i64,
}

impl Row {
    /// Appends its line to a b-file or a CSV. Other formats have no rows.
    #[inline]
    pub fn append(self, format: Format, offset: i64, text: &mut Vec<u8>) {
        let Self { step, square, point, term } = self;
        if format == Format::BFile {
            append([offset + step as i64, term], b' ', text);
        } else if format == Format::Csv {
            if step == 0 {
                text.extend(b"step,square,x,y,term\n");
            }
            append([step as i64, square, point.x.into(), point.y.into(), term], b',', text);
        }
    }
}

#[inline]
fn append<const N: usize>(numbers: [i64; N], separator: u8, text: &mut Vec<u8>) {
    for (index, number) in numbers.into_iter().enumerate() {
        text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        text.push(if index + 1 == N { b'\n' } else { separator });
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
