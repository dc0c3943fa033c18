//! The b-file. It has a length of its own, and so may need a longer walk than the pictures.

use super::MAX_TERMS;
use crate::base::budget::UNLIMITED;
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::base::message::Message;
use crate::base::quantity::grouped;
use crate::base::wording::counted;
use crate::oeis::Listed;
use crate::picture::drawing::UPLOAD_BYTES;
use crate::recipe::Length;
use crate::render::encode::Format;
use crate::subject::run::{Request, Run};
use crate::subject::terms::Entries;
use crate::track::Keep;
use crate::track::facts::End;

const DEFAULT_TERMS: u64 = 10_000;

/// The most units of work for a longer walk that is run for a b-file whose length the user did not set. It amounts to
/// some seconds.
const WORK_FOR_DEFAULT_TERMS: u64 = 400_000_000;

pub struct BFile {
    pub text: Vec<u8>,
    pub listed: Listed,
    /// A message on why the b-file is short, if it would have been too large, or if the longer walk for it gave up or ran
    /// out of time or work.
    pub note: Option<Message>,
}

impl BFile {
    pub fn new(run: &Run, asked: Option<u64>, host: &dyn Host) -> Result<Self> {
        if run.first_terms.is_empty() {
            refuse!("the walk lists no term, so there is nothing for an entry");
        }
        let count = asked.unwrap_or_else(|| default_count(run));
        let mut longer_walk = None;
        if count > run.first_terms.len() as u64 && run.facts.end == End::Steps {
            let max_work = if asked.is_some() { UNLIMITED } else { WORK_FOR_DEFAULT_TERMS };
            let request = Request { terms: count, max_work, ..Request::new(Keep::Steps) };
            longer_walk = Some(Run::new(&run.settings.with_length(Length::Terms(count)), request, host)?);
        }
        let richest =
            longer_walk.as_ref().filter(|longer| longer.first_terms.len() > run.first_terms.len()).unwrap_or(run);
        let mut terms: Vec<_> = richest.first_terms.iter().copied().take(count as usize).collect();
        let mut text = lines(&terms, run);
        let mut note = longer_walk.as_ref().and_then(|longer| note_on_stopping(longer, terms.len() as u64));
        if text.len() as u64 > UPLOAD_BYTES {
            if asked.is_some() {
                let bytes = grouped(text.len() as u64);
                refuse!(
                    "⟨bfile-terms⟩: {} terms take {bytes} bytes, and a file must stay under 10,000,000",
                    grouped(count)
                );
            }
            let [kept, all] = [DEFAULT_TERMS, terms.len() as u64].map(grouped);
            note = Some(Message::note(format!(
                "The b-file has {kept} terms, since all {all} would take more than 10 MB."
            )));
            terms.truncate(DEFAULT_TERMS as usize);
            text = lines(&terms, run);
        }
        let furthest = longer_walk.as_ref().unwrap_or(run);
        let is_whole = furthest.track.ending.is_final() && furthest.facts.listed == terms.len() as u64;
        Ok(Self { text, listed: Listed { terms, longer_walk, is_whole }, note })
    }
}

/// Returns the default number of terms in the b-file: all those of a walk that is known to end, if they are at most
/// `MAX_TERMS`, and otherwise `DEFAULT_TERMS`. A rule that lists only some steps may never reach that many, so it gets
/// no more terms than `run` has.
fn default_count(run: &Run) -> u64 {
    let listed = run.facts.listed;
    let rule = &run.settings.rule;
    let terms_per_step = rule.core().listing.terms_per_step();
    let published = rule.core().last_step.zip(terms_per_step).map(|(steps, each)| (steps + 1) * each);
    let length = if run.track.ending.is_final() { Some(listed) } else { published };
    let usual = if terms_per_step.is_some() { DEFAULT_TERMS } else { DEFAULT_TERMS.min(listed) };
    length.filter(|&terms| terms <= MAX_TERMS).unwrap_or(usual)
}

fn lines(terms: &[i64], run: &Run) -> Vec<u8> {
    let mut entries = Entries::new(run.settings.rule.core().offset, false);
    entries.terms = terms.into();
    entries.lines(Format::BFile)
}

fn note_on_stopping(longer: &Run, terms: u64) -> Option<Message> {
    let cause = match longer.gave_up() {
        Some(reason) => format!("the walk then gave up: {reason}"),
        None if longer.facts.end == End::OutOfTime => "more would take long; ⟨bfile-terms N⟩ waits for them".into(),
        None => return None,
    };
    Some(Message::warning(format!("the b-file has {}, since {cause}.", counted(terms, "term"))))
}
