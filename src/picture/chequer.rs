//! The faint chequering of a small finite board.

use super::colour::theme::Grey;
use super::marks::placer::Ground;
use super::marks::search::Marked;
use super::style::Style;
use crate::board::{Bounds, Point};
use crate::render::scene::{Content, MarkedSquares, Marker, MarkerShape, Rgb, SquareMask, View};
use crate::subject::OnBoard;
use std::sync::Arc;

/// The squares of a board in two faint greys, which show where the board ends.
#[derive(Clone)]
pub struct Chequer {
    pub bounds: Bounds,
    /// The colours of the squares on which x + y is even and odd.
    pub colours: [Rgb; 2],
    squares: [Arc<SquareMask>; 2],
}

impl Chequer {
    /// Returns the chequering for a walk or a placement of pieces on a small finite board. Returns `None` for any other
    /// subject, if the background is transparent, or if one of the user's marks fills whole squares.
    pub fn new(on_board: &OnBoard, style: &Style) -> Option<Self> {
        let numbering = on_board.track.tally.board.numbering;
        let bounds = numbering.all_squares()?;
        let has_moves = on_board.words.reached_square.is_some();
        let has_own_cells = style.own_marks.iter().any(|mark| mark.shape == MarkerShape::Cell);
        if !numbering.is_like_a_chessboard() || !has_moves || has_own_cells || style.theme.background.is_none() {
            return None;
        }
        let with_parity = |parity: i32| {
            let row = |y: i32| {
                (bounds.min.x..=bounds.max.x).filter(move |x| (x + y) & 1 == parity).map(move |x| Point::new(x, y))
            };
            Arc::new(SquareMask::from_rows(bounds, row))
        };
        Some(Self {
            bounds,
            colours: Grey::CHEQUER.map(|grey| style.theme.grey(grey)),
            squares: [0, 1].map(with_parity),
        })
    }

    /// Returns the squares of each colour, as layers in `view`.
    pub fn layers(&self, view: View) -> [Content; 2] {
        let marker =
            Marker { shape: MarkerShape::Cell, lattice: view.lattice(), radius: view.scale / 2.0, outline: 0.0 };
        [0, 1].map(|parity| {
            let colour = self.colours[parity];
            Content::Marks(MarkedSquares {
                view,
                squares: self.squares[parity].clone(),
                marker,
                colour,
                outline_colour: colour,
            })
        })
    }

    /// Returns the squares of each colour as backgrounds for the squares' numbers.
    pub fn grounds(&self) -> [Ground; 2] {
        [0, 1].map(|parity| Ground {
            squares: Marked::Many(self.squares[parity].clone()),
            colour: self.colours[parity],
            is_under_the_path: true,
        })
    }
}
