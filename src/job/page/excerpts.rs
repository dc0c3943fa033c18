//! The parts of a page that have lengths of their own, and so walk again: the b-file and the close-up.

use super::MAX_TERMS;
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::base::quantity::grouped;
use crate::board::Bounds;
use crate::draw::UPLOAD_BYTES;
use crate::encode::Format;
use crate::encode::terms::Entries;
use crate::library::{Look, Walk};
use crate::track::Keep;
use crate::track::facts::{End, Facts};
use crate::walk::{Request, Wanted};

const USUAL_TERMS: u64 = 10_000;

/// The close-up shows this many steps, or as many as stay within a square this many across.
const OPENING_STEPS: u64 = 74;
const OPENING_SIDE: u64 = 22;

#[derive(Default)]
pub struct BFile {
    pub text: Vec<u8>,
    pub terms: Vec<i64>,
}

/// A finite walk is given whole where that fits. One that lists only some steps may never have the usual terms, and so
/// lists what it has.
pub fn bfile(walk: &Walk, asked: Option<u64>, host: &dyn Host) -> Result<BFile> {
    let Facts { end, listed, .. } = *walk.facts();
    let terms_per_step = walk.setup.rule.listing.terms_per_step();
    if listed == 0 {
        refuse!("the walk lists no term, so there is nothing for an entry");
    }
    let length = if end == End::Trapped {
        Some(listed)
    } else {
        walk.setup.catalogued_length().zip(terms_per_step).map(|(steps, each)| (steps + 1) * each)
    };
    let usual = if terms_per_step.is_some() { USUAL_TERMS } else { USUAL_TERMS.min(listed) };
    let count = asked.or(length.filter(|&terms| terms <= MAX_TERMS)).unwrap_or(usual);
    let bfile = first_terms(walk, count, host)?;
    match (bfile.text.len() as u64, asked) {
        (..=UPLOAD_BYTES, _) => Ok(bfile),
        (_, None) => first_terms(walk, usual, host),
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
    let mut sink = |entries: &Entries| {
        bfile.text.extend(entries.lines(Format::BFile));
        bfile.terms.extend(&entries.terms);
        Ok(())
    };
    let request = Request { wanted: Wanted::terms(count), ..Request::new(Keep::Nothing) };
    setup.clone().with_term_limit(count).run(request, &mut [&mut sink], host)?;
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
    Walk::run(&setup, Request::new(Keep::Steps), &mut [], host)
}
