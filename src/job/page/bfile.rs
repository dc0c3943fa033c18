//! The b-file. It has a length of its own, and so may need a longer walk than the pictures.

use super::MAX_TERMS;
use crate::base::budget::UNLIMITED;
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::base::quantity::grouped;
use crate::base::wording::counted;
use crate::job::Walk;
use crate::picture::drawing::UPLOAD_BYTES;
use crate::render::encode::Format;
use crate::subject::run::{Request, Wanted};
use crate::subject::terms::Entries;
use crate::track::Keep;
use crate::track::facts::{End, Facts};

const USUAL_TERMS: u64 = 10_000;

/// What may be spent on terms that no one has asked for: some seconds.
const WORK_FOR_USUAL_TERMS: u64 = 400_000_000;

pub struct Listed {
    pub bfile: Vec<u8>,
    pub terms: Vec<i64>,
    /// Present if these took more steps than the pictures have.
    pub longer_walk: Option<Walk>,
    /// Whether the sequence has no other terms.
    pub is_whole: bool,
    /// Why there are fewer than were wanted.
    pub note: Option<String>,
}

/// `terms` are the first of those that the walk has listed.
pub fn listed(walk: &Walk, mut terms: Vec<i64>, asked: Option<u64>, host: &dyn Host) -> Result<Listed> {
    if terms.is_empty() {
        refuse!("the walk lists no term, so there is nothing for an entry");
    }
    let count = asked.unwrap_or_else(|| usual_count(walk));
    let mut longer_walk = None;
    if count > terms.len() as u64 && walk.facts().end == End::Steps {
        let max_work = if asked.is_some() { UNLIMITED } else { WORK_FOR_USUAL_TERMS };
        let (longer, more_terms) = walk_again(walk, count, max_work, host)?;
        terms = if more_terms.len() > terms.len() { more_terms } else { terms };
        longer_walk = Some(longer);
    }
    terms.truncate(count as usize);
    let mut bfile = lines(&terms, walk);
    if bfile.len() as u64 > UPLOAD_BYTES {
        if asked.is_some() {
            let bytes = grouped(bfile.len() as u64);
            refuse!(
                "--bfile-terms: {} terms take {bytes} bytes, and a file must stay under 10,000,000",
                grouped(count)
            );
        }
        terms.truncate(USUAL_TERMS as usize);
        bfile = lines(&terms, walk);
    }
    let furthest = longer_walk.as_ref().unwrap_or(walk);
    let is_whole = furthest.track.ending.is_final() && furthest.facts().listed == terms.len() as u64;
    let note = longer_walk.as_ref().and_then(|longer| note_on_stopping(longer, terms.len() as u64));
    Ok(Listed { bfile, terms, longer_walk, is_whole, note })
}

/// A finite walk is given whole where that fits. One that lists only some steps may never have the usual terms.
fn usual_count(walk: &Walk) -> u64 {
    let Facts { listed, .. } = *walk.facts();
    let rule = &walk.setup.rule;
    let terms_per_step = rule.listing.terms_per_step();
    let length = match rule.last_step.zip(terms_per_step) {
        _ if walk.track.ending.is_final() => Some(listed),
        Some((steps, each)) => Some((steps + 1) * each),
        None => None,
    };
    let usual = if terms_per_step.is_some() { USUAL_TERMS } else { USUAL_TERMS.min(listed) };
    length.filter(|&terms| terms <= MAX_TERMS).unwrap_or(usual)
}

fn walk_again(walk: &Walk, count: u64, max_work: u64, host: &dyn Host) -> Result<(Walk, Vec<i64>)> {
    let mut terms = Vec::new();
    let mut sink = |entries: &Entries| {
        terms.extend(&entries.terms);
        Ok(())
    };
    let request = Request { wanted: Wanted::terms(count), max_work, ..Request::new(Keep::Steps) };
    let longer = Walk::run(&walk.setup.clone().with_term_limit(count), request, &mut [&mut sink], host)?;
    Ok((longer, terms))
}

fn lines(terms: &[i64], walk: &Walk) -> Vec<u8> {
    let mut entries = Entries::new(walk.setup.rule.offset, false);
    entries.terms = terms.into();
    entries.lines(Format::BFile)
}

fn note_on_stopping(longer: &Walk, terms: u64) -> Option<String> {
    let cause = match longer.gave_up() {
        Some(reason) => format!("the walk then gave up: {reason}"),
        None if longer.facts().end == End::OutOfTime => "more would take long; --bfile-terms N waits for them".into(),
        None => return None,
    };
    Some(format!("The b-file has {}, since {cause}.", counted(terms, "term")))
}
