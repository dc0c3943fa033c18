//! Whether a sequence is one that the OEIS has already.

use crate::base::error::{Error, Result};
use crate::base::host::Host;
use crate::base::wording::{counted, listed};
use crate::recipe::{Credit, Files, Length, Recipe, Rule};
use crate::subject::run::{Request, Run, RunSettings};
use crate::subject::terms::Entries;
use crate::track::{Keep, Tally};

const MAX_TERMS_COMPARED: usize = 10_000;
/// The most units of work that are spent on computing one catalogued walk to compare.
const MAX_WORK: u64 = 20_000_000;
/// The number of steps past which the comparison with a catalogued walk is abandoned, if that walk lists only some of
/// its steps.
const MAX_STEPS: u64 = 1_000_000;

/// The most terms that are put in the address of a search of the OEIS.
const TERMS_SEARCHED: usize = 15;

/// Returns a warning if `terms` just count up by one, or are the first terms of a catalogued sequence other than `id`.
/// Only the first `MAX_TERMS_COMPARED` are examined.
pub fn note(terms: &[i64], id: &str, host: &dyn Host) -> Option<String> {
    let terms = &terms[..terms.len().min(MAX_TERMS_COMPARED)];
    let count = counted(terms.len() as u64, "term");
    if terms.iter().zip(&terms[1..]).all(|(term, next)| term.checked_add(1) == Some(*next)) {
        return Some(format!("the first {count} just count up from {}, so this may be no new sequence.", terms[0]));
    }
    let matching_id = |recipe: Recipe| {
        let other_id = Credit::from_recipe(&recipe).id.filter(|other| other != id)?;
        begins_with(&recipe, terms, host).ok()?.then_some(other_id)
    };
    let ids = listed(Recipe::catalogue().into_iter().filter_map(matching_id));
    (!ids.is_empty()).then(|| format!("the first {count} are those of {ids}, which the OEIS has already."))
}

/// Returns whether the sequence of `recipe` begins with `terms`, or false if its run ends too soon. A term that differs
/// ends the run with an error, and so do terms that lie too many steps apart.
fn begins_with(recipe: &Recipe, terms: &[i64], host: &dyn Host) -> Result<bool> {
    let rule = Rule::new(recipe, &Files::default())?;
    let is_sparse = rule.core().listing.terms_per_step().is_none();
    let settings = RunSettings::new(rule, Length::Terms(terms.len() as u64), None);
    let check_growth = &|tally: &Tally| match is_sparse && tally.steps > MAX_STEPS {
        true => Err(Error::input("the terms are too far apart")),
        false => Ok(()),
    };
    let mut compare = |entries: &Entries| {
        let agrees = terms[entries.terms_before as usize..].starts_with(&entries.terms);
        if agrees { Ok(()) } else { Err(Error::input("the terms differ")) }
    };
    let request = Request { sink: Some(&mut compare), check_growth, max_work: MAX_WORK, ..Request::new(Keep::Nothing) };
    Ok(Run::new(&settings, request, host)?.facts.listed == terms.len() as u64)
}

/// Returns the address of the OEIS's search for the first terms.
pub fn search_address(terms: &[i64]) -> String {
    let terms: Vec<String> = terms.iter().take(TERMS_SEARCHED).map(i64::to_string).collect();
    format!("https://oeis.org/search?q={}", terms.join(","))
}
