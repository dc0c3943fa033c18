//! The columns of a sweep's results.

use super::SweepRow;
use crate::base::error::Result;
use crate::base::wording::{choose, names_in};
use crate::track::facts::Facts;

/// A numeric column of a sweep's table, as a function that reads its value from a walk's facts.
#[derive(Clone, Copy)]
pub struct ResultColumn(fn(&Facts) -> Option<i64>);

/// The numeric columns with their names. For a filling, `last`, `largest` and `smallest_unvisited` are about the values
/// written, and not the square numbers.
const COLUMNS: [(&str, ResultColumn); 5] = [
    ("steps", ResultColumn(|facts| Some(facts.steps as i64))),
    ("terms", ResultColumn(|facts| Some(facts.listed as i64))),
    ("last", ResultColumn(|facts| facts.values.map_or(Some(facts.last.number), |_| facts.last_term))),
    ("largest", ResultColumn(|facts| Some(facts.values.map_or(facts.largest.number, |values| values.greatest)))),
    (
        "smallest_unvisited",
        ResultColumn(|facts| {
            facts.values.map(|values| values.least_unused).or(facts.smallest_unvisited.map(|square| square.number))
        }),
    ),
];

/// The 0-based position, among the result columns, of the text column `end`, which says how the walk ended.
const BEFORE_THE_END: usize = 2;

/// The column and the direction by which a sweep's rows are sorted.
#[derive(Clone, Copy)]
pub struct Order {
    column: ResultColumn,
    is_descending: bool,
}

impl ResultColumn {
    pub fn parse(name: &str) -> Result<Self> {
        choose(name, "column", &COLUMNS)
    }

    pub fn value_in(self, row: &SweepRow) -> Option<i64> {
        row.outcome.as_ref().ok().and_then(self.0)
    }
}

impl Order {
    pub fn parse(text: &str) -> Result<Self> {
        let name = text.trim().strip_prefix('-');
        Ok(Self { column: ResultColumn::parse(name.unwrap_or(text))?, is_descending: name.is_some() })
    }

    /// Returns the key by which `row` is sorted, in ascending order. A row with no value in the column sorts last.
    pub fn key(self, row: &SweepRow) -> i64 {
        self.column.value_in(row).map_or(i64::MAX, |value| if self.is_descending { -value } else { value })
    }
}

pub fn names() -> Vec<&'static str> {
    let mut names = names_in(&COLUMNS);
    names.insert(BEFORE_THE_END, "end");
    names
}

pub fn cells(row: &SweepRow) -> Vec<String> {
    let mut cells =
        Vec::from(COLUMNS.map(|(_, column)| column.value_in(row).map_or_else(String::new, |value| value.to_string())));
    let end = match &row.outcome {
        Ok(facts) => facts.end.to_string(),
        Err(error) => format!("error: {}", error.to_string().lines().next().unwrap_or_default()),
    };
    cells.insert(BEFORE_THE_END, end);
    cells
}
