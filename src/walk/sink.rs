//! Sinks: what takes in a walk's squares as they come. None knows where they come from.

use crate::base::error::Result;
use crate::board::Point;
use crate::encode::terms::Row;
use crate::recipe::Rule;

/// The squares of some steps in a row. The start comes first, alone, as step 0.
#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    pub first_step: u64,
    pub squares: &'a [Point],
}

pub trait Sink {
    fn take(&mut self, chunk: Chunk) -> Result<()>;
}

/// Works out the rows of the first terms, and hands them on some at a time.
pub struct TermLister<'a, F> {
    rule: &'a Rule,
    count: u64,
    take_rows: F,
}

impl<'a, F: FnMut(&[Row]) -> Result<()>> TermLister<'a, F> {
    pub fn new(rule: &'a Rule, count: u64, take_rows: F) -> Self {
        Self { rule, count, take_rows }
    }
}

impl<F: FnMut(&[Row]) -> Result<()>> Sink for TermLister<'_, F> {
    fn take(&mut self, Chunk { first_step, squares }: Chunk) -> Result<()> {
        if first_step >= self.count {
            return Ok(());
        }
        let row = |(step, &point): (u64, &Point)| {
            let square = self.rule.board.number_of(point);
            Ok(Row { step, square, point, term: self.rule.term_at(square, point, step)? })
        };
        let rows = (first_step..self.count).zip(squares).map(row).collect::<Result<Vec<Row>>>()?;
        (self.take_rows)(&rows)
    }
}
