//! The facts of a walk, as the library gives them and as the facts file holds them.

use super::{Member, Record, Stop, Track, Trap, WrittenValues};
use crate::board::{Board, Point};
use serde::{Serialize, Serializer};
use std::fmt;

/// The version of the facts file's format. Later versions may add keys, but will not change existing ones.
const FORMAT: u32 = 1;

/// A summary of what a walk, or any other subject, did. Where several steps share a record, the earliest is given.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Facts {
    format: u32,
    /// The kind of subject (`board`, `filling` or `graph`), or `None` for a walk or a placement.
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
    /// Whether the subject has no board, so that `start`, `last`, `largest`, `largest_step` and `bounds` are `null` in
    /// the facts file.
    #[serde(skip)]
    has_no_squares: bool,
    /// The walk's A-number in the OEIS, if it has one.
    pub walk: Option<String>,
    /// The number of steps made after the start, which is step 0.
    pub steps: u64,
    /// The number of squares reached, counting repeats, which is one more than `steps`. For a graph, the number of
    /// terms in its sequence.
    pub terms: u64,
    /// The number of terms that the sequence lists. Keys such as `select` can make it differ from `terms`.
    pub listed: u64,
    /// Why the walk ended.
    pub end: End,
    /// Whether the board is finite, and a single walker has visited each of its squares exactly once. For a board with
    /// no walk, whether all of its squares are included.
    #[serde(rename = "tour", skip_serializing_if = "std::ops::Not::not")]
    pub is_a_tour: bool,
    /// The first square. The graph of a file has no board, so there all the fields about squares are meaningless.
    pub start: Square,
    /// The square that the last step reached.
    pub last: Square,
    /// The visited square with the greatest number.
    pub largest: Square,
    /// The step that first reached `largest`.
    pub largest_step: u64,
    /// The lowest-numbered unvisited square that passes those parts of `where` that depend only on the square, if a
    /// limited search found one.
    pub smallest_unvisited: Option<Square>,
    /// The step that covers the most distance, or `None` if the subject has no moves.
    pub longest_step: Option<Step>,
    /// The step between the two squares whose numbers differ most, or `None` if the subject has no moves.
    #[serde(serialize_with = "without_length")]
    pub largest_change: Option<Step>,
    /// The squares that trap the walk: they would pass `where`, but may not be visited again. They are sorted by
    /// number. With several walkers, they are those of the last to be trapped.
    pub blockers: Vec<Square>,
    /// The squares one leap from the trapped walker that fail `where`, visited or not. They are sorted by number.
    pub failing: Vec<Square>,
    /// The facts of each walker, starting with walker 1. The list is empty if there is only one walker.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub walkers: Vec<WalkerFacts>,
    /// A summary of the values that a filling wrote, or `None` for any other subject.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<ValueFacts>,
    /// The last term of the sequence, or `None` if there is none or the terms are just the numbers of the squares.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_term: Option<i64>,
    /// The number and the term of the main squares that these facts name, such as `start`, `last` and `largest`. The
    /// list is empty unless the term is a function of the square other than its number, such as its label.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    pub square_terms: Vec<(i64, i64)>,
    /// The number of each square that `find` asked about, and the step that first reached it, if any did.
    #[serde(serialize_with = "as_map")]
    pub found: Vec<(i64, Option<u64>)>,
    /// The least and greatest coordinates visited.
    pub bounds: Bounds,
    /// Plain sentences that describe the first picture that was written, or else the default picture.
    pub caption: String,
    /// The pictures that were written.
    pub pictures: Vec<Picture>,
}

/// What one of several walkers did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WalkerFacts {
    /// The number of steps that the walker made after the start.
    pub steps: u64,
    /// `Trapped` if the walker ran out of moves, `TeamStopped` if another walker's trap stopped it, and otherwise the
    /// reason why the walk ended.
    pub end: End,
    /// The square on which the walker ended.
    pub last: Square,
    /// The squares that trap the walker: they would pass `where`, but may not be visited again. They are sorted by
    /// number.
    pub blockers: Vec<Square>,
    /// The squares one leap from the trapped walker that fail `where`, sorted by number.
    pub failing: Vec<Square>,
}

