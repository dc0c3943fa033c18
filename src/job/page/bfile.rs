//! The b-file. It has a length of its own, and so walks again.

use super::MAX_TERMS;
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::base::quantity::grouped;
use crate::draw::UPLOAD_BYTES;
use crate::encode::Format;
use crate::encode::terms::Entries;
use crate::library::Walk;
use crate::system::Deadline;
use crate::track::Keep;
use crate::track::facts::{End, Facts};
use crate::walk::{Request, Wanted};

const USUAL_TERMS: u64 = 10_000;

pub struct Listed {
    pub bfile: Vec<u8>,
    pub terms: Vec<i64>,
    /// The walk that lists just these.
    pub walk: Walk,
}

/// A finite walk is given whole where that fits. One that lists only some steps may never have the usual terms, and one
/// that ran out of time has no more to spend, so these list what they have.
pub fn listed(walk: &Walk, asked: Option<u64>, deadline: Deadline, host: &dyn Host) -> Result<Listed> {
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
    let usual = if terms_per_step.is_some() && end != End::OutOfTime { USUAL_TERMS } else { USUAL_TERMS.min(listed) };
    let count = asked.or(length.filter(|&terms| terms <= MAX_TERMS)).unwrap_or(usual);
    let first_terms =
        |count| first_terms(walk, count, if count > listed { deadline } else { Deadline::after(None) }, host);
    let all = first_terms(count)?;
    match (all.bfile.len() as u64, asked) {
        (..=UPLOAD_BYTES, _) => Ok(all),
        (_, None) => first_terms(usual),
        (bytes, Some(_)) => {
            refuse!(
                "--bfile-terms: {} terms take {} bytes, and a file must stay under 10,000,000",
                grouped(count),
                grouped(bytes)
            )
        }
    }
}

fn first_terms(Walk { setup, .. }: &Walk, count: u64, deadline: Deadline, host: &dyn Host) -> Result<Listed> {
    let mut bfile = Vec::new();
    let mut terms = Vec::new();
    let mut sink = |entries: &Entries| {
        bfile.extend(entries.lines(Format::BFile));
        terms.extend(&entries.terms);
        Ok(())
    };
    let is_out_of_time = &|| deadline.has_passed();
    let request = Request { wanted: Wanted::terms(count), is_out_of_time, ..Request::new(Keep::Steps) };
    let walk = Walk::run(&setup.clone().with_term_limit(count), request, &mut [&mut sink], host)?;
    Ok(Listed { bfile, terms, walk })
}
