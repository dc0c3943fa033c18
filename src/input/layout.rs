//! Decides from the start of a text whether it is a table, lines printed from a template, or a list, and where its
//! numbers begin.

use super::cell::{bare, is_number};
use super::grouping::{Commas, is_bfile};
use super::names::{is_coordinate, is_same_name, role};
use super::table::{Delimiter, TableForm, is_prose, is_remark, is_stand_in, uncommented};
use super::template::Template;
use super::{FileOpening, InputFormat, InputOptions};
use crate::base::error::{Result, refuse};
use crate::base::wording::quoted;

/// The number of consecutive numbers that is enough to mark a line as a list, rather than as a title or a row of a
/// table with no header.
const LIST_LENGTH: usize = 6;
/// The number of following lines that are examined to decide whether a line begins the data.
const SAMPLE_LINES: usize = 200;
/// The number of non-blank lines above the first row of numbers in which a header is looked for. It allows for a row of
/// units in between.
const HEADER_REACH: usize = 2;
/// The greatest length in bytes of the first cell of a line with neither words nor numbers, such as `1O`, for the line
/// to be taken for a table's bad row rather than a title.
const SHORT_WORD: usize = 4;
/// The fewest columns that a header needs if none of its names is recognised. With fewer, the values decide the
/// meaning.
const LEAST_UNKNOWN_NAMES: usize = 3;
/// The most characters such as `=`, `:` or `[` in one line that are tried as the end of a label before a list.
const SIGNS_TO_TRY: usize = 20;

/// How the numbers of a text are arranged. In each variant, `start` is the byte offset at which they begin.
pub enum TextLayout {
    /// A sequence of numbers that may span lines, perhaps in brackets or under keys.
    List { start: usize },
    /// One row on each line. `is_titled` says whether text before the rows was skipped, apart from a header and
    /// comments.
    Rows { start: usize, form: RowForm, is_titled: bool },
}

pub enum RowForm {
    Table(TableForm),
    Template(Template),
}

/// A line of the input that has a letter, a digit or an opening bracket. Other lines are ignored as blank.
#[derive(Clone, Copy)]
struct TextLine<'a> {
    start: usize,
    /// The line without its comment.
    text: &'a str,
    whole: &'a str,
}

impl TextLine<'_> {
    fn is_comment(&self) -> bool {
        self.text.trim().is_empty()
    }
}

impl TextLayout {
    pub fn new(opening: &FileOpening, options: &InputOptions) -> Result<Self> {
        let lines = lines(opening);
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_comment()) {
            let (above, from_here) = lines.split_at(index);
            let rows = from_here.iter().filter(|line| !line.is_comment()).map(|line| line.text);
            let rows: Vec<&str> = rows.take(1 + SAMPLE_LINES).collect();
            if let Some(table) = table(above, *line, &rows, options) {
                table.check_commas(opening, &rows, options)?;
                return Ok(table);
            }
            if let Some(template) = Template::from_rows(&rows) {
                let is_titled = text_lines(above) > 0;
                return Ok(Self::Rows { start: line.start, form: RowForm::Template(template), is_titled });
            }
            if is_bad_row_above_a_table(&rows) {
                continue;
            }
            if let Some(column) = list_start(line.text) {
                return Ok(Self::List { start: line.start + column });
            }
        }
        refuse!("no terms were found; expected a b-file, a list of square numbers, or x and y columns")
    }

    /// Fails if a table with no header may just as well be one column of numbers with commas between their thousands,
    /// unless the user has named a format other than `list`.
    fn check_commas(&self, opening: &FileOpening, rows: &[&str], options: &InputOptions) -> Result<()> {
        let Self::Rows { form: RowForm::Table(table), start, .. } = self else { return Ok(()) };
        let names_two_columns = !matches!(options.format, None | Some(InputFormat::List));
        if names_two_columns || !table.header.is_empty() || commas_in(rows) != Commas::Ambiguous {
            return Ok(());
        }
        refuse!(
            "line {}: {} is ambiguous, since a comma may group thousands or separate columns; save the numbers \
             without separators, or add a header such as `x,y` or `n,a(n)`",
            super::line_at(opening.text, *start),
            quoted(rows[0])
        )
    }

    pub fn start(&self) -> usize {
        match *self {
            Self::List { start } | Self::Rows { start, .. } => start,
        }
    }
}

