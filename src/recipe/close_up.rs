//! The `focus` and `inset` keys.

use crate::base::error::{Error, Result, refuse};
use crate::base::quantity;
use crate::base::wording::choose;
use crate::board::{Board, Point};

pub const PLACES: [(&str, Place); 4] =
    [("start", Place::Start), ("end", Place::End), ("unvisited", Place::Unvisited), ("longest", Place::Longest)];

const DEFAULT_REACH: i32 = 6;
const MAX_REACH: u64 = 1_000_000;
const MAX_INSETS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Start,
    End,
    Unvisited,
    Longest,
    Square(Point),
}

/// A square area around one place of a walk, which `focus` or `inset` shows.
#[derive(Clone, Copy, Debug)]
pub struct CloseUp {
    pub place: Place,
    /// The number of squares that are shown on each side of `place`.
    pub reach: i32,
}

impl CloseUp {
    pub fn parse(text: &str, board: Board) -> Result<Self> {
        let (place, reach) = text.split_once(',').map_or((text, None), |(place, reach)| (place, Some(reach)));
        let place = if place.trim().starts_with(char::is_alphabetic) {
            choose(place, "place", &PLACES)?
        } else {
            let number = quantity::integer(place)?;
            Place::Square(board.point(number).ok_or_else(|| Error::input(board.lacks(number)))?)
        };
        let reach = reach.map(|reach| quantity::count(reach, 1..=MAX_REACH)).transpose()?;
        Ok(Self { place, reach: reach.map_or(DEFAULT_REACH, |reach| reach as i32) })
    }

    /// Parses a list of at most [`MAX_INSETS`] close-ups that are separated by `;`. The word `none` gives an empty
    /// list.
    pub fn parse_list(text: &str, board: Board) -> Result<Vec<Self>> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(Vec::new());
        }
        let list: Vec<Self> = text.split(';').map(|item| Self::parse(item, board)).collect::<Result<_>>()?;
        if list.len() > MAX_INSETS {
            refuse!("there are {} insets; the limit is {MAX_INSETS}", list.len());
        }
        Ok(list)
    }
}
