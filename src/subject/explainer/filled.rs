//! Explains the value that a filling writes on a square, by what rules out the lower values.

use super::Explainer;
use crate::base::wording::{listed, plural};
use crate::engine::Filler;
use crate::expr::{Expr, Function, OfTheFilling, Vars};
use crate::recipe::FillingRule;
use std::sync::Arc;

/// The most values around a square that a sentence lists. More are counted or left out.
const MAX_NAMED: usize = 12;

impl Explainer<'_> {
    /// Returns the sentences on what `step` of a filling writes and why, and a table of the last `most` values that it
    /// tried.
    ///
    /// Returns `None` if the stop signal was raised first.
    pub(super) fn account_of_a_value(
        &self,
        filling: &Arc<FillingRule>,
        step: u64,
        most: usize,
    ) -> Option<(String, Vec<String>)> {
        let rule = self.core;
        let Some(value) = self.steps.value_of(step) else {
            let ending = match rule.board.point(rule.board.first + step as i64) {
                Some(square) => format!(
                    "No value passes on square {} at {square}, so the filling ends.",
                    rule.board.number_of(square)
                ),
                None => "The board is full.".into(),
            };
            return Some((ending, Vec::new()));
        };
        let square = rule.board.numbering.point(step as i64);
        let headline = format!("Square {} at {square} gets {value}.", rule.board.number_of(square));
        if step < filling.opening.len() as u64 {
            return Some((format!("{headline} It is one of the opening values."), Vec::new()));
        }
        let mut filler = self.filler_before(filling, step)?;
        let least = filling.least.eval(filler.variables_for(value)).ok()?;
        let mut sentences = vec![headline];
        sentences.extend(self.surroundings(filler.variables_for(value)));
        let fill = rule.source.fill.as_deref().unwrap_or_default();
        sentences.extend(filling.floor().is_none().then(|| format!("Here {fill} = {least}.")));
        if rule.filter.is_none() {
            return Some((sentences.join(" "), Vec::new()));
        }
        sentences.push(format!("{value} is the least value from {least} on that passes."));
        let first_shown = least.max(value.saturating_sub(most as i64 - 1));
        let width = first_shown.to_string().len().max(value.to_string().len());
        let mut table = Vec::new();
        if first_shown > least {
            table.push(format!("{}, which fail", plural(first_shown.abs_diff(least), "lower value")));
        }
        table.extend(
            (first_shown..value)
                .map(|tried| format!("{tried:>width$}  {}", self.objection(filler.variables_for(tried)))),
        );
        table.push(format!("{value:>width$}  passes; taken"));
        Some((sentences.join(" "), table))
    }

    /// Returns why a step wrote its value, as a clause without formulas: "0 and 1 are ruled out on square 3". Returns
    /// `None` if there is no such step, or if the stop signal was raised first.
    pub(super) fn reason_for_a_value(&self, filling: &Arc<FillingRule>, step: u64) -> Option<String> {
        let value = self.steps.value_of(step)?;
        let mut filler = self.filler_before(filling, step)?;
        let vars = filler.variables_for(value);
        let least = filling.least.eval(vars).ok()?;
        let reason = match value.abs_diff(least) {
            0 if self.core.filter.is_none() => format!("the rule gives {value}"),
            0 => format!("the first value to try, {value}, is allowed"),
            1 => format!("{least} is ruled out"),
            2..=3 => format!("{} are ruled out", listed((least..value).map(|lower| lower.to_string()))),
            _ => format!("the values from {least} to {} are ruled out", value - 1),
        };
        let mut clause = format!("{reason} on square {}", self.core.board.first + step as i64);
        if let Some(values) = self.values_around(vars)
            && (1..=MAX_NAMED).contains(&values.len())
        {
            clause += &format!(", which has {} around it", listed(values.iter().map(i64::to_string)));
        }
        Some(clause)
    }

    /// Returns a filler that has replayed the values of the steps before `step`, or `None` if the stop signal was
    /// raised first.
    fn filler_before(&self, filling: &Arc<FillingRule>, step: u64) -> Option<Filler> {
        let mut filler = Filler::new(filling.clone(), self.signal.clone());
        for earlier in 0..step {
            filler.write(self.steps.value_of(earlier)?).continue_value().filter(|()| filler.budget().spend(1))?;
        }
        Some(filler)
    }

    /// Returns the sorted values on the nearby squares that the rule reads with `around`, or `None` unless the rule has
    /// exactly one distinct call of `around`.
    fn values_around(&self, vars: &Vars) -> Option<Vec<i64>> {
        let is_around = |part: &Expr| matches!(part.function(), Some(Function::Filling(OfTheFilling::Around(_))));
        let mut parts: Vec<_> =
            self.settings.rule.choosing().into_iter().flat_map(|expr| expr.parts_that(&is_around)).collect();
        parts.dedup();
        let [around] = parts[..] else { return None };
        let mut values = around.eval_vector(vars).ok()?;
        values.sort_unstable();
        Some(values)
    }

    /// Returns a sentence on the values around the square that is being filled, if the rule reads one such set of
    /// values.
    fn surroundings(&self, vars: &Vars) -> Option<String> {
        let values = self.values_around(vars)?;
        Some(match values.len() {
            0 => "No square around it has a value yet.".into(),
            1 => format!("The one value around it is {}.", values[0]),
            2..=MAX_NAMED => format!("The values around it are {}.", listed(values.iter().map(i64::to_string))),
            count => format!("There are {count} values around it."),
        })
    }

    fn objection(&self, vars: &Vars) -> String {
        let Some(clause) = self.clauses().iter().find(|clause| !clause.test.expr.holds(vars)) else {
            return "fails".into();
        };
        let equations = clause
            .operands
            .iter()
            .filter_map(|operand| Some(format!("{} = {}", operand.text, operand.expr.eval_fraction(vars).ok()?)));
        let equations = equations.collect::<Vec<_>>().join(", ");
        let which = if self.clauses().len() > 1 { format!(" {}", clause.test.text) } else { String::new() };
        format!("fails{which}{}{equations}", if equations.is_empty() { "" } else { ": " })
    }
}
