//! Whether a sequence is one that the OEIS has already.

use crate::base::error::{Error, Result};
use crate::base::host::Host;
use crate::base::wording::{counted, listed};
use crate::recipe::Recipe;
use crate::subject::run::{Files, Request, Setup, Wanted};
use crate::subject::terms::Entries;
use crate::track::Keep;

const MAX_TERMS_COMPARED: usize = 10_000;
/// A catalogued walk is followed only so far.
const MAX_WORK: u64 = 20_000_000;
const MAX_STEPS: u64 = 1_000_000;

/// A search of the OEIS needs only so many terms.
const TERMS_SEARCHED: usize = 15;

/// `id` is the sequence's own number, which does not count as a match.
pub fn note(terms: &[i64], id: &str, host: &dyn Host) -> Option<String> {
    let terms = &terms[..terms.len().min(MAX_TERMS_COMPARED)];
    let count = counted(terms.len() as u64, "term");
    if terms.iter().zip(&terms[1..]).all(|(term, next)| term.checked_add(1) == Some(*next)) {
        return Some(format!("The first {count} just count up from {}, so this may be no new sequence.", terms[0]));
    }
    let catalogue = Recipe::catalogue();
    let others = catalogue.iter().filter(|recipe| recipe.get("id") != Some(id));
    let matches = others.filter(|recipe| begins_with(recipe, terms, host).unwrap_or(false));
    let ids = listed(matches.filter_map(|recipe| recipe.get("id")).map(String::from));
    (!ids.is_empty()).then(|| format!("The first {count} are those of {ids}, which the OEIS has already."))
}

/// It fails at the first term that differs.
fn begins_with(recipe: &Recipe, terms: &[i64], host: &dyn Host) -> Result<bool> {
    let mut setup = Setup::new(recipe.clone(), Files::default())?.with_term_limit(terms.len() as u64);
    setup.steps.get_or_insert(MAX_STEPS);
    let mut compare = |entries: &Entries| {
        let agrees = terms[entries.terms_before as usize..].starts_with(&entries.terms);
        if agrees { Ok(()) } else { Err(Error::input("the terms differ")) }
    };
    let request = Request { wanted: Wanted::terms(u64::MAX), max_work: MAX_WORK, ..Request::new(Keep::Nothing) };
    Ok(setup.run(request, &mut [&mut compare], host)?.facts.listed == terms.len() as u64)
}

/// The address of the OEIS's search for the first terms.
pub fn search_address(terms: &[i64]) -> String {
    let terms = Vec::from_iter(terms.iter().take(TERMS_SEARCHED).map(i64::to_string));
    format!("https://oeis.org/search?q={}", terms.join(","))
}