fn lines<'a>(opening: &FileOpening<'a>) -> Vec<TextLine<'a>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for whole in opening.text.split_inclusive('\n') {
        let text = uncommented(whole.trim_end());
        if whole.contains(char::is_alphanumeric) || text.contains(['[', '{', '(']) {
            lines.push(TextLine { start, text, whole });
        }
        start += whole.len();
    }
    // The last line may be cut short.
    if !opening.is_whole && lines.len() > 1 {
        lines.pop();
    }
    lines
}

fn text_lines(lines: &[TextLine]) -> usize {
    lines.iter().filter(|line| !line.is_comment()).count()
}

/// Returns the layout of a table that begins at `line`, if one does. `above` has the lines before it, and `rows` has a
/// sample of the lines from it on. If the previous line is a row with a bad cell, the table begins there instead.
fn table(above: &[TextLine], line: TextLine, rows: &[&str], options: &InputOptions) -> Option<TextLayout> {
    let chosen = options.column.as_deref();
    let as_list = options.format == Some(InputFormat::List) && chosen.is_none();
    let headed = above.iter().rev().take(HEADER_REACH).find_map(|line| headed_table(line, rows[0], chosen));
    let headed = headed.or_else(|| table_of_unknown_names(above.last()?, rows[0]));
    let table = match headed.filter(|table| !as_list || table.width == 1) {
        Some(table) => table,
        None => {
            let delimiter = best_delimiter(rows, as_list)?;
            TableForm { delimiter, header: Vec::new(), width: before_remark(&delimiter.split(line.text)).len() }
        }
    };
    let spoilt = above.last().filter(|above| is_spoilt_row(above.text, line.text, table.delimiter));
    let is_titled = text_lines(above) > usize::from(!table.header.is_empty());
    Some(TextLayout::Rows { start: spoilt.unwrap_or(&line).start, form: RowForm::Table(table), is_titled })
}

/// Returns the form of the table whose header is `line`, if that line names the cells of `row`, with a recognised or
/// `chosen` name above at least one number. A comment counts as a header only if all its names are recognised, or if it
/// has the column name that the user has `chosen`.
fn headed_table(line: &TextLine, row: &str, chosen: Option<&str>) -> Option<TableForm> {
    let is_comment = line.is_comment();
    let text = if is_comment { line.whole.trim_start_matches(['#', '%', '/', ' ']).trim_end() } else { line.text };
    let is_chosen = |name: &String| chosen.is_some_and(|chosen| is_same_name(name, chosen));
    let is_known = |name: &String| role(name).is_some() || is_chosen(name);
    Delimiter::ALL.into_iter().find_map(|delimiter| {
        let mut names = delimiter.split(text);
        let mut cells = delimiter.split(row);
        if cells.get(names.len()..).is_some_and(is_remark) {
            cells.truncate(names.len());
        }
        if is_comment && names.len() != cells.len() {
            names = Delimiter::Blank.split(&text.replace(',', " "));
        } else if names.len() + 1 == cells.len() && delimiter == Delimiter::Blank && names.len() > 1 {
            // R and pandas leave the column of row numbers unnamed.
            names.insert(0, String::new());
        }
        let names_a_number = names.iter().zip(&cells).any(|(name, cell)| is_known(name) && is_number(cell));
        let are_names = if is_comment && !names.iter().any(is_chosen) {
            names.iter().all(is_known)
        } else {
            !names.iter().any(|name| is_number(name))
        };
        let is_as_wide = match delimiter {
            Delimiter::Blank => names.len() == cells.len(),
            Delimiter::Byte(byte) => names.len() >= cells.len().max(2) && row.as_bytes().contains(&byte),
        };
        (names_a_number && are_names && is_as_wide).then_some(TableForm {
            delimiter,
            width: names.len(),
            header: names,
        })
    })
}

/// Returns the form of the table that `line` heads, if `line` has a word above each number of `row`, and at least
/// [`LEAST_UNKNOWN_NAMES`] of them.
///
/// Spaces do not count as delimiters here, since any title has those.
fn table_of_unknown_names(line: &TextLine, row: &str) -> Option<TableForm> {
    // A line that ends in a comma begins a wrapped list.
    if row.ends_with(',') {
        return None;
    }
    for delimiter in Delimiter::ALL.into_iter().filter(|&delimiter| delimiter != Delimiter::Blank) {
        let names = delimiter.split(line.text);
        let width = names.len();
        let are_words = names.iter().all(|name| is_prose(name));
        if width >= LEAST_UNKNOWN_NAMES && are_words && count_numbers(delimiter, row) == Some(width) {
            return Some(TableForm { delimiter, header: names, width });
        }
    }
    None
}

