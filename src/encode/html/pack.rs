//! Packs the long lists of a page. Each is of varints, deflated, and in base 64.

use crate::base::error::Result;
use crate::base::varint;
use crate::board::Point;
use crate::encode::deflate::Piece;
use crate::scene::explorer::{Explorer, LabelPatch};
use crate::track::{MoveCode, Track};
use base64::Engine;
use serde_json::{Value, json};

const COMPRESSION_LEVEL: i32 = 6;

/// Stands before the dx and dy of a long move. No short one has this value.
const LONG_MOVE: i64 = 127;

pub fn pack(explorer: &Explorer) -> Result<Value> {
    let labels = explorer.labels.as_ref().map(|patches| patches.iter().map(label_line).collect::<String>());
    Ok(json!({
        "moves": packed(&moves(explorer.track))?,
        "unvisited": packed(&unvisited(&explorer.unvisited))?,
        "detours": packed(&gaps(&explorer.detours))?,
        "longest": packed(&gaps(&explorer.longest))?,
        "change": packed(&gaps(&explorer.largest_change))?,
        "unevenFrom": explorer.first_uneven_step,
        "highlights": packed(&highlights(&explorer.highlights))?,
        "labels": labels.map(|labels| packed(labels.as_bytes())).transpose()?,
    }))
}

fn packed(bytes: &[u8]) -> Result<String> {
    Ok(base64::engine::general_purpose::STANDARD.encode(Piece::new(bytes, COMPRESSION_LEVEL)?.into_stream()))
}

fn push_with_leap(bytes: &mut Vec<u8>, number: i64, leap: Point) {
    for number in [number, leap.x.into(), leap.y.into()] {
        varint::push(bytes, number);
    }
}

/// For each short move 16 dy + dx.
fn moves(track: &Track) -> Vec<u8> {
    let mut bytes = Vec::new();
    track.segments().for_each(|segment| match (segment.code, segment.to - segment.from) {
        (MoveCode::LONG, leap) => push_with_leap(&mut bytes, LONG_MOVE, leap),
        (_, leap) => varint::push(&mut bytes, (16 * leap.y + leap.x).into()),
    });
    bytes
}

/// For each change, the steps since the last and how far the square moves. A negative count of
/// steps, less one, says that there is none from then on.
fn unvisited(changes: &[(u64, Option<Point>)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut last_step = 0;
    let mut last_square = Point::ORIGIN;
    for &(step, square) in changes {
        let since = (step - last_step) as i64;
        match square {
            Some(square) => push_with_leap(&mut bytes, since, square - std::mem::replace(&mut last_square, square)),
            None => push_with_leap(&mut bytes, -since - 1, Point::ORIGIN),
        }
        last_step = step;
    }
    bytes
}

fn gaps(steps: &[u64]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (before, step) in [0].iter().chain(steps).zip(steps) {
        varint::push(&mut bytes, (step - before) as i64);
    }
    bytes
}

/// For each square: one more than the step that first visits it, or 0; and the way to it from the one before.
fn highlights(squares: &[(Point, Option<u64>)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut before = Point::ORIGIN;
    for &(square, visit) in squares {
        push_with_leap(&mut bytes, visit.map_or(0, |step| step as i64 + 1), square - before);
        before = square;
    }
    bytes
}

/// The patch's x and y, a colon, and its labels.
fn label_line(patch: &LabelPatch) -> String {
    let labels: Vec<String> =
        patch.labels.iter().map(|label| label.map_or_else(String::new, |label| label.to_string())).collect();
    format!("{},{}:{}\n", patch.position.x, patch.position.y, labels.join(","))
}
