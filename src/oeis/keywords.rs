//! The KEYWORD field. Those that need judgement, such as `look` and `walk`, are for the author to add.

use super::Listed;
use crate::board::Numbering::{Antidiagonal, Triangle, Zigzag};
use crate::expr::Expr;
use crate::subject::run::Run;

pub fn keywords(furthest: &Run, listed: &Listed) -> String {
    let rule = &furthest.settings.rule;
    let has_a_sign = listed.terms.iter().any(|&term| term < 0);
    let must_run_out = rule.core().board.numbering.is_finite() && !rule.may_revisit();
    let is_finite = furthest.track.ending.is_final() || rule.core().last_step.is_some() || must_run_out;
    let states = rule.core().states.iter().flat_map(|state| [&state.first, &state.next]);
    let mut expressions = rule.choosing().into_iter().chain(rule.core().listing.expressions()).chain(states);
    let listing = &rule.core().listing;
    let has_a_term_for_each_square =
        if furthest.values.is_some() { listing.terms_per_step() == Some(1) } else { listing.is_inverse };
    let has_rows = matches!(rule.core().board.numbering, Triangle | Antidiagonal | Zigzag);
    let keywords = [
        ("nonn", !has_a_sign),
        ("sign", has_a_sign),
        ("base", expressions.any(Expr::reads_digits)),
        ("tabf", listing.terms.len() > 1),
        ("tabl", has_rows && has_a_term_for_each_square),
        ("fini", is_finite),
        ("full", listed.is_whole),
    ];
    keywords.iter().filter(|(_, holds)| *holds).map(|(keyword, _)| *keyword).collect::<Vec<_>>().join(",")
}
