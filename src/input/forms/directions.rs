//! Reads a walk from the origin given as directions: `RRUL`, `N NE E`, `>>^<`, or `R 3` for one step of three squares.

use super::hex_compass::HexCompass;
use super::{PointColumns, numbered_lines, turns};
use crate::base::error::{Result, refuse};
use crate::base::wording::quoted;
use crate::board::{Lattice, Point};
use crate::input::column::Sheet;
use crate::input::table::is_stand_in;
use std::collections::BTreeSet;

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

/// The fewest lines, counting the last, from which equal line lengths are taken to mean one walk that was wrapped.
const LEAST_WRAPPED_LINES: usize = 3;

pub fn is_likely(text: &str) -> Result<bool> {
    let mut lines_of_moves = Vec::new();
    if for_each_move(text, Lattice::Square, |line, _, _| lines_of_moves.push(line)).is_err() || lines_of_moves.len() < 2
    {
        return Ok(false);
    }
    // The letters of `null` spell north, up, left and left.
    if numbered_lines(text).any(|(_, line)| line.split(is_separator).any(is_stand_in)) {
        return Ok(false);
    }
    if turns::is_possible(text) {
        refuse!(
            "L and R alone may be turns or steps; add `⟨from-format turns⟩` if they are turns, or \
             `⟨from-format directions⟩` if they are steps left and right"
        );
    }
    let long_lines = lines_of_moves.chunk_by(|a, b| a == b).filter(|moves| moves.len() > 1).count();
    if long_lines > 1 && !is_wrapped(text) {
        refuse!(
            "each of {long_lines} lines may be a walk of its own; keep just one, or add `⟨from-format directions⟩` to join them"
        );
    }
    Ok(true)
}

/// Returns whether the lines of `text` look like one wrapped line. Either all but the last end in a comma, or there are
/// at least [`LEAST_WRAPPED_LINES`] and all but a shorter last one have the same length and no comma.
fn is_wrapped(text: &str) -> bool {
    let lines = numbered_lines(text).map(|(_, line)| line.trim());
    let lines: Vec<_> = lines.filter(|line| line.contains(|letter| !is_separator(letter))).collect();
    let Some((last, others)) = lines.split_last() else { return true };
    let is_full = |line: &&str| line.len() == others[0].len() && line.len() >= last.len() && !line.contains(',');
    others.iter().all(|line| line.ends_with(',')) || (lines.len() >= LEAST_WRAPPED_LINES && others.iter().all(is_full))
}

pub fn read(text: &str, lattice: Lattice) -> Result<Sheet> {
    let mut used = BTreeSet::new();
    for_each_move(text, lattice, |_, direction, _| _ = used.insert(direction))?;
    let used: Vec<Point> = used.into_iter().collect();
    let compass = if lattice.is_rectangular() { None } else { Some(HexCompass::with(&used)?) };
    let mut points = PointColumns::new();
    let mut x = 0;
    let mut y = 0;
    points.push(x, y, 1);
    for_each_move(text, lattice, |line, direction, length| {
        let step = compass.as_ref().map_or(direction, |compass| compass.step(direction));
        x += i64::from(step.x) * i64::from(length);
        y += i64::from(step.y) * i64::from(length);
        points.push(x, y, line);
    })?;
    let notes = compass.and_then(|compass| compass.note()).into_iter().collect();
    Ok(Sheet { notes, ..points.into_sheet() })
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || SEPARATORS.contains(letter)
}

/// Calls `visit` with the line number, the direction and the length of each move in `text`. Fails at the first word
/// that is not a move.
fn for_each_move(text: &str, lattice: Lattice, mut visit: impl FnMut(u64, Point, u32)) -> Result<()> {
    for (line, text) in numbered_lines(text) {
        let outcome = for_each_word(text, |word, length| {
            let run = directions(word, lattice);
            if run.is_empty() || (length.is_some() && run.len() > 1) {
                return false;
            }
            for direction in run {
                visit(line, direction, length.unwrap_or(1));
            }
            true
        });
        if let Err(rest) = outcome {
            refuse!("line {line}: {} is not a direction such as `R`, `N` or `U 3`", quoted(rest));
        }
    }
    Ok(())
}

/// Calls `accept` with each word of `line` and the length that follows the word, if one does.
///
/// The error is the rest of the line, from the first word that is not accepted or whose length is too large.
pub fn for_each_word(line: &str, mut accept: impl FnMut(&str, Option<u32>) -> bool) -> std::result::Result<(), &str> {
    let mut rest = line.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let (word, after) = split_where(rest, |letter| is_separator(letter) || letter.is_ascii_digit());
        let (digits, after) = split_where(after.trim_start_matches(is_separator), |letter| !letter.is_ascii_digit());
        let length = if digits.is_empty() { None } else { Some(digits.parse().map_err(|_| rest)?) };
        if !accept(word, length) {
            return Err(rest);
        }
        rest = after.trim_start_matches(is_separator);
    }
    Ok(())
}

fn split_where(text: &str, ends: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(ends).unwrap_or(text.len()))
}

/// Returns the one direction that `word` names, or else the direction of each of its letters, or an empty list if it is
/// neither.
///
/// On a hexagonal board, pairs of letters in a run such as `esenee` are diagonals, since `n` and `e` are never both
/// steps.
fn directions(word: &str, lattice: Lattice) -> Vec<Point> {
    if let Some(direction) = named(word) {
        return vec![direction];
    }
    let mut run = Vec::new();
    let mut rest = word;
    while let Some(letter) = rest.chars().next() {
        let diagonal = rest.get(..2).filter(|pair| !lattice.is_rectangular() && named(pair).is_some());
        let (name, after) = rest.split_at(diagonal.map_or(letter.len_utf8(), str::len));
        let Some(direction) = named(name) else { return Vec::new() };
        run.push(direction);
        rest = after;
    }
    run
}

fn named(word: &str) -> Option<Point> {
    let entry = NAMES.iter().find(|(names, _)| names.iter().any(|name| name.eq_ignore_ascii_case(word)));
    entry.map(|&(_, direction)| direction)
}
