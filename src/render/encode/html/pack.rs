//! Packs the long lists of a page. Each is deflated and in base 64, and most are of varints.

use crate::base::error::Result;
use crate::base::varint;
use crate::board::{Point, Projection};
use crate::render::encode::deflate::Piece;
use crate::render::scene::explorer::LabelPatch;
use crate::render::scene::explorer::{Appearance, MarkPosition, NEVER};
use crate::track::{KeptSteps, Segment, Track};
use base64::Engine;

const COMPRESSION_LEVEL: i32 = 6;

/// A move that goes no further in x or y is one number: 16 dy + dx.
const SHORT_REACH: i32 = 7;
/// Stands before the dx and dy of a long move. No short one has this value.
const LONG_MOVE: i64 = 127;

pub fn bytes(bytes: &[u8]) -> Result<String> {
    Ok(base64::engine::general_purpose::STANDARD.encode(Piece::new(bytes, COMPRESSION_LEVEL)?.into_stream()))
}

/// Each number is written as its difference from the one above it.
fn table<const COLUMNS: usize>(rows: impl Iterator<Item = [i64; COLUMNS]>) -> Result<String> {
    let mut packed = Vec::new();
    let mut above = [0; COLUMNS];
    for row in rows {
        row.iter().zip(above).for_each(|(number, above)| varint::push(&mut packed, number - above));
        above = row;
    }
    bytes(&packed)
}

/// As they are drawn.
pub fn moves(track: &Track, steps: &KeptSteps, projection: Projection) -> Result<String> {
    let mut packed = Vec::new();
    // A later start is given from the first.
    let from = |segment: Segment| {
        if segment.step < track.tally.formation.first_move() { track.tally.start } else { segment.from }
    };
    steps.segments().for_each(|segment| match projection.image(segment.to - from(segment)) {
        leap if leap.reach() <= SHORT_REACH => varint::push(&mut packed, (16 * leap.y + leap.x).into()),
        leap => {
            [LONG_MOVE, leap.x.into(), leap.y.into()].into_iter().for_each(|number| varint::push(&mut packed, number))
        }
    });
    bytes(&packed)
}

/// Whose each step of a team is, from step 0.
pub fn walkers(track: &Track, steps: &KeptSteps) -> Result<Option<String>> {
    let is_a_team = track.tally.formation.is_a_team();
    is_a_team.then(|| table((0..=track.tally.steps).map(|step| [steps.walker_of(step).into()]))).transpose()
}

pub fn steps(steps: impl Iterator<Item = u64>) -> Result<String> {
    table(steps.map(|step| [step as i64]))
}

/// Each row has a step, and the step after which its cell is hidden.
pub fn hidden_steps(hidden: &[(u64, u64)]) -> Result<String> {
    table(hidden.iter().map(|&(step, since)| [step as i64, since as i64]))
}

/// Since, until (or -1), the step that is marked (or 0), and the x and y of the square that is.
pub fn history(appearances: &[Appearance], projection: Projection) -> Result<String> {
    table(appearances.iter().map(|&Appearance { since, until, place }| {
        let (step, square) = match place {
            MarkPosition::Square(square) => (0, projection.image(square)),
            MarkPosition::Step(step) => (step, Point::ORIGIN),
        };
        [since.into(), if until == NEVER { -1 } else { until.into() }, step.into(), square.x.into(), square.y.into()]
    }))
}

/// A line for each patch: its x and y, a colon, and its labels.
pub fn labels(patches: &[LabelPatch]) -> Result<String> {
    let line = |LabelPatch { position, labels }: &LabelPatch| {
        let labels =
            Vec::from_iter(labels.iter().map(|label| label.map_or_else(String::new, |label| label.to_string())));
        format!("{},{}:{}\n", position.x, position.y, labels.join(","))
    };
    bytes(String::from_iter(patches.iter().map(line)).as_bytes())
}
