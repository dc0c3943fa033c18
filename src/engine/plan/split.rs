//! Extracts the features and the per-step constants from a rule's expressions.

use super::{CLOSED, Criteria, Feature, StepConstant, combinations};
use crate::expr::{Expr, Type, Var, VarSet};

impl Criteria {
    /// Replaces each outermost subexpression for which `extract` returns an index with the temporary variable of that
    /// index.
    fn extracting(self, mut extract: impl FnMut(&Expr) -> Option<usize>) -> Self {
        let mut replace = |expr: Expr| expr.replacing(&mut |part| extract(part).map(Expr::Temporary));
        Self { filter: self.filter.map(&mut replace), rank: self.rank.into_iter().map(replace).collect() }
    }
}

pub struct Split {
    pub residual: Criteria,
    pub parts: ExtractedParts,
    pub is_tabular: bool,
}

impl Split {
    /// Extracts the features and step constants from `criteria`. If `may_add_twins` is true, a part that reads the
    /// current square, such as `cur % 3`, makes its counterpart `n % 3` a feature.
    pub fn new(criteria: Criteria, may_add_twins: bool) -> Self {
        let mut parts = ExtractedParts::default();
        let residual = criteria
            .extracting(|part| parts.feature(part))
            .extracting(|part| parts.feature_of_current(part, false))
            .extracting(|part| parts.feature_of_current(part, may_add_twins))
            .extracting(|part| parts.step_constant(part));
        let is_tabular = residual.filter.as_ref().is_none_or(|filter| parts.is_only_of_features(filter));
        Self { residual, parts, is_tabular }
    }
}

/// The subexpressions that have been extracted from a rule, each with the temporary variable that replaces it.
#[derive(Default)]
pub struct ExtractedParts {
    pub features: Vec<Feature>,
    pub step_constants: Vec<StepConstant>,
    pub temporary_count: usize,
}

impl ExtractedParts {
    fn new_temporary(&mut self) -> usize {
        self.temporary_count += 1;
        self.temporary_count - 1
    }

    fn feature(&mut self, part: &Expr) -> Option<usize> {
        if !computes_from(part, VarSet::SQUARE) || part.has_loop() {
            return None;
        }
        if let Some(known) = self.features.iter().find(|feature| feature.expr == *part) {
            return Some(known.temporary);
        }
        let (least, greatest) = part.usual_range().into_inner();
        let place_value = combinations(&self.features);
        let value_count = usize::try_from(greatest.abs_diff(least)).ok()?.saturating_add(1);
        if value_count.saturating_mul(place_value) >= CLOSED.into() {
            return None;
        }
        let temporary = self.new_temporary();
        self.features.push(Feature {
            expr: part.clone(),
            least,
            value_count,
            place_value,
            temporary,
            current_temporary: None,
        });
        Some(temporary)
    }

    /// Returns the temporary variable for `part` if it is a feature applied to the current square, such as
    /// `numdiv(cur)` where `numdiv(n)` is a feature. With `may_add_twin`, adds that feature if it is missing.
    fn feature_of_current(&mut self, part: &Expr, may_add_twin: bool) -> Option<usize> {
        if !computes_from(part, VarSet::from_vars(&Var::CURRENT)) {
            return None;
        }
        let twin = part.clone().renaming(&Var::CURRENT, &Var::CANDIDATE);
        if may_add_twin {
            self.feature(&twin);
        }
        let index = self.features.iter().position(|feature| feature.expr == twin)?;
        if self.features[index].current_temporary.is_none() {
            self.features[index].current_temporary = Some(self.new_temporary());
        }
        self.features[index].current_temporary
    }

    fn step_constant(&mut self, part: &Expr) -> Option<usize> {
        if !computes_from(part, VarSet::STEP) {
            return None;
        }
        let temporary = self.new_temporary();
        self.step_constants.push(StepConstant { expr: part.clone(), temporary });
        Some(temporary)
    }

    fn is_only_of_features(&self, expr: &Expr) -> bool {
        let is_step_constant =
            |part: &Expr| self.step_constants.iter().any(|known| *part == Expr::Temporary(known.temporary));
        // A loop may be too slow to run for every class.
        expr.uses().is_within(VarSet::TEMPORARIES) && !expr.has_part(&is_step_constant) && !expr.has_loop()
    }
}

/// Returns whether `part` is a compound integer expression that reads some of `vars` and no other variables.
fn computes_from(part: &Expr, vars: VarSet) -> bool {
    !part.children().is_empty()
        && part.value_type() == Type::Whole
        && part.uses() != VarSet::NONE
        && part.uses().is_within(vars)
}
