//! Decides which columns are the walk, and checks them against the board.

use super::column::{Column, Sheet};
use super::names::{Role, is_coordinate, role};
use crate::base::error::{Error, Result, refuse};
use crate::base::wording::choose;
use crate::board::{Board, LAST_SHELL, Point};
use std::collections::HashSet;
use std::str::FromStr;

/// What a file of numbers holds, where that should not be guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// An index and a square's number on each line.
    BFile,
    /// Square numbers only.
    List,
    /// Pairs of x and y.
    Points,
}

impl FromStr for InputFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose(name, "input format", &[("bfile", Self::BFile), ("list", Self::List), ("points", Self::Points)])
    }
}

/// A walk that was computed elsewhere. Every square of it is on the board.
pub struct Squares {
    pub board: Board,
    /// The index of the first term, where the file states it.
    pub offset: Option<i64>,
    /// What was assumed, for the summary.
    pub notes: Vec<String>,
    data: Data,
}

enum Data {
    Numbers(Column),
    Points(Box<[Column; 2]>),
}

impl Squares {
    pub fn from_points(points: &[(i32, i32)], board: Board) -> Result<Self> {
        let mut columns = [Column::default(), Column::default()];
        for (&(x, y), line) in points.iter().zip(1..) {
            columns[0].push(x.into(), line);
            columns[1].push(y.into(), line);
        }
        Self::new(Data::Points(Box::new(columns)), board, true, None, Vec::new())
    }

    pub fn len(&self) -> u64 {
        match &self.data {
            Data::Numbers(numbers) => numbers.len(),
            Data::Points(pair) => pair[0].len(),
        }
    }

    pub fn points(&self) -> Box<dyn Iterator<Item = Point> + Send + '_> {
        match &self.data {
            Data::Numbers(numbers) => Box::new(numbers.values().filter_map(|number| self.board.point(number))),
            Data::Points(pair) => Box::new(pairs(pair).map(|(x, y)| Point::new(x as i32, y as i32))),
        }
    }

    fn new(
        data: Data,
        mut board: Board,
        first_is_given: bool,
        offset: Option<i64>,
        mut notes: Vec<String>,
    ) -> Result<Self> {
        match &data {
            Data::Numbers(numbers) => {
                numbers.check("square number")?;
                if !first_is_given && numbers.values().any(|number| number == 0) {
                    board.first = 0;
                    notes.push("The walk holds square 0, so it was read with --first 0.".into());
                }
                let on_board = board.first..board.first + board.shape.shell_start(LAST_SHELL + 1);
                if let Some((row, number)) = (0..).zip(numbers.values()).find(|(_, number)| !on_board.contains(number))
                {
                    return Err(numbers.error_at(row, board.lacks(number)));
                }
                notes.extend(warn_of_labels(numbers));
            }
            Data::Points(pair) => {
                pair.iter().try_for_each(|column| column.check("lattice coordinate"))?;
                if pair[0].len() != pair[1].len() {
                    refuse!("there are {} values of x but {} of y", pair[0].len(), pair[1].len());
                }
                if let Some((row, (x, y))) = (0..).zip(pairs(pair)).find(|&(_, point)| on_board(point, board).is_none())
                {
                    let far = x.unsigned_abs().saturating_add(y.unsigned_abs()) > LAST_SHELL as u64;
                    let why = if far { "it ends 10^9 squares from the origin" } else { "see --board" };
                    return Err(pair[0].error_at(
                        row,
                        format_args!("the {} board has no square at ({x},{y}); {why}", board.shape.name()),
                    ));
                }
            }
        }
        let squares = Self { board, offset, notes, data };
        if squares.len() == 0 {
            refuse!("no terms were found");
        }
        Ok(squares)
    }
}

fn pairs(pair: &[Column; 2]) -> impl Iterator<Item = (i64, i64)> + '_ {
    pair[0].values().zip(pair[1].values())
}

fn on_board((x, y): (i64, i64), board: Board) -> Option<Point> {
    let point = Point::new(x.try_into().ok()?, y.try_into().ok()?);
    board.shape.is_numbered(point).then_some(point)
}

fn warn_of_labels(numbers: &Column) -> Option<String> {
    let sample = numbers.len().min(10_000) as usize;
    let distinct = numbers.values().take(sample).collect::<HashSet<_>>().len();
    (sample >= 10 && distinct * 2 <= sample).then(|| {
        format!(
            "Warning: {sample} terms repeat just {distinct} values, so they are probably labels and not square numbers."
        )
    })
}

