//! The values that decide a step, which a story writes on the candidates.

use super::Explainer;
use crate::base::arith::ratio::Ratio;
use crate::board::Point;
use crate::engine::{Explanation, Reason, Standing};
use crate::expr::{Clause, Var, VarSet};

/// The value of one quantity on each of some squares.
pub struct DecidingValues {
    /// A noun phrase for the quantity, such as "number of divisors".
    pub name: String,
    pub values: Vec<(Point, Ratio)>,
}

impl Explainer<'_> {
    /// Returns the values of a quantity that `where` tests on the candidates, and on the walker's own square if it is
    /// compared with them. Returns `None` if there are none besides the squares' numbers and labels.
    ///
    /// The quantity is from the first clause that has one and rules a candidate out, or else from the first that has
    /// one.
    pub fn tested_values(&self, explanation: &Explanation) -> Option<DecidingValues> {
        let clauses = self.clauses().iter().enumerate();
        let showable = clauses.filter_map(|(index, clause)| Some((index, varying_operand(clause)?)));
        let rules_none_out = |index: usize| explanation.squares_that(Standing::Fails(Some(index))).is_empty();
        let (clause, operand) = showable.min_by_key(|&(index, _)| rules_none_out(index))?;
        let operands = &self.clauses()[clause].operands;
        // In `numdiv(n) != numdiv(cur)`, the other operand is the same quantity on the walker's own square.
        let of_the_walker = operands[operand].text.replace("(n)", "(cur)");
        let walkers_operand =
            (0..operands.len()).find(|&other| other != operand && operands[other].text == of_the_walker);

        let mut values = Vec::new();
        let mut walkers_value = None;
        for candidate in &explanation.candidates {
            let known = match candidate.standing {
                Standing::Passes => candidate.passed_operands.get(clause),
                Standing::Fails(Some(failed)) if failed == clause => Some(&candidate.values),
                Standing::Fails(_) | Standing::UsedUp | Standing::Attacked(_) => None,
            };
            let Some(known) = known else { continue };
            values.extend(known[operand].map(|value| (candidate.square, value)));
            walkers_value = walkers_value.or(walkers_operand.and_then(|other| known[other]));
        }
        values.extend(walkers_value.map(|value| (explanation.from, value)));
        let name = self.quantity_in_words(&operands[operand].text).unwrap_or("value that the rule tests".into());
        (!values.is_empty()).then_some(DecidingValues { name, values })
    }

    /// Returns the values of the key of `rank` that settles a step, on the candidates that no earlier key has beaten.
    /// If a tie is left, that is the last key.
    ///
    /// Returns `None` if no key is needed, or if the key is just the label that each square already shows.
    pub fn scores(&self, explanation: &Explanation) -> Option<DecidingValues> {
        let key = match explanation.reason {
            Reason::Rank(count) => count - 1,
            Reason::LowestNumber => self.rank_keys().len().checked_sub(1)?,
            _ => return None,
        };
        let (name, is_negated) = self.key_in_words(self.rank_keys().get(key)?);
        if name == "number" {
            return None;
        }
        let passing = || explanation.candidates.iter().filter(|candidate| candidate.standing == Standing::Passes);
        let winner = passing().find(|candidate| Some(candidate.square) == explanation.taken)?;
        let sign = Ratio::from(if is_negated { -1 } else { 1 });
        let values = passing()
            .filter(|candidate| candidate.values.get(..key) == winner.values.get(..key))
            .filter_map(|candidate| Some((candidate.square, (*candidate.values.get(key)?)?.times(sign)?)));
        Some(DecidingValues { name, values: values.collect() })
    }
}

/// Returns the index of the first operand of `clause` that depends on the candidate and is not just its label.
fn varying_operand(clause: &Clause) -> Option<usize> {
    let of_a_candidate = VarSet::SQUARE.with(VarSet::from_vars(&[Var::Dx, Var::Dy, Var::Visits, Var::Neighbours]));
    clause.operands.iter().position(|operand| operand.expr.uses().meets(of_a_candidate) && operand.text != "label")
}
