//! The facts of a walk, as the library gives them and as the facts file holds them.

use super::{Member, Record, Stop, Track, Trap, WrittenValues};
use crate::board::{Board, Point};
use serde::{Serialize, Serializer};
use std::fmt;

/// The version of the facts file. Later ones may add keys, and will change none.
const FORMAT: u32 = 1;

/// What a walk did. Ties go to the earliest step.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Facts {
    format: u32,
    /// What these are the facts of, if not of a walk.
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
    /// Whether the squares mean nothing, and so are `null` in the facts file.
    #[serde(skip)]
    has_no_squares: bool,
    /// The A-number, if the walk has one.
    pub walk: Option<String>,
    /// The moves made.
    pub steps: u64,
    /// One more than `steps`; or, for a graph, the number of terms that are drawn.
    pub terms: u64,
    /// The terms that the sequence lists, which `select` and its kin may make fewer or more.
    pub listed: u64,
    /// Why the walk ended.
    pub end: End,
    /// Whether the board is finite, and the walk has visited each of its squares once.
    #[serde(rename = "tour", skip_serializing_if = "std::ops::Not::not")]
    pub is_a_tour: bool,
    /// The first square. The graph of a file has no squares, so there this and the other squares mean nothing.
    pub start: Square,
    /// The last square.
    pub last: Square,
    /// The visited square with the greatest number.
    pub largest: Square,
    /// The step that first reached it.
    pub largest_step: u64,
    /// The lowest unvisited square that passes the parts of `where` that depend on it alone.
    pub smallest_unvisited: Option<Square>,
    /// The step that covers the most distance.
    pub longest_step: Option<Step>,
    /// The step between the two squares whose numbers differ most.
    #[serde(serialize_with = "without_length")]
    pub largest_change: Option<Step>,
    /// The used-up squares that trap the walk and would otherwise pass `where`, by rising number.
    pub blockers: Vec<Square>,
    /// The other squares that are one leap from the trap, by rising number. They fail `where`, visited or not.
    pub failing: Vec<Square>,
    /// What each of several walkers did, from walker 1. It is empty if there is just one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub walkers: Vec<WalkerFacts>,
    /// What a filling wrote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<ValueFacts>,
    /// The last term that is listed, unless the terms are just the numbers of the squares.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_term: Option<i64>,
    /// Where a square has a term other than its number, such as its label: the number and the term of each square above.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    pub square_terms: Vec<(i64, i64)>,
    /// Each square that was asked after, and the step that first reached it.
    #[serde(serialize_with = "as_map")]
    pub found: Vec<(i64, Option<u64>)>,
    /// The least and greatest coordinates visited.
    pub bounds: Bounds,
    /// Plain sentences that describe just what is drawn.
    pub caption: String,
    /// The pictures that were written.
    pub pictures: Vec<Picture>,
}

/// What one of several walkers did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WalkerFacts {
    /// The moves that it made.
    pub steps: u64,
    /// `Trapped` if it dropped out, and otherwise why it went no further.
    pub end: End,
    /// Where it stands.
    pub last: Square,
    /// The used-up squares that trap the walker and would otherwise pass `where`, by rising number.
    pub blockers: Vec<Square>,
    /// The other squares that are one leap from the walker's trap, by rising number.
    pub failing: Vec<Square>,
}

/// What a filling wrote.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ValueFacts {
    /// The least value.
    pub least: i64,
    /// The first square that has it.
    pub least_at: Square,
    /// The greatest value.
    pub greatest: i64,
    /// The first square that has it.
    pub greatest_at: Square,
    /// The least that no square has: from that of `fill` on if that is a number, and otherwise from the least value on.
    pub least_unused: i64,
}

/// Why a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum End {
    /// It made the steps that were asked for, or that its `data` allows.
    Steps,
    /// It has no move left.
    Trapped,
    /// Of one walker only: another was trapped, under `stuck = stop-all`.
    TeamStopped,
    /// Its best candidates were equally good, under `tie = stop`.
    Tied,
    /// A search found nothing within its limit, an expression had no value, or the labels or the board ran out.
    GaveUp,
    /// Its `until` held.
    Until,
    /// Its time was up.
    OutOfTime,
}