/// Which columns hold what, by their places.
#[derive(Clone, Copy, Default)]
struct Reading {
    index: Option<usize>,
    square: Option<usize>,
    point: Option<[usize; 2]>,
    /// Whether the index is the sequence's own, rather than a count of steps or rows.
    index_is_offset: bool,
    assumed: Option<&'static str>,
}

pub fn walk(sheet: Sheet, format: Option<InputFormat>, mut board: Board, first_is_given: bool) -> Result<Squares> {
    let Sheet { columns, mut offset, mut notes } = sheet;
    let mut columns = longest(columns);
    let names = |wanted| columns.iter().any(|column| column.name.as_deref().and_then(role) == Some(wanted));
    if format.is_none() && names(Role::X) != names(Role::Y) && by_names(&columns, format).is_none() {
        refuse!("only one of x and y has a column; if it holds square numbers, add `--from-format list` or `bfile`");
    }
    let reading = match by_names(&columns, format) {
        Some(reading) => reading,
        None => by_values(&columns, format, board)?,
    };
    if let Some(index) = reading.index {
        let first = check_index(&columns[index], reading.assumed.is_some())?;
        offset = offset.or(first.filter(|_| reading.index_is_offset));
    }
    notes.extend(reading.assumed.map(|how| format!("The file was read as {how}; --from-format overrides that.")));
    if let (Some(square), Some(point)) = (reading.square, reading.point) {
        let numbered = |first| agrees(&columns, square, point, Board { first, ..board });
        if !first_is_given && numbered(0) {
            board.first = 0;
            notes.push("The squares are numbered from 0, so the walk was read with --first 0.".into());
        } else if !numbered(board.first) {
            notes.push(
                "Warning: x and y were used; the file's square numbers are not this board's (see --board and --first)."
                    .into(),
            );
        }
    }
    let mut take = |index: usize| std::mem::take(&mut columns[index]);
    let data = match (reading.point, reading.square) {
        (Some(point), _) => Data::Points(Box::new(point.map(take))),
        (None, square) => Data::Numbers(take(square.unwrap_or(0))),
    };
    Squares::new(data, board, first_is_given, offset, notes)
}

/// The terms of a b-file or a list.
pub fn terms(sheet: Sheet) -> Result<Vec<i64>> {
    let columns = longest(sheet.columns);
    let terms = match &columns[..] {
        [terms] => terms,
        [index, terms] => check_index(index, false).map(|_| terms)?,
        _ => refuse!("a label file is a b-file: an index and a term on each line"),
    };
    terms.check("label")?;
    Ok(terms.values().collect())
}

/// Drops the empty columns of a table, and the single facts that stand beside a list in JSON.
fn longest(mut columns: Vec<Column>) -> Vec<Column> {
    let rows = columns.iter().map(Column::len).max().unwrap_or(0);
    let is_aside = |column: &Column| match &column.name {
        Some(name) => {
            column.len() <= 1 && rows > 1 && !is_coordinate(name) && (column.is_sound() || !column.is_tabular)
        }
        None => column.is_blank(),
    };
    columns.retain(|column| !is_aside(column));
    columns
}

/// Returns the first index.
fn check_index(index: &Column, guessed: bool) -> Result<Option<i64>> {
    index.check("whole index")?;
    match index.gaps().next() {
        Some((row, before, value)) => {
            let hint = if guessed { "; if these are x and y, add `--from-format points`" } else { "" };
            Err(index.error_at(
                row,
                format_args!("index {value} follows {before}, so rows are missing or out of order{hint}"),
            ))
        }
        None => Ok(index.values().next()),
    }
}

fn by_names(columns: &[Column], format: Option<InputFormat>) -> Option<Reading> {
    let find = |wanted| {
        let mut named =
            (0..columns.len()).filter(|&index| columns[index].name.as_deref().and_then(role) == Some(wanted));
        named.next().filter(|_| named.next().is_none())
    };
    let term = find(Role::Square).or(find(Role::Term));
    let point = find(Role::X).zip(find(Role::Y)).map(<[usize; 2]>::from);
    let (index, square) = match (find(Role::Index), find(Role::N)) {
        (None, Some(n)) if term.is_some() => (Some(n), term),
        (Some(index), n) if point.is_none() => (Some(index), term.or(n)),
        (index, _) if point.is_some() => (index, find(Role::Square)),
        (index, _) => (index, term),
    };
    let reading = Reading { index, square, point, index_is_offset: index == find(Role::N), assumed: None };
    match format {
        Some(InputFormat::Points) => point.map(|_| reading),
        Some(_) => square.or(term).map(|square| Reading { square: Some(square), point: None, ..reading }),
        None => (point.is_some() || square.is_some()).then_some(reading),
    }
}

