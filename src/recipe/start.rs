//! The `start` key.

use super::moves::constants;
use crate::base::error::{Error, Result, refuse};
use crate::base::wording::quoted;
use crate::board::Point;
use crate::expr::{Names, split_list};
use std::ops::Range;

/// Parses the key `start`: the first squares of one path, separated by commas, or the walkers' starts, separated by
/// `;`. A list of starts is repeated until each of the `walkers` has one.
pub fn squares(text: &str, names: &Names, max_visits: Option<u32>, walkers: u16) -> Result<Vec<Point>> {
    let items = split_list(text, 0..text.len(), b';');
    if items.len() == 1 {
        return opening(text, names, max_visits);
    }
    let starts = items.into_iter().map(|item| opening_square(text, item, names)).collect::<Result<Vec<_>>>()?;
    Ok(starts.into_iter().cycle().take(walkers.into()).collect())
}

fn opening(text: &str, names: &Names, max_visits: Option<u32>) -> Result<Vec<Point>> {
    let mut points: Vec<Point> = Vec::new();
    for item in split_list(text, 0..text.len(), b',') {
        let point = opening_square(text, item, names)?;
        let number = names.board.number_of(point);
        if points.last() == Some(&point) {
            refuse!("square {number} follows itself; a step must leave its square");
        }
        points.push(point);
        let visits = points.iter().filter(|&&visited| visited == point).count();
        if max_visits.is_some_and(|most| visits > most as usize) {
            refuse!("square {number} is visited {visits} times; raise ⟨max-visits⟩ to allow that");
        }
    }
    Ok(points)
}

/// Parses one square from the byte range `item` of `text`, given by its number or as a point `(x,y)`.
fn opening_square(text: &str, item: Range<usize>, names: &Names) -> Result<Point> {
    let board = names.board;
    let inside = match (text[item.clone()].find('('), text[item.clone()].rfind(')')) {
        (Some(open), Some(close)) if open < close && text[item.clone()].trim().len() == close + 1 - open => {
            item.start + open + 1..item.start + close
        }
        _ => item.clone(),
    };
    let is_point = inside != item && split_list(text, inside.clone(), b',').len() > 1;
    match constants(text, if is_point { inside } else { item.clone() }, names)?[..] {
        [number] => board.point(number).ok_or_else(|| Error::input(board.lacks(number))),
        [x, y] if is_point => match board.square_at(x, y) {
            Some(point) => Ok(point),
            None => refuse!("the {} board has no square at ({x},{y})", board.numbering.name()),
        },
        _ => refuse!("{} is not one square, such as 25 or (3,4)", quoted(&text[item])),
    }
}