/// Returns whether the first of `rows` begins with a placeholder such as `NaN`, and the other rows make a table.
fn is_bad_row_above_a_table(rows: &[&str]) -> bool {
    let first_word = rows[0].trim_start().split(|c: char| c.is_whitespace() || ",;|".contains(c)).next();
    first_word.is_some_and(is_stand_in) && rows.len() > 1 && best_delimiter(&rows[1..], false).is_some()
}

/// Returns whether `line` is a row like `next` but with a bad cell, and so must not be skipped as a title.
fn is_spoilt_row(line: &str, next: &str, delimiter: Delimiter) -> bool {
    let cells = delimiter.split(line);
    if cells.len() != delimiter.split(next).len() {
        return false;
    }
    let has_number = cells.iter().any(|cell| is_number(cell) || is_stand_in(cell));
    match delimiter {
        Delimiter::Blank => !cells.iter().any(|cell| is_prose(cell)) && (has_number || cells[0].len() <= SHORT_WORD),
        Delimiter::Byte(_) => has_number,
    }
}

/// Returns the cells of a row without any trailing remark in words.
fn before_remark(cells: &[String]) -> &[String] {
    let numbers = cells.iter().take_while(|cell| cell.is_empty() || is_number(cell)).count();
    if is_remark(&cells[numbers..]) { &cells[..numbers] } else { cells }
}

/// Returns how many numbers `row` has, or `None` unless it is only numbers and perhaps a trailing remark.
fn count_numbers(delimiter: Delimiter, row: &str) -> Option<usize> {
    let cells = delimiter.split(row);
    let filled: Vec<&String> = before_remark(&cells).iter().filter(|cell| !cell.is_empty()).collect();
    (!filled.is_empty() && filled.iter().all(|cell| is_number(cell))).then_some(filled.len())
}

fn has_remark(delimiter: Delimiter, row: &str) -> bool {
    let cells = delimiter.split(row);
    before_remark(&cells).len() < cells.len()
}

/// How well a delimiter splits some lines into a table. Scores are compared field by field, and the greater is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TableScore {
    rows_like_the_first: usize,
    width: usize,
    rows_of_numbers: usize,
}

fn score(delimiter: Delimiter, rows: &[&str]) -> Option<TableScore> {
    let width = count_numbers(delimiter, rows[0])?;
    // A title such as `40 terms` is not a row, so a first row with a remark must resemble the next two.
    let is_alike =
        |row: &&str| count_numbers(delimiter, row) == Some(width) && (width > 1 || has_remark(delimiter, row));
    if has_remark(delimiter, rows[0]) && !rows.get(1..3).is_some_and(|next| next.iter().all(is_alike)) {
        return None;
    }
    let widths: Vec<usize> = rows.iter().filter_map(|row| count_numbers(delimiter, row)).collect();
    let rows_like_the_first = widths.iter().filter(|&&other| other == width).count();
    Some(TableScore { rows_like_the_first, width, rows_of_numbers: widths.len() })
}

/// Returns the role of the commas in `rows`. It is unknown unless the first row has commas between numbers.
fn commas_in(rows: &[&str]) -> Commas {
    let width = count_numbers(Delimiter::COMMA, rows[0]);
    if width.is_none_or(|width| width == 1) {
        return Commas::Unknown;
    }
    let table_rows: Vec<&str> =
        rows.iter().copied().filter(|row| count_numbers(Delimiter::COMMA, row) == width).collect();
    Commas::new(rows, &table_rows)
}

/// Returns the delimiter that best splits `rows` into a table, or `None` if they look like a list or are not numbers.
/// `as_list` says that the user asked for a list, so that rows of several numbers count as one.
fn best_delimiter(rows: &[&str], as_list: bool) -> Option<Delimiter> {
    let delimiters = match commas_in(rows) {
        // Otherwise one short row would make `2,3` pass for a single number with a decimal comma.
        Commas::SeparateCells => &[Delimiter::COMMA][..],
        // The caller refuses this table, unless the user has said that it has two columns.
        Commas::Ambiguous => return Some(Delimiter::COMMA),
        // Otherwise one short row would make `2 300` pass for a single number.
        Commas::Unknown if count_numbers(Delimiter::Blank, rows[0]) == Some(2) && is_bfile(rows, ' ') => {
            &[Delimiter::Blank]
        }
        Commas::Unknown => &Delimiter::ALL,
    };
    let scores = delimiters.iter().rev().filter_map(|&delimiter| Some((delimiter, score(delimiter, rows)?)));
    let (delimiter, score) = scores.max_by_key(|&(_, score)| score)?;
    let width = score.width;
    let is_wrapped = width > 1 && rows[0].ends_with(',') && !rows[rows.len() - 1].ends_with(',');
    let is_one_row = rows.len() == 1 && (width > 2 || width == 2 && delimiter != Delimiter::Blank);
    let is_ragged = width > 3 && score.rows_like_the_first < score.rows_of_numbers;
    let is_list = width >= LIST_LENGTH || is_wrapped || is_one_row || is_ragged || (as_list && width > 1);
    (!is_list).then_some(delimiter)
}

