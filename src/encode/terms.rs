//! The b-file and the CSV, written as the squares stream by.

use crate::board::Point;

/// One visited square.
#[derive(Clone, Copy)]
pub struct Row {
    pub step: u64,
    pub square: i64,
    pub point: Point,
    pub term: i64,
}

impl Row {
    pub fn append_to_bfile(self, offset: i64, text: &mut Vec<u8>) {
        append([offset + self.step as i64, self.term], b' ', text);
    }

    pub fn append_to_csv(self, text: &mut Vec<u8>) {
        if self.step == 0 {
            text.extend(b"step,square,x,y,term\n");
        }
        append([self.step as i64, self.square, self.point.x.into(), self.point.y.into(), self.term], b',', text);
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
    const LENGTH: usize = 260;
    let mut line = String::new();
    for term in terms {
        let next = if line.is_empty() { term.to_string() } else { format!(", {term}") };
        if line.len() + next.len() > LENGTH {
            break;
        }
        line += &next;
    }
    line
}