/// A square of the board. The origin is (0,0), x runs right and y runs up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Square {
    /// Its number.
    #[serde(rename = "square")]
    pub number: i64,
    /// Its column.
    pub x: i64,
    /// Its row.
    pub y: i64,
}

/// One move of a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Which move it is; the first is 1.
    pub step: u64,
    /// The square that it leaves.
    pub from: Square,
    /// The square that it reaches.
    pub to: Square,
    /// The square of the distance between them.
    pub length_squared: u64,
}

/// A rectangle of squares, ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Bounds {
    /// The leftmost column.
    pub x_min: i64,
    /// The rightmost column.
    pub x_max: i64,
    /// The bottom row.
    pub y_min: i64,
    /// The top row.
    pub y_max: i64,
}

/// Where the squares lie in a picture; for an animation, in its last frame.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Picture {
    /// The file, as it was named.
    pub path: String,
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// Pixels from one square to the next.
    #[serde(serialize_with = "whole_if_it_is")]
    pub scale: f64,
    /// The centre of the origin, where pixel i spans i to i + 1.
    pub origin_px: [f64; 2],
    /// The pixels from the origin to (1,0), with y down.
    pub x_axis_px: [f64; 2],
    /// The pixels from the origin to (0,1).
    pub y_axis_px: [f64; 2],
}

impl Facts {
    /// The text of the facts file.
    pub fn to_json(&self) -> String {
        let mut json = serde_json::json!(self);
        if self.has_no_squares {
            for key in ["start", "last", "largest", "largest_step", "bounds"] {
                json[key].take();
            }
        }
        format!("{json:#}\n")
    }

    pub(crate) fn of_a_board(track: &Track, id: Option<&str>) -> Self {
        let facts = Self::of(track, track.tally.steps + 1, id);
        Self { kind: Some("board"), is_a_tour: track.tally.covers_the_board(), ..facts }
    }

    /// Adds those of a filling's values, which are tried from `floor` on if that is always the same.
    pub(crate) fn add_values(&mut self, board: Board, values: &WrittenValues, floor: Option<i64>) {
        let square = |step: u64| Square::at(board, board.numbering.point(step as i64));
        self.kind = Some("filling");
        self.values = Some(ValueFacts {
            least: values.least.value,
            least_at: square(values.least.step),
            greatest: values.greatest.value,
            greatest_at: square(values.greatest.step),
            least_unused: values.used.next_missing(floor.unwrap_or(values.least.value)),
        });
    }

    /// Returns the facts of the graph of a run. They are the run's own, except that `terms` counts what is drawn.
    pub(crate) fn for_a_graph(self) -> Self {
        Self { kind: Some("graph"), terms: self.listed, ..self }
    }

    /// Returns the facts of the graph of a file, which has no squares.
    pub(crate) fn of_terms(count: u64, end: End, id: Option<&str>) -> Self {
        Self { kind: Some("graph"), has_no_squares: true, ..Self::without_squares(count - 1, count, end, id) }
    }

    fn without_squares(steps: u64, listed: u64, end: End, id: Option<&str>) -> Self {
        let nowhere = Square { number: 0, x: 0, y: 0 };
        Self {
            format: FORMAT,
            kind: None,
            has_no_squares: false,
            walk: id.map(str::to_owned),
            steps,
            terms: steps + 1,
            listed,
            end,
            is_a_tour: false,
            start: nowhere,
            last: nowhere,
            largest: nowhere,
            largest_step: 0,
            smallest_unvisited: None,
            longest_step: None,
            largest_change: None,
            blockers: Vec::new(),
            failing: Vec::new(),
            walkers: Vec::new(),
            values: None,
            last_term: None,
            square_terms: Vec::new(),
            found: Vec::new(),
            bounds: Bounds { x_min: 0, x_max: 0, y_min: 0, y_max: 0 },
            caption: String::new(),
            pictures: Vec::new(),
        }
    }

