//! Packs the long lists that an HTML page embeds. Each is compressed with zlib and encoded in base 64, and most consist
//! of variable-length integers.

use crate::base::error::Result;
use crate::base::varint;
use crate::board::{Point, Projection};
use crate::render::encode::deflate::DeflatedPiece;
use crate::render::scene::explorer::LabelPatch;
use crate::render::scene::explorer::{MarkAppearance, MarkPosition, NEVER};
use crate::track::{KeptSteps, Segment, Track};
use base64::Engine;

const COMPRESSION_LEVEL: i32 = 6;

/// A move whose |dx| and |dy| are both at most this is packed as the single number 16 dy + dx.
const SHORT_REACH: i32 = 7;
/// The escape value that precedes the dx and dy of a longer move. No short move packs to this value.
const LONG_MOVE: i64 = 127;

/// Compresses `bytes` with zlib and encodes the result in base 64.
pub fn bytes(bytes: &[u8]) -> Result<String> {
    Ok(base64::engine::general_purpose::STANDARD.encode(DeflatedPiece::new(bytes, COMPRESSION_LEVEL)?.into_stream()))
}

/// Packs a table of integers, row by row, and returns it compressed and in base 64. Each integer is written as its
/// difference from the one in the row above.
fn table<const COLUMNS: usize>(rows: impl Iterator<Item = [i64; COLUMNS]>) -> Result<String> {
    let mut packed = Vec::new();
    let mut above = [0; COLUMNS];
    for row in rows {
        row.iter().zip(above).for_each(|(number, above)| varint::push(&mut packed, number - above));
        above = row;
    }
    bytes(&packed)
}

/// Packs the move of each step, after flipping and rotating it by `projection`.
pub fn moves(track: &Track, steps: &KeptSteps, projection: Projection) -> Result<String> {
    let mut packed = Vec::new();
    // The start of each further walker is written as a move from the first walker's start.
    let from = |segment: Segment| {
        if segment.step < track.tally.formation.first_move() { track.tally.start } else { segment.from }
    };
    steps.segments().for_each(|segment| {
        let leap = projection.image(segment.to - from(segment));
        if leap.reach() <= SHORT_REACH {
            varint::push(&mut packed, (16 * leap.y + leap.x).into());
        } else {
            for number in [LONG_MOVE, leap.x.into(), leap.y.into()] {
                varint::push(&mut packed, number);
            }
        }
    });
    bytes(&packed)
}

/// Packs the walker that made each step, beginning with step 0. Returns `None` unless the walk has several walkers.
pub fn walkers(track: &Track, steps: &KeptSteps) -> Result<Option<String>> {
    if !track.tally.formation.is_a_team() {
        return Ok(None);
    }
    table((0..=track.tally.steps).map(|step| [steps.walker_of(step).into()])).map(Some)
}

pub fn steps(steps: impl Iterator<Item = u64>) -> Result<String> {
    table(steps.map(|step| [step as i64]))
}

/// Packs pairs of a step whose cell is hidden by another's, and the step at which it becomes hidden.
pub fn hidden_steps(hidden: &[(u64, u64)]) -> Result<String> {
    table(hidden.iter().map(|&(step, since)| [step as i64, since as i64]))
}

/// Packs where a mark is shown over time, with a row for each appearance. A row holds the step at which the mark
/// appears, the step at which it disappears (or -1 for never), the marked step (or 0), and the x and y of the marked
/// square after `projection` (or 0 and 0).
pub fn history(appearances: &[MarkAppearance], projection: Projection) -> Result<String> {
    table(appearances.iter().map(|&MarkAppearance { since, until, place }| {
        let (step, square) = match place {
            MarkPosition::Square(square) => (0, projection.image(square)),
            MarkPosition::Step(step) => (step, Point::ORIGIN),
        };
        [since.into(), if until == NEVER { -1 } else { until.into() }, step.into(), square.x.into(), square.y.into()]
    }))
}

/// Packs the squares' labels as compressed text in base 64. Each patch is one line: its x and y, a colon, and its
/// labels separated by commas.
pub fn labels(patches: &[LabelPatch]) -> Result<String> {
    let line = |LabelPatch { position, labels }: &LabelPatch| {
        let labels: Vec<String> =
            labels.iter().map(|label| label.map_or_else(String::new, |label| label.to_string())).collect();
        format!("{},{}:{}\n", position.x, position.y, labels.join(","))
    };
    bytes(patches.iter().map(line).collect::<String>().as_bytes())
}
