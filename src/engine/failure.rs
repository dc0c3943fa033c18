//! What becomes of a walk when one of its expressions has no value.

use crate::base::quantity::grouped;
use crate::base::wording::counted;
use crate::board::Point;
use crate::expr::Fault;
use crate::recipe::Rule;
use crate::track::{Stop, Turn};

#[derive(Clone, Copy)]
pub struct Failure {
    pub key: &'static str,
    pub fault: Fault,
}

impl Failure {
    /// In choosing a step, of which `to` is the candidate.
    #[cold]
    pub fn in_choosing(self, rule: &Rule, Turn { step, from, to, .. }: Turn) -> Stop {
        let square = rule.board.number_of(to);
        match self.fault {
            Fault::PastLabels => Stop::GaveUp(format!("square {square} lies past the end of the label file")),
            Fault::PastTheBoard => past_the_last_shell(),
            Fault::LabelTooLarge => Stop::GaveUp(format!("the label of square {square} does not fit in 64 bits")),
            _ => self.stop(&format!(
                "on square {square} at {to}, while choosing step {step} from square {}",
                rule.board.number_of(from)
            )),
        }
    }

    /// In saying something about a step.
    #[cold]
    pub fn in_describing(self, rule: &Rule, Turn { step, to, .. }: Turn) -> Stop {
        let place = format!("at step {step}, on square {} at {to}", rule.board.number_of(to));
        if step == 0 { self.failed(&place) } else { self.stop(&place) }
    }

    /// A walk ends where its data does.
    pub fn stop(self, place: &str) -> Stop {
        if self.fault == Fault::PastData { Stop::OutOfData } else { self.failed(place) }
    }

    pub fn failed(self, place: &str) -> Stop {
        if self.fault == Fault::Interrupted {
            return Stop::Interrupted;
        }
        Stop::Failed { key: self.key, reason: format!("{} in `{}` {place}", self.fault, self.key) }
    }
}

pub fn past_the_last_shell() -> Stop {
    Stop::GaveUp("the next square lies past the limit of 10^9 squares from the origin".into())
}

pub fn search_gave_up(rule: &Rule, from: Point) -> Stop {
    Stop::GaveUp(format!(
        "from square {}, no square passes `where` within the search limit of {} squares; \
         if there should be one raise ⟨search-limit⟩, or else try another ⟨start⟩",
        rule.board.number_of(from),
        grouped(rule.search_limit)
    ))
}

pub fn rays_stay_open(rule: &Rule, from: Point, rays: u64) -> Stop {
    Stop::GaveUp(format!(
        "from square {}, {} open within the search limit of {} squares, and may hold the next square further out; \
         raise ⟨search-limit⟩, or give the rays an end with a condition such as `max(abs(dx),abs(dy)) <= 1000`",
        rule.board.number_of(from),
        counted(rays, "ray") + if rays == 1 { " stays" } else { " stay" },
        grouped(rule.search_limit)
    ))
}
