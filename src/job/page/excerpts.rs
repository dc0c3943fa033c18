//! The parts of a page that have lengths of their own, and so walk again: the b-file and the close-up.

use super::{MAX_BYTES, MAX_TERMS};
use crate::base::error::{Result, refuse};
use crate::base::progress::Progress;
use crate::base::quantity::grouped;
use crate::board::{Bounds, Point};
use crate::encode::terms::Row;
use crate::job::setup::Setup;
use crate::job::walking::{TermSink, Walk};
use crate::recipe::Recipe;
use crate::track::{Keep, Track};

const USUAL_TERMS: u64 = 10_000;

/// The close-up shows this many steps, or as many as stay within a square this many across.
const OPENING_STEPS: u64 = 74;
const OPENING_SIDE: u64 = 22;

/// The text and the terms of the b-file.
pub fn bfile(setup: &Setup, track: &Track, asked: Option<u64>, progress: &dyn Progress) -> Result<(String, Vec<i64>)> {
    let length = track.ending().trap.map(|_| track.tally.steps).or(setup.recipe.catalogued_length());
    let count = asked.or(length.map(|steps| steps + 1).filter(|&terms| terms <= MAX_TERMS)).unwrap_or(USUAL_TERMS);
    let (mut text, mut terms, mut usual_bytes) = (Vec::new(), Vec::new(), 0);
    let mut take = |rows: &[Row]| {
        for row in rows {
            row.append_to_bfile(setup.rule.offset, &mut text);
            terms.push(row.term);
            usual_bytes = if row.step < USUAL_TERMS { text.len() } else { usual_bytes };
        }
        Ok(())
    };
    let walk =
        Walk { setup, steps: Some(count - 1), keep: Keep::Nothing, find: &[], drawings: &[], parallel: true, progress };
    walk.run(Some(TermSink { count, take: &mut take }))?;
    if text.len() as u64 > MAX_BYTES {
        if asked.is_some() {
            refuse!(
                "--bfile-terms: {} terms take {} bytes, and a file must stay under 10,000,000",
                grouped(count),
                grouped(text.len() as u64)
            );
        }
        text.truncate(usual_bytes);
        terms.truncate(USUAL_TERMS as usize);
    }
    Ok((String::from_utf8_lossy(&text).into(), terms))
}

/// The setup and the track of the numbered picture of the opening moves.
pub fn close_up(setup: &Setup, track: &Track, progress: &dyn Progress) -> Result<(Setup, Track)> {
    let (mut bounds, mut steps) = (Bounds::at(track.tally.start), 0);
    if let Some(list) = track.steps() {
        list.for_each(0..OPENING_STEPS, Bounds::EVERYWHERE, |step| {
            let grown = bounds.including(step.to);
            if step.number == steps + 1 && grown.width().max(grown.height()) <= OPENING_SIDE {
                (bounds, steps) = (grown, step.number);
            }
        });
    }
    // Where even the first step leaves the window, it is drawn leaving.
    let (window, steps) = (bounds.widened(1), steps.max(1).min(track.tally.steps));
    let corner = |corner: Point| format!("{},{}", corner.x, corner.y);
    let recipe: Recipe = setup.recipe.clone().without(&["size", "scale", "line-width"]).with("steps", steps)?;
    let recipe = recipe
        .with("numbers", true)?
        .with("grid", true)?
        .with("window", [window.min, window.max].map(corner).join(","))?;
    let walk =
        Walk { setup, steps: Some(steps), keep: Keep::Steps, find: &[], drawings: &[], parallel: false, progress };
    Ok((Setup::new(recipe)?, walk.run(None)?.0))
}
