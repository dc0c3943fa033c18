//! Decides which columns of a file hold the walk or the values.

use super::board_choice::{BoardChoice, NumberedPoints};
use super::column::{Column, Sheet};
use super::header::{column_named, column_with, names_in_words};
use super::names::{Role, is_coordinate};
use super::squares::{Squares, StoredSquares, check_pair, warn_of_labels};
use super::walkers::WalkerColumn;
use super::{InputFormat, InputOptions, Labels};
use crate::base::error::{Result, refuse};
use crate::base::message::Message;
use crate::board::Board;

/// A column still counts as an index if at most one row in this many fails to rise by one.
const GAP_RARITY: u64 = 5;
/// The fewest rows through which a column must rise by one before that is taken as more than chance.
const CONVINCING_RUN: u64 = 10;
/// The number of leading columns that are searched for square numbers and a matching adjacent pair of x and y.
const COLUMNS_TO_TRY: usize = 8;

/// The columns that hold a file's walk or values, given by their indices in the sheet, and what kind of data they hold.
#[derive(Clone, Copy)]
enum FileContent {
    Numbers(usize),
    Points([usize; 2]),
    RowsAndColumns { row: usize, column: usize },
    Moves([usize; 2]),
}

impl FileContent {
    /// Returns the indices of the columns. A single column is given twice.
    fn columns(self) -> [usize; 2] {
        match self {
            Self::Numbers(numbers) => [numbers; 2],
            Self::Points(pair) | Self::Moves(pair) => pair,
            Self::RowsAndColumns { row, column } => [row, column],
        }
    }
}

/// An interpretation of a file's columns: which hold the walk or the values, and which is the index, if any.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    content: FileContent,
    index: Option<usize>,
    /// Whether the index column holds the sequence's own indices, rather than a count of steps or rows.
    index_is_offset: bool,
    /// The index of a column of square numbers that accompanies the points, and can be checked against them.
    numbers_beside: Option<usize>,
    assumed: Option<&'static str>,
}

impl Reading {
    const LIST: Self = Self::new(FileContent::Numbers(0));
    const BFILE: Self = Self { index: Some(0), index_is_offset: true, ..Self::new(FileContent::Numbers(1)) };
    const POINTS: Self = Self::new(FileContent::Points([0, 1]));

    const fn new(content: FileContent) -> Self {
        Self { content, index: None, index_is_offset: false, numbers_beside: None, assumed: None }
    }

    fn assuming(self, assumption: &'static str) -> Self {
        Self { assumed: Some(assumption), ..self }
    }

    /// Returns the interpretation in which column `terms` holds a sequence. Its index is another column that is named
    /// as one, or else the first column if that rises by one, or else absent.
    pub fn from_sequence(columns: &[Column], terms: usize) -> Self {
        let named = [Role::Index, Role::N]
            .into_iter()
            .filter_map(|role| column_with(columns, role))
            .find(|&index| index != terms);
        let first = &columns[0];
        let first_counts = terms != 0 && first.is_sound() && first.len() > 1 && first.gaps().next().is_none();
        let index = if named.is_none() && first_counts { Some(0) } else { named };
        // In the table of a walk, such as our own CSV, the index counts the steps and not the terms.
        let has_points = column_with(columns, Role::X).is_some() && column_with(columns, Role::Y).is_some();
        let index_is_offset = !has_points || index == column_with(columns, Role::N);
        Self { index, index_is_offset, ..Self::new(FileContent::Numbers(terms)) }
    }

    /// Returns the index of the column of numbers, or of the first column of a pair.
    pub fn first_column(self) -> usize {
        self.content.columns()[0]
    }

    /// Returns the first value of the index column, or `None` unless there is one and it holds the sequence's own
    /// indices. Fails if the index column has a bad cell or does not rise by one.
    pub fn offset(self, columns: &[Column]) -> Result<Option<i64>> {
        let Some(index) = self.index.map(|position| &columns[position]) else { return Ok(None) };
        // A line that is cut short spoils its index too, but the missing cell is the cause to report.
        let bad_columns = self.content.columns().into_iter().filter(|&column| !columns[column].is_sound());
        let sound_rows = bad_columns.map(|column| columns[column].len()).min().unwrap_or(u64::MAX);
        check_index(index, sound_rows, self.assumed.is_some())?;
        Ok(if self.index_is_offset { index.values().next() } else { None })
    }
}

