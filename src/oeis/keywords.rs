//! The KEYWORD field. Those that need judgement, such as `look` and `walk`, are for the author to add.

use super::Listed;
use crate::expr::Expr;
use crate::subject::run::Run;

pub fn keywords(furthest: &Run, listed: &Listed) -> String {
    let rule = &furthest.settings.rule;
    let has_a_sign = listed.terms.iter().any(|&term| term < 0);
    let is_finite = furthest.track.ending.is_final() || rule.core().last_step.is_some();
    let states = rule.core().states.iter().flat_map(|state| [&state.first, &state.next]);
    let mut expressions = rule.choosing().into_iter().chain(rule.core().listing.expressions()).chain(states);
    let keywords = [
        ("nonn", !has_a_sign),
        ("sign", has_a_sign),
        ("base", expressions.any(Expr::reads_digits)),
        ("tabf", rule.core().listing.terms.len() > 1),
        ("fini", is_finite),
        ("full", listed.is_whole),
    ];
    Vec::from_iter(keywords.into_iter().filter_map(|(keyword, holds)| holds.then_some(keyword))).join(",")
}
