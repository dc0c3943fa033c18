//! Converts an error in one of a rule's expressions into the reason that the walk stops.

use crate::board::{Board, Point};
use crate::expr::Fault;
use crate::recipe::RuleCore;
use crate::track::{GiveUp, Stop, Turn};

/// An error from evaluating the expression of the recipe key `key`.
#[derive(Clone, Copy)]
pub struct KeyFault {
    pub key: &'static str,
    pub fault: Fault,
}

impl KeyFault {
    /// Returns how the run stops when this error occurs while choosing a step. The turn's `to` is the candidate being
    /// tested.
    #[cold]
    pub fn in_choosing(self, board: Board, Turn { step, from, to, .. }: Turn) -> Stop {
        let square = board.number_of(to);
        match self.fault {
            Fault::PastLabels => Stop::GaveUp(GiveUp::PastLabels { square }),
            Fault::PastTheBoard => PAST_THE_BOARD,
            Fault::LabelTooLarge => Stop::GaveUp(GiveUp::LabelTooLarge { square }),
            _ => {
                let from = board.number_of(from);
                self.stop(square, &format!("on square {square} at {to}, while choosing step {step} from square {from}"))
            }
        }
    }

    /// Returns how the run stops when this error occurs while computing a value for a step that has already been
    /// chosen.
    #[cold]
    pub fn in_describing(self, board: Board, Turn { step, to, .. }: Turn) -> Stop {
        let square = board.number_of(to);
        let place = format!("at step {step}, on square {square} at {to}");
        if step == 0 { self.failed(&place) } else { self.stop(square, &place) }
    }

    /// Returns how the run stops after this error on the square numbered `square`. `place` describes the location for
    /// the message.
    ///
    /// Running past the end of a data file ends the run normally, unless `where` or `rank` needed the missing term to
    /// test a candidate. The run then gives up, as it does for any other error except an interruption.
    pub fn stop(self, square: i64, place: &str) -> Stop {
        match (self.fault, self.key) {
            (Fault::PastData, "where" | "rank") => Stop::GaveUp(GiveUp::PastData { key: self.key, square }),
            (Fault::PastData, _) => Stop::OutOfData,
            _ => self.failed(place),
        }
    }

    pub fn failed(self, place: &str) -> Stop {
        if self.fault == Fault::Interrupted {
            return Stop::Interrupted;
        }
        let account = format!("{} in `{}` {place}", self.fault, self.key);
        Stop::GaveUp(GiveUp::NoValue { key: self.key, account })
    }
}

pub const PAST_THE_BOARD: Stop = Stop::GaveUp(GiveUp::PastTheBoard);

pub fn search_gave_up(rule: &RuleCore, from: Point) -> Stop {
    Stop::GaveUp(GiveUp::SearchLimit { from: rule.board.number_of(from), limit: rule.search_limit })
}

pub fn rays_stay_open(rule: &RuleCore, from: Point, rays: u64) -> Stop {
    Stop::GaveUp(GiveUp::OpenRays { from: rule.board.number_of(from), rays, limit: rule.search_limit })
}