/// Returns the byte offset of the comma-separated numbers that end `text`, if there are enough of them to be a list.
pub fn comma_run(text: &str) -> Option<usize> {
    let text = text.trim_end_matches([',', ' ', '.', '…', '\\']);
    let mut start = text.len();
    let mut item_end = text.len();
    let mut count = 0;
    for item in text.rsplit(',') {
        let last_word = item.trim_end().rsplit([' ', '\t', '\n', ':', '=']).next()?;
        if !is_number(last_word) {
            break;
        }
        count += 1;
        let item_start = item_end - item.len();
        start = item_start + item.trim_end().len() - last_word.len();
        if last_word != item.trim() {
            break;
        }
        item_end = item_start.saturating_sub(1);
    }
    (count >= LIST_LENGTH).then_some(start)
}

/// Counts the words that begin `text`, up to [`LIST_LENGTH`], or returns `None` if any of those is not a number.
/// Placeholders such as `null` count as numbers.
fn opening_numbers(text: &str) -> Option<usize> {
    let pieces = text.split(|c: char| c.is_whitespace() || ",;|()[]{}\\>→".contains(c));
    let pieces =
        pieces.map(|piece| bare(piece).trim_end_matches(['-', '.', '…', ':'])).filter(|piece| !piece.is_empty());
    let count_one = |count, piece| (is_number(piece) || is_stand_in(piece)).then_some(count + 1);
    pieces.take(LIST_LENGTH).try_fold(0, count_one)
}

/// Returns the byte offset at which a list begins in `line`, if one does.
fn list_start(line: &str) -> Option<usize> {
    if opening_numbers(line).is_some() || opens_json(line.trim_start()) || is_record(line) || is_axis(line) {
        return Some(0);
    }
    // An A-number, a label or a variable's name may stand before the list.
    let after_id =
        line.strip_prefix('A').map(|id| line.len() - id.trim_start_matches(|c: char| c.is_ascii_digit()).len());
    let signs = line.match_indices(['=', ':', '[', '(', '{']).take(SIGNS_TO_TRY);
    let after_label = signs.map(|(position, sign)| position + usize::from("=:".contains(sign)));
    after_id.into_iter().chain(after_label).find(|&start| opens_list(line, start)).or_else(|| comma_run(line))
}

fn opens_json(line: &str) -> bool {
    line.starts_with(['[', '{']) && line.trim_start_matches(['[', '{', ' ']).starts_with(['"', '\''])
}

/// Returns whether `line` has at least two `name=value` or `name:value` pairs with names that walkplot knows, as in
/// `x=1, y=2`.
fn is_record(line: &str) -> bool {
    line.split([',', ' ', '(']).filter_map(|pair| role(pair.split_once(['=', ':'])?.0)).count() > 1
}

/// Returns whether `line` is a name for x or y followed by at least [`LIST_LENGTH`] numbers, as in `x = 0, 2, 1, …`.
fn is_axis(line: &str) -> bool {
    let parts = line.split_once(['=', ':', ',', ';', '\t']);
    parts.is_some_and(|(name, rest)| is_coordinate(name) && opening_numbers(rest) == Some(LIST_LENGTH))
}

fn opens_list(line: &str, start: usize) -> bool {
    let rest = line[start..].trim().trim_start_matches("np.").trim_start_matches("array");
    if rest.starts_with("[np.") || rest.starts_with("[(np.") {
        return true;
    }
    let Some(count) = opening_numbers(rest) else { return false };
    let is_bracketed = rest.starts_with(['[', '{']) || rest.starts_with("([");
    let is_subscript = line[..start].ends_with(char::is_alphabetic) || count <= 1 && rest.contains(']');
    count >= LIST_LENGTH || is_bracketed && !is_subscript
}
