//! Tells from the opening of a text how it is laid out, and where its numbers begin.

use super::cell::{bare, is_number};
use super::names::{is_coordinate, role};
use super::table::{Delimiter, is_prose, is_remark, uncommented};
use super::template::Template;
use crate::base::error::{Result, refuse};

/// This many numbers in a row are a list, not a table's row or part of a title.
const LIST_LENGTH: usize = 6;
const SAMPLE_LINES: usize = 200;

pub enum Layout {
    /// An OEIS entry, with its terms picked out.
    Entry { terms: String, line: u64, offset: Option<i64> },
    /// Numbers in a run, perhaps in brackets or under keys.
    List { start: usize },
    /// A row to a line. `titled` says that lines of text before it are passed over.
    Lines { start: usize, form: Form, titled: bool },
}

pub enum Form {
    Table { delimiter: Delimiter, header: Vec<String>, width: usize },
    Template(Template),
}

/// A line that is not blank. `text` is without its comment.
#[derive(Clone, Copy)]
struct Line<'a> {
    start: usize,
    text: &'a str,
    whole: &'a str,
}

impl Layout {
    /// `complete` says that the opening is the whole text.
    pub fn of(opening: &str, complete: bool, as_list: bool) -> Result<Self> {
        if opening.trim_start().starts_with('<') {
            refuse!("this is a web page or other markup, not data; download the plain file itself");
        }
        if let Some(entry) = internal_entry(opening).or_else(|| pasted_entry(opening)) {
            return Ok(entry);
        }
        let mut lines: Vec<Line> = opening
            .split_inclusive('\n')
            .scan(0, |end, whole| {
                let start = std::mem::replace(end, *end + whole.len());
                Some(Line { start, text: uncommented(whole.trim_end()), whole })
            })
            .filter(|line| line.whole.contains(char::is_alphanumeric) || line.text.contains(['[', '{', '(']))
            .collect();
        if !complete && lines.len() > 1 {
            lines.pop();
        }
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.text.trim().is_empty()) {
            let following = || lines[index + 1..].iter().filter(|line| !line.text.trim().is_empty()).take(SAMPLE_LINES);
            let rows: Vec<&str> = std::iter::once(line).chain(following()).map(|line| line.text).collect();
            // A row of units or remarks may stand between the header and the numbers.
            let mut above = lines[..index].iter().rev().take(2);
            let header = above.clone().find_map(|line| header(line.whole, &rows));
            let table = header.filter(|(_, names)| !as_list || names.len() == 1);
            let titles = || lines[..index].iter().filter(|line| !line.text.trim().is_empty()).count();
            if let Some((delimiter, header)) = table.or_else(|| Some((delimiter(&rows, as_list)?, Vec::new()))) {
                let first_row = delimiter.split(line.text);
                let width = if header.is_empty() { before_remark(&first_row).len() } else { header.len() };
                let spoilt = above.next().filter(|above| is_spoilt_row(above.text, line.text, delimiter));
                let titled = titles() > usize::from(!header.is_empty());
                return Ok(Self::Lines {
                    start: spoilt.unwrap_or(line).start,
                    form: Form::Table { delimiter, header, width },
                    titled,
                });
            }
            if let Some(template) = Template::of(&rows) {
                return Ok(Self::Lines { start: line.start, form: Form::Template(template), titled: titles() > 0 });
            }
            if let Some(column) = list_start(&rows) {
                return Ok(Self::List { start: line.start + column });
            }
        }
        refuse!("no terms were found; expected a b-file, a list of square numbers, or x and y columns")
    }
}

fn line_of(text: &str, position: usize) -> u64 {
    1 + text[..position].matches('\n').count() as u64
}

