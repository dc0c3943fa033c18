//! The fast path for choosing a step when a piece has only a few candidate squares.

use crate::base::arith::set_bits;
use crate::board::{Board, Point};
use crate::engine::move_table::MoveTable;
use crate::engine::selector::{CandidateSelector, QuickChoice};
use crate::expr::{Compiled, Type};
use crate::recipe::{Leaper, Moves};

/// A piece's moves, in a form whose few candidates can be compared in a single pass.
pub enum QuickMoves {
    Short(Box<MoveTable>),
    Long(Vec<Point>),
    /// The expressions for the numbers of the squares that a `to` move names, and the last number on the board.
    Numbered(Vec<Compiled>, i64),
}

impl QuickMoves {
    /// Returns the fast form of `piece`, or `None` unless it has fixed leaps or names its squares by integer
    /// expressions.
    pub fn new(piece: &Moves, board: Board) -> Option<Self> {
        match piece {
            Moves::Leaps(leaps) => Some(match MoveTable::new(leaps.iter().copied()) {
                Some(table) => Self::Short(table.into()),
                None => Self::Long(leaps.clone()),
            }),
            Moves::Varying { leapers, are_rays: false } => {
                let compiled = |leaper: &Leaper| match leaper {
                    Leaper::To(number) if number.value_type() == Type::Whole => Some(Compiled::new(number)),
                    _ => None,
                };
                leapers
                    .iter()
                    .map(compiled)
                    .collect::<Option<_>>()
                    .map(|numbers| Self::Numbered(numbers, board.last_number()))
            }
            _ => None,
        }
    }

    /// Returns the best candidate that passes, which is [`QuickChoice::NONE`] if none does. Returns `None` if the step
    /// needs the full search.
    #[inline(always)]
    pub fn choose<const KEYS: usize>(&self, selector: &mut CandidateSelector) -> Option<QuickChoice<KEYS>> {
        let here = selector.here();
        let board = selector.board();
        let mut best = QuickChoice::NONE;
        let mut count = 0;
        match self {
            Self::Short(table) => {
                for index in set_bits(table.open_moves(selector.grid(), here)) {
                    count += 1;
                    let square = here + table.leap(index);
                    let class = selector.class_of_open(square)?;
                    selector.offer(square, board.number_of(square), class, &mut best)?;
                }
            }
            Self::Long(leaps) => {
                count = leaps.len();
                for square in leaps.iter().map(|&leap| here + leap).filter(|&square| board.numbering.contains(square)) {
                    if let Some(class) = selector.class_if_open(square) {
                        selector.offer(square, board.number_of(square), class, &mut best)?;
                    }
                }
            }
            Self::Numbered(numbers, last_number) => {
                count = numbers.len();
                for number in numbers {
                    let number = number.eval(selector.step_vars()).ok().filter(|number| number <= last_number)?;
                    if number < board.first || selector.can_skip(number, &best) {
                        continue;
                    }
                    let square = board.numbering.point(number - board.first);
                    if let Some(class) = selector.class_if_open(square)
                        && square != here
                    {
                        selector.offer(square, number, class, &mut best)?;
                    }
                }
            }
        }
        selector.spend_on(count).then_some(best)
    }
}
