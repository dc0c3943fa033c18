//! A walk that was computed elsewhere, checked against the board.

use super::column::Column;
use super::walkers::WalkerColumn;
use crate::base::error::{Error, Result, refuse};
use crate::base::message::Message;
use crate::board::{Board, LAST_SHELL, Point};
use std::collections::HashSet;

/// The most terms that are examined to decide whether a file's values keep repeating.
const REPEAT_SAMPLE: u64 = 10_000;
/// The fewest terms from which it is decided that a file's values keep repeating.
const LEAST_REPEAT_SAMPLE: usize = 10;

/// The squares of a walk that was read from a file, or given as a list of points.
pub struct Squares {
    pub board: Board,
    /// The index of the first term, where the file states it.
    pub offset: Option<i64>,
    /// The A-number, where the file states it.
    pub id: Option<String>,
    /// Notes and warnings for the run's summary about what was skipped, assumed or suspect in the file.
    pub notes: Vec<Message>,
    pub walkers: WalkerColumn,
    data: StoredSquares,
    /// The number of usable squares: all of them, or those before the first number that is too large for the board.
    len: u64,
}

pub enum StoredSquares {
    Numbers(Box<Column>),
    Points(Box<[Column; 2]>),
}

impl Squares {
    pub fn from_points(points: &[(i32, i32)], board: Board) -> Result<Self> {
        let mut xs = Column::default();
        let mut ys = Column::default();
        for (&(x, y), line) in points.iter().zip(1..) {
            xs.push(x.into(), line);
            ys.push(y.into(), line);
        }
        Self::new(StoredSquares::Points(Box::new([xs, ys])), board, true)
    }

    /// Creates a walk from `data`, and fails if it is empty or does not fit `board`. Unless `first_is_given`, a square
    /// numbered 0 makes the board count from 0.
    pub(super) fn new(data: StoredSquares, mut board: Board, first_is_given: bool) -> Result<Self> {
        let mut notes = Vec::new();
        let len = match &data {
            StoredSquares::Numbers(numbers) => {
                if !first_is_given && board.first != 0 && numbers.cells().any(|number| number == Some(0)) {
                    board.first = 0;
                    notes.push(Message::note("The walk holds square 0, so it was read with ⟨first 0⟩."));
                }
                notes.extend(warn_of_labels(numbers, numbers.len()).map(Message::warning));
                count_numbers(numbers, board)?
            }
            StoredSquares::Points(pair) => count_points(pair, board)?,
        };
        let squares = Self { board, offset: None, id: None, notes, walkers: WalkerColumn::default(), data, len };
        if len == 0 {
            squares.check_has(1)?;
            refuse!("no terms were found");
        }
        Ok(squares)
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// Fails if a number that is too large for the board is among the first `count`.
    pub fn check_has(&self, count: u64) -> Result<()> {
        match &self.data {
            StoredSquares::Numbers(numbers) if self.len < numbers.len().min(count) => {
                let advice = match self.len {
                    0 => String::new(),
                    terms => format!("; `⟨terms {terms}⟩` stops before it"),
                };
                Err(numbers.error_at(self.len, format_args!("this term is too large for a square number{advice}")))
            }
            _ => Ok(()),
        }
    }

    pub fn points(&self) -> Box<dyn Iterator<Item = Point> + Send + '_> {
        let len = self.len as usize;
        match &self.data {
            StoredSquares::Numbers(numbers) => {
                Box::new(numbers.values().take(len).filter_map(|number| self.board.point(number)))
            }
            StoredSquares::Points(pair) => Box::new(pairs(pair).map(|(x, y)| Point::new(x as i32, y as i32))),
        }
    }
}

/// Returns how many numbers come before the first that is too large for 64 bits or for an infinite board, or all of
/// them if none is. Fails if a cell is not an integer, or an earlier number is not on the board.
fn count_numbers(numbers: &Column, board: Board) -> Result<u64> {
    numbers.check_spelling("square number")?;

    for (row, number) in (0..).zip(numbers.cells()) {
        match number {
            Some(number) if number < board.first => {
                let hint = "if the numbers are x and y in turn, add `⟨from-format points⟩`";
                return Err(numbers.error_at(row, format_args!("{}; {hint}", board.lacks(number))));
            }
            Some(number) if number <= board.last_number() => {}
            Some(number) if board.numbering.is_finite() => return Err(numbers.error_at(row, board.lacks(number))),
            _ => return Ok(row),
        }
    }
    Ok(numbers.len())
}

fn count_points(pair: &[Column; 2], board: Board) -> Result<u64> {
    check_pair(pair)?;
    match (0..).zip(pairs(pair)).find(|&(_, (x, y))| board.square_at(x, y).is_none()) {
        Some((row, point)) => Err(off_the_board(&pair[0], row, point, board)),
        None => Ok(pair[0].len()),
    }
}

/// Fails unless the two columns hold only 64-bit integers, and have the same length.
pub(super) fn check_pair([xs, ys]: &[Column; 2]) -> Result<()> {
    xs.check("lattice coordinate")?;
    ys.check("lattice coordinate")?;
    if xs.len() != ys.len() {
        refuse!("there are {} values of x but {} of y", xs.len(), ys.len());
    }
    Ok(())
}

fn off_the_board(xs: &Column, row: u64, (x, y): (i64, i64), board: Board) -> Error {
    let is_far = x.unsigned_abs().saturating_add(y.unsigned_abs()) > LAST_SHELL as u64;
    let why = if is_far { "it ends 10^9 squares from the origin" } else { "see ⟨board⟩" };
    xs.error_at(row, format_args!("the {} board has no square at ({x},{y}); {why}", board.numbering.name()))
}

fn pairs([xs, ys]: &[Column; 2]) -> impl Iterator<Item = (i64, i64)> + '_ {
    xs.values().zip(ys.values())
}

/// Returns a warning if the numbers in the first `rows` repeat so often that they are probably values written on the
/// squares (labels), and not square numbers.
pub(super) fn warn_of_labels(numbers: &Column, rows: u64) -> Option<String> {
    let sample: Vec<i64> = numbers.cells().take(rows.min(REPEAT_SAMPLE) as usize).flatten().collect();
    let count = sample.len();
    let distinct = HashSet::<i64>::from_iter(sample).len();
    (count >= LEAST_REPEAT_SAMPLE && distinct * 2 <= count).then(|| {
        format!("{count} terms repeat just {distinct} values, so they are probably labels and not square numbers.")
    })
}
