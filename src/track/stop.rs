//! The ways in which a run can end.

use crate::base::error::{Error, ErrorKind};
use crate::base::message::Message;
use crate::base::quantity::grouped;
use crate::base::wording::counted;
use crate::board::Point;
use std::fmt;

/// Why a run cannot go on.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    Trapped(Trap),
    /// The best candidate squares, listed here, are equally good, and the rule does not choose among them.
    Tied(Vec<Point>),
    /// The run could not go on for the given reason, such as a search limit, though it is not known to be finite.
    GaveUp(GiveUp),
    /// The `until` condition holds.
    Until,
    /// The `data` file, which steers the run or gives its terms, has ended.
    OutOfData,
    /// A placement has proved that no more pieces can be placed on the squares that were asked for.
    Covered,
    /// A placement has reached its limit of turns without proving that the squares that were asked for can get no more
    /// pieces.
    OutOfTurns,
    /// The run was stopped from outside its rule, as when its time or work runs out or it is cancelled.
    Interrupted,
}

/// The squares that leave a walker with no move. Each list is sorted by number.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trap {
    /// The squares that may not be visited again, and that end a ray or are one leap away and would pass `where`.
    pub blockers: Vec<Point>,
    /// The squares one leap away that fail `where`, whether or not they have been visited.
    pub failing: Vec<Point>,
}

/// The reason why a run gave up. It displays with the markup of a [`Message`]. Squares are given by their numbers.
#[derive(Clone, Debug, PartialEq)]
pub enum GiveUp {
    /// The expression of `key` had no value. `account` names the fault and where it arose.
    NoValue {
        key: &'static str,
        account: String,
    },
    PastLabels {
        square: i64,
    },
    LabelTooLarge {
        square: i64,
    },
    /// `where` or `rank` needs a term that the data file lacks.
    PastData {
        key: &'static str,
        square: i64,
    },
    PastTheBoard,
    /// The search for a step from the square `from` reached its `limit` of squares, and none of them passed `where`.
    SearchLimit {
        from: i64,
        limit: u64,
    },
    /// From the square `from`, `rays` straight lines were followed for `limit` squares, and may hold the next square
    /// further out.
    OpenRays {
        from: i64,
        rays: u64,
        limit: u64,
    },
    /// A filling's search for a value for `square` reached `limit` before any value passed `where`.
    NoValuePasses {
        square: i64,
        point: Point,
        limit: ValueLimit,
    },
    /// The `inverse` listing needs a value that the filling will never write.
    NeverWritten {
        value: i64,
    },
    /// The `inverse` listing needs a square that will never be visited. `cause` is a phrase such as "is attacked".
    NeverVisited {
        square: i64,
        cause: &'static str,
    },
    OutOfMemory(Message),
}

/// The limit that ended a filling's search for a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueLimit {
    /// The search tried this many values, which is all that `search-limit` allows.
    Values(u64),
    /// The search used all the work that `search-limit` allows.
    Work,
    /// The search reached 2^62, the greatest value that it can try.
    Size,
}

impl Stop {
    pub fn give_up(&self) -> Option<&GiveUp> {
        match self {
            Self::GaveUp(reason) => Some(reason),
            _ => None,
        }
    }

    /// Returns the reason for giving up as an error, or `None` if the run stopped in any other way.
    pub fn as_error(&self) -> Option<Error> {
        match self.give_up()? {
            GiveUp::NoValue { key, account } => Some(Error::new(ErrorKind::Rule, account).with_key(key)),
            reason => Some(Error::new(ErrorKind::Rule, format!("the walk gave up: {reason}"))),
        }
    }
}

impl Trap {
    /// Returns whether a picture shows the failing squares by default: if the trap has few squares in all, or no
    /// blockers. For a piece with very many leaps they would hide the path.
    pub fn shows_failing(&self) -> bool {
        const MAX_LEAPS: usize = 32;
        self.blockers.is_empty() || self.blockers.len() + self.failing.len() <= MAX_LEAPS
    }

    /// Returns the blockers and then the failing squares.
    pub fn squares(&self) -> impl Iterator<Item = Point> {
        self.blockers.iter().chain(&self.failing).copied()
    }
}

impl fmt::Display for GiveUp {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoValue { account, .. } => out.write_str(account),
            Self::PastLabels { square } => write!(out, "square {square} lies past the end of the label file"),
            Self::LabelTooLarge { square } => write!(out, "the label of square {square} does not fit in 64 bits"),
            Self::PastData { key, square } => {
                write!(out, "on square {square}, `{key}` needs a term past the end of the data file")
            }
            Self::PastTheBoard => out.write_str("the next square lies past the limit of 10^9 squares from the origin"),
            Self::SearchLimit { from, limit } => write!(
                out,
                "from square {from}, no square passes `where` within the search limit of {} squares; \
                 if there should be one raise ⟨search-limit⟩, or else try another ⟨start⟩",
                grouped(*limit)
            ),
            Self::OpenRays { from, rays, limit } => write!(
                out,
                "from square {from}, {} {} open within the search limit of {} squares, and may hold the next square \
                 further out; raise ⟨search-limit⟩, or give the rays an end with a condition such as \
                 `max(abs(dx),abs(dy)) <= 1000`",
                counted(*rays, "ray"),
                if *rays == 1 { "stays" } else { "stay" },
                grouped(*limit)
            ),
            Self::NoValuePasses { square, point, limit } => {
                const ADVICE: &str = "if there should be one raise ⟨search-limit⟩, or give the opening values with ⟨start⟩. \
                     If there is none, add a bound such as `value < 10^7`, and the filling ends there";
                write!(out, "on square {square} at {point}, no value passes `where` ")?;
                match limit {
                    ValueLimit::Values(count) => {
                        write!(out, "within the search limit of {} values; {ADVICE}", grouped(*count))
                    }
                    ValueLimit::Work => write!(out, "within the work that the search limit allows; {ADVICE}"),
                    ValueLimit::Size => out.write_str("up to 2^62, which is the greatest value that a filling can try"),
                }
            }
            Self::NeverWritten { value } => {
                write!(out, "the value {value} is never written, so ⟨inverse⟩ has no term for it")
            }
            Self::NeverVisited { square, cause } => {
                write!(out, "square {square} {cause}, so it is never visited, and ⟨inverse⟩ has no term for it")
            }
            Self::OutOfMemory(message) => out.write_str(message.marked()),
        }
    }
}
