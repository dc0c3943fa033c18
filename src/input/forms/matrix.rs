//! A tour printed as its board: each cell holds the step that visits it.

use super::{PointColumns, numbered_lines};
use crate::base::error::{Result, refuse};
use crate::base::wording::quoted;
use crate::input::column::Sheet;
use std::collections::BTreeSet;

/// The fewest rows, and the fewest columns, of a table that is guessed to be a board. A smaller table is more likely a
/// b-file or a list of points.
const LEAST_SIDE: usize = 3;

/// The symbols that mark a square that the tour does not visit. 0 does too, if it appears more than once.
const BLANKS: [&str; 7] = [".", "-", "_", "-1", "*", "x", "·"];

#[derive(Clone)]
struct Row<'a> {
    line: u64,
    cells: Vec<&'a str>,
}

struct Visit {
    step: u64,
    x: i64,
    y: i64,
}

/// Returns whether `text` is a board whose cells hold each step number once, with moves that all have one length or are
/// all a chess king's. Fails as ambiguous if the moves are irregular, unless the numbers simply count up row by row.
pub fn is_likely(text: &str) -> Result<bool> {
    let rows = without_axes(rows(text));
    if rows.len() < LEAST_SIDE || rows[0].cells.len() < LEAST_SIDE {
        return Ok(false);
    }
    let Ok(visits) = visits(&rows) else { return Ok(false) };
    let squared_length = |pair: &[Visit]| (pair[1].x - pair[0].x).pow(2) + (pair[1].y - pair[0].y).pow(2);
    let lengths: BTreeSet<i64> = visits.windows(2).map(squared_length).collect();
    if lengths.len() == 1 || lengths == BTreeSet::from([1, 2]) {
        return Ok(true);
    }
    let is_counting = visits.is_sorted_by_key(|visit| (-visit.y, visit.x));
    if !is_counting {
        refuse!(
            "these rows hold each number once; add `⟨from-format matrix⟩` if they are a board whose cells hold \
             their step, or `⟨from-format list⟩` if they are square numbers"
        );
    }
    Ok(false)
}

pub fn read(text: &str) -> Result<Sheet> {
    let rows = without_axes(rows(text));
    let mut points = PointColumns::new();
    for visit in visits(&rows)? {
        points.push(visit.x, visit.y, rows[0].line);
    }
    Ok(points.into_sheet())
}

/// Splits `text` into rows of cells. A row ends at a line end or a closing bracket. Lines that are mostly not cells,
/// such as borders and titles, are skipped.
fn rows(text: &str) -> Vec<Row<'_>> {
    let is_separator = |letter: char| letter.is_whitespace() || ",;:|│[{(\")".contains(letter);
    let is_cell = |cell: &&str| BLANKS.contains(cell) || cell.starts_with(|letter: char| letter.is_ascii_digit());
    let mut rows = Vec::new();
    for (line, text) in numbered_lines(text) {
        // The R language labels its columns `[,1]` and its rows `[1,]`.
        let text = text.split_once(",]").map_or(text, |(label, rest)| if label.contains(',') { text } else { rest });
        let text = if text.contains("[,") { "" } else { text };
        for piece in text.trim_start().trim_start_matches("array").split([']', '}']) {
            let cells: Vec<&str> = piece.split(is_separator).filter(|cell| !cell.is_empty()).collect();
            if 2 * cells.iter().copied().filter(is_cell).count() > cells.len() {
                rows.push(Row { line, cells });
            }
        }
    }
    rows
}

/// Returns whether `text` has at least [`LEAST_SIDE`] rows and columns, with rows of about equal length, and without a
/// list's brackets or trailing commas.
pub fn is_a_block(text: &str) -> bool {
    let rows = rows(text);
    let runs_on = text.contains(['[', '{', '(']) || text.lines().any(|line| line.trim_end().ends_with(','));
    let is_full = |row: &Row| row.cells.len() >= LEAST_SIDE && row.cells.len().abs_diff(rows[0].cells.len()) <= 1;
    rows.len() >= LEAST_SIDE && !runs_on && rows.iter().all(is_full)
}

/// Removes the edges that only number the rows or columns, as far as is needed to leave a tour. If no choice of edges
/// leaves a tour, the rows are returned unchanged.
fn without_axes(rows: Vec<Row>) -> Vec<Row> {
    let mut readings = vec![rows.clone()];
    for edge in [Edge::Top, Edge::Bottom, Edge::Left, Edge::Right] {
        let trimmed: Vec<_> = readings.iter().filter_map(|reading| edge.take_off(reading)).collect();
        readings.extend(trimmed);
    }
    readings.into_iter().find(|reading| visits(reading).is_ok()).unwrap_or(rows)
}

#[derive(Clone, Copy)]
enum Edge {
    Top,
    Bottom,
    Left,
    Right,
}

impl Edge {
    /// Returns `rows` without this edge, or `None` unless the edge is an axis: consecutive numbers from 0 or 1, in
    /// either direction. A table with a side under [`LEAST_SIDE`] has no axes.
    fn take_off<'a>(self, rows: &[Row<'a>]) -> Option<Vec<Row<'a>>> {
        if rows.len() < LEAST_SIDE || rows.iter().any(|row| row.cells.len() < LEAST_SIDE) {
            return None;
        }
        let mut rest = rows.to_vec();
        let edge: Vec<&str> = match self {
            Self::Top => rest.remove(0).cells,
            Self::Bottom => rest.pop()?.cells,
            Self::Left => rest.iter_mut().map(|row| row.cells.remove(0)).collect(),
            Self::Right => rest.iter_mut().filter_map(|row| row.cells.pop()).collect(),
        };
        let mut numbers: Vec<u64> = edge.iter().map(|cell| cell.parse().ok()).collect::<Option<_>>()?;
        if numbers[0] > numbers[1] {
            numbers.reverse();
        }
        (numbers[0] <= 1 && (numbers[0]..).zip(&numbers).all(|(expected, &number)| number == expected)).then_some(rest)
    }
}

/// Returns the visited cells in the order of their steps. Fails if the rows differ in length, a cell is neither a step
/// number nor a blank, or a step is missing or repeated.
fn visits(rows: &[Row]) -> Result<Vec<Visit>> {
    let mut visits = Vec::new();
    for (y, Row { line, cells }) in (0..).zip(rows.iter().rev()) {
        let width = rows[0].cells.len();
        if cells.len() != width {
            refuse!("line {line}: {} cells where the first row of the board has {width}", cells.len());
        }
        for (x, cell) in (0..).zip(cells).filter(|(_, cell)| !BLANKS.contains(cell)) {
            let Ok(step) = cell.parse() else { refuse!("line {line}: {} is not the number of a step", quoted(cell)) };
            visits.push(Visit { step, x, y });
        }
    }
    if visits.iter().filter(|visit| visit.step == 0).count() > 1 {
        visits.retain(|visit| visit.step > 0);
    }
    visits.sort_by_key(|visit| visit.step);
    let first = visits.first().map_or(0, |visit| visit.step.min(1));
    match (first..).zip(&visits).find(|(expected, visit)| visit.step != *expected) {
        Some((expected, visit)) if visit.step < expected => refuse!("step {} is on the board twice", visit.step),
        Some((expected, _)) => refuse!("step {expected} is not on the board"),
        None => Ok(visits),
    }
}
