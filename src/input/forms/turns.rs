//! Reads a walk from the origin given as turns: `R3, L2` turns right and goes three squares, then left and goes two.

use super::directions::for_each_word;
use super::{PointColumns, numbered_lines};
use crate::base::error::{Result, refuse};
use crate::base::wording::quoted;
use crate::board::{Lattice, Point};
use crate::input::column::Sheet;

const NORTH: Point = Point::new(0, 1);

#[derive(Clone, Copy, PartialEq)]
enum QuarterTurn {
    Left,
    Right,
    Straight,
}

impl QuarterTurn {
    fn from_name(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "l" | "left" => Some(Self::Left),
            "r" | "right" => Some(Self::Right),
            "f" | "forward" => Some(Self::Straight),
            _ => None,
        }
    }

    fn apply_to(self, heading: Point) -> Point {
        match self {
            Self::Left => Point::new(-heading.y, heading.x),
            Self::Right => Point::new(heading.y, -heading.x),
            Self::Straight => heading,
        }
    }
}

/// Returns the turn that `word` names, or else the turns of its letters, or `None` if it is neither.
fn turns_in(word: &str) -> Option<Vec<QuarterTurn>> {
    if let Some(turn) = QuarterTurn::from_name(word) {
        return Some(vec![turn]);
    }
    word.chars().map(|letter| QuarterTurn::from_name(letter.encode_utf8(&mut [0; 4]))).collect()
}

/// Returns whether every word of `text` can be read as turns: left, right or forward.
pub fn is_possible(text: &str) -> bool {
    numbered_lines(text).all(|(_, line)| for_each_word(line, |word, _| turns_in(word).is_some()).is_ok())
}

pub fn read(text: &str, lattice: Lattice) -> Result<Sheet> {
    if !lattice.is_rectangular() {
        refuse!("`⟨from-format turns⟩` reads right angles, which a board of hexagons does not have");
    }
    let mut points = PointColumns::new();
    let mut heading = NORTH;
    let mut x = 0;
    let mut y = 0;
    points.push(x, y, 1);
    for (line, text) in numbered_lines(text) {
        let outcome = for_each_word(text, |word, length| {
            let Some(turns) = turns_in(word) else { return false };
            if length.is_some() && turns.len() != 1 {
                return false;
            }
            for turn in turns {
                heading = turn.apply_to(heading);
                x += i64::from(heading.x) * i64::from(length.unwrap_or(1));
                y += i64::from(heading.y) * i64::from(length.unwrap_or(1));
                points.push(x, y, line);
            }
            true
        });
        if let Err(rest) = outcome {
            refuse!("line {line}: {} is not a turn such as `L`, `R 3` or `F 2`", quoted(rest));
        }
    }
    if points.xs.len() == 1 {
        refuse!("no turns were found");
    }
    Ok(points.into_sheet())
}