    /// Each square that they name, once.
    pub(crate) fn squares(&self) -> Vec<Square> {
        let mut squares = vec![self.start, self.last, self.largest];
        squares.extend(self.smallest_unvisited);
        squares.extend([self.longest_step, self.largest_change].iter().flatten().flat_map(|step| [step.from, step.to]));
        squares.extend(&self.blockers);
        squares.extend(self.walkers.iter().flat_map(|walker| walker.blockers.iter().chain([&walker.last])));
        squares.sort_by_key(|square| square.number);
        squares.dedup();
        squares
    }

    /// The facts of a track, so far without its terms, its caption and its pictures.
    pub(crate) fn of(track: &Track, listed: u64, id: Option<&str>) -> Self {
        let tally = &track.tally;
        let board = tally.board;
        let square = |point| Square::at(board, point);
        let step = |record: Record| Step::between(board, record.step, record.from, record.to);
        let crate::board::Bounds { min, max } = tally.bounds;
        let blockers = |trap: Option<&Trap>| trap.iter().flat_map(|trap| &trap.blockers).copied().map(square).collect();
        let failing = |trap: Option<&Trap>| trap.iter().flat_map(|trap| &trap.failing).copied().map(square).collect();
        let end = match track.ending.stop {
            None | Some(Stop::OutOfData | Stop::Covered | Stop::OutOfTurns) => End::Steps,
            Some(Stop::Trapped(_)) => End::Trapped,
            Some(Stop::Tied(_)) => End::Tied,
            Some(Stop::GaveUp(_)) => End::GaveUp,
            Some(Stop::Until) => End::Until,
            Some(Stop::Interrupted) => End::OutOfTime,
        };
        let walker = |member: &Member| WalkerFacts {
            steps: member.steps,
            end: match (&member.trap, end) {
                (Some(_), _) => End::Trapped,
                (None, End::Trapped) => End::TeamStopped,
                (None, end) => end,
            },
            last: square(member.last),
            blockers: blockers(member.trap.as_ref()),
            failing: failing(member.trap.as_ref()),
        };
        Self {
            is_a_tour: track.ending.is_a_tour,
            start: square(tally.start),
            last: square(tally.last),
            largest: square(tally.largest_square()),
            largest_step: tally.largest_step,
            smallest_unvisited: track.ending.unvisited.map(square),
            longest_step: tally.records.and_then(|records| records.longest).map(step),
            largest_change: track.ending.largest_change.map(step),
            blockers: blockers(track.ending.trap()),
            failing: failing(track.ending.trap()),
            walkers: tally.members.iter().map(walker).collect(),
            found: tally.found.iter().map(|&(point, step)| (board.number_of(point), step)).collect(),
            bounds: Bounds { x_min: min.x.into(), x_max: max.x.into(), y_min: min.y.into(), y_max: max.y.into() },
            ..Self::without_squares(tally.steps, listed, end, id)
        }
    }
}

impl Square {
    pub(crate) fn point(self) -> Point {
        Point::new(self.x as i32, self.y as i32)
    }

    pub(crate) fn at(board: Board, point: Point) -> Self {
        Self { number: board.number_of(point), x: point.x.into(), y: point.y.into() }
    }
}

impl Step {
    pub(crate) fn between(board: Board, step: u64, from: Point, to: Point) -> Self {
        let length_squared = board.lattice().length_squared(to - from);
        Self { step, from: Square::at(board, from), to: Square::at(board, to), length_squared }
    }
}

impl fmt::Display for End {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} at ({},{})", self.number, self.x, self.y)
    }
}

fn without_length<S: Serializer>(step: &Option<Step>, serializer: S) -> Result<S::Ok, S::Error> {
    step.map(|step| serde_json::json!({ "step": step.step, "from": step.from, "to": step.to })).serialize(serializer)
}

fn as_map<S: Serializer>(pairs: &[(i64, impl Serialize + Copy)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

fn whole_if_it_is<S: Serializer>(value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if value.fract() == 0.0 { serializer.serialize_u64(*value as u64) } else { serializer.serialize_f64(*value) }
}
