//! Steps from the origin by their directions: `RRUL`, `N NE E`, `>>^<`, or `R 3` for one step of three squares.

use super::{PointColumns, numbered_lines};
use crate::base::error::{Result, refuse};
use crate::base::wording::quoted;
use crate::board::Point;
use crate::input::column::Sheet;

const NAMES: [(&[&str], Point); 8] = [
    (&["r", "e", ">", "→", "right", "east"], Point::new(1, 0)),
    (&["l", "w", "<", "←", "left", "west"], Point::new(-1, 0)),
    (&["u", "n", "^", "↑", "up", "north"], Point::new(0, 1)),
    (&["d", "s", "v", "↓", "down", "south"], Point::new(0, -1)),
    (&["ne", "↗", "northeast"], Point::new(1, 1)),
    (&["nw", "↖", "northwest"], Point::new(-1, 1)),
    (&["se", "↘", "southeast"], Point::new(1, -1)),
    (&["sw", "↙", "southwest"], Point::new(-1, -1)),
];

const SEPARATORS: &str = ",;:[]()\"'";

pub fn is_likely(text: &str) -> Result<bool> {
    let mut count = 0;
    if for_each_move(text, |_, _, _| count += 1).is_err() || count < 2 {
        return Ok(false);
    }
    let mut letters = numbered_lines(text).flat_map(|(_, line)| line.chars()).filter(|letter| letter.is_alphabetic());
    if letters.next().is_some_and(is_turn) && letters.all(is_turn) {
        refuse!("L and R alone may be turns; if they are steps left and right, add `--from-format directions`");
    }
    Ok(true)
}

fn is_turn(letter: char) -> bool {
    "LRlr".contains(letter)
}

pub fn read(text: &str) -> Result<Sheet> {
    let mut points = PointColumns::new();
    let mut x = 0;
    let mut y = 0;
    points.push(x, y, 1);
    for_each_move(text, |line, direction, length| {
        x += i64::from(direction.x) * i64::from(length);
        y += i64::from(direction.y) * i64::from(length);
        points.push(x, y, line);
    })?;
    Ok(points.into_sheet())
}

/// Calls `visit` with the line, the direction and the length of each move.
fn for_each_move(text: &str, mut visit: impl FnMut(u64, Point, u32)) -> Result<()> {
    let is_separator = |letter: char| letter.is_whitespace() || SEPARATORS.contains(letter);
    for (line, text) in numbered_lines(text) {
        let mut rest = text.trim_start_matches(is_separator);
        while !rest.is_empty() {
            let (word, after) = split_where(rest, |letter| is_separator(letter) || letter.is_ascii_digit());
            let (digits, after) =
                split_where(after.trim_start_matches(is_separator), |letter| !letter.is_ascii_digit());
            let length = if digits.is_empty() { Ok(1) } else { digits.parse() };
            match (&directions(word)[..], length) {
                (&[direction], Ok(length)) => visit(line, direction, length),
                (run @ [_, ..], _) if digits.is_empty() => run.iter().for_each(|&direction| visit(line, direction, 1)),
                _ => refuse!("line {line}: {} is not a direction such as `R`, `N` or `U 3`", quoted(rest)),
            }
            rest = after.trim_start_matches(is_separator);
        }
    }
    Ok(())
}

fn split_where(text: &str, ends: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(ends).unwrap_or(text.len()))
}

/// The one direction that a word names, or else one for each of its letters. None if it is neither.
fn directions(word: &str) -> Vec<Point> {
    let named = |word: &str| {
        let entry = NAMES.iter().find(|(names, _)| names.iter().any(|name| name.eq_ignore_ascii_case(word)));
        entry.map(|&(_, direction)| direction)
    };
    match named(word) {
        Some(direction) => vec![direction],
        None => word.matches(|_| true).map(named).collect::<Option<_>>().unwrap_or_default(),
    }
}