/// A summary of the values that a filling wrote on the board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ValueFacts {
    /// The least value.
    pub least: i64,
    /// The first square that holds the least value.
    pub least_at: Square,
    /// The greatest value.
    pub greatest: i64,
    /// The first square that holds the greatest value.
    pub greatest_at: Square,
    /// The least value that no square holds, counting up from the value of `fill` if that is a constant, and otherwise
    /// from `least`.
    pub least_unused: i64,
}

/// Why a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum End {
    /// The walk reached the length that was asked for, or went as far as its `data` file or its limit of turns allows.
    Steps,
    /// No legal move is left, or a placement or a filling has no next square or value.
    Trapped,
    /// This walker stopped because another was trapped, under `stuck = stop-all`. Only [`WalkerFacts`] has this reason.
    TeamStopped,
    /// The best candidate squares were equally good, under `tie = stop`.
    Tied,
    /// The walk could not go on, though it is not known to be finite. For example, a search found nothing within its
    /// limit, an expression had no value, or the labels or the memory ran out.
    GaveUp,
    /// The `until` condition became true.
    Until,
    /// The limit on time or work was reached.
    OutOfTime,
}

/// A square of the board. The origin is (0,0), x runs right and y runs up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Square {
    /// The square's number in the board's numbering.
    #[serde(rename = "square")]
    pub number: i64,
    /// The square's column.
    pub x: i64,
    /// The square's row.
    pub y: i64,
}

/// One move of a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The number of the move, counted from 1.
    pub step: u64,
    /// The square that the move leaves.
    pub from: Square,
    /// The square that the move reaches.
    pub to: Square,
    /// The squared distance between `from` and `to`.
    pub length_squared: u64,
}

/// A rectangle of squares. All four limits are inclusive.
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

/// A picture that was written, and how squares map to its pixels. For an animation, the mapping is that of the last
/// frame.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Picture {
    /// The path of the file, as it was given.
    pub path: String,
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// The distance in pixels from one square to the next.
    #[serde(serialize_with = "whole_if_it_is")]
    pub scale: f64,
    /// The pixel coordinates of the centre of square (0,0). Pixel i spans the coordinates from i to i + 1.
    pub origin_px: [f64; 2],
    /// The offset in pixels from square (0,0) to square (1,0). Pixel rows count downwards.
    pub x_axis_px: [f64; 2],
    /// The offset in pixels from square (0,0) to square (0,1).
    pub y_axis_px: [f64; 2],
}

impl Facts {
    /// Returns the JSON text of the facts file.
    pub fn to_json(&self) -> String {
        let mut json = serde_json::json!(self);
        if self.has_no_squares {
            for key in ["start", "last", "largest", "largest_step", "bounds"] {
                json[key].take();
            }
        }
        format!("{json:#}\n")
    }

    pub(crate) fn for_a_board(track: &Track, id: Option<&str>) -> Self {
        let facts = Self::from_track(track, track.tally.steps + 1, id);
        Self { kind: Some("board"), is_a_tour: track.tally.covers_the_board(), ..facts }
    }

    /// Marks these facts as those of a filling, and adds the summary of its values. `floor` is the first value that is
    /// tried, if that is the same on every square.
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

    /// Converts the facts of a run to those of its graph, in which `terms` is the number of terms that the sequence
    /// lists.
    pub(crate) fn for_a_graph(self) -> Self {
        Self { kind: Some("graph"), terms: self.listed, ..self }
    }

    /// Returns the facts of a graph of `count` terms that were read from a file. It has no squares.
    pub(crate) fn for_terms(count: u64, end: End, id: Option<&str>) -> Self {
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

    /// Returns the squares whose terms belong in `square_terms`, sorted by number and without duplicates.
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

    /// Creates the facts of a finished run whose sequence has `listed` terms. The caller adds the rest, such as the
    /// terms of squares, the caption and the pictures.
    pub(crate) fn from_track(track: &Track, listed: u64, id: Option<&str>) -> Self {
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