/// What a file of plain values will be used for.
#[derive(Clone, Copy)]
pub enum ValueFile<'a> {
    /// The terms of a graph, whose index may skip. The user may have named their `column`.
    Graph { column: Option<&'a str> },
    /// Labels or data, which a rule looks up. Messages call each value a `noun`.
    Lookup { noun: &'a str },
}

pub fn assumption_note(assumption: &str) -> String {
    format!("The file was read as {assumption}; ⟨from-format⟩ overrides that.")
}

pub fn walk(sheet: Sheet, options: &InputOptions, mut choice: BoardChoice) -> Result<Squares> {
    let Sheet { columns, offset, id, notes, has_bracketed_pairs } = sheet;
    let mut notes: Vec<Message> = notes.into_iter().map(Message::note).collect();
    let format = options.format;
    if options.column.is_none() {
        check_is_no_sweep(&columns)?;
    }
    let mut columns = without_asides(columns);
    check_is_flat(&columns)?;
    if let ([in_turn], Some(InputFormat::Points | InputFormat::Moves)) = (&columns[..], format) {
        in_turn.check("lattice coordinate")?;
        columns = in_turn.unzipped().into();
    }
    let reading = if let Some(name) = &options.column {
        Reading::from_sequence(&columns, column_named(&columns, name)?)
    } else if let Some(reading) = by_names(&columns, format)? {
        reading
    } else if has_bracketed_pairs && format.is_none() && matches!(&columns[..], [xs, ys] if xs.len() == ys.len()) {
        Reading::POINTS.assuming("points (x, y), since its pairs are in brackets")
    } else {
        by_values(&columns, format, choice.board)?
    };
    let offset = offset.or(reading.offset(&columns)?);
    notes.extend(reading.assumed.map(assumption_note).map(Message::note));

    if let (Some(numbers), FileContent::Points(points)) = (reading.numbers_beside, reading.content) {
        notes.extend(choice.fit_to(numbered_points(&columns, numbers, points)));
    }
    let walkers = match column_with(&columns, Role::Walker) {
        Some(index) => WalkerColumn::new(&columns[index])?,
        None => WalkerColumn::default(),
    };
    let data = take_data(columns, reading.content)?;
    let mut squares = Squares::new(data, choice.board, choice.is_first_given).map_err(|error| choice.explain(error))?;
    squares.walkers = walkers;
    notes.extend(choice.note_on_named_walk().map(Message::note));
    notes.append(&mut squares.notes);
    squares.notes = notes;
    squares.offset = offset;
    squares.id = id;
    Ok(squares)
}

fn check_is_no_sweep(columns: &[Column]) -> Result<()> {
    const RESULTS: [&str; 5] = ["steps", "terms", "end", "last", "largest"];
    if RESULTS.iter().all(|name| columns.iter().any(|column| column.name.as_deref() == Some(name))) {
        refuse!(
            "this is the table of a sweep, with a row for each walk⟦; `sweep --column NAME` writes one column as a b-file⟧"
        );
    }
    Ok(())
}

fn check_is_flat(columns: &[Column]) -> Result<()> {
    for role in [Role::Z, Role::Dz] {
        let Some(heights) = column_with(columns, role).map(|position| &columns[position]) else { continue };
        heights.check("lattice coordinate")?;
        let level = if role == Role::Z { heights.values().next().unwrap_or(0) } else { 0 };
        if let Some(row) = heights.values().position(|height| height != level) {
            return Err(heights.error_at(
                row as u64,
                "the walk has three dimensions, and a board has two; drop the z column to draw its shadow",
            ));
        }
    }
    Ok(())
}

fn take_data(mut columns: Vec<Column>, content: FileContent) -> Result<StoredSquares> {
    let mut take = |position: usize| std::mem::take(&mut columns[position]);
    let points = match content {
        FileContent::Numbers(position) => return Ok(StoredSquares::Numbers(Box::new(take(position)))),
        FileContent::Points(positions) => positions.map(take),
        FileContent::RowsAndColumns { row, column } => {
            let pair = [column, row].map(take);
            check_pair(&pair)?;
            let [xs, rows] = pair;
            [xs, rows.negated()]
        }
        FileContent::Moves(positions) => {
            let moves = positions.map(take);
            check_pair(&moves)?;
            moves.map(|distances| distances.running_totals())
        }
    };
    Ok(StoredSquares::Points(Box::new(points)))
}

pub fn labels(sheet: Sheet, file: ValueFile) -> Result<Labels> {
    let (noun, chosen) = match file {
        ValueFile::Graph { column } => ("term", column),
        ValueFile::Lookup { noun } => (noun, None),
    };
    if chosen.is_none() {
        check_is_no_sweep(&sheet.columns)?;
    }
    let columns = without_asides(sheet.columns);
    let reading = match chosen {
        Some(name) => Reading::from_sequence(&columns, column_named(&columns, name)?),
        None => find_values(&columns, file, noun)?,
    };
    let position = reading.first_column();
    let is_sparse = |index: &&Column| {
        let mut skips = index.gaps().peekable();
        matches!(file, ValueFile::Graph { .. }) && skips.peek().is_some() && skips.all(|gap| gap.value > gap.before)
    };
    let sparse_index = reading.index.map(|position| &columns[position]).filter(is_sparse);
    let first_index = match sparse_index {
        Some(index) => index.check("row's index").map(|()| index.values().next())?,
        None => sheet.offset.or(reading.offset(&columns)?),
    };
    let indices = sparse_index.map(|index| index.cells().collect());
    columns[position].check_spelling(noun)?;
    let oversized = columns[position].oversized_logarithms.clone();
    Ok(Labels { values: columns[position].cells().collect(), oversized, first_index, indices, notes: sheet.notes })
}

/// Decides which column holds the values and which the index, when the user has not named a column. Fails if that is
/// not clear.
pub(super) fn find_values(columns: &[Column], file: ValueFile, noun: &str) -> Result<Reading> {
    if let Some(Reading { content: FileContent::Numbers(numbers), .. }) = by_names(columns, Some(InputFormat::BFile))? {
        // Where a table gives each square's number and its term, the terms are the values.
        return Ok(Reading::from_sequence(columns, column_with(columns, Role::Term).unwrap_or(numbers)));
    }
    match columns {
        [_] => return Ok(Reading::LIST),
        [index, _] if !index.name.as_deref().is_some_and(is_coordinate) => return Ok(Reading::BFILE),
        _ => {}
    }
    let Some(names) = names_in_words(columns) else {
        refuse!("a {noun} file is a b-file or a list: one {noun} after another, in order");
    };
    let advice = match file {
        ValueFile::Graph { .. } => "choose one with `⟨from-column NAME⟩`",
        ValueFile::Lookup { .. } => "call that column `value`, or save it as a b-file or a list",
    };
    refuse!("it is not clear which of the columns {names} holds the {noun}s; {advice}")
}

/// Drops unnamed blank columns and, if any column has several rows, named columns with at most one number. A named
/// column stays if it is a coordinate, or is a table's column with a bad cell.
pub(super) fn without_asides(mut columns: Vec<Column>) -> Vec<Column> {
    let rows = columns.iter().map(Column::len).max().unwrap_or(0);
    let is_aside = |column: &Column| match &column.name {
        Some(name) => {
            column.is_single_fact() && rows > 1 && !is_coordinate(name) && (column.is_sound() || !column.is_tabular)
        }
        None => column.is_blank(),
    };
    columns.retain(|column| !is_aside(column));
    columns
}

/// Fails if any cell of `index` is not a 64-bit integer, or if its first `rows` values do not rise by one. `is_guessed`
/// adds a hint to the error that the columns may be x and y.
fn check_index(index: &Column, rows: u64, is_guessed: bool) -> Result<()> {
    index.check("row's index")?;
    let Some(gap) = index.gaps().find(|gap| gap.row < rows) else { return Ok(()) };
    let fault = match index.values().next() {
        Some(first) if first == gap.value => format!("the index starts again at {first}, so the file holds two runs"),
        _ => format!("index {} follows {}, so rows are missing or out of order", gap.value, gap.before),
    };
    let hint = if is_guessed { "; if these are x and y, add `⟨from-format points⟩`" } else { "" };
    Err(index.error_at(gap.row, format_args!("{fault}{hint}")))
}

fn by_names(columns: &[Column], format: Option<InputFormat>) -> Result<Option<Reading>> {
    let find = |wanted| column_with(columns, wanted);
    let find_pair = |first, second| Some([find(first)?, find(second)?]);
    let term = find(Role::Square).or(find(Role::Term));
    let points = find_pair(Role::X, Role::Y).map(FileContent::Points);
    let cells = find_pair(Role::Row, Role::Column).map(|[row, column]| FileContent::RowsAndColumns { row, column });
    let moves = find_pair(Role::Dx, Role::Dy).map(FileContent::Moves);

    // `n` is the index beside a column of terms, and the square beside another index.
    let (index, square) = match (find(Role::Index), find(Role::N)) {
        (None, Some(n)) if term.is_some() => (Some(n), term),
        (Some(index), n) => (Some(index), term.or(n)),
        (None, _) => (None, term),
    };
    let numbers = square.map(FileContent::Numbers);
    let content = match format {
        Some(InputFormat::Points) => points.or(cells),
        Some(InputFormat::Moves) => moves.or(find_pair(Role::X, Role::Y).map(FileContent::Moves)),
        Some(InputFormat::BFile | InputFormat::List | InputFormat::Digits) => numbers,
        Some(InputFormat::Matrix | InputFormat::Chess | InputFormat::Directions | InputFormat::Turns) => points,
        None => points.or(find(Role::Square).and(numbers)).or(cells).or(numbers).or(moves),
    };
    let is_alone = |first, second| find(first).is_some() != find(second).is_some();
    // Beside another column, `row` may be just an index.
    let halves = [
        ("x and y", is_alone(Role::X, Role::Y)),
        ("dx and dy", is_alone(Role::Dx, Role::Dy)),
        ("row and col", is_alone(Role::Row, Role::Column) && columns.len() == 1),
    ];
    if let (None, None, Some((pair, _))) = (content, format, halves.iter().find(|(_, is_alone)| *is_alone)) {
        refuse!("only one of {pair} has a column; if it holds square numbers, add `⟨from-format list⟩` or `bfile`");
    }
    if let Some(FileContent::Numbers(terms)) = content
        && find(Role::Term) == Some(terms)
    {
        return Ok(Some(Reading::from_sequence(columns, terms)));
    }
    let index_is_offset = index == find(Role::N);
    let numbers_beside = if index_is_offset && index.is_some() { term } else { find(Role::Square) };
    Ok(content.map(|content| Reading { index, index_is_offset, numbers_beside, ..Reading::new(content) }))
}

fn by_values(columns: &[Column], format: Option<InputFormat>, board: Board) -> Result<Reading> {
    match (columns, format) {
        ([], _) => refuse!("no terms were found"),
        ([_], None | Some(InputFormat::List | InputFormat::Digits)) => Ok(Reading::LIST),
        ([_], _) => refuse!("there is one number to a row where two are needed; try `⟨from-format list⟩`"),
        (_, Some(InputFormat::List)) => refuse!("the numbers come in groups of {}, not as a plain list", columns.len()),
        ([_, _], Some(InputFormat::BFile)) => Ok(Reading::BFILE),
        ([_, _], Some(InputFormat::Points)) => Ok(Reading::POINTS),
        ([_, _], Some(InputFormat::Moves)) => Ok(Reading::new(FileContent::Moves([0, 1]))),
        ([first, second], _) => guess_two_columns(first, second),
        _ => guess_many_columns(columns, format, board),
    }
}

fn guess_two_columns(first: &Column, second: &Column) -> Result<Reading> {
    if first.len() != second.len() && first.is_sound() && second.is_sound() {
        refuse!("there are two lists, of {} and {} numbers; keep just the walk", first.len(), second.len());
    }
    if is_bfile(first, second) {
        return Ok(Reading::BFILE.assuming("a b-file (index, square)"));
    }
    if second.len() >= CONVINCING_RUN && second.gaps().next().is_none() {
        return Ok(Reading::POINTS.assuming(
            "points (x, y), though its second column looks like an index (if it is, add the header `square index`)",
        ));
    }
    Ok(Reading::POINTS.assuming("points (x, y), since its first column does not rise by one"))
}

/// Returns whether two columns look like the index and the terms of a b-file, rather than x and y. They do if `index`
/// rises by one throughout.
///
/// A few missing rows are allowed too, unless a term is negative or the terms keep repeating, as y does in a walk that
/// drifts right.
fn is_bfile(index: &Column, terms: &Column) -> bool {
    if index.has_fraction() {
        return false;
    }
    let Some(gap) = index.gaps().next() else { return index.len() > 0 };
    let starts_again = index.values().next() == Some(gap.value) && gap.row >= CONVINCING_RUN;
    let rows_of_one_run = if starts_again { gap.row } else { terms.len() };
    mostly_counts(index) && warn_of_labels(terms, rows_of_one_run).is_none() && terms.values().all(|term| term >= 0)
}

fn mostly_counts(column: &Column) -> bool {
    column.gaps().count() as u64 * GAP_RARITY <= column.len().saturating_sub(1)
}

fn guess_many_columns(columns: &[Column], format: Option<InputFormat>, board: Board) -> Result<Reading> {
    let index = columns.iter().position(|column| column.len() > 1 && mostly_counts(column));
    if let Some((numbers, points)) = find_numbered_points(columns, board) {
        let reading = Reading { index, numbers_beside: Some(numbers), ..Reading::new(FileContent::Points(points)) };
        return Ok(reading.assuming("points with their square numbers"));
    }
    if let (None, Some(names)) = (format, names_in_words(columns))
        && columns.iter().all(|column| column.name.is_some())
    {
        refuse!(
            "it is not clear which of the columns {names} holds the walk; choose the square numbers with \
             `⟨from-column NAME⟩`, or call two of the columns `x` and `y`"
        );
    }
    let rest: Vec<usize> = (0..columns.len()).filter(|&position| Some(position) != index).collect();
    let (Some(_), &[first, second]) = (index, &rest[..]) else {
        refuse!(
            "it is not clear which of the {} columns are the walk; add a header that names `square`, or `x` and `y`; \
             or `⟨from-format list⟩` if every number is a square, or `matrix` if they are a board of steps",
            columns.len()
        );
    };
    let reading = match format {
        Some(InputFormat::BFile) => Reading { content: FileContent::Numbers(first), ..Reading::BFILE },
        Some(InputFormat::Moves) => Reading::new(FileContent::Moves([first, second])),
        _ => Reading::new(FileContent::Points([first, second])).assuming("steps with points (x, y)"),
    };
    Ok(Reading { index, ..reading })
}

/// Finds a column of square numbers and two adjacent columns, x and y, that give the same squares on `board` when it is
/// numbered from 0 or from 1. Returns their indices.
fn find_numbered_points(columns: &[Column], board: Board) -> Option<(usize, [usize; 2])> {
    let width = columns.len().min(COLUMNS_TO_TRY);
    let choices = (0..width).flat_map(|numbers| (1..width).map(move |y| (numbers, [y - 1, y])));
    choices.filter(|(numbers, points)| !points.contains(numbers)).find(|&(numbers, points)| {
        [0, 1].into_iter().any(|first| numbered_points(columns, numbers, points).fits(Board { first, ..board }))
    })
}

fn numbered_points(columns: &[Column], numbers: usize, [x, y]: [usize; 2]) -> NumberedPoints<'_> {
    NumberedPoints { numbers: &columns[numbers], xs: &columns[x], ys: &columns[y] }
}
