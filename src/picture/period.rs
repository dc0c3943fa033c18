//! Finds the fillings, boards and placements that repeat like wallpaper, so that a few repeats can be shown large.

use super::square_reader::SquareReader;
use crate::base::budget::{Allowance, StopSignal};
use crate::board::{Bounds, Numbering, Point};
use crate::expr::{Expr, OfTheBoard};
use crate::recipe::PictureSettings;
use crate::subject::{CellStore, OnBoard, Subject};
use std::ops::RangeInclusive;

/// The longest period that is looked for, in squares. A longer one shows well in the whole picture.
const LONGEST_PERIOD: i32 = 6;
/// The number of squares that are shown on each side of the middle one.
const REACH: i32 = 8;
/// The value that takes the place of [`REACH`] on hexagons, whose slanted window makes a wider picture.
const REACH_ON_HEXAGONS: i32 = 6;
/// The numbers of values for which a picture may be cropped. Fewer are easy to read as they are, and more are drawn only
/// if the user asks for them.
const CROPPED_VALUES: RangeInclusive<u64> = 2500..=10_000;
/// The numbers of pieces for which a picture may be cropped. More would take too long to check.
const CROPPED_PIECES: RangeInclusive<u64> = 2500..=2_000_000;

/// The least shifts along x and along y that leave the colour of every square the same.
#[derive(Clone, Copy)]
pub struct Period {
    pub x: i32,
    pub y: i32,
    /// The number of squares, from the first on, on which the pattern has been seen to repeat.
    pub square_count: u64,
}

impl Period {
    /// Returns the period of the values or the pieces on the squares of `subject`. Returns `None` if they have no
    /// short period, if the cells are coloured by something else, or if the settings allow no crop.
    pub fn find(settings: &PictureSettings, subject: &Subject) -> Option<Self> {
        let Subject::Cells(cells) = subject else { return None };
        let on_board = &cells.on_board;
        let tally = &on_board.track.tally;
        let numbering = tally.board.numbering;
        let is_plain = settings.layers.is_just_cells() && settings.text.key == "label";
        if !is_plain || !settings.may_be_cropped() || numbering.all_squares().is_some() {
            return None;
        }
        let (colour, square_count) = pattern(settings, on_board)?;
        let allowance = Allowance::until(StopSignal::default());
        let reader = SquareReader::new(subject, on_board, settings.text.clone(), allowance);
        let mut vars = reader.vars_after(reader.last_step);
        let mut colour_of = |square: Point| match (&cells.store, &colour) {
            (CellStore::Walkers(grid), _) => Ok(grid.get(square).unwrap_or(0)),
            (_, Some(colour)) => reader.value(colour, square, &mut vars),
            (_, None) => Ok(tally.visited.contains(square).into()),
        };
        let is_known = |square: Point| numbering.is_numbered(square) && (numbering.index(square) as u64) < square_count;
        let mut repeats_after = |shift: Point| {
            let squares = (0..square_count as i64).map(|index| numbering.point(index));
            squares.filter(|&square| is_known(square + shift)).all(|square| {
                let here = colour_of(square);
                here.is_ok() && here == colour_of(square + shift)
            })
        };
        let x = (1..=LONGEST_PERIOD).find(|&x| repeats_after(Point::new(x, 0)))?;
        let y = (1..=LONGEST_PERIOD).find(|&y| repeats_after(Point::new(0, y)))?;
        Some(Self { x, y, square_count })
    }

    /// Returns the squares to show, which lie around the first square or extend from its corner.
    pub fn window(numbering: Numbering) -> Bounds {
        let reach = if numbering.lattice().is_rectangular() { REACH } else { REACH_ON_HEXAGONS };
        let around = |reach| numbering.clip(Bounds::at(Point::ORIGIN).widened(reach));
        let is_in_a_corner = around(reach).longer_side() <= reach as u64 + 1;
        around(if is_in_a_corner { 2 * reach } else { reach })
    }
}

/// Returns the expression that decides the colour of a square, and the number of squares, from the first on, whose colours
/// are final. The pieces of one walker have no such expression, since only their places matter. Returns `None` unless the
/// picture is of every value of a filling or a board, or of a placement.
fn pattern(settings: &PictureSettings, on_board: &OnBoard) -> Option<(Option<Expr>, u64)> {
    let tally = &on_board.track.tally;
    let count = tally.steps + 1;
    if settings.colours_walkers() && CROPPED_PIECES.contains(&count) {
        // Each walker takes the lowest square that it can, so none will come back before its latest one.
        let latest = tally.members.iter().map(|member| tally.board.numbering.index(member.last) as u64 + 1).min()?;
        return (latest >= *CROPPED_PIECES.start()).then(|| (Some(OfTheBoard::Walker.for_this_square()), latest));
    }
    let has_pieces = on_board.words.reached_square.is_some();
    if has_pieces && settings.colour_by.is_none() && CROPPED_PIECES.contains(&count) {
        return Some((None, tally.board.numbering.index(tally.last) as u64 + 1));
    }
    let shows_the_values = settings.colour_by.as_ref().is_some_and(|by| by.expr == on_board.label);
    let is_full = on_board.square_count == Some(count);
    (shows_the_values && is_full && CROPPED_VALUES.contains(&count)).then(|| (Some(settings.text.expr.clone()), count))
}
