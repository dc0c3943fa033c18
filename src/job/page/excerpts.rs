//! The parts of a page that have lengths of their own, and so walk again: the b-file and the close-up.

use super::MAX_TERMS;
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::base::quantity::grouped;
use crate::board::Bounds;
use crate::draw::UPLOAD_BYTES;
use crate::encode::Format;
use crate::encode::terms::Row;
use crate::library::{Look, Walk};
use crate::track::Keep;
use crate::walk::{Request, TermLister};

const USUAL_TERMS: u64 = 10_000;

/// The close-up shows this many steps, or as many as stay within a square this many across.
const OPENING_STEPS: u64 = 74;
const OPENING_SIDE: u64 = 22;

#[derive(Default)]
pub struct BFile {
    pub text: Vec<u8>,
    pub terms: Vec<i64>,
}

/// A finite walk is given whole where that fits.
pub fn bfile(walk: &Walk, asked: Option<u64>, host: &dyn Host) -> Result<BFile> {
    let length =
        if walk.track.ending.is_trapped() { Some(walk.track.tally.steps) } else { walk.setup.catalogued_length() };
    let whole = length.map(|steps| steps + 1).filter(|&terms| terms <= MAX_TERMS);
    let count = asked.or(whole).unwrap_or(USUAL_TERMS);
    let bfile = first_terms(walk, count, host)?;
    match (bfile.text.len() as u64, asked) {
        (..=UPLOAD_BYTES, _) => Ok(bfile),
        (_, None) => first_terms(walk, USUAL_TERMS, host),
        (bytes, Some(_)) => {
            refuse!(
                "--bfile-terms: {} terms take {} bytes, and a file must stay under 10,000,000",
                grouped(count),
                grouped(bytes)
            )
        }
    }
}

fn first_terms(Walk { setup, .. }: &Walk, count: u64, host: &dyn Host) -> Result<BFile> {
    let mut bfile = BFile::default();
    let take_rows = |rows: &[Row]| {
        for row in rows {
            row.append(Format::BFile, setup.rule.offset, &mut bfile.text);
            bfile.terms.push(row.term);
        }
        Ok(())
    };
    setup.run(
        Request::new(Some(count - 1), Keep::Nothing),
        &mut [&mut TermLister::new(&setup.rule, count, take_rows)],
        host,
    )?;
    Ok(bfile)
}

/// The opening moves, set up as a numbered picture.
pub fn close_up(walk: &Walk, host: &dyn Host) -> Result<Walk> {
    let mut bounds = Bounds::at(walk.track.tally.start);
    let mut steps = 0;
    for segment in walk.track.segments().take(OPENING_STEPS as usize) {
        if bounds.including(segment.to).longer_side() > OPENING_SIDE {
            break;
        }
        bounds = bounds.including(segment.to);
        steps = segment.step;
    }
    // Where even the first step leaves the window, it is drawn leaving.
    let opening = walk.setup.shortened(steps.max(1).min(walk.track.tally.steps));
    let Bounds { min, max } = bounds.widened(1);
    let look = Look::new()
        .with_window(min.x.into()..=max.x.into(), min.y.into()..=max.y.into())
        .with_numbers(true)
        .with("grid", true)?;
    let setup = opening.restyled(
        opening.recipe.clone().without(&["size", "scale", "line-width", "inset", "spotlight"]).with_look(&look),
    )?;
    Walk::run(&setup, Request::new(setup.steps, Keep::Steps), &mut [], host)
}
