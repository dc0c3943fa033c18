//! Chooses the board of a walk in a file, where the user has left it open.

use super::column::Column;
use crate::base::error::Error;
use crate::base::message::Message;
use crate::board::{Board, Numbering};

/// The board that a file is expected to be on, and the parts of it that the file's content may change.
pub struct BoardChoice {
    pub board: Board,
    pub is_numbering_given: bool,
    pub is_first_given: bool,
    /// The A-number of the catalogued walk that `board` was taken from, because the file names that walk.
    pub named_walk: Option<String>,
}

/// The columns of a table that gives each square both as a number and as a point.
#[derive(Clone, Copy)]
pub struct NumberedPoints<'a> {
    pub numbers: &'a Column,
    pub xs: &'a Column,
    pub ys: &'a Column,
}

impl BoardChoice {
    /// Adjusts the parts of the board that the user left unspecified, so that it fits `table`. Returns a note if the
    /// numbering changed or now starts at 0, or a warning if no board fits.
    pub(super) fn fit_to(&mut self, table: NumberedPoints) -> Option<Message> {
        let Some(board) = self.candidates(table).into_iter().find(|&board| table.fits(board)) else {
            let warning =
                "x and y were used; the file's square numbers are not this board's (see ⟨board⟩ and ⟨first⟩).";
            return Some(Message::warning(warning));
        };
        let expected = std::mem::replace(&mut self.board, board);
        if board.numbering != expected.numbering {
            self.named_walk = None;
            let size = if board.numbering.is_finite() { ", the smallest that holds the walk" } else { "" };
            return Some(Message::note(format!(
                "The square numbers fit x and y on the `{}` board{size}, so the file was read on that board{}; \
                 ⟨board⟩ overrides that.",
                board.numbering.name(),
                words_for_first(board)
            )));
        }
        if board.first == 0 && expected.first != 0 {
            return Some(Message::note("The squares are numbered from 0, so the walk was read with ⟨first 0⟩."));
        }
        None
    }

    /// Returns the boards to try for `table`: the expected one first, and then those that differ from it in the
    /// numbering or the first number, where the user has not given these.
    fn candidates(&self, table: NumberedPoints) -> Vec<Board> {
        let mut firsts = vec![self.board.first];
        if !self.is_first_given {
            firsts.push(1 - self.board.first);
        }
        let mut numberings = vec![self.board.numbering];
        if !self.is_numbering_given {
            numberings.extend(Numbering::NAMES.map(|(_, numbering)| numbering));
            numberings.extend(firsts.iter().filter_map(|&first| table.smallest_rectangle(first)));
        }
        let mut boards = Vec::new();
        for numbering in numberings {
            boards.extend(firsts.iter().map(|&first| Board { numbering, first }));
        }
        boards
    }

    /// Returns the summary's sentence about a board that was taken from a catalogued walk.
    pub(super) fn note_on_named_walk(&self) -> Option<String> {
        let id = self.named_walk.as_ref()?;
        Some(format!(
            "The file names {id}, so it was read on that walk's `{}` board{}; ⟨board⟩ overrides that.",
            self.board.numbering.name(),
            words_for_first(self.board)
        ))
    }

    /// Adds to `error` the reason for the board, if the board was taken from a catalogued walk.
    pub(super) fn explain(&self, error: Error) -> Error {
        match self.note_on_named_walk() {
            Some(note) => error.with_hint(&note),
            None => error,
        }
    }
}

fn words_for_first(board: Board) -> &'static str {
    if board.first == 0 { " with ⟨first 0⟩" } else { "" }
}

impl NumberedPoints<'_> {
    /// Returns the number, x and y of each row.
    fn rows(self) -> impl Iterator<Item = (i64, i64, i64)> {
        let points = self.xs.values().zip(self.ys.values());
        self.numbers.values().zip(points).map(|(number, (x, y))| (number, x, y))
    }

    /// Returns whether there are rows, and `board` gives the point in each row the square number in that row.
    pub fn fits(self, board: Board) -> bool {
        let is_right = |(number, x, y)| board.square_at(x, y).is_some_and(|point| board.number_of(point) == number);
        self.numbers.len() > 0 && self.rows().all(is_right)
    }

    /// Returns the smallest finite board that may fit the table, if the numbers start at `first`.
    ///
    /// Any square above the bottom row gives the width. Nothing shows the rows above the walk, so they are left out.
    fn smallest_rectangle(self, first: i64) -> Option<Numbering> {
        let width = match self.rows().find(|&(_, _, y)| y > 0) {
            Some((number, x, y)) => number.checked_sub(first)?.checked_sub(x)? / y,
            None => self.xs.values().max()?.checked_add(1)?,
        };
        let height = self.ys.values().max()?.checked_add(1)?;
        Numbering::parse(&format!("{width}x{height}")).ok()
    }
}
