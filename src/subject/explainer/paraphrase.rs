//! English for the formulas that rules most often have, so that a story need not quote them.

use super::Explainer;
use super::sentences::negated_part;
use crate::expr::{Expr, Var};

/// The word for a key of `rank` whose formula has no name in English.
const SCORE: &str = "score";
/// Functions that test a number, each with the adjective for a number that passes.
const PROPERTIES: [(&str, &str); 3] = [("isprime", "prime"), ("issquare", "a square"), ("issquarefree", "squarefree")];

impl Explainer<'_> {
    /// Returns a noun phrase such as "number of divisors" for a formula about a candidate, if the formula is a common one.
    pub(super) fn quantity_in_words(&self, formula: &str) -> Option<String> {
        let formula = without_spaces(formula);
        let Some((dividend, modulus)) = as_a_remainder(&formula) else {
            return self.name_of(&formula).map(String::from);
        };
        Some(match self.name_of(dividend)? {
            "number" => format!("remainder on division by {modulus}"),
            name => format!("{name}, modulo {modulus}"),
        })
    }

    /// Returns the name of a quantity whose `formula` has no spaces, if it has a name.
    fn name_of(&self, formula: &str) -> Option<&'static str> {
        let has_right_angles = self.core.board.lattice().is_rectangular();
        Some(match formula {
            "label" => "number",
            "exits" => "number of onward moves",
            "visits" => "number of visits",
            "neighbours" | "neighbors" => "number of visited neighbors",
            "x^2+y^2" if has_right_angles => "squared distance from the origin",
            "dx^2+dy^2" if has_right_angles => "squared length of the move",
            "abs(x)+abs(y)" if has_right_angles => "taxicab distance from the origin",
            _ if !self.shows_numbers() => return None,
            "n" => "number",
            "numdiv(n)" => "number of divisors",
            "sigma(n)" => "sum of divisors",
            "sumdigits(n)" => "sum of digits",
            "hammingweight(n)" => "number of ones in binary",
            "omega(n)" => "number of different prime factors",
            "bigomega(n)" => "number of prime factors",
            "n+cur" | "cur+n" => "sum with the current number",
            "n*cur" | "cur*n" => "product with the current number",
            "abs(n-cur)" | "abs(cur-n)" => "difference from the current number",
            "gcd(n,cur)" | "gcd(cur,n)" => "greatest factor shared with the current number",
            _ => return None,
        })
    }

    /// Returns words for the whole of `where`, such as "whose number is prime", to follow the word "square". An
    /// unfamiliar condition gives "that the rule allows".
    pub(super) fn filter_in_words(&self) -> String {
        self.test_in_words(&without_spaces(&self.condition(None))).unwrap_or("that the rule allows".into())
    }

    /// Returns words for a `test` that has no spaces, to follow the word "square", if the test has a familiar form.
    fn test_in_words(&self, test: &str) -> Option<String> {
        for (function, adjective) in PROPERTIES {
            for (prefix, verb) in [("", "is"), ("!", "is not")] {
                if let Some(rest) = test.strip_prefix(&format!("{prefix}{function}(")) {
                    return Some(format!("whose {} {verb} {adjective}", self.name_of(rest.strip_suffix(')')?)?));
                }
            }
        }
        if self.shows_numbers() {
            match test {
                "gcd(n,cur)==1" | "gcd(cur,n)==1" => return Some("that shares no factor with the current one".into()),
                "gcd(n,cur)>1" | "gcd(cur,n)>1" => return Some("that shares a factor with the current one".into()),
                _ => {}
            }
        }
        for (operator, verb, likeness) in [("==", "is", "the same"), ("!=", "is not", "a different")] {
            let Some((left, right)) = test.split_once(operator) else { continue };
            if left.contains("(n)") && left.replace("(n)", "(cur)") == right {
                return Some(format!("with {likeness} {}", self.quantity_in_words(left)?));
            }
            if let (Some((dividend, modulus)), "0") = (as_a_remainder(left), right) {
                return Some(format!("whose {} {verb} a multiple of {modulus}", self.name_of(dividend)?));
            }
        }
        None
    }

    /// Returns a noun phrase for a key of `rank`, and whether the key is that quantity negated. An unfamiliar key is
    /// called "score".
    pub(super) fn key_in_words(&self, key: &str) -> (String, bool) {
        if let Some(name) = negated_part(key).and_then(|rest| self.quantity_in_words(rest)) {
            return (name, true);
        }
        (self.quantity_in_words(key).unwrap_or(SCORE.into()), false)
    }

    /// Returns whether each square's label is its number, so that words about `n` are about what the picture shows.
    fn shows_numbers(&self) -> bool {
        self.core.label == Expr::Var(Var::N)
    }
}

/// Splits a `formula` such as `(n+cur)%7` into the dividend, without its parentheses, and the modulus. Returns `None` unless
/// the modulus is a number and applies to all that comes before it.
fn as_a_remainder(formula: &str) -> Option<(&str, u64)> {
    let (dividend, modulus) = formula.rsplit_once('%')?;
    let modulus = modulus.parse().ok()?;
    if let Some(inner) = dividend.strip_prefix('(') {
        return Some((inner.strip_suffix(')')?, modulus));
    }
    (!dividend.contains('+')).then_some((dividend, modulus))
}

fn without_spaces(formula: &str) -> String {
    formula.split_whitespace().collect()
}
