//! What becomes of a walk when one of its expressions has no value.

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::quantity::grouped;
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
    /// In choosing a step, of which `to` is the candidate. A walk that runs out of labels gives up.
    #[cold]
    pub fn in_choosing(self, rule: &Rule, Turn { step, from, to, .. }: Turn) -> Result<Stop> {
        let square = rule.board.number_of(to);
        match self.fault {
            Fault::PastLabels => Ok(Stop::GaveUp(format!("square {square} lies past the end of the label file"))),
            Fault::LabelTooLarge => Ok(Stop::GaveUp(format!("the label of square {square} does not fit in 64 bits"))),
            _ => self.stop(format!(
                "on square {square} at {to}, while choosing step {step} from square {}",
                rule.board.number_of(from)
            )),
        }
    }

    /// In saying something about a step.
    #[cold]
    pub fn in_describing(self, rule: &Rule, Turn { step, to, .. }: Turn) -> Result<Stop> {
        let place = format!("at step {step}, on square {} at {to}", rule.board.number_of(to));
        if step == 0 { Err(self.error(&place)) } else { self.stop(place) }
    }

    /// A walk ends where its data does. Any other fault is an error.
    fn stop(self, place: String) -> Result<Stop> {
        if self.fault == Fault::PastData { Ok(Stop::OutOfData) } else { Err(self.error(&place)) }
    }

    fn error(self, place: &str) -> Error {
        Error::new(ErrorKind::Rule, format!("{} in `{}` {place}", self.fault, self.key)).with_key(self.key)
    }
}

pub fn past_the_last_shell() -> Stop {
    Stop::GaveUp("the next square lies past the limit of 10^9 squares from the origin".into())
}

pub fn search_gave_up(rule: &Rule, from: Point) -> Stop {
    Stop::GaveUp(format!(
        "from square {}, no square passes `where` within the search limit of {} squares; \
         if there should be one raise --search-limit, or else try another --start",
        rule.board.number_of(from),
        grouped(rule.search_limit)
    ))
}