/// The OEIS's internal format, whose `%S`, `%T` and `%U` fields hold the terms. Line ends may be lost.
fn internal_entry(text: &str) -> Option<Layout> {
    let field = |tag: &str| {
        let start = text.find(tag)?;
        let rest = text[start + tag.len()..].trim_start_matches(' ');
        let rest = rest.strip_prefix('A').map_or(rest, |id| id.trim_start_matches(|c: char| c.is_ascii_digit()));
        let content = rest[..rest.find(['%', '\n']).unwrap_or(rest.len())].trim();
        content.starts_with(|c: char| c.is_ascii_digit() || c == '-').then_some((start, content))
    };
    let (start, _) = field("%S ")?;
    let fields: Vec<&str> = ["%S ", "%T ", "%U "].into_iter().filter_map(field).map(|found| found.1).collect();
    let offset = field("%O ").and_then(|(_, offset)| offset.split(',').next()?.trim().parse().ok());
    Some(Layout::Entry { terms: fields.join(" "), line: line_of(text, start), offset })
}

/// An entry copied from the OEIS's web page, where a row of links follows the terms.
fn pasted_entry(text: &str) -> Option<Layout> {
    let (before, after) = text.split_once("(list;")?;
    let start = comma_run(before.trim_end())?;
    let offset = after.split_once("OFFSET").and_then(|(_, rest)| rest.split(',').next()?.trim().parse().ok());
    Some(Layout::Entry { terms: before[start..].into(), line: line_of(text, start), offset })
}

/// Where the numbers and commas that end `text` begin, if they make a list.
fn comma_run(text: &str) -> Option<usize> {
    let text = text.trim_end_matches([',', ' ', '.', '…', '\\']);
    let (mut start, mut count) = (text.len() + 1, 0);
    for item in text.rsplit(',') {
        let last_word = item.trim_end().rsplit([' ', '\t', '\n', ':', '=']).next()?;
        if !is_number(last_word) {
            break;
        }
        count += 1;
        if last_word != item.trim() {
            start = start - 1 - item.len() + item.trim_end().len() - last_word.len();
            break;
        }
        start -= item.len() + 1;
    }
    (count >= LIST_LENGTH).then_some(start)
}

/// The names on `line`, if they head `rows`. A comment counts if each of its words is a known name.
fn header(line: &str, rows: &[&str]) -> Option<(Delimiter, Vec<String>)> {
    let is_comment = uncommented(line).trim().is_empty();
    let line = if is_comment { line.trim_start_matches(['#', '%', '/', ' ']) } else { uncommented(line) }.trim_end();
    Delimiter::ALL.into_iter().find_map(|delimiter| {
        let (mut names, mut cells) = (delimiter.split(line), delimiter.split(rows[0]));
        if cells.get(names.len()..).is_some_and(is_remark) {
            cells.truncate(names.len());
        }
        if is_comment && names.len() != cells.len() {
            names = Delimiter::Blank.split(&line.replace(',', " "));
        } else if names.len() + 1 == cells.len() && matches!(delimiter, Delimiter::Blank) && names.len() > 1 {
            // R and pandas leave the column of row numbers unnamed.
            names.insert(0, String::new());
        }
        let known = |name: &String| role(name).is_some();
        let fits = names.iter().zip(&cells).any(|(name, cell)| known(name) && is_number(cell));
        let sound = if is_comment { names.iter().all(known) } else { !names.iter().any(|name| is_number(name)) };
        let same_width = match delimiter {
            Delimiter::Blank => names.len() == cells.len(),
            Delimiter::Byte(byte) => names.len() >= cells.len().max(2) && rows[0].as_bytes().contains(&byte),
        };
        (fits && sound && same_width).then_some((delimiter, names))
    })
}

/// Whether `line` is a row like `next` with a bad cell in it, which must not pass for a title.
fn is_spoilt_row(line: &str, next: &str, delimiter: Delimiter) -> bool {
    let (cells, width) = (delimiter.split(line), delimiter.split(next).len());
    let has_number = cells.iter().any(|cell| is_number(cell));
    let has_words = cells.iter().any(|cell| is_prose(cell));
    cells.len() == width
        && if delimiter == Delimiter::Blank { !has_words && (has_number || cells[0].len() <= 4) } else { has_number }
}

/// The cells of a row that come before a remark.
fn before_remark(cells: &[String]) -> &[String] {
    let numbers = cells.iter().take_while(|cell| cell.is_empty() || is_number(cell)).count();
    if is_remark(&cells[numbers..]) { &cells[..numbers] } else { cells }
}

