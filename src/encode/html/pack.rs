//! Packs what the page cannot work out for itself, since it has no rule engine.
//!
//! Each list is of whole numbers, zigzag-coded seven bits to a byte, deflated, and in base 64.

use crate::base::error::{Result, refuse};
use crate::base::quantity::grouped;
use crate::base::varint;
use crate::board::{Bounds, Point};
use crate::encode::deflate::Piece;
use crate::expr::{Expr, Var};
use crate::scene::Scene;
use crate::track::{Step, Track, Unvisited, Visited};
use base64::Engine;
use rustc_hash::FxHashMap;
use serde_json::json;
use std::collections::BTreeSet;

/// Labels are packed in patches of 2^4 squares a side.
const PATCH_BITS: i32 = 4;
const MAX_SQUARES: usize = 8_000_000;

#[derive(Default)]
struct Numbers(Vec<u8>);

impl Numbers {
    fn push<const N: usize>(&mut self, numbers: [i64; N]) {
        numbers.into_iter().for_each(|number| varint::push(&mut self.0, number));
    }

    fn push_leap(&mut self, count: u64, leap: Point) {
        self.push([count as i64, leap.x.into(), leap.y.into()]);
    }
}

fn packed(bytes: &[u8]) -> Result<String> {
    Ok(base64::engine::general_purpose::STANDARD.encode(Piece::new(bytes, 6)?.whole()))
}

fn for_each_step(track: &Track, visit: impl FnMut(Step)) {
    if let Some(list) = track.steps() {
        list.for_each(0..track.tally.steps, Bounds::EVERYWHERE, visit);
    }
}

pub fn pack(scene: &Scene) -> Result<serde_json::Value> {
    let track = scene.track;
    let (longest, change, uneven_from) = records(track);
    Ok(json!({
        "moves": packed(&moves(track).0)?,
        "unvisited": packed(&unvisited(track).0)?,
        "longest": packed(&longest.0)?,
        "change": packed(&change.0)?,
        "unevenFrom": uneven_from,
        "highlights": packed(&highlights(scene)?.0)?,
        "labels": labels(track)?.map(|labels| packed(labels.as_bytes())).transpose()?,
    }))
}

/// For each step 16 dy + dx, where both are from -7 to 7; or else 127, then dx and dy.
fn moves(track: &Track) -> Numbers {
    let mut numbers = Numbers::default();
    for_each_step(track, |step| match step.short_code() {
        Some(code) => numbers.push([code as i64 - 7 * 17]),
        None => numbers.push_leap(127, step.to - step.from),
    });
    numbers
}

/// Each change of the smallest unvisited square: the steps since the last, and how far it moves.
/// A negative count of steps, less one, says that there is none from then on.
fn unvisited(track: &Track) -> Numbers {
    let (mut visited, mut finder) =
        (Visited::new(track.rule.board.shape), Unvisited::new(&track.rule, track.tally.steps));
    let (mut numbers, mut last_step, mut smallest) = (Numbers::default(), 0, Some(Point::ORIGIN));
    let mut arrive = |step: u64, square: Point| {
        visited.insert_all(&[square]);
        if let Some(before) = smallest.filter(|&smallest| smallest == square || step == 0) {
            smallest = finder.smallest(&visited);
            let since = step - std::mem::replace(&mut last_step, step);
            numbers.push_leap(if smallest.is_some() { since } else { !since }, smallest.unwrap_or(before) - before);
        }
    };
    arrive(0, track.tally.start);
    for_each_step(track, |step| arrive(step.number, step.to));
    numbers
}

/// The gaps between the steps that set a record of length, and of change in number; and the first
/// step whose length differs from an earlier one's.
fn records(track: &Track) -> (Numbers, Numbers, Option<u64>) {
    let board = track.rule.board;
    let (mut holders, mut lists): ([Option<(u64, u64)>; 2], [Numbers; 2]) = Default::default();
    let mut uneven_from = None;
    for_each_step(track, |step| {
        let sizes =
            [board.shape.length_squared(step.to - step.from), board.number(step.to).abs_diff(board.number(step.from))];
        uneven_from = uneven_from.or(holders[0].filter(|&(_, longest)| longest != sizes[0]).map(|_| step.number));
        for ((holder, list), size) in holders.iter_mut().zip(&mut lists).zip(sizes) {
            if holder.is_none_or(|(_, record)| size > record) {
                list.push([(step.number - holder.map_or(0, |(step, _)| step)) as i64]);
                *holder = Some((step.number, size));
            }
        }
    });
    let [longest, change] = lists;
    (longest, change, uneven_from)
}

fn check_squares(count: usize, what: &str) -> Result<()> {
    if count > MAX_SQUARES {
        refuse!(
            "{what} has a limit of {} squares in HTML; lower --steps, or write a .png",
            grouped(MAX_SQUARES as u64)
        );
    }
    Ok(())
}

/// For each highlighted square: one more than the step that first visits it, or 0; and the way to it
/// from the square before.
fn highlights(scene: &Scene) -> Result<Numbers> {
    let squares: Vec<Point> = scene.highlighted(scene.view.area, 0.0).take(MAX_SQUARES + 1).collect();
    check_squares(squares.len(), "--highlight")?;
    let mut visits: FxHashMap<Point, u64> =
        squares.iter().map(|&square| (square, u64::from(square == scene.track.tally.start))).collect();
    for_each_step(scene.track, |step| {
        if let Some(visit @ 0) = visits.get_mut(&step.to) {
            *visit = step.number + 1;
        }
    });
    let (mut numbers, mut before) = (Numbers::default(), Point::ORIGIN);
    for square in squares {
        numbers.push_leap(visits[&square], square - std::mem::replace(&mut before, square));
    }
    Ok(numbers)
}

/// Unless the labels are the numbers: a line for each patch that the walk comes near, with the
/// patch's x and y, a colon, and its labels row by row.
fn labels(track: &Track) -> Result<Option<String>> {
    let rule = &track.rule;
    if rule.label == Expr::Var(Var::N) {
        return Ok(None);
    }
    let patch_of = |square: Point| Point::new(square.x >> PATCH_BITS, square.y >> PATCH_BITS);
    let mut walked = BTreeSet::from([patch_of(track.tally.start)]);
    for_each_step(track, |step| {
        walked.insert(patch_of(step.to));
    });
    let patches: BTreeSet<Point> = walked.into_iter().flat_map(|patch| Bounds::at(patch).widened(1).points()).collect();
    check_squares(patches.len() << (2 * PATCH_BITS), "a `label` other than `n`")?;
    let line = |patch: Point| {
        let min = Point::new(patch.x << PATCH_BITS, patch.y << PATCH_BITS);
        let squares = Bounds { min, max: min + Point::new((1 << PATCH_BITS) - 1, (1 << PATCH_BITS) - 1) }.points();
        let label =
            |square| rule.board.shape.contains(square).then(|| rule.value_at(&rule.label, square).ok()).flatten();
        let labels: Vec<String> =
            squares.map(|square| label(square).map_or_else(String::new, |label| label.to_string())).collect();
        format!("{},{}:{}\n", patch.x, patch.y, labels.join(","))
    };
    Ok(Some(patches.into_iter().map(line).collect()))
}