fn by_values(columns: &[Column], format: Option<InputFormat>, board: Board) -> Result<Reading> {
    let counts = |column: &Column| column.gaps().count() as u64 * 5 <= column.len().saturating_sub(1);
    let bfile = Reading { index: Some(0), square: Some(1), index_is_offset: true, ..Reading::default() };
    let points = Reading { point: Some([0, 1]), ..Reading::default() };
    // Only a b-file's gap is an error: a walk that drifts right has negative or repeated y.
    let is_bfile = |index: &Column, terms: &Column| {
        let repeats = || warn_of_labels(terms).is_some() || terms.values().any(|term| term < 0);
        index.len() > 0 && index.gaps().next().is_none() || counts(index) && !repeats()
    };
    Ok(match (columns, format) {
        ([], _) => refuse!("no terms were found"),
        ([_], None | Some(InputFormat::List)) => Reading::default(),
        ([_], _) => refuse!("there is one number to a row where two are needed; try `--from-format list`"),
        (_, Some(InputFormat::List)) => refuse!("the numbers come in groups of {}, not as a plain list", columns.len()),
        ([_, _], Some(InputFormat::BFile)) => bfile,
        ([_, _], Some(InputFormat::Points)) => points,
        ([a, b], None) if a.len() != b.len() && a.is_sound() && b.is_sound() => {
            refuse!("there are two lists, of {} and {} numbers; keep just the walk", a.len(), b.len())
        }
        ([index, terms], None) if is_bfile(index, terms) => {
            Reading { assumed: Some("a b-file (index, square)"), ..bfile }
        }
        ([_, second], None) if second.len() >= 10 && second.gaps().next().is_none() => Reading {
            assumed: Some(
                "points (x, y), though its second column looks like an index (if it is, add the header `square index`)",
            ),
            ..points
        },
        ([_, _], None) => {
            Reading { assumed: Some("points (x, y), since its first column does not rise by one"), ..points }
        }
        _ => {
            let index = columns.iter().position(|column| column.len() > 1 && counts(column));
            if let Some((square, point)) = numbered_points(columns, board) {
                let assumed = Some("points with their square numbers");
                return Ok(Reading {
                    index,
                    square: Some(square),
                    point: Some(point),
                    assumed,
                    index_is_offset: false,
                });
            }
            let rest: Vec<usize> = (0..columns.len()).filter(|&place| Some(place) != index).collect();
            match (index, &rest[..], format) {
                (Some(_), &[square, _], Some(InputFormat::BFile)) => Reading { index, square: Some(square), ..bfile },
                (Some(_), &[x, y], _) => {
                    Reading { index, point: Some([x, y]), assumed: Some("steps with points (x, y)"), ..points }
                }
                _ => refuse!(
                    "it is not clear which of the {} columns are the walk; add a header that names `square`, or `x` and `y`, \
                     or `--from-format list` if every number is a square",
                    columns.len()
                ),
            }
        }
    })
}

/// A column of square numbers and two neighbouring ones that give the same squares as points.
fn numbered_points(columns: &[Column], board: Board) -> Option<(usize, [usize; 2])> {
    let width = columns.len().min(8);
    let choices = (0..width).flat_map(|square| (1..width).map(move |y| (square, [y - 1, y])));
    choices.filter(|(square, point)| !point.contains(square)).find(|&(square, point)| {
        [0, 1].into_iter().any(|first| agrees(columns, square, point, Board { first, ..board }))
    })
}

fn agrees(columns: &[Column], square: usize, [x, y]: [usize; 2], board: Board) -> bool {
    let mut rows = columns[x].values().zip(columns[y].values()).zip(columns[square].values());
    columns[square].len() > 0
        && rows.all(|(point, number)| on_board(point, board).is_some_and(|point| board.number(point) == number))
}
