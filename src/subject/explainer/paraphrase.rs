//! English for the formulas that rules most often have, so that a story need not quote them.

use super::Explainer;
use super::sentences::negated_part;
use crate::expr::{Expr, Var};

/// The word for a key of `rank` whose formula has no name in English.
const SCORE: &str = "score";

impl Explainer<'_> {
    /// Returns a noun phrase such as "number of divisors" for a formula about a candidate, if the formula is a common one.
    pub(super) fn quantity_in_words(&self, formula: &str) -> Option<&'static str> {
        let has_right_angles = self.core.board.lattice().is_rectangular();
        let shows_numbers = self.shows_numbers();
        Some(match without_spaces(formula).as_str() {
            "label" => "number",
            "exits" => "number of onward moves",
            "visits" => "number of visits",
            "neighbours" | "neighbors" => "number of visited neighbors",
            "x^2+y^2" if has_right_angles => "squared distance from the origin",
            "dx^2+dy^2" if has_right_angles => "squared length of the move",
            "abs(x)+abs(y)" if has_right_angles => "taxicab distance from the origin",
            "n" if shows_numbers => "number",
            "numdiv(n)" if shows_numbers => "number of divisors",
            "sumdigits(n)" if shows_numbers => "sum of digits",
            "n+cur" | "cur+n" if shows_numbers => "sum with the current number",
            "abs(n-cur)" | "abs(cur-n)" if shows_numbers => "difference from the current number",
            "gcd(n,cur)" | "gcd(cur,n)" if shows_numbers => "greatest factor shared with the current number",
            _ => return None,
        })
    }

    /// Returns words for the whole of `where`, such as "whose number is prime", to follow the word "square". An
    /// unfamiliar condition gives "that the rule allows".
    pub(super) fn filter_in_words(&self) -> &'static str {
        const ANY_FILTER: &str = "that the rule allows";
        if !self.shows_numbers() {
            return ANY_FILTER;
        }
        match without_spaces(&self.condition(None)).as_str() {
            "isprime(n)" => "whose number is prime",
            "!isprime(n)" => "whose number is not prime",
            "isprime(n+cur)" | "isprime(cur+n)" => "that adds up to a prime with the current one",
            "gcd(n,cur)==1" | "gcd(cur,n)==1" => "that shares no factor with the current one",
            "gcd(n,cur)>1" | "gcd(cur,n)>1" => "that shares a factor with the current one",
            "numdiv(n)!=numdiv(cur)" => "with a different number of divisors",
            _ => ANY_FILTER,
        }
    }

    /// Returns a noun phrase for a key of `rank`, and whether the key is that quantity negated. An unfamiliar key is
    /// called "score".
    pub(super) fn key_in_words(&self, key: &str) -> (&'static str, bool) {
        if let Some(name) = negated_part(key).and_then(|rest| self.quantity_in_words(rest)) {
            return (name, true);
        }
        (self.quantity_in_words(key).unwrap_or(SCORE), false)
    }

    /// Returns whether each square's label is its number, so that words about `n` are about what the picture shows.
    fn shows_numbers(&self) -> bool {
        self.core.label == Expr::Var(Var::N)
    }
}

fn without_spaces(formula: &str) -> String {
    formula.split_whitespace().collect()
}