/// The delimiter that best makes a table of `rows`, the first of which must be numbers, but for a remark.
fn delimiter(rows: &[&str], as_list: bool) -> Option<Delimiter> {
    let width = |delimiter: Delimiter, row: &str| {
        let cells = delimiter.split(row);
        let mut filled = before_remark(&cells).iter().filter(|cell| !cell.is_empty());
        filled.try_fold(0, |count, cell| is_number(cell).then_some(count + 1)).filter(|&count| count > 0)
    };
    let has_remark = |delimiter: Delimiter, row: &str| {
        let cells = delimiter.split(row);
        before_remark(&cells).len() < cells.len()
    };
    let score = |delimiter: Delimiter| {
        let first = width(delimiter, rows[0])?;
        // A title such as `40 terms` is no row, so one with a remark must be like the next.
        let is_like = |next: &&str| width(delimiter, next) == Some(first) && (first > 1 || has_remark(delimiter, next));
        if has_remark(delimiter, rows[0]) && !rows.get(1..3).is_some_and(|next| next.iter().all(is_like)) {
            return None;
        }
        let widths = || rows.iter().filter_map(|row| width(delimiter, row));
        let alike = widths().filter(|&width| width == first).count();
        let wrapped = first > 1 && rows[0].ends_with(',') && !rows[rows.len() - 1].ends_with(',');
        let one_row = rows.len() == 1 && (first > 2 || first == 2 && delimiter != Delimiter::Blank);
        let ragged = first > 3 && alike < widths().count();
        let listed = first >= LIST_LENGTH || wrapped || one_row || ragged || (as_list && first > 1);
        Some(((alike, first, widths().count()), delimiter, listed))
    };
    let (_, best, listed) = Delimiter::ALL.into_iter().rev().filter_map(score).max_by_key(|&(score, ..)| score)?;
    (!listed).then_some(best)
}

/// Where a list begins in the first of `rows`, if one does.
fn list_start(rows: &[&str]) -> Option<usize> {
    let line = rows[0];
    let is_data = |text: &str| {
        let pieces = text.split(|c: char| c.is_whitespace() || ",;|()[]{}\\>→".contains(c));
        let mut pieces =
            pieces.map(|piece| bare(piece).trim_end_matches(['-', '.', '…', ':'])).filter(|piece| !piece.is_empty());
        pieces.by_ref().take(LIST_LENGTH).try_fold(0, |count, piece| is_number(piece).then_some(count + 1))
    };
    let opens_json =
        |text: &str| text.starts_with(['[', '{']) && text.trim_start_matches(['[', '{', ' ']).starts_with(['"', '\'']);
    let is_record =
        |text: &str| text.split([',', ' ', '(']).filter_map(|pair| role(pair.split_once(['=', ':'])?.0)).count() > 1;
    let is_axis = line
        .split_once(['=', ':', ',', ';', '\t'])
        .is_some_and(|(name, rest)| is_coordinate(name) && is_data(rest) == Some(LIST_LENGTH));
    if is_data(line).is_some() || opens_json(line.trim_start()) || is_record(line) || is_axis {
        return Some(0);
    }
    // A label, a variable's name or an A-number may stand before the list.
    let after_label =
        line.match_indices(['=', ':', '[', '(', '{']).take(20).map(|(at, sign)| at + usize::from("=:".contains(sign)));
    let after_id =
        line.strip_prefix('A').map(|id| line.len() - id.trim_start_matches(|c: char| c.is_ascii_digit()).len());
    let opens_list = |&start: &usize| {
        let rest = line[start..].trim().trim_start_matches("np.").trim_start_matches("array");
        let bracketed = rest.starts_with(['[', '{']) || rest.starts_with("([");
        let scalars = rest.starts_with("[np.") || rest.starts_with("[(np.");
        scalars
            || is_data(rest).is_some_and(|count| {
                count >= LIST_LENGTH
                    || bracketed && !line[..start].ends_with(char::is_alphabetic) && (count > 1 || !rest.contains(']'))
            })
    };
    after_id.into_iter().chain(after_label).find(opens_list).or_else(|| comma_run(line))
}
